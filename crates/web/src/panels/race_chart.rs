//! The race's chart of tiles explored against ticks.

use clew::text::{format_count, format_decimal};
use clew_app::App;
use clew_app::view_model::{build_chart_lines, format_pane_title, get_runs_revision};

use super::Panel;
use crate::dom::{ElementHandle, Memo, element_by_id};

pub struct RaceChartPanel {
    section: ElementHandle,
    /// The runs' revision and the last tick.
    lines: Memo<(u32, u32)>,
}

impl RaceChartPanel {
    pub fn new() -> Self {
        Self { section: element_by_id("race"), lines: Memo::default() }
    }
}

impl Panel for RaceChartPanel {
    fn render(&mut self, app: &App) {
        let (model, section) = (app.model(), &self.section);
        section.set_visible(model.pane_count() > 1);
        if model.pane_count() == 1 {
            return;
        }
        if self.lines.update((get_runs_revision(app), model.last_tick())).is_some() {
            let elements = section.find_all(".race-line").into_iter().zip(section.find_all(".race-endpoint"));
            for ((line, endpoint), points) in elements.zip(build_chart_lines(model)) {
                let points: Vec<_> =
                    points.iter().map(|point| [point.x, point.y].map(format_decimal).join(",")).collect();
                line.set_attribute("points", &points.join(" "));
                // Two searches lie on one line, so only their endpoints tell them apart.
                endpoint.set_attribute("d", &points.last().map_or_default(|point| format!("M{point}h0")));
            }
        }
        for (pane, label) in section.find_all(".race-legend span").iter().enumerate() {
            let explored_count = model.run(pane).map_or(0, |run| run.snapshot(model.tick()).explored_count);
            label.set_text(&format!(
                "{} · {}",
                format_count(explored_count, "tile"),
                format_pane_title(model, pane)
            ));
        }
        let percent = 100.0 * f64::from(model.tick()) / f64::from(model.last_tick().max(1));
        section.find(".race-playhead").set_attribute("d", &format!("M{} 0V100", format_decimal(percent)));
    }
}

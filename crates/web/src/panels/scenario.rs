//! The table of a scenario's entries.

use clew_app::options::values::RawParameter;
use clew_app::view_model::{ScenarioView, build_scenario};
use clew_app::{App, Command, DialogCommand};
use gloo_events::EventListener;

use super::Panel;
use crate::dispatcher::Dispatcher;
use crate::dom::{Memo, element_by_id};

pub struct ScenarioPanel {
    dispatcher: Dispatcher,
    view: Memo<ScenarioView>,
    listeners: Vec<EventListener>,
}

fn show_page(page: usize) -> Command {
    Command::Dialog(DialogCommand::ShowScenarioPage(page))
}

impl ScenarioPanel {
    pub fn new(dispatcher: &Dispatcher) -> Self {
        dispatcher.bind_dynamic_button("scenario-previous", |app| {
            build_scenario(app)?.page.checked_sub(1).map(show_page)
        });
        dispatcher.bind_dynamic_button("scenario-next", |app| Some(show_page(build_scenario(app)?.page + 1)));
        dispatcher.bind_field(&element_by_id("scenario-page"), "input", |slider| {
            Ok(show_page(RawParameter { name: "page", value: &slider.value() }.parse_u32()? as usize))
        });
        Self { dispatcher: dispatcher.clone(), view: Memo::default(), listeners: Vec::new() }
    }
}

impl Panel for ScenarioPanel {
    fn render(&mut self, app: &App) {
        let Some(view) = build_scenario(app).and_then(|view| self.view.update(view)) else { return };
        element_by_id("scenario-previous").set_enabled(view.page > 0);
        element_by_id("scenario-next").set_enabled(view.page < view.last_page);
        element_by_id("scenario-page")
            .set_attribute("max", &view.last_page.to_string())
            .set_value(&view.page.to_string());
        element_by_id("scenario-status").set_text(&view.status);
        let body = element_by_id("scenario-rows");
        body.clear();
        self.listeners.clear();
        for row in &view.rows {
            let (number, start, goal) =
                ((row.index + 1).to_string(), row.start.to_string(), row.goal.to_string());
            let element =
                body.append_row(&[&number, &start, &goal, &row.published, &row.cost, &row.remark], true);
            self.listeners
                .push(self.dispatcher.on_click_in_dialog(&element, Command::ShowScenarioEntry(row.index)));
        }
    }
}

//! One pane's section of the side panel, and the race's chart.

use clew::maze::Diagonals;
use clew::run::Run;
use clew::solve::{AlgorithmKind, ExpansionOrder, MarkingScheme, Settings, TieBreak};
use clew_render::Visibility;

use super::pane::format_outcome;
use crate::options::{Parameter, RunParameter};
use crate::{Model, Result};

const CHART_SAMPLE_COUNT: u64 = 50;

/// Returns the name of the algorithm in the pane with index `pane`. If it races itself, the options that differ follow.
pub fn format_pane_title(model: &Model, pane: usize) -> String {
    let panes = model.options.panes();
    let (own, other) = (&panes[pane], &panes[panes.len() - 1 - pane]);
    let differences = RunParameter::diff(own, other).filter(|_| own.algorithm == other.algorithm);
    differences
        .fold(own.algorithm.title().into(), |title, parameter| format!("{title} · {}", parameter.describe()))
}

/// Checks whether `parameter` could be set in `model` now.
///
/// # Errors
/// The error that setting it would give.
pub fn validate_parameter(model: &Model, parameter: Parameter) -> Result<()> {
    let mut options = model.options.clone();
    options.set(parameter);
    options.validate(model.document.maze().grid())
}

/// A labelled count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Counter {
    /// What is counted.
    pub label: &'static str,
    /// The count.
    pub value: u32,
}

/// The state of one pane's run at the current tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RunView {
    /// The indices of the rules that the tick followed.
    pub rule_indices: Vec<usize>,
    /// The live counters. Tiles considered and steps walked are counted separately.
    pub counters: Vec<Counter>,
    /// Whether the run has ended by this tick.
    pub has_ended: bool,
    /// Whether it has an open list to show.
    pub has_open_list: bool,
}

/// Returns the state of the run in the pane with index `pane`. It is empty until the run has begun.
pub fn build_run(model: &Model, pane: usize) -> RunView {
    let Some(run) = model.run(pane) else { return RunView::default() };
    let (snapshot, kind) = (run.snapshot(model.tick()), run.settings().algorithm.kind());
    let (open_label, finished_label) = match kind {
        AlgorithmKind::Walker(MarkingScheme::Tiles | MarkingScheme::Passages) => {
            ("Marked once", "Marked twice")
        }
        AlgorithmKind::Walker(MarkingScheme::FirstArrivals) => ("One way", "Both ways"),
        AlgorithmKind::Walker(MarkingScheme::VisitCount) => ("Entered once", "Entered again"),
        AlgorithmKind::Search(_) => ("Open", "Closed"),
        AlgorithmKind::Filling => ("Waiting", "Filled"),
    };
    let move_count = f64::from(run.route_at(snapshot.tick).map_or(0, |route| route.move_count()));
    let (considered_count, walked_count) = match model.options.display.visibility {
        Visibility::Above => {
            (snapshot.explored_count, (move_count * model.playback.robot_progress.unwrap_or(1.0)) as u32)
        }
        Visibility::Underground => (0, snapshot.tick),
    };
    let has_ended = run.solution_at(snapshot.tick).is_some() && !model.playback.is_replaying();
    RunView {
        rule_indices: run.explain(&snapshot).rule_indices.to_vec(),
        counters: vec![
            Counter { label: open_label, value: snapshot.counters.open_count() },
            Counter { label: finished_label, value: snapshot.counters.finished_count },
            Counter { label: "Tiles thought about", value: considered_count },
            Counter { label: "Steps walked", value: walked_count },
        ],
        has_ended,
        has_open_list: matches!(kind, AlgorithmKind::Search(_)) && !has_ended,
    }
}

/// The result of a run that has ended.
#[derive(Clone, Debug, PartialEq)]
pub struct SummaryView {
    /// Such as "Route found".
    pub title: &'static str,
    /// The route's cost beside the least possible.
    pub text: String,
    /// The run's totals.
    pub metrics: Vec<Counter>,
    /// Whether a shorter route exists.
    pub is_suboptimal: bool,
}

/// Returns the summary of the pane with index `pane`, if its run has ended. It takes a pass over the route.
pub fn build_summary(model: &Model, pane: usize) -> Option<SummaryView> {
    let run = model.run(pane)?;
    let summary = run.summary(model.tick())?;
    let mut metrics: Vec<_> =
        summary.metrics.iter().map(|metric| Counter { label: metric.label, value: metric.value }).collect();
    // A diagonal move can cut a cell's corner, and so has no length in cells.
    let has_cells = model.document.is_lattice && run.settings().effective_diagonals() == Diagonals::Never;
    if let Some(route) = run.route_at(model.tick()).filter(|_| has_cells) {
        let cell_count =
            route.points.iter().filter(|&&position| model.document.get_cell(position).is_some()).count();
        metrics.push(Counter { label: "Moves in cells", value: cell_count.saturating_sub(1) as u32 });
    }
    Some(SummaryView {
        title: summary.outcome.title(),
        text: format_outcome(model, pane, summary.outcome),
        metrics,
        is_suboptimal: summary.outcome.is_suboptimal(),
    })
}

/// Returns a description of how a search with `settings` orders its open list.
pub fn describe_open_list_order(settings: &Settings) -> String {
    let key = match settings.algorithm.kind() {
        AlgorithmKind::Search(ExpansionOrder::LowestF) => "f",
        AlgorithmKind::Search(ExpansionOrder::LowestG) => "g",
        AlgorithmKind::Search(ExpansionOrder::LowestH) => "h",
        AlgorithmKind::Search(ExpansionOrder::Fifo) => return "First in, first out.".into(),
        _ => {
            return format!(
                "The latest closed tile's neighbours first, in the order {}.",
                settings.neighbor_order
            );
        }
    };
    let tie_break = match settings.tie_break {
        TieBreak::Newest => "the newest",
        TieBreak::Oldest => "the oldest",
        TieBreak::LowestH => "the lowest h, then the newest",
        TieBreak::Reading => "the top row, then the left",
    };
    format!("Lowest {key} first. Of equals, {tie_break}.")
}

/// Returns a polyline for each pane of `model`: tiles explored against ticks, in a box of 100 × 100.
pub fn build_chart_lines(model: &Model) -> Vec<Vec<kurbo::Point>> {
    let (runs, last_tick) = ((0..model.pane_count()).map(|pane| model.run(pane)), model.last_tick().max(1));
    let max_explored =
        runs.clone().flatten().map(|run| run.snapshot(model.last_tick()).explored_count).fold(1, u32::max);
    let build_line = |run: &Run| {
        let end = u64::from(run.last_tick().min(last_tick));
        let snapshots =
            (0..=CHART_SAMPLE_COUNT).map(|index| run.snapshot((end * index / CHART_SAMPLE_COUNT) as u32));
        let to_percent = |value: u32, max: u32| 100.0 * f64::from(value) / f64::from(max);
        snapshots
            .map(|sample| {
                kurbo::Point::new(
                    to_percent(sample.tick, last_tick),
                    100.0 - to_percent(sample.explored_count, max_explored),
                )
            })
            .collect()
    };
    runs.map(|run| run.map_or_default(build_line)).collect()
}

//! The comparison, the scenario and the trace.

use std::ops::RangeInclusive;

use clew::maze::Point;
use clew::run::Trace;
use clew::solve::Algorithm;
use clew::text::format_integer;

use crate::{App, Column, Dialog};

const TRACE_PAGE_LEN: u32 = 100;

/// Every solver on the open maze.
#[derive(Clone, Debug, PartialEq)]
pub struct ComparisonView {
    /// A description of the options that the rows use.
    pub options: String,
    /// The column that the rows are sorted by.
    pub sort_column: Column,
    /// Whether the largest value comes first.
    pub is_descending: bool,
    /// The rows, in order.
    pub rows: Vec<ComparisonRow>,
}

/// One solver's result. A number is empty until it is known.
#[derive(Clone, Debug, PartialEq)]
pub struct ComparisonRow {
    /// The algorithm's name, and any options of its own.
    pub title: String,
    /// The run's length.
    pub tick_count: String,
    /// The number of tiles explored.
    pub explored_count: String,
    /// The route's cost.
    pub cost: String,
    /// The number of turns in the route.
    pub turn_count: String,
    /// How the route compares with the shortest, or why there is none.
    pub remark: String,
    /// Whether the row has a run that can be shown.
    pub has_run: bool,
    /// The algorithm to show in the first pane, or `None` for the row of the second pane.
    pub algorithm: Option<Algorithm>,
}

/// Returns the comparison of `app`, while its dialog is open.
pub fn build_comparison(app: &App) -> Option<ComparisonView> {
    Some(app.dialogs.comparison.as_ref()?.build_view())
}

/// One page of a scenario.
#[derive(Clone, Debug, PartialEq)]
pub struct ScenarioView {
    /// The page's index.
    pub page: usize,
    /// The index of the last page.
    pub last_page: usize,
    /// Which entries are shown.
    pub status: String,
    /// Those entries.
    pub rows: Vec<ScenarioRowView>,
}

/// One entry of a scenario.
#[derive(Clone, Debug, PartialEq)]
pub struct ScenarioRowView {
    /// Its index in the scenario.
    pub index: usize,
    /// The start tile.
    pub start: Point,
    /// The goal tile.
    pub goal: Point,
    /// The published length.
    pub published: String,
    /// The length that Clew finds.
    pub cost: String,
    /// Whether they agree.
    pub remark: String,
}

/// Returns the scenario's page in `app`, while its dialog is open.
pub fn build_scenario(app: &App) -> Option<ScenarioView> {
    Some(app.dialogs.scenario.as_ref().filter(|_| app.dialogs.open == Some(Dialog::Scenario))?.build_view())
}

/// Which rows of which run the trace table shows. The run itself supplies the rows.
#[derive(Clone, Debug, PartialEq)]
pub struct TraceView {
    /// Increases whenever a run is restarted.
    pub runs_revision: u32,
    /// The index of the run's pane.
    pub pane: usize,
    /// Whether there is another pane to choose.
    pub is_racing: bool,
    /// The page's index.
    pub page: u32,
    /// The ticks on the page.
    pub ticks: RangeInclusive<u32>,
    /// The tick that the panes show.
    pub current_tick: u32,
    /// Whether later ticks are recorded.
    pub has_next_page: bool,
    /// Whether the whole trace can be copied and printed.
    pub is_exportable: bool,
    /// Which ticks are shown.
    pub status: String,
}

/// Returns the trace's page in `app`, while its dialog is open.
pub fn build_trace(app: &App) -> Option<TraceView> {
    let (model, dialogs) = (&app.model, &app.dialogs);
    if dialogs.open != Some(Dialog::Trace) {
        return None;
    }
    let pane = dialogs.trace_pane.min(model.pane_count() - 1);
    let (last_tick, is_complete) =
        model.run(pane).map_or((0, false), |run| (run.last_tick(), run.solution().is_some()));
    let get_page = |tick: u32| tick.saturating_sub(1) / TRACE_PAGE_LEN;
    let page = dialogs.trace_page.unwrap_or(get_page(model.tick())).min(get_page(last_tick));
    let (first, last) = (page * TRACE_PAGE_LEN + 1, last_tick.min((page + 1) * TRACE_PAGE_LEN));
    let [from, to, total, limit] = [first.min(last), last, last_tick, Trace::MAX_ROWS].map(format_integer);
    let mut status = format!("Ticks {from} to {to} of {total}{}", if is_complete { "." } else { "…" });
    if last_tick > Trace::MAX_ROWS {
        status += &format!(" Runs of up to {limit} ticks can be copied and printed.");
    }
    Some(TraceView {
        runs_revision: model.runs.revision,
        pane,
        is_racing: model.pane_count() > 1,
        page,
        ticks: first..=last,
        current_tick: model.tick(),
        has_next_page: last < last_tick,
        is_exportable: is_complete && last_tick <= Trace::MAX_ROWS,
        status,
    })
}

//! What each panel shows. Every function derives its result from the current [`App`], so none can be stale.
//!
//! A panel compares a view model with the one that it rendered last. Where building one is expensive,
//! a `*_key` function returns everything that it depends on.

mod catalog;
mod chrome;
mod inspector;
mod pane;
mod share;
mod solver;
mod tables;

pub use catalog::{CatalogAction, CatalogRow, CatalogView, build_catalog, get_catalog_key};
pub use chrome::{
    DialogView, HeaderView, MessagesView, PlaybackView, Progress, SaveFailure, ScanBarView, ToolbarView,
    build_dialog, build_header, build_messages, build_playback, build_scan_bar, build_toolbar,
};
pub use inspector::{InspectorRow, InspectorView, build_inspector};
pub use pane::{PaneText, SceneKey, build_pane_text, build_scene, build_view, get_scene_key};
pub use share::{ShareKey, ShareView, build_share, get_share_key};
pub use solver::{
    Counter, RunView, SummaryView, build_chart_lines, build_run, build_summary, describe_open_list_order,
    format_pane_title, validate_parameter,
};
pub use tables::{
    ComparisonRow, ComparisonView, ScenarioRowView, ScenarioView, TraceView, build_comparison,
    build_scenario, build_trace,
};

use crate::App;

/// Returns a number that increases whenever a run is restarted, added or removed.
pub fn get_runs_revision(app: &App) -> u32 {
    app.model.runs.revision
}

/// Returns a number that increases with every error, so that a control can reset a value that was rejected.
pub fn get_error_count(app: &App) -> u32 {
    app.messages.error_count
}

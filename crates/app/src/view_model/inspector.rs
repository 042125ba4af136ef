//! What the runs know about one tile.

use clew::maze::Point;
use clew::solve::{AlgorithmKind, MarkingScheme};
use clew::text::{format_decimal, format_integer};
use clew_render::Palette;

use super::{build_scene, build_view, format_pane_title};
use crate::App;

/// One property of the inspected tile.
#[derive(Clone, Debug, PartialEq)]
pub struct InspectorRow {
    /// Its name.
    pub label: &'static str,
    /// Its value.
    pub value: String,
    /// The tick that the value names, if any.
    pub tick: Option<u32>,
}

/// The inspector's card.
#[derive(Clone, Debug, PartialEq)]
pub struct InspectorView {
    /// The tile's coordinates, and on a lattice its cell's.
    pub title: String,
    /// Whether the card stays when the pointer moves.
    pub is_pinned: bool,
    /// Whether the card goes on the left, because the tile is on the right.
    pub is_on_left: bool,
    /// Each pane's title and rows.
    pub panes: Vec<(String, Vec<InspectorRow>)>,
}

/// Returns the inspector of `app`, if a tile is inspected. While drawing, only a pinned tile is.
pub fn build_inspector(app: &App) -> Option<InspectorView> {
    let (model, is_pinned) = (&app.model, app.view_state.pinned.is_some());
    let position = app.view_state.cursor(model).filter(|_| is_pinned || !app.editor.is_active)?;
    let (view, cell) = (build_view(app), model.document.get_cell(position));
    Some(InspectorView {
        title: format!("Tile {position}{}", cell.map_or_default(|cell| format!(" · cell {cell}"))),
        is_pinned,
        is_on_left: view.tile_center(position).x > view.screen_bounds().center().x,
        panes: (0..model.pane_count())
            .map(|pane| (format_pane_title(model, pane), build_rows(app, pane, position)))
            .collect(),
    })
}

fn build_rows(app: &App, pane: usize, position: Point) -> Vec<InspectorRow> {
    let Some(run) = app.model.run(pane) else { return Vec::new() };
    let row = |label, value: String| InspectorRow { label, value, tick: None };
    if !build_scene(app, pane, &Palette::LIGHT).is_visible(run.maze().grid().tile(position)) {
        return vec![row("Ground", "not sensed yet".into())];
    }
    let tile = run.tile_state(position, app.model.tick());
    let mut rows = vec![row("Ground", tile.cost.map_or("wall".into(), |cost| format!("floor, cost {cost}")))];
    let (reached_label, finished_label) = match run.settings().algorithm.kind() {
        _ if tile.is_wall => return rows,
        AlgorithmKind::Walker(scheme) => {
            rows.push(row("Marks", tile.mark_count.to_string()));
            ("Entered", if scheme == MarkingScheme::VisitCount { "Entered again" } else { "Left for good" })
        }
        AlgorithmKind::Search(_) => {
            rows.push(row("Set", tile.set.map_or("not reached".into(), |set| set.to_string())));
            ("Opened", "Closed")
        }
        AlgorithmKind::Filling => ("Became a dead end", "Filled"),
    };
    if let (Some(g), Some(h), Some(f)) = (tile.g, tile.h, tile.f) {
        rows.push(row(
            "Scores",
            format!("g {} · h {} · f {}", format_decimal(g), format_decimal(h), format_decimal(f)),
        ));
    }
    rows.extend(tile.parent.map(|parent| row("Parent", parent.to_string())));
    for (label, tick) in [(reached_label, tile.reached_at), (finished_label, tile.finished_at)] {
        rows.extend(tick.map(|value| InspectorRow {
            label,
            value: format!("tick {}", format_integer(value)),
            tick,
        }));
    }
    rows
}

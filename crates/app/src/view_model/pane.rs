//! What one pane shows: its scene and its text.

use clew::maze::Point;
use clew::run::Outcome;
use clew_render::{Camera, Palette, Scene, ShapePreview, View, Viewport, Visibility};

use super::chrome::format_size;
use super::format_pane_title;
use crate::options::DisplayOptions;
use crate::{App, Model};

/// Returns what every pane's camera sees in `app`.
pub fn build_view(app: &App) -> View {
    app.view_state.build_view(&app.model)
}

/// Returns the scene of the pane with index `pane`, in the colors of `palette`.
pub fn build_scene<'a>(app: &'a App, pane: usize, palette: &'a Palette) -> Scene<'a> {
    let (model, view) = (&app.model, build_view(app));
    let (display, generation) = (model.options.display, model.playback.replay_frame());
    let run = model.run(pane).filter(|_| generation.is_none());
    let crop_corners = app.editor.crop_corners(model, &view);
    // A scan is easier to check with nothing on it but the route.
    let route_only = run.and_then(|run| run.route_at(model.tick())).filter(|_| crop_corners.is_some());
    Scene {
        run: run.filter(|_| route_only.is_none()),
        tick: run.map_or(0, |run| model.tick().min(run.last_tick())),
        // Drawing needs the whole maze to be visible.
        visibility: if app.editor.is_active { Visibility::Above } else { display.visibility },
        labels: display.labels,
        shows_shortest: display.shows_shortest,
        detached_route: route_only.map_or(model.runs.previous_route(pane), |route| &route.points),
        robot_progress: model.playback.robot_progress,
        generation,
        cursor: app.view_state.cursor(model),
        shape_preview: app.editor.shape_preview(),
        crop_corners,
        shows_rulers: true,
        ..Scene::new(
            model.document.maze(),
            if view.background().is_some() { &Palette::LIGHT } else { palette },
        )
    }
}

/// Everything that the panes' scenes and view depend on, apart from the palette.
#[derive(Clone, PartialEq)]
pub struct SceneKey {
    maze_revision: u32,
    runs_revision: u32,
    /// For each pane, whether its run has begun and whether it has ended.
    run_states: Vec<Option<bool>>,
    tick: u32,
    display: DisplayOptions,
    camera: Camera,
    viewport: Viewport,
    is_drawing: bool,
    is_lattice: bool,
    robot_progress: Option<f64>,
    replay_step: Option<u32>,
    cursor: Option<Point>,
    shape_preview: Option<ShapePreview>,
    crop_corners: Option<[kurbo::Point; 4]>,
}

/// Returns a value that changes whenever the panes of `app` have to be drawn again.
pub fn get_scene_key(app: &App) -> SceneKey {
    let model = &app.model;
    SceneKey {
        maze_revision: model.document.maze_revision,
        runs_revision: model.runs.revision,
        run_states: (0..model.pane_count()).map(|pane| Some(model.run(pane)?.solution().is_some())).collect(),
        tick: model.tick(),
        display: model.options.display,
        camera: app.view_state.camera,
        viewport: app.view_state.viewport,
        is_drawing: app.editor.is_active,
        is_lattice: model.document.is_lattice,
        robot_progress: model.playback.robot_progress,
        replay_step: model.playback.replay_frame().map(|frame| frame.step),
        cursor: app.view_state.cursor(model),
        shape_preview: app.editor.shape_preview(),
        crop_corners: app.editor.corrector.corners(&model.document),
    }
}

/// The text around one pane's canvas.
#[derive(Clone, Debug, PartialEq)]
pub struct PaneText {
    /// The algorithm's name.
    pub title: String,
    /// The sentence that explains the current tick.
    pub explanation: String,
    /// The result, once the run has ended.
    pub outcome: String,
    /// The canvas's accessible name.
    pub label: String,
    /// Whether a screen reader should announce it. It hears each step and the result, and nothing during play.
    pub is_announced: bool,
}

/// Returns the text of the pane with index `pane`.
pub fn build_pane_text(app: &App, pane: usize) -> PaneText {
    let (model, title) = (&app.model, format_pane_title(&app.model, pane));
    let run = model.run(pane).filter(|_| !model.playback.is_replaying());
    let outcome = run.and_then(|run| run.outcome(model.tick()));
    PaneText {
        explanation: run.map_or_default(|run| run.explain(&run.snapshot(model.tick())).text),
        outcome: outcome.map_or_default(|outcome| {
            format!("{}. {}", outcome.title(), format_outcome(model, pane, outcome))
        }),
        label: format!(
            "{title} on the maze, {}. Shift and the arrow keys inspect its tiles.",
            format_size(&model.document)
        ),
        title,
        is_announced: !model.is_playing() && !app.editor.has_stroke() && app.is_up_to_date(),
    }
}

/// Returns `outcome` as a sentence. If the panes move by different rules, "shortest" is qualified by this pane's.
pub(super) fn format_outcome(model: &Model, pane: usize, outcome: Outcome) -> String {
    let rules: Vec<_> = model.options.panes().iter().map(|settings| settings.move_rules()).collect();
    let has_route = matches!(outcome, Outcome::Optimal { .. } | Outcome::Suboptimal { .. });
    match outcome.to_string() {
        text if has_route && rules.first() != rules.last() => {
            format!("{} {}.", text.trim_end_matches('.'), rules[pane])
        }
        text => text,
    }
}

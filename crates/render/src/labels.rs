//! The numbers in tiles: g, h and f, or the tick of closing, and the terrain cost.

use clew::maze::{FLOOR, Point as GridPoint};
use clew::run::Run;

use crate::scene::is_search;
use crate::{Labels, Painter, Scene, View};

/// The approximate width of a digit, relative to the font size.
pub const DIGIT_ASPECT_RATIO: f64 = 0.6;
/// The smallest tile that holds one number.
const MIN_ONE_LABEL_CSS_PX: f64 = 17.0;
/// The smallest tile that holds three numbers.
const MIN_THREE_LABELS_CSS_PX: f64 = 30.0;
/// The smallest tile that shows numbers with [`Labels::Auto`], and its terrain cost.
const MIN_AUTO_LABELS_CSS_PX: f64 = 44.0;

/// The center and the maximum size of a label, in tile sides from the tile's center.
struct LabelBox {
    x: f64,
    y: f64,
    width: f64,
    height: f64,
}

const COST_BOX: LabelBox = LabelBox { x: 0.29, y: -0.32, width: 0.4, height: 0.17 };
const TICK_BOX: LabelBox = LabelBox { x: 0.0, y: 0.0, width: 0.8, height: 0.46 };
const F_ONLY_BOX: LabelBox = LabelBox { x: 0.0, y: 0.0, width: 0.8, height: 0.5 };
const F_BOX: LabelBox = LabelBox { x: 0.0, y: -0.06, width: 0.66, height: 0.32 };
const G_BOX: LabelBox = LabelBox { x: -0.24, y: 0.28, width: 0.4, height: 0.21 };
const H_BOX: LabelBox = LabelBox { x: 0.24, y: 0.28, width: 0.4, height: 0.21 };

pub fn are_labels_shown(scene: &Scene, view: &View) -> bool {
    let Some(run) = scene.run else { return false };
    let min_tile_css_px = match scene.labels {
        Labels::Order => MIN_ONE_LABEL_CSS_PX,
        Labels::Ghf if is_search(run) => MIN_ONE_LABEL_CSS_PX,
        Labels::Auto | Labels::Contours if is_search(run) => MIN_AUTO_LABELS_CSS_PX,
        _ => return false,
    };
    view.tile_size() >= view.css_to_device(min_tile_css_px)
}

pub fn paint_labels(scene: &Scene, view: &View, painter: &mut dyn Painter) {
    let Some(run) = scene.run.filter(|_| are_labels_shown(scene, view)) else { return };
    for position in view.visible_tiles().positions() {
        paint_tile_labels(scene, run, view, position, painter);
    }
}

fn paint_tile_labels(scene: &Scene, run: &Run, view: &View, position: GridPoint, painter: &mut dyn Painter) {
    let (grid, transform) = (scene.maze.grid(), view.tile_transform(position));
    let is_at_least = |css_px| transform.size >= view.css_to_device(css_px);
    if !is_at_least(MIN_ONE_LABEL_CSS_PX) {
        return;
    }
    let mut draw_label = |text: &str, LabelBox { x, y, width, height }| {
        let font_size = transform.size * height.min(width / (DIGIT_ASPECT_RATIO * text.len() as f64));
        painter.draw_text(text, transform.apply(x, y), font_size, scene.palette.foreground);
    };
    let (tile, cost) = (grid.tile(position), grid.get(position));
    if cost > FLOOR && is_at_least(MIN_AUTO_LABELS_CSS_PX) && scene.is_visible(tile) {
        draw_label(&format!("×{cost}"), COST_BOX);
    }
    let Some(direction) = scene.reached_from(position) else { return };
    if scene.labels == Labels::Order {
        let timestamps = run.recording().timestamps(direction, tile);
        let timestamp =
            if run.settings().algorithm.is_walker() { timestamps.reached_at } else { timestamps.finished_at };
        if let Some(tick) = timestamp.tick_if_at_or_before(scene.tick) {
            draw_label(&tick.to_string(), TICK_BOX);
        }
    } else if let Some(node) = run.search_node(direction, tile, scene.tick) {
        let scores = run.scores(&node);
        let [g, h, f] = [scores.g, scores.h, scores.f].map(format_score);
        if is_at_least(MIN_THREE_LABELS_CSS_PX) {
            draw_label(&f, F_BOX);
            draw_label(&g, G_BOX);
            draw_label(&h, H_BOX);
        } else {
            draw_label(&f, F_ONLY_BOX);
        }
    }
}

/// Formats `score` with at most one decimal.
fn format_score(score: f64) -> String {
    match (score * 10.0).round() as u64 {
        tenths if tenths % 10 == 0 => (tenths / 10).to_string(),
        tenths => format!("{}.{}", tenths / 10, tenths % 10),
    }
}

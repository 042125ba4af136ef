//! Small symbols on tiles, so that no state is indicated by color alone.

use clew::maze::{Diagonals, Direction, FLOOR, Point as GridPoint};
use clew::run::Run;
use clew::solve::{AlgorithmKind, MarkingScheme};
use kurbo::Vec2;

use crate::labels::are_labels_shown;
use crate::painter::TileTransform;
use crate::{Labels, Painter, Scene, View};

/// The smallest tile that has a glyph.
const MIN_TILE_CSS_PX: f64 = 11.0;
/// The smallest tile that has an arrow to its parent.
const MIN_ARROW_TILE_CSS_PX: f64 = 17.0;

pub fn paint_glyphs(scene: &Scene, view: &View, painter: &mut dyn Painter) {
    if view.tile_size() < view.css_to_device(MIN_TILE_CSS_PX) || scene.generation.is_some() {
        return;
    }
    if scene.maze.grid().max_cost() > FLOOR {
        paint_terrain_stipple(scene, view, painter);
    }
    if let Some(run) = scene.run {
        paint_state_glyphs(scene, run, view, painter);
    }
}

/// Draws one dash for every two units of terrain cost.
fn paint_terrain_stipple(scene: &Scene, view: &View, painter: &mut dyn Painter) {
    const DASH_CENTERS: [(f64, f64); 4] = [(-0.32, 0.33), (0.02, -0.38), (0.33, 0.24), (-0.37, -0.2)];
    let (grid, palette, shows_labels) = (scene.maze.grid(), scene.palette, are_labels_shown(scene, view));
    for position in view.visible_tiles().positions() {
        let (cost, has_label) = (grid.get(position), shows_labels && scene.reached_from(position).is_some());
        if cost > FLOOR && scene.is_visible(grid.tile(position)) && !has_label {
            let transform = view.tile_transform(position);
            for (x, y) in DASH_CENTERS.into_iter().take(usize::from(cost / 2)) {
                transform.add_polyline(painter, &[(x - 0.04, y), (x + 0.04, y)]);
            }
        }
    }
    let width = (view.tile_size() * 0.08).min(view.css_to_device(4.0));
    painter.stroke_path(palette.terrain.lerp(palette.foreground, 70), width);
}

/// Draws the glyphs of all reached tiles as one path.
fn paint_state_glyphs(scene: &Scene, run: &Run, view: &View, painter: &mut dyn Painter) {
    let (tile_size, kind) = (view.tile_size(), run.settings().algorithm.kind());
    let has_port_marks = matches!(kind, AlgorithmKind::Walker(scheme) if scheme.marks_ports());
    let shows_labels = are_labels_shown(scene, view);
    let shows_arrows = tile_size >= view.css_to_device(MIN_ARROW_TILE_CSS_PX) && scene.labels != Labels::None;
    // The second bound excludes the narrow tiles between cells.
    let min_size = view.css_to_device(MIN_TILE_CSS_PX).max(tile_size * 0.8);
    for position in view.visible_tiles().positions() {
        let tile = scene.maze.grid().tile(position);
        let Some(direction) = run.first_search_direction(tile, scene.tick) else { continue };
        let transform = view.tile_transform(position);
        let is_finished = run.recording().timestamps(direction, tile).count_at(scene.tick) == 2;
        match kind {
            _ if has_port_marks => add_port_marks(scene, run, view, position, painter),
            _ if transform.size < min_size => {}
            AlgorithmKind::Search(_) => {
                let node = run.search_node(direction, tile, scene.tick).filter(|_| shows_arrows);
                let parent = node.and_then(|node| node.parent);
                let to_parent = parent.map(|parent| transform.direction_to(view.tile_center(parent)));
                add_search_glyph(transform, !is_finished, to_parent, shows_labels, painter);
            }
            _ if shows_labels => {}
            AlgorithmKind::Filling if !is_finished => {
                painter.add_circle(transform.center, transform.size * 0.17)
            }
            AlgorithmKind::Walker(MarkingScheme::VisitCount) => {
                let offsets: &[f64] = if is_finished { &[-0.14, 0.14] } else { &[0.0] };
                offsets
                    .iter()
                    .for_each(|&x| painter.add_circle(transform.apply(x, 0.0), transform.size * 0.04));
            }
            AlgorithmKind::Walker(_) | AlgorithmKind::Filling => {
                transform.add_polyline(painter, &[(-0.16, 0.16), (0.16, -0.16)]);
                if is_finished {
                    transform.add_polyline(painter, &[(-0.16, -0.16), (0.16, 0.16)]);
                }
            }
        }
    }
    let (fade_weight, relative_width) = if has_port_marks { (0, 0.1) } else { (90, 0.07) };
    let max_width = view.css_to_device(if shows_labels { 1.6 } else { 3.0 });
    painter.stroke_path(
        scene.palette.foreground.lerp(scene.palette.finished, fade_weight),
        (tile_size * relative_width).clamp(view.css_to_device(1.1), max_width),
    );
}

/// Adds a ring if `is_open`, and an arrow along `to_parent`. With `has_labels`, both move to the tile's edge.
fn add_search_glyph(
    transform: TileTransform,
    is_open: bool,
    to_parent: Option<Vec2>,
    has_labels: bool,
    painter: &mut dyn Painter,
) {
    if is_open && has_labels {
        transform.add_square(painter, 0.46);
    } else if is_open {
        painter.add_circle(transform.center, transform.size * if to_parent.is_some() { 0.33 } else { 0.17 });
    }
    let Some(direction) = to_parent else { return };
    if has_labels {
        let tip = 0.44 / direction.x.abs().max(direction.y.abs());
        transform.add_rotated_polyline(
            painter,
            direction,
            &[(tip - 0.07, -0.07), (tip, 0.0), (tip - 0.07, 0.07)],
        );
    } else {
        transform.add_rotated_polyline(painter, direction, &[(0.05, -0.13), (0.18, 0.0), (0.05, 0.13)]);
        transform.add_rotated_polyline(painter, direction, &[(-0.18, 0.0), (0.18, 0.0)]);
    }
}

/// Adds one stroke for each traversal across each port of the tile at `position`, unless it is inside a corridor.
fn add_port_marks(scene: &Scene, run: &Run, view: &View, position: GridPoint, painter: &mut dyn Painter) {
    let (grid, recording) = (scene.maze.grid(), run.recording());
    let (tile, transform) = (grid.tile(position), view.tile_transform(position));
    let move_mask = grid.move_mask(tile, Diagonals::Never);
    if move_mask.count_ones() == 2 && !scene.maze.is_endpoint(position) {
        return;
    }
    let has_departed =
        |tile, direction: Direction| recording.departed_at(tile, direction).is_at_or_before(scene.tick);
    for direction in Direction::from_mask(move_mask) {
        let neighbor = grid.neighbor(tile, direction);
        let offsets: &[f64] =
            match (has_departed(tile, direction), has_departed(neighbor, direction.opposite())) {
                (false, false) => &[],
                (true, true) => &[-0.11, 0.11],
                _ => &[0.0],
            };
        let (dx, dy) = direction.delta();
        let port = view.point_in_tile(position, f64::from(1 + dx) / 2.0, f64::from(1 + dy) / 2.0);
        let port_transform = TileTransform { center: port, size: transform.size.max(view.tile_size()) };
        for &x in offsets {
            port_transform.add_rotated_polyline(
                painter,
                transform.direction_to(port),
                &[(x, -0.36), (x, 0.36)],
            );
        }
    }
}

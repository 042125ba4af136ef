//! The vector layer of a frame, in drawing order.

use crate::{Painter, Scene, View, labels, markers, route, rulers, tile_glyphs};

/// Sends to `painter` everything in `scene` that lies on top of the tiles, in the device pixels of `view`.
pub fn paint_overlay(scene: &Scene, view: &View, painter: &mut dyn Painter) {
    tile_glyphs::paint_glyphs(scene, view, painter);
    route::stroke_routes(scene, view, painter);
    markers::paint_markers(scene, view, painter);
    labels::paint_labels(scene, view, painter);
    if scene.shows_rulers {
        rulers::paint_rulers(scene, view, painter);
    }
}

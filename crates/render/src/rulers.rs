//! Column numbers along the top edge, and row numbers along the left edge.

use clew::maze::Point as GridPoint;
use kurbo::{Axis, Size};

use crate::labels::DIGIT_ASPECT_RATIO;
use crate::{Painter, Projection, Scene, TileRange, View};

/// The smallest tile that is numbered.
const MIN_TILE_CSS_PX: f64 = 24.0;
const THICKNESS_CSS_PX: f64 = 20.0;
const MAX_FONT_CSS_PX: f64 = 11.0;

pub fn paint_rulers(scene: &Scene, view: &View, painter: &mut dyn Painter) {
    if view.background().is_some() || view.scale < view.css_to_device(MIN_TILE_CSS_PX) {
        return;
    }
    let (palette, thickness) = (scene.palette, view.css_to_device(THICKNESS_CSS_PX));
    let TileRange { columns, rows } = view.visible_tiles();
    for (axis, indices) in [(Axis::Horizontal, columns), (Axis::Vertical, rows)] {
        // The ruler lies beside the maze. If that is off screen, it sticks to the viewport's edge on a strip.
        let unclamped_offset = view.origin.get_coord(axis.cross()) - thickness * 0.6;
        let offset = unclamped_offset.max(thickness / 2.0);
        if unclamped_offset < offset {
            let start = view.origin.get_coord(axis).max(0.0);
            let end = Size::from(view.viewport.pixel_size()).get_coord(axis);
            painter.add_polyline(&[axis.pack_point(start, offset), axis.pack_point(end, offset)]);
            painter.stroke_path(palette.halo, thickness);
        }
        for index in indices.filter(|index| view.projection == Projection::Squares || index % 2 == 1) {
            let (position, text) =
                (view.tile_center(GridPoint::new(index, index)).get_coord(axis), index.to_string());
            let font_size =
                view.css_to_device(MAX_FONT_CSS_PX).min(thickness / (DIGIT_ASPECT_RATIO * text.len() as f64));
            if position > thickness {
                let color = palette.foreground.lerp(palette.halo, 70);
                painter.draw_text(&text, axis.pack_point(position, offset), font_size, color);
            }
        }
    }
}

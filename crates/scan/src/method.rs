//! The parameters that reproduce one reading of an image.

use kurbo::Point;
use serde::{Deserialize, Serialize};

use crate::Samples;
use crate::binarize::BinarizationParams;
use crate::palette::WallColors;
use crate::polygon::Point2;
use crate::stroke_filter::StrokeFilter;
use crate::tile_classifier::TileContent;

/// An opaque description of how one reading was produced. It comes from [`Rival::hints`](crate::Rival::hints).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Method {
    /// The corners in the hints that it was found with. It applies to no others.
    pub(crate) corners: Option<[Point; 4]>,
    /// Likewise for the samples.
    pub(crate) samples: Option<Samples>,
    pub(crate) source: Source,
    pub(crate) reader: Reader,
}

impl Method {
    /// Returns `true` if it discards some strokes or colors that the user did not ask it to.
    pub(crate) fn alters_image(&self) -> bool {
        matches!(self.reader, Reader::Strokes { filter: Some(_), .. })
            || self.source.color_key.is_some() && self.samples.is_none()
    }
}

/// The pixels that a reader receives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Source {
    /// A quadrilateral in input pixels, or `None` for the whole crop at the resolution that its pitch needs.
    pub region: Option<[Point2; 4]>,
    /// If set, the wall color is replaced by black and every other color by white.
    pub color_key: Option<WallColors>,
}

/// An algorithm that turns pixels into tiles, with its parameters.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reader {
    /// [`crate::pixel_maze`].
    Pixels { is_inverted: bool },
    /// [`crate::literal`].
    Literal { tile_size: f64, is_inverted: bool },
    /// [`crate::pipeline`].
    Strokes { params: BinarizationParams, filter: Option<StrokeFilter> },
    /// [`crate::side_classifier`], on the layout with this index.
    Sides { layout_index: usize },
    /// [`crate::tile_classifier`], on the layout with this index.
    Tiles { layout_index: usize, content: TileContent, colors: WallColors },
}

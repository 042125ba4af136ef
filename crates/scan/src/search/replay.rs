//! Runs one [`Method`]: builds its view, calls its reader, and completes the hypothesis.

use super::{Result, Search};
use crate::binarize::BinarizationParams;
use crate::color::Hue;
use crate::confidence::Candidate;
use crate::homography::Homography;
use crate::hypothesis::{Evidence, Hypothesis};
use crate::image_stats::ImageStats;
use crate::literal::{self, LiteralParams};
use crate::markers::Marker;
use crate::method::{Method, Reader, Source};
use crate::palette::WallColors;
use crate::pixel_maze::{self, PixelGrid};
use crate::polygon::{self};
use crate::tile_classifier::{self, Classification, ClassifierParams};
use crate::tile_markers::find_tile_markers;
use crate::view::View;
use crate::{ScanError, endpoints, pipeline, side_classifier};

/// The smallest fraction of a pixel maze's floor in its largest component. Noise has many small components.
const MIN_PIXEL_MAZE_CONNECTEDNESS: f32 = 0.3;

impl Search<'_> {
    /// Returns the result of `method` alone, with `threshold` in place of the default.
    pub(super) fn replay(
        &self,
        method @ Method { source, reader, .. }: Method,
        threshold: f32,
        is_selected: bool,
    ) -> Result<Option<Candidate>> {
        let hypothesis = match reader {
            Reader::Pixels { is_inverted } => {
                let Some(stats) = &self.stats else { return Ok(None) };
                let Some(pixel_grid) = pixel_maze::detect_pixel_grid(&self.cropped, stats)? else {
                    return Ok(None);
                };
                self.build_pixel_hypothesis(&pixel_grid, is_inverted)?
            }
            Reader::Literal { tile_size, is_inverted } => {
                let params = LiteralParams { tile_size, is_inverted, colors: self.sampled_colors, threshold };
                let detected = literal::read_tiles(&self.cropped, &params)?;
                let markers = find_tile_markers(&detected, &self.cropped)?;
                let evidence = Evidence { is_exact: true, ..Evidence::default() };
                Hypothesis::new(detected, markers, is_inverted, evidence, self.hints)
            }
            Reader::Strokes { params, filter } => {
                let Some(View { working, stats: Some(stats), .. }) = self.create_region_view(source)? else {
                    return Ok(None);
                };
                // The hint scales the detected threshold, so that 0.5 on a slider reproduces the automatic result.
                let foreground_threshold =
                    (params.foreground_threshold * 2.0 * (1.0 - threshold)).clamp(0.03, 0.97);
                let params = BinarizationParams { foreground_threshold, ..params };
                let mut hypothesis =
                    pipeline::build_hypothesis(&working, &stats, params, filter, self.hints)?;
                if let Some(hypothesis) = &mut hypothesis {
                    self.restore_colors(hypothesis, source)?;
                }
                hypothesis
            }
            Reader::Sides { .. } | Reader::Tiles { .. } => {
                let Some(view) = self.create_region_view(source)? else { return Ok(None) };
                self.classify(&view, source, reader, threshold)?
            }
        };
        Ok(hypothesis.map(|hypothesis| Candidate {
            hypothesis,
            method,
            handicap: 0.0,
            coverage: 1.0,
            is_selected,
            is_confirmed: false,
        }))
    }

    pub(super) fn build_pixel_hypothesis(
        &self,
        pixel_grid: &PixelGrid,
        is_inverted: bool,
    ) -> clew::Result<Option<Hypothesis>> {
        let detected = pixel_grid.to_raw_grid(is_inverted)?.enclose(&Homography::IDENTITY)?;
        let rejection_score = if detected.connectedness() > MIN_PIXEL_MAZE_CONNECTEDNESS { 0.0 } else { 1.0 };
        let evidence = Evidence { rejection_score, is_exact: true, ..Evidence::default() };
        Ok(Hypothesis::new(detected, pixel_grid.markers.clone(), is_inverted, evidence, self.hints))
    }

    /// Returns the result of the classifier that `reader` names.
    pub(super) fn classify(
        &self,
        view: &View,
        source: Source,
        reader: Reader,
        threshold: f32,
    ) -> Result<Option<Hypothesis>> {
        let params = ClassifierParams { threshold, keeps_size: self.cell_count.is_some() };
        let layouts = view.layouts(self.cell_count);
        let Classification { detected, is_inverted, evidence } = match reader {
            Reader::Sides { layout_index } if let Some(layout) = layouts.get(layout_index) => {
                side_classifier::classify_sides(view, layout, params)?
            }
            Reader::Tiles { layout_index, content, colors }
                if let Some(layout) = layouts.get(layout_index) =>
            {
                tile_classifier::classify_tiles(view, layout, content, colors, params)?
            }
            _ => return Ok(None),
        };
        let markers = if evidence.rejection_score < 1.0 || params.keeps_size {
            find_tile_markers(&detected, &self.cropped)?
        } else {
            Vec::new()
        };
        let is_inverted = source.color_key.map_or(is_inverted, WallColors::is_inverted);
        Ok(Hypothesis::new(detected, markers, is_inverted, evidence, self.hints))
    }

    /// Adds what the stroke reader cannot see: the colors that a color key removed, and a dull green or red
    /// marker beside a marker of another hue.
    pub(super) fn restore_colors(&self, hypothesis: &mut Hypothesis, source: Source) -> Result<()> {
        hypothesis.is_inverted = source.color_key.map_or(hypothesis.is_inverted, WallColors::is_inverted);
        let hues: Vec<Hue> = hypothesis.markers.iter().filter_map(|marker| marker.hue).collect();
        let is_missing = |hue: Hue| {
            source.color_key.is_some()
                || !hues.is_empty() && !hues.contains(&hue) && matches!(hue, Hue::Green | Hue::Red)
        };
        if !is_missing(Hue::Green) && !is_missing(Hue::Red) {
            return Ok(());
        }
        let mut markers = find_tile_markers(&hypothesis.detected, &self.cropped)?;
        let is_known = |marker: &Marker| {
            hypothesis.markers.iter().any(|other| {
                other.hue.is_some()
                    && polygon::distance(other.center, marker.center) < other.size.max(marker.size)
            })
        };
        markers.retain(|marker| marker.hue.is_some_and(is_missing) && !is_known(marker));
        hypothesis.markers.extend(markers);
        if let Some(endpoints) =
            endpoints::choose_endpoints(&hypothesis.detected, &hypothesis.markers, self.hints)
        {
            hypothesis.endpoints = endpoints;
        }
        Ok(())
    }

    pub(super) fn create_view(&self, source: Source) -> Result<View> {
        View::new(self.image, &self.cropped, self.stats.as_ref().map_or(f32::MAX, ImageStats::pitch), source)
    }

    /// Like [`Self::create_view`], but returns `None` for a degenerate region.
    pub(super) fn create_region_view(&self, source: Source) -> Result<Option<View>> {
        match self.create_view(source) {
            Err(ScanError::CornersNotConvex | ScanError::CornersOutsideImage) => Ok(None),
            view => view.map(Some),
        }
    }

    pub(super) fn create_method(&self, source: Source, reader: Reader) -> Method {
        Method { corners: self.hints.corners, samples: self.hints.samples, source, reader }
    }
}

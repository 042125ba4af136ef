//! Runs readers on parts of the image, from the most likely to the least, until one reading is supported.

mod replay;

use std::ops::Range;

use clew::maze::Grid;

use crate::color::{Rgb, chroma};
use crate::confidence::Candidate;
use crate::hypothesis::{self, Attempt, DEFAULT_THRESHOLD, Hypothesis};
use crate::image_stats::ImageStats;
use crate::markers::MIN_MARKER_CHROMA;
use crate::method::{Reader, Source};
use crate::palette::{WallColors, find_clusters};
use crate::pixel_maze::{self};
use crate::polygon::{self, Point2, contains_point, from_kurbo};
use crate::preprocess::CroppedImage;
use crate::regions::{self, Regions};
use crate::statistics::stratified_samples;
use crate::stroke_filter::StrokeFilter;
use crate::tile_classifier::{self, TileContent};
use crate::view::View;
use crate::{CellCount, GridKind, Hints, NoMazeReason, RgbaImage, ScanError, pipeline};

type Result<T> = std::result::Result<T, ScanError>;

const MAX_CANDIDATE_COUNT: usize = 8;
/// The handicap of every method but the first two, which read the whole image as it is.
const FALLBACK_HANDICAP: f32 = 0.02;
/// The handicap of a large mask with one-pixel tiles, which ranks it below any plausible maze.
const SILHOUETTE_HANDICAP: f32 = 1.2;
/// The number of regions on which the slower readers run.
const MAX_STROKE_REGION_COUNT: usize = 4;
/// The coverage below which a region is a minor part of the image.
const MIN_MAJOR_COVERAGE: f32 = 0.3;
/// The smallest grid in a minor region: 4 × 4 cells.
const MIN_MINOR_REGION_TILES: f32 = 80.0;
/// The sizes of a mask that is detected without a tile size.
const MASK_TILE_COUNTS: Range<u32> = 25..1 << 22;
/// The largest two-color image that is a collision mask whatever its shapes.
const MAX_SMALL_MASK_TILES: u32 = 160 * 160;
/// The tile count along the longer side of the reading that samples yield if every reader fails.
const LAST_RESORT_TILES_PER_SIDE: f32 = 300.0;

/// Returns the distinct readings of `image`, the best first. There is at least one.
pub fn find_candidates(
    image: &RgbaImage,
    hints: &Hints,
    on_progress: &mut dyn FnMut(f32),
) -> Result<Vec<Candidate>> {
    let cropped = CroppedImage::new(image, hints.corners.map(|corners| corners.map(from_kurbo)))?;
    let sampled_colors = hints.samples.map(|samples| WallColors::from_samples(&cropped, samples));
    // Both samples of a maze with hollow walls may have the same color, which then says nothing.
    let sampled_colors = sampled_colors.filter(|colors| colors.contrast() > 12.0);
    let max_count = image.width.max(image.height);
    let cell_count = hints.cell_count.map(|count| CellCount {
        columns: count.columns.clamp(1, max_count),
        rows: count.rows.clamp(1, max_count),
    });
    let mut search = Search {
        image,
        stats: ImageStats::measure(&cropped.bounds, &|x, y| cropped.color(x, y)),
        cropped,
        hints,
        sampled_colors,
        invert: sampled_colors.map(WallColors::is_inverted).or(hints.invert),
        cell_count,
        edge_points: Vec::new(),
        candidates: Vec::new(),
        progress: 0.0,
        on_progress,
    };
    search.run()?;
    Ok(search.candidates)
}

struct Search<'a> {
    image: &'a RgbaImage,
    cropped: CroppedImage<'a>,
    /// `None` if the image has no contrast.
    stats: Option<ImageStats>,
    hints: &'a Hints,
    sampled_colors: Option<WallColors>,
    /// Whether the walls must be the lighter color.
    invert: Option<bool>,
    cell_count: Option<CellCount>,
    /// Empty until the regions have been found.
    edge_points: Vec<Point2>,
    /// In order of decreasing score.
    candidates: Vec<Candidate>,
    progress: f32,
    on_progress: &'a mut dyn FnMut(f32),
}

impl Search<'_> {
    fn run(&mut self) -> Result<()> {
        let hints = self.hints;
        let threshold =
            hints.threshold.filter(|hint| hint.is_finite()).unwrap_or(DEFAULT_THRESHOLD).clamp(0.0, 1.0);
        if let Some(tile_size) = hints.tile_size {
            let reader = Reader::Literal { tile_size, is_inverted: self.invert == Some(true) };
            self.candidates.extend(self.replay(
                self.create_method(Source::default(), reader),
                threshold,
                true,
            )?);
            return Ok(());
        }
        if let Some(CellCount { columns, rows }) = self.cell_count {
            Grid::check_size(2 * u64::from(columns) + 1, 2 * u64::from(rows) + 1)?;
        }
        let method = hints
            .method
            .as_deref()
            .copied()
            .filter(|method| (method.corners, method.samples) == (hints.corners, hints.samples));
        if let Some(method) = method
            && let Some(selected) = self.replay(method, threshold, true)?
            && self.satisfies_hints(&selected.hypothesis)
        {
            self.candidates.push(selected);
            return Ok(());
        }

        let must_succeed = hints.samples.is_some() || self.cell_count.is_some();
        if self.stats.is_none() && !must_succeed {
            return Err(NoMazeReason::NoContrast.into());
        }
        self.run_readers()?;
        if self.candidates.is_empty() && must_succeed {
            self.add_last_resort()?;
        }
        // The threshold adjusts the best reading, so that a slider does not switch between methods.
        if threshold != DEFAULT_THRESHOLD {
            let mut replays = self
                .candidates
                .iter()
                .filter_map(|candidate| self.replay(candidate.method, threshold, false).transpose());
            let adjusted = replays.find(|replay| {
                replay.as_ref().map_or(true, |adjusted| self.satisfies_hints(&adjusted.hypothesis))
            });
            if adjusted.is_some() || !must_succeed {
                self.candidates = Vec::from_iter(adjusted.transpose()?);
            }
        }
        let accepts_any = must_succeed || hints.corners.is_some() || hints.threshold.is_some();
        match self.candidates.first() {
            Some(best) if accepts_any || best.hypothesis.is_plausible() => Ok(()),
            _ if accepts_any => Err(NoMazeReason::NoConnectedWalls.into()),
            _ => Err(NoMazeReason::Implausible.into()),
        }
    }

    fn run_readers(&mut self) -> Result<()> {
        self.read_pixel_maze()?;
        if self.is_best(Candidate::is_conclusive) {
            return Ok(());
        }
        let whole = self.create_view(Source::default())?;
        self.read_strokes(&whole, Source::default(), None)?;
        if self.read_mask()? || self.is_best(Candidate::is_conclusive) {
            return Ok(());
        }

        let quads = self.find_regions(whole)?;
        let mut views = Vec::new();
        for color_key in self.sampled_colors.map(Some).into_iter().chain([None]) {
            for (rank, &quad) in quads.iter().enumerate() {
                let source = Source { region: Some(quad), color_key };
                let Some(view) = self.create_region_view(source)? else { continue };
                // The unlikely pitches are tried in the likely regions only.
                self.read_layouts(&view, source, if rank < 2 { usize::MAX } else { 2 })?;
                if self.is_best(|best| best.is_conclusive() && best.coverage > 0.9) {
                    return Ok(());
                }
                views.extend((rank < MAX_STROKE_REGION_COUNT).then_some((source, view)));
            }
        }
        if self.is_best(|best| {
            (best.find_defect().is_none() || best.has_clean_evidence() || best.is_confirmed)
                && best.coverage > 0.6
                && (self.sampled_colors.is_none() || best.hypothesis.detected.kind != GridKind::Traced)
        }) {
            return Ok(());
        }
        self.read_strokes_in_regions(&views)
    }

    /// Runs the stroke reader on each of `views`, and then with filters and color keys on the first.
    fn read_strokes_in_regions(&mut self, views: &[(Source, View)]) -> Result<()> {
        let crop_area = polygon::area(&self.cropped.corners());
        for (source, view) in views {
            // Nearly the whole image would repeat the first attempt.
            if source.color_key.is_some()
                || source.region.is_some_and(|quad| polygon::area(&quad) < 0.85 * crop_area)
            {
                self.read_strokes(view, *source, None)?;
            }
        }
        let Some((source, view)) = views.first() else { return Ok(()) };
        let is_supported = |search: &Self| search.is_best(|best| best.find_defect().is_none());
        if is_supported(self) {
            return Ok(());
        }
        for filter in [StrokeFilter::RemoveThinStrokes, StrokeFilter::FillNarrowGaps] {
            self.read_strokes(view, *source, Some(filter))?;
        }
        for color_key in propose_color_keys(view) {
            if self.sampled_colors.is_some() || is_supported(self) {
                break;
            }
            let source = Source { color_key: Some(color_key), ..*source };
            let Some(view) = self.create_region_view(source)? else { continue };
            self.read_strokes(&view, source, None)?;
        }
        Ok(())
    }

    /// Returns the regions to read, and measures the coverage of the candidates.
    fn find_regions(&mut self, whole: View) -> Result<Vec<[Point2; 4]>> {
        let working = if whole.working.colors.values.len() > 3_000_000 {
            drop(whole);
            self.cropped.to_working_image(f32::MAX)?
        } else {
            whole.working
        };
        let Regions { mut quads, edge_points } = regions::find_regions(&working)?;
        let crop = self.cropped.corners();
        if self.hints.corners.is_some() {
            quads.retain(|&quad| self.cell_count.is_none() && !regions::is_same_region(quad, crop));
            quads.insert(0, crop);
        } else if self.cell_count.is_some() || quads.is_empty() {
            quads.push(crop);
        }
        self.edge_points = edge_points;
        for candidate in std::mem::take(&mut self.candidates) {
            self.insert(candidate);
        }
        Ok(quads)
    }

    fn read_pixel_maze(&mut self) -> Result<()> {
        let Some(stats) = &self.stats else { return Ok(()) };
        let Some(pixel_grid) = pixel_maze::detect_pixel_grid(&self.cropped, stats)? else { return Ok(()) };
        let attempts = hypothesis::sweep_parameters(stats, self.invert, false, &mut |params| {
            self.build_pixel_hypothesis(&pixel_grid, params.is_inverted)
        })?;
        for Attempt { hypothesis, params, margin } in attempts {
            self.add(
                hypothesis,
                Source::default(),
                Reader::Pixels { is_inverted: params.is_inverted },
                margin,
            );
        }
        Ok(())
    }

    /// Reads a two-color image literally, unless it is already a maze. Returns `true` if that settles the search.
    fn read_mask(&mut self) -> Result<bool> {
        let is_maze = |best: &Candidate| {
            let detected = &best.hypothesis.detected;
            best.find_defect().is_none()
                && (detected.kind == GridKind::Cells
                    || detected.open_fraction < 0.15 && best.hypothesis.evidence.stroke_fraction > 0.9)
        };
        let Some(stats) = self.stats.as_ref().filter(|_| !self.is_best(is_maze)) else { return Ok(false) };
        let Some(tile_size) = pixel_maze::detect_tile_size(&self.cropped, stats)? else { return Ok(false) };
        let is_solid = stats.dark.short_length.min(stats.light.short_length) >= 3.0
            && [stats.dark.color, stats.light.color]
                .iter()
                .all(|&color| polygon::distance(chroma(color), [0.0; 2]) < MIN_MARKER_CHROMA);
        let tile_count = (self.cropped.bounds.area() / tile_size.pow(2)) as u32;
        if !MASK_TILE_COUNTS.contains(&tile_count) || tile_count > MAX_SMALL_MASK_TILES && !is_solid {
            return Ok(false);
        }
        for is_inverted in self.invert.map_or(vec![false, true], |invert| vec![invert]) {
            let reader = Reader::Literal { tile_size: tile_size as f64, is_inverted };
            let method = self.create_method(Source::default(), reader);
            let Some(mut candidate) = self.replay(method, DEFAULT_THRESHOLD, false)? else { continue };
            let Hypothesis { detected, evidence, .. } = &mut candidate.hypothesis;
            let is_tiled = tile_count <= MAX_SMALL_MASK_TILES || tile_size >= 4;
            if detected.connectedness() < 0.55
                || self.cell_count.is_some_and(|count| count != detected.cell_count())
            {
                continue;
            }
            // At one tile for each pixel, any silhouette is a mask, so only the user can confirm a large one.
            evidence.rejection_score = if is_tiled { 0.0 } else { 0.9 };
            // A mask needs no outer wall, so it is refunded the penalty for an open outline.
            candidate.handicap = if is_inverted { 0.1 } else { 0.0 }
                + if is_tiled { -0.5 * detected.open_fraction } else { SILHOUETTE_HANDICAP };
            self.insert(candidate);
        }
        Ok(self.is_best(|best| {
            matches!(best.method.reader, Reader::Literal { .. }) && best.find_defect().is_none()
        }))
    }

    fn read_strokes(&mut self, view: &View, source: Source, filter: Option<StrokeFilter>) -> Result<()> {
        let Some(stats) = &view.stats else { return Ok(()) };
        let (invert, hints) =
            (if source.color_key.is_some() { Some(false) } else { self.invert }, self.hints);
        let is_first = source == Source::default();
        let attempts = hypothesis::sweep_parameters(stats, invert, is_first, &mut |params| {
            self.report_progress();
            pipeline::build_hypothesis(&view.working, stats, params, filter, hints)
        })?;
        for Attempt { mut hypothesis, params, margin } in attempts {
            self.restore_colors(&mut hypothesis, source)?;
            let reader = Reader::Strokes { params, filter };
            let is_altered = self.create_method(source, reader).alters_image();
            if !is_first {
                let CellCount { columns, rows } = hypothesis.detected.cell_count();
                hypothesis.evidence.rejection_score +=
                    if columns.min(rows) < if is_altered { 5 } else { 3 } { 1.0 } else { 0.0 };
                // With many methods to try, one would pass the same test by chance.
                hypothesis.evidence.rejection_score *= 1.6;
            }

            let handicap = margin
                + if is_first { 0.0 } else { FALLBACK_HANDICAP }
                + if is_altered { 0.05 } else { 0.0 }
                + if !is_first && params.is_inverted { 0.07 } else { 0.0 };
            self.add(hypothesis, source, reader, handicap);
        }
        Ok(())
    }

    /// Runs both classifiers on each layout of `view`, up to `max_pitch_rank` or until a pitch yields a supported reading.
    fn read_layouts(&mut self, view: &View, source: Source, mut max_pitch_rank: usize) -> Result<()> {
        self.report_progress();

        for (layout_index, layout) in view.layouts(self.cell_count).iter().enumerate() {
            if layout.pitch_rank.is_some_and(|rank| rank > max_pitch_rank) {
                continue;
            }
            let mut readers = Vec::from_iter((!layout.is_tiling).then_some(Reader::Sides { layout_index }));
            for content in [TileContent::Fill, TileContent::Glyph].into_iter().filter(|_| layout.is_tiling) {
                let mut pairs = tile_classifier::propose_colors(view, layout, content);
                if source.color_key.is_some() {
                    pairs.retain(|colors| !colors.is_inverted());
                }
                readers.extend(pairs.into_iter().map(|colors| Reader::Tiles {
                    layout_index,
                    content,
                    colors,
                }));
            }
            for reader in readers {
                let Some(hypothesis) = self.classify(view, source, reader, DEFAULT_THRESHOLD)? else {
                    continue;
                };
                let handicap = FALLBACK_HANDICAP
                    + 0.01 * layout.pitch_rank.unwrap_or(5).min(5) as f32
                    + if layout.axes[0].is_crisp { 0.02 } else { 0.0 };

                let settles_pitch =
                    !hypothesis.detected.may_be_too_fine() && hypothesis.evidence.rejection_score < 0.2;
                if (hypothesis.is_plausible() || self.cell_count.is_some())
                    && self.add(hypothesis, source, reader, handicap)
                    && settles_pitch
                {
                    max_pitch_rank = layout.pitch_rank.unwrap_or(max_pitch_rank);
                }
            }
        }
        Ok(())
    }

    /// Adds a reading that cannot fail: an even grid of the given cell count, or else small literal tiles.
    fn add_last_resort(&mut self) -> Result<()> {
        let reader = if self.cell_count.is_some() {
            let layout_index = self.create_view(Source::default())?.layouts(self.cell_count).len() - 1;
            Reader::Sides { layout_index }
        } else {
            let [width, height] = polygon::quad_size(self.cropped.corners());
            let tile_size = (width.max(height) / LAST_RESORT_TILES_PER_SIDE).ceil().into();
            Reader::Literal { tile_size, is_inverted: self.invert == Some(true) }
        };
        let candidate =
            self.replay(self.create_method(Source::default(), reader), DEFAULT_THRESHOLD, false)?;
        self.candidates.extend(candidate);
        self.candidates.iter_mut().for_each(|candidate| candidate.hypothesis.evidence.rejection_score = 1.0);
        Ok(())
    }

    fn satisfies_hints(&self, hypothesis: &Hypothesis) -> bool {
        let detected = &hypothesis.detected;
        // A maze of blocks that is a lattice can also be counted in cells.
        let has_cell_count = |count: CellCount| {
            detected.kind != GridKind::Traced
                && (detected.cell_count() == count
                    || detected.grid.is_lattice()
                        && (detected.grid.width(), detected.grid.height())
                            == (2 * count.columns + 1, 2 * count.rows + 1))
        };
        self.invert.is_none_or(|invert| invert == hypothesis.is_inverted)
            && self.cell_count.is_none_or(has_cell_count)
    }

    /// Adds `hypothesis` if it satisfies the hints. Returns `true` if it also has no defect.
    fn add(&mut self, hypothesis: Hypothesis, source: Source, reader: Reader, mut handicap: f32) -> bool {
        if !self.satisfies_hints(&hypothesis) {
            return false;
        }
        if let Some(samples) = self.hints.samples {
            let contains_sample =
                contains_point(&hypothesis.detected.corners(), from_kurbo(samples.floor), 0.0);
            handicap +=
                if contains_sample { 0.0 } else { 0.5 } + if source.color_key.is_some() { 0.0 } else { 0.08 };
        }
        let method = self.create_method(source, reader);
        self.insert(Candidate {
            hypothesis,
            method,
            handicap,
            coverage: 1.0,
            is_selected: false,
            is_confirmed: false,
        })
    }

    /// Inserts `candidate` by its score, and keeps the better of two equal grids. Returns `true` if it has no defect.
    fn insert(&mut self, mut candidate: Candidate) -> bool {
        if !self.edge_points.is_empty() {
            let corners = candidate.hypothesis.detected.corners();
            let inside_count =
                self.edge_points.iter().filter(|&&point| contains_point(&corners, point, -3.0)).count();
            candidate.coverage = inside_count as f32 / self.edge_points.len() as f32;
        }
        // Some small part of any busy image resembles a maze, so such a part must have no defect.
        let detected = &candidate.hypothesis.detected;
        let is_small =
            detected.grid.area() as f32 * (1.0 - detected.repeated_fraction).powi(2) < MIN_MINOR_REGION_TILES;
        if candidate.method.source.region.is_some()
            && candidate.coverage < MIN_MAJOR_COVERAGE
            && (is_small || candidate.find_defect().is_some())
        {
            candidate.hypothesis.evidence.rejection_score += 1.0;
        }
        let (score, is_supported) = (candidate.score(), candidate.find_defect().is_none());
        if let Some(index) = self.candidates.iter().position(|other| other.is_duplicate_of(&candidate)) {
            let other = self.candidates.remove(index);
            let [is_stroke, is_other_stroke] = [&candidate, &other]
                .map(|candidate| matches!(candidate.method.reader, Reader::Strokes { .. }));
            let is_confirmed = other.is_confirmed || is_stroke != is_other_stroke;
            candidate = Candidate { is_confirmed, ..if other.score() >= score { other } else { candidate } };
        }
        let index = self.candidates.iter().take_while(|other| other.score() >= candidate.score()).count();
        self.candidates.insert(index, candidate);
        self.candidates.truncate(MAX_CANDIDATE_COUNT);
        is_supported
    }

    fn is_best(&self, predicate: impl Fn(&Candidate) -> bool) -> bool {
        self.candidates.first().is_some_and(predicate)
    }

    /// Reports one step. The number of steps is unknown, so each covers a fixed part of the remainder.
    fn report_progress(&mut self) {
        self.progress += 0.2 * (1.0 - self.progress);
        (self.on_progress)(self.progress);
    }
}

/// Returns each common color of `view` as the wall color, with the most common other color as the floor.
fn propose_color_keys(view: &View) -> Vec<WallColors> {
    let pixels = &view.working.colors.values;
    let colors: Vec<Rgb> = stratified_samples(0..pixels.len(), 3000).map(|index| pixels[index]).collect();
    let mut clusters = find_clusters(&colors);
    clusters.retain(|cluster| cluster.fraction > 0.01);
    // Two colors were already separated by the binarization.
    let walls = clusters.iter().take(if clusters.len() > 2 { clusters.len() } else { 0 });
    let keys = walls.filter_map(|wall| {
        clusters
            .iter()
            .map(|floor| WallColors { wall: wall.color, floor: floor.color })
            .find(|key| key.contrast() > 40.0)
    });
    keys.collect()
}

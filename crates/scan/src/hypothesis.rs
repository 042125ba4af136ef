//! A reading with its score, and the sweep over wall colors and thresholds that produces several.

use clew::Result;

use crate::binarize::BinarizationParams;
use crate::endpoints::{self, Endpoints};
use crate::image_stats::ImageStats;
use crate::markers::Marker;
use crate::polygon::Point2;
use crate::raw_grid::DetectedGrid;
use crate::{GridKind, Hints};

pub const DEFAULT_THRESHOLD: f32 = 0.5;
/// For faded walls, for a strongly textured background, and for very faint walls.
const ALTERNATIVE_THRESHOLDS: [f32; 3] = [0.3, 0.68, 0.2];
/// The score for two endpoints that the image shows.
const ENDPOINTS_BONUS: f32 = 0.1;
/// The score for fitting cells or blocks.
const GRID_BONUS: f32 = 0.08;
const IMPLAUSIBLE_SCORE: f32 = -2.0;

/// How well the image supports a grid, as measured by the reader that produced it.
#[derive(Clone, Copy, Debug)]
pub struct Evidence {
    /// From 0 for a typical maze. At 1 or more, the grid is rejected.
    pub rejection_score: f32,
    /// The grid's fraction of the length of all strokes, or 1 if it was not measured.
    pub stroke_fraction: f32,
    /// Whether every pixel agrees with its tile, so that only the wall color can be wrong.
    pub is_exact: bool,
    /// The corners of the outline in input pixels, if it was measured and is a quadrilateral.
    pub outline: Option<[Point2; 4]>,
    /// The score that an unusual wall color loses.
    pub color_penalty: f32,
}

impl Default for Evidence {
    fn default() -> Self {
        Self {
            rejection_score: 0.0,
            stroke_fraction: 1.0,
            is_exact: false,
            outline: None,
            color_penalty: 0.0,
        }
    }
}

/// The result of one reader with one set of parameters.
pub struct Hypothesis {
    pub detected: DetectedGrid,
    /// In input pixels.
    pub markers: Vec<Marker>,
    pub endpoints: Endpoints,
    /// Whether the walls are the lighter color.
    pub is_inverted: bool,
    pub evidence: Evidence,
}

impl Hypothesis {
    /// Chooses the endpoints from `markers`, which are in input pixels. Returns `None` if there is no floor.
    pub fn new(
        detected: DetectedGrid,
        markers: Vec<Marker>,
        is_inverted: bool,
        evidence: Evidence,
        hints: &Hints,
    ) -> Option<Self> {
        let endpoints = endpoints::choose_endpoints(&detected, &markers, hints)?;
        Some(Self { detected, markers, endpoints, is_inverted, evidence })
    }

    pub fn is_plausible(&self) -> bool {
        self.evidence.rejection_score < 1.0
    }

    /// Returns 0 for a perfect maze. A false wall disconnects the floor, and a missed one adds a loop or
    /// an opening. The square roots weight the first few defects most.
    pub fn penalty(&self) -> f32 {
        let detected = &self.detected;
        let disconnected_fraction = 1.0 - detected.connectedness();
        let extra_opening_count = detected.openings.len().saturating_sub(2).min(9) as f32;
        0.7 * disconnected_fraction
            + 0.3 * disconnected_fraction.sqrt()
            + 0.2 * detected.loops_per_cell().sqrt()
            + 0.08 * extra_opening_count.sqrt()
            + 0.5 * (detected.open_fraction - 0.05).max(0.0)
    }

    /// Returns how much the grid resembles a maze, regardless of the evidence.
    pub fn structure_score(&self) -> f32 {
        let endpoints_bonus = if self.endpoints.are_both_shown { ENDPOINTS_BONUS } else { 0.0 };
        let grid_bonus = if self.detected.kind == GridKind::Traced { 0.0 } else { GRID_BONUS };
        endpoints_bonus + grid_bonus - self.penalty()
    }

    fn score(&self) -> f32 {
        if self.is_plausible() { self.structure_score() } else { IMPLAUSIBLE_SCORE }
    }
}

/// One result of [`sweep_parameters`].
pub struct Attempt {
    pub hypothesis: Hypothesis,
    pub params: BinarizationParams,
    /// The score by which it must exceed the first attempt, which has the most likely parameters.
    pub margin: f32,
}

/// Returns the results of `build_hypothesis` for the likely parameters, and for others until one is perfect.
/// `uses_threshold` is `false` if the threshold cannot affect the result.
pub fn sweep_parameters(
    stats: &ImageStats,
    invert: Option<bool>,
    uses_threshold: bool,
    build_hypothesis: &mut dyn FnMut(BinarizationParams) -> Result<Option<Hypothesis>>,
) -> Result<Vec<Attempt>> {
    // Walls are usually the narrower runs, and the darker ones.
    let (dark, light) = (stats.dark.short_length, stats.light.short_length);
    let is_inverted = invert.unwrap_or(light * 1.5 < dark);
    let has_thin_lines = dark.max(light) > 2.5 * dark.min(light);
    let initial = BinarizationParams { is_inverted, foreground_threshold: DEFAULT_THRESHOLD };

    // Each attempt must beat the best score so far by its margin.
    let mut schedule = vec![(initial, 0.0)];
    // Thin dark lines are always walls.
    if invert.is_none() && (is_inverted || !has_thin_lines) {
        let margin = if has_thin_lines { 0.1 } else { 0.06 };
        schedule.push((BinarizationParams { is_inverted: !is_inverted, ..initial }, margin));
    }
    if uses_threshold && stats.has_faint_lines {
        let with_threshold =
            |foreground_threshold| (BinarizationParams { foreground_threshold, ..initial }, 0.01);
        schedule.extend(ALTERNATIVE_THRESHOLDS.map(with_threshold));
    }

    let mut attempts = Vec::new();
    let (mut best_score, mut is_best_perfect) = (f32::MIN, false);
    for (params, margin) in schedule {
        // Both polarities of a block maze can be perfect, so the other is always tried.
        let is_block_polarity = params.is_inverted != is_inverted && !has_thin_lines;
        if is_best_perfect && !is_block_polarity || best_score + margin >= ENDPOINTS_BONUS + GRID_BONUS {
            continue;
        }
        let Some(hypothesis) = build_hypothesis(params)? else { continue };
        if hypothesis.score() - margin > best_score {
            best_score = hypothesis.score();
            is_best_perfect = hypothesis.is_plausible() && hypothesis.penalty() < 0.01;
        }
        attempts.push(Attempt { hypothesis, params, margin });
    }
    Ok(attempts)
}

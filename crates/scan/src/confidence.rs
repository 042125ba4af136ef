//! Ranks the readings of all readers on one scale, and decides whether the best is ambiguous.

use crate::hypothesis::Hypothesis;
use crate::method::{Method, Reader};
use crate::polygon::{self, Point2, contains_point, distance, lerp};
use crate::tile_classifier::TileContent;
use crate::{Ambiguity, GridKind, Hints, ScanWarning};

/// The score that a reading with a defect loses.
const DEFECT_PENALTY: f32 = 0.2;
/// The smallest handicap of the less likely wall color.
const UNLIKELY_HANDICAP: f32 = 0.05;
const IMPLAUSIBLE_PENALTY: f32 = 3.0;
/// The score that a reading loses if it contains none of the image's edges.
const COVERAGE_WEIGHT: f32 = 0.4;
/// The score, apart from coverage, below which several small doubts make a reading ambiguous.
const MIN_CONFIDENT_SCORE: f32 = -0.55;
/// The largest score difference to a close rival of another size or wall color.
const CLOSE_SCORE: f32 = 0.04;
/// The same for a rival that differs in some tiles. One wall changes the score by little.
const CLOSE_SCORE_ON_SAME_GRID: f32 = 0.008;

/// The number of loops for each cell above which a lattice is probably finer than the maze.
const MAX_LOOPS_PER_CELL: f32 = 0.62;
/// The largest ratio between the opposite sides, or between the diagonals, of a maze that is seen from above.
const MAX_FORESHORTENING: f32 = 1.9;

/// The largest ratio between the sides of a cell, which is that of a character in a terminal.
const MAX_CELL_ASPECT: f32 = 3.1;

/// A hypothesis in the search.
pub struct Candidate {
    pub hypothesis: Hypothesis,
    pub method: Method,
    /// The score that it loses because its method is less likely.
    pub handicap: f32,
    /// The fraction of the image's edges that lie inside its grid, or 1 if that was not measured.
    pub coverage: f32,
    /// Whether the user selected its method or its tile size.
    pub is_selected: bool,
    /// Whether the stroke reader and a classifier both produced its grid.
    pub is_confirmed: bool,
}

impl Candidate {
    /// Returns the rank. It is about 0.18 for a perfect maze with two marked endpoints.
    pub fn score(&self) -> f32 {
        let hypothesis @ Hypothesis { detected, evidence, .. } = &self.hypothesis;
        let uncertain_fraction = detected.uncertain_count as f32 / detected.grid.area() as f32;
        // A maze with a quadrilateral outline usually has a square grid.
        let is_traced_quadrilateral = detected.kind == GridKind::Traced && evidence.outline.is_some();
        hypothesis.structure_score()
            - self.handicap
            - if is_traced_quadrilateral { 0.06 } else { 0.0 }
            - if self.is_oversampled() { 0.15 } else { 0.0 }
            - 0.12 * (self.measure_cell_aspect() - 1.15).clamp(0.0, 0.5)
            - if self.measure_cell_aspect() > MAX_CELL_ASPECT { 0.5 } else { 0.0 }
            - evidence.color_penalty
            - 0.15 * evidence.rejection_score.min(4.0)
            - 0.5 * uncertain_fraction.sqrt()
            - 1.5 * (detected.loops_per_cell() - MAX_LOOPS_PER_CELL).max(0.0)
            - COVERAGE_WEIGHT * (1.0 - self.coverage)
            - if self.find_defect().is_some() { DEFECT_PENALTY } else { 0.0 }
            - if hypothesis.is_plausible() { 0.0 } else { IMPLAUSIBLE_PENALTY }
    }

    /// Returns the reason that the evidence does not support this reading, regardless of any rival.
    pub fn find_defect(&self) -> Option<Ambiguity> {
        let Hypothesis { detected, evidence, endpoints, .. } = &self.hypothesis;
        let is_traced = detected.kind == GridKind::Traced;
        let min_connectedness = match detected.kind {
            // A dither pattern is a pixel maze with no outer wall and many enclosed pixels.
            _ if matches!(self.method.reader, Reader::Pixels { .. })
                && detected.open_fraction > 0.4
                && detected.grid.area() > 10_000 =>
            {
                0.95
            }
            _ if evidence.is_exact => 0.5,
            GridKind::Blocks => 0.8,
            GridKind::Cells | GridKind::Traced => 0.9,
        };
        // The stroke reader resolves a partly drawn wall by connectivity, so a few are no defect.
        let max_uncertain_count = match self.method.reader {
            Reader::Strokes { .. } => 1 + detected.grid.area() as usize / 400,
            _ => 0,
        };
        let has_open_outline = match detected.kind {
            GridKind::Blocks => false,
            GridKind::Cells => detected.open_fraction > 0.15 && detected.loops_per_cell() > 0.1,
            GridKind::Traced => {
                detected.open_fraction > 0.15
                    || detected.openings.len() > if self.method.alters_image() { 2 } else { 4 }
            }
        };
        if !self.hypothesis.is_plausible() {
            Some(Ambiguity::WeakEvidence)
        } else if self.method.corners.is_none()
            && is_foreshortened(evidence.outline.unwrap_or_else(|| detected.corners()))
        {
            Some(Ambiguity::LowAngle)
        } else if detected.connectedness() < min_connectedness {
            Some(Ambiguity::DisconnectedFloor { percent: (100.0 * (1.0 - detected.connectedness())) as u8 })
        } else if !evidence.is_exact && endpoints.warnings.contains(&ScanWarning::NoRoute) {
            Some(Ambiguity::Unsolvable)
        } else if detected.uncertain_count > max_uncertain_count {
            Some(Ambiguity::UncertainTiles { count: detected.uncertain_count as u32 })
        } else if has_open_outline {
            Some(Ambiguity::OpenOutline)
        } else if evidence.rejection_score > 0.6
// A filter turns glyphs and textures into small blocks too.
|| detected.kind == GridKind::Blocks && self.method.alters_image()
            || detected.loops_per_cell() > MAX_LOOPS_PER_CELL
            || is_traced && self.coverage < 0.4 && evidence.rejection_score > 0.25
        {
            Some(Ambiguity::WeakEvidence)
        } else {
            None
        }
    }

    /// Returns `true` if no other reader is likely to do better, so that the search can stop.
    pub fn is_conclusive(&self) -> bool {
        let Hypothesis { detected, evidence, .. } = &self.hypothesis;
        // Binarization merges a dark background or a dark marker with the blocks next to it.
        let is_binarized_blocks =
            detected.kind == GridKind::Blocks && matches!(self.method.reader, Reader::Strokes { .. });
        let is_wall_color_likely = self.handicap < UNLIKELY_HANDICAP && !is_binarized_blocks;
        self.find_defect().is_none()
            && (evidence.is_exact
                || evidence.stroke_fraction > 0.7
                    && (is_wall_color_likely || self.hypothesis.endpoints.are_both_shown)
                    && detected.connectedness() > 0.98
                    && detected.openings.len() <= 2
                    && !detected.may_be_too_fine()
                    && detected.uncertain_count == 0
                    && !self.is_oversampled()
                    && detected.open_fraction < 0.1
                    && (detected.kind != GridKind::Traced || evidence.outline.is_none()))
    }

    /// Returns `true` if the cells or the blocks are much smaller than the corridors, so that a coarser grid may fit.
    fn is_oversampled(&self) -> bool {
        let Hypothesis { detected, evidence, .. } = &self.hypothesis;
        detected.has_unused_lines
            || detected.kind == GridKind::Blocks && !evidence.is_exact && detected.repeated_fraction > 0.45
    }

    /// Returns the ratio between the longer and the shorter side of a cell.
    fn measure_cell_aspect(&self) -> f32 {
        let detected = &self.hypothesis.detected;
        let [width, height] = polygon::quad_size(detected.corners());
        let ratio = width / detected.grid.width() as f32 / (height / detected.grid.height() as f32);
        // A character cell is about twice as tall as it is wide.
        let is_glyph = matches!(self.method.reader, Reader::Tiles { content: TileContent::Glyph, .. });
        if self.hypothesis.evidence.is_exact || is_glyph && (0.45..1.0).contains(&ratio) {
            1.0
        } else {
            ratio.max(1.0 / ratio)
        }
    }

    /// Returns `true` if a classifier separated all its tiles cleanly, so that any defect is the maze's own.
    pub fn has_clean_evidence(&self) -> bool {
        let Hypothesis { detected, evidence, .. } = &self.hypothesis;
        matches!(self.method.reader, Reader::Sides { .. } | Reader::Tiles { .. })
            && evidence.rejection_score < 0.5
            && detected.uncertain_count == 0
    }

    /// Returns `true` if the user might prefer this reading to `best`.
    pub fn is_worth_offering(&self, best: &Self) -> bool {
        self.score() > best.score() - if best.find_defect().is_some() { 1.0 } else { 0.4 }
    }

    /// Returns `true` if both have the same grid, or trace the same walls.
    pub fn is_duplicate_of(&self, other: &Self) -> bool {
        let [a, b] = [self, other].map(|candidate| &candidate.hypothesis);
        let are_traced = a.detected.kind == GridKind::Traced && b.detected.kind == GridKind::Traced;
        let [area, other_area] = [a, b].map(|hypothesis| polygon::area(&hypothesis.detected.corners()));
        let is_same_trace =
            are_traced && a.is_inverted == b.is_inverted && (area / other_area - 1.0).abs() < 0.2;
        self.overlaps(other) && (a.detected.grid == b.detected.grid || is_same_trace)
    }

    /// Returns `true` if the center of either grid is inside the other.
    pub fn overlaps(&self, other: &Self) -> bool {
        let [a, b] = [self, other].map(|candidate| candidate.hypothesis.detected.corners());
        contains_point(&a, lerp(b[0], b[2], 0.5), 0.0) || contains_point(&b, lerp(a[0], a[2], 0.5), 0.0)
    }
}

/// Returns the reason that the first of `candidates`, which are sorted and distinct, needs confirmation.
pub fn find_ambiguity(candidates: &[Candidate], hints: &Hints) -> Option<Ambiguity> {
    let (best, rivals) = candidates.split_first()?;
    if best.is_selected {
        return None;
    }
    let is_weak = !best.hypothesis.evidence.is_exact
        && best.score() + COVERAGE_WEIGHT * (1.0 - best.coverage) < MIN_CONFIDENT_SCORE;
    best.find_defect()
        .or_else(|| rivals.iter().find_map(|rival| compare_rival(best, rival, hints)))
        .or(is_weak.then_some(Ambiguity::WeakEvidence))
}

fn compare_rival(best: &Candidate, rival: &Candidate, hints: &Hints) -> Option<Ambiguity> {
    let [a, b] = [best, rival].map(|candidate| &candidate.hypothesis.detected);
    if !best.overlaps(rival) {
        let is_comparable = polygon::area(&b.corners()) > 0.25 * polygon::area(&a.corners());
        let is_settled = hints.corners.is_some() || hints.samples.is_some();
        return (rival.find_defect().is_none() && is_comparable && !is_settled)
            .then_some(Ambiguity::SeveralMazes);
    }
    let lead = best.score() - rival.score();
    // Without an outer wall, only a convention tells walls from a route or from visited tiles.
    if let (Reader::Tiles { colors, .. }, Reader::Tiles { colors: other, .. }) =
        (best.method.reader, rival.method.reader)
        && colors.wall_likeness(other.wall) < 0.3
        && a.open_fraction > 0.3
        && lead < 0.15
        && rival.find_defect().is_none()
    {
        return Some(Ambiguity::WallColor);
    }
    if best.hypothesis.is_inverted != rival.hypothesis.is_inverted {
        // The walls of a maze are a maze too, but a closed one, so openings in the rival count against the best.
        let is_closed_dual = best.hypothesis.is_inverted
            && !best.hypothesis.endpoints.are_both_shown
            && rival.hypothesis.is_plausible()
            && (b.openings.len() == 2 && a.kind != GridKind::Blocks
                || a.kind == GridKind::Traced && lead < 4.0 * CLOSE_SCORE);
        return (lead < CLOSE_SCORE || is_closed_dual).then_some(Ambiguity::WallColor);
    }
    // A traced grid approximates the same walls at another resolution.
    let is_traced = a.kind == GridKind::Traced || b.kind == GridKind::Traced;
    let is_same_size = (a.grid.width(), a.grid.height()) == (b.grid.width(), b.grid.height());
    let is_close = if is_same_size {
        // A filter or a color key hides the pixels that made the rival uncertain.
        let hides_doubt = best.method.alters_image() && b.uncertain_count > 0 && lead < 2.0 * DEFECT_PENALTY;
        let is_as_regular = rival.hypothesis.penalty() < best.hypothesis.penalty() + CLOSE_SCORE_ON_SAME_GRID;
        hides_doubt || lead < CLOSE_SCORE_ON_SAME_GRID && is_as_regular
    } else {
        lead < CLOSE_SCORE
    };
    (is_close && !is_traced).then_some(Ambiguity::CloseRival)
}

fn is_foreshortened([a, b, c, d]: [Point2; 4]) -> bool {
    [([a, b], [d, c]), ([a, d], [b, c]), ([a, c], [b, d])].iter().any(|(first, second)| {
        let ratio = distance(first[0], first[1]) / distance(second[0], second[1]);
        ratio.max(1.0 / ratio) > MAX_FORESHORTENING
    })
}

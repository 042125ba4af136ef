//! Order statistics and sampling.

use std::cmp::Ordering;
use std::ops::Range;

/// Returns the value that `fraction` of `values` are below, or `None` if there are none. It reorders `values`.
pub fn percentile<T: Copy + PartialOrd>(values: &mut [T], fraction: f32) -> Option<T> {
    let rank = ((values.len() as f32 * fraction) as usize).min(values.len().checked_sub(1)?);
    Some(*values.select_nth_unstable_by(rank, |a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal)).1)
}

/// Returns one index from each of at most `max_count` equal parts of `range`. A golden-ratio jitter
/// keeps the samples from aliasing with a periodic pattern.
pub fn stratified_samples(range: Range<usize>, max_count: usize) -> impl Iterator<Item = usize> + Clone {
    let count = max_count.min(range.len());
    let step = range.len() as f64 / count as f64;
    (0..count).map(move |i| {
        let jitter = if step < 2.0 { 0.0 } else { (i as f64 * 0.618_034).fract() };
        range.start + ((i as f64 + jitter) * step) as usize
    })
}

//! The seeded random number generator: PCG32 with only integer arithmetic on top, so that its results are
//! identical on every platform. Any change to the number or order of draws changes every seed's maze.

use std::ops::RangeInclusive;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::maze::Direction;

/// The default stream of the PCG reference implementation.
const STREAM: u64 = 0x0a02_bdbf_7bb3_c0a7;

pub struct SeededRng(Pcg32);

impl SeededRng {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, STREAM))
    }

    /// Returns an integer in `0..bound`, or 0 if `bound` is 0.
    #[inline]
    pub fn random_below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    pub fn random_range(&mut self, range: RangeInclusive<u32>) -> u32 {
        range.start() + self.random_below(range.end() - range.start() + 1)
    }

    /// Returns `true` with probability `numerator / denominator`.
    #[inline]
    pub fn random_ratio(&mut self, numerator: u32, denominator: u32) -> bool {
        self.random_below(denominator) < numerator
    }

    /// Returns one of the directions in `mask`, a set of [`Direction::bit`]s, or `None` if it is empty.
    #[inline]
    pub fn choose_direction(&mut self, mut mask: u8) -> Option<Direction> {
        for _ in 0..self.random_below(mask.count_ones()) {
            mask &= mask - 1;
        }
        (mask != 0).then(|| Direction::from_bits(mask.trailing_zeros() as u8))
    }

    /// Removes and returns one of `items`, or returns `None` if there are none.
    #[inline]
    pub fn remove_random(&mut self, items: &mut Vec<u32>) -> Option<u32> {
        (!items.is_empty()).then(|| items.swap_remove(self.random_below(items.len() as u32) as usize))
    }
}

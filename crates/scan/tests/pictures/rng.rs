//! The seeded random number generator of the synthetic images.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

pub struct TestRng(Pcg32);

impl TestRng {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    pub fn random_below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    pub fn uniform(&mut self, min: f32, max: f32) -> f32 {
        min + (max - min) * self.random_below(1 << 20) as f32 / (1 << 20) as f32
    }

    pub fn choose<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.random_below(items.len())]
    }
}

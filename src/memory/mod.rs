//! Buffers with one element per tile or per tick, whose cost is proportional to the part that is written.
//!
//! Allocation is fallible, but a hot loop cannot afford a `Result` for each write. So a solver reserves
//! capacity between chunks of ticks, and a [`PagedVec`], which allocates on write, sets a flag on failure.

mod paged_vec;
mod tile_buffer;

use std::collections::TryReserveError;

pub use paged_vec::{PagedCosts, PagedVec};
pub use tile_buffer::TileBuffer;

/// An allocation failed. It is zero-sized, so that a `Result<(), AllocError>` is returned in a register.
#[derive(Clone, Copy, Debug)]
pub struct AllocError;

impl From<TryReserveError> for AllocError {
    fn from(_: TryReserveError) -> Self {
        Self
    }
}

impl From<AllocError> for crate::Error {
    fn from(_: AllocError) -> Self {
        Self::OutOfMemory
    }
}

/// Extends `vec` with default values until its length is at least `min_len`.
#[inline(always)]
pub fn try_grow<T: Clone + Default>(vec: &mut Vec<T>, min_len: usize) -> Result<(), AllocError> {
    if vec.len() >= min_len { Ok(()) } else { try_resize(vec, min_len) }
}

#[inline(never)]
fn try_resize<T: Clone + Default>(vec: &mut Vec<T>, new_len: usize) -> Result<(), AllocError> {
    vec.try_reserve(new_len - vec.len())?;
    vec.resize(new_len, T::default());
    Ok(())
}

//! Fallible allocation for the parsers.

use crate::{Error, Result};

/// Returns `len` zero bytes, or [`Error::OutOfMemory`].
pub fn allocate_zeroed(len: usize) -> Result<Vec<u8>> {
    bytemuck::try_zeroed_vec(len).map_err(|()| Error::OutOfMemory)
}

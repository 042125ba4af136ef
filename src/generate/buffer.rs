//! Fallible allocation for the generators.

use crate::{Error, Result};

/// Returns an empty vector with space for `capacity` items. The memory is not touched until it is used.
pub fn try_with_capacity<T>(capacity: u32) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity as usize)?;
    Ok(items)
}

/// Returns `len` zero bytes.
pub fn allocate_zeroed(len: u32) -> Result<Vec<u8>> {
    bytemuck::try_zeroed_vec(len as usize).map_err(|()| Error::OutOfMemory)
}

//! A sparse vector that allocates each page on first write.

use std::ops::Range;

use bytemuck::Zeroable;

use super::AllocError;

const PAGE_LEN: usize = 1024;

/// An unbounded vector of values, initially zero. Growing it never copies values, so it never stalls.
///
/// If a page cannot be allocated, the write is discarded and [`check_allocations`](Self::check_allocations)
/// fails from then on.
pub struct PagedVec<T> {
    pages: Vec<Option<Box<[T; PAGE_LEN]>>>,
    /// Receives the writes whose page could not be allocated.
    discarded: T,
    allocation_failed: bool,
}

impl<T: Zeroable + Copy> Default for PagedVec<T> {
    fn default() -> Self {
        Self { pages: Vec::new(), discarded: T::zeroed(), allocation_failed: false }
    }
}

impl<T: Zeroable + Copy> PagedVec<T> {
    /// Returns the value at `index`.
    #[inline(always)]
    pub fn get(&self, index: usize) -> T {
        match self.pages.get(index / PAGE_LEN) {
            Some(Some(page)) => page[index % PAGE_LEN],
            _ => T::zeroed(),
        }
    }

    /// Calls `modify` on the value at `index`.
    #[inline(always)]
    pub fn update(&mut self, index: usize, modify: impl FnOnce(&mut T)) {
        modify(match self.pages.get_mut(index / PAGE_LEN) {
            Some(Some(page)) => &mut page[index % PAGE_LEN],
            _ => self.allocate_page(index),
        });
    }

    /// Sets the value at `index`.
    #[inline(always)]
    pub fn set(&mut self, index: usize, value: T) {
        self.update(index, |element| *element = value);
    }

    /// Sets the value at each index in `range` to `value_at(index)`.
    #[inline(always)]
    pub fn fill_with(&mut self, mut range: Range<usize>, mut value_at: impl FnMut(usize) -> T) {
        while !range.is_empty() {
            let page_end = range.end.min((range.start + 1).next_multiple_of(PAGE_LEN));
            self.update(range.start, |_| {});
            if let Some(Some(page)) = self.pages.get_mut(range.start / PAGE_LEN) {
                for index in range.start..page_end {
                    page[index % PAGE_LEN] = value_at(index);
                }
            }
            range.start = page_end;
        }
    }

    /// Returns an iterator over the allocated pages, each with the index of its first value.
    pub fn pages(&self) -> impl Iterator<Item = (usize, &[T])> {
        self.pages
            .iter()
            .enumerate()
            .filter_map(|(index, page)| Some((index * PAGE_LEN, &page.as_ref()?[..])))
    }

    /// Returns an error if any write has been discarded.
    #[inline(always)]
    pub fn check_allocations(&self) -> Result<(), AllocError> {
        if self.allocation_failed { Err(AllocError) } else { Ok(()) }
    }

    /// Allocates the page that contains `index`, and returns the value at `index`.
    #[cold]
    #[inline(never)]
    fn allocate_page(&mut self, index: usize) -> &mut T {
        let page_index = index / PAGE_LEN;
        let min_page_count = self.pages.len().max(page_index + 1);
        match (self.pages.try_reserve(min_page_count - self.pages.len()), bytemuck::try_zeroed_box()) {
            (Ok(()), Ok(page)) => {
                self.pages.resize_with(min_page_count, || None);
                &mut self.pages[page_index].insert(page)[index % PAGE_LEN]
            }
            _ => {
                self.allocation_failed = true;
                &mut self.discarded
            }
        }
    }
}

/// A [`PagedVec`] of 64-bit costs. The high 32 bits are stored only once some cost needs them.
#[derive(Default)]
pub struct PagedCosts {
    low_bits: PagedVec<u32>,
    high_bits: PagedVec<u32>,
    has_high_bits: bool,
}

impl PagedCosts {
    /// Returns the cost at `index`.
    #[inline(always)]
    pub fn get(&self, index: usize) -> u64 {
        let high_bits = if self.has_high_bits { self.high_bits.get(index) } else { 0 };
        u64::from(high_bits) << 32 | u64::from(self.low_bits.get(index))
    }

    /// Sets the cost at `index`.
    #[inline(always)]
    pub fn set(&mut self, index: usize, cost: u64) {
        self.low_bits.set(index, cost as u32);
        if self.has_high_bits || cost >> 32 != 0 {
            self.set_high_bits(index, cost);
        }
    }

    /// Sets the cost at each index in `range` to `cost_at(index)`. `range` must not have been written before.
    #[inline(always)]
    pub fn fill_with(&mut self, range: Range<usize>, cost_at: impl Fn(usize) -> u64) {
        let mut bitwise_or = 0;
        self.low_bits.fill_with(range.clone(), |index| {
            bitwise_or |= cost_at(index);
            cost_at(index) as u32
        });
        if bitwise_or >> 32 != 0 {
            range.for_each(|index| self.set_high_bits(index, cost_at(index)));
        }
    }

    /// Returns an error if any write has been discarded.
    pub fn check_allocations(&self) -> Result<(), AllocError> {
        self.low_bits.check_allocations()?;
        self.high_bits.check_allocations()
    }

    #[cold]
    #[inline(never)]
    fn set_high_bits(&mut self, index: usize, cost: u64) {
        self.has_high_bits = true;
        self.high_bits.set(index, (cost >> 32) as u32);
    }
}

#[cfg(all(test, target_pointer_width = "64"))]
mod tests {
    use super::*;

    #[test]
    fn failed_allocation_discards_write_and_is_reported() {
        let mut vec = PagedVec::<u8>::default();
        vec.set(3, 7);
        assert!(vec.check_allocations().is_ok());
        // The page table for this index needs 32 PiB.
        vec.fill_with(usize::MAX / 2..usize::MAX / 2 + 1, |_| 9);
        assert!(vec.check_allocations().is_err());
        assert_eq!((vec.get(3), vec.get(usize::MAX / 2)), (7, 0));
    }
}

//! A sort for short lists. The standard library's adds about 3 kB of gzipped code for each element type.

use std::collections::BinaryHeap;

/// Returns `items` in ascending order of `get_key`. Equal keys keep their order.
pub(crate) fn sort_by_key<T>(items: Vec<T>, get_key: impl Fn(&T) -> u64) -> Vec<T> {
    let order = items.iter().map(get_key).zip(0..).collect::<BinaryHeap<(u64, usize)>>().into_sorted_vec();
    let mut items: Vec<_> = items.into_iter().map(Some).collect();
    order.into_iter().filter_map(|(_, index)| items[index].take()).collect()
}

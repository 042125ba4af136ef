//! A [bucket queue](super::BucketQueue) for scaled costs, where one move spans thousands of values of f.
//!
//! Most buckets are empty. So each is a linked list in a shared arena, which makes an empty bucket cost four
//! bytes, and a bitmap locates the next non-empty bucket.

use super::{Frontier, Node, NodeTable};
use crate::maze::{Grid, Point, Tile};
use crate::memory::{self, AllocError};
use crate::solve::search::heuristic::IntegerHeuristic;

/// A move increases f by at most 10 × 577, which is less than this by more than one bitmap word.
const BUCKET_COUNT: usize = 8192;
const WORD_COUNT: usize = BUCKET_COUNT / 64;
/// The null index, which terminates a list. Entry 0 is unused.
const NULL: u32 = 0;

#[derive(Clone, Copy, Default)]
struct Entry {
    packed_point: u32,
    tile: Tile,
    /// The bucket determines f, so h determines g, and needs half as many bits.
    h: u32,
    next: u32,
}

pub struct LinkedBucketQueue<H> {
    heuristic: H,
    /// For each bucket, the index of its newest entry.
    heads: Box<[u32; BUCKET_COUNT]>,
    /// A bit for each non-empty bucket. The bit for `min_f` is cleared lazily.
    occupied: Box<[u64; WORD_COUNT]>,
    entries: Vec<Entry>,
    /// The head of the free list.
    free_head: u32,
    /// The highest index in `entries` that has been allocated.
    max_used_index: u32,
    min_f: u64,
}

impl<H: IntegerHeuristic> LinkedBucketQueue<H> {
    /// Returns a queue for a search from `source`. `heuristic` must be consistent.
    pub fn new(heuristic: H, source: Point) -> Self {
        Self {
            min_f: heuristic.estimate(source).into(),
            heuristic,
            heads: bytemuck::zeroed_box(),
            occupied: bytemuck::zeroed_box(),
            entries: Vec::new(),
            free_head: NULL,
            max_used_index: NULL,
        }
    }

    /// Returns the next f whose bucket is not empty. The bucket for `min_f` must be empty.
    #[inline(always)]
    fn find_next_f(&mut self) -> Option<u64> {
        let mut word_start = self.min_f & !63;
        let word = &mut self.occupied[word_start as usize / 64 % WORD_COUNT];
        *word &= !(1 << (self.min_f % 64));
        let mut bits = *word;
        while bits == 0 {
            word_start += 64;
            if word_start > self.min_f + BUCKET_COUNT as u64 {
                return None;
            }
            bits = self.occupied[word_start as usize / 64 % WORD_COUNT];
        }
        Some(word_start + u64::from(bits.trailing_zeros()))
    }
}

impl<H: IntegerHeuristic> Frontier for LinkedBucketQueue<H> {
    #[inline(always)]
    fn is_better(&self, node: Node, current_g_low_bits: u16) -> bool {
        // Both paths have an f within `BUCKET_COUNT` of `min_f`, and the same h.
        node.has_lower_g_wrapping(current_g_low_bits)
    }

    fn reserve(&mut self, push_count: usize, _: &NodeTable) -> Result<(), AllocError> {
        memory::try_grow(&mut self.entries, self.max_used_index as usize + 1 + push_count)
    }

    #[inline(always)]
    fn push(&mut self, node: Node) {
        let h = self.heuristic.estimate(node.point());
        let bucket = (node.g + u64::from(h)) as usize % BUCKET_COUNT;
        if self.free_head == NULL {
            self.max_used_index += 1;
            self.free_head = self.max_used_index;
        }
        let index = self.free_head;
        let entry = &mut self.entries[index as usize];
        self.free_head = entry.next;
        let next = std::mem::replace(&mut self.heads[bucket], index);
        *entry = Entry { packed_point: node.packed_point, tile: node.tile, h, next };
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
    }

    #[inline(always)]
    fn pop(&mut self, _: &Grid) -> Option<Node> {
        if self.heads[self.min_f as usize % BUCKET_COUNT] == NULL {
            self.min_f = self.find_next_f()?;
        }
        let head = &mut self.heads[self.min_f as usize % BUCKET_COUNT];
        let entry = &mut self.entries[*head as usize];
        let Entry { packed_point, tile, h, next } = *entry;
        entry.next = std::mem::replace(&mut self.free_head, *head);
        *head = next;
        Some(Node { packed_point, tile, g: self.min_f - u64::from(h) })
    }
}

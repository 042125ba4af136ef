//! Disjoint sets of indices.

use clew::Result;

use crate::image::try_filled_vec;

/// A union-find forest with path halving.
pub struct UnionFind {
    parents: Vec<u32>,
}

impl UnionFind {
    /// Returns `count` singleton sets.
    pub fn new(count: usize) -> Result<Self> {
        let mut parents = try_filled_vec(count, 0)?;
        parents.iter_mut().zip(0..).for_each(|(parent, index)| *parent = index);
        Ok(Self { parents })
    }

    /// Returns the representative of the set that contains `index`.
    pub fn find(&mut self, mut index: usize) -> usize {
        while self.parents[index] as usize != index {
            self.parents[index] = self.parents[self.parents[index] as usize];
            index = self.parents[index] as usize;
        }
        index
    }

    /// Merges the set of `index` into the set of `other`. Returns `true` if they were distinct.
    pub fn union(&mut self, index: usize, other: usize) -> bool {
        let (root, other_root) = (self.find(index), self.find(other));
        self.parents[root] = other_root as u32;
        root != other_root
    }
}

//! Successor generation: the tiles one move from a node, each with its g through that node.

use super::CostModel;
use super::frontier::{Frontier, Node};
use super::heuristic::MoveCosts;
use super::state::SearchState;
use crate::maze::Direction::{self, *};
use crate::maze::{Diagonals, Grid};
use crate::solve::recording::{Recorder, SearchDirection};
use crate::solve::{ExpansionOrder, Settings};

pub trait Successors {
    /// Calls [`SearchState::relax`] for each successor of `parent`, in neighbor order.
    fn relax_all(
        &self,
        grid: &Grid,
        parent: Node,
        state: &mut SearchState<impl Frontier>,
        recorder: &mut impl Recorder,
    );
}

/// Successors for any neighbor order, diagonal rule and search direction.
pub struct OrderedSuccessors {
    /// The directions in relaxation order, each with its base cost.
    moves: [(Direction, u32); 8],
    /// Maps the low (straight) and high (diagonal) nibbles of a move mask to masks of indices into `moves`.
    index_masks: [[u8; 16]; 2],
    diagonals: Diagonals,
    cost_model: CostModel,
}

impl OrderedSuccessors {
    pub fn new(settings: &Settings, cost_model: CostModel) -> Self {
        let mut directions = settings.neighbor_order.directions();
        if cost_model.expansion_order == ExpansionOrder::Lifo {
            // A stack pops in the reverse of push order.
            directions.reverse();
        }
        let mut index_masks = [[0; 16]; 2];
        for (index, direction) in directions.into_iter().enumerate() {
            for (nibble, index_mask) in index_masks[direction as usize / 4].iter_mut().enumerate() {
                *index_mask |= (nibble as u8 >> (direction as u8 % 4) & 1) << index;
            }
        }
        Self {
            moves: directions.map(|direction| (direction, cost_model.base_cost(direction))),
            index_masks,
            diagonals: settings.diagonals,
            cost_model,
        }
    }

    /// Calls `visit` with each successor of `parent`, and the direction of the move to it.
    #[inline(always)]
    pub fn for_each(&self, grid: &Grid, parent: Node, mut visit: impl FnMut(Node, Direction)) {
        let move_mask = usize::from(grid.move_mask(parent.tile, self.diagonals));
        let mut index_mask = self.index_masks[0][move_mask % 16] | self.index_masks[1][move_mask / 16];
        while index_mask != 0 {
            let (direction, base_cost) = self.moves[index_mask.trailing_zeros() as usize];
            index_mask &= index_mask - 1;
            let mut successor = parent.offset_by(direction, grid.stride());
            successor.g +=
                u64::from(base_cost * self.cost_model.terrain_cost(grid, parent.tile, successor.tile));
            visit(successor, direction);
        }
    }
}

impl Successors for OrderedSuccessors {
    #[inline(always)]
    fn relax_all(
        &self,
        grid: &Grid,
        parent: Node,
        state: &mut SearchState<impl Frontier>,
        recorder: &mut impl Recorder,
    ) {
        self.for_each(
            grid,
            parent,
            #[inline(always)]
            |successor, direction| _ = state.relax(successor, direction, SearchDirection::Forward, recorder),
        );
    }
}

/// The default order without diagonals, unrolled so that each direction compiles to a few instructions.
pub struct FourConnected;

impl Successors for FourConnected {
    #[inline(always)]
    fn relax_all(
        &self,
        grid: &Grid,
        parent: Node,
        state: &mut SearchState<impl Frontier>,
        recorder: &mut impl Recorder,
    ) {
        let mut expansion = Expansion { stride: grid.stride(), parent, state, recorder };
        expansion.relax_neighbor(North, 1);
        expansion.relax_neighbor(East, 1);
        expansion.relax_neighbor(South, 1);
        expansion.relax_neighbor(West, 1);
    }
}

/// The default order with diagonals, unrolled.
pub struct EightConnected {
    /// How many of the two tiles adjacent to a diagonal move must be floor.
    min_floor_count: u8,
    move_costs: MoveCosts,
}

impl EightConnected {
    pub fn new(diagonals: Diagonals, move_costs: MoveCosts) -> Self {
        let min_floor_count = match diagonals {
            Diagonals::Always => 0,
            Diagonals::CornerCutting => 1,
            Diagonals::NoCornerCutting => 2,
            Diagonals::Never => 3,
        };
        Self { min_floor_count, move_costs }
    }
}

impl Successors for EightConnected {
    #[inline(always)]
    fn relax_all(
        &self,
        grid: &Grid,
        parent: Node,
        state: &mut SearchState<impl Frontier>,
        recorder: &mut impl Recorder,
    ) {
        let mut expansion = Expansion { stride: grid.stride(), parent, state, recorder };
        let Self { min_floor_count, move_costs: MoveCosts { straight, diagonal } } = *self;
        let north = expansion.relax_neighbor(North, straight);
        let east = expansion.relax_neighbor(East, straight);
        let south = expansion.relax_neighbor(South, straight);
        let west = expansion.relax_neighbor(West, straight);
        if north + east >= min_floor_count {
            expansion.relax_neighbor(NorthEast, diagonal);
        }
        if south + east >= min_floor_count {
            expansion.relax_neighbor(SouthEast, diagonal);
        }
        if south + west >= min_floor_count {
            expansion.relax_neighbor(SouthWest, diagonal);
        }
        if north + west >= min_floor_count {
            expansion.relax_neighbor(NorthWest, diagonal);
        }
    }
}

/// The arguments shared by the relaxations of one node's neighbors.
struct Expansion<'a, F, R> {
    stride: u32,
    parent: Node,
    state: &'a mut SearchState<F>,
    recorder: &'a mut R,
}

impl<F: Frontier, R: Recorder> Expansion<'_, F, R> {
    /// Relaxes the neighbor in `direction`. Returns 1 if it is floor, and 0 if it is a wall.
    #[inline(always)]
    fn relax_neighbor(&mut self, direction: Direction, base_cost: u32) -> u8 {
        let mut successor = self.parent.offset_by(direction, self.stride);
        let entry = self.state.entry(successor.tile);
        successor.g += u64::from(base_cost * entry.terrain_cost());
        self.state.relax(successor, direction, SearchDirection::Forward, self.recorder);
        u8::from(!entry.is_wall())
    }
}

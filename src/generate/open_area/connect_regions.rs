//! Connects all floor to the start. A breadth-first search expands floor tiles first, and wall tiles only
//! when no floor is queued. When it reaches new floor from a wall, it carves the path back to the connected floor.

use std::collections::VecDeque;

use crate::Result;
use crate::generate::buffer::allocate_zeroed;
use crate::generate::context::GeneratorContext;
use crate::generate::stage::{Stage, StepOutcome, to_fraction};
use crate::maze::{Direction, Point, WALL};

const UNVISITED: u8 = 0;
/// Combined with a direction, so that direction 0 differs from `UNVISITED`.
const VISITED_FLAG: u8 = 8;

pub struct RegionConnector {
    tunnel_cost: u8,
    margin: u32,
    /// For each tile, the direction in which the search entered it.
    entry_directions: Vec<u8>,
    floor_queue: VecDeque<Point>,
    wall_queue: VecDeque<Point>,
    expanded_count: u32,
}

impl RegionConnector {
    /// Carved walls get the cost `tunnel_cost`. The outermost `margin` rows and columns are never carved.
    pub fn new(context: &GeneratorContext, tunnel_cost: u8, margin: u32) -> Result<Self> {
        let mut entry_directions = allocate_zeroed(context.grid().bytes().len() as u32)?;
        entry_directions[context.grid().tile(context.start).index()] = VISITED_FLAG;
        Ok(Self {
            tunnel_cost,
            margin,
            entry_directions,
            floor_queue: VecDeque::from([context.start]),
            wall_queue: VecDeque::new(),
            expanded_count: 0,
        })
    }

    /// Carves from `point` back along the search path, up to the first floor tile.
    #[inline]
    fn carve_tunnel(&self, context: &mut GeneratorContext, mut point: Point) {
        while context.grid().get(point) == WALL {
            context.set_tile(point, self.tunnel_cost);
            let entry_direction =
                Direction::from_bits(self.entry_directions[context.grid().tile(point).index()]);
            point = point.offset_by(entry_direction.opposite());
        }
    }
}

impl Stage for RegionConnector {
    fn step(&mut self, context: &mut GeneratorContext) -> Result<StepOutcome> {
        if self.expanded_count == 0 {
            for endpoint in [context.start, context.exit] {
                if context.grid().get(endpoint) == WALL {
                    context.set_tile(endpoint, self.tunnel_cost);
                }
            }
        }
        let Some(point) = self.floor_queue.pop_front().or_else(|| self.wall_queue.pop_front()) else {
            return Ok(StepOutcome::Done);
        };
        let x_range = self.margin..context.grid().width() - self.margin;
        let y_range = self.margin..context.grid().height() - self.margin;
        for direction in Direction::STRAIGHT {
            let neighbor = point.offset_by(direction);
            if !(x_range.contains(&neighbor.x) && y_range.contains(&neighbor.y)) {
                continue;
            }
            let tile = context.grid().tile(neighbor);
            if self.entry_directions[tile.index()] != UNVISITED {
                continue;
            }
            self.entry_directions[tile.index()] = VISITED_FLAG | direction as u8;
            let is_floor = context.grid().is_floor(tile);
            let queue = if is_floor { &mut self.floor_queue } else { &mut self.wall_queue };
            queue.try_reserve(1)?;
            queue.push_back(neighbor);
            if is_floor {
                self.carve_tunnel(context, point);
            }
        }
        context.consume_budget(1);
        self.expanded_count += 1;
        Ok(StepOutcome::Continue)
    }

    fn progress(&self, context: &GeneratorContext) -> f32 {
        to_fraction(self.expanded_count, context.grid().area())
    }
}

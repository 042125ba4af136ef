//! Binary space partitioning: split the grid recursively, with passages across each boundary. Then carve a
//! room in each leaf partition, and a corridor from the room to each of its passages.

use crate::Result;
use crate::generate::cell::Cell;
use crate::generate::context::GeneratorContext;
use crate::generate::stage::{Stage, StepOutcome, to_fraction};
use crate::maze::Direction::{East, South};
use crate::maze::FLOOR;

/// In cells. A partition is split if a side is at least twice this.
const MIN_PARTITION_SIDE: u32 = 4;
/// A boundary has one passage per this many cells. Multiple passages create loops.
const PASSAGE_SPACING: u32 = 7;

pub struct Rooms {
    stack: Vec<Partition>,
    completed_cells: u32,
}

struct Partition {
    /// The top left and bottom right cell.
    min: Cell,
    max: Cell,
    /// The cells that must be connected to this partition's rooms.
    ports: Vec<Cell>,
}

impl Rooms {
    pub fn new(context: &mut GeneratorContext) -> Self {
        let (min, max) = (Cell::default(), context.last_cell());
        context.exit = max.to_point();
        Self { stack: vec![Partition { min, max, ports: vec![min, max] }], completed_cells: 0 }
    }
}

impl Stage for Rooms {
    fn step(&mut self, context: &mut GeneratorContext) -> Result<StepOutcome> {
        let Some(partition) = self.stack.pop() else { return Ok(StepOutcome::Done) };
        let (column_count, row_count) =
            (partition.max.x - partition.min.x + 1, partition.max.y - partition.min.y + 1);
        context.consume_budget(8 + partition.ports.len() as u32);
        if column_count.max(row_count) < 2 * MIN_PARTITION_SIDE {
            partition.carve_room(context);
            self.completed_cells += column_count * row_count;
        } else {
            self.stack.extend(partition.split(context, column_count > row_count));
        }
        Ok(StepOutcome::Continue)
    }

    fn progress(&self, context: &GeneratorContext) -> f32 {
        to_fraction(self.completed_cells, context.cell_count())
    }
}

impl Partition {
    /// Returns the east and west parts if `is_wide`, or else the south and north parts.
    fn split(self, context: &mut GeneratorContext, is_wide: bool) -> [Self; 2] {
        // The code handles a wide partition. A tall one is transposed.
        let orient = |cell: Cell| if is_wide { cell } else { Cell { x: cell.y, y: cell.x } };
        let (min, max) = (orient(self.min), orient(self.max));
        let x = context.rng.random_range(min.x + MIN_PARTITION_SIDE - 1..=max.x - MIN_PARTITION_SIDE);
        let mut west = Self { min: self.min, max: orient(Cell { x, ..max }), ports: Vec::new() };
        let mut east = Self { min: orient(Cell { x: x + 1, ..min }), max: self.max, ports: Vec::new() };
        for port in self.ports {
            if orient(port).x <= x { &mut west } else { &mut east }.ports.push(port);
        }
        for top in (min.y..max.y).step_by(PASSAGE_SPACING as usize) {
            let port =
                orient(Cell { x, y: context.rng.random_range(top..=max.y.min(top + PASSAGE_SPACING - 1)) });
            west.ports.push(port);
            east.ports.push(context.carve_passage(port, if is_wide { East } else { South }));
        }
        [east, west]
    }

    fn carve_room(&self, context: &mut GeneratorContext) {
        let mut choose_span = |min: u32, max: u32| {
            let extent = context.rng.random_range((max - min).div_ceil(3)..=max - min);
            let first = context.rng.random_range(min..=max - extent);
            (first, first + extent)
        };
        let ((left, right), (top, bottom)) =
            (choose_span(self.min.x, self.max.x), choose_span(self.min.y, self.max.y));
        context.fill_rect(
            Cell { x: left, y: top }.to_point(),
            Cell { x: right, y: bottom }.to_point(),
            FLOOR,
        );
        for &port in &self.ports {
            let nearest_room_cell = Cell { x: port.x.clamp(left, right), y: port.y.clamp(top, bottom) };
            let corner = Cell { x: nearest_room_cell.x, y: port.y };
            context.fill_rect(port.to_point(), corner.to_point(), FLOOR);
            context.fill_rect(corner.to_point(), nearest_room_cell.to_point(), FLOOR);
        }
    }
}

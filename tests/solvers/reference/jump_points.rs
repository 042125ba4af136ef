//! The reference for jump point search's pruning and jumps, which scans one tile at a time.

use clew::maze::Diagonals;

use super::{Coord, ReferenceProblem, add};

/// Returns `true` if the jump point at `coord`, reached by moving along `arrival`, jumps along `delta`.
pub fn is_unpruned(problem: &ReferenceProblem, coord: Coord, arrival: Coord, delta: Coord) -> bool {
    if problem.diagonals == Diagonals::Never {
        return delta != (-arrival.0, -arrival.1);
    }
    if arrival.0 != 0 && arrival.1 != 0 {
        return [arrival, (arrival.0, 0), (0, arrival.1)].contains(&delta);
    }
    delta == arrival
        || forced_sides(problem, coord, arrival).any(|side| delta == side || delta == add(side, arrival))
}

/// Returns the first jump point from `coord` along `delta`, or `None` if a wall comes first.
pub fn jump(problem: &ReferenceProblem, mut coord: Coord, delta: Coord) -> Option<Coord> {
    while problem.is_legal_move(coord, delta) {
        coord = add(coord, delta);
        let has_jump_along =
            |deltas: [Coord; 2]| deltas.iter().any(|&delta| jump(problem, coord, delta).is_some());
        let is_jump_point = match delta {
            _ if problem.exits.contains(&coord) => true,
            (dx, dy) if dx != 0 && dy != 0 => has_jump_along([(dx, 0), (0, dy)]),
            _ if forced_sides(problem, coord, delta).next().is_some() => true,
            (0, _) if problem.diagonals == Diagonals::Never => has_jump_along([(1, 0), (-1, 0)]),
            _ => false,
        };
        if is_jump_point {
            return Some(coord);
        }
    }
    None
}

/// Returns the deltas, perpendicular to `(dx, dy)`, from `coord` to a floor tile that has a wall behind it.
fn forced_sides(problem: &ReferenceProblem, coord: Coord, (dx, dy): Coord) -> impl Iterator<Item = Coord> {
    let is_forced = move |&side: &Coord| {
        problem.is_floor(add(coord, side)) && !problem.is_floor(add(add(coord, side), (-dx, -dy)))
    };
    [(dy, dx), (-dy, -dx)].into_iter().filter(is_forced)
}

//! The reference for dead-end filling.

use std::collections::{HashSet, VecDeque};

use clew::run::NodeSet;
use clew::solve::Status;

use super::{Coord, ExpectedTile, ReferenceProblem, ReferenceRun, ReferenceTick};

/// The result's route is empty, because any optimal route is acceptable.
pub fn run(problem: &ReferenceProblem) -> ReferenceRun {
    let mut ticks = vec![ReferenceTick::default()];
    let mut filled = HashSet::new();
    let is_dead_end = |coord: Coord, filled: &HashSet<Coord>| {
        let degree =
            problem.neighbors(coord).into_iter().filter(|neighbor| !filled.contains(neighbor)).count();
        !problem.is_endpoint(coord) && !filled.contains(&coord) && degree <= 1
    };
    let mut queue: VecDeque<Coord> =
        problem.floor_coords().into_iter().filter(|&coord| is_dead_end(coord, &filled)).collect();
    if problem.exits.contains(&problem.start) {
        queue.clear();
    }
    while let Some(coord) = queue.pop_front() {
        filled.insert(coord);
        let changes = vec![(coord, ExpectedTile { set: Some(NodeSet::Closed), ..ExpectedTile::default() })];
        ticks.push(ReferenceTick { position: Some(coord), changes, ..ReferenceTick::default() });
        for neighbor in problem.neighbors(coord) {
            if is_dead_end(neighbor, &filled) && !queue.contains(&neighbor) {
                queue.push_back(neighbor);
            }
        }
    }
    let status = if problem.min_path_cost(|_, _| 1.0).is_some() { Status::Found } else { Status::NoRoute };
    ReferenceRun { ticks, status, route: vec![] }
}

//! The reference for the five walkers. A direction is an index into `DELTAS`.

use std::collections::{HashMap, HashSet};

use clew::solve::{Algorithm, Heading, Status};

use super::{Coord, DELTAS, ExpectedTile, ReferenceProblem, ReferenceRun, ReferenceTick, add};

struct Walker<'a> {
    problem: &'a ReferenceProblem<'a>,
    position: Coord,
    heading: usize,
    mark_counts: HashMap<Coord, u8>,
    ticks: Vec<ReferenceTick>,
}

impl<'a> Walker<'a> {
    fn new(problem: &'a ReferenceProblem) -> Self {
        let headings = [Heading::North, Heading::East, Heading::South, Heading::West];
        let heading = headings.iter().position(|&heading| heading == problem.settings.heading).unwrap();
        let ticks = vec![ReferenceTick { position: Some(problem.start), ..ReferenceTick::default() }];
        let mut walker =
            Self { problem, position: problem.start, heading, mark_counts: HashMap::new(), ticks };
        walker.set_mark_count(problem.start, 1);
        walker
    }

    /// Returns the heading rotated clockwise by `quarter_turns`.
    fn rotated_heading(&self, quarter_turns: usize) -> usize {
        (self.heading + quarter_turns) % 4
    }

    fn neighbor(&self, direction: usize) -> Coord {
        add(self.position, DELTAS[direction])
    }

    fn is_floor(&self, direction: usize) -> bool {
        self.problem.is_floor(self.neighbor(direction))
    }

    fn step(&mut self, direction: usize) {
        (self.position, self.heading) = (self.neighbor(direction), direction);
        self.ticks.push(ReferenceTick { position: Some(self.position), ..ReferenceTick::default() });
    }

    fn set_mark_count(&mut self, coord: Coord, mark_count: u8) {
        self.mark_counts.insert(coord, mark_count);
        self.ticks
            .last_mut()
            .unwrap()
            .changes
            .push((coord, ExpectedTile { mark_count, ..ExpectedTile::default() }));
    }

    fn is_at_exit(&self) -> bool {
        self.problem.exits.contains(&self.position)
    }

    fn into_run(self, status: Status, route: Vec<Coord>) -> ReferenceRun {
        ReferenceRun { ticks: self.ticks, status, route }
    }
}

pub fn run_tremaux(problem: &ReferenceProblem) -> ReferenceRun {
    let (mut walker, mut stack) = (Walker::new(problem), vec![problem.start]);
    while !walker.is_at_exit() {
        let is_unmarked_floor = |&direction: &usize| {
            walker.is_floor(direction) && !walker.mark_counts.contains_key(&walker.neighbor(direction))
        };
        if let Some(direction) = (0..4).map(|turns| walker.rotated_heading(turns)).find(is_unmarked_floor) {
            walker.step(direction);
            walker.set_mark_count(walker.position, 1);
            stack.push(walker.position);
        } else {
            let finished = stack.pop().unwrap();
            let Some(&parent) = stack.last() else { return walker.into_run(Status::NoRoute, vec![]) };
            walker.step(DELTAS.iter().position(|&delta| add(finished, delta) == parent).unwrap());
            walker.set_mark_count(finished, 2);
        }
    }
    walker.into_run(Status::Found, stack)
}

/// `wall_side` is the number of clockwise quarter turns from the heading to the wall.
pub fn run_wall_follower(problem: &ReferenceProblem, wall_side: usize) -> ReferenceRun {
    let (mut walker, mut route) = (Walker::new(problem), vec![problem.start]);
    let mut first_step = None;
    while !walker.is_at_exit() {
        if (0..4).all(|direction| !walker.is_floor(direction)) {
            return walker.into_run(Status::NoRoute, vec![]);
        }
        let mut direction = walker.heading;
        if first_step.is_some() || (0..4).any(|direction| !walker.is_floor(direction)) {
            while first_step.is_none() && walker.is_floor(walker.rotated_heading(wall_side)) {
                walker.heading = walker.rotated_heading(4 - wall_side);
            }
            let candidates = [wall_side, 0, 4 - wall_side, 2].map(|turns| walker.rotated_heading(turns));
            direction = candidates.into_iter().find(|&direction| walker.is_floor(direction)).unwrap();
            if first_step == Some((walker.position, direction)) {
                return walker.into_run(Status::Looping, vec![]);
            }
            first_step.get_or_insert((walker.position, direction));
        }
        walker.step(direction);
        walker.set_mark_count(
            walker.position,
            if walker.mark_counts.contains_key(&walker.position) { 2 } else { 1 },
        );
        route.truncate(route.iter().position(|&coord| coord == walker.position).unwrap_or(route.len()));
        route.push(walker.position);
    }
    walker.into_run(Status::Found, route)
}

/// One port of the walker's current node.
#[derive(Clone, Copy)]
pub struct PortMarks {
    direction: usize,
    has_departed: bool,
    has_arrived: bool,
    is_first_arrival: bool,
    is_latest_arrival: bool,
}

impl PortMarks {
    fn mark_count(&self) -> u8 {
        u8::from(self.has_departed) + u8::from(self.has_arrived)
    }
}

pub fn choose_tremaux_port(ports: &[PortMarks], is_revisit: bool) -> Option<PortMarks> {
    let find_port = |mark_count| ports.iter().copied().find(|port| port.mark_count() == mark_count);
    match ports.iter().copied().find(|port| port.is_latest_arrival) {
        Some(arrival) if is_revisit && arrival.mark_count() == 1 => Some(arrival),
        _ => find_port(0).or(find_port(1)),
    }
}

pub fn choose_tarry_port(ports: &[PortMarks], _is_revisit: bool) -> Option<PortMarks> {
    let mut unused = ports.iter().copied().filter(|port| !port.has_departed);
    unused.clone().find(|port| !port.is_first_arrival).or(unused.next())
}

pub fn run_passage_method(
    problem: &ReferenceProblem,
    choose_port: fn(&[PortMarks], bool) -> Option<PortMarks>,
) -> ReferenceRun {
    let mut walker = Walker::new(problem);
    let mut traversed_edges = HashSet::new();
    let mut parents = HashMap::from([(problem.start, None)]);
    let (mut previous, mut is_revisit) = (None, false);
    let mut path = vec![problem.start];
    while !walker.is_at_exit() {
        let current = walker.position;
        let directions = [0, 1, 3, 2].map(|turns| walker.rotated_heading(turns));
        let ports: Vec<PortMarks> = directions
            .into_iter()
            .filter(|&direction| walker.is_floor(direction))
            .map(|direction| {
                let neighbor = walker.neighbor(direction);
                PortMarks {
                    direction,
                    has_departed: traversed_edges.contains(&(current, neighbor)),
                    has_arrived: traversed_edges.contains(&(neighbor, current)),
                    is_first_arrival: parents[&current] == Some(neighbor),
                    is_latest_arrival: previous == Some(neighbor),
                }
            })
            .collect();
        let is_node = problem.is_endpoint(current) || ports.len() != 2;
        let port = if is_node {
            choose_port(&ports, is_revisit)
        } else {
            ports.into_iter().find(|port| !port.is_latest_arrival)
        };
        let Some(port) = port else { return walker.into_run(Status::NoRoute, vec![]) };
        walker.step(port.direction);
        traversed_edges.insert((current, walker.position));
        (previous, is_revisit) = (Some(current), parents.contains_key(&walker.position));
        parents.entry(walker.position).or_insert(previous);

        let old_path = path.clone();
        if problem.settings.algorithm == Algorithm::Tarry {
            path = std::iter::successors(Some(walker.position), |coord| parents[coord]).collect();
            path.reverse();
        } else if traversed_edges.contains(&(walker.position, current)) {
            // In Trémaux's method, the path consists of the passages marked once.
            path.pop();
        } else {
            path.push(walker.position);
        }
        let common_len = old_path.iter().zip(&path).take_while(|(old, new)| old == new).count();
        for coord in old_path[common_len..].iter().chain(&path[common_len..]) {
            walker.set_mark_count(*coord, if path.contains(coord) { 1 } else { 2 });
        }
    }
    walker.into_run(Status::Found, path)
}

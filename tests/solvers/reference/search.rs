//! The reference for the seven searches, which sorts the whole open set at every tick.

use std::cmp::Ordering;
use std::collections::HashMap;

use clew::maze::Diagonals;
use clew::run::{NodeSet, Scores};
use clew::solve::Algorithm::{self, *};
use clew::solve::{Heuristic, Status, TieBreak};

use super::{
    Coord, DELTAS, ExpectedTile, OPEN_LIST_LEN, ReferenceProblem, ReferenceRun, ReferenceTick, add, is_less,
    jump_points,
};

#[derive(Clone, Copy)]
struct Node {
    g: f64,
    h: f64,
    parent: Option<Coord>,
    /// Increases with each successful relaxation.
    sequence: usize,
    is_closed: bool,
}

struct Search<'a> {
    problem: &'a ReferenceProblem<'a>,
    algorithm: Algorithm,
    is_backward: bool,
    nodes: HashMap<Coord, Node>,
    /// In expansion order.
    open: Vec<Coord>,
    sequence: usize,
}

pub fn run_unidirectional(problem: &ReferenceProblem) -> ReferenceRun {
    let mut search = Search::new(problem, false);
    let mut ticks = vec![];
    let (mut position, mut changed) = (None, vec![problem.start]);
    loop {
        let changes = changed.iter().map(|&coord| (coord, search.expected_tile(coord))).collect();
        ticks.push(ReferenceTick {
            position,
            changes,
            open_list: search.open_list(),
            open_count: search.open.len(),
        });
        let current = position.unwrap_or(problem.start);
        if problem.exits.contains(&current) {
            let route = search.path_to_source(current).into_iter().rev().collect();
            return ReferenceRun { ticks, status: Status::Found, route };
        }
        if search.open.is_empty() {
            return ReferenceRun { ticks, status: Status::NoRoute, route: vec![] };
        }
        changed = search.expand_next();
        position = Some(changed[0]);
    }
}

pub fn run_bidirectional(problem: &ReferenceProblem) -> ReferenceRun {
    let mut searches = [Search::new(problem, false), Search::new(problem, true)];
    let mut ticks = vec![];
    let mut first_search_index = HashMap::new();
    let mut best_meeting: Option<(f64, Coord)> = None;
    let (mut position, mut changed) = (None, [vec![problem.start], problem.exits.clone()]);
    loop {
        let mut changes = vec![];
        for (index, coords) in changed.iter().enumerate() {
            for &coord in coords {
                changes.push((
                    coord,
                    searches[*first_search_index.entry(coord).or_insert(index)].expected_tile(coord),
                ));
                let cost: Option<f64> = searches.iter().map(|search| Some(search.nodes.get(&coord)?.g)).sum();
                if let Some(cost) =
                    cost.filter(|&cost| best_meeting.is_none_or(|(best, _)| is_less(cost, best)))
                {
                    best_meeting = Some((cost, coord));
                }
            }
        }
        let next_index = ticks.len() % 2;
        let open_count = searches[0].open.len() + searches[1].open.len();
        ticks.push(ReferenceTick {
            position,
            changes,
            open_list: searches[next_index].open_list(),
            open_count,
        });
        let lower_bound = searches[0].min_f().max(searches[1].min_f());
        match best_meeting {
            Some((cost, meeting)) if !is_less(lower_bound, cost) => {
                let first_half = searches[0].path_to_source(meeting).into_iter().rev();
                let route =
                    first_half.chain(searches[1].path_to_source(meeting).into_iter().skip(1)).collect();
                return ReferenceRun { ticks, status: Status::Found, route };
            }
            None if lower_bound.is_infinite() => {
                return ReferenceRun { ticks, status: Status::NoRoute, route: vec![] };
            }
            _ => {}
        }
        changed = [vec![], vec![]];
        changed[next_index] = searches[next_index].expand_next();
        position = Some(changed[next_index][0]);
    }
}

impl<'a> Search<'a> {
    fn new(problem: &'a ReferenceProblem, is_backward: bool) -> Self {
        let algorithm = problem.settings.algorithm;
        let mut search =
            Self { problem, algorithm, is_backward, nodes: HashMap::new(), open: vec![], sequence: 0 };
        for source in if is_backward { problem.exits.clone() } else { vec![problem.start] } {
            search.update_node(source, 0.0, None);
        }
        search.sort_open_set();
        search
    }

    /// Runs one tick. Returns the closed tile, followed by the tiles that were opened or improved.
    fn expand_next(&mut self) -> Vec<Coord> {
        let current = self.open.remove(0);
        self.nodes.get_mut(&current).unwrap().is_closed = true;
        let mut changed = vec![current];
        if self.algorithm != Bidirectional && self.problem.exits.contains(&current) {
            return changed;
        }
        let mut successors = self.successors(current);
        if self.algorithm == DepthFirst {
            // The first successor in neighbor order must be the newest.
            successors.reverse();
        }
        for (successor, cost) in successors {
            let g = self.nodes[&current].g + cost;
            let is_improved =
                |old: &Node| !old.is_closed && (self.algorithm == DepthFirst || is_less(g, old.g));
            if self.nodes.get(&successor).is_none_or(is_improved) {
                self.update_node(successor, g, Some(current));
                changed.push(successor);
            }
        }
        self.sort_open_set();
        changed
    }

    /// Returns the successors of `current` in neighbor order, each with its edge cost.
    fn successors(&self, current: Coord) -> Vec<(Coord, f64)> {
        let problem = self.problem;
        let initials = problem.settings.neighbor_order.to_string();
        let straight = initials.chars().map(|initial| DELTAS["nesw".find(initial).unwrap()]);
        let deltas = straight
            .chain(DELTAS[4..].iter().copied())
            .filter(|&delta| problem.is_legal_move(current, delta));
        let find_successor = |delta: Coord| {
            let neighbor = add(current, delta);
            if self.algorithm == JumpPointSearch {
                let arrival = self.nodes[&current].parent.map(|parent| unit_delta(parent, current));
                if arrival.is_some_and(|arrival| !jump_points::is_unpruned(problem, current, arrival, delta))
                {
                    return None;
                }
                let jump_point = jump_points::jump(problem, current, delta)?;
                let move_count = (jump_point.0 - current.0).abs().max((jump_point.1 - current.1).abs());
                return Some((jump_point, f64::from(move_count) * problem.move_cost(current, neighbor)));
            }
            let (from, to) = if self.is_backward { (neighbor, current) } else { (current, neighbor) };
            Some((neighbor, if self.algorithm == BreadthFirst { 1.0 } else { problem.move_cost(from, to) }))
        };
        deltas.filter_map(find_successor).collect()
    }

    fn update_node(&mut self, coord: Coord, g: f64, parent: Option<Coord>) {
        self.sequence += 1;
        let node = Node { g, h: self.h(coord), parent, sequence: self.sequence, is_closed: false };
        if self.nodes.insert(coord, node).is_none() {
            self.open.push(coord);
        }
    }

    fn h(&self, coord: Coord) -> f64 {
        let problem = self.problem;
        let distance_to = |goal: Coord| {
            let (dx, dy) = (f64::from((goal.0 - coord.0).abs()), f64::from((goal.1 - coord.1).abs()));
            match problem.settings.heuristic {
                Heuristic::Auto if problem.diagonals == Diagonals::Never => dx + dy,
                Heuristic::Manhattan => dx + dy,
                Heuristic::Diagonal => dx.max(dy),
                Heuristic::Auto | Heuristic::Octile => dx.min(dy) * problem.diagonal_cost() + (dx - dy).abs(),
                Heuristic::Euclidean => dx.hypot(dy),
            }
        };
        let clamp_to_exits = |axis: fn(&Coord) -> i32| {
            let values = problem.exits.iter().map(axis);
            axis(&coord).clamp(values.clone().min().unwrap(), values.max().unwrap())
        };
        match self.algorithm {
            Dijkstra | BreadthFirst | DepthFirst => 0.0,
            _ if self.is_backward => distance_to(problem.start),
            _ if problem.exits.len() > 16 => {
                distance_to((clamp_to_exits(|&(x, _)| x), clamp_to_exits(|&(_, y)| y)))
            }
            _ => problem.exits.iter().copied().map(distance_to).fold(f64::INFINITY, f64::min),
        }
    }

    fn f(&self, node: &Node) -> f64 {
        if self.algorithm == Greedy { node.h } else { node.g + self.problem.settings.weight * node.h }
    }

    fn sort_open_set(&mut self) {
        let compare = |a: f64, b: f64| is_less(b, a).cmp(&is_less(a, b));
        let mut open: Vec<(Coord, Node)> =
            self.open.iter().map(|coord| (*coord, self.nodes[coord])).collect();
        open.sort_by(|((x_a, y_a), a), ((x_b, y_b), b)| -> Ordering {
            let oldest_first = a.sequence.cmp(&b.sequence);
            match self.algorithm {
                BreadthFirst => oldest_first,
                DepthFirst => oldest_first.reverse(),
                _ => compare(self.f(a), self.f(b)).then(match self.problem.settings.tie_break {
                    TieBreak::Newest => oldest_first.reverse(),
                    TieBreak::Oldest => oldest_first,
                    TieBreak::LowestH => compare(a.h, b.h).then(oldest_first.reverse()),
                    TieBreak::Reading => (y_a, x_a).cmp(&(y_b, x_b)),
                }),
            }
        });
        self.open = open.into_iter().map(|(coord, _)| coord).collect();
    }

    fn open_list(&self) -> Vec<Coord> {
        self.open.iter().copied().take(OPEN_LIST_LEN).collect()
    }

    fn min_f(&self) -> f64 {
        self.open.first().map_or(f64::INFINITY, |coord| self.f(&self.nodes[coord]))
    }

    fn expected_tile(&self, coord: Coord) -> ExpectedTile {
        let node = &self.nodes[&coord];
        ExpectedTile {
            mark_count: 0,
            set: Some(if node.is_closed { NodeSet::Closed } else { NodeSet::Open }),
            scores: Some(Scores { g: node.g, h: node.h, f: self.f(node) }),
            parent: node.parent,
        }
    }

    /// Returns every tile from `coord` to its source, including those between jump points.
    fn path_to_source(&self, mut coord: Coord) -> Vec<Coord> {
        let mut path = vec![coord];
        while let Some(parent) = self.nodes[&coord].parent {
            while coord != parent {
                coord = add(coord, unit_delta(coord, parent));
                path.push(coord);
            }
        }
        path
    }
}

fn unit_delta(from: Coord, to: Coord) -> Coord {
    ((to.0 - from.0).signum(), (to.1 - from.1).signum())
}

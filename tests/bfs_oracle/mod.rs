//! A naive breadth-first search, for testing parsers and generators independently of the solvers.

use std::collections::{BTreeMap, VecDeque};

use clew::maze::{Maze, Point, WALL};

/// Returns the minimum number of straight moves from the start of `maze` to each reachable `(x, y)`.
pub fn compute_distances(maze: &Maze) -> BTreeMap<(u32, u32), u32> {
    let start = (maze.start().x, maze.start().y);
    let (mut distances, mut queue) = (BTreeMap::from([(start, 0)]), VecDeque::from([start]));
    while let Some((x, y)) = queue.pop_front() {
        for next in [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))] {
            if maze.grid().get(Point::new(next.0, next.1)) != WALL && !distances.contains_key(&next) {
                distances.insert(next, distances[&(x, y)] + 1);
                queue.push_back(next);
            }
        }
    }
    distances
}

/// Returns the minimum number of straight moves from the start of `maze` to an exit, if one is reachable.
pub fn min_move_count(maze: &Maze) -> Option<u32> {
    let distances = compute_distances(maze);
    maze.exits().iter().filter_map(|exit| distances.get(&(exit.x, exit.y)).copied()).min()
}

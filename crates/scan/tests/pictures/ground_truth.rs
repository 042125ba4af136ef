//! Seeded mazes as vector geometry, against which the scan of a rendering is scored.

use std::collections::{HashMap, VecDeque};
use std::f32::consts::TAU;

use crate::geometry::{Point2, distance};
use crate::rng::TestRng;

/// The boundary between two cells, or between a cell and the exterior.
pub struct Edge {
    pub cell: usize,
    pub neighbor: Option<usize>,
    pub polyline: Vec<Point2>,
    pub is_wall: bool,
}

impl Edge {
    pub fn midpoint(&self) -> Point2 {
        let (a, b) = (self.polyline[(self.polyline.len() - 1) / 2], self.polyline[self.polyline.len() / 2]);
        [a[0].midpoint(b[0]), a[1].midpoint(b[1])]
    }
}

/// Cells about one unit wide. The top left corner of their bounding box is the origin.
pub struct GroundTruth {
    pub centers: Vec<Point2>,
    pub edges: Vec<Edge>,
    pub size: Point2,
}

impl GroundTruth {
    /// Returns the squares of a `column_count` × `row_count` lattice that satisfy `predicate`.
    pub fn squares(column_count: usize, row_count: usize, predicate: impl Fn(usize, usize) -> bool) -> Self {
        let cells = (0..row_count)
            .flat_map(|y| (0..column_count).map(move |x| (x, y)))
            .filter(|&(x, y)| predicate(x, y));
        let corners = [(0, 0), (1, 0), (1, 1), (0, 1)];
        Self::from_polygons(
            cells.map(|(x, y)| corners.map(|(dx, dy)| [(x + dx) as f32, (y + dy) as f32]).to_vec()),
        )
    }

    pub fn hexagons(radius: i32) -> Self {
        let cells = (-radius..=radius).flat_map(|q| (-radius..=radius).map(move |r| (q, r)));
        Self::from_polygons(cells.filter(|(q, r)| (q + r).abs() <= radius).map(|(q, r)| {
            let corners = [(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)];
            corners.map(|(dx, dy)| [(3 * q + dx) as f32 * 0.2887, (2 * r + q + dy) as f32 * 0.5]).to_vec()
        }))
    }

    pub fn triangles(row_count: i32) -> Self {
        let cells = (0..row_count).flat_map(|y| (-y..=y).map(move |x| (x, y)));
        Self::from_polygons(cells.map(|(x, y)| {
            let corners =
                if (x + y) % 2 == 0 { [(0, 0), (1, 1), (-1, 1)] } else { [(-1, 0), (1, 0), (0, 1)] };
            corners.map(|(dx, dy)| [(x + dx) as f32 * 0.7, (y + dy) as f32 * 1.212]).to_vec()
        }))
    }

    /// Returns `ring_count` concentric rings around cell 0.
    pub fn rings(ring_count: usize) -> Self {
        let polar = |radius: f32, turns: f32| [radius * (turns * TAU).cos(), radius * (turns * TAU).sin()];
        let arc = |radius, from: f32, to: f32| {
            (0..=6).map(|i| polar(radius, from + (to - from) * i as f32 / 6.0)).collect()
        };
        let (mut centers, mut edges, mut inner_cells) = (vec![[0.0; 2]], Vec::new(), 0..1);
        for ring in 1..=ring_count {
            let (radius, first_cell) = (ring as f32, centers.len());
            let cell_count = 6 << ring.ilog2();
            for i in 0..cell_count {
                let (from, to) = (i as f32 / cell_count as f32, (i + 1) as f32 / cell_count as f32);
                let mut add_edge = |neighbor, polyline| {
                    edges.push(Edge { cell: first_cell + i, neighbor, polyline, is_wall: true })
                };
                add_edge(Some(inner_cells.start + i * inner_cells.len() / cell_count), arc(radius, from, to));
                add_edge(
                    Some(first_cell + (i + 1) % cell_count),
                    vec![polar(radius, to), polar(radius + 1.0, to)],
                );
                if ring == ring_count {
                    add_edge(None, arc(radius + 1.0, from, to));
                }
                centers.push(polar(radius + 0.5, from.midpoint(to)));
            }
            inner_cells = first_cell..first_cell + cell_count;
        }
        Self::new(centers, edges)
    }

    fn from_polygons(polygons: impl Iterator<Item = Vec<Point2>>) -> Self {
        let (mut centers, mut edges, mut index_by_midpoint) =
            (Vec::new(), Vec::<Edge>::new(), HashMap::new());
        for (cell, corners) in polygons.enumerate() {
            centers.push(
                [0, 1].map(|i| corners.iter().map(|corner| corner[i]).sum::<f32>() / corners.len() as f32),
            );
            for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                let index =
                    *index_by_midpoint.entry([0, 1].map(|i| (a[i] + b[i]).to_bits())).or_insert(edges.len());
                match edges.get_mut(index) {
                    Some(shared) => shared.neighbor = Some(cell),
                    None => edges.push(Edge { cell, neighbor: None, polyline: vec![a, b], is_wall: true }),
                }
            }
        }
        Self::new(centers, edges)
    }

    fn new(centers: Vec<Point2>, edges: Vec<Edge>) -> Self {
        let coordinates =
            |axis: usize| edges.iter().flat_map(|edge| &edge.polyline).map(move |point| point[axis]);
        let min = [0, 1].map(|axis| coordinates(axis).fold(f32::MAX, f32::min));
        let size = [0, 1].map(|axis| coordinates(axis).fold(f32::MIN, f32::max) - min[axis]);
        let mut truth = Self { centers, edges, size };
        truth.map_points(|[x, y]| [x - min[0], y - min[1]]);
        truth
    }

    pub fn map_points(&mut self, map: impl Fn(Point2) -> Point2) {
        let vertices = self.edges.iter_mut().flat_map(|edge| &mut edge.polyline);
        vertices.chain(&mut self.centers).for_each(|point| *point = map(*point));
    }

    /// Opens a spanning tree by the growing tree algorithm, and then `loop_fraction` of the other inner walls.
    pub fn carve(&mut self, rng: &mut TestRng, loop_fraction: f32) {
        let mut adjacency = vec![Vec::new(); self.centers.len()];
        for (index, edge) in self.edges.iter().enumerate() {
            if let Some(neighbor) = edge.neighbor {
                adjacency[edge.cell].push((index, neighbor));
                adjacency[neighbor].push((index, edge.cell));
            }
        }
        let (mut is_visited, mut active) = (vec![false; adjacency.len()], vec![0]);
        let branch_probability = rng.choose(&[0.0, 0.2, 0.8]);
        is_visited[0] = true;
        while !active.is_empty() {
            let index = if rng.uniform(0.0, 1.0) < branch_probability {
                rng.random_below(active.len())
            } else {
                active.len() - 1
            };
            let unvisited: Vec<_> =
                adjacency[active[index]].iter().copied().filter(|&(_, cell)| !is_visited[cell]).collect();
            if unvisited.is_empty() {
                active.remove(index);
                continue;
            }
            let (edge, cell) = rng.choose(&unvisited);
            (self.edges[edge].is_wall, is_visited[cell]) = (false, true);
            active.push(cell);
        }
        for edge in self.edges.iter_mut().filter(|edge| edge.neighbor.is_some()) {
            edge.is_wall &= rng.uniform(0.0, 1.0) >= loop_fraction;
        }
    }

    /// Opens the outer edge nearest to `point`, and returns its index.
    pub fn open_outer_edge(&mut self, point: Point2) -> usize {
        let outer_edges = (0..self.edges.len()).filter(|&index| self.edges[index].neighbor.is_none());
        let distance_to = |&index: &usize| distance(self.edges[index].midpoint(), point);
        let nearest = outer_edges.min_by(|a, b| distance_to(a).total_cmp(&distance_to(b))).unwrap();
        self.edges[nearest].is_wall = false;
        nearest
    }

    /// Returns the centers of the cells on a shortest route, from `end` to `start`.
    pub fn find_route(&self, [start, end]: [usize; 2]) -> Vec<Point2> {
        let mut parents = HashMap::from([(start, None)]);
        let mut queue = VecDeque::from([start]);
        while let Some(cell) = queue.pop_front() {
            let passages = self
                .edges
                .iter()
                .filter(|edge| !edge.is_wall)
                .filter_map(|edge| Some([edge.cell, edge.neighbor?]));
            for [a, b] in passages.filter(|cells| cells.contains(&cell)) {
                parents.entry(a + b - cell).or_insert_with_key(|&neighbor| {
                    queue.push_back(neighbor);
                    Some(cell)
                });
            }
        }
        std::iter::successors(Some(end), |cell| parents[cell]).map(|cell| self.centers[cell]).collect()
    }

    pub fn wall_segments(&self) -> impl Iterator<Item = [Point2; 2]> {
        self.edges.iter().filter(|edge| edge.is_wall).flat_map(|edge| edge.polyline.array_windows().copied())
    }

    /// Returns rows of tiles, `true` for wall. Only for squares, before `map_points` moves them.
    pub fn to_tiles(&self) -> Vec<Vec<bool>> {
        let mut tiles = vec![vec![true; 2 * self.size[0] as usize + 1]; 2 * self.size[1] as usize + 1];
        let passages = self.edges.iter().filter(|edge| !edge.is_wall).map(Edge::midpoint);
        for [x, y] in passages.chain(self.centers.iter().copied()) {
            tiles[(2.0 * y) as usize][(2.0 * x) as usize] = false;
        }
        tiles
    }
}

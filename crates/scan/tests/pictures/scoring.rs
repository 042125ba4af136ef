//! Compares a scan with the ground truth of its image.

use std::collections::{HashSet, VecDeque};

use clew::maze::{Grid, Point, WALL};
use clew_scan::{Hints, RgbaImage, Scan, scan_image};

use crate::fixture::{Fixture, Markers};
use crate::geometry::{Point2, distance, segments_intersect, to_kurbo};
use crate::rng::TestRng;

/// Success, or a description of the first defect.
pub type CheckResult = Result<(), String>;

/// Returns `CLEW_SEEDS`, or 12.
pub fn get_seed_count() -> u32 {
    std::env::var("CLEW_SEEDS").map_or(12, |count| count.parse().unwrap())
}

/// Runs `case` with consecutive seeds that start at a hash of `salt`. It saves the image of each failure.
///
/// The seeds are pinned rather than drawn by proptest, because about 1 image in 300 is misread.
pub fn check_seeds(salt: &str, case: impl Fn(&mut TestRng) -> (CheckResult, RgbaImage)) {
    let seed_count = get_seed_count();
    let first_seed = salt.bytes().fold(0_u64, |hash, byte| hash.wrapping_mul(131).wrapping_add(byte.into()));
    let run_case = |index: u32| {
        let (result, RgbaImage { width, height, rgba }) =
            case(&mut TestRng::new(first_seed.wrapping_add(index.into())));
        let (message, path) = (result.err()?, format!("{}/{salt}-{index}.png", env!("CARGO_TARGET_TMPDIR")));
        image::save_buffer(&path, &rgba, width, height, image::ColorType::Rgba8).unwrap();
        Some(format!("{path}: {message}"))
    };
    let failures: Vec<String> = (0..seed_count).filter_map(run_case).collect();
    assert!(failures.is_empty(), "{} of {seed_count} seeds failed:\n{}", failures.len(), failures.join("\n"));
}

pub fn scan_with_hints(image: &RgbaImage, hints: Hints) -> Result<Scan, String> {
    scan_image(image, &hints, &mut |_| {}).map_err(|error| error.to_string())
}

pub fn scan_without_hints(image: &RgbaImage) -> Result<Scan, String> {
    scan_with_hints(image, Hints::default())
}

/// Like [`scan_without_hints`], but an ambiguous scan is a failure.
pub fn scan_confidently(image: &RgbaImage) -> Result<Scan, String> {
    let scan = scan_without_hints(image)?;
    if scan.is_ambiguous() {
        Err(format!("the scan is ambiguous: {} {}", scan.warnings[0], scan.warnings[1]))
    } else {
        Ok(scan)
    }
}

/// Returns hints that give only the start and the exit.
pub fn build_endpoint_hints([start, end]: [Point2; 2]) -> Hints {
    Hints { start: Some(to_kurbo(start)), end: Some(to_kurbo(end)), ..Hints::default() }
}

/// The breadth-first search tree of the floor.
pub struct BfsTree<'a> {
    grid: &'a Grid,
    /// The root is its own parent.
    parents: Vec<Option<Point>>,
}

impl<'a> BfsTree<'a> {
    pub fn new(grid: &'a Grid, root: Point) -> Self {
        let mut parents = vec![None; grid.bytes().len()];
        parents[grid.tile(root).index()] = Some(root);
        let mut queue = VecDeque::from([root]);
        while let Some(position @ Point { x, y }) = queue.pop_front() {
            for (x, y) in [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))] {
                let neighbor = Point::new(x, y);
                if grid.get(neighbor) != WALL && parents[grid.tile(neighbor).index()].is_none() {
                    parents[grid.tile(neighbor).index()] = Some(position);
                    queue.push_back(neighbor);
                }
            }
        }
        Self { grid, parents }
    }

    /// Returns a shortest route from `target` to the root.
    pub fn route_from(&self, target: Point) -> Option<Vec<Point>> {
        let parent = |&position: &Point| {
            self.parents[self.grid.tile(position).index()].filter(|&parent| parent != position)
        };
        self.parents[self.grid.tile(target).index()]?;
        Some(std::iter::successors(Some(target), parent).collect())
    }
}

pub fn tile_center(scan: &Scan, position: Point) -> Point2 {
    let center = scan.transform.tile_center(position);
    [center.x as f32, center.y as f32]
}

pub fn nearest_floor(scan: &Scan, image_point: Point2) -> Point {
    scan.transform.nearest_floor(scan.maze.grid(), to_kurbo(image_point)).unwrap()
}

/// `expected` has rows of tiles, `true` for wall.
pub fn check_tiles(grid: &Grid, expected: &[Vec<bool>]) -> CheckResult {
    let (size, expected_size) =
        ((grid.width() as usize, grid.height() as usize), (expected[0].len(), expected.len()));
    if size != expected_size {
        return Err(format!("the grid size is {size:?}, expected {expected_size:?}"));
    }
    let mismatch = grid.rows().zip(expected).enumerate().find_map(|(y, (row, expected_row))| {
        Some((row.iter().zip(expected_row).position(|(&tile, &is_wall)| (tile == WALL) != is_wall)?, y))
    });
    mismatch.map_or(Ok(()), |position| Err(format!("tile {position:?} differs from the ground truth")))
}

/// Checks the tiles, the endpoints and the routes of `scan`.
pub fn check_scan(fixture: &Fixture, scan: &Scan) -> CheckResult {
    let (grid, cell_count) = (scan.maze.grid(), fixture.truth.centers.len());
    if let Some(tiles) = &fixture.tiles {
        check_tiles(grid, tiles)?;
    } else if grid.area() as usize > 150 * cell_count {
        return Err(format!("{} tiles are too many for {cell_count} cells", grid.area()));
    }
    check_endpoints(fixture, scan)?;
    check_routes(fixture, scan)
}

fn check_endpoints(fixture: &Fixture, scan: &Scan) -> CheckResult {
    let expected = fixture.endpoints;
    let actual @ [start, end] = [scan.maze.start(), scan.maze.exits()[0]]
        .map(|endpoint| fixture.camera.photo_to_canvas(tile_center(scan, endpoint)));
    let is_match =
        |start, end| distance(start, expected[0]).max(distance(end, expected[1])) < 0.9 * fixture.style.pitch;
    let is_unordered = matches!(fixture.style.markers, Markers::Openings | Markers::Letters | Markers::Blobs);
    if is_match(start, end) || is_unordered && is_match(end, start) {
        Ok(())
    } else {
        Err(format!("the endpoints are {actual:.0?}, expected {expected:.0?}"))
    }
}

/// Checks that routes from the start to about 40 cells exist, stay inside the maze, and cross no wall.
fn check_routes(Fixture { truth, camera, style, .. }: &Fixture, scan: &Scan) -> CheckResult {
    let tree = BfsTree::new(scan.maze.grid(), scan.maze.start());
    let walls: Vec<[Point2; 2]> = truth.wall_segments().collect();
    let mut checked_tiles = HashSet::new();
    let cells = truth.centers.iter().step_by(truth.centers.len() / 40 + 1);
    for target in
        cells.map(|&cell| nearest_floor(scan, camera.canvas_to_photo(cell))).chain([scan.maze.exits()[0]])
    {
        let route =
            tree.route_from(target).ok_or(format!("no route reaches {:.0?}", tile_center(scan, target)))?;
        for &step in route.array_windows().take_while(|[from, _]| checked_tiles.insert(*from)) {
            let segment = step.map(|position| camera.photo_to_canvas(tile_center(scan, position)));
            if walls.iter().any(|&wall| segments_intersect(segment, wall)) {
                return Err(format!("a route crosses a wall at {:.0?}", tile_center(scan, step[0])));
            }
            if truth.centers.iter().all(|&cell| distance(cell, segment[0]) > 1.5 * style.pitch) {
                return Err(format!("a route leaves the maze at {:.0?}", tile_center(scan, step[0])));
            }
        }
    }
    Ok(())
}

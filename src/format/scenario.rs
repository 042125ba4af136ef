//! Moving AI scenarios, and the check that a scenario belongs to a map.

use std::f64::consts::SQRT_2;

use crate::Result;
use crate::maze::{Diagonals, Grid, Maze, Point, WALL};
use crate::solve::{Algorithm, Settings, solve};
use crate::text::{format_decimal, quote_truncated};

/// The maximum number of entries that [`Scenario::check_map`] solves.
const MAX_VERIFIED_ENTRIES: usize = 64;
/// The maximum total area that [`Scenario::check_map`] searches.
const MAX_VERIFIED_TILES: u64 = 1 << 20;

/// A Moving AI `.scen` file: pairs of endpoints on a map, with their optimal lengths.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Scenario {
    /// The rows, in file order. A parsed scenario has at least one.
    pub entries: Vec<ScenarioEntry>,
}

/// One row of a scenario.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ScenarioEntry {
    /// The map's file name, without its directory, which is often stale.
    pub map_name: String,
    /// The map's width in tiles.
    pub map_width: u32,
    /// The map's height in tiles.
    pub map_height: u32,
    /// The start.
    pub start: Point,
    /// The goal.
    pub goal: Point,
    /// The published length of the shortest route with [`Diagonals::NoCornerCutting`].
    pub optimal_length: f64,
}

/// Why a scenario does not belong to a maze. `map_name` is the map that the scenario names, and `index` is
/// an entry's index in [`Scenario::entries`].
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment describes its fields")]
pub enum ScenarioError {
    /// The map is `map_width` × `map_height`, and the maze is `width` × `height`.
    #[error(
        "These trips are for {}, which is {map_width} × {map_height}, but the open maze is {width} × {height}. Open that map first.",
        quote_truncated(map_name)
    )]
    SizeMismatch { map_name: String, map_width: u32, map_height: u32, width: u32, height: u32 },
    /// An entry's `endpoint` is not a floor tile of the maze.
    #[error(
        "These trips are for {}, and trip {} has an end at {endpoint}, which is not floor in the open maze. Open that map first.",
        quote_truncated(map_name),
        index + 1
    )]
    BlockedEndpoint { map_name: String, index: usize, endpoint: Point },
    /// An entry's `optimal_length` is not the length of its shortest route in the maze.
    #[error(
        "These trips are for {}, and trip {} has a published length of {}, which is not its shortest length in the open maze. Open that map first.",
        quote_truncated(map_name),
        index + 1,
        format_decimal(*optimal_length)
    )]
    LengthMismatch { map_name: String, index: usize, optimal_length: f64 },
    /// The maze's `file_name` is not `map_name`, and no entry's length could be verified.
    #[error(
        "These trips are for {}, but the open maze is {}. Open that map first.",
        quote_truncated(map_name),
        quote_truncated(file_name)
    )]
    NameMismatch { map_name: String, file_name: String },
}

impl Scenario {
    /// Checks that `maze` is the map that the first entry names. `file_name` is the name of the file that
    /// `maze` was read from, if known. Entries for other maps are not checked.
    ///
    /// The size must match, and every endpoint must be floor. Unless `file_name` matches the map's name, a
    /// sample of short entries must also have their published lengths, so a renamed map is accepted on its
    /// content. At most 2²⁰ tiles are searched.
    ///
    /// # Errors
    /// [`ScenarioError`] with the first evidence of a different map. Also fails if allocation fails.
    pub fn check_map(&self, maze: &Maze, file_name: Option<&str>) -> Result<()> {
        let Some(first_entry) = self.entries.first() else { return Ok(()) };
        let (grid, map_name) = (maze.grid(), first_entry.map_name.clone());
        first_entry.check_size(grid)?;

        // Published files contain placeholder rows, with both endpoints at (0, 0).
        let mut entries: Vec<(usize, &ScenarioEntry)> = (self.entries.iter().enumerate())
            .filter(|(_, entry)| entry.map_name == map_name && entry.start != entry.goal)
            .collect();
        for &(index, entry) in &entries {
            if let Some(endpoint) = [entry.start, entry.goal].into_iter().find(|&it| grid.get(it) == WALL) {
                return Err(ScenarioError::BlockedEndpoint { map_name, index, endpoint }.into());
            }
        }
        if file_name.is_some_and(|file_name| normalize_name(file_name) == normalize_name(&map_name)) {
            return Ok(());
        }

        // A detour depends on the walls, so it is the best evidence. Short entries are the cheapest.
        entries.retain(|(_, entry)| entry.optimal_length > 0.0);
        entries.sort_unstable_by_key(|&(index, entry)| {
            (!entry.has_detour(), entry.optimal_length as u32, index)
        });
        let (mut tile_budget, mut verified_count) = (MAX_VERIFIED_TILES, 0);
        for (index, entry) in entries {
            let window = SearchWindow::new(entry, grid);
            if verified_count == MAX_VERIFIED_ENTRIES || window.area() > tile_budget {
                continue;
            }
            if !window.find_shortest_length(entry, grid)?.is_some_and(|length| entry.matches_length(length)) {
                let optimal_length = entry.optimal_length;
                return Err(ScenarioError::LengthMismatch { map_name, index, optimal_length }.into());
            }
            (tile_budget, verified_count) = (tile_budget - window.area(), verified_count + 1);
        }
        match file_name {
            Some(file_name) if verified_count == 0 => {
                Err(ScenarioError::NameMismatch { map_name, file_name: file_name.into() }.into())
            }
            _ => Ok(()),
        }
    }
}

impl ScenarioEntry {
    /// The maximum error of a published length. Some files round to two decimals.
    pub const LENGTH_TOLERANCE: f64 = 0.011;

    /// Returns `maze` with this entry's endpoints. The grid is shared, not copied.
    ///
    /// # Errors
    /// [`ScenarioError::SizeMismatch`] if `maze` has another size. Also fails if an endpoint is not floor.
    pub fn apply_to(&self, maze: &Maze) -> Result<Maze> {
        self.check_size(maze.grid())?;
        Ok(maze.with_endpoints(self.start, vec![self.goal])?)
    }

    /// Returns `true` if `length` is within [`LENGTH_TOLERANCE`](Self::LENGTH_TOLERANCE) of the published length.
    pub fn matches_length(&self, length: f64) -> bool {
        (length - self.optimal_length).abs() <= Self::LENGTH_TOLERANCE
    }

    fn check_size(&self, grid: &Grid) -> Result<()> {
        let (width, height, map_width, map_height) =
            (grid.width(), grid.height(), self.map_width, self.map_height);
        if (width, height) == (map_width, map_height) {
            return Ok(());
        }
        Err(ScenarioError::SizeMismatch {
            map_name: self.map_name.clone(),
            map_width,
            map_height,
            width,
            height,
        }
        .into())
    }

    /// Returns `true` if the published length is not the octile distance between the endpoints.
    fn has_detour(&self) -> bool {
        let (dx, dy) = (self.start.x.abs_diff(self.goal.x), self.start.y.abs_diff(self.goal.y));
        !self.matches_length(f64::from(dx.abs_diff(dy)) + SQRT_2 * f64::from(dx.min(dy)))
    }
}

/// A rectangle of a grid that contains every route of an entry up to its published length.
/// Searching only this rectangle bounds the cost, even on the wrong map.
struct SearchWindow {
    origin: Point,
    width: u32,
    height: u32,
}

impl SearchWindow {
    /// The endpoints of `entry` must be inside `grid`.
    fn new(entry: &ScenarioEntry, grid: &Grid) -> Self {
        // A route that goes `margin` tiles beyond the endpoints on one axis must also come back.
        let compute_span = |start: u32, goal: u32, side: u32| {
            let margin = (entry.optimal_length.ceil() as u32).saturating_sub(start.abs_diff(goal)) / 2;
            let first = start.min(goal).saturating_sub(margin);
            (first, (start.max(goal) + margin + 1).min(side) - first)
        };
        let (left, width) = compute_span(entry.start.x, entry.goal.x, grid.width());
        let (top, height) = compute_span(entry.start.y, entry.goal.y, grid.height());
        Self { origin: Point::new(left, top), width, height }
    }

    fn area(&self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// Returns the length of the shortest route for `entry` inside the window, or `None` if there is none.
    fn find_shortest_length(&self, entry: &ScenarioEntry, grid: &Grid) -> Result<Option<f64>> {
        let cropped = Grid::from_rows(self.width, self.height, |y, row| {
            row.copy_from_slice(&grid.row(self.origin.y + y)[self.origin.x as usize..][..row.len()]);
        })?;
        let translate = |point: Point| Point::new(point.x - self.origin.x, point.y - self.origin.y);
        let maze = Maze::new(cropped, translate(entry.start), vec![translate(entry.goal)])?;
        let settings = Settings { diagonals: Diagonals::NoCornerCutting, ..Settings::of(Algorithm::ASTAR) };
        Ok(solve(&maze, &settings)?.route.map(|route| route.cost))
    }
}

/// Returns `path` in lowercase, without its directory, its extensions or a browser's duplicate suffix:
/// `maps/Arena (1).map.txt` becomes `arena`.
fn normalize_name(path: &str) -> String {
    let file_name = path.rsplit(['/', '\\']).next().unwrap_or(path).to_ascii_lowercase();
    let stem = file_name.trim_suffix(".txt").trim_suffix(".map");
    let without_counter = stem
        .strip_suffix(')')
        .and_then(|rest| rest.trim_end_matches(|it: char| it.is_ascii_digit()).strip_suffix('('));
    without_counter.unwrap_or(stem).trim_end().trim_suffix(".map").into()
}

//! The content of a frame.

use clew::generate::GenerationRecording;
use clew::maze::{Direction, Maze, Point as GridPoint, Tile};
use clew::run::Run;
use clew::solve::AlgorithmKind;
use clew::solve::recording::SearchDirection;
use kurbo::Point;

use crate::{Labels, Palette, Visibility};

/// The largest number of contour bands in one run.
const MAX_BAND_COUNT: f64 = 24.0;

/// The editor shape that is being dragged, between two tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShapePreview {
    /// A line between the centers of the tiles.
    Line(GridPoint, GridPoint),
    /// A rectangle with the tiles in opposite corners.
    Rectangle(GridPoint, GridPoint),
}

/// One step of an animated maze generation.
#[derive(Clone, Copy)]
pub struct GenerationFrame<'a> {
    /// The step at which each tile changed.
    pub recording: &'a GenerationRecording,
    /// The step to show.
    pub step: u32,
}

/// A maze and everything that is drawn on it.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// The maze.
    pub maze: &'a Maze,
    /// The colors.
    pub palette: &'a Palette,
    /// The run to show.
    pub run: Option<&'a Run>,
    /// The tick to show. It must be available in `run`.
    pub tick: u32,
    /// Which tiles are visible.
    pub visibility: Visibility,
    /// Which values of a search the tiles show.
    pub labels: Labels,
    /// Whether a shortest route is drawn if the run ends without finding one.
    pub shows_shortest: bool,
    /// The route to draw while `run` has none, such as the one from before an edit.
    /// It is dimmed unless `crop_corners` is set.
    pub detached_route: &'a [GridPoint],
    /// The fraction of the route that the robot has walked, from 0 to 1, while it is walking.
    pub robot_progress: Option<f64>,
    /// The generation step to show instead of the finished maze.
    pub generation: Option<GenerationFrame<'a>>,
    /// The inspected tile.
    pub cursor: Option<GridPoint>,
    /// The editor shape that is being dragged.
    pub shape_preview: Option<ShapePreview>,
    /// The crop corners in image pixels, while a scan is being reviewed. Walls are then tinted.
    pub crop_corners: Option<[Point; 4]>,
    /// Whether columns and rows are numbered when tiles are large enough.
    pub shows_rulers: bool,
}

impl<'a> Scene<'a> {
    /// Returns a scene of `maze` alone, in the colors of `palette`.
    pub fn new(maze: &'a Maze, palette: &'a Palette) -> Self {
        Self {
            maze,
            palette,
            run: None,
            tick: 0,
            visibility: Visibility::Above,
            labels: Labels::Auto,
            shows_shortest: false,
            detached_route: &[],
            robot_progress: None,
            generation: None,
            cursor: None,
            shape_preview: None,
            crop_corners: None,
            shows_rulers: false,
        }
    }

    /// Returns `true` if `tile` is visible. Underground, the walker must have entered it or a neighbor.
    #[inline(always)]
    pub fn is_visible(&self, tile: Tile) -> bool {
        let (Visibility::Underground, Some(run)) = (self.visibility, self.run) else { return true };
        let is_entered = |tile| {
            run.recording().timestamps(SearchDirection::Forward, tile).reached_at.is_at_or_before(self.tick)
        };
        is_entered(tile)
            || Direction::STRAIGHT
                .iter()
                .any(|&direction| is_entered(self.maze.grid().neighbor(tile, direction)))
    }

    /// Returns the search direction that reached `position` first, or `None` if it is unreached.
    pub(crate) fn reached_from(&self, position: GridPoint) -> Option<SearchDirection> {
        self.run?.first_search_direction(self.maze.grid().tile(position), self.tick)
    }

    /// Returns the run's route, if it has been found by this tick.
    pub(crate) fn route(&self) -> Option<&'a [GridPoint]> {
        Some(&self.run?.route_at(self.tick)?.points)
    }

    /// Returns a shortest route, if `shows_shortest` is set and the run has ended without finding one.
    pub(crate) fn shortest_route(&self) -> Option<&'a [GridPoint]> {
        let run = self.run.filter(|run| self.shows_shortest && run.solution_at(self.tick).is_some())?;
        let shortest = run.optimal_route()?;
        run.route_at(self.tick).is_none_or(|route| route.cost > shortest.cost).then_some(&shortest.points)
    }

    /// Returns the range of f in one contour band, a power of two, or `None` if no bands are shown.
    pub(crate) fn band_width(&self) -> Option<f64> {
        let run = self
            .run
            .filter(|run| self.labels == Labels::Contours && is_search(run) && run.last_tick() > 0)?;
        let f_range = (run.closed_f(run.last_tick()) - run.closed_f(1)).abs();
        Some(f64::from(((f_range / MAX_BAND_COUNT).ceil() as u32).next_power_of_two()))
    }
}

/// Returns `true` if the algorithm of `run` has an open set, and g, h and f values.
pub(crate) fn is_search(run: &Run) -> bool {
    matches!(run.settings().algorithm.kind(), AlgorithmKind::Search(_))
}

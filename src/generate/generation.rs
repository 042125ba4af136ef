//! Runs a generator's stages, in one call or incrementally.

use super::context::GeneratorContext;
use super::corridors::{Backtracker, Braid, Division, Eller, HuntAndKill, Kruskal, Prim, Sidewinder, Wilson};
use super::open_area::{Cave, Obstacles, RegionConnector, Rooms, Terrain};
use super::stage::{Stage, StepOutcome};
use super::{GenerationRecording, Generator, Recipe};
use crate::maze::{FLOOR, Grid, MAX_COST, Maze, WALL};
use crate::{Result, limits};

/// The result of a generator.
#[derive(Clone, Debug, PartialEq)]
pub struct GeneratedMaze {
    /// The maze. It always has a route.
    pub maze: Maze,
    /// How the maze differs from the recipe.
    pub warnings: Vec<GenerationWarning>,
    /// The recording, if one was requested from [`Generation::new`].
    pub recording: Option<GenerationRecording>,
}

/// A difference between a recipe and its maze. `Display` gives one sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum GenerationWarning {
    /// An even side was rounded down.
    #[error("Corridors need odd sides, so the maze is {width} × {height}.")]
    SizeRounded {
        /// The width of the maze.
        width: u32,
        /// The height of the maze.
        height: u32,
    },
}

impl Recipe {
    /// Generates the maze in one call, without a recording.
    ///
    /// # Errors
    /// Fails if [`validate`](Self::validate) or allocation fails.
    pub fn generate(&self) -> Result<GeneratedMaze> {
        let mut generation = Generation::new(self, false)?;
        while !generation.advance(u32::MAX)? {}
        Ok(generation.finish())
    }
}

/// An incremental run of a generator. Dropping it cancels the run.
pub struct Generation {
    context: GeneratorContext,
    stages: Vec<Box<dyn Stage>>,
    stage_index: usize,
    warnings: Vec<GenerationWarning>,
}

impl Generation {
    /// Allocates the grid for `recipe`. If `is_recorded`, the result includes a [`GenerationRecording`].
    ///
    /// # Errors
    /// Fails if [`Recipe::validate`] or allocation fails, or if a recording exceeds [`limits::HEAVY_TILES`].
    pub fn new(recipe: &Recipe, is_recorded: bool) -> Result<Self> {
        recipe.validate()?;
        let Recipe { generator, mut width, mut height, seed, braid } = *recipe;
        if is_recorded {
            limits::HEAVY_TILES.check(u64::from(width * height))?;
        }
        let mut warnings = Vec::new();
        if generator.generates_corridors() && (width.is_multiple_of(2) || height.is_multiple_of(2)) {
            (width, height) = ((width - 1) | 1, (height - 1) | 1);
            warnings.push(GenerationWarning::SizeRounded { width, height });
        }
        let starts_as_floor =
            matches!(generator, Generator::Division | Generator::Obstacles | Generator::Terrain);
        let grid = Grid::filled(width, height, if starts_as_floor { FLOOR } else { WALL })?;
        let mut context = GeneratorContext::new(grid, seed, is_recorded)?;
        let stages = create_stages(generator, braid, &mut context)?;
        Ok(Self { context, stages, stage_index: 0, warnings })
    }

    /// Does about `budget` units of work, at roughly 50,000 per millisecond. Returns `true` if the maze is
    /// complete. The maze does not depend on the budgets.
    ///
    /// # Errors
    /// Fails if allocation fails.
    pub fn advance(&mut self, budget: u32) -> Result<bool> {
        self.context.set_budget(budget);
        while let Some(stage) = self.stages.get_mut(self.stage_index) {
            if !self.context.initialize_recording() || stage.run(&mut self.context)? == StepOutcome::Continue
            {
                return Ok(false);
            }
            self.stage_index += 1;
        }
        Ok(true)
    }

    /// Returns the completed fraction of the work, from 0 to 1.
    pub fn progress(&self) -> f32 {
        let Some(stage) = self.stages.get(self.stage_index) else { return 1.0 };
        (self.stage_index as f32 + stage.progress(&self.context).min(1.0)) / self.stages.len() as f32
    }

    /// Returns the result.
    ///
    /// # Panics
    /// If [`advance`](Self::advance) has not returned `true`.
    pub fn finish(self) -> GeneratedMaze {
        let is_complete = self.stage_index == self.stages.len();
        match self.context.into_parts() {
            (Ok(maze), recording) if is_complete => {
                GeneratedMaze { maze, warnings: self.warnings, recording }
            }
            _ => panic!("`finish` was called before `advance` returned `true`"),
        }
    }
}

/// Returns the main stage of `generator`, then its post-processing stage if it has one.
fn create_stages(
    generator: Generator,
    braid: f64,
    context: &mut GeneratorContext,
) -> Result<Vec<Box<dyn Stage>>> {
    let mut stages: Vec<Box<dyn Stage>> = match generator {
        Generator::Backtracker => vec![Box::new(Backtracker::new(context)?)],
        Generator::Prim => vec![Box::new(Prim::new(context))],
        Generator::Kruskal => vec![Box::new(Kruskal::new(context)?)],
        Generator::Wilson => vec![Box::new(Wilson::new(context)?)],
        Generator::Eller => vec![Box::new(Eller::new(context))],
        Generator::Division => vec![Box::new(Division::new(context))],
        Generator::Sidewinder => vec![Box::new(Sidewinder::default())],
        Generator::HuntAndKill => vec![Box::new(HuntAndKill::default())],
        Generator::Rooms => vec![Box::new(Rooms::new(context))],
        Generator::Cave => {
            vec![Box::new(Cave::default()), Box::new(RegionConnector::new(context, FLOOR, 1)?)]
        }
        Generator::Obstacles => {
            vec![Box::new(Obstacles::default()), Box::new(RegionConnector::new(context, FLOOR, 0)?)]
        }
        Generator::Terrain => {
            vec![Box::new(Terrain::new(context)), Box::new(RegionConnector::new(context, MAX_COST, 0)?)]
        }
    };
    if generator.generates_corridors() {
        context.move_endpoints_to_outer_wall();
        if braid > 0.0 {
            stages.push(Box::new(Braid::new(braid)));
        }
    }
    Ok(stages)
}

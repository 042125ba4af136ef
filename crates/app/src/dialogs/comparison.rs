//! Every solver on one maze, as a table that fills in row by row.

use clew::limits;
use clew::maze::Maze;
use clew::run::format_cost_overhead;
use clew::solve::{Algorithm, Settings, Solution, Status, Workspace};
use clew::text::format_decimal;

use crate::incremental_solve::IncrementalSolver;
use crate::options::{Options, RunKey, RunParameter};
use crate::sort::sort_by_key;
use crate::view_model::{ComparisonRow, ComparisonView};
use crate::{Model, Result};

/// A sortable column of the comparison, from left to right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Column {
    /// The algorithm's name.
    Solver,
    /// The run's length.
    Ticks,
    /// The number of tiles explored.
    Explored,
    /// The route's cost.
    Cost,
    /// The number of turns in the route.
    Turns,
}

/// A [`Solution`] without its route.
#[derive(Clone, Copy)]
struct Measurement {
    status: Status,
    tick_count: u32,
    explored_count: u32,
    cost: Option<f64>,
    turn_count: Option<u32>,
}

impl Measurement {
    fn new(Solution { status, tick_count, explored_count, route }: Solution) -> Self {
        let (cost, turn_count) = route.map(|route| (route.cost, route.turn_count())).unzip();
        Self { status, tick_count, explored_count, cost, turn_count }
    }

    fn get(self, column: Column) -> Option<f64> {
        match column {
            Column::Solver => None,
            Column::Ticks => Some(self.tick_count.into()),
            Column::Explored => Some(self.explored_count.into()),
            Column::Cost => self.cost,
            Column::Turns => self.turn_count.map(f64::from),
        }
    }
}

pub(crate) struct Comparison {
    maze: Maze,
    maze_revision: u32,
    options: Options,
    /// Each algorithm with the first pane's options, and then the second pane if its options differ.
    rows: Vec<Settings>,
    /// The distinct runs that the rows need: first the optimal baselines, and then the rows themselves.
    problems: Vec<Settings>,
    /// One for each of the first `problems`.
    results: Vec<Result<Measurement>>,
    solver: IncrementalSolver,
    sort_column: Column,
    is_descending: bool,
}

impl Comparison {
    /// Starts a comparison on `model`, sorted like `previous`. Fails if the maze is too large.
    pub fn new(model: &Model, previous: Option<Self>) -> Result<Self> {
        let (maze, options) = (model.document.maze().clone(), model.options.clone());
        limits::HEAVY_TILES.check(maze.grid().area().into())?;
        let mut rows: Vec<_> =
            Algorithm::all().map(|algorithm| Settings { algorithm, ..options.run }).collect();
        rows.extend(
            options
                .panes()
                .into_iter()
                .skip(1)
                .filter(|second| RunParameter::diff(second, &options.run).count() > 0),
        );
        let mut problems = Vec::new();
        for settings in rows.iter().map(Settings::optimal_baseline).chain(rows.iter().copied()) {
            if !problems.contains(&settings) {
                problems.push(settings);
            }
        }
        let (sort_column, is_descending) =
            previous.map_or((Column::Solver, false), |old| (old.sort_column, old.is_descending));
        let (maze_revision, solver) = (model.document.maze_revision, IncrementalSolver::default());
        Ok(Self {
            maze,
            maze_revision,
            options,
            rows,
            problems,
            results: Vec::new(),
            solver,
            sort_column,
            is_descending,
        })
    }

    pub fn belongs_to(&self, model: &Model) -> bool {
        self.maze_revision == model.document.maze_revision && self.options == model.options
    }

    pub fn sort_by(&mut self, column: Column) {
        (self.sort_column, self.is_descending) = (column, self.sort_column == column && !self.is_descending);
    }

    /// Does about `budget` units of work, and returns `true` if there was any.
    pub fn advance(&mut self, budget: u32, workspace: &mut Workspace) -> bool {
        let Some(settings) = self.problems.get(self.results.len()) else { return false };
        let result = self.solver.advance(&self.maze, settings, budget, workspace);
        self.results.extend(result.map(|result| result.map(Measurement::new)));
        true
    }

    fn get_result(&self, settings: &Settings) -> Option<&Result<Measurement>> {
        self.results.get(self.problems.iter().position(|other| other == settings)?)
    }

    pub fn build_view(&self) -> ComparisonView {
        let rows: Vec<_> = self.rows.iter().map(|settings| self.build_row(settings)).collect();
        let rows = sort_by_key(rows.clone(), |(value, row)| {
            let key = match self.sort_column {
                Column::Solver => {
                    Some(rows.iter().filter(|(_, other)| other.title < row.title).count() as u64)
                }
                // Non-negative numbers are in the same order as their bits.
                _ => value.map(f64::to_bits),
            };
            // A row without a value goes last in either direction.
            key.map_or(u64::MAX, |key| if self.is_descending { u64::MAX - 1 - key } else { key })
        });
        ComparisonView {
            options: self.describe_options(),
            sort_column: self.sort_column,
            is_descending: self.is_descending,
            rows: rows.into_iter().map(|(_, row)| row).collect(),
        }
    }

    fn describe_options(&self) -> String {
        let changed =
            RunKey::all().filter(|&key| key != RunKey::Algorithm).map(|key| key.get(&self.options.run));
        let changed = changed.filter(|own| *own != own.key().get(&Settings::default()));
        let mut text = match changed.map(RunParameter::describe).collect::<Vec<_>>().join(" · ") {
            list if list.is_empty() => "With the default options.".to_owned(),
            list => format!("With these options, where a solver uses them: {list}."),
        };
        if self.rows.len() > Algorithm::all().count() {
            text += " The race's second solver has options of its own, and a row that names them.";
        }
        text
    }

    /// Returns a row and its sort key.
    fn build_row(&self, settings: &Settings) -> (Option<f64>, ComparisonRow) {
        let supported = self.options.validate_pane(settings, self.maze.grid());
        let result = self.get_result(settings).map(|result| supported.and(result.clone()));
        let measurement = result.clone().and_then(Result::ok);
        let optimal_cost =
            self.get_result(&settings.optimal_baseline()).and_then(|result| result.as_ref().ok()?.cost);
        let first = Settings { algorithm: Algorithm::AStar, ..self.options.run };
        let remark = match (result, measurement.and_then(|measurement| measurement.cost).zip(optimal_cost)) {
            (None, _) => "…".to_owned(),
            (Some(Err(reason)), _) => reason.to_string(),
            (_, Some((cost, optimal_cost))) => {
                let overhead = format_cost_overhead(cost, optimal_cost).unwrap_or("shortest".into());
                let rules = settings.move_rules();
                if rules == first.move_rules() { overhead } else { format!("{overhead}, {rules}") }
            }
            (Some(Ok(Measurement { status: Status::Looping, .. })), _) => "goes in circles".to_owned(),
            _ => "no route".to_owned(),
        };
        let own_options: Vec<_> =
            RunParameter::diff(settings, &self.options.run).map(RunParameter::describe).collect();
        let algorithm = own_options.is_empty().then_some(settings.algorithm);
        let format = |column| {
            measurement.and_then(|measurement| measurement.get(column)).map_or_default(format_decimal)
        };
        let row = ComparisonRow {
            title: [vec![settings.algorithm.title().to_owned()], own_options].concat().join(" · "),
            tick_count: format(Column::Ticks),
            explored_count: format(Column::Explored),
            cost: format(Column::Cost),
            turn_count: format(Column::Turns),
            remark,
            has_run: measurement.is_some(),
            algorithm,
        };
        (measurement.and_then(|measurement| measurement.get(self.sort_column)), row)
    }
}

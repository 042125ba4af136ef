//! The trace table: a run with one row for each tick.

use super::{Run, ScoredTile, Scores, SearchNode};
use crate::maze::{Direction, Point};
use crate::solve::AlgorithmKind;
use crate::text::format_decimal;

/// A view of a run as a table, whose rows are computed on demand. See [`Run::trace`].
#[derive(Clone, Copy)]
pub struct Trace<'a> {
    run: &'a Run,
}

/// One row of a [`Trace`]. All rows of a trace have the same variant.
#[derive(Clone, Debug, PartialEq)]
pub enum TraceRow {
    /// A walker's tick.
    Step {
        /// The tick.
        tick: u32,
        /// The direction of the step.
        direction: Direction,
        /// The walker's position after the step.
        position: Point,
        /// The rule that applied, as an index into [`Algorithm::rules`](crate::solve::Algorithm::rules).
        rule_index: usize,
        /// The explanation of the tick.
        explanation: String,
    },
    /// A search's tick.
    Expansion {
        /// The tick.
        tick: u32,
        /// The tile that was closed.
        closed: ScoredTile,
        /// The successors that were unvisited, in neighbor order.
        opened: Vec<ScoredTile>,
        /// The successors that were already open and have a new parent, in neighbor order.
        improved: Vec<ScoredTile>,
    },
    /// A tick of dead-end filling.
    Fill {
        /// The tick.
        tick: u32,
        /// The tile that was filled.
        filled: Point,
        /// The neighbor that became a dead end, if any.
        new_dead_end: Option<Point>,
    },
}

impl Run {
    /// Returns the run's trace table.
    pub fn trace(&self) -> Trace<'_> {
        Trace { run: self }
    }
}

impl<'a> Trace<'a> {
    /// The maximum number of rows that a user interface should copy or print.
    pub const MAX_ROWS: u32 = 10_000;

    /// Returns the names of the columns, in the order of [`TraceRow::cells`].
    pub fn column_names(self) -> &'static [&'static str] {
        match self.run.settings.algorithm.kind() {
            AlgorithmKind::Walker(_) => &["Tick", "Step", "Tile", "Rule", "Why"],
            AlgorithmKind::Search(_) => &["Tick", "Closed", "g", "h", "f", "Opened", "Improved"],
            AlgorithmKind::Filling => &["Tick", "Filled", "New dead end"],
        }
    }

    /// Returns the row for `tick`, or `None` unless `tick` is from 1 to the last tick.
    pub fn row(self, tick: u32) -> Option<TraceRow> {
        let run = self.run;
        if !(1..=run.last_tick()).contains(&tick) {
            return None;
        }
        Some(match run.settings.algorithm.kind() {
            AlgorithmKind::Walker(_) => {
                let (snapshot, step) = (run.snapshot(tick), run.recording.step_at(tick));
                TraceRow::Step {
                    tick,
                    direction: step.direction(),
                    position: snapshot.position?,
                    rule_index: step.rule_index(),
                    explanation: run.explain(&snapshot).text,
                }
            }
            AlgorithmKind::Search(_) => {
                let relaxed = run.relaxed_nodes(tick);
                let score_all =
                    |nodes: &[SearchNode]| nodes.iter().map(|node| run.scored_tile(node)).collect();
                TraceRow::Expansion {
                    tick,
                    closed: run.scored_tile(&run.closed_node(tick)?),
                    opened: score_all(&relaxed.opened),
                    improved: score_all(&relaxed.improved),
                }
            }
            AlgorithmKind::Filling => TraceRow::Fill {
                tick,
                filled: run.maze.grid().point(run.recording.closed_at(tick).tile),
                new_dead_end: run.new_dead_end_at(tick),
            },
        })
    }

    /// Returns an iterator over the rows, from tick 1 to the last tick.
    pub fn rows(self) -> impl Iterator<Item = TraceRow> + 'a {
        (1..=self.run.last_tick()).filter_map(move |tick| self.row(tick))
    }

    /// Returns the column names and all rows as tab-separated values.
    pub fn to_tsv(self) -> String {
        let header = self.column_names().join("\t") + "\n";
        self.rows().fold(header, |text, row| text + &row.cells().join("\t") + "\n")
    }
}

impl TraceRow {
    /// Returns the row's tick.
    pub fn tick(&self) -> u32 {
        let (Self::Step { tick, .. } | Self::Expansion { tick, .. } | Self::Fill { tick, .. }) = *self;
        tick
    }

    /// Returns the row formatted as one string for each of [`Trace::column_names`]. Rules are numbered from 1.
    pub fn cells(&self) -> Vec<String> {
        let mut cells = vec![self.tick().to_string()];
        match self {
            Self::Step { direction, position, rule_index, explanation, .. } => cells.extend([
                direction.name().to_owned(),
                position.to_string(),
                (rule_index + 1).to_string(),
                explanation.clone(),
            ]),
            Self::Expansion { closed, opened, improved, .. } => {
                let Scores { g, h, f } = closed.scores;
                cells.push(closed.point.to_string());
                cells.extend([g, h, f].map(format_decimal));
                cells.extend([format_scored_tiles(opened), format_scored_tiles(improved)]);
            }
            Self::Fill { filled, new_dead_end, .. } => {
                cells.extend([filled.to_string(), new_dead_end.map_or_default(|point| point.to_string())]);
            }
        }
        cells
    }
}

fn format_scored_tiles(tiles: &[ScoredTile]) -> String {
    let items = tiles.iter().map(|tile| format!("{} f {}", tile.point, format_decimal(tile.scores.f)));
    items.collect::<Vec<_>>().join("; ")
}

//! A scenario's entries, a page at a time, each with its published length beside Clew's.

use std::ops::Range;
use std::rc::Rc;

use clew::format::ScenarioEntry;
use clew::maze::Maze;
use clew::solve::Workspace;
use clew::text::{format_decimal, format_integer};

use crate::incremental_solve::IncrementalSolver;
use crate::store::ScenarioRow;
use crate::view_model::{ScenarioRowView, ScenarioView};
use crate::{Document, Result};

const PAGE_LEN: usize = 50;

/// Only the entries on the current page are solved.
pub(crate) struct ScenarioTable {
    map: Maze,
    rows: Rc<[ScenarioRow]>,
    page: usize,
    /// The costs of the page's first entries. `None` means that there is no route.
    costs: Vec<Result<Option<f64>>>,
    solver: IncrementalSolver,
}

impl ScenarioTable {
    /// Returns `None` if `document` has no scenario.
    pub fn new(document: &Document) -> Option<Self> {
        let (map, rows) =
            (document.maze().clone(), Some(document.scenario.clone()).filter(|rows| !rows.is_empty())?);
        Some(Self { map, rows, page: 0, costs: Vec::new(), solver: IncrementalSolver::default() })
    }

    pub fn belongs_to(&self, document: &Document) -> bool {
        Rc::ptr_eq(&self.rows, &document.scenario)
    }

    fn last_page(&self) -> usize {
        (self.rows.len() - 1) / PAGE_LEN
    }

    fn visible_range(&self) -> Range<usize> {
        self.page * PAGE_LEN..((self.page + 1) * PAGE_LEN).min(self.rows.len())
    }

    pub fn show_page(&mut self, page: usize) {
        (self.page, self.costs, self.solver) =
            (page.min(self.last_page()), Vec::new(), IncrementalSolver::default());
    }

    /// Does about `budget` units of work, and returns `true` if there was any.
    pub fn advance(&mut self, budget: u32, workspace: &mut Workspace) -> bool {
        let Some(index) = self.visible_range().nth(self.costs.len()) else { return false };
        let result = match self.rows[index].endpoints().apply(&self.map) {
            Ok(maze) => self.solver.advance(&maze, &ScenarioRow::settings(), budget, workspace),
            Err(error) => Some(Err(error)),
        };
        self.costs.extend(result.map(|result| Ok(result?.route.map(|route| route.cost))));
        true
    }

    pub fn build_view(&self) -> ScenarioView {
        let range = self.visible_range();
        let build_row = |index: usize| {
            let row = &self.rows[index];
            let (cost, remark) = match self.costs.get(index - range.start) {
                None => ("…".into(), String::new()),
                Some(&Ok(Some(cost))) => {
                    let agrees = (cost - row.length).abs() <= ScenarioEntry::LENGTH_TOLERANCE;
                    (format_decimal(cost), if agrees { "agrees" } else { "differs" }.into())
                }
                Some(Ok(None)) => (String::new(), "no route".into()),
                Some(Err(reason)) => (String::new(), reason.to_string()),
            };
            ScenarioRowView {
                index,
                start: row.start,
                goal: row.end,
                published: format_decimal(row.length),
                cost,
                remark,
            }
        };
        let [first, last, count] =
            [range.start + 1, range.end, self.rows.len()].map(|number| format_integer(number as u64));
        ScenarioView {
            page: self.page,
            last_page: self.last_page(),
            status: format!(
                "{first} to {last} of {count}. Lengths are for diagonal moves that cut no corner."
            ),
            rows: range.clone().map(build_row).collect(),
        }
    }
}

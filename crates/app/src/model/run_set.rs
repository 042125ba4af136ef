//! Each pane's run, recorded incrementally.

use clew::maze::{Maze, Point};
use clew::run::Run;
use clew::solve::{Settings, Workspace};

use super::LAST_TICK;
use crate::Result;

struct Pane {
    settings: Settings,
    /// Created by the first call of [`RunSet::advance`].
    run: Option<Run>,
    /// The route from before an edit, shown until the new run ends.
    previous_route: Vec<Point>,
}

impl Pane {
    fn is_complete(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.solution().is_some())
    }
}

#[derive(Default)]
pub(crate) struct RunSet {
    panes: Vec<Pane>,
    /// The revision of the maze that the panes belong to. `None` while it is being edited.
    maze_revision: Option<u32>,
    /// Increases whenever a run is restarted, added or removed.
    pub revision: u32,
    /// Set when recording was cancelled or ran out of memory.
    pub is_halted: bool,
    /// The buffers that every solver on the page reuses.
    pub workspace: Workspace,
}

impl RunSet {
    pub fn get(&self, pane: usize) -> Option<&Run> {
        self.panes.get(pane)?.run.as_ref()
    }

    pub fn previous_route(&self, pane: usize) -> &[Point] {
        self.panes.get(pane).map_or(&[], |pane| &pane.previous_route)
    }

    /// Gives each of `settings` a pane, keeping the runs whose maze and settings are unchanged.
    pub fn sync(&mut self, maze_revision: u32, settings: &[Settings]) {
        let is_other_maze = self.maze_revision.replace(maze_revision).is_some_and(|old| old != maze_revision);
        if !is_other_maze && self.panes.iter().map(|pane| &pane.settings).eq(settings) {
            return;
        }
        let mut old_panes = std::mem::take(&mut self.panes).into_iter();
        for &settings in settings {
            self.panes.push(match old_panes.next() {
                Some(pane) if !is_other_maze && pane.settings == settings => pane,
                old => {
                    old.and_then(|pane| pane.run)
                        .into_iter()
                        .for_each(|run| run.release(&mut self.workspace));
                    Pane { settings, run: None, previous_route: Vec::new() }
                }
            });
        }
        (self.revision, self.is_halted) = (self.revision + 1, false);
    }

    /// Drops the runs. With `keeps_routes`, their routes stay visible until the next runs end.
    pub fn clear_keeping_routes(&mut self, keeps_routes: bool) {
        for pane in &mut self.panes {
            match pane.run.take() {
                Some(run) if run.solution().is_none() => run.release(&mut self.workspace),
                Some(run) => pane.previous_route = run.into_route().map_or_default(|route| route.points),
                None => {}
            }
            if !keeps_routes {
                pane.previous_route = Vec::new();
            }
        }
        (self.revision, self.maze_revision) = (self.revision + 1, None);
    }

    /// Advances the run that is furthest behind, so that a race is recorded evenly.
    /// Returns `true` if there was work to do.
    pub fn advance(&mut self, maze: &Maze, budget: u32) -> Result<bool> {
        let incomplete = self.panes.iter_mut().filter(|pane| !self.is_halted && !pane.is_complete());
        let Some(pane) = incomplete.min_by_key(|pane| pane.run.as_ref().map(Run::last_tick)) else {
            return Ok(false);
        };
        match &mut pane.run {
            None => pane.run = Some(Run::with_workspace(maze, &pane.settings, &mut self.workspace)?),
            Some(run) => {
                if run.advance_with(budget, &mut self.workspace)? {
                    pane.previous_route = Vec::new();
                }
            }
        }
        Ok(true)
    }

    pub fn is_complete(&self) -> bool {
        self.panes.iter().all(Pane::is_complete)
    }

    pub fn is_tick_available(&self, tick: u32) -> bool {
        self.panes.iter().all(|pane| pane.run.as_ref().is_some_and(|run| run.is_tick_available(tick)))
    }

    /// Returns the last tick that every incomplete run has recorded, or that of the longest run if all are complete.
    pub fn last_tick(&self) -> u32 {
        let get_last_tick = |pane: &Pane| pane.run.as_ref().map_or(0, Run::last_tick);
        let recorded = self.panes.iter().filter(|pane| !pane.is_complete()).map(get_last_tick).min();
        recorded.or_else(|| self.panes.iter().map(get_last_tick).max()).unwrap_or(0)
    }

    /// Returns the length of the longest route, or `None` if no run has found one.
    pub fn max_move_count(&self) -> Option<u32> {
        self.panes.iter().filter_map(|pane| Some(pane.run.as_ref()?.route_at(LAST_TICK)?.move_count())).max()
    }

    /// Returns the next decision after `tick` in the first run that has not ended by then.
    pub fn next_decision_tick(&self, tick: u32) -> u32 {
        let mut runs = self.panes.iter().filter_map(|pane| pane.run.as_ref());
        let run = runs.find(|run| run.solution_at(tick).is_none());
        run.map_or(tick, |run| run.next_decision_tick(tick).max(tick + 1))
    }
}

//! Puts requests in order.
//!
//! Loads start at once and finish in any order, but take effect in the order of their commands. A script's
//! other commands wait behind them. A finished load that is known to succeed does not wait: it supersedes the
//! loads before it, and inherits their options.

mod load;
mod solve_queue;

use std::collections::VecDeque;

pub(crate) use load::{Load, LoadContext, Loaded, Purpose};
pub(crate) use solve_queue::SolveQueue;

use crate::effect::{Outbox, RequestId};
use crate::model::BaseOptions;
use crate::options::{Options, Parameter};
use crate::view_model::Progress;
use crate::{Command, Model};

/// Who waits for a request, and so where its error goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Requester {
    User,
    Script,
    /// The address bar. Its error is shown, and its reply tells the page that it is ready.
    Navigation,
}

pub(crate) enum Job {
    Load(Box<Load>),
    Command(Command),
}

pub(crate) struct Entry {
    pub id: RequestId,
    pub requester: Requester,
    pub job: Job,
    /// The requests that this one has superseded. They get its reply.
    pub superseded: Vec<RequestId>,
}

impl Entry {
    pub fn load(&self) -> Option<&Load> {
        if let Job::Load(load) = &self.job { Some(load) } else { None }
    }

    pub fn load_mut(&mut self) -> Option<&mut Load> {
        if let Job::Load(load) = &mut self.job { Some(load) } else { None }
    }
}

#[derive(Default)]
pub(crate) struct RequestQueue {
    entries: VecDeque<Entry>,
}

impl RequestQueue {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn has_navigation(&self) -> bool {
        self.entries.iter().any(|entry| entry.requester == Requester::Navigation)
    }

    pub fn push(&mut self, id: RequestId, requester: Requester, job: Job) {
        self.entries.push_back(Entry { id, requester, job, superseded: Vec::new() });
    }

    /// Returns the options that `model` will have after all queued requests.
    pub fn project_options(&self, model: &Model) -> Options {
        project_options(model, self.entries.iter())
    }

    /// Sets `parameter` in every pending load, so that none undoes what the user has chosen since.
    pub fn override_parameter(&mut self, parameter: Parameter) {
        for load in self.entries.iter_mut().filter_map(Entry::load_mut) {
            let overrides = load.base == BaseOptions::Defaults
                || load.request.parameters.iter().any(|other| other.name() == parameter.name());
            load.request.parameters.extend(overrides.then_some(parameter));
        }
    }

    pub fn find_load(&mut self, id: RequestId) -> Option<&mut Load> {
        self.entries.iter_mut().filter(|entry| entry.id == id).find_map(Entry::load_mut)
    }

    /// Returns the progress of the newest unfinished load.
    pub fn progress(&self) -> Option<Progress> {
        self.entries.iter().rev().find_map(|entry| entry.load()?.progress())
    }

    /// Does about `budget` units of the newest generator's work, and returns `true` if there was any.
    /// Older generators are probably superseded, so they release their memory and start again if not.
    pub fn advance_generation(&mut self, budget: u32, outbox: &mut Outbox) -> bool {
        let mut loads =
            self.entries.iter_mut().rev().filter_map(Entry::load_mut).filter(|load| load.is_generating());
        let Some(newest) = loads.next() else { return false };
        loads.for_each(|older| older.release_generation());
        newest.advance_generation(budget, outbox);
        true
    }

    /// Returns the entry that can take effect now, if any.
    pub fn peek_ready(&mut self, model: &Model, outbox: &mut Outbox) -> Option<&mut Entry> {
        // A failure changes nothing, so it need not wait.
        if let Some(index) = self.entries.iter().position(|entry| entry.load().is_some_and(Load::has_failed))
        {
            let failed = self.entries.remove(index)?;
            self.entries.push_front(failed);
        }
        let is_ready = |entry: &Entry| entry.load().is_none_or(Load::is_finished);
        if !is_ready(self.entries.front()?) {
            self.supersede(model, outbox);
        }
        self.entries.front_mut().filter(|entry| is_ready(entry))
    }

    pub fn pop(&mut self) -> Option<Entry> {
        self.entries.pop_front()
    }

    /// Drops the entries before the last load that is ready to replace the maze.
    fn supersede(&mut self, model: &Model, outbox: &mut Outbox) -> Option<()> {
        // A solve needs the maze that is open at its turn.
        let is_solve = |entry: &Entry| matches!(entry.job, Job::Command(Command::Solve(_)));
        let limit = self.entries.iter().position(is_solve).unwrap_or(self.entries.len());
        let (index, options) = (1..limit).rev().find_map(|index| {
            let load = self.entries[index].load()?;
            let (document, options) = (load.document()?, project_options(model, self.entries.range(..index)));
            let base = if load.base == BaseOptions::Defaults { Options::default() } else { options.clone() };
            model.plan(base, Some(document), &load.request).is_ok().then_some((index, options))
        })?;
        let mut superseded = Vec::new();
        for entry in self.entries.drain(..index) {
            entry.load().into_iter().for_each(|load| load.cancel(outbox));
            superseded.extend(entry.superseded);
            superseded.extend((entry.requester != Requester::User).then_some(entry.id));
        }
        let entry = self.entries.front_mut()?;
        entry.superseded.extend(superseded);
        entry.load_mut()?.inherited_options = Some(options);
        Some(())
    }

    /// Removes and returns every entry, and stops their tasks.
    pub fn cancel_all(&mut self, outbox: &mut Outbox) -> VecDeque<Entry> {
        self.entries.iter().filter_map(Entry::load).for_each(|load| load.cancel(outbox));
        std::mem::take(&mut self.entries)
    }
}

fn project_options<'a>(model: &Model, entries: impl Iterator<Item = &'a Entry>) -> Options {
    entries.filter_map(Entry::load).fold(
        model.get_base_options(BaseOptions::Current, true),
        |options, load| {
            load.request.apply_to(match load.base {
                BaseOptions::Defaults => Options::default(),
                BaseOptions::Current => load.inherited_options.clone().unwrap_or(options),
            })
        },
    )
}

//! Keeps the address bar and the history entry's state in step with the open maze and the options.

use serde::{Deserialize, Serialize};

use crate::effect::{Effect, HistoryWrite, Outbox};
use crate::options::{Endpoints, Options, url};
use crate::store::{MazeId, Revision};
use crate::{Model, Origin};

/// WebKit throws after 100 history writes in 10 seconds, and older versions in 30. A burst of
/// [`MAX_BURST_LEN`] writes followed by one in each interval stays below both.
const WRITE_INTERVAL_MS: u64 = 500;
const MAX_BURST_LEN: u64 = 30;

/// What a history entry holds beside its URL. A link identifies tiles, and this identifies the user's maze.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HistoryState {
    /// The document's id. It is written before the first edit, so even an entry whose URL lags finds the edits.
    pub(crate) id: MazeId,
    /// The id that the maze has if its last save met a conflict.
    pub(crate) writer: MazeId,
    pub(crate) title: String,
    /// The endpoints, if a parameter has moved them.
    pub(crate) endpoints: Endpoints,
    /// The stored revision that `endpoints` apply to.
    pub(crate) revision: Option<Revision>,
}

/// Everything that a history entry depends on.
#[derive(PartialEq)]
struct UrlState {
    open_count: u32,
    maze_revision: u32,
    fits_in_url: bool,
    options: Options,
    state: HistoryState,
}

impl UrlState {
    fn new(model: &Model) -> Self {
        let (document, identity) = (&model.document, &model.document.identity);
        Self {
            open_count: model.open_count,
            maze_revision: document.maze_revision,
            fits_in_url: document.origin != Origin::Inline || document.fits_in_url(),
            options: model.options.clone(),
            state: HistoryState {
                id: identity.id.clone(),
                writer: identity.revision.writer.clone(),
                title: document.title.clone(),
                endpoints: document.get_moved_endpoints(),
                revision: identity.stored_revision().cloned(),
            },
        }
    }
}

/// How the model relates to the history entry that has just been followed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum NavigationOutcome {
    /// It shows what the URL says.
    FromUrl,
    /// It shows the stored maze, which may be newer than the URL.
    FromStore,
    /// The entry could not be opened. Its URL stays until something changes, so that the user can correct it.
    Failed,
}

pub(crate) struct UrlSync {
    /// The page's URL without parameters.
    pub page: String,
    /// What the current history entry stands for.
    synced: UrlState,
    /// A write of the current entry that is due although nothing has changed.
    pending_outcome: Option<NavigationOutcome>,
    /// The time by which the writes so far would have been made at one in each interval.
    rate_limit_deadline: u64,
}

impl UrlSync {
    pub fn new(page: String, model: &Model) -> Self {
        Self { page, synced: UrlState::new(model), pending_outcome: None, rate_limit_deadline: 0 }
    }

    /// Notes that `model` stands for the current history entry.
    pub fn finish_navigation(&mut self, model: &Model, outcome: NavigationOutcome) {
        self.synced = UrlState::new(model);
        self.pending_outcome = Some(outcome).filter(|&outcome| outcome != NavigationOutcome::Failed);
    }

    /// Writes the history if it is out of date and the rate limit allows.
    /// Otherwise returns the time at which to call again, if a write is waiting.
    pub fn poll(&mut self, model: &Model, outbox: &mut Outbox) -> Option<u64> {
        if self.pending_outcome.is_none() && UrlState::new(model) == self.synced {
            return None;
        }
        let burst_duration = (MAX_BURST_LEN - 1) * WRITE_INTERVAL_MS;
        // The upper bound recovers from a clock that was set back.
        let deadline =
            self.rate_limit_deadline.clamp(outbox.now, outbox.now + burst_duration + WRITE_INTERVAL_MS);
        self.rate_limit_deadline = deadline;
        if deadline > outbox.now + burst_duration {
            return Some(deadline - burst_duration);
        }
        self.rate_limit_deadline += WRITE_INTERVAL_MS;
        outbox.effects.extend(self.take_write(model).map(Effect::WriteHistory));
        None
    }

    /// Returns the write that brings the history up to date, if one is needed, regardless of the rate limit.
    pub fn take_write(&mut self, model: &Model) -> Option<HistoryWrite> {
        let (current, outcome) = (UrlState::new(model), self.pending_outcome.take());
        let keeps_url = current == self.synced && outcome? == NavigationOutcome::FromUrl;
        let url = if keeps_url { None } else { self.format_url(model, &current) };
        let write = HistoryWrite {
            is_push: current.open_count != self.synced.open_count,
            url,
            state: current.state.clone(),
        };
        self.synced = current;
        Some(write)
    }

    fn format_url(&self, model: &Model, current: &UrlState) -> Option<String> {
        current.fits_in_url.then(|| model.link(&self.page, false).ok()).flatten().or_else(|| {
            let saved = vec![("saved".to_owned(), current.state.id.0.clone())];
            let pairs = [saved, current.state.endpoints.to_pairs(), model.options.to_pairs()].concat();
            url::format_link(&self.page, &pairs).ok()
        })
    }
}

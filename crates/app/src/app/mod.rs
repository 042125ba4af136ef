//! Connects the parts of the application. Each part owns its data and its behavior.

mod dispatch;
mod open;
mod saving;

use std::rc::Rc;

pub use saving::UnloadState;

use crate::dialogs::Dialogs;
use crate::document::Identity;
use crate::editor::Editor;
use crate::effect::Outbox;
use crate::gesture::Gesture;
use crate::messages::Messages;
use crate::requests::{Job, LoadContext, RequestQueue, Requester, SolveQueue};
use crate::store::Autosave;
use crate::task::TaskOutput;
use crate::url_sync::UrlSync;
use crate::view_state::ViewState;
use crate::{Command, Completion, Document, Effect, Error, Model, Reply, RequestId, gallery};

/// What a call of [`App::advance_jobs`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum JobStatus {
    /// There was nothing to do.
    Idle,
    /// It worked on something that the page does not show.
    Hidden,
    /// It worked on something that the page shows.
    Visible,
}

/// A reply that waits until the page shows the call's result.
struct DeferredReply {
    id: RequestId,
    reply: Reply,
    /// Whether it also waits for the open maze to be stored, so that a reload after the call finds it.
    awaits_save: bool,
}

/// The whole state of the page.
pub struct App {
    pub(crate) model: Model,
    pub(crate) editor: Editor,
    pub(crate) view_state: ViewState,
    pub(crate) dialogs: Dialogs,
    pub(crate) messages: Messages,
    pub(crate) requests: RequestQueue,
    pub(crate) autosave: Autosave,
    pub(crate) url_sync: UrlSync,
    /// The running export tasks, with the names of their files.
    pub(crate) exports: Vec<(RequestId, String)>,
    gesture: Gesture,
    solves: SolveQueue,
    replies: Vec<DeferredReply>,
    outbox: Outbox,
}

impl App {
    /// Returns an application that shows the first visit's maze, paused.
    /// `tab` is a random alphanumeric name that no other tab has, and `page` is the page's URL without parameters.
    pub fn new(tab: String, page: String) -> Self {
        let mut outbox = Outbox::new(tab);
        let document = Document::from_gallery(gallery::first_visit_entry(), Identity::new(&mut outbox));
        let Ok(document) = document else { unreachable!("the first visit's maze is built in") };
        let model = Model::new(document);
        Self {
            url_sync: UrlSync::new(page, &model),
            model,
            editor: Editor::default(),
            view_state: ViewState::default(),
            dialogs: Dialogs::default(),
            messages: Messages::default(),
            requests: RequestQueue::default(),
            autosave: Autosave::default(),
            exports: Vec::new(),
            gesture: Gesture::default(),
            solves: SolveQueue::default(),
            replies: Vec::new(),
            outbox,
        }
    }

    /// Returns the open maze with its options, runs and playhead.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Returns a link to this page that reopens the maze, the options and the tick.
    ///
    /// # Errors
    /// If the link would be too long.
    pub fn link(&self) -> crate::Result<String> {
        self.model.link(&self.url_sync.page, true)
    }

    /// Sets the current time to `now`, in Unix milliseconds. Call it before any other method in a turn.
    pub fn set_time(&mut self, now: u64) {
        self.outbox.now = now;
    }

    /// Runs `command` for the user. An error is shown on the page.
    pub fn dispatch(&mut self, command: Command) {
        if let Command::Open(command) = command {
            self.enqueue_load(command, Requester::User);
        } else if let Err(error) = self.execute(command) {
            self.messages.show_error(error);
        }
        self.settle();
    }

    /// Runs `command` for a script, after all earlier calls. Returns the id of the [`Effect::Reply`] that follows
    /// once the result is ready to be shown.
    pub fn call(&mut self, command: Command) -> RequestId {
        let id = match command {
            Command::Open(command) => self.enqueue_load(command, Requester::Script),
            command => {
                let id = self.outbox.create_request_id();
                self.requests.push(id, Requester::Script, Job::Command(command));
                id
            }
        };
        self.settle();
        id
    }

    /// Takes the result of the effect with the id `id`. A result that nothing awaits any longer is dropped.
    pub fn complete(&mut self, id: RequestId, completion: Completion) {
        if let Some(load) = self.requests.find_load(id) {
            load.complete(
                completion,
                &mut LoadContext { autosave: &self.autosave, outbox: &mut self.outbox },
            );
        } else if self.dialogs.catalog.is_awaiting(id) {
            let result = self.dialogs.catalog.complete(id, completion, &mut self.outbox);
            result.unwrap_or_else(|error| self.messages.show_error(error));
            // Emptying the trash may have made room.
            if self.dialogs.catalog.take_has_purged() {
                self.autosave.retry();
            }
        } else {
            match completion {
                Completion::Store(result) => self.complete_save(id, &result),
                Completion::Task(result) => self.complete_task(id, result),
                Completion::Progress(fraction) => self.editor.corrector.progress = Some(fraction),
                Completion::Image(_) => {}
            }
        }
        self.settle();
    }

    fn complete_task(&mut self, id: RequestId, result: crate::Result<TaskOutput>) {
        let export = self.exports.extract_if(.., |(own, _)| *own == id).next();
        let outcome = match (export, result) {
            (Some((_, name)), Ok(TaskOutput::File(bytes))) => {
                self.outbox.push(Effect::Download { name, bytes });
                Ok(())
            }
            (Some(_), result) => result.map(drop),
            (_, Ok(TaskOutput::Scanned(scan))) => self.complete_scan(id, Ok(*scan)),
            (_, Err(error)) if self.editor.corrector.is_awaiting(id) => self.complete_scan(id, Err(error)),
            (_, result) => {
                let packed =
                    if let Ok(TaskOutput::Packed(packed)) = result { Some(Rc::from(packed)) } else { None };
                self.complete_packing(id, packed);
                Ok(())
            }
        };
        outcome.unwrap_or_else(|error| self.messages.show_error(error));
    }

    fn complete_scan(&mut self, id: RequestId, scan: crate::Result<clew_scan::Scan>) -> crate::Result<()> {
        if !self.editor.corrector.is_awaiting(id) {
            return Ok(());
        }
        self.editor.complete_scan(id, scan, &mut self.model)
    }

    /// Does about `budget` units of the most urgent long job.
    pub fn advance_jobs(&mut self, budget: u32) -> JobStatus {
        let (model, outbox) = (&mut self.model, &mut self.outbox);
        if self.requests.advance_generation(budget, outbox) || self.editor.advance_fill(model, budget) {
            self.settle();
            return JobStatus::Visible;
        }
        let is_recording_awaited = !self.replies.is_empty() && !model.has_target_tick();
        if !is_recording_awaited && self.solves.advance(budget, &mut model.runs.workspace, outbox) {
            return JobStatus::Hidden;
        }
        match model.advance_recording(budget) {
            Ok(false) if !self.dialogs.advance(budget, &mut model.runs.workspace) => return JobStatus::Idle,
            Ok(_) => {}
            Err(error) if self.replies.is_empty() => self.messages.show_error(error),
            Err(error) => self.reject_replies(&error),
        }
        JobStatus::Visible
    }

    /// Records tick 0 of every run, so that a script can query a run that has just been restarted.
    pub fn start_runs(&mut self) {
        const BUDGET: u32 = 1000;
        while !self.model.runs.is_tick_available(0) && self.model.advance_recording(BUDGET) == Ok(true) {}
    }

    /// Advances playback and the animations by `seconds`.
    pub fn advance_time(&mut self, seconds: f64) {
        self.model.advance_time(seconds);
    }

    /// Returns `true` if the page shows what was last asked for.
    pub fn is_up_to_date(&self) -> bool {
        self.requests.is_empty() && !self.editor.is_filling() && self.model.has_target_tick()
    }

    /// Returns `true` if a script waits for a job.
    pub fn is_awaited(&self) -> bool {
        !(self.replies.is_empty() && self.solves.is_empty() && self.requests.is_empty())
    }

    /// Returns `true` if [`poll`](Self::poll) would reply to a script.
    pub fn has_reply(&self) -> bool {
        self.outbox.effects.iter().any(|effect| matches!(effect, Effect::Reply(..)))
            || !self.replies.is_empty() && self.model.has_target_tick()
    }

    /// Returns the effects that are due, and the time at which to call again if nothing else happens before.
    pub fn poll(&mut self) -> (Vec<Effect>, Option<u64>) {
        self.autosave.poll(&mut self.outbox);
        self.editor.corrector.poll(&self.model.document, &mut self.outbox);
        self.dialogs.sync(&self.model, &mut self.outbox);
        let is_url_frozen = self.requests.has_navigation() || self.editor.has_stroke();
        let url_deadline =
            if is_url_frozen { None } else { self.url_sync.poll(&self.model, &mut self.outbox) };
        if self.model.has_target_tick() && !self.editor.is_filling() {
            let is_saving = self.autosave.is_saving(&self.model.document.identity.id);
            let due = self.replies.extract_if(.., |reply| !(reply.awaits_save && is_saving));
            self.outbox.effects.extend(due.map(|reply| Effect::Reply(reply.id, Ok(reply.reply))));
        }
        let deadline = [url_deadline, self.autosave.next_deadline()].into_iter().flatten().min();
        (std::mem::take(&mut self.outbox.effects), deadline)
    }

    /// Applies the requests that are ready, and brings the state that derives from the model up to date.
    fn settle(&mut self) {
        self.schedule_save();
        while let Some(entry) = self.take_ready_request() {
            self.execute_request(entry);
            self.schedule_save();
        }
        self.view_state.sync(&self.model);
        self.messages.sync(&self.model, self.dialogs.open);
    }

    fn reject_replies(&mut self, error: &Error) {
        self.outbox
            .effects
            .extend(self.replies.drain(..).map(|reply| Effect::Reply(reply.id, Err(error.clone()))));
    }
}

//! Queues loads, and applies requests once it is their turn.

use super::{App, DeferredReply};
use crate::document::Identity;
use crate::gallery::lessons::LESSONS;
use crate::model::BaseOptions;
use crate::options::Request;
use crate::requests::{Entry, Job, Load, LoadContext, Loaded, Purpose, Requester};
use crate::store::{CatalogList, Operation, ScenarioRow, Status};
use crate::url_sync::NavigationOutcome;
use crate::{
    Command, Dialog, Document, Effect, Error, LAST_TICK, MazesTab, OpenCommand, Origin, Reply, RequestId,
    Result, ToolKind,
};

impl App {
    pub(super) fn enqueue_load(&mut self, command: OpenCommand, requester: Requester) -> RequestId {
        let id = self.outbox.create_request_id();
        let requester =
            if matches!(command, OpenCommand::Navigate { .. }) { Requester::Navigation } else { requester };
        let mut load = Load::new(id, self.requests.project_options(&self.model).recipe);
        if matches!(command, OpenCommand::ForceScan) {
            load.rejected_image = self.messages.rejected_image.take();
        }
        self.commit_stroke();
        load.start(
            command,
            &self.model,
            &mut LoadContext { autosave: &self.autosave, outbox: &mut self.outbox },
        );
        if requester == Requester::Navigation || requester == Requester::User && load.is_generating() {
            self.dialogs.open = None;
        }
        self.requests.push(id, requester, Job::Load(Box::new(load)));
        id
    }

    /// Returns the request whose turn it is. A user's load waits until the open maze is stored, or asks.
    pub(super) fn take_ready_request(&mut self) -> Option<Entry> {
        let entry = self.requests.peek_ready(&self.model, &mut self.outbox);
        let replaces_maze =
            entry.as_ref().is_some_and(|entry| entry.load().and_then(Load::document).is_some());
        let requester = entry.as_ref().map(|entry| entry.requester);
        if let Some(load) = entry.and_then(Entry::load_mut).filter(|_| replaces_maze) {
            self.editor.commit_stroke(&mut self.model);
            self.autosave.schedule(&mut self.model.document, &mut self.outbox);
            if load.refresh_if_stale(&mut LoadContext { autosave: &self.autosave, outbox: &mut self.outbox })
            {
                return None;
            }
        }
        let identity = &self.model.document.identity;
        let is_guarded =
            replaces_maze && requester == Some(Requester::User) && identity.status == Some(Status::Saved);
        if is_guarded && self.autosave.is_saving(&identity.id) {
            self.autosave.expedite();
            return None;
        }
        if is_guarded && self.autosave.failures().any(|(snapshot, _)| snapshot.id == identity.id) {
            self.dialogs.open = Some(Dialog::Unsaved);
            return None;
        }
        self.dialogs.open.take_if(|dialog| *dialog == Dialog::Unsaved);
        requester.and_then(|_| self.requests.pop())
    }

    pub(super) fn execute_request(&mut self, entry: Entry) {
        let Entry { id, requester, job, superseded } = entry;
        let open_count = self.model.open_count;
        let result = match job {
            Job::Command(Command::Solve(request)) => match self.start_solve(id, &request) {
                Ok(()) => return,
                Err(error) => Err(error),
            },
            Job::Command(command) => self.execute(command).map(|()| Reply::Done),
            Job::Load(mut load) => self.finish_load(&mut load, requester).map(|()| {
                Reply::Opened(self.model.document.maze().clone(), self.model.notices().cloned().collect())
            }),
        };
        let awaits_save = self.model.open_count != open_count && requester == Requester::Script;
        for id in superseded.into_iter().chain((requester != Requester::User).then_some(id)) {
            match &result {
                Ok(reply) => self.replies.push(DeferredReply { id, reply: reply.clone(), awaits_save }),
                Err(_) if requester == Requester::Navigation => {
                    self.replies.push(DeferredReply { id, reply: Reply::Done, awaits_save });
                }
                Err(error) => self.outbox.push(Effect::Reply(id, Err(error.clone()))),
            }
        }
    }

    fn start_solve(&mut self, id: RequestId, request: &Request) -> Result<()> {
        if request.source.is_some() {
            return Err(Error::SolveWithSource);
        }
        let maze = request.endpoints.apply(self.model.document.maze())?;
        self.solves.push(id, maze, request.apply_to(self.model.options.clone()).run);
        Ok(())
    }

    /// Applies a finished `load`, and reports its outcome to the page unless a script asked for it.
    fn finish_load(&mut self, load: &mut Load, requester: Requester) -> Result<()> {
        let open_count = self.model.open_count;
        let result = load.take_result().and_then(|loaded| self.apply_loaded(loaded, load, requester));
        match (&result, requester) {
            (Ok(()), _) => self.messages.clear_error(),
            (Err(_), Requester::Script) => {}
            (Err(error), _) => {
                self.messages.show_error(error.clone());
                self.messages.rejected_image = load.rejected_image.take();
                self.messages.rejected_text = load.maze_text.take().or(self.messages.rejected_text.take());
            }
        }
        if requester == Requester::Navigation {
            let outcome = match result {
                Ok(()) if load.is_from_history_state => NavigationOutcome::FromStore,
                Ok(()) => NavigationOutcome::FromUrl,
                Err(_) => NavigationOutcome::Failed,
            };
            self.url_sync.finish_navigation(&self.model, outcome);
            self.dialogs.lesson = LESSONS.iter().position(|lesson| lesson.matches(&self.model));
        }
        if requester != Requester::Script && self.editor.is_active && self.model.open_count != open_count {
            // While drawing, the route is always shown.
            (self.model.playback.target_tick, self.model.playback.is_playing) = (LAST_TICK, false);
        }
        result
    }

    fn apply_loaded(&mut self, loaded: Loaded, load: &mut Load, requester: Requester) -> Result<()> {
        let is_new_scenario = matches!(&loaded, Loaded::Scenario(_))
            || matches!(&loaded, Loaded::Document(document, _) if requester != Requester::Navigation && !document.scenario.is_empty());
        match loaded {
            Loaded::Parameters => drop(self.model.apply(load.base, None, &load.request)?),
            Loaded::Document(document, recording) => {
                self.open_document(*document, load)?;
                self.model.playback.start_replay(recording);
            }
            Loaded::Scenario(scenario) => {
                // A scenario changes no saved maze, so it is attached to a copy.
                let mut document = self.model.document.clone();
                scenario.check_map(document.maze(), document.file_name.as_deref())?;
                document.scenario = scenario.entries.iter().map(ScenarioRow::from).collect();
                (document.identity, document.origin) = (Identity::new(&mut self.outbox), Origin::Inline);
                document.notices.clear();
                self.open_document(document, load)?;
            }
            Loaded::Archive(archive) => {
                self.dialogs.catalog.show(CatalogList::Saved);
                self.dialogs.catalog.run(Operation::Import(archive), &mut self.outbox);
                if requester == Requester::User {
                    (self.dialogs.open, self.dialogs.tab) = (Some(Dialog::Mazes), MazesTab::Saved);
                }
                return Ok(());
            }
        }
        if is_new_scenario {
            // The map is stored with its own endpoints, before the first entry moves them.
            self.schedule_save();
            self.model.start_scenario()?;
        }
        if requester == Requester::User {
            self.present(load.purpose, is_new_scenario);
        }
        Ok(())
    }

    fn open_document(&mut self, document: Document, load: &mut Load) -> Result<()> {
        // Until the first link has opened, the maze is a placeholder that undo must not bring back.
        let is_placeholder = self.model.document.maze_revision == 0 && load.base == BaseOptions::Defaults;
        if let Some(options) = load.inherited_options.take() {
            self.model.options = options;
        }
        let replaced = self.model.apply(load.base, Some(document), &load.request)?;
        if let Origin::Generated(recipe) = &self.model.document.origin {
            self.model.options.recipe = recipe.clone();
        }
        self.editor.corrector.reset();
        if let Some(replaced) = replaced.filter(|_| !is_placeholder) {
            self.editor.history.push_document(replaced, &self.model.document.identity.id);
        }
        Ok(())
    }

    /// Shows the result of a user's load.
    fn present(&mut self, purpose: Purpose, has_scenario: bool) {
        if purpose == Purpose::Reinterpret {
            return;
        }
        let (dialogs, model) = (&mut self.dialogs, &mut self.model);
        (dialogs.open, dialogs.lesson) = (has_scenario.then_some(Dialog::Scenario), None);
        dialogs.is_side_panel_open = matches!(purpose, Purpose::Lesson(_));
        match purpose {
            Purpose::Lesson(index) => {
                self.editor.deactivate(model);
                dialogs.lesson = Some(index);
            }
            Purpose::Draw => self.editor.activate(ToolKind::Wall, model),
            _ if self.view_state.build_view(model).background().is_some() => {
                self.editor.activate(ToolKind::Move, model)
            }
            _ => {}
        }
    }

    /// Drops every queued request. Scripts' calls reject.
    pub(super) fn cancel_requests(&mut self) {
        for entry in self.requests.cancel_all(&mut self.outbox) {
            if entry.requester == Requester::Navigation {
                self.url_sync.finish_navigation(&self.model, NavigationOutcome::Failed);
            }
            for id in
                entry.superseded.into_iter().chain((entry.requester != Requester::User).then_some(entry.id))
            {
                self.outbox.push(Effect::Reply(id, Err(Error::Cancelled)));
            }
        }
    }
}

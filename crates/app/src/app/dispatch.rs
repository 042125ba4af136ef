//! Routes each command to the part that owns it.

use clew_render::export::build_file_name;

use super::App;
use crate::gesture::GestureTarget;
use crate::options::Parameter;
use crate::task::{ExportFormat, ExportTask, Task};
use crate::{
    Command, Dialog, DialogCommand, Document, EditCommand, Effect, Error, LAST_TICK, PlaybackCommand, Result,
    ToolKind, ViewCommand,
};

impl App {
    /// Runs a command that takes effect at once.
    pub(super) fn execute(&mut self, command: Command) -> Result<()> {
        match command {
            // These two exist only as queued requests.
            Command::Open(_) | Command::Solve(_) => {}
            Command::SetParameter(parameter) => self.set_parameter(parameter)?,
            Command::ToggleRace => {
                let options = &self.model.options;
                self.set_parameter(Parameter::Versus(
                    options.versus.is_none().then(|| options.default_opponent()),
                ))?;
            }
            Command::ShowResult(algorithm) => self.model.show_result(algorithm)?,
            Command::ShowScenarioEntry(index) => self.model.show_scenario_entry(index, LAST_TICK)?,
            Command::Playback(command) => self.model.dispatch_playback(command),
            Command::View(command) => self.dispatch_view(command),
            Command::Pointer(event) => {
                let (model, view_state, editor) = (&mut self.model, &mut self.view_state, &mut self.editor);
                self.gesture.handle_event(event, GestureTarget { model, view_state, editor });
            }
            Command::Edit(command) => self.dispatch_edit(command)?,
            Command::Dialog(command) => self.dispatch_dialog(command)?,
            Command::Catalog(command) => self.dialogs.catalog.dispatch(command, &mut self.outbox),
            Command::EmptyTrash => {
                self.dialogs.catalog.purge(&mut self.outbox);
                self.dialogs.open = Some(Dialog::Mazes);
            }
            Command::SaveOpenMaze => self.model.document.request_save(),
            Command::Export(format) => {
                self.messages.clear_error();
                self.start_export(format, None);
            }
            Command::RetrySaves => self.autosave.retry(),
            Command::DownloadUnsaved(id) => self.download_unsaved(&id)?,
            Command::DiscardUnsaved(id) => self.autosave.discard(&id, &mut self.outbox),
            Command::Recover(entries) => {
                self.autosave.recover(entries);
                self.dialogs.catalog.invalidate();
            }
            Command::Cancel => self.cancel(),
            Command::ShowError(error) => return Err(error),
            Command::DismissError => self.messages.clear_error(),
            Command::DismissNotices => self.clear_notices(),
        }
        Ok(())
    }

    fn set_parameter(&mut self, parameter: Parameter) -> Result<()> {
        self.model.set_parameter(parameter)?;
        self.requests.override_parameter(parameter);
        self.messages.clear_error();
        if self.editor.is_active {
            self.model.seek(LAST_TICK);
        }
        Ok(())
    }

    fn clear_notices(&mut self) {
        self.model.notices.clear();
        self.model.document.notices.clear();
    }

    fn dispatch_view(&mut self, command: ViewCommand) {
        let (model, is_drawing) = (&self.model, self.editor.is_active);
        self.view_state.dispatch(command, model, || {
            let walker =
                model.run(0).filter(|_| !is_drawing).and_then(|run| run.snapshot(model.tick()).position);
            walker.unwrap_or(model.document.maze().start())
        });
        if let (ViewCommand::MoveCursor(_), Some(cursor), Some(_)) =
            (command, self.view_state.pinned, self.editor.shape_preview())
        {
            let view = self.view_state.build_view(model);
            self.editor.continue_stroke(&mut self.model, &view, view.tile_center(cursor));
        }
    }

    fn dispatch_edit(&mut self, command: EditCommand) -> Result<()> {
        if command != EditCommand::PressCursor {
            self.commit_stroke();
        }
        let (model, editor) = (&mut self.model, &mut self.editor);
        match command {
            EditCommand::ToggleDrawing if editor.is_active => editor.deactivate(model),
            EditCommand::ToggleDrawing => editor.activate(ToolKind::Wall, model),
            EditCommand::SetTool(tool) => {
                editor.activate(tool.kind, model);
                editor.tool = tool;
            }
            EditCommand::PressCursor => {
                if let Some(cursor) = self.view_state.cursor(model) {
                    editor.press_cursor(model, &self.view_state.build_view(model), cursor);
                }
            }
            EditCommand::Undo => editor.undo(model),
            EditCommand::Redo => editor.redo(model),
            EditCommand::Resize(form) => {
                editor.resize(model, &form)?;
                (self.dialogs.open, self.view_state.camera) = (None, clew_render::Camera::Fit);
            }
            EditCommand::SetThreshold(value) => {
                editor.corrector.correct(&model.document, |hints| hints.threshold = Some(value))
            }
            EditCommand::SetInverted(value) => {
                editor.corrector.correct(&model.document, |hints| hints.invert = Some(value))
            }
            EditCommand::NudgeCorner(index, direction) => {
                editor.corrector.nudge_corner(&model.document, index, direction)
            }
            EditCommand::AcceptScan => {
                editor.deactivate(model);
                model.seek(0);
                if !model.playback.is_motion_reduced {
                    model.dispatch_playback(PlaybackCommand::Play);
                }
                self.clear_notices();
            }
        }
        Ok(())
    }

    fn dispatch_dialog(&mut self, command: DialogCommand) -> Result<()> {
        if matches!(command, DialogCommand::Close | DialogCommand::Open(_))
            && self.dialogs.open == Some(Dialog::Unsaved)
        {
            self.cancel_requests();
        }
        self.dialogs.dispatch(command, &mut self.model)?;
        if self.dialogs.is_catalog_visible() {
            self.autosave.expedite();
            self.dialogs.catalog.invalidate();
        }
        Ok(())
    }

    /// Exports `document`, or with `None` the open maze as it is shown.
    pub(super) fn start_export(&mut self, format: ExportFormat, document: Option<&Document>) {
        let has_thin_walls = document.map_or(self.model.has_thin_walls(), |document| document.has_thin_walls);
        let is_on_image =
            document.is_none() && self.view_state.build_view(&self.model).background().is_some();
        let document = document.unwrap_or(&self.model.document);
        // A pixel maze is shown without its image, and still saved at its resolution.
        let is_saved_on_image =
            |scan: &&crate::document::ScanState| is_on_image || scan.geometry.is_pixel_maze;
        let scan = document
            .scan
            .as_ref()
            .filter(is_saved_on_image)
            .filter(|_| matches!(format, ExportFormat::Png { .. }));
        let task = ExportTask {
            format,
            maze: document.maze().clone(),
            title: document.title.clone(),
            has_thin_walls,
            image: scan.map(|scan| (*scan.geometry).clone()),
            settings: self.model.options.run,
            display: self.model.options.display,
            tick: self.model.playback.target_tick,
        };
        let id = self.outbox.start_task(
            Task::Export(Box::new(task)),
            Vec::from_iter(scan.map(|scan| scan.image.handle.clone())),
        );
        self.exports.push((id, build_file_name(&document.title, format.extension())));
    }

    /// Stops the work that the progress indicator names.
    fn cancel(&mut self) {
        if !self.requests.is_empty() {
            self.cancel_requests();
        } else if !self.exports.is_empty() {
            self.outbox.effects.extend(self.exports.drain(..).map(|(id, _)| Effect::CancelTask(id)));
        } else if self.editor.corrector.is_scanning() {
            self.editor.corrector.reset();
        } else if self.editor.is_filling() {
            self.editor.cancel_stroke(&mut self.model);
        } else {
            self.model.halt();
            self.reject_replies(&Error::Cancelled);
        }
    }
}

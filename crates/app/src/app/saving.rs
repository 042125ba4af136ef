//! Connects the open document to autosave.

use std::rc::Rc;

use clew::format::FileFormat;

use super::App;
use crate::store::{MazeId, Output, SaveOutcome, Status, StoreError, journal};
use crate::task::ExportFormat;
use crate::{Error, HistoryWrite, Notice, RequestId, Result};

/// What has to be made durable, synchronously, before the page closes.
pub struct UnloadState {
    /// The saves that have not committed. If one does not fit in local storage, the user has to be asked.
    pub journal_entries: Vec<journal::Entry>,
    /// The history write that the rate limit has delayed, if any.
    pub history_write: Option<HistoryWrite>,
}

impl App {
    /// Ends any stroke, and returns everything that would be lost if the page closed now.
    pub fn prepare_unload(&mut self) -> UnloadState {
        self.commit_stroke();
        let history_write =
            (!self.requests.has_navigation()).then(|| self.url_sync.take_write(&self.model)).flatten();
        UnloadState { journal_entries: self.autosave.flush(&mut self.outbox), history_write }
    }

    /// Ends any stroke, and hands the document to autosave, because it may be about to be replaced.
    pub(super) fn commit_stroke(&mut self) {
        self.editor.commit_stroke(&mut self.model);
        self.schedule_save();
    }

    pub(super) fn schedule_save(&mut self) {
        if !self.editor.has_stroke() {
            self.autosave.schedule(&mut self.model.document, &mut self.outbox);
        }
    }

    /// Takes the result of the packing task `id`, which is `None` if the worker failed.
    pub(super) fn complete_packing(&mut self, id: RequestId, packed: Option<Rc<str>>) {
        let document = &self.model.document;
        if let Some(revision) = self.dialogs.complete_pack_task(id) {
            if revision == document.maze_revision {
                document.packed.get_or_init(|| {
                    packed.unwrap_or_else(|| clew::format::packed::pack(document.maze()).into())
                });
            }
        } else if let Some((revision, packed)) = self.autosave.complete_packing(id, packed)
            && revision == document.maze_revision
        {
            document.packed.get_or_init(|| packed);
        }
    }

    pub(super) fn complete_save(&mut self, id: RequestId, result: &std::result::Result<Output, StoreError>) {
        let document = &mut self.model.document;
        for SaveOutcome { writer, status, result } in
            self.autosave.complete_write(id, result, &mut self.outbox)
        {
            self.dialogs.catalog.invalidate();
            match result {
                _ if writer != document.identity.revision.writer => {}
                Ok(id) if id != document.identity.id => {
                    document.identity.id = id;
                    self.model.notices.push(Notice::SavedAsCopy);
                }
                Err(error)
                    if status == Status::Cached
                        && (!document.scenario.is_empty() || !document.fits_in_url()) =>
                {
                    document.notices.push(Notice::NotCached(error));
                }
                _ => {}
            }
        }
    }

    pub(super) fn download_unsaved(&mut self, id: &MazeId) -> Result<()> {
        let document = self.autosave.reopen(id, &mut self.outbox).ok_or(Error::NotSaved)??;
        self.start_export(ExportFormat::Text(FileFormat::Json), Some(&document));
        Ok(())
    }
}

//! The state of the "My mazes" list: its records, search, page and thumbnails.

use std::rc::Rc;

use super::record::get_content_key;
use super::{MazeId, Operation, Output, SavedMaze, Status, StoreError, Version};
use crate::effect::{Completion, Effect, Outbox, RequestId};
use crate::sort::sort_by_key;
use crate::task::{Task, TaskOutput, Thumbnail};

/// Rows on one page. Only these are rendered and get thumbnails, however many mazes there are.
pub(crate) const PAGE_LEN: usize = 24;
const MAX_CACHED_THUMBNAILS: usize = 4 * PAGE_LEN;
const ARCHIVE_FILE_NAME: &str = "clew-mazes.json";

/// Which list is shown.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum CatalogList {
    /// The saved mazes.
    #[default]
    Saved,
    /// The deleted mazes.
    Trash,
    /// The versions of one maze.
    Versions(MazeId),
}

/// A command of the "My mazes" list.
#[derive(Clone, Debug, PartialEq)]
pub enum CatalogCommand {
    /// Switches to another list.
    Show(CatalogList),
    /// Lists only the mazes whose titles contain this text, ignoring case.
    Search(String),
    /// Shows the page with this index.
    ShowPage(usize),
    /// Moves a maze to the trash.
    Delete(MazeId),
    /// Moves a maze out of the trash.
    Restore(MazeId),
    /// Downloads an archive of all mazes.
    Export,
}

fn fold_case(text: &str) -> String {
    text.chars().flat_map(char::to_lowercase).collect()
}

#[derive(Default)]
pub(crate) struct Catalog {
    /// Newest first.
    pub records: Option<Result<Vec<SavedMaze>, StoreError>>,
    pub list: CatalogList,
    pub query: String,
    page: usize,
    /// The mazes that changed lists since this one was shown. Their rows stay, so that no other row moves
    /// under the pointer of a double click.
    moved_ids: Vec<MazeId>,
    /// The numbers of mazes that the last import added and skipped.
    pub import_counts: Option<(usize, usize)>,
    /// Increases whenever the list may look different.
    pub revision: u32,
    is_current: bool,
    has_purged: bool,
    list_request: Option<RequestId>,
    /// The writes and exports that this list started.
    operations: Vec<RequestId>,
    /// By content key. `None` if the thumbnail failed.
    thumbnails: Vec<(String, Option<Rc<Thumbnail>>)>,
    /// The read or the task for one thumbnail.
    thumbnail_request: Option<(RequestId, String)>,
    /// The revision for which no thumbnail is missing.
    complete_revision: Option<u32>,
}

impl Catalog {
    pub fn dispatch(&mut self, command: CatalogCommand, outbox: &mut Outbox) {
        self.revision += 1;
        match command {
            CatalogCommand::Show(list) => self.show(list),
            CatalogCommand::Search(query) => (self.query, self.page) = (query, 0),
            CatalogCommand::ShowPage(page) => self.page = page,
            CatalogCommand::Delete(id) => self.set_status(id, Status::Trashed, outbox),
            CatalogCommand::Restore(id) => self.set_status(id, Status::Saved, outbox),
            CatalogCommand::Export => self.run(Operation::Export, outbox),
        }
    }

    pub fn show(&mut self, list: CatalogList) {
        (self.list, self.page, self.import_counts) = (list, 0, None);
        self.moved_ids.clear();
        self.query.clear();
        self.revision += 1;
    }

    fn set_status(&mut self, id: MazeId, status: Status, outbox: &mut Outbox) {
        self.moved_ids.push(id.clone());
        self.run(Operation::SetStatus(id, status), outbox);
    }

    pub fn run(&mut self, operation: Operation, outbox: &mut Outbox) {
        self.operations.push(outbox.run_operation(operation));
    }

    /// Permanently removes the mazes that are listed in the trash.
    pub fn purge(&mut self, outbox: &mut Outbox) {
        self.has_purged = true;
        self.run(
            Operation::Purge(self.with_status(Status::Trashed).map(|record| record.id.clone()).collect()),
            outbox,
        );
    }

    /// Returns `true` once after the trash has been emptied.
    pub fn take_has_purged(&mut self) -> bool {
        self.operations.is_empty() && std::mem::take(&mut self.has_purged)
    }

    /// Notes that the database has changed.
    pub fn invalidate(&mut self) {
        self.is_current = false;
    }

    pub fn with_status(&self, status: Status) -> impl Iterator<Item = &SavedMaze> {
        self.records.iter().flatten().flatten().filter(move |record| record.status == status)
    }

    /// Returns every row of the current list that matches the query.
    pub fn rows(&self) -> Vec<(&SavedMaze, &Version)> {
        let (records, query) = (self.records.iter().flatten().flatten(), fold_case(self.query.trim()));
        let status = match &self.list {
            CatalogList::Saved => Status::Saved,
            CatalogList::Trash => Status::Trashed,
            CatalogList::Versions(id) => {
                let records = records.filter(|record| record.id == *id);
                return records
                    .flat_map(|record| record.versions().map(move |version| (record, version)))
                    .collect();
            }
        };
        records
            .filter(|record| record.status == status || self.moved_ids.contains(&record.id))
            .filter(|record| query.is_empty() || fold_case(&record.title).contains(&query))
            .map(|record| (record, &record.latest))
            .collect()
    }

    /// Returns the index of the current page in a list of `row_count` rows.
    pub fn get_page(&self, row_count: usize) -> usize {
        self.page.min(row_count.saturating_sub(1) / PAGE_LEN)
    }

    /// Returns the thumbnail of a version, or `None` if it has not been rendered.
    pub fn get_thumbnail(&self, id: &MazeId, version: &Version) -> Option<&Option<Rc<Thumbnail>>> {
        let key = get_content_key(id, &version.revision);
        self.thumbnails.iter().find(|(other, _)| *other == key).map(|(_, thumbnail)| thumbnail)
    }

    /// Requests the records if they are out of date, and the next missing thumbnail. Call it while visible.
    pub fn poll(&mut self, outbox: &mut Outbox) {
        if !self.is_current && self.list_request.is_none() {
            (self.is_current, self.list_request) = (true, Some(outbox.run_operation(Operation::List)));
        }
        if self.thumbnail_request.is_some() || self.complete_revision == Some(self.revision) {
            return;
        }
        let rows = self.rows();
        let mut page = rows.iter().skip(self.get_page(rows.len()) * PAGE_LEN).take(PAGE_LEN);
        match page.find(|(record, version)| self.get_thumbnail(&record.id, version).is_none()) {
            Some((record, version)) => {
                let id =
                    outbox.run_operation(Operation::ReadVersion(record.id.clone(), version.revision.clone()));
                self.thumbnail_request = Some((id, get_content_key(&record.id, &version.revision)));
            }
            None => self.complete_revision = Some(self.revision),
        }
    }

    pub fn is_awaiting(&self, id: RequestId) -> bool {
        self.list_request == Some(id)
            || self.operations.contains(&id)
            || self.thumbnail_request.as_ref().is_some_and(|(own, _)| *own == id)
    }

    /// Takes the result of an awaited request. Fails if a write or an export failed.
    pub fn complete(
        &mut self,
        id: RequestId,
        completion: Completion,
        outbox: &mut Outbox,
    ) -> crate::Result<()> {
        self.revision += 1;
        if let Some((_, key)) = self.thumbnail_request.take_if(|(own, _)| *own == id) {
            self.complete_thumbnail(key, completion, outbox);
            return Ok(());
        }
        self.operations.retain(|&other| other != id);
        let result = match completion {
            Completion::Store(result) => result,
            Completion::Task(Ok(TaskOutput::File(bytes))) => {
                outbox.push(Effect::Download { name: ARCHIVE_FILE_NAME.into(), bytes });
                return Ok(());
            }
            Completion::Task(result) => return result.map(drop),
            _ => return Ok(()),
        };
        match (self.list_request.take_if(|own| *own == id), result) {
            (Some(_), Err(error)) => self.records = Some(Err(error)),
            (_, Ok(Output::List(records))) => {
                self.records = Some(Ok(sort_by_key(records, |record| u64::MAX - record.latest.saved_at)));
            }
            (_, Ok(Output::Archive(archive))) => {
                self.operations.push(outbox.start_task(Task::WriteArchive(archive), Vec::new()));
            }
            (_, result) => {
                if let Output::Imported { added_count, skipped_count } = result? {
                    self.import_counts = Some((added_count, skipped_count));
                }
                self.invalidate();
            }
        }
        Ok(())
    }

    fn complete_thumbnail(&mut self, key: String, completion: Completion, outbox: &mut Outbox) {
        let thumbnail = match completion {
            Completion::Store(Ok(Output::Maze(Some((_, content))))) => {
                let task = Task::Thumbnail {
                    packed: content.packed.to_string(),
                    has_thin_walls: content.thin_walls,
                };
                self.thumbnail_request = Some((outbox.start_task(task, Vec::new()), key));
                return;
            }
            Completion::Task(Ok(TaskOutput::Thumbnail(thumbnail))) => Some(Rc::new(thumbnail)),
            _ => None,
        };
        if self.thumbnails.len() == MAX_CACHED_THUMBNAILS {
            self.thumbnails.remove(0);
        }
        self.thumbnails.push((key, thumbnail));
    }
}

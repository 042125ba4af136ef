//! One page of "My mazes", of the trash, or of a maze's versions.

use std::rc::Rc;

use clew::text::{format_count, format_integer, quote_truncated};

use crate::App;
use crate::store::{Catalog, CatalogList, MazeId, PAGE_LEN, Revision, SavedMaze, Status, Version};
use crate::task::Thumbnail;

/// What a row offers beside opening its maze.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CatalogAction {
    /// Lists the maze's versions.
    ShowVersions,
    /// Moves it to the trash.
    Delete,
    /// Moves a maze that was just deleted out of the trash.
    UndoDelete,
    /// Moves it out of the trash.
    Restore,
    /// Makes this version the latest.
    RestoreVersion,
}

/// One maze or version.
#[derive(Clone, Debug, PartialEq)]
pub struct CatalogRow {
    /// The maze.
    pub id: MazeId,
    /// The version.
    pub revision: Revision,
    /// The row's heading.
    pub title: String,
    /// Its size, or what has just happened to it.
    pub details: String,
    /// When it was saved, in Unix milliseconds.
    pub saved_at: u64,
    /// Its image, once that has been rendered.
    pub thumbnail: Option<Rc<Thumbnail>>,
    /// Whether pressing the row opens the maze.
    pub can_open: bool,
    /// Whether it is the open maze.
    pub is_open: bool,
    /// Whether it has just been moved to the trash.
    pub is_deleted: bool,
    /// Its buttons.
    pub actions: Vec<CatalogAction>,
}

/// The "My mazes" tab.
#[derive(Clone, Debug, PartialEq)]
pub struct CatalogView {
    /// Which list is shown.
    pub list: CatalogList,
    /// The search text.
    pub query: String,
    /// A description of the list, or of what has just happened.
    pub status: String,
    /// The number of mazes in the trash.
    pub trash_count: usize,
    /// The page's index.
    pub page: usize,
    /// Whether there are more rows after it.
    pub has_next_page: bool,
    /// Which rows are shown.
    pub range: String,
    /// Those rows.
    pub rows: Vec<CatalogRow>,
}

/// Returns a value that changes whenever the list in `app` does, or `None` while it is not visible.
pub fn get_catalog_key(app: &App) -> Option<(u32, MazeId)> {
    app.dialogs
        .is_catalog_visible()
        .then(|| (app.dialogs.catalog.revision, app.model.document.identity.id.clone()))
}

/// Returns the current page of the list in `app`. It takes a pass over all saved mazes.
pub fn build_catalog(app: &App) -> CatalogView {
    let catalog = &app.dialogs.catalog;
    let rows = catalog.rows();
    let page = catalog.get_page(rows.len());
    let range = page * PAGE_LEN..rows.len().min((page + 1) * PAGE_LEN);
    let [first, last, count] =
        [range.start + 1, range.end, rows.len()].map(|number| format_integer(number as u64));
    let open_id = &app.model.document.identity.id;
    CatalogView {
        list: catalog.list.clone(),
        query: catalog.query.clone(),
        status: format_status(catalog, rows.first().map(|(record, _)| *record)),
        trash_count: catalog.with_status(Status::Trashed).count(),
        page,
        has_next_page: range.end < rows.len(),
        range: format!("{first} to {last} of {count}"),
        rows: rows[range]
            .iter()
            .map(|(record, version)| build_row(catalog, record, version, open_id))
            .collect(),
    }
}

fn format_status(catalog: &Catalog, first: Option<&SavedMaze>) -> String {
    match (&catalog.records, catalog.import_counts, &catalog.list, first) {
        (None, ..) => "Loading…".into(),
        (Some(Err(error)), ..) => error.to_string(),
        (_, Some((added_count, 0)), ..) => format!("Imported {}.", format_count(added_count as u64, "maze")),
        (_, Some((added_count, skipped_count)), ..) => format!(
            "Imported {}, and skipped {} that this browser has already.",
            format_count(added_count as u64, "maze"),
            format_integer(skipped_count as u64)
        ),
        (.., None) if !catalog.query.is_empty() => {
            format!("No name contains {}.", quote_truncated(&catalog.query))
        }
        (_, _, CatalogList::Saved, None) => {
            "Nothing yet. Whatever you draw or change is kept here, in this browser.".into()
        }
        (_, _, CatalogList::Saved, _) => "Whatever you draw or change is kept here, in this browser.".into(),
        (_, _, CatalogList::Versions(_), Some(record)) => {
            format!("Versions of {}. Restoring one keeps the others.", quote_truncated(&record.title))
        }
        (.., None) => "There is nothing here.".into(),
        (_, _, CatalogList::Trash, _) => "Deleted mazes stay here until you empty the trash.".into(),
    }
}

fn build_row(catalog: &Catalog, record: &SavedMaze, version: &Version, open_id: &MazeId) -> CatalogRow {
    let (is_latest, is_trashed) = (*version == record.latest, record.status == Status::Trashed);
    let size = format!("{} × {}", version.width, version.height);
    let (title, details, actions) = match (&catalog.list, is_trashed) {
        (CatalogList::Versions(_), _) if is_latest => ("Latest version", size, vec![]),
        (CatalogList::Versions(_), _) => ("Earlier version", size, vec![CatalogAction::RestoreVersion]),
        (CatalogList::Saved, true) => {
            (&*record.title, "Moved to the trash".into(), vec![CatalogAction::UndoDelete])
        }
        (CatalogList::Saved, false) if record.earlier.is_empty() => {
            (&*record.title, size, vec![CatalogAction::Delete])
        }
        (CatalogList::Saved, false) => {
            (&*record.title, size, vec![CatalogAction::ShowVersions, CatalogAction::Delete])
        }
        (CatalogList::Trash, true) => (&*record.title, size, vec![CatalogAction::Restore]),
        (CatalogList::Trash, false) => (&*record.title, "Back in My mazes".into(), vec![]),
    };
    CatalogRow {
        id: record.id.clone(),
        revision: version.revision.clone(),
        title: title.to_owned(),
        details,
        saved_at: version.saved_at,
        thumbnail: catalog.get_thumbnail(&record.id, version).cloned().flatten(),
        can_open: is_latest && !is_trashed,
        is_open: is_latest && record.id == *open_id,
        is_deleted: is_trashed && catalog.list == CatalogList::Saved,
        actions,
    }
}

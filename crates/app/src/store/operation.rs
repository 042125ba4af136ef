//! What each database operation reads and writes, including the policy for conflicts and versions.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::archive::{Archive, ArchivedMaze};
use super::record::get_content_key;
use super::{MazeContent, MazeId, Revision, SavedMaze, Snapshot, Status, StoreError, Version};
use crate::codec::{decode, encode};

/// Consecutive saves by one writer are merged into one version for this long.
const VERSION_INTERVAL_MS: u64 = 5 * 60 * 1000;
/// The most versions of one maze. Beyond it, the least distinct one is removed.
pub const MAX_VERSION_COUNT: usize = 30;
/// The most [`Status::Cached`] mazes from one tab. Counting by tab keeps one tab from evicting another's.
const MAX_CACHED_PER_TAB: usize = 10;
const MAX_CACHED_AGE_MS: u64 = 30 * 24 * 60 * 60 * 1000;
const CACHE_INDEX_KEY: &str = "cached";

type Result<T> = std::result::Result<T, StoreError>;

/// A map from string keys to encoded values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Table {
    /// [`SavedMaze`] by id.
    Mazes,
    /// [`MazeContent`] by id and revision.
    Contents,
    /// The list of cached mazes, for eviction.
    Indexes,
}

/// An atomic transaction over all tables. Each method fails if the database does.
#[expect(async_fn_in_trait, reason = "the page has one thread, so no future needs to be `Send`")]
pub trait Transaction {
    /// Returns the value of `key` in `table`.
    async fn get(&self, table: Table, key: &str) -> Result<Option<Vec<u8>>>;
    /// Returns every value in `table`.
    async fn get_all(&self, table: Table) -> Result<Vec<Vec<u8>>>;
    /// Sets `key` in `table` to `value`.
    fn put(&self, table: Table, key: &str, value: &[u8]) -> Result<()>;
    /// Removes `key` from `table`.
    fn delete(&self, table: Table, key: &str) -> Result<()>;
}

/// The work of one transaction.
#[derive(Clone, Debug)]
pub enum Operation {
    /// Stores each snapshot. Repeating a save has no effect. Returns [`Output::Saved`].
    Save(Vec<Snapshot>),
    /// Reads the latest version of the first of these mazes that exists. Returns [`Output::Maze`].
    Read(Vec<MazeId>),
    /// Reads one version of a maze. Returns [`Output::Maze`].
    ReadVersion(MazeId, Revision),
    /// Returns [`Output::List`].
    List,
    /// Moves a maze to the trash or out of it.
    SetStatus(MazeId, Status),
    /// Permanently removes those of these mazes that are in the trash.
    Purge(Vec<MazeId>),
    /// Returns [`Output::Archive`].
    Export,
    /// Adds an archive's mazes without changing any stored one. Returns [`Output::Imported`].
    Import(Archive),
}

/// The result of an [`Operation`].
#[derive(Clone, Debug)]
pub enum Output {
    /// The operation has no result.
    Done,
    /// For each snapshot, the id that it is stored under. After a conflict, that is its writer.
    Saved(Vec<MazeId>),
    /// The maze and the content of the requested version, if they exist.
    Maze(Option<(SavedMaze, MazeContent)>),
    /// Every readable maze that is saved or in the trash.
    List(Vec<SavedMaze>),
    /// The same mazes with their contents.
    Archive(Archive),
    /// The outcome of an import.
    Imported {
        /// How many mazes were added.
        added_count: usize,
        /// How many were stored already.
        skipped_count: usize,
    },
}

impl Operation {
    /// Returns `true` if the operation needs a read-write transaction.
    pub fn is_write(&self) -> bool {
        matches!(self, Self::Save(_) | Self::SetStatus(..) | Self::Purge(_) | Self::Import(_))
    }

    /// Runs the operation in `transaction`, which the caller then commits.
    ///
    /// # Errors
    /// If the database fails or a value is unreadable. The caller must abort `transaction`.
    pub async fn execute(self, transaction: &impl Transaction) -> Result<Output> {
        let database = Database(transaction);
        Ok(match self {
            Self::Save(snapshots) => {
                let mut ids = Vec::new();
                for snapshot in snapshots {
                    ids.push(database.save(snapshot).await?);
                }
                Output::Saved(ids)
            }
            Self::Read(ids) => Output::Maze(database.read_first(&ids).await?),
            Self::ReadVersion(id, revision) => {
                Output::Maze(database.get_record(&id).await?.zip(database.get_content(&id, &revision).await?))
            }
            Self::List => Output::List(database.list().await?),
            Self::SetStatus(id, status) => {
                if let Some(record) = database.get_record(&id).await? {
                    database.put_record(&SavedMaze { status, ..record })?;
                }
                Output::Done
            }
            Self::Purge(ids) => {
                for id in &ids {
                    database.remove_if(id, Status::Trashed).await?;
                }
                Output::Done
            }
            Self::Export => Output::Archive(database.export().await?),
            Self::Import(archive) => database.import(archive).await?,
        })
    }
}

#[derive(Serialize, Deserialize)]
struct CacheIndexEntry {
    id: MazeId,
    tab: String,
    saved_at: u64,
}

/// Returns the index of the version in `earlier` that is the smallest loss. The oldest and the last of each writer
/// rank after all others, and then the one that was replaced soonest comes first.
fn find_least_distinct(earlier: &[Version]) -> usize {
    let get_rank = |&index: &usize| {
        let (newer, version) = (&earlier[index - 1], &earlier[index]);
        (newer.revision.writer != version.revision.writer, newer.saved_at.saturating_sub(version.saved_at))
    };
    (1..earlier.len() - 1).rev().min_by_key(get_rank).unwrap_or(0)
}

/// Typed access to a transaction.
struct Database<'a, T>(&'a T);

impl<T: Transaction> Database<'_, T> {
    async fn get<V: DeserializeOwned>(&self, table: Table, key: &str) -> Result<Option<V>> {
        self.0.get(table, key).await?.map(|bytes| decode(&bytes).ok_or(StoreError::Unreadable)).transpose()
    }

    async fn get_record(&self, id: &MazeId) -> Result<Option<SavedMaze>> {
        self.get(Table::Mazes, &id.0).await
    }

    async fn get_content(&self, id: &MazeId, revision: &Revision) -> Result<Option<MazeContent>> {
        self.get(Table::Contents, &get_content_key(id, revision)).await
    }

    fn put_record(&self, record: &SavedMaze) -> Result<()> {
        self.0.put(Table::Mazes, &record.id.0, &encode(record))
    }

    fn put_content(&self, id: &MazeId, version: &Version, content: &MazeContent) -> Result<()> {
        self.0.put(Table::Contents, &get_content_key(id, &version.revision), &encode(content))
    }

    fn delete_content(&self, id: &MazeId, version: &Version) -> Result<()> {
        self.0.delete(Table::Contents, &get_content_key(id, &version.revision))
    }

    /// Stores `snapshot` and returns its id. If another writer has changed the maze since `snapshot.base`,
    /// both are kept: the snapshot becomes a copy whose id is its writer.
    async fn save(&self, snapshot: Snapshot) -> Result<MazeId> {
        let revision = &snapshot.version.revision;
        let is_ancestor = |record: &SavedMaze| {
            let latest = &record.latest.revision;
            latest.writer == revision.writer || snapshot.base.as_ref() == Some(latest)
        };
        let (mut id, mut copy_id) = (snapshot.id.clone(), revision.writer.clone());
        let mut record = self.get_record(&id).await?;
        // A third writer can have changed the copy too, so this may take several steps.
        while record.as_ref().is_some_and(|record| !record.contains(revision) && !is_ancestor(record)) {
            id = copy_id.clone();
            copy_id.0.push('x');
            record = self.get_record(&id).await?;
        }
        if record.as_ref().is_some_and(|record| record.contains(revision)) {
            return Ok(id);
        }
        if record.is_none() && snapshot.status == Status::Cached {
            self.add_to_cache_index(&id, &snapshot.version).await?;
        }
        self.put_content(&id, &snapshot.version, &snapshot.content)?;
        let (latest, earlier) = match record {
            Some(record) => self.add_version(record, &snapshot)?,
            None => (snapshot.version, Vec::new()),
        };
        let record = SavedMaze { id, title: snapshot.title, status: snapshot.status, latest, earlier };
        self.put_record(&record)?;
        Ok(record.id)
    }

    /// Returns `record`'s latest and earlier versions after `snapshot`, and removes unreferenced content.
    fn add_version(&self, record: SavedMaze, snapshot: &Snapshot) -> Result<(Version, Vec<Version>)> {
        let SavedMaze { id, status, latest: previous, mut earlier, .. } = record;
        let mut latest = snapshot.version.clone();
        let continues_previous = previous.revision.writer == latest.revision.writer
            && status == Status::Saved
            && !snapshot.is_checkpoint
            && latest.saved_at < previous.created_at.saturating_add(VERSION_INTERVAL_MS);
        if continues_previous || snapshot.status == Status::Cached {
            latest.created_at = previous.created_at;
            self.delete_content(&id, &previous)?;
        } else {
            earlier.insert(0, previous);
        }
        if earlier.len() >= MAX_VERSION_COUNT {
            self.delete_content(&id, &earlier.remove(find_least_distinct(&earlier)))?;
        }
        Ok((latest, earlier))
    }

    /// Registers a new cached maze, and evicts those that are too old or too many.
    async fn add_to_cache_index(&self, id: &MazeId, version: &Version) -> Result<()> {
        let tab = version.revision.writer.tab();
        let mut retained =
            vec![CacheIndexEntry { id: id.clone(), tab: tab.to_owned(), saved_at: version.saved_at }];
        let entries: Vec<CacheIndexEntry> =
            self.get(Table::Indexes, CACHE_INDEX_KEY).await?.unwrap_or_default();
        let mut own_count = 1;
        for entry in entries {
            own_count += usize::from(entry.tab == tab);
            let is_expired = version.saved_at.saturating_sub(entry.saved_at) > MAX_CACHED_AGE_MS;
            if is_expired || entry.tab == tab && own_count > MAX_CACHED_PER_TAB {
                self.remove_if(&entry.id, Status::Cached).await?;
            } else {
                retained.push(entry);
            }
        }
        self.0.put(Table::Indexes, CACHE_INDEX_KEY, &encode(&retained))
    }

    async fn remove_if(&self, id: &MazeId, status: Status) -> Result<()> {
        let Some(record) = self.get_record(id).await?.filter(|record| record.status == status) else {
            return Ok(());
        };
        record.versions().try_for_each(|version| self.delete_content(id, version))?;
        self.0.delete(Table::Mazes, &id.0)
    }

    async fn read_first(&self, ids: &[MazeId]) -> Result<Option<(SavedMaze, MazeContent)>> {
        for id in ids {
            if let Some(record) = self.get_record(id).await? {
                let content = self.get_content(id, &record.latest.revision).await?;
                return Ok(Some((record, content.ok_or(StoreError::Unreadable)?)));
            }
        }
        Ok(None)
    }

    async fn list(&self) -> Result<Vec<SavedMaze>> {
        let values = self.0.get_all(Table::Mazes).await?;
        let records = values.iter().filter_map(|bytes| decode::<SavedMaze>(bytes));
        Ok(records.filter(|record| record.status != Status::Cached).collect())
    }

    async fn export(&self) -> Result<Archive> {
        let mut mazes = Vec::new();
        for record in self.list().await? {
            let mut contents = Vec::new();
            for version in record.versions() {
                contents.push(self.get_content(&record.id, &version.revision).await?.unwrap_or_default());
            }
            mazes.push(ArchivedMaze { record, contents });
        }
        Ok(Archive::new(mazes))
    }

    /// An archived maze whose id is taken by a maze with other content is added as a copy.
    async fn import(&self, archive: Archive) -> Result<Output> {
        let (total_count, mut added_count) = (archive.mazes.len(), 0);
        for ArchivedMaze { mut record, contents } in archive.mazes {
            let revision = &record.latest.revision;
            let mut stored = self.get_record(&record.id).await?;
            while stored
                .as_ref()
                .is_some_and(|stored| !stored.versions().any(|own| own.revision == *revision))
            {
                record.id.0.push('x');
                stored = self.get_record(&record.id).await?;
            }
            if stored.is_none() {
                for (version, content) in record.versions().zip(&contents) {
                    self.put_content(&record.id, version, content)?;
                }
                self.put_record(&record)?;
                added_count += 1;
            }
        }
        Ok(Output::Imported { added_count, skipped_count: total_count - added_count })
    }
}

//! Recognizes what one or two texts hold.

use clew::format::{self, ImportOptions, ParsedFile, ParsedMaze, RoleOverride, Scenario, packed};
use serde::{Deserialize, Serialize};

use crate::document::MAX_SYNC_PACK_TILES;
use crate::options::url;
use crate::store::Archive;
use crate::{Error, Result};

/// The content of imported text.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Imported {
    /// A maze.
    Maze(ImportedMaze),
    /// A scenario for the open map.
    Scenario(Scenario),
    /// A link, which the page has to follow.
    Link(String),
    /// An export of "My mazes".
    Archive(Archive),
}

/// A parsed maze.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ImportedMaze {
    /// The maze, its symbols and the reader's warnings.
    pub parsed: ParsedMaze,
    /// Its packed form, if it is too large for the page to pack.
    pub packed: Option<String>,
    /// The index of the input file that holds it.
    pub file_index: usize,
    /// The scenario in the other input file, if there is one.
    pub scenario: Option<Scenario>,
}

pub(super) fn import_texts(texts: Vec<String>, roles: &[RoleOverride]) -> Result<Imported> {
    let mut items = texts.into_iter().map(|text| import_text(text, roles));
    match (items.next().transpose()?, items.next().transpose()?) {
        (Some(item), None) => Ok(item),
        (Some(Imported::Maze(maze)), Some(Imported::Scenario(scenario))) => {
            Ok(Imported::Maze(ImportedMaze { scenario: Some(scenario), ..maze }))
        }
        (Some(Imported::Scenario(scenario)), Some(Imported::Maze(maze))) => {
            Ok(Imported::Maze(ImportedMaze { scenario: Some(scenario), file_index: 1, ..maze }))
        }
        _ => Err(Error::TooManyFiles),
    }
}

fn import_text(text: String, roles: &[RoleOverride]) -> Result<Imported> {
    if let Some(archive) = Archive::parse(&text) {
        return Ok(Imported::Archive(archive?));
    }
    if url::is_link(&text) {
        return Ok(Imported::Link(text));
    }
    let options = ImportOptions { roles: roles.to_vec(), ..ImportOptions::default() };
    Ok(match format::import(text.as_bytes(), &options).map_err(clew::Error::from)? {
        ParsedFile::Maze(reading) => {
            let parsed = reading.parsed;
            let packed =
                (parsed.maze.grid().area() > MAX_SYNC_PACK_TILES).then(|| packed::pack(&parsed.maze));
            Imported::Maze(ImportedMaze { parsed, packed, file_index: 0, scenario: None })
        }
        ParsedFile::Scenario(scenario) => Imported::Scenario(scenario),
    })
}

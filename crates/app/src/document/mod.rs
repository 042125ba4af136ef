//! The open maze, with its identity, its origin and its link.

mod identity;
mod scan_state;

use std::cell::OnceCell;
use std::rc::Rc;

use clew::format::{ParsedMaze, RoleOverride, Symbol, WriteOptions, json, packed};
use clew::generate::Recipe;
use clew::maze::{Maze, Point};
pub(crate) use identity::Identity;
pub(crate) use scan_state::ScanState;

use crate::gallery::Entry;
use crate::options::{Endpoints, Pairs, Parameter, RecipeParameter, Speed, url};
use crate::store::{MazeContent, MazeId, ScenarioRow, Status};
use crate::{File, Notice, Result};

/// Up to this many tiles, packing is fast enough for the main thread after every change.
pub(crate) const MAX_SYNC_PACK_TILES: u32 = 300_000;
/// Beyond this many tiles, the address bar names the stored maze and does not hold it.
const MAX_URL_TILES: u32 = 2048 * 2048;
/// What a URL needs beside a packed maze, for the page's address and the options.
const URL_OVERHEAD_LEN: usize = 2 * url::MAX_REQUEST_LEN;
const MAX_TITLE_CHARS: usize = 80;

/// How a link refers to the maze.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    /// By its name in the gallery.
    Gallery(&'static str),
    /// By its recipe.
    Generated(Recipe),
    /// By its tiles.
    Inline,
}

/// Text that has been imported.
#[derive(Clone, Debug)]
pub(crate) enum TextInput {
    Text(Rc<str>),
    Files(Vec<File>),
}

/// The text that a maze was parsed from, kept so that its symbols can be given other roles.
#[derive(Clone, Debug)]
pub(crate) struct ImportedText {
    pub input: TextInput,
    pub roles: Vec<RoleOverride>,
    pub symbols: Vec<Symbol>,
}

/// A maze and everything that is known about it.
#[derive(Clone)]
pub struct Document {
    pub(crate) identity: Identity,
    pub(crate) title: String,
    maze: Maze,
    /// Increases whenever the open maze changes or is replaced.
    pub(crate) maze_revision: u32,
    /// The packed form of `maze`, once it has been computed.
    pub(crate) packed: OnceCell<Rc<str>>,
    pub(crate) origin: Origin,
    /// Whether a parameter has moved the endpoints from where the origin or the stored maze has them.
    /// That is not an edit.
    pub(crate) has_moved_endpoints: bool,
    /// Whether it is cells with walls between them.
    pub(crate) is_lattice: bool,
    /// Whether `look=auto` shows it with thin walls.
    pub(crate) has_thin_walls: bool,
    pub(crate) speed: Speed,
    pub(crate) text: Option<ImportedText>,
    /// The name of the file that the unedited maze was read from.
    pub(crate) file_name: Option<String>,
    pub(crate) scan: Option<ScanState>,
    pub(crate) scenario: Rc<[ScenarioRow]>,
    /// They describe the maze as it was opened, so an edit clears them.
    pub(crate) notices: Vec<Notice>,
}

impl Document {
    pub(crate) fn new(maze: Maze, title: &str, origin: Origin, identity: Identity) -> Self {
        Self {
            identity,
            title: title.chars().take(MAX_TITLE_CHARS).collect(),
            is_lattice: maze.grid().is_lattice(),
            maze,
            maze_revision: 0,
            packed: OnceCell::new(),
            origin,
            has_moved_endpoints: false,
            has_thin_walls: false,
            speed: Speed::Auto,
            text: None,
            file_name: None,
            scan: None,
            scenario: Rc::default(),
            notices: Vec::new(),
        }
    }

    pub(crate) fn from_gallery(entry: &'static Entry, identity: Identity) -> Result<Self> {
        let document = Self::new(entry.build_maze()?, entry.title, Origin::Gallery(entry.name), identity);
        Ok(Self { has_thin_walls: entry.has_thin_walls(), ..document })
    }

    pub(crate) fn from_parsed(parsed: ParsedMaze, title: &str, identity: Identity) -> Self {
        Self {
            has_thin_walls: parsed.has_thin_walls,
            speed: parsed
                .tick_duration_ms
                .map_or_default(|duration| Speed::TicksPerSecond(1000.0 / duration)),
            notices: parsed.warnings.into_iter().map(Notice::Format).collect(),
            ..Self::new(parsed.maze, title, Origin::Inline, identity)
        }
    }

    /// Restores a stored maze. `maze` is its unpacked form, if that is at hand.
    pub(crate) fn from_content(
        content: &MazeContent,
        maze: Option<Maze>,
        title: &str,
        identity: Identity,
    ) -> Result<Self> {
        let packed = if maze.is_some() { OnceCell::new() } else { content.packed.clone().into() };
        let maze = maze.map_or_else(|| packed::unpack(&content.packed), Ok)?;
        let (grid, document) = (maze.grid(), Self::new(maze.clone(), title, Origin::Inline, identity));
        let has_odd_sides = [grid.width(), grid.height()].iter().all(|side| *side >= 3 && side % 2 == 1);
        Ok(Self {
            packed,
            is_lattice: document.is_lattice || content.lattice && has_odd_sides,
            has_thin_walls: content.thin_walls,
            scenario: content.scenario.clone(),
            ..document
        })
    }

    /// Returns the tiles and the endpoints.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// Returns a number that increases whenever the open maze changes or is replaced.
    pub fn maze_revision(&self) -> u32 {
        self.maze_revision
    }

    /// Returns the id that the maze has had since its creation, or since a conflict made it a copy.
    pub fn id(&self) -> &MazeId {
        &self.identity.id
    }

    /// Returns the maze's name.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Returns `true` if the maze is cells with walls between them.
    pub fn is_lattice(&self) -> bool {
        self.is_lattice
    }

    /// Returns how a link refers to the maze.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// Returns the symbols of the text that the maze was parsed from, while it is unedited.
    pub fn symbols(&self) -> &[Symbol] {
        self.text.as_ref().map_or(&[], |text| &text.symbols)
    }

    /// Returns the maze as JSON, which says whether it has thin walls.
    pub fn to_json(&self) -> String {
        json::write_with(&self.maze, WriteOptions { has_thin_walls: self.has_thin_walls && self.is_lattice })
    }

    pub(crate) fn maze_mut(&mut self) -> &mut Maze {
        self.maze_revision += 1;
        self.packed.take();
        &mut self.maze
    }

    /// Returns the cell at the tile `position`, on a lattice.
    pub(crate) fn get_cell(&self, position: Point) -> Option<Point> {
        (self.is_lattice && position.x & position.y & 1 == 1)
            .then_some(Point::new(position.x / 2, position.y / 2))
    }

    /// Records that the user has changed the maze, which now exists nowhere else.
    pub(crate) fn mark_edited(&mut self) {
        if self.origin != Origin::Inline && self.identity.status != Some(Status::Saved) {
            self.title += ", edited";
        }
        self.origin = Origin::Inline;
        (self.text, self.file_name, self.scenario, self.notices) = (None, None, Rc::default(), Vec::new());
        self.request_save();
    }

    /// Requests that the current state be stored in "My mazes".
    pub(crate) fn request_save(&mut self) {
        (self.identity.status, self.identity.is_dirty) = (Some(Status::Saved), true);
    }

    /// Requests that an unedited maze be stored, if a URL cannot restore it.
    pub(crate) fn request_cache_if_needed(&mut self) {
        let is_needed = !self.scenario.is_empty() || self.origin == Origin::Inline && !self.fits_in_url();
        if self.identity.status.is_none() && is_needed {
            (self.identity.status, self.identity.is_dirty) = (Some(Status::Cached), true);
        }
    }

    pub(crate) fn rename(&mut self, title: &str) {
        let title: String = title.trim().chars().take(MAX_TITLE_CHARS).collect();
        if !title.is_empty() && title != self.title {
            self.title = title;
            self.request_save();
        }
    }

    /// Takes `other`'s maze, keeping this document's identity and title. Returns the previous state.
    pub(crate) fn replace_content(&mut self, other: Self) -> Self {
        let (identity, title) = (self.identity.clone(), self.title.clone());
        std::mem::replace(self, Self { identity, title, maze_revision: self.maze_revision + 1, ..other })
    }

    /// Returns the packed maze, unless computing it would block the main thread.
    pub(crate) fn try_pack(&self) -> Option<&Rc<str>> {
        if self.maze.grid().area() <= MAX_SYNC_PACK_TILES { Some(self.pack()) } else { self.packed.get() }
    }

    fn pack(&self) -> &Rc<str> {
        self.packed.get_or_init(|| packed::pack(&self.maze).into())
    }

    /// Returns `true` if the address bar can hold the maze itself now.
    pub(crate) fn fits_in_url(&self) -> bool {
        let area = self.maze.grid().area();
        let is_short = |packed: &Rc<str>| packed.len() + URL_OVERHEAD_LEN <= url::MAX_LINK_LEN;
        area <= MAX_SYNC_PACK_TILES || area <= MAX_URL_TILES && self.packed.get().is_some_and(is_short)
    }

    /// Returns a link to `page` that opens this maze in any browser, with `options` appended.
    /// Fails if it would be too long.
    pub(crate) fn format_link(&self, page: &str, options: Pairs) -> Result<String> {
        let pair = |name: &str, value: &str| (name.to_owned(), value.to_owned());
        let source = match &self.origin {
            Origin::Gallery(name) => vec![pair("gallery", name)],
            Origin::Generated(recipe) => {
                let parameters = RecipeParameter::list(recipe).into_iter();
                let changed =
                    parameters.zip(RecipeParameter::list(&Recipe::default())).filter(|(a, b)| a != b);
                let changed =
                    changed.map(|(own, _)| Parameter::Recipe(own)).map(|own| (own.name(), own.value()));
                [pair("generate", &recipe.generator.to_string())].into_iter().chain(changed).collect()
            }
            Origin::Inline => {
                let thin = Vec::from_iter(self.has_thin_walls.then(|| pair("thin", "1")));
                let format =
                    |first| url::format_link(page, &[vec![first], thin.clone(), options.clone()].concat());
                let is_small = (self.maze.grid().area() as usize) < url::MAX_REQUEST_LEN;
                let readable =
                    is_small.then(|| format(pair("maze", &json::write(&self.maze)))).transpose()?;
                let readable = readable.filter(|link| link.len() <= url::MAX_REQUEST_LEN);
                return readable.map_or_else(|| format(pair("packed", self.pack())), Ok);
            }
        };
        url::format_link(page, &[source, self.get_moved_endpoints().to_pairs(), options].concat())
    }

    /// Returns the endpoints if a parameter has moved them, and otherwise none.
    pub(crate) fn get_moved_endpoints(&self) -> Endpoints {
        if self.has_moved_endpoints { Endpoints::from_maze(&self.maze) } else { Endpoints::default() }
    }
}

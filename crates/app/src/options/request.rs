//! Everything that one link, form or script call asks for.

use clew::generate::{Generator, Recipe};
use clew::maze::{Maze, Point};
use serde::{Deserialize, Serialize};

use super::values::{RawParameter, format_points};
use super::{Options, Pairs, Parameter, ParameterError, RecipeParameter, url};
use crate::gallery::{self, Entry};
use crate::store::MazeId;
use crate::{Notice, Result};

const MAX_UNKNOWN_PARAMETER_NOTICES: usize = 3;

/// Where a requested maze comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum MazeSource {
    /// The text of the `maze` parameter.
    Inline(String),
    /// The text of the `packed` parameter.
    Packed(String),
    /// A built-in maze.
    Gallery(&'static Entry),
    /// The built-in image, which has to be fetched and scanned.
    GalleryImage,
    /// A generator, with the options' size, seed and braid.
    Generated(Generator),
    /// A maze in this browser's database.
    Saved(MazeId),
}

/// Replacements for a maze's start, its exits, or both.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Endpoints {
    /// The new start.
    pub start: Option<Point>,
    /// The new exits.
    pub exits: Option<Vec<Point>>,
}

impl Endpoints {
    /// Returns the start and the exits of `maze`.
    pub(crate) fn from_maze(maze: &Maze) -> Self {
        Self { start: Some(maze.start()), exits: Some(maze.exits().to_vec()) }
    }

    /// Returns `maze` with these endpoints. Fails if one is a wall or outside the grid.
    pub(crate) fn apply(&self, maze: &Maze) -> Result<Maze> {
        if *self == Self::default() {
            return Ok(maze.clone());
        }
        let exits = self.exits.as_deref().unwrap_or(maze.exits()).to_vec();
        Ok(maze.with_endpoints(self.start.unwrap_or(maze.start()), exits)?)
    }

    pub(crate) fn to_pairs(&self) -> Pairs {
        let start = self.start.map(|start| ("start".to_owned(), format_points(&[start])));
        start
            .into_iter()
            .chain(self.exits.as_ref().map(|exits| ("end".to_owned(), format_points(exits))))
            .collect()
    }
}

/// Parameters that are each valid. Whether they suit the maze is checked when the request is applied.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// The maze to open, if any.
    pub source: Option<MazeSource>,
    /// Where to move the start and the exits.
    pub endpoints: Endpoints,
    /// The options to set, in order.
    pub parameters: Vec<Parameter>,
    /// The tick to show. [`LAST_TICK`](crate::LAST_TICK) is the end.
    pub tick: Option<u32>,
    /// Whether to play.
    pub play: Option<bool>,
    /// Whether a generated maze's construction is replayed.
    pub replays_generation: bool,
    /// Whether an inline or packed maze has thin walls, which its tiles do not show.
    pub has_thin_walls: bool,
    /// A notice for each of a link's parameters that was ignored.
    pub notices: Vec<Notice>,
}

impl Request {
    /// Parses `link`: a URL from any host, or only its parameters. An unknown name adds a notice.
    ///
    /// # Errors
    /// If a value is invalid, or the link names several mazes.
    ///
    /// ```
    /// use clew_app::options::{Options, Request};
    ///
    /// let request = Request::from_link("https://example.org/?gallery=island&algorithm=astar")?;
    /// assert_eq!(request.apply_to(Options::default()).run.algorithm.to_string(), "astar");
    /// # Ok::<(), clew_app::Error>(())
    /// ```
    pub fn from_link(link: &str) -> Result<Self> {
        let (mut request, pairs) = (Self::default(), url::parse_pairs(link)?);
        if pairs.iter().any(|(name, _)| name == "generate") {
            // A link omits defaults, and must give the same maze whatever was generated before.
            request.parameters = RecipeParameter::list(&Recipe::default()).map(Parameter::Recipe).into();
        }
        for (name, value) in pairs {
            match request.add(&name, value) {
                Err(ParameterError::UnknownName(name)) => {
                    let is_tracker = name.starts_with("utm_") || name.ends_with("clid");
                    if !is_tracker && request.notices.len() < MAX_UNKNOWN_PARAMETER_NOTICES {
                        request.notices.push(Notice::UnknownParameter(name));
                    }
                }
                result => result?,
            }
        }
        Ok(request)
    }

    /// Parses the `pairs` of a form or a script call.
    ///
    /// # Errors
    /// If a name is unknown, a value is invalid, or they name several mazes.
    pub fn from_pairs(pairs: Pairs) -> Result<Self> {
        let mut request = Self::default();
        for (name, value) in pairs {
            request.add(&name, value)?;
        }
        Ok(request)
    }

    fn add(&mut self, name: &str, text: String) -> std::result::Result<(), ParameterError> {
        let raw = RawParameter { name, value: text.trim() };
        match name {
            "maze" => self.set_source(MazeSource::Inline(text))?,
            "packed" => self.set_source(MazeSource::Packed(raw.value.to_owned()))?,
            "saved" => self.set_source(MazeSource::Saved(MazeId(raw.value.to_owned())))?,
            "generate" => self.set_source(MazeSource::Generated(raw.parse_variant()?))?,
            "gallery" => {
                let mut names = gallery::ENTRIES.iter().map(|entry| entry.name).chain([gallery::IMAGE_NAME]);
                let entry = gallery::ENTRIES.get(raw.parse_index(&mut names)?);
                self.set_source(entry.map_or(MazeSource::GalleryImage, MazeSource::Gallery))?;
            }
            "start" => match raw.parse_points()?[..] {
                [start] => self.endpoints.start = Some(start),
                _ => return Err(raw.invalid("one tile")),
            },
            "end" => self.endpoints.exits = Some(raw.parse_points()?),
            "tick" if raw.value == "end" => self.tick = Some(crate::LAST_TICK),
            "tick" => {
                let tick = raw.parse_or(0, RawParameter::parse_u32);
                self.tick = Some(tick.map_err(|_| raw.invalid("a whole number from 0, or end"))?);
            }
            "play" => self.play = Some(raw.parse_flag()?),
            "thin" => self.has_thin_walls = raw.parse_flag()?,
            "watch" => self.replays_generation = raw.parse_flag()?,
            _ => self.parameters.push(Parameter::parse(name, raw.value)?),
        }
        Ok(())
    }

    fn set_source(&mut self, source: MazeSource) -> std::result::Result<(), ParameterError> {
        self.source.replace(source).map_or(Ok(()), |_| Err(ParameterError::MultipleSources))
    }

    /// Returns `options` with this request's parameters set.
    pub fn apply_to(&self, mut options: Options) -> Options {
        self.parameters.iter().for_each(|&parameter| options.set(parameter));
        options
    }

    /// Returns `true` if it moves an endpoint or sets a parameter that sends the run back to tick 0.
    pub(crate) fn restarts_run(&self) -> bool {
        self.endpoints != Endpoints::default()
            || self.parameters.iter().any(|parameter| !matches!(parameter, Parameter::Display(_)))
    }

    /// Returns `true` if it does more than name a maze.
    pub(crate) fn has_run_or_display_options(&self) -> bool {
        self.tick.is_some()
            || self.parameters.iter().any(|parameter| !matches!(parameter, Parameter::Recipe(_)))
    }
}

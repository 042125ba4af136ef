//! The built-in mazes, each made to show one thing, and the lessons that use them.
//!
//! ```
//! let island = clew_app::gallery::find_entry("island").expect("it is built in");
//! assert_eq!(island.build_maze()?.grid().width(), 37);
//! # Ok::<(), clew::Error>(())
//! ```

pub mod lessons;

use clew::Result;
use clew::format::json;
use clew::generate::{Generator, Recipe};
use clew::maze::Maze;

/// The `gallery` parameter of the one built-in maze that is an image.
pub const IMAGE_NAME: &str = "sketch";
/// That maze's title.
pub const IMAGE_TITLE: &str = "Pen and paper";
/// The URL of its image, relative to the page.
pub const IMAGE_PATH: &str = "gallery/sketch.jpg";

/// Returns the entry whose `gallery` parameter is `name`.
pub fn find_entry(name: &str) -> Option<&'static Entry> {
    ENTRIES.iter().find(|entry| entry.name == name)
}

/// Returns the maze that a link without one shows.
pub fn first_visit_entry() -> &'static Entry {
    find_entry("garden").expect("it is built in")
}

/// A built-in maze.
#[derive(Debug, PartialEq)]
pub struct Entry {
    /// Its `gallery` parameter.
    pub name: &'static str,
    /// Its name on the page.
    pub title: &'static str,
    /// One sentence on what it shows.
    pub description: &'static str,
    source: Source,
}

#[derive(Debug, PartialEq)]
enum Source {
    Json(&'static str),
    /// For a maze that is too large to embed.
    Recipe(Recipe),
}

impl Entry {
    /// Returns `true` if it is shown as cells with thin walls, as a contest's mazes are built.
    pub fn has_thin_walls(&self) -> bool {
        self.name == "micromouse"
    }

    /// Parses or generates the maze.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn build_maze(&self) -> Result<Maze> {
        match &self.source {
            Source::Json(text) => Ok(json::read(text)?.maze),
            Source::Recipe(recipe) => Ok(recipe.generate()?.maze),
        }
    }
}

/// The gallery, in the order shown.
pub const ENTRIES: &[Entry] = &[
    Entry {
        name: "first-steps",
        title: "First steps",
        description: "Small enough to follow by hand, with a loop and a few dead ends.",
        source: Source::Json(include_str!("../../../../www/gallery/first-steps.json")),
    },
    Entry {
        name: "garden",
        title: "Hedge garden",
        description: "Long alleys and some loops: Trémaux gets out, though not by the shortest way.",
        source: Source::Json(include_str!("../../../../www/gallery/garden.json")),
    },
    Entry {
        name: "classic",
        title: "Classic",
        description: "No loops, so there is a single route and every solver finds it.",
        source: Source::Json(include_str!("../../../../www/gallery/classic.json")),
    },
    Entry {
        name: "winding",
        title: "Long and winding",
        description: "The route wanders so far that A* searches nearly everything.",
        source: Source::Json(include_str!("../../../../www/gallery/winding.json")),
    },
    Entry {
        name: "loops",
        title: "All loops",
        description: "Without a dead end to turn it back, Trémaux relies on its marks.",
        source: Source::Json(include_str!("../../../../www/gallery/loops.json")),
    },
    Entry {
        name: "island",
        title: "Island",
        description: "The walls around the exit touch no others, so a hand on the wall never gets there.",
        source: Source::Json(include_str!("../../../../www/gallery/island.json")),
    },
    Entry {
        name: "rocks",
        title: "Rocky field",
        description: "Open ground, where knowing which way the exit lies saves most of the work.",
        source: Source::Json(include_str!("../../../../www/gallery/rocks.json")),
    },
    Entry {
        name: "cup",
        title: "The cup",
        description: "A trap for A*: it heads for the exit, and fills the cup before it gets round.",
        source: Source::Json(include_str!("../../../../www/gallery/cup.json")),
    },
    Entry {
        name: "wrong-turn",
        title: "Wrong turn",
        description: "A trap for Trémaux: the exit is 4 steps away, and it takes 700.",
        source: Source::Json(include_str!("../../../../www/gallery/wrong-turn.json")),
    },
    Entry {
        name: "no-route",
        title: "No way through",
        description: "Nothing joins the start to the exit. See how each solver finds that out.",
        source: Source::Json(include_str!("../../../../www/gallery/no-route.json")),
    },
    Entry {
        name: "mud",
        title: "Mud",
        description: "A step costs up to 9 in the bog, so the straight way is not the cheapest.",
        source: Source::Json(include_str!("../../../../www/gallery/mud.json")),
    },
    Entry {
        name: "micromouse",
        title: "Micromouse",
        description: "A contest layout of 16 × 16 cells: any of the 4 in the middle finishes.",
        source: Source::Json(include_str!("../../../../www/gallery/micromouse.json")),
    },
    Entry {
        name: "large",
        title: "The big one",
        description: "201 × 201 tiles. Zoom out for the shape of a search, and in for its numbers.",
        source: Source::Recipe(Recipe {
            generator: Generator::Backtracker,
            width: 201,
            height: 201,
            seed: 1,
            braid: 0.05,
        }),
    },
];

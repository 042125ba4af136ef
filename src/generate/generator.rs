//! The list of generators, with their names and descriptions.

use strum::{Display, IntoStaticStr, VariantArray};

use crate::option::impl_named_variants;

/// A maze generation algorithm. `Display` and `FromStr` use the kebab-case name, such as `hunt-and-kill`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Generator {
    /// Randomized depth-first search.
    #[default]
    Backtracker,
    /// Randomized Prim's algorithm.
    Prim,
    /// Randomized Kruskal's algorithm.
    Kruskal,
    /// Wilson's algorithm: loop-erased random walks.
    Wilson,
    /// Eller's algorithm.
    Eller,
    /// Recursive division.
    Division,
    /// Sidewinder.
    Sidewinder,
    /// Hunt-and-kill.
    HuntAndKill,
    /// Rooms and corridors, from binary space partitioning.
    Rooms,
    /// Caves, from a cellular automaton.
    Cave,
    /// Random rectangular obstacles.
    Obstacles,
    /// Terrain costs, from value noise.
    Terrain,
}

impl_named_variants!(Generator, "generate");

impl Generator {
    /// Returns the display name, such as "Recursive division".
    pub fn title(self) -> &'static str {
        match self {
            Self::Backtracker => "Backtracker",
            Self::Prim => "Prim",
            Self::Kruskal => "Kruskal",
            Self::Wilson => "Wilson",
            Self::Eller => "Eller",
            Self::Division => "Recursive division",
            Self::Sidewinder => "Sidewinder",
            Self::HuntAndKill => "Hunt and kill",
            Self::Rooms => "Rooms",
            Self::Cave => "Cave",
            Self::Obstacles => "Obstacles",
            Self::Terrain => "Terrain",
        }
    }

    /// Returns one sentence on the method and its result.
    pub fn description(self) -> &'static str {
        match self {
            Self::Backtracker => "Digs on until stuck, then backs up: long, winding corridors.",
            Self::Prim => "Grows outwards from one cell: many short dead ends.",
            Self::Kruskal => "Opens walls in random order until all the pieces are one.",
            Self::Wilson => "Random walks with their loops erased: every maze is equally likely.",
            Self::Eller => "One row at a time, remembering only which cells are joined.",
            Self::Division => "Splits each chamber with a wall that has one gap.",
            Self::Sidewinder => "Runs east, with one way north from each run.",
            Self::HuntAndKill => "Digs on until stuck, then hunts for a new place to start.",
            Self::Rooms => "A dungeon of rooms and the corridors between them.",
            Self::Cave => "Random rock, smoothed into caverns and joined by tunnels.",
            Self::Obstacles => "An open field strewn with rocks.",
            Self::Terrain => "Hills that cost up to 9 a step, and peaks that cannot be crossed.",
        }
    }

    /// Returns `true` if the maze is a spanning tree of cells, unless braided. The others generate open areas.
    pub fn generates_corridors(self) -> bool {
        !matches!(self, Self::Rooms | Self::Cave | Self::Obstacles | Self::Terrain)
    }
}

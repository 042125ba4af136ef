//! The list of algorithms, and the types that describe them.

use strum::{Display, IntoStaticStr, VariantArray};

use crate::option::impl_named_variants;

/// A maze-solving algorithm. `Display` and `FromStr` use its name in links and scripts.
///
/// ```
/// use clew::solve::Algorithm;
///
/// assert_eq!("bfs".parse(), Ok(Algorithm::BreadthFirst));
/// assert_eq!(Algorithm::AStar.to_string(), "astar");
/// assert_eq!(Algorithm::AStar.title(), "A*");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Algorithm {
    /// Trémaux's method with marks on tiles.
    #[default]
    Tremaux,
    /// Trémaux's original method, with marks at the ends of passages.
    TremauxPassages,
    /// Tarry's traversal.
    Tarry,
    /// The right-hand wall follower.
    RightHand,
    /// The left-hand wall follower.
    LeftHand,
    /// A* search.
    #[strum(serialize = "astar")]
    AStar,
    /// Dijkstra's algorithm, or uniform-cost search.
    Dijkstra,
    /// Breadth-first search.
    #[strum(serialize = "bfs")]
    BreadthFirst,
    /// Depth-first search.
    #[strum(serialize = "dfs")]
    DepthFirst,
    /// Greedy best-first search.
    Greedy,
    /// Bidirectional A* search.
    Bidirectional,
    /// Jump point search.
    #[strum(serialize = "jps")]
    JumpPointSearch,
    /// Dead-end filling.
    DeadEndFilling,
}

impl_named_variants!(Algorithm, "algorithm");

impl Algorithm {
    /// The same value as [`Algorithm::AStar`].
    pub const ASTAR: Self = Self::AStar;

    /// Returns an iterator over all algorithms, in menu order.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        Self::VARIANTS.iter().copied()
    }

    /// Returns the algorithm whose [`name`](Self::name) is `name`, ignoring ASCII case.
    pub fn from_name(name: &str) -> Option<Self> {
        name.parse().ok()
    }

    /// Returns the name used in links and scripts, such as `astar`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Returns `true` if the algorithm also searches backward from the exits.
    #[inline(always)]
    pub fn is_bidirectional(self) -> bool {
        self == Self::Bidirectional
    }

    /// Returns `true` if a tile's successors are jump points instead of its neighbors.
    #[inline(always)]
    pub fn uses_jumps(self) -> bool {
        self == Self::JumpPointSearch
    }
}

/// What an algorithm does in one tick, which determines the contents of its recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AlgorithmKind {
    /// Moves one tile, observing only the adjacent tiles and its own marks.
    Walker(MarkingScheme),
    /// Closes and expands one tile from the open set.
    Search(ExpansionOrder),
    /// Fills one dead end.
    Filling,
}

/// Where a walker puts its marks, and what they mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkingScheme {
    /// A tile is marked once on entry, and again on backtracking out of it.
    Tiles,
    /// Ports (the ends of passages) are marked. The passages marked once form a path to the start.
    Passages,
    /// Ports are marked. Each junction's port of first arrival is the next edge on a path to the start.
    FirstArrivals,
    /// A tile is marked on its first and second visits, for display only: the walker never reads the marks.
    VisitCount,
}

impl MarkingScheme {
    /// Returns `true` if the marks are on ports instead of tiles.
    pub const fn marks_ports(self) -> bool {
        matches!(self, Self::Passages | Self::FirstArrivals)
    }
}

/// Which open tile a search expands next. This is the only difference between the five basic searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExpansionOrder {
    /// A*: the lowest f = g + weight × h.
    LowestF,
    /// Dijkstra: the lowest g.
    LowestG,
    /// Greedy best-first: the lowest h.
    LowestH,
    /// Breadth-first: first in, first out.
    Fifo,
    /// Depth-first: the first open neighbor of the most recently closed tile that has one.
    Lifo,
}

impl ExpansionOrder {
    /// Returns `true` if the order depends on a heuristic.
    pub const fn is_informed(self) -> bool {
        matches!(self, Self::LowestF | Self::LowestH)
    }
}

/// Identifies a field of [`Settings`](super::Settings) other than the algorithm. `Display` and `FromStr` use
/// its name in links and scripts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[allow(missing_docs)]
pub enum AlgorithmOption {
    Heading,
    WalkSeed,
    Diagonals,
    DiagonalCost,
    Heuristic,
    Weight,
    #[strum(serialize = "order")]
    NeighborOrder,
    #[strum(serialize = "ties")]
    TieBreak,
}

impl_named_variants!(AlgorithmOption, "option");

/// One of an algorithm's numbered rules.
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    /// The statement of the rule.
    pub text: &'static str,
    /// The explanation of a tick that applies the rule, with `{name}` placeholders for that tick's values.
    pub template: &'static str,
}

//! Each algorithm's metadata and constructor. Menus, explanations and tests are derived from this registry.

use super::AlgorithmKind::{self, Filling, Search, Walker};
use super::search::{best_first, bidirectional, dead_end_filling, jump_points};
use super::solver::DynSolver;
use super::walk::{self, tarry, tremaux, tremaux_passages, wall_follower};
use super::{Algorithm, AlgorithmOption, ExpansionOrder, MarkingScheme, Rule, Settings, Workspace};
use crate::maze::Maze;
use crate::memory::AllocError;

pub(super) struct AlgorithmInfo {
    title: &'static str,
    description: &'static str,
    kind: AlgorithmKind,
    rules: &'static [Rule],
    /// The approximate time of one tick, where a tick of A* takes 1.
    pub work_per_tick: u32,
    pub create_solver: SolverFactory,
}

type SolverFactory = fn(&Maze, &Settings, &mut Workspace) -> Result<Box<dyn DynSolver>, AllocError>;

impl AlgorithmInfo {
    const fn best_first(title: &'static str, description: &'static str, order: ExpansionOrder) -> Self {
        let (kind, rules) = (Search(order), best_first::rules(order));
        Self { title, description, kind, rules, work_per_tick: 1, create_solver: best_first::create_solver }
    }
}

impl Algorithm {
    pub(super) fn info(self) -> &'static AlgorithmInfo {
        match self {
            Self::Tremaux => &AlgorithmInfo {
                title: "Trémaux (tiles)",
                description: "Chalks each tile it enters, and chalks it again on the way back.",
                kind: Walker(MarkingScheme::Tiles),
                rules: &tremaux::RULES,
                work_per_tick: 1,
                create_solver: walk::create_solver::<tremaux::Tremaux>,
            },
            Self::TremauxPassages => &AlgorithmInfo {
                title: "Trémaux (passages)",
                description: "The original method: chalks the mouths of passages, and never walks one a third time.",
                kind: Walker(MarkingScheme::Passages),
                rules: &tremaux_passages::RULES,
                work_per_tick: 4,
                create_solver: walk::create_solver::<tremaux_passages::TremauxPassages>,
            },
            Self::Tarry => &AlgorithmInfo {
                title: "Tarry",
                description: "Never the same way twice, and back the way it first came only as a last resort.",
                kind: Walker(MarkingScheme::FirstArrivals),
                rules: &tarry::RULES,
                work_per_tick: 4,
                create_solver: walk::create_solver::<tarry::Tarry>,
            },
            Self::RightHand => &AlgorithmInfo {
                title: "Right hand on the wall",
                description: "Keeps its right hand on the wall. Needs no chalk, but can circle for ever.",
                kind: Walker(MarkingScheme::VisitCount),
                rules: &wall_follower::RULES,
                work_per_tick: 1,
                create_solver: walk::create_solver::<wall_follower::RightHand>,
            },
            Self::LeftHand => &AlgorithmInfo {
                title: "Left hand on the wall",
                description: "Keeps its left hand on the wall. Needs no chalk, but can circle for ever.",
                kind: Walker(MarkingScheme::VisitCount),
                rules: &wall_follower::RULES,
                work_per_tick: 1,
                create_solver: walk::create_solver::<wall_follower::LeftHand>,
            },
            Self::AStar => {
                &const {
                    AlgorithmInfo::best_first(
                        "A*",
                        "Adds the cost so far to a guess of the rest, and tries the lowest sum first.",
                        ExpansionOrder::LowestF,
                    )
                }
            }
            Self::Dijkstra => {
                &const {
                    AlgorithmInfo::best_first(
                        "Dijkstra",
                        "Spreads out from the start, the cheapest tile first.",
                        ExpansionOrder::LowestG,
                    )
                }
            }
            Self::BreadthFirst => {
                &const {
                    AlgorithmInfo::best_first(
                        "Breadth-first",
                        "Spreads out one move at a time, blind to what the ground costs.",
                        ExpansionOrder::Fifo,
                    )
                }
            }
            Self::DepthFirst => {
                &const {
                    AlgorithmInfo::best_first(
                        "Depth-first",
                        "Goes as deep as it can before it tries anything else.",
                        ExpansionOrder::Lifo,
                    )
                }
            }
            Self::Greedy => {
                &const {
                    AlgorithmInfo::best_first(
                        "Greedy best-first",
                        "Always tries the tile that looks nearest to the exit.",
                        ExpansionOrder::LowestH,
                    )
                }
            }
            Self::Bidirectional => &AlgorithmInfo {
                title: "Bidirectional A*",
                description: "Two A* searches, one from each end, that meet.",
                kind: Search(ExpansionOrder::LowestF),
                rules: &bidirectional::RULES,
                work_per_tick: 4,
                create_solver: bidirectional::create_solver,
            },
            Self::JumpPointSearch => &AlgorithmInfo {
                title: "Jump point search",
                description: "A* that leaps along straight lines, and stops only where a turn could matter.",
                kind: Search(ExpansionOrder::LowestF),
                rules: &jump_points::RULES,
                work_per_tick: 8,
                create_solver: jump_points::create_solver,
            },
            Self::DeadEndFilling => &AlgorithmInfo {
                title: "Dead-end filling",
                description: "Fills in dead ends until only routes and loops are left.",
                kind: Filling,
                rules: &dead_end_filling::RULES,
                work_per_tick: 1,
                create_solver: dead_end_filling::create_solver,
            },
        }
    }

    /// Returns the display name, such as "A*".
    pub fn title(self) -> &'static str {
        self.info().title
    }

    /// Returns a one-line description.
    pub fn description(self) -> &'static str {
        self.info().description
    }

    /// Returns what the algorithm does in one tick.
    pub fn kind(self) -> AlgorithmKind {
        self.info().kind
    }

    /// Returns the algorithm's rules, in order.
    pub fn rules(self) -> &'static [Rule] {
        self.info().rules
    }

    /// Returns `true` if the algorithm is an [`AlgorithmKind::Walker`].
    pub fn is_walker(self) -> bool {
        matches!(self.kind(), Walker(_))
    }

    /// Returns `true` if `option` can affect the algorithm's ticks or its result.
    pub fn uses(self, option: AlgorithmOption) -> bool {
        use AlgorithmOption::*;
        match (self.kind(), option) {
            (Walker(_), Heading | WalkSeed) => true,
            (Search(_), Diagonals | DiagonalCost | NeighborOrder) => true,
            (Search(order), Heuristic) => order.is_informed(),
            (Search(order), Weight) => order == ExpansionOrder::LowestF,
            (Search(order), TieBreak) => !matches!(order, ExpansionOrder::Fifo | ExpansionOrder::Lifo),
            _ => false,
        }
    }
}

//! Heuristics: h, the estimated cost from a tile to the nearest goal, in integer cost units.

use crate::maze::{Direction, Point};
use crate::solve::{DiagonalCost, Heuristic};

/// With more goals than this, h is the distance to their bounding box.
const MAX_INDIVIDUAL_GOALS: usize = 16;

/// The costs of moves onto unit-cost floor. They are integers, so that equal sums compare exactly equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveCosts {
    pub straight: u32,
    pub diagonal: u32,
}

impl MoveCosts {
    pub fn new(diagonal_cost: DiagonalCost) -> Self {
        match diagonal_cost {
            // 577 / 408 equals √2 to six significant digits.
            DiagonalCost::Sqrt2 => Self { straight: 408, diagonal: 577 },
            DiagonalCost::Rounded => Self { straight: 5, diagonal: 7 },
            DiagonalCost::One => Self { straight: 1, diagonal: 1 },
        }
    }
}

/// A heuristic whose values are integers.
pub trait IntegerHeuristic {
    /// Returns h at `point`.
    fn estimate(&self, point: Point) -> u32;
}

/// A heuristic for one goal. All but the Euclidean are linear combinations of dx + dy and max(dx, dy).
#[derive(Clone, Copy, Debug)]
pub struct SingleGoalHeuristic {
    goal: Point,
    sum_coefficient: u32,
    max_coefficient: u32,
}

impl SingleGoalHeuristic {
    /// Returns `true` if h is a multiple of dx + dy, which includes h = 0.
    pub fn is_manhattan(self) -> bool {
        self.max_coefficient == 0
    }

    /// Returns h at `point`. Requires [`is_manhattan`](Self::is_manhattan).
    #[inline(always)]
    pub fn manhattan(&self, point: Point) -> u32 {
        let (dx, dy) = abs_delta(point, self.goal);
        self.sum_coefficient * (dx + dy)
    }

    /// Returns the change in [`manhattan`](Self::manhattan) over a straight move in `direction` to `point`.
    #[inline(always)]
    pub fn manhattan_change(&self, direction: Direction, point: Point) -> i32 {
        let is_closer = match direction {
            Direction::North => point.y >= self.goal.y,
            Direction::East => point.x <= self.goal.x,
            Direction::South => point.y <= self.goal.y,
            _ => point.x >= self.goal.x,
        };
        if is_closer { -(self.sum_coefficient as i32) } else { self.sum_coefficient as i32 }
    }

    #[inline(always)]
    fn estimate_delta(&self, (dx, dy): (u32, u32)) -> u32 {
        self.sum_coefficient * (dx + dy) + self.max_coefficient * dx.max(dy)
    }
}

impl IntegerHeuristic for SingleGoalHeuristic {
    #[inline(always)]
    fn estimate(&self, point: Point) -> u32 {
        self.estimate_delta(abs_delta(point, self.goal))
    }
}

#[derive(Clone, Debug)]
enum Goals {
    Single,
    Multiple(Vec<Point>),
    BoundingBox { min: Point, max: Point },
}

/// Any heuristic, for any set of goals.
#[derive(Clone, Debug)]
pub struct GeneralHeuristic {
    /// The coefficients, and the first goal.
    single_goal: SingleGoalHeuristic,
    goals: Goals,
    /// The move costs, if the heuristic is Euclidean.
    euclidean: Option<MoveCosts>,
}

impl GeneralHeuristic {
    /// If `heuristic` is `None`, h is 0 everywhere. `goals` must not be empty.
    pub fn new(heuristic: Option<Heuristic>, move_costs: MoveCosts, goals: &[Point]) -> Self {
        let MoveCosts { straight, diagonal } = move_costs;
        let (sum_coefficient, max_coefficient) = match heuristic {
            None | Some(Heuristic::Euclidean) => (0, 0),
            Some(Heuristic::Auto | Heuristic::Manhattan) => (straight, 0),
            Some(Heuristic::Diagonal) => (0, straight),
            Some(Heuristic::Octile) => (diagonal - straight, 2 * straight - diagonal),
        };
        let single_goal = SingleGoalHeuristic { goal: goals[0], sum_coefficient, max_coefficient };
        let corner = |select: fn(u32, u32) -> u32| {
            let combine =
                |corner: Point, goal: &Point| Point::new(select(corner.x, goal.x), select(corner.y, goal.y));
            goals.iter().fold(goals[0], combine)
        };
        let goals = match goals.len() {
            count if count == 1 || heuristic.is_none() => Goals::Single,
            ..=MAX_INDIVIDUAL_GOALS => Goals::Multiple(goals.to_vec()),
            _ => Goals::BoundingBox { min: corner(u32::min), max: corner(u32::max) },
        };
        Self {
            single_goal,
            goals,
            euclidean: (heuristic == Some(Heuristic::Euclidean)).then_some(move_costs),
        }
    }

    /// Returns `true` if h is always an integer.
    #[inline(always)]
    pub fn is_integer(&self) -> bool {
        self.euclidean.is_none()
    }

    /// Returns an equivalent [`SingleGoalHeuristic`], if there is one.
    #[inline(always)]
    pub fn as_single_goal(&self) -> Option<SingleGoalHeuristic> {
        (matches!(self.goals, Goals::Single) && self.is_integer()).then_some(self.single_goal)
    }

    /// Returns h at `point`, which need not be an integer.
    #[inline(never)]
    pub fn estimate_f64(&self, point: Point) -> f64 {
        let distance_to = |goal: Point| self.estimate_delta(abs_delta(point, goal));
        match &self.goals {
            Goals::Single => distance_to(self.single_goal.goal),
            Goals::Multiple(goals) => {
                goals.iter().map(|&goal| distance_to(goal)).fold(f64::INFINITY, f64::min)
            }
            Goals::BoundingBox { min, max } => {
                distance_to(Point::new(point.x.clamp(min.x, max.x), point.y.clamp(min.y, max.y)))
            }
        }
    }

    /// Returns h for a goal that is `dx` columns and `dy` rows away.
    #[inline(always)]
    pub fn estimate_delta(&self, (dx, dy): (u32, u32)) -> f64 {
        let Some(move_costs) = self.euclidean else {
            return self.single_goal.estimate_delta((dx, dy)).into();
        };
        let squared_distance = f64::from(dx).powi(2) + f64::from(dy).powi(2);
        // A distance of n × √2 must equal the cost of n diagonal moves, as it does in exact arithmetic.
        let diagonal_count = (squared_distance / 2.0).sqrt();
        if move_costs == MoveCosts::new(DiagonalCost::Sqrt2) && diagonal_count.fract() == 0.0 {
            return diagonal_count * f64::from(move_costs.diagonal);
        }
        squared_distance.sqrt() * f64::from(move_costs.straight)
    }
}

/// Requires [`is_integer`](GeneralHeuristic::is_integer).
impl IntegerHeuristic for GeneralHeuristic {
    #[inline(always)]
    fn estimate(&self, point: Point) -> u32 {
        match &self.goals {
            Goals::Single => self.single_goal.estimate(point),
            Goals::Multiple(goals) => goals
                .iter()
                .fold(u32::MAX, |h, &goal| h.min(self.single_goal.estimate_delta(abs_delta(point, goal)))),
            Goals::BoundingBox { .. } => self.estimate_f64(point) as u32,
        }
    }
}

/// Returns `(|dx|, |dy|)` between `a` and `b`.
#[inline(always)]
fn abs_delta(a: Point, b: Point) -> (u32, u32) {
    ((a.x as i32 - b.x as i32).unsigned_abs(), (a.y as i32 - b.y as i32).unsigned_abs())
}

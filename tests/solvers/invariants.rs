//! Properties that hold for every solver on every maze.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashSet};

use clew::run::Run;
use clew::solve::Algorithm::{self, *};
use clew::solve::{
    AlgorithmKind, AlgorithmOption, Heuristic, Settings, Solution, SolverDriver, Status, solve,
};
use strum::VariantArray;

use crate::reference::{Coord, ReferenceProblem, to_coord, to_point};
use crate::strategies::{any_case, check_property};

const CASES_PER_ALGORITHM: u32 = 2000;

/// A complete run, and the reference model of its problem.
struct Fixture<'a> {
    algorithm: Algorithm,
    problem: ReferenceProblem<'a>,
    run: &'a Run,
    solution: &'a Solution,
}

impl Fixture<'_> {
    /// Returns the walker's position after each tick, from 0.
    fn positions(&self) -> Vec<Coord> {
        self.run.ticks().map(|snapshot| to_coord(snapshot.position.unwrap())).collect()
    }
}

/// Runs `property` on random mazes and options for each of `algorithms`.
#[track_caller]
fn check_invariant(algorithms: &[Algorithm], property: impl Fn(&Fixture)) {
    for &algorithm in algorithms {
        check_property(CASES_PER_ALGORITHM, any_case(algorithm, 1..=17, 1..=13), |case| {
            let run = Run::complete(&case.maze, &case.settings).unwrap();
            let problem = ReferenceProblem::new(&case.maze, &case.settings);
            property(&Fixture { algorithm, problem, run: &run, solution: run.solution().unwrap() });
            Ok(())
        });
    }
}

/// Compares costs to within the error of approximating √2 by 577 / 408.
fn is_approx_equal(actual: f64, expected: f64) -> bool {
    (actual - expected).abs() <= 2e-6 * expected
}

#[test]
fn generated_cases_cover_every_category() {
    for algorithm in Algorithm::all() {
        let categories = RefCell::new(BTreeSet::new());
        check_invariant(&[algorithm], |Fixture { problem, .. }| {
            categories.borrow_mut().insert(match problem.optimal_cost() {
                None => "no route",
                Some(0.0) => "start on an exit",
                _ if problem.exits.len() > 16 => "many exits",
                _ => "a route",
            });
        });
        assert_eq!(categories.borrow().len(), 4, "{algorithm} covered only {categories:?}");
    }
}

#[test]
fn status_matches_reachability() {
    check_invariant(Algorithm::VARIANTS, |Fixture { algorithm, problem, solution, .. }| {
        let optimal_cost = problem.optimal_cost();
        match solution.status {
            Status::Found => assert!(optimal_cost.is_some()),
            Status::NoRoute => assert!(optimal_cost.is_none()),
            status => assert!(status == Status::Looping && matches!(algorithm, RightHand | LeftHand)),
        }
        assert_eq!(solution.route.is_some(), solution.status == Status::Found);
        assert!(optimal_cost != Some(0.0) || (solution.status, solution.tick_count) == (Status::Found, 0));
    });
}

#[test]
fn result_is_exposed_only_from_last_tick() {
    check_invariant(Algorithm::VARIANTS, |Fixture { run, solution, .. }| {
        assert_eq!(run.state(u32::MAX), run.state(solution.tick_count));
        if let Some(previous_tick) = solution.tick_count.checked_sub(1) {
            assert!(run.summary(previous_tick).is_none() && run.route_at(previous_tick).is_none());
        }
    });
}

#[test]
fn route_is_simple_legal_path_with_reported_cost() {
    check_invariant(Algorithm::VARIANTS, |Fixture { problem, solution, .. }| {
        let Some(route) = &solution.route else { return };
        let path: Vec<Coord> = route.points.iter().copied().map(to_coord).collect();
        assert_eq!(path[0], problem.start);
        assert_eq!(path.iter().position(|coord| problem.exits.contains(coord)), Some(path.len() - 1));
        assert_eq!(path.iter().collect::<HashSet<_>>().len(), path.len(), "{path:?}");
        assert!(path.array_windows().all(|&[from, to]| problem.neighbors(from).contains(&to)), "{path:?}");
        let expected_cost: f64 = path.array_windows().map(|&[from, to]| problem.move_cost(from, to)).sum();
        assert!((route.cost - expected_cost).abs() < 1e-9);
    });
}

#[test]
fn route_is_optimal_unless_a_reason_is_given() {
    check_invariant(Algorithm::VARIANTS, |Fixture { algorithm, problem, solution, .. }| {
        let (Some(route), settings) = (&solution.route, problem.settings) else { return };
        let must_be_optimal = match algorithm {
            AStar | Bidirectional | JumpPointSearch => {
                settings.heuristic == Heuristic::Auto && settings.weight <= 1.0
            }
            _ => matches!(algorithm, Dijkstra | DeadEndFilling),
        };
        let claims_optimality = settings.suboptimality_reason(problem.maze).is_none();
        assert!(claims_optimality || !must_be_optimal);
        assert!(!claims_optimality || is_approx_equal(route.cost, problem.optimal_cost().unwrap()));
    });
}

#[test]
fn breadth_first_minimizes_move_count() {
    check_invariant(&[BreadthFirst], |Fixture { problem, solution, .. }| {
        let move_count = solution.route.as_ref().map(|route| route.move_count().into());
        assert_eq!(move_count, problem.min_path_cost(|_, _| 1.0));
    });
}

#[test]
fn optimal_route_matches_reference_cost() {
    check_invariant(Algorithm::VARIANTS, |Fixture { problem, run, solution, .. }| {
        let (actual, expected) = (run.optimal_route().map(|route| route.cost), problem.optimal_cost());
        assert_eq!(actual.is_some(), expected.is_some());
        let Some((actual, expected)) = actual.zip(expected) else { return };
        assert!(is_approx_equal(actual, expected));
        let is_optimal = solution.route.as_ref().is_some_and(|route| is_approx_equal(route.cost, expected));
        assert_eq!(run.summary(u32::MAX).unwrap().outcome.is_suboptimal(), !is_optimal);
    });
}

#[test]
fn solution_is_independent_of_recording_and_tick_budget() {
    check_invariant(Algorithm::VARIANTS, |&Fixture { ref problem, solution, .. }| {
        assert_eq!(&solve(problem.maze, problem.settings).unwrap(), solution);
        let mut driver = SolverDriver::new(problem.maze, problem.settings).unwrap();
        let single_stepped = std::iter::repeat_with(|| driver.advance(1, None).unwrap()).flatten().next();
        assert_eq!(single_stepped.as_ref(), Some(solution));
    });
}

#[test]
fn unused_options_do_not_affect_solution() {
    check_invariant(Algorithm::VARIANTS, |&Fixture { algorithm, ref problem, solution, .. }| {
        let (mut settings, defaults) = (*problem.settings, Settings::of(algorithm));
        for option in AlgorithmOption::VARIANTS.iter().filter(|&&option| !algorithm.uses(option)) {
            match option {
                AlgorithmOption::Heading => settings.heading = defaults.heading,
                AlgorithmOption::WalkSeed => settings.walk_seed = defaults.walk_seed,
                AlgorithmOption::Diagonals => settings.diagonals = defaults.diagonals,
                AlgorithmOption::DiagonalCost => settings.diagonal_cost = defaults.diagonal_cost,
                AlgorithmOption::Heuristic => settings.heuristic = defaults.heuristic,
                AlgorithmOption::Weight => settings.weight = defaults.weight,
                AlgorithmOption::NeighborOrder => settings.neighbor_order = defaults.neighbor_order,
                AlgorithmOption::TieBreak => settings.tie_break = defaults.tie_break,
            }
        }
        assert_eq!(&solve(problem.maze, &settings).unwrap(), solution);
    });
}

/// Returns every fifth tick of `run`, and its last tick.
fn sample_ticks(run: &Run) -> impl Iterator<Item = u32> {
    (0..run.last_tick()).step_by(5).chain([run.last_tick()])
}

#[test]
fn explanations_are_well_formed() {
    check_invariant(Algorithm::VARIANTS, |Fixture { algorithm, run, .. }| {
        for tick in sample_ticks(run) {
            let explanation = run.explain(&run.snapshot(tick));
            let text = &explanation.text;
            assert!(text.ends_with('.') && !text.contains(['{', '}']), "{text}");
            assert!(["  ", " .", " ,"].iter().all(|pattern| !text.contains(pattern)), "{text}");
            assert!(explanation.rule_indices.iter().all(|&index| index < algorithm.rules().len()));
            assert!(tick == 0 || !explanation.rule_indices.is_empty());
        }
    });
}

#[test]
fn trace_has_one_complete_row_per_tick() {
    check_invariant(Algorithm::VARIANTS, |Fixture { run, .. }| {
        let trace = run.trace();
        assert_eq!((trace.row(0), trace.row(run.last_tick() + 1)), (None, None));
        for tick in sample_ticks(run).filter(|&tick| tick > 0) {
            let row = trace.row(tick).unwrap();
            assert_eq!((row.tick(), row.cells().len()), (tick, trace.column_names().len()));
        }
    });
}

#[test]
fn next_decision_tick_advances_until_last_tick() {
    check_invariant(Algorithm::VARIANTS, |Fixture { run, .. }| {
        assert!(sample_ticks(run).all(|tick| run.next_decision_tick(tick) > tick || tick == run.last_tick()));
    });
}

#[test]
fn marking_walkers_traverse_each_directed_edge_at_most_once() {
    check_invariant(&[Tremaux, TremauxPassages, Tarry], |fixture| {
        let (problem, positions) = (&fixture.problem, fixture.positions());
        let edges: HashSet<(Coord, Coord)> =
            positions.array_windows().map(|&[from, to]| (from, to)).collect();
        assert_eq!(edges.len(), positions.len() - 1);
        if problem.optimal_cost().is_none() {
            assert_eq!(positions.last(), Some(&problem.start));
            let has_all_out_edges =
                |&from: &Coord| problem.neighbors(from).iter().all(|&to| edges.contains(&(from, to)));
            assert!(fixture.algorithm == Tremaux || positions.iter().all(has_all_out_edges));
        }
    });
}

#[test]
fn tremaux_tiles_marked_once_form_simple_path_to_walker() {
    check_invariant(&[Tremaux], |fixture| {
        let (floor, mut path) = (fixture.problem.floor_coords(), Vec::new());
        for (tick, position) in (0..).zip(fixture.positions()) {
            path.truncate(path.iter().position(|&coord| coord == position).unwrap_or(path.len()));
            path.push(position);
            let is_marked_once =
                |coord: &&Coord| fixture.run.tile_state(to_point(**coord), tick).mark_count == 1;
            assert_eq!(floor.iter().filter(is_marked_once).count(), path.len());
            assert!(path.iter().all(|coord| is_marked_once(&coord)));
        }
    });
}

#[test]
fn no_route_records_whole_reachable_region() {
    // A bidirectional search terminates as soon as either open set is empty.
    let algorithms: Vec<Algorithm> =
        Algorithm::all().filter(|algorithm| !algorithm.is_bidirectional()).collect();
    check_invariant(&algorithms, |Fixture { algorithm, problem, run, solution }| {
        if solution.status != Status::NoRoute {
            return;
        }
        let region = run.reachable_region(u32::MAX);
        assert_eq!(region.is_some(), algorithm.uses_jumps() || algorithm.kind() == AlgorithmKind::Filling);
        let tile_count = region.map_or(solution.explored_count, |region| region.tick_count());
        assert_eq!(tile_count as usize, problem.path_costs(|_, _| 1.0).len());
    });
}

/// A* with weight 0 is the same search as Dijkstra's, but uses the heap instead of a bucket queue.
#[test]
fn bucket_queues_and_heap_close_tiles_in_same_order() {
    check_property(150, any_case(AStar, 20..=90, 20..=90), |case| {
        let Settings { diagonals, diagonal_cost, neighbor_order, .. } = case.settings;
        let with_buckets = Settings { diagonals, diagonal_cost, neighbor_order, ..Settings::of(Dijkstra) };
        let with_heap = Settings { algorithm: AStar, weight: 0.0, ..with_buckets };
        let closed_tiles = |settings| {
            let run = Run::complete(&case.maze, &settings).unwrap();
            (1..=run.last_tick()).map(|tick| run.recording().closed_at(tick)).collect::<Vec<_>>()
        };
        assert!(closed_tiles(with_buckets) == closed_tiles(with_heap));
        Ok(())
    });
}

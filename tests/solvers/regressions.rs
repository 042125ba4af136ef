//! Mazes on which other solvers are known to fail, from `regressions.json`.

use clew::format::json;
use clew::run::Run;
use clew::solve::{Algorithm, Settings, Status};
use serde::Deserialize;

#[derive(Deserialize)]
struct Regression {
    description: String,
    maze: serde_json::Value,
    diagonals: String,
    /// Rounded to four decimal places, or `None` if there is no route.
    optimal_cost: Option<f64>,
    /// If absent, a wall follower may either find a route or loop.
    wall_follower_status: Option<String>,
}

#[test]
fn every_algorithm_solves_regression_cases() {
    for case in serde_json::from_str::<Vec<Regression>>(include_str!("regressions.json")).unwrap() {
        let maze = json::read(&case.maze.to_string()).unwrap().maze;
        let diagonals = case.diagonals.parse().unwrap();
        for algorithm in Algorithm::all() {
            let settings = Settings { diagonals, ..Settings::of(algorithm) };
            if settings.effective_diagonals() != diagonals || settings.validate(maze.grid()).is_err() {
                continue;
            }
            let state = Run::complete(&maze, &settings).unwrap().state(u32::MAX);
            let context = format!("{algorithm}: {}", case.description);
            if matches!(algorithm, Algorithm::RightHand | Algorithm::LeftHand) {
                if let Some(expected_status) = &case.wall_follower_status {
                    assert_eq!(&state.status.to_string(), expected_status, "{context}");
                }
                if state.status == Status::Looping {
                    continue;
                }
            }
            assert_eq!(
                state.optimal_cost.map(|cost| (cost * 1e4).round() / 1e4),
                case.optimal_cost,
                "{context}"
            );
            assert!(
                state.cost == state.optimal_cost || settings.suboptimality_reason(&maze).is_some(),
                "{context}"
            );
        }
    }
}

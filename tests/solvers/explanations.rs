//! Snapshots of the text that users see: rules, explanations, trace tables and summaries.

use std::fmt::Write;

use clew::format::json;
use clew::maze::{Diagonals, Maze};
use clew::run::Run;
use clew::solve::{Algorithm, Settings};
use insta::assert_snapshot;

/// Has a cycle, dead ends, and a wall that is not connected to the border.
const CYCLIC_MAZE: &str = "{start: [0, 0], end: [4, 2], map: ['...*.', '.*...', '...*.', '.**.*']}";
const DISCONNECTED_MAZE: &str = "{start: [0, 0], end: [3, 0], map: ['..*.']}";

fn parse_maze(text: &str) -> Maze {
    json::read(text).unwrap().maze
}

/// Returns the summary of `run`, preceded by one line for each tick from `first_tick`.
fn format_transcript(run: &Run, first_tick: u32) -> String {
    let mut text = String::new();
    for snapshot in run.ticks().skip(first_tick as usize) {
        let explanation = run.explain(&snapshot);
        writeln!(text, "{} {:?} {}", snapshot.tick, explanation.rule_indices, explanation.text).unwrap();
    }
    let summary = run.summary(run.last_tick()).unwrap();
    writeln!(text, "{} ({}): {}", summary.outcome.title(), summary.move_rules, summary.outcome).unwrap();
    let metrics = summary.metrics.iter().map(|metric| format!("{}: {}", metric.label, metric.value));
    text + &metrics.collect::<Vec<_>>().join(", ") + "\n"
}

#[test]
fn rules_and_explanations_match_snapshot() {
    let maze = parse_maze(CYCLIC_MAZE);
    for algorithm in Algorithm::all() {
        let mut text = format!("{}: {}\n", algorithm.title(), algorithm.description());
        for (index, rule) in algorithm.rules().iter().enumerate() {
            writeln!(text, "[{index}] {}", rule.text).unwrap();
        }
        let run = Run::complete(&maze, &Settings::of(algorithm)).unwrap();
        assert_snapshot!(algorithm.name(), text + "\n" + &format_transcript(&run, 0));
    }
}

#[test]
fn weighted_diagonal_search_matches_snapshot() {
    let maze =
        parse_maze("{start: [0, 0], end: [2, 2], map: ['...', '...', '...'], costs: ['131', '399', '191']}");
    let settings =
        Settings { diagonals: Diagonals::CornerCutting, weight: 1.5, ..Settings::of(Algorithm::AStar) };
    let run = Run::complete(&maze, &settings).unwrap();
    assert_snapshot!(format_transcript(&run, 0) + "\n" + &run.trace().to_tsv());
}

#[test]
fn terminations_match_snapshot() {
    use Algorithm::*;
    let mut text = String::new();
    for (maze, algorithms) in [
        (DISCONNECTED_MAZE, &[Tremaux, RightHand, AStar, Bidirectional, DeadEndFilling][..]),
        ("{start: [0, 0], end: [2, 0], map: ['.*.']}", &[Tremaux]),
        ("{start: [0, 0], end: [0, 0], map: ['..']}", &[Tremaux, AStar]),
        ("{start: [0, 0], end: [1, 1], map: ['...', '...', '...']}", &[Tremaux, RightHand]),
    ] {
        for &algorithm in algorithms {
            let run = Run::complete(&parse_maze(maze), &Settings::of(algorithm)).unwrap();
            writeln!(text, "{algorithm} on {maze}\n{}", format_transcript(&run, run.last_tick())).unwrap();
        }
    }
    assert_snapshot!(text);
}

#[test]
fn trace_tables_match_snapshot() {
    let tables = [Algorithm::Tremaux, Algorithm::AStar, Algorithm::DeadEndFilling].map(|algorithm| {
        Run::complete(&parse_maze(CYCLIC_MAZE), &Settings::of(algorithm)).unwrap().trace().to_tsv()
    });
    assert_snapshot!(tables.join("\n"));
}

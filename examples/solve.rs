//! Solves a maze file in any text format: `cargo run --example solve -- FILE [ALGORITHM]`.

use std::error::Error;
use std::process::ExitCode;

use clew::format::{self, ImportOptions, ParsedFile};
use clew::run::Run;
use clew::solve::{Algorithm, Settings};
use clew::text::format_integer;

fn main() -> ExitCode {
    solve_file().inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn solve_file() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().ok_or("usage: solve FILE [ALGORITHM]")?;
    let algorithm = arguments.next().map_or(Ok(Algorithm::AStar), |name| name.parse())?;

    let bytes = std::fs::read(&path).map_err(|error| format!("Cannot read {path}: {error}"))?;
    let ParsedFile::Maze(reading) = format::import(&bytes, &ImportOptions::default())? else {
        return Err(format!("{path} is a Moving AI scenario, not a maze.").into());
    };
    let parsed = reading.parsed;
    parsed.warnings.iter().for_each(|warning| eprintln!("{warning}"));

    let run = Run::complete(&parsed.maze, &Settings::of(algorithm))?;
    let summary = run.summary(run.last_tick()).expect("a complete run has a summary");
    println!("{}. {}", summary.outcome.title(), summary.outcome);
    for metric in summary.metrics.iter() {
        println!("{}: {}", metric.label, format_integer(metric.value));
    }
    Ok(())
}

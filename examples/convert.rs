//! Reads a maze file in any supported format and prints it in another. Warnings go to standard error.
//!
//!     cargo run --example convert -- FILE [json | text | micromouse | moving-ai | maz]

use std::error::Error;
use std::io::Write;
use std::process::ExitCode;

use clew::format::{self, FileFormat, ImportOptions, ParsedFile, WriteOptions};

const USAGE: &str = "usage: convert FILE [json | text | micromouse | moving-ai | maz]";

fn main() -> ExitCode {
    let Err(error) = convert_file() else { return ExitCode::SUCCESS };
    eprintln!("{error}");
    ExitCode::FAILURE
}

fn convert_file() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let bytes = std::fs::read(arguments.next().ok_or(USAGE)?)?;
    let output_format = arguments.next().map_or(Ok(FileFormat::Text), |name| name.parse()).or(Err(USAGE))?;

    match format::import(&bytes, &ImportOptions::default())? {
        ParsedFile::Maze(reading) => {
            let parsed = reading.parsed;
            if reading.is_ambiguous {
                eprint!("This reading is ambiguous. ");
            }
            parsed.warnings.iter().for_each(|warning| eprintln!("{warning}"));
            let options = WriteOptions { has_thin_walls: parsed.has_thin_walls };
            std::io::stdout().write_all(&format::write(&parsed.maze, output_format, options)?)?;
        }
        ParsedFile::Scenario(scenario) => {
            for entry in scenario.entries {
                println!("{} to {}: {}", entry.start, entry.goal, entry.optimal_length);
            }
        }
    }
    Ok(())
}

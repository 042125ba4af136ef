//! Reads a maze from a file in any supported format.
//!
//! ```text
//! bytes → detect the format → parse it → symbol grid → assign roles and endpoints → reading
//! ```
//!
//! Each step records its decisions in a `Context`. A decision with a close rival makes the reading ambiguous,
//! and adds the options that select the rival. Rivals are then read by running the same steps again.

mod binary;
mod candidate;
mod cell_flags;
mod cell_list;
mod classify;
mod code;
mod context;
mod declarations;
mod field;
mod layout;
mod margins;
mod moving_ai;
mod options;
mod plain;
mod reading;
mod source_text;
mod spreadsheet;
mod symbol_grid;
mod table;
mod text;
mod tiled;
mod xml;

use std::borrow::Cow;

use self::context::{Alternative, Context};
pub use self::options::{CoordinateOrder, ImportOptions, LineRange, TableLayout};
pub use self::reading::{ImportError, ParsedFile, Reading, RivalReading, SourceExcerpt};
use super::{ParsedMaze, Scenario};
use crate::{Result, limits};

const MAX_RIVALS: usize = 4;

/// The result of one attempt.
enum Content {
    Maze(ParsedMaze),
    Scenario(Scenario),
}

/// Reads `bytes` in any supported format, which is detected from the content. `options` replaces inferences.
///
/// Returns the best reading, which may be [ambiguous](Reading::is_ambiguous), or a scenario.
///
/// # Errors
/// [`ImportError`] if `bytes` is truncated, damaged, in an unsupported format or not a maze, if an endpoint is
/// invalid, if a [limit](crate::limits) is exceeded, or if allocation fails.
///
/// # Examples
/// ```
/// use clew::format::{self, ImportOptions, ParsedFile};
///
/// let ParsedFile::Maze(reading) = format::import(b"1,A,1\n1,0,B\n1,1,1", &ImportOptions::default())? else {
///     unreachable!()
/// };
/// assert!(!reading.is_ambiguous);
/// assert_eq!(reading.parsed.warnings[0].to_string(), "“1” was taken for wall.");
/// # Ok::<(), clew::Error>(())
/// ```
pub fn import(bytes: &[u8], options: &ImportOptions) -> Result<ParsedFile, ImportError> {
    let mut context = Context::new(options);
    let mut parsed = match read_content(bytes, &mut context) {
        Ok(Content::Maze(parsed)) => parsed,
        Ok(Content::Scenario(scenario)) => return Ok(ParsedFile::Scenario(scenario)),
        Err(error) => {
            return Err(ImportError { error: error.into(), excerpt: context.excerpt, parts: context.parts });
        }
    };
    let is_ambiguous = !context.ambiguities.is_empty();
    parsed.warnings = [context.ambiguities, context.warnings].concat();
    Ok(ParsedFile::Maze(Box::new(Reading {
        rivals: if is_ambiguous { read_rivals(bytes, context.alternatives, &parsed) } else { Vec::new() },
        parsed,
        is_ambiguous,
        parts: context.parts,
        part_index: context.part_index,
        coordinate_order: context.coordinate_order,
        source: context.excerpt,
        used_lines: context.used_lines,
    })))
}

/// Returns `bytes` decoded as UTF-8, or as UTF-16 if they start with its byte order mark.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

fn read_content(bytes: &[u8], context: &mut Context) -> Result<Content> {
    limits::TEXT_BYTES.check(bytes.len() as u64)?;
    if bytes.starts_with(b"PK\x03\x04") {
        return text::read(&spreadsheet::render(bytes, context)?, context);
    }
    match binary::parse(bytes, context)? {
        Some(symbol_grid) => classify::build_maze(symbol_grid, context).map(Content::Maze),
        None => text::read(&decode(bytes), context),
    }
}

/// Returns the readings of the first `alternatives` that succeed and differ from `best` and from each other.
fn read_rivals(bytes: &[u8], alternatives: Vec<Alternative>, best: &ParsedMaze) -> Vec<RivalReading> {
    let mut rivals: Vec<RivalReading> = Vec::new();
    for Alternative { label, options } in alternatives.into_iter().take(MAX_RIVALS) {
        if let Ok(Content::Maze(ParsedMaze { maze, has_thin_walls, .. })) =
            read_content(bytes, &mut Context::new(&options))
            && maze != best.maze
            && rivals.iter().all(|rival| rival.maze != maze)
        {
            rivals.push(RivalReading { label, options, maze, has_thin_walls });
        }
    }
    rivals
}

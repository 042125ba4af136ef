//! Helpers shared by the format tests.

use clew::format::{self, ImportOptions, ParsedFile, ParsedMaze, Reading, Scenario};
use clew::maze::{Maze, Point, WALL};

/// Returns `maze` on one line, with `/` between rows, `#` for wall, `S` and `E` for endpoints, and digits for costs.
pub fn format_maze(maze: &Maze) -> String {
    let grid = maze.grid();
    let format_tile = |point: Point| match grid.get(point) {
        WALL => '#',
        _ if point == maze.start() => 'S',
        _ if maze.is_endpoint(point) => 'E',
        1 => '.',
        cost => char::from(b'0' + cost),
    };
    let format_row = |y| (0..grid.width()).map(|x| format_tile(Point::new(x, y))).collect::<String>();
    (0..grid.height()).map(format_row).collect::<Vec<_>>().join("/")
}

pub fn format_warnings(parsed: &ParsedMaze) -> Vec<String> {
    parsed.warnings.iter().map(ToString::to_string).collect()
}

pub fn import_text(text: &str) -> clew::Result<ParsedFile> {
    Ok(format::import(text.as_bytes(), &ImportOptions::default())?)
}

#[track_caller]
pub fn read_with(input: impl AsRef<[u8]>, options: &ImportOptions) -> Reading {
    match format::import(input.as_ref(), options) {
        Ok(ParsedFile::Maze(reading)) => *reading,
        other => {
            let error = other.err().map(|it| it.error);
            panic!("expected a maze from:\n{}\n{error:?}", String::from_utf8_lossy(input.as_ref()))
        }
    }
}

#[track_caller]
pub fn read(input: impl AsRef<[u8]>) -> Reading {
    read_with(input, &ImportOptions::default())
}

#[track_caller]
pub fn parse_maze(text: &str) -> ParsedMaze {
    read(text).parsed
}

#[track_caller]
pub fn parse_scenario(text: &str) -> Scenario {
    match import_text(text) {
        Ok(ParsedFile::Scenario(scenario)) => scenario,
        other => panic!("expected a scenario from:\n{text}\n{other:?}"),
    }
}

/// Parses `text`, and returns the result of [`format_maze`] or the error message.
pub fn describe_result(text: &str) -> String {
    match import_text(text) {
        Ok(ParsedFile::Maze(reading)) => format_maze(&reading.parsed.maze),
        Ok(ParsedFile::Scenario(_)) => "scenario".into(),
        Err(error) => error.to_string(),
    }
}

/// Asserts that each of `texts` parses as `expected`, which is in the notation of [`format_maze`].
#[track_caller]
pub fn assert_all_parse_as(texts: impl IntoIterator<Item = String>, expected: &str) {
    let results = texts.into_iter().map(|text| (describe_result(&text), text));
    let failures: Vec<String> = results
        .filter(|(actual, _)| actual != expected)
        .map(|(actual, text)| format!("{text:?}\n  is {actual}"))
        .collect();
    assert!(failures.is_empty(), "expected {expected}, but\n{}", failures.join("\n"));
}

/// Asserts that parsing `text` fails with a message that contains `expected`.
#[track_caller]
pub fn assert_error_contains(text: &str, expected: &str) {
    let message = import_text(text).expect_err(text).to_string();
    assert!(message.contains(expected), "{text}: {message}");
}

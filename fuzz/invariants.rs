//! The invariants that hold for any input: no parser panics, and every parsed maze round-trips.

use clew::format::{
    self, FileFormat, ImportOptions, LineRange, ParsedFile, RoleOverride, Scenario, SymbolRole, TableLayout,
    WriteOptions, packed,
};
use clew::maze::{FLOOR, Grid, Maze, Point};
use strum::VariantArray;

/// Larger mazes are legal, but would slow the fuzzer.
const MAX_CHECKED_AREA: u64 = 10_000;

/// As [`check_bytes`].
pub fn check_text(text: &str) {
    check_bytes(text.as_bytes());
}

/// Imports `bytes` and checks the result. Then imports them again with options that depend on their length.
pub fn check_bytes(bytes: &[u8]) {
    let (mut options, seed) = (ImportOptions::default(), bytes.len());
    match format::import(bytes, &options) {
        Ok(ParsedFile::Maze(reading)) => {
            let parsed = &reading.parsed;
            assert_round_trips(&parsed.maze);
            assert!(if reading.is_ambiguous {
                !parsed.warnings.is_empty()
            } else {
                reading.rivals.is_empty()
            });
            if let Some(symbol) = parsed.symbols.get(seed % parsed.symbols.len().max(1)) {
                let role = SymbolRole::VARIANTS[seed / 7 % SymbolRole::VARIANTS.len()];
                options.roles.push(RoleOverride { symbol: symbol.text.clone(), role });
            }
        }
        Ok(ParsedFile::Scenario(scenario)) => check_against_empty_map(&scenario),
        Err(_) => {}
    }
    match seed % 6 {
        0 => options.lines = Some(LineRange { first: seed / 6 % 4, last: seed / 24 % 9 }),
        1 => options.part_index = Some(seed / 6 % 3),
        2 => {
            options.layout =
                Some([TableLayout::WallFlags, TableLayout::WallList, TableLayout::Tiles][seed / 6 % 3])
        }
        3 => options.is_margin_floor = Some(seed / 6 % 2 == 0),
        4 => options.wall = Some(vec!["#".into(), "1".into()]),
        _ => {}
    }
    let _ = format::import(bytes, &options);
}

fn check_against_empty_map(scenario: &Scenario) {
    let (width, height) = (scenario.entries[0].map_width, scenario.entries[0].map_height);
    if (1..=MAX_CHECKED_AREA).contains(&(u64::from(width) * u64::from(height))) {
        let grid = Grid::filled(width, height, FLOOR).unwrap();
        let _ = scenario.check_map(&Maze::new(grid, Point::new(0, 0), vec![Point::new(0, 0)]).unwrap(), None);
    }
}

/// Returns one of `tokens` for each of `bytes`, so that random input reaches deep into one parser.
pub fn build_text(bytes: &[u8], tokens: &[&str]) -> String {
    bytes.iter().map(|&byte| tokens[usize::from(byte) % tokens.len()]).collect()
}

/// Asserts that `maze` round-trips through every format that can store it.
pub fn assert_round_trips(maze: &Maze) {
    if u64::from(maze.grid().area()) > MAX_CHECKED_AREA {
        return;
    }
    let packed_text = packed::pack(maze);
    assert!(!packed_text.ends_with('_'));
    assert_eq!(packed::unpack(&packed_text).as_ref(), Ok(maze));
    assert_eq!(packed::unpack_bytes(&packed::pack_bytes(maze)).as_ref(), Ok(maze));
    for &format in FileFormat::VARIANTS {
        let Ok(bytes) = format::write(maze, format, WriteOptions::default()) else { continue };
        let (text, result) =
            (String::from_utf8_lossy(&bytes), format::import(&bytes, &ImportOptions::default()));
        let Ok(ParsedFile::Maze(reading)) = result else { panic!("rejected:\n{text}") };
        let parsed = reading.parsed;
        // A `.maz` has no flag for a post.
        if format == FileFormat::Maz {
            continue;
        }
        assert!(parsed.maze.grid() == maze.grid(), "different grid:\n{text}");
        let has_same_endpoints = parsed.maze.start() == maze.start()
            && maze.exits().iter().all(|&exit| parsed.maze.is_endpoint(exit));
        assert!(has_same_endpoints || format == FileFormat::MovingAi, "different endpoints:\n{text}");
    }
}

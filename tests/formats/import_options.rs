//! Ambiguous readings, their rivals, and the options that settle them.

use clew::format::{self, CoordinateOrder, ImportOptions, LineRange, ParseWarning, SourceExcerpt};
use clew::maze::Point;
use insta::assert_snapshot;

use crate::forms::{write_tmx, write_xlsx};
use crate::support::{format_maze, read, read_with};

/// Returns the cause, the best reading and each rival, after checking that the rival's options select it.
#[track_caller]
fn describe_ambiguity(input: impl AsRef<[u8]>) -> String {
    let reading = read(&input);
    assert!(reading.is_ambiguous, "{}", format_maze(&reading.parsed.maze));
    let mut lines = vec![reading.parsed.warnings[0].to_string(), format_maze(&reading.parsed.maze)];
    for rival in reading.rivals {
        assert_eq!(read_with(&input, &rival.options).parsed.maze, rival.maze);
        lines.push(format!("{}: {}", rival.label, format_maze(&rival.maze)));
    }
    lines.join("\n")
}

#[track_caller]
fn read_exact(input: impl AsRef<[u8]>, options: ImportOptions) -> String {
    let reading = read_with(input, &options);
    assert!(!reading.is_ambiguous, "{:?}", reading.parsed.warnings);
    format_maze(&reading.parsed.maze)
}

#[test]
fn uncertain_roles_are_ambiguous() {
    assert_snapshot!(describe_ambiguity("1 0 0 0\n1 1 0 1\n0 1 0 0\n1 1 1 1"), @"
    “0” was taken for wall, but could mean something else.
    S###/..#./#.##/...E
    Only “1” as wall: #S../##.#/.#.E/####
    ");
    assert_snapshot!(describe_ambiguity("#####\n#S~E#\n#~~.#\n#...#\n#####"), @"
    “~” was taken for floor, but could mean something else.
    #####/#S.E#/#...#/#...#/#####
    “~” as wall: #####/#S#E#/###.#/#...#/#####
    ");
    assert_snapshot!(describe_ambiguity("[[1, 1, 2, 1], [1, 1, 1, 1]]\nstart = (0, 0)\nend = (0, 3)"), @"
    “2” was taken for wall, but could mean something else.
    S.#E/....
    Only “1” as wall: ##S#/####
    Digits as costs: S.2E/....
    ");
    assert_snapshot!(describe_ambiguity("NaN,1,1,1\n1,S,0,1\n1,0,E,1\n1,1,1,1"), @"
    “nan” was taken for floor, but could mean something else.
    .###/#S.#/#.E#/####
    “nan” as wall: ####/#S.#/#.E#/####
    ");
    assert_snapshot!(describe_ambiguity("1,,1,1\n1,S,0,1\n1,0,0,1\n1,0,E,1\n1,1,1,1"), @"
    “ ” was taken for floor, but could mean something else.
    #.##/#S.#/#..#/#.E#/####
    “ ” as wall: ####/#S.#/#..#/#.E#/####
    ");
    assert_snapshot!(describe_ambiguity("P2 3 2 255 254 205 254 254 0 254"), @"
    “gray” was taken for wall, but could mean something else.
    S#./.#E
    “gray” is floor: S../.#E
    ");
    assert_snapshot!(describe_ambiguity(write_tmx("Layer 1", 3, 2, [0, 5, 0, 0, 0, 0].into_iter())), @"
    This map does not say which tiles block the way.
    S#./..E
    Empty tiles are walls: #S#/###
    ");
}

#[test]
fn uncertain_shapes_are_ambiguous() {
    assert_snapshot!(describe_ambiguity("1,0\n1,1\n1,2\n3,3\n3,2"), @"
    Each pair of numbers was taken for a wall, in a maze of 4 × 4.
    S#../.#../.#.#/..E#
    As (row, column): S.../###./..../.E##
    ");
    assert_snapshot!(describe_ambiguity("#####S.##.E#####"), @"
    The rows are not marked, so the tiles were taken for a square of 4 × 4.
    ####/#S.#/#.E#/####
    ");
    assert_snapshot!(describe_ambiguity("  S  #\n  ## #\n     E"), @"
    An indent of 2 characters was left out.
    S..#/##.#/...E
    Blank margin is floor: ..S..#/..##.#/.....E
    ");
    assert_snapshot!(describe_ambiguity("S #\n# #\n    E"), @"
    Only lines 1 to 2 were taken for the maze.
    S#/##
    Lines 1 to 3: S#./##./..E
    ");
    assert_snapshot!(describe_ambiguity("S   #\n#    \n    E"), @"
    Each two characters were taken for one tile.
    S.#/#../..E
    One character per tile: S...#/#..../....E
    ");
    assert_snapshot!(describe_ambiguity("S,,,\n# exported today\nX,X,X,\n,,,\nE,X,,"), @"
    Only lines 3 to 5 were taken for the maze.
    ###S/..../E#..
    ");
    assert_snapshot!(describe_ambiguity("#######\n#S..E.#\n##.####"), @"
    The bottom wall is open, so the file may be cut short.
    #######/#S..E.#/##.####
    ");
    assert_snapshot!(describe_ambiguity("4 5\n#####\n#S.E#\n#####"), @"
    The text gives a size of 4 by 5, but its rows make 5 × 3.
    #####/#S.E#/#####
    ");
}

#[test]
fn few_positive_numbers_could_be_costs() {
    assert_snapshot!(describe_ambiguity("1,1,5,1\n1,9,5,1\n1,1,1,1"), @"
    “1” was taken for wall, but could mean something else.
    ##S#/#E.#/####
    Only “5” as wall: ..#./.E#./...S
    Digits as costs: S.5./.95./...E
    ");
}

#[test]
fn wall_list_in_json_has_the_declared_size() {
    let walls = [(1, 0), (1, 1), (1, 2), (3, 1), (3, 2)];
    let lists =
        [walls.map(|(x, y)| format!("[{x}, {y}]")), walls.map(|(x, y)| format!("{{y: {y}, x: {x}}}"))];
    for list in lists {
        let text =
            format!("{{width: 5, height: 4, start: [0, 1], goal: [4, 3], walls: [{}]}}", list.join(", "));
        assert_eq!(format_maze(&read(text).parsed.maze), ".#.../S#.#./.#.#./....E");
    }
}

#[test]
fn wall_option_makes_every_other_symbol_floor() {
    let with_walls = |symbols: &[&str]| ImportOptions {
        wall: Some(symbols.iter().map(|&symbol| symbol.into()).collect()),
        ..ImportOptions::default()
    };
    let text = "S~~#\n2T~.\n#T.E";
    assert_eq!(read_exact(text, with_walls(&["T", "#"])), "S..#/.#../##.E");
    assert_eq!(read_exact(text, with_walls(&["~"])), "S##./..#./...E");
    assert_eq!(read_exact(text, with_walls(&["2"])), "S.../#.../...E");
    let json = r##"{"start": {"x": 0, "y": 0}, "end": {"x": 2, "y": 0}, "map": [".#.", "..."]}"##;
    assert!(read(json).is_ambiguous);
    assert_eq!(read_exact(json, with_walls(&["#"])), "S#E/...");
}

#[test]
fn part_index_or_lines_select_one_of_several_mazes() {
    let text = "Level 1\n#####\n#S.E#\n#####\nLevel 2\n######\n#E..S#\n######\n";
    let reading = read(text);
    assert_eq!((reading.parts, reading.part_index), (vec!["lines 2 to 4".into(), "lines 6 to 8".into()], 1));
    assert_eq!(reading.used_lines, Some(LineRange { first: 6, last: 8 }));
    assert!(matches!(reading.parsed.warnings[0], ParseWarning::SeveralParts { part_count: 2, .. }));
    let by_index = ImportOptions { part_index: Some(0), ..ImportOptions::default() };
    let by_lines = ImportOptions { lines: Some(LineRange { first: 2, last: 4 }), ..ImportOptions::default() };
    assert_eq!([by_index, by_lines].map(|options| read_exact(text, options)), ["#####/#S.E#/#####"; 2]);
}

#[test]
fn part_index_selects_a_sheet() {
    let (small, large) =
        ([vec!["S", "#"], vec!["", "E"]], [vec!["S", "#", "E"], vec!["", "#", ""], vec!["", "", "#"]]);
    let bytes = write_xlsx(&[("Small", &small), ("Large", &large)]);
    let reading = read(&bytes);
    assert_eq!((reading.parts, reading.is_ambiguous), (vec!["Small".into(), "Large".into()], true));
    assert_eq!(reading.source.lines[..3], ["S\t#\tE", "\t#\t", "\t\t#"]);
    assert_eq!(
        read_exact(&bytes, ImportOptions { part_index: Some(0), ..ImportOptions::default() }),
        "S#/.E"
    );
}

#[test]
fn coordinate_order_and_endpoints_can_be_set() {
    let text = "maze = [[0, 0, 0], [0, 1, 0], [0, 0, 0]]\nstart = (0, 1)\nend = (2, 2)";
    assert_eq!(read(text).coordinate_order, Some(CoordinateOrder::RowColumn));
    assert_eq!(read("#S#\n#E#").coordinate_order, None);
    assert_eq!(read_exact(text, ImportOptions::default()), ".S./.#./..E");
    let options = ImportOptions { coordinate_order: Some(CoordinateOrder::XY), ..ImportOptions::default() };
    assert_eq!(read_exact(text, options), ".../S#./..E");
    let (start, exits) = (Some(Point::new(2, 0)), vec![Point::new(0, 0), Point::new(0, 2)]);
    assert_eq!(read_exact(text, ImportOptions { start, exits, ..ImportOptions::default() }), "E.S/.#./E..");
}

#[test]
fn endpoints_in_code_have_many_spellings() {
    let declarations = [
        "start, goal = (0, 3), (2, 0)",
        "START_POS = [0, 3]\nEND_POS = [2, 0]",
        "int startRow = 0, startCol = 3;\nint exitRow = 2, exitCol = 0;",
        "sx, sy = 3, 0\ngx, gy = 0, 2",
        "Point src = new Point(0, 3);\nPoint dest = new Point(2, 0);",
        "const start = {x: 3, y: 0}, target = {row: 2, col: 0};",
        "start.x = 3; start.y = 0; end.x = 0; end.y = 2;",
        "# start = (1, 1)\nstart_time = 5\nstart = (0, 3)\ngoals = [(2, 0)]",
    ];
    for declaration in declarations {
        let text = format!("maze = [[0, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 0]]\n{declaration}");
        assert_eq!(read_exact(&text, ImportOptions::default()), "..#S/.#../E...", "{declaration}");
    }
}

#[test]
fn legend_decides_between_two_digits() {
    let text = "# 0 is a wall, 1 is open\nmaze = [[0, 0, 0, 1], [0, 1, 1, 1], [0, 0, 0, 0]]";
    assert_eq!(format_maze(&read(text).parsed.maze), "###S/#..E/####");
}

#[test]
fn excerpt_is_bounded() {
    let source =
        read(format!("S{0}\n{1}{0}E", ".".repeat(999), format!("{}\n", "#.".repeat(500)).repeat(1500)))
            .source;
    assert_eq!((source.lines.len(), source.line_count), (SourceExcerpt::MAX_LINES, 1502));
    assert!(source.lines.iter().all(|line| line.chars().count() == SourceExcerpt::MAX_LINE_CHARS + 1));
}

#[test]
fn error_has_the_excerpt() {
    let options = ImportOptions { lines: Some(LineRange { first: 7, last: 9 }), ..ImportOptions::default() };
    let error = format::import(b"#S#\r\n#E#", &options).unwrap_err();
    assert_eq!(error.excerpt.lines, ["#S#", "#E#"]);
    assert_snapshot!(error, @"Lines 7 to 9 are empty.");
}

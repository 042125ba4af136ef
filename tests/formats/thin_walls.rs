//! Drawings with thin walls, and cell lists.

use clew::format::ParseWarning;
use clew::maze::Point;

use crate::support::{assert_all_parse_as, assert_error_contains, format_maze, parse_maze};

#[test]
fn parses_every_drawing_style() {
    let marked = [
        "+--+--+--+\n|S    |  |\n+--+  +  +\n|       E|\n+--+--+--+",
        "+-+-+-+\n|A  | |\n+-+ + +\n|    B|\n+-+-+-+",
        "Maze 1\n  o---o---o---o\n  | S     |   |\n  o---o   o   o\n  |         G |\n  o---o---o---o\n",
        "+---+---+---+\n| S . . |   |\n+---+ . +   +\n|     . . E |\n+---+---+---+",
        "+----+----+----+\n|         |    |\n| p       |    |\n+----+    +    +\n|            g |\n|              |\n+----+----+----+",
        "┌───┬─┐\n│S  │ │\n├─╴ ╵ │\n│    E│\n└─────┘",
        "╔═══════╦═══╗\n║ S     ║   ║\n╠════   ║   ║\n║         E ║\n╚═══════════╝",
    ];
    assert_all_parse_as(marked.map(String::from), "#######/#S..#.#/###.#.#/#....E#/#######");
    let unmarked = [
        " _ _ _\n|_  | |\n|_ _ _|",
        "_______\n|_  | |\n|_____|",
        ".__.__.__.\n|__   |  |\n|__.__.__|",
        "┌───┬─┐\n├─╴ ╵ │\n└─────┘",
        "┌─┬┐\n├╴╵│\n└──┘",
    ];
    assert_all_parse_as(unmarked.map(String::from), "#######/#S..#.#/###.#.#/#....E#/#######");
    assert!(marked.iter().chain(&unmarked).all(|text| parse_maze(text).has_thin_walls));
}

#[test]
fn gaps_in_the_outer_wall_are_the_endpoints() {
    let texts = [
        "+  +--+\n|     |\n+--+  +\n|\n+--+--+",
        " S\n+  +--+\n|     |\n+--+  +\n|        <- way out\n+--+--+",
        "   _\n|_  |\n|_ _",
    ];
    assert_all_parse_as(texts.map(String::from), "#S###/#...#/###.#/#...E/#####");
}

#[test]
fn micromouse_endpoints_default_to_corner_and_center() {
    let (outer_wall, cells, posts) = ("+---+---+---+---+", "|               |", "+   +   +   +   +");
    let text = [outer_wall, cells, posts, cells, posts, cells, posts, cells, outer_wall].join("\n");
    let maze = parse_maze(&text).maze;
    assert_eq!(maze.start(), Point::new(1, 7));
    assert_eq!(maze.exits(), [(3, 3), (5, 3), (3, 5), (5, 5)].map(|(x, y)| Point::new(x, y)));
}

const MMS_CELL_LIST: &str = "0 0 0 1 1 1\n0 1 0 0 0 1\n0 2 1 0 0 1\n1 0 1 0 1 1\n1 1 0 1 1 0\n1 2 1 1 0 0\n2 0 0 1 1 0\n2 1 0 1 0 1\n2 2 1 1 0 1\n";

#[test]
fn parses_mms_and_pyamaze_cell_lists() {
    let expected = "#######/#...#.#/#.#.#.#/#..E#.#/#.###.#/#S#...#/#######";
    let reversed = MMS_CELL_LIST.lines().rev().collect::<Vec<_>>().join("\r\n");
    assert_all_parse_as(
        [
            MMS_CELL_LIST.into(),
            reversed,
            MMS_CELL_LIST.replace(' ', "\t"),
            format!("Practice maze\n{MMS_CELL_LIST}"),
        ],
        expected,
    );
    let one_sided = parse_maze(&MMS_CELL_LIST.replace("0 0 0 1 1 1", "0 0 0 0 1 1"));
    assert_eq!(format_maze(&one_sided.maze), expected);
    assert_eq!(one_sided.warnings[0], ParseWarning::OneSidedWall { position: Point::new(2, 5) });
    assert!(one_sided.warnings[0].to_string().contains("(2, 5)"));
    let pyamaze =
        "  cell  ,E,W,N,S\n\"(1, 1)\",1,0,0,0\n\"(1, 2)\",0,1,0,1\n\"(2, 1)\",1,0,0,0\n\"(2, 2)\",0,1,1,0";
    let resaved = format!("sep=,\nMaze 2\n{}\n,,,,", pyamaze.to_lowercase());
    assert_all_parse_as([pyamaze.into(), resaved], "#####/#E..#/###.#/#..S#/#####");
    assert_all_parse_as(
        ["0 0 0 1 1 1\n0 1 0 0 0 1\n1 0 0 1 0 0\n1 1 0 1 1 0".into()],
        "S..###/.#...#/#..#../##.##E",
    );
}

#[test]
fn errors_name_the_cause_and_position() {
    let cases = [
        ("+--+--+\n|   | |\n+--+--+".into(), "Line 2, column 5: this wall is not in line"),
        ("+--+--+\n|     |\n+--+  +\n|     |".into(), "Line 4, column 1: the drawing ends here"),
        ("+--+--+\n|     |\n+--+  +\n+--+--+".into(), "Is one missing between them?"),
        (MMS_CELL_LIST.replace("1 1 0 1 1 0\n", ""), "8 cells, which is not all of 3 × 3"),
        (MMS_CELL_LIST.replace("1 1 0 1 1 0", "1 1 0 1 1"), "Line 5, column 1"),
        (MMS_CELL_LIST.replace("1 1 0 1 1 0", "1 2 0 1 1 0"), "Line 6, column 1: this cell is listed twice"),
    ];
    for (text, expected) in cases {
        assert_error_contains(&text, expected);
    }
}

//! Every heuristic decision has a warning, and unambiguous text has none.

use insta::assert_snapshot;

use crate::support::{format_warnings, parse_maze};

#[track_caller]
fn list_warnings(text: &str) -> String {
    format_warnings(&parse_maze(text)).join("\n")
}

#[test]
fn conventional_symbols_and_matching_size_have_no_warnings() {
    assert_eq!(list_warnings("#S#\n# #\n#E#"), "");
    assert_eq!(list_warnings("3 3\n#A#\n#.#\n#B#"), "");
}

#[test]
fn warns_about_ignored_text() {
    assert_snapshot!(list_warnings("[['#','S'],['#','E'],['#'] * 2]"), @"Part of the array is cut short or is not tiles, and was left out.");
    assert_snapshot!(list_warnings("Title\n#S#\n#*E\n###"), @r"
    Only lines 2 to 4 were taken for the maze.
    “*” was taken for floor.
    ");
    assert_snapshot!(list_warnings("4 3\n#S#\n#.#\n#E#"), @r"
    The text gives a size of 4 by 3, but its rows make 3 × 3.
    Only lines 2 to 4 were taken for the maze.
    ");
    assert_snapshot!(list_warnings("#S#\n\n#.#\n\n#E#\n\n# #"), @"Blank lines between the rows were left out.");
}

#[test]
fn warns_about_inferred_roles() {
    assert_snapshot!(list_warnings("1,2,1\n1,0,1\n1,3,1"), @r"
    “1” was taken for wall.
    “2” was taken for the start.
    “3” was taken for an exit.
    ");
    assert_snapshot!(list_warnings("#A23#\n#4..B"), @"“2”, “3” and “4” were taken for the cost of entering a tile.");
}

#[test]
fn warns_about_inferred_endpoints() {
    assert_snapshot!(list_warnings("# #\n# #\n# #\n###"), @"No ends are marked, so the start is at (1, 2) and the exit is at (1, 0).");
    assert_snapshot!(list_warnings("#####\n#S  #\n### #"), @"No exit is marked, so it is at (3, 2).");
    assert_snapshot!(list_warnings("#####\n#E  #\n### #"), @"No start is marked, so it is at (3, 2).");
    assert_snapshot!(list_warnings("#####\n#S S#\n## ##\n## ##"), @r"
    The bottom wall is open, so the file may be cut short.
    Several tiles have the start's symbol, so (1, 1) is the start and (3, 1) is the exit.
    ");
    assert_snapshot!(list_warnings("start 2 0, end 0 1\n.#.#\n...#"), @r"
    Only lines 2 to 3 were taken for the maze.
    The numbers beside the maze were taken to put the start at (2, 0) and the exit at (0, 1).
    ");
}

#[test]
fn warns_about_reshaped_rows() {
    assert_snapshot!(list_warnings("#S##\n#.E\n####"), @"Rows shorter than 4 tiles, the first on line 2, were filled out with wall.");
    assert_snapshot!(list_warnings("  #S#\n  # #\n  #E#"), @"An indent of 2 characters was left out.");
    assert_snapshot!(list_warnings("##SS##\n##..##\n##EE##"), @"Each two characters were taken for one tile.");
}

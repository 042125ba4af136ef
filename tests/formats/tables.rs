//! Grids of symbols: characters, delimited tables and array literals.

use clew::format::{ImportOptions, ParseError, RoleOverride, SymbolRole, SyntaxErrorKind};
use clew::generate::{Generator, Recipe};
use strum::VariantArray;

use crate::support::{
    assert_all_parse_as, assert_error_contains, describe_result, format_maze, format_warnings, import_text,
    parse_maze, read_with,
};

/// Neither square nor symmetric, so that a transposed or mirrored result fails.
const MAZE: &str = "#S#####/#...#.#/###.#.#/#.....#/#####E#";

/// Returns the rows of `MAZE`, with `symbols` for wall, floor, start and exit, joined by `delimiter`.
fn format_rows(symbols: [&str; 4], delimiter: &str) -> Vec<String> {
    format_rows_of(MAZE, symbols, delimiter)
}

fn format_rows_of(maze: &str, symbols: [&str; 4], delimiter: &str) -> Vec<String> {
    let symbol = |tile| symbols["#.SE".find(tile).unwrap()];
    maze.split('/').map(|row| row.chars().map(symbol).collect::<Vec<_>>().join(delimiter)).collect()
}

const ALPHABETS: [[&str; 4]; 20] = [
    ["#", ".", "S", "E"],
    ["#", " ", "A", "B"],
    ["#", " ", " ", " "],
    ["#", ".", "?", "!"],
    ["#", "0", "s", "g"],
    ["*", ".", "S", "F"],
    ["%", "-", "P", "."],
    ["X", "O", "A", "B"],
    ["W", "P", "S", "E"],
    ["w", "c", "c", "c"],
    ["q", "k", "u", "v"],
    ["1", "0", "2", "3"],
    ["1", "0", "0", "9"],
    ["1", "0", "S", "G"],
    ["0", "1", "1", "1"],
    ["0", "1", "2", "3"],
    ["0", " ", " ", " "],
    ["█", "░", "☺", "★"],
    ["⬛\u{fe0f}", "⬜\u{fe0f}", "🐭", "🧀"],
    ["🟦", "⬛", "🚶\u{200d}♀\u{fe0f}", "🏁"],
];

#[test]
fn parses_any_alphabet_with_any_delimiter() {
    let mut texts = Vec::new();
    for symbols in ALPHABETS {
        for delimiter in ["", " ", ",", ", ", ";", "\t", " | "] {
            texts.push(format_rows(symbols, delimiter).join("\n"));
        }
    }
    assert_all_parse_as(texts, MAZE);
}

#[test]
fn parses_generated_mazes_in_common_layouts() {
    let layouts =
        [(1, ""), (5, ""), (11, ""), (11, " "), (11, ","), (7, ";"), (1, " "), (0, "   "), (18, "")];
    for (seed, &generator) in (0..330).zip(Generator::VARIANTS[..11].iter().cycle()) {
        let (width, height) = (5 + seed % 7 * (seed % 9), 5 + seed % 13);
        let maze =
            Recipe { generator, width, height, seed: seed.into(), braid: 0.0 }.generate().unwrap().maze;
        let expected = format_maze(&maze);
        // An outermost row or column of blanks is indistinguishable from a margin.
        let layouts =
            layouts.iter().filter(|(alphabet, _)| generator != Generator::Obstacles || *alphabet != 1);
        let texts = layouts.flat_map(|&(alphabet, delimiter)| {
            let text = format_rows_of(&expected, ALPHABETS[alphabet], delimiter).join("\n");
            [
                format!("{} {}\n{text}", maze.grid().width(), maze.grid().height()),
                format!("Maze\n\n{text}\n"),
                text,
            ]
        });
        assert_all_parse_as(texts, &expected);
    }
}

#[test]
fn parses_numbers_and_words_as_tiles() {
    let alphabets = [
        ["1.", "0.", "2.", "3."],
        ["1.000000000000000000e+00", "0.000000000000000000e+00", "0", "0.0"],
        ["-1", " 0", " 0", " 0"],
        ["  0", "255", "255", "255"],
        [" True", "False", "False", "False"],
        ["wall", "path", "start", "end"],
        ["\"1\"", "\"0\"", "\"A\"", "\"B\""],
        ["'#'", "' '", "'S'", "'E'"],
    ];
    let texts = alphabets
        .iter()
        .flat_map(|&symbols| [" ", ",", ";"].map(|delimiter| format_rows(symbols, delimiter).join("\n")));
    assert_all_parse_as(texts, MAZE);
    let other_layouts =
        [(["1,0", "0,0", "2,0", "3,0"], ";"), (["X", "", "S", "E"], ","), (["[#]", "[ ]", "[S]", "[E]"], "")];
    assert_all_parse_as(
        other_layouts.map(|(symbols, delimiter)| format_rows(symbols, delimiter).join("\n")),
        MAZE,
    );
}

#[test]
fn parses_double_width_tiles() {
    let alphabets = [
        ["██", "  ", "  ", "  "],
        ["##", "..", "SS", "EE"],
        ["██", "  ", "S ", " E"],
        ["🧱", "  ", "  ", "  "],
    ];
    assert_all_parse_as(alphabets.map(|symbols| format_rows(symbols, "").join("\n")), MAZE);
}

#[test]
fn ignores_text_around_the_rows() {
    let wrappers = [
        ("\u{feff}", "\r\n", "\r\n\r\n"),
        ("", "\r", "\r\u{1a}"),
        ("\n\n", "\n\n", "\n"),
        ("", "  \n", " "),
        ("    ", "\n    ", ""),
        ("\t", "\n\t", ""),
        ("My first maze\n=============\n\n", "\n", "\n\nS = start, E = exit, # = wall"),
        ("# Maze 12\n", "\n", "\n// by A. Student, 2019"),
        ("Лабиринт\n", "\n", ""),
        ("7 5\n", "\n", ""),
        ("5\n7\n", "\n", "\n0 0"),
        ("1\n5,7\n", "\n", ""),
        ("7x5\n", "\n", ""),
        ("Solve this:\n\n```text\n", "\n", "\n```\nThanks, it's due at 10:00 (Monday)!"),
        ("maze = \"\"\"", "\n", "\"\"\"\nprint(solve(maze))"),
        ("const maze = `\n", "\n", "\n`;"),
    ];
    let layouts = [(ALPHABETS[1], ""), (ALPHABETS[11], ""), (ALPHABETS[11], ","), (ALPHABETS[14], " ")];
    let texts = wrappers.iter().flat_map(|(prefix, line_break, suffix)| {
        layouts.map(|(symbols, delimiter)| {
            format!("{prefix}{}{suffix}", format_rows(symbols, delimiter).join(line_break))
        })
    });
    assert_all_parse_as(texts, MAZE);
}

#[test]
fn parses_array_and_string_literals() {
    let numbers = |delimiter| format_rows(["1", "0", "0", "0"], delimiter);
    let (strings, letters) = (format_rows(ALPHABETS[1], ""), format_rows(["'#'", "' '", "'S'", "'E'"], ", "));
    let programs = [
        ("[[", numbers(","), "],[", "]]"),
        ("[\n  [\n    ", numbers(",\n    "), "\n  ],\n  [\n    ", "\n  ]\n]"),
        ("import sys\nmaze = [\n    [", numbers(", "), "],\n    [", "],\n]\nprint(solve(maze, 0))"),
        ("int maze[5][7] = {\n  {", numbers(", "), "}, // row\n  {", "}\n};"),
        ("{{", numbers(","), "},\n{", "}}"),
        ("int[][] m = { new int[] { ", numbers(", "), " },\n new int[] { ", " } };"),
        ("static const char maze[] = {\n  ", numbers(","), ",\n  ", "\n};"),
        ("((", numbers(", "), "),\n (", "))"),
        ("[[", numbers(" "), "]\n [", "]]"),
        ("array([[", numbers("., "), ".],\n       [", ".]], dtype=float32)"),
        ("M = [", numbers(" "), "; ", "];"),
        ("M = [", numbers(" "), "; % row\n", "];"),
        ("half = (n // 2, n % 2)\nmaze = [[", numbers(", "), "],\n[", "]]"),
        ("M = [", numbers(" "), "\n     ", "];"),
        ("{\"name\": \"one\", \"size\": [7, 5], \"grid\": [[", numbers(","), "],[", "]]}"),
        ("{\"map\": [[", numbers(","), "],[", "]]}"),
        ("char[][] maze = {{", letters.clone(), "},\n{", "}};"),
        ("[[", letters, "], [", "]]"),
        ("[\"", strings.clone(), "\", \"", "\"]"),
        ("{\"rows\": [\"", strings.clone(), "\", \"", "\"]}"),
        ("String[] maze = {\n  \"", strings.clone(), "\",\n  \"", "\"\n};"),
        ("maze = [list('", strings.clone(), "'),\n        list('", "')]"),
        ("s = \"", strings.clone(), "\\n\" +\n    \"", "\\n\";"),
        ("s = '", strings, "\\n", "'"),
    ];
    assert_all_parse_as(
        programs.map(|(prefix, rows, delimiter, suffix)| format!("{prefix}{}{suffix}", rows.join(delimiter))),
        MAZE,
    );
}

#[test]
fn finds_maze_inside_a_long_document() {
    let prose = "The robot must find its way out, and may not move diagonally.\n".repeat(200);
    let layouts = [(ALPHABETS[1], ""), (ALPHABETS[11], " "), (ALPHABETS[7], ",")];
    assert_all_parse_as(
        layouts.map(|(symbols, delimiter)| {
            format!("{prose}{}\n{prose}", format_rows(symbols, delimiter).join("\n"))
        }),
        MAZE,
    );
}

#[test]
fn removes_row_and_column_labels() {
    let add_labels = |header: &str, first: usize, gap: &str, rows: Vec<String>| {
        let rows: Vec<String> =
            rows.iter().zip(first..).map(|(row, number)| format!("{number}{gap}{row}")).collect();
        format!("{header}\n{}", rows.join("\n"))
    };
    let csv = format_rows(ALPHABETS[11], ",");
    let texts = [
        add_labels(",0,1,2,3,4,5,6", 0, ",", csv.clone()),
        add_labels("   0  1  2  3  4  5  6", 0, "  ", format_rows(ALPHABETS[11], "  ")),
        add_labels("  1234567", 1, " ", format_rows(ALPHABETS[1], "")),
        format!("V1,V2,V3,V4,V5,V6,V7\n{}", csv.join("\n")),
        format!("A,B,C,D,E,F,G\n{}", csv.join("\n")),
        format!("Title,,,,,,,,\n,,,,,,,,\n,{},\n,,,,,,,,", csv.join(",\n,")),
        format!(
            "| a | b | c | d | e | f | g |\n|---|---|---|---|---|---|---|\n| {} |",
            format_rows(ALPHABETS[11], " | ").join(" |\n| ")
        ),
    ];
    assert_all_parse_as(texts, MAZE);
}

#[test]
fn infers_roles_and_unmarked_endpoints() {
    let cases = [
        ("#S###\n#***#\n# #*#\n###E#", "#S###/#...#/#.#.#/###E#"),
        ("%%%%%%\n%o..G%\n%.%%.%\n%P...%\n%%%%%%", "######/#....#/#.##.#/#S..E#/######"),
        ("%%%%%\n%. .%\n%GP %\n%%%%%", "#####/#E.E#/#.S.#/#####"),
        ("SFFF\nFHFH\nFFFH\nHFFG", "S.../.#.#/...#/#..E"),
        ("+---+\n|S#E|\n|...|\n|.#.|\n|...|\n|.#.|\n+---+", "#####/#S#E#/#...#/#.#.#/#...#/#.#.#/#####"),
        ("#########\n#b.A.@.a#\n#########", "#########/#E.S....#/#########"),
        ("1 0 0 0\n1 1 0 1\n0 1 0 0\n1 1 1 1", "S###/..#./#.##/...E"),
        ("0 0 0 0\n0 1 1 0\n0 0 0 0", "S.../.##./...E"),
        ("0,0\n1,0", "S./#E"),
        ("1,1,1,1\n3,0,0,2\n1,1,1,1", "####/E..S/####"),
        ("1,1,1,1\n9,0,0,9\n1,1,1,1", "####/S..E/####"),
        ("1163751\n1381373\n2136411", "S.6375./.38.373/2.364.E"),
        ("1 5 -1\n5 -1 1\n1 5 1", "S5#/5#./.5E"),
        ("#####\n#S  #  <- begin here\n###E#", "#####/#S..#/###E#"),
        ("x,x,x\nA,O,B\nX,X,X\nX,X,X", "###/S.E/###/###"),
        ("1,1,1,1\n*,0,0,#\n1,0,1,1", "####/S..E/#.##"),
        ("oxxxoxxxo\noooooxooo\nxxxxoooxo\nxxxxxxxxo", "S###.###./.....#.../####...#./########E"),
        ("S.9\n#2E", "S.9/#2E"),
        ("#####\n#S  #\n### #", "#####/#S..#/###E#"),
        ("#####\n#   #\n# # #\n#####", "#####/#S..#/#.#E#/#####"),
        ("#####\n#S..#\n#.E\n#####", "#####/#S..#/#.E##/#####"),
        ("#####\n#S  #\n# E\n#####", "#####/#S..#/#.E../#####"),
        ("2 3\n0 2\n1 0\n0 1 0\n0 0 0", ".#S/E.."),
        ("maze = [[0, 1, 0],\n [0, 0, 0]]\nstart = (0, 2)\nend = (1, 0)", ".#S/E.."),
        ("{grid: [[0, 1, 0], [0, 0, 0]], start: {y: 0, x: 2}, end: {x: 0, y: 1}}", ".#S/E.."),
        ("#####\n#S E#\n#####\n\n#####\n#S*E#\n#####", "#####/#S.E#/#####"),
    ];
    cases.into_iter().for_each(|(text, expected)| assert_all_parse_as([text.into()], expected));
}

#[test]
fn override_replaces_the_inferred_role() {
    let text = "A0001\n11751\n0000B";
    let symbols: Vec<_> =
        parse_maze(text).symbols.into_iter().map(|it| (it.text, it.tile_count, it.role)).collect();
    assert_eq!(
        symbols[..3],
        [
            ("A".into(), 1, SymbolRole::Start),
            ("0".into(), 7, SymbolRole::Floor),
            ("1".into(), 4, SymbolRole::Wall)
        ]
    );
    let cases = [
        (text, "7", SymbolRole::Cost, "S...#/##7.#/....E"),
        (text, "5", SymbolRole::Start, "....#/##.S#/....E"),
        (text, "5", SymbolRole::Exit, "S...#/##.E#/....E"),
        (text, "1", SymbolRole::Floor, "S..../...../....E"),
        ("A00\n11B\n000", "0", SymbolRole::Wall, "S##/..E/###"),
    ];
    for (text, symbol, role, expected) in cases {
        let roles = vec![RoleOverride { symbol: symbol.into(), role }];
        let parsed = read_with(text, &ImportOptions { roles, ..ImportOptions::default() }).parsed;
        assert_eq!(format_maze(&parsed.maze), expected);
        assert!(!format_warnings(&parsed).concat().contains(&format!("“{symbol}”")));
    }
}

#[test]
fn rejects_text_that_is_not_a_maze() {
    let cases = [
        (" \n", "empty"),
        ("PK\u{3}\u{4}", "ZIP file cannot be read"),
        ("MZ\u{3}\u{4}", "Line 1, column 3: this is a control code"),
        ("hello", "No maze"),
        ("Dear Ann,\n\nThe maze is in the post.\nIt took me a week!\n\nYours,\nBo", "No maze"),
        ("Это не лабиринт, а письмо.\nВ нём всего две строки тут.", "No maze"),
        ("name,age\nAnn,31\nBob,47\nCy,29", "No maze"),
        ("fn main() {\n    if ready() {\n        go();\n    }\n}\n", "No maze"),
        (&format!("{}/*\n *\n *\n */\n    }}\n  }}\n}}", "Words of a long licence.\n".repeat(9)), "No maze"),
        ("//! One line.\n//!\n//! * And a list", "No maze"),
        ("4096,18,25847\n1826,35,46646\n3111,26,27254", "No maze"),
        ("<html>\n<body>\n<p>404</p>\n</body>\n</html>", "No maze"),
        ("12.5,80.1,3.3\n14.2,77.9,4.1\n11.0,69.4,2.8", "No maze"),
        ("{\"name\": \"clew\", \"private\": true}", "map is missing"),
        ("1,0,1\n1,oO,1\n1,0,1\n1,0,1", "Line 2, column 3: “oO” is not one tile"),
        ("####\n#\tS#\n#E #", "Line 2, column 2: a tab"),
        ("###\n###", "Every tile"),
    ];
    for (text, expected) in cases {
        assert_error_contains(text, expected);
    }
    assert_error_contains(&"#.\n".repeat(65_536), "65,535");
    assert_error_contains(
        &format!("{}\n", "# ".repeat(32_768) + "#").replacen(' ', ".", 1).repeat(2),
        "65,535",
    );
}

#[test]
fn syntax_error_has_line_column_and_kind() {
    let kind = SyntaxErrorKind::InvalidField { field: "oO".into() };
    let expected = ParseError::Syntax { line: 2, column: 3, kind };
    assert_eq!(import_text("1,0,1\n1,oO,1\n1,0,1\n1,0,1"), Err(expected.into()));
}

#[test]
fn parses_small_matrices_in_json_and_markdown() {
    let endpoints = r#""start": {"x": 0, "y": 0}, "end": {"x": 2, "y": 0}"#;
    let texts = [
        format!(r#"{{"map": [[0, 1, 0], [0, 1, 0], [0, 0, 0]], {endpoints}}}"#),
        format!(r#"{{{endpoints}, "grid": [[0,1,0],[0,1,0],[0,0,0]]}}"#),
        r#"{"map": ["S#E", ".#.", "..."]}"#.into(),
        "| S | 1 | E |\n|---|---|---|\n| 0 | 1 | 0 |\n| 0 | 0 | 0 |".into(),
    ];
    assert_all_parse_as(texts, "S#E/.#./...");
}

#[test]
fn column_header_is_not_parsed_as_size_or_endpoints() {
    for width in 4..=7 {
        let rows = ["0100000", "0101100", "0001000", "1101000"].map(|row| &row[..width]);
        let to_csv_row = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(",");
        let table = rows.map(to_csv_row).join("\n");
        assert_eq!(
            describe_result(&format!("{}\n{table}", to_csv_row(&"0123456"[..width]))),
            describe_result(&table)
        );
    }
}

//! Maze JSON.

use clew::Error;
use clew::format::WriteOptions;
use clew::format::json::{self, JsonError, TextPosition};

use crate::support::{format_maze, format_warnings, parse_maze};

fn with_endpoints(other_keys: &str) -> String {
    format!("{{start: {{x: 1, y: 0}}, end: {{x: 3, y: 0}}, {other_keys}}}")
}

#[test]
fn equivalent_syntax_parses_as_the_same_maze() {
    let canonical =
        r#"{"start":{"x":1,"y":0},"end":{"x":3,"y":0},"width":5,"height":3,"map":"*.*.**...******"}"#;
    let texts = [
        canonical.to_string(),
        format!("\u{feff} {canonical}\r\n"),
        canonical.replace(':', ":+").replace(',', ",+"),
        canonical.replace("{\"", "{“").replace(",\"", ",“").replace(":\"", ":“").replace('"', "”"),
        canonical.replace('"', "’"),
        "{start: [1, 0], end: [[3, 0]], height: 3e+0, map: '*.*.**...******'}".into(),
        with_endpoints("/* it's { */ width: '5', height: 3.0, name: [{}], // \"\n map: '*#*&**+%9******',"),
        with_endpoints("width: 5, costs: null, map: '*é*😀**⬜\u{fe0f}”.******'"),
        with_endpoints("map: ['*.*.*', '*   *', ['*', '*', '*', '*', '*'],]"),
        with_endpoints("map: `\n  *.*\"*\n  *...*\n  *****\n`"),
        with_endpoints(r"map: '*.*.*\r\n*...*\r\n*****\r\n'"),
        with_endpoints("width: 5, height: 3, map: '*.*.**.\n..******'"),
        with_endpoints("width: 5, height: 3, map: '*.*.*\\\r\n   *...*\\\r\n   *****'"),
        with_endpoints("width: 5, height: 3, map: '*.*.*+++*...*+++*****'"),
    ];
    for text in texts {
        let parsed = json::read(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!((json::write(&parsed.maze).as_str(), parsed.warnings.len()), (canonical, 0), "{text}");
    }
}

#[test]
fn distinguishes_indentation_from_floor() {
    let rows = ["  *  ", "*   *", "     ", " ****"];
    for line_break in ["\n", "\r\n", " ", ""] {
        for indent in ["", " ", "    ", "     ", "\t\t"] {
            let gap = format!("{line_break}{indent}");
            for (prefix, suffix) in
                [("", ""), (&gap[..], ""), ("", &gap[..]), (&gap, &gap), (&gap, line_break)]
            {
                let text = with_endpoints(&format!(
                    "width: 5, height: 4, map: '{prefix}{}{suffix}'",
                    rows.join(&gap)
                ));
                let parsed = json::read(&text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
                assert_eq!(format_maze(&parsed.maze), ".S#E./#...#/...../.####", "{text:?}");
            }
        }
    }
}

#[test]
fn missing_rows_produce_a_warning() {
    let rows = ["*.*.*", "*.*.*", "*.*.*", "*...*", "*****"];
    for (gap, suffix) in [("", ""), (" ", ""), (" ", " "), ("     ", " "), ("\n ", "\n")] {
        let text = with_endpoints(&format!("width: 5, height: 6, map: '{}{suffix}'", rows.join(gap)));
        let parsed = json::read(&text).unwrap();
        assert_eq!(format_maze(&parsed.maze), "#S#E#/#.#.#/#.#.#/#...#/#####", "{text}");
        assert_eq!(format_warnings(&parsed), ["The map has 5 rows, not 6, so the maze is 5 × 5."]);
    }
}

#[test]
fn parses_costs_multiple_exits_and_speed() {
    let text = "{start: {x: 0, y: 0}, end: [{x: 2, y: 0}, {x: 2, y: 1}], speed: '25', map: ['.*.', '...'],";
    for costs in ["'19x07.'", "['19x', '07.']", "[[1, 9, 1], [0, 7, 1]]", "'19x  07.'"] {
        let parsed = json::read(&format!("{text} costs: {costs}}}")).unwrap();
        assert_eq!((format_maze(&parsed.maze).as_str(), parsed.tick_duration_ms), ("S#E/.7E", Some(25.0)));
    }
    assert_eq!(json::read(&with_endpoints("map: ['....'], speed: 0")).unwrap().tick_duration_ms, None);
    assert!(json::read(&with_endpoints("map: ['#.#.']")).unwrap().warnings[0].to_string().contains("Only *"));
}

#[test]
fn errors_name_the_cause_and_position() {
    let cases = [
        (with_endpoints("width: 5, height: 3, map: '*.*.**...*****'"), "14 characters, but 5 × 3 needs 15"),
        (with_endpoints("width: 5, height: 2, map: '*.*.**...******'"), "15 characters, but 5 × 2 needs 10"),
        (with_endpoints("width: 5, height: 3, map: '*.*.* *...*  *****'"), "18 characters"),
        (with_endpoints("width: 5, height: 3, map: ''"), "0 characters"),
        (with_endpoints("map: ['*.*.*', '*..*']"), "row 1 of map has 4 characters, but the width is 5"),
        (with_endpoints("width: 5, map: '*.*.*\n*..*'"), "row 1 of map has 4 characters"),
        (with_endpoints("map: ['....', '....'], costs: '1234'"), "costs has 4 characters, but 4 × 2 needs 8"),
        (with_endpoints("map: '....'"), "width is missing"),
        (with_endpoints("map: []"), "no tiles"),
        (with_endpoints("map: 7"), "map must be text"),
        (with_endpoints("width: -4, map: '....'"), "width is -4"),
        (with_endpoints("width: 2.5, map: '....'"), "width is 2.5"),
        (with_endpoints("width: 1e30, map: '....'"), "65,535"),
        (with_endpoints("width: 9000, height: 9000, map: ''"), "67,108,864"),
        (with_endpoints("map: ['.*..']"), "start (1, 0) is a wall"),
        (with_endpoints("map: ['..']"), "end (3, 0) is outside"),
        (with_endpoints("map: '..\n..'\n  width: 2"), "line 3 column 3"),
        ("{map: ['..'], start: {x: 0}}".into(), "start needs an x and a y"),
        ("{map: ['..'], start: {x: 0, y: 0}}".into(), "end is missing"),
        ("{map: '..".into(), "cut short"),
        ("[1]".into(), "an object"),
        ("[".repeat(100_000), "the limit is 32"),
    ];
    for (text, expected) in cases {
        let message = json::read(&text).unwrap_err().to_string();
        assert!(message.contains(expected), "{text}: {message}");
    }
}

#[test]
fn nesting_is_allowed_up_to_the_limit() {
    let with_nesting =
        |depth| with_endpoints(&format!("map: ['....'], x: {}{}", "[".repeat(depth), "]".repeat(depth)));
    assert!(json::read(&with_nesting(31)).is_ok());
    assert!(json::read(&with_nesting(32)).is_err());
}

#[test]
fn find_object_end_skips_strings_and_comments() {
    for object in ["{}", r#"{a: {b: "}\"}"}, /* } */ c: '#&'}"#, "{a: “}”, // }\n}"] {
        assert_eq!(json::find_object_end(&format!("{object}&x={{}}")), Some(object.len()), "{object}");
    }
    assert_eq!(
        [json::find_object_end("{a: '}"), json::find_object_end("}{}"), json::find_object_end("")],
        [None; 3]
    );
}

#[test]
fn wall_like_symbol_produces_a_warning() {
    let get_warnings =
        |row| format_warnings(&json::read(&with_endpoints(&format!("map: ['{row}']"))).unwrap()).concat();
    for (row, symbol) in [("S.#.", "#"), ("0010", "1"), ("..X.", "X"), ("..█.", "other symbol")] {
        assert_eq!(
            get_warnings(row),
            format!("Only * is a wall in this format, so every {symbol} is floor.")
        );
    }
    assert_eq!(get_warnings(". .."), "");
}

#[test]
fn errors_have_structured_fields() {
    let get_error = |text: &str| match json::read(text) {
        Err(Error::Json(error)) => error,
        other => panic!("{text}: {other:?}"),
    };
    assert_eq!(get_error("{map: ['..'], start: [0, 0]}"), JsonError::MissingKey { key: "end" });
    assert_eq!(
        get_error(&with_endpoints("map: ['*.*.*', '*..*']")),
        JsonError::RowLengthMismatch { key: "map", y: 1, char_count: 4, width: 5 }
    );
    let error = get_error("\n  {map: '..");
    assert_eq!(error, JsonError::UnexpectedEnd { position: Some(TextPosition { line: 2, column: 3 }) });
    insta::assert_snapshot!(error, @"The JSON is cut short: what begins at line 2 column 3 is never closed.");
}

#[test]
fn thin_walls_key_is_written_only_if_set() {
    let drawing = parse_maze("+-+-+\n|S E|\n+-+-+");
    let write_json = |has_thin_walls| json::write_with(&drawing.maze, WriteOptions { has_thin_walls });
    insta::assert_snapshot!(write_json(drawing.has_thin_walls), @r#"{"start":{"x":1,"y":1},"end":{"x":3,"y":1},"width":5,"height":3,"thinWalls":true,"map":"******...******"}"#);
    insta::assert_snapshot!(write_json(false), @r#"{"start":{"x":1,"y":1},"end":{"x":3,"y":1},"width":5,"height":3,"map":"******...******"}"#);
    assert_eq!(write_json(false), json::write(&drawing.maze));
}

#[test]
fn thin_walls_key_is_true_only_for_true() {
    for (value, expected) in
        [("true", true), ("'true'", true), ("false", false), ("null", false), ("[]", false)]
    {
        let parsed = json::read(&with_endpoints(&format!("map: ['....'], thinWalls: {value}"))).unwrap();
        assert_eq!(parsed.has_thin_walls, expected, "{value}");
    }
}

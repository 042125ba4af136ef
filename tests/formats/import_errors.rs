//! Files that are truncated, abbreviated, too large, unsupported or not a maze.

use clew::Error;
use clew::format::{self, ImportOptions};
use insta::assert_snapshot;

use crate::forms::{write_npy, write_ods_rows, write_tmx, write_zip};
use crate::support::{assert_all_parse_as, assert_error_contains};

#[track_caller]
fn get_error(input: impl AsRef<[u8]>) -> Error {
    format::import(input.as_ref(), &ImportOptions::default()).unwrap_err().into()
}

#[test]
fn incomplete_files_name_the_cause() {
    assert_snapshot!(get_error("maze = [\n  [0, 0, 1],\n  [0, 1"), @"Line 3, column 3: the bracket is never closed, so the array is cut short.");
    assert_snapshot!(get_error("[[1 0 ... 1]\n [1 0 ... 1]\n ...\n [1 1 ... 1]]"), @r#"Line 1, column 7: "..." stands for missing rows and columns. Print the array in full, or save it to a file."#);
    assert_snapshot!(get_error("+--+--+\n|     |\n+--+-"), @"Line 3, column 6: the bottom wall ends early, so the drawing is cut short.");
    assert_snapshot!(get_error([12, 10, 9, 5, 6, 3]), @"A binary micromouse maze has 256 or 1,024 bytes, and this file has 6. Is it cut short?");
    assert_snapshot!(get_error("P5 4 4 255\n\0\0\0"), @"This PGM file cannot be read: it ends before its last pixel.");
    assert_snapshot!(get_error(write_npy("|u1", false, "(2, 2)", &[0, 1, 0])), @"This NumPy file cannot be read: it ends before its last element.");
    assert_snapshot!(get_error(write_tmx("walls", 2, 2, [0, 1, 0].into_iter())), @"This Tiled file cannot be read: layer “walls” does not have 2 × 2 tiles.");
}

#[test]
fn data_that_is_not_a_maze_names_the_cause() {
    assert_snapshot!(get_error("id,q1,q2\n1,4,5\n2,2,3\n3,5,1\n4,1,2"), @"No maze was found: the columns are named data (line 1). If they are tiles, leave that line out.");
    assert_snapshot!(get_error("[[1, 0.5, 0.5], [1, 0, 0.5], [1, 1, 1]]"), @"No maze was found: 0.5 is not a cost from 1 to 9. Scale the costs to whole numbers in that range.");
    assert_snapshot!(get_error(write_npy("|u1", false, "(2, 2, 2)", &[0; 8])), @"This NumPy array has the shape [2, 2, 2], and a maze has two dimensions.");
    assert_error_contains(
        &format!("{}steps = [(0, 1), (1, 0), (0, 0)]", "import something\n".repeat(20)),
        "No maze",
    );
    assert_error_contains(r#"print("   ", "    ")"#, "No maze");
    assert_error_contains("wibble,1,1\n1,0,1\n1,0,1", "Line 1, column 1: “wibble” is not one tile");
}

#[test]
fn unsupported_formats_are_named() {
    assert_snapshot!(get_error("%PDF-1.7\n"), @"This is a PDF, which Clew does not read. Take a screenshot of the maze, and open that.");
    assert_snapshot!(get_error(b"\xd0\xcf\x11\xe0\xa1\xb1"), @"This is an old or encrypted Office file, which Clew does not read. Save it as .xlsx or CSV.");
    assert_snapshot!(get_error(write_zip(&[("word/document.xml", "")])), @"This is a word processor document, which Clew does not read. Copy the maze, and paste it.");
    assert_snapshot!(get_error(write_zip(&[("maze.txt", "#S#\n#E#")])), @"This is an archive, which Clew does not read. Extract the maze's file, and open that.");
    assert_snapshot!(get_error(write_tmx("walls", 1, 1, [0].into_iter()).replace("zlib", "zstd")), @"Clew reads Tiled maps that are finite and orthogonal, with the layer format CSV, zlib or gzip.");
}

/// Returns a workbook whose central directory declares `declared_len` for an entry of 100,000 bytes.
fn write_zip_with_declared_len(declared_len: u32) -> Vec<u8> {
    let mut bytes = write_zip(&[("xl/workbook.xml", &" ".repeat(100_000))]);
    let directory_offset = bytes.array_windows().rposition(|window| window == b"PK\x01\x02").unwrap();
    bytes[directory_offset + 24..][..4].copy_from_slice(&declared_len.to_le_bytes());
    bytes
}

#[test]
fn declared_sizes_are_checked_before_inflating() {
    assert!(
        matches!(get_error(write_zip_with_declared_len(1 << 30)), Error::Limit(it) if it.actual == 1 << 30)
    );
    assert!(matches!(get_error(write_tmx("walls", 60_000, 60_000, [0].into_iter())), Error::Limit(_)));
    assert!(matches!(get_error(write_npy("|u1", false, "(60000, 60000)", &[])), Error::Limit(_)));
    assert!(matches!(get_error("P5 60000 60000 255\n"), Error::Limit(_)));
    let row = r#"<table-row number-rows-repeated="99999"><table-cell number-columns-repeated="9999">1</table-cell></table-row>"#;
    assert!(matches!(get_error(write_ods_rows(row)), Error::Limit(_)));
}

#[test]
fn inflating_stops_at_the_declared_size() {
    assert!(get_error(write_zip_with_declared_len(10)).to_string().contains("cannot be read"));
    let text = write_tmx("walls", 2, 2, std::iter::repeat_n(0, 100_000));
    assert_snapshot!(get_error(text), @"This Tiled file cannot be read: layer “walls” does not have 2 × 2 tiles.");
}

#[test]
fn full_width_digits_are_digits() {
    assert_all_parse_as(["１,1,1\nS,０,E\n1,1,１".into(), "１１１\nＳ０Ｅ\n１１１".into()], "###/S.E/###");
}

#[test]
fn cell_list_columns_are_found_by_name() {
    let texts = [
        "S,N,cell,W,E\n0,0,\"(1, 1)\",0,1\n1,0,\"(1, 2)\",1,0\n0,0,\"(2, 1)\",0,1\n0,1,\"(2, 2)\",1,0",
        "cell,E,W,N,S\n\"(1, 1)\",1.0,0.0,0.0,0.0\n\"(1, 2)\",0,1,0,1.0E+00\n\"(2, 1)\",1,0,0,0\n\"(2, 2)\",0,1,1,0",
    ];
    assert_all_parse_as(texts.map(String::from), "#####/#E..#/###.#/#..S#/#####");
    assert_error_contains("cell,E,W,N\n\"(1, 1)\",1,0,0\n\"(1, 2)\",0,1,0", "no column for south");
}

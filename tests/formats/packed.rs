//! The packed format, as text and as bytes.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD as BASE64, Engine};
use clew::format::packed::{PackedError, pack, pack_bytes, unpack, unpack_bytes};
use clew::generate::{Generator, Recipe};
use clew::maze::Maze;
use clew::{Error, Result};
use proptest::prelude::*;
use strum::VariantArray;

use crate::strategies::{any_maze, create_config};
use crate::support::format_maze;

/// The characters that GitHub Flavored Markdown excludes from the end of an autolink.
const AUTOLINK_TRAILING_PUNCTUATION: [char; 8] = ['?', '!', '.', ',', ':', '*', '_', '~'];

/// Texts that exist in users' links and browsers, with their mazes.
const VERSION_1_FIXTURES: [(&str, &str); 2] = [
    ("1BQAFAAEAAgABAAAAAQAAAAQAAwB4nGNgYGBkZmBiYWBmZgAAAFwAEQ", "#S###/#...#/#.#.#/#.#.E/#####"),
    ("1BAADAAQAAQACAAAAAAAAAAMAAQAAAAIAeJwT5GQSFWwHAAGJAMo", "S.9#/2#5E/E.78"),
];

const CORRUPT: Result<Maze> = Err(Error::Packed(PackedError::Corrupt));

/// Returns the text without the zero byte that `pack` appends after a trailing `_`. Older links have this form.
fn pack_without_padding(maze: &Maze) -> String {
    format!("1{}", BASE64.encode(&pack_bytes(maze)[1..]))
}

fn find_maze_with_suffix(suffix: &str) -> Maze {
    let recipes = (0..100_000).map(|seed| Recipe { width: 21, height: 21, seed, ..Recipe::default() });
    let mut mazes =
        recipes.map(|recipe| Recipe { generator: Generator::Terrain, ..recipe }.generate().unwrap().maze);
    mazes.find(|maze| pack_without_padding(maze).ends_with(suffix)).unwrap()
}

proptest! {
    #![proptest_config(create_config(4000))]

    #[test]
    fn text_round_trips(maze in any_maze()) {
        prop_assert_eq!(unpack(&pack(&maze)), Ok(maze));
    }

    #[test]
    fn bytes_round_trip(maze in any_maze()) {
        prop_assert_eq!(unpack_bytes(&pack_bytes(&maze)), Ok(maze));
    }

    #[test]
    fn text_never_ends_in_autolink_punctuation(maze in any_maze()) {
        prop_assert!(!pack(&maze).ends_with(AUTOLINK_TRAILING_PUNCTUATION));
    }
}

proptest! {
    #![proptest_config(create_config(300))]

    #[test]
    fn truncated_text_is_corrupt_or_the_same_maze(maze in any_maze()) {
        let text = pack(&maze);
        for len in 0..text.len() {
            let result = unpack(&text[..len]);
            prop_assert!(result == CORRUPT || result.as_ref() == Ok(&maze), "{}", &text[..len]);
        }
    }

    #[test]
    fn truncated_bytes_are_corrupt(maze in any_maze()) {
        let bytes = pack_bytes(&maze);
        for len in 0..bytes.len() {
            prop_assert_eq!(unpack_bytes(&bytes[..len]), CORRUPT);
        }
    }
}

#[test]
fn trailing_underscore_is_padded_and_restored() {
    for suffix in ["_", "__"] {
        let maze = find_maze_with_suffix(suffix);
        let unpadded = pack_without_padding(&maze);
        assert_eq!(pack(&maze), format!("{unpadded}AA"));
        for text in [&pack(&maze), &unpadded, unpadded.trim_end_matches(AUTOLINK_TRAILING_PUNCTUATION)] {
            assert_eq!(unpack(text).as_ref(), Ok(&maze), "{text}");
        }
    }
}

#[test]
fn corridor_mazes_of_501_tiles_fit_in_a_link() {
    for &generator in Generator::VARIANTS.iter().filter(|generator| generator.generates_corridors()) {
        let maze =
            Recipe { generator, width: 501, height: 501, ..Recipe::default() }.generate().unwrap().maze;
        let text = pack(&maze);
        assert!(text.len() < 22_000, "{generator}: {}", text.len());
        assert!(text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte)));
    }
}

#[test]
fn version_1_fixtures_decode_as_text_and_as_bytes() {
    for (text, expected) in VERSION_1_FIXTURES {
        assert_eq!(format_maze(&unpack(text).unwrap()), expected);
        let bytes = [vec![1], BASE64.decode(&text[1..]).unwrap()].concat();
        assert_eq!(format_maze(&unpack_bytes(&bytes).unwrap()), expected);
    }
}

#[test]
fn truncated_text_is_rejected() {
    let text = pack(&Recipe::default().generate().unwrap().maze);
    assert!((0..text.len()).all(|len| unpack(&text[..len]) == CORRUPT));
    assert!(PackedError::Corrupt.to_string().contains("damaged"));
}

#[test]
fn later_version_is_rejected() {
    let maze = Recipe::default().generate().unwrap().maze;
    let expected = Error::from(PackedError::UnsupportedVersion { version: 2 });
    assert_eq!(unpack(&pack(&maze).replacen('1', "2", 1)).unwrap_err(), expected);
    assert_eq!(unpack_bytes(&[&[2], &pack_bytes(&maze)[1..]].concat()).unwrap_err(), expected);
    assert!(expected.to_string().contains("newer"));
}

#[test]
fn invalid_header_or_tiles_are_rejected() {
    let unpack_crafted = |header: [u16; 6], tile_bytes: &[u8]| {
        let header_and_endpoints = header.iter().chain(&[0; 4]).flat_map(|field| field.to_le_bytes());
        let payload: Vec<u8> =
            header_and_endpoints.chain(miniz_oxide::deflate::compress_to_vec_zlib(tile_bytes, 1)).collect();
        unpack(&format!("1{}", BASE64.encode(payload)))
    };
    assert_eq!(format_maze(&unpack_crafted([2, 1, 4, 1, 1, 0], &[0x91]).unwrap()), "S9");
    assert!(unpack_crafted([9000, 9000, 1, 1, 1, 0], &[]).unwrap_err().to_string().contains("67,108,864"));
    assert_eq!(unpack_crafted([2, 1, 4, 1, 1, 0], &[0xa1]), CORRUPT, "cost of 10");
    assert_eq!(unpack_crafted([2, 1, 4, 0, 1, 0], &[0x91]), CORRUPT, "stride of 0");
    assert_eq!(unpack_crafted([2, 1, 4, 1, u16::MAX, u16::MAX], &[0x91]), CORRUPT, "missing exits");
    assert_eq!(unpack_crafted([2, 1, 4, 1, 1, 0], &vec![0x11; 1 << 22]), CORRUPT, "too many tiles");
    assert_eq!(unpack_crafted([8192, 8192, 4, 1, 1, 0], &[0x11]), CORRUPT, "too few tiles");
}

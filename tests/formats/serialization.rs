//! The types that cross a worker boundary round-trip through a format that is not self-describing.

use std::fmt::Debug;

use clew::format::{FileFormat, RoleOverride, SymbolRole, WriteOptions};
use clew::generate::{Generator, Recipe};
use serde::Serialize;
use serde::de::DeserializeOwned;
use strum::VariantArray;

use crate::support::{import_text, read};

#[track_caller]
fn assert_round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
    assert_eq!(postcard::from_bytes::<T>(&postcard::to_vec(&value).unwrap()).unwrap(), value);
}

#[test]
fn parsed_files_round_trip() {
    let texts = [
        "Title\n 1,2,1\n 1,0,1\n 1,0",
        "+--+--+\n|     |\n+--+--+",
        "{start: [0, 0], end: [1, 0], map: ['..#'], height: 2, speed: 2.5, thinWalls: true}",
        "1 0 0 0\n1 1 0 1\n0 1 0 0\n1 1 1 1",
        "version 1\n0 a.map 3 3 0 0 2 2 2.82843",
    ];
    texts.into_iter().for_each(|text| assert_round_trip(import_text(text).unwrap()));
}

#[test]
fn request_parameters_round_trip() {
    assert_round_trip(FileFormat::VARIANTS.to_vec());
    assert_round_trip(read("1 0 0 0\n1 1 0 1\n0 1 0 0\n1 1 1 1").rivals.remove(0).options);
    assert_round_trip(WriteOptions { has_thin_walls: true });
    assert_round_trip(RoleOverride { symbol: "█".into(), role: SymbolRole::Cost });
    assert_round_trip(Recipe {
        generator: Generator::HuntAndKill,
        seed: u64::MAX,
        braid: 0.3,
        ..Recipe::default()
    });
}

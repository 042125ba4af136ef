//! `Display` and `FromStr` for option values, whose names are part of the link format.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use clew::ParseOptionError;
use clew::maze::{Diagonals, Direction};
use clew::solve::{
    Algorithm, AlgorithmOption, DiagonalCost, Heading, Heuristic, NeighborOrder, Settings, Status, TieBreak,
};
use insta::assert_snapshot;
use proptest::prelude::*;
use strum::VariantArray;

use crate::strategies::{any_neighbor_order, create_config};

/// Asserts that the variants of `T` display as the space-separated `expected_names`, and parse from them in
/// either case.
#[track_caller]
fn assert_names<T>(expected_names: &str)
where
    T: VariantArray + Copy + Debug + Display + PartialEq + FromStr<Err = ParseOptionError>,
{
    assert_eq!(T::VARIANTS.iter().map(T::to_string).collect::<Vec<_>>().join(" "), expected_names);
    for &variant in T::VARIANTS {
        assert_eq!(variant.to_string().parse(), Ok(variant));
        assert_eq!(variant.to_string().to_uppercase().parse(), Ok(variant));
    }
}

#[test]
fn enum_names_are_stable_and_round_trip() {
    assert_names::<Algorithm>(
        "tremaux tremaux-passages tarry right-hand left-hand astar dijkstra bfs dfs greedy bidirectional jps \
         dead-end-filling",
    );
    assert_names::<AlgorithmOption>("heading walk-seed diagonals diagonal-cost heuristic weight order ties");
    assert_names::<Heading>("north east south west random");
    assert_names::<Diagonals>("never no-corner-cutting corner-cutting always");
    assert_names::<DiagonalCost>("sqrt2 1.4 1");
    assert_names::<Heuristic>("auto manhattan diagonal octile euclidean");
    assert_names::<TieBreak>("newest oldest lowest-h reading");
    assert_names::<Status>("running found no-route looping");
    assert_names::<Direction>("north east south west north-east south-east south-west north-west");
}

#[test]
fn parse_error_names_parameter_value_and_alternatives() {
    assert_snapshot!("2".parse::<DiagonalCost>().unwrap_err(), @"diagonal-cost cannot be “2”. Use sqrt2, 1.4 or 1.");
    assert_snapshot!(
        "nnsw".parse::<NeighborOrder>().unwrap_err(),
        @"order cannot be “nnsw”. Use the letters n, e, s and w, once each, in any order."
    );
}

#[test]
fn neighbor_order_rejects_non_permutations() {
    for value in ["", "nes", "neswn", "nesx", "nésw"] {
        assert_eq!(value.parse::<NeighborOrder>().unwrap_err().value, value);
    }
}

proptest! {
    #![proptest_config(create_config(100))]

    #[test]
    fn neighbor_order_round_trips(order in any_neighbor_order()) {
        prop_assert_eq!(order.to_string().parse(), Ok(order));
    }
}

#[test]
fn move_rules_display_diagonal_rule_and_cost() {
    let phrases = [
        (Diagonals::Never, DiagonalCost::One),
        (Diagonals::NoCornerCutting, DiagonalCost::Sqrt2),
        (Diagonals::CornerCutting, DiagonalCost::Rounded),
        (Diagonals::Always, DiagonalCost::One),
    ]
    .map(|(diagonals, diagonal_cost)| {
        Settings { diagonals, diagonal_cost, ..Settings::of(Algorithm::AStar) }.move_rules().to_string()
    });
    assert_snapshot!(phrases.join("\n"), @r"
    without diagonals
    with diagonals at cost √2, not cutting corners
    with diagonals at cost 1.4, cutting corners
    with diagonals at cost 1, even between walls
    ");
}

#[test]
fn move_rules_ignore_options_without_effect() {
    let four_connected = Settings::of(Algorithm::AStar).move_rules();
    let walker = Settings { diagonals: Diagonals::Always, ..Settings::of(Algorithm::Tremaux) };
    let unused_cost = Settings { diagonal_cost: DiagonalCost::One, ..Settings::of(Algorithm::AStar) };
    assert_eq!([walker.move_rules(), unused_cost.move_rules()], [four_connected; 2]);
    assert_ne!(Settings { algorithm: Algorithm::AStar, ..walker }.move_rules(), four_connected);
}

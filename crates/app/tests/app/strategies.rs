//! Inputs and configuration for property tests.

use clew::solve::Algorithm;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::browser::Tab;

pub fn build_config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Links to generated mazes with any options that go together.
pub fn valid_link(max_side: u32) -> impl Strategy<Value = String> {
    let algorithms: Vec<_> = Algorithm::all().map(Algorithm::name).collect();
    let options: [(&str, &[&'static str]); 15] = [
        ("braid", &["0.35"]),
        ("heading", &["south", "random"]),
        ("diagonals", &["no-corner-cutting", "always"]),
        ("diagonal-cost", &["1.4", "1"]),
        ("heuristic", &["euclidean", "diagonal"]),
        ("weight", &["0", "1.1", "100"]),
        ("order", &["wsen"]),
        ("ties", &["oldest", "lowest-h", "reading"]),
        ("versus", &algorithms),
        ("versus.weight", &["1", "2.5"]),
        ("labels", &["none", "ghf", "order", "contours"]),
        ("look", &["tiles", "thin-walls"]),
        ("speed", &["0.25", "instant"]),
        ("shortest", &["1"]),
        ("view", &["underground"]),
    ];
    let options = options.map(|(name, values)| {
        proptest::option::weighted(
            0.3,
            select(values.to_vec()).prop_map(move |value| format!("&{name}={value}")),
        )
    });
    let generator = select(&["backtracker", "division", "rooms", "cave", "obstacles", "terrain"]);
    (generator, 5..max_side, 5..max_side, 0..999, select(algorithms), select(&["9", "90", "end"]), options)
        .prop_map(|(generator, width, height, seed, algorithm, tick, options)| {
            format!("?generate={generator}&width={width}&height={height}&seed={seed}&algorithm={algorithm}&tick={tick}")
                + &options.into_iter().flatten().collect::<String>()
        })
        .prop_filter("the options must go together", |link| Tab::open(link).error().is_none())
}

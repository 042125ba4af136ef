//! Tests of the solvers against reference implementations, invariants and published results.

mod corpus;
mod differential;
mod edge_cases;
mod errors;
mod explanations;
mod invariants;
mod multigraph;
mod options;
mod reference;
mod regressions;
#[cfg(feature = "serde")]
mod serialization;
mod strategies;
mod workspace;

/// This is outside the `corpus` module, so that the filter `--ignored corpus` does not select it.
#[test]
#[ignore = "takes minutes, even with --release, and reads the directory in CLEW_CORPUS"]
fn every_moving_ai_row() {
    corpus::assert_moving_ai_lengths(usize::MAX);
}

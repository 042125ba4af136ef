//! The samples in `docs/formats.md`.

use crate::support::{format_maze, parse_maze};

#[test]
fn samples_parse_without_warnings() {
    let code_blocks = include_str!("../../docs/formats.md").split("```").skip(1).step_by(2);
    let samples = code_blocks.filter_map(|block| block.strip_prefix("json").or(block.strip_prefix("text")));
    let results: Vec<_> = samples.map(parse_maze).collect();
    assert!(results.iter().all(|parsed| parsed.warnings.is_empty()));
    assert_eq!(
        results.iter().map(|parsed| format_maze(&parsed.maze)).collect::<Vec<_>>(),
        [
            "#S#E#/#...#/#####",
            "#S#####/#...#.#/###.#.#/#.....#/#####E#",
            "#######/#S..#.#/###.#.#/#....E#/#######"
        ]
    );
}

//! Tests of the parsers and writers for every format.

#[path = "../bfs_oracle/mod.rs"]
mod bfs_oracle;
mod corpus;
mod corpus_imports;
mod docs;
mod forms;
mod import_errors;
mod import_options;
mod import_properties;
mod json;
mod moving_ai;
mod packed;
mod round_trips;
#[cfg(feature = "serde")]
mod serialization;
mod strategies;
mod support;
mod tables;
mod thin_walls;
mod warnings;

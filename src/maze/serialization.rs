//! `Serialize` and `Deserialize` for [`Grid`] and [`Maze`]. Deserializing validates their invariants.
//!
//! Each row is a byte string, which a binary format writes with one copy and deserializes by borrowing.

use std::borrow::Cow;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Grid, MAX_COST, Maze, Point};

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct Row<'a>(#[serde(borrow, with = "serde_bytes")] Cow<'a, [u8]>);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Grid")]
struct GridFields<'a> {
    #[serde(borrow)]
    rows: Vec<Row<'a>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Maze")]
struct MazeFields<'a> {
    grid: Cow<'a, Grid>,
    start: Point,
    exits: Cow<'a, [Point]>,
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        GridFields { rows: self.rows().map(|row| Row(row.into())).collect() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let GridFields { rows } = GridFields::deserialize(deserializer)?;
        let (width, height) = (rows.first().map_or(0, |Row(row)| row.len()), rows.len());
        Grid::check_size(width as u64, height as u64).map_err(D::Error::custom)?;
        for (y, Row(row)) in rows.iter().enumerate() {
            if row.len() != width {
                let length = row.len();
                return Err(D::Error::custom(format_args!("row {y} has length {length}, expected {width}")));
            }
            let max_value = row.iter().copied().fold(0, u8::max);
            if max_value > MAX_COST {
                return Err(D::Error::custom(format_args!(
                    "row {y} has tile value {max_value}, expected 0 to {MAX_COST}"
                )));
            }
        }
        Grid::from_rows(width as u32, height as u32, |y, row| row.copy_from_slice(&rows[y as usize].0))
            .map_err(D::Error::custom)
    }
}

impl Serialize for Maze {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        MazeFields { grid: Cow::Borrowed(self.grid()), start: self.start(), exits: self.exits().into() }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Maze {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let MazeFields { grid, start, exits } = MazeFields::deserialize(deserializer)?;
        Maze::new(grid.into_owned(), start, exits.into_owned()).map_err(D::Error::custom)
    }
}

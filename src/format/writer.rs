//! Writes a maze in a file format.

use strum::{Display, IntoStaticStr, VariantArray};

use super::{WriteOptions, json};
use crate::Result;
use crate::maze::{Direction, FLOOR, Grid, Maze, Point, WALL};
use crate::option::impl_named_variants;

/// An output format. `Display` and `FromStr` use the kebab-case name, such as `moving-ai`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum FileFormat {
    /// Maze JSON. Stores any maze.
    Json,
    /// One character per tile: `#`, `.`, `S`, `E`, and digits for costs. Stores any maze.
    Text,
    /// Cells between `o---o` walls, with `S` and `G`. Stores a lattice without costs.
    Micromouse,
    /// A Moving AI `.map`. Stores a grid without costs, and no endpoints.
    MovingAi,
    /// A binary micromouse `.maz`, with one byte per cell. Stores a lattice of 16 × 16 or 32 × 32 cells without
    /// costs, and no endpoints.
    Maz,
}

impl_named_variants!(FileFormat, "format");

impl FileFormat {
    /// Returns the file name extension, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Text | Self::Micromouse => "txt",
            Self::MovingAi => "map",
            Self::Maz => "maz",
        }
    }
}

/// Why a format cannot store a maze.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The maze has a cost above 1.
    #[error("This format has no terrain costs. Save as JSON or text instead.")]
    CostsUnsupported {
        /// The requested format.
        format: FileFormat,
    },
    /// The micromouse format needs a [lattice](Grid::is_lattice).
    #[error("A micromouse file needs cells with thin walls between them, and this maze is not so.")]
    NotLattice,
    /// The micromouse format has one marker per cell.
    #[error("Micromouse text cannot mark one cell as both start and goal.")]
    StartIsExit,
    /// A `.maz` file has no header, so its size is fixed.
    #[error("A .maz file holds 16 × 16 or 32 × 32 cells, and this maze has {column_count} × {row_count}.")]
    UnsupportedMazSize {
        /// The maze's width in cells.
        column_count: u32,
        /// The maze's height in cells.
        row_count: u32,
    },
}

/// Returns `maze` in `format`, with the metadata from `options` that the format can store. Every format but
/// [`FileFormat::Maz`] is ASCII.
///
/// `import` returns the same maze, except that exits marked by a letter are in row-major order, and a format
/// without endpoints gets default ones.
///
/// # Errors
/// [`WriteError`] if `format` cannot store `maze`. Also fails if allocation fails.
pub fn write(maze: &Maze, format: FileFormat, options: WriteOptions) -> Result<Vec<u8>> {
    match format {
        FileFormat::Json => Ok(json::write_with(maze, options).into_bytes()),
        FileFormat::Text => write_plain(maze),
        _ if maze.grid().max_cost() > FLOOR => Err(WriteError::CostsUnsupported { format }.into()),
        FileFormat::Micromouse => write_micromouse(maze),
        FileFormat::MovingAi => write_moving_ai(maze.grid()),
        FileFormat::Maz => write_maz(maze.grid()),
    }
}

/// Returns `true` if one row of `tile_count` tiles could be a square maze without line breaks.
pub(super) fn could_be_square(tile_count: usize) -> bool {
    tile_count >= 16 && tile_count.isqrt().pow(2) == tile_count
}

fn write_plain(maze: &Maze) -> Result<Vec<u8>> {
    const SYMBOLS: &[u8; 10] = b"#.23456789";
    let grid = maze.grid();
    // Where a marker would overwrite a cost or another marker, the endpoints go in a header.
    // So do those of a single row that could also be a square.
    if is_start_an_exit(maze)
        || list_markers(maze, b'E').any(|(point, _)| grid.get(point) != FLOOR)
        || grid.height() == 1 && could_be_square(grid.width() as usize)
    {
        let format_point = |point: &Point| format!("x={} y={}", point.x, point.y);
        let exits: Vec<String> = maze.exits().iter().map(format_point).collect();
        let header = format!("start {}\nend {}\n", format_point(&maze.start()), exits.join(", "));
        return write_rows(&header, grid, SYMBOLS);
    }
    let mut bytes = write_rows("", grid, SYMBOLS)?;
    for (point, marker) in list_markers(maze, b'E') {
        bytes[(point.y * (grid.width() + 1) + point.x) as usize] = marker;
    }
    Ok(bytes)
}

fn write_micromouse(maze: &Maze) -> Result<Vec<u8>> {
    let grid = maze.grid();
    if !grid.is_lattice() {
        return Err(WriteError::NotLattice.into());
    }
    if is_start_an_exit(maze) {
        return Err(WriteError::StartIsExit.into());
    }
    let line_len = 2 * grid.width();
    let mut bytes = Vec::new();
    bytes.try_reserve_exact((line_len * grid.height()) as usize)?;
    for (y, row) in grid.rows().enumerate() {
        for (x, &value) in row.iter().enumerate() {
            bytes.extend_from_slice(match (x % 2, y % 2, value) {
                (0, 0, WALL) => b"o",
                (0, _, WALL) => b"|",
                (0, _, _) => b" ",
                (_, _, WALL) => b"---",
                _ => b"   ",
            });
        }
        bytes.push(b'\n');
    }
    for (point, marker) in list_markers(maze, b'G') {
        bytes[(point.y * line_len + 2 * point.x) as usize] = marker;
    }
    Ok(bytes)
}

/// Cells are in columns from the left, each from the bottom. Bits 0 to 3 are the walls north, east, south and west.
fn write_maz(grid: &Grid) -> Result<Vec<u8>> {
    if !grid.is_lattice() {
        return Err(WriteError::NotLattice.into());
    }
    let (column_count, row_count) = (grid.width() / 2, grid.height() / 2);
    if column_count != row_count || !matches!(row_count, 16 | 32) {
        return Err(WriteError::UnsupportedMazSize { column_count, row_count }.into());
    }
    let encode_cell = |cell: Point| {
        let sides = Direction::STRAIGHT.into_iter().enumerate();
        sides.map(|(bit, side)| u8::from(grid.get(cell.offset_by(side)) == WALL) << bit).sum()
    };
    let cells =
        (0..column_count).flat_map(|x| (0..row_count).rev().map(move |y| Point::new(2 * x + 1, 2 * y + 1)));
    Ok(cells.map(encode_cell).collect())
}

fn write_moving_ai(grid: &Grid) -> Result<Vec<u8>> {
    let header = format!("type octile\nheight {}\nwidth {}\nmap\n", grid.height(), grid.width());
    write_rows(&header, grid, b"@.........")
}

/// Returns `header` followed by one line per row. `symbols` is indexed by tile value.
fn write_rows(header: &str, grid: &Grid, symbols: &[u8; 10]) -> Result<Vec<u8>> {
    let mut bytes = Vec::from(header);
    bytes.try_reserve_exact((grid.area() + grid.height()) as usize)?;
    for row in grid.rows() {
        bytes.extend(row.iter().map(|&value| symbols[usize::from(value)]));
        bytes.push(b'\n');
    }
    Ok(bytes)
}

/// Returns each endpoint with its marker: `exit_marker` for the exits, then `S` for the start.
fn list_markers(maze: &Maze, exit_marker: u8) -> impl Iterator<Item = (Point, u8)> {
    maze.exits().iter().map(move |&exit| (exit, exit_marker)).chain([(maze.start(), b'S')])
}

fn is_start_an_exit(maze: &Maze) -> bool {
    maze.exits().contains(&maze.start())
}

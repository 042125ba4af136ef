//! Writes maze JSON.

use crate::format::WriteOptions;
use crate::maze::{FLOOR, Maze, Point};

/// Returns `maze` as compact JSON. The key `costs` is present only if some cost is above 1.
pub fn write(maze: &Maze) -> String {
    write_with(maze, WriteOptions::default())
}

/// Returns the same JSON as [`write`](fn@write), plus `"thinWalls":true` if `options.has_thin_walls` is set.
pub fn write_with(maze: &Maze, options: WriteOptions) -> String {
    let grid = maze.grid();
    let format_point = |point: &Point| format!(r#"{{"x":{},"y":{}}}"#, point.x, point.y);
    let end = match maze.exits() {
        [exit] => format_point(exit),
        exits => format!("[{}]", exits.iter().map(format_point).collect::<Vec<_>>().join(",")),
    };
    let (start, width, height) = (format_point(&maze.start()), grid.width(), grid.height());
    let mut json = format!(r#"{{"start":{start},"end":{end},"width":{width},"height":{height}"#).into_bytes();
    if options.has_thin_walls {
        json.extend_from_slice(br#","thinWalls":true"#);
    }
    let mut append_tiles = |key: &str, symbols: &[u8; 10]| {
        json.reserve_exact(grid.area() as usize + 16);
        json.extend_from_slice(format!(r#","{key}":""#).as_bytes());
        grid.rows().for_each(|row| json.extend(row.iter().map(|&value| symbols[usize::from(value)])));
        json.push(b'"');
    };
    append_tiles("map", b"*.........");
    if grid.max_cost() > FLOOR {
        append_tiles("costs", b"*.23456789");
    }
    json.push(b'}');
    String::from_utf8(json).unwrap_or_default()
}

//! Routes as CSV.

use clew::maze::{Grid, Point};

/// Returns `route` as CSV: a header, and for each tile its step number, position and cost in `grid`.
pub fn format_route_csv(route: &[Point], grid: &Grid) -> String {
    let mut csv = String::from("step,x,y,tile cost\r\n");
    for (step, &position) in route.iter().enumerate() {
        csv += &format!("{step},{},{},{}\r\n", position.x, position.y, grid.get(position));
    }
    csv
}

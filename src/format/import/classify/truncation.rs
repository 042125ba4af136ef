//! Detects a maze whose last rows may be missing: it has three outer walls, and its bottom is open.

use crate::format::SymbolRole;
use crate::format::import::symbol_grid::SymbolGrid;
use crate::maze::Point;

/// Returns `true` if the bottom row has more gaps than an entrance and an exit explain.
/// `endpoints` are those that the input marks or declares.
pub fn has_open_bottom(symbol_grid: &SymbolGrid, endpoints: &[Point]) -> bool {
    let &SymbolGrid { width, height, .. } = symbol_grid;
    let is_floor = |x: usize, y: usize| {
        matches!(symbol_grid.role_at(y * width + x), SymbolRole::Floor | SymbolRole::Cost)
    };
    let list_side =
        |len: usize, is_open: &dyn Fn(usize) -> bool| (0..len).map(is_open).collect::<Vec<bool>>();
    let count_open = |side: &[bool]| side.iter().filter(|&&is_open| is_open).count();
    let count_gaps = |side: &[bool]| side.split(|is_open| !is_open).filter(|gap| !gap.is_empty()).count();

    // The left side upward, the top, and the right side downward.
    let sides = [
        list_side(height - 1, &|offset| is_floor(0, height - 2 - offset)),
        list_side(width, &|x| is_floor(x, 0)),
        list_side(height - 1, &|y| is_floor(width - 1, y)),
    ];
    if width < 3 || height < 2 || sides.iter().any(|side| count_open(side) > (side.len() / 4).max(1)) {
        return false;
    }
    let mut bottom = list_side(width, &|x| is_floor(x, height - 1));
    let is_mostly_open = 5 * count_open(&bottom) > 2 * width;
    let lacks_corner = bottom[width - 1] && !bottom[0] && !sides[2][height - 2] && !sides[1][0];
    // A gap at an endpoint is explained. So is one directly below, unless it could lead to the other endpoint.
    for endpoint in endpoints
        .iter()
        .filter(|it| it.y as usize + endpoints.len().min(2) >= height && (it.x as usize) < width)
    {
        bottom[endpoint.x as usize] = false;
    }
    // A gap that continues around a bottom corner is counted once.
    let shared_count =
        usize::from(bottom[0] && sides[0][0]) + usize::from(bottom[width - 1] && sides[2][height - 2]);
    let other_count = count_gaps(&sides.concat()).saturating_sub(shared_count).max(endpoints.len());
    is_mostly_open
        || lacks_corner
        || count_gaps(&bottom) > 0 && (other_count == 0 || other_count + count_gaps(&bottom) > 2)
}

//! Decides which of two symbols, such as 0 and 1, is the wall, from the border and from connectivity.

use super::flood_fill::FloodFill;
use crate::Result;
use crate::format::SymbolRole;
use crate::format::import::CoordinateOrder;
use crate::format::import::symbol_grid::SymbolGrid;

/// The minimum fraction of the border that an outer wall covers.
const MIN_OUTER_WALL_FRACTION: f64 = 0.75;
/// The minimum fraction of the floor that is in one region, for the floor to count as connected.
const MIN_CONNECTED_FRACTION: f64 = 0.75;
/// A symbol that covers more than this fraction of the tiles could be floor around sparse obstacles.
const MAX_TYPICAL_WALL_FRACTION: f64 = 0.65;

pub struct Polarity {
    /// Whether the symbols have the opposite of their conventional roles.
    pub is_inverted: bool,
    pub is_certain: bool,
}

/// What follows from taking one symbol for the wall.
struct Evidence {
    /// The fraction of the floor that is in its largest region.
    connected_fraction: f64,
    /// Whether there is a route between the endpoints.
    has_route: bool,
}

impl Evidence {
    fn is_connected(&self) -> bool {
        self.connected_fraction >= MIN_CONNECTED_FRACTION
    }

    fn is_one_region(&self) -> bool {
        self.connected_fraction == 1.0
    }
}

/// The properties of a table that do not depend on which symbol is the wall.
struct Statistics<'g> {
    symbol_grid: &'g SymbolGrid,
    /// The indices of the symbols in their conventional roles.
    wall: usize,
    floor: usize,
    /// The fraction of the tiles that are `wall`.
    wall_fraction: f64,
    /// The fractions of the border that are `wall` and `floor`.
    border_wall_fraction: f64,
    border_floor_fraction: f64,
    /// Whether the input marks or declares both endpoints. If not, the corners stand in for them.
    has_endpoints: bool,
    is_start_wall: bool,
    /// Whether the declared endpoints are `wall` in every coordinate order.
    are_endpoints_walls: bool,
}

/// `wall` and `floor` are the indices of the symbols in their conventional roles.
pub fn infer(symbol_grid: &SymbolGrid, wall: usize, floor: usize) -> Result<Polarity> {
    let (tiles, border) = (&symbol_grid.tiles, symbol_grid.border_indices());
    let mut endpoint_pairs = list_endpoint_pairs(symbol_grid);
    let has_endpoints = !endpoint_pairs.is_empty();
    endpoint_pairs.extend((!has_endpoints).then_some([0, tiles.len() - 1]));
    let is_wall = |tile_index: &usize| usize::from(tiles[*tile_index]) == wall;
    let statistics = Statistics {
        symbol_grid,
        wall,
        floor,
        wall_fraction: f64::from(symbol_grid.symbols[wall].tile_count) / tiles.len() as f64,
        border_wall_fraction: measure_fraction(tiles, &border, wall),
        border_floor_fraction: measure_fraction(tiles, &border, floor),
        has_endpoints,
        is_start_wall: is_wall(&endpoint_pairs[0][0]),
        are_endpoints_walls: has_endpoints && endpoint_pairs.iter().flatten().all(is_wall),
    };
    // The usual case needs no flood fill.
    if statistics.is_typical() && statistics.border_floor_fraction == 0.0 {
        return Ok(Polarity { is_inverted: false, is_certain: true });
    }
    let conventional = measure(symbol_grid, Some(wall), &endpoint_pairs)?;
    let inverted = measure(symbol_grid, Some(floor), &endpoint_pairs)?;

    let gap_count = border.split(|&it| usize::from(tiles[it]) != floor).filter(|gap| !gap.is_empty()).count();
    let min_border_fraction = if gap_count > 2 { 0.9 } else { MIN_OUTER_WALL_FRACTION };
    Ok(if statistics.border_wall_fraction >= min_border_fraction {
        statistics.decide_with_wall_border(&conventional, &inverted)
    } else if statistics.border_floor_fraction >= MIN_OUTER_WALL_FRACTION
        && statistics.spans_height(wall)
        && statistics.wall_fraction > 0.25
    {
        statistics.decide_with_floor_border(&conventional, &inverted)
    } else {
        statistics.decide_without_border(&conventional, &inverted)
    })
}

impl Statistics<'_> {
    fn is_typical(&self) -> bool {
        self.border_wall_fraction >= MIN_OUTER_WALL_FRACTION
            && self.wall_fraction <= MAX_TYPICAL_WALL_FRACTION
            && !self.are_endpoints_walls
    }

    /// Corridors reach the first two and last two rows, and scattered obstacles may not.
    fn spans_height(&self, symbol_index: usize) -> bool {
        let SymbolGrid { tiles, width, .. } = self.symbol_grid;
        let edge_len = tiles.len().min(2 * width);
        [&tiles[..edge_len], &tiles[tiles.len() - edge_len..]]
            .iter()
            .all(|rows| rows.contains(&(symbol_index as u8)))
    }

    /// Either `wall` is an outer wall, or it is the floor of an open area or of a maze without an outer wall.
    fn decide_with_wall_border(&self, conventional: &Evidence, inverted: &Evidence) -> Polarity {
        if self.is_typical() {
            let has_rival = inverted.is_one_region() && inverted.has_route
                || self.border_floor_fraction > 0.1 && !conventional.is_connected();
            return Polarity { is_inverted: false, is_certain: conventional.is_one_region() || !has_rival };
        }
        let has_corridors = match self.has_endpoints {
            true => conventional.has_route,
            false => conventional.is_one_region() && self.spans_height(self.floor),
        };
        let is_open_area =
            self.are_endpoints_walls || !conventional.is_connected() && self.wall_fraction > 0.75;
        Polarity {
            is_inverted: !has_corridors && inverted.has_route && is_open_area,
            is_certain: has_corridors,
        }
    }

    /// Either `floor` is an outer wall, or it is a margin around an outer wall or around obstacles.
    fn decide_with_floor_border(&self, conventional: &Evidence, inverted: &Evidence) -> Polarity {
        let has_corridors = if self.has_endpoints { inverted.has_route } else { inverted.is_connected() };
        if !has_corridors {
            return Polarity {
                is_inverted: false,
                is_certain: self.border_floor_fraction <= 0.85 && conventional.has_route,
            };
        }
        let SymbolGrid { tiles, width, .. } = self.symbol_grid;
        let second_rows: Vec<usize> =
            (1..width - 1).flat_map(|x| [width + x, tiles.len() - 1 - width - x]).collect();
        let has_inner_wall = measure_fraction(tiles, &second_rows, self.wall) > 0.9;
        // An entrance and an exit split an outer wall in two. A short border can be unbroken floor by chance.
        let is_closed = self.border_wall_fraction == 0.0 && (self.has_endpoints || tiles.len() > 200);
        let is_outer_wall = is_closed || !conventional.is_one_region();
        Polarity {
            is_inverted: true,
            is_certain: is_outer_wall && !has_inner_wall && inverted.is_one_region(),
        }
    }

    /// Prefers the reading with a route, and then the one whose floor is connected.
    fn decide_without_border(&self, conventional: &Evidence, inverted: &Evidence) -> Polarity {
        if !self.has_endpoints
            && self.border_floor_fraction == 1.0
            && inverted.is_one_region()
            && self.wall_fraction > 0.2
        {
            // Corridors inside a thick outer wall, or one large obstacle.
            return Polarity { is_inverted: true, is_certain: false };
        }
        if conventional.has_route != inverted.has_route {
            // A route between the corners may only follow an outer wall that has several gaps.
            let follows_wall = !self.has_endpoints
                && self.border_wall_fraction >= MIN_OUTER_WALL_FRACTION
                && conventional.is_connected();
            return Polarity {
                is_inverted: inverted.has_route && !follows_wall,
                is_certain: conventional.has_route,
            };
        }
        Polarity {
            is_inverted: inverted.is_connected() && !conventional.is_connected(),
            is_certain: conventional.is_connected() && !inverted.is_connected() && !self.is_start_wall,
        }
    }
}

/// Returns the fraction of the tiles at `indices` that have the symbol `symbol_index`.
fn measure_fraction(tiles: &[u8], indices: &[usize], symbol_index: usize) -> f64 {
    indices.iter().filter(|&&it| usize::from(tiles[it]) == symbol_index).count() as f64 / indices.len() as f64
}

/// Returns the fraction of the floor that is in its largest region.
pub fn measure_connectivity(symbol_grid: &SymbolGrid) -> Result<f64> {
    Ok(measure(symbol_grid, None, &[])?.connected_fraction)
}

/// Returns the tile indices of the marked start and exit, or of the declared ones in each order that fits.
fn list_endpoint_pairs(symbol_grid: &SymbolGrid) -> Vec<[usize; 2]> {
    let SymbolGrid { symbols, tiles, width, height, declared_endpoints: declared, .. } = symbol_grid;
    let find_marker = |role| {
        let symbol_index = symbols.iter().position(|symbol| symbol.role == role)?;
        tiles.iter().position(|&tile| usize::from(tile) == symbol_index)
    };
    if let (Some(start), Some(exit)) = (find_marker(SymbolRole::Start), find_marker(SymbolRole::Exit)) {
        return vec![[start, exit]];
    }
    let to_indices = |order: CoordinateOrder| {
        let to_index = |pair| {
            let point = order.to_point(pair);
            ((point.x as usize) < *width && (point.y as usize) < *height)
                .then(|| point.y as usize * width + point.x as usize)
        };
        Some([to_index(declared.start?)?, to_index(*declared.exits.first()?)?])
    };
    [declared.order, declared.order.reversed()].into_iter().filter_map(to_indices).collect()
}

/// Returns the evidence if the symbol `wall` is also a wall.
fn measure(symbol_grid: &SymbolGrid, wall: Option<usize>, endpoint_pairs: &[[usize; 2]]) -> Result<Evidence> {
    let is_wall = |index: usize| Some(index) == wall || symbol_grid.symbols[index].role == SymbolRole::Wall;
    let mut flood_fill = FloodFill::new(symbol_grid, &is_wall)?;
    let (mut floor_count, mut max_tile_count, mut has_route) = (0, 0, false);
    for seed in 0..symbol_grid.tiles.len() {
        if flood_fill.is_unvisited(seed) {
            let count_unvisited = |flood_fill: &FloodFill, index: usize| {
                endpoint_pairs
                    .get(index)
                    .map_or(1, |pair| pair.iter().filter(|&&it| flood_fill.is_unvisited(it)).count())
            };
            let before = [0, 1].map(|index| count_unvisited(&flood_fill, index));
            let tile_count = flood_fill.fill_region(seed)?.tile_count;
            has_route |= (0..2).any(|index| before[index] == 2 && count_unvisited(&flood_fill, index) == 0);
            (floor_count, max_tile_count) = (floor_count + tile_count, max_tile_count.max(tile_count));
        }
    }
    let connected_fraction = max_tile_count as f64 / floor_count.max(1) as f64;
    Ok(Evidence { connected_fraction, has_route })
}

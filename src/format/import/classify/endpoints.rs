//! Locates the endpoints: at markers, else at declared coordinates, else at the layout's defaults.

use super::flood_fill::FloodFill;
use super::symbol_search::is_one_of;
use super::truncation::has_open_bottom;
use crate::Result;
use crate::format::import::CoordinateOrder;
use crate::format::import::context::Context;
use crate::format::import::symbol_grid::{LayoutKind, SymbolGrid};
use crate::format::{ParseWarning, SymbolRole};
use crate::maze::{Grid, Point, WALL};

pub struct Endpoints {
    pub start: Point,
    pub exits: Vec<Point>,
}

impl Endpoints {
    fn with_one_exit(start: Point, exit: Point) -> Self {
        Self { start, exits: vec![exit] }
    }
}

/// The lowest and highest tile index of a set of tiles.
struct IndexBounds {
    first: usize,
    last: usize,
}

/// Returns the endpoints of `grid`, which must have floor. The options take precedence over the input.
pub fn locate(symbol_grid: &SymbolGrid, grid: &Grid, context: &mut Context) -> Result<Endpoints> {
    let options = context.options;
    let starts =
        options.start.map_or_else(|| find_markers(symbol_grid, SymbolRole::Start), |it| Ok(vec![it]))?;
    let mut exits = if options.exits.is_empty() {
        find_markers(symbol_grid, SymbolRole::Exit)?
    } else {
        options.exits.clone()
    };
    let mut start = starts.first().copied();
    if let [first, .., last] = starts[..] {
        let is_reversed = exits.is_empty() && last.x + last.y < first.x + first.y;
        let (nearest, farthest) = if is_reversed { (last, first) } else { (first, last) };
        let exit = exits.is_empty().then_some(farthest);
        start = Some(nearest);
        exits.extend(exit);
        context.warnings.push(ParseWarning::MultipleStarts { start: nearest, exit });
    }
    let is_start_marked = start.is_some();
    if start.is_none() || exits.is_empty() {
        let (declared_start, declared_exits) = resolve_declared_endpoints(symbol_grid, grid, context);
        start = start.or(declared_start);
        exits = if exits.is_empty() { declared_exits } else { exits };
    }
    let known_endpoints: Vec<Point> = start.iter().chain(&exits).copied().collect();
    if !symbol_grid.is_complete && options.lines.is_none() && has_open_bottom(symbol_grid, &known_endpoints) {
        context.ambiguities.push(ParseWarning::OpenBottom);
    }
    if let (Some(start), false) = (start, exits.is_empty()) {
        return Ok(Endpoints { start, exits });
    }

    let mut defaults = default_endpoints(symbol_grid, grid, known_endpoints.first().copied())?;
    // Coordinates for only the start pose the problem of finding the nearest way out.
    if start.is_some() && !is_start_marked {
        let gaps = find_border_gaps(symbol_grid, start);
        if gaps.len() > 1 {
            defaults.exits = gaps.iter().map(|gap| symbol_grid.point_at(gap.last)).collect();
        }
    }
    context.warnings.push(match (start, exits.is_empty()) {
        (None, true) => {
            ParseWarning::DefaultEndpoints { start: defaults.start, exits: defaults.exits.clone() }
        }
        (None, false) => ParseWarning::DefaultStart { start: defaults.start },
        (Some(_), _) => ParseWarning::DefaultExits { exits: defaults.exits.clone() },
    });
    Ok(Endpoints {
        start: start.unwrap_or(defaults.start),
        exits: if exits.is_empty() { defaults.exits } else { exits },
    })
}

/// Returns the positions of the symbols with `role`, in row-major order.
fn find_markers(symbol_grid: &SymbolGrid, role: SymbolRole) -> Result<Vec<Point>> {
    let SymbolGrid { symbols, tiles, width, height, kind, .. } = symbol_grid;
    let has_role: Vec<bool> = symbols.iter().map(|symbol| symbol.role == role).collect();
    let marker_count: u32 = symbols.iter().filter(|it| it.role == role).map(|it| it.tile_count).sum();
    let mut points = Vec::new();
    points.try_reserve_exact(marker_count as usize)?;
    let markers = tiles.iter().enumerate().filter(|(_, symbol_index)| has_role[usize::from(**symbol_index)]);
    for (tile_index, &symbol_index) in markers.take(marker_count as usize) {
        let (point, text) = (symbol_grid.point_at(tile_index), &symbols[usize::from(symbol_index)].text);
        // An arrow in the outer wall of a drawing marks the adjacent cell.
        let is_arrow = text.starts_with(|it| matches!(it, '←'..='⇿')) || is_one_of("<>^v", text);
        points.push(if is_arrow && *kind == LayoutKind::Drawing {
            Point::new(point.x.clamp(1, *width as u32 - 2), point.y.clamp(1, *height as u32 - 2))
        } else {
            point
        });
    }
    Ok(points)
}

/// Returns the declared start and exits in the first axis order and origin that puts them all on floor.
fn resolve_declared_endpoints(
    symbol_grid: &SymbolGrid,
    grid: &Grid,
    context: &mut Context,
) -> (Option<Point>, Vec<Point>) {
    let declared = &symbol_grid.declared_endpoints;
    let convert_all = |order: CoordinateOrder, origin: u32| {
        // With thin walls, coordinates count cells.
        let to_tile = |index: u32| {
            if symbol_grid.kind.has_thin_walls() { index.saturating_mul(2).saturating_add(1) } else { index }
        };
        let convert = |pair: &[u32; 2]| order.to_point(pair.map(|it| to_tile(it.wrapping_sub(origin))));
        (declared.start.as_ref().map(convert), declared.exits.iter().map(convert).collect::<Vec<_>>())
    };
    if symbol_grid.kind == LayoutKind::Plain || declared.start.is_none() && declared.exits.is_empty() {
        return convert_all(declared.order, 0);
    }
    let orders =
        context.options.coordinate_order.map_or([declared.order, declared.order.reversed()], |it| [it; 2]);
    context.coordinate_order.get_or_insert(orders[0]);
    for (order, origin) in [(orders[0], 0), (orders[1], 0), (orders[0], 1), (orders[1], 1)] {
        let (start, exits) = convert_all(order, origin);
        if start.iter().chain(&exits).all(|&point| grid.get(point) != WALL) {
            context.coordinate_order = Some(order);
            context
                .warnings
                .push(ParseWarning::DeclaredEndpointsUsed { start, exit: exits.first().copied() });
            return (start, exits);
        }
    }
    context.warnings.push(ParseWarning::DeclaredEndpointsIgnored);
    (None, Vec::new())
}

/// Returns the conventional endpoints of the layout, or else endpoints inferred from the shape.
fn default_endpoints(
    symbol_grid: &SymbolGrid,
    grid: &Grid,
    known_endpoint: Option<Point>,
) -> Result<Endpoints> {
    let (width, height) = (grid.width(), grid.height());
    let conventional = match symbol_grid.kind {
        LayoutKind::Micromouse => {
            let middle_cells = |side: u32| [(side / 2 - 1) | 1, (side / 2) | 1];
            let center =
                middle_cells(height).into_iter().flat_map(|y| middle_cells(width).map(|x| Point::new(x, y)));
            Some(Endpoints { start: Point::new(1, height - 2), exits: center.collect() })
        }
        LayoutKind::Pyamaze => {
            Some(Endpoints::with_one_exit(Point::new(width - 2, height - 2), Point::new(1, 1)))
        }
        LayoutKind::MovingAi => {
            let IndexBounds { first, last } = find_largest_region(symbol_grid)?;
            Some(Endpoints::with_one_exit(symbol_grid.point_at(first), symbol_grid.point_at(last)))
        }
        LayoutKind::Table | LayoutKind::Assigned | LayoutKind::Plain | LayoutKind::Drawing => None,
    };
    let is_on_floor =
        |it: &Endpoints| it.exits.iter().chain([&it.start]).all(|&point| grid.get(point) != WALL);
    Ok(conventional.filter(is_on_floor).unwrap_or_else(|| infer_from_shape(symbol_grid, known_endpoint)))
}

/// Returns gaps in the outer wall, or else the first and last floor tile, away from `known_endpoint`.
fn infer_from_shape(symbol_grid: &SymbolGrid, known_endpoint: Option<Point>) -> Endpoints {
    let is_floor = |tile_index: &usize| symbol_grid.role_at(*tile_index) != SymbolRole::Wall;
    let tile_count = symbol_grid.tiles.len();
    let corners = [(0..tile_count).find(is_floor), (0..tile_count).rfind(is_floor)];
    let corners = corners.map(|tile_index| symbol_grid.point_at(tile_index.unwrap_or(0)));
    let farthest_corner = |from: Point| {
        let [to_first, to_last] = corners.map(|corner| corner.x.abs_diff(from.x) + corner.y.abs_diff(from.y));
        corners[usize::from(to_last >= to_first)]
    };
    let gaps = find_border_gaps(symbol_grid, known_endpoint);
    let first_gap = gaps.iter().map(|gap| gap.first).min().map(|tile_index| symbol_grid.point_at(tile_index));
    let last_gap = gaps.iter().map(|gap| gap.last).max().map(|tile_index| symbol_grid.point_at(tile_index));
    let (start, exit) = match (known_endpoint, last_gap) {
        (Some(known), _) => {
            (first_gap.unwrap_or(farthest_corner(known)), last_gap.unwrap_or(farthest_corner(known)))
        }
        (None, Some(gap)) if gaps.len() == 1 => (farthest_corner(gap), gap),
        (None, _) => (first_gap.unwrap_or(corners[0]), last_gap.unwrap_or(corners[1])),
    };
    Endpoints::with_one_exit(start, exit)
}

/// Returns the gaps in the outer wall that do not contain `excluded`.
/// A border that is at most half wall is an open area, and has no gaps.
fn find_border_gaps(symbol_grid: &SymbolGrid, excluded: Option<Point>) -> Vec<IndexBounds> {
    let mut border = symbol_grid.border_indices();
    let is_wall = |tile_index: &usize| symbol_grid.role_at(*tile_index) == SymbolRole::Wall;
    if 2 * border.iter().filter(|tile_index| is_wall(tile_index)).count() <= border.len() {
        return Vec::new();
    }
    let first_wall = border.iter().position(is_wall).unwrap_or(0);
    border.rotate_left(first_wall);
    let gaps =
        border.split(is_wall).filter(|gap| !gap.iter().any(|&it| Some(symbol_grid.point_at(it)) == excluded));
    gaps.filter_map(|gap| Some(IndexBounds { first: *gap.iter().min()?, last: *gap.iter().max()? })).collect()
}

/// Returns the first and last tile of the largest connected region, which therefore have a route between them.
fn find_largest_region(symbol_grid: &SymbolGrid) -> Result<IndexBounds> {
    let mut flood_fill =
        FloodFill::new(symbol_grid, &|index| symbol_grid.symbols[index].role == SymbolRole::Wall)?;
    let (mut max_tile_count, mut bounds) = (0, IndexBounds { first: 0, last: 0 });
    for first in 0..symbol_grid.tiles.len() {
        if flood_fill.is_unvisited(first) {
            let region = flood_fill.fill_region(first)?;
            if region.tile_count > max_tile_count {
                (max_tile_count, bounds) =
                    (region.tile_count, IndexBounds { first, last: region.last_index });
            }
        }
    }
    Ok(bounds)
}

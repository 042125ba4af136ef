//! Turns detected tiles into a grid in which no route can pass around the outside of the maze.

use std::ops::Range;

use clew::Result;
use clew::maze::{FLOOR, Grid, Point as GridPoint, WALL};

use crate::components::{ConnectedComponents, Connectivity};
use crate::homography::Homography;
use crate::image::{Image, NEIGHBORS_4, Position, Rect, find_runs};
use crate::polygon::{Point2, from_kurbo};
use crate::{CellCount, GridKind, GridTransform};

/// The temporary value of a tile outside the maze.
const EXTERIOR: u8 = 2;
/// The smallest exterior component in tiles. A smaller one is an entrance at a corner.
const MIN_EXTERIOR_AREA: usize = 10;
/// The largest open fraction of an outer wall.
const MAX_OPEN_FRACTION: f32 = 0.15;

/// Tiles as a detector produced them.
pub struct RawGrid {
    pub tiles: Image,
    /// The tile edges, in the coordinates that `to_working` maps from.
    pub column_edges: Vec<f32>,
    pub row_edges: Vec<f32>,
    pub to_working: Homography,
    pub kind: GridKind,
}

/// The gaps in an outer wall.
pub struct Openings {
    /// One tile in each gap.
    pub tiles: Vec<Position>,
    /// The fraction of the outline that has no wall.
    pub open_fraction: f32,
}

/// A finished grid, without endpoints.
pub struct DetectedGrid {
    pub grid: Grid,
    pub transform: GridTransform,
    pub kind: GridKind,
    pub floor: ConnectedComponents,
    /// One floor tile in each gap of the outer wall.
    pub openings: Vec<GridPoint>,
    /// The fraction of the outline that has no wall.
    pub open_fraction: f32,
    /// The distance between adjacent corridors in tiles.
    pub pitch: f32,
    /// The number of tiles that were close to the threshold between wall and floor.
    pub uncertain_count: usize,
    /// The result of [`measure_repeated_rows`].
    pub repeated_fraction: f32,
    /// Whether it is a lattice in which every second line of one axis has no wall.
    pub has_unused_lines: bool,
}

impl DetectedGrid {
    /// Returns the number of independent cycles per cell, or 0 if the grid has no cells.
    pub fn loops_per_cell(&self) -> f32 {
        if self.kind != GridKind::Cells {
            return 0.0;
        }
        let cells = self.grid.rows().skip(1).step_by(2).flat_map(|row| row.iter().skip(1).step_by(2));
        let cell_count = cells.filter(|&&tile| tile == FLOOR).count();
        // A spanning tree has one passage fewer than it has cells.
        let forest_area = (2 * cell_count + self.openings.len()).saturating_sub(self.floor.list.len());
        self.floor.total_area().saturating_sub(forest_area) as f32 / cell_count.max(1) as f32
    }

    /// Returns `true` if a lattice has unused lines or many loops, so that a coarser one may fit. A route that
    /// was taken for wall halves the pitch, so fewer loops suffice if both cell counts are even.
    pub fn may_be_too_fine(&self) -> bool {
        let CellCount { columns, rows } = self.cell_count();
        self.has_unused_lines
            || self.loops_per_cell() > if columns % 2 == 0 && rows % 2 == 0 { 0.05 } else { 0.2 }
    }

    /// Returns the corners of the grid in input pixels, clockwise from the top left.
    pub fn corners(&self) -> [Point2; 4] {
        let (width, height) = (f64::from(self.grid.width()), f64::from(self.grid.height()));
        [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)]
            .map(|corner| from_kurbo(self.transform.tile_to_image(corner.into())))
    }

    /// Returns the number of cells on a lattice, and otherwise of tiles.
    pub fn cell_count(&self) -> CellCount {
        let tiles_per_cell = if self.kind == GridKind::Cells { 2 } else { 1 };
        CellCount { columns: self.grid.width() / tiles_per_cell, rows: self.grid.height() / tiles_per_cell }
    }

    /// Returns the fraction of the floor that is in its largest component. It is near 1 in a maze.
    pub fn connectedness(&self) -> f32 {
        let floor = &self.floor;
        floor.largest_label().map_or(0.0, |label| floor.list[label].area as f32 / floor.total_area() as f32)
    }
}

impl RawGrid {
    /// Finishes a grid of cells or blocks: removes margins, fills the exterior and finds the openings.
    pub fn enclose(mut self, working_to_input: &Homography) -> Result<DetectedGrid> {
        let mut irregular_openings = None;
        if !self.has_protruding_walls() {
            self.remove_floor_margin()?;
            irregular_openings = self.fill_exterior()?;
        }
        let added_side_count = if self.kind == GridKind::Cells { self.complete_lattice() } else { 0 };
        let (left, top) = self.trim_wall_margin(irregular_openings.is_some())?;
        let mut openings = match irregular_openings {
            Some(mut openings) => {
                openings
                    .tiles
                    .iter_mut()
                    .for_each(|(x, y)| (*x, *y) = (x.wrapping_sub(left), y.wrapping_sub(top)));
                openings
            }
            None => self.find_side_openings(),
        };
        openings.tiles.retain(|&position| self.tiles.get(position) == Some(FLOOR));
        openings.open_fraction += 0.1 * added_side_count as f32;
        self.into_detected_grid(working_to_input, openings, 2.0)
    }

    /// Finishes a grid of cells or blocks without changing its size.
    pub fn finish_uncropped(mut self, working_to_input: &Homography) -> Result<DetectedGrid> {
        let added_side_count = if self.kind == GridKind::Cells { self.complete_lattice() } else { 0 };
        let mut openings = self.find_side_openings();
        openings.open_fraction += 0.1 * added_side_count as f32;
        self.into_detected_grid(working_to_input, openings, 2.0)
    }

    /// Finishes a grid whose exterior is already wall. `pitch` is in tiles.
    pub fn into_detected_grid(
        self,
        working_to_input: &Homography,
        openings: Openings,
        pitch: f32,
    ) -> Result<DetectedGrid> {
        let Self { tiles, column_edges, row_edges, to_working, kind } = self;
        let grid = Grid::from_rows(tiles.width as u32, tiles.height as u32, |y, row| {
            row.copy_from_slice(tiles.row(y as usize));
        })?;
        Ok(DetectedGrid {
            grid,
            transform: GridTransform::new(
                column_edges,
                row_edges,
                to_working.then(working_to_input),
                kind == GridKind::Cells,
            ),
            kind,
            floor: ConnectedComponents::find(&tiles, FLOOR, Connectivity::Four)?,
            openings: openings.tiles.iter().map(|&(x, y)| GridPoint::new(x as u32, y as u32)).collect(),
            open_fraction: openings.open_fraction,
            pitch,
            uncertain_count: 0,
            repeated_fraction: measure_repeated_rows(&tiles),
            has_unused_lines: kind == GridKind::Cells && has_unused_lines(&tiles),
        })
    }

    /// Crops to `rect`, which on a lattice is first enlarged to grid lines. Returns the new origin.
    fn crop(&mut self, mut rect: Rect) -> Result<Position> {
        if self.kind == GridKind::Cells {
            let snap_to_lines = |range: Range<usize>| range.start & !1..range.end | 1;
            rect = Rect { x: snap_to_lines(rect.x), y: snap_to_lines(rect.y) };
        }
        if rect != self.tiles.rect() {
            self.tiles = self.tiles.crop(&rect)?;
            self.column_edges = self.column_edges[rect.x.start..=rect.x.end].to_vec();
            self.row_edges = self.row_edges[rect.y.start..=rect.y.end].to_vec();
        }
        Ok((rect.x.start, rect.y.start))
    }

    /// Returns `true` if at least three sides of a lattice have only wall tips, as when it has no outer wall.
    fn has_protruding_walls(&self) -> bool {
        let is_wall = |position: &Position| self.tiles[*position] == WALL;
        let has_only_posts =
            |side: &&Vec<_>| side.iter().any(is_wall) && !side.iter().skip(1).step_by(2).any(is_wall);
        self.kind == GridKind::Cells
            && border_sides(&self.tiles.rect()).iter().filter(has_only_posts).count() > 2
    }

    /// Removes the floor beyond the outermost walls if it surrounds them, or if they form an outer wall.
    /// Otherwise that floor belongs to a maze without an outer wall.
    fn remove_floor_margin(&mut self) -> Result<()> {
        let Some(wall_bounds) = self.tiles.bounding_box(|tile| tile == WALL) else { return Ok(()) };
        let Rect { x, y } = &wall_bounds;
        let is_surrounded =
            x.start > 0 && y.start > 0 && x.end < self.tiles.width && y.end < self.tiles.height;
        if is_surrounded || has_outer_wall(&self.tiles, &wall_bounds) {
            self.crop(wall_bounds)?;
        }
        Ok(())
    }

    /// Fills the exterior of a nonrectangular maze with wall, and returns its openings. Returns `None`,
    /// and changes nothing, if there is no exterior or no outer wall separates it from the maze.
    fn fill_exterior(&mut self) -> Result<Option<Openings>> {
        let Some(mut tiles) = label_exterior(&self.tiles)? else { return Ok(None) };
        let floor = ConnectedComponents::find(&tiles, FLOOR, Connectivity::Four)?;
        let Some(largest) = floor.largest_label().map(|label| &floor.list[label]) else { return Ok(None) };
        let touches_exterior = |tiles: &Image, position| {
            NEIGHBORS_4
                .iter()
                .any(|&offset| tiles.neighbor(position, offset).is_none_or(|tile| tile == EXTERIOR))
        };
        let mut boundary = Image::new(tiles.width, tiles.height, 0)?;
        floor
            .positions(largest)
            .for_each(|position| boundary[position] = u8::from(touches_exterior(&tiles, position)));
        let gaps = ConnectedComponents::find(&boundary, 1, Connectivity::Eight)?;
        if gaps.list.len() > 6
            || gaps.total_area() as f32 > MAX_OPEN_FRACTION * (tiles.width + tiles.height) as f32
        {
            return Ok(None);
        }
        // Notches in the outline are exterior too. A large notch area indicates a broken outer wall.
        let mut notch_area = 0;
        for component in floor.list.iter().filter(|component| component.area * 4 < largest.area) {
            if floor.positions(component).any(|position| touches_exterior(&tiles, position)) {
                floor.fill(component, &mut tiles, WALL);
                notch_area += component.area;
            }
        }
        self.tiles = tiles.map(|tile| if tile == FLOOR { FLOOR } else { WALL })?;
        Ok(Some(Openings {
            tiles: gaps.list.iter().filter_map(|gap| gaps.positions(gap).nth(gap.area / 2)).collect(),
            open_fraction: notch_area as f32 / floor.total_area() as f32,
        }))
    }

    /// Adds every post, and an outer wall on each side that has none. Returns the number of such sides.
    fn complete_lattice(&mut self) -> usize {
        let mut open_sides = border_sides(&self.tiles.rect()).to_vec();
        open_sides.retain(|side| {
            let open_count =
                side.iter().skip(1).step_by(2).filter(|&&position| self.tiles[position] == FLOOR).count();
            open_count > 2 && open_count * 2 > side.len() / 2
        });
        open_sides.iter().flatten().for_each(|&position| self.tiles[position] = WALL);
        for y in (0..self.tiles.height).step_by(2) {
            self.tiles.row_mut(y).iter_mut().step_by(2).for_each(|post| *post = WALL);
        }
        open_sides.len()
    }

    /// Reduces a margin of solid wall to one tile. Returns the new origin.
    fn trim_wall_margin(&mut self, had_exterior: bool) -> Result<Position> {
        let Some(floor_bounds) = self.tiles.bounding_box(|tile| tile == FLOOR) else { return Ok((0, 0)) };
        // A pixel maze with a double outer wall keeps its original size.
        if self.kind == GridKind::Blocks
            && !had_exterior
            && floor_bounds.inflate(2, &self.tiles) == self.tiles.rect()
        {
            return Ok((0, 0));
        }
        self.crop(if self.kind == GridKind::Cells {
            floor_bounds
        } else {
            floor_bounds.inflate(1, &self.tiles)
        })
    }

    /// Returns the gaps in those sides of a rectangular maze that are mostly wall.
    fn find_side_openings(&self) -> Openings {
        let (mut tiles, mut total_open_count) = (Vec::new(), 0);
        for side in border_sides(&self.tiles.rect()) {
            let mut values: Vec<u8> = side.iter().map(|&position| self.tiles[position]).collect();
            let open_count = values.iter().filter(|&&tile| tile == FLOOR).count();
            total_open_count += open_count;
            // A post does not split a wide gap in two.
            for post in (2..values.len() - 1).step_by(2).filter(|_| self.kind == GridKind::Cells) {
                values[post] = values[post - 1].min(values[post + 1]);
            }
            if open_count <= 2 || open_count as f32 <= 2.0 * MAX_OPEN_FRACTION * side.len() as f32 {
                tiles.extend(find_runs(&values, FLOOR).map(|gap| side[gap.start + (gap.len() - 1) / 4 * 2]));
            }
        }
        tiles.dedup();
        Openings {
            tiles,
            open_fraction: total_open_count as f32 / (2 * (self.tiles.width + self.tiles.height)) as f32,
        }
    }
}

/// Returns `true` if more than 70% of the tiles along the sides of `rect` are walls.
pub fn has_outer_wall(tiles: &Image, rect: &Rect) -> bool {
    let border = border_sides(rect).concat();
    border.iter().filter(|&&position| tiles[position] == WALL).count() * 10 > border.len() * 7
}

/// Returns the fraction of the rows that equal the previous one. It is 0.5 or more if the pitch is too small.
pub fn measure_repeated_rows(tiles: &Image) -> f32 {
    let changes: Vec<usize> = (1..tiles.height).filter(|&y| tiles.row(y) != tiles.row(y - 1)).collect();
    let single_count = changes.array_windows().filter(|[from, to]| to - from == 1).count();
    // A sparse map also repeats rows, but many of its other rows occur only once.
    if 2 * single_count > changes.len() {
        0.0
    } else {
        1.0 - (changes.len() + 1) as f32 / tiles.height as f32
    }
}

fn has_unused_lines(tiles: &Image) -> bool {
    let is_unused = |line_size: usize, side_size: usize, tile_at: &dyn Fn(usize, usize) -> u8| {
        line_size > 9
            && line_size % 4 == 1
            && (2..line_size)
                .step_by(4)
                .all(|line| (1..side_size).step_by(2).all(|side| tile_at(line, side) == FLOOR))
    };
    is_unused(tiles.width, tiles.height, &|x, y| tiles[(x, y)])
        || is_unused(tiles.height, tiles.width, &|y, x| tiles[(x, y)])
}

/// Returns the positions along the top, left, right and bottom sides of a rectangle.
fn border_sides(Rect { x, y }: &Rect) -> [Vec<Position>; 4] {
    let row = |row| x.clone().map(|column| (column, row)).collect();
    let column = |column| y.clone().map(|row| (column, row)).collect();
    [row(y.start), column(x.start), column(x.end - 1), row(y.end - 1)]
}

/// Returns a copy of `tiles` in which floor is [`EXTERIOR`] if it lies between walls neither in its row
/// nor in its column. Returns `None` if there is no exterior.
fn label_exterior(tiles: &Image) -> Result<Option<Image>> {
    let wall_extent = |length: usize, is_wall: &dyn Fn(usize) -> bool| {
        let first = (0..length).find(|&i| is_wall(i)).unwrap_or(0);
        first..(0..length).rfind(|&i| is_wall(i)).map_or(0, |last| last + 1)
    };
    let column_extents: Vec<_> =
        (0..tiles.width).map(|x| wall_extent(tiles.height, &|y| tiles[(x, y)] == WALL)).collect();
    let mut labeled = tiles.map(|tile| tile)?;
    let mut exterior_area = 0;
    for y in 0..tiles.height {
        let row_extent = wall_extent(tiles.width, &|x| tiles[(x, y)] == WALL);
        for x in (0..row_extent.start)
            .chain(row_extent.end..tiles.width)
            .filter(|&x| !column_extents[x].contains(&y))
        {
            labeled[(x, y)] = EXTERIOR;
            exterior_area += 1;
        }
    }
    if exterior_area < MIN_EXTERIOR_AREA {
        return Ok(None);
    }
    let exterior = ConnectedComponents::find(&labeled, EXTERIOR, Connectivity::Four)?;
    for component in exterior.list.iter().filter(|component| component.area < MIN_EXTERIOR_AREA) {
        exterior.fill(component, &mut labeled, FLOOR);
    }
    Ok(exterior.list.iter().any(|component| component.area >= MIN_EXTERIOR_AREA).then_some(labeled))
}

//! Images with one square for each tile: screenshots of visualizers and terminals, and collision masks.

use clew::maze::Point;
use clew_scan::{Hints, RgbaImage};

use crate::canvas::{BLACK, Canvas, Color, GREEN, RED, WHITE};
use crate::geometry::Point2;
use crate::ground_truth::GroundTruth;
use crate::rng::TestRng;
use crate::scoring::{CheckResult, check_seeds, check_tiles, scan_confidently, scan_with_hints};

/// Rows of tiles, `true` for wall.
type Tiles = Vec<Vec<bool>>;

fn generate_lattice(rng: &mut TestRng) -> Tiles {
    let mut truth = GroundTruth::squares(5 + rng.random_below(10), 5 + rng.random_below(8), |_, _| true);
    truth.carve(rng, 0.0);
    truth.to_tiles()
}

/// Returns scattered walls, with or without an outer wall. The second and the next to last row are floor.
fn generate_obstacles(rng: &mut TestRng) -> Tiles {
    let (width, height, has_outer_wall) =
        (14 + rng.random_below(16), 12 + rng.random_below(12), rng.random_below(2) == 0);
    let mut is_wall = |x: usize, y: usize| {
        let depth = x.min(y).min(width - 1 - x).min(height - 1 - y);
        depth == 0 && has_outer_wall || depth != 1 && rng.random_below(5) == 0
    };
    (0..height).map(|y| (0..width).map(|x| is_wall(x, y)).collect()).collect()
}

struct Screenshot {
    tiles: Tiles,
    tile_size: Point2,
    margin: f32,
    canvas: Canvas,
}

impl Screenshot {
    fn new(tiles: Tiles, tile_size: Point2, margin: f32, background: Color) -> Self {
        let to_pixels = |count: usize, side: f32| (count as f32 * side + 2.0 * margin).round() as usize;
        let canvas = Canvas::new(
            to_pixels(tiles[0].len(), tile_size[0]),
            to_pixels(tiles.len(), tile_size[1]),
            background,
        );
        Self { tiles, tile_size, margin, canvas }
    }

    fn endpoints(&self) -> [Point; 2] {
        [Point::new(1, 1), Point::new(self.tiles[0].len() as u32 - 2, self.tiles.len() as u32 - 2)]
    }

    /// Calls `draw` for each tile with its opposite corners, whether it is wall, and its marker's color.
    fn draw_tiles(&mut self, mut draw: impl FnMut(&mut Canvas, [Point2; 2], bool, Option<Color>)) {
        let endpoints = self.endpoints();
        for (y, row) in self.tiles.iter().enumerate() {
            for (x, &is_wall) in row.iter().enumerate() {
                let corners = [0, 1].map(|offset| {
                    [
                        self.margin + (x + offset) as f32 * self.tile_size[0],
                        self.margin + (y + offset) as f32 * self.tile_size[1],
                    ]
                });
                let marker =
                    endpoints.iter().position(|&endpoint| endpoint == Point::new(x as u32, y as u32));
                draw(&mut self.canvas, corners, is_wall, marker.map(|index| [GREEN, RED][index]));
            }
        }
    }

    fn check(&self, jpeg_quality: Option<u8>) -> (CheckResult, RgbaImage) {
        let image = self.canvas.to_image(jpeg_quality);
        let result = scan_confidently(&image).and_then(|scan| {
            check_tiles(scan.maze.grid(), &self.tiles)?;
            let endpoints = [scan.maze.start(), scan.maze.exits()[0]];
            if endpoints == self.endpoints() {
                Ok(())
            } else {
                Err(format!("the endpoints are {endpoints:?}"))
            }
        });
        (result, image)
    }
}

fn compute_center([a, b]: [Point2; 2]) -> Point2 {
    [a[0].midpoint(b[0]), a[1].midpoint(b[1])]
}

#[test]
fn scans_tiles_between_grid_lines() {
    check_seeds("grid_lines", |rng| {
        let tiles = rng.choose(&[generate_lattice, generate_obstacles])(rng);
        let (wall, line) = (
            rng.choose(&[BLACK, [12.0, 53.0, 71.0]]),
            rng.choose(&[[190.0; 3], [128.0; 3], [175.0, 216.0, 248.0]]),
        );
        let mut screenshot =
            Screenshot::new(tiles, [rng.uniform(12.0, 30.0); 2], rng.choose(&[0.0, 25.0]), WHITE);
        screenshot.draw_tiles(|canvas, corners, _, _| canvas.fill_rect(corners, 0.7, line));
        screenshot.draw_tiles(|canvas, corners, is_wall, marker| {
            canvas.fill_rect(corners, -0.7, marker.unwrap_or(if is_wall { wall } else { WHITE }));
        });
        screenshot.check(rng.choose(&[None, Some(85)]))
    });
}

#[test]
fn scans_tiles_with_a_glyph_in_each() {
    check_seeds("glyph_tiles", |rng| {
        let (wall, floor) = rng.choose(&[([228.0; 3], [30.0; 3]), ([40.0; 3], [235.0; 3])]);
        let width = rng.uniform(14.0, 24.0);
        let mut screenshot =
            Screenshot::new(generate_lattice(rng), [width, width * rng.uniform(1.0, 1.6)], 0.0, floor);
        screenshot.draw_tiles(|canvas, corners, is_wall, marker| {
            canvas.fill_rect(corners, 0.0, marker.unwrap_or(if is_wall { wall } else { floor }));
            let (glyph, color) = if is_wall { ("Z", floor) } else { ("O", wall) };
            canvas.draw_text(glyph, compute_center(corners), 0.5 * width, color);
        });
        screenshot.check(rng.choose(&[None, Some(85)]))
    });
}

#[test]
fn scans_walls_that_are_only_glyphs() {
    check_seeds("glyph_walls", |rng| {
        let width = rng.uniform(10.0, 18.0);
        let mut screenshot =
            Screenshot::new(generate_lattice(rng), [width, width * rng.uniform(1.3, 2.0)], 20.0, [25.0; 3]);
        screenshot.draw_tiles(|canvas, corners, is_wall, marker| match marker {
            Some(color) => canvas.fill_rect(corners, -1.0, color),
            None if is_wall => canvas.draw_text("M", compute_center(corners), width, [220.0; 3]),
            None => {}
        });
        screenshot.check(None)
    });
}

/// Returns rectangles of wall on open floor, away from the border.
fn generate_mask(rng: &mut TestRng) -> Tiles {
    let (width, height) = (24 + rng.random_below(40), 20 + rng.random_below(30));
    let mut tiles = vec![vec![false; width]; height];
    for _ in 0..14 {
        let (left, top) = (2 + rng.random_below(width - 10), 2 + rng.random_below(height - 9));
        let (right, bottom) = (left + 1 + rng.random_below(6), top + 1 + rng.random_below(5));
        tiles[top..bottom].iter_mut().for_each(|row| row[left..right].fill(true));
    }
    tiles
}

fn draw_mask(tiles: &Tiles, tile_size: f32) -> Canvas {
    let mut screenshot = Screenshot::new(tiles.clone(), [tile_size; 2], 0.0, WHITE);
    screenshot.canvas.map_pixels(|[x, y], _| {
        let row = tiles.get((y / tile_size) as usize);
        if row.and_then(|row| row.get((x / tile_size) as usize)) == Some(&true) { BLACK } else { WHITE }
    });
    screenshot.canvas
}

#[test]
fn scans_collision_masks_literally() {
    check_seeds("masks", |rng| {
        let tiles = generate_mask(rng);
        let image = draw_mask(&tiles, rng.choose(&[1.0, 2.0, 5.0, 16.0])).to_image(None);
        (scan_confidently(&image).and_then(|scan| check_tiles(scan.maze.grid(), &tiles)), image)
    });
}

#[test]
fn tile_size_reads_a_rescaled_mask_literally() {
    check_seeds("rescaled_masks", |rng| {
        let (tiles, tile_size) = (generate_mask(rng), rng.uniform(4.0, 15.0));
        let image = draw_mask(&tiles, tile_size).to_image(Some(60));
        let scan = scan_with_hints(&image, Hints { tile_size: Some(tile_size.into()), ..Hints::default() });
        assert!(scan.as_ref().is_ok_and(|scan| !scan.is_ambiguous()));
        (scan.and_then(|scan| check_tiles(scan.maze.grid(), &tiles)), image)
    });
}

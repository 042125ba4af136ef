//! Mazes with one block for each tile, from one pixel upwards. Every tile must match.

use clew::maze::Point;
use clew_scan::RgbaImage;

use crate::canvas::{BLACK, Canvas, Color, GREEN, RED, WHITE};
use crate::ground_truth::GroundTruth;
use crate::rng::TestRng;
use crate::scoring::{CheckResult, check_seeds, check_tiles, nearest_floor, scan_without_hints, tile_center};

struct BlockMaze {
    /// Rows of tiles, `true` for wall.
    tiles: Vec<Vec<bool>>,
    endpoints: [Point; 2],
    has_markers: bool,
}

impl BlockMaze {
    /// Returns a lattice with an opening at the top and one at the bottom.
    fn lattice(rng: &mut TestRng, column_count: usize, row_count: usize) -> Self {
        let mut truth = GroundTruth::squares(column_count, row_count, |_, _| true);
        let loop_fraction = rng.choose(&[0.0, 0.15]);
        truth.carve(rng, loop_fraction);
        let mut tiles = truth.to_tiles();
        let endpoints =
            [0, 2 * row_count].map(|y| Point::new(2 * rng.random_below(column_count) as u32 + 1, y as u32));
        endpoints.iter().for_each(|endpoint| tiles[endpoint.y as usize][endpoint.x as usize] = false);
        Self { tiles, endpoints, has_markers: false }
    }

    fn random_lattice(rng: &mut TestRng) -> Self {
        let (column_count, row_count) = (4 + rng.random_below(40), 4 + rng.random_below(40));
        Self::lattice(rng, column_count, row_count)
    }

    /// Returns corridors that follow no lattice, with two markers, and with or without an outer wall.
    fn irregular(rng: &mut TestRng) -> Self {
        let (width, height, border) =
            (10 + rng.random_below(20), 10 + rng.random_below(20), rng.random_below(2));
        let mut tiles = vec![vec![true; width]; height];
        let mut floor = vec![(border, border)];
        tiles[border][border] = false;
        let neighbors =
            |(x, y): (usize, usize)| [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
        for _ in 0..100 * width * height {
            let parent = rng.choose(&floor);
            let (x, y) = rng.choose(&neighbors(parent));
            let is_floor = |&&(x, y): &&(usize, usize)| x < width && y < height && !tiles[y][x];
            let is_inside = (border..width - border).contains(&x) && (border..height - border).contains(&y);
            if is_inside && tiles[y][x] && neighbors((x, y)).iter().filter(is_floor).count() == 1 {
                tiles[y][x] = false;
                floor.push((x, y));
            }
        }
        let farthest = floor.iter().max_by_key(|(x, y)| x + y).unwrap();
        let endpoints = [floor[0], *farthest].map(|(x, y)| Point::new(x as u32, y as u32));
        Self { tiles, endpoints, has_markers: true }
    }

    /// Draws without antialiasing, even at a fractional `scale`.
    fn draw(&self, scale: f32, margin: usize, [wall_color, floor_color]: [Color; 2]) -> Canvas {
        let to_pixels = |tile_count: usize| (tile_count as f32 * scale).round() as usize + 2 * margin;
        let mut canvas =
            Canvas::new(to_pixels(self.tiles[0].len()), to_pixels(self.tiles.len()), floor_color);
        canvas.map_pixels(|point, _| {
            let [x, y] =
                point.map(|coordinate| ((coordinate - margin as f32) / scale).floor() as isize as usize);
            let marker = self
                .endpoints
                .iter()
                .position(|&endpoint| self.has_markers && endpoint == Point::new(x as u32, y as u32));
            let is_wall = self.tiles.get(y).and_then(|row| row.get(x)) == Some(&true);
            marker.map_or(if is_wall { wall_color } else { floor_color }, |index| [GREEN, RED][index])
        });
        canvas
    }

    fn check_image(&self, image: RgbaImage) -> (CheckResult, RgbaImage) {
        let result = scan_without_hints(&image).and_then(|scan| {
            check_tiles(scan.maze.grid(), &self.tiles)?;
            let endpoints = [scan.maze.start(), scan.maze.exits()[0]];
            let round_trips = endpoints
                .iter()
                .all(|&endpoint| nearest_floor(&scan, tile_center(&scan, endpoint)) == endpoint);
            if endpoints == self.endpoints && round_trips {
                Ok(())
            } else {
                Err(format!("the endpoints are {endpoints:?}"))
            }
        });
        (result, image)
    }
}

#[test]
fn scans_pixel_mazes_at_any_scale_and_margin() {
    check_seeds("pixels", |rng| {
        let maze = BlockMaze::random_lattice(rng);
        let (scale, margin) =
            (rng.choose(&[1.0, 1.0, 2.0, 3.0, 10.0, 1.5, 2.7, 6.3]), rng.choose(&[0, 1, 7, 30]));
        let colors =
            rng.choose(&[[BLACK, WHITE], [WHITE, BLACK], [[20.0, 40.0, 140.0], [250.0, 230.0, 150.0]]]);
        maze.check_image(maze.draw(scale, margin, colors).to_image(None))
    });
}

#[test]
fn scans_pixel_mazes_with_a_caption() {
    check_seeds("captioned_pixels", |rng| {
        let maze = BlockMaze::random_lattice(rng);
        let mut canvas = maze.draw(rng.choose(&[2.0, 3.0, 8.0]), 50, [BLACK, WHITE]);
        canvas.draw_text("MAZE", [canvas.width as f32 / 2.0, 12.0], 12.0, BLACK);
        maze.check_image(canvas.to_image(None))
    });
}

#[test]
fn scans_transparent_floor_with_dark_or_light_walls() {
    check_seeds("transparent", |rng| {
        let maze = BlockMaze::random_lattice(rng);
        let (mut image, gray) = (maze.draw(3.0, 5, [BLACK, WHITE]).to_image(None), rng.choose(&[0, 255]));
        for pixel in image.rgba.chunks_mut(4) {
            pixel.copy_from_slice(&[gray, gray, gray, !pixel[0]]);
        }
        maze.check_image(image)
    });
}

#[test]
fn scans_irregular_blocks_with_markers() {
    check_seeds("tunnels", |rng| {
        let maze = BlockMaze::irregular(rng);
        maze.check_image(maze.draw(rng.choose(&[1.0, 4.0, 12.5]), 0, [BLACK, WHITE]).to_image(None))
    });
}

#[test]
fn scans_blurred_and_compressed_irregular_blocks() {
    check_seeds("soft_tunnels", |rng| {
        let maze = BlockMaze::irregular(rng);
        let mut canvas = maze.draw(rng.uniform(8.0, 30.0), 0, [[40.0; 3], [220.0; 3]]);
        canvas.blur(rng.random_below(4));
        maze.check_image(canvas.to_image(Some(50 + rng.random_below(45) as u8)))
    });
}

#[test]
fn scans_large_pixel_maze_without_downsampling() {
    let maze = BlockMaze::lattice(&mut TestRng::new(1), 700, 300);
    maze.check_image(maze.draw(2.0, 3, [BLACK, WHITE]).to_image(None)).0.unwrap();
}

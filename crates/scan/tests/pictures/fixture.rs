//! A synthetic image of a maze, together with its ground truth.

use clew_scan::RgbaImage;

use crate::camera::Camera;
use crate::canvas::{BLACK, Canvas, Color, GREEN, RED, WHITE};
use crate::geometry::{Point2, distance};
use crate::ground_truth::GroundTruth;
use crate::rng::TestRng;
use crate::surroundings::{Surroundings, draw_surroundings};
use crate::walls::{draw_floor, draw_walls};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Squares(usize, usize),
    /// The squares inside a circle of this diameter.
    Disc(usize),
    Rings(usize),
    Hexagons(i32),
    Triangles(i32),
}

/// How the endpoints are indicated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Markers {
    Openings,
    Arrows(Color),
    Words,
    Dots,
    FilledCells,
    Letters,
    /// Dots in the color of the walls.
    Blobs,
}

/// How each wall is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WallStyle {
    Solid,
    /// Filled with this color, inside a line of the foreground color.
    Outlined(Color),
    /// Dashes with this period in pixels.
    Dashed(f32),
    /// Two parallel lines with open ends.
    Doubled,
    /// Solid, with a broken hairline on each side, as in a thresholded photo.
    Echoed,
    /// Dots in many shades, on a speckled floor.
    Hedge,
}

#[derive(Clone, Debug)]
pub struct Style {
    pub shape: Shape,
    pub markers: Markers,
    pub loop_fraction: f32,
    /// In pixels, as are `wall_width` and `margin`.
    pub pitch: f32,
    pub wall_width: f32,
    pub margin: f32,
    pub foreground: Color,
    pub background: Color,
    pub is_multicolored: bool,
    pub wall_style: WallStyle,
    /// The color of a hairline along every grid line.
    pub guide_color: Option<Color>,
    pub has_cell_labels: bool,
    /// The largest displacement of a whole grid line, in cells.
    pub unevenness: f32,
    /// The length by which a stroke may stop short of each corner, in cells.
    pub corner_gap: f32,
    pub surroundings: Surroundings,
    /// The amplitude of the walls' distortion, in cells.
    pub distortion: f32,
    pub has_outer_wall: bool,
    pub has_caption: bool,
    pub has_frame: bool,
    pub has_watermark: bool,
    pub is_graph_paper: bool,
    /// The color in which the solution is drawn.
    pub route_color: Option<Color>,
    pub zoom: f32,
    pub roll_degrees: f32,
    /// The relative difference in depth between the canvas's edge and its center, on each axis.
    pub tilt: Point2,
    pub table_color: Option<Color>,
    pub blur_passes: usize,
    /// If set, the lighting is uneven and has a shadow of this strength.
    pub shadow: Option<f32>,
    pub noise: f32,
    pub jpeg_quality: Option<u8>,
}

impl Style {
    /// Returns thin black walls on white, with two openings and no degradation.
    pub fn clean(rng: &mut TestRng) -> Self {
        Self {
            shape: Shape::Squares(6 + rng.random_below(16), 6 + rng.random_below(14)),
            markers: Markers::Openings,
            loop_fraction: rng.choose(&[0.0, 0.0, 0.1]),
            pitch: rng.uniform(14.0, 30.0),
            wall_width: rng.uniform(1.0, 4.0),
            margin: rng.uniform(0.0, 40.0),
            foreground: BLACK,
            background: WHITE,
            is_multicolored: false,
            wall_style: WallStyle::Solid,
            guide_color: None,
            has_cell_labels: false,
            unevenness: 0.0,
            corner_gap: 0.0,
            surroundings: Surroundings::Blank,
            distortion: 0.0,
            has_outer_wall: true,
            has_caption: false,
            has_frame: false,
            has_watermark: false,
            is_graph_paper: false,
            route_color: None,
            zoom: 1.0,
            roll_degrees: 0.0,
            tilt: [0.0; 2],
            table_color: None,
            blur_passes: 0,
            shadow: None,
            noise: 0.0,
            jpeg_quality: None,
        }
    }

    /// Adds rotation and perspective.
    pub fn add_perspective(&mut self) {
        (self.roll_degrees, self.tilt, self.wall_width, self.margin) = (12.0, [0.1, -0.15], 3.0, 30.0);
    }
}

pub struct Fixture {
    pub style: Style,
    /// In canvas pixels, as are `endpoints`.
    pub truth: GroundTruth,
    /// The expected tiles, if the maze is a full lattice.
    pub tiles: Option<Vec<Vec<bool>>>,
    pub endpoints: [Point2; 2],
    pub camera: Camera,
    pub image: RgbaImage,
}

#[derive(Clone, Copy)]
struct Endpoint {
    cell: usize,
    /// The index of its open outer edge.
    opening: Option<usize>,
}

impl Fixture {
    /// Returns a fixture of [`Style::clean`] with the changes of `adjust`.
    pub fn with_style(rng: &mut TestRng, adjust: impl FnOnce(&mut Style)) -> Self {
        let mut style = Style::clean(rng);
        adjust(&mut style);
        Self::new(style, rng)
    }

    pub fn new(style: Style, rng: &mut TestRng) -> Self {
        let mut truth = match style.shape {
            Shape::Squares(column_count, row_count) => {
                GroundTruth::squares(column_count, row_count, |_, _| true)
            }
            Shape::Disc(diameter) => GroundTruth::squares(diameter, diameter, |x, y| {
                distance([x as f32 + 0.5, y as f32 + 0.5], [diameter as f32 / 2.0; 2]) < diameter as f32 / 2.0
            }),
            Shape::Rings(ring_count) => GroundTruth::rings(ring_count),
            Shape::Hexagons(radius) => GroundTruth::hexagons(radius),
            Shape::Triangles(row_count) => GroundTruth::triangles(row_count),
        };
        truth.carve(rng, style.loop_fraction);
        let endpoints = choose_endpoints(&mut truth, &style, rng);
        let tiles = matches!(style.shape, Shape::Squares(..)).then(|| truth.to_tiles());

        let pitch = style.pitch;
        let label_margin =
            if matches!(style.markers, Markers::Arrows(_) | Markers::Words) { 3.2 * pitch } else { 0.0 };
        let caption_margin = if style.has_caption || style.has_frame { 50.0 + pitch } else { 0.0 };
        let margin =
            style.margin + style.wall_width / 2.0 + label_margin + caption_margin + style.distortion * pitch;
        let size = truth.size.map(|side| (side * pitch + 2.0 * margin).ceil());
        let phases = [(); 4].map(|()| rng.uniform(0.0, 7.0));
        let wave = |a: f32, b: f32, i: usize| {
            ((a * 1.3 + b * 2.1 + phases[i]).sin() + (b * 0.6 + phases[i + 1]).sin()) / 2.0
        };
        truth.map_points(|[x, y]| {
            let [x, y] = [(x, phases[0]), (y, phases[2])].map(|(cells, phase)| {
                let displace = |line: f32| line + style.unevenness * (2.4 * line + phase).sin();
                displace(cells.floor()).midpoint(displace(cells.ceil()))
                    + (cells - cells.floor().midpoint(cells.ceil()))
            });
            [x + style.distortion * wave(x, y, 0), y + style.distortion * wave(y, x, 2)]
                .map(|cells| margin + cells * pitch)
        });

        let mut canvas = Canvas::new(size[0] as usize, size[1] as usize, style.background);
        draw_decorations(&mut canvas, &style, margin);
        draw_surroundings(&mut canvas, style.surroundings, margin, rng);
        draw_floor(&mut canvas, &style, &truth, rng);
        draw_markers(&mut canvas, &style, &truth, endpoints);
        draw_walls(&mut canvas, &style, &truth, rng);
        if let Some(color) = style.route_color {
            let route = truth.find_route(endpoints.map(|endpoint| endpoint.cell));
            route.array_windows().for_each(|&segment| canvas.draw_line(segment, pitch / 7.0, color));
        }
        let camera = fit_camera(&style, size);
        let image = degrade(canvas, &style, &camera, rng).to_image(style.jpeg_quality);
        let endpoints = endpoints.map(|Endpoint { cell, opening }| {
            opening.map_or(truth.centers[cell], |edge| truth.edges[edge].midpoint())
        });
        Self { style, truth, tiles, endpoints, camera, image }
    }
}

fn choose_endpoints(truth: &mut GroundTruth, style: &Style, rng: &mut TestRng) -> [Endpoint; 2] {
    let [width, height] = truth.size;
    if matches!(style.markers, Markers::Openings | Markers::Arrows(_) | Markers::Words) {
        let (a, b) = (rng.uniform(0.0, 1.0), rng.uniform(0.0, 1.0));
        let left_and_right = [[-0.1, a * height], [width + 0.1, b * height]];
        let top_and_bottom = [[a * width, -0.1], [b * width, height + 0.1]];
        let points = if matches!(style.shape, Shape::Triangles(_)) {
            top_and_bottom
        } else {
            rng.choose(&[left_and_right, top_and_bottom])
        };
        let edges = points.map(|point| truth.open_outer_edge(point));
        return edges.map(|edge| Endpoint { cell: truth.edges[edge].cell, opening: Some(edge) });
    }
    loop {
        let cells = [(); 2].map(|()| rng.random_below(truth.centers.len()));
        if distance(truth.centers[cells[0]], truth.centers[cells[1]]) > width.min(height) / 2.0 {
            return cells.map(|cell| Endpoint { cell, opening: None });
        }
    }
}

fn draw_decorations(canvas: &mut Canvas, style: &Style, margin: f32) {
    const GRID_LINE_COLOR: Color = [195.0, 218.0, 238.0];
    let (width, height) = (canvas.width as f32, canvas.height as f32);
    if style.is_graph_paper {
        for offset in (-20..60).map(|line| margin + line as f32 * style.pitch) {
            canvas.draw_line([[offset, 0.0], [offset, height]], 1.0, GRID_LINE_COLOR);
            canvas.draw_line([[0.0, offset], [width, offset]], 1.0, GRID_LINE_COLOR);
        }
    }
    if style.has_watermark {
        let color = [0, 1, 2].map(|i| style.background[i] * 0.78 + style.foreground[i] * 0.22);
        canvas.draw_text("DEMO", [width / 2.0, height / 2.0], width / 5.0, color);
        canvas.draw_line([[0.0, 0.0], [width, height]], 2.0, color);
    }
    if style.has_caption {
        canvas.draw_text("MAZE ONE", [width / 2.0, 28.0], 26.0, style.foreground);
        canvas.draw_text(
            "NO MORE DEAD ENDS AT ANNE S MAZE STORE",
            [width / 2.0, height - 30.0],
            9.0,
            style.foreground,
        );
    }
    if style.has_frame {
        let corners = [[6.0, 6.0], [width - 6.0, 6.0], [width - 6.0, height - 6.0], [6.0, height - 6.0]];
        (0..4).for_each(|i| canvas.draw_line([corners[i], corners[(i + 1) % 4]], 2.0, style.foreground));
    }
}

fn draw_markers(canvas: &mut Canvas, style: &Style, truth: &GroundTruth, endpoints: [Endpoint; 2]) {
    let corridor_width = style.pitch - style.wall_width;
    for (index, Endpoint { cell, opening }) in endpoints.into_iter().enumerate() {
        let (center, color) = (truth.centers[cell], [GREEN, RED][index]);
        let outside = |cells: f32| {
            let gap = truth.edges[opening.unwrap()].midpoint();
            [0, 1].map(|i| gap[i] + (gap[i] - center[i]) / distance(gap, center) * cells * style.pitch)
        };
        match style.markers {
            Markers::Openings => {}
            Markers::Arrows(color) => {
                canvas.draw_arrow(outside([1.4, 0.1][index]), outside([0.1, 1.4][index]), color)
            }
            Markers::Words => {
                canvas.draw_text(["START", "END"][index], outside(1.7), style.pitch * 0.55, color)
            }
            Markers::Dots => canvas.draw_line([center; 2], corridor_width * 0.65, color),
            Markers::FilledCells => canvas.fill_rect([center; 2], style.pitch / 2.0, color),
            Markers::Letters => {
                canvas.draw_text(["S", "E"][index], center, corridor_width * 0.55, style.foreground)
            }
            Markers::Blobs => canvas.draw_line([center; 2], corridor_width * 0.7, style.foreground),
        }
    }
}

/// Returns a camera whose photo contains the whole canvas.
fn fit_camera(style: &Style, canvas_size: Point2) -> Camera {
    let canvas_center = canvas_size.map(|side| side / 2.0);
    let tilt = [0, 1].map(|axis| style.tilt[axis] / canvas_center[axis]);
    let roll = style.roll_degrees.to_radians().sin_cos();
    let mut camera = Camera { canvas_center, photo_size: [0.0; 2], zoom: style.zoom, roll, tilt };
    let corners = [[0.0, 0.0], [canvas_size[0], 0.0], canvas_size, [0.0, canvas_size[1]]]
        .map(|corner| camera.canvas_to_photo(corner));
    let factor = if style.table_color.is_some() { 2.3 } else { 2.0 };
    camera.photo_size = [0, 1]
        .map(|axis| (factor * corners.iter().map(|corner| corner[axis].abs()).fold(0.0, f32::max)).floor());
    camera
}

fn degrade(mut canvas: Canvas, style: &Style, camera: &Camera, rng: &mut TestRng) -> Canvas {
    if style.zoom != 1.0 || style.roll_degrees != 0.0 || style.tilt != [0.0; 2] || style.table_color.is_some()
    {
        canvas = canvas.photograph(camera, style.table_color, style.background);
    }
    canvas.blur(style.blur_passes);
    if let Some(shadow_strength) = style.shadow {
        canvas.apply_lighting(rng, shadow_strength);
    }
    if style.noise > 0.0 {
        canvas.add_noise(rng, style.noise);
    }
    canvas
}

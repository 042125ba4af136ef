//! SVG export. The output has only paths and text: no styles, scripts or links.

use std::fmt::{self, Write};

use clew::limits;
use clew::maze::{Point as GridPoint, WALL};
use kurbo::Point;

use super::ExportError;
use crate::{Color, Painter, PixelSize, Projection, Scene, TileShader, View, paint_overlay};

/// The length in bytes at which path data continues in a new element. libxml2, which librsvg and
/// Inkscape use, rejects an attribute of 10 MB.
const MAX_PATH_DATA_LEN: usize = 1 << 20;
/// The number of spaces that follow each [`MAX_PATH_DATA_LEN`] bytes of elements. libxml2 also rejects
/// 10 MB of buffered input, and it frees that buffer only when a 4 kB read ends between elements.
const PADDING_LEN: usize = 8192;
/// The largest number of segments in one subpath, so that a long route can be split between elements.
const MAX_SUBPATH_SEGMENTS: usize = 4096;
/// An upper bound on the bytes of one rectangle's path data, and of one element's markup.
const MAX_COMMAND_LEN: usize = 128;

/// Returns `scene` as an SVG document named `title`, with narrow even rows and columns if `has_thin_walls`.
/// A scanned maze is drawn as tiles, without its image.
///
/// # Errors
///
/// Returns [`ExportError::TooManyTiles`] for more than 4096 × 4096 tiles, or an error if memory runs out.
pub fn render_svg(scene: &Scene, has_thin_walls: bool, title: &str) -> Result<String, ExportError> {
    let grid = scene.maze.grid();
    let (tile_count, limit) = (u64::from(grid.area()), limits::HEAVY_TILES.max);
    if tile_count > limit {
        return Err(ExportError::TooManyTiles { tile_count, limit });
    }
    let view = View::for_export(grid, Projection::from_thin_walls(has_thin_walls));
    let PixelSize { width, height } = view.viewport.pixel_size();
    let document = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"sans-serif\" text-anchor=\"middle\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
         <title>{}</title>\n<rect width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\n",
        escape_xml(title),
        scene.palette.floor,
    );
    let mut painter = SvgPainter { document, path: PathData::default(), padded_len: 0 };
    for TileLayer { color, path, .. } in build_tile_layers(scene, &view)? {
        let byte_count: usize = path.chunks().map(|chunk| chunk.len() + MAX_COMMAND_LEN + PADDING_LEN).sum();
        painter.document.try_reserve(byte_count)?;
        painter.path = path;
        painter.fill_path(color);
    }
    // A maze without an outer wall needs an outline to show its extent.
    if grid.get(GridPoint::default()) != WALL {
        let last_tile = GridPoint::new(grid.width() - 1, grid.height() - 1);
        painter.add_polyline(&view.tile_outline(GridPoint::default(), last_tile));
        painter.stroke_path(scene.palette.wall, view.scale.min(2.0));
    }
    paint_overlay(scene, &view, &mut painter);
    Ok(painter.document + "</svg>\n")
}

/// All tiles of one color. They share a path, because antialiasing leaves seams between separate ones.
struct TileLayer {
    color: Color,
    path: PathData,
    /// The offset in `path.current` of the grid row that is being added.
    row_start: usize,
}

/// Returns a layer for each color except the floor's, with a rectangle for each horizontal run of tiles.
fn build_tile_layers(scene: &Scene, view: &View) -> Result<Vec<TileLayer>, ExportError> {
    let (grid, shader) = (scene.maze.grid(), TileShader::new(scene, false));
    let mut layers: Vec<TileLayer> = Vec::new();
    for y in 0..grid.height() {
        let colors: Vec<Color> =
            (0..grid.width()).map(|x| shader.color(grid.tile(GridPoint::new(x, y)))).collect();
        let mut x = 0;
        for run in colors.chunk_by(Color::eq) {
            let top_left = view.tile_to_screen(Point::new(x as f64, y.into()));
            x += run.len();
            let bottom_right = view.tile_to_screen(Point::new(x as f64, (y + 1).into()));
            let color = run[0];
            if color == scene.palette.floor {
                continue;
            }
            let index = layers.iter().position(|layer| layer.color == color).unwrap_or_else(|| {
                layers.push(TileLayer { color, path: PathData::default(), row_start: 0 });
                layers.len() - 1
            });
            let [left, top, right, bottom] =
                [top_left.x, top_left.y, bottom_right.x, bottom_right.y].map(OneDecimal);
            let data = &mut layers[index].path.current;
            data.try_reserve(MAX_COMMAND_LEN)?;
            let _ = write!(data, "M{left} {top}H{right}V{bottom}H{left}z");
        }
        for TileLayer { path, row_start, .. } in &mut layers {
            if *row_start >= MAX_PATH_DATA_LEN {
                // Consecutive elements overlap by one row, so that no seam shows between them.
                let last_row = path.current[*row_start..].to_owned();
                path.completed.push(std::mem::replace(&mut path.current, last_row));
            }
            *row_start = path.current.len();
        }
    }
    Ok(layers)
}

/// Returns `text` with markup characters escaped, and without the characters that XML forbids.
fn escape_xml(text: &str) -> String {
    let is_allowed =
        |character: &char| !character.is_control() && !matches!(character, '\u{fffe}' | '\u{ffff}');
    let allowed: String = text.chars().filter(is_allowed).collect();
    allowed.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// A number that is displayed with at most one decimal.
#[derive(Clone, Copy)]
struct OneDecimal(f64);

impl fmt::Display for OneDecimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, tenths) = (if self.0 < 0.0 { "-" } else { "" }, (self.0.abs() * 10.0).round() as u64);
        match tenths % 10 {
            0 => write!(f, "{sign}{}", tenths / 10),
            decimal => write!(f, "{sign}{}.{decimal}", tenths / 10),
        }
    }
}

/// The data of one path, in chunks that each become a `<path>` element.
#[derive(Default)]
struct PathData {
    completed: Vec<String>,
    current: String,
}

impl PathData {
    /// Returns the chunk for a new subpath.
    fn begin_subpath(&mut self) -> &mut String {
        if self.current.len() >= MAX_PATH_DATA_LEN {
            self.completed.push(std::mem::take(&mut self.current));
        }
        &mut self.current
    }

    fn chunks(&self) -> impl Iterator<Item = &String> {
        self.completed.iter().chain([&self.current]).filter(|chunk| !chunk.is_empty())
    }
}

struct SvgPainter {
    document: String,
    path: PathData,
    /// The length of `document` after its latest padding.
    padded_len: usize,
}

impl SvgPainter {
    fn write_path_elements(&mut self, attributes: fmt::Arguments) {
        for data in std::mem::take(&mut self.path).chunks() {
            let _ = writeln!(self.document, "<path {attributes} d=\"{data}\"/>");
            if self.document.len() - self.padded_len >= MAX_PATH_DATA_LEN {
                let _ = writeln!(self.document, "{:PADDING_LEN$}", "");
                self.padded_len = self.document.len();
            }
        }
    }
}

impl Painter for SvgPainter {
    fn add_polyline(&mut self, points: &[Point]) {
        // Consecutive subpaths share a point, where their round caps look like a round join.
        for start in (0..points.len().saturating_sub(1).max(1)).step_by(MAX_SUBPATH_SEGMENTS) {
            let data = self.path.begin_subpath();
            for (index, point) in points[start..].iter().take(MAX_SUBPATH_SEGMENTS + 1).enumerate() {
                let command = if index == 0 { 'M' } else { 'L' };
                let _ = write!(data, "{command}{} {}", OneDecimal(point.x), OneDecimal(point.y));
            }
        }
    }

    fn add_circle(&mut self, center: Point, radius: f64) {
        let [left, right, y, r] = [center.x - radius, center.x + radius, center.y, radius].map(OneDecimal);
        let _ = write!(
            self.path.begin_subpath(),
            "M{left} {y}A{r} {r} 0 1 1 {right} {y}A{r} {r} 0 1 1 {left} {y}z"
        );
    }

    fn stroke_path(&mut self, color: Color, width: f64) {
        let width = OneDecimal(width);
        self.write_path_elements(format_args!("fill=\"none\" stroke=\"{color}\" stroke-width=\"{width}\""));
    }

    fn fill_path(&mut self, color: Color) {
        self.write_path_elements(format_args!("fill=\"{color}\""));
    }

    fn draw_text(&mut self, text: &str, center: Point, font_size: f64, color: Color) {
        // Vector editors ignore `dominant-baseline`, so compute the baseline here.
        let [x, y, font_size] = [center.x, center.y + font_size * 0.35, font_size].map(OneDecimal);
        let _ = writeln!(
            self.document,
            "<text x=\"{x}\" y=\"{y}\" font-size=\"{font_size}\" fill=\"{color}\">{}</text>",
            escape_xml(text)
        );
    }

    fn strokes_long_routes(&self) -> bool {
        true
    }
}

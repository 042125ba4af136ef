//! Creates a blank maze, or a resized copy of one.

use clew::maze::{FLOOR, Grid, Maze, Point, WALL};

use crate::document::Identity;
use crate::{Document, Notice, Origin, Result, SizeForm};

/// The name of a blank maze that the user has not named.
pub(crate) const DEFAULT_TITLE: &str = "My maze";

/// Returns an empty maze of `form`'s size. If it has a name, that is already work, so it is saved.
pub(crate) fn create_blank_document(
    form: &SizeForm,
    is_lattice: bool,
    identity: Identity,
) -> Result<Document> {
    let (grid, inset) = (build_grid(form, is_lattice, None)?, u32::from(is_lattice));
    let exit = Point::new(grid.width() - 1 - inset, grid.height() - 1 - inset);
    let mut document =
        build_document(Maze::new(grid, Point::new(inset, inset), vec![exit])?, form, is_lattice, identity);
    document.rename(&form.title);
    Ok(document)
}

/// Returns `document` at `form`'s size. Endpoints that would be cut off move to the new edge.
pub(super) fn resize_document(document: &Document, form: &SizeForm, is_lattice: bool) -> Result<Document> {
    let old = document.maze();
    let mut grid = build_grid(form, is_lattice, Some(old.grid()))?;
    let inset = 1 + u32::from(is_lattice);
    let clamp = |coordinate: u32, side: u32, old_side: u32| {
        if coordinate + inset <= side || coordinate < side && side >= old_side {
            coordinate
        } else {
            side - inset
        }
    };
    let mut move_inside = |endpoint: Point| {
        let x = clamp(endpoint.x, grid.width(), old.grid().width());
        let endpoint = Point::new(x, clamp(endpoint.y, grid.height(), old.grid().height()));
        grid.set(endpoint, grid.get(endpoint).max(FLOOR));
        endpoint
    };
    let (start, exits) =
        (move_inside(old.start()), old.exits().iter().map(|&exit| move_inside(exit)).collect());
    let mut resized =
        build_document(Maze::new(grid, start, exits)?, form, is_lattice, document.identity.clone());
    resized.is_lattice |= is_lattice;
    Ok(resized)
}

fn build_document(maze: Maze, form: &SizeForm, has_thin_walls: bool, identity: Identity) -> Document {
    let (width, height) = (maze.grid().width(), maze.grid().height());
    let mut document = Document::new(maze, DEFAULT_TITLE, Origin::Inline, identity);
    document.has_thin_walls = has_thin_walls;
    document.notices.extend(
        ((width, height) != (form.width, form.height)).then_some(Notice::SizeRounded { width, height }),
    );
    document
}

/// Returns floor of `form`'s size, with `old` copied into its top left corner.
/// A lattice has odd sides, an outer wall, and a post at every corner of a cell.
fn build_grid(form: &SizeForm, is_lattice: bool, old: Option<&Grid>) -> Result<Grid> {
    let round = |side: u32| if is_lattice && side > 0 { (side - 1).max(2) | 1 } else { side };
    let (width, height) = (round(form.width), round(form.height));
    Ok(Grid::from_rows(width, height, |y, row| {
        row.fill(FLOOR);
        if is_lattice {
            let wall_stride = match y {
                _ if y == 0 || y == height - 1 => 1,
                _ if y % 2 == 0 => 2,
                _ => width as usize - 1,
            };
            row.iter_mut().step_by(wall_stride).for_each(|tile| *tile = WALL);
        }
        if let Some(old) = old.filter(|old| y < old.height()) {
            let copied_len = row.len().min(old.width() as usize);
            row[..copied_len].copy_from_slice(&old.row(y)[..copied_len]);
            // Where cells are cut off, the cut becomes the outer wall.
            if is_lattice && height < old.height() && y == height - 1 {
                row.fill(WALL);
            } else if is_lattice && width < old.width() {
                row[copied_len - 1] = WALL;
            }
        }
    })?)
}

//! The cells of one sheet, and their rendering as text.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::rc::Rc;

use crate::format::import::classify::is_endpoint_name;
use crate::format::import::field::canonicalize_field;
use crate::maze::{Direction, Grid, Point};
use crate::{Result, limits};

/// The maximum number of characters of a cell that are kept.
const MAX_VALUE_CHARS: usize = 60;
/// The maximum number of mazes side by side.
const MAX_COLUMN_RUNS: usize = 16;
const WHITE: u32 = 0xff_ffff;

#[derive(Clone, Copy, Default)]
pub struct Style {
    /// `0xRRGGBB`.
    pub fill: Option<u32>,
    /// A [`Direction::bit`] for each side that has a border.
    pub border_mask: u8,
}

struct Cell {
    position: Point,
    value: Option<Rc<str>>,
    style: Style,
}

/// The property of the cells that holds the maze.
#[derive(PartialEq, Eq)]
pub enum View {
    /// The values in a range of columns.
    Values(RangeInclusive<u32>),
    FillColors,
    Borders,
}

pub struct Sheet {
    pub name: String,
    cells: Vec<Cell>,
}

/// Returns the start of `text` on one line, or `None` if it is blank.
pub fn to_value(text: &str) -> Option<Rc<str>> {
    let characters = text.trim().chars().take(MAX_VALUE_CHARS);
    let value: String = characters.map(|it| if it.is_control() || it == '"' { ' ' } else { it }).collect();
    (!value.is_empty()).then(|| value.into())
}

impl Sheet {
    pub fn new(name: String) -> Self {
        Self { name, cells: Vec::new() }
    }

    /// Adds a cell, unless it is empty and unstyled.
    pub fn push_cell(&mut self, position: Point, value: Option<Rc<str>>, mut style: Style) -> Result<()> {
        style.fill = style.fill.filter(|&color| color != WHITE);
        if value.is_some() || style.fill.is_some() || style.border_mask != 0 {
            self.cells.try_reserve(1)?;
            self.cells.push(Cell { position, value, style });
        }
        Ok(())
    }

    /// Returns the runs of columns that have tiles. Empty columns and columns of notes are between them.
    fn find_column_runs(&self) -> Vec<RangeInclusive<u32>> {
        // The number of tiles in each column, minus the number of other values.
        let mut balances = BTreeMap::new();
        for cell in &self.cells {
            let Some(value) = &cell.value else { continue };
            *balances.entry(cell.position.x).or_insert(0) +=
                if value.len() == 1 || canonicalize_field(value).is_some() { 1 } else { -1 };
        }
        let columns: Vec<u32> =
            balances.into_iter().filter(|&(_, balance)| balance > 0).map(|(x, _)| x).collect();
        columns.chunk_by(|left, right| left + 1 == *right).map(|run| run[0]..=run[run.len() - 1]).collect()
    }

    /// Returns the views that have content, each with a score that is 0 if it only decorates another view.
    pub fn list_views(&self) -> Vec<(View, usize)> {
        let count_cells =
            |predicate: &dyn Fn(&Cell) -> bool| self.cells.iter().filter(|it| predicate(it)).count();
        let value_count = count_cells(&|cell| cell.value.as_ref().is_some_and(|it| !is_endpoint_name(it)));
        let fill_count = count_cells(&|cell| cell.style.fill.is_some());
        let empty_fill_count = count_cells(&|cell| cell.style.fill.is_some() && cell.value.is_none());
        // A grid of lines gives every cell four borders.
        let wall_count = count_cells(&|cell| !matches!(cell.style.border_mask.count_ones(), 0 | 4));
        let has_values = 2 * value_count > empty_fill_count.max(wall_count);

        // Mazes without blanks can be side by side. Otherwise, an empty column is floor.
        let mut runs = self.find_column_runs();
        let all_columns =
            runs.first().zip(runs.last()).map_or(0..=u32::MAX, |(first, last)| *first.start()..=*last.end());
        let measure_run = |run: &RangeInclusive<u32>| {
            let cells = self.cells.iter().filter(|it| it.value.is_some() && run.contains(&it.position.x));
            let rows: BTreeSet<u32> = cells.clone().map(|cell| cell.position.y).collect();
            Some(cells.count())
                .filter(|count| 10 * count >= 9 * rows.len() * run.clone().count() && rows.len() > 3)
        };
        runs.retain(|run| run.end() - run.start() >= 3);
        runs.truncate(MAX_COLUMN_RUNS);
        let mut views: Vec<(View, usize, bool)> = runs
            .into_iter()
            .filter_map(|run| Some((View::Values(run.clone()), measure_run(&run)?, has_values)))
            .collect();
        if !views.iter().any(|(view, ..)| *view == View::Values(all_columns.clone())) {
            let is_split = 2 * views.iter().map(|(_, count, _)| count).sum::<usize>() > value_count;
            views.push((View::Values(all_columns), value_count, has_values && !is_split));
        }
        views.extend([
            (View::FillColors, fill_count, 2 * empty_fill_count > fill_count && 4 * fill_count > value_count),
            (View::Borders, wall_count, wall_count > 2 * value_count.max(fill_count)),
        ]);
        let views = views.into_iter().filter(|&(_, count, _)| count > 0);
        views.map(|(view, count, is_likely)| (view, if is_likely { count } else { 0 })).collect()
    }

    /// Returns the bounding box of the cells that have content in `view`, as text.
    pub fn render(&self, view: &View) -> Result<String> {
        let get_marker = |cell: &Cell| cell.value.clone().filter(|value| is_endpoint_name(value));
        let is_visible = |cell: &&Cell| match view {
            View::Values(columns) => cell.value.is_some() && columns.contains(&cell.position.x),
            View::FillColors => cell.style.fill.is_some() || get_marker(cell).is_some(),
            View::Borders => cell.style.border_mask != 0 || get_marker(cell).is_some(),
        };
        let mut cells: Vec<&Cell> = self.cells.iter().filter(is_visible).collect();
        cells.sort_by_key(|cell| (cell.position.y, cell.position.x));
        let (mut min, mut max) = (Point::new(u32::MAX, u32::MAX), Point::default());
        for &Cell { position: Point { x, y }, .. } in cells.iter().copied() {
            (min, max) = (Point::new(min.x.min(x), min.y.min(y)), Point::new(max.x.max(x), max.y.max(y)));
        }
        let (width, height) = (u64::from(max.x - min.x) + 1, u64::from(max.y - min.y) + 1);
        if *view == View::Borders {
            Grid::check_size(2 * width + 1, 2 * height + 1)?;
            let to_tile = |cell: &Cell| {
                Point::new(2 * (cell.position.x - min.x) + 1, 2 * (cell.position.y - min.y) + 1)
            };
            let cells = cells.iter().map(|cell| (to_tile(cell), cell.style.border_mask, get_marker(cell)));
            return Ok(draw_borders(cells, 2 * width as usize + 1, 2 * height as usize + 1));
        }
        Grid::check_size(width, height)?;

        let (mut text, mut cells) = (String::new(), cells.into_iter().peekable());
        for y in min.y..=max.y {
            for x in min.x..=max.x {
                let same_position =
                    std::iter::from_fn(|| cells.next_if(|it| it.position == Point::new(x, y)));
                match (same_position.last(), view) {
                    (Some(cell @ Cell { style: Style { fill: Some(color), .. }, .. }), View::FillColors)
                        if get_marker(cell).is_none() =>
                    {
                        text += &format!("#{color:06X}");
                    }
                    (Some(cell), _) => text += cell.value.as_deref().unwrap_or_default(),
                    (None, _) => {}
                }
                text.push(if x == max.x { '\n' } else { '\t' });
            }
            limits::TEXT_BYTES.check(text.len() as u64)?;
        }
        Ok(text)
    }
}

/// Returns a `+-+` drawing of `width` × `height` characters. Each of `cells` is a position in the drawing, a
/// border mask and a marker.
fn draw_borders(
    cells: impl Iterator<Item = (Point, u8, Option<Rc<str>>)>,
    width: usize,
    height: usize,
) -> String {
    let new_line = |y: usize| (0..width).map(|x| if x % 2 + y % 2 == 0 { '+' } else { ' ' }).collect();
    let mut lines: Vec<Vec<char>> = (0..height).map(new_line).collect();
    let mut set_char = |point: Point, character| lines[point.y as usize][point.x as usize] = character;
    for (center, border_mask, marker) in cells {
        set_char(center, marker.and_then(|it| it.chars().next()).unwrap_or(' '));
        for side in Direction::from_mask(border_mask) {
            set_char(center.offset_by(side), if side.delta().0 == 0 { '-' } else { '|' });
        }
    }
    // A border can be stored on the cell outside the maze, which adds a ring of cells without walls.
    let is_wall = |character: &char| matches!(character, '-' | '|');
    let first_line = lines.iter().position(|line| line.iter().any(is_wall)).unwrap_or(0) & !1;
    let last_line = lines.iter().rposition(|line| line.iter().any(is_wall)).unwrap_or(0).next_multiple_of(2);
    let left = lines.iter().filter_map(|line| line.iter().position(is_wall)).min().unwrap_or(0) & !1;
    let right =
        lines.iter().filter_map(|line| line.iter().rposition(is_wall)).max().unwrap_or(0).next_multiple_of(2);
    lines[first_line..=last_line].iter().flat_map(|line| line[left..=right].iter().chain(&['\n'])).collect()
}

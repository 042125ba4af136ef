//! Parses the values and fill colors in the `content.xml` of an OpenDocument spreadsheet.

use std::collections::HashMap;
use std::ops::Range;

use super::sheet::{Sheet, Style, to_value};
use crate::format::import::xml::{Attributes, XmlEvent, visit_events};
use crate::maze::Point;
use crate::{Result, limits};

/// An empty cell that is repeated this often styles the rest of a row or column, and is not content.
const MIN_BACKGROUND_REPEAT: usize = 900;

pub fn parse(xml: &str) -> Result<Vec<Sheet>> {
    let (mut sheets, mut cell_count) = (Vec::new(), 0_u64);
    let (mut fills, mut style_name) = (HashMap::new(), None);
    // The end of each run of columns, with its default fill.
    let mut column_fills: Vec<(u32, Option<u32>)> = Vec::new();
    let (mut rows, mut columns, mut own_fill, mut text) = (0..0, 0..0, None, String::new());
    visit_events(xml, "spreadsheet", |event| {
        match event {
            XmlEvent::Start("style", attributes) => style_name = attributes.get("name"),
            XmlEvent::Start("table-cell-properties", attributes) => {
                let color = attributes.get("background-color").unwrap_or_default();
                let fill = u32::from_str_radix(color.trim_start_matches('#'), 16).ok();
                fills.extend(style_name.take().zip(fill));
            }
            XmlEvent::Start("table", attributes) => {
                sheets.push(Sheet::new(attributes.get("name").unwrap_or_default()));
                (rows, columns, column_fills) = (1..1, 1..1, Vec::new());
            }
            XmlEvent::Start("table-column", attributes) => {
                columns = advance(&columns, &attributes, "number-columns-repeated");
                let fill = attributes.get("default-cell-style-name").and_then(|it| fills.get(&it).copied());
                column_fills.push((columns.end, fill));
            }
            XmlEvent::Start("table-row", attributes) => {
                (rows, columns) = (advance(&rows, &attributes, "number-rows-repeated"), 1..1);
            }
            XmlEvent::Start("table-cell" | "covered-table-cell", attributes) => {
                columns = advance(&columns, &attributes, "number-columns-repeated");
                own_fill = attributes.get("style-name").map(|it| fills.get(&it).copied());
                text.clear();
            }
            XmlEvent::Text(content) => text += content,
            XmlEvent::End("table-cell") => {
                let (value, Some(sheet)) = (to_value(&text), sheets.last_mut()) else { return Ok(()) };
                if value.is_none() && rows.len().max(columns.len()) >= MIN_BACKGROUND_REPEAT {
                    return Ok(());
                }
                cell_count += rows.len() as u64 * columns.len() as u64;
                limits::SPREADSHEET_CELLS.check(cell_count)?;
                for x in columns.clone() {
                    let column = column_fills.get(column_fills.partition_point(|&(end, _)| end <= x));
                    let style =
                        Style { fill: own_fill.unwrap_or(column.and_then(|it| it.1)), border_mask: 0 };
                    rows.clone().try_for_each(|y| sheet.push_cell(Point::new(x, y), value.clone(), style))?;
                }
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(sheets)
}

/// Returns the range that follows `previous`, with the length in the attribute `repeat_name`.
fn advance(previous: &Range<u32>, attributes: &Attributes, repeat_name: &str) -> Range<u32> {
    previous.end..previous.end.saturating_add(attributes.parse(repeat_name).unwrap_or(1).max(1))
}

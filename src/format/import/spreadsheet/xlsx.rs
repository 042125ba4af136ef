//! Parses the values, fill colors and borders of an Office Open XML workbook.

use std::collections::HashMap;
use std::rc::Rc;

use super::archive::{Archive, to_damaged};
use super::sheet::{Sheet, Style, to_value};
use crate::format::import::xml::{Attributes, XmlEvent, visit_events};
use crate::maze::{Direction, Point};
use crate::{Result, limits};

const FORMAT: &str = "spreadsheet";
/// Excel's default theme. A color only names a symbol, so a custom theme does not change the maze.
const THEME_COLORS: [u32; 10] =
    [0xffffff, 0x000000, 0xe7e6e6, 0x44546a, 0x4472c4, 0xed7d31, 0xa5a5a5, 0xffc000, 0x5b9bd5, 0x70ad47];
/// The start of the legacy palette, which repeats from index 8.
const INDEXED_COLORS: [u32; 8] =
    [0x000000, 0xffffff, 0xff0000, 0x00ff00, 0x0000ff, 0xffff00, 0xff00ff, 0x00ffff];

pub fn parse(archive: &mut Archive) -> Result<Vec<Sheet>> {
    let mut paths = HashMap::new();
    visit_events(&archive.read_text("xl/_rels/workbook.xml.rels")?, FORMAT, |event| {
        if let XmlEvent::Start("Relationship", attributes) = event {
            let target = attributes.get("Target").unwrap_or_default();
            paths.insert(
                attributes.get("Id"),
                target.strip_prefix('/').map_or(format!("xl/{target}"), String::from),
            );
        }
        Ok(())
    })?;
    let strings = parse_shared_strings(&archive.read_text("xl/sharedStrings.xml")?)?;
    let styles = parse_styles(&archive.read_text("xl/styles.xml")?)?;

    let (mut sheets, mut cell_count) = (Vec::new(), 0);
    visit_events(&archive.read_text("xl/workbook.xml")?, FORMAT, |event| {
        if let XmlEvent::Start("sheet", attributes) = event {
            let path = paths.get(&attributes.get("id")).ok_or_else(|| to_damaged("a sheet is missing"))?;
            let mut sheet = Sheet::new(attributes.get("name").unwrap_or_default());
            parse_cells(&archive.read_text(path)?, &strings, &styles, &mut |position, value, style| {
                cell_count += 1;
                limits::SPREADSHEET_CELLS.check(cell_count)?;
                sheet.push_cell(position, value, style)
            })?;
            sheets.push(sheet);
        }
        Ok(())
    })?;
    Ok(sheets)
}

fn parse_shared_strings(xml: &str) -> Result<Vec<Option<Rc<str>>>> {
    let (mut strings, mut text, mut is_in_text) = (Vec::new(), String::new(), false);
    visit_events(xml, FORMAT, |event| {
        match event {
            XmlEvent::Start(name, _) => is_in_text = name == "t",
            XmlEvent::Text(content) if is_in_text => text += content,
            XmlEvent::End("si") => strings.push(to_value(&std::mem::take(&mut text))),
            _ => {}
        }
        Ok(())
    })?;
    Ok(strings)
}

/// Returns the cell styles, which cells refer to by index.
fn parse_styles(xml: &str) -> Result<Vec<Style>> {
    let (mut fills, mut border_masks, mut styles) = (Vec::new(), Vec::new(), Vec::new());
    let (mut is_solid, mut is_in_cell_styles) = (false, false);
    visit_events(xml, FORMAT, |event| {
        let XmlEvent::Start(name, attributes) = event else { return Ok(()) };
        let side_index = ["top", "right", "bottom", "left"].iter().position(|&side| side == name);
        match (name, side_index, fills.last_mut(), border_masks.last_mut()) {
            ("fill", ..) => fills.push(None),
            ("patternFill", ..) => is_solid = attributes.get("patternType").is_some_and(|it| it != "none"),
            ("fgColor", _, Some(fill), _) if is_solid => *fill = parse_color(&attributes),
            ("border", ..) => border_masks.push(0),
            (_, Some(index), _, Some(mask)) if attributes.get("style").is_some_and(|it| it != "none") => {
                *mask |= Direction::STRAIGHT[index].bit();
            }
            ("cellXfs" | "cellStyleXfs", ..) => is_in_cell_styles = name == "cellXfs",
            ("xf", ..) if is_in_cell_styles => styles.push(Style {
                fill: attributes.parse("fillId").and_then(|index: usize| *fills.get(index)?),
                border_mask: *border_masks.get(attributes.parse("borderId").unwrap_or(0)).unwrap_or(&0),
            }),
            _ => {}
        }
        Ok(())
    })?;
    Ok(styles)
}

fn parse_color(attributes: &Attributes) -> Option<u32> {
    let color = match (
        attributes.get("rgb"),
        attributes.parse::<usize>("theme"),
        attributes.parse::<u8>("indexed"),
    ) {
        (Some(argb), ..) => u32::from_str_radix(&argb, 16).ok()?,
        (_, Some(index), _) => *THEME_COLORS.get(index)?,
        (_, _, Some(index @ ..16)) => INDEXED_COLORS[usize::from(index % 8)],
        (_, _, index) => 0x01_0101 * u32::from(index?),
    };
    // A tint from -1 to 1 blends the color with black or white.
    let tint: f64 = attributes.parse("tint").unwrap_or(0.0);
    let apply_tint =
        |channel: u8| (f64::from(channel) * (1.0 - tint.abs()) + 255.0 * tint.max(0.0)).round() as u8;
    Some(u32::from_be_bytes(color.to_be_bytes().map(apply_tint)) & 0xff_ffff)
}

fn parse_cells(
    xml: &str,
    strings: &[Option<Rc<str>>],
    styles: &[Style],
    push_cell: &mut dyn FnMut(Point, Option<Rc<str>>, Style) -> Result<()>,
) -> Result<()> {
    let (mut position, mut style, mut text) = (Point::default(), Style::default(), String::new());
    let (mut is_shared_string, mut is_in_value) = (false, false);
    visit_events(xml, FORMAT, |event| {
        match event {
            XmlEvent::Start("row", attributes) => {
                position = Point::new(0, attributes.parse("r").unwrap_or(position.y.saturating_add(1)));
            }
            XmlEvent::Start("c", attributes) => {
                position.x = attributes.get("r").map_or(position.x.saturating_add(1), |it| parse_column(&it));
                style = styles.get(attributes.parse("s").unwrap_or(0)).copied().unwrap_or_default();
                is_shared_string = attributes.get("t").is_some_and(|kind| kind == "s");
                text.clear();
            }
            XmlEvent::Start(name, _) => is_in_value = matches!(name, "v" | "t"),
            XmlEvent::Text(content) if is_in_value => text += content,
            XmlEvent::End("c") if is_shared_string => {
                push_cell(
                    position,
                    text.trim().parse().ok().and_then(|it: usize| strings.get(it)?.clone()),
                    style,
                )?;
            }
            XmlEvent::End("c") => push_cell(position, to_value(&text), style)?,
            _ => is_in_value = false,
        }
        Ok(())
    })
}

/// Returns the 1-based column of a reference such as `AB12`.
fn parse_column(reference: &str) -> u32 {
    let letters = reference.bytes().take(4).take_while(u8::is_ascii_uppercase);
    letters.fold(0, |column, letter| 26 * column + u32::from(letter - b'A' + 1))
}

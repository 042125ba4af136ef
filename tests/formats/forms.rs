//! Writes a maze in each of the forms that other programs use.

use std::io::{Cursor, Write};

use base64::Engine;
use clew::maze::{Direction, Grid, Maze, Point, WALL};
use zip::write::SimpleFileOptions;

/// Returns the rows of `maze`, with `symbols` for wall, floor, start and exit.
pub fn list_rows<'s>(maze: &Maze, symbols: [&'s str; 4]) -> Vec<Vec<&'s str>> {
    let get_symbol = |point: Point| match maze.grid().get(point) {
        WALL => symbols[0],
        _ if point == maze.start() => symbols[2],
        _ if maze.is_endpoint(point) => symbols[3],
        _ => symbols[1],
    };
    let list_row = |y| (0..maze.grid().width()).map(|x| get_symbol(Point::new(x, y))).collect();
    (0..maze.grid().height()).map(list_row).collect()
}

pub fn join_rows<T: AsRef<str>>(rows: &[Vec<T>], delimiter: &str, row_delimiter: &str) -> String {
    let join_row = |row: &Vec<T>| row.iter().map(T::as_ref).collect::<Vec<_>>().join(delimiter);
    rows.iter().map(join_row).collect::<Vec<_>>().join(row_delimiter)
}

/// Formats each cell of the lattice `grid`, from its position and its walls north, east, south and west.
pub fn format_cells(grid: &Grid, format_cell: impl Fn(Point, [bool; 4]) -> String) -> Vec<Vec<String>> {
    let format_at = |x, y| {
        let center = Point::new(2 * x + 1, 2 * y + 1);
        format_cell(
            Point::new(x, y),
            Direction::STRAIGHT.map(|side| grid.get(center.offset_by(side)) == WALL),
        )
    };
    (0..grid.height() / 2).map(|y| (0..grid.width() / 2).map(|x| format_at(x, y)).collect()).collect()
}

pub fn write_zip(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in entries {
        zip.start_file(path, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Returns a workbook with the given names and rows. A cell `@n` is empty and has style `n`: 1 to 3 are black,
/// green and red fills, and 16 plus a mask of sides has those borders.
pub fn write_xlsx<T: AsRef<str>>(sheets: &[(&str, &[Vec<T>])]) -> Vec<u8> {
    let format_cell = |cell: &T| match cell.as_ref().strip_prefix('@') {
        Some(style) => format!(r#"<c s="{style}"/>"#),
        None => format!(r#"<c t="inlineStr"><is><t>{}</t></is></c>"#, cell.as_ref()),
    };
    let format_row = |row: &Vec<T>| format!("<row>{}</row>", row.iter().map(format_cell).collect::<String>());
    let fills = [r#"theme="1""#, r#"rgb="FF00B050""#, r#"indexed="10""#].map(|color| {
        format!(r#"<fill><patternFill patternType="solid"><fgColor {color}/></patternFill></fill>"#)
    });
    let format_border = |mask: usize| {
        let sides = ["top", "right", "bottom", "left"]
            .into_iter()
            .enumerate()
            .filter(|(bit, _)| mask >> bit & 1 == 1);
        format!(
            "<border>{}</border>",
            sides.map(|(_, side)| format!(r#"<{side} style="thick"/>"#)).collect::<String>()
        )
    };
    let format_style =
        |index: usize| format!(r#"<xf fillId="{index}" borderId="{}"/>"#, index.saturating_sub(16));
    let styles = format!(
        "<styleSheet><fills><fill/>{}</fills><borders>{}</borders><cellXfs>{}</cellXfs></styleSheet>",
        fills.concat(),
        (0..16).map(format_border).collect::<String>(),
        (0..32).map(format_style).collect::<String>()
    );
    let (mut workbook, mut relationships, mut entries) = (String::new(), String::new(), Vec::new());
    for (index, (name, rows)) in sheets.iter().enumerate() {
        workbook += &format!(r#"<sheet name="{name}" r:id="id{index}"/>"#);
        relationships += &format!(r#"<Relationship Id="id{index}" Target="sheet{index}.xml"/>"#);
        let rows: String = rows.iter().map(format_row).collect();
        entries.push((
            format!("xl/sheet{index}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    entries.extend([
        ("xl/workbook.xml".into(), format!("<workbook>{workbook}</workbook>")),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{relationships}</Relationships>")),
        ("xl/styles.xml".into(), styles),
    ]);
    write_zip(&entries.iter().map(|(path, text)| (&**path, &**text)).collect::<Vec<_>>())
}

/// Returns a spreadsheet in which equal adjacent cells are one element. A cell `@1` is empty and black.
pub fn write_ods(rows: &[Vec<&str>]) -> Vec<u8> {
    let format_run = |run: &[&str]| {
        let content = if run[0] == "@1" {
            r#" table:style-name="black">"#.into()
        } else {
            format!("><text:p>{}</text:p>", run[0])
        };
        format!(
            r#"<table:table-cell table:number-columns-repeated="{}"{content}</table:table-cell>"#,
            run.len()
        )
    };
    let format_row = |row: &Vec<&str>| {
        format!(
            "<table:table-row>{}</table:table-row>",
            row.chunk_by(|a, b| a == b).map(format_run).collect::<String>()
        )
    };
    write_ods_rows(&rows.iter().map(format_row).collect::<String>())
}

pub fn write_ods_rows(rows: &str) -> Vec<u8> {
    let style = r##"<style:style style:name="black"><style:table-cell-properties fo:background-color="#000000"/></style:style>"##;
    let content = format!(
        r#"<office:document>{style}<table:table table:name="A">{rows}</table:table></office:document>"#
    );
    write_zip(&[("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), ("content.xml", &content)])
}

pub fn write_npy(dtype: &str, is_fortran_order: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if is_fortran_order { "True" } else { "False" };
    let header = format!("{{'descr': '{dtype}', 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
}

/// Returns a Tiled map with one layer, whose `ids` are compressed with zlib.
pub fn write_tmx(layer_name: &str, width: u32, height: u32, ids: impl Iterator<Item = u32>) -> String {
    let bytes: Vec<u8> = ids.flat_map(u32::to_le_bytes).collect();
    let data = base64::engine::general_purpose::STANDARD
        .encode(miniz_oxide::deflate::compress_to_vec_zlib(&bytes, 1));
    format!(
        r#"<map orientation="orthogonal" tilewidth="16" tileheight="16">
 <layer name="{layer_name}" width="{width}" height="{height}"><data encoding="base64" compression="zlib">{data}</data></layer>
</map>"#
    )
}

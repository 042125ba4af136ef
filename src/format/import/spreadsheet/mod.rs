//! Reads `.xlsx` and `.ods`. A sheet is rendered as text, which then goes through the same steps as a text file.

mod archive;
mod ods;
mod sheet;
mod xlsx;

use self::archive::Archive;
use self::sheet::View;
use super::context::{Context, Part};
use crate::Result;
use crate::format::{ParseError, UnsupportedFormat};

/// Returns the selected sheet of the ZIP file `bytes`, as tab-separated values or as a drawing.
pub fn render(bytes: &[u8], context: &mut Context) -> Result<String> {
    let mut archive = Archive::open(bytes)?;
    let sheets = if archive.contains("xl/workbook.xml") {
        xlsx::parse(&mut archive)?
    } else if archive.read_text("mimetype")?.ends_with("opendocument.spreadsheet") {
        ods::parse(&archive.read_text("content.xml")?)?
    } else if archive.contains("word/document.xml") || archive.contains("content.xml") {
        return Err(ParseError::Unsupported(UnsupportedFormat::Document).into());
    } else {
        return Err(ParseError::Unsupported(UnsupportedFormat::Archive).into());
    };

    let (mut parts, mut views) = (Vec::new(), Vec::new());
    for sheet in &sheets {
        let sheet_views = sheet.list_views();
        let has_several_ranges =
            sheet_views.iter().filter(|(view, _)| matches!(view, View::Values(_))).count() > 1;
        for (view, score) in sheet_views {
            let suffix = match &view {
                View::Values(columns) if has_several_ranges => {
                    format!(" (columns {} to {})", columns.start(), columns.end())
                }
                View::Values(_) => String::new(),
                View::FillColors => " (fill colors)".into(),
                View::Borders => " (cell borders)".into(),
            };
            parts.push(Part { name: format!("{}{suffix}", sheet.name), score, lines: None });
            views.push((sheet, view));
        }
    }
    let (sheet, view) = &views[context.choose_part(parts)?];
    sheet.render(view)
}

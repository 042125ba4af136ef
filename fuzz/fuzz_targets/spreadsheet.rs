//! The XML of `.xlsx` and `.ods`, inside a valid ZIP file.
#![no_main]

use std::io::{Cursor, Write};

#[rustfmt::skip]
const XLSX_TOKENS: &[&str] = &[
    "</row><row>", "</row><row>", "</row><row r='9'>", "</row><row r='4294967295'>", "<c/>", "<c s='1'/>", "<c s='2'/>",
    "<c s='3'/>", "<c><v>1</v></c>", "<c><v>0</v></c>", "<c><v>S</v></c>", "<c><v>a note</v></c>", "<c r='C1'><v>#</v></c>",
    "<c t='s'><v>7</v></c>", "<c><v>&amp;</v></c>", "<c s='2'><v>E</v></c>",
];
#[rustfmt::skip]
const ODS_TOKENS: &[&str] = &[
    "</table-row><table-row>", "</table-row><table-row number-rows-repeated='3'>", "<table-cell/>",
    "<table-cell>#</table-cell>", "<table-cell>S</table-cell>", "<table-cell style-name='a'/>",
    "<table-cell number-columns-repeated='4'>1</table-cell>", "<table-cell number-columns-repeated='4294967295'/>",
    "</table-row></table><table><table-column default-cell-style-name='a'/><table-row>",
];
const XLSX_STYLES: &str = "<fill/><fill><patternFill patternType='solid'><fgColor theme='1'/></patternFill></fill>\
    <border/><border><top style='thin'/><left style='thin'/></border><border><right style='thin'/></border>\
    <cellXfs><xf/><xf fillId='1'/><xf borderId='1'/><xf borderId='2'/></cellXfs>";
const ODS_STYLES: &str = "<style name='a'><table-cell-properties background-color='#000000'/></style>";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let entries: Vec<(&str, String)> = match bytes.len() % 2 {
        0 => vec![
            ("xl/workbook.xml", "<sheet id='a'/>".into()),
            ("xl/_rels/workbook.xml.rels", "<Relationship Id='a' Target='a'/>".into()),
            ("xl/styles.xml", XLSX_STYLES.into()),
            ("xl/a", format!("<row>{}</row>", clew_fuzz::build_text(bytes, XLSX_TOKENS))),
        ],
        _ => {
            let rows = clew_fuzz::build_text(bytes, ODS_TOKENS);
            let content = format!("{ODS_STYLES}<table><table-row>{rows}</table-row></table>");
            vec![("mimetype", "opendocument.spreadsheet".into()), ("content.xml", content)]
        }
    };
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in entries {
        let options =
            zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        zip.start_file(path, options).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    clew_fuzz::check_bytes(&zip.finish().unwrap().into_inner());
});

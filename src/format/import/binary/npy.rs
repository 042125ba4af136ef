//! Parses NumPy's `.npy`.

use std::fmt::Display;

use npyz::{Deserialize, NpyFile, Order};

use crate::format::ParseError;
use crate::format::import::context::Context;
use crate::format::import::symbol_grid::SymbolGrid;
use crate::format::import::table::{self, DeclaredSize, TableBuilder};
use crate::maze::Grid;
use crate::{Error, Result};

/// The header of a plain array has one dictionary and one tuple. The header parser is recursive.
const MAX_HEADER_BRACKETS: usize = 4;

pub fn parse(bytes: &[u8], context: &mut Context) -> Result<SymbolGrid> {
    check_header(bytes)?;
    let file = NpyFile::new(bytes).map_err(to_damaged)?;
    let sides: Vec<u64> = file.shape().iter().copied().filter(|&side| side != 1).collect();
    let [row_count, column_count] = sides[..] else {
        return Err(ParseError::NotTwoDimensional { shape: file.shape().to_vec() }.into());
    };
    Grid::check_size(column_count, row_count)?;
    let is_column_major = file.order() == Order::Fortran;
    let row_len = if is_column_major { row_count } else { column_count };

    let read = match file.dtype().descr().trim_matches(['\'', '<', '>', '|']) {
        "b1" => read_table::<bool>,
        "u1" => read_table::<u8>,
        "u2" => read_table::<u16>,
        "u4" => read_table::<u32>,
        "u8" => read_table::<u64>,
        "i1" => read_table::<i8>,
        "i2" => read_table::<i16>,
        "i4" => read_table::<i32>,
        "i8" => read_table::<i64>,
        "f4" => read_table::<f32>,
        "f8" => read_table::<f64>,
        "U1" | "U2" | "U3" | "U4" | "U5" | "S1" => read_table::<String>,
        _ => return Err(to_damaged("its dtype is not a number, a Boolean or a short string")),
    };
    let mut symbol_grid = read(file, row_len)?;
    if is_column_major {
        symbol_grid.tiles = table::transpose(&symbol_grid.tiles, symbol_grid.width);
        (symbol_grid.width, symbol_grid.height) = (symbol_grid.height, symbol_grid.width);
    }
    context.set_excerpt_from_grid(&symbol_grid);
    table::apply_layout(symbol_grid, DeclaredSize::default(), context)
}

/// Checks the header's declared length and nesting before the parser allocates or recurses.
fn check_header(bytes: &[u8]) -> Result<()> {
    let header = match bytes[6..] {
        [1, _, low, high, ref rest @ ..] | [2 | 3, _, low, high, 0, 0, ref rest @ ..] => {
            rest.get(..u16::from_le_bytes([low, high]).into())
        }
        _ => None,
    };
    let header = header.ok_or_else(|| to_damaged("its header is cut short"))?;
    // With short integers and few of them, the product of the shape cannot overflow.
    let digit_count = header.iter().filter(|byte| byte.is_ascii_digit()).count();
    if header.iter().filter(|byte| b"([{".contains(byte)).count() > MAX_HEADER_BRACKETS || digit_count > 14 {
        return Err(to_damaged("it is not a plain array"));
    }
    Ok(())
}

fn read_table<T: Deserialize + Display + PartialEq>(
    file: NpyFile<&[u8]>,
    row_len: u64,
) -> Result<SymbolGrid> {
    let mut builder = TableBuilder::new()?;
    // The text of the two most recent values, which avoids formatting every element of a binary array.
    let mut recent: Vec<(T, String)> = Vec::new();
    for (count, value) in (1..).zip(file.data::<T>().map_err(to_damaged)?) {
        let value = value.map_err(|_| to_damaged("it ends before its last element"))?;
        let index = recent.iter().position(|(known, _)| *known == value).unwrap_or_else(|| {
            recent.truncate(1);
            let text = value.to_string();
            recent.insert(0, (value, text));
            0
        });
        builder.push_field(&recent[index].1).map_err(to_damaged)?;
        if count % row_len == 0 {
            builder.end_row()?;
        }
    }
    Ok(builder.finish()?.symbol_grid)
}

fn to_damaged(detail: impl Display) -> Error {
    ParseError::Damaged { format: "NumPy", detail: detail.to_string() }.into()
}

//! Finds blocks of lines that could be a maze, and splits their rows into tiles.

mod ascii_art;
mod block;
mod characters;
mod delimited;
mod labels;
mod post_lattice;
mod prose;
mod underscores;

use self::block::Block;
pub use self::block::find_blocks;
pub use self::delimited::is_record_like;
pub use self::labels::is_column_header;
pub use self::prose::{count_metadata_integers, is_blank, is_prose};
use super::context::Context;
use super::source_text::SourceText;
use super::symbol_grid::{LayoutKind, SymbolGrid};
use super::table::{self, DeclaredSize};
use crate::Result;
use crate::format::ParseWarning;

/// Returns the result of the first parser that recognizes `rows`, which must not be empty.
pub fn parse_rows<'t>(
    source: SourceText<'t>,
    rows: Vec<&'t str>,
    context: &mut Context,
) -> Result<SymbolGrid> {
    let block = Block { source, rows };
    let mut symbol_grid = if let Some(symbol_grid) = ascii_art::parse(&block)? {
        symbol_grid
    } else if let Some(symbol_grid) = underscores::parse(&block)? {
        symbol_grid
    } else if let Some(symbol_grid) = delimited::parse(&block, context)? {
        symbol_grid
    } else {
        characters::parse(&block, context)?
    };
    if context.options.lines.is_none() && block.is_last_row_cut() {
        context
            .ambiguities
            .push(ParseWarning::ShortLastRow { line: source.line_number(block.rows[block.rows.len() - 1]) });
    }
    if symbol_grid.kind != LayoutKind::Table {
        symbol_grid.update_tile_counts();
        return Ok(symbol_grid);
    }
    if block.rows.len() == 1 {
        table::wrap_single_row(&mut symbol_grid, None, context)?;
    }
    block.report_blank_lines(symbol_grid.height, context);
    table::apply_layout(symbol_grid, DeclaredSize::default(), context)
}

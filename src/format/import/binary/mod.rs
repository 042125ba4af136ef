//! Detects binary formats by their signatures.

mod netpbm;
mod npy;

use super::cell_flags::CellFlags;
use super::context::Context;
use super::symbol_grid::SymbolGrid;
use crate::Result;
use crate::format::{ParseError, UnsupportedFormat};

const UNSUPPORTED_SIGNATURES: [(&[u8], UnsupportedFormat); 14] = [
    (b"%PDF-", UnsupportedFormat::Pdf),
    (b"\x89PNG", UnsupportedFormat::Image),
    (b"\xff\xd8\xff", UnsupportedFormat::Image),
    (b"GIF8", UnsupportedFormat::Image),
    (b"II*\0", UnsupportedFormat::Image),
    (b"MM\0*", UnsupportedFormat::Image),
    (b"P3\n", UnsupportedFormat::ColorNetpbm),
    (b"P6\n", UnsupportedFormat::ColorNetpbm),
    (b"\xd0\xcf\x11\xe0", UnsupportedFormat::LegacyOffice),
    (b"{\\rtf", UnsupportedFormat::Document),
    (b"\x1f\x8b", UnsupportedFormat::Archive),
    (b"7z\xbc\xaf", UnsupportedFormat::Archive),
    (b"MATLAB 5.0 MAT", UnsupportedFormat::Serialized),
    (b"\x80\x04\x95", UnsupportedFormat::Serialized),
];

/// Returns `None` if `bytes` has no known signature.
pub fn parse(bytes: &[u8], context: &mut Context) -> Result<Option<SymbolGrid>> {
    if let Some(&(_, format)) =
        UNSUPPORTED_SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature))
    {
        return Err(ParseError::Unsupported(format).into());
    }
    let mut symbol_grid = match bytes {
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => npy::parse(bytes, context)?,
        [b'P', b'1' | b'2' | b'4' | b'5', b'\n' | b'\r' | b' ', ..] if netpbm::has_header(bytes) => {
            netpbm::parse(bytes, context)?
        }
        _ if is_maz(bytes) => parse_maz(bytes, context)?,
        _ => return Ok(None),
    };
    symbol_grid.is_complete = true;
    Ok(Some(symbol_grid))
}

/// A `.maz` has no signature. Its bytes are four wall flags, and some simulators use the high bits too.
fn is_maz(bytes: &[u8]) -> bool {
    let has_control_bytes = || bytes.iter().any(|byte| *byte < 16 && !b"\t\n\r".contains(byte));
    bytes.iter().all(|&byte| byte < 16) && has_control_bytes()
        || matches!(bytes.len(), 256 | 1024) && to_cell_flags(bytes).is_micromouse_order()
}

fn to_cell_flags(bytes: &[u8]) -> CellFlags {
    CellFlags::new(bytes.len().isqrt(), bytes.iter().map(|byte| byte & 15).collect())
}

fn parse_maz(bytes: &[u8], context: &mut Context) -> Result<SymbolGrid> {
    if !matches!(bytes.len(), 256 | 1024) {
        return Err(ParseError::InvalidMazLength { byte_count: bytes.len() }.into());
    }
    context.set_excerpt_from_rows(bytes.chunks(bytes.len().isqrt()), |byte| format!("{byte:02X}"));
    to_cell_flags(bytes).build_micromouse(context)
}

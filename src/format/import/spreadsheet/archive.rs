//! Reads the entries of a ZIP file, within the limit on text.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use crate::format::ParseError;
use crate::{Error, Result, limits};

pub struct Archive<'b> {
    zip: ZipArchive<Cursor<&'b [u8]>>,
    /// The total declared size of the entries that have been read.
    inflated_len: u64,
}

impl<'b> Archive<'b> {
    pub fn open(bytes: &'b [u8]) -> Result<Self> {
        Ok(Self { zip: ZipArchive::new(Cursor::new(bytes)).map_err(to_damaged)?, inflated_len: 0 })
    }

    pub fn contains(&self, path: &str) -> bool {
        self.zip.index_for_name(path).is_some()
    }

    /// Returns the entry at `path`, or an empty string if there is none. Its declared size is checked first, and
    /// no more than that is inflated.
    pub fn read_text(&mut self, path: &str) -> Result<String> {
        let mut text = String::new();
        if self.contains(path) {
            let entry = self.zip.by_name(path).map_err(to_damaged)?;
            let declared_len = entry.size();
            self.inflated_len = self.inflated_len.saturating_add(declared_len);
            limits::TEXT_BYTES.check(self.inflated_len)?;
            text.try_reserve_exact(declared_len as usize + 1)?;
            // Reading to the end verifies the checksum.
            if entry.take(declared_len + 1).read_to_string(&mut text).map_err(to_damaged)? as u64
                != declared_len
            {
                return Err(to_damaged(format!("{path} does not have its declared size")));
            }
        }
        Ok(text)
    }
}

pub fn to_damaged(detail: impl ToString) -> Error {
    ParseError::Damaged { format: "spreadsheet or ZIP", detail: detail.to_string() }.into()
}

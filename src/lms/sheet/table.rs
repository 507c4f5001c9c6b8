//! The way from a file's bytes to its rows.

use encoding_rs::Encoding;

use super::error::{MAX_BYTES, MAX_TITLE_ROWS, SheetError};
use super::row::Row;
use super::separator::Separator;
use super::words::{self, Kind, LOGINS, NAMES};
use super::workbook::{self, Sheet};
use crate::unicode::{self, SavedAs};

/// A text file or a workbook's sheet, as rows of cells. It does not know which row is the header.
pub struct Table {
    /// The rows that are not empty, in the order of their lines.
    pub rows: Vec<Row>,
    /// What stands between the cells. A workbook counts as having tabs.
    pub separator: Separator,
    /// How the file was saved, so that a file made from it can be saved in the same way.
    pub saved_as: SavedAs,
    /// The names of a workbook's sheets that hold something and were not read.
    pub other_sheets: Vec<String>,
}

impl Table {
    /// Reads a file. `encoding` is the one that the user has named, if any.
    pub fn read(bytes: &[u8], encoding: Option<&'static Encoding>) -> Result<Self, SheetError> {
        if bytes.len() > MAX_BYTES {
            return Err(SheetError::TooLarge);
        }
        if workbook::is_workbook(bytes) {
            return Ok(Self::from_sheets(workbook::sheets(bytes)?));
        }
        let (text, saved_as) = unicode::decode(bytes, encoding)?;
        let separator = Separator::detect(&text);
        Ok(Self { rows: separator.split(&text)?, separator, saved_as, other_sheets: Vec::new() })
    }

    /// Returns the rows that could be the header.
    pub fn top(&self) -> &[Row] {
        &self.rows[..self.rows.len().min(MAX_TITLE_ROWS)]
    }

    /// Takes the first sheet that has a heading for logins, or else one for names, or else the
    /// first.
    fn from_sheets(mut sheets: Vec<Sheet>) -> Self {
        let with_logins = sheets.iter().position(|sheet| has_heading(sheet, &LOGINS));
        let with_names = sheets.iter().position(|sheet| has_heading(sheet, &NAMES));
        let chosen = with_logins.or(with_names).unwrap_or(0);
        let rows = if sheets.is_empty() { Vec::new() } else { sheets.remove(chosen).rows };
        Self {
            rows,
            separator: Separator::Tab,
            saved_as: SavedAs::default(),
            other_sheets: sheets.into_iter().map(|sheet| sheet.name).collect(),
        }
    }
}

/// Whether a sheet has one of these kinds of heading in a row that could be its header.
fn has_heading(sheet: &Sheet, kinds: &[Kind]) -> bool {
    let top = sheet.rows.iter().take(MAX_TITLE_ROWS);
    top.flat_map(Row::cells).any(|cell| words::is_listed(&cell, kinds))
}

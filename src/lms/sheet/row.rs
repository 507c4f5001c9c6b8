//! One row of a table, and the tidying of its cells.

use std::borrow::Cow;

use csv::StringRecord;
use unicode_normalization::UnicodeNormalization;

use crate::unicode::is_invisible;

/// How many bytes of a cell are looked at. A longer cell is no name or id.
const MAX_CELL_BYTES: usize = 10_000;

/// A row that is not empty.
#[derive(Clone, Debug)]
pub struct Row {
    /// The line of the file on which the row begins, counted from 1.
    pub line: usize,
    /// The row as the file has it. It has several lines if a cell does.
    pub text: String,
    /// The cells, with their padding.
    pub(super) record: StringRecord,
    /// The columns that a workbook shows in a format that we cannot follow, such as a date's.
    pub(super) formatted: Vec<usize>,
}

impl Row {
    /// Makes a row of cells that are already apart.
    pub(super) fn new(line: usize, cells: &[impl AsRef<str>]) -> Self {
        let record: StringRecord = cells.iter().collect();
        let text = record.iter().collect::<Vec<_>>().join("\t");
        Self { line, text, record, formatted: Vec::new() }
    }

    /// Returns a row on the same line, with other cells that were made of this one's. If any of
    /// this row's cells [is formatted](Self::is_formatted), so is the first of the new row.
    pub fn with_cells(&self, cells: &[&str]) -> Self {
        let formatted = if self.formatted.is_empty() { Vec::new() } else { vec![0] };
        Self { formatted, ..Self::new(self.line, cells) }
    }

    /// Returns the number of cells, with the empty ones.
    pub fn width(&self) -> usize {
        self.record.len()
    }

    /// Returns a cell with its padding. It is empty past the end of the row.
    pub fn raw(&self, column: usize) -> &str {
        self.record.get(column).unwrap_or_default()
    }

    /// Returns a tidied cell. It is empty past the end of the row.
    pub fn cell(&self, column: usize) -> Cow<'_, str> {
        let raw = self.raw(column);
        tidy(&raw[..raw.floor_char_boundary(MAX_CELL_BYTES)])
    }

    /// Returns all cells, tidied.
    pub fn cells(&self) -> impl Iterator<Item = Cow<'_, str>> {
        (0..self.width()).map(|column| self.cell(column))
    }

    /// Returns the cells that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = Cow<'_, str>> {
        self.cells().filter(|cell| !cell.is_empty())
    }

    /// Whether a workbook shows this cell as something other than its value.
    pub fn is_formatted(&self, column: usize) -> bool {
        self.formatted.contains(&column)
    }

    /// Whether the row has several lines, and a quotation mark with no partner.
    pub fn has_open_quote(&self) -> bool {
        self.text.contains('\n') && self.text.matches('"').count() % 2 == 1
    }

    /// Whether a stray quotation mark may have made one cell of the following rows. That is so if a
    /// cell holds a line break, and as many separators as a row of this width.
    pub fn may_hide_rows(&self, separator: char, width: usize) -> bool {
        if self.has_open_quote() {
            return true;
        }
        let mut multiline_cells = self.record.iter().filter(|cell| cell.contains('\n'));
        multiline_cells.any(|cell| cell.matches(separator).count() + 1 >= width)
    }
}

/// Takes out padding and invisible marks, and gives accents and spaces one spelling.
pub fn tidy(cell: &str) -> Cow<'_, str> {
    let cell = cell.trim();
    let is_printable_ascii = cell.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    if is_printable_ascii && !cell.contains("  ") {
        return cell.into();
    }
    let visible: String = cell.chars().filter(|&c| !is_invisible(c)).nfc().collect();
    visible.split_whitespace().collect::<Vec<_>>().join(" ").into()
}

/// Whether a spreadsheet has made a number of an id, such as `1.23457E+11` or `4417.0`.
pub fn is_rounded(id: &str) -> bool {
    (id.contains("E+") || id.ends_with(".0")) && id.replace(',', ".").parse::<f64>().is_ok()
}

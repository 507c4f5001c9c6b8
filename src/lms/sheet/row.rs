//! One row of cells.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use crate::unicode::is_invisible;

/// A longer cell is no name or id, so only this many of its bytes are looked at.
const MAX_CELL: usize = 10_000;

/// Inside a cell, a line break may have been turned into CR.
pub(super) const LINE_BREAKS: [char; 2] = ['\n', '\r'];

/// It points into the file's text, since a string for each cell would take 50 times the memory.
#[derive(Clone, Debug)]
pub struct Row<'a> {
    pub line: usize,
    pub text: &'a str,
    /// Where each cell ends in the text. A separator of one byte follows it.
    pub(super) ends: Vec<u32>,
}

impl<'a> Row<'a> {
    pub fn width(&self) -> usize {
        self.ends.len()
    }

    /// The cell as the file has it, with any quotation marks and padding.
    pub fn raw(&self, column: usize) -> &'a str {
        let Some(&end) = self.ends.get(column) else { return "" };
        let start = column.checked_sub(1).map_or(0, |before| self.ends[before] + 1);
        &self.text[start as usize..end as usize]
    }

    /// The cell's value, which is empty past the end of the row.
    pub fn cell(&self, column: usize) -> Cow<'a, str> {
        let cell = self.raw(column).trim_matches(is_padding);
        if cell.len() > MAX_CELL {
            return tidy(&cell[..cell.floor_char_boundary(MAX_CELL)]);
        }
        match cell.strip_prefix('"').and_then(split_at_closing_quote) {
            Some((inside, "")) if inside.contains('"') => {
                tidy(&inside.replace("\"\"", "\"")).into_owned().into()
            }
            Some((inside, "")) => tidy(inside),
            _ => tidy(cell),
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cow<'a, str>> {
        (0..self.width()).map(|column| self.cell(column))
    }

    pub fn filled(&self) -> impl Iterator<Item = Cow<'a, str>> {
        self.cells().filter(|cell| !cell.is_empty())
    }

    /// Whether a cell has several lines, and separators enough for a row. It may be a long note, or
    /// two stray quotation marks may have made one cell of the rows between them.
    pub fn may_enclose_rows(&self, column: usize) -> bool {
        let (cell, separator) = (self.raw(column), self.text[self.raw(0).len()..].chars().next());
        cell.contains(LINE_BREAKS)
            && cell.matches(|c| Some(c) == separator).count() + 1 >= self.width()
    }

    /// Whether it was split inside quotation marks, which shows that the separator is wrong.
    pub fn is_split_in_quotes(&self) -> bool {
        (0..self.width()).filter(|&column| self.raw(column).matches('"').count() % 2 == 1).count()
            > 1
    }

    /// Whether only some separators have a space after them, as the comma in a name does.
    pub fn is_unevenly_spaced(&self) -> bool {
        let spaced = || {
            let cells = (1..self.width()).map(|column| self.raw(column));
            cells.filter(|cell| !cell.is_empty()).map(|cell| cell.starts_with(' '))
        };
        spaced().any(|is| is) && !spaced().all(|is| is)
    }
}

pub(super) fn split_at_closing_quote(text: &str) -> Option<(&str, &str)> {
    let mut at = text.find('"')?;
    while text[at + 1..].starts_with('"') {
        at += 2 + text[at + 2..].find('"')?;
    }
    Some((&text[..at], &text[at + 1..]))
}

pub(super) fn is_padding(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}

/// Takes out padding and invisible marks, and gives accents and spaces one spelling.
pub fn tidy(cell: &str) -> Cow<'_, str> {
    let cell = cell.trim_matches(is_padding);
    if cell.bytes().all(|byte| matches!(byte, b' '..=b'~')) && !cell.contains("  ") {
        return cell.into();
    }
    let mut tidied = String::new();
    for c in cell.chars().filter(|&c| !is_invisible(c)).nfc() {
        match c.is_whitespace() {
            true if tidied.ends_with(' ') => {}
            true => tidied.push(' '),
            false => tidied.push(c),
        }
    }
    tidied.into()
}

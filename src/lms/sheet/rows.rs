//! Splits text into rows of cells.
//!
//! The csv crate does not do here: after a stray quotation mark it silently makes one cell of all
//! the following students, and it splits a quoted name that has a space before it.

use std::borrow::Cow;
use std::mem;

use unicode_normalization::UnicodeNormalization;

use super::error::{MAX_COLUMNS, MAX_ROWS, MAX_TITLE_ROWS, SheetError};
use crate::unicode::is_invisible;

pub const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

/// The header is within this much of the start. Each separator is tried on it.
const TOP_BYTES: usize = 500_000;

/// A longer cell is no name or id, so only this many of its bytes are looked at.
const MAX_CELL: usize = 10_000;

/// Inside a cell, a line break may have been turned into CR.
const LINE_BREAKS: [char; 2] = ['\n', '\r'];

/// The rows that are not blank.
pub struct Rows<'a> {
    rest: &'a str,
    separator: char,
    line: usize,
    count: usize,
}

impl<'a> Rows<'a> {
    /// The separator must be ASCII.
    pub fn new(text: &'a str, separator: char) -> Self {
        Self { rest: text, separator, line: 1, count: 0 }
    }

    /// Those of the rows that could be the header.
    pub fn top(text: &'a str, separator: char) -> Vec<Row<'a>> {
        let start = &text[..text.floor_char_boundary(TOP_BYTES)];
        Self::new(start, separator).take(MAX_TITLE_ROWS).map_while(Result::ok).collect()
    }

    fn row(&mut self) -> Result<Row<'a>, SheetError> {
        let (line, start, mut ends) = (self.line, self.rest, Vec::new());
        let text = loop {
            let inside = self.skip_cell()?.unwrap_or_default();
            if is_between_dittos(inside, self.separator) {
                return Err(SheetError::OpenQuote(line));
            }
            self.line += inside.matches('\n').count();
            let end = start.len() - self.rest.len();
            ends.push(end as u32);
            if ends.len() > MAX_COLUMNS {
                return Err(SheetError::TooManyColumns(line));
            }
            let is_last = !self.rest.starts_with(self.separator);
            self.rest = self.rest.get(1..).unwrap_or_default();
            if is_last {
                break &start[..end];
            }
        };
        self.line += 1;
        Ok(Row { line, text, ends })
    }

    /// Moves to the next separator or line end, and returns what was in quotation marks.
    fn skip_cell(&mut self) -> Result<Option<&'a str>, SheetError> {
        let ends = [self.separator, '\n'];
        let unpadded =
            |text: &'a str| text.trim_start_matches(|c: char| is_padding(c) && !ends.contains(&c));
        if let Some(quoted) = unpadded(self.rest).strip_prefix('"') {
            let open = SheetError::OpenQuote(self.line);
            let Some((inside, after)) = split_at_closing_quote(quoted) else { return Err(open) };
            let after = unpadded(after);
            if after.is_empty() || after.starts_with(ends) {
                self.rest = after;
                return Ok(Some(inside));
            }
            // The mark is only part of the text, as in `"Bo" Li`, unless it swallowed other lines.
            if inside.contains('\n') {
                return Err(open);
            }
        }
        self.rest = &self.rest[self.rest.find(ends).unwrap_or(self.rest.len())..];
        Ok(None)
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Result<Row<'a>, SheetError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            // A sheet may end in a million rows of nothing but separators.
            let blank = self
                .rest
                .bytes()
                .take_while(|&byte| byte == b'\n' || byte == self.separator as u8)
                .count();
            if let Some(end) = self.rest[..blank].rfind('\n') {
                self.line += self.rest[..=end].bytes().filter(|&byte| byte == b'\n').count();
                self.rest = &self.rest[end + 1..];
            }
            if self.rest.is_empty() {
                return None;
            }
            match self.row() {
                Ok(row) if row.filled().next().is_none() => {}
                Ok(_) if self.count == MAX_TITLE_ROWS + MAX_ROWS => {
                    return Some(Err(SheetError::TooManyRows));
                }
                row => {
                    self.count += 1;
                    return Some(row);
                }
            }
        }
    }
}

/// It points into the file's text, since a string for each cell would take 50 times the memory.
#[derive(Clone, Debug)]
pub struct Row<'a> {
    pub line: usize,
    pub text: &'a str,
    /// Where each cell ends in the text. A separator of one byte follows it.
    ends: Vec<u32>,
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

fn split_at_closing_quote(text: &str) -> Option<(&str, &str)> {
    let mut at = text.find('"')?;
    while text[at + 1..].starts_with('"') {
        at += 2 + text[at + 2..].find('"')?;
    }
    Some((&text[..at], &text[at + 1..]))
}

fn is_padding(c: char) -> bool {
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

/// Whether a spreadsheet has made a number of an id, such as `1.23457E+11` or `4417.0`.
pub fn is_rounded(id: &str) -> bool {
    (id.contains("E+") || id.ends_with(".0")) && id.replace(',', ".").parse::<f64>().is_ok()
}

/// Two ditto marks in a column look like one quoted cell, which holds the rows between them.
fn is_between_dittos(inside: &str, separator: char) -> bool {
    let (Some(first), Some(last)) = (inside.chars().next(), inside.chars().next_back()) else {
        return false;
    };
    let is_edge = |c| c == separator || LINE_BREAKS.contains(&c);
    inside.contains(LINE_BREAKS)
        && is_edge(first)
        && is_edge(last)
        && [first, last].contains(&separator)
}

/// The text with each row on one line, so that no line inside a quoted cell can pass for a row or
/// for markup. A line break in a cell becomes CR, and blank lines keep the later rows' numbers.
pub fn with_rows_unbroken(mut rest: &str, separators: &[char]) -> String {
    let is_end = |c: char| c == '\n' || separators.contains(&c);
    let is_blank = |c: char| is_padding(c) && !is_end(c);
    let (mut text, mut breaks) = (String::new(), 0);
    while !rest.is_empty() {
        let quoted =
            rest.trim_start_matches(is_blank).strip_prefix('"').and_then(split_at_closing_quote);
        let after = quoted.map(|(_, after)| after.trim_start_matches(is_blank));
        let length = match after.filter(|after| after.is_empty() || after.starts_with(is_end)) {
            Some(after) => rest.len() - after.len(),
            None => rest.find(is_end).unwrap_or(rest.len()),
        };
        let (cell, after) = rest.split_at(length);
        let (end, after) = after.split_at(after.len().min(1));
        breaks += cell.matches('\n').count();
        text.extend([&cell.replace('\n', "\r"), end]);
        if end == "\n" {
            text += &"\n".repeat(mem::take(&mut breaks));
        }
        rest = after;
    }
    text
}

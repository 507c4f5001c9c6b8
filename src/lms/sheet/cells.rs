//! Splits text into rows.
//!
//! The csv crate does not do here: after a stray quotation mark it silently makes one cell of all
//! the following students, and it splits a quoted name that has a space before it.

use std::mem;

use super::error::{MAX_COLUMNS, MAX_ROWS, MAX_TITLE_ROWS, SheetError};
use super::row::{LINE_BREAKS, Row, is_padding, split_at_closing_quote};

pub const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

/// The header is within this much of the start. Each separator is tried on it.
const TOP_BYTES: usize = 500_000;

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

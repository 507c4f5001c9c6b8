//! Splits text into rows.
//!
//! The csv crate does not do here: after a stray quotation mark it silently makes one cell of all
//! the following students, and it splits a quoted name that has a space before it.

use super::error::{MAX_COLUMNS, MAX_ROWS, MAX_TITLE_ROWS, SheetError};
use super::row::{Row, is_padding, split_at_closing_quote};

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
        // The most separators in a cell of several lines.
        let mut enclosed = None;
        let text = loop {
            if let Some(inside) = self.skip_cell()?.filter(|inside| inside.contains('\n')) {
                self.line += inside.matches('\n').count();
                enclosed = enclosed.max(Some(inside.matches(self.separator).count()));
            }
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
        // A note may have several lines. But two stray marks, such as dittos, enclose whole rows.
        if enclosed.is_some_and(|separators| separators + 1 >= ends.len()) {
            return Err(SheetError::OpenQuote(line));
        }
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

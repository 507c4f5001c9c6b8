//! Finds what separates the cells of a text, and has the csv crate split it there.

use std::cmp::Reverse;
use std::collections::HashMap;

use csv::{ReaderBuilder, StringRecord};

use super::error::{MAX_COLUMNS, MAX_ROWS, MAX_TITLE_ROWS, SheetError};
use super::row::Row;
use super::words::is_heading;
use crate::unicode::is_invisible;

/// How much of the start of a text each separator is tried on. The header is within this part.
const TOP_BYTES: usize = 500_000;
/// How many cells of a row are searched for a heading of names or logins.
const COLUMNS_SEARCHED: usize = 200;
/// The fewest cells in a row of Moodle's export with colons.
const MIN_COLON_CELLS: usize = 4;

/// What stands between two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    Tab,
    Semicolon,
    Comma,
    /// The `|` of a Markdown table.
    Bar,
    /// A colon, which Moodle offers for its exports.
    Colon,
    /// The comma of a Chinese or Japanese keyboard.
    WideComma,
    /// Two or more spaces, as in text from a PDF or a terminal.
    Spaces,
}

/// How well a separator suits a text. An earlier field counts for more.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// The first line with several known headings, reversed so that an earlier line fits better. A
    /// later one may only be a part of a cell.
    header_line: Option<Reverse<usize>>,
    /// The most known headings in one row, down to that line.
    headings: usize,
    /// The most rows that have the same number of cells.
    rows_of_same_width: usize,
}

impl Separator {
    /// Every separator. Where two fit equally well, the earlier is taken.
    const ALL: [Self; 7] = [
        Self::Tab,
        Self::Semicolon,
        Self::Comma,
        Self::Bar,
        Self::Colon,
        Self::WideComma,
        Self::Spaces,
    ];

    /// Returns the separator that shows a header with known headings. Where that does not decide,
    /// it is the one that gives the most rows the same number of cells.
    pub fn detect(text: &str) -> Self {
        let text = text.trim_start();
        let top = &text[..text.floor_char_boundary(TOP_BYTES)];
        // `max_by_key` takes the last of equals, so the list is reversed.
        let best = Self::ALL.into_iter().rev().max_by_key(|separator| separator.fit(top));
        best.unwrap_or(Self::Tab)
    }

    /// Returns the character at which the csv crate splits.
    pub fn as_char(self) -> char {
        match self {
            Self::Tab | Self::Spaces => '\t',
            Self::Semicolon => ';',
            Self::Comma | Self::WideComma => ',',
            Self::Bar => '|',
            Self::Colon => ':',
        }
    }

    /// Splits a text into its rows that are not empty. It refuses too many rows or columns.
    pub fn split(self, text: &str) -> Result<Vec<Row>, SheetError> {
        let rows = self.first_rows(text, MAX_TITLE_ROWS + MAX_ROWS + 1);
        if let Some(row) = rows.iter().find(|row| row.width() > MAX_COLUMNS) {
            return Err(SheetError::TooManyColumns(row.line));
        }
        if rows.len() > MAX_TITLE_ROWS + MAX_ROWS {
            return Err(SheetError::TooManyRows);
        }
        Ok(rows)
    }

    /// Tries the separator on the start of a text.
    fn fit(self, top: &str) -> Fit {
        let mut fit = Fit::default();
        let mut rows_by_width = HashMap::new();
        for row in self.first_rows(top, MAX_TITLE_ROWS) {
            if row.width() == 1 {
                continue;
            }
            *rows_by_width.entry(row.width()).or_insert(0) += 1;
            if fit.header_line.is_none() {
                let cells = row.cells().take(COLUMNS_SEARCHED);
                let headings = cells.filter(|cell| is_heading(cell)).count();
                fit.headings = fit.headings.max(headings);
                if headings > 1 {
                    fit.header_line = Some(Reverse(row.line));
                }
            }
        }
        fit.rows_of_same_width = rows_by_width.values().copied().max().unwrap_or(0);
        if fit.header_line.is_some() {
            return fit;
        }

        // Without a header, two spaces are more likely a slip in a name. A colon is more likely a
        // part of a time or a title, unless there are as many as in Moodle's export.
        let is_likely = match self {
            Self::Spaces => false,
            Self::Colon => rows_by_width.keys().all(|&width| width >= MIN_COLON_CELLS),
            _ => true,
        };
        if is_likely { fit } else { Fit::default() }
    }

    /// Returns the rows of a text that are not empty, up to `limit` of them.
    fn first_rows(self, text: &str, limit: usize) -> Vec<Row> {
        let text = self.as_csv(text);
        let mut reader = ReaderBuilder::new()
            .delimiter(self.as_char() as u8)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());

        let mut rows = Vec::new();
        let mut record = StringRecord::new();
        let mut line = 1;
        let mut start = 0;
        while rows.len() < limit && reader.read_record(&mut record).expect("any text has records") {
            let end = reader.position().byte() as usize;
            // The reader passes over empty lines, so they stand before the record.
            let with_empty_lines = &text[start..end];
            let row_text = with_empty_lines.trim_start_matches('\n');
            let empty_lines = with_empty_lines.len() - row_text.len();
            if !record.iter().all(is_blank) {
                rows.push(Row {
                    line: line + empty_lines,
                    text: row_text.trim_end_matches('\n').into(),
                    // A clone would keep the spare room of the longest record so far.
                    record: record.iter().collect(),
                    formatted: Vec::new(),
                });
            }
            line += with_empty_lines.matches('\n').count();
            start = end;
        }
        rows
    }

    /// Rewrites what the csv crate does not know. Every line keeps its number.
    fn as_csv(self, text: &str) -> String {
        let text = match self {
            Self::WideComma => &text.replace('，', ","),
            Self::Spaces => &rewrite_lines(text, with_tabs),
            Self::Bar if text.lines().any(is_rule) => &rewrite_lines(text, without_markdown),
            _ => text,
        };
        // The crate sees an opening quotation mark only if no space stands before it.
        let separators = [self.as_char(), '\n'];
        text.split_inclusive(separators).map(without_space_before_quote).collect()
    }
}

/// Takes the padding off the start of a cell, if a quotation mark opens the cell.
fn without_space_before_quote(cell: &str) -> &str {
    let unpadded = cell.trim_start_matches([' ', '\u{a0}']);
    let opens_quote = unpadded.starts_with('"') && !unpadded.starts_with("\"\"");
    if opens_quote { unpadded } else { cell }
}

/// Whether a cell is empty, or is only a part of a rule or of a code fence.
fn is_blank(cell: &str) -> bool {
    cell.chars().all(|c| c.is_whitespace() || is_invisible(c) || "-=_:|+`".contains(c))
}

/// Whether a line is the rule under the header of a Markdown table.
fn is_rule(line: &str) -> bool {
    line.contains('-') && is_blank(line)
}

fn rewrite_lines(text: &str, rewrite: fn(&str) -> String) -> String {
    text.lines().map(|line| rewrite(line) + "\n").collect()
}

/// Puts one tab in place of each run of two or more spaces between cells.
fn with_tabs(line: &str) -> String {
    let cells: Vec<&str> = line.split("  ").filter(|cell| !cell.trim().is_empty()).collect();
    cells.join("\t")
}

/// Takes the outer bars and the emphasis off a row. An escaped bar must not separate cells, so it
/// becomes a broken bar: `|**ada**|A\|B|` gives `ada|A¦B`.
fn without_markdown(line: &str) -> String {
    let line = line.trim();
    let line = line.strip_prefix('|').unwrap_or(line);
    let line = line.strip_suffix('|').unwrap_or(line);
    line.replace("**", "").replace('`', "").replace("\\|", "¦")
}

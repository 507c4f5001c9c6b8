//! Finds a table's separator and its header.

use super::grid::{self, Grid};
use crate::lms::roster::cell::{Shape, Top};
use crate::lms::roster::entry::Choices;
use crate::lms::roster::error::RosterError;
use crate::lms::roster::words::{LOGINS, Words};
use crate::lms::sheet::{MAX_TITLE_ROWS, Row, Rows};
use crate::records::{is_address, is_number};

/// A header is known by its first columns.
const COLUMNS_SEARCHED: usize = 300;

/// The row that has headings that we know, or that the options name.
pub fn find<'a>(text: &'a str, separator: char, choices: &Choices) -> Option<Row<'a>> {
    let rows = Rows::top(text, separator);
    let chosen: Vec<&String> =
        choices.login.iter().chain(&choices.names).filter(|choice| !is_number(choice)).collect();
    let sureness = |row: &Row| {
        // A role column may say Student in every row.
        let is_repeated = |column: usize| {
            rows.iter().any(|other| other.raw(column) == row.raw(column) && other.text != row.text)
        };
        let (mut logins, mut others) = (0, 0);
        for (column, cell) in row.cells().enumerate().take(COLUMNS_SEARCHED) {
            let words = Words::of(&cell);
            if cell.contains('@') {
                continue;
            } else if words.is(LOGINS) {
                logins += 1;
            } else if (words.is_name_heading() || words.mentions_login()) && !is_repeated(column) {
                others += 1;
            }
        }
        match (logins, others) {
            _ if row.cells().any(|cell| is_address(&cell)) => 0,
            _ if chosen.iter().any(|choice| !grid::headed(row, choice).is_empty()) => 4,
            (1.., _) if logins + others > 1 => 3,
            (1, _) => 2,
            (_, 1..) if row.filled().count() > 1 && !row.text.contains('@') => 1,
            _ => 0,
        }
    };
    let scores: Vec<u8> = rows.iter().map(sureness).collect();
    let best = scores.iter().max().filter(|&&best| best > 0)?;
    rows.into_iter().nth(scores.iter().position(|score| score == best)?)
}

/// The table, if the text has a header of several columns that we know.
pub fn known<'a>(
    text: &'a str,
    separators: &[char],
    choices: &Choices,
) -> Result<Option<Grid<'a>>, RosterError> {
    let found =
        separators.iter().rev().filter_map(|&with| Some((with, find(text, with, choices)?)));
    let found = Vec::from_iter(found);
    // A cell may hold what looks like a header with another separator.
    let is_in_a_cell = |row: &Row| {
        let is_its_row = |(with, header): &(char, Row)| {
            let fits = |split: &Row| split.width() == header.width() && split.width() > 1;
            header.line < row.line && Rows::top(row.text, *with).iter().any(fits)
        };
        row.is_split_in_quotes() || found.iter().any(is_its_row)
    };
    // Of the others, the separator is the one that splits a header into the most cells.
    let headers = found.iter().filter(|(_, header)| !is_in_a_cell(header));
    let Some(&(separator, ref header)) = headers.max_by_key(|(_, header)| header.width()) else {
        return Ok(None);
    };
    let rows: Vec<Row> = Rows::new(text, separator).collect::<Result<_, _>>()?;
    let is_wide = |row: &Row| row.filled().nth(1).is_some();
    // One heading above rows of one cell is a list, and so is one above a line of addresses.
    let is_table = is_wide(header)
        || header.width() > 1 && rows.iter().any(|row| row.line > header.line && is_wide(row));
    is_table.then(|| Grid::new(rows, Some(header.line))).transpose()
}

/// The table in a text whose header, if it has one, is in words that we do not know.
pub fn unknown<'a>(
    text: &'a str,
    separators: &[char],
    choices: &Choices,
) -> Result<Grid<'a>, RosterError> {
    // A name may hold a comma, so another separator wins if it splits as many rows.
    let is_split = |row: &Row| row.width() > 1 && !row.is_split_in_quotes();
    let rows_split = |&with: &char| Rows::top(text, with).into_iter().filter(is_split).count();
    let separator = separators.iter().copied().max_by_key(rows_split).unwrap_or(',');
    let rows: Vec<Row> = Rows::new(text, separator).collect::<Result<_, _>>()?;
    let header = match find(text, separator, choices) {
        Some(header) => Some(header.line),
        None => {
            // Rows of one cell above wider ones are titles.
            let start =
                rows.iter().take(MAX_TITLE_ROWS).position(|row| row.filled().nth(1).is_some());
            let top = &rows[start.unwrap_or(0)..];
            top.split_first()
                .filter(|(first, rest)| is_header(first, rest, choices))
                .map(|(first, _)| first.line)
        }
    };
    Grid::new(rows, header)
}

/// Whether a row is words where the rows below it have ids, or is unlike them in the login column.
fn is_header(first: &Row, rest: &[Row], choices: &Choices) -> bool {
    let below = |column| {
        rest.iter().take(100).map(move |row| row.cell(column)).filter(|cell| !cell.is_empty())
    };
    let is_worded = |column: usize| {
        let cell = first.cell(column);
        let shapes: Vec<Shape> = below(column).map(|cell| Shape::of(&cell)).collect();
        let mostly =
            |shape| shapes.iter().filter(|&&other| other == shape).count() * 2 > shapes.len();
        match Shape::of(&cell) {
            shape if shape.is_id() || !cell.contains(char::is_alphabetic) => false,
            Shape::Lowercase if mostly(Shape::Spaced) => true,
            // `EX` and `N/A` stand for scores.
            _ => mostly(Shape::Address) || mostly(Shape::Number) && cell.len() > 3,
        }
    };
    let login =
        choices.login.as_ref().and_then(|login| login.parse::<usize>().ok()?.checked_sub(1));
    !first.cells().any(|cell| is_address(&cell))
        && match login.map(|column| (column, Top::of(&first.cell(column), below(column)))) {
            Some((_, Top::Heading | Top::PerhapsHeading)) => true,
            Some((column, _)) if Shape::of(&first.cell(column)).is_id() => false,
            _ => (0..first.width().min(COLUMNS_SEARCHED)).any(is_worded),
        }
}

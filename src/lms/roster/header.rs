//! Finds the header. With no known heading, there is none.

use std::cmp::Reverse;
use std::str::FromStr;

use super::{Choices, RosterError};
use crate::lms::sheet::words::{self, Kind, LOGINS, plain};
use crate::lms::sheet::{Row, Table};
use crate::records::{is_address, is_number};

/// Which line a person says is the header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Header {
    /// The header begins in this line of the file, counted from 1.
    Line(usize),
    /// The file has no header.
    None,
}

impl FromStr for Header {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("none") {
            return Ok(Self::None);
        }
        text.parse().map(Self::Line).map_err(|_| "give the number of a line, or none")
    }
}

/// Returns the index of the header among the table's rows, or `None` if there is no header.
pub fn find(table: &Table, choices: &Choices) -> Result<Option<usize>, RosterError> {
    match choices.header {
        Some(Header::None) => Ok(None),
        Some(Header::Line(line)) => match table.rows.iter().position(|row| row.line == line) {
            Some(index) => Ok(Some(index)),
            None => Err(RosterError::NoSuchLine(line)),
        },
        None => Ok(find_by_chosen_heading(table, choices)
            .or_else(|| find_by_known_headings(table, choices))),
    }
}

/// Returns the first row that has a heading by which the person has named a column.
fn find_by_chosen_heading(table: &Table, choices: &Choices) -> Option<usize> {
    let mut headings: Vec<String> = choices.columns().map(plain).collect();
    headings.retain(|column| !column.is_empty() && column != "none" && !is_number(column));
    table.top().iter().position(|row| {
        // In a list, the heading is a line of its own.
        let is_whole_line = headings.first() == Some(&plain(&row.text));
        let has_cell = row.cells().any(|cell| headings.contains(&plain(&cell)));
        is_whole_line || (has_cell && row.filled().count() > 1)
    })
}

/// How much a row looks like the header. An earlier field counts for more.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    has_several_headings: bool,
    has_heading_for_logins: bool,
    has_several_cells: bool,
}

/// Returns the first of the rows that look most like a header.
fn find_by_known_headings(table: &Table, choices: &Choices) -> Option<usize> {
    let top = table.top();
    let candidates = (0..top.len()).filter(|&index| !choices.skip.contains(&top[index].line));
    // The index is reversed so that, of rows that look alike, the first is the greatest.
    let scored = candidates.filter_map(|index| Some((likeness(top, index)?, Reverse(index))));
    scored.max().map(|(_, Reverse(index))| index)
}

/// Returns how much the row at that index looks like the header, or None if it cannot be one.
fn likeness(top: &[Row], index: usize) -> Option<Likeness> {
    let row = &top[index];
    let headings: Vec<_> = row.cells().filter(|cell| words::is_heading(cell)).collect();
    let is_header = match &headings[..] {
        [] => false,
        [only] => is_header_by_itself(only, top, index),
        _ => true,
    };
    if !is_header || row.cells().any(|cell| is_address(&cell)) {
        return None;
    }
    Some(Likeness {
        has_several_headings: headings.len() > 1,
        has_heading_for_logins: headings.iter().any(|heading| words::is_listed(heading, &LOGINS)),
        has_several_cells: row.filled().count() > 1,
    })
}

/// Whether a row's only known heading is enough to make the row the header. A word such as `sid`
/// could be a student's cell, and a wrong guess would lose that student and all above them.
fn is_header_by_itself(heading: &str, top: &[Row], index: usize) -> bool {
    if words::is_listed(heading, &[Kind::Unmistakable, Kind::Username, Kind::Email]) {
        return true;
    }
    let cell_count = top[index].filled().count();
    // A title is a row with fewer cells than this one.
    let has_only_titles_above =
        top[..index].iter().all(|above| above.filled().count() < cell_count);
    let has_rows_below = index + 1 < top.len();
    has_only_titles_above
        && has_rows_below
        && (cell_count == 1 || words::is_listed(heading, &LOGINS))
}

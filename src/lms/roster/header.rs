//! Finds the header. With no known heading, there is none.

use std::str::FromStr;

use super::{Choices, RosterError};
use crate::lms::sheet::words::{self, LOGINS, plain};
use crate::lms::sheet::{Row, Table};
use crate::records::{is_address, is_number};

/// A heading of no more letters than this, such as `sid` or `mail`, may be somebody's login.
const SHORT: usize = 4;

/// Which line a person says is the header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Header {
    Line(usize),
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

/// Returns the index of the header among the table's rows.
pub fn find(table: &Table, choices: &Choices) -> Result<Option<usize>, RosterError> {
    match choices.header {
        Some(Header::None) => Ok(None),
        Some(Header::Line(line)) => match table.rows.iter().position(|row| row.line == line) {
            Some(index) => Ok(Some(index)),
            None => Err(RosterError::NoSuchLine(line)),
        },
        None => {
            Ok(with_chosen_heading(table, choices).or_else(|| with_known_headings(table, choices)))
        }
    }
}

/// Returns the first row that has a heading by which the person has named a column.
fn with_chosen_heading(table: &Table, choices: &Choices) -> Option<usize> {
    let chosen = [&choices.login, &choices.names, &choices.section].into_iter().flatten();
    let parts = chosen.flat_map(|choice| choice.split(',')).map(plain);
    let headings: Vec<String> = parts.filter(|it| !it.is_empty() && !is_number(it)).collect();
    table.top().iter().position(|row| {
        row.filled().count() > 1 && row.cells().any(|cell| headings.contains(&plain(&cell)))
            || headings.first() == Some(&plain(&row.text))
    })
}

/// Returns the first of the rows that have the most known headings.
fn with_known_headings(table: &Table, choices: &Choices) -> Option<usize> {
    let top = table.top();
    let mut best = None;
    let mut best_score = (0, false, 0);
    for (index, row) in top.iter().enumerate() {
        let known: Vec<usize> =
            (0..row.width()).filter(|&column| words::is_heading(&row.cell(column))).collect();
        let has_login = known.iter().any(|&column| words::is(&row.cell(column), &LOGINS));
        let score = (known.len(), has_login, row.filled().count());
        let is_header = match known[..] {
            [] => false,
            [only] => !may_be_a_students_cell(top, index, only),
            _ => true,
        };
        if is_header && score > best_score && !choices.skip.contains(&row.line) {
            best = Some(index);
            best_score = score;
        }
    }
    best
}

/// Whether a row's only known heading may be a value, as `Student` is in a column of roles, or `sid`
/// in a list of logins.
fn may_be_a_students_cell(top: &[Row], index: usize, column: usize) -> bool {
    let row = &top[index];
    let heading = row.cell(column);
    let is_repeated =
        top.iter().any(|other| other.text != row.text && other.cell(column) == heading);
    if is_repeated || row.cells().any(|cell| is_address(&cell)) {
        return true;
    }
    // A title has fewer cells than the header, or has spaces.
    let is_below_a_like_row = top[..index].iter().any(|above| {
        let cell = above.cell(column);
        above.filled().count() >= row.filled().count() && !cell.is_empty() && !cell.contains(' ')
    });
    let is_short = plain(&heading).len() <= SHORT;
    if row.filled().count() == 1 {
        is_short && is_below_a_like_row
    } else {
        is_below_a_like_row || top.len() == 1
    }
}

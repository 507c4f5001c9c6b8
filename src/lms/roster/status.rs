//! Tells who has left or is staff, by the columns that are headed as a status or a role.

use crate::lms::sheet::Row;
use crate::lms::sheet::words::{self, Kind};
use crate::records::{self, is_number};
use crate::unicode::quoted;

/// The kinds of heading, each with the kinds of cell below it that leave a student out.
const RULES: [(Kind, &[Kind]); 4] = [
    (Kind::Status, &[Kind::Gone, Kind::GoneCode, Kind::Staff]),
    (Kind::Role, &[Kind::Gone, Kind::Staff]),
    (Kind::IsEnrolled, &[Kind::No, Kind::Gone]),
    (Kind::IsGone, &[Kind::Yes, Kind::Gone]),
];
/// The most status columns that are read. No real table has more, and each is looked at in every
/// row.
const MAX_COLUMNS: usize = 10;

/// A column that says whether a row is a student of the class.
pub struct StatusColumn {
    column: usize,
    heading: String,
    reasons_to_leave_out: &'static [Kind],
}

impl StatusColumn {
    /// Returns the columns that are headed as a status or a role.
    pub fn find_all(header: &Row) -> Vec<Self> {
        let mut columns = Vec::new();
        for (column, heading) in header.cells().enumerate() {
            // A number makes it the heading of an assignment, such as `Status 2`.
            if heading.contains(char::is_numeric) {
                continue;
            }
            let rule = RULES.iter().find(|(kind, _)| says(&heading, &[*kind]));
            if let Some(&(_, reasons_to_leave_out)) = rule {
                columns.push(Self { column, heading: heading.into(), reasons_to_leave_out });
            }
            if columns.len() == MAX_COLUMNS {
                break;
            }
        }
        columns
    }

    /// Returns why this column leaves the row out, if it does.
    pub fn objection_to(&self, row: &Row) -> Option<String> {
        let cell = row.cell(self.column);
        if !says(&cell, self.reasons_to_leave_out) {
            return None;
        }
        Some(format!("as the column {} says {}", quoted(&self.heading), quoted(&cell)))
    }
}

/// Whether a cell is in one of the lists, as it stands or without its numbers and the words that
/// change nothing. So `Dropped (web) 9/14` counts as `dropped`.
fn says(cell: &str, kinds: &[Kind]) -> bool {
    let mut rest = records::words(cell);
    rest.retain(|word| !is_number(word) && !words::is_listed(word, &[Kind::Filler]));
    words::is_listed(cell, kinds) || words::is_listed(&rest.join(" "), kinds)
}

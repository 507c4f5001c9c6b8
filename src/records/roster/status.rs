//! Tells who in a class list is no longer, or never was, one of its students.

use std::collections::BTreeSet;

use super::columns::Columns;
use super::table::Table;
use super::words::{Kind, Words};
use crate::records::sheet::{Row, quoted};

/// A status comes before a gradebook's many columns of scores.
const COLUMNS_SEARCHED: usize = 30;

/// The columns that may say so, each with the kinds of word that would.
pub struct Statuses(Vec<(usize, &'static [Kind])>);

impl Statuses {
    pub fn of(table: &Table, columns: &Columns) -> Self {
        let telling = |column: usize| -> Option<(usize, &'static [Kind])> {
            let heading = &table.headings[column];
            let kinds: &[Kind] = match heading {
                _ if columns.identifies(column) => return None,
                _ if heading.is(&[Kind::IsEnrolled]) => &[Kind::No, Kind::Withdrawn],
                _ if heading.is(&[Kind::IsWithdrawn]) => &[Kind::Yes, Kind::Withdrawn],
                _ if heading.has(&[Kind::Role]) => &[Kind::Staff, Kind::Withdrawn],
                _ if heading.has(&[Kind::Status]) => &[Kind::Withdrawn, Kind::WithdrawnCodes],
                _ if column < COLUMNS_SEARCHED && !columns.is_canvas => &[Kind::Withdrawn],
                _ => return None,
            };
            Some((column, kinds))
        };
        Self(table.columns().filter_map(telling).collect())
    }

    /// Why the row is not a student's, if it is not.
    pub fn against(&self, table: &Table, row: &Row) -> Option<String> {
        self.0.iter().take_while(|(column, _)| *column < row.width()).find_map(
            |&(column, kinds)| {
                let cell = row.cell(column);
                let is_status = kinds.contains(&Kind::WithdrawnCodes);
                if !cell.contains(char::is_alphabetic) && kinds.len() == 1 {
                    return None;
                }
                let words = Words::of(&cell);
                // A status may go on, as in `Dropped (web)`. A remark such as `dropped quiz 1` is none.
                let is_against = words.is(kinds) || is_status && words.has(&[Kind::Withdrawn]);
                is_against
                    .then(|| format!("as the column {} says {}", table.name(column), quoted(&cell)))
            },
        )
    }

    /// A note for each status column in which those who are enrolled differ.
    pub fn doubts(&self, table: &Table, enrolled: &[&Row]) -> Vec<String> {
        let doubt = |&(column, kinds): &(usize, &[Kind])| {
            let rows = enrolled.iter().filter(|_| kinds.contains(&Kind::WithdrawnCodes));
            let values: BTreeSet<_> = rows.map(|row| row.cell(column)).collect();
            let shown: Vec<String> = values.iter().take(6).map(|value| quoted(value)).collect();
            (values.len() > 1).then(|| {
                format!(
                    "took everybody whose {} is {}. Remove the rows of any who have left",
                    table.name(column),
                    shown.join(" or ")
                )
            })
        };
        self.0.iter().take(COLUMNS_SEARCHED).filter_map(doubt).collect()
    }
}

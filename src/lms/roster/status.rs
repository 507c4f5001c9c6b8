//! Tells who in a class list is no longer, or never was, one of its students.

use std::collections::BTreeSet;

use super::columns::Columns;
use super::table::Table;
use super::words::{Kind, Words};
use crate::lms::sheet::{Row, quoted};

/// A column of remarks comes before a gradebook's many columns of scores.
const COLUMNS_SEARCHED: usize = 30;

/// What a column holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Holds {
    Status,
    WhetherEnrolled,
    WhetherWithdrawn,
    WithdrawalDate,
    Remark,
}

impl Holds {
    fn rules_out(self, cell: &str) -> bool {
        let words = || Words::of(cell);
        match self {
            _ if cell.is_empty() => false,
            // A status may go on, as in `Dropped (web)`.
            Self::Status => {
                words().is(&[Kind::Withdrawn, Kind::WithdrawnCodes, Kind::Staff])
                    || words().has(&[Kind::Withdrawn]) && !words().starts_with(&[Kind::No])
            }
            Self::WhetherEnrolled => words().is(&[Kind::No, Kind::Withdrawn]),
            Self::WhetherWithdrawn => words().is(&[Kind::Yes, Kind::Withdrawn]),
            Self::WithdrawalDate => cell.contains(|c: char| c.is_ascii_digit()),
            // It must say nothing else, since `dropped quiz 1` is no status.
            Self::Remark => cell.len() > 3 && words().is(&[Kind::Withdrawn]),
        }
    }
}

pub struct Statuses(Vec<(usize, Holds)>);

impl Statuses {
    pub fn of(table: &Table, columns: &Columns) -> Self {
        let telling = |column: usize| {
            let holds = match &table.headings[column] {
                _ if columns.identifies(column) => return None,
                heading if heading.is(&[Kind::IsEnrolled]) => Holds::WhetherEnrolled,
                heading if heading.is(&[Kind::IsWithdrawn]) => Holds::WhetherWithdrawn,
                // A date that everybody has is the deadline.
                heading
                    if heading.is(&[Kind::WithdrawalDate])
                        && table.body.iter().any(|row| row.cell(column).is_empty()) =>
                {
                    Holds::WithdrawalDate
                }
                // An assignment's heading ends in its id, whatever it is called.
                _ if columns.is_canvas
                    && table.headings[column].plain().ends_with(|c: char| c.is_ascii_digit()) =>
                {
                    return None;
                }
                heading if heading.has(&[Kind::Status]) => Holds::Status,
                _ if column < COLUMNS_SEARCHED => Holds::Remark,
                _ => return None,
            };
            Some((column, holds))
        };
        Self(table.columns().filter_map(telling).take(2 * COLUMNS_SEARCHED).collect())
    }

    /// Why the row is not a student's, if it is not.
    pub fn against(&self, table: &Table, row: &Row) -> Option<String> {
        let &(column, _) =
            self.0.iter().find(|(column, holds)| holds.rules_out(&row.cell(*column)))?;
        Some(format!("as the column {} says {}", table.name(column), quoted(&row.cell(column))))
    }

    /// A note for each status column in which those who are enrolled differ.
    pub fn doubts(&self, table: &Table, enrolled: &[&Row]) -> Vec<String> {
        let doubt = |&(column, _): &(usize, Holds)| {
            let values: BTreeSet<_> = enrolled.iter().map(|row| row.cell(column)).collect();
            let shown: Vec<String> = values.iter().take(6).map(|value| quoted(value)).collect();
            (values.len() > 1).then(|| {
                format!(
                    "took everybody whose {} is {}. Remove the rows of any who have left",
                    table.name(column),
                    shown.join(" or ")
                )
            })
        };
        self.0.iter().filter(|(_, holds)| *holds == Holds::Status).filter_map(doubt).collect()
    }
}

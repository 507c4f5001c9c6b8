//! Tells who in a class list is no longer, or never was, one of its students.

use std::collections::BTreeSet;

use super::columns::Columns;
use super::grid::Grid;
use crate::lms::roster::entry::StatusCell;
use crate::lms::roster::words::{Kind, WITHDRAWN, Words};
use crate::lms::sheet::Row;
use crate::unicode::quoted;

/// A column of remarks comes before a gradebook's many columns of scores.
const COLUMNS_SEARCHED: usize = 30;

/// What a column holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Holds {
    Status,
    Role,
    /// Perhaps of something else, such as `Grade standing` or `Payment status`.
    OtherStatus,
    WhetherEnrolled,
    WhetherWithdrawn,
    WithdrawalDate,
    Remark,
    Score,
}

impl Holds {
    fn is_status(self) -> bool {
        matches!(self, Self::Status | Self::Role | Self::OtherStatus)
    }

    fn rules_out(self, cell: &str) -> bool {
        let words = || Words::of(cell);
        match self {
            _ if cell.is_empty() => false,
            Self::Status => words().is(&[Kind::WithdrawnCodes]) || Self::Role.rules_out(cell),
            Self::Role => {
                words().is(&[Kind::Staff]) || WITHDRAWN.iter().any(|&kind| words().says_only(kind))
            }
            Self::OtherStatus => words().says_only(Kind::Withdrawn),
            Self::WhetherEnrolled => words().is(&[Kind::No]) || words().is(WITHDRAWN),
            Self::WhetherWithdrawn => words().is(&[Kind::Yes]) || words().is(WITHDRAWN),
            Self::WithdrawalDate => cell.contains(|c: char| c.is_ascii_digit()),
            // It must say nothing else, since `dropped quiz 1` is no status.
            Self::Remark => cell.len() > 3 && words().is(WITHDRAWN),
            Self::Score => false,
        }
    }

    fn casts_doubt(self, cell: &str) -> bool {
        match self {
            _ if self.is_status() => Words::of(cell).has(WITHDRAWN) || Self::Status.rules_out(cell),
            Self::Score => Self::Remark.rules_out(cell),
            _ => false,
        }
    }
}

pub struct Statuses(Vec<(usize, Holds)>);

impl Statuses {
    pub fn of(grid: &Grid, columns: &Columns) -> Self {
        // As `Quiz 1` is. In Canvas, every assignment's heading ends in its id.
        let is_numbered = |heading: &Words| heading.plain().ends_with(|c: char| c.is_ascii_digit());
        let telling = |column: usize| {
            let holds = match &grid.headings[column] {
                _ if columns.identifies(column) => return None,
                heading if heading.is(&[Kind::IsEnrolled]) => Holds::WhetherEnrolled,
                heading if heading.is(&[Kind::IsWithdrawn]) => Holds::WhetherWithdrawn,
                // A date that everybody has is the deadline.
                heading
                    if heading.is(&[Kind::WithdrawalDate])
                        && grid.body.iter().any(|row| row.cell(column).is_empty()) =>
                {
                    Holds::WithdrawalDate
                }
                heading if is_numbered(heading) && columns.is_canvas => return None,
                heading if heading.says_only(Kind::Status) => Holds::Status,
                heading if heading.says_only(Kind::Role) => Holds::Role,
                heading if heading.has(&[Kind::Status, Kind::Role, Kind::PerhapsStatus]) => {
                    Holds::OtherStatus
                }
                _ if column >= COLUMNS_SEARCHED => return None,
                heading if is_numbered(heading) => Holds::Score,
                _ => Holds::Remark,
            };
            Some((column, holds))
        };
        Self(grid.columns().filter_map(telling).take(2 * COLUMNS_SEARCHED).collect())
    }

    /// The cell which shows that the row is not a student's.
    pub fn against(&self, grid: &Grid, row: &Row) -> Option<StatusCell> {
        self.find(grid, row, Holds::rules_out)
    }

    /// The cell which suggests that it might not be.
    pub fn doubt(&self, grid: &Grid, row: &Row) -> Option<StatusCell> {
        self.find(grid, row, Holds::casts_doubt)
    }

    fn find(&self, grid: &Grid, row: &Row, test: fn(Holds, &str) -> bool) -> Option<StatusCell> {
        let &(column, _) =
            self.0.iter().find(|&&(column, holds)| test(holds, &row.cell(column)))?;
        Some(StatusCell { column: grid.name(column), value: row.cell(column).into() })
    }

    /// A note for each status column in which those who are enrolled differ.
    pub fn differences(&self, grid: &Grid, enrolled: &[&Row]) -> Vec<String> {
        let note = |&(column, _): &(usize, Holds)| {
            let values: BTreeSet<_> = enrolled.iter().map(|row| row.cell(column)).collect();
            let shown: Vec<String> = values.iter().take(6).map(|value| quoted(value)).collect();
            (values.len() > 1).then(|| {
                format!(
                    "took everybody whose {} is {}. Remove the rows of any who have left",
                    grid.name(column),
                    shown.join(" or ")
                )
            })
        };
        let statuses = self.0.iter().filter(|(_, holds)| holds.is_status());
        statuses.filter_map(note).collect()
    }
}

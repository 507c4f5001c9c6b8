//! Chooses the column of logins, by its heading and by what it holds.

use std::collections::HashSet;

use super::grid::Grid;
use crate::lms::roster::cell::{Shape, is_total};
use crate::lms::roster::error::{RosterError, Unclear};
use crate::lms::roster::words::{Kind, LOGINS};
use crate::records::{is_address, is_number};

/// The columns that could hold the logins, in groups of equal sureness, the surest first.
pub fn candidates(grid: &Grid) -> Vec<Vec<usize>> {
    let (known, others): (Vec<usize>, Vec<usize>) =
        grid.columns().partition(|&column| grid.headings[column].is(LOGINS));
    let among = |columns: &[usize], test: &dyn Fn(usize) -> bool| {
        columns.iter().copied().filter(|&column| test(column)).collect::<Vec<_>>()
    };
    let mut groups = Vec::new();
    for &kind in LOGINS {
        if kind == Kind::TranslatedEmail {
            groups.push(among(&others, &|column| grid.headings[column].mentions_login()));
        }
        if kind == Kind::OtherId {
            groups.push(among(&others, &|column| {
                !grid.headings[column].has(&[Kind::NotTheStudents])
                    && grid.mostly(column, is_address)
            }));
        }
        groups.push(among(&known, &|column| grid.headings[column].is(&[kind])));
    }
    groups.retain(|group| !group.is_empty());
    groups
}

pub fn choose(grid: &Grid, candidates: &[Vec<usize>]) -> Result<usize, RosterError> {
    let surest = |test: &dyn Fn(usize) -> bool| {
        let passing = |group: &Vec<usize>| {
            Vec::from_iter(group.iter().copied().filter(|&column| test(column)))
        };
        candidates.iter().map(passing).find(|group| !group.is_empty())
    };
    let is_usable = |column| holds_ids(grid, column) && !is_row_number(grid, column);
    let is_good = |column| is_usable(column) && !is_constant(grid, column);
    // An address is often optional. Where one is missing, another id that everybody has is better.
    let filled = |column| grid.sample(column).len();
    let most = candidates.iter().flatten().map(|&column| filled(column)).max();
    let lacks_addresses = |column| {
        grid.mostly(column, is_address) && Some(filled(column)) < most && !has_totals(grid, column)
    };
    let found = match surest(&is_good).or_else(|| surest(&is_usable)) {
        Some(best) if lacks_addresses(best[0]) => {
            surest(&|column| is_good(column) && Some(filled(column)) == most).or(Some(best))
        }
        Some(best) => Some(best),
        None if grid.columns().any(|column| could_be_logins(grid, column)) => None,
        None => surest(&|column| filled(column) > 0).or(candidates.first().cloned()),
    };
    match found.as_deref() {
        Some([column]) => Ok(*column),
        Some(&[one, other, ..]) => {
            Err(grid.unclear(Unclear::TwoLogins(grid.name(one), grid.name(other))))
        }
        _ => Err(grid.unclear(Unclear::Logins)),
    }
}

/// Whether the only rows without an address are totals, which put a count in the other columns.
fn has_totals(grid: &Grid, column: usize) -> bool {
    let mut without = grid.body.iter().filter(|row| row.cell(column).is_empty());
    without.all(|row| row.filled().take(2).any(|cell| is_total(&cell)))
}

/// A form gives every answer the address `anonymous`, and `User` may head the full names.
fn holds_ids(grid: &Grid, column: usize) -> bool {
    let is_surely_login = grid.headings[column].is(&[Kind::SisLogin, Kind::Login, Kind::Username]);
    !grid.sample(column).is_empty()
        && (is_surely_login
            || !grid.mostly(column, |cell| cell.contains(' ') || cell == "anonymous"))
}

fn is_constant(grid: &Grid, column: usize) -> bool {
    let sample = grid.sample(column);
    sample.len() > 1 && sample.iter().all(|cell| *cell == sample[0])
}

/// Rows may have been sorted or deleted since they were numbered.
fn is_row_number(grid: &Grid, column: usize) -> bool {
    let most = 2 * grid.body.len() + 10;
    grid.mostly(column, |cell| {
        is_number(cell) && cell.parse().is_ok_and(|number: usize| number <= most)
    }) && grid.headings[column].plain() == "id"
}

/// Whether a column with an unknown heading holds what looks like a login for each student.
fn could_be_logins(grid: &Grid, column: usize) -> bool {
    let sample = grid.sample(column);
    let is_login = |cell: &str| match Shape::of(cell) {
        Shape::Number => cell.len() > 4,
        shape => shape.is_id() && !cell.contains(['.', '/', ':', '%']) || shape == Shape::Lowercase,
    };
    !grid.headings[column].is_heading()
        && grid.mostly(column, is_login)
        && sample.iter().collect::<HashSet<_>>().len() == sample.len()
}

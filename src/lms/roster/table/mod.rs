//! Reads a table: sorts its rows into students, rows to leave out, and faults.

mod columns;
mod extras;
mod grid;
pub mod header;
mod login;
mod status;

use super::cell::{Shape, has_left};
use super::entry::{Choices, Omission, Roster, doubt_note};
use super::error::{Fault, RosterError};
use super::words::{Kind, LOGINS, Words};
use crate::lms::sheet::{Row, SheetError};
use crate::unicode::quoted;
use columns::Columns;
use extras::Candidate;
use grid::Grid;
use status::Statuses;

pub fn read(grid: &Grid, choices: &Choices) -> Result<Roster, RosterError> {
    if grid.body.is_empty() {
        return Err(RosterError::Empty);
    }
    let columns = Columns::of(grid, choices)?;
    let statuses = Statuses::of(grid, &columns);
    let mut roster = Roster::new(choices);
    roster.notes.push(columns.describe(grid, choices.interface));
    roster.notes.extend(enclosed_rows(grid, &columns)?);

    let width = grid.headings.len();
    let all_have_spare = grid.body.iter().all(|row| row.width() > width);
    let is_header =
        |row: &Row| grid.header.as_ref().is_some_and(|header| row.filled().eq(header.filled()));
    let mut enrolled = Vec::new();
    for row in grid.body.iter().filter(|row| !is_header(row)) {
        let entry = columns.entry(row);
        let (student, is_at_top) = (&entry.student, enrolled.is_empty());
        let candidate = Candidate { grid, columns: &columns, row, student, is_at_top };
        if candidate.omission().is_some_and(|why| roster.leave_out(row.line, row.text, why)) {
            continue;
        }
        let fault = |fault| Err(RosterError::Line(row.line, fault));
        // Empty cells past the header's are harmless if every row has them. Otherwise cells have
        // shifted.
        let may_have_spare = || all_have_spare && !row.is_unevenly_spaced();
        let login = student.login();
        if row.width() > width
            && (!may_have_spare() || row.cells().skip(width).any(|cell| !cell.is_empty()))
        {
            return fault(Fault::Misaligned);
        } else if let Some(header) = grid.header.as_ref().filter(|_| is_second_header(row, login)) {
            return fault(Fault::SecondHeader(header.line));
        }
        let status = statuses.against(grid, row).map(Omission::Status);
        let omission = status.or(has_left(&student.name).then_some(Omission::HasLeft));
        if omission.is_some_and(|why| roster.leave_out(row.line, &student.to_string(), why)) {
            continue;
        } else if login.contains(' ') && !columns.is_canvas && choices.login.is_none() {
            return fault(Fault::Spaced(login.into()));
        }
        roster.notes.extend(statuses.doubt(grid, row).map(|doubt| doubt_note(&entry, doubt)));
        enrolled.push(row);
        roster.entries.push(entry);
    }

    roster.notes.extend(statuses.differences(grid, &enrolled));
    // Empty cells may be left off the end of a row. If one is missing earlier, only a person can
    // tell.
    if let Some(row) = enrolled.iter().find(|row| row.width() < width) {
        let student = columns.entry(row).student;
        let login = quoted(student.login());
        roster.notes.push(format!(
            "line {} is the first with too few cells; its login is {login}",
            row.line
        ));
    }
    for row in &grid.above {
        match &grid.header {
            Some(header) if is_like_a_student(row, &enrolled, &columns) => {
                return Err(RosterError::Line(row.line, Fault::AboveHeader(header.line)));
            }
            _ => roster.leave_out(row.line, row.text, Omission::AboveHeader),
        };
    }
    Ok(roster)
}

/// A note on each cell that may hide students. If it is a name, an id or a section, it surely does.
fn enclosed_rows(grid: &Grid, columns: &Columns) -> Result<Vec<String>, SheetError> {
    let mut notes = Vec::new();
    for row in grid.header.iter().chain(&grid.body) {
        for column in (0..row.width()).filter(|&column| row.may_enclose_rows(column)) {
            let is_read = columns.identifies(column) || columns.section == Some(column);
            if is_read && row.line >= grid.body[0].line {
                return Err(SheetError::OpenQuote(row.line));
            }
            notes.push(format!(
                "line {} has a cell of several lines. If they are students, remove its quotation \
                 marks: {}",
                row.line,
                quoted(&row.cell(column))
            ));
        }
    }
    Ok(notes)
}

fn is_second_header(row: &Row, login: &str) -> bool {
    let headings = || row.cells().take(10).map(|cell| Words::of(&cell));
    (login.contains(' ') || Words::of(login).is_heading())
        && headings().filter(Words::is_heading).count() > 1
        && headings().any(|words| words.is(LOGINS))
}

/// Sorting a sheet can put students above its header. A title has fewer cells, or other ones.
fn is_like_a_student(row: &Row, enrolled: &[&Row], columns: &Columns) -> bool {
    let student = columns.entry(row).student;
    let is_alike = |other: &&Row| {
        let shapes = [&student, &columns.entry(other).student].map(|one| Shape::of(one.login()));
        row.filled().count() >= other.filled().count()
            && (shapes[0] == shapes[1]
                || !shapes
                    .iter()
                    .any(|shape| matches!(shape, Shape::Word | Shape::Spaced | Shape::Number)))
    };
    let first = Words::of(&row.filled().next().unwrap_or_default());
    !student.login().is_empty()
        && !student.login().contains(' ')
        && !student.name.contains(|c: char| c.is_ascii_digit() || c == ':')
        && !first.is(&[Kind::About, Kind::Group, Kind::Title])
        && enrolled.iter().take(100).any(is_alike)
}

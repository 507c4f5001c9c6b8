//! Reads a table: sorts its rows into students, rows to leave out, and faults.

mod columns;
mod grid;
pub mod header;
mod login;
mod status;

use super::cell::{Shape, could_be_login, has_left, is_label, is_name, is_perhaps_total, is_total};
use super::entry::{Choices, LABEL, Roster, doubt_note};
use super::error::{Fault, RosterError};
use super::markup::without_bullet;
use super::words::{Kind, LOGINS, Words};
use crate::error::quoted;
use crate::lms::sheet::{Row, SheetError};
use crate::records::Student;
use columns::Columns;
use grid::Grid;
use status::Statuses;

pub fn read(grid: &Grid, choices: &Choices) -> Result<Roster, RosterError> {
    if grid.body.is_empty() {
        return Err(RosterError::Empty);
    }
    let columns = Columns::of(grid, choices)?;
    let statuses = Statuses::of(grid, &columns);
    let mut roster = Roster::default();
    roster.notes.push(columns.describe(grid));

    let width = grid.headings.len();
    let all_have_spare = grid.body.iter().all(|row| row.width() > width);
    let is_header =
        |row: &Row| grid.header.as_ref().is_some_and(|header| row.filled().eq(header.filled()));
    let mut enrolled = Vec::new();
    for row in grid.body.iter().filter(|row| !is_header(row)) {
        match grid.columns().find(|&column| row.may_enclose_rows(column)) {
            Some(column) if columns.identifies(column) || columns.section == Some(column) => {
                return Err(SheetError::OpenQuote(row.line).into());
            }
            Some(column) => roster.notes.push(format!(
                "line {} has a cell of several lines. If they are students, remove its quotation marks: {}",
                row.line,
                quoted(&row.cell(column))
            )),
            None => {}
        }
        let entry = columns.entry(row);
        let extra = match columns.is_canvas {
            true => canvas_extra(row, &entry.student, enrolled.is_empty()),
            false => None,
        };
        if let Some(reason) =
            extra.or_else(|| other_extra(row, &entry.student, grid, &columns, enrolled.is_empty()))
        {
            roster.leave_out(row.line, row.text, reason);
            continue;
        }
        let fault = |fault| Err(RosterError::Line(row.line, fault));
        // Empty cells past the header's are harmless if every row has them. Otherwise cells have
        // shifted.
        let may_have_spare = || all_have_spare && !row.is_unevenly_spaced();
        let login = entry.student.login();
        if row.width() > width
            && (!may_have_spare() || row.cells().skip(width).any(|cell| !cell.is_empty()))
        {
            return fault(Fault::Misaligned);
        } else if let Some(header) = grid.header.as_ref().filter(|_| is_second_header(row, login)) {
            return fault(Fault::SecondHeader(header.line));
        } else if let Some(reason) = statuses.against(grid, row) {
            roster.leave_out(row.line, &entry.student.to_string(), &reason);
            continue;
        } else if has_left(&entry.student.name) {
            roster.leave_out(
                row.line,
                &entry.student.to_string(),
                "as it says that they have left",
            );
            continue;
        } else if login.contains(' ') && !columns.is_canvas && choices.login.is_none() {
            return fault(Fault::Spaced(login.into()));
        }
        roster.notes.extend(statuses.doubt(grid, row).map(|doubt| doubt_note(&entry, &doubt)));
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
            _ => roster.leave_out(row.line, row.text, "above the header"),
        }
    }
    Ok(roster)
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

/// The rows that label or sum up the students.
fn other_extra(
    row: &Row,
    student: &Student,
    grid: &Grid,
    columns: &Columns,
    is_at_top: bool,
) -> Option<&'static str> {
    let (first, login) = (row.filled().next()?, student.login());
    let has_digit = |cell: &str| cell.contains(|c: char| c.is_ascii_digit());
    let has_figures = || row.filled().skip(1).any(|cell| has_digit(&cell));
    if row.filled().nth(1).is_none() {
        // A student with no login has a name, and a login has no space.
        let is_phrase =
            first.contains(' ') && !first.contains('@') && without_bullet(&first) == first;
        let is_title = is_at_top && grid.header.is_none() && grid.headings.len() > 1;
        if is_label(&first) || is_phrase && (has_digit(&first) || first.contains(':') || is_title) {
            return Some(LABEL);
        }
    }
    let name_cells = columns.names.iter().filter(|&&column| is_name(&row.cell(column))).count();
    // A count or a score where the login should be, or nothing.
    let is_figure = login.len() < 5 || login.contains(['.', ',', '%']);
    let lacks_login = login.contains(' ') || !login.contains(char::is_alphabetic) && is_figure;
    let is_sum = if lacks_login {
        let labels = || row.filled().take(2);
        let is_unlike_a_student = || {
            name_cells < 2
                && (has_figures() || first.contains(' '))
                && !is_like_the_ids(login, grid, columns)
        };
        labels().any(|cell| is_total(&cell))
            || labels().any(|cell| is_perhaps_total(&cell)) && is_unlike_a_student()
    } else if name_cells == 0 {
        let is_capitalised = Shape::of(login) == Shape::Word;
        let has_score = || row.filled().any(|cell| cell.replace(',', ".").parse::<f64>().is_ok());
        let lacks_name = !columns.names.is_empty() && student.name.is_empty();
        let logins = columns.login.into_iter().flat_map(|column| grid.sample(column));
        is_total(login) && (lacks_name && has_score() || !could_be_login(login, logins))
            || is_capitalised && is_perhaps_total(login) && has_figures()
    } else {
        let name = Words::of(&student.name);
        name.is(&[Kind::Total]) && !Shape::of(login).is_id() && !login.contains(&name.plain())
    };
    // Google Classroom has rows of dates and points here, labelled in the teacher's language.
    let is_about_columns =
        is_at_top && login.is_empty() && name_cells < columns.names.len() && has_figures();
    (is_sum || is_about_columns).then_some("a total or a summary")
}

/// Whether a short number is no surprise as a login, since the others are short numbers too.
fn is_like_the_ids(login: &str, grid: &Grid, columns: &Columns) -> bool {
    let is_alike = |cell: &str| Shape::of(cell) == Shape::Number && cell.len() <= login.len() + 1;
    Shape::of(login) == Shape::Number
        && columns.login.is_none_or(|column| grid.mostly(column, is_alike))
}

/// The rows of an export that are not students. At the top, they are known in any language by
/// having no id.
fn canvas_extra(row: &Row, student: &Student, is_at_top: bool) -> Option<&'static str> {
    let says = |words: &&str| row.text.to_lowercase().contains(words);
    let has_no_id = [student.login(), &student.sis_user_id, &student.section]
        .iter()
        .all(|cell| cell.is_empty());
    if has_no_id && (is_at_top || ["points possible", "posting", "muted"].iter().any(says)) {
        Some("Canvas's points or policy row")
    } else {
        student.is_canvas_test_student().then_some("Canvas's test student")
    }
}

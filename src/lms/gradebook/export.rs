//! Tells the four gradebooks' exports apart, and finds the header and the rows.

use std::collections::HashSet;

use super::FillError;
use crate::lms::sheet::words::plain;
use crate::lms::sheet::{MAX_ROWS, Row, SheetError, Table};
use crate::records::is_number;

/// The heading of the last column of Brightspace's files, in which every other row has a `#`.
pub const END_OF_LINE: &str = "End-of-Line Indicator";
/// How many headings are searched for those by which Canvas and Brightspace name a student.
const ID_HEADINGS_SEARCHED: usize = 12;
/// How many lines Canvas puts below its header: one of posting policies, and one of points.
const CANVAS_EXTRA_LINES: usize = 2;
/// How many digits the seconds since 1970 have, from 2001 to 2286.
const TIME_DIGITS: usize = 10;

/// The rows of a gradebook's export.
pub struct Export<'a> {
    pub system: System,
    pub separator: char,
    pub header: &'a Row,
    /// Canvas's row `Points Possible`, which says what each assignment is worth.
    pub points_row: Option<&'a Row>,
    /// The students' rows. A row that the file repeats is here once.
    pub students: Vec<&'a Row>,
}

/// A student's row, and the score to write into it.
pub struct Graded<'a> {
    pub row: &'a Row,
    pub score: f64,
}

impl<'a> Export<'a> {
    /// Finds the first row that is a gradebook's header, and the students below it.
    pub fn read(table: &'a Table) -> Result<Self, FillError> {
        let (index, system) = find_header(table).ok_or(FillError::Unknown)?;
        let header = &table.rows[index];
        let separator = table.separator.as_char();

        let mut students: Vec<&Row> = table.rows[index + 1..].iter().collect();
        students.retain(|row| row.text != header.text);
        if students.len() > MAX_ROWS {
            return Err(SheetError::TooManyRows.into());
        }
        for row in &students {
            check_shape(row, header.width(), separator)?;
        }

        let points_row = match system {
            System::Canvas => take_canvas_extras(&mut students, header),
            _ => None,
        };
        let mut seen = HashSet::new();
        students.retain(|row| seen.insert(&row.text));
        Ok(Self { system, separator, header, points_row, students })
    }
}

/// Returns the index of the first row that is a gradebook's header, and which gradebook that is.
fn find_header(table: &Table) -> Option<(usize, System)> {
    for (index, row) in table.top().iter().enumerate() {
        if let Some(system) = System::detect(row, table.rows.get(index + 1)) {
            return Some((index, system));
        }
    }
    None
}

/// Takes Canvas's rows of posting policies and of points out of `rows`, and returns the row of
/// points. They have no ID. In English the row of points says what it is, and in any language both
/// stand just below the header, with nothing in the cell after the ID.
fn take_canvas_extras<'a>(rows: &mut Vec<&'a Row>, header: &Row) -> Option<&'a Row> {
    let id = header.cells().position(|cell| cell.eq_ignore_ascii_case("id")).unwrap_or(1);
    let extras = rows.extract_if(.., |row| {
        let is_near_header = row.line <= header.line + CANVAS_EXTRA_LINES;
        row.cell(id).is_empty()
            && (says_points_possible(row) || (is_near_header && row.cell(id + 1).is_empty()))
    });
    // `extract_if` takes out only what is asked of it, so all are collected before the search.
    let extras: Vec<&Row> = extras.collect();
    extras.into_iter().find(|row| says_points_possible(row) || has_number(row))
}

fn says_points_possible(row: &Row) -> bool {
    row.text.to_lowercase().contains("points possible")
}

/// Whether any cell of the row begins with a digit.
fn has_number(row: &Row) -> bool {
    row.cells().any(|cell| cell.starts_with(|c: char| c.is_ascii_digit()))
}

/// Refuses a row that does not fit under a header of this width.
fn check_shape(row: &Row, width: usize, separator: char) -> Result<(), FillError> {
    // Feedback may have many lines and commas, but its row then still has the header's width.
    let has_other_width = row.width() != width;
    if row.has_open_quote() || (has_other_width && row.may_hide_rows(separator, width)) {
        return Err(SheetError::OpenQuote(row.line).into());
    }
    if row.cells().skip(width).any(|cell| !cell.is_empty()) {
        return Err(FillError::Misaligned(row.line));
    }
    Ok(())
}

/// The gradebook that an export comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
}

impl System {
    /// Returns the gradebook whose header this row is, if any. `next` is the row below it.
    fn detect(header: &Row, next: Option<&Row>) -> Option<Self> {
        if header.width() < 2 {
            None
        } else if is_canvas_header(header) {
            Some(Self::Canvas)
        } else if is_brightspace_header(header) {
            Some(Self::Brightspace)
        } else if is_blackboard_header(header) {
            Some(Self::Blackboard)
        } else if is_moodle_header(header, next) {
            Some(Self::Moodle)
        } else {
            None
        }
    }
}

fn is_canvas_header(header: &Row) -> bool {
    has_id_heading(header, "id")
        && has_id_heading(header, "section")
        && (has_id_heading(header, "student") || has_id_heading(header, "lastname"))
}

fn is_brightspace_header(header: &Row) -> bool {
    has_id_heading(header, "orgdefinedid")
        || header.cells().any(|cell| cell.eq_ignore_ascii_case(END_OF_LINE))
        || header.cells().any(|cell| cell.contains("MaxPoints:"))
}

fn is_blackboard_header(header: &Row) -> bool {
    header.cells().any(|cell| {
        let ends_with_id = cell.rsplit_once('|').is_some_and(|(_, id)| is_number(id.trim()));
        ends_with_id || cell.contains("[Total Pts")
    })
}

fn is_moodle_header(header: &Row, next: Option<&Row>) -> bool {
    download_time_column(header, next).is_some()
        || header.cells().any(|cell| cell.ends_with("(Real)"))
}

/// Whether one of the first headings is `wanted`, which is in its [`plain`] form.
fn has_id_heading(header: &Row, wanted: &str) -> bool {
    header.cells().take(ID_HEADINGS_SEARCHED).any(|heading| plain(&heading) == wanted)
}

/// Returns Moodle's column `Last downloaded from this course`. In another language, that is the
/// last column, and holds seconds since 1970 in `next`, which is a row below the header.
pub fn download_time_column(header: &Row, next: Option<&Row>) -> Option<usize> {
    let by_heading = header.cells().position(|cell| plain(&cell) == "lastdownloadedfromthiscourse");
    if by_heading.is_some() {
        return by_heading;
    }

    let last = (0..header.width()).rfind(|&column| !header.cell(column).is_empty())?;
    let cell = next?.cell(last);
    let holds_time = is_number(&cell) && cell.len() == TIME_DIGITS;
    let has_grades = header.cells().any(|heading| heading.ends_with([')', '）']));
    if has_grades && holds_time { Some(last) } else { None }
}

//! Tells the four gradebooks' exports apart, and finds the header and the rows.

use std::collections::HashSet;

use super::FillError;
use crate::lms::sheet::words::plain;
use crate::lms::sheet::{MAX_ROWS, Row, SheetError, Table};
use crate::records::is_number;

/// The rows of a gradebook's export.
pub struct Export<'a> {
    pub system: System,
    pub separator: char,
    pub header: &'a Row,
    /// Canvas's `Points Possible`.
    pub points_row: Option<&'a Row>,
    pub students: Vec<&'a Row>,
}

/// A student's row, and its new score.
pub type Graded<'a> = (&'a Row, f64);

impl<'a> Export<'a> {
    /// Finds the first row that is a gradebook's header, and the students below it.
    pub fn read(table: &'a Table) -> Result<Self, FillError> {
        let (index, system) = (0..table.top().len())
            .find_map(|at| Some((at, System::of(&table.rows[at], table.rows.get(at + 1))?)))
            .ok_or(FillError::Unknown)?;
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

        let mut points_row = None;
        if system == System::Canvas {
            // Its rows of posting policies and of points are the ones with no ID.
            let id = header.cells().position(|cell| cell.eq_ignore_ascii_case("id")).unwrap_or(1);
            let has_points =
                |row: &Row| row.cells().any(|cell| cell.starts_with(|c: char| c.is_ascii_digit()));
            let says_points = |row: &Row| row.text.to_lowercase().contains("points possible");
            let is_about_columns = |row: &mut &Row| {
                row.cell(id).is_empty()
                    && (says_points(row)
                        || row.line <= header.line + 2 && row.cell(id + 1).is_empty())
            };
            let extras: Vec<&Row> = students.extract_if(.., is_about_columns).collect();
            points_row = extras.into_iter().find(|row| says_points(row) || has_points(row));
        }
        let mut seen = HashSet::new();
        students.retain(|row| seen.insert(&row.text));
        Ok(Self { system, separator, header, points_row, students })
    }
}

/// Refuses a row that does not fit under a header of this width.
fn check_shape(row: &Row, width: usize, separator: char) -> Result<(), FillError> {
    // Feedback may have many lines and commas, but its row then still has the header's width.
    if row.has_open_quote() || row.width() != width && row.may_hide_rows(separator, width) {
        return Err(SheetError::OpenQuote(row.line).into());
    }
    if row.cells().skip(width).any(|cell| !cell.is_empty()) {
        return Err(FillError::Misaligned(row.line));
    }
    Ok(())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
}

pub const END_OF_LINE: &str = "End-of-Line Indicator";

impl System {
    /// Whose header the row is. `next` is the row below it.
    fn of(header: &Row, next: Option<&Row>) -> Option<Self> {
        let first: Vec<String> = header.cells().take(12).map(|cell| plain(&cell)).collect();
        let has = |heading: &str| first.iter().any(|other| other == heading);
        let any = |test: fn(&str) -> bool| header.cells().any(|cell| test(&cell));
        if header.width() < 2 {
            None
        } else if has("id") && has("section") && (has("student") || has("lastname")) {
            Some(Self::Canvas)
        } else if has("orgdefinedid")
            || any(|cell| cell.eq_ignore_ascii_case(END_OF_LINE) || cell.contains("MaxPoints:"))
        {
            Some(Self::Brightspace)
        } else if any(|cell| {
            cell.rsplit_once('|').is_some_and(|(_, id)| is_number(id.trim()))
                || cell.contains("[Total Pts")
        }) {
            Some(Self::Blackboard)
        } else {
            let is_moodle =
                download_time(header, next).is_some() || any(|cell| cell.ends_with("(Real)"));
            is_moodle.then_some(Self::Moodle)
        }
    }
}

/// Moodle's `Last downloaded from this course`. In another language, it is the last column, and
/// holds seconds since 1970.
pub fn download_time(header: &Row, next: Option<&Row>) -> Option<usize> {
    let by_heading = header.cells().position(|cell| plain(&cell) == "lastdownloadedfromthiscourse");
    by_heading.or_else(|| {
        let last = (0..header.width()).rfind(|&column| !header.cell(column).is_empty())?;
        let time = next?.cell(last);
        let has_grades = header.cells().any(|cell| cell.ends_with([')', '）']));
        (has_grades && is_number(&time) && time.len() == 10).then_some(last)
    })
}

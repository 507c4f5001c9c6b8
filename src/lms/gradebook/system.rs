//! The four gradebooks, and how to tell their exports apart.

use crate::lms::sheet::Row;
use crate::records::{is_number, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
}

pub const END_OF_LINE: &str = "End-of-Line Indicator";

/// A heading in lower case, without accents, spaces or punctuation.
pub fn plain(heading: &str) -> String {
    words(heading).concat()
}

impl System {
    /// Whose header the row is. `next` is the row below it.
    pub fn of(header: &Row, next: Option<&Row>) -> Option<Self> {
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

    /// What to do with the filled file.
    pub fn how_to_import(self) -> &'static str {
        match self {
            Self::Canvas => "In Canvas, open Grades and choose Import",
            Self::Moodle => {
                "In Moodle, open Grades and choose Import, and map the assignment's column to its grade item"
            }
            Self::Blackboard => "In Blackboard, open the gradebook and choose Upload",
            Self::Brightspace => "In Brightspace, open Grades and choose Import",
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
        let has_grades = header.cells().any(|cell| cell.ends_with(')'));
        (has_grades && is_number(&time) && time.len() == 10).then_some(last)
    })
}

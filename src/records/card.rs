//! What a student is shown of their own marks.

use std::fmt;

use rusqlite::Connection;

use super::student::StudentId;
use super::{HandIn, grading, hand_in, rows};
use crate::course::{Grading, HeldMark, Mark, Moment};

/// A student's marks, with all else that explains their grade to them.
pub struct ReportCard {
    pub marks: Vec<HeldMark>,
    /// The saved grading. Without one the student is told no grade, as the instructor may mean to
    /// grade by other marks than the default.
    pub grading: Option<Grading>,
    /// The verdicts on the program that they handed in, if there are any.
    pub hand_in: Option<HandIn>,
}

impl fmt::Debug for ReportCard {
    /// Leaves out the marks, so that no log can have them.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("ReportCard")
    }
}

impl ReportCard {
    /// Reads one student's card.
    pub(super) fn read(connection: &Connection, student: StudentId) -> rusqlite::Result<Self> {
        Ok(Self {
            marks: rows::marks(connection, student)?,
            grading: grading::read(connection)?,
            hand_in: hand_in::read(connection, student)?,
        })
    }

    /// Returns the student's mark of that name, if they have it.
    pub fn mark(&self, mark: Mark) -> Option<&HeldMark> {
        self.marks.iter().find(|held| held.mark == mark)
    }

    /// Whether a grading is saved, and has this mark.
    pub fn requires(&self, mark: Mark) -> bool {
        self.grading.as_ref().is_some_and(|grading| grading.required.contains_key(&mark))
    }

    /// Returns the due time, if there is one.
    pub fn due(&self) -> Option<Moment> {
        self.grading.as_ref()?.due
    }

    /// Returns the percentage of the points that the student has so far, if a grading is saved.
    pub fn percentage(&self) -> Option<f64> {
        let grading = self.grading.as_ref()?;
        Some(grading.grade(&self.marks, 100.0).unwrap_or(0.0))
    }
}

//! Who has which marks.

use std::collections::BTreeSet;

use rusqlite::{Connection, Row};

use super::{
    EntryKind, ProgramFault, ProgramSummary, RecordsError, Student, StudentKey, grading, program,
    rows,
};
use crate::course::{Grading, HeldMark};

/// What the records say of one student.
#[derive(Clone, Hash)]
pub struct StudentMarks {
    pub student: Student,
    /// The marks that they have, whether late or not.
    pub marks: Vec<HeldMark>,
    /// The time at which they last logged in or saved a mark, in seconds since 1970.
    pub last_seen: Option<u64>,
    pub key: StudentKey,
    /// Whether the latest import that enrolled anybody enrolled them.
    pub is_new: bool,
    /// The latest result of their own check of their program.
    pub program: Option<ProgramSummary>,
    /// What is still wrong with that program, with the most frequent fault first.
    pub program_faults: Vec<ProgramFault>,
}

impl StudentMarks {
    /// Returns a student who has these marks, and of whom nothing else is known.
    #[cfg(any(test, fuzzing))]
    pub fn sample(student: Student, marks: impl Iterator<Item = crate::course::Mark>) -> Self {
        let date = std::time::UNIX_EPOCH.into();
        let source = crate::course::Source::Student;
        Self {
            key: StudentKey(super::CodeHash::from_typed(student.login())),
            student,
            marks: marks.map(|mark| HeldMark::new(mark, date, source)).collect(),
            last_seen: None,
            is_new: false,
            program: None,
            program_faults: Vec::new(),
        }
    }

    /// Reads the student in a row of the report's query, with their marks and their program's
    /// result.
    fn read(connection: &Connection, row: &Row) -> rusqlite::Result<Self> {
        let known = rows::enrolled(row)?;
        Ok(Self {
            student: known.student,
            marks: rows::marks(connection, known.id)?,
            last_seen: row.get::<_, Option<u32>>("last_seen")?.map(u64::from),
            key: known.key,
            is_new: row.get("is_new")?,
            program: program::summary(connection, known.id)?,
            program_faults: program::faults(connection, known.id)?,
        })
    }
}

/// The class as of one moment.
#[derive(Default)]
pub struct ClassReport {
    /// The whole class in the order of enrolment, whatever their section.
    pub everybody: Vec<StudentMarks>,
    /// The section that the report is limited to, if any.
    pub section: Option<String>,
    /// The saved grading, or else the default. A command's options may change it for one report.
    pub grading: Grading,
}

impl ClassReport {
    /// Reads a report on all the students who have not been removed.
    pub(super) fn read(connection: &Connection) -> rusqlite::Result<Self> {
        let mut query = connection.prepare(
            "SELECT *, id IN (SELECT student FROM history WHERE kind = ?1 AND time =
                (SELECT max(time) FROM history WHERE kind = ?1)) AS is_new
             FROM student WHERE NOT removed ORDER BY id",
        )?;
        let rows =
            query.query_map([EntryKind::Enrolment], |row| StudentMarks::read(connection, row))?;
        Ok(Self {
            everybody: rows.collect::<Result<_, _>>()?,
            section: None,
            grading: grading::read(connection)?.unwrap_or_default(),
        })
    }

    /// Limits the report to one section. A section that nobody is in is an error, since an empty
    /// report from a misspelt name could go unnoticed.
    pub fn limit_to(&mut self, section: &str) -> Result<(), RecordsError> {
        if !self.everybody.iter().any(|row| row.student.is_in(section)) {
            let known = self.known_sections();
            return Err(RecordsError::NoSuchSection { section: section.into(), known });
        }
        self.section = Some(section.into());
        Ok(())
    }

    /// Returns each section that anybody is in, sorted by name.
    fn known_sections(&self) -> Vec<String> {
        let sections: BTreeSet<&String> =
            self.everybody.iter().flat_map(|row| &row.student.sections).collect();
        sections.into_iter().cloned().collect()
    }

    /// Whether the student is in the report's section. A report with no section covers everybody.
    pub fn covers(&self, student: &Student) -> bool {
        self.section.as_ref().is_none_or(|section| student.is_in(section))
    }

    /// Returns the students whom the report covers, in the order of enrolment.
    pub fn students(&self) -> impl Iterator<Item = &StudentMarks> {
        self.everybody.iter().filter(|row| self.covers(&row.student))
    }
}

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
    /// All that they have, whether late or not.
    pub marks: Vec<HeldMark>,
    /// In seconds since 1970.
    pub last_seen: Option<u64>,
    pub key: StudentKey,
    /// Whether the latest import that enrolled anybody enrolled them.
    pub is_new: bool,
    /// The latest result of their own check of their program, and what is still wrong with it.
    pub program: Option<ProgramSummary>,
    pub program_faults: Vec<ProgramFault>,
}

impl StudentMarks {
    /// Returns a student who has these marks, and of whom nothing else is known.
    #[cfg(any(test, fuzzing))]
    pub fn sample(student: Student, marks: impl Iterator<Item = crate::course::Mark>) -> Self {
        let date = std::time::UNIX_EPOCH.into();
        let source = crate::course::Source::Student;
        Self {
            key: StudentKey(super::CodeHash::of(student.login())),
            student,
            marks: marks.map(|mark| HeldMark::new(mark, date, source)).collect(),
            last_seen: None,
            is_new: false,
            program: None,
            program_faults: Vec::new(),
        }
    }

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
    /// In the order of enrolment, whatever their section.
    pub everybody: Vec<StudentMarks>,
    pub section: Option<String>,
    /// The saved grading, or else the default. A command's options may change it for one report.
    pub grading: Grading,
}

impl ClassReport {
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

    /// A misspelt section is an error, since an empty report could go unnoticed.
    pub fn limit_to(&mut self, section: &str) -> Result<(), RecordsError> {
        let students = || self.everybody.iter().map(|row| &row.student);
        if !students().any(|student| student.is_in(section)) {
            let known: BTreeSet<&String> = students().flat_map(|it| &it.sections).collect();
            let known = known.into_iter().cloned().collect();
            return Err(RecordsError::NoSuchSection { section: section.into(), known });
        }
        self.section = Some(section.into());
        Ok(())
    }

    pub fn covers(&self, student: &Student) -> bool {
        self.section.as_ref().is_none_or(|section| student.is_in(section))
    }

    /// Of the students whom it covers.
    pub fn students(&self) -> impl Iterator<Item = &StudentMarks> {
        self.everybody.iter().filter(|row| self.covers(&row.student))
    }
}

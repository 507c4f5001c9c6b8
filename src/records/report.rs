//! Who has which marks, and what those are worth.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use rusqlite::Connection;

use super::{
    EntryKind, ProgramFault, ProgramSummary, RecordsError, Student, StudentKey, program, rows,
};
use crate::course::Mark;

#[derive(Clone, Hash)]
pub struct StudentMarks {
    pub student: Student,
    pub marks: Vec<String>,
    /// Those of the marks that the instructor gave by hand.
    pub awarded: Vec<String>,
    /// In seconds since 1970.
    pub last_seen: Option<u64>,
    pub key: StudentKey,
    /// Whether the latest import that enrolled anybody enrolled them.
    pub is_new: bool,
    /// The latest result of their own check of their program, and what is still wrong with it.
    pub program: Option<ProgramSummary>,
    pub program_faults: Vec<ProgramFault>,
}

/// The class as of one moment.
pub struct ClassReport {
    /// In the order of enrolment, whatever their section.
    pub everybody: Vec<StudentMarks>,
    pub section: Option<String>,
}

impl ClassReport {
    pub(super) fn read(connection: &Connection, due: Option<i64>) -> rusqlite::Result<Self> {
        let student = |row: &rusqlite::Row| {
            let known = rows::enrolled(row)?;
            let mut marks = rows::marks(connection, known.id, due)?;
            marks.sort_by_cached_key(|(name, _)| Mark::named(name));
            Ok(StudentMarks {
                student: known.student,
                awarded: marks.iter().filter(|mark| mark.1).map(|mark| mark.0.clone()).collect(),
                marks: marks.into_iter().map(|(name, _)| name).collect(),
                last_seen: row.get::<_, Option<u32>>("last_seen")?.map(u64::from),
                key: known.key,
                is_new: row.get("is_new")?,
                program: program::summary(connection, known.id)?,
                program_faults: program::faults(connection, known.id)?,
            })
        };
        let mut query = connection.prepare(
            "SELECT *, id IN (SELECT student FROM history WHERE kind = ?1 AND time =
                (SELECT max(time) FROM history WHERE kind = ?1)) AS is_new
             FROM student WHERE NOT removed ORDER BY id",
        )?;
        let everybody =
            query.query_map([EntryKind::Enrolment], student)?.collect::<Result<_, _>>()?;
        Ok(Self { everybody, section: None })
    }

    /// A misspelt section is an error, since an empty report could go unnoticed.
    pub fn limit_to(&mut self, section: &str) -> Result<(), RecordsError> {
        let students = || self.everybody.iter().map(|row| &row.student);
        if !students().any(|student| student.is_in(section)) {
            let known = BTreeSet::from_iter(students().flat_map(Student::sections));
            let known = known.into_iter().map(String::from).collect();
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

/// What an assignment, or a weight, can be.
pub const POINTS: RangeInclusive<f64> = 0.01..=1e6;

/// The marks that earn the points. Each has a weight, and that share of them.
pub type Weights = BTreeMap<Mark, f64>;

pub struct Grading {
    pub required: Weights,
    pub points: f64,
    /// Whether a student with none of them gets 0, instead of no grade.
    pub zeros: bool,
}

impl Grading {
    /// The weight of the required marks that the student has.
    pub fn earned(&self, student: &StudentMarks) -> f64 {
        let has = |(mark, _): &(&Mark, _)| student.marks.contains(&mark.to_string());
        self.required.iter().filter(has).fold(0.0, |sum, (_, weight)| sum + weight)
    }

    pub fn score(&self, student: &StudentMarks) -> Option<f64> {
        let earned = self.earned(student);
        let score = rounded(self.points * earned / self.required.values().sum::<f64>());
        (earned > 0.0 || self.zeros).then_some(score)
    }
}

/// To two decimals.
pub fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0
}

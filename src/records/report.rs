//! Who has which marks, and what those are worth.

use std::collections::BTreeSet;

use rusqlite::Connection;

use super::{CodeHash, RecordsError, Student, database};
use crate::course::Mark;

#[derive(Clone)]
pub struct Transcript {
    pub student: Student,
    pub marks: Vec<String>,
    /// Those of the marks that the instructor gave by hand.
    pub awarded: Vec<String>,
    /// In seconds since 1970.
    pub last_seen: Option<u64>,
    pub code: CodeHash,
}

/// The class as of one moment.
pub struct Report {
    /// In the order of enrolment, whatever their section.
    pub everybody: Vec<Transcript>,
    pub section: Option<String>,
}

impl Report {
    pub(super) fn read(connection: &mut Connection, due: Option<i64>) -> rusqlite::Result<Self> {
        let reading = connection.transaction()?;
        let transcript = |row: &rusqlite::Row| {
            let known = database::enrolled(row)?;
            let mut marks = database::marks(&reading, known.id, due)?;
            marks.sort_by_cached_key(|(name, _)| Mark::named(name));
            Ok(Transcript {
                student: known.student,
                awarded: marks.iter().filter(|mark| mark.1).map(|mark| mark.0.clone()).collect(),
                marks: marks.into_iter().map(|(name, _)| name).collect(),
                last_seen: row.get::<_, Option<u32>>("last_seen")?.map(u64::from),
                code: known.code,
            })
        };
        let mut query = reading.prepare("SELECT * FROM student WHERE NOT removed ORDER BY id")?;
        let everybody = query.query_map([], transcript)?.collect::<Result<_, _>>()?;
        Ok(Self { everybody, section: None })
    }

    /// A misspelt section is an error, since an empty report could go unnoticed.
    pub fn limit_to(&mut self, section: &str) -> Result<(), RecordsError> {
        let students = || self.everybody.iter().map(|transcript| &transcript.student);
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
    pub fn transcripts(&self) -> impl Iterator<Item = &Transcript> {
        self.everybody.iter().filter(|transcript| self.covers(&transcript.student))
    }
}

pub struct Grading {
    /// The marks that earn the points, in equal shares.
    pub required: BTreeSet<Mark>,
    pub points: f64,
    /// Whether a student with none of them gets 0, instead of no grade.
    pub zeros: bool,
}

impl Grading {
    /// How many of the required marks the student has.
    pub fn earned(&self, transcript: &Transcript) -> usize {
        self.required.iter().filter(|mark| transcript.marks.contains(&mark.to_string())).count()
    }

    pub fn score(&self, transcript: &Transcript) -> Option<f64> {
        let earned = self.earned(transcript);
        let score = rounded(self.points * earned as f64 / self.required.len() as f64);
        (earned > 0 || self.zeros).then_some(score)
    }
}

/// To two decimals.
pub fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0
}

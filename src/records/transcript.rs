//! Who has which marks, and what those are worth.

use rusqlite::Row;

use super::code::CodeHash;
use super::database::{self, Database, DatabaseError};
use super::student::Student;
use crate::course::Mark;

pub struct Transcript {
    pub student: Student,
    pub marks: Vec<String>,
    /// Those of the marks that the instructor gave by hand.
    pub awarded: Vec<String>,
    /// In seconds since 1970.
    pub last_seen: Option<u64>,
    pub code: CodeHash,
}

impl Database {
    /// In the order of enrolment, all as of one moment, without those who were removed.
    pub fn transcripts(&mut self) -> Result<Vec<Transcript>, DatabaseError> {
        self.transcripts_by(None)
    }

    /// With only the marks that were awarded, or earned by `due`, in seconds since 1970.
    pub fn transcripts_by(&mut self, due: Option<i64>) -> Result<Vec<Transcript>, DatabaseError> {
        let reading = self.0.transaction()?;
        let mut marks_of = reading.prepare(
            "SELECT name, awarded FROM mark WHERE student = ? AND (awarded OR earned <= ?)",
        )?;
        let transcript = |row: &Row| {
            let whose = (row.get::<_, i64>("id")?, due.unwrap_or(i64::MAX));
            let marks = marks_of.query_map(whose, |mark| Ok((mark.get(0)?, mark.get(1)?)))?;
            let mut marks: Vec<(String, bool)> = marks.collect::<Result<_, _>>()?;
            marks.sort_by_cached_key(|(name, _)| Mark::named(name));
            Ok(Transcript {
                student: database::student(row)?,
                awarded: marks.iter().filter(|mark| mark.1).map(|mark| mark.0.clone()).collect(),
                marks: marks.into_iter().map(|(name, _)| name).collect(),
                last_seen: row.get::<_, Option<u32>>("last_seen")?.map(u64::from),
                code: CodeHash(row.get("code_hash")?),
            })
        };
        let mut query = reading.prepare("SELECT * FROM student WHERE NOT removed ORDER BY id")?;
        Ok(query.query_map([], transcript)?.collect::<Result<_, _>>()?)
    }
}

pub struct Grading {
    /// The marks that earn the points, in equal shares.
    pub required: Vec<Mark>,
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

//! The latest result of each student's own check of their program, and how often each fault has
//! come up. The program ran on the student's computer, so none of this gives a mark.

use std::time::SystemTime;

use rusqlite::{Connection, OptionalExtension};
use serde::{Deserialize, Serialize};

use super::history::{from_micros, to_micros};
use super::save::log_fault;
use super::student::StudentId;
use super::{CodeHash, EntryKind, HistoryEntry, Records, StorageFault, history, rows};

/// What one check of a program found.
#[derive(Clone, PartialEq, Eq)]
pub struct ProgramResult {
    pub summary: ProgramSummary,
    pub checks: Vec<CheckRow>,
    /// The games that show what did not pass, as the report has them.
    pub explanation: String,
}

/// A result in a few words, such as "8 of 9, last-stick", and when it was found.
#[derive(Clone, Hash, PartialEq, Eq)]
pub struct ProgramSummary {
    pub time: SystemTime,
    pub text: String,
}

/// One of the nine checks. It is stored as JSON, so the names of the fields must not change.
#[derive(Clone, PartialEq, Eq, Deserialize, Serialize)]
pub struct CheckRow {
    pub id: String,
    /// The verdict: `passed`, `failed` or `unknown`.
    pub status: String,
    pub headline: String,
}

/// A check that a program has failed and not passed since, or why it could not be judged.
#[derive(Clone, Debug, Hash, PartialEq, Eq)]
pub struct ProgramFault {
    pub name: String,
    /// How many checks of the program have found the fault.
    pub times: u32,
}

impl ProgramResult {
    /// Returns a line for each check that did not pass, and then one that names all those that did.
    pub fn verdict_lines(&self) -> Vec<String> {
        let mut passed = Vec::new();
        let mut lines = Vec::new();
        for CheckRow { id, status, headline } in &self.checks {
            match (status.as_str(), headline.as_str()) {
                ("passed", _) => passed.push(id.as_str()),
                (_, "") => lines.push(format!("{status}: {id}")),
                _ => lines.push(format!("{status}: {id} ({headline})")),
            }
        }
        if !passed.is_empty() {
            lines.push(format!("passed: {}", passed.join(", ")));
        }
        lines
    }

    /// Returns the checks as they are stored.
    pub(super) fn checks_json(&self) -> String {
        serde_json::to_string(&self.checks).expect("strings can be written as JSON")
    }
}

/// Why a result is not in the records.
pub enum NotSaved {
    CodeIsVoid,
    Fault(StorageFault),
}

impl Records {
    /// Makes this the latest result of the student with the code, and adds it to their history.
    ///
    /// It counts one more time for each of `new_faults`, and returns the most frequent of those.
    pub fn save_program_result(
        &self,
        code: CodeHash,
        result: &ProgramResult,
        new_faults: &[String],
    ) -> Result<Option<ProgramFault>, NotSaved> {
        let saved = self.database.write(|connection| {
            let Some(student) = rows::student_with_code(connection, code)? else { return Ok(None) };
            write_result(connection, student.id, result)?;
            count_faults(connection, student.id, result, new_faults)?;
            let counted = faults(connection, student.id)?;
            let most_frequent = counted.into_iter().find(|fault| new_faults.contains(&fault.name));
            Ok(Some(most_frequent))
        });
        match saved {
            Ok(Some(most_frequent)) => Ok(most_frequent),
            Ok(None) => Err(NotSaved::CodeIsVoid),
            Err(cause) => Err(NotSaved::Fault(log_fault(&cause))),
        }
    }
}

/// Stores a result in place of the student's last, and adds it to their history.
fn write_result(
    connection: &Connection,
    student: StudentId,
    result: &ProgramResult,
) -> rusqlite::Result<()> {
    let ProgramResult { summary, checks, explanation } = result;
    connection.execute(
        "REPLACE INTO program_result VALUES (?, ?, ?, ?, ?)",
        (student.0, to_micros(summary.time), &summary.text, result.checks_json(), explanation),
    )?;

    let has_passed = checks.iter().all(|check| check.status == "passed");
    let kind = if has_passed { EntryKind::RightProgram } else { EntryKind::OtherProgram };
    let detail = format!("{}\n{explanation}", summary.text).trim_end().into();
    let entry = HistoryEntry { time: summary.time, detail, ..HistoryEntry::now(kind, "") };
    history::add(connection, Some(student), &entry)
}

/// Counts the faults, and forgets the earlier ones that are gone. An earlier fault stays while its
/// check cannot be judged, so that a slip of the keyboard does not start the count again.
fn count_faults(
    connection: &Connection,
    student: StudentId,
    result: &ProgramResult,
    new_faults: &[String],
) -> rusqlite::Result<()> {
    for ProgramFault { name, .. } in faults(connection, student)? {
        let is_yet_to_pass =
            result.checks.iter().any(|check| check.id == name && check.status != "passed");
        if !is_yet_to_pass && !new_faults.contains(&name) {
            let forget = "DELETE FROM program_fault WHERE student = ? AND name = ?";
            connection.execute(forget, (student.0, name))?;
        }
    }
    for name in new_faults {
        connection.execute(
            "INSERT INTO program_fault VALUES (?, ?, 1)
             ON CONFLICT DO UPDATE SET times = times + 1",
            (student.0, name),
        )?;
    }
    Ok(())
}

/// Returns a student's faults, with the most frequent first.
pub(super) fn faults(
    connection: &Connection,
    student: StudentId,
) -> rusqlite::Result<Vec<ProgramFault>> {
    let mut query = connection.prepare_cached(
        "SELECT name, times FROM program_fault WHERE student = ? ORDER BY times DESC, rowid",
    )?;
    let faults = query
        .query_map([student.0], |row| Ok(ProgramFault { name: row.get(0)?, times: row.get(1)? }))?;
    faults.collect()
}

/// Returns a student's latest result.
pub(super) fn result(
    connection: &Connection,
    student: StudentId,
) -> rusqlite::Result<Option<ProgramResult>> {
    let mut query = connection.prepare_cached("SELECT * FROM program_result WHERE student = ?")?;
    query.query_row([student.0], read_result).optional()
}

/// Reads a row of `program_result`, or the same columns of `hand_in`.
pub(super) fn read_result(row: &rusqlite::Row) -> rusqlite::Result<ProgramResult> {
    let checks: String = row.get("checks")?;
    Ok(ProgramResult {
        summary: read_summary(row)?,
        checks: serde_json::from_str(&checks).unwrap_or_default(),
        explanation: row.get("explanation")?,
    })
}

/// Returns the summary of a student's latest result.
pub(super) fn summary(
    connection: &Connection,
    student: StudentId,
) -> rusqlite::Result<Option<ProgramSummary>> {
    let mut query =
        connection.prepare_cached("SELECT time, summary FROM program_result WHERE student = ?")?;
    query.query_row([student.0], read_summary).optional()
}

fn read_summary(row: &rusqlite::Row) -> rusqlite::Result<ProgramSummary> {
    Ok(ProgramSummary { time: from_micros(row.get("time")?), text: row.get("summary")? })
}

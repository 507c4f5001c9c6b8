//! What each student has done, and what staff have changed, each with its time.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, ToSql, params};

use super::student::StudentId;
use crate::course::Mark;

/// How many entries are kept of a student's logins, and of each kind of result for each mark. The
/// kinds are counted apart, so that no number of failures pushes out a pass.
pub const ENTRIES_KEPT: u8 = 20;

/// What an entry in the history records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    Login,
    /// The student won a game of a lesson's check, but has more to win.
    WonGame,
    /// The student won a game of a lesson's check with help, so the check began again.
    HelpedGame,
    /// The student lost a game of a lesson's check.
    LostGame,
    PassedCheck,
    PassedExam,
    FailedExam,
    /// The student checked their own program, and it passed everything.
    RightProgram,
    /// The student checked their own program, and it did not pass everything.
    OtherProgram,
    /// A mark that the student earned was saved.
    Mark,
    /// Staff or the checker gave a mark.
    Award,
    /// A mark that the student had got another score, date or note.
    Regrade,
    Extension,
    ExtensionUndone,
    /// `award --from` kept the verdicts on the student's program.
    HandIn,
    Revocation,
    Enrolment,
    /// A roster changed the student's name, ids or section.
    Update,
    NewCode,
    Removal,
    // The rest concern no student.
    NewTa,
    NewInstructor,
    StaffRemoval,
    Grading,
    NewTerm,
    Restore,
}

/// The name under which each kind is stored. They must never change.
const NAMES: [(EntryKind, &str); 26] = [
    (EntryKind::Login, "login"),
    (EntryKind::WonGame, "won_game"),
    (EntryKind::HelpedGame, "helped_game"),
    (EntryKind::LostGame, "lost_game"),
    (EntryKind::PassedCheck, "passed_check"),
    (EntryKind::PassedExam, "passed_exam"),
    (EntryKind::FailedExam, "failed_exam"),
    (EntryKind::RightProgram, "right_program"),
    (EntryKind::OtherProgram, "other_program"),
    (EntryKind::Mark, "mark"),
    (EntryKind::Award, "award"),
    (EntryKind::Regrade, "regrade"),
    (EntryKind::Extension, "extension"),
    (EntryKind::ExtensionUndone, "extension_undone"),
    (EntryKind::HandIn, "hand_in"),
    (EntryKind::Revocation, "revocation"),
    (EntryKind::Enrolment, "enrolment"),
    (EntryKind::Update, "update"),
    (EntryKind::NewCode, "new_code"),
    (EntryKind::Removal, "removal"),
    (EntryKind::NewTa, "new_ta"),
    (EntryKind::NewInstructor, "new_instructor"),
    (EntryKind::StaffRemoval, "staff_removal"),
    (EntryKind::Grading, "grading"),
    (EntryKind::NewTerm, "new_term"),
    (EntryKind::Restore, "restore"),
];

/// One thing that a student or a member of staff has done.
#[derive(Clone, Debug)]
pub struct HistoryEntry {
    pub time: SystemTime,
    pub kind: EntryKind,
    /// The mark, the member of staff or the file that the entry is about, or else empty.
    pub subject: String,
    /// Who of the staff did it, or `None` if the student did.
    pub staff: Option<String>,
    /// Lines to show below the entry, such as the rounds of a game.
    pub detail: String,
}

impl HistoryEntry {
    /// Returns an entry for what a student has just done, with no detail.
    pub fn now(kind: EntryKind, subject: impl ToString) -> Self {
        Self {
            time: SystemTime::now(),
            kind,
            subject: subject.to_string(),
            staff: None,
            detail: String::new(),
        }
    }
}

/// Adds an entry to the history. If the student made it, only their newest [`ENTRIES_KEPT`] entries
/// of that kind and subject stay.
pub(super) fn add(
    connection: &Connection,
    student: Option<StudentId>,
    entry: &HistoryEntry,
) -> rusqlite::Result<()> {
    let HistoryEntry { time, kind, subject, staff, detail } = entry;
    let student = student.map(|id| id.0);
    let mut insert = connection.prepare_cached(
        "INSERT INTO history (student, time, kind, subject, staff, detail)
         VALUES (?, ?, ?, ?, ?, ?)",
    )?;
    insert.execute(params![student, to_micros(*time), kind, subject, staff, detail])?;

    if staff.is_none() {
        // `LIMIT -1` means no limit. SQLite takes an `OFFSET` only after a `LIMIT`.
        let mut prune = connection.prepare_cached(
            "DELETE FROM history WHERE id IN (SELECT id FROM history
             WHERE student = ? AND kind = ? AND subject = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        )?;
        prune.execute(params![student, kind, subject, ENTRIES_KEPT])?;
    }
    Ok(())
}

/// Returns a student's entries, or with `None` those about the staff and the term. The oldest is
/// first, and a mark comes after the pass that earned it.
pub(super) fn read(
    connection: &Connection,
    student: Option<StudentId>,
) -> rusqlite::Result<Vec<HistoryEntry>> {
    let mut query = connection.prepare(
        "SELECT time, kind, subject, staff, detail FROM history WHERE student IS ?
         ORDER BY time, kind = 'mark', id",
    )?;
    let entries = query.query_map([student.map(|id| id.0)], |row| {
        let (micros, kind, subject, staff, detail) = row.try_into()?;
        Ok(HistoryEntry { time: from_micros(micros), kind, subject, staff, detail })
    })?;
    entries.collect()
}

/// Returns each mark that has ever been taken from the student, and when that last happened.
pub(super) fn revocations(
    connection: &Connection,
    student: StudentId,
) -> rusqlite::Result<Vec<(Mark, SystemTime)>> {
    let mut query = connection.prepare_cached(
        "SELECT subject, max(time) FROM history WHERE student = ? AND kind = ? GROUP BY subject",
    )?;
    let mut revocations = Vec::new();
    for row in query.query_map((student.0, EntryKind::Revocation), |row| row.try_into())? {
        let (name, micros): (String, i64) = row?;
        if let Some(mark) = Mark::named(&name) {
            revocations.push((mark, from_micros(micros)));
        }
    }
    Ok(revocations)
}

/// Returns a time as the database stores it, in microseconds since 1970.
pub fn to_micros(time: SystemTime) -> i64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_micros() as i64
}

/// Reads a time that [`to_micros`] gave.
pub fn from_micros(micros: i64) -> SystemTime {
    UNIX_EPOCH + Duration::from_micros(micros.try_into().unwrap_or(0))
}

impl ToSql for EntryKind {
    fn to_sql(&self, parameter: Assign) -> rusqlite::Result<()> {
        let (_, name) = NAMES.iter().find(|(kind, _)| kind == self).expect("each kind has a name");
        name.to_sql(parameter)
    }
}

impl FromSql for EntryKind {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let stored = value.as_str()?;
        let found = NAMES.iter().find(|(_, name)| *name == stored);
        found.map(|&(kind, _)| kind).ok_or(FromSqlError::InvalidType)
    }
}

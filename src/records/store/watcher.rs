//! Notices changes to the file, whether the page or another program has made them, and works out
//! whose sessions they concern.

use std::collections::HashSet;

use rusqlite::{Connection, OptionalExtension};

use super::Shared;
use crate::records::database::Stamp;
use crate::records::{
    CodeHash, DatabaseError, EntryKind, Records, StaffMember, StoreReply, StudentKey, staff,
};
use crate::sync::lock;

/// Whose sessions are to read their records again.
pub enum Stale {
    Students(HashSet<StudentKey>),
    AllStudents,
    Staff,
}

/// What the file was like when it was last seen, by which to tell what has changed.
#[derive(Default)]
pub struct Watcher {
    stamp: Option<Stamp>,
    last_change: Option<StaffChange>,
    staff: Vec<StaffMember>,
}

/// An entry that staff made in the history. Only a new term or a restore takes one away.
#[derive(Clone, Copy)]
struct StaffChange {
    id: i64,
    time: i64,
}

/// What one look at the file finds.
struct Findings {
    has_students: bool,
    staff: Vec<StaffMember>,
    last_change: Option<StaffChange>,
    stale_students: Option<Stale>,
}

impl Watcher {
    /// Reads the file if it has changed, and marks as stale those whom the change concerns.
    pub(super) fn look(&mut self, records: &Records, shared: &Shared) {
        let stamp = records.database.recognise().ok();
        let is_unchanged = stamp.is_some() && stamp == self.stamp;
        if is_unchanged {
            return;
        }
        match records.database.read(|connection| Ok(read(connection, self.last_change)?)) {
            Ok(findings) => {
                *lock(&shared.roster) = if findings.has_students {
                    StoreReply::HasRoster
                } else {
                    StoreReply::OnlyStaff
                };
                self.stamp = stamp;
                self.last_change = findings.last_change;
                self.set_staff(findings.staff, shared);
                if let Some(stale) = findings.stale_students {
                    (shared.mark_stale)(&stale);
                }
            }
            Err(DatabaseError::Missing) => {
                *lock(&shared.roster) = StoreReply::NoDatabase;
                self.stamp = None;
                self.set_staff(Vec::new(), shared);
            }
            // A file that cannot be read just now may well have students. The next look tries
            // again.
            Err(_) => {
                *lock(&shared.roster) = StoreReply::HasRoster;
                self.stamp = None;
            }
        }
    }

    /// Remembers the staff, and has every teacher's session check its rights if any member has gone
    /// or changed.
    fn set_staff(&mut self, staff: Vec<StaffMember>, shared: &Shared) {
        if self.staff.iter().any(|member| !staff.contains(member)) {
            (shared.mark_stale)(&Stale::Staff);
        }
        self.staff = staff;
    }
}

/// Reads what a look needs to know. `seen` is the last change by staff that an earlier look found.
fn read(connection: &Connection, seen: Option<StaffChange>) -> rusqlite::Result<Findings> {
    let query = "SELECT EXISTS (SELECT * FROM student WHERE NOT removed)";
    let has_students = connection.query_row(query, [], |row| row.get(0))?;
    let query = "SELECT id, time FROM history WHERE staff NOT NULL ORDER BY id DESC LIMIT 1";
    let last_change = connection
        .query_row(query, [], |row| Ok(StaffChange { id: row.get(0)?, time: row.get(1)? }))
        .optional()?;

    let stale_students = match seen {
        Some(seen) => stale_since(connection, seen)?,
        // With no earlier change to count from, any student may be concerned.
        None if last_change.is_some() => Some(Stale::AllStudents),
        None => None,
    };
    Ok(Findings { has_students, staff: staff::all(connection)?, last_change, stale_students })
}

/// Finds the students whom staff have changed since the change that was last seen.
fn stale_since(connection: &Connection, seen: StaffChange) -> rusqlite::Result<Option<Stale>> {
    // A new term or a restore has replaced the file, or the grading has changed.
    let concerns_all = connection.query_row(
        "SELECT NOT EXISTS (SELECT * FROM history WHERE id = ?1 AND time = ?2)
             OR EXISTS (SELECT * FROM history WHERE id > ?1 AND staff NOT NULL AND kind IN (?3, ?4))",
        (seen.id, seen.time, EntryKind::Restore, EntryKind::Grading),
        |row| row.get(0),
    )?;
    if concerns_all {
        return Ok(Some(Stale::AllStudents));
    }

    let mut query = connection.prepare(
        "SELECT first_code_hash FROM history JOIN student ON student.id = history.student
         WHERE history.id > ? AND staff NOT NULL",
    )?;
    let students = query.query_map([seen.id], |row| Ok(StudentKey(CodeHash(row.get(0)?))))?;
    let students: HashSet<StudentKey> = students.collect::<Result<_, _>>()?;
    Ok(if students.is_empty() { None } else { Some(Stale::Students(students)) })
}

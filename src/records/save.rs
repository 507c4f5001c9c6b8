//! What sessions save: logins, marks, bookmarks, practice and tries.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use rusqlite::{Connection, OptionalExtension};
use tracing::warn;

use super::{
    CodeHash, DatabaseError, Enrolled, EntryKind, HistoryEntry, Records, StaffMember, StorageFault,
    Student, StudentId, database, history, staff,
};
use crate::course::{Bookmark, Mark, Skill, Work};

#[derive(Clone)]
pub struct Changes {
    /// A session names its student by this alone. An id or a login may be somebody else's in
    /// another database, and a voided code must save nothing.
    pub code: CodeHash,
    /// None if this is the login. It is only for naming the student if the work cannot be saved.
    pub login: Option<Arc<str>>,
    pub work: Work,
}

impl Changes {
    /// Whether this counts as the student being seen.
    fn is_sighting(&self) -> bool {
        self.login.is_none() || !self.work.marks.is_empty()
    }
}

#[derive(Clone)]
pub enum StoreReply {
    NoDatabase,
    OnlyStaff,
    HasRoster,
    NoSuchCode,
    /// The code worked once, and has been used.
    UsedLink,
    Failed(StorageFault),
    Student(Box<StudentRecord>),
    Staff(Box<StaffMember>),
}

/// What is on disk for one student.
#[derive(Clone)]
pub struct StudentRecord {
    pub student: Student,
    /// The marks' times are not read: all have that of the reading.
    pub work: Work,
    /// Those of its marks that staff gave.
    pub awarded: Vec<Mark>,
    /// Those that staff took back, and that the student has not got again.
    pub revoked: Vec<Mark>,
    /// Why the changes could not be written, if they are not included.
    pub fault: Option<StorageFault>,
}

impl StudentRecord {
    /// Whether trying again to save this mark is of no use.
    pub fn has_refused(&self, mark: Mark) -> bool {
        self.fault.is_none() && self.revoked.contains(&mark)
    }
}

impl Records {
    /// Stores what sessions have earned, in one commit, and gives a reply for each.
    pub(super) fn save(&self, batch: &[Changes]) -> Vec<StoreReply> {
        let opened = database::open_upgraded(&self.path, self.lock_timeout);
        match opened.and_then(|mut connection| Ok(save_all(&mut connection, batch)?)) {
            Ok(replies) => replies,
            Err(DatabaseError::Missing) => vec![StoreReply::NoDatabase; batch.len()],
            Err(error) => vec![StoreReply::Failed(log_fault(&error)); batch.len()],
        }
    }

    /// Adds them to the history. Those of a code that has been voided are dropped.
    pub(super) fn add_tries(
        &self,
        tries: &HashMap<CodeHash, Vec<HistoryEntry>>,
    ) -> Result<(), DatabaseError> {
        let mut connection = self.open()?;
        let writing = database::write(&mut connection)?;
        for (&code, tries) in tries {
            if let Some(Enrolled { id, .. }) = student_with(&writing, code)? {
                tries.iter().try_for_each(|entry| history::add(&writing, Some(id), entry))?;
            }
        }
        Ok(writing.commit()?)
    }
}

/// It reads first, so that a student can log in and list their marks even if the write fails.
fn save_all(connection: &mut Connection, batch: &[Changes]) -> rusqlite::Result<Vec<StoreReply>> {
    let mut replies = read_all(&*connection.transaction()?, batch)?;
    let must_write = |(changes, reply): (&Changes, &StoreReply)| {
        matches!(reply, StoreReply::Student(_))
            && (changes.is_sighting() || !changes.work.is_empty())
    };
    if batch.iter().zip(&replies).any(must_write) {
        match write_all(connection, batch) {
            Ok(written) => replies = written,
            Err(error) => {
                let fault = log_fault(&error.into());
                for reply in &mut replies {
                    if let StoreReply::Student(record) = reply {
                        record.fault = Some(fault);
                    }
                }
            }
        }
    }
    Ok(replies)
}

fn log_fault(cause: &DatabaseError) -> StorageFault {
    // Filters in `RUST_LOG` name this target.
    warn!(target: "nimlab::records::clerk", %cause, "database_failed");
    cause.fault()
}

fn write_all(connection: &mut Connection, batch: &[Changes]) -> rusqlite::Result<Vec<StoreReply>> {
    let writing = database::write(connection)?;
    for changes in batch {
        // The code is checked again under the write lock, in case it has just been voided.
        if let Some(known) = student_with(&writing, changes.code)? {
            write(&writing, known.id, changes)?;
        }
    }
    let replies = read_all(&writing, batch)?;
    writing.commit()?;
    Ok(replies)
}

fn write(connection: &Connection, id: StudentId, changes: &Changes) -> rusqlite::Result<()> {
    let seconds = |time: SystemTime| time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
    let note = |entry| history::add(connection, Some(id), &entry);
    if changes.is_sighting() {
        connection
            .prepare_cached("UPDATE student SET last_seen = ? WHERE id = ?")?
            .execute((seconds(SystemTime::now()) as i64, id.0))?;
    }
    if changes.login.is_none() {
        note(HistoryEntry::now(EntryKind::Login, ""))?;
    }
    for at in &changes.work.bookmarks {
        let mut statement = connection.prepare_cached(
            "REPLACE INTO bookmark (student, lesson, step) VALUES (?1, ?2, max(?3, coalesce(
                (SELECT step FROM bookmark WHERE student = ?1 AND lesson = ?2), 0)))",
        )?;
        statement.execute((id.0, at.lesson as i64, at.step as i64))?;
    }
    if let Some(Skill { level, streak }) = changes.work.skill {
        let mut statement = connection.prepare_cached("REPLACE INTO practice VALUES (?, ?, ?)")?;
        statement.execute((id.0, level, streak))?;
    }
    for (&mark, passes) in &changes.work.marks {
        // A pass from before a revocation must not bring the mark back, however late it is saved.
        let revoked = history::revocations(connection, id)?.into_iter().find(|it| it.0 == mark);
        let mut times = [passes.first, passes.last].into_iter();
        let Some(earned) = times.find(|&at| revoked.is_none_or(|(_, then)| then < at)) else {
            continue;
        };
        let added = connection
            .prepare_cached("INSERT OR IGNORE INTO mark (student, name, earned) VALUES (?, ?, ?)")?
            .execute((id.0, mark.to_string(), seconds(earned) as i64))?;
        if added > 0 {
            note(HistoryEntry { time: earned, ..HistoryEntry::now(EntryKind::Mark, mark) })?;
        }
    }
    Ok(())
}

fn read_all(connection: &Connection, batch: &[Changes]) -> rusqlite::Result<Vec<StoreReply>> {
    batch.iter().map(|changes| read(connection, changes)).collect()
}

fn read(connection: &Connection, changes: &Changes) -> rusqlite::Result<StoreReply> {
    let Some(Enrolled { id, student, .. }) = student_with(connection, changes.code)? else {
        let member = staff::with_code(connection, changes.code)?;
        return Ok(member.map(Box::new).map_or(StoreReply::NoSuchCode, StoreReply::Staff));
    };
    let mut query =
        connection.prepare_cached("SELECT level, streak FROM practice WHERE student = ?")?;
    let skill =
        query.query_row([id.0], |row| Ok(Skill::new(row.get(0)?, row.get(1)?))).optional()?;
    let mut work = Work { skill, bookmarks: bookmarks(connection, id)?, ..Work::default() };
    let mut awarded = Vec::new();
    for (name, is_awarded) in database::marks(connection, id, None)? {
        let Some(mark) = Mark::named(&name) else { continue };
        work.earn(mark, SystemTime::now());
        awarded.extend(is_awarded.then_some(mark));
    }
    let revoked = history::revocations(connection, id)?.into_iter().map(|(mark, _)| mark);
    let revoked = revoked.filter(|mark| !work.marks.contains_key(mark)).collect();
    Ok(StoreReply::Student(Box::new(StudentRecord {
        student,
        work,
        awarded,
        revoked,
        fault: None,
    })))
}

fn student_with(connection: &Connection, code: CodeHash) -> rusqlite::Result<Option<Enrolled>> {
    let mut query =
        connection.prepare_cached("SELECT * FROM student WHERE code_hash = ? AND NOT removed")?;
    query.query_row([code.0], database::enrolled).optional()
}

fn bookmarks(connection: &Connection, student: StudentId) -> rusqlite::Result<Vec<Bookmark>> {
    let bookmark = |row: &rusqlite::Row| {
        let (lesson, step): (u32, u32) = row.try_into()?;
        Ok(Bookmark { lesson: lesson as usize, step: step as usize })
    };
    let mut query = connection
        .prepare_cached("SELECT lesson, step FROM bookmark WHERE student = ? ORDER BY rowid")?;
    query.query_map([student.0], bookmark)?.collect()
}

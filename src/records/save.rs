//! What sessions save: logins, marks and bookmarks.

use std::sync::Arc;
use std::time::{Instant, UNIX_EPOCH};

use rusqlite::{Connection, OptionalExtension};
use tracing::warn;

use super::{CodeHash, DatabaseError, StorageFault, Student, StudentId, database};
use crate::course::{Bookmark, Mark, Work};

#[derive(Clone)]
pub struct Changes {
    /// A session names its student by this alone. An id or a login may be somebody else's in
    /// another database, and a voided code must save nothing.
    pub code: CodeHash,
    /// None if this is the login. It is only for naming the student if the work cannot be saved.
    pub login: Option<Arc<str>>,
    pub work: Work,
    /// By the clock that the work's times are on.
    pub now: Instant,
}

impl Changes {
    /// Whether this counts as the student being seen.
    fn is_sighting(&self) -> bool {
        self.login.is_none() || !self.work.marks.is_empty()
    }
}

#[derive(Clone)]
pub enum Reply {
    NoRoster,
    HasRoster,
    NoSuchStudent,
    Failed(StorageFault),
    Student(Box<Record>),
}

/// What is on disk for one student.
#[derive(Clone)]
pub struct Record {
    id: StudentId,
    pub student: Student,
    /// The marks' times are not read: all have that of the request.
    pub work: Work,
    /// Why the changes could not be written, if they are not included.
    pub fault: Option<StorageFault>,
}

/// It reads first, so that a student can log in and list their marks even if the write fails.
pub fn all(connection: &mut Connection, batch: &[Changes]) -> rusqlite::Result<Vec<Reply>> {
    let mut records = read_all(&*connection.transaction()?, batch)?;
    let must_write = |(changes, record): (&Changes, &Option<Record>)| {
        record.is_some() && (changes.is_sighting() || !changes.work.is_empty())
    };
    if batch.iter().zip(&records).any(must_write) {
        match write_all(connection, batch) {
            Ok(written) => records = written,
            Err(error) => {
                let fault = log_fault(&error.into());
                records.iter_mut().flatten().for_each(|record| record.fault = Some(fault));
            }
        }
    }
    let reply =
        |record: Option<Record>| record.map(Box::new).map_or(Reply::NoSuchStudent, Reply::Student);
    Ok(records.into_iter().map(reply).collect())
}

pub fn log_fault(cause: &DatabaseError) -> StorageFault {
    // Filters in `RUST_LOG` name this target.
    warn!(target: "nimlab::records::clerk", %cause, "database_failed");
    cause.fault()
}

fn write_all(
    connection: &mut Connection,
    batch: &[Changes],
) -> rusqlite::Result<Vec<Option<Record>>> {
    let writing = database::write(connection)?;
    for changes in batch {
        // The code is checked again under the write lock, in case it has just been voided.
        if let Some(record) = read(&writing, changes)? {
            write(&writing, record.id, changes)?;
        }
    }
    let records = read_all(&writing, batch)?;
    writing.commit()?;
    Ok(records)
}

fn write(connection: &Connection, id: StudentId, changes: &Changes) -> rusqlite::Result<()> {
    let now = UNIX_EPOCH.elapsed().unwrap_or_default();
    if changes.is_sighting() {
        connection
            .prepare_cached("UPDATE student SET last_seen = ? WHERE id = ?")?
            .execute((now.as_secs() as i64, id.0))?;
    }
    for at in &changes.work.bookmarks {
        let mut statement = connection.prepare_cached(
            "REPLACE INTO bookmark (student, lesson, step) VALUES (?1, ?2, max(?3, coalesce(
                (SELECT step FROM bookmark WHERE student = ?1 AND lesson = ?2), 0)))",
        )?;
        statement.execute((id.0, at.lesson as i64, at.step as i64))?;
    }
    for (mark, &earned) in &changes.work.marks {
        let ago = changes.now - earned;
        connection
            .prepare_cached("INSERT OR IGNORE INTO mark (student, name, earned) VALUES (?, ?, ?)")?
            .execute((id.0, mark.to_string(), now.saturating_sub(ago).as_secs() as i64))?;
    }
    Ok(())
}

fn read_all(connection: &Connection, batch: &[Changes]) -> rusqlite::Result<Vec<Option<Record>>> {
    batch.iter().map(|changes| read(connection, changes)).collect()
}

fn read(connection: &Connection, changes: &Changes) -> rusqlite::Result<Option<Record>> {
    let record = |row: &rusqlite::Row| {
        let known = database::enrolled(row)?;
        let marks = database::marks(connection, known.id, None)?;
        let marks = marks.iter().filter_map(|(name, _)| Some((Mark::named(name)?, changes.now)));
        let work = Work { marks: marks.collect(), bookmarks: bookmarks(connection, known.id)? };
        Ok(Record { id: known.id, student: known.student, work, fault: None })
    };
    let mut query =
        connection.prepare_cached("SELECT * FROM student WHERE code_hash = ? AND NOT removed")?;
    query.query_row([changes.code.0], record).optional()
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

//! What sessions save: logins, marks and bookmarks.

use std::time::{Duration, UNIX_EPOCH};

use rusqlite::{Connection, OptionalExtension};
use tracing::warn;

use super::{CodeHash, DatabaseError, StorageFault, Student, StudentId, database};
use crate::course::{Bookmark, Mark};

pub struct Changes {
    /// A session names its student by this alone. An id or a login may be somebody else's in
    /// another database, and a voided code must save nothing.
    pub code: CodeHash,
    /// Whether this counts as the student being seen.
    pub is_login: bool,
    /// Each was earned so long ago.
    pub marks: Vec<(Mark, Duration)>,
    /// The outer None leaves the bookmark as it is.
    pub bookmark: Option<Option<Bookmark>>,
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
    pub marks: Vec<Mark>,
    pub bookmark: Option<Bookmark>,
    /// Why the changes could not be written, if they are not included.
    pub fault: Option<StorageFault>,
}

/// It reads first, so that a student can log in and list their marks even if the write fails.
pub fn all(connection: &mut Connection, batch: &[Changes]) -> rusqlite::Result<Vec<Reply>> {
    let mut records = read_all(&*connection.transaction()?, batch)?;
    let must_write = |(changes, record): (&Changes, &Option<Record>)| {
        record.is_some()
            && (changes.is_login || !changes.marks.is_empty() || changes.bookmark.is_some())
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
        if let Some(record) = read(&writing, changes.code)? {
            write(&writing, record.id, changes)?;
        }
    }
    let records = read_all(&writing, batch)?;
    writing.commit()?;
    Ok(records)
}

fn write(connection: &Connection, id: StudentId, changes: &Changes) -> rusqlite::Result<()> {
    let now = UNIX_EPOCH.elapsed().unwrap_or_default();
    if changes.is_login || !changes.marks.is_empty() {
        connection
            .prepare_cached("UPDATE student SET last_seen = ? WHERE id = ?")?
            .execute((now.as_secs() as i64, id.0))?;
    }
    if let Some(bookmark) = changes.bookmark {
        let (lesson, step) = bookmark.map(|at| (at.lesson as i64, at.step as i64)).unzip();
        connection
            .prepare_cached("UPDATE student SET lesson = ?, lesson_step = ? WHERE id = ?")?
            .execute((lesson, step, id.0))?;
    }
    for &(mark, ago) in &changes.marks {
        connection
            .prepare_cached("INSERT OR IGNORE INTO mark (student, name, earned) VALUES (?, ?, ?)")?
            .execute((id.0, mark.to_string(), now.saturating_sub(ago).as_secs() as i64))?;
    }
    Ok(())
}

fn read_all(connection: &Connection, batch: &[Changes]) -> rusqlite::Result<Vec<Option<Record>>> {
    batch.iter().map(|changes| read(connection, changes.code)).collect()
}

fn read(connection: &Connection, code: CodeHash) -> rusqlite::Result<Option<Record>> {
    let record = |row: &rusqlite::Row| {
        let known = database::enrolled(row)?;
        let marks = database::marks(connection, known.id, None)?;
        let number = |column| row.get::<_, Option<u32>>(column).map(|n| n.map(|n| n as usize));
        let place = number("lesson")?.zip(number("lesson_step")?);
        Ok(Record {
            id: known.id,
            student: known.student,
            marks: marks.iter().filter_map(|(name, _)| Mark::named(name)).collect(),
            bookmark: place.map(|(lesson, step)| Bookmark { lesson, step }),
            fault: None,
        })
    };
    let mut query =
        connection.prepare_cached("SELECT * FROM student WHERE code_hash = ? AND NOT removed")?;
    query.query_row([code.0], record).optional()
}

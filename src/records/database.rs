//! Opens the file, and brings its format up to date.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags, Row, Transaction, TransactionBehavior};

use super::student::Student;

/// Marks a file as ours: `NIML`.
const APPLICATION_ID: u32 = 0x4e49_4d4c;

/// Each step leads from the format version of its index to the next, which `user_version` records.
/// A released step never changes: add one, and keep a file of each version in `tests/data`.
const MIGRATIONS: &[&str] = &[
    "
    CREATE TABLE student (
        id           INTEGER PRIMARY KEY,
        login_key    TEXT NOT NULL UNIQUE,
        name         TEXT NOT NULL,
        canvas_id    TEXT NOT NULL,
        sis_user_id  TEXT NOT NULL,
        sis_login_id TEXT NOT NULL,
        section      TEXT NOT NULL,
        code_hash    BLOB NOT NULL UNIQUE,
        last_seen    INTEGER -- seconds since 1970
    ) STRICT;
    CREATE INDEX student_by_canvas_id ON student (canvas_id);
    CREATE TABLE mark (
        student INTEGER NOT NULL REFERENCES student,
        name    TEXT NOT NULL,
        earned  INTEGER NOT NULL, -- seconds since 1970
        PRIMARY KEY (student, name)
    ) STRICT;
",
    "
    ALTER TABLE student ADD removed INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE student ADD lesson INTEGER;      -- the lesson that they left unfinished
    ALTER TABLE student ADD lesson_step INTEGER; -- how many of its steps they had done
    ALTER TABLE mark ADD awarded INTEGER NOT NULL DEFAULT 0;
",
];

/// Shows a file of format 1 as format 2, so that it can be read while it cannot be upgraded. The
/// views belong to the connection, and hide the tables of the same names.
const FORMAT_1_VIEWS: &str = "
    PRAGMA temp_store = MEMORY;
    CREATE TEMP VIEW student AS
        SELECT *, 0 AS removed, NULL AS lesson, NULL AS lesson_step FROM main.student;
    CREATE TEMP VIEW mark AS SELECT *, rowid AS rowid, 0 AS awarded FROM main.mark;
";
const DROP_VIEWS: &str = "DROP VIEW IF EXISTS temp.student; DROP VIEW IF EXISTS temp.mark";

/// What is wrong with the database.
#[derive(Clone, Copy, Debug)]
pub enum StorageFault {
    Locked,
    ReadOnly,
    Full,
    Unreadable,
}

#[derive(Debug, thiserror::Error)]
pub enum DatabaseError {
    #[error(
        "there is no database there. Run nimlab roster first; if you did, go to that folder or \
         give --db"
    )]
    Missing,
    #[error("that is not a nimlab database, so it was left untouched. Give --db another file")]
    NotOurs,
    #[error("a newer nimlab wrote it (format {0}), so it was left untouched. Upgrade nimlab")]
    Newer(u32),
    #[error("{0}. Check the path, and who may read and write it")]
    File(#[from] io::Error),
    #[error("{0}. {remedy}", remedy = remedy(self.fault()))]
    Sqlite(#[from] rusqlite::Error),
}

impl DatabaseError {
    /// The message for whoever runs nimlab.
    pub fn at(&self, path: &Path) -> crate::Error {
        crate::Error::failure(format!("cannot use {}: {self}.", path.display()))
    }

    /// As much of the cause as a player needs.
    pub fn fault(&self) -> StorageFault {
        let Self::Sqlite(error) = self else { return StorageFault::Unreadable };
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => StorageFault::Locked,
            Some(ErrorCode::ReadOnly) => StorageFault::ReadOnly,
            Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure) => StorageFault::Full,
            _ => StorageFault::Unreadable,
        }
    }
}

fn remedy(fault: StorageFault) -> &'static str {
    match fault {
        StorageFault::Locked => "Close the program that has it open, and try again",
        StorageFault::ReadOnly => "Make the file and its folder writable",
        StorageFault::Full => "Check that the disk has room",
        StorageFault::Unreadable => "Check the file's permissions, or restore it from a backup",
    }
}

/// It keeps SQLite's rollback journal, since home folders are often on NFS, where WAL does not
/// work.
pub struct Database(pub(super) Connection);

impl Database {
    /// `lock_timeout` is how long to wait for another program's lock.
    pub fn open(path: &Path, lock_timeout: Duration) -> Result<Self, DatabaseError> {
        let mut database = Self::open_unchanged(path, lock_timeout)?;
        if !pending(version(&database.0)?)?.is_empty() {
            // A file that is read-only or on a full disk can still be read. The next write tries
            // the upgrade again, and reports the cause.
            let _ = database.write().and_then(Transaction::commit);
        }
        Ok(database)
    }

    /// Leaves a file in its old format, until something is written to it.
    pub fn open_unchanged(path: &Path, lock_timeout: Duration) -> Result<Self, DatabaseError> {
        Self::recognise(path)?;
        Self::connect(path, lock_timeout)
    }

    /// Starts a database, where [`Self::open`] found none, that only its owner can read.
    pub fn create(path: &Path, lock_timeout: Duration) -> Result<Self, DatabaseError> {
        drop(private().create(true).open(path)?);
        #[cfg(unix)]
        fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
        let mut database = Self::connect(path, lock_timeout)?;
        database.write()?.commit()?;
        Ok(database)
    }

    /// Reads the header without SQLite, which might lock, recover or checkpoint a stranger's file.
    pub fn recognise(path: &Path) -> Result<(), DatabaseError> {
        match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return Err(DatabaseError::Missing);
            }
            Ok(file) if !file.is_file() => return Err(DatabaseError::NotOurs),
            Ok(file) if file.len() == 0 => return Err(DatabaseError::Missing),
            found => found?,
        };
        let mut header = Vec::new();
        File::open(path)?.take(100).read_to_end(&mut header)?;
        let field = |offset: usize| Some(u32::from_be_bytes(*header.get(offset..)?.first_chunk()?));
        match (header.starts_with(b"SQLite format 3\0"), field(68), field(60)) {
            (true, Some(APPLICATION_ID), Some(version)) => pending(version).map(drop),
            _ => Err(DatabaseError::NotOurs),
        }
    }

    fn connect(path: &Path, lock_timeout: Duration) -> Result<Self, DatabaseError> {
        let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        connection.busy_timeout(lock_timeout)?;
        // EXTRA is full sync, and syncs the folder too: a commit is the deletion of the journal.
        connection.execute_batch("PRAGMA synchronous = EXTRA; PRAGMA foreign_keys = ON")?;
        match version(&connection)? {
            1 => connection.execute_batch(FORMAT_1_VIEWS)?,
            version => drop(pending(version)?),
        }
        Ok(Self(connection))
    }

    /// Takes the write lock. An old format is upgraded in the same transaction, so all or nothing.
    pub(super) fn write(&mut self) -> rusqlite::Result<Transaction<'_>> {
        let writing = self.0.transaction_with_behavior(TransactionBehavior::Immediate)?;
        writing.execute_batch(DROP_VIEWS)?;
        if let Ok(steps @ [_, ..]) = pending(version(&writing)?) {
            steps.iter().try_for_each(|step| writing.execute_batch(step))?;
            writing.pragma_update(None, "application_id", APPLICATION_ID)?;
            writing.pragma_update(None, "user_version", MIGRATIONS.len() as u32)?;
        }
        Ok(writing)
    }
}

/// Options for writing a file that, if new, only its owner can read.
pub fn private() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

fn version(connection: &Connection) -> rusqlite::Result<u32> {
    connection.pragma_query_value(None, "user_version", |row| row.get(0))
}

fn pending(version: u32) -> Result<&'static [&'static str], DatabaseError> {
    MIGRATIONS.get(version as usize..).ok_or(DatabaseError::Newer(version))
}

/// Reads a row of `student`.
pub(super) fn student(row: &Row) -> rusqlite::Result<Student> {
    Ok(Student {
        name: row.get("name")?,
        canvas_id: row.get("canvas_id")?,
        sis_user_id: row.get("sis_user_id")?,
        sis_login_id: row.get("sis_login_id")?,
        section: row.get("section")?,
    })
}

/// The names of a student's marks, oldest first.
pub(super) fn marks(connection: &Connection, student: i64) -> rusqlite::Result<Vec<String>> {
    let mut query =
        connection.prepare_cached("SELECT name FROM mark WHERE student = ? ORDER BY rowid")?;
    query.query_map([student], |row| row.get(0))?.collect()
}

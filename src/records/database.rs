//! Opens the file, brings its format up to date, and reads its rows.
//!
//! It keeps SQLite's rollback journal, since home folders are often on NFS, where WAL does not work.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, Transaction, TransactionBehavior};

use super::{CodeHash, DatabaseError, Enrolled, Student, StudentId, private};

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
    "
    CREATE TABLE bookmark ( -- the row of the lesson that was last worked on is the newest
        student INTEGER NOT NULL REFERENCES student,
        lesson  INTEGER NOT NULL,
        step    INTEGER NOT NULL, -- the most steps of it that they have done
        PRIMARY KEY (student, lesson)
    ) STRICT;
    INSERT INTO bookmark SELECT id, lesson, lesson_step FROM student WHERE lesson_step NOT NULL;
    ALTER TABLE student DROP lesson;
    ALTER TABLE student DROP lesson_step;
    CREATE TABLE practice (
        student INTEGER PRIMARY KEY REFERENCES student,
        level   INTEGER NOT NULL,
        streak  INTEGER NOT NULL
    ) STRICT;
    CREATE TABLE staff (
        id            INTEGER PRIMARY KEY,
        name          TEXT NOT NULL,
        is_instructor INTEGER NOT NULL,
        code_hash     BLOB NOT NULL UNIQUE
    ) STRICT;
    CREATE TABLE history (
        id      INTEGER PRIMARY KEY AUTOINCREMENT, -- never used again, so a server sees what is new
        student INTEGER REFERENCES student,        -- none for a change of the staff or the term
        time    INTEGER NOT NULL,                  -- microseconds since 1970
        kind    TEXT NOT NULL,
        subject TEXT NOT NULL,
        staff   TEXT,                              -- none for what the student did
        detail  TEXT NOT NULL
    ) STRICT;
    CREATE INDEX history_by_student ON history (student, kind, subject);
    INSERT INTO history SELECT NULL, student, earned * 1000000, iif(awarded, 'award', 'mark'), name,
        iif(awarded, 'command line', NULL), '' FROM mark ORDER BY rowid;
",
];

/// These show a file of format 1 or 2 as the newest, so that it can be read while it cannot be
/// upgraded. The views belong to the connection, and hide any tables of the same names.
const VIEWS: [&str; 2] = [
    "
    CREATE TEMP VIEW student AS SELECT *, 0 AS removed FROM main.student;
    CREATE TEMP VIEW mark AS SELECT *, rowid AS rowid, 0 AS awarded FROM main.mark;
    CREATE TEMP VIEW bookmark (rowid, student, lesson, step) AS SELECT 0, 0, 0, 0 WHERE FALSE;
",
    "
    CREATE TEMP VIEW bookmark (rowid, student, lesson, step) AS
        SELECT id, id, lesson, lesson_step FROM student WHERE lesson_step NOT NULL;
",
];
const VIEWS_OF_BOTH: &str = "
    CREATE TEMP VIEW practice (student, level, streak) AS SELECT 0, 0, 0 WHERE FALSE;
    CREATE TEMP VIEW staff (id, name, is_instructor, code_hash) AS SELECT 0, 0, 0, 0 WHERE FALSE;
    CREATE TEMP VIEW history (id, student, time, kind, subject, staff, detail) AS
        SELECT rowid, student, earned * 1000000, iif(awarded, 'award', 'mark'), name,
            iif(awarded, 'command line', NULL), '' FROM mark;
";
const DROP_VIEWS: &str = "
    DROP VIEW IF EXISTS temp.history;
    DROP VIEW IF EXISTS temp.practice;
    DROP VIEW IF EXISTS temp.staff;
    DROP VIEW IF EXISTS temp.student;
    DROP VIEW IF EXISTS temp.mark;
    DROP VIEW IF EXISTS temp.bookmark;
";

/// Leaves a file in its old format, until something is written to it.
pub fn open(path: &Path, lock_timeout: Duration) -> Result<Connection, DatabaseError> {
    recognise(path)?;
    connect(path, lock_timeout)
}

pub fn open_upgraded(path: &Path, lock_timeout: Duration) -> Result<Connection, DatabaseError> {
    let mut connection = open(path, lock_timeout)?;
    if !migrations_from(version(&connection)?)?.is_empty() {
        // A file that is read-only or on a full disk can still be read. The next write tries the
        // upgrade again, and reports the cause.
        let _ = write(&mut connection).and_then(Transaction::commit);
    }
    Ok(connection)
}

/// Starts a database, where [`open`] found none, that only its owner can read.
pub fn create(path: &Path, lock_timeout: Duration) -> Result<Connection, DatabaseError> {
    drop(private().create(true).open(path)?);
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
    let mut connection = connect(path, lock_timeout)?;
    write(&mut connection)?.commit()?;
    Ok(connection)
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
        (true, Some(APPLICATION_ID), Some(version)) => migrations_from(version).map(drop),
        _ => Err(DatabaseError::NotOurs),
    }
}

fn connect(path: &Path, lock_timeout: Duration) -> Result<Connection, DatabaseError> {
    let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.busy_timeout(lock_timeout)?;
    // EXTRA is full sync, and syncs the folder too: a commit is the deletion of the journal.
    connection.execute_batch("PRAGMA synchronous = EXTRA; PRAGMA foreign_keys = ON")?;
    match version(&connection)? {
        old @ (1 | 2) => {
            connection.pragma_update(None, "temp_store", "MEMORY")?;
            connection.execute_batch(VIEWS[old as usize - 1])?;
            connection.execute_batch(VIEWS_OF_BOTH)?;
        }
        version => drop(migrations_from(version)?),
    }
    Ok(connection)
}

/// Takes the write lock. An old format is upgraded in the same transaction, so all or nothing.
pub fn write(connection: &mut Connection) -> rusqlite::Result<Transaction<'_>> {
    let writing = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    writing.execute_batch(DROP_VIEWS)?;
    if let Ok(steps @ [_, ..]) = migrations_from(version(&writing)?) {
        steps.iter().try_for_each(|step| writing.execute_batch(step))?;
        writing.pragma_update(None, "application_id", APPLICATION_ID)?;
        writing.pragma_update(None, "user_version", MIGRATIONS.len() as u32)?;
    }
    Ok(writing)
}

fn version(connection: &Connection) -> rusqlite::Result<u32> {
    connection.pragma_query_value(None, "user_version", |row| row.get(0))
}

fn migrations_from(version: u32) -> Result<&'static [&'static str], DatabaseError> {
    MIGRATIONS.get(version as usize..).ok_or(DatabaseError::Newer(version))
}

/// In the order of enrolment, with those who were removed.
pub fn everybody(connection: &Connection) -> rusqlite::Result<Vec<Enrolled>> {
    connection.prepare("SELECT * FROM student ORDER BY id")?.query_map([], enrolled)?.collect()
}

/// Reads a row of `student`.
pub fn enrolled(row: &rusqlite::Row) -> rusqlite::Result<Enrolled> {
    Ok(Enrolled {
        id: StudentId(row.get("id")?),
        student: Student {
            name: row.get("name")?,
            canvas_id: row.get("canvas_id")?,
            sis_user_id: row.get("sis_user_id")?,
            sis_login_id: row.get("sis_login_id")?,
            section: row.get("section")?,
        },
        code: CodeHash(row.get("code_hash")?),
        is_removed: row.get("removed")?,
    })
}

/// The name of each mark that counts at `due`, and whether it was awarded. The oldest is first.
pub fn marks(
    connection: &Connection,
    student: StudentId,
    due: Option<i64>,
) -> rusqlite::Result<Vec<(String, bool)>> {
    let mut query = connection.prepare_cached(
        "SELECT name, awarded FROM mark WHERE student = ? AND (awarded OR earned <= ?)
         ORDER BY rowid",
    )?;
    query.query_map((student.0, due.unwrap_or(i64::MAX)), |row| row.try_into())?.collect()
}

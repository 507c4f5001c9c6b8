//! The database's tables, and the steps that bring an old format up to date.

use rusqlite::Connection;

use super::DatabaseError;

/// The number in SQLite's header that marks a file as ours. It spells `NIML`.
pub const APPLICATION_ID: u32 = 0x4e49_4d4c;

/// The format that this nimlab writes.
pub const LATEST: u32 = MIGRATIONS.len() as u32;

/// The steps of SQL that build the tables. Each leads from the format version of its index to the
/// next, which `user_version` records.
///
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
    "
    ALTER TABLE student ADD first_code_hash BLOB; -- it never changes
    UPDATE student SET first_code_hash = code_hash;
    CREATE UNIQUE INDEX student_by_first_code ON student (first_code_hash);
    CREATE TABLE void_code (
        code_hash BLOB PRIMARY KEY,
        voided    INTEGER NOT NULL -- microseconds since 1970
    ) STRICT, WITHOUT ROWID;
    CREATE TABLE page_login (
        token_hash BLOB PRIMARY KEY,
        code_hash  BLOB NOT NULL,
        expires    INTEGER NOT NULL -- microseconds since 1970
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX history_of_staff ON history (id) WHERE staff NOT NULL;
    CREATE TABLE program_result ( -- the latest of a student's own checks of their program
        student     INTEGER PRIMARY KEY REFERENCES student,
        time        INTEGER NOT NULL, -- microseconds since 1970
        summary     TEXT NOT NULL,
        checks      TEXT NOT NULL,    -- JSON: the id, the status and the headline of each
        explanation TEXT NOT NULL
    ) STRICT;
    CREATE TABLE program_fault (
        student INTEGER NOT NULL REFERENCES student,
        name    TEXT NOT NULL,
        times   INTEGER NOT NULL,
        PRIMARY KEY (student, name)
    ) STRICT;
    ALTER TABLE mark ADD source TEXT NOT NULL DEFAULT 'student';
    ALTER TABLE mark ADD timing TEXT NOT NULL DEFAULT 'by_date';
    UPDATE mark SET source = 'staff', timing = 'on_time' WHERE awarded;
    ALTER TABLE mark DROP awarded;
    ALTER TABLE mark ADD points REAL NOT NULL DEFAULT 1;
    ALTER TABLE mark ADD out_of REAL NOT NULL DEFAULT 1;
    ALTER TABLE mark ADD note TEXT NOT NULL DEFAULT '';
    ALTER TABLE mark ADD extended INTEGER NOT NULL DEFAULT 0;
    CREATE TABLE required_mark ( -- empty until a grading is saved
        name   TEXT PRIMARY KEY,
        weight REAL NOT NULL
    ) STRICT;
    CREATE TABLE due ( -- one row, or none
        time INTEGER NOT NULL -- seconds since 1970
    ) STRICT;
    CREATE TABLE hand_in ( -- the verdicts on the program that a student handed in
        student     INTEGER PRIMARY KEY REFERENCES student,
        time        INTEGER NOT NULL, -- these four are as in program_result
        summary     TEXT NOT NULL,
        checks      TEXT NOT NULL,
        explanation TEXT NOT NULL,
        is_late     INTEGER NOT NULL
    ) STRICT;
    ALTER TABLE student ADD sections TEXT NOT NULL DEFAULT '[]'; -- JSON
    UPDATE student SET sections = ( -- one cell had them all, with and, a comma or a semicolon between
        WITH RECURSIVE split (part, rest) AS (
            SELECT '', replace(replace(student.section, ' and ', ','), ';', ',') || ','
            UNION ALL
            SELECT trim(substr(rest, 1, instr(rest, ',') - 1)), substr(rest, instr(rest, ',') + 1)
            FROM split WHERE rest != ''
        )
        SELECT json_group_array(part) FROM split WHERE part != ''
    );
    ALTER TABLE student DROP section;
",
];

/// Returns the format of an open database, which is 0 if it is empty.
pub fn version(connection: &Connection) -> rusqlite::Result<u32> {
    connection.pragma_query_value(None, "user_version", |row| row.get(0))
}

/// Brings the database up to the latest format. Call it inside a transaction.
pub fn upgrade(connection: &Connection) -> Result<(), DatabaseError> {
    let version = version(connection)?;
    if version > LATEST {
        return Err(DatabaseError::Newer(version));
    }
    if version < LATEST {
        for step in &MIGRATIONS[version as usize..] {
            connection.execute_batch(step)?;
        }
        connection.pragma_update(None, "application_id", APPLICATION_ID)?;
        connection.pragma_update(None, "user_version", LATEST)?;
    }
    Ok(())
}

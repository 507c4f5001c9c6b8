//! Reads students and their marks from their tables.

use rusqlite::{Connection, OptionalExtension, Row};

use super::columns::JsonList;
use super::student::StudentId;
use super::{CodeHash, Enrolled, Student, StudentKey};
use crate::course::{HeldMark, Mark, Score};

/// Returns every student in the order of enrolment, with those who were removed.
pub(super) fn everybody(connection: &Connection) -> rusqlite::Result<Vec<Enrolled>> {
    connection.prepare("SELECT * FROM student ORDER BY id")?.query_map([], enrolled)?.collect()
}

/// Finds the student whom this code logs in.
pub(super) fn student_with_code(
    connection: &Connection,
    code: CodeHash,
) -> rusqlite::Result<Option<Enrolled>> {
    let mut query =
        connection.prepare_cached("SELECT * FROM student WHERE code_hash = ? AND NOT removed")?;
    query.query_row([code.0], enrolled).optional()
}

/// Finds a student whatever their code is now, even if they were removed.
pub(super) fn student_with_key(
    connection: &Connection,
    StudentKey(first_code): StudentKey,
) -> rusqlite::Result<Option<Enrolled>> {
    let mut query = connection.prepare_cached("SELECT * FROM student WHERE first_code_hash = ?")?;
    query.query_row([first_code.0], enrolled).optional()
}

/// Reads a row of `student`.
pub(super) fn enrolled(row: &Row) -> rusqlite::Result<Enrolled> {
    Ok(Enrolled {
        id: StudentId(row.get("id")?),
        key: StudentKey(CodeHash(row.get("first_code_hash")?)),
        student: Student {
            name: row.get("name")?,
            canvas_id: row.get("canvas_id")?,
            sis_user_id: row.get("sis_user_id")?,
            sis_login_id: row.get("sis_login_id")?,
            sections: row.get::<_, JsonList>("sections")?.0,
        },
        code: CodeHash(row.get("code_hash")?),
        is_removed: row.get("removed")?,
    })
}

/// Returns a student's marks, with the lessons first and the demo last.
pub(super) fn marks(
    connection: &Connection,
    student: StudentId,
) -> rusqlite::Result<Vec<HeldMark>> {
    let mut query = connection.prepare_cached("SELECT * FROM mark WHERE student = ?")?;
    let mut marks = query.query_map([student.0], held_mark)?.collect::<Result<Vec<_>, _>>()?;
    marks.sort_by_key(|held| held.mark);
    Ok(marks)
}

/// Returns one mark, if the student has it.
pub(super) fn mark(
    connection: &Connection,
    student: StudentId,
    mark: Mark,
) -> rusqlite::Result<Option<HeldMark>> {
    let mut query =
        connection.prepare_cached("SELECT * FROM mark WHERE student = ? AND name = ?")?;
    query.query_row((student.0, mark.to_string()), held_mark).optional()
}

/// Reads a row of `mark`.
fn held_mark(row: &Row) -> rusqlite::Result<HeldMark> {
    Ok(HeldMark {
        mark: row.get("name")?,
        date: row.get("earned")?,
        source: row.get("source")?,
        timing: row.get("timing")?,
        score: Score { points: row.get("points")?, out_of: row.get("out_of")? },
        note: row.get("note")?,
        is_extended: row.get("extended")?,
    })
}

//! A teacher's change, written but not yet committed.

use std::time::SystemTime;

use rusqlite::{Connection, DropBehavior, params};
use serde::{Deserialize, Serialize};

use super::{
    CodeHash, DatabaseError, Enrolled, Enrolment, EntryKind, HistoryEntry, RecordsError,
    RemoveOnDrop, Student, StudentId, code, database, history,
};
use crate::course::Mark;
use crate::lobby::login_key;

/// The code exists nowhere else: the database keeps only its hash.
#[derive(Deserialize, Serialize)]
pub struct IssuedCode {
    pub student: Student,
    pub code: String,
}

/// It holds the write lock. Hand its codes out and then commit it, or drop it to change nothing.
#[must_use]
pub struct Pending {
    pub(super) connection: Connection,
    /// Fields are dropped in order, so a new file is closed before it is removed.
    new_file: RemoveOnDrop,
    before: Vec<Enrolled>,
    author: String,
    began: SystemTime,
    pub codes: Vec<IssuedCode>,
}

impl Pending {
    /// Returns its codes, which now work.
    pub fn commit(self) -> Result<Vec<IssuedCode>, RecordsError> {
        self.connection.execute_batch("COMMIT")?;
        self.new_file.keep();
        Ok(self.codes)
    }

    /// Whether the text holds a code that logs somebody in, as long as this is not committed.
    pub fn has_working_code(&self, text: &str) -> bool {
        let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
        let mut codes = words.filter(|word| code::appears_in(word)).map(CodeHash::of);
        codes.any(|code| self.before.iter().any(|known| known.code == code))
    }

    pub(super) fn begin(
        mut connection: Connection,
        new_file: RemoveOnDrop,
        author: &str,
    ) -> Result<Self, DatabaseError> {
        // A `Transaction` borrows its connection, so one struct cannot hold both. The transaction
        // stays open without it, and SQLite rolls it back if the connection closes first.
        database::write(&mut connection)?.set_drop_behavior(DropBehavior::Ignore);
        let before = database::everybody(&connection)?;
        let (author, began) = (author.into(), SystemTime::now());
        Ok(Self { connection, new_file, before, author, began, codes: Vec::new() })
    }

    /// Adds to the history, under the author's name.
    pub(super) fn note(
        &self,
        student: Option<StudentId>,
        kind: EntryKind,
        subject: impl ToString,
    ) -> Result<(), RecordsError> {
        let (time, staff) = (self.began, Some(self.author.clone()));
        let entry = HistoryEntry { time, staff, ..HistoryEntry::now(kind, subject) };
        Ok(history::add(&self.connection, student, &entry)?)
    }

    /// Everybody as they were when the lock was taken, in the order of their ids.
    pub(super) fn before(&self) -> &[Enrolled] {
        &self.before
    }

    /// An id was looked up without the lock, so its student may have been removed since.
    pub(super) fn student(&self, id: StudentId) -> Result<&Student, RecordsError> {
        match self.before.binary_search_by_key(&id, |known| known.id) {
            Ok(at) if !self.before[at].is_removed => Ok(&self.before[at].student),
            _ => Err(RecordsError::NoSuchStudent),
        }
    }

    /// A new student gets a code, and so does one who was removed.
    pub(super) fn enrol(&mut self, enrolment: &Enrolment) -> Result<(), RecordsError> {
        let Enrolment { before, after } = enrolment;
        let known = before.as_ref().filter(|known| !known.is_removed);
        let (code, kind) = match known {
            Some(known) if known.student == *after => return Ok(()),
            Some(known) => (known.code, EntryKind::Update),
            None => (self.issue_code(after.clone())?, EntryKind::Enrolment),
        };
        let Student { name, canvas_id, sis_user_id, sis_login_id, section } = after;
        let (id, key) = (before.as_ref().map(|known| known.id.0), login_key(after.login()));
        // SQLite gives a new id where it is passed none.
        let mut statement = self.connection.prepare_cached(
            "INSERT INTO student
             (id, login_key, name, canvas_id, sis_user_id, sis_login_id, section, code_hash)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
             ON CONFLICT (id) DO UPDATE SET
             (login_key, name, canvas_id, sis_user_id, sis_login_id, section, code_hash, removed)
             = (?2, ?3, ?4, ?5, ?6, ?7, ?8, 0)",
        )?;
        let cells = params![id, key, name, canvas_id, sis_user_id, sis_login_id, section, code.0];
        statement.execute(cells)?;
        self.note(Some(StudentId(id.unwrap_or(self.connection.last_insert_rowid()))), kind, "")
    }

    pub(super) fn award(&self, id: StudentId, mark: Mark) -> Result<(), RecordsError> {
        self.student(id)?;
        let changed = self.connection.execute(
            "INSERT INTO mark (student, name, earned, awarded) VALUES (?, ?, unixepoch(), 1)
             ON CONFLICT DO UPDATE SET awarded = 1 WHERE NOT awarded",
            (id.0, mark.to_string()),
        )?;
        if changed > 0 { self.note(Some(id), EntryKind::Award, mark) } else { Ok(()) }
    }

    pub(super) fn revoke(&self, id: StudentId, mark: Mark) -> Result<(), RecordsError> {
        let student = self.student(id)?.to_string();
        let delete = "DELETE FROM mark WHERE student = ? AND name = ?";
        if self.connection.execute(delete, (id.0, mark.to_string()))? == 0 {
            return Err(RecordsError::NoSuchMark { student, mark });
        }
        self.note(Some(id), EntryKind::Revocation, mark)
    }

    pub(super) fn reset(&mut self, id: StudentId) -> Result<(), RecordsError> {
        let code = self.issue_code(self.student(id)?.clone())?;
        self.connection
            .prepare_cached("UPDATE student SET code_hash = ? WHERE id = ?")?
            .execute((code.0, id.0))?;
        self.note(Some(id), EntryKind::NewCode, "")
    }

    /// The code is replaced by one that nobody is told.
    pub(super) fn remove(&self, id: StudentId) -> Result<(), RecordsError> {
        self.connection
            .prepare_cached("UPDATE student SET code_hash = ?, removed = 1 WHERE id = ?")?
            .execute((CodeHash::of(&code::generate()?).0, id.0))?;
        self.note(Some(id), EntryKind::Removal, "")
    }

    fn issue_code(&mut self, student: Student) -> Result<CodeHash, RecordsError> {
        let code = code::generate()?;
        let hash = CodeHash::of(&code);
        self.codes.push(IssuedCode { student, code });
        Ok(hash)
    }
}

//! Who uses the records, and the name that their changes carry in the history.

use std::time::SystemTime;

use rusqlite::Connection;

use super::student::StudentId;
use super::{CodeHash, EntryKind, HistoryEntry, RecordsError, Role, history, staff};
use crate::course::Moment;

/// Whoever asks for an operation.
#[derive(Clone)]
pub enum Author {
    /// Somebody who can open the file itself, and so may do anything. The history shows this name.
    Owner(String),
    /// Somebody who has logged in with this code, and needs at least this role. They may have been
    /// removed since.
    Staff { code: CodeHash, least_role: Role },
}

impl Author {
    /// Checks that the author has their rights in this transaction, and returns their name.
    pub(super) fn check(&self, connection: &Connection) -> Result<String, RecordsError> {
        match self {
            Self::Owner(name) => Ok(name.clone()),
            Self::Staff { code, least_role } => match staff::with_code(connection, *code)? {
                Some(member) if member.role >= *least_role => Ok(member.name),
                Some(_) => Err(RecordsError::NotInstructor),
                None => Err(RecordsError::NotStaff),
            },
        }
    }
}

/// A change by staff that is under way. Its author has been checked under the write lock.
pub(super) struct Change<'a> {
    pub connection: &'a Connection,
    /// The author's name, as the history shows it.
    author: String,
    began: SystemTime,
}

impl<'a> Change<'a> {
    /// Checks the author, on a connection that nobody else can write to meanwhile.
    pub fn begin(connection: &'a Connection, author: &Author) -> Result<Self, RecordsError> {
        Ok(Self { connection, author: author.check(connection)?, began: SystemTime::now() })
    }

    /// Returns the second in which the change began.
    pub fn moment(&self) -> Moment {
        self.began.into()
    }

    /// Adds an entry to the history, under the author's name. `student` is `None` for a change that
    /// concerns no student.
    pub fn add_history(
        &self,
        student: Option<StudentId>,
        kind: EntryKind,
        subject: impl ToString,
    ) -> Result<(), RecordsError> {
        self.add_history_with_detail(student, kind, subject, String::new())
    }

    /// Adds an entry to the history, under the author's name and with lines to show below it.
    pub fn add_history_with_detail(
        &self,
        student: Option<StudentId>,
        kind: EntryKind,
        subject: impl ToString,
        detail: String,
    ) -> Result<(), RecordsError> {
        let entry = HistoryEntry {
            time: self.began,
            kind,
            subject: subject.to_string(),
            staff: Some(self.author.clone()),
            detail,
        };
        Ok(history::add(self.connection, student, &entry)?)
    }
}

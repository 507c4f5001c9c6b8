//! Why an operation failed. A caller adds any remedy that depends on how it is used.

use std::io;

use rand::rngs::SysError;
use rusqlite::ErrorCode;

use super::Ambiguity;
use crate::course::Mark;
use crate::error::quoted;

#[derive(Debug, thiserror::Error)]
pub enum RecordsError {
    #[error(transparent)]
    Database(#[from] DatabaseError),
    #[error("the system gave no random numbers for the codes: {0}")]
    Random(#[from] SysError),
    #[error("no student has the login {}", quoted(.0))]
    NoSuchLogin(String),
    #[error("a student has just been removed")]
    NoSuchStudent,
    #[error("{student} does not have the mark {mark}")]
    NoSuchMark { student: String, mark: Mark },
    #[error("a name has 1 to 60 characters, all of them visible")]
    BadStaffName,
    #[error("{} is on the staff already. For a new code or role, remove them first", quoted(.0))]
    StaffNameTaken(String),
    #[error("nobody on the staff is called {}", quoted(.0))]
    NoSuchStaff(String),
    #[error("nobody is in the section {}", quoted(.section))]
    NoSuchSection { section: String, known: Vec<String> },
    #[error(
        "line {line}: the login {} and the {id} belong to different students here", quoted(.login)
    )]
    Clash { line: usize, login: String, id: &'static str },
    #[error("{0}. Give each enrolled student the login that they have now")]
    Ambiguous(#[from] Ambiguity),
    #[error(
        "line {line}: {given} has the id of {known}, but for leading zeros or a #. If they are \
         one student, make the ids or the names the same"
    )]
    Namesake { line: usize, given: String, known: String },
    #[error(
        "line {line}: the id {} has lost its leading zeros, as happens in a spreadsheet. Use a \
         fresh export", quoted(.id)
    )]
    LostZeros { line: usize, id: String },
}

impl From<rusqlite::Error> for RecordsError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Database(error.into())
    }
}

#[derive(Debug, thiserror::Error)]
pub enum DatabaseError {
    #[error("there is no database there")]
    Missing,
    #[error("that is not a nimlab database, so it was left untouched")]
    NotOurs,
    #[error("a newer nimlab wrote it (format {0}), so it was left untouched. Upgrade nimlab")]
    Newer(u32),
    #[error("{0}. Check the path, and who may read and write it")]
    File(#[from] io::Error),
    #[error("{0}. {remedy}", remedy = self.fault().remedy())]
    Sqlite(#[from] rusqlite::Error),
}

impl DatabaseError {
    pub(super) fn fault(&self) -> StorageFault {
        let Self::Sqlite(error) = self else { return StorageFault::Unreadable };
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => StorageFault::Locked,
            Some(ErrorCode::ReadOnly) => StorageFault::ReadOnly,
            Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure) => StorageFault::Full,
            _ => StorageFault::Unreadable,
        }
    }
}

/// As much of a [`DatabaseError`] as a player needs.
#[derive(Clone, Copy, Debug)]
pub enum StorageFault {
    Locked,
    ReadOnly,
    Full,
    Unreadable,
}

impl StorageFault {
    fn remedy(self) -> &'static str {
        match self {
            Self::Locked => "Close the program that has it open, and try again",
            Self::ReadOnly => "Make the file and its folder writable",
            Self::Full => "Check that the disk has room",
            Self::Unreadable => "Check the file's permissions, or restore it from a backup",
        }
    }
}

//! Why an operation failed. A caller adds any remedy that depends on how it is used.

use std::io;

use rand::rngs::SysError;
use rusqlite::ErrorCode;
use rusqlite::ffi::{SQLITE_IOERR_LOCK, SQLITE_IOERR_RDLOCK};

use super::{Ambiguity, Student};
use crate::course::Mark;
use crate::unicode::quoted;

/// Why an operation on the records was refused, or failed.
#[derive(Debug, thiserror::Error)]
pub enum RecordsError {
    #[error(transparent)]
    Database(#[from] DatabaseError),
    #[error("the system gave no random numbers for the codes: {0}")]
    Random(#[from] SysError),
    #[error("no student has the login {}", quoted(.0))]
    NoSuchLogin(String),
    #[error("somebody else changed the class at the same moment. Try again")]
    ClassChanged,
    #[error("only staff can do that. Log in with your code")]
    NotStaff,
    #[error("only an instructor can do that")]
    NotInstructor,
    #[error("only another instructor can remove you")]
    RemovingOneself,
    #[error("{student} does not have the mark {mark}")]
    NoSuchMark { student: String, mark: Mark },
    #[error("{student} has no extension of {mark}")]
    NotExtended { student: String, mark: Mark },
    #[error("no earlier term is kept as {}", quoted(.0))]
    NoSuchTerm(String),
    #[error("cannot read {name}: {cause}")]
    UnreadableTerm { name: String, cause: DatabaseError },
    #[error("a name has 1 to 60 characters, all of them visible")]
    BadStaffName,
    #[error("{} is on the staff already. For a new code or role, remove them first", quoted(.0))]
    StaffNameTaken(String),
    #[error("nobody on the staff is called {}", quoted(.0))]
    NoSuchStaff(String),
    #[error("nobody is in the section {}", quoted(.section))]
    NoSuchSection { section: String, known: Vec<String> },
    /// A row of a roster has one student's login, but not their other id. `id` names that column.
    #[error(
        "line {line}: the login {} and the {id} belong to different students here", quoted(.login)
    )]
    Clash { line: usize, login: String, id: &'static str },
    /// The students whose names are in doubt, each as they are and as the roster has them.
    #[error(
        "a login would get a name that has no word in common with its present one. This may be \
         another class, whose students would get the marks of yours"
    )]
    Renamed(Vec<(Student, Student)>),
    #[error("nobody in the file has the login {}", quoted(.0))]
    NotInRoster(String),
    #[error("{} is another student's login already, and two students cannot be made one", quoted(.0))]
    LoginTaken(String),
    #[error("{0}. Give each enrolled student the login that they have now")]
    Ambiguous(#[from] Ambiguity),
    /// A row of a roster has nearly the login of a student whom it is not taken for.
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

impl RecordsError {
    /// Returns the line of the roster that has caused the error, if one has.
    pub fn line_of_roster(&self) -> Option<usize> {
        match *self {
            Self::Clash { line, .. }
            | Self::Namesake { line, .. }
            | Self::LostZeros { line, .. } => Some(line),
            _ => None,
        }
    }
}

impl From<rusqlite::Error> for RecordsError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Database(error.into())
    }
}

/// Why the file could not be used.
#[derive(Debug, thiserror::Error)]
pub enum DatabaseError {
    #[error("there is no database there")]
    Missing,
    #[error("that is not a nimlab database, so it was left untouched")]
    NotOurs,
    #[error("a newer nimlab wrote it (format {0}), so it was left untouched. Upgrade nimlab")]
    Newer(u32),
    #[error("it is damaged, so it was left untouched")]
    Damaged,
    #[error(
        "its file system cannot lock files, as happens on NFS without a lock service. Keep the \
         database on a local disk"
    )]
    NoLocks,
    #[error("{0}. Check the path, and who may read and write it")]
    File(#[from] io::Error),
    #[error("{0}. {remedy}", remedy = self.remedy())]
    Sqlite(rusqlite::Error),
}

impl From<rusqlite::Error> for DatabaseError {
    fn from(error: rusqlite::Error) -> Self {
        let Some(cause) = error.sqlite_error() else { return Self::Sqlite(error) };
        if matches!(cause.code, ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) {
            Self::Damaged
        } else if matches!(cause.extended_code.get(), SQLITE_IOERR_LOCK | SQLITE_IOERR_RDLOCK) {
            Self::NoLocks
        } else {
            Self::Sqlite(error)
        }
    }
}

impl DatabaseError {
    /// Returns as much of the cause as a player needs.
    pub(super) fn fault(&self) -> StorageFault {
        match self {
            Self::Damaged => StorageFault::Damaged,
            Self::NoLocks => StorageFault::NoLocks,
            Self::Sqlite(error) => match error.sqlite_error_code() {
                Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => StorageFault::Locked,
                Some(ErrorCode::ReadOnly) => StorageFault::ReadOnly,
                Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure) => StorageFault::Full,
                _ => StorageFault::Unreadable,
            },
            _ => StorageFault::Unreadable,
        }
    }

    /// Says what to do about an error that SQLite describes in its own words.
    fn remedy(&self) -> &'static str {
        match self.fault() {
            StorageFault::Locked => "Close the program that has it open, and try again",
            StorageFault::ReadOnly => "Make the file and its folder writable",
            StorageFault::Full => "Check that the disk has room",
            _ => "Check the file's permissions, or restore it from a backup",
        }
    }
}

/// Why the file could not be used, in as much detail as a player needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StorageFault {
    Locked,
    ReadOnly,
    /// The disk is full, or reading or writing it has failed.
    Full,
    Damaged,
    NoLocks,
    /// Any other cause.
    Unreadable,
}

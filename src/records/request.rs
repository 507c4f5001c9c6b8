//! What the server asks of storage, and what it is told.

use std::time::Duration;

use super::{CodeHash, StorageFault, Student};
use crate::course::{Bookmark, Mark};

pub enum StoreRequest {
    HasRoster,
    /// Finds the student who has the code, and stores the changes.
    Save(Box<Changes>),
}

pub struct Changes {
    /// A student is found by this alone. A login may be somebody else's in another database.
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
    pub student: Student,
    pub marks: Vec<Mark>,
    pub bookmark: Option<Bookmark>,
    /// Why the changes could not be written, if they are not included.
    pub fault: Option<StorageFault>,
}

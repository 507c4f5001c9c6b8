//! The ids of people, sessions and tables.

use super::{Identity, Name};
use crate::records::login_key;

/// What a person is known by when they come back. Case matters in neither.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PersonId {
    /// Their login, so that a new code makes no new person.
    Student(String),
    /// Their name, which anybody can take once they have gone.
    Guest(String),
}

impl PersonId {
    pub fn of(student: Option<&Identity>, name: &Name) -> Self {
        student.map_or_else(|| Self::Guest(name.key()), |student| Self::with_login(&student.login))
    }

    pub fn with_login(login: &str) -> Self {
        Self::Student(login_key(login))
    }
}

/// Its number in the log, and in its default name. A smaller one came earlier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SessionId(pub u64);

impl SessionId {
    pub const NOBODY: Self = Self(0);
}

/// A smaller one came earlier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TableId(pub u64);

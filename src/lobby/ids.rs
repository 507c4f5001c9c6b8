//! The ids of people, sessions and tables.

use super::Identity;
use crate::game::SharedName;
use crate::records::login_key;

/// What a person is known by when they come back. Case matters in neither.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum PersonId {
    /// Their login, so that a new code makes no new person.
    Student(String),
    /// Their name, which anybody can take once they have gone.
    Guest(SharedName),
}

impl PersonId {
    /// Returns who is behind a session or a score that has this login, if any, and this name.
    pub fn of(student: Option<&Identity>, name: &SharedName) -> Self {
        match student {
            Some(student) => Self::with_login(&student.login),
            None => Self::Guest(name.clone()),
        }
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

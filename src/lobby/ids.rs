//! The ids of people, sessions and tables.

use super::Identity;
use crate::game::SharedName;
use crate::records::login_key;

/// What a person is known by when they come back. Case matters neither in a login nor in a name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum PersonId {
    /// A student is known by the key of their login, so that a new code makes no new person.
    Student(String),
    /// A guest is known by their name, which anybody can take once they have gone.
    Guest(SharedName),
}

impl PersonId {
    /// Returns who is behind a session or a score that has this login, if any, and this name.
    pub fn new(student: Option<&Identity>, name: &SharedName) -> Self {
        match student {
            Some(student) => Self::with_login(&student.login),
            None => Self::Guest(name.clone()),
        }
    }

    /// Returns the id of the student who has this login.
    pub fn with_login(login: &str) -> Self {
        Self::Student(login_key(login))
    }
}

/// A session's number in the log, and in its default name. A smaller one came earlier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SessionId(pub u64);

impl SessionId {
    /// An id that no session in the lobby has, as they count from 1.
    pub const NOBODY: Self = Self(0);
}

/// A table's number. A table with a smaller one was opened earlier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TableId(pub u64);

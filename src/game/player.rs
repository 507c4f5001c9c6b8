//! Who plays a side, and the name that they go by.

use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, Weak};

use crate::sync::lock;

/// Whoever makes one side's moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Player {
    /// The person in a game against the computer, who is shown without a name.
    Human,
    Computer,
    Named(SharedName),
}

impl Player {
    /// Returns what round lines and the log call the player.
    pub fn name(&self) -> Cow<'static, str> {
        match self {
            Self::Human => "human".into(),
            Self::Computer => "computer".into(),
            Self::Named(name) => name.to_string().into(),
        }
    }
}

/// A reference to the one copy of a name, so that a change to the name shows in every game and list
/// at once.
///
/// A clone refers to the same copy, and two references are equal only if they refer to the same
/// copy.
#[derive(Clone, Debug)]
pub struct SharedName(Arc<Mutex<Spelling>>);

/// How a name is written.
#[derive(Clone, Debug)]
pub struct Spelling {
    pub text: Arc<str>,
    /// What programs read in place of a text that is not ASCII.
    pub stand_in: Option<Arc<str>>,
}

/// A reference to a name that does not keep the name in memory.
pub struct WeakName(Weak<Mutex<Spelling>>);

impl SharedName {
    /// Makes a new copy of a name, which is equal to no other.
    pub fn new(text: &str) -> Self {
        Self(Arc::new(Mutex::new(Spelling { text: text.into(), stand_in: None })))
    }

    /// Returns how the name is written now.
    pub fn spelling(&self) -> Spelling {
        lock(&self.0).clone()
    }

    /// Changes the name for all who refer to it.
    pub fn respell(&self, spelling: Spelling) {
        *lock(&self.0) = spelling;
    }

    /// Returns the name if it is ASCII, and otherwise its stand-in.
    pub fn in_ascii(&self) -> String {
        let Spelling { text, stand_in } = self.spelling();
        match stand_in {
            Some(stand_in) if !text.is_ascii() => stand_in.to_string(),
            _ => text.to_string(),
        }
    }

    /// Returns a reference that does not keep the name in memory.
    pub fn downgrade(&self) -> WeakName {
        WeakName(Arc::downgrade(&self.0))
    }
}

impl WeakName {
    /// Returns the name, if anything else still refers to it.
    pub fn upgrade(&self) -> Option<SharedName> {
        self.0.upgrade().map(SharedName)
    }
}

impl fmt::Display for SharedName {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&lock(&self.0).text)
    }
}

impl PartialEq for SharedName {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for SharedName {}

impl Hash for SharedName {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        Arc::as_ptr(&self.0).hash(hasher);
    }
}

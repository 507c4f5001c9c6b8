//! The one copy of each name. Sessions, tables, games, the arena and people all refer to it.

use std::collections::{HashMap, HashSet};

use super::{LobbyError, Name, SessionId};
use crate::game::{SharedName, Spelling, WeakName};

/// Every name that is in use, and those that a teacher has barred.
#[derive(Default)]
pub struct Names {
    /// The names by their keys. A name with a stand-in is also under the stand-in's key, so a bot
    /// can send what it read.
    by_key: HashMap<String, WeakName>,
    /// The keys of the barred names.
    barred: HashSet<String>,
    /// The last number that was given out. Sessions and default names are numbered together, so
    /// that no default name comes twice.
    last_number: SessionId,
}

impl Names {
    /// Returns a number that no session and no default name has had.
    pub fn next_number(&mut self) -> SessionId {
        self.last_number.0 += 1;
        self.last_number
    }

    /// Returns a default name that nobody has had, and that no session will get.
    pub fn new_default_name(&mut self) -> Name {
        Name::default_for(self.next_number())
    }

    /// Returns the copy of this name, if anything refers to one.
    pub fn find(&self, name: &Name) -> Option<SharedName> {
        self.by_key.get(&name.key())?.upgrade()
    }

    /// Returns the copy of this name, and makes one if there is none.
    pub fn find_or_add(&mut self, name: &Name) -> SharedName {
        self.find(name).unwrap_or_else(|| self.take(name))
    }

    /// Returns the copy of this name for somebody who takes it, and spells it as they wrote it.
    /// A name that is not ASCII gets a stand-in: a default name, which programs read in its place.
    pub fn take(&mut self, name: &Name) -> SharedName {
        let shared = self.find(name).unwrap_or_else(|| SharedName::new(name.as_str()));
        let mut stand_in = shared.spelling().stand_in;
        if stand_in.is_none() && !name.as_str().is_ascii() {
            let unused = self.new_default_name();
            self.by_key.insert(unused.key(), shared.downgrade());
            stand_in = Some(unused.as_str().into());
        }
        shared.respell(Spelling { text: name.as_str().into(), stand_in });
        self.by_key.insert(name.key(), shared.downgrade());
        shared
    }

    /// Refuses a name that a teacher has barred.
    pub fn check_not_barred(&self, name: &Name) -> Result<(), LobbyError> {
        if self.barred.contains(&name.key()) { Err(LobbyError::NameBarred) } else { Ok(()) }
    }

    /// Writes a default name over this one, wherever it is shown, and lets nobody take it again.
    pub fn bar(&mut self, shared: &SharedName) {
        self.barred.insert(Name::from(shared).key());
        self.by_key.retain(|_, other| other.upgrade().as_ref() != Some(shared));
        let unused = self.new_default_name();
        shared.respell(Spelling { text: unused.as_str().into(), stand_in: None });
        self.by_key.insert(unused.key(), shared.downgrade());
    }

    /// Forgets the names that nothing refers to any more.
    pub fn forget_unused(&mut self) {
        self.by_key.retain(|_, name| name.upgrade().is_some());
    }
}

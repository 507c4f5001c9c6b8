//! Whom the free seat of an open table is for.

use super::{Name, PersonId};

/// Open tables are indexed by this.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Invitee {
    Anybody,
    /// Whoever has the name with this key.
    Named(String),
    /// They had the name and took another. The seat follows them for as long as they are online.
    Person(PersonId),
}

pub struct Reservation {
    /// The name that the host gave.
    pub name: Option<Name>,
    pub follows: Option<PersonId>,
}

impl Reservation {
    pub fn invitee(&self) -> Invitee {
        match (self.follows, &self.name) {
            (Some(person), _) => Invitee::Person(person),
            (None, Some(name)) => Invitee::Named(name.key()),
            (None, None) => Invitee::Anybody,
        }
    }
}

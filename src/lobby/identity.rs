//! Who a person is on the roster. Only teachers are ever shown this.

use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    pub key: StudentKey,
    pub login: Arc<str>,
    pub name: String,
    pub section: String,
}

/// The hash of their login code, which is the same on each of their connections.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StudentKey(pub [u8; 32]);

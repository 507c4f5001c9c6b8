//! Who a person is on the roster. Only teachers are ever shown this.

use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    /// Scores and tries go by this, so that they outlast a new code.
    pub login: Arc<str>,
    pub name: String,
    pub section: String,
    /// Of the code that they logged in with.
    pub code_hash: [u8; 32],
}

//! The key that makes a session a teacher's.

use sha2::{Digest, Sha256};

/// Only a hash is kept, so the key cannot reach a log, and the time that a comparison takes gives
/// nothing away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TeacherKey([u8; 32]);

impl TeacherKey {
    pub fn of(text: &str) -> Self {
        Self(Sha256::digest(text.trim()).into())
    }
}

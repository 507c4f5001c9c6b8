//! Numbers that reach the page unrounded.

use serde::{Serialize, Serializer};

/// It is sent as a string, since JavaScript's numbers end at 2^53 and ours at 10^18.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exact(pub u64);

impl Serialize for Exact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(itoa::Buffer::new().format(self.0))
    }
}

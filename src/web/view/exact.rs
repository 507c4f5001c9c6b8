//! Numbers and moves that go to the page and back unrounded.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::game::{Move, number};

/// A number that is sent as a string, since JavaScript's are exact only up to 2^53, and ours go up
/// to 10^18.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exact(pub u64);

impl Serialize for Exact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(itoa::Buffer::new().format(self.0))
    }
}

impl<'de> Deserialize<'de> for Exact {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let digits: &str = Deserialize::deserialize(deserializer)?;
        number::parse(digits).map(Self).map_err(de::Error::custom)
    }
}

/// A move, as the page gets it: the heap and the amount.
#[derive(Serialize)]
pub struct MoveView(usize, Exact);

impl From<Move> for MoveView {
    fn from(Move { heap, amount }: Move) -> Self {
        Self(heap, Exact(amount))
    }
}

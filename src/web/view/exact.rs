//! Numbers and moves that reach the page unrounded.

use serde::{Serialize, Serializer};

use crate::game::Move;

/// It is sent as a string, since JavaScript's numbers end at 2^53 and ours at 10^18.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exact(pub u64);

impl Serialize for Exact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(itoa::Buffer::new().format(self.0))
    }
}

/// The heap and the amount.
#[derive(Serialize)]
pub struct MoveView(usize, Exact);

impl From<Move> for MoveView {
    fn from(Move { heap, amount }: Move) -> Self {
        Self(heap, Exact(amount))
    }
}

//! How a game ends.

use super::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Played,
    Resigned,
    Time,
    Left,
    Shutdown,
}

impl Reason {
    pub fn name(self) -> &'static str {
        match self {
            Self::Played => "played",
            Self::Resigned => "resigned",
            Self::Time => "time",
            Self::Left => "left",
            Self::Shutdown => "shutdown",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub winner: Option<Side>,
    pub reason: Reason,
}

impl Outcome {
    /// The side did not finish the game. A shutdown is nobody's loss.
    pub fn forfeit(side: Side, reason: Reason) -> Self {
        Self { winner: (reason != Reason::Shutdown).then_some(!side), reason }
    }
}

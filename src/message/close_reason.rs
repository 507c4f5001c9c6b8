//! The ways in which a session ends.

use crate::game::Reason;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CloseReason {
    Quit,
    EndOfInput,
    Idle,
    Shutdown,
    WrongCodes,
    Kicked,
    /// It was away, and its student has logged in elsewhere.
    Replaced,
    WrongProtocol(Protocol),
    /// The peer stopped reading.
    Stalled,
    /// The connection broke.
    Lost,
    /// The peer is a relay of this version. Its connection goes on without a session.
    Relay(u64),
    /// A relay's check could not be finished.
    CheckFailed,
}

impl CloseReason {
    /// The `reason` in the log.
    pub fn name(self) -> &'static str {
        match self {
            Self::Quit => "quit",
            Self::EndOfInput => "eof",
            Self::Idle => "idle",
            Self::Shutdown => "shutdown",
            Self::WrongProtocol(_) => "wrong_protocol",
            Self::WrongCodes => "wrong_codes",
            Self::Kicked => "kicked",
            Self::Replaced => "replaced",
            Self::Stalled => "stalled",
            Self::Lost => "lost",
            Self::Relay(_) => "relay",
            Self::CheckFailed => "check_failed",
        }
    }

    /// Why a game that was still on has ended.
    pub fn game_ending(self) -> Reason {
        match self {
            Self::Shutdown => Reason::Shutdown,
            Self::Idle => Reason::Time,
            _ => Reason::Left,
        }
    }
}

/// What a peer turned out to speak, instead of lines of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Browser,
    Tls,
    Ssh,
    Utf16,
}

/// The limit on players that keeps a session from beginning.
#[derive(Clone, Copy)]
pub enum Full {
    Server,
    Address,
}

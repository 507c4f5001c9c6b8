//! The ways in which a session ends.

use crate::game::Reason;

/// Why a session has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CloseReason {
    Quit,
    EndOfInput,
    /// The player sent nothing for too long.
    Idle,
    /// The server is stopping.
    Shutdown,
    /// The player gave too many wrong login codes or teacher's keys.
    WrongCodes,
    /// A teacher has closed the session.
    Kicked,
    /// The session was away, and its student has logged in elsewhere.
    Replaced,
    /// The peer speaks something other than lines of text.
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
    /// Returns the word that the log gives as the `reason`.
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

    /// Returns the reason to give for the end of a game that was still on when the session closed.
    pub fn game_end_reason(self) -> Reason {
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

//! The last words of a connection: why a session has ended, or why none can begin.

use crate::language::spans::{Spans, in_terminal, spans};
use crate::message::{CloseReason, Full, Protocol};

/// Returns the line that turns a connection away, because a limit on players is reached.
pub fn server_full(full: Full) -> &'static str {
    match full {
        Full::Server => "Sorry, the server is full. Please try again in a minute.",
        Full::Address => "Sorry, the server is full for your address. Close another game first.",
    }
}

/// Returns the last words of a session, with the cause if the player needs one.
pub fn render(reason: CloseReason) -> Spans {
    let cause = match reason {
        CloseReason::Quit
        | CloseReason::EndOfInput
        | CloseReason::Stalled
        | CloseReason::Lost
        | CloseReason::Relay(_)
        | CloseReason::CheckFailed => {
            return "Goodbye!".into();
        }
        CloseReason::WrongProtocol(protocol) => return wrong_protocol(protocol).into(),
        CloseReason::Idle => "You have been idle for too long.",
        CloseReason::WrongCodes => "That was too many wrong codes. Ask a TA for a new one.",
        CloseReason::Kicked => "A teacher has closed your session.",
        CloseReason::Replaced => "You have logged in somewhere else.",
        CloseReason::Shutdown => "The server is shutting down.",
    };
    spans![cause, in_terminal(" Goodbye!")]
}

/// Returns the line that tells a peer with the wrong kind of client how to connect.
fn wrong_protocol(protocol: Protocol) -> &'static str {
    match protocol {
        Protocol::Browser => {
            "This port is a Nim game for nc. The page has its own port, usually 4080."
        }
        Protocol::Tls => "This port is a Nim game, without TLS. Connect with nc or telnet.",
        Protocol::Ssh => "This port is a Nim game, not ssh. Connect with nc or telnet.",
        Protocol::Utf16 => "This Nim game cannot read UTF-16. Send ASCII or UTF-8.",
    }
}

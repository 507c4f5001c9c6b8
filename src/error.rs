//! What the person who runs nimlab is told when something fails.

use std::fmt::Display;
use std::io::{self, Write};

/// A failure of the machine or of the command line. Its text gives the cause and the remedy.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    exit_status: u8,
}

impl Error {
    pub(crate) fn usage(message: impl Display) -> Self {
        Self { message: message.to_string(), exit_status: 2 }
    }

    pub(crate) fn failure(message: impl Display) -> Self {
        Self { message: message.to_string(), exit_status: 1 }
    }

    pub(crate) fn no_thread(cause: io::Error) -> Self {
        Self::failure(format!("cannot start a thread: {cause}"))
    }

    pub(crate) fn exit_status(&self) -> u8 {
        self.exit_status
    }
}

/// Writes a line on stderr. Unlike `eprintln!`, it survives a closed stream.
pub(crate) fn note(message: impl Display) {
    let _ = io::stderr().write_all(format!("nimlab: {message}\n").as_bytes());
}

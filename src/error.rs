//! What the person who runs nimlab is told when something fails.

use std::fmt::Display;
use std::io::{self, Write};

/// The exit status when something has failed.
const FAILURE_STATUS: u8 = 1;
/// The exit status when the command line is wrong, which is the one that clap uses too.
const USAGE_STATUS: u8 = 2;

/// A failure of the machine or of the command line. Its text gives the cause and the remedy.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    exit_status: u8,
}

impl Error {
    /// Returns an error for a command line that is wrong.
    pub(crate) fn usage(message: impl Display) -> Self {
        Self { message: message.to_string(), exit_status: USAGE_STATUS }
    }

    /// Returns an error for a command that was understood, and could not be done.
    pub(crate) fn failure(message: impl Display) -> Self {
        Self { message: message.to_string(), exit_status: FAILURE_STATUS }
    }

    /// Returns the error for a thread that the system would not start.
    pub(crate) fn no_thread(cause: io::Error) -> Self {
        Self::failure(format!("cannot start a thread: {cause}"))
    }

    /// Returns the status that the process should exit with.
    pub(crate) fn exit_status(&self) -> u8 {
        self.exit_status
    }
}

/// Writes a line on stderr. Unlike `eprintln!`, it survives a closed stream.
pub(crate) fn print_note(message: impl Display) {
    let _ = io::stderr().write_all(format!("nimlab: {message}\n").as_bytes());
}

//! The commands that a player can type.

mod arguments;
mod table;

pub use table::{COMMANDS, CommandSpec};

use crate::message::{Command, ParseError};

/// The command that a button on the page stands for.
pub fn button(word: &str, argument: &str) -> Command {
    let unknown = Command::Unreadable(ParseError::Unknown);
    CommandSpec::named(word).map_or(unknown, |spec| spec.read(argument))
}

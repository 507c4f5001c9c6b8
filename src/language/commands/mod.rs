//! The commands that a player can type.

mod arguments;
mod table;

pub use table::{COMMANDS, CommandSpec};

use crate::message::{Command, ParseError, Refusal};

/// The command that a button on the page stands for.
pub fn button(word: &str, argument: &str) -> Command {
    let Some(spec) = CommandSpec::named(word) else {
        return Command::Unreadable(ParseError::Unknown);
    };
    (spec.parse)(argument).unwrap_or(Command::Invalid(Refusal::Usage(spec.word)))
}

//! The commands that a player can type.

mod arguments;
mod table;

pub use table::{COMMANDS, CommandSpec};

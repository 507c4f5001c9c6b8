//! English in and out: the commands and their parser, and the words for each event.

mod commands;
pub mod page;
mod read;
mod terms;
pub mod text;

pub use read::read;

//! Reads a roster as people really save them. Where a guess is not safe, it refuses instead.
//!
//! A roster is a table or a pasted list. Either gives entries, which then pass the same checks.

mod check;
mod columns;
mod entry;
mod error;
mod header;
mod labels;
mod lines;
mod list;
mod login;
mod markup;
mod people;
mod read;
mod shape;
mod status;
mod students;
mod table;
#[cfg(test)]
mod tests;
mod words;

pub use entry::{Choices, Roster};
pub use read::read;
pub(super) use words::{Kind, Words};

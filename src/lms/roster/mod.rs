//! Reads a roster as people really save them, and says what it assumed.
//!
//! A roster is a `table` or a pasted `list`. Either gives entries, which then pass the same checks.

mod cell;
mod check;
mod entry;
mod error;
mod list;
mod markup;
mod read;
mod table;
#[cfg(test)]
mod tests;
mod words;

pub use entry::{Choices, LeftOut, Roster};
pub use read::{columns, read};
pub(super) use words::{Kind, Words};

//! English in and out: the commands and their parser, and the words for each event.

mod commands;
mod read;
mod spans;
mod terms;
pub mod text;

pub use commands::button;
pub use read::read;
pub use spans::{PageSpan, Spans};

//! English in and out: the commands and their parser, and the words for each event.

mod arguments;
mod commands;
mod read;
mod spans;
mod terms;
pub mod text;

pub use arguments::duration;
pub use commands::button;
pub use read::{read, read_command};
pub use spans::{PageSpan, Spans};

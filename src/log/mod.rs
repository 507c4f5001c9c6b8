//! The log: one line on stdout for each tracing event.

mod filter;
mod format;
mod handle;
mod queue;
mod record;

pub use format::Format;
pub use handle::Log;
pub use record::{connected, disconnected, record, standings};

//! Sessions over lines of text: sockets and the terminal.

mod bot;
pub mod codec;
mod pager;
mod socket;
mod transport;

#[cfg(any(test, fuzzing))]
pub use pager::fill_screen;
pub use socket::{CLOSE_TIMEOUT, close, telnet_stream};
pub use transport::{LineTransport, Renderer};

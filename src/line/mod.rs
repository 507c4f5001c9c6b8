//! Sessions over lines of text: sockets and the terminal.

mod bot;
pub mod codec;
mod render;
mod socket;
mod transport;

pub use render::Renderer;
pub use socket::{CLOSE_TIMEOUT, close, telnet_stream};
pub use transport::LineTransport;

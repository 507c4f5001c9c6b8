//! Sessions over lines of text: sockets and the terminal.

mod bot;
pub mod codec;
mod render;
mod transport;

pub use render::Renderer;
pub use transport::LineTransport;

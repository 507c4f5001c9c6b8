//! Sessions over lines of text: sockets and the terminal.

mod bot;
pub mod codec;
mod render;

pub use render::Renderer;

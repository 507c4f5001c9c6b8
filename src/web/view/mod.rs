//! What the page is sent. `web/protocol.d.ts` describes the same messages for its side.

mod board;
mod exact;
mod note;
mod picture;
mod screen;
mod shared;
mod subject;
mod update;

pub use screen::Screen;
pub use shared::Shared;
pub use update::farewell;

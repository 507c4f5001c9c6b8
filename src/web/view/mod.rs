//! What the page is sent. `page/protocol.d.ts` describes the same messages for its side.

mod arena;
mod board;
mod catalogue;
mod class;
mod exact;
mod marks;
mod note;
mod on_board;
mod picture;
mod program;
mod screen;
mod shared;
mod status;
mod update;

pub use exact::Exact;
pub use marks::{GradingView, HeldMarkView};
pub use program::{ProgramView, SummaryView};
pub use screen::Screen;
pub use shared::SharedViews;
pub use update::{farewell, offer};

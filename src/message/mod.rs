//! What passes between a player and a session. It is data and nothing else.

mod close_reason;
mod command;
mod event;
mod lesson;
mod parse_error;
mod question;
mod refusal;

pub use close_reason::{CloseReason, Protocol};
pub use command::{BOT_VERSION, Command};
pub use event::{AccountEvent, Ending, Event, ExamEvent, TableEvent};
pub use lesson::LessonEvent;
pub use parse_error::{BadLine, MAX_LINE, ParseError};
pub use question::{Question, Wait};
pub use refusal::Refusal;

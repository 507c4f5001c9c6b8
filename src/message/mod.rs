//! What passes between a player and a session. It is data and nothing else.

mod class;
mod close_reason;
mod command;
mod event;
mod lesson;
mod parse_error;
mod question;
mod refusal;
mod teacher_key;

pub use class::{ArenaEvent, TeacherEvent};
pub use close_reason::{CloseReason, Full, Protocol};
pub use command::{BOT_VERSION, Command, TeacherCommand};
pub use event::{AccountEvent, Ending, Event, ExamEvent, TableEvent};
pub use lesson::{LessonEvent, Subject, Terms};
pub use parse_error::{BadLine, MAX_LINE, ParseError};
pub use question::{Question, Wait};
pub use refusal::Refusal;
pub use teacher_key::TeacherKey;

//! What passes between a player and a session. It is data and nothing else.

mod close_reason;
mod command;
mod event;
mod lesson;
mod parse_error;
mod question;
mod refusal;
mod tried;

pub use close_reason::{CloseReason, Full, Protocol};
pub use command::{BOT_VERSION, Command, PageCommand, TeacherCommand, TeacherKey};
pub use event::{
    AccountEvent, ArenaEvent, Aside, Ending, Event, ExamEvent, TableEvent, TeacherEvent,
};
pub use lesson::{LessonEvent, PracticeEvent, Subject, Terms};
pub use parse_error::{BadLine, MAX_LINE, ParseError};
pub use question::{Question, Wait};
pub use refusal::{NextTry, Refusal};
pub use tried::{Tried, TryDetail};

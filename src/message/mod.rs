//! What passes between a player and a session. It is data and nothing else.

mod close_reason;
mod command;
mod course;
mod event;
mod question;
mod refusal;

pub use close_reason::{CloseReason, Full, Protocol};
pub use command::{BOT_VERSION, Command, PageCommand, TeacherCommand, TeacherKey};
pub use course::{
    ExamEvent, LessonEvent, MarkAttempt, PracticeEvent, Subject, TaughtTerms, TryDetail,
};
pub use event::{
    AccountEvent, ArenaEvent, Aside, Doing, Ending, Event, ServerAddress, Situation, TableEvent,
    TeacherEvent,
};
pub use question::{Question, Wait};
pub use refusal::{BadLine, MAX_LINE, NextTry, ParseError, Refusal};

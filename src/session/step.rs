//! What goes into a step of a session, and what comes out.

use crate::game::LogEntry;
use crate::message::{CloseReason, Command, Event};
use crate::records::{Reply, Request};

pub enum Input {
    Arrived,
    Command(Command),
    /// The lobby has news, or the deadline has passed.
    News,
    /// The answer to the last request.
    Stored(Reply),
    Close(CloseReason),
}

#[derive(Default)]
pub struct Output {
    pub events: Vec<Event>,
    pub log: Vec<LogEntry>,
    /// If there is one, the reply goes on when it has been answered.
    pub request: Option<Request>,
}

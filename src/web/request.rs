//! What the page sends: one JSON object in each message. `page/protocol.d.ts` has the other side.

use serde::Deserialize;

use crate::line::codec::to_text;
use crate::message::{BadLine, MAX_LINE};

/// Room for a line that is a little too long, so that it can be refused in words.
pub const MAX_MESSAGE: usize = 4 * MAX_LINE;
const MAX_OPENING_LINES: usize = 8;

/// The first message on a socket.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hello {
    /// Of the session to go back to.
    pub token: Option<String>,
    /// What the link that opened the page asks for.
    #[serde(default)]
    pub lines: Vec<String>,
}

/// Every later message.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Request {
    Line {
        text: String,
        /// The number of the view that the student saw, if the line depends on it.
        view: Option<u32>,
        /// Whether it comes from the Command box, and not from a button.
        #[serde(default)]
        typed: bool,
    },
    /// These ask for a live view.
    Tables,
    Arena,
    /// Only a teacher gets these two.
    Class,
    Csv,
    /// Asks for any answer. A page cannot see the WebSocket's own pings.
    Ping,
}

impl Hello {
    pub fn parse(message: &str) -> Option<Self> {
        let hello: Self = serde_json::from_str(message).ok()?;
        (hello.lines.len() <= MAX_OPENING_LINES).then_some(hello)
    }
}

impl Request {
    pub fn parse(message: &str) -> Option<Self> {
        serde_json::from_str(message).ok()
    }
}

/// The line as the line port would have read it.
pub fn clean(line: &str) -> Result<String, BadLine> {
    if line.len() > MAX_LINE { Err(BadLine::TooLong) } else { to_text(line.as_bytes()) }
}

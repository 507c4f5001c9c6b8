//! What the page sends: one JSON object in each message. `page/protocol.d.ts` has the other side.

use serde::Deserialize;

use super::view::Exact;
use crate::driver::Incoming;
use crate::game::Attempt;
use crate::language;
use crate::line::codec::to_text;
use crate::message::{BadLine, Command, MAX_LINE};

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
pub enum PageMessage {
    /// Words that a student wrote: in the Command box, a form or a link.
    Line {
        text: String,
        /// The number of the view that the student saw, if the line depends on it.
        view: Option<u32>,
        /// Whether it comes from the Command box.
        #[serde(default)]
        typed: bool,
    },
    Press {
        button: Button,
        view: Option<u32>,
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

/// A button says exactly what it means, so nothing has to read it as English.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Button {
    /// The heap, if there are several, and the amount.
    Move(Option<usize>, Exact),
    Answer(bool),
    Command {
        word: String,
        argument: String,
    },
}

impl From<Button> for Incoming {
    fn from(button: Button) -> Self {
        Self::Command(match button {
            Button::Move(heap, Exact(amount)) => {
                Command::Move(Attempt { verb: None, heap, amount })
            }
            Button::Answer(yes) => Command::Answer(yes),
            Button::Command { word, argument } => match clean(&argument) {
                Ok(argument) => language::button(&word, &argument),
                Err(fault) => return Self::Line(Err(fault)),
            },
        })
    }
}

impl Hello {
    pub fn parse(message: &str) -> Option<Self> {
        let hello: Self = serde_json::from_str(message).ok()?;
        (hello.lines.len() <= MAX_OPENING_LINES).then_some(hello)
    }
}

impl PageMessage {
    pub fn parse(message: &str) -> Option<Self> {
        serde_json::from_str(message).ok()
    }
}

/// The line as the line port would have read it.
pub fn clean(line: &str) -> Result<String, BadLine> {
    if line.len() > MAX_LINE { Err(BadLine::TooLong) } else { to_text(line.as_bytes()) }
}

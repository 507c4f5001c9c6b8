//! What the page sends: one JSON object in each message. `page/protocol.d.ts` has the other side.

use std::num::NonZeroU8;

use serde::Deserialize;

use super::view::Exact;
use crate::course::{Bookmark, Mark, Skill};
use crate::driver::Incoming;
use crate::game::{Attempt, Verb};
use crate::language;
use crate::line::codec::to_text;
use crate::message::{BadLine, Command, MAX_LINE, PageCommand, TeacherCommand};
use crate::records::CodeHash;

/// The most bytes in a message. That leaves room for a line that is a little too long, so that it
/// can be refused in words.
pub const MAX_MESSAGE: usize = 4 * MAX_LINE;
/// The most lines that a hello may bring from a link.
const MAX_OPENING_LINES: usize = 8;

/// The first message on a socket.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Hello {
    /// The token of the session to go back to.
    pub token: Option<String>,
    /// What the link that opened the page asks for.
    pub lines: Vec<String>,
    /// The tokens of this browser's recent guests. If one's session is waiting for its page, that
    /// session is offered before a new one is made.
    pub guests: Vec<String>,
    /// Whether `token` is that of a guest's session which the server has offered to this tab.
    pub inherits: bool,
    /// The tokens of sessions that were logged out of, perhaps while the page was offline.
    pub ends: Vec<String>,
    /// Whether the page is inside another.
    pub framed: bool,
    pub remembered: Option<Remembered>,
}

/// What the browser keeps of a guest's work.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Remembered {
    marks: Vec<String>,
    /// A lesson, and how many of its steps are done.
    bookmarks: Vec<(u8, u16)>,
    /// The level and the streak in practice.
    #[serde(default)]
    skill: Option<(u8, u32)>,
}

impl From<Remembered> for PageCommand {
    fn from(Remembered { marks, bookmarks, skill }: Remembered) -> Self {
        let bookmarks = bookmarks
            .into_iter()
            .map(|(lesson, step)| Bookmark { lesson: lesson.into(), step: step.into() })
            .filter(|bookmark| (1..=Mark::MAX_LESSONS).contains(&bookmark.lesson));
        Self::Remember {
            marks: marks.iter().filter_map(|name| Mark::named(name)).collect(),
            bookmarks: bookmarks.collect(),
            skill: skill.map(|(level, streak)| Skill::new(level, streak)),
        }
    }
}

/// Any message after the hello.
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
    /// A button, with the number of the view that the student saw if the button depends on it.
    Press { button: Button, view: Option<u32> },
    /// The tokens of the browser's guests, which have changed since the hello.
    Guests(Vec<String>),
    /// A request for the live list of tables.
    Tables,
    /// A request for the live view of the arena.
    Arena,
    /// A request for the live view of the class, which only a teacher gets.
    Class,
    /// A request for the arena's standings as CSV, which only a teacher gets.
    Csv,
    /// A request for any answer. A page cannot see the WebSocket's own pings.
    Ping,
}

/// A button that the student has pressed. It says exactly what it means, so nothing has to read it
/// as English.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Button {
    /// A move: the heap, if there are several, and the amount.
    Move(Option<usize>, Exact),
    /// A number to erase: its place on the board, and its value.
    Erase(usize, Exact),
    /// Yes or no.
    Answer(bool),
    /// The heaps of each position that is ticked.
    Traps(Vec<u64>),
    /// The answer that the position is a trap.
    Trap,
    /// A choice to write nothing where a lesson asks for the student's own words.
    Skip,
    /// Whether a guest's marks are those of the student who has logged in.
    Adopt(bool),
    /// A request to read the student's record again.
    Refresh,
    /// The lesson that the page was in before a restart, and how many of its steps were done.
    Reopen(NonZeroU8, u16),
    /// The end of the arena's time. Unlike `arena stop`, it never cancels a game, though the time
    /// may be up when it arrives.
    Stop,
    /// A command's word, and whatever follows it.
    Command { word: String, argument: String },
}

impl From<Button> for Incoming {
    fn from(button: Button) -> Self {
        let command = match button {
            Button::Move(heap, Exact(amount)) => {
                Command::Move(Attempt { verb: None, heap, amount })
            }
            Button::Erase(place, Exact(amount)) => {
                Command::Move(Attempt { verb: Some(Verb::Erase), heap: Some(place), amount })
            }
            Button::Stop => Command::Teacher(TeacherCommand::StopArena { may_cancel: false }),
            Button::Answer(yes) => Command::Answer(yes),
            Button::Traps(numbers) => Command::Traps(numbers),
            Button::Trap => Command::IsTrap,
            Button::Skip => Command::Write(None),
            Button::Adopt(yes) => Command::Page(PageCommand::Adopt(yes)),
            Button::Refresh => Command::Page(PageCommand::Refresh),
            Button::Reopen(lesson, step) => {
                let at = Bookmark { lesson: lesson.get().into(), step: step.into() };
                Command::Page(PageCommand::ReopenLesson(at))
            }
            Button::Command { word, argument } => match read_as_line(&argument) {
                Ok(argument) => language::button(&word, &argument),
                Err(fault) => return Self::Line(Err(fault)),
            },
        };
        Self::Command(command)
    }
}

/// How a page comes to its session.
pub enum Arrival {
    /// The session is new. A page that was logged in before a restart has its code here.
    New { earlier_login: Option<CodeHash> },
    /// The session was waiting for it.
    Return,
}

impl Hello {
    /// Returns what the session is to do before the page is answered, in order.
    pub fn into_actions(self, arrival: Arrival) -> impl DoubleEndedIterator<Item = Incoming> {
        let mut commands = Vec::new();
        if self.framed {
            commands.push(PageCommand::Framed);
        }
        if self.inherits {
            commands.push(PageCommand::Inherit);
        }
        match arrival {
            Arrival::New { earlier_login: Some(code) } => {
                commands.push(PageCommand::LogInAgain(code));
            }
            Arrival::New { earlier_login: None } => {
                if let Some(remembered) = self.remembered {
                    commands.push(remembered.into());
                }
                commands.push(PageCommand::Refresh);
            }
            Arrival::Return => {}
        }
        let lines = self.lines.into_iter().map(|line| Incoming::CommandLine(read_as_line(&line)));
        commands.into_iter().map(Command::Page).map(Incoming::Command).chain(lines)
    }

    /// Reads a hello. Returns `None` if the message is not one, or brings too many lines.
    pub fn parse(message: &str) -> Option<Self> {
        let hello: Self = serde_json::from_str(message).ok()?;
        if hello.lines.len() > MAX_OPENING_LINES {
            return None;
        }
        Some(hello)
    }
}

impl PageMessage {
    /// Reads a message. Returns `None` if it is not one that the page sends.
    pub fn parse(message: &str) -> Option<Self> {
        serde_json::from_str(message).ok()
    }
}

/// Returns a line as the line port would have read it, or the reason why the line port would refuse
/// it.
pub fn read_as_line(line: &str) -> Result<String, BadLine> {
    if line.len() > MAX_LINE { Err(BadLine::TooLong) } else { to_text(line.as_bytes()) }
}

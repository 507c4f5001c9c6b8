//! Events as people read them: ASCII, in 79 columns, a screen at most.
//!
//! Programs rely on one framing rule. Only a reply's last line may end in `?` or `...`.

mod account;
mod arena;
mod board;
mod coach;
mod columns;
mod exam;
mod game;
mod help;
mod layout;
mod lesson;
mod parse_error;
mod phrase;
mod question;
mod refusal;
mod table;
mod teacher;
mod why;

use layout::HEIGHT;

use crate::game::Level;
use crate::message::{CloseReason, Event, Full, Protocol, TeacherEvent};

pub use phrase::typed;
pub use teacher::{doing, need};
pub use why::{advised, prose as why_in_prose, solution};

/// The event's lines for a terminal, separated by LF. There may be none.
pub fn render(event: &Event) -> String {
    let words = words(event);
    let is_fixed = matches!(
        event,
        Event::Round(..)
            | Event::Refused(_)
            | Event::Ask(_)
            | Event::Teacher(TeacherEvent::Class(_))
    );
    if is_fixed { words } else { layout::fit(words) }
}

/// The same before it is fitted to a terminal: each paragraph is one line.
pub fn words(event: &Event) -> String {
    match event {
        Event::Welcome => "Type help at any time for hints, other games and classmates.".into(),
        Event::Hello | Event::Began(_) => String::new(),
        Event::Help(None) => help::commands(),
        Event::Help(Some(word)) => help::topic(word),
        Event::Games => help::games(),
        Event::Level(level) => level_set(*level),
        Event::Rules(position) => {
            format!("{}\n{}", game::rules(position), game::how_to_move(position))
        }
        Event::Intro(position) => game::rules(position),

        Event::Board(position) => board::draw(position),
        Event::Round(round, side) => game::round(round, *side),
        Event::Ended(ending) => game::ending(ending),
        Event::GaveUp => "You gave up the game in progress.".into(),

        Event::Winnable => "You could have won that one. Type review to see how, or retry.".into(),
        Event::Hint { position, step } => coach::hint(position, *step),
        Event::Why(position) => why::explain(position, HEIGHT),
        Event::Moves(position) => coach::moves(position),
        Event::Solved(position) => why::solution(position),
        Event::Review(review, side) => coach::review(review, *side),
        Event::WentBack { round } => format!("Back to the start of round {round}."),
        Event::Lesson(event) => lesson::render(event),
        Event::Exam(event) => exam::render(event),
        Event::Table(event) => table::render(event),
        Event::Account(event) => account::render(event),

        Event::Teacher(event) => teacher::render(event),
        Event::Arena(event) => arena::render(event),

        Event::Refused(refusal) => refusal::explain(refusal),
        Event::Ask(question) => question::ask(question),
        Event::Bye(reason) => goodbye(*reason).into(),
    }
}

fn level_set(level: Level) -> String {
    let habit = match level {
        Level::Random => "moves at random",
        Level::Easy => "moves at random, but sees a win in one",
        Level::Hard => "is right four times in five",
        Level::Perfect => "never misses a win",
    };
    format!("The level is {}: the computer {habit}.", level.name())
}

pub fn full(full: Full) -> &'static str {
    match full {
        Full::Server => "Sorry, the server is full. Please try again in a minute.",
        Full::Address => "Sorry, the server is full for your address. Close another game first.",
    }
}

fn goodbye(reason: CloseReason) -> &'static str {
    match reason {
        CloseReason::Quit | CloseReason::EndOfInput | CloseReason::Stalled | CloseReason::Lost => {
            "Goodbye!"
        }
        CloseReason::Idle => "You have been idle for too long. Goodbye!",
        CloseReason::WrongCodes => {
            "That was too many wrong codes. Ask a TA for a new one. Goodbye!"
        }
        CloseReason::Kicked => "A teacher has closed your session. Goodbye!",
        CloseReason::Shutdown => "The server is shutting down. Goodbye!",
        CloseReason::WrongProtocol(Protocol::Browser) => {
            "This port is a Nim game for nc. The page has its own port, usually 4080."
        }
        CloseReason::WrongProtocol(Protocol::Tls) => {
            "This port is a Nim game, without TLS. Connect with nc or telnet."
        }
        CloseReason::WrongProtocol(Protocol::Ssh) => {
            "This port is a Nim game, not ssh. Connect with nc or telnet."
        }
        CloseReason::WrongProtocol(Protocol::Utf16) => {
            "This Nim game cannot read UTF-16. Send ASCII or UTF-8."
        }
    }
}

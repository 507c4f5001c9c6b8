//! The words for each event. A terminal gets them in ASCII, in 79 columns, a screen at most.
//!
//! Programs rely on one framing rule. Only a reply's last line may end in `?` or `...`.

mod account;
mod arena;
mod board;
mod check;
mod coach;
mod exam;
mod game;
mod help;
mod history;
mod layout;
mod lesson;
pub mod page;
mod parse_error;
mod phrase;
mod practice;
mod question;
mod refusal;
mod report_card;
mod setup_error;
mod table;
mod teacher;
mod why;

use self::layout::HEIGHT;
use self::phrase::time_to_wait;
use crate::game::{BySide, Level};
use crate::language::spans::{Spans, advice, command, either, in_terminal, spans};
use crate::message::{ArenaEvent, Aside, CloseReason, Event, Full, Protocol, TeacherEvent};

pub use account::cause as storage_fault;
pub use game::{cause, ending, misere_warning, round, rules};
pub use history::try_detail;
pub use phrase::{Client, typed};
pub use question::ask;
pub use teacher::{GONE, doing, last_answer, need, question as asked, wrong_answer};
pub use why::traps::mistake;
pub use why::{advised, prose as why_in_prose, solution};

/// The event's lines for a terminal, separated by LF. There may be none.
pub fn render(event: &Event) -> String {
    render_for(event, Client::Terminal)
}

/// Returns the event's lines as this client reads them: in a terminal, or as a bot's comments.
pub fn render_for(event: &Event, client: Client) -> String {
    let words = words(event, client).into_terminal_text();
    let is_fixed = matches!(
        event,
        Event::Round(..)
            | Event::Refused(_)
            | Event::Ask(_)
            | Event::Teacher(TeacherEvent::Class(_))
            | Event::Arena(ArenaEvent::Standings(..))
    );
    if is_fixed { words } else { layout::fit(words) }
}

pub fn words(event: &Event, client: Client) -> Spans {
    match event {
        Event::Welcome => {
            spans![advice("help"), " at any time for hints, other games and classmates."]
        }
        Event::Hello | Event::Began(_) => "".into(),
        Event::HelpFor(situation) => help::commands_for(*situation).into(),
        Event::AllCommands { is_teacher } => help::all_commands(*is_teacher).into(),
        Event::HelpOn(word) => help::topic(word).into(),
        Event::Games => help::games().into(),
        Event::CheckSteps(address) => check::steps(address.as_ref()).into(),
        Event::Level(level) => level_set(*level).into(),
        Event::Rules(position) => {
            spans![game::titled_rules(position), "\n", game::how_to_move(position)]
        }
        Event::Intro(position) => game::titled_rules(position).into(),

        Event::Board(position) => board::draw(position).into(),
        Event::Round(round, side) => game::round(round, *side).into(),
        Event::Ended(ending) => game::ending(ending).into(),
        Event::Score(BySide([red, blue])) => format!("The score: red {red}, blue {blue}.").into(),
        Event::GaveUp => "You gave up the game in progress.".into(),

        Event::Winnable => spans![
            "You could have won that one. ",
            advice("review"),
            " to see how, or ",
            command("retry"),
            ".",
        ],
        Event::Hint { position, step } => coach::hint(position, *step, client),
        Event::Why(position) => why::explain(position, HEIGHT).into(),
        Event::Moves(position) => coach::moves(position, client).into(),
        Event::Solved(position) => why::solution(position).into(),
        Event::Review(review, side) => coach::review(review, *side, client).into(),
        Event::WentBack { round } => format!("Back to the start of round {round}.").into(),
        Event::Lesson(event) => lesson::render(event, client),
        Event::Practice(event) => practice::render(event, client).into(),
        Event::Exam(event) => exam::render(event, client).into(),
        Event::Table(event) => table::render(event, client),
        Event::Account(event) => account::render(event, client),

        Event::Teacher(event) => teacher::render(event, client),
        Event::Arena(event) => arena::render(event),
        Event::Aside(aside) => self::aside(aside),

        Event::Refused(refusal) => refusal::explain(refusal, client),
        Event::Ask(question) => question::ask(question),
        Event::Bye(reason) => goodbye(*reason),
    }
}

fn aside(aside: &Aside) -> Spans {
    match aside {
        Aside::Away(player, None) => format!("{} is away.", player.name()).into(),
        Aside::Away(player, Some(wait)) => spans![
            format!("{} is away. In {} you can ", player.name(), time_to_wait(*wait)),
            either("type ", "press "),
            command("claim"),
            " to take the win.",
        ],
        Aside::Back(player) => format!("{} is back.", player.name()).into(),
        Aside::NameBarred(new) => {
            format!("A teacher has removed your name. You are {new} now.").into()
        }
        Aside::OtherNameBarred(new) => {
            format!("A teacher has removed a player's name. They are {new} now.").into()
        }
        Aside::NewArena => spans![
            "A new arena has started. ",
            either("Type arena to join it.", "You can join it under Arena.")
        ],
        Aside::Awarded { mark, has_details: false } => {
            format!("A teacher has given you the mark {mark}.").into()
        }
        Aside::Awarded { mark, has_details: true } => {
            spans![format!("A teacher has given you the mark {mark}. "), see_marks()]
        }
        Aside::MarkChanged(mark) => {
            spans![format!("A teacher has changed your mark {mark}. "), see_marks()]
        }
        Aside::Late(mark) => {
            format!("Your mark {mark} is late, so it counts only if a TA extends it.").into()
        }
        Aside::Revoked(mark) => format!("A teacher has taken back your mark {mark}.").into(),
        Aside::NotInBackup(mark) => {
            format!("A backup was restored, which lacks your mark {mark}. Tell a TA.").into()
        }
        Aside::Coach(true) => "A teacher has turned the coach on again.".into(),
        Aside::Coach(false) => "A teacher has turned the coach off for now.".into(),
        Aside::CodeIsVoid => "Your code no longer works, so you are a guest now.".into(),
        Aside::GuestHasGone => "Not saved: that guest has left or logged in meanwhile.".into(),
        Aside::WorkAdopted => "The marks from here now belong to the login in another tab.".into(),
    }
}

fn see_marks() -> Spans {
    either("Type marks for details.", "The details are under Marks.")
}

pub fn level_set(level: Level) -> String {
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

fn goodbye(reason: CloseReason) -> Spans {
    let cause = match reason {
        CloseReason::Quit
        | CloseReason::EndOfInput
        | CloseReason::Stalled
        | CloseReason::Lost
        | CloseReason::Relay(_)
        | CloseReason::CheckFailed => {
            return "Goodbye!".into();
        }
        CloseReason::WrongProtocol(protocol) => return wrong_protocol(protocol).into(),
        CloseReason::Idle => "You have been idle for too long.",
        CloseReason::WrongCodes => "That was too many wrong codes. Ask a TA for a new one.",
        CloseReason::Kicked => "A teacher has closed your session.",
        CloseReason::Replaced => "You have logged in somewhere else.",
        CloseReason::Shutdown => "The server is shutting down.",
    };
    spans![cause, in_terminal(" Goodbye!")]
}

fn wrong_protocol(protocol: Protocol) -> &'static str {
    match protocol {
        Protocol::Browser => {
            "This port is a Nim game for nc. The page has its own port, usually 4080."
        }
        Protocol::Tls => "This port is a Nim game, without TLS. Connect with nc or telnet.",
        Protocol::Ssh => "This port is a Nim game, not ssh. Connect with nc or telnet.",
        Protocol::Utf16 => "This Nim game cannot read UTF-16. Send ASCII or UTF-8.",
    }
}

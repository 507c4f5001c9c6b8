//! The words for each event. A terminal gets them in ASCII, in 79 columns, a screen at most.
//!
//! Programs rely on one framing rule. Only a reply's last line may end in `?` or `...`.

mod account;
mod arena;
mod aside;
mod board;
mod check;
mod coach;
mod exam;
mod game;
mod goodbye;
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
use crate::game::{BySide, Level};
use crate::language::spans::{Spans, advice, command, spans};
use crate::message::{ArenaEvent, Event, TeacherEvent};

pub use account::storage_fault;
pub use game::{ending, ending_cause, misere_warning, round, rules};
pub use goodbye::server_full;
pub use history::try_detail;
pub use phrase::{Client, typed};
pub use question::ask;
pub use teacher::{GONE, asked, doing, last_answer, need, wrong_answer};
pub use why::traps::mistake;
pub use why::{advised, solution, why_in_prose};

/// Returns the event's lines for a terminal, separated by LF. There may be none.
pub fn render(event: &Event) -> String {
    render_for(event, Client::Terminal)
}

/// Returns the event's lines as this client reads them: in a terminal, or as a bot's comments.
pub fn render_for(event: &Event, client: Client) -> String {
    let words = words(event, client).into_terminal_text();
    // These events lay out their own lines, which must not be wrapped.
    let is_laid_out = matches!(
        event,
        Event::Round(..)
            | Event::Refused(_)
            | Event::Ask(_)
            | Event::Teacher(TeacherEvent::Class(_))
            | Event::Arena(ArenaEvent::Standings(..))
    );
    if is_laid_out { words } else { layout::fit(words) }
}

/// Returns what the event says to this client, before any wrapping.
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
        Event::Level(level) => describe_level(*level).into(),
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
        Event::Aside(aside) => aside::render(aside),

        Event::Refused(refusal) => refusal::explain(refusal, client),
        Event::Ask(question) => question::ask(question),
        Event::Bye(reason) => goodbye::render(*reason),
    }
}

/// Returns the sentence that names the computer's level, and says how it plays.
pub fn describe_level(level: Level) -> String {
    let habit = match level {
        Level::Random => "moves at random",
        Level::Easy => "moves at random, but sees a win in one",
        Level::Hard => "is right four times in five",
        Level::Perfect => "never misses a win",
    };
    format!("The level is {}: the computer {habit}.", level.name())
}

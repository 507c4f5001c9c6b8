//! Events as programs read them: version 1 of the bot protocol, which can never change.

use crate::course::Miss;
use crate::game::number::NumberError;
use crate::game::{Convention, Numbers, Position, Rules, SetupError, Side};
use crate::language::text::{self, Client};
use crate::lobby::{FinalRank, LobbyError, Standing};
use crate::message::{
    AccountEvent, ArenaEvent, BOT_VERSION, BadLine, CloseReason, Ending, Event, ExamEvent,
    ParseError, Question, Refusal, TableEvent,
};

/// Returns the lines that a program gets for an event, separated by LF. There may be none.
pub fn render(event: &Event) -> String {
    let lines = event_lines(event);
    // Programs are promised ASCII. A chosen name has a stand-in, but a login has none.
    if lines.is_ascii() { lines } else { lines.replace(|c: char| !c.is_ascii(), "_") }
}

/// Returns an event's lines, which may still hold characters beyond ASCII.
fn event_lines(event: &Event) -> String {
    match event {
        Event::Hello => format!("hello {BOT_VERSION}"),
        Event::Began(start) => format!("{} start={}", game_line(start), heaps(start)),
        Event::Round(round, side) => {
            let who = match side {
                Some(side) if *side == Side::in_round(round.number) => "you".into(),
                Some(_) => "opponent".into(),
                None => Client::Bot.player(&round.player).name(),
            };
            format!("moved {who} {}", heaps(&round.after))
        }
        Event::Ended(Ending { side, outcome, .. }) => {
            let result = match (*side, outcome.winner) {
                (Some(side), Some(winner)) if side == winner => "win",
                (Some(_), Some(_)) => "loss",
                _ => "none",
            };
            format!("end {result} {}", outcome.reason.name())
        }
        Event::GaveUp => "end loss resigned".into(),
        Event::Exam(event) => exam_line(event),
        Event::Arena(ArenaEvent::Over(FinalRank { rank, players, score })) => {
            format!("place {rank} {players} {} {}", score.wins, score.games)
        }
        Event::Arena(ArenaEvent::Standings(standings, _)) => {
            standings.rows.iter().map(standing_line).collect()
        }
        Event::Account(AccountEvent::Saved(mark)) => format!("saved {mark}"),
        Event::Account(AccountEvent::NotSaved(_) | AccountEvent::LoginOver { .. }) => {
            format!("error storage {}", text::words(event, Client::Bot).into_terminal_text())
        }
        Event::Refused(refusal) => {
            let words = text::words(event, Client::Bot).into_terminal_text();
            format!("error {} {words}", error_code(refusal))
        }
        Event::Ask(Question::Move(position)) => format!("turn {}", heaps_and_max(position)),
        Event::Ask(Question::Wait(_)) => "wait".into(),
        Event::Ask(_) => "ready".into(),
        Event::Bye(CloseReason::Idle) => "bye idle".into(),
        Event::Bye(CloseReason::Shutdown) => "bye shutdown".into(),
        Event::Bye(CloseReason::WrongCodes | CloseReason::Kicked) => "bye limit".into(),
        Event::Bye(CloseReason::Relay(_)) => "hello relay".into(),
        Event::Bye(_) => "bye quit".into(),

        // A person is shown these without asking, and a program has no use for them.
        Event::Welcome
        | Event::Intro(_)
        | Event::Board(_)
        | Event::Winnable
        | Event::Aside(_)
        | Event::Arena(ArenaEvent::Joined | ArenaEvent::Left { .. })
        | Event::WentBack { .. } => String::new(),
        Event::Table(TableEvent::Opened { .. } | TableEvent::Seated { .. } | TableEvent::Left) => {
            String::new()
        }

        // Any other event reaches a program as comments.
        _ => {
            text::render_for(event, Client::Bot).lines().map(|line| format!("# {line}\n")).collect()
        }
    }
}

fn standing_line(Standing { rank, name, score, .. }: &Standing) -> String {
    format!("standing {rank} {} {} {}\n", name.in_ascii(), score.wins, score.games)
}

/// Returns the sizes of the heaps, with commas between them.
fn heaps(position: &Position) -> Numbers<'_> {
    Numbers::commas(position.heaps())
}

/// Returns the heaps, and the most that may be taken in a game where that changes from move to
/// move.
fn heaps_and_max(position: &Position) -> String {
    match position.fibonacci_limit() {
        Some(max) => format!("{} max={max}", heaps(position)),
        None => heaps(position).to_string(),
    }
}

/// Returns the line that names a game and its rules, without the heaps that it starts with.
fn game_line(position: &Position) -> String {
    let rule = match position.rules() {
        Rules::TakeAway { takes, .. } => format!(" take={takes}"),
        Rules::Fibonacci { times } => format!(" times={times}"),
        Rules::Primes { .. } | Rules::Xor => String::new(),
    };
    let play =
        if position.rules().convention() == Convention::Normal { "normal" } else { "misere" };
    format!("game {}{rule} play={play}", position.variant().name)
}

/// Returns the line for an event of an exam. A right answer has none.
fn exam_line(event: &ExamEvent) -> String {
    match event {
        ExamEvent::Began { rules, .. } => game_line(rules),
        ExamEvent::Right { .. } => String::new(),
        ExamEvent::Missed(Miss { position, played, better }) => {
            let played = match *played {
                Some(play) => heaps(&position.after(play)).to_string(),
                None => "illegal".into(),
            };
            let better = heaps(&position.after(*better)).to_string();
            format!("miss {} played={played} better={better}", heaps_and_max(position))
        }
        ExamEvent::Ended { right, total, .. } => {
            format!("exam {} {right} {total}", if right == total { "pass" } else { "fail" })
        }
    }
}

/// Returns the word after `error`, by which a program tells the kinds of refusal apart.
fn error_code(refusal: &Refusal) -> &'static str {
    use Refusal::*;
    use SetupError::{Number, PrimesRange, TakeTooLarge, TimesRange, TooManyHeaps, TooManySticks};
    match refusal {
        Unreadable(ParseError::Line(BadLine::TooLong), _)
        | Unreadable(ParseError::Number(NumberError::TooLarge), _)
        | Setup(
            Number(NumberError::TooLarge)
            | PrimesRange
            | TakeTooLarge
            | TimesRange
            | TooManyHeaps
            | TooManySticks,
        )
        | Sticks { .. } => "limit",
        Illegal(..) | Setup(SetupError::NoFirstMove) => "illegal",
        Unreadable(..)
        | Usage(_)
        | Setup(_)
        | NoSuchLevel
        | NoSuchTopic
        | NoSuchLesson { .. }
        | NoSuchVersion
        | StrayCode
        | StrayKey
        | BadList(_)
        | ArenaLength
        | Lobby(LobbyError::BadName | LobbyError::ReservedName) => "syntax",
        Untimely(_) | NoGame | NothingToUndo | NothingToReview | NothingToRetry
        | NoMistakeThere | NoHelpNow | NoHelpInArena | CoachOff | NoWrongAnswer
        | NoHelpWithRule | OnlyForPeople | NoGoingBack | LessonsAreForPeople | Offline
        | Lobby(_) | NotAtTable | NoRematchWhileAway | Watching | LoggedIn(_) | NotTheirCode(_)
        | NotLoggedIn | NoRoster => "state",
        WrongCode(_) | UsedLink | StaffInFrame | WrongKey(_) | TooManyTries(_) | NotTeacher => {
            "denied"
        }
        UnsavedMarks { .. } | DatabaseGone | CannotLogIn(_) => "storage",
    }
}

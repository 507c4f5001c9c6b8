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

/// The event's lines, separated by LF. There may be none.
pub fn render(event: &Event) -> String {
    let lines = lines(event);
    // Programs are promised ASCII. A chosen name has a stand-in, but a login has none.
    if lines.is_ascii() { lines } else { lines.replace(|c: char| !c.is_ascii(), "_") }
}

fn lines(event: &Event) -> String {
    match event {
        Event::Hello => format!("hello {}", BOT_VERSION),
        Event::Began(start) => format!("{} start={}", game(start), heaps(start)),
        Event::Round(round, side) => {
            let who = match side {
                Some(side) if *side == Side::in_round(round.number) => "you".into(),
                Some(_) => "opponent".into(),
                None => Client::Bot.player(&round.player).name(),
            };
            format!("moved {who} {}", heaps(&round.after))
        }
        Event::Ended(Ending { side, outcome, .. }) => {
            let result = side
                .zip(outcome.winner)
                .map_or("none", |(own, winner)| if own == winner { "win" } else { "loss" });
            format!("end {result} {}", outcome.reason.name())
        }
        Event::GaveUp => "end loss resigned".into(),
        Event::Exam(event) => exam(event),
        Event::Arena(ArenaEvent::Over(FinalRank { rank, players, score })) => {
            format!("place {rank} {players} {} {}", score.wins, score.games)
        }
        Event::Arena(ArenaEvent::Standings(standings, _)) => {
            standings.rows.iter().map(standing).collect()
        }
        Event::Account(AccountEvent::Saved(mark)) => format!("saved {mark}"),
        Event::Account(AccountEvent::NotSaved(_) | AccountEvent::LoginOver { .. }) => {
            format!("error storage {}", text::words(event, Client::Bot).into_terminal_text())
        }
        Event::Refused(refusal) => {
            format!(
                "error {} {}",
                code(refusal),
                text::words(event, Client::Bot).into_terminal_text()
            )
        }
        Event::Ask(Question::Move(position)) => format!("turn {}", turn(position)),
        Event::Ask(Question::Wait(_)) => "wait".into(),
        Event::Ask(_) => "ready".into(),
        Event::Bye(CloseReason::Idle) => "bye idle".into(),
        Event::Bye(CloseReason::Shutdown) => "bye shutdown".into(),
        Event::Bye(CloseReason::WrongCodes | CloseReason::Kicked) => "bye limit".into(),
        Event::Bye(CloseReason::Relay(_)) => "hello relay".into(),
        Event::Bye(_) => "bye quit".into(),

        // What a person is shown without asking.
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
        _ => {
            text::render_for(event, Client::Bot).lines().map(|line| format!("# {line}\n")).collect()
        }
    }
}

fn standing(Standing { rank, name, score, .. }: &Standing) -> String {
    format!("standing {rank} {} {} {}\n", name.in_ascii(), score.wins, score.games)
}

fn heaps(position: &Position) -> Numbers<'_> {
    Numbers::commas(position.heaps())
}

fn turn(position: &Position) -> String {
    position
        .max()
        .map_or_else(|| heaps(position).to_string(), |max| format!("{} max={max}", heaps(position)))
}

fn game(position: &Position) -> String {
    let rule = match position.rules() {
        Rules::TakeAway { takes, .. } => format!(" take={takes}"),
        Rules::Fibonacci { times } => format!(" times={times}"),
        Rules::Primes { .. } | Rules::Xor => String::new(),
    };
    let play =
        if position.rules().convention() == Convention::Normal { "normal" } else { "misere" };
    format!("game {}{rule} play={play}", position.variant().name)
}

fn exam(event: &ExamEvent) -> String {
    match event {
        ExamEvent::Began { rules, .. } => game(rules),
        ExamEvent::Right { .. } => String::new(),
        ExamEvent::Missed(Miss { position, played, better }) => {
            let after = |play| heaps(&position.after(play)).to_string();
            format!(
                "miss {} played={} better={}",
                turn(position),
                played.map_or("illegal".into(), after),
                after(*better)
            )
        }
        ExamEvent::Ended { right, total, .. } => {
            format!("exam {} {right} {total}", if right == total { "pass" } else { "fail" })
        }
    }
}

fn code(refusal: &Refusal) -> &'static str {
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
        UnsavedMarks { .. } | OffRoster | CannotLogIn(_) => "storage",
    }
}

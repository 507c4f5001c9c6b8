//! Judges games that are written down, so that tests and the fuzzer need no running program.

use std::time::Duration;

use super::evidence::Evidence;
use super::referee::{Count, Referee};
use crate::check::Report;
use crate::check::read::Wording;
use crate::check::rules::HeapRules;
use crate::check::run::{ClockSeconds, Stop};
use crate::check::transcript::{Transcript, Turn, Typed};
use crate::check::verdict::Check;

/// Judges games by the classic rules. The games have an empty line between them, and the first only
/// teaches the wording.
pub fn replay(text: &str) -> Report {
    let rules = HeapRules::default();
    let mut games = text.split("\n\n");
    let wording = Wording::learn(&[transcript(games.next().unwrap_or_default())], &rules);
    let mut evidence = Evidence::new(&rules, None);
    evidence.add(games.map(|game| follow(game, &wording, &rules).finish()));
    Report::played(Check::ALL.map(|check| evidence.verdict(check)))
}

/// Follows one game. As in a real one, no move is made once the referee has no count.
pub fn follow<'a>(game: &str, wording: &'a Wording, rules: &'a HeapRules) -> Referee<'a> {
    let mut referee = Referee::new(wording, rules);
    for turn in transcript(game).turns {
        if referee.count == Count::Over {
            break;
        }
        referee.follow(&turn);
    }
    referee
}

/// Reads a game. A line such as `> 2` is typed, and the first of those is the start. A line such as
/// `[Ended]` says how the program stopped. It printed all the others.
pub fn transcript(game: &str) -> Transcript {
    let stops = [Stop::Ended, Stop::Crashed, Stop::Looping, Stop::Flooding, Stop::TimedOut];
    let mut turns = Vec::new();
    let mut turn = empty_turn(Typed::Nothing);
    for line in game.lines() {
        if let Some(stop) = stops.into_iter().find(|stop| line == format!("[{stop:?}]")) {
            turn.stop = stop;
            break;
        } else if let Some(number) =
            line.strip_prefix("> ").and_then(|digits| digits.parse::<i8>().ok())
        {
            let number = i64::from(number);
            let typed = if turns.is_empty() { Typed::Start(number) } else { Typed::Move(number) };
            turns.push(turn);
            turn = empty_turn(typed);
        } else {
            turn.text.extend([line, "\n"]);
        }
    }
    turns.push(turn);
    Transcript { turns }
}

/// Makes a turn in which nothing has been printed yet.
fn empty_turn(typed: Typed) -> Turn {
    Turn {
        typed,
        text: String::new(),
        answers: Vec::new(),
        stop: Stop::Waiting,
        time: Duration::ZERO,
        seconds: ClockSeconds::default(),
    }
}

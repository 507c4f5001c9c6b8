//! Judges games that are written down, so that tests and the fuzzer need no running program.

use std::time::Duration;

use super::evidence::Evidence;
use super::referee::Referee;
use crate::check::Report;
use crate::check::read::Wording;
use crate::check::run::Stop;
use crate::check::transcript::{Transcript, Turn, Typed};
use crate::check::verdict::Check;

/// The games have an empty line between them. The first only teaches the wording.
pub fn replay(text: &str) -> Report {
    let mut games = text.split("\n\n");
    let wording = Wording::learn(&[&transcript(games.next().unwrap_or_default())]);
    let evidence = Evidence { records: games.map(|game| follow(game, &wording).record).collect() };
    Report { verdicts: Check::ALL.map(|check| evidence.verdict(check)), obstacle: None }
}

/// As in a real game, no move is made once the referee has no pile.
pub fn follow<'a>(game: &str, wording: &'a Wording) -> Referee<'a> {
    let mut referee = Referee::new(wording);
    for turn in transcript(game).turns {
        if matches!(turn.typed, Typed::Move(_)) && referee.pile.is_none() {
            break;
        }
        referee.follow(&turn);
    }
    referee
}

/// A line such as `> 2` is typed, and the first of those is the start. A line such as `[Ended]`
/// says how the program stopped. It printed all the others.
pub fn transcript(game: &str) -> Transcript {
    use Stop::*;
    let (mut turns, time) = (Vec::new(), Duration::ZERO);
    let begin =
        |typed| Turn { typed, text: String::new(), answers: Vec::new(), stop: Waiting, time };
    let mut turn = begin(Typed::Nothing);
    for line in game.lines() {
        let stops = [Ended, Crashed, Looping, Flooding, TimedOut];
        if let Some(stop) = stops.into_iter().find(|stop| line == format!("[{stop:?}]")) {
            turn.stop = stop;
            break;
        } else if let Some(number) = line.strip_prefix("> ").and_then(|it| it.parse::<i8>().ok()) {
            let typed = if turns.is_empty() { Typed::Start } else { Typed::Move };
            turns.push(std::mem::replace(&mut turn, begin(typed(number.into()))));
        } else {
            turn.text.extend([line, "\n"]);
        }
    }
    turns.push(turn);
    Transcript { turns }
}

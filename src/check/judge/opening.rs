//! The first games: they teach us the program's wording, and show whether it uses the number of
//! sticks that it is given. Until the pile is confirmed, nothing else can be held against it.

use super::fault::{Doubt, Fault};
use super::plan::{Moves, Plan};
use crate::check::parallel;
use crate::check::read::{Fact, Player, Wording, asks_for_move, asks_for_number, is_refusal};
use crate::check::run::{Program, Stop, Unrunnable};
use crate::check::transcript::{Run, Transcript, Turn, Typed};
use crate::check::verdict::Check;

/// They are tried in pairs, since a right program may insist on a range. They lie too far apart
/// for one fixed pile to pass for two of them.
const STARTS: [&[i64]; 3] = [&[19, 13], &[31, 25], &[8, 50]];

pub enum Opening {
    Confirmed(Box<Confirmed>),
    Failed(Fault, Transcript),
    Unknown(Doubt, Transcript),
}

pub struct Confirmed {
    pub wording: Wording,
    /// The number that it took, or None if it shows a pile of its own choosing.
    pub start: Option<i64>,
    pub game: Transcript,
}

/// A few legal moves, with no referee.
struct Trial {
    game: Transcript,
    /// As far as this one game shows it.
    wording: Wording,
    /// The first pile after the start was typed, and in which turn.
    first_pile: Option<(i64, usize)>,
    uses_start: bool,
}

pub fn open(program: &Program) -> Result<Opening, Unrunnable> {
    let mut trials = Vec::new();
    for starts in STARTS {
        for trial in parallel::map(starts, 2, |&start| Trial::play(program, Some(start))) {
            trials.push(trial?);
        }
        let is_stuck = |trial: &Trial| !matches!(trial.last_stop(), Stop::Waiting | Stop::Ended);
        if used(&trials).len() >= 2 || trials.iter().all(is_stuck) {
            break;
        }
    }
    let games = used(&trials);
    let Some(&game) = games.first() else { return unconfirmed(program, &trials) };
    let (wording, start, game) = (Wording::learn(&games), game.start(), game.clone());
    Ok(Opening::Confirmed(Confirmed { wording, start, game }.into()))
}

/// The games in which the start was used. One alone may be chance: the program's fixed or random
/// pile may have been close to it.
fn used(trials: &[Trial]) -> Vec<&Transcript> {
    let (used, others): (Vec<_>, Vec<_>) = trials.iter().partition(|trial| trial.uses_start);
    let pile = |trial: &&Trial| trial.first_pile.map(|(pile, _)| pile);
    let other_piles = Vec::from_iter(others.iter().filter_map(pile));
    let is_chance = |own: i64| {
        other_piles
            .iter()
            .any(|other| other.abs_diff(own) <= 1 || other.abs_diff(other_piles[0]) > 1)
    };
    match used[..] {
        [only] if pile(&only).is_some_and(is_chance) => Vec::new(),
        _ => used.iter().map(|trial| &trial.game).collect(),
    }
}

/// Says why the program did not play the game that we asked for, if that is plain.
fn unconfirmed(program: &Program, trials: &[Trial]) -> Result<Opening, Unrunnable> {
    // A fixed pile may be the very one that was asked for, and that game would prove nothing.
    let trial @ Trial { game, first_pile, .. } =
        trials.iter().find(|trial| !trial.uses_start).unwrap_or(&trials[0]);
    let (greeting, stop) = (&game.turns[0], trial.last_stop());
    let unknown = |doubt| Ok(Opening::Unknown(doubt, game.clone()));
    let failed = |fault, turns| Ok(Opening::Failed(fault, game.first_turns(turns)));
    match stop {
        Stop::TimedOut => return unknown(Doubt::TimedOut),
        Stop::Waiting if game.turns.iter().all(|turn| turn.text.trim().is_empty()) => {
            return unknown(Doubt::NothingPrinted);
        }
        _ if game.has_choice() => return unknown(Doubt::Moves),
        _ => {}
    }
    let Some(typed) = game.start() else { return failed(Fault::Breaks(Check::Start, stop), 1) };
    let is_asked = asks_for_number(&greeting.text) && !asks_for_move(&greeting.text);
    if !is_asked && let Some(opening) = with_own_pile(program)? {
        return Ok(opening);
    }
    let always_stops =
        stop != Stop::Waiting && trials.iter().all(|trial| trial.last_stop() == stop);
    // Whatever the question was, even a menu, a small number should not break the program.
    let breaks_at_any_number = || -> Result<bool, Unrunnable> {
        Ok(always_stops
            && stop != Stop::Ended
            && Trial::play(program, Some(1))?.last_stop() == stop)
    };
    match *first_pile {
        Some((shown, turn))
            if (is_asked || turn == 1) && trials.iter().all(|trial| trial.first_pile.is_some()) =>
        {
            failed(Fault::WrongStart { typed, shown }, turn + 1)
        }
        _ if !is_asked && !breaks_at_any_number()? => unknown(Doubt::Moves),
        _ if always_stops && game.turns.len() == 2 => failed(Fault::Breaks(Check::Start, stop), 2),
        _ if always_stops && stop != Stop::Ended => {
            failed(Fault::Breaks(Check::Ends, stop), game.turns.len())
        }
        _ if trial.refuses_every_move() => failed(Fault::RefusesLegal { typed: 1, pile: typed }, 3),
        _ => unknown(Doubt::Moves),
    }
}

/// Tries whether the first number is a move. If the pile is known, the rest is still checked.
fn with_own_pile(program: &Program) -> Result<Option<Opening>, Unrunnable> {
    let trials = parallel::map(&[None; 3], 3, |&start| Trial::play(program, start));
    let trials = trials.into_iter().collect::<Result<Vec<_>, _>>()?;
    let mut wording = Wording::learn(&Vec::from_iter(trials.iter().map(|trial| &trial.game)));
    let read = |trial: &Trial, turn: usize| {
        wording.read(trial.game.turns.get(turn).map_or("", |turn| &turn.text))
    };
    let (greeting, answer) = (read(&trials[0], 0), read(&trials[0], 1));
    // As a start, the 1 that we typed would lead to neither of these.
    if answer.takes(Player::Computer).next().is_none() && answer.piles().all(|pile| pile <= 2) {
        return Ok(None);
    }
    let pile_before = |trial| {
        read(trial, 1).0.iter().find_map(|line| {
            match line.facts[..] {
                [Fact::Pile(from), Fact::Take(_, 1), Fact::Pile(to), ..] if from - 1 == to => {
                    Some(from)
                }
                _ => None,
            }
            .filter(|&from| read(trial, 1).piles().next() == Some(from))
        })
    };
    let first = pile_before(&trials[0]);
    wording.fixed_pile = first.filter(|_| trials.iter().all(|trial| pile_before(trial) == first));
    let game = trials[0].game.first_turns(2);
    Ok(Some(match greeting.piles().next().or(wording.fixed_pile) {
        Some(_) if wording.shows_piles => {
            Opening::Confirmed(Confirmed { wording, start: None, game }.into())
        }
        _ => Opening::Failed(Fault::IgnoresStart, game),
    }))
}

impl Trial {
    fn play(program: &Program, start: Option<i64>) -> Result<Self, Unrunnable> {
        // Few enough that the pile cannot run out.
        let moves: &[i64] = if start >= Some(13) { &[1, 2, 1] } else { &[1, 1] };
        let mut run = Run::new(program)?;
        for typed in
            start.map(Typed::Start).into_iter().chain(moves.iter().copied().map(Typed::Move))
        {
            if run.last().stop == Stop::Waiting {
                run.play(typed)?;
            }
        }
        let game = run.transcript;
        let wording = Wording::learn(&[&game]);
        let first_pile =
            game.turns.iter().zip(0..3).skip(1).find_map(|(turn, at)| {
                wording.read(&turn.text).piles().next().map(|pile| (pile, at))
            });
        let uses_start = match (start, first_pile) {
            // The computer may have begun, and a pile may be shown only after both have moved.
            (Some(start), Some((pile, turn))) => (0..=turn as i64 + 1).contains(&(start - pile)),
            // A program that shows no pile must end when ours runs out.
            (Some(_), None) if game.turns.len() > 2 && wording.shows_computer_takes => {
                let record = Plan { start, moves: Moves::Leave(0) }.play(program, &wording)?;
                record.has_stopped
            }
            _ => false,
        };
        Ok(Self { game, wording, first_pile, uses_start })
    }

    fn refuses_every_move(&self) -> bool {
        let [_, start, moves @ ..] = &self.game.turns[..] else { return false };
        let is_refused = |turn: &Turn| {
            let reading = self.wording.read(&turn.text);
            reading.piles().chain(reading.takes(Player::Computer)).next().is_none()
                && reading.0.iter().any(|line| is_refusal(&line.words))
        };
        asks_for_move(&start.text) && moves.len() > 1 && moves.iter().all(is_refused)
    }

    fn last_stop(&self) -> Stop {
        self.game.turns.last().map_or(Stop::Ended, |turn| turn.stop)
    }
}

//! A few legal moves with no referee, and what they show about how a game begins.

use std::time::Duration;

use crate::check::judge::Job;
use crate::check::judge::plan::{Moves, Plan};
use crate::check::read::{Fact, Player, Reading, Wording, offers_game, prompt_shape};
use crate::check::rules::HeapRules;
use crate::check::run::{Stop, Unrunnable};
use crate::check::transcript::{Run, Script, Transcript, Turn};

/// The moves of a trial, as far as the pile allows. They go up and down, as no tally does.
const MOVES: [i64; 4] = [1, 2, 1, 2];
/// A program that takes this long for every move is pausing for effect.
const PAUSE: Duration = Duration::from_millis(100);

/// The beginning of one game.
pub struct Trial {
    pub game: Transcript,
}

impl Trial {
    /// Starts the program, types the script and any `start`, and plays as many moves as cannot
    /// exhaust a pile of size `pile`.
    pub fn play(
        job: Job,
        script: &Script,
        start: Option<i64>,
        pile: i64,
    ) -> Result<Self, Unrunnable> {
        let mut run = Run::begin(job.program, script, start)?;
        for take in safe_moves(pile, job.rules) {
            if run.is_waiting() {
                run.play(take)?;
            }
        }
        Ok(Self { game: run.transcript })
    }

    /// Plays that many trials of a program that chooses its pile, which has at least that size.
    pub fn play_own_pile(
        job: Job,
        script: &Script,
        pile: i64,
        count: usize,
    ) -> Result<Vec<Self>, Unrunnable> {
        let at_once = 2;
        job.play_each(&vec![pile; count], at_once, |&pile| Self::play(job, script, None, pile))
    }

    /// Returns the size that is assumed for a pile of the program's own. It allows two moves.
    pub fn assumed_pile(job: Job) -> i64 {
        2 * job.rules.cycle() + 1
    }

    /// Whether the game was still going on after the first move.
    pub fn goes_on(&self) -> bool {
        self.moves().len() > 1
    }

    /// Returns the game without any turn that ended it, so that an ending is not taken for usual.
    /// The first move is always kept.
    fn without_ending(&self) -> Transcript {
        let (before, moves) = self.game.split_at_first_move();
        let Some((first, later)) = moves.split_first() else { return self.game.clone() };
        let usual_prompt = Wording::default().read(&first.text).prompt;
        let later_kept = later.iter().take_while(|turn| is_mid_game(turn, &usual_prompt)).count();
        self.game.first_turns(before.len() + 1 + later_kept)
    }

    /// Whether every move was answered slowly.
    pub fn is_slow(&self) -> bool {
        self.moves().iter().all(|turn| turn.time > PAUSE)
    }

    /// Works out the pile at the start, from the first one that was shown and the moves before it.
    pub fn pile_at_start(&self, wording: &Wording) -> Option<i64> {
        let (before, moves) = self.game.split_at_first_move();
        let mut taken = 0;
        for turn in before.last().into_iter().chain(moves.first()) {
            let facts: Vec<Fact> = wording.read(&turn.text).facts().collect();
            // "7 at start, you take 1" shows the pile before the move.
            if let [Fact::Pile(pile), Fact::Take(Some(Player::Person), _), ..] = facts[..] {
                return Some(pile + taken);
            }
            taken += turn.typed_move().unwrap_or(0);
            for fact in facts {
                match fact {
                    Fact::Take(Some(Player::Computer), sticks) => taken += sticks,
                    Fact::Pile(pile) => return Some(pile + taken),
                    _ => {}
                }
            }
        }
        None
    }

    /// Returns by how much the start that was typed exceeds the pile at the start.
    pub fn offset(&self, wording: &Wording) -> Option<i64> {
        Some(self.game.start()? - self.pile_at_start(wording)?)
    }

    /// Returns the pile at the start if it can be read, and otherwise the start that was typed.
    pub fn pile_or_start(&self, wording: &Wording) -> Option<i64> {
        self.pile_at_start(wording).or(self.game.start())
    }

    /// Whether the pile at the start can be read, and is exactly the one that was typed.
    pub fn uses_exact_start(&self, wording: &Wording) -> bool {
        self.offset(wording) == Some(0)
    }

    /// Whether the program seems to play with the number of sticks that was typed.
    pub fn uses_start(
        &self,
        job: Job,
        script: &Script,
        wording: &Wording,
    ) -> Result<bool, Unrunnable> {
        let Some(start) = self.game.start() else { return Ok(false) };
        if let Some(offset) = self.offset(wording) {
            // The program may miscount, and the computer may have moved without telling.
            let cycle = job.rules.cycle();
            let most = if wording.shows_computer_takes { cycle } else { 2 * cycle - 1 };
            return Ok((-cycle..=most).contains(&offset));
        }
        if !wording.shows_computer_takes {
            return Ok(false);
        }
        // A program that shows no pile must end when ours runs out.
        let plan = Plan { start: Some(start), moves: Moves::Leave(0) };
        let record = plan.play(job, script, wording)?;
        Ok(record.has_stopped || record.ending.is_some_and(|ending| ending.has_result))
    }

    /// Whether the program asked for the start again, or stopped at it.
    pub fn refuses_start(&self) -> bool {
        let [question, answer, ..] = &self.game.turns[..] else { return true };
        let prompt = prompt_shape(answer.parts()[0]);
        let stops_at_once = answer.stop != Stop::Waiting && answer.answers.is_empty();
        let asks_again = !prompt.is_empty() && prompt == prompt_shape(question.last_part());
        stops_at_once || asks_again
    }

    /// Whether what we typed as the first move was taken as one, and not as the answer to another
    /// question. It was if the same prompt comes again after a move, or if the move shows.
    pub fn begins_at_move_prompt(&self, wording: &Wording) -> bool {
        let (before, moves) = self.game.split_at_first_move();
        let Some(question) = before.last() else { return false };
        let Some(first) = moves.first() else { return false };
        let prompt = prompt_shape(question.last_part());
        let pile = wording.read(&question.text).piles().last().or(self.game.start());
        let readings: Vec<_> = moves.iter().map(|turn| wording.read(&turn.text)).collect();

        let first_pile = pile.or(readings[0].piles().max());
        let comes_again = readings.iter().any(|reading| {
            let has_effect = reading.has_computer_take()
                || reading.piles().any(|shown| Some(shown) != first_pile);
            has_effect && reading.prompt == prompt
        });
        let typed = first.typed_move().unwrap_or(0);
        comes_again || shows_move(&readings, typed, pile)
    }

    /// Whether the person moves first, and the computer answers.
    pub fn is_person_against_computer(&self, wording: &Wording) -> bool {
        let (before, moves) = self.game.split_at_first_move();
        let Some(question) = before.last() else { return false };
        let Some(first) = moves.first() else { return false };

        let opening = wording.read(&question.text);
        let has_computer_begun = opening.has_computer_take()
            || self.game.start().is_some_and(|start| opening.piles().any(|pile| pile < start));

        let answer = wording.read(&first.text);
        let tells_reply = answer.has_computer_take();
        let shows_reply = match (self.pile_or_start(wording), first.typed_move()) {
            (Some(pile), Some(typed)) => answer.piles().any(|shown| shown < pile - typed),
            _ => false,
        };

        // An answer may also have set the largest take, so that 2 is refused.
        let plays_every_move =
            moves.iter().all(|turn| wording.read(&turn.text).has_computer_take() == tells_reply);
        !has_computer_begun && (tells_reply || shows_reply) && plays_every_move
    }

    /// Returns the turns that begin with a move.
    pub fn moves(&self) -> &[Turn] {
        self.game.split_at_first_move().1
    }
}

/// Learns the program's wording from those trials.
pub fn learn<'a>(job: Job, trials: impl IntoIterator<Item = &'a Trial>) -> Wording {
    let games: Vec<_> = trials.into_iter().map(Trial::without_ending).collect();
    Wording::learn(&games, job.rules)
}

/// Whether the program waits after this turn, and not at an offer of another game.
fn is_mid_game(turn: &Turn, usual_prompt: &str) -> bool {
    let reading = Wording::default().read(&turn.text);
    let has_offer = reading.lines.last().is_some_and(|line| offers_game(&line.words));
    turn.stop == Stop::Waiting && (reading.prompt == usual_prompt || !has_offer)
}

/// Whether the first of these answers shows a move of that size being played from that pile.
fn shows_move(readings: &[Reading], typed: i64, pile: Option<i64>) -> bool {
    let first = &readings[0];
    if first.takes(Player::Person).next() == Some(typed) {
        return true;
    }
    if let Some(pile) = pile
        && let Some(lowest) = first.piles().min()
    {
        let between = pile - typed;
        match first.takes(Player::Computer).last() {
            // A pile that fell only once may have fallen by the computer's move, if that was as
            // large.
            Some(taken) => lowest == between - taken || lowest == between && taken != typed,
            None => {
                let shows_untold_reply = lowest < between && is_like_next(readings);
                let shows_only_move = lowest == between && readings.len() == 1;
                shows_untold_reply || shows_only_move
            }
        }
    } else {
        // With no pile to go by, the first turn must look like the second.
        first.has_computer_take() && is_like_next(readings)
    }
}

/// Whether the first two turns have lines of the same shapes.
fn is_like_next(readings: &[Reading]) -> bool {
    let [first, second, ..] = readings else { return false };
    first.lines.iter().map(|line| &line.shape).eq(second.lines.iter().map(|line| &line.shape))
}

/// Returns at least one move, and as many more as leave a stick whatever the computer takes.
///
/// By the classic rules, a pile of 7 gives the moves 1 and 1. A 2 as the second could let the
/// computer empty the pile.
fn safe_moves(mut pile: i64, rules: &HeapRules) -> Vec<i64> {
    let mut moves = Vec::new();
    for wanted in MOVES {
        let fitting = [wanted, 1].into_iter().find(|take| take + rules.largest_take() < pile);
        let take = match fitting {
            Some(take) => take,
            None if moves.is_empty() => 1,
            None => break,
        };
        moves.push(take);
        pile -= take + rules.largest_take();
    }
    moves
}

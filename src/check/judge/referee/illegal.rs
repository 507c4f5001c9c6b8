//! Judges the answer to an illegal move.
//!
//! A refusal may be a message, the prompt again, or silence, and a message may hold any number. So
//! it is judged by its effect: the next legal move must be played from the same pile.

use super::{Count, Referee};
use crate::check::judge::fault::{Fault, Illegal};
use crate::check::judge::record::{Finding, Proviso};
use crate::check::read::{Fact, Line, Player, Reading};
use crate::check::run::Stop;

impl Referee<'_> {
    /// Follows the turn after an illegal move, and returns the new count.
    pub(super) fn illegal(&mut self, illegal: Illegal, reading: &Reading, stop: Stop) -> Count {
        self.record.has_illegal_move = true;
        if stop.is_breakdown() {
            return self.convict(Fault::Breaks(illegal.check, stop));
        }
        let is_over = stop == Stop::Ended
            || reading.has_result() && self.offers_game(reading) && !self.asks_for_move(reading);
        let effect = Effect::of(illegal, reading);
        if is_over {
            let is_played = effect.is_played;
            let fault = if is_played { Fault::AcceptsIllegal } else { Fault::EndsAtIllegal };
            return self.convict(fault(illegal));
        }

        let fault = if effect.is_played { Fault::AcceptsIllegal } else { Fault::LosesTurn };
        // The program's usual lines tell a move of the computer, and no pile says otherwise.
        if effect.has_reply && (effect.has_other_pile || !self.wording.shows_piles) {
            return self.convict(fault(illegal));
        }
        if (effect.is_played || effect.has_other_pile) && self.unconfirmed.bad_refusal.is_none() {
            self.unconfirmed.bad_refusal = Some((fault(illegal), self.turns()));
        }
        self.unconfirmed.refused.push(illegal);
        self.unconfirmed.refusal_lines.extend(reading.new_lines().map(|line| line.shape.clone()));
        Count::Known(illegal.pile)
    }

    /// Ends the game with a fault of this very move. If an earlier illegal move already seemed to
    /// be played, that one is shown.
    fn convict(&mut self, fault: Fault) -> Count {
        let earlier = self.unconfirmed.bad_refusal.take();
        let (fault, turns) = earlier.unwrap_or((fault, self.turns()));
        self.record.findings.push(Finding { fault, turns, proviso: Proviso::None });
        Count::Over
    }
}

/// What the program's usual lines show after an illegal move.
struct Effect {
    /// It repeats the move with no word against it, or shows what that move leaves.
    is_played: bool,
    has_reply: bool,
    /// The last pile is not the one before the move.
    has_other_pile: bool,
}

impl Effect {
    fn of(Illegal { typed, pile, .. }: Illegal, reading: &Reading) -> Self {
        let usual: Vec<&Line> = reading.lines.iter().filter(|line| !line.is_new).collect();
        let facts: Vec<Fact> = usual.iter().flat_map(|line| line.facts.clone()).collect();
        let piles: Vec<i64> = usual.iter().flat_map(|line| line.piles()).collect();
        let is_repeated =
            facts.contains(&Fact::Take(Some(Player::Person), typed)) && !reading.has_refusal();
        let has_other_pile = piles.last().is_some_and(|&shown| shown != pile);
        let is_out_of_range = piles.iter().any(|shown| !(0..=pile).contains(shown));
        Self {
            is_played: is_repeated || has_other_pile && is_out_of_range,
            has_reply: facts
                .iter()
                .any(|fact| matches!(fact, Fact::Take(Some(Player::Computer), _))),
            has_other_pile,
        }
    }
}

//! Judges the answer to an illegal move.
//!
//! A refusal may be a message, the prompt again, or silence, and a message may hold any number. So
//! it is judged by its effect: the next legal move must be played from the same pile.

use super::{Count, Referee};
use crate::check::judge::fault::{Fault, Illegal};
use crate::check::read::{Fact, Line, Player, Reading};
use crate::check::run::Stop;

impl Referee<'_> {
    /// Judges the turn after an illegal move, and returns the new count.
    pub(super) fn judge_illegal_move(
        &mut self,
        illegal: Illegal,
        reading: &Reading,
        stop: Stop,
    ) -> Count {
        self.record.has_illegal_move = true;
        if stop.is_breakdown() {
            return self.end_at_illegal_move(Fault::Breaks(illegal.check, stop));
        }
        let has_left_game =
            reading.has_result() && self.offers_game(reading) && !self.asks_for_move(reading);
        let is_over = stop == Stop::Ended || has_left_game;
        let effect = Effect::read(illegal, reading);
        if is_over {
            let fault = if effect.is_played {
                Fault::AcceptsIllegal(illegal)
            } else {
                Fault::EndsAtIllegal(illegal)
            };
            return self.end_at_illegal_move(fault);
        }

        let fault = if effect.is_played {
            Fault::AcceptsIllegal(illegal)
        } else {
            Fault::LosesTurn(illegal)
        };
        // The program's usual lines tell a move of the computer, and no pile says otherwise.
        if effect.has_reply && (effect.has_other_pile || !self.wording.shows_piles) {
            return self.end_at_illegal_move(fault);
        }

        // The move counts as refused for now, and the next legal move will show whether it was.
        if (effect.is_played || effect.has_other_pile) && self.unconfirmed.bad_refusal.is_none() {
            self.unconfirmed.bad_refusal = Some(self.finding(fault));
        }
        self.unconfirmed.refused.push(illegal);
        self.unconfirmed.refusal_lines.extend(reading.new_lines().map(|line| line.shape.clone()));
        Count::Known(illegal.pile)
    }

    /// Ends the game with a fault of this very move. If an earlier illegal move already seemed to
    /// be played, that one is shown.
    fn end_at_illegal_move(&mut self, fault: Fault) -> Count {
        let earlier = self.unconfirmed.bad_refusal.take();
        self.record.findings.push(earlier.unwrap_or(self.finding(fault)));
        Count::Over
    }
}

/// What the program's usual lines show after an illegal move.
struct Effect {
    /// Whether the lines repeat the move with no word against it, or show a pile that no legal play
    /// could leave.
    is_played: bool,
    /// Whether the lines tell a move of the computer.
    has_reply: bool,
    /// Whether the last pile is not the one before the move.
    has_other_pile: bool,
}

impl Effect {
    /// Reads the effect of an illegal move. New lines are left out, as a refusal may hold any
    /// number.
    fn read(Illegal { typed, pile, .. }: Illegal, reading: &Reading) -> Self {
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

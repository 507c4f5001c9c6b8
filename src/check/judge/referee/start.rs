//! Finds the pile with which play begins, and judges how the game got there.

use super::{Count, Referee};
use crate::check::judge::doubt::Doubt;
use crate::check::judge::fault::Fault;
use crate::check::judge::record::{Proviso, TypedMove};
use crate::check::read::{Player, Reading};
use crate::check::run::Stop;
use crate::check::transcript::Turn;

impl Referee<'_> {
    /// Takes the pile from the last thing that a program says before it wants a number.
    pub(super) fn count_at_greeting(&mut self, turn: &Turn) -> Count {
        if self.wording.read(turn.last_part()).has_computer_take() {
            self.accuse(Fault::ComputerBegins);
        }
        match self.pile_before_play(None, turn) {
            Some(pile) if pile > 0 => Count::Known(pile),
            _ => Count::Unseen,
        }
    }

    /// Compares the pile with which play begins with the one that was asked for.
    pub(super) fn judge_start(&mut self, typed: i64, turn: &Turn) -> Count {
        // What came before the start was an example of play at most.
        self.record.findings.clear();
        if turn.stop != Stop::Waiting {
            return Count::Over;
        }
        let reading = self.wording.read(turn.last_part());
        let taken = reading.takes(Player::Computer).last();
        let after_computer = typed - taken.unwrap_or(0);
        let whole_turn = self.wording.read(&turn.text);
        self.record.is_start_confirmed =
            whole_turn.piles().any(|shown| shown == typed || shown == after_computer);

        let pile = self.pile_before_play(Some(typed), turn).unwrap_or(typed);
        let may_have_moved = taken.is_some() || !self.wording.shows_computer_takes;
        let is_one_move_short = self.rules.allows(typed, typed - pile);
        if may_have_moved && is_one_move_short {
            self.accuse(Fault::ComputerBegins);
        } else if pile != typed {
            // Either the pile or only the number that is shown is wrong. The game's end will tell.
            self.accuse_provided(
                Fault::WrongStart { typed, shown: pile },
                Proviso::NotPlayedAsTyped,
            );
            // If the computer's moves are told, they can be counted from the start that was typed.
            if self.wording.shows_computer_takes {
                self.record_doubt(Doubt::Diverged);
                return Count::Diverged(typed);
            }
        }
        Count::Known(pile)
    }

    /// Returns the pile at the person's first move, after any move of the computer.
    fn pile_before_play(&self, start: Option<i64>, turn: &Turn) -> Option<i64> {
        let reading = self.wording.read(turn.last_part());
        let lines = reading.lines.iter().filter(|line| !line.is_unread || line.has_move());
        let shown = lines.flat_map(|line| line.piles()).last();
        match reading.takes(Player::Computer).last() {
            // The only pile that we know is the one from before the computer's move.
            Some(taken) if shown.is_none() || !self.wording.shows_current_pile => {
                Some(shown.or(start)? - taken)
            }
            _ => shown,
        }
    }

    /// Takes the pile from the answer to the first move, which itself cannot be judged.
    pub(super) fn first_count(&mut self, typed: i64, reading: &Reading) -> Count {
        let Some(lowest) = reading.piles().min() else { return self.give_up(Doubt::Moves) };
        let taken = reading.takes(Player::Computer).last().unwrap_or(0);
        let pile = if self.wording.shows_current_pile { lowest } else { lowest - taken };
        self.record.moves.push(TypedMove { pile: pile + taken + typed, typed });
        if self.rules.allows(pile + taken, taken) {
            self.record_reply(pile + taken, taken);
        }
        Count::Known(pile)
    }
}

//! Judges a legal move, the computer's reply, and the piles that go with them.

use super::{Count, Referee};
use crate::check::judge::doubt::Doubt;
use crate::check::judge::fault::Fault;
use crate::check::judge::record::Proviso;
use crate::check::judge::round::{ComputerTurn, Round, shows};
use crate::check::read::{Claim, Fact, Player, Reading};
use crate::check::run::Stop;

impl Referee<'_> {
    /// Judges the turn after a legal move, and returns the new count.
    pub(super) fn judge_legal_move(
        &mut self,
        pile: i64,
        typed: i64,
        reading: &Reading,
        stop: Stop,
    ) -> Count {
        let mut round = Round::new(pile, typed, reading, self.wording, self.rules);
        let is_over = self.is_over(&round, stop);

        // Was the move played from the referee's pile?
        if self.record.played.is_empty() && self.objections() == 0 && round.proves_pile() {
            self.record.is_start_confirmed = true;
        }
        if round.continues_count() {
            self.confirm();
        } else if let Some(shown) = round.lowest_pile()
            && self.has_unconfirmed_refusal()
        {
            return self.end_with(Fault::GoesOnFrom { pile, shown });
        }

        // Was it played as it was typed?
        if !is_over && round.is_unplayed() {
            return self.judge_unplayed_move(&round);
        }
        match round.other_move() {
            Some(0) => {
                let fault = Fault::RefusesLegal { typed, pile };
                self.accuse_provided(fault, Proviso::NeverPlayed(typed));
                return Count::Over;
            }
            Some(played) => return self.end_with(Fault::PlaysOther { typed, played }),
            None => {}
        }
        if let Some(played) = round.unchecked_echo() {
            // The count follows the program's word, so that the game's end can confirm it.
            self.suspect(Fault::PlaysOther { typed, played });
            round = Round::new(pile, played, reading, self.wording, self.rules);
        }

        // Did the program make a further move for the person?
        match round.left_after_unasked_move() {
            // A program that still waits may yet ask for that move. In the misère game, a forced
            // last stick is judged with the ending.
            Some(0) if !is_over || self.rules.last_stick_loses() => {}
            Some(0) => return self.give_up(Doubt::LastStickIsForced),
            Some(_) => return self.end_with(Fault::MovesForPerson),
            None => {}
        }

        self.unconfirmed.played.push(round.typed);
        self.judge_rest_of_round(&round, is_over, stop)
    }

    /// Judges what follows the person's move: the computer's reply, the piles, and any ending.
    fn judge_rest_of_round(&mut self, round: &Round, is_over: bool, stop: Stop) -> Count {
        if round.between <= 0 {
            return self.judge_persons_last_move(round, stop);
        }
        let Some(taken) = self.judge_computers_move(round, stop) else { return Count::Over };
        let left = round.between - taken;
        if !self.check_sums(round, taken) {
            return self.diverge(round, stop);
        }
        if left <= 0 {
            self.judge_computers_last_move(round, taken, stop)
        } else if is_over {
            self.judge_early_end(round, left, stop)
        } else {
            self.look_for_early_result(round.reading);
            Count::Known(left)
        }
    }

    /// Whether the program has stopped, or has left the game for its menu.
    pub(super) fn is_over(&self, round: &Round, stop: Stop) -> bool {
        let reading = round.reading;
        let has_left_game = reading.has_result()
            || round.computer_turn() == ComputerTurn::Nothing
                && !self.asks_for_move(reading)
                && !self.repeats_prompt(reading);
        stop != Stop::Waiting || round.restarts || has_left_game && self.offers_game(reading)
    }

    /// Ends a game in which nothing shows that a legal move was played.
    fn judge_unplayed_move(&mut self, round: &Round) -> Count {
        let reading = round.reading;
        if !self.wording.shows_piles && !self.wording.shows_computer_takes {
            return self.give_up(Doubt::Moves);
        }
        let proviso = if reading.has_unread() && !reading.has_refusal() {
            Proviso::KnownRefusal(reading.unread().map(|line| line.shape.clone()).collect())
        } else {
            Proviso::None
        };
        self.accuse_provided(Fault::RefusesLegal { typed: round.typed, pile: round.pile }, proviso);
        Count::Over
    }

    /// Judges the computer's move, and returns how many it took if the game can be followed.
    fn judge_computers_move(&mut self, round: &Round, stop: Stop) -> Option<i64> {
        let pile = round.between;
        let taken = match round.computer_turn() {
            ComputerTurn::Takes(taken) => taken,
            ComputerTurn::TakesAgain(taken) => {
                self.suspect(Fault::MovesTwice);
                return Some(taken);
            }
            ComputerTurn::Nothing if self.is_over(round, stop) => {
                self.judge_hidden_last_move(round, stop)?
            }
            ComputerTurn::Nothing => return self.judge_skipped_turn(round),
        };
        // A take of more than is left ends the game, and is judged with the ending.
        let is_ever_legal = self.rules.allows(self.rules.largest_take(), taken);
        if !is_ever_legal {
            self.suspect_computer(Fault::IllegalTake { taken, pile });
        }
        self.record_reply(pile, taken);
        Some(taken)
    }

    /// Judges a turn without a move of the computer, after which the game went on. Returns a take
    /// of 0 if the computer seems not to have moved, and `None` if its move may just be unread.
    fn judge_skipped_turn(&mut self, round: &Round) -> Option<i64> {
        let reading = round.reading;
        let would_have_told = self.wording.shows_computer_takes && !reading.has_unread();
        let is_pile_same = self.wording.shows_current_pile
            && round.lowest_pile() == Some(round.between)
            && self.asks_for_move(reading);
        if !would_have_told && !is_pile_same {
            let doubt = if self.asks_for_move(reading) { Doubt::Moves } else { Doubt::Unanswered };
            self.record_doubt(doubt);
            return None;
        }
        self.suspect_computer(Fault::SkipsTurn { pile: round.between });
        Some(0)
    }

    /// Compares the piles that were shown with the moves, given that the computer took that many.
    /// Returns whether the count can still be trusted: nothing is wrong, or at least the last pile
    /// is right.
    pub(super) fn check_sums(&mut self, round: &Round, taken: i64) -> bool {
        let left = round.between - taken;
        let is_count_shown = round.lowest_pile().is_some_and(|lowest| shows(lowest, left));
        if is_count_shown {
            self.confirm();
        }
        if taken != 0 && round.lowest_pile() != Some(left) {
            self.record.unchecked_turns.push(self.turns());
        }
        let Some(fault) = round.miscount(taken) else {
            if round.has_doubtful_pile() {
                self.record_doubt(Doubt::UnreadNumbers);
            }
            return true;
        };
        self.accuse(fault);
        is_count_shown
    }

    /// Goes on by the moves alone, after the piles that were shown have stopped adding up.
    fn diverge(&mut self, round: &Round, stop: Stop) -> Count {
        self.record_doubt(Doubt::Diverged);
        // The illegal move may have been played after all, so the moves give no count either.
        if self.has_unconfirmed_refusal() {
            return Count::Over;
        }
        self.unconfirmed.replies.clear();
        self.follow_moves(round.pile, round.typed, round.reading, stop)
    }

    /// Follows a turn after the counts have diverged. Nothing is judged, unless the game ends just
    /// as the moves say it should. That is a second reading, which confirms who took the last
    /// stick.
    pub(super) fn follow_moves(
        &mut self,
        pile: i64,
        typed: i64,
        reading: &Reading,
        stop: Stop,
    ) -> Count {
        if !self.rules.allows(pile, typed) {
            return Count::Over;
        }
        let round = Round::new(pile, typed, reading, self.wording, self.rules);
        let (last_taker, left) = match round.told_take() {
            Some(taken) if round.between > 0 => (Player::Computer, round.between - taken),
            None if round.between == 0 => (Player::Person, 0),
            _ => return Count::Over,
        };
        let is_over = self.is_over(&round, stop);
        if left > 0 && !is_over {
            self.unconfirmed.played.push(typed);
            return Count::Diverged(left);
        }
        if left == 0 && is_over {
            self.record.played.append(&mut self.unconfirmed.played);
            self.judge_result(&round, last_taker);
            self.record.has_stopped = matches!(stop, Stop::Ended | Stop::Waiting);
        }
        Count::Over
    }

    /// Objects to a result that comes while the game goes on.
    fn look_for_early_result(&mut self, reading: &Reading) {
        match reading.lines.iter().filter_map(|line| line.claim).max() {
            Some(Claim::Bare) if self.asks_for_move(reading) => self.suspect(Fault::EarlyResult),
            Some(Claim::Bare | Claim::Qualified) => self.record_doubt(Doubt::EarlyResult),
            Some(Claim::Forecast) | None => {}
        }
    }

    /// Judges a game that is over although no move of the computer was shown. Some programs do not
    /// show the move that ends the game, so this returns the whole pile if the computer may have
    /// taken it. Otherwise it records why the game cannot be followed, and returns `None`.
    fn judge_hidden_last_move(&mut self, round: &Round, stop: Stop) -> Option<i64> {
        let pile = round.between;
        let reading = round.reading;
        let winner_if_taken = self.rules.winner(Player::Computer);
        let names_other_winner = reading.says(Fact::Wins(!winner_if_taken));
        let is_all_read = self.wording.shows_computer_takes && !reading.has_unread();
        let may_have_moved = if names_other_winner {
            // The result may just be wrong, if the program does not tell the computer's moves.
            !self.wording.shows_computer_takes && !self.rules.last_stick_loses()
        } else {
            reading.has_result() || !is_all_read && matches!(stop, Stop::Ended | Stop::Waiting)
        };
        if may_have_moved && self.rules.allows(pile, pile) {
            return Some(pile);
        }
        // In the misère game, the computer may have left one stick for the person without a word.
        let may_have_left_one = self.rules.last_stick_loses() && self.rules.allows(pile, pile - 1);
        if may_have_left_one && names_other_winner {
            self.record_doubt(Doubt::LastStickIsForced);
            return None;
        }
        self.check_sums(round, 0);
        self.judge_early_end(round, pile, stop);
        None
    }
}

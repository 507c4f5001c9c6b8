//! Judges the turn in which a game ends, or should end.

use super::{Count, Referee};
use crate::check::judge::doubt::Doubt;
use crate::check::judge::fault::Fault;
use crate::check::judge::record::{Ending, Proviso};
use crate::check::judge::round::{ComputerTurn, Round};
use crate::check::read::{Fact, Line, Player};
use crate::check::run::Stop;
use crate::check::verdict::Check;

impl Referee<'_> {
    /// Judges the turn in which the person emptied the pile.
    pub(super) fn judge_persons_last_move(&mut self, round: &Round, stop: Stop) -> Count {
        if round.told_take().is_some() {
            self.accuse(Fault::MovesAtZero);
        } else {
            if self.is_over(round, stop) {
                self.confirm_by_ending();
            }
            self.check_sums(round, 0);
        }
        self.judge_result(round, Player::Person);
        self.expect_stop(round, stop)
    }

    /// Judges the turn in which the computer took all that was left, or more.
    pub(super) fn judge_computers_last_move(
        &mut self,
        round: &Round,
        taken: i64,
        stop: Stop,
    ) -> Count {
        if self.is_over(round, stop) {
            self.confirm_by_ending();
        }
        let pile = round.between;
        if taken == pile {
            self.judge_result(round, Player::Computer);
        } else if matches!(round.computer_turn(), ComputerTurn::Takes(_)) {
            // A pile below 0 proves the move. Without one, a line may say that it took fewer.
            let unread = round.reading.unread().filter(|line| !line.has_result());
            let proviso = if round.is_take_shown_twice(taken) {
                Proviso::None
            } else {
                Proviso::UsualEnding(shapes(unread))
            };
            self.accuse_provided(Fault::IllegalTake { taken, pile }, proviso);
            // If no pile shows that the move was played, the program may rightly think that sticks
            // are left.
            let is_empty_shown = round.lowest_pile().is_some_and(|lowest| lowest <= 0);
            if !is_empty_shown && !self.is_over(round, stop) {
                return Count::Over;
            }
        }
        self.expect_stop(round, stop)
    }

    /// Judges a game that is over while `pile` sticks are left.
    pub(super) fn judge_early_end(&mut self, round: &Round, pile: i64, stop: Stop) -> Count {
        if stop.is_breakdown() {
            return self.end_with(Fault::Breaks(Check::Ends, stop));
        }
        let has_moved = round.computer_turn() != ComputerTurn::Nothing;
        // Whoever faces one stick in the misère game has lost, and need not be made to take it.
        if pile == 1 && self.rules.last_stick_loses() {
            self.confirm_by_ending();
            self.record_doubt(Doubt::LastStickIsForced);
            // The last stick falls to the player whose turn it would be.
            let last_taker = if has_moved { Player::Person } else { Player::Computer };
            self.judge_result(round, last_taker);
            return self.expect_stop(round, stop);
        }
        let is_computers_result =
            round.reading.says(Fact::Wins(self.rules.winner(Player::Computer)));
        let may_be_hidden_move = !has_moved && (is_computers_result || !round.reading.has_result());
        let proviso = if may_be_hidden_move { Proviso::LastMoveIsShown } else { Proviso::None };
        self.accuse_provided(Fault::EndsEarly { pile }, proviso);
        Count::Over
    }

    /// Compares the result that the program gives with the true one, and records the ending. After
    /// an unconfirmed refusal it does neither, since the count may be wrong.
    pub(super) fn judge_result(&mut self, round: &Round, last_taker: Player) {
        if self.has_unconfirmed_refusal() {
            return;
        }
        let reading = round.reading;
        let winner = self.rules.winner(last_taker);
        let results: Vec<&Line> = reading.lines.iter().filter(|line| line.has_result()).collect();
        if reading.says(Fact::Wins(!winner)) {
            if reading.says(Fact::Wins(winner)) {
                self.accuse(Fault::TwoWinners(last_taker));
            } else {
                let names_winner = results.iter().any(|line| line.names.contains(&winner));
                let proviso = if names_winner { Proviso::ReadInContrast } else { Proviso::None };
                self.accuse_provided(Fault::WrongWinner(last_taker), proviso);
            }
        }
        // "You took the last stick" says who won, unless other words may say the opposite.
        let is_taker_named = reading.says(Fact::TakesLast(last_taker)) && !reading.has_unread();
        self.record.ending = Some(Ending {
            last_taker,
            is_move_hidden: last_taker == Player::Computer
                && round.computer_turn() == ComputerTurn::Nothing,
            has_result: reading.has_result() || is_taker_named && winner == last_taker,
            new_lines: shapes(reading.new_lines()),
            result_lines: shapes(results.into_iter()),
            unread: reading.unread().map(|line| line.text.clone()).collect(),
        });
    }

    /// Checks that the program stops, or offers another game, now that the pile is empty.
    fn expect_stop(&mut self, round: &Round, stop: Stop) -> Count {
        let reading = round.reading;
        if stop.is_breakdown() {
            self.end_with(Fault::Breaks(Check::Ends, stop))
        } else if stop == Stop::Ended || round.restarts || self.offers_game(reading) {
            self.record.has_stopped = true;
            Count::Over
        } else if self.asks_for_move(reading) {
            self.end_with(Fault::PlaysOn)
        } else {
            self.give_up(Doubt::LastQuestion)
        }
    }
}

/// Returns the shape of each line.
fn shapes<'a>(lines: impl Iterator<Item = &'a Line>) -> Vec<String> {
    lines.map(|line| line.shape.clone()).collect()
}

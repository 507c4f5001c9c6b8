//! Checks that the numbers of one round add up.

use super::{ComputerTurn, Round, shows};
use crate::check::judge::fault::Fault;
use crate::check::read::{Fact, Line, Player};

impl Round<'_> {
    /// Returns what does not add up, given that the computer took that many.
    pub fn miscount(&self, taken: i64) -> Option<Fault> {
        if let Some(mover) = self.misnamed {
            return Some(Fault::WrongMover(mover));
        }
        if let Some(shown) = self.echo.filter(|&echo| echo != self.typed) {
            return Some(Fault::WrongTake { typed: self.typed, shown });
        }
        if matches!(self.computer_turn(), ComputerTurn::TakesAgain(_)) {
            return None;
        }

        let left = self.between - taken;
        if let Some(fault) = self.lines.iter().find_map(|line| self.wrong_sum(line, left)) {
            return Some(fault);
        }
        let shown = self.wrong_pile(left).or_else(|| self.stale_pile(left))?;
        Some(Fault::WrongPile { shown, piles: self.true_piles(left) })
    }

    /// Whether a number may be a wrong pile, or may be something else.
    pub fn has_doubtful_pile(&self) -> bool {
        let repeats_pile = self.lines.iter().any(|line| self.repeats_pile_after_move(line));
        !self.strays.is_empty() || repeats_pile && !self.piles.contains(&self.between)
    }

    /// Whether the line tells the person's move, and then the pile from before it in a clause of
    /// its own. "You take 2, and there are 7" is stale, but "you take 2, from 7" is not.
    fn repeats_pile_after_move(&self, line: &Line) -> bool {
        line.facts == [Fact::Take(Some(Player::Person), self.typed), Fact::Pile(self.pile)]
            && line.separate_pile.is_some()
    }

    /// Returns the three piles of a round that ends with `left` sticks, in order.
    fn true_piles(&self, left: i64) -> [i64; 3] {
        [self.pile, self.between, left]
    }

    /// Returns the fault of a line that has a pile, a move and another pile that do not add up. The
    /// round ends with `left` sticks.
    fn wrong_sum(&self, line: &Line, left: i64) -> Option<Fault> {
        let [Fact::Pile(before), Fact::Take(Some(taker), taken), Fact::Pile(after)] =
            line.facts[..]
        else {
            return None;
        };
        // "4 are left after you took 1 of 5."
        let is_backwards = after - taken == before && self.true_piles(left).contains(&after);
        // The line may hold the computer's move too, in words that we do not know.
        let has_both_moves = taker == Player::Person
            && self.told_takes.is_empty()
            && before == self.pile
            && after == left;
        // "5 are left, and the computer takes 2 of the 5."
        let repeats_pile = taker == Player::Computer
            && before == self.between
            && after == self.between
            && self.lowest_pile() == Some(left);
        let adds_up = shows(after, before - taken);
        // The numbers in a new line may be anything, so they need not add up.
        if line.is_new || adds_up || is_backwards || has_both_moves || repeats_pile {
            return None;
        }
        Some(Fault::WrongSum { before, taken, after })
    }

    /// Finds a pile that the round never had, or an earlier one where the last should be.
    fn wrong_pile(&self, left: i64) -> Option<i64> {
        let is_last_shown = self.lowest_pile() == Some(left);
        // A stray number counts as a pile if its line tells a move, or if it has only the usual
        // words and stands in for the last pile.
        let stray_piles = self
            .strays
            .iter()
            .filter(|stray| stray.line.has_move() || !stray.line.is_unread && !is_last_shown)
            .map(|stray| stray.number);
        for shown in self.piles.iter().copied().chain(stray_piles) {
            if !self.true_piles(left).iter().any(|&pile| shows(shown, pile)) {
                return Some(shown);
            }
        }

        let must_show_last = self.wording.shows_current_pile
            && self.reading.new_lines().next().is_none()
            && left > 0;
        if must_show_last && !is_last_shown { self.lowest_pile() } else { None }
    }

    /// Finds a move that is followed by words for what is left, and by the pile from before it.
    fn stale_pile(&self, left: i64) -> Option<i64> {
        // The pile after the latest move that was told, and a stale one that has been given for it.
        let mut current = self.pile;
        let mut stale = None;
        for line in self.lines.iter().filter(|line| !line.is_new) {
            for (at, &fact) in line.facts.iter().enumerate() {
                match fact {
                    // The computer moves before a stale pile for the person's move was put right.
                    Fact::Take(Some(Player::Computer), _)
                        if current == self.between && stale.is_some() =>
                    {
                        return stale;
                    }
                    Fact::Take(Some(Player::Computer), _) => current = left,
                    Fact::Take(Some(Player::Person), _) => {
                        current = current.min(self.between);
                        stale = None;
                    }
                    // A pile that is up to date puts a stale one right.
                    Fact::Pile(shown) if shown <= current.max(0) => stale = None,
                    Fact::Pile(shown) if says_left(line, at) => stale = Some(shown),
                    _ => {}
                }
            }
        }
        stale
    }
}

/// Whether that fact of the line is worded as what is left now.
fn says_left(line: &Line, index: usize) -> bool {
    line.separate_pile.is_some_and(|pile| pile.index == index && pile.says_left)
}

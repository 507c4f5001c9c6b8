//! Checks that the numbers of one round add up.

use super::{Answer, Round, shows};
use crate::check::judge::fault::Fault;
use crate::check::read::{Fact, Line, Player};

impl Round<'_> {
    /// Returns what does not add up, given that the computer took that many.
    pub fn miscount(&self, taken: i64) -> Option<Fault> {
        let piles = [self.pile, self.between, self.between - taken];
        if let Some(mover) = self.misnamed {
            return Some(Fault::WrongMover(mover));
        }
        if let Some(shown) = self.echo.filter(|&echo| echo != self.typed) {
            return Some(Fault::WrongTake { typed: self.typed, shown });
        }
        if matches!(self.answer(), Answer::TakesAgain(_)) {
            return None;
        }
        let wrong_sum = self.lines.iter().find_map(|line| self.wrong_sum(line, piles));
        let wrong_pile = self.wrong_pile(piles).or_else(|| self.stale_pile(piles));
        wrong_sum.or(wrong_pile.map(|shown| Fault::WrongPile { shown, piles }))
    }

    /// Whether a number may be a wrong pile, or may be something else.
    pub fn has_doubtful_pile(&self) -> bool {
        // "You take 2, and there are 7" is stale, but "you take 2, from 7" is not.
        let repeats_pile = |line: &&Line| {
            line.facts == [Fact::Take(Some(Player::Person), self.typed), Fact::Pile(self.pile)]
                && line.separate_pile.is_some()
        };
        !self.strays.is_empty()
            || self.lines.iter().any(repeats_pile) && !self.piles.contains(&self.between)
    }

    /// Checks a line that has a pile, a move and another pile.
    fn wrong_sum(&self, line: &Line, piles: [i64; 3]) -> Option<Fault> {
        let [Fact::Pile(before), Fact::Take(Some(taker), taken), Fact::Pile(after)] =
            line.facts[..]
        else {
            return None;
        };
        // "4 are left after you took 1 of 5."
        let is_backwards = after - taken == before && piles.contains(&after);
        // The line may hold the computer's move too, in words that we do not know.
        let has_both_moves = taker == Player::Person
            && self.told.is_empty()
            && [before, after] == [piles[0], piles[2]];
        // "5 are left, and the computer takes 2 of the 5."
        let repeats_pile = taker == Player::Computer
            && [before, after] == [piles[1]; 2]
            && self.lowest_pile() == Some(piles[2]);
        let adds_up = line.is_new || shows(after, before - taken);
        if adds_up || is_backwards || has_both_moves || repeats_pile {
            return None;
        }
        Some(Fault::WrongSum { before, taken, after })
    }

    /// Finds a pile that the round never had, or an earlier one where the last should be.
    fn wrong_pile(&self, piles: [i64; 3]) -> Option<i64> {
        // A stray number counts as a pile if its line tells a move, or if it has only the usual
        // words and stands in for the last pile.
        let is_last_shown = self.lowest_pile() == Some(piles[2]);
        let strays = (self.strays.iter())
            .filter(|(_, line)| line.has_move() || !line.is_unread && !is_last_shown);
        let mut shown = self.piles.iter().copied().chain(strays.map(|&(shown, _)| shown));
        let foreign = shown.find(|&shown| !piles.iter().any(|&pile| shows(shown, pile)));
        let must_show_last = self.wording.shows_current_pile
            && self.reading.new_lines().next().is_none()
            && piles[2] > 0;
        foreign.or(self.lowest_pile().filter(|&lowest| must_show_last && lowest != piles[2]))
    }

    /// Finds a move that is followed by words for what is left, and by the pile from before it.
    fn stale_pile(&self, [pile, between, after]: [i64; 3]) -> Option<i64> {
        // The pile after the latest move that was told, and a stale one that has been given for it.
        let mut current = pile;
        let mut stale = None;
        for line in self.lines.iter().filter(|line| !line.is_new) {
            for (at, &fact) in line.facts.iter().enumerate() {
                match fact {
                    Fact::Take(Some(Player::Computer), _)
                        if current == between && stale.is_some() =>
                    {
                        return stale;
                    }
                    Fact::Take(Some(Player::Computer), _) => current = after,
                    Fact::Take(Some(Player::Person), _) => {
                        current = current.min(between);
                        stale = None;
                    }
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

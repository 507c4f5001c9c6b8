//! What a program's answer to one legal move says about that move and the computer's reply.

use super::fault::Fault;
use crate::check::read::{Fact, Line, Player, Reading, Wording};

pub struct Round<'a> {
    pub pile: i64,
    pub typed: i64,
    /// The pile after the person's move.
    pub between: i64,
    /// What the computer took, by the program's words or else by its piles.
    pub reply: Option<i64>,
    pub reading: &'a Reading,
    piles: Vec<i64>,
    /// Whose moves the lines really tell, in order.
    takes: Vec<(Player, i64)>,
    /// Whose move was shown as the other's.
    misnamed: Option<Player>,
    wording: &'a Wording,
}

impl<'a> Round<'a> {
    pub fn new(pile: i64, typed: i64, reading: &'a Reading, wording: &'a Wording) -> Self {
        let (between, piles, takes) = (pile - typed, Vec::new(), Vec::new());
        let mut round = Self {
            pile,
            typed,
            between,
            reply: None,
            reading,
            piles,
            takes,
            misnamed: None,
            wording,
        };
        for line in &reading.0 {
            round.add_takes(line);
            // In a new line, a number that fits no move is more likely misread than wrong.
            let fits = |shown: &i64| *shown == pile || (between - 2..=between).contains(shown);
            let piles =
                line.piles().filter(|shown| wording.shows_piles && (!line.is_new || fits(shown)));
            round.piles.extend(piles);
        }
        let said = round.replies().last();
        // "It picks 2. There is only one, so it takes the last stick."
        let takes_last = reading.says(Fact::TakesLast(Player::Computer))
            && (said.is_none() || reading.has_refusal());
        let last = (takes_last && between > 0).then_some(between);
        let fall = round.lowest_pile().map(|lowest| between - lowest).filter(|&fall| fall > 0);
        Self { reply: last.or(said).or(fall), ..round }
    }

    fn add_takes(&mut self, line: &Line) {
        // The numbers of a line may prove who moved, whatever name it has.
        let proven = match (&line.facts[..], &self.takes[..]) {
            (&[Fact::Pile(from), Fact::Take(_, taken), Fact::Pile(to)], []) => {
                (from == self.pile && from - taken == to).then_some(Player::Person)
            }
            (
                &[Fact::Take(_, taken @ 1..), Fact::Pile(to)]
                | &[Fact::Pile(_), Fact::Take(_, taken @ 1..), Fact::Pile(to)],
                [(Player::Person, _)],
            ) => (self.between - taken == to).then_some(Player::Computer),
            _ => None,
        };
        for fact in &line.facts {
            let Fact::Take(named, taken) = *fact else { continue };
            self.misnamed = self.misnamed.or(proven.filter(|&mover| named == Some(!mover)));
            let Some(mover) = proven.or(named) else { continue };
            // A new line may be advice such as "you have to take 1", or a summary of the game.
            let is_expected = match mover {
                Player::Person => !self.takes.is_empty(),
                Player::Computer => {
                    self.between > 0
                        && (self.replies().next().is_none() || self.reading.has_refusal())
                }
            };
            if !line.is_new || is_expected {
                self.takes.push((mover, taken));
            }
        }
    }

    fn replies(&self) -> impl Iterator<Item = i64> {
        self.takes.iter().filter(|take| take.0 == Player::Computer).map(|take| take.1)
    }

    pub fn lowest_pile(&self) -> Option<i64> {
        self.piles.iter().copied().min()
    }

    /// The person's move as the program repeats it.
    fn echo(&self) -> Option<i64> {
        self.takes.first().filter(|take| take.0 == Player::Person).map(|take| take.1)
    }

    pub fn is_unplayed(&self) -> bool {
        self.reply.is_none()
            && self.piles.iter().all(|&shown| shown == self.pile)
            && !self.reading.has_result()
            && (self.echo().is_none() && self.wording.shows_piles || self.reading.has_refusal())
    }

    /// What was played for the person, if that is not what they typed.
    pub fn other_move(&self) -> Option<i64> {
        let first_fall = self.piles.iter().map(|shown| self.pile - shown).find(|&fall| fall > 0);
        // A fall of 2 after a move of 1 is right if it is the only pile, and holds both moves.
        let has_later_pile = self.lowest_pile().is_some_and(|lowest| self.pile - lowest > 2);
        match (self.echo().filter(|&echo| echo != self.typed), first_fall) {
            (Some(echo), _)
                if self.lowest_pile() == self.reply.map(|taken| self.pile - echo - taken) =>
            {
                Some(echo)
            }
            (_, Some(fall)) if fall == self.typed => None,
            (Some(echo), _) => Some(echo),
            (None, Some(1)) => Some(1),
            (None, Some(2)) if has_later_pile && self.two_replies().is_none() => Some(2),
            _ => None,
        }
    }

    pub fn plays_last_stick_for_person(&self) -> bool {
        let is_said = self.reading.says(Fact::TakesLast(Player::Person))
            || matches!(self.takes[..], [.., (Player::Computer, _), (Player::Person, 1)]);
        is_said && self.reply == Some(self.between - 1)
    }

    /// Their sum. Only the pile can tell two moves from one that is mentioned twice.
    pub fn two_replies(&self) -> Option<i64> {
        let sum: i64 = self.replies().sum();
        let is_twice = self.replies().count() > 1 && Some(sum) != self.reply;
        (is_twice && self.lowest_pile() == Some(self.between - sum)).then_some(sum)
    }

    /// What does not add up, given that the computer took that many.
    pub fn miscount(&self, taken: i64) -> Option<Fault> {
        let piles = [self.pile, self.between, self.between - taken];
        let wrong_take = self.echo().filter(|&echo| echo != self.typed);
        (self.misnamed.map(Fault::WrongMover))
            .or(wrong_take.map(|shown| Fault::WrongTake { typed: self.typed, shown }))
            .or_else(|| self.reading.0.iter().find_map(|line| self.wrong_sum(line, piles)))
            .or_else(|| self.wrong_pile(piles).map(|shown| Fault::WrongPile { shown, piles }))
    }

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
            && self.takes.len() == 1
            && [before, after] == [piles[0], piles[2]];
        let is_right =
            line.is_new || shows(after, before - taken) || is_backwards || has_both_moves;
        (!is_right).then_some(Fault::WrongSum { before, taken, after })
    }

    /// A pile that the round never had, or an earlier one where the last should be.
    fn wrong_pile(&self, piles: [i64; 3]) -> Option<i64> {
        let is_foreign = |&shown: &i64| !piles.iter().any(|&pile| shows(shown, pile));
        let foreign = self.piles.iter().copied().find(is_foreign);
        let must_show_last = self.wording.shows_current_pile
            && self.reading.new_lines().next().is_none()
            && piles[2] > 0;
        let stale = self.lowest_pile().filter(|&lowest| must_show_last && lowest != piles[2]);
        foreign.filter(|_| self.two_replies().is_none()).or(stale)
    }
}

/// To show 0 for less is the fault of the move, and not of the sum.
fn shows(shown: i64, pile: i64) -> bool {
    shown == pile || shown == pile.max(0)
}

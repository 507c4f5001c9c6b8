//! Who wins, and by which moves. Every answer comes from a theorem; none from search.

mod fibonacci;
#[cfg(test)]
mod tests;

use super::{Convention, Move, Nimber, Position, Rules, Takes, factors};

pub use fibonacci::{split, terms};

/// What a move in `primes` takes from an exponent. Each exponent counts as a heap.
pub const EXPONENT_TAKES: Takes = Takes::UpTo(2);

impl Takes {
    /// Returns the size of the Nim heap that a heap is worth with these takes.
    pub fn nimber(&self, heap: u64) -> Nimber {
        match self {
            Self::Any => heap,
            Self::UpTo(most) => heap % (most + 1),
            Self::List(list) => list.cycle.nimber(heap),
        }
    }
}

/// Whether the mover wins a game of heaps that have these nimbers.
///
/// Misère play differs from normal play only once no heap is worth more than 1.
fn mover_wins(nimbers: impl Iterator<Item = Nimber>, convention: Convention) -> bool {
    let mut nim_sum = 0;
    let mut largest = 0;
    for nimber in nimbers {
        nim_sum ^= nimber;
        largest = largest.max(nimber);
    }
    if convention == Convention::Misere && largest <= 1 { nim_sum == 0 } else { nim_sum != 0 }
}

impl Position {
    /// Whether the player to move wins with perfect play, or has won already.
    pub fn mover_wins(&self) -> bool {
        let heaps = self.heaps();
        match self.rules() {
            Rules::TakeAway { takes, convention } => {
                mover_wins(heaps.iter().map(|&heap| takes.nimber(heap)), *convention)
            }
            Rules::Primes { convention } => {
                let exponents = factors(heaps[0]).into_iter().map(|(_, exponent)| exponent.into());
                mover_wins(exponents.map(|exponent| EXPONENT_TAKES.nimber(exponent)), *convention)
            }
            Rules::Fibonacci { times } => {
                split(heaps[0], *times).last().is_some_and(|&smallest| self.is_within_max(smallest))
            }
            // An even count of numbers cannot all equal a non-zero XOR, so one is safe to erase.
            Rules::Xor => self.xor() == 0 || heaps.len().is_multiple_of(2),
        }
    }

    /// Whether the move gives no win away. In a lost position any move is right.
    pub fn is_right_move(&self, play: Move) -> bool {
        !self.mover_wins() || !self.after(play).mover_wins()
    }

    /// Lists every winning move, ordered by heap and then by amount.
    pub fn winning_moves(&self) -> impl Iterator<Item = Move> {
        self.candidates().into_iter().filter(|&play| !self.after(play).mover_wins())
    }

    /// Returns a short list of legal moves that is sure to hold all the winning ones.
    fn candidates(&self) -> Vec<Move> {
        match self.rules() {
            Rules::TakeAway { takes: takes @ (Takes::Any | Takes::UpTo(_)), .. } => {
                self.range_candidates(takes)
            }
            Rules::Fibonacci { times } => self.fibonacci_candidates(*times),
            _ => self.moves().collect(),
        }
    }

    /// Returns the legal moves that take the lowest parts of the heap's split.
    ///
    /// A winning move leaves a heap whose smallest part is beyond the reply's reach. The parts of
    /// that heap and those of the take then make up the split of the whole heap, which is unique.
    fn fibonacci_candidates(&self, times: u64) -> Vec<Move> {
        let mut moves = Vec::new();
        let mut amount = 0;
        for part in split(self.heaps()[0], times).into_iter().rev() {
            amount += part;
            if self.is_within_max(amount) {
                moves.push(Move { heap: 0, amount });
            }
        }
        moves
    }

    /// Whether this is a Fibonacci game whose limit allows a take of that size.
    fn is_within_max(&self, amount: u64) -> bool {
        self.fibonacci_limit().is_some_and(|max| amount <= max)
    }

    /// Returns the legal moves that leave a nim-sum of 0 or 1, where the takes are a range.
    ///
    /// A winning move leaves a nim-sum of 0, or in a misère ending of 1.
    fn range_candidates(&self, takes: &Takes) -> Vec<Move> {
        let nim_sum = self.heaps().iter().fold(0, |sum, &heap| sum ^ takes.nimber(heap));
        let mut moves = Vec::new();
        for (heap, &size) in self.heaps().iter().enumerate() {
            let nimber = takes.nimber(size);
            let sum_of_others = nim_sum ^ nimber;
            let mut amounts = [
                take_between(nimber, sum_of_others, takes),
                take_between(nimber, sum_of_others ^ 1, takes),
            ];
            amounts.sort_unstable();
            let legal = amounts.into_iter().flatten().filter(|amount| (1..=size).contains(amount));
            moves.extend(legal.map(|amount| Move { heap, amount }));
        }
        moves
    }
}

/// Returns how many to take from a heap so that its nimber goes from `from` to `to`. In a range of
/// takes, at most one does that. The amount may be 0, or more than the heap has.
fn take_between(from: Nimber, to: Nimber, takes: &Takes) -> Option<u64> {
    match takes {
        // The nimbers count round from 0 to `most`, so a take can also lead to a higher one.
        Takes::UpTo(most) if from < to && to <= *most => Some(from + most + 1 - to),
        _ => from.checked_sub(to),
    }
}

//! Who wins, and by which moves. Every answer comes from a theorem; none from search.

mod fibonacci;
#[cfg(test)]
mod tests;

use super::{Convention, Move, Nimber, Position, Rules, Takes, factors};

pub use fibonacci::{split, terms};

/// In `primes` each exponent is a heap, of which a move takes 1 or 2.
pub const EXPONENT_TAKES: Takes = Takes::UpTo(2);

impl Takes {
    pub fn nimber(&self, heap: u64) -> Nimber {
        match self {
            Self::Any => heap,
            Self::UpTo(most) => heap % (most + 1),
            Self::List(list) => list.cycle.nimber(heap),
        }
    }
}

/// Misère play differs from normal play only once no heap is worth more than 1.
fn mover_wins(nimbers: impl Iterator<Item = Nimber>, convention: Convention) -> bool {
    let (sum, largest) = nimbers.fold((0, 0), |(sum, largest), n| (sum ^ n, n.max(largest)));
    if convention == Convention::Misere && largest <= 1 { sum == 0 } else { sum != 0 }
}

impl Position {
    /// Whether the player to move wins with perfect play, or has won already.
    pub fn mover_wins(&self) -> bool {
        let heaps = self.heaps();
        match self.rules() {
            Rules::TakeAway { takes, convention } => {
                mover_wins(heaps.iter().map(|&h| takes.nimber(h)), *convention)
            }
            Rules::Primes { convention } => {
                let exponents = factors(heaps[0]).into_iter().map(|(_, exponent)| exponent.into());
                mover_wins(exponents.map(|exponent| EXPONENT_TAKES.nimber(exponent)), *convention)
            }
            Rules::Fibonacci { times } => {
                split(heaps[0], *times).last().is_some_and(|&smallest| Some(smallest) <= self.max())
            }
            // An even count of numbers cannot all equal a non-zero XOR, so one is safe to erase.
            Rules::Xor => self.xor() == 0 || heaps.len().is_multiple_of(2),
        }
    }

    /// Whether the move gives no win away. In a lost position any move is right.
    pub fn is_right_move(&self, play: Move) -> bool {
        !self.mover_wins() || !self.after(play).mover_wins()
    }

    /// Every winning move, by heap and then by amount.
    pub fn winning_moves(&self) -> impl Iterator<Item = Move> {
        self.candidates().into_iter().filter(|&play| !self.after(play).mover_wins())
    }

    /// A short list of legal moves that is sure to hold all the winning ones.
    fn candidates(&self) -> Vec<Move> {
        match self.rules() {
            Rules::TakeAway { takes: takes @ (Takes::Any | Takes::UpTo(_)), .. } => {
                self.range_candidates(takes)
            }
            // What is left must have a smallest part beyond the reply's reach. Then its parts and
            // the take's make up the heap's own split, which is unique: the take is the lowest
            // parts.
            Rules::Fibonacci { times } => {
                let lowest_sums =
                    split(self.heaps()[0], *times).into_iter().rev().scan(0, |sum, part| {
                        *sum += part;
                        Some(Move { heap: 0, amount: *sum })
                    });
                lowest_sums.filter(|play| Some(play.amount) <= self.max()).collect()
            }
            _ => self.moves().collect(),
        }
    }

    /// A winning move leaves a nim-sum of 0, or in a misère ending of 1. In a range of takes, at
    /// most one leads from a heap to each nimber.
    fn range_candidates(&self, takes: &Takes) -> Vec<Move> {
        let sum = self.heaps().iter().fold(0, |sum, &heap| sum ^ takes.nimber(heap));
        let mut moves = Vec::new();
        for (heap, &size) in self.heaps().iter().enumerate() {
            let nimber = takes.nimber(size);
            let amount_for = |wanted: Nimber| match takes {
                Takes::UpTo(most) if nimber < wanted && wanted <= *most => {
                    Some(nimber + most + 1 - wanted)
                }
                _ => nimber.checked_sub(wanted),
            };
            let mut amounts = [amount_for(sum ^ nimber), amount_for(sum ^ nimber ^ 1)];
            amounts.sort_unstable();
            let legal = amounts.into_iter().flatten().filter(|amount| (1..=size).contains(amount));
            moves.extend(legal.map(|amount| Move { heap, amount }));
        }
        moves
    }
}

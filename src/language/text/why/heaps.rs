//! A position seen as heaps to take from, and the simplest kind of trap that they make.

use crate::game::solver::EXPONENT_TAKES;
use crate::game::{Convention, Move, Position, Rules, Takes, factors};
use crate::language::text::board::powers;
use crate::language::text::phrase::letter;

/// A position seen as heaps to take from. In `primes`, the copies of each prime are a heap.
pub struct Heaps<'a> {
    pub position: &'a Position,
    /// The amounts that a move may take from a heap.
    pub takes: Takes,
    /// The heaps that still allow a move.
    pub in_play: Vec<Heap>,
}

/// One heap of a position.
pub struct Heap {
    /// The heap's index on the board, or in `primes` its prime.
    id: u64,
    /// What a sentence calls the heap, such as `B` or `the 2s`.
    pub name: String,
    pub size: u64,
}

/// A move, as the size that it leaves in one of [`Heaps::in_play`].
#[derive(Clone, Copy)]
pub struct Change {
    pub index: usize,
    pub left: u64,
}

/// Why several heaps are a trap, simplest first. A heap's value is its size, remainder or nimber.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trap {
    /// An odd number of values are 1 and the rest are 0, in a game where the last move loses.
    OddOnes,
    /// The heaps come in pairs of equal size.
    EqualHeaps,
    /// The values that are not 0 come in equal pairs.
    EqualValues,
    /// Every bundle of the values has a partner.
    PairedBundles,
}

/// How hard a winning move is to find. Moves are compared by the fields in their order, and the
/// least is the easiest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Difficulty {
    /// The trap that the move sets.
    trap: Trap,
    /// Whether the move raises its heap's value, which is harder to see than lowering it.
    raises_value: bool,
}

impl<'a> Heaps<'a> {
    /// Sees the position as heaps, or returns `None` if its game is not a sum of heaps.
    pub fn from_position(position: &'a Position) -> Option<Self> {
        let mut in_play = Vec::new();
        let takes = match position.rules() {
            Rules::TakeAway { takes, .. } => {
                for (index, &size) in position.heaps().iter().enumerate() {
                    in_play.push(Heap { id: index as u64, name: letter(index).into(), size });
                }
                takes.clone()
            }
            Rules::Primes { .. } => {
                for (prime, exponent) in factors(position.heaps()[0]) {
                    let name = format!("the {prime}s");
                    in_play.push(Heap { id: prime, name, size: exponent.into() });
                }
                EXPONENT_TAKES
            }
            Rules::Fibonacci { .. } | Rules::Xor => return None,
        };
        in_play.retain(|heap| heap.size >= takes.smallest());
        Some(Self { position, takes, in_play })
    }

    fn is_primes(&self) -> bool {
        matches!(self.position.rules(), Rules::Primes { .. })
    }

    /// Returns whether the last move loses.
    pub fn is_misere(&self) -> bool {
        self.position.rules().convention() == Convention::Misere
    }

    /// Returns the word for one of the pieces that the heaps are made of.
    pub fn thing(&self) -> &'static str {
        if self.is_primes() { "factor" } else { self.position.variant().words.thing }
    }

    /// Says what the heaps are. The text is empty where the board makes that plain.
    pub fn introduction(&self) -> String {
        match self.in_play.as_slice() {
            [first, ..] if self.is_primes() => format!(
                "{}. Think of the copies of a prime as a heap, so {} are a heap of {}. A move \
                 takes 1 or 2 from one heap.",
                powers(self.position.heaps()[0]),
                first.name,
                first.size,
            ),
            [only] if self.position.is_lettered() => {
                format!("Only {} is still in play.", only.name)
            }
            _ => String::new(),
        }
    }

    /// Returns what a move does to the heaps. The move must be legal.
    pub fn change(&self, play: Move) -> Change {
        let index = self.in_play.iter().position(|heap| self.is_move_on(heap, play)).unwrap_or(0);
        let heap = &self.in_play[index];
        // Dividing by 3 takes one from the heap of the 3s, and dividing by 9 takes two.
        let taken = if self.is_primes() { play.amount.ilog(heap.id).into() } else { play.amount };
        Change { index, left: heap.size - taken }
    }

    /// Returns whether the move takes from this heap.
    fn is_move_on(&self, heap: &Heap, play: Move) -> bool {
        if self.is_primes() {
            play.amount.is_multiple_of(heap.id)
        } else {
            heap.id == play.heap as u64
        }
    }

    /// Returns the heaps' sizes after the change, or as they stand if there is none.
    pub fn sizes(&self, change: Option<Change>) -> Vec<u64> {
        let mut sizes: Vec<u64> = self.in_play.iter().map(|heap| heap.size).collect();
        if let Some(Change { index, left }) = change {
            sizes[index] = left;
        }
        sizes
    }

    /// Returns the heaps' nimbers after the change, or as they stand if there is none.
    pub fn values(&self, change: Option<Change>) -> Vec<u64> {
        self.sizes(change).into_iter().map(|size| self.takes.nimber(size)).collect()
    }

    /// Returns the simplest reason why the heaps are a trap. They must be one after the change, or
    /// as they stand if there is none.
    pub fn trap(&self, change: Option<Change>) -> Trap {
        let values = self.values(change);
        // With a limit on the take, a misère game's ending cannot be seen from the sizes.
        let can_copy = !self.is_misere() || self.takes == Takes::Any;
        if self.is_misere() && values.iter().all(|&value| value <= 1) {
            Trap::OddOnes
        } else if can_copy && is_in_pairs(self.sizes(change)) {
            Trap::EqualHeaps
        } else if is_in_pairs(values) {
            Trap::EqualValues
        } else {
            Trap::PairedBundles
        }
    }

    /// Returns how hard this winning move is to find.
    pub fn difficulty(&self, change: Change) -> Difficulty {
        let before = self.takes.nimber(self.in_play[change.index].size);
        let after = self.takes.nimber(change.left);
        Difficulty { trap: self.trap(Some(change)), raises_value: after > before }
    }
}

/// Returns whether each number but 0 has an equal partner.
fn is_in_pairs(mut numbers: Vec<u64>) -> bool {
    numbers.retain(|&number| number > 0);
    numbers.sort_unstable();
    numbers.chunks(2).all(|pair| matches!(pair, [one, other] if one == other))
}

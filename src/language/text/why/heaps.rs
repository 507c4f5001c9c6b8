//! A position seen as heaps to take from, and the simplest kind of trap that they make.

use crate::game::solver::EXPONENT_TAKES;
use crate::game::{Convention, Move, Position, Rules, Takes, factors};
use crate::language::text::board::powers;
use crate::language::text::phrase::letter;

pub struct Heaps<'a> {
    pub position: &'a Position,
    pub takes: Takes,
    /// Only those that still allow a move.
    pub each: Vec<Heap>,
}

pub struct Heap {
    /// Its place on the board, or in `primes` its prime.
    id: u64,
    pub name: String,
    pub size: u64,
}

/// A move, as the size that it leaves in one of [`Heaps::each`].
#[derive(Clone, Copy)]
pub struct Change {
    pub index: usize,
    pub left: u64,
}

/// Why several heaps are a trap, simplest first. A heap's value is its size, remainder or nimber.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trap {
    /// In misère play, an odd number of values are 1, and the rest are 0.
    OddOnes,
    EqualHeaps,
    EqualValues,
    PairedBundles,
}

impl<'a> Heaps<'a> {
    /// None for a game that is not a sum of heaps.
    pub fn of(position: &'a Position) -> Option<Self> {
        let (takes, mut each): (Takes, Vec<Heap>) = match position.rules() {
            Rules::TakeAway { takes, .. } => {
                let heap = |(place, &size): (usize, &u64)| Heap {
                    id: place as u64,
                    name: letter(place).into(),
                    size,
                };
                (takes.clone(), position.heaps().iter().enumerate().map(heap).collect())
            }
            Rules::Primes { .. } => {
                let heap = |(prime, times): (u64, u32)| Heap {
                    id: prime,
                    name: format!("the {prime}s"),
                    size: times.into(),
                };
                (EXPONENT_TAKES, factors(position.heaps()[0]).into_iter().map(heap).collect())
            }
            Rules::Fibonacci { .. } | Rules::Xor => return None,
        };
        each.retain(|heap| heap.size >= takes.smallest());
        Some(Self { position, takes, each })
    }

    fn is_primes(&self) -> bool {
        matches!(self.position.rules(), Rules::Primes { .. })
    }

    pub fn is_misere(&self) -> bool {
        self.position.rules().convention() == Convention::Misere
    }

    /// What the heaps are made of.
    pub fn thing(&self) -> &'static str {
        if self.is_primes() { "factor" } else { self.position.variant().words.thing }
    }

    /// Says what the heaps are, where the board does not make that plain.
    pub fn introduction(&self) -> String {
        match self.each.as_slice() {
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

    /// The move must be legal.
    pub fn change(&self, Move { heap: place, amount }: Move) -> Change {
        let is_played = |heap: &Heap| match self.is_primes() {
            true => amount.is_multiple_of(heap.id),
            false => heap.id == place as u64,
        };
        let index = self.each.iter().position(is_played).unwrap_or(0);
        let heap = &self.each[index];
        let taken = if self.is_primes() { amount.ilog(heap.id).into() } else { amount };
        Change { index, left: heap.size - taken }
    }

    /// The sizes after the change, if there is one.
    pub fn sizes(&self, change: Option<Change>) -> Vec<u64> {
        let mut sizes: Vec<u64> = self.each.iter().map(|heap| heap.size).collect();
        if let Some(Change { index, left }) = change {
            sizes[index] = left;
        }
        sizes
    }

    pub fn values(&self, change: Option<Change>) -> Vec<u64> {
        self.sizes(change).into_iter().map(|size| self.takes.nimber(size)).collect()
    }

    /// The heaps must be a trap after the change, or as they stand if there is none.
    pub fn trap(&self, change: Option<Change>) -> Trap {
        let values = self.values(change);
        // With a limit on the take, a misère game's ending cannot be seen from the sizes.
        let can_copy = !self.is_misere() || self.takes == Takes::Any;
        if self.is_misere() && values.iter().all(|&value| value <= 1) {
            Trap::OddOnes
        } else if can_copy && pair_up(self.sizes(change)) {
            Trap::EqualHeaps
        } else if pair_up(values) {
            Trap::EqualValues
        } else {
            Trap::PairedBundles
        }
    }

    /// Orders winning moves. One that raises a value is harder to find than one that lowers it.
    pub fn difficulty(&self, change: Change) -> (Trap, bool) {
        let value = |size| self.takes.nimber(size);
        (self.trap(Some(change)), value(change.left) > value(self.each[change.index].size))
    }
}

/// Whether each number but 0 has an equal partner.
fn pair_up(mut numbers: Vec<u64>) -> bool {
    numbers.retain(|&number| number > 0);
    numbers.sort_unstable();
    numbers.chunks(2).all(|pair| matches!(pair, [one, other] if one == other))
}

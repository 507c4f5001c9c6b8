//! A position, its legal moves, and the one check that every move goes through.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use super::{Convention, Look, Rules, Takes, Variant, factors};

/// The most heaps in a game, which is one for each letter.
pub const MAX_HEAPS: usize = 26;
/// The most sticks in a game that is played, which bounds its history.
pub const MAX_STICKS: u64 = 10_000;

/// The heaps of a game at one moment, together with the rules by which they are played. It does not
/// say whose turn it is, since both sides have the same moves.
#[derive(Debug, PartialEq, Eq)]
pub struct Position {
    variant: &'static Variant,
    rules: Rules,
    /// The size of each heap. Positions are copied several times a turn and most have one heap, so
    /// a few heaps are kept without an allocation.
    heaps: SmallVec<[u64; 2]>,
    /// The largest legal take in the Fibonacci games. The other games ignore it.
    max: u64,
    /// The size with which the first heap began. A counting game counts up to it.
    goal: u64,
}

impl Clone for Position {
    /// Copies the heaps as a slice. `SmallVec::clone` copies an element at a time, which costs
    /// three times as much.
    fn clone(&self) -> Self {
        Self { rules: self.rules.clone(), heaps: SmallVec::from_slice(&self.heaps), ..*self }
    }
}

/// A move on one heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The index of the heap, from 0.
    pub heap: usize,
    /// How many to take from the heap, or the divisor, or the number to erase.
    pub amount: u64,
}

/// What a move does, which depends on the kind of game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Take,
    Divide,
    Erase,
}

/// A move as it was typed, which may leave out the obvious and may not be legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attempt {
    pub verb: Option<Verb>,
    pub heap: Option<usize>,
    pub amount: u64,
}

/// Why an [`Attempt`] is not a legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegal {
    /// The move belongs to another kind of game.
    WrongKind,
    /// The move names no heap, and there is no lone heap that it must mean.
    WhichHeap,
    NoSuchHeap,
    /// The heap is known, but the rules do not allow that amount.
    Amount(Move),
}

/// The moves on one heap whose amounts are in a range. There may be 10^18 of them.
pub struct MoveRange {
    pub heap: usize,
    pub amounts: RangeInclusive<u64>,
}

impl MoveRange {
    /// Makes a range of just one move.
    fn single(heap: usize, amount: u64) -> Self {
        Self { heap, amounts: amount..=amount }
    }
    /// Returns how many moves the range holds, which is at least 1.
    pub fn len(&self) -> u64 {
        self.amounts.end() - self.amounts.start() + 1
    }
}

impl Position {
    /// Makes the position with which a game starts. `max` limits the first take of a Fibonacci
    /// game, which may otherwise be all but one.
    pub fn new(variant: &'static Variant, rules: Rules, heaps: &[u64], max: Option<u64>) -> Self {
        let goal = heaps.first().copied().unwrap_or(0);
        let max = match max {
            Some(max) => max.min(goal),
            None => goal.saturating_sub(1),
        };
        Self { variant, rules, heaps: SmallVec::from_slice(heaps), max, goal }
    }

    /// Returns the named game that this position belongs to.
    pub fn variant(&self) -> &'static Variant {
        self.variant
    }

    /// Returns the rules in force, which may differ from the variant's usual ones.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Returns the size of each heap. An empty heap keeps its place, but an erased number does not.
    pub fn heaps(&self) -> &[u64] {
        &self.heaps
    }

    /// Returns the largest legal take in a Fibonacci game, and `None` in any other game.
    pub fn fibonacci_limit(&self) -> Option<u64> {
        matches!(self.rules, Rules::Fibonacci { .. }).then_some(self.max)
    }

    /// Returns the size with which the first heap began. A counting game counts up to it.
    pub fn goal(&self) -> u64 {
        self.goal
    }

    /// Returns the number that was last called in a counting game, which is 0 at the start. Returns
    /// `None` in any other game.
    pub fn called(&self) -> Option<u64> {
        (self.variant.look == Look::Counting).then(|| self.goal - self.heaps[0])
    }

    /// Whether this is a Fibonacci game's first move, which may take all but one.
    pub fn is_opening(&self) -> bool {
        self.fibonacci_limit().is_some_and(|max| self.heaps[0] == self.goal && max + 1 == self.goal)
    }

    /// Whether what a player was told about the other position's game still holds for this one.
    /// A player is also told whether a move names its heap, a Fibonacci game's limit, and a
    /// counting game's goal.
    pub fn has_same_rules(&self, other: &Self) -> bool {
        self.variant == other.variant
            && self.rules == other.rules
            && self.is_lettered() == other.is_lettered()
            && self.max_unless_opening() == other.max_unless_opening()
            && (self.variant.look != Look::Counting || self.goal == other.goal)
    }

    /// Returns a Fibonacci game's largest legal take, unless that is the opening's "all but one".
    fn max_unless_opening(&self) -> Option<u64> {
        if self.is_opening() { None } else { self.fibonacci_limit() }
    }

    /// Returns what a move does in this game.
    pub fn verb(&self) -> Verb {
        match self.rules {
            Rules::TakeAway { .. } | Rules::Fibonacci { .. } => Verb::Take,
            Rules::Primes { .. } => Verb::Divide,
            Rules::Xor => Verb::Erase,
        }
    }

    /// Whether the game is Nim in which the last move loses, and at most one heap has more than one
    /// piece. From here on, only the number of single pieces counts.
    pub fn is_misere_ending(&self) -> bool {
        let misere_nim = Rules::TakeAway { takes: Takes::Any, convention: Convention::Misere };
        *self.rules() == misere_nim && self.heaps().iter().filter(|&&heap| heap > 1).count() <= 1
    }

    /// Whether a move has to say which heap it is on.
    pub fn is_lettered(&self) -> bool {
        self.verb() == Verb::Take && self.heaps.len() > 1
    }

    /// Returns the XOR of all the heaps, which in Nim is called the nim-sum.
    pub fn xor(&self) -> u64 {
        self.heaps.iter().fold(0, |xor, heap| xor ^ heap)
    }

    /// Whether the player to move has no legal move.
    pub fn is_over(&self) -> bool {
        match &self.rules {
            Rules::TakeAway { takes, .. } => self.heaps.iter().all(|&heap| heap < takes.smallest()),
            Rules::Fibonacci { .. } => self.max == 0,
            Rules::Primes { .. } => self.heaps[0] == 1,
            Rules::Xor => self.xor() == 0,
        }
    }

    /// Lists every legal move in ranges, ordered by heap and then by amount.
    pub fn move_ranges(&self) -> Vec<MoveRange> {
        let heaps = self.heaps.iter().copied().enumerate();
        match &self.rules {
            _ if self.is_over() => Vec::new(),
            Rules::TakeAway { takes, .. } => heaps
                .flat_map(|(heap, size)| {
                    takes.within(size).map(move |amounts| MoveRange { heap, amounts })
                })
                .collect(),
            Rules::Fibonacci { .. } => vec![MoveRange { heap: 0, amounts: 1..=self.max }],
            Rules::Primes { .. } => legal_divisors(self.heaps[0])
                .into_iter()
                .map(|divisor| MoveRange::single(0, divisor))
                .collect(),
            // Equal numbers are one move, which erases the first of them.
            Rules::Xor => heaps
                .filter(|&(heap, number)| !self.heaps[..heap].contains(&number))
                .map(|(heap, number)| MoveRange::single(heap, number))
                .collect(),
        }
    }

    /// Lists every legal move, ordered by heap and then by amount. There may be 10^18 of them.
    pub fn moves(&self) -> impl Iterator<Item = Move> + use<> {
        self.move_ranges().into_iter().flat_map(|MoveRange { heap, amounts }| {
            amounts.map(move |amount| Move { heap, amount })
        })
    }

    /// Works out which move was meant, and whether it is legal.
    pub fn check(&self, Attempt { verb, heap, amount }: Attempt) -> Result<Move, Illegal> {
        // Equal numbers are listed as one move, but the one that is pointed at is the one to go.
        if self.rules == Rules::Xor
            && verb == Some(Verb::Erase)
            && let Some(heap) = heap
            && self.heaps.get(heap) == Some(&amount)
        {
            return Ok(Move { heap, amount });
        }
        let has_other_verb = verb.is_some_and(|verb| verb != self.verb());
        let names_heap_in_xor = heap.is_some() && self.rules == Rules::Xor;
        if has_other_verb || names_heap_in_xor {
            return Err(Illegal::WrongKind);
        }
        let heap = match heap {
            Some(heap) if heap < self.heaps.len() => heap,
            Some(_) => return Err(Illegal::NoSuchHeap),
            // A number that is not on the board gets index 0, and is refused below.
            None if self.rules == Rules::Xor => {
                self.heaps.iter().position(|&number| number == amount).unwrap_or(0)
            }
            None => self.lone_heap().ok_or(Illegal::WhichHeap)?,
        };
        let is_legal = self
            .move_ranges()
            .iter()
            .any(|range| range.heap == heap && range.amounts.contains(&amount));
        let play = Move { heap, amount };
        if is_legal { Ok(play) } else { Err(Illegal::Amount(play)) }
    }

    /// Returns the index of the heap that is not empty, if there is exactly one.
    pub fn lone_heap(&self) -> Option<usize> {
        let mut filled = (0..self.heaps.len()).filter(|&heap| self.heaps[heap] > 0);
        let first = filled.next()?;
        if filled.next().is_none() { Some(first) } else { None }
    }

    /// Plays a move on this position. The move must be legal.
    pub fn apply(&mut self, Move { heap, amount }: Move) {
        match self.rules {
            Rules::TakeAway { .. } => self.heaps[heap] -= amount,
            Rules::Fibonacci { times } => {
                self.heaps[heap] -= amount;
                self.max = self.heaps[heap].min(amount.saturating_mul(times));
            }
            Rules::Primes { .. } => self.heaps[heap] /= amount,
            Rules::Xor => {
                self.heaps.remove(heap);
            }
        }
    }

    /// Returns the position that a move leads to. The move must be legal.
    pub fn after(&self, play: Move) -> Self {
        let mut next = self.clone();
        next.apply(play);
        next
    }
}

/// Lists the primes, and the squares of primes, that divide the number, smallest first.
fn legal_divisors(number: u64) -> Vec<u64> {
    let mut divisors = Vec::new();
    for (prime, exponent) in factors(number) {
        divisors.push(prime);
        if exponent >= 2 {
            divisors.push(prime * prime);
        }
    }
    divisors.sort_unstable();
    divisors
}

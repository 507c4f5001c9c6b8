//! A position, its legal moves, and the one check that every move goes through.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use super::{Convention, Look, Rules, Takes, Variant, factors};

pub const MAX_HEAPS: usize = 26;
/// The most sticks in a game that is played, which bounds its history.
pub const MAX_STICKS: u64 = 10_000;

#[derive(Debug, PartialEq, Eq)]
pub struct Position {
    variant: &'static Variant,
    rules: Rules,
    /// Positions are copied several times a turn, and most have one heap.
    heaps: SmallVec<[u64; 2]>,
    /// In the Fibonacci games, the largest legal take.
    max: u64,
    /// What the first heap began as. A counting game counts up to it.
    goal: u64,
}

impl Clone for Position {
    /// `SmallVec::clone` copies an element at a time, which costs three times as much.
    fn clone(&self) -> Self {
        Self { rules: self.rules.clone(), heaps: SmallVec::from_slice(&self.heaps), ..*self }
    }
}

/// The amount is how many to take from the heap, or the divisor, or the number to erase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub heap: usize,
    pub amount: u64,
}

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegal {
    /// It is a move of another kind of game.
    WrongKind,
    WhichHeap,
    NoSuchHeap,
    Amount(Move),
}

/// The moves on one heap whose amounts are in a range. There may be 10^18 of them.
pub struct MoveRange {
    pub heap: usize,
    pub amounts: RangeInclusive<u64>,
}

impl MoveRange {
    pub fn len(&self) -> u64 {
        self.amounts.end() - self.amounts.start() + 1
    }
}

impl Position {
    /// Without a `max`, a Fibonacci game may open with all but one.
    pub fn new(variant: &'static Variant, rules: Rules, heaps: &[u64], max: Option<u64>) -> Self {
        let goal = heaps.first().copied().unwrap_or(0);
        let max = max.map_or(goal.saturating_sub(1), |max| max.min(goal));
        Self { variant, rules, heaps: SmallVec::from_slice(heaps), max, goal }
    }

    pub fn variant(&self) -> &'static Variant {
        self.variant
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn heaps(&self) -> &[u64] {
        &self.heaps
    }

    pub fn max(&self) -> Option<u64> {
        matches!(self.rules, Rules::Fibonacci { .. }).then_some(self.max)
    }

    pub fn goal(&self) -> u64 {
        self.goal
    }

    /// In a counting game, the number that was last called, or 0 at the start.
    pub fn called(&self) -> Option<u64> {
        (self.variant.look == Look::Counting).then(|| self.goal - self.heaps[0])
    }

    /// Whether this is a Fibonacci game's first move, which may take all but one.
    pub fn is_opening(&self) -> bool {
        self.max().is_some_and(|max| self.heaps[0] == self.goal && max + 1 == self.goal)
    }

    /// Whether what a player was told about the other position's game still holds for this one.
    pub fn has_same_rules(&self, other: &Self) -> bool {
        let limit = |position: &Self| position.max().filter(|_| !position.is_opening());
        (self.variant, &self.rules) == (other.variant, &other.rules)
            && (self.is_lettered(), limit(self)) == (other.is_lettered(), limit(other))
            && (self.variant.look != Look::Counting || self.goal == other.goal)
    }

    pub fn verb(&self) -> Verb {
        match self.rules {
            Rules::TakeAway { .. } | Rules::Fibonacci { .. } => Verb::Take,
            Rules::Primes { .. } => Verb::Divide,
            Rules::Xor => Verb::Erase,
        }
    }

    /// Whether it is Nim in which the last move loses, and at most one heap has more than one. From
    /// here on, only the number of single pieces counts.
    pub fn is_misere_ending(&self) -> bool {
        let misere_nim = Rules::TakeAway { takes: Takes::Any, convention: Convention::Misere };
        *self.rules() == misere_nim && self.heaps().iter().filter(|&&heap| heap > 1).count() <= 1
    }

    /// Whether a move has to say which heap it is on.
    pub fn is_lettered(&self) -> bool {
        self.verb() == Verb::Take && self.heaps.len() > 1
    }

    pub fn xor(&self) -> u64 {
        self.heaps.iter().fold(0, |xor, heap| xor ^ heap)
    }

    pub fn is_over(&self) -> bool {
        match &self.rules {
            Rules::TakeAway { takes, .. } => self.heaps.iter().all(|&heap| heap < takes.smallest()),
            Rules::Fibonacci { .. } => self.max == 0,
            Rules::Primes { .. } => self.heaps[0] == 1,
            Rules::Xor => self.xor() == 0,
        }
    }

    /// Every legal move, by heap and then by amount.
    pub fn move_ranges(&self) -> Vec<MoveRange> {
        let single = |heap, amount| MoveRange { heap, amounts: amount..=amount };
        let heaps = self.heaps.iter().copied().enumerate();
        match &self.rules {
            _ if self.is_over() => Vec::new(),
            Rules::TakeAway { takes, .. } => heaps
                .flat_map(|(heap, size)| {
                    takes.within(size).map(move |amounts| MoveRange { heap, amounts })
                })
                .collect(),
            Rules::Fibonacci { .. } => vec![MoveRange { heap: 0, amounts: 1..=self.max }],
            Rules::Primes { .. } => {
                let powers = |(prime, exponent): (u64, u32)| {
                    (1..=exponent.min(2)).map(move |e| prime.pow(e))
                };
                let mut divisors: Vec<u64> =
                    factors(self.heaps[0]).into_iter().flat_map(powers).collect();
                divisors.sort_unstable();
                divisors.into_iter().map(|divisor| single(0, divisor)).collect()
            }
            Rules::Xor => heaps
                .filter(|&(heap, number)| !self.heaps[..heap].contains(&number))
                .map(|(heap, number)| single(heap, number))
                .collect(),
        }
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> + use<> {
        let each = |MoveRange { heap, amounts }| amounts.map(move |amount| Move { heap, amount });
        self.move_ranges().into_iter().flat_map(each)
    }

    /// Works out which move was meant, and whether it is legal.
    pub fn check(&self, Attempt { verb, heap, amount }: Attempt) -> Result<Move, Illegal> {
        // Equal numbers are listed as one move, but the one that is pointed at is the one to go.
        if let (Some(Verb::Erase), Rules::Xor, Some(heap)) = (verb, &self.rules, heap)
            && self.heaps.get(heap) == Some(&amount)
        {
            return Ok(Move { heap, amount });
        }
        if verb.is_some_and(|verb| verb != self.verb())
            || (heap.is_some() && self.rules == Rules::Xor)
        {
            return Err(Illegal::WrongKind);
        }
        let heap = match heap {
            Some(heap) if heap < self.heaps.len() => heap,
            Some(_) => return Err(Illegal::NoSuchHeap),
            None if self.rules == Rules::Xor => {
                self.heaps.iter().position(|&n| n == amount).unwrap_or(0)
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

    /// The only heap that is not empty.
    pub fn lone_heap(&self) -> Option<usize> {
        let mut filled = (0..self.heaps.len()).filter(|&heap| self.heaps[heap] > 0);
        filled.next().filter(|_| filled.next().is_none())
    }

    /// The move must be legal.
    pub fn apply(&mut self, Move { heap, amount }: Move) {
        match self.rules {
            Rules::TakeAway { .. } => self.heaps[heap] -= amount,
            Rules::Fibonacci { times } => {
                self.heaps[heap] -= amount;
                self.max = self.heaps[heap].min(amount.saturating_mul(times));
            }
            Rules::Primes { .. } => self.heaps[heap] /= amount,
            Rules::Xor => drop(self.heaps.remove(heap)),
        }
    }

    pub fn after(&self, play: Move) -> Self {
        let mut next = self.clone();
        next.apply(play);
        next
    }
}

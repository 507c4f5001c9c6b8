//! What all the computer's moves show about its dice.
//!
//! A *free choice* is a move from a pile so large that no move decides the game. Only those count
//! towards `random`, since even a simple computer may stop rolling near the end. A *try at one* is
//! a move from a pile of 1, where a careless computer takes too many if it rolls high.
//!
//! Dice may be seeded by a constant or by the second, at the start or again for every move. Games
//! that repeat the same rolls prove no more than one of them does, so they are counted as one.

use std::collections::HashSet;

use super::record::{Record, Reply};
use crate::check::rules::HeapRules;
use crate::check::transcript::Turn;

/// How many free choices must be seen before `random` can fail. A computer that takes 1 four times
/// in five still varies in this many, but for one run in ten thousand.
const CHOICES_NEEDED: usize = 50;
/// How many seconds those choices must be spread over. Even dice that are seeded again for every
/// move vary over this many, but for one run in four thousand.
const SECONDS_NEEDED: usize = 12;
/// How many winning moves in a row prove perfect play. A random computer finds this many once in a
/// million runs.
const PERFECT_MOVES: usize = 20;
/// Dice that repeat their last roll this often follow the clock, or are rolled only once.
const STUCK_SHARE: f64 = 0.95;
/// A computer that takes more than 1 this often is taken to have even odds.
const EVEN_SHARE: f64 = 0.4;
/// How often a fault that depends on the dice may be missed.
const MISS_RATE: f64 = 0.001;
/// The lowest chance of taking more than 1 that is allowed for. It bounds the number of tries.
const LOWEST_CHANCE: f64 = 0.2;

/// The computer's moves in all games.
pub struct Choices<'a> {
    pub records: &'a [Record],
    pub rules: &'a HeapRules,
}

impl Choices<'_> {
    /// Whether the computer ever chose differently within one game.
    pub fn vary(&self) -> bool {
        self.pairs().iter().any(|[one, next]| one.taken != next.taken)
    }

    /// Whether the computer found the winning move whenever there was one, and often enough to be
    /// no luck.
    pub fn are_perfect(&self) -> bool {
        let winnable: Vec<_> = self.all().filter(|reply| self.rules.can_win(reply.pile)).collect();
        winnable.len() >= PERFECT_MOVES
            && winnable.iter().all(|reply| self.rules.is_winning_move(reply.pile, reply.taken))
    }

    /// Returns how many more free choices are needed to judge them.
    pub fn lacking(&self) -> usize {
        CHOICES_NEEDED.saturating_sub(self.all_free().count())
    }

    /// Returns in how many more seconds the computer must make a choice, after one in an earlier
    /// second of the same game. Only that shows whether its dice follow the clock.
    pub fn lacking_seconds(&self) -> usize {
        if self.are_fresh() {
            return 0;
        }
        let pairs = self.pairs().into_iter().filter(|[one, next]| one.second != next.second);
        let seconds: HashSet<u64> = pairs.map(|[_, next]| next.second).collect();
        SECONDS_NEEDED.saturating_sub(seconds.len())
    }

    /// Returns the most that the computer took with a free choice, or `None` if it never had one.
    pub fn largest(&self) -> Option<i64> {
        self.all_free().map(|reply| reply.taken).max()
    }

    /// Returns how often the computer has had to move from that pile.
    pub fn times_facing(&self, pile: i64) -> usize {
        self.all().filter(|reply| reply.pile == pile).count()
    }

    /// Returns how many more times the computer must face one stick with a new roll, so that taking
    /// too many is all but sure to show.
    pub fn lacking_tries_at_one(&self) -> usize {
        let larger = self.all_free().filter(|reply| reply.taken > 1).count();
        let share = larger as f64 / self.all_free().count() as f64;
        // Extra tries are for dice that favour 1. A perfect computer has no dice, and one that
        // never took more than 1 gives no odds to go by.
        let is_even = larger == 0 || share >= EVEN_SHARE || self.are_perfect();
        let chance = if is_even { 0.5 } else { share.max(LOWEST_CHANCE) };
        // The fault stays hidden only if every try rolls a 1.
        let needed = MISS_RATE.log(1.0 - chance).ceil() as usize;
        needed.saturating_sub(self.tries_at_one())
    }

    /// Whether every game has rolls of its own. That is proven when two games that were alike, to
    /// the second, got different replies.
    pub fn are_fresh(&self) -> bool {
        self.records.iter().any(|one| self.records.iter().any(|other| part_ways(one, other)))
    }

    /// Whether the choice changes with the clock, and hardly ever within a second.
    pub fn follow_clock(&self) -> bool {
        let mut pairs = self.pairs();
        pairs.retain(|[one, next]| one.second == next.second);
        let repeated = pairs.iter().filter(|[one, next]| one.taken == next.taken).count();
        self.vary() && !self.are_perfect() && repeated as f64 > STUCK_SHARE * pairs.len() as f64
    }

    /// Counts the times that the computer faced one stick, leaving out those that may repeat a
    /// roll.
    pub fn tries_at_one(&self) -> usize {
        if self.are_fresh() {
            return self.times_facing(1);
        }
        let follows_clock = self.follow_clock();
        let mut rolls = HashSet::new();
        for record in self.records {
            if let Some(depth) = record.replies.iter().position(|reply| reply.pile == 1) {
                // A roll is known by its second, and by how many came before it in its game. Dice
                // that follow the clock give the same roll however many came before.
                let earlier_rolls = if follows_clock { 0 } else { depth };
                rolls.insert((record.replies[depth].second, earlier_rolls));
            }
        }
        rolls.len()
    }

    /// Lists each free choice together with the next one in the same game.
    fn pairs(&self) -> Vec<[Reply; 2]> {
        let mut pairs = Vec::new();
        for record in self.records {
            let free: Vec<Reply> = self.free(record).collect();
            pairs.extend(free.windows(2).map(|pair| [pair[0], pair[1]]));
        }
        pairs
    }

    /// Lists the choices of one game in which no move would have decided it.
    pub fn free(&self, record: &Record) -> impl Iterator<Item = Reply> {
        record.replies.iter().copied().filter(|reply| self.rules.is_free_choice(reply.pile))
    }

    /// Lists the free choices of all games.
    fn all_free(&self) -> impl Iterator<Item = Reply> {
        self.records.iter().flat_map(|record| self.free(record))
    }

    /// Lists the computer's moves in all games, whether they were free or not.
    fn all(&self) -> impl Iterator<Item = Reply> {
        self.records.iter().flat_map(|record| record.replies.iter().copied())
    }
}

/// Whether the computer took different numbers, after two games had been the same until then.
fn part_ways(one: &Record, other: &Record) -> bool {
    let mut turns = one.transcript.turns.iter().zip(&other.transcript.turns);
    if !turns.all(|(a, b)| have_same_clock(a, b)) {
        return false;
    }
    let mut replies = one.replies.iter().zip(&other.replies);
    let first_difference = replies.find(|(a, b)| a.pile != b.pile || a.taken != b.taken);
    // If the piles are the first thing to differ, the games were not the same.
    first_difference.is_some_and(|(a, b)| a.pile == b.pile)
}

/// Whether the program must have read the same second from the clock in two turns.
fn have_same_clock(one: &Turn, other: &Turn) -> bool {
    let is_within_one_second = one.seconds.began == one.seconds.ended;
    // If the clock ticked during a quick turn, one run may have read it before the tick, and the
    // other after.
    let is_slow_move = one.typed_move().is_some() && one.time.as_secs() > 0;
    one.seconds == other.seconds && (is_within_one_second || is_slow_move)
}

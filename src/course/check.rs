//! The check that ends a lesson: a run of games from drawn starts, which only the rule wins.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rand::{RngExt, SeedableRng};

use super::Topic;
use super::heaps::count_sizes;
use crate::game::{BySide, Dice, Position, Setup, Side, Verb, factors};

/// The most draws before deciding that one side can win no start.
const MAX_DRAWS: u64 = 20_000;
/// How many draws that search makes for each possible start, so that a small range ends it sooner.
const DRAWS_PER_START: u64 = 50;
/// The fewest prime factors in a check's start, in a game of dividing.
const MIN_FACTORS: u32 = 6;
/// The largest prime factor that counts as small.
const MAX_SMALL_PRIME: u64 = 7;

/// The games that a student must win in a row to pass a lesson.
#[derive(Debug)]
pub struct Check {
    /// The starts of each game, in order. There are at least two games.
    pub games: Vec<Starts>,
}

/// The starts that one game of a check is drawn from.
#[derive(Debug)]
pub struct Starts {
    setup: Setup,
    /// How many heaps a start has.
    heaps: usize,
    /// The sizes that each heap may have.
    sizes: RangeInclusive<u64>,
    /// A start that each side can win, for when a draw finds none.
    spares: BySide<Position>,
    /// Whether the heaps are drawn in bundles of 8, 4, 2 and 1.
    pub shows_bundles: bool,
    /// What is said before the game, such as a table that it needs.
    pub say: Option<Arc<str>>,
}

/// One try at a check.
pub struct CheckRun {
    /// The side that can win each game. Both sides occur, so no fixed choice passes.
    winners: Vec<Side>,
    won: usize,
}

impl Starts {
    /// Returns the starts that have this many heaps, of these sizes. The error is a side for which
    /// it finds no start to win.
    pub fn new(setup: Setup, heaps: usize, sizes: RangeInclusive<u64>) -> Result<Self, Side> {
        // The seed is fixed, so that a file of lessons is accepted always or never.
        let mut dice = Dice::seed_from_u64(0);
        let won_by_first = find_spare(&setup, heaps, &sizes, Side::First, &mut dice)?;
        let won_by_second = find_spare(&setup, heaps, &sizes, Side::Second, &mut dice)?;
        let spares = BySide([won_by_first, won_by_second]);
        Ok(Self { setup, heaps, sizes, spares, shows_bundles: false, say: None })
    }

    /// Returns this game as a topic to practise, with the same rules and number of heaps.
    pub fn topic(&self) -> Topic {
        Topic { setup: self.setup.clone(), heaps: Some(self.heaps) }
    }

    /// Draws a start that `winner` can win, and a hard one if that comes up.
    fn draw(&self, winner: Side, dice: &mut Dice) -> Position {
        let start = self.setup.draw(self.heaps, &self.sizes, dice, |start| {
            is_hard(start) && is_won_by(winner, start)
        });
        if is_won_by(winner, &start) { start } else { self.spares[winner].clone() }
    }
}

/// Draws starts until `winner` can win one. The error is that side, if none comes up.
fn find_spare(
    setup: &Setup,
    heaps: usize,
    sizes: &RangeInclusive<u64>,
    winner: Side,
    dice: &mut Dice,
) -> Result<Position, Side> {
    let possible_starts = (sizes.end() - sizes.start() + 1).saturating_pow(heaps as u32);
    let draws = possible_starts.saturating_mul(DRAWS_PER_START).min(MAX_DRAWS);
    for _ in 0..draws {
        let start = setup.draw(heaps, sizes, dice, |_| true);
        if is_won_by(winner, &start) {
            return Ok(start);
        }
    }
    Err(winner)
}

/// Whether a start takes the lesson's rule to win, and gives nothing away.
fn is_hard(start: &Position) -> bool {
    match start.verb() {
        Verb::Divide => has_small_factors(start, MIN_FACTORS),
        // Three or more heaps must have three sizes, as equal ones give the first move away.
        _ => start.heaps().len() < 3 || count_sizes(start.heaps()) > 2,
    }
}

/// Whether the position's number has at least `min_factors` prime factors, all of them small. Most
/// numbers have a few large primes, each once, and so make no game.
pub(super) fn has_small_factors(position: &Position, min_factors: u32) -> bool {
    let factors = factors(position.heaps()[0]);
    let count: u32 = factors.iter().map(|(_, exponent)| exponent).sum();
    count >= min_factors && factors.iter().all(|&(prime, _)| prime <= MAX_SMALL_PRIME)
}

/// Whether a start has a move, and this side wins it with right play.
fn is_won_by(side: Side, start: &Position) -> bool {
    !start.is_over() && start.mover_wins() == (side == Side::First)
}

impl CheckRun {
    /// Begins a run, and draws which side can win each game. Every order that has both sides is as
    /// likely as any other.
    pub fn new(check: &Check, dice: &mut Dice) -> Self {
        loop {
            let winners: Vec<Side> = (0..check.games.len())
                .map(|_| if dice.random() { Side::First } else { Side::Second })
                .collect();
            if winners.contains(&Side::First) && winners.contains(&Side::Second) {
                return Self { winners, won: 0 };
            }
        }
    }

    /// Returns how many games of this run the student has won.
    pub fn won(&self) -> usize {
        self.won
    }

    /// Returns how many more games the student must win. The check is passed at 0.
    pub fn to_go(&self) -> usize {
        self.winners.len() - self.won
    }

    /// Draws the start of the next game. Call it only while there is a game to go.
    pub fn next_start(&self, check: &Check, dice: &mut Dice) -> Position {
        check.games[self.won].draw(self.winners[self.won], dice)
    }

    /// Counts a won game, and so moves on to the next.
    pub fn record_win(&mut self) {
        self.won += 1;
    }
}

//! The check that ends a lesson: a run of games from drawn starts, which only the rule wins.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use rand::{RngExt, SeedableRng};

use super::Topic;
use crate::game::{BySide, Dice, Position, Setup, Side, Verb, factors};

/// How often to draw before deciding that one side can win no start.
const MAX_DRAWS: u64 = 20_000;

#[derive(Debug)]
pub struct Check {
    /// One for each game of a run. There are at least two.
    pub games: Vec<Starts>,
}

/// The starts that one game of a check is drawn from.
#[derive(Debug)]
pub struct Starts {
    setup: Setup,
    heaps: usize,
    sizes: RangeInclusive<u64>,
    /// One that each side can win, for when a rare kind does not come up.
    spares: BySide<Position>,
    pub shows_bundles: bool,
    /// What is said before the game, such as a table that it needs.
    pub say: Option<Arc<str>>,
}

/// One try at a check.
pub struct CheckRun {
    /// For each game, the side that can win it. Both sides occur, so no fixed choice passes.
    winners: Vec<Side>,
    won: usize,
}

impl Starts {
    /// The error is a side that can win none of them.
    pub fn new(setup: Setup, heaps: usize, sizes: RangeInclusive<u64>) -> Result<Self, Side> {
        let mut dice = Dice::seed_from_u64(0);
        let count = (sizes.end() - sizes.start() + 1).saturating_pow(heaps as u32);
        let mut spare = |winner| {
            (0..count.saturating_mul(50).min(MAX_DRAWS))
                .map(|_| setup.draw(heaps, &sizes, &mut dice, |_| true))
                .find(|start| is_won_by(winner, start))
                .ok_or(winner)
        };
        let spares = BySide([spare(Side::First)?, spare(Side::Second)?]);
        Ok(Self { setup, heaps, sizes, spares, shows_bundles: false, say: None })
    }

    /// The same game, to practise.
    pub fn topic(&self) -> Topic {
        Topic { setup: self.setup.clone(), heaps: Some(self.heaps) }
    }

    fn draw(&self, winner: Side, dice: &mut Dice) -> Position {
        let wanted = |start: &Position| is_hard(start) && is_won_by(winner, start);
        let start = self.setup.draw(self.heaps, &self.sizes, dice, wanted);
        if is_won_by(winner, &start) { start } else { self.spares[winner].clone() }
    }
}

fn is_hard(start: &Position) -> bool {
    match start.verb() {
        Verb::Divide => has_heaps_of_primes(start, 6),
        // Among three or more heaps, two equal ones give the first move away.
        _ => start.heaps().len() < 3 || BTreeSet::from_iter(start.heaps()).len() > 2,
    }
}

/// Most numbers have a few large primes, each once, and so make no game. This one has at least so
/// many factors, all of them small.
pub(super) fn has_heaps_of_primes(position: &Position, least: u32) -> bool {
    let factors = factors(position.heaps()[0]);
    factors.iter().all(|&(prime, _)| prime <= 7)
        && factors.iter().map(|(_, times)| times).sum::<u32>() >= least
}

fn is_won_by(side: Side, start: &Position) -> bool {
    !start.is_over() && start.mover_wins() == (side == Side::First)
}

impl CheckRun {
    /// Every order that has both sides is as likely as any other.
    pub fn new(check: &Check, dice: &mut Dice) -> Self {
        loop {
            let toss = |_| if dice.random() { Side::First } else { Side::Second };
            let winners: Vec<Side> = check.games.iter().map(toss).collect();
            if winners.contains(&Side::First) && winners.contains(&Side::Second) {
                return Self { winners, won: 0 };
            }
        }
    }

    pub fn won(&self) -> usize {
        self.won
    }

    pub fn to_go(&self) -> usize {
        self.winners.len() - self.won
    }

    /// There must be a game to go.
    pub fn next_start(&self, check: &Check, dice: &mut Dice) -> Position {
        check.games[self.won].draw(self.winners[self.won], dice)
    }

    pub fn count_win(&mut self) {
        self.won += 1;
    }
}

//! The exam: positions that tell a right strategy from a wrong one.
//!
//! All small positions come first, simplest first, so that the first miss is the simplest
//! counterexample. Random ones follow, and grow.

use std::sync::LazyLock;

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::game::number::rows;
use crate::game::solver::split;
use crate::game::{Dice, Move, Position, Rules, Setup, factors};

/// How many random positions follow the small ones.
const RANDOM_POSITIONS: usize = 120;
/// The random positions' numbers go up to 10 to this power at first.
const FIRST_POWER: u32 = 2;
/// How many powers of ten the random positions go through, so that the last reach a billion.
const POWERS: usize = 8;
/// The primes of a number with high exponents. One that is listed more often is drawn more often.
const SMALL_PRIMES: [u64; 7] = [2, 2, 2, 3, 3, 5, 7];

/// The numbers of a position, without a game's rules. The exam skips a candidate that has no move
/// under the rules of its game.
struct Candidate {
    heaps: Vec<u64>,
    /// The most that the next move may take, in a Fibonacci game.
    max: Option<u64>,
}

/// The small positions of a game with one heap.
static ONE_HEAP: LazyLock<Vec<Candidate>> = LazyLock::new(|| simplest_first(rows(1, 50)));
/// The small positions of a game of dividing, which cannot begin at 0.
static PRIMES: LazyLock<Vec<Candidate>> = LazyLock::new(|| simplest_first(rows(1, 200).skip(1)));
/// The small positions of a Fibonacci game: each heap, with each limit on the next move.
static FIBONACCI: LazyLock<Vec<Candidate>> = LazyLock::new(|| {
    let mut candidates = Vec::new();
    for heap in 1..=30 {
        for max in 1..=heap {
            candidates.push(Candidate { heaps: vec![heap], max: Some(max) });
        }
    }
    candidates
});
/// The small positions of a game with several heaps.
static SEVERAL: LazyLock<Vec<Candidate>> = LazyLock::new(|| {
    let mut all = Vec::new();
    for (heap_count, largest) in [(1, 50), (2, 9), (3, 5), (4, 3)] {
        all.extend(rows(heap_count, largest));
    }
    // Misère endings: many single sticks, alone or beside one heap that decides their number.
    for singles in 4..=9 {
        for last in 1..=3 {
            let mut heaps = vec![1; singles];
            heaps.push(last);
            all.push(heaps);
        }
    }
    simplest_first(all.into_iter())
});

/// Makes a candidate of each row of heaps, and sorts them by their sum and then by their length.
fn simplest_first(rows: impl Iterator<Item = Vec<u64>>) -> Vec<Candidate> {
    let mut candidates: Vec<Candidate> = rows.map(|heaps| Candidate { heaps, max: None }).collect();
    candidates.sort_by_key(|Candidate { heaps, .. }| (heaps.iter().sum::<u64>(), heaps.len()));
    candidates
}

/// One student's sitting of an exam. It holds only the position that is being asked, so a whole
/// class can sit it at once.
pub struct Exam {
    setup: Setup,
    /// The small positions still to come.
    small: &'static [Candidate],
    position: Position,
    right: usize,
    total: usize,
}

/// A wrong answer, which ends an exam.
#[derive(Clone, Debug)]
pub struct Miss {
    pub position: Position,
    /// The student's move, or `None` if their answer was not a legal move.
    pub played: Option<Move>,
    /// A move that would have been right.
    pub better: Move,
}

/// How far a player has come in an exam.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExamScore {
    /// How many answers were right.
    pub right: usize,
    /// How many positions the exam has in all.
    pub total: usize,
}

impl Exam {
    /// Begins an exam on this game, at its first position.
    pub fn new(setup: Setup, dice: &mut Dice) -> Self {
        let small = match setup.rules {
            Rules::TakeAway { .. } if !has_several_heaps(&setup) => &ONE_HEAP,
            Rules::TakeAway { .. } | Rules::Xor => &SEVERAL,
            Rules::Fibonacci { .. } => &FIBONACCI,
            Rules::Primes { .. } => &PRIMES,
        };
        let playable = small.iter().filter(|candidate| !pose(&setup, candidate).is_over());
        let total = playable.count() + RANDOM_POSITIONS;
        // `advance` replaces this position with the first real one.
        let mut exam = Self { position: setup.at(&[1]), setup, small, right: 0, total };
        exam.advance(dice);
        exam
    }

    /// Returns the game that the exam is on.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Returns the position that is being asked, or the last one if the exam is over.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Returns how many answers were right, and how many positions the exam has in all.
    pub fn score(&self) -> ExamScore {
        ExamScore { right: self.right, total: self.total }
    }

    /// Judges an answer, which is `None` if it was not a legal move. A right one moves the exam on,
    /// and a wrong one is returned as a [`Miss`].
    ///
    /// In a won position any winning move is right, and in a lost one any legal move.
    pub fn answer(&mut self, played: Option<Move>, dice: &mut Dice) -> Option<Miss> {
        let position = &self.position;
        if played.is_some_and(|play| position.is_right_move(play)) {
            self.right += 1;
            self.advance(dice);
            return None;
        }
        let better = position.winning_moves().chain(position.moves()).next();
        Some(Miss {
            position: position.clone(),
            played,
            better: better.expect("every question has a move"),
        })
    }

    /// Moves on to the next position that has a move, unless all have been answered.
    fn advance(&mut self, dice: &mut Dice) {
        while self.right < self.total {
            let candidate = match self.small.split_off_first() {
                Some(candidate) => candidate,
                None => {
                    let still_to_come = self.total - self.right;
                    let random_index = RANDOM_POSITIONS - still_to_come;
                    &draw(&self.setup, random_index, dice)
                }
            };
            self.position = pose(&self.setup, candidate);
            if !self.position.is_over() {
                break;
            }
        }
    }
}

/// Whether the exam is on several heaps. A start of one heap asks for an exam on one heap.
/// Otherwise the start does not matter.
fn has_several_heaps(setup: &Setup) -> bool {
    setup.variant.allows_several_heaps && setup.numbers.len() != 1
}

/// Returns the position that a candidate is under the game's rules.
fn pose(setup: &Setup, candidate: &Candidate) -> Position {
    Position::new(setup.variant, setup.rules.clone(), &candidate.heaps, candidate.max)
}

/// Draws the random position of this index, which counts from 0. Every second one is tricky: it is
/// built around a mistake that strategies for the game often have.
fn draw(setup: &Setup, index: usize, dice: &mut Dice) -> Candidate {
    let largest = 10_u64.pow(FIRST_POWER + (index * POWERS / RANDOM_POSITIONS) as u32);
    let is_tricky = index % 2 == 1;
    let count = dice.random_range(2..=8);
    let mut numbers: Vec<u64> =
        (0..count).map(|_| dice.random_range(largest / 4..=largest)).collect();
    let first = numbers[0];

    match setup.rules {
        Rules::TakeAway { .. } if !has_several_heaps(setup) => numbers.truncate(1),
        // One large heap stands among single sticks.
        Rules::TakeAway { .. } if is_tricky => numbers[1..].fill(1),
        // One of the numbers equals the XOR, and erasing it loses at once.
        Rules::Xor if is_tricky => {
            let a = first / 2;
            let b = numbers[1] / 2;
            let xor_of_all = dice.random_range(1..=largest);
            // The first three cancel out, and so do the last two.
            numbers = vec![a, b, a ^ b, xor_of_all, first, first];
        }
        Rules::TakeAway { .. } | Rules::Xor => {}
        // The heap's smallest part is large, and only just within reach.
        Rules::Fibonacci { times } if is_tricky => {
            let mut parts = split(first, times);
            parts.truncate(count);
            return Candidate { heaps: vec![parts.iter().sum()], max: parts.last().copied() };
        }
        Rules::Fibonacci { .. } => {
            return Candidate { heaps: vec![first], max: Some(dice.random_range(1..first)) };
        }
        // Half of the tricky numbers have prime factors too large for a search that gives up early.
        Rules::Primes { .. } if index % 4 == 1 => {
            let root = (largest / 2).isqrt();
            let p = draw_prime_near(root, dice);
            let q = draw_prime_near(root, dice);
            let has_square = index % 8 == 1;
            numbers = vec![if has_square { 2 * p * p } else { p * q }];
        }
        // The other half have high exponents.
        Rules::Primes { .. } if is_tricky => {
            numbers = vec![draw_product_of_small_primes(largest, dice)];
        }
        Rules::Primes { .. } => numbers.truncate(1),
    }
    numbers.shuffle(dice);
    Candidate { heaps: numbers, max: None }
}

/// Draws a number from the top quarter up to `limit`, and returns the last prime up to that number.
fn draw_prime_near(limit: u64, dice: &mut Dice) -> u64 {
    let drawn = dice.random_range(limit * 3 / 4..=limit);
    (2..=drawn).rfind(|&number| factors(number) == [(number, 1)]).unwrap_or(2)
}

/// Multiplies drawn small primes, until the next would take the product above `limit`.
fn draw_product_of_small_primes(limit: u64, dice: &mut Dice) -> u64 {
    let mut product = 1;
    loop {
        let prime = SMALL_PRIMES[dice.random_range(0..SMALL_PRIMES.len())];
        if product * prime > limit {
            return product;
        }
        product *= prime;
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::game::{Attempt, VARIANTS};

    /// Sits an exam by a strategy. Returns the positions asked, and any miss that ended the exam.
    fn sit(
        game: &str,
        seed: u64,
        strategy: impl Fn(&Position) -> Move,
    ) -> (Vec<Position>, Option<Miss>) {
        let mut dice = Dice::seed_from_u64(seed);
        let mut exam = Exam::new(game.parse().unwrap(), &mut dice);
        let mut asked = Vec::new();
        while asked.len() < exam.total {
            let position = exam.position().clone();
            let Move { heap, amount } = strategy(&position);
            let attempt =
                Attempt { verb: None, heap: position.is_lettered().then_some(heap), amount };
            let miss = exam.answer(position.check(attempt).ok(), &mut dice);
            asked.push(position);
            if miss.is_some() {
                return (asked, miss);
            }
        }
        (asked, None)
    }

    /// A strategy that plays the first legal move.
    fn smallest(position: &Position) -> Move {
        position.moves().next().unwrap()
    }

    /// A strategy that is always right.
    fn right(position: &Position) -> Move {
        position.winning_moves().last().unwrap_or_else(|| smallest(position))
    }

    /// Returns the move that takes this much from the first heap.
    fn take(amount: u64) -> Move {
        Move { heap: 0, amount }
    }

    /// Returns a strategy that plays the heaps rightly, but by another game's rules.
    fn as_in(game: &str) -> impl Fn(&Position) -> Move {
        let setup: Setup = game.parse().unwrap();
        move |position| {
            let candidate =
                Candidate { heaps: position.heaps().to_vec(), max: position.fibonacci_limit() };
            right(&pose(&setup, &candidate))
        }
    }

    /// Returns the notation of the position on which a strategy fails the exam.
    #[track_caller]
    fn fails_on(game: &str, strategy: impl Fn(&Position) -> Move) -> String {
        sit(game, 1, strategy).1.expect("it passed").position.notation()
    }

    #[test]
    fn a_right_strategy_passes_an_exam_of_the_promised_shape() {
        let changed = [
            "nim take 25",
            "stones take 2,5,7 misere",
            "nim 7 take 1-3",
            "primes misere",
            "triple times 10",
        ];
        for game in VARIANTS.iter().map(|variant| variant.name).chain(changed) {
            for seed in 0..5 {
                let (asked, miss) = sit(game, seed, right);
                assert!(miss.is_none() && asked.len() <= 1000, "{game}: {miss:?}");
                let (small, random) = asked.split_at(asked.len() - RANDOM_POSITIONS);
                assert!(small.is_sorted_by_key(|position| position.heaps().iter().sum::<u64>()));
                assert!(small.iter().any(|position| position.heaps() == [30]), "{game}");
                let largest = random.iter().flat_map(Position::heaps).max().unwrap();
                assert!((500_000_000..=1_000_000_000).contains(largest), "{game}: {largest}");
            }
        }
    }

    #[test]
    fn typical_wrong_strategies_fail_on_the_simplest_counterexample() {
        assert_eq!(fails_on("classic", |p| take(p.heaps()[0] % 3)), "classic 3");
        assert_eq!(
            fails_on("classic", |p| if p.heaps()[0] <= 5 { right(p) } else { take(1) }),
            "classic 8"
        );
        assert_eq!(fails_on("baskin", as_in("stones")), "baskin 2");
        assert_eq!(fails_on("marienbad", as_in("nim")), "marienbad 2");
        assert_eq!(fails_on("nim take 1,3,4", as_in("nim take 1-4")), "nim 2 take 1,3,4");
        assert_eq!(fails_on("triple", as_in("fibonacci")), "triple 7 max 2");
        assert_eq!(
            fails_on("fibonacci", |p| take(p.fibonacci_limit().unwrap())),
            "fibonacci 4 max 2"
        );
        assert_eq!(fails_on("primes", smallest), "primes 4");
        assert_eq!(fails_on("primes misere", as_in("primes")), "primes 4 misere");
        assert_eq!(fails_on("xor", smallest), "xor 1 0");
    }

    #[test]
    fn a_strategy_that_is_wrong_only_on_many_singles_fails() {
        let careless = |p: &Position| if p.heaps().len() > 4 { as_in("nim")(p) } else { right(p) };
        assert_eq!(fails_on("marienbad", careless), "marienbad 1 1 1 1 2");
    }

    #[test]
    fn a_strategy_that_cannot_find_large_factors_fails() {
        for seed in 0..20 {
            let mistakes_the_rest_for_a_prime = |p: &Position| {
                let large = factors(p.heaps()[0]).into_iter().filter(|&(prime, _)| prime > 10_000);
                let rest: u64 = large.map(|(prime, exponent)| prime.pow(exponent)).product();
                if rest > 100_000_000 && factors(rest) != [(rest, 1)] {
                    take(rest)
                } else {
                    right(p)
                }
            };
            assert!(sit("primes", seed, mistakes_the_rest_for_a_prime).1.is_some());
        }
    }

    #[test]
    fn a_strategy_that_is_right_only_on_small_numbers_fails_in_every_game() {
        for (variant, seed) in
            VARIANTS.iter().flat_map(|variant| (0..5).map(move |seed| (variant, seed)))
        {
            let table_bound = |p: &Position| {
                if p.heaps().iter().all(|&n| n < 100_000) { right(p) } else { smallest(p) }
            };
            assert!(sit(variant.name, seed, table_bound).1.is_some(), "{}", variant.name);
        }
    }
}

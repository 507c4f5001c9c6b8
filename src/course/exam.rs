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

const RANDOM_POSITIONS: usize = 120;

/// The heaps, and the `max` of a Fibonacci game.
type Candidate = (Vec<u64>, Option<u64>);

static ONE_HEAP: LazyLock<Vec<Candidate>> = LazyLock::new(|| simplest_first(rows(1, 50)));
static PRIMES: LazyLock<Vec<Candidate>> = LazyLock::new(|| simplest_first(rows(1, 200).skip(1)));
static FIBONACCI: LazyLock<Vec<Candidate>> = LazyLock::new(|| {
    (1..=30).flat_map(|heap| (1..=heap).map(move |max| (vec![heap], Some(max)))).collect()
});
static SEVERAL: LazyLock<Vec<Candidate>> = LazyLock::new(|| {
    let all = [(1, 50), (2, 9), (3, 5), (4, 3)]
        .into_iter()
        .flat_map(|(heaps, largest)| rows(heaps, largest));
    // Misère endings: many single sticks, alone or beside one heap that decides their number.
    let endings = (4..=9)
        .flat_map(|singles| (1..=3).map(move |last| [vec![1; singles], vec![last]].concat()));
    simplest_first(all.chain(endings))
});

fn simplest_first(rows: impl Iterator<Item = Vec<u64>>) -> Vec<Candidate> {
    let mut candidates: Vec<Candidate> = rows.map(|heaps| (heaps, None)).collect();
    candidates.sort_by_key(|(heaps, _)| (heaps.iter().sum::<u64>(), heaps.len()));
    candidates
}

/// It holds only the position in hand, so a whole class can sit it at once.
pub struct Exam {
    setup: Setup,
    /// The small positions still to come.
    small: &'static [Candidate],
    position: Position,
    right: usize,
    total: usize,
}

#[derive(Clone, Debug)]
pub struct Miss {
    pub position: Position,
    /// None if it was not a legal move.
    pub played: Option<Move>,
    pub better: Move,
}

impl Exam {
    pub fn new(setup: Setup, dice: &mut Dice) -> Self {
        let small = match setup.rules {
            Rules::TakeAway { .. } if !has_several(&setup) => &ONE_HEAP,
            Rules::TakeAway { .. } | Rules::Xor => &SEVERAL,
            Rules::Fibonacci { .. } => &FIBONACCI,
            Rules::Primes { .. } => &PRIMES,
        };
        let total = small.iter().filter(|candidate| !pose(&setup, candidate).is_over()).count()
            + RANDOM_POSITIONS;
        let mut exam = Self { position: setup.at(&[1]), setup, small, right: 0, total };
        exam.advance(dice);
        exam
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// How many answers were right, and how many are planned.
    pub fn score(&self) -> (usize, usize) {
        (self.right, self.total)
    }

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

    fn advance(&mut self, dice: &mut Dice) {
        while self.right < self.total {
            let candidate = match self.small.split_off_first() {
                Some(candidate) => candidate,
                None => &draw(&self.setup, RANDOM_POSITIONS + self.right - self.total, dice),
            };
            self.position = pose(&self.setup, candidate);
            if !self.position.is_over() {
                break;
            }
        }
    }
}

/// A start of one heap asks for an exam on one heap. Otherwise the start does not matter.
fn has_several(setup: &Setup) -> bool {
    setup.variant.several && setup.numbers.len() != 1
}

fn pose(setup: &Setup, (heaps, max): &Candidate) -> Position {
    Position::new(setup.variant, setup.rules.clone(), heaps, *max)
}

/// The random position of that index. Half are plain, and half are built around the rule's trap.
fn draw(setup: &Setup, index: usize, dice: &mut Dice) -> Candidate {
    let largest = 10_u64.pow(2 + (index * 8 / RANDOM_POSITIONS) as u32);
    let is_trap = index % 2 == 1;
    let count = dice.random_range(2..=8);
    let mut numbers: Vec<u64> =
        (0..count).map(|_| dice.random_range(largest / 4..=largest)).collect();
    let first = numbers[0];
    match setup.rules {
        Rules::TakeAway { .. } if !has_several(setup) => numbers.truncate(1),
        Rules::TakeAway { .. } if is_trap => numbers[1..].fill(1),
        // One of the numbers equals the XOR, and erasing it loses at once.
        Rules::Xor if is_trap => {
            let (a, b) = (first / 2, numbers[1] / 2);
            numbers = vec![a, b, a ^ b, dice.random_range(1..=largest), first, first];
        }
        Rules::TakeAway { .. } | Rules::Xor => {}
        // A large smallest part, and only just within reach.
        Rules::Fibonacci { times } if is_trap => {
            let mut parts = split(first, times);
            parts.truncate(count);
            return (vec![parts.iter().sum()], parts.last().copied());
        }
        Rules::Fibonacci { .. } => return (vec![first], Some(dice.random_range(1..first))),
        // Prime factors too large for a search that gives up early.
        Rules::Primes { .. } if index % 4 == 1 => {
            let root = (largest / 2).isqrt();
            let mut prime = || {
                (2..=dice.random_range(root * 3 / 4..=root))
                    .rfind(|&n| factors(n) == [(n, 1)])
                    .unwrap_or(2)
            };
            let (p, q) = (prime(), prime());
            numbers = vec![if index % 8 == 1 { 2 * p * p } else { p * q }];
        }
        // High exponents.
        Rules::Primes { .. } if is_trap => {
            let primes = std::iter::repeat_with(|| [2, 2, 2, 3, 3, 5, 7][dice.random_range(0..7)]);
            let products = primes.scan(1, |product, prime| {
                *product *= prime;
                Some(*product)
            });
            numbers = Vec::from_iter(products.take_while(|&product| product <= largest).last());
        }
        Rules::Primes { .. } => numbers.truncate(1),
    }
    numbers.shuffle(dice);
    (numbers, None)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::game::{Attempt, VARIANTS};

    /// The positions asked, and the miss that ended the exam.
    fn sit(
        game: &str,
        seed: u64,
        strategy: impl Fn(&Position) -> Move,
    ) -> (Vec<Position>, Option<Miss>) {
        let mut dice = Dice::seed_from_u64(seed);
        let (mut exam, mut asked) = (Exam::new(game.parse().unwrap(), &mut dice), Vec::new());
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

    fn smallest(position: &Position) -> Move {
        position.moves().next().unwrap()
    }

    fn right(position: &Position) -> Move {
        position.winning_moves().last().unwrap_or_else(|| smallest(position))
    }

    fn take(amount: u64) -> Move {
        Move { heap: 0, amount }
    }

    /// Plays the heaps rightly, but by another game's rules.
    fn as_in(game: &str) -> impl Fn(&Position) -> Move {
        let setup: Setup = game.parse().unwrap();
        move |position| right(&pose(&setup, &(position.heaps().to_vec(), position.max())))
    }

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
        assert_eq!(fails_on("fibonacci", |p| take(p.max().unwrap())), "fibonacci 4 max 2");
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

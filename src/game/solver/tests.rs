//! The solver against plain minimax, which has its own statement of the rules.

use std::collections::{BTreeSet, HashMap};

use rand::{RngExt, SeedableRng};

use crate::game::number::rows;
use crate::game::{Dice, Numbers, Position, Setup, Takes};

/// The heaps, and in the Fibonacci games the most that may be taken.
type State = (Vec<u64>, u64);

/// A search of the whole game, which remembers who wins from each state.
struct Minimax<F> {
    /// Lists the states that one move leads to.
    options: F,
    /// Whether a player who cannot move has won.
    stuck_wins: bool,
    known: HashMap<State, bool>,
}

impl<F: Fn(&State) -> Vec<State>> Minimax<F> {
    fn new(stuck_wins: bool, options: F) -> Self {
        Self { options, stuck_wins, known: HashMap::new() }
    }

    /// Whether the player to move can force a win.
    fn wins(&mut self, state: &State) -> bool {
        if let Some(&known) = self.known.get(state) {
            return known;
        }
        let options = (self.options)(state);
        let wins = if options.is_empty() {
            self.stuck_wins
        } else {
            options.iter().any(|s| !self.wins(s))
        };
        self.known.insert(state.clone(), wins);
        wins
    }

    /// Asserts that the position and the search agree on the moves, the winner and the winning
    /// moves.
    fn check(&mut self, position: &Position) {
        let state = (position.heaps().to_vec(), position.fibonacci_limit().unwrap_or(0));
        let leaves = |play| position.after(play).heaps().to_vec();
        let mut options = (self.options)(&state);
        let sorted = |mut all: Vec<Vec<u64>>| {
            all.sort();
            all
        };
        let heaps = |states: &[State]| sorted(states.iter().map(|state| state.0.clone()).collect());

        assert_eq!(sorted(position.moves().map(leaves).collect()), heaps(&options), "{position:?}");
        assert_eq!(position.is_over(), options.is_empty(), "{position:?}");
        assert_eq!(position.mover_wins(), self.wins(&state), "{position:?}");
        options.retain(|option| !self.wins(option));
        assert_eq!(
            sorted(position.winning_moves().map(leaves).collect()),
            heaps(&options),
            "{position:?}"
        );
    }
}

fn setup(notation: &str) -> Setup {
    notation.parse().unwrap()
}

/// Returns the start of the game with that notation.
fn position(notation: &str) -> Position {
    setup(notation).start(&mut Dice::seed_from_u64(0))
}

/// Checks every position of each shape, in normal and in misère play. A shape is a number of heaps
/// and their largest size. `takes` is the notation for the `allowed` takes.
fn check_take_away(takes: &str, allowed: &[u64], shapes: &[(u32, u64)]) {
    for play in ["normal", "misere"] {
        let setup = setup(&format!("nim take {takes} {play}"));
        let mut minimax = Minimax::new(play == "misere", |(heaps, _): &State| {
            let mut options = Vec::new();
            for heap in 0..heaps.len() {
                for take in allowed.iter().filter(|&&take| take <= heaps[heap]) {
                    let mut next = heaps.clone();
                    next[heap] -= take;
                    options.push((next, 0));
                }
            }
            options
        });
        for heaps in shapes.iter().flat_map(|&(count, largest)| rows(count, largest)) {
            minimax.check(&setup.at(&heaps));
        }
    }
}

#[test]
fn ranges_agree_with_minimax() {
    let shapes = [(1, 60), (2, 16), (3, 8), (4, 4), (6, 2)];
    check_take_away("any", &(1..=60).collect::<Vec<_>>(), &shapes);
    for most in [1, 2, 3, 4, 5, 6, 30] {
        check_take_away(&format!("1-{most}"), &(1..=most).collect::<Vec<_>>(), &shapes);
    }
}

#[test]
fn random_take_lists_agree_with_minimax() {
    let mut dice = Dice::seed_from_u64(3);
    for round in 0..30 {
        let largest = if round % 2 == 0 { 7 } else { 25 };
        let members = (0..dice.random_range(1..=6)).map(|_| dice.random_range(1..=largest));
        let members: BTreeSet<u64> = members.collect();
        let members: Vec<u64> = members.into_iter().collect();
        check_take_away(
            &Numbers::commas(&members).to_string(),
            &members,
            &[(1, 400), (2, 28), (3, 7)],
        );
    }
}

#[test]
fn the_longest_cycle_holds_far_past_its_end() {
    let members = [1, 4, 5, 6, 10, 11, 13, 14, 15, 19, 20, 21, 22, 24, 25];
    let takes = Takes::from_members(members.to_vec());
    let Takes::List(list) = &takes else { panic!("{takes:?}") };
    assert_eq!((list.cycle.start(), list.cycle.period()), (6800, 2688));

    let mut nimbers = Vec::new();
    for heap in 0..30_000_u64 {
        let reachable: Vec<u64> = members
            .iter()
            .filter_map(|&take| Some(nimbers[heap.checked_sub(take)? as usize]))
            .collect();
        nimbers.push((0..).find(|nimber| !reachable.contains(nimber)).unwrap());
        assert_eq!(takes.nimber(heap), nimbers[heap as usize]);
    }
}

#[test]
fn the_fibonacci_games_agree_with_minimax() {
    for times in 1..=10 {
        let mut minimax = Minimax::new(false, |(heaps, max): &State| {
            (1..=heaps[0].min(*max)).map(|take| (vec![heaps[0] - take], take * times)).collect()
        });
        for heap in 0..=60 {
            minimax.check(&position(&format!("fibonacci {heap} times {times}")));
            for max in 0..=heap + 1 {
                minimax.check(&position(&format!("fibonacci {heap} times {times} max {max}")));
            }
        }
    }
}

#[test]
fn primes_agrees_with_minimax() {
    let primes: Vec<u64> = (2..=2000).filter(|&n| (2..n).all(|d| n % d != 0)).collect();
    for play in ["normal", "misere"] {
        let mut minimax = Minimax::new(play == "misere", |(heaps, _): &State| {
            let divisors = primes.iter().flat_map(|&prime| [prime, prime * prime]);
            divisors.filter(|d| heaps[0] % d == 0).map(|d| (vec![heaps[0] / d], 0)).collect()
        });
        for number in (1..=2000).chain([1_000_000_000, 735_134_400, 223_092_870]) {
            minimax.check(&position(&format!("primes {number} {play}")));
        }
    }
}

#[test]
fn xor_agrees_with_minimax() {
    let mut minimax = Minimax::new(true, |(board, _): &State| {
        let erase = |number| {
            let first = board.iter().position(|&n| n == number).unwrap();
            ([&board[..first], &board[first + 1..]].concat(), 0)
        };
        let is_over = board.iter().fold(0, |xor, n| xor ^ n) == 0;
        if is_over {
            return Vec::new();
        }
        let numbers: BTreeSet<u64> = board.iter().copied().collect();
        numbers.into_iter().map(erase).collect()
    });
    let shapes = [(1, 7), (2, 7), (3, 7), (4, 7), (5, 4), (6, 3)];
    for board in shapes.into_iter().flat_map(|(count, largest)| rows(count, largest)) {
        minimax.check(&setup("xor").at(&board));
    }
}

#[test]
fn published_positions_agree() {
    let published = include_str!("../../../tests/data/published-positions.json");
    let cases: Vec<serde_json::Value> = serde_json::from_str(published).unwrap();
    assert_eq!(cases.len(), 185);
    for case in cases {
        assert_eq!(
            position(case["game"].as_str().unwrap()).mover_wins(),
            case["mover_wins"],
            "{case}"
        );
    }
}

#[test]
fn the_largest_numbers_do_not_overflow() {
    let huge = crate::game::number::MAX;
    let amounts = |notation: String| -> Vec<u64> {
        position(&notation).winning_moves().map(|play| play.amount).collect()
    };
    assert_eq!(amounts(format!("classic {huge}")), [1]);
    assert_eq!(amounts(format!("nim {huge} 1 take 1-{huge} misere")), [huge]);
    assert_eq!(amounts(format!("fibonacci {huge} times 10 max {huge}")).last(), Some(&huge));
}

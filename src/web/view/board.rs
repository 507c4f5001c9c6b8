//! Games, positions and moves as the page draws them.

use serde::Serialize;

use super::exact::{Exact, MoveView};
use super::picture::{Bundling, Group};
use crate::game::{MoveRange, Position, Round, Rules, Side, Verb, factors};
use crate::language::text;

/// The parts of a game that stay the same from move to move.
#[derive(Serialize)]
pub struct GameView {
    name: &'static str,
    title: &'static str,
    rules: String,
    warning: Option<String>,
    verb: &'static str,
    /// Whether a move names its heap.
    lettered: bool,
    start: Board,
    /// The number to reach, in a counting game.
    goal: Exact,
    /// The players' names, with the first mover's first. A position that is only asked about has no
    /// players.
    pub players: Option<[String; 2]>,
    /// The student's index in `players`.
    pub side: Option<usize>,
    /// The rounds that were played before those of this update.
    pub history: Vec<RoundView>,
}

/// One position, with what the page needs to draw it.
#[derive(Serialize)]
pub struct Board {
    heaps: Vec<Exact>,
    /// The prime factors with their exponents, in a game of dividing.
    #[serde(skip_serializing_if = "Option::is_none")]
    factors: Option<Vec<(Exact, u32)>>,
    /// The xor of the numbers, in a game of erasing.
    #[serde(skip_serializing_if = "Option::is_none")]
    xor: Option<Exact>,
    /// The bundles that a lesson has the heaps drawn in.
    #[serde(skip_serializing_if = "Option::is_none")]
    groups: Option<Vec<Vec<Group>>>,
}

/// A run of legal moves: the heap, the smallest amount and the largest.
#[derive(Serialize)]
pub struct RangeView(usize, Exact, Exact);

/// One move that was made, with the board before it and the words for it.
#[derive(Serialize)]
pub struct RoundView {
    number: usize,
    before: Board,
    play: MoveView,
    text: String,
}

impl GameView {
    /// Describes a game from its first position. The caller adds any players and history.
    pub fn new(start: &Position) -> Self {
        Self {
            name: start.variant().name,
            title: start.variant().title,
            rules: text::rules(start),
            warning: text::misere_warning(start),
            verb: match start.verb() {
                Verb::Take if start.called().is_some() => "call",
                Verb::Take => "take",
                Verb::Divide => "divide",
                Verb::Erase => "erase",
            },
            lettered: start.is_lettered(),
            start: Board::new(start, None),
            goal: Exact(start.goal()),
            players: None,
            side: None,
            history: Vec::new(),
        }
    }
}

impl Board {
    /// Describes a position. Its heaps are tied into bundles if a `bundling` is given.
    pub fn new(position: &Position, bundling: Option<Bundling>) -> Self {
        let heaps = position.heaps();
        let is_primes = position.verb() == Verb::Divide;
        let is_xor = *position.rules() == Rules::Xor;
        Self {
            heaps: heaps.iter().copied().map(Exact).collect(),
            factors: is_primes.then(|| exact_factors(heaps[0])),
            xor: is_xor.then(|| Exact(position.xor())),
            groups: bundling.map(|bundling| bundling.groups(position)),
        }
    }
}

/// Returns each prime factor of the number, with its exponent.
fn exact_factors(number: u64) -> Vec<(Exact, u32)> {
    factors(number).into_iter().map(|(prime, exponent)| (Exact(prime), exponent)).collect()
}

impl RangeView {
    /// Returns every legal move in the position.
    pub fn all(position: &Position) -> Vec<Self> {
        position.move_ranges().into_iter().map(Self::from).collect()
    }
}

impl From<MoveRange> for RangeView {
    fn from(MoveRange { heap, amounts }: MoveRange) -> Self {
        Self(heap, Exact(*amounts.start()), Exact(*amounts.end()))
    }
}

impl RoundView {
    /// Describes a round in words for `reader`, which is the student's side if they have one.
    pub fn new(round: &Round, reader: Option<Side>, bundling: Option<Bundling>) -> Self {
        Self {
            number: round.number,
            before: Board::new(&round.before, bundling),
            play: round.play.into(),
            text: text::round(round, reader),
        }
    }
}

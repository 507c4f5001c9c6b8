//! Games, positions and moves as the page draws them.

use serde::Serialize;

use super::exact::{Exact, MoveView};
use super::picture::{Bundling, Group};
use crate::game::{MoveRange, Position, Round, Rules, Side, Verb, factors};
use crate::language::text;

/// What stays the same from move to move.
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
    goal: Exact,
    /// The first mover comes first. A position that is only asked about has no players.
    pub players: Option<[String; 2]>,
    /// The student's index in `players`.
    pub side: Option<usize>,
    pub history: Vec<RoundView>,
}

#[derive(Serialize)]
pub struct Board {
    heaps: Vec<Exact>,
    /// Each prime with its exponent.
    #[serde(skip_serializing_if = "Option::is_none")]
    factors: Option<Vec<(Exact, u32)>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    xor: Option<Exact>,
    /// The bundles that a lesson has the heaps drawn in.
    #[serde(skip_serializing_if = "Option::is_none")]
    groups: Option<Vec<Vec<Group>>>,
}

/// The legal moves on one heap, from the smallest amount to the largest.
#[derive(Serialize)]
pub struct RangeView(usize, Exact, Exact);

#[derive(Serialize)]
pub struct RoundView {
    number: usize,
    before: Board,
    play: MoveView,
    text: String,
}

impl GameView {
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
    pub fn new(position: &Position, bundling: Option<Bundling>) -> Self {
        let (heaps, is_primes) = (position.heaps(), position.verb() == Verb::Divide);
        let exact = |(prime, exponent)| (Exact(prime), exponent);
        Self {
            heaps: heaps.iter().copied().map(Exact).collect(),
            factors: is_primes.then(|| factors(heaps[0]).into_iter().map(exact).collect()),
            xor: (*position.rules() == Rules::Xor).then(|| Exact(position.xor())),
            groups: bundling.map(|bundling| bundling.tie(position)),
        }
    }
}

impl RangeView {
    pub fn all(position: &Position) -> Vec<Self> {
        let range = |MoveRange { heap, amounts }| {
            Self(heap, Exact(*amounts.start()), Exact(*amounts.end()))
        };
        position.move_ranges().into_iter().map(range).collect()
    }
}

impl RoundView {
    pub fn new(round: &Round, reader: Option<Side>, bundling: Option<Bundling>) -> Self {
        Self {
            number: round.number,
            before: Board::new(&round.before, bundling),
            play: round.play.into(),
            text: text::round(round, reader),
        }
    }
}

//! The named games. To add a game, add a row to [`VARIANTS`].

use std::ops::RangeInclusive;

use super::Convention::{Misere, Normal};
use super::Takes::{Any, UpTo};
use super::{Convention, Rules, Takes};

/// A named game, with its usual rules and start, and the way in which it is shown.
#[derive(Debug)]
pub struct Variant {
    /// The word that is typed to choose the game.
    pub name: &'static str,
    pub title: &'static str,
    /// The game's line in the list of games.
    pub summary: &'static str,
    pub rules: Rules,
    pub start: Start,
    /// Whether the game may have more than one heap.
    pub allows_several_heaps: bool,
    pub look: Look,
    pub words: Vocabulary,
}

/// Compares the names alone, since no two variants have the same name.
impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Variant {}

/// The heaps that a game begins with, unless the player gives numbers.
#[derive(Debug)]
pub enum Start {
    /// A person is asked for the size of the one heap. Tables and bots get this size.
    Asked(u64),
    /// The heaps always have these sizes.
    Fixed(&'static [u64]),
    /// The number of heaps, and then the size of each, is drawn at random from these ranges.
    Drawn { heaps: RangeInclusive<usize>, sizes: RangeInclusive<u64> },
}

/// The way in which a game's heaps are shown.
#[derive(Debug, PartialEq, Eq)]
pub enum Look {
    /// A heap is a row of this character.
    Row(char),
    /// The heap is the numbers not yet called, counting up from 1.
    Counting,
    /// The numbers are written out.
    Figures,
}

/// A game's own words for a move, for its pieces and for a heap.
#[derive(Debug)]
pub struct Vocabulary {
    pub verb: &'static str,
    pub thing: &'static str,
    pub things: &'static str,
    pub heap: &'static str,
}

/// Returns the rules of a game in which pieces are taken from heaps.
const fn take(takes: Takes, convention: Convention) -> Rules {
    Rules::TakeAway { takes, convention }
}

const STICKS: Vocabulary =
    Vocabulary { verb: "take", thing: "stick", things: "sticks", heap: "heap" };
const NUMBERS: Vocabulary = Vocabulary { thing: "number", things: "numbers", ..STICKS };

/// The games, in the order in which they are listed.
pub static VARIANTS: [Variant; 11] = [
    Variant {
        name: "classic",
        title: "Nim",
        summary: "one heap: take 1 or 2, and the last stick wins",
        rules: take(UpTo(2), Normal),
        start: Start::Asked(20),
        allows_several_heaps: false,
        look: Look::Row('|'),
        words: STICKS,
    },
    Variant {
        name: "protons",
        title: "Protons",
        summary: "the same, with 10 protons",
        rules: take(UpTo(2), Normal),
        start: Start::Fixed(&[10]),
        allows_several_heaps: false,
        look: Look::Row('+'),
        words: Vocabulary { thing: "proton", things: "protons", ..STICKS },
    },
    Variant {
        name: "stones",
        title: "Stones",
        summary: "15 stones: take 1 to 3, and the last stone wins",
        rules: take(UpTo(3), Normal),
        start: Start::Fixed(&[15]),
        allows_several_heaps: false,
        look: Look::Row('o'),
        words: Vocabulary { thing: "stone", things: "stones", ..STICKS },
    },
    Variant {
        name: "baskin",
        title: "Baskin-Robbins 31",
        summary: "count up, 1 to 3 numbers a turn, and whoever calls 31 loses",
        rules: take(UpTo(3), Misere),
        start: Start::Fixed(&[31]),
        allows_several_heaps: false,
        look: Look::Counting,
        words: Vocabulary { verb: "call", ..NUMBERS },
    },
    Variant {
        name: "nim",
        title: "Nim",
        summary: "heaps of 3, 4 and 5: take any number from one, and the last wins",
        rules: take(Any, Normal),
        start: Start::Fixed(&[3, 4, 5]),
        allows_several_heaps: true,
        look: Look::Row('|'),
        words: STICKS,
    },
    Variant {
        name: "marienbad",
        title: "Marienbad",
        summary: "rows of 1, 3, 5 and 7: like nim, but the last match loses",
        rules: take(Any, Misere),
        start: Start::Fixed(&[1, 3, 5, 7]),
        allows_several_heaps: true,
        look: Look::Row('!'),
        words: Vocabulary { thing: "match", things: "matches", heap: "row", ..STICKS },
    },
    Variant {
        name: "muffins",
        title: "Muffins against a hungry monkey",
        summary: "like nim, with three random stacks of muffins and a monkey",
        rules: take(Any, Normal),
        start: Start::Drawn { heaps: 3..=3, sizes: 1..=20 },
        allows_several_heaps: true,
        look: Look::Row('@'),
        words: Vocabulary { verb: "eat", thing: "muffin", things: "muffins", heap: "stack" },
    },
    Variant {
        name: "fibonacci",
        title: "Fibonacci Nim",
        summary: "20 sticks: take at most twice the previous take",
        rules: Rules::Fibonacci { times: 2 },
        start: Start::Fixed(&[20]),
        allows_several_heaps: false,
        look: Look::Row('|'),
        words: STICKS,
    },
    Variant {
        name: "triple",
        title: "Triple Nim",
        summary: "20 sticks: take at most three times the previous take",
        rules: Rules::Fibonacci { times: 3 },
        start: Start::Fixed(&[20]),
        allows_several_heaps: false,
        look: Look::Row('|'),
        words: STICKS,
    },
    Variant {
        name: "primes",
        title: "Primes",
        summary: "divide 360 by a prime or its square, and whoever reaches 1 wins",
        rules: Rules::Primes { convention: Normal },
        start: Start::Fixed(&[360]),
        allows_several_heaps: false,
        look: Look::Figures,
        words: NUMBERS,
    },
    Variant {
        name: "xor",
        title: "XOR",
        summary: "erase a number, and whoever leaves an XOR of 0 loses",
        rules: Rules::Xor,
        start: Start::Drawn { heaps: 4..=7, sizes: 1..=15 },
        allows_several_heaps: true,
        look: Look::Figures,
        words: NUMBERS,
    },
];

impl Variant {
    /// Returns the game with exactly that name, which is in lower case.
    pub fn named(name: &str) -> Option<&'static Self> {
        VARIANTS.iter().find(|variant| variant.name == name)
    }
}

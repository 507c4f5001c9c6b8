//! The facts in what a program printed in one turn.

use std::ops::Not;

use super::question::is_refusal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Person,
    Computer,
}

impl Not for Player {
    type Output = Self;

    fn not(self) -> Self {
        if self == Self::Person { Self::Computer } else { Self::Person }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Pile(i64),
    Take(Option<Player>, i64),
    TakesLast(Player),
    Wins(Player),
}

pub struct Line {
    pub text: String,
    pub words: Vec<String>,
    pub shape: String,
    pub facts: Vec<Fact>,
    /// Whether the program never printed such a line early in a game.
    pub is_new: bool,
    /// Whether it is new, and may say more than its facts.
    pub(super) is_unread: bool,
}

/// The lines of one turn that are not blank.
pub struct Reading(pub Vec<Line>);

impl Line {
    pub fn piles(&self) -> impl Iterator<Item = i64> {
        self.facts
            .iter()
            .filter_map(|fact| if let Fact::Pile(pile) = fact { Some(*pile) } else { None })
    }
}

impl Reading {
    pub fn facts(&self) -> impl Iterator<Item = Fact> {
        self.0.iter().flat_map(|line| line.facts.iter().copied())
    }

    pub fn piles(&self) -> impl Iterator<Item = i64> {
        self.0.iter().flat_map(Line::piles)
    }

    pub fn takes(&self, player: Player) -> impl Iterator<Item = i64> {
        self.facts().filter_map(move |fact| match fact {
            Fact::Take(taker, sticks) if taker == Some(player) => Some(sticks),
            _ => None,
        })
    }

    pub fn says(&self, fact: Fact) -> bool {
        self.facts().any(|said| said == fact)
    }

    pub fn has_result(&self) -> bool {
        self.facts().any(|fact| matches!(fact, Fact::Wins(_)))
    }

    pub fn has_refusal(&self) -> bool {
        self.new_lines().any(|line| is_refusal(&line.words))
    }

    pub fn new_lines(&self) -> impl Iterator<Item = &Line> {
        self.0.iter().filter(|line| line.is_new)
    }

    pub fn unread(&self) -> impl Iterator<Item = &Line> {
        self.0.iter().filter(|line| line.is_unread)
    }
}

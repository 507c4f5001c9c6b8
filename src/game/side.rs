//! The two sides of a game.

use std::ops::{Index, Not};

/// One of the two sides, named by when it makes its first move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    First,
    Second,
}

impl Side {
    /// Returns the side that moves in that round. Rounds count from 0, and each is one move.
    pub fn in_round(round: usize) -> Self {
        if round.is_multiple_of(2) { Self::First } else { Self::Second }
    }

    /// Orders a pair by side, given what belongs to this side and what to the other.
    pub fn arrange<T>(self, own: T, other: T) -> BySide<T> {
        BySide(if self == Self::First { [own, other] } else { [other, own] })
    }
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        if self == Self::First { Self::Second } else { Self::First }
    }
}

/// One value for each side, the first mover's first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BySide<T>(pub [T; 2]);

impl<T> BySide<T> {
    /// Changes the value of each side.
    pub fn map<U>(self, change: impl FnMut(T) -> U) -> BySide<U> {
        BySide(self.0.map(change))
    }

    /// Gives each side the other's value.
    pub fn swap(&mut self) {
        self.0.reverse();
    }

    /// Returns the first side that has this value, if either does.
    pub fn side_of(&self, value: &T) -> Option<Side>
    where
        T: PartialEq,
    {
        [Side::First, Side::Second].into_iter().find(|&side| self[side] == *value)
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        let [first, second] = &self.0;
        if side == Side::First { first } else { second }
    }
}

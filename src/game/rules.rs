//! The four kinds of rule that every game is made from.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Cycle, Numbers};

/// The moves that a game allows, and who wins when none is left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rules {
    /// Take from one heap.
    TakeAway { takes: Takes, convention: Convention },
    /// Take at most so many times the previous take.
    Fibonacci { times: u64 },
    /// Divide by a prime factor or its square.
    Primes { convention: Convention },
    /// Erase a number, and do not leave an XOR of 0.
    Xor,
}

/// Who wins when no move is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    /// The player who cannot move loses, so the last move wins.
    Normal,
    /// The player who cannot move wins, so the last move loses.
    Misere,
}

/// How many may be taken in one move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Takes {
    Any,
    /// Any number from 1 to this one.
    UpTo(u64),
    /// Any number in a list, such as 1, 3 or 4.
    List(Arc<TakeList>),
}

/// A list of allowed takes, with the nimbers that solve its game.
#[derive(Debug, PartialEq, Eq)]
pub struct TakeList {
    /// The takes in ascending order. They are never just 1 to K, which is [`Takes::UpTo`].
    pub members: Vec<u64>,
    pub cycle: Cycle,
}

impl Rules {
    /// Returns whether the rules are normal or misère. Games that offer no choice count as normal.
    pub fn convention(&self) -> Convention {
        match self {
            Self::TakeAway { convention, .. } | Self::Primes { convention } => *convention,
            Self::Fibonacci { .. } | Self::Xor => Convention::Normal,
        }
    }
}

impl Takes {
    /// The largest take that a list may have. Up to here, a cycle is sure to be short.
    pub const MAX_MEMBER: u64 = 25;

    /// Makes the takes from a list in any order. The list must not be empty, and each member must
    /// be from 1 to [`Self::MAX_MEMBER`].
    pub fn from_members(mut members: Vec<u64>) -> Self {
        members.sort_unstable();
        members.dedup();
        // Different members of which the largest is their count can only be 1 to K.
        let count = members.len() as u64;
        if members.last() == Some(&count) {
            return Self::UpTo(count);
        }
        Self::List(Arc::new(TakeList { cycle: Cycle::find(&members), members }))
    }

    /// Returns the smallest take. A heap with fewer pieces allows no move.
    pub fn smallest(&self) -> u64 {
        match self {
            Self::Any | Self::UpTo(_) => 1,
            Self::List(list) => list.members[0],
        }
    }

    /// Lists the takes that a heap of this size allows, as ranges in ascending order.
    pub fn within(&self, heap: u64) -> impl Iterator<Item = RangeInclusive<u64>> {
        let (most, members) = match self {
            Self::Any => (heap, [].as_slice()),
            Self::UpTo(most) => (heap.min(*most), [].as_slice()),
            Self::List(list) => (0, list.members.as_slice()),
        };
        // Only one of these two has anything in it.
        let from_one = (most > 0).then_some(1..=most);
        let singles = members.iter().filter(move |&&take| take <= heap).map(|&take| take..=take);
        from_one.into_iter().chain(singles)
    }
}

/// Writes the takes as the notation has them: `any`, `1-K` or `A,B,C`.
impl fmt::Display for Takes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Any => f.write_str("any"),
            Self::UpTo(most) => write!(f, "1-{most}"),
            Self::List(list) => Numbers::commas(&list.members).fmt(f),
        }
    }
}

//! The four kinds of rule that every game is made from.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Cycle, Numbers};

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

/// Who cannot move loses in normal play, and wins in misère play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    Normal,
    Misere,
}

/// How many may be taken in one move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Takes {
    Any,
    UpTo(u64),
    List(Arc<TakeList>),
}

#[derive(Debug, PartialEq, Eq)]
pub struct TakeList {
    /// Ascending, and never a plain 1 to K.
    pub members: Vec<u64>,
    pub cycle: Cycle,
}

impl Rules {
    pub fn convention(&self) -> Convention {
        match self {
            Self::TakeAway { convention, .. } | Self::Primes { convention } => *convention,
            Self::Fibonacci { .. } | Self::Xor => Convention::Normal,
        }
    }
}

impl Takes {
    /// The largest member of a list, for which a cycle is sure to be short.
    pub const MAX_MEMBER: u64 = 25;

    /// There must be at least one member, and each from 1 to [`Self::MAX_MEMBER`].
    pub fn from_members(mut members: Vec<u64>) -> Self {
        members.sort_unstable();
        members.dedup();
        let count = members.len() as u64;
        if members.last() == Some(&count) {
            return Self::UpTo(count);
        }
        Self::List(Arc::new(TakeList { cycle: Cycle::of(&members), members }))
    }

    pub fn smallest(&self) -> u64 {
        match self {
            Self::Any | Self::UpTo(_) => 1,
            Self::List(list) => list.members[0],
        }
    }

    /// The takes that a heap of this size allows, as ascending runs.
    pub fn within(&self, heap: u64) -> impl Iterator<Item = RangeInclusive<u64>> {
        let (most, members) = match self {
            Self::Any => (heap, [].as_slice()),
            Self::UpTo(most) => (heap.min(*most), [].as_slice()),
            Self::List(list) => (0, list.members.as_slice()),
        };
        let singles = members.iter().filter(move |&&take| take <= heap).map(|&take| take..=take);
        (most > 0).then_some(1..=most).into_iter().chain(singles)
    }
}

/// As the notation has it: `any`, `1-K` or `A,B,C`.
impl fmt::Display for Takes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Any => f.write_str("any"),
            Self::UpTo(most) => write!(f, "1-{most}"),
            Self::List(list) => Numbers::commas(&list.members).fmt(f),
        }
    }
}

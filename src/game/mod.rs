//! The games themselves. Nothing here knows about sessions, sockets or clocks.
//!
//! A [`Variant`] is a named game in the catalogue. A [`Setup`] is a variant as somebody has asked
//! for it, perhaps with other numbers or [`Rules`]. A setup gives the first [`Position`], and a
//! [`Game`] adds the players and their moves.
//!
//! A seed must always give the same games. So no change here may add, drop or reorder a draw from
//! the [`Dice`].

mod catalogue;
mod cycle;
mod level;
mod notation;
pub mod number;
mod player;
mod position;
mod primes;
mod review;
mod rules;
mod setup;
mod side;
pub mod solver;
mod spelling;
mod state;

pub use catalogue::{Look, Start, VARIANTS, Variant};
pub use cycle::{Cycle, Nimber};
pub use level::Level;
pub use notation::MAX_TIMES;
pub use number::Numbers;
pub use player::{Player, SharedName, Spelling, WeakName};
pub use position::{Attempt, Illegal, MAX_HEAPS, MAX_STICKS, Move, MoveRange, Position, Verb};
pub use primes::factors;
pub use review::{Mistake, Review};
pub use rules::{Convention, Rules, Takes};
pub use setup::{Setup, SetupError};
pub use side::{BySide, Side};
pub use spelling::nearest;
pub use state::{Game, GameId, GameState, LogEntry, Outcome, Reason, Round};

/// The source of all chance in games. Its algorithm is fixed, so that a seed keeps its games.
pub type Dice = rand::rngs::Xoshiro256PlusPlus;

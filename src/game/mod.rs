//! The games themselves. Nothing here knows about sessions, sockets or clocks.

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

/// A small generator with a fixed algorithm, so that a seed keeps its games.
pub type Dice = rand::rngs::Xoshiro256PlusPlus;

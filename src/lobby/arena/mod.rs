//! The class arena: pairings of two games each, with no rounds, until the time is up.

mod entrants;
mod names;
mod pairing;
mod players;
mod pool;
mod ranking;
mod run;
mod state;
mod view;

pub use ranking::{Score, Standing};
pub use state::Arena;
pub use view::{ArenaOverview, ArenaPhase, ArenaStatus, FinalRank, Standings};

//! The class arena: pairings of two games each, with no rounds, until the time is up.
//!
//! `players.rs` has who is in it, `run.rs` has their games, and `view.rs` what it shows.

mod entrants;
mod players;
mod pool;
mod ranking;
mod run;
mod view;

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::time::Instant;

use self::entrants::Entrants;
use self::pool::{EntrantId, Pool};
pub use self::ranking::{Score, Standing};
pub use self::view::{ArenaOverview, ArenaPhase, ArenaStatus, FinalRank, Standings};
use super::{SessionId, TableId};
use crate::game::{BySide, Dice, Position, Setup};

/// The lobby's one arena. People can join it before it starts, and it keeps the last one's
/// standings.
#[derive(Default)]
pub struct Arena {
    /// The arena that is on, from its start until its last pairing is over.
    running: Option<Running>,
    /// The entrants of the arena that is on, or that comes next.
    entrants: Entrants,
    pool: Pool,
    /// The pairings under way, by their tables.
    pairings: BTreeMap<TableId, Pairing>,
    /// The times at which second games are to begin, and their tables, the earliest first.
    second_games: VecDeque<(Instant, TableId)>,
    /// The arena that has ended, until the next starts.
    last: Option<Ended>,
    /// Final results that their players have not yet fetched.
    final_ranks: HashMap<SessionId, FinalRank>,
    /// The sessions whose pairings have just ended. A login during one takes effect afterwards.
    just_freed: Vec<SessionId>,
    /// The table whose pairing the projector shows.
    on_projector: Option<TableId>,
}

/// What an arena has only while it is on.
struct Running {
    setup: Setup,
    /// The last start that was drawn. It serves again if a draw finds none.
    start: Position,
    ends_at: Instant,
    dice: Dice,
}

/// What is kept of an arena that has ended.
struct Ended {
    /// The title of its game.
    title: &'static str,
    entrants: Entrants,
}

/// Two entrants who play two games, with each moving first in one.
struct Pairing {
    /// Who has each side in the present game.
    players: BySide<EntrantId>,
    is_second_game: bool,
}

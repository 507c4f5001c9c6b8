//! What sessions log. Programs rely on these messages and fields.

use std::net::SocketAddr;

use tracing::info;

use crate::game::{LogEntry, Numbers};
use crate::lobby::{PersonId, Score, Standing, Standings};
use crate::message::CloseReason;

/// Filters in `RUST_LOG` name these targets, so they stay the same wherever the code is.
const CONNECTIONS: &str = "nimlab::server";
const GAMES: &str = "nimlab::server::log";

pub fn connected(PersonId(session): PersonId, peer: SocketAddr) {
    info!(target: CONNECTIONS, session, %peer, "connected");
}

pub fn disconnected(PersonId(session): PersonId, reason: CloseReason) {
    info!(target: CONNECTIONS, session, reason = reason.name(), "disconnected");
}

pub fn standings(Standings { rows, .. }: &Standings) {
    info!(target: GAMES, players = rows.len(), "arena_over");
    for Standing { rank, name, score, .. } in rows.iter() {
        let Score { wins, games, chances, found } = *score;
        info!(target: GAMES, rank, player = name.as_str(), wins, games, chances, found, "standing");
    }
}

pub fn record(PersonId(session): PersonId, entry: &LogEntry) {
    match entry {
        LogEntry::Move { id, round } => info!(target: GAMES,
                    session,
                    game = round.before.variant().name,
        id = id.0,
                    round = round.number,
                    player = round.player.name(),
                    before = %Numbers::commas(round.before.heaps()),
                    after = %Numbers::commas(round.after.heaps()),
                    "move"
                ),
        LogEntry::Over { id, game, winner, reason } => {
            let winner = winner.as_ref().map_or("none", |player| player.name());
            info!(target: GAMES, session, game, id = id.0, winner, reason = reason.name(), "game_over");
        }
    }
}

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
        LogEntry::Move { id, round } => {
            let mut heaps = String::with_capacity(16);
            Numbers::commas(round.before.heaps()).push_to(&mut heaps);
            let split = heaps.len();
            Numbers::commas(round.after.heaps()).push_to(&mut heaps);
            let (before, after) = heaps.split_at(split);
            let (game, player) = (round.before.variant().name, round.player.name());
            info!(target: GAMES, session, game, id = id.0, round = round.number, player, before, after, "move");
        }
        LogEntry::Over { id, game, winner, reason } => {
            let winner = winner.as_ref().map_or("none", |player| player.name());
            info!(target: GAMES, session, game, id = id.0, winner, reason = reason.name(), "game_over");
        }
    }
}

//! The arena, as anybody may see it: it has chosen names only.

use std::sync::Arc;

use serde::Serialize;

use super::board::{Board, GameView};
use crate::lobby::{self, ArenaPhase, Standing};

/// More than a lecture hall scrolls through. `standings` gives a player their own place.
const MAX_ROWS: usize = 200;

#[derive(Serialize)]
pub struct ArenaView {
    phase: &'static str,
    /// In milliseconds.
    left: Option<u64>,
    title: Option<&'static str>,
    players: usize,
    rows: Vec<StandingView>,
    /// Who has joined the next arena, once one is over.
    next: Vec<String>,
    live: Option<LiveGame>,
    /// What students wrote, and a teacher has chosen for the projector.
    answers: Vec<String>,
}

#[derive(Serialize)]
struct StandingView {
    rank: usize,
    name: String,
    wins: u32,
    games: u32,
    /// The percentage of winning moves found.
    found: Option<u64>,
}

#[derive(Serialize)]
struct LiveGame {
    game: GameView,
    board: Board,
    round: usize,
    /// An index in the game's `players`.
    winner: Option<usize>,
}

impl ArenaView {
    pub fn new(
        lobby::ArenaOverview { standings, title, game, next }: lobby::ArenaOverview,
        answers: &[Arc<str>],
    ) -> Self {
        let (phase, left) = match standings.phase {
            ArenaPhase::Open => ("open", None),
            ArenaPhase::Running { left } => ("running", Some(left.as_millis() as u64)),
            ArenaPhase::Finishing => ("finishing", None),
            ArenaPhase::Over => ("over", None),
        };
        let row = |&Standing { rank, ref name, score, .. }: &Standing| StandingView {
            rank,
            name: name.to_string(),
            wins: score.wins,
            games: score.games,
            found: score.percent_found(),
        };
        let live = game.map(|(state, names)| {
            let mut game = GameView::new(state.start());
            game.players = Some(names.map(|name| name.to_string()).0);
            let winner =
                state.outcome().and_then(|outcome| outcome.winner).map(|side| side as usize);
            LiveGame {
                game,
                board: Board::new(state.position(), None),
                round: state.round(),
                winner,
            }
        });
        let next = next.iter().take(MAX_ROWS).map(ToString::to_string).collect();
        let rows = standings.rows.iter().take(MAX_ROWS).map(row).collect();
        Self {
            phase,
            left,
            title,
            players: standings.rows.len(),
            rows,
            next,
            live,
            answers: answers.iter().map(ToString::to_string).collect(),
        }
    }
}

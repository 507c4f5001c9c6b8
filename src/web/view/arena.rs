//! The arena, as anybody may see it: it has chosen names only.

use std::sync::Arc;

use serde::Serialize;

use super::board::{Board, GameView};
use crate::game::{BySide, GameState, SharedName};
use crate::lobby::{ArenaOverview, ArenaPhase, Standing};

/// The most players in a list, which is more than a lecture hall scrolls through. The `standings`
/// command gives a player their own place.
const MAX_ROWS: usize = 200;

/// The arena's standings and one of its games, for the page and the projector.
#[derive(Serialize)]
pub struct ArenaView {
    phase: &'static str,
    /// The milliseconds that are left, while the arena is running.
    left: Option<u64>,
    title: Option<&'static str>,
    /// How many players there are, even if `rows` is cut short.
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

/// One game that is on, or that has just ended.
#[derive(Serialize)]
struct LiveGame {
    game: GameView,
    board: Board,
    round: usize,
    /// The winner's index in the game's `players`.
    winner: Option<usize>,
}

impl ArenaView {
    /// Describes the arena, with the written `answers` that a teacher has chosen to show.
    pub fn new(overview: ArenaOverview, answers: &[Arc<str>]) -> Self {
        let ArenaOverview { standings, title, game, next } = overview;
        let (phase, left) = match standings.phase {
            ArenaPhase::Open => ("open", None),
            ArenaPhase::Running { left } => ("running", Some(left.as_millis() as u64)),
            ArenaPhase::Finishing => ("finishing", None),
            ArenaPhase::Over => ("over", None),
        };
        Self {
            phase,
            left,
            title,
            players: standings.rows.len(),
            rows: standings.rows.iter().take(MAX_ROWS).map(StandingView::from).collect(),
            next: next.iter().take(MAX_ROWS).map(ToString::to_string).collect(),
            live: game.map(|(state, names)| LiveGame::new(&state, names)),
            answers: answers.iter().map(ToString::to_string).collect(),
        }
    }
}

impl From<&Standing> for StandingView {
    fn from(standing: &Standing) -> Self {
        Self {
            rank: standing.rank,
            name: standing.name.to_string(),
            wins: standing.score.wins,
            games: standing.score.games,
            found: standing.score.percent_found(),
        }
    }
}

impl LiveGame {
    fn new(state: &GameState, names: BySide<SharedName>) -> Self {
        let BySide(players) = names.map(|name| name.to_string());
        let mut game = GameView::new(state.start());
        game.players = Some(players);
        let winner = state.outcome().and_then(|outcome| outcome.winner);
        Self {
            game,
            board: Board::new(state.position(), None),
            round: state.round(),
            winner: winner.map(|side| side as usize),
        }
    }
}

//! What is on the page's board, and how to bring the page from one such thing to the next.

use super::board::{Board, GameView, RoundView};
use super::picture::Bundling;
use super::update::{ResultView, Update};
use crate::game::{BySide, GameId, GameState, Outcome, Side};
use crate::language::text;
use crate::message::{Ending, Event, LessonEvent};
use crate::session::Session;

/// The most rounds that are sent again, which bounds what one short line can cost.
pub const MAX_HISTORY: usize = 1000;

/// What a page has on its board, in just enough detail to tell what it must be sent next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnBoard {
    Nothing,
    /// A position that a lesson or an exam asks about.
    Position,
    Game {
        id: GameId,
        round: usize,
        is_over: bool,
    },
}

impl OnBoard {
    /// Returns what the session has on its board. A game that is over gives way to a position that
    /// the student is asked about.
    pub fn in_session(session: &Session) -> Self {
        let is_asking = session.position().is_some();
        if let Some(game) = &session.cx.game {
            let state = game.state();
            let is_over = state.outcome().is_some();
            let gives_way = is_over && is_asking;
            if !gives_way {
                return Self::Game { id: state.id(), round: state.round(), is_over };
            }
        }
        if is_asking { Self::Position } else { Self::Nothing }
    }

    /// Adds to the update whatever a page that shows `from` needs in order to show `self`. `from`
    /// is `None` if the page has to be sent everything.
    pub fn draw(
        self,
        from: Option<Self>,
        events: &[Event],
        session: &Session,
        update: &mut Update,
    ) {
        let has_changed = from != Some(self);
        match (self, &session.cx.game, session.position()) {
            (Self::Game { .. }, Some(game), _) if has_changed => {
                draw_game(game.state(), game.side(), from, events, session, update);
            }
            (Self::Position, _, Some(asked)) if has_changed || events.iter().any(shows_board) => {
                // The order of the bundles must not give the answer away.
                let bundling = lesson_bundling(session).map(|_| Bundling::BiggestFirst);
                update.game = Some(Some(GameView::new(asked).into()));
                update.board = Some(Board::new(asked, bundling));
            }
            // `Some(None)` is sent as `null`, which clears the page's board.
            (Self::Nothing, ..) if has_changed => update.game = Some(None),
            _ => {}
        }
    }
}

fn shows_board(event: &Event) -> bool {
    matches!(event, Event::Board(_) | Event::Lesson(LessonEvent::Bundles(_)))
}

/// Returns how the session's lesson ties a game's heaps, or `None` if it shows no bundles. The
/// games of the final check get no help from the order.
fn lesson_bundling(session: &Session) -> Option<Bundling> {
    let progress = session.mode.progress().filter(|progress| progress.shows_bundles)?;
    let is_check = progress.last_begun == progress.steps;
    Some(if is_check { Bundling::BiggestFirst } else { Bundling::WinningLast })
}

/// Adds the game's new rounds, its board and any result. The whole game is sent too, unless the new
/// rounds go on from what the page has.
fn draw_game(
    game: &GameState,
    side: Option<Side>,
    from: Option<OnBoard>,
    events: &[Event],
    session: &Session,
    update: &mut Update,
) {
    let bundling = lesson_bundling(session);
    // Any rounds before the latest start belong to another game.
    let since_start = events.rsplit(|event| matches!(event, Event::Began(_))).next();
    for event in since_start.unwrap_or_default() {
        if let Event::Round(round, reader) = event {
            update.rounds.push(RoundView::new(round, *reader, bundling));
        }
    }

    let earlier_rounds = game.round().saturating_sub(update.rounds.len());
    let before_new_rounds = OnBoard::Game { id: game.id(), round: earlier_rounds, is_over: false };
    if from != Some(before_new_rounds) {
        let view = game_with_history(game, side, earlier_rounds, bundling, session);
        update.game = Some(Some(view.into()));
    }

    update.board = Some(Board::new(game.position(), bundling));
    update.result = game.outcome().map(|outcome| describe_result(game, side, outcome, session));
}

/// Describes a game with its players and its first `rounds` rounds. A long game's history has only
/// the last `MAX_HISTORY` of those.
fn game_with_history(
    game: &GameState,
    side: Option<Side>,
    rounds: usize,
    bundling: Option<Bundling>,
    session: &Session,
) -> GameView {
    let BySide(names) = game.players().clone().map(|player| player.name().into());
    let mut view = GameView::new(game.start());
    view.players = Some(names);
    view.side = side.map(|side| side as usize);

    if let Some(record) = session.cx.game_with_moves() {
        let mut replay = game.at_start();
        for &play in record.moves().iter().take(rounds) {
            let round = replay.play_unchecked(play);
            if round.number + MAX_HISTORY >= rounds {
                view.history.push(RoundView::new(&round, side, bundling));
            }
        }
    }
    view
}

fn describe_result(
    game: &GameState,
    side: Option<Side>,
    outcome: Outcome,
    session: &Session,
) -> ResultView {
    let players = game.players().clone();
    let ending = Ending { players, side, outcome, position: game.position().clone() };
    ResultView {
        text: text::ending(&ending),
        cause: text::ending_cause(&ending),
        winner: outcome.winner.map(|side| side as usize),
        has_mistake: has_own_mistake(session),
    }
}

/// Returns whether a move made at this screen gave a win away, in a game that is over.
fn has_own_mistake(session: &Session) -> bool {
    let Some(game) = &session.cx.game else { return false };
    let Some(record) = game.finished() else { return false };
    record.mistaken_rounds().any(|round| game.plays(Side::in_round(round)))
}

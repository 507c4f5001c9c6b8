//! What is on the page's board, and how to bring the page from one such thing to the next.

use super::board::{Board, GameView, RoundView};
use super::picture::Bundling;
use super::update::{ResultView, Update};
use crate::game::{GameId, GameState, Side};
use crate::language::text;
use crate::message::{Ending, Event, LessonEvent};
use crate::session::Session;

/// The most rounds that are sent again, which bounds what one short line can cost.
pub const MAX_HISTORY: usize = 1000;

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
    pub fn of(session: &Session) -> Self {
        match (session.cx.game.as_ref().map(|game| game.state()), session.position()) {
            (Some(game), asked) if asked.is_none() || game.outcome().is_none() => {
                Self::Game { id: game.id(), round: game.round(), is_over: game.outcome().is_some() }
            }
            (_, Some(_)) => Self::Position,
            (_, None) => Self::Nothing,
        }
    }

    /// Adds what a page that shows `from` needs to show this.
    pub fn draw(
        self,
        from: Option<Self>,
        events: &[Event],
        session: &Session,
        update: &mut Update,
    ) {
        let is_board = |event: &Event| {
            matches!(event, Event::Board(_) | Event::Lesson(LessonEvent::Bundles(_)))
        };
        let is_other = from != Some(self);
        match (self, &session.cx.game, session.position()) {
            (Self::Game { .. }, Some(game), _) if is_other => {
                draw_game(game.state(), game.side(), from, events, session, update);
            }
            (Self::Position, _, Some(asked)) if is_other || events.iter().any(is_board) => {
                update.game = Some(Some(GameView::new(asked).into()));
                update.board =
                    Some(Board::new(asked, bundling(session).and(Some(Bundling::BiggestFirst))));
            }
            (Self::Nothing, ..) if is_other => update.game = Some(None),
            _ => {}
        }
    }
}

fn bundling(session: &Session) -> Option<Bundling> {
    let progress = session.mode.progress().filter(|progress| progress.shows_bundles)?;
    let is_check = progress.last_begun == progress.steps;
    Some(if is_check { Bundling::BiggestFirst } else { Bundling::WinningLast })
}

/// Only the new rounds are sent, if they go on from what the page has.
fn draw_game(
    game: &GameState,
    side: Option<Side>,
    from: Option<OnBoard>,
    events: &[Event],
    session: &Session,
    update: &mut Update,
) {
    let bundling = bundling(session);
    let since_start = events.rsplit(|event| matches!(event, Event::Began(_))).next();
    for event in since_start.unwrap_or_default() {
        if let Event::Round(round, reader) = event {
            update.rounds.push(RoundView::new(round, *reader, bundling));
        }
    }
    let earlier = game.round().saturating_sub(update.rounds.len());
    if from != Some(OnBoard::Game { id: game.id(), round: earlier, is_over: false }) {
        let mut view = GameView::new(game.start());
        view.players = Some(game.players().clone().map(|player| player.name().into()).0);
        view.side = side.map(|side| side as usize);
        let mut replay = game.at_start();
        let record = session.cx.game_with_moves();
        for &play in record.iter().flat_map(|game| game.moves()).take(earlier) {
            let round = replay.play_unchecked(play);
            if round.number + MAX_HISTORY >= earlier {
                view.history.push(RoundView::new(&round, side, bundling));
            }
        }
        update.game = Some(Some(view.into()));
    }
    update.board = Some(Board::new(game.position(), bundling));
    update.result = game.outcome().map(|outcome| {
        let (players, position) = (game.players().clone(), game.position().clone());
        let ending = Ending { players, side, outcome, position };
        let is_own =
            |round| session.cx.game.as_ref().is_some_and(|it| it.plays(Side::in_round(round)));
        let record = session.cx.game.as_ref().and_then(|game| game.finished());
        ResultView {
            text: text::ending(&ending),
            cause: text::cause(&ending),
            winner: outcome.winner.map(|side| side as usize),
            has_mistake: record.is_some_and(|game| game.mistaken_rounds().any(is_own)),
        }
    });
}

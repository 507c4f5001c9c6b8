//! A game against the computer, in a lesson or outside one.

use super::context::{Context, CurrentGame};
use crate::course;
use crate::game::{Game, LogEntry, Move, Outcome, Player, Position, Reason, Side};
use crate::message::Event;

/// How the computer chooses its moves.
#[derive(Clone, Copy)]
pub enum Strategy {
    /// The session's.
    Level,
    Lesson,
}

/// How a game went for the player.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GameResult {
    Won,
    /// It was lost, but could have been won.
    GivenAway,
    Lost,
}

/// This and [`play`] return the result if the game is over.
pub fn begin(
    start: Position,
    side: Side,
    strategy: Strategy,
    cx: &mut Context,
) -> Option<GameResult> {
    cx.say(Event::Began(start.clone()));
    let game = Game::new(start, side.arrange(Player::Human, Player::Computer));
    cx.game = Some(CurrentGame::Computer { game, side });
    play(None, strategy, cx)
}

/// Plays the player's move, if any, and goes on until it is their turn again.
pub fn play(mut own: Option<Move>, strategy: Strategy, cx: &mut Context) -> Option<GameResult> {
    let Some(CurrentGame::Computer { game, side }) = &mut cx.game else { return None };
    while let Some(play) = match strategy {
        _ if game.mover() == *side => own.take(),
        Strategy::Level => cx.level.choose(game.position(), &mut cx.dice),
        Strategy::Lesson => course::choose_move(game.position(), &mut cx.unseeded_dice),
    } {
        let round = game.play_unchecked(play);
        cx.out.log.push(LogEntry::Move { id: game.id(), round: round.clone() });
        cx.out.events.push(Event::Round(round, Some(*side)));
    }
    let verdict = game.verdict();
    if verdict.is_none() || game.moves().is_empty() {
        cx.out.events.push(Event::Board(game.position().clone()));
    }
    end(cx, |_| verdict)
}

/// Ends the game, if one is on, because the player did not finish it.
pub fn forfeit(reason: Reason, cx: &mut Context) -> Option<GameResult> {
    end(cx, |side| Some(Outcome::forfeit(side, reason)))
}

/// Ends the game, if one is on, with no winner.
pub fn cancel(cx: &mut Context) {
    end(cx, |_| Some(Outcome { winner: None, reason: Reason::Left }));
}

/// Resigns the game, if one is on, with a short notice in place of the result.
pub fn give_up(cx: &mut Context) {
    if let Some(CurrentGame::Computer { game, side }) = &mut cx.game
        && game.outcome().is_none()
    {
        cx.out.log.push(game.end(Outcome::forfeit(*side, Reason::Resigned)));
        cx.say(Event::GaveUp);
    }
}

/// Offers a second look at a game that the player could have won.
pub fn offer_review(result: Option<GameResult>, cx: &mut Context) {
    if result == Some(GameResult::GivenAway) && cx.has_coach() {
        cx.say(Event::Winnable);
    }
}

fn end(cx: &mut Context, outcome: impl FnOnce(Side) -> Option<Outcome>) -> Option<GameResult> {
    let current = cx.game.as_mut().filter(|game| game.state().outcome().is_none())?;
    let CurrentGame::Computer { side, .. } = *current else { return None };
    let outcome = outcome(side)?;
    let (event, entry) = current.end(outcome);
    cx.out.events.push(event);
    cx.out.log.push(entry);
    Some(match outcome.winner == Some(side) {
        true => GameResult::Won,
        false if current.finished()?.first_mistake(side).is_some() => GameResult::GivenAway,
        false => GameResult::Lost,
    })
}

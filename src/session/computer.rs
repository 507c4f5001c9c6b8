//! A game against the computer, in a lesson or outside one.

use super::context::Context;
use super::current_game::{CurrentGame, GameEnd};
use crate::course;
use crate::game::{Game, LogEntry, Move, Outcome, Player, Position, Reason, Side};
use crate::message::Event;

/// How the computer chooses its moves.
#[derive(Clone, Copy)]
pub enum Strategy {
    /// The computer plays at the level that the session has set.
    Level,
    /// The computer plays as a lesson's opponent, who never gives a win back.
    Lesson,
}

/// How a game went for the player.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GameResult {
    Won,
    /// The player lost, but could have won.
    GivenAway,
    /// The player lost, and made no mistake.
    Lost,
}

/// Begins a game in which the player has this side, and makes the computer's move if it is first.
/// Returns the result if the game is over at once.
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

/// Plays the player's move, if any, and then the computer's. The player's move must be legal.
/// Returns the result if the game is over.
pub fn play(
    mut players_move: Option<Move>,
    strategy: Strategy,
    cx: &mut Context,
) -> Option<GameResult> {
    let Some(CurrentGame::Computer { game, side }) = &mut cx.game else { return None };

    // The loop ends when it is the player's turn again, or when the computer has no move.
    loop {
        let next_move = if game.mover() == *side {
            players_move.take()
        } else {
            match strategy {
                Strategy::Level => cx.level.choose(game.position(), &mut cx.dice),
                Strategy::Lesson => course::choose_move(game.position(), &mut cx.unseeded_dice),
            }
        };
        let Some(play) = next_move else { break };

        let round = game.play_unchecked(play);
        cx.out.log.push(LogEntry::Move { id: game.id(), round: round.clone() });
        // `cx.say` would need all of `cx`, of which `game` is still borrowed.
        cx.out.events.push(Event::Round(round, Some(*side)));
    }

    // The board is shown for the next move, and also for a game that was over before any move.
    let verdict = game.outcome_by_rules();
    if verdict.is_none() || game.moves().is_empty() {
        let board = Event::Board(game.position().clone());
        cx.say(board);
    }
    end(verdict?, cx)
}

/// Ends the game, if one is on, as the player's loss because they did not finish it.
pub fn forfeit(reason: Reason, cx: &mut Context) -> Option<GameResult> {
    let side = players_side(cx)?;
    end(Outcome::forfeit(side, reason), cx)
}

/// Ends the game, if one is on, with no winner.
pub fn cancel(cx: &mut Context) {
    end(Outcome { winner: None, reason: Reason::Left }, cx);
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

/// Returns the player's side, if a game against the computer is on.
fn players_side(cx: &Context) -> Option<Side> {
    match cx.live_game()? {
        CurrentGame::Computer { side, .. } => Some(*side),
        CurrentGame::Together(_) | CurrentGame::Table { .. } => None,
    }
}

/// Ends the game against the computer, if one is on, and returns how it went for the player.
fn end(outcome: Outcome, cx: &mut Context) -> Option<GameResult> {
    let side = players_side(cx)?;
    let GameEnd { event, log_entry } = cx.game.as_mut()?.end(outcome);
    cx.say(event);
    cx.out.log.push(log_entry);

    let game = cx.game.as_ref()?.finished()?;
    if outcome.winner == Some(side) {
        Some(GameResult::Won)
    } else if game.first_mistake(side).is_some() {
        Some(GameResult::GivenAway)
    } else {
        Some(GameResult::Lost)
    }
}

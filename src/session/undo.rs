//! Second chances: `undo` and `retry`, which go back to an earlier round of the game.

use super::context::Context;
use super::current_game::CurrentGame;
use super::mode::Mode;
use super::{Session, computer};
use crate::game::{Game, Reason, Side};
use crate::message::{Event, Refusal};

impl Session {
    /// Takes back the last move that was made at this screen, and any reply of the computer's.
    pub(super) fn undo(&mut self) -> Result<(), Refusal> {
        self.check_not_in_exam()?;
        let current = self.cx.game.as_ref().ok_or(Refusal::NothingToUndo)?;
        let round = round_to_undo(current)?;

        let old_winner = winner(current);
        rewind(round, &mut self.cx);
        self.record_going_back(old_winner);
        Ok(())
    }

    /// Goes back to the player's mistake in this round, or else to their first mistake. A game
    /// against the computer that is still on is given up first.
    pub(super) fn retry(&mut self, wanted_round: Option<usize>) -> Result<(), Refusal> {
        self.check_not_in_exam()?;
        let current = self.cx.game.as_ref().ok_or(Refusal::NothingToRetry)?;
        let round = round_to_retry(current, wanted_round)?;

        let old_winner = winner(current);
        computer::give_up(&mut self.cx);
        rewind(round, &mut self.cx);
        self.record_going_back(old_winner);
        Ok(())
    }

    fn check_not_in_exam(&self) -> Result<(), Refusal> {
        if matches!(self.mode, Mode::Exam(_)) { Err(Refusal::NoGoingBack) } else { Ok(()) }
    }

    /// Lets the mode know that the player has gone back in a game, which this side may have won.
    fn record_going_back(&mut self, old_winner: Option<Side>) {
        match (&mut self.mode, old_winner) {
            (Mode::Lesson(lesson), _) => lesson.record_going_back(&mut self.cx),
            (Mode::Together(together), Some(winner)) => together.take_back_win(winner),
            _ => {}
        }
    }
}

/// Returns the round that `undo` goes back to, which is the last that was played at this screen.
fn round_to_undo(current: &CurrentGame) -> Result<usize, Refusal> {
    let game = changeable_game(current)?;

    // Where two share the screen, only the resignation is taken back. The move before it was the
    // other player's.
    let was_resigned = game.outcome().is_some_and(|outcome| outcome.reason == Reason::Resigned);
    if was_resigned && matches!(current, CurrentGame::Together(_)) {
        return Ok(game.round());
    }

    let last_round = (0..game.round()).rfind(|&round| current.plays(Side::in_round(round)));
    last_round.ok_or(Refusal::NothingToUndo)
}

/// Returns the round that `retry` goes back to, which must have a mistake made at this screen.
fn round_to_retry(current: &CurrentGame, wanted_round: Option<usize>) -> Result<usize, Refusal> {
    let game = changeable_game(current)?;
    let mut mistakes = game.mistaken_rounds().filter(|&round| current.plays(Side::in_round(round)));
    match wanted_round {
        Some(wanted) => mistakes.find(|&round| round == wanted).ok_or(Refusal::NoMistakeThere),
        None => mistakes.next().ok_or(Refusal::NothingToRetry),
    }
}

/// Returns the game with its moves, or refuses one at a table, which cannot be changed.
fn changeable_game(current: &CurrentGame) -> Result<&Game, Refusal> {
    match current {
        CurrentGame::Computer { game, .. } | CurrentGame::Together(game) => Ok(game),
        CurrentGame::Table { .. } => Err(Refusal::NoGoingBack),
    }
}

/// Returns the side that has won, if the game is over and has a winner.
fn winner(current: &CurrentGame) -> Option<Side> {
    current.state().outcome()?.winner
}

/// Puts the game back to the start of this round. A game that was over goes on as a new one.
fn rewind(round: usize, cx: &mut Context) {
    let Some(CurrentGame::Computer { game, .. } | CurrentGame::Together(game)) = &mut cx.game
    else {
        return;
    };
    let was_over = game.outcome().is_some();
    *game = game.before_round(round);

    let position = game.position().clone();
    if was_over {
        cx.say(Event::Began(position.clone()));
    }
    cx.say(Event::WentBack { round });
    cx.say(Event::Board(position));
}

//! Two people at one screen, who take turns.

use super::context::Context;
use super::current_game::{CurrentGame, GameEnd};
use crate::game::{
    BySide, Game, LogEntry, Move, Outcome, Player, Position, Reason, Setup, SharedName, Side,
};
use crate::message::{Event, Refusal};

/// The mode of two players at one screen, called red and blue. The game itself is in the
/// [`Context`].
pub struct Together {
    /// The game that they have chosen.
    pub setup: Setup,
    /// The games that each side has won.
    pub wins: BySide<u32>,
}

impl Together {
    /// Draws the start of the next game, and refuses one that cannot be played. This changes
    /// nothing but the dice, so a refusal costs no game.
    pub fn draw_start(setup: &Setup, cx: &mut Context) -> Result<Position, Refusal> {
        Ok(setup.start(&mut cx.dice).into_playable()?)
    }

    /// Begins a game from this start, with red to move.
    pub fn begin(&mut self, start: Position, cx: &mut Context) {
        let players = BySide(["red", "blue"].map(|name| Player::Named(SharedName::new(name))));
        cx.say(Event::Began(start.clone()));
        cx.game = Some(CurrentGame::Together(Game::new(start, players)));
        self.show_board_or_end(cx);
    }

    /// Plays a legal move for whoever is to move.
    pub fn play(&mut self, play: Move, cx: &mut Context) {
        let Some(CurrentGame::Together(game)) = &mut cx.game else { return };
        let round = game.play_unchecked(play);
        cx.out.log.push(LogEntry::Move { id: game.id(), round: round.clone() });
        cx.say(Event::Round(round, None));
        self.show_board_or_end(cx);
    }

    /// Resigns the game for whoever is to move.
    pub fn resign(&mut self, cx: &mut Context) {
        let Some(game) = cx.live_game() else { return };
        let mover = game.state().mover();
        self.end(Outcome::forfeit(mover, Reason::Resigned), cx);
    }

    /// Takes a win off this side's score, as the game that they had won goes on again.
    pub fn take_back_win(&mut self, winner: Side) {
        *self.wins_mut(winner) -= 1;
    }

    /// Returns this side's count of wins, to change it.
    fn wins_mut(&mut self, side: Side) -> &mut u32 {
        let BySide([first, second]) = &mut self.wins;
        match side {
            Side::First => first,
            Side::Second => second,
        }
    }

    /// Shows the board for the next move, or ends the game if no move is left.
    fn show_board_or_end(&mut self, cx: &mut Context) {
        let Some(game) = cx.live_game().map(CurrentGame::state) else { return };
        match game.outcome_by_rules() {
            Some(outcome) => self.end(outcome, cx),
            None => cx.say(Event::Board(game.position().clone())),
        }
    }

    /// Ends the game, counts the win, and tells the result and the score.
    fn end(&mut self, outcome: Outcome, cx: &mut Context) {
        let Some(game) = &mut cx.game else { return };
        let GameEnd { event, log_entry } = game.end(outcome);
        if let Some(winner) = outcome.winner {
            *self.wins_mut(winner) += 1;
        }
        cx.out.log.push(log_entry);
        cx.say(event);
        cx.say(Event::Score(self.wins));
    }
}

/// Ends and forgets a game that is still on. Both walk away from it, so it is nobody's loss, and
/// only the log is told.
pub fn abandon(reason: Reason, cx: &mut Context) {
    if let Some(mut game) = cx.game.take_if(|game| !game.is_over()) {
        cx.out.log.push(game.end(Outcome { winner: None, reason }).log_entry);
    }
}

//! A game with all its moves.

use std::ops::Deref;

use super::{BySide, GameState, LogEntry, Move, Outcome, Player, Position, Round};

/// It reads as its [`GameState`], and changes only through its own methods.
#[derive(Clone, Debug)]
pub struct Game {
    state: GameState,
    moves: Vec<Move>,
}

impl Game {
    pub fn new(start: Position, players: BySide<Player>) -> Self {
        Self { state: GameState::new(start, players), moves: Vec::new() }
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The move must be legal: one that [`Position::check`] or the solver gave.
    pub fn play_unchecked(&mut self, play: Move) -> Round {
        self.moves.push(play);
        self.state.play_unchecked(play)
    }

    pub fn end(&mut self, outcome: Outcome) -> LogEntry {
        self.state.end(outcome)
    }

    /// The same game as somebody else sees it, for whom the human has a name.
    pub fn naming_human(self, named: &Player) -> Self {
        Self { state: self.state.naming_human(named), ..self }
    }

    pub fn position_before(&self, round: usize) -> Position {
        let mut position = self.start().clone();
        self.moves[..round].iter().for_each(|&play| position.apply(play));
        position
    }

    /// This game as it was before that round. A finished game stays finished, so then it is a new
    /// one.
    pub fn before_round(&self, round: usize) -> Self {
        let mut game = match self.outcome() {
            Some(_) => Self::new(self.start().clone(), self.players().clone()),
            None => Self { state: self.at_start(), moves: Vec::new() },
        };
        self.moves[..round].iter().for_each(|&play| drop(game.play_unchecked(play)));
        game
    }
}

impl Deref for Game {
    type Target = GameState;

    fn deref(&self) -> &GameState {
        &self.state
    }
}

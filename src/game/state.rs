//! A game in play: where it stands and how it got there, whoever supplies the moves.

use std::ops::Deref;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{BySide, Move, Player, Position, Side};

/// No two games of one process have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GameId(pub u64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    pub number: usize,
    pub player: Player,
    pub before: Position,
    pub play: Move,
    pub after: Position,
}

/// What the log is told.
#[derive(Debug)]
pub enum LogEntry {
    Move { id: GameId, round: Round },
    Over { id: GameId, game: &'static str, winner: Option<Player>, reason: Reason },
}

/// A game without the list of its moves, so its size does not grow as it is played.
#[derive(Clone, Debug)]
pub struct GameState {
    id: GameId,
    players: BySide<Player>,
    start: Position,
    position: Position,
    round: usize,
    outcome: Option<Outcome>,
}

impl GameState {
    /// Even a start that is over has no outcome until [`Self::end`] gives it one.
    fn new(start: Position, players: BySide<Player>) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let id = GameId(NEXT_ID.fetch_add(1, Ordering::Relaxed));
        Self { id, players, position: start.clone(), start, round: 0, outcome: None }
    }

    pub fn id(&self) -> GameId {
        self.id
    }

    pub fn players(&self) -> &BySide<Player> {
        &self.players
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// How many moves have been made, which is the number of the round to come.
    pub fn round(&self) -> usize {
        self.round
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn mover(&self) -> Side {
        Side::in_round(self.round)
    }

    /// The move must be legal: one that [`Position::check`] or the solver gave.
    pub fn play_unchecked(&mut self, play: Move) -> Round {
        let (number, player) = (self.round, self.players[self.mover()].clone());
        let before = self.position.clone();
        self.position.apply(play);
        self.round += 1;
        Round { number, player, before, play, after: self.position.clone() }
    }

    /// The outcome by the rules, once no move is left.
    pub fn verdict(&self) -> Option<Outcome> {
        let winner = || if self.position.mover_wins() { self.mover() } else { !self.mover() };
        self.position.is_over().then(|| Outcome { winner: Some(winner()), reason: Reason::Played })
    }

    pub fn end(&mut self, outcome: Outcome) -> LogEntry {
        self.outcome = Some(outcome);
        let (game, winner) = (self.start.variant().name, outcome.winner);
        let winner = winner.map(|side| self.players[side].clone());
        LogEntry::Over { id: self.id, game, winner, reason: outcome.reason }
    }

    /// The same game as somebody else sees it, for whom the human has a name.
    pub fn naming_human(mut self, named: &Player) -> Self {
        self.players =
            self.players.map(|player| if player == Player::Human { named.clone() } else { player });
        self
    }

    /// The same game before its first move, to replay the moves on.
    pub fn at_start(&self) -> Self {
        Self { position: self.start.clone(), round: 0, outcome: None, ..self.clone() }
    }
}

/// A game with all its moves. It reads as its [`GameState`], and changes only through
/// its own methods.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Played,
    Resigned,
    Time,
    Left,
    Shutdown,
}

impl Reason {
    pub fn name(self) -> &'static str {
        match self {
            Self::Played => "played",
            Self::Resigned => "resigned",
            Self::Time => "time",
            Self::Left => "left",
            Self::Shutdown => "shutdown",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub winner: Option<Side>,
    pub reason: Reason,
}

impl Outcome {
    /// The side did not finish the game. A shutdown is nobody's loss.
    pub fn forfeit(side: Side, reason: Reason) -> Self {
        Self { winner: (reason != Reason::Shutdown).then_some(!side), reason }
    }
}

//! A game in play: where it stands and how it got there, whoever supplies the moves.

use std::ops::Deref;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{BySide, Move, Player, Position, Side};

/// A game's number, which no other game of this process has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GameId(pub u64);

/// One move, with who made it and the positions on either side of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    /// How many moves came before this one.
    pub number: usize,
    pub player: Player,
    pub before: Position,
    pub play: Move,
    pub after: Position,
}

/// A move, or the end of a game, as it is written to the log.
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
    /// Starts a game with a new id. Even a start that is over has no outcome until [`Self::end`]
    /// gives it one.
    fn new(start: Position, players: BySide<Player>) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let id = GameId(NEXT_ID.fetch_add(1, Ordering::Relaxed));
        Self { id, players, position: start.clone(), start, round: 0, outcome: None }
    }

    /// Returns the number by which the log knows this game.
    pub fn id(&self) -> GameId {
        self.id
    }

    /// Returns who plays each side.
    pub fn players(&self) -> &BySide<Player> {
        &self.players
    }

    /// Returns the position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Returns the position after the latest move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Returns how many moves have been made, which is the number of the round to come.
    pub fn round(&self) -> usize {
        self.round
    }

    /// Returns how the game ended, or `None` until [`Self::end`] has been called.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Returns the side whose turn it is.
    pub fn mover(&self) -> Side {
        Side::in_round(self.round)
    }

    /// Plays a move for the side whose turn it is, and returns the round. The move must be legal:
    /// one that [`Position::check`] or the solver gave.
    pub fn play_unchecked(&mut self, play: Move) -> Round {
        let number = self.round;
        let player = self.players[self.mover()].clone();
        let before = self.position.clone();
        self.position.apply(play);
        self.round += 1;
        Round { number, player, before, play, after: self.position.clone() }
    }

    /// Returns the outcome by the rules, once no move is left. This does not end the game.
    pub fn outcome_by_rules(&self) -> Option<Outcome> {
        if !self.position.is_over() {
            return None;
        }
        let winner = if self.position.mover_wins() { self.mover() } else { !self.mover() };
        Some(Outcome { winner: Some(winner), reason: Reason::Played })
    }

    /// Ends the game with that outcome, and returns the entry that the caller should log.
    pub fn end(&mut self, outcome: Outcome) -> LogEntry {
        self.outcome = Some(outcome);
        let game = self.start.variant().name;
        let winner = outcome.winner.map(|side| self.players[side].clone());
        LogEntry::Over { id: self.id, game, winner, reason: outcome.reason }
    }

    /// Returns the game as somebody else sees it, with `named` in place of [`Player::Human`].
    pub fn with_human_named(mut self, named: &Player) -> Self {
        self.players =
            self.players.map(|player| if player == Player::Human { named.clone() } else { player });
        self
    }

    /// Returns this game as it was before its first move, so that the moves can be replayed on it.
    pub fn at_start(&self) -> Self {
        Self { position: self.start.clone(), round: 0, outcome: None, ..self.clone() }
    }
}

/// A game with all its moves. It can be read as its [`GameState`], but changes only through its own
/// methods.
#[derive(Clone, Debug)]
pub struct Game {
    state: GameState,
    moves: Vec<Move>,
}

impl Game {
    /// Starts a game with a new id and no moves.
    pub fn new(start: Position, players: BySide<Player>) -> Self {
        Self { state: GameState::new(start, players), moves: Vec::new() }
    }

    /// Returns the moves so far. The index of a move is the number of its round.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays a move and keeps it, and returns the round. The move must be legal: one that
    /// [`Position::check`] or the solver gave.
    pub fn play_unchecked(&mut self, play: Move) -> Round {
        self.moves.push(play);
        self.state.play_unchecked(play)
    }

    /// Ends the game with that outcome, and returns the entry that the caller should log.
    pub fn end(&mut self, outcome: Outcome) -> LogEntry {
        self.state.end(outcome)
    }

    /// Returns the game as somebody else sees it, with `named` in place of [`Player::Human`].
    pub fn with_human_named(self, named: &Player) -> Self {
        Self { state: self.state.with_human_named(named), ..self }
    }

    /// Returns the position before that round's move, by replaying the game. The round must not be
    /// later than the one to come.
    pub fn position_before(&self, round: usize) -> Position {
        let mut position = self.start().clone();
        for &play in &self.moves[..round] {
            position.apply(play);
        }
        position
    }

    /// Returns this game as it was before that round. A finished game stays finished, so its copy
    /// is a new game with a new id.
    pub fn before_round(&self, round: usize) -> Self {
        let mut game = match self.outcome() {
            Some(_) => Self::new(self.start().clone(), self.players().clone()),
            None => Self { state: self.at_start(), moves: Vec::new() },
        };
        for &play in &self.moves[..round] {
            game.play_unchecked(play);
        }
        game
    }
}

impl Deref for Game {
    type Target = GameState;

    fn deref(&self) -> &GameState {
        &self.state
    }
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The game was played until no move was left.
    Played,
    Resigned,
    /// A player ran out of time.
    Time,
    /// A player left the game.
    Left,
    /// The server stopped.
    Shutdown,
}

impl Reason {
    /// Returns the word for the reason that programs read.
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

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The side that won, or `None` if neither did.
    pub winner: Option<Side>,
    pub reason: Reason,
}

impl Outcome {
    /// Returns the outcome of a game that `side` did not finish. The other side wins, except that a
    /// shutdown is nobody's loss.
    pub fn forfeit(side: Side, reason: Reason) -> Self {
        Self { winner: (reason != Reason::Shutdown).then_some(!side), reason }
    }
}

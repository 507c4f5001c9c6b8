//! What a player is asked at the end of a reply.

use crate::course::Traps;
use crate::game::{Player, Position, SharedName};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    Sticks,
    Move(Position),
    /// The same, where two share the screen. It is only ever said: a line is read as for `Move`.
    MoveOf(Player, Box<Position>),
    Again,
    Next,
    CanYouWin,
    GoFirst,
    GoOn,
    Traps(Traps),
    Write,
    /// A winning move, or that it is a trap.
    Puzzle(Position),
    AnotherPuzzle,
    Wait(Wait),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wait {
    Opponent,
    Move(Player),
    Rematch,
    Game,
    ArenaStart,
    ArenaGame,
    /// For the player to go on in the arena, or for its end.
    ArenaPaused,
    /// For the student whom a teacher watches.
    Student(SharedName),
}

impl Question {
    pub fn no_means_quit(&self) -> bool {
        matches!(self, Self::Again | Self::Next | Self::Wait(Wait::Rematch))
    }
}

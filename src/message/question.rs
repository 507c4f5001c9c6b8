//! What a player is asked at the end of a reply.

use crate::course::Traps;
use crate::game::{Player, Position, SharedName};

/// The question that ends a reply. A person's next line is read as an answer to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    /// Asks how many sticks to start with.
    Sticks,
    /// Asks for a move in this position.
    Move(Position),
    /// Asks one of two at a screen for a move. It only words the question, and the answer is read
    /// as for `Move`.
    MoveOf(Player, Box<Position>),
    /// Asks whether to play again.
    Again,
    /// Asks for any command, as nothing is going on.
    Next,
    /// Asks whether the student can force a win from the position on the board.
    CanYouWin,
    /// Asks whether the student wants to move first.
    GoFirst,
    /// Asks whether to go on with the lesson.
    GoOn,
    /// Asks which of these positions are traps.
    Traps(Traps),
    /// Asks for the rule in the student's own words.
    Write,
    /// Asks for a winning move, or for the answer that the position is a trap.
    Puzzle(Position),
    /// Asks whether to go on with practice.
    AnotherPuzzle,
    /// Asks nothing, and says what the player is waiting for.
    Wait(Wait),
}

/// What a player is waiting for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wait {
    /// Somebody to sit down at their table.
    Opponent,
    /// A move by this player.
    Move(Player),
    /// The opponent's answer to whether to play again.
    Rematch,
    /// The start of a game at their table.
    Game,
    ArenaStart,
    /// The player's next game in the arena.
    ArenaGame,
    /// The player's own command to go on in the arena, or the arena's end.
    ArenaPaused,
    /// Whatever the student whom a teacher watches does next.
    Student(SharedName),
}

impl Question {
    /// Returns whether answering no to this question ends the session.
    pub fn no_means_quit(&self) -> bool {
        matches!(self, Self::Again | Self::Next | Self::Wait(Wait::Rematch))
    }
}

//! What a player is asked at the end of a reply.

use crate::game::{Player, Position};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    Sticks,
    Move(Position),
    Again,
    Next,
    CanYouWin,
    GoFirst,
    GoOn,
    Wait(Wait),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wait {
    Opponent,
    Move(Player),
    Rematch,
    Game,
}

impl Question {
    pub fn no_means_quit(&self) -> bool {
        matches!(self, Self::Again | Self::Next | Self::Wait(Wait::Rematch))
    }
}

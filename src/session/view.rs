//! What a session can be asked between steps.

use std::time::Instant;

use tokio::sync::Notify;

use super::Session;
use crate::game::Position;
use crate::language;
use crate::lobby::Member;
use crate::message::{BadLine, CloseReason, Command, Question};

impl Session {
    pub fn question(&self) -> Question {
        self.mode.question(&self.cx)
    }

    /// What this line means now.
    pub fn read(&self, line: Result<String, BadLine>) -> Command {
        language::read(line, (!self.cx.is_bot).then(|| self.question()).as_ref())
    }

    pub fn is_bot(&self) -> bool {
        self.cx.is_bot
    }

    /// The position that the player has to think about.
    pub fn position(&self) -> Option<&Position> {
        self.mode.position(&self.cx)
    }

    /// Why the session has ended, once it has.
    pub fn close_reason(&self) -> Option<CloseReason> {
        self.mode.close_reason()
    }

    /// At a table, this signals that [`Input::News`] is due.
    pub fn wakeup(&self) -> Option<&Notify> {
        self.mode.place().and(self.cx.member.as_ref()).map(Member::wakeup)
    }

    /// When the time for a move runs out. Both players watch it, as the mover's task may be stuck
    /// in a write.
    pub fn deadline(&self) -> Option<Instant> {
        self.mode.deadline()
    }

    /// Waiting for somebody else's move is not idling.
    pub fn awaits_move(&self) -> bool {
        self.cx.live_game().is_some_and(|game| game.side() != Some(game.state().mover()))
    }
}

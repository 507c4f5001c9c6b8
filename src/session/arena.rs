//! A place in the arena. The lobby seats the player at one table after another.

use std::time::Instant;

use super::context::{Context, Transition};
use super::seat::show;
use crate::lobby::{ArenaStatus, LobbyReply, Place};
use crate::message::{ArenaEvent, Question, Wait};

pub struct ArenaSeat {
    status: ArenaStatus,
    deadline: Option<Instant>,
}

impl ArenaSeat {
    /// The lobby has just replied to `arena`.
    pub fn take(reply: LobbyReply, cx: &mut Context) -> Option<Self> {
        cx.say(ArenaEvent::Joined);
        let mut seat = Self { status: ArenaStatus::Waiting, deadline: None };
        matches!(seat.apply(reply, cx), Transition::Stay).then_some(seat)
    }

    pub fn status(&self) -> ArenaStatus {
        self.status
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    /// What is asked while no game is on.
    pub fn question(&self) -> Question {
        Question::Wait(match self.status {
            ArenaStatus::BeforeStart => Wait::ArenaStart,
            ArenaStatus::Waiting | ArenaStatus::Paired => Wait::ArenaGame,
            ArenaStatus::Paused => Wait::ArenaPaused,
        })
    }

    pub fn apply(&mut self, reply: LobbyReply, cx: &mut Context) -> Transition {
        let LobbyReply { place, arena, final_rank, .. } = reply;
        show(reply, cx);
        self.deadline = place.and_then(Place::deadline);
        match (final_rank, arena) {
            (Some(final_rank), _) => cx.say(ArenaEvent::Over(final_rank)),
            // There is more of the last game to show.
            (None, None) if cx.live_game().is_some() => return Transition::Stay,
            (None, None) => cx.say(ArenaEvent::Displaced),
            (None, Some(status)) => {
                if std::mem::replace(&mut self.status, status) != status
                    && status == ArenaStatus::Paused
                {
                    cx.say(ArenaEvent::Paused);
                }
                return Transition::Stay;
            }
        }
        Transition::Leave
    }
}

//! A place in the arena. The lobby seats the player at one table after another, and in between
//! they may watch a game.

use std::time::Instant;

use super::context::{Context, Transition};
use super::seat::{self, show};
use crate::game::Reason;
use crate::lobby::{ArenaStatus, LobbyReply, Member, Place};
use crate::message::{ArenaEvent, Question, Wait};

/// Where the player is in the arena, as the lobby last said.
pub struct ArenaSeat {
    status: ArenaStatus,
    /// At the table of their pairing, or at one that they watch.
    place: Option<Place>,
}

impl ArenaSeat {
    /// The lobby has just replied to `arena`.
    pub fn take(reply: LobbyReply, cx: &mut Context) -> Option<Self> {
        cx.say(ArenaEvent::Joined);
        let mut seat = Self { status: ArenaStatus::Waiting, place: None };
        matches!(seat.apply(reply, cx), Transition::Stay).then_some(seat)
    }

    pub fn status(&self) -> ArenaStatus {
        self.status
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.place?.deadline()
    }

    /// Whether they are watching other people's game while they wait for their own.
    pub fn is_watching(&self) -> bool {
        self.place.is_some_and(Place::is_watching)
    }

    /// What is asked while no game is on.
    pub fn question(&self) -> Question {
        Question::Wait(match self.status {
            ArenaStatus::BeforeStart => Wait::ArenaStart,
            ArenaStatus::Waiting | ArenaStatus::Paired => Wait::ArenaGame,
            ArenaStatus::Paused => Wait::ArenaPaused,
        })
    }

    /// Shows what has happened in the arena, and at the table that they play or watch.
    pub fn apply(&mut self, reply: LobbyReply, cx: &mut Context) -> Transition {
        let LobbyReply { place, arena, final_rank, .. } = reply;
        // A long game comes in parts, so its table may close before the last has been shown.
        if place.is_none() && reply.news.is_empty() {
            seat::stop_watching(Reason::Left, cx);
        }
        show(reply, cx);
        self.place = place;
        let farewell = match (final_rank, arena) {
            (Some(final_rank), _) => ArenaEvent::Over(final_rank),
            // There is more of the last game to show.
            (None, None) if place.is_none() && cx.live_game().is_some() => return Transition::Stay,
            (None, None) => ArenaEvent::Displaced,
            (None, Some(status)) => {
                if status == ArenaStatus::Paused && self.status != status {
                    cx.say(ArenaEvent::Paused);
                }
                self.status = status;
                return Transition::Stay;
            }
        };
        if self.is_watching() {
            seat::leave(Reason::Left, cx);
        }
        seat::stop_watching(Reason::Left, cx);
        cx.say(farewell);
        Transition::Leave
    }
}

/// Tells a player whom the lobby has taken out of the arena what has become of their score.
pub fn say_left(cx: &mut Context) {
    let keeps_score = cx.member.as_ref().is_some_and(Member::has_arena_score);
    cx.say(ArenaEvent::Left { keeps_score });
}

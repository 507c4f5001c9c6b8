//! A place in the arena. The lobby seats the player at one table after another, and in between
//! they may watch a game.

use std::time::Instant;

use super::context::Context;
use super::mode::Transition;
use super::seat;
use crate::game::Reason;
use crate::lobby::{ArenaStatus, LobbyReply, Member, Place};
use crate::message::{ArenaEvent, Question, Wait};

/// Where the player is in the arena, as the lobby last said.
pub struct ArenaSeat {
    status: ArenaStatus,
    /// The player's place at the table of their pairing, or at one that they watch.
    place: Option<Place>,
}

impl ArenaSeat {
    /// Takes the place in the arena that the lobby's reply gives, and shows the reply. Returns
    /// `None` if the player is out of the arena again already.
    pub fn take(reply: LobbyReply, cx: &mut Context) -> Option<Self> {
        cx.say(ArenaEvent::Joined);
        let mut seat = Self { status: ArenaStatus::Waiting, place: None };
        match seat.apply_lobby_reply(reply, cx) {
            Transition::Stay => Some(seat),
            _ => None,
        }
    }

    /// Returns whether the player waits, plays or rests.
    pub fn status(&self) -> ArenaStatus {
        self.status
    }

    /// Returns when the time for a move runs out, while the player is in a game of their own.
    pub fn deadline(&self) -> Option<Instant> {
        self.place?.deadline()
    }

    /// Whether the player is watching other people's game while they wait for their own.
    pub fn is_watching(&self) -> bool {
        self.place.is_some_and(Place::is_watching)
    }

    /// Returns what the player waits for while no game is on.
    pub fn question(&self) -> Question {
        Question::Wait(match self.status {
            ArenaStatus::BeforeStart => Wait::ArenaStart,
            ArenaStatus::Waiting | ArenaStatus::Paired => Wait::ArenaGame,
            ArenaStatus::Paused => Wait::ArenaPaused,
        })
    }

    /// Shows what has happened in the arena, and at the table that the player plays at or watches.
    /// Leaves the mode once the arena is over, or no longer has this session in it.
    pub fn apply_lobby_reply(&mut self, reply: LobbyReply, cx: &mut Context) -> Transition {
        let LobbyReply { place, arena, final_rank, .. } = reply;
        // A long game comes in parts, so its table may close before the last part has been shown.
        // So a watched game is ended here only once a reply has neither a table nor news.
        if place.is_none() && reply.news.is_empty() {
            seat::end_watched_game(Reason::Left, cx);
        }
        seat::show_lobby_reply(reply, cx);
        self.place = place;

        if let Some(final_rank) = final_rank {
            return self.leave_with(ArenaEvent::Over(final_rank), cx);
        }
        match arena {
            Some(status) => {
                if status == ArenaStatus::Paused && self.status != ArenaStatus::Paused {
                    cx.say(ArenaEvent::Paused);
                }
                self.status = status;
                Transition::Stay
            }
            // The player is out of the arena, but is told so only after the rest of the last game.
            None if place.is_none() && cx.live_game().is_some() => Transition::Stay,
            None => self.leave_with(ArenaEvent::Displaced, cx),
        }
    }

    /// Stops any watching, and tells the player why they are out of the arena.
    fn leave_with(&self, farewell: ArenaEvent, cx: &mut Context) -> Transition {
        if self.is_watching() {
            seat::leave(Reason::Left, cx);
        }
        seat::end_watched_game(Reason::Left, cx);
        cx.say(farewell);
        Transition::Leave
    }
}

/// Tells a player whom the lobby has taken out of the arena what has become of their score.
pub fn say_left(cx: &mut Context) {
    let keeps_score = cx.member.as_ref().is_some_and(Member::has_arena_score);
    cx.say(ArenaEvent::Left { keeps_score });
}

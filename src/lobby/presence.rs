//! Going away, coming back, and coming back as another session.

use std::time::{Duration, Instant};

use super::state::State;
use super::{Activity, Dismissal, LobbyError, Name, SessionId};
use crate::course::{Unsaved, Work};
use crate::game::Reason;

/// How long an opponent must have been away before the win can be claimed.
const CLAIM_AFTER: Duration = Duration::from_secs(60);

/// Whether a session's player is still connected to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Here,
    /// A page has closed or lost its network. Its session keeps its name and its seat, but gets no
    /// new opponent.
    Away {
        since: Instant,
    },
}

impl Presence {
    /// Returns when the session went away, or `None` if it is here.
    pub fn away_since(self) -> Option<Instant> {
        if let Self::Away { since } = self { Some(since) } else { None }
    }

    /// Returns the time until an opponent can claim the win, or `None` if the session is here.
    pub fn claim_in(self, now: Instant) -> Option<Duration> {
        Some((self.away_since()? + CLAIM_AFTER).saturating_duration_since(now))
    }
}

/// What a session gets from those that it replaces.
#[derive(Default)]
pub struct Takeover {
    /// The work that they had not saved.
    pub unsaved: Unsaved,
    /// Whether it got a seat at a table, or a place in the arena.
    pub has_seat: bool,
}

/// What a session would lose by doing something else, the least first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Stake {
    Nothing,
    /// An open table, a place in the arena, a lesson or an exam.
    Place,
    /// A game against a classmate.
    Game,
}

impl State {
    /// Records that a session has gone away or come back, at its table and in the arena too. It
    /// does nothing if the session was already so.
    pub fn set_presence(&mut self, id: SessionId, presence: Presence) {
        let session = self.seating.online.get_mut(id);
        if session.presence.away_since().is_some() == presence.away_since().is_some() {
            return;
        }
        // The time away was not spent on a lesson's step.
        if let Some(away_since) = session.presence.away_since() {
            let time_away = self.now - away_since;
            session.since = self.now.min(session.since + time_away);
        }
        self.seating.set_presence(id, presence);
        self.arena.set_presence(id, presence, self.now);
    }

    /// Gives the session the win if its opponent has been away for long enough. The opponent loses
    /// as if they had left.
    pub fn claim(&mut self, session: SessionId) -> Result<(), LobbyError> {
        let table = self.seating.seat_of(session).ok_or(LobbyError::NobodyAway)?;
        if self.seating.live_game(table).is_none() {
            return Err(LobbyError::NobodyAway);
        }
        let opponent = self.seating.opponent_of(session).ok_or(LobbyError::NobodyAway)?;

        let presence = self.seating.online[opponent].presence;
        let wait = presence.claim_in(self.now).ok_or(LobbyError::NobodyAway)?;
        if !wait.is_zero() {
            return Err(LobbyError::TooEarlyToClaim(wait));
        }
        self.leave(opponent, Reason::Left);
        Ok(())
    }

    /// Has the heir, a student who has logged in, go on from their sessions that are away, which
    /// then close. Returns `None` if no session was replaced.
    pub fn take_over(&mut self, heir: SessionId) -> Option<Takeover> {
        let mut takeover: Option<Takeover> = None;
        for old in self.sessions_to_take_over(heir) {
            let takes_seat = self.is_seated(old) && self.stake(old) > self.stake(heir);
            // Closing the old session would lose a game that it can still come back to.
            if !takes_seat && self.stake(old) == Stake::Game {
                continue;
            }

            let inherited = takeover.get_or_insert_default();
            if let Some(unsaved) = &self.seating.online[old].status.unsaved {
                inherited.unsaved.add(unsaved);
            }
            self.take_name(old, heir, takes_seat);
            if takes_seat {
                inherited.has_seat = true;
                self.take_seat(old, heir);
            }
            self.seating.pass_on_reservations(old, Some(heir));
            self.seating.online.get_mut(old).dismiss(Dismissal::Replaced);
        }
        self.arena.update_identity(heir, &mut self.seating, self.now);
        takeover
    }

    /// Returns the other sessions of the heir's student that are away. The heir has room for one
    /// seat and one name, so the session that has most to hand on comes first.
    fn sessions_to_take_over(&self, heir: SessionId) -> Vec<SessionId> {
        let online = &self.seating.online;
        let sessions = online.sessions_of(&online.person_of(heir));
        let mut away: Vec<_> = sessions.filter(|&id| id != heir && !online.is_here(id)).collect();
        // Last term's student may have had the same login.
        away.retain(|&id| online[id].status.owner_of_work() == online[heir].status.owner_of_work());

        away.sort_by_key(|&id| {
            (self.stake(id), self.is_seated(id), online.name(id).is_chosen(), id)
        });
        away.reverse();
        away
    }

    /// Gives the heir the old session's seat and its place in the arena, instead of its own.
    fn take_seat(&mut self, old: SessionId, heir: SessionId) {
        self.leave(heir, Reason::Left);
        // A seat or a place can be moved only between two sessions that are here.
        self.set_presence(old, Presence::Here);
        self.seating.move_seat(old, heir);
        self.arena.move_place(old, heir, &mut self.seating, self.now);
    }

    /// Returns what this session's student has left unsaved under codes that no longer work. Those
    /// sessions keep their copy, and are woken to see whether it is on record now.
    pub fn work_of_ended_logins(&mut self, session: SessionId) -> Work {
        let mut work = Work::default();
        let student = self.seating.online[session].status.owner_of_work();
        for other in self.seating.online.sessions_mut() {
            let former_student = other.status.former_student.as_ref();
            let is_same_student = former_student.is_some_and(|former| Some(former.key) == student);
            if is_same_student && let Some(unsaved) = &other.status.unsaved {
                work.add(&unsaved.done_here);
                other.mark_stale();
            }
        }
        work
    }

    /// Returns what the session would lose by doing something else.
    fn stake(&self, session: SessionId) -> Stake {
        if self.is_seated(session) {
            return if self.seating.is_playing(session) { Stake::Game } else { Stake::Place };
        }
        match self.seating.online[session].status.activity {
            Activity::Lesson { .. } | Activity::Exam(_) => Stake::Place,
            _ => Stake::Nothing,
        }
    }

    /// Frees the old session's name, and gives it to the heir if that is worth while.
    ///
    /// The heir keeps a name of its own choosing, and the name that it is playing under. A default
    /// name is worth taking only with the seat, where others know it.
    fn take_name(&mut self, old: SessionId, heir: SessionId, takes_seat: bool) {
        let old_name = self.seating.online.name(old);
        let heirs_name = self.seating.online.name(heir);
        self.release_name(old);

        let is_worth_taking = old_name.is_chosen() || takes_seat;
        if is_worth_taking && !heirs_name.is_chosen() && !self.seating.is_playing(heir) {
            let _ = self.seating.rename(heir, &Name::from(&old_name));
        }
    }

    /// Whether the session is at a table as a player, or in the arena.
    fn is_seated(&self, session: SessionId) -> bool {
        self.seating.seat_of(session).is_some() || self.arena.status(session).is_some()
    }
}

//! Going away, coming back, and coming back as another session.

use std::time::{Duration, Instant};

use super::state::State;
use super::{Activity, Dismissal, LobbyError, Name, SessionId};
use crate::course::{Unsaved, Work};
use crate::game::Reason;

/// How long an opponent must have been away before the win can be claimed.
const CLAIM_AFTER: Duration = Duration::from_secs(60);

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
    pub fn away_since(self) -> Option<Instant> {
        if let Self::Away { since } = self { Some(since) } else { None }
    }

    /// The time until an opponent can claim the win.
    pub fn claim_in(self, now: Instant) -> Option<Duration> {
        Some((self.away_since()? + CLAIM_AFTER).saturating_duration_since(now))
    }
}

/// What a session gets from those that it replaces.
#[derive(Default)]
pub struct Takeover {
    pub unsaved: Unsaved,
    /// At a table or in the arena.
    pub has_seat: bool,
}

/// What a session would lose by doing something else, the least first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Stake {
    Nothing,
    /// An open table, a place in the arena, a lesson or an exam.
    Place,
    /// Against a classmate.
    Game,
}

impl State {
    pub fn set_presence(&mut self, id: SessionId, presence: Presence) {
        let session = self.seating.online.get(id);
        if session.presence.away_since().is_some() == presence.away_since().is_some() {
            return;
        }
        // The time away was not spent on a lesson's step.
        if let Some(since) = session.presence.away_since() {
            session.since = self.now.min(session.since + (self.now - since));
        }
        self.seating.set_presence(id, presence);
        self.arena.set_presence(id, presence, self.now);
    }

    /// The opponent loses as if they had left.
    pub fn claim(&mut self, session: SessionId) -> Result<(), LobbyError> {
        let is_playing = self.seating.seat_of(session).and_then(|id| self.seating.live_game(id));
        let opponent = is_playing.and(self.seating.opponent_of(session));
        let opponent = opponent.ok_or(LobbyError::NobodyAway)?;
        match self.seating.online[opponent].presence.claim_in(self.now) {
            None => return Err(LobbyError::NobodyAway),
            Some(Duration::ZERO) => self.leave(opponent, Reason::Left),
            Some(wait) => return Err(LobbyError::TooEarlyToClaim(wait)),
        }
        Ok(())
    }

    /// A student who has logged in goes on from their sessions that are away, which then close.
    /// None if there are no such sessions.
    pub fn take_over(&mut self, heir: SessionId) -> Option<Takeover> {
        let online = &self.seating.online;
        let sessions = online.sessions_of(&online.person_of(heir));
        let mut away: Vec<_> = sessions.filter(|&id| id != heir && !online.is_here(id)).collect();
        // Last term's student may have had the same login.
        away.retain(|&id| online[id].status.owner_of_work() == online[heir].status.owner_of_work());
        // The heir has room for one seat and one name, so whoever has most goes first.
        away.sort_by_key(|&id| {
            (self.stake(id), self.is_seated(id), online.name(id).is_chosen(), id)
        });
        let mut takeover = None;
        for old in away.into_iter().rev() {
            let takes_seat = self.is_seated(old) && self.stake(old) > self.stake(heir);
            // Closing it would lose a game that it can still come back to.
            if !takes_seat && self.stake(old) == Stake::Game {
                continue;
            }
            let Takeover { unsaved, has_seat } = takeover.get_or_insert_default();
            self.seating.online[old].status.unsaved.iter().for_each(|work| unsaved.add(work));
            self.take_name(old, heir, takes_seat);
            if takes_seat {
                *has_seat = true;
                self.leave(heir, Reason::Left);
                self.set_presence(old, Presence::Here);
                self.seating.move_seat(old, heir);
                self.arena.move_place(old, heir, &mut self.seating, self.now);
            }
            self.seating.pass_on_reservations(old, Some(heir));
            self.seating.online.get(old).dismiss(Dismissal::Replaced);
        }
        self.arena.identify(heir, &mut self.seating, self.now);
        takeover
    }

    /// Returns what this session's student has left unsaved under codes that no longer work. Those
    /// sessions keep their copy, and are woken to see whether it is on record now.
    pub fn work_of_ended_logins(&mut self, session: SessionId) -> Work {
        let mut work = Work::default();
        let student = self.seating.online[session].status.owner_of_work();
        for other in self.seating.online.sessions_mut() {
            let former_student = other.status.former_student.as_ref();
            if former_student.is_some_and(|former| Some(former.key) == student)
                && let Some(unsaved) = &other.status.unsaved
            {
                work.add(&unsaved.own);
                other.mark_stale();
            }
        }
        work
    }

    fn stake(&self, session: SessionId) -> Stake {
        let is_playing = self.seating.check_not_playing(session).is_err();
        match self.seating.online[session].status.activity {
            _ if self.is_seated(session) && is_playing => Stake::Game,
            _ if self.is_seated(session) => Stake::Place,
            Activity::Lesson { .. } | Activity::Exam(_) => Stake::Place,
            _ => Stake::Nothing,
        }
    }

    /// The heir keeps a name of its own choosing, and the name that it is playing under. A default
    /// name is worth taking only with the seat, where others know it.
    fn take_name(&mut self, old: SessionId, heir: SessionId, takes_seat: bool) {
        let (name, own) = (self.seating.online.name(old), self.seating.online.name(heir));
        self.release_name(old);
        if (name.is_chosen() || takes_seat)
            && !own.is_chosen()
            && self.seating.check_not_playing(heir).is_ok()
        {
            let _ = self.seating.rename(heir, &Name::from(&name));
        }
    }

    /// At a table as a player, or in the arena.
    fn is_seated(&self, session: SessionId) -> bool {
        self.seating.seat_of(session).is_some() || self.arena.status(session).is_some()
    }
}

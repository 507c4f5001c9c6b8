//! What only a teacher may do in the lobby.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::state::{Follower, State};
use super::{
    ClassRow, Dismissal, LobbyError, Member, Name, PersonId, Standings, StepFigures, StudentScreen,
    Written, findings,
};
use crate::course::Mark;
use crate::game::{LogEntry, Reason, Setup, SharedName};

/// A teacher's powers in the lobby. The caller has to know that the member is a teacher.
///
/// Where a call returns log entries, it may have ended games. Where it takes `who`, that is a name,
/// or else a login.
pub struct Teacher<'a>(pub &'a Member);

impl Teacher<'_> {
    /// Returns a row for each person in the class, with those who need help first.
    pub fn class(&self, now: Instant) -> Vec<ClassRow> {
        self.0.lobby.lock().class(now)
    }

    /// Returns the marks of each guest who has gone, and whom the class list leaves out.
    pub fn gone_guests(&self) -> Vec<Vec<Mark>> {
        let state = self.0.lobby.lock();
        state.people.gone_guests(&state.seating.online).map(|guest| guest.earned.clone()).collect()
    }

    /// Returns how the class did at each step that anybody has answered, in the lessons' order.
    pub fn steps(&self) -> Vec<StepFigures> {
        findings::figures(self.0.lobby.lock().people.first_answers())
    }

    /// Returns the rules that the class has written, the oldest first.
    pub fn written_answers(&self) -> Vec<Written> {
        self.0.lobby.lock().writings.iter().cloned().collect()
    }

    /// Puts the written answers with these numbers on the projector, and takes all others off it.
    pub fn show_answers(&self, numbers: &[u64]) -> Result<(), LobbyError> {
        self.0.lobby.lock().writings.show(numbers)
    }

    /// Turns the coach on or off for all but teachers, and wakes every session to notice.
    pub fn set_coach(&self, is_on: bool) {
        let state = &mut *self.0.lobby.lock();
        state.is_coach_off = !is_on;
        for session in state.seating.online.sessions_mut() {
            session.notify();
        }
    }

    /// Returns the standings of the arena that is on, or else of the last.
    pub fn standings(&self, now: Instant) -> Standings {
        let (standings, _own_name) = self.0.standings(now);
        standings
    }

    /// Closes all of the person's sessions, erases their score, and bars the name. For a login,
    /// that is every name of theirs. Returns the names that were barred, which leaves out default
    /// names, since nobody can choose those.
    pub fn kick(&self, who: &str, now: Instant) -> Result<(Vec<Name>, Vec<LogEntry>), LobbyError> {
        let state = &mut *self.0.lobby.lock_at(now);
        let (person, name) = state.find_person(who)?;
        let online = &state.seating.online;
        let by_login = PersonId::with_login(who);
        let is_also_anothers_login = by_login != person && online.has_session(&by_login);
        if is_also_anothers_login {
            return Err(LobbyError::NameAndLogin);
        }

        let sessions: Vec<_> =
            online.sessions_of(&person).filter(|&id| !online[id].status.is_teacher).collect();
        let mut names = match name {
            Some(name) => vec![name],
            None => state.names_of(&person),
        };

        for &session in &sessions {
            state.seating.online.get_mut(session).dismiss(Dismissal::Kicked);
        }
        state.arena.expel(&person, &sessions, &mut state.seating, now);
        state.people.forget_tries(&person);

        names.retain(SharedName::is_chosen);
        // Barring a name writes over it, so its spelling is copied first.
        let barred = names.iter().map(Name::from).collect();
        for name in &names {
            state.seating.online.bar(name);
        }
        Ok((barred, state.seating.take_log()))
    }

    /// Puts a default name in this one's place, wherever it is, and returns the new name. Whoever
    /// had it keeps everything else.
    pub fn bar(&self, name: &Name) -> Result<SharedName, LobbyError> {
        let online = &mut self.0.lobby.lock().seating.online;
        let shared = online.names.find(name).ok_or(LobbyError::NoSuchName)?;
        online.bar(&shared);
        Ok(shared)
    }

    /// Whether a session has this name, and is in the arena.
    pub fn is_in_arena(&self, name: &Name) -> bool {
        let state = self.0.lobby.lock();
        state.seating.online.find(name).is_some_and(|session| state.arena.status(session).is_some())
    }

    /// Starts to watch a student's screen, and leaves wherever the teacher was. The student's
    /// session is woken, and then shows its screen after each step. Returns that session's name.
    pub fn follow(&self, who: &str) -> Result<SharedName, LobbyError> {
        let state = &mut *self.0.lobby.lock();
        state.seating.check_not_playing(self.0.id)?;
        let (person, name) = state.find_person(who)?;
        let online = &state.seating.online;
        let named = name.and_then(|name| online.holder_of(&name));
        let student = named.or_else(|| online.active_session(&person)).ok_or(LobbyError::Gone)?;

        state.leave(self.0.id, Reason::Left);
        state.followers.insert(self.0.id, Follower { student, unseen_screen: None });
        state.seating.online[student].notify();
        Ok(state.seating.online.name(student))
    }

    /// Returns the screen of the student who is being followed, or `None` if they have shown none
    /// since the last call. It fails once the student has gone.
    pub fn take_screen(&self) -> Result<Option<Arc<StudentScreen>>, LobbyError> {
        let mut state = self.0.lobby.lock();
        let follower = state.followers.get_mut(&self.0.id).ok_or(LobbyError::Gone)?;
        Ok(follower.unseen_screen.take())
    }

    /// Starts an arena of this length, whose starts are drawn from `seed`, and pairs those who have
    /// joined.
    pub fn start_arena(
        &self,
        setup: Setup,
        length: Duration,
        seed: u64,
        now: Instant,
    ) -> Result<(), LobbyError> {
        let state = &mut *self.0.lobby.lock_at(now);
        state.arena.start(setup, now + length, seed, &mut state.seating)?;
        state.arena.advance(&mut state.seating, now);
        // Answers that are still on the projector would hide the arena.
        state.writings.show(&[])
    }

    /// Ends the arena's time. If that is up already and `may_cancel` is set, it cancels the games
    /// that are still on, and returns true.
    pub fn stop_arena(
        &self,
        may_cancel: bool,
        now: Instant,
    ) -> Result<(bool, Vec<LogEntry>), LobbyError> {
        let state = &mut *self.0.lobby.lock_at(now);
        let has_cancelled_games = state.arena.stop(may_cancel, &mut state.seating, now)?;
        Ok((has_cancelled_games, state.seating.take_log()))
    }
}

impl State {
    /// Returns the person whom a teacher means, and the name if that is what found them. Those who
    /// are online come before those who have gone, and in each group a name comes before a login.
    fn find_person(&self, who: &str) -> Result<(PersonId, Option<SharedName>), LobbyError> {
        let online = &self.seating.online;
        let name = Name::parse(who).ok().and_then(|name| online.names.find(&name));
        if let Some(session) = name.as_ref().and_then(|name| online.holder_of(name)) {
            // Two teachers who watched each other would wake each other without end.
            if online[session].status.is_teacher {
                return Err(LobbyError::IsTeacher);
            }
            return Ok((online.person_of(session), name));
        }
        let student = PersonId::with_login(who);
        if online.has_session(&student) {
            return Ok((student, None));
        }

        match name.as_ref().and_then(|name| self.former_holder_of(name)) {
            Some(person) => Ok((person, name)),
            None if self.people.get(&student).is_some() => Ok((student, None)),
            None => Err(LobbyError::NoSuchPerson),
        }
    }

    /// Returns who has a score in the arena under this name, or else was last seen under it.
    fn former_holder_of(&self, name: &SharedName) -> Option<PersonId> {
        self.arena.owner_of(name).or_else(|| self.people.named(name).cloned())
    }

    /// Returns each name that the person has, in the arena, in a session or when last seen.
    fn names_of(&self, person: &PersonId) -> Vec<SharedName> {
        let online = &self.seating.online;
        let mut names = self.arena.names_of(person);
        names.extend(online.sessions_of(person).map(|session| online.name(session)));
        if let Some(remembered) = self.people.get(person) {
            names.push(remembered.name.clone());
        }
        names.sort_by_key(|name| Name::from(name).key());
        names.dedup();
        names
    }
}

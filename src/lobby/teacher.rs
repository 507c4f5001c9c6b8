//! What only a teacher may do in the lobby.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::state::State;
use super::{
    ClassRow, Dismissal, LobbyError, Member, Name, PersonId, Standings, StepFigures, StudentScreen,
    Written, findings,
};
use crate::course::Mark;
use crate::game::{LogEntry, Reason, Setup, SharedName};

/// The caller has to know that the member is a teacher. Where a call returns log entries, it may
/// have ended games. Where it takes `who`, that is a name, or else a login.
pub struct Teacher<'a>(pub &'a Member);

impl Teacher<'_> {
    pub fn class(&self, now: Instant) -> Vec<ClassRow> {
        self.0.lobby.lock().class(now)
    }

    /// The marks of each guest who has gone, and whom the class list leaves out.
    pub fn gone_guests(&self) -> Vec<Vec<Mark>> {
        let state = self.0.lobby.lock();
        state.people.gone_guests(&state.seating.online).map(|guest| guest.earned.clone()).collect()
    }

    pub fn steps(&self) -> Vec<StepFigures> {
        findings::figures(self.0.lobby.lock().people.first_answers())
    }

    pub fn written(&self) -> Vec<Written> {
        self.0.lobby.lock().writings.iter().cloned().collect()
    }

    pub fn show_answers(&self, numbers: &[u64]) -> Result<(), LobbyError> {
        self.0.lobby.lock().writings.show(numbers)
    }

    pub fn set_coach(&self, is_on: bool) {
        let state = &mut *self.0.lobby.lock();
        state.is_coach_off = !is_on;
        state.seating.online.ids().for_each(|session| state.seating.online[session].notify());
    }

    pub fn standings(&self, now: Instant) -> Standings {
        self.0.standings(now).0
    }

    /// Closes all of the person's sessions, erases their score, and bars the name. For a login,
    /// that is every name of theirs. It returns those that anybody could have chosen.
    pub fn kick(&self, who: &str, now: Instant) -> Result<(Vec<Name>, Vec<LogEntry>), LobbyError> {
        let state = &mut *self.0.lobby.lock_at(now);
        let (person, name) = state.find_person(who)?;
        let (online, by_login) = (&state.seating.online, PersonId::with_login(who));
        if by_login != person && online.sessions_of(&by_login).next().is_some() {
            return Err(LobbyError::NameAndLogin);
        }
        let sessions: Vec<_> =
            online.sessions_of(&person).filter(|&id| !online[id].status.is_teacher).collect();
        let mut names = name.map_or_else(|| state.names_of(&person), |name| vec![name]);
        for &session in &sessions {
            state.seating.online.get(session).dismiss(Dismissal::Kicked);
        }
        state.arena.expel(&person, &sessions, &mut state.seating, now);
        state.people.forget_tries(&person);
        names.retain(SharedName::is_chosen);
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

    pub fn is_in_arena(&self, name: &Name) -> bool {
        let state = self.0.lobby.lock();
        state.seating.online.find(name).is_some_and(|session| state.arena.status(session).is_some())
    }

    /// Wakes the student's session, which then shows its screen after each step. Returns its name.
    pub fn follow(&self, who: &str) -> Result<SharedName, LobbyError> {
        let state = &mut *self.0.lobby.lock();
        state.seating.check_not_playing(self.0.id)?;
        let (person, name) = state.find_person(who)?;
        let online = &state.seating.online;
        let named = name.and_then(|name| online.holder_of(&name));
        let student = named.or_else(|| online.active_session(&person)).ok_or(LobbyError::Gone)?;
        state.leave(self.0.id, Reason::Left);
        state.followers.insert(self.0.id, (student, None));
        state.seating.online[student].notify();
        Ok(state.seating.online.name(student))
    }

    /// An error once the student has gone.
    pub fn take_screen(&self) -> Result<Option<Arc<StudentScreen>>, LobbyError> {
        Ok(self.0.lobby.lock().followers.get_mut(&self.0.id).ok_or(LobbyError::Gone)?.1.take())
    }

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

    /// Also says whether this was the second stop, which cancels the games that are still on.
    pub fn stop_arena(
        &self,
        may_cancel: bool,
        now: Instant,
    ) -> Result<(bool, Vec<LogEntry>), LobbyError> {
        let state = &mut *self.0.lobby.lock_at(now);
        Ok((state.arena.stop(may_cancel, &mut state.seating, now)?, state.seating.take_log()))
    }
}

impl State {
    /// With the name, if that is what found them. They may have gone.
    fn find_person(&self, who: &str) -> Result<(PersonId, Option<SharedName>), LobbyError> {
        let online = &self.seating.online;
        let name = Name::parse(who).ok().and_then(|name| online.names.find(&name));
        match name.as_ref().and_then(|name| online.holder_of(name)) {
            // Two teachers who watched each other would wake each other without end.
            Some(session) if online[session].status.is_teacher => {
                return Err(LobbyError::IsTeacher);
            }
            Some(session) => return Ok((online.person_of(session), name)),
            None => {}
        }
        let student = PersonId::with_login(who);
        if online.sessions_of(&student).next().is_some() {
            return Ok((student, None));
        }
        let owner = |name| self.arena.owner_of(name).or_else(|| self.people.named(name).cloned());
        match name.as_ref().and_then(owner) {
            Some(person) => Ok((person, name)),
            None if self.people.get(&student).is_some() => Ok((student, None)),
            None => Err(LobbyError::NoSuchPerson),
        }
    }

    fn names_of(&self, person: &PersonId) -> Vec<SharedName> {
        let online = &self.seating.online;
        let mut names = self.arena.names_of(person);
        names.extend(online.sessions_of(person).map(|session| online.name(session)));
        names.extend(self.people.get(person).map(|person| person.name.clone()));
        names.sort_by_key(|name| Name::from(name).key());
        names.dedup();
        names
    }
}

//! What the lobby remembers of a person beyond their sessions: their failed tries, and for a
//! student that they were here.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::online::Online;
use super::{Identity, Name, Need, PersonId, SessionId, TryResult};
use crate::course::Mark;
use crate::game::Position;

/// A student who was last seen longer ago than this has not come to today's lab.
pub const LAB_LENGTH: Duration = Duration::from_secs(3 * 60 * 60);
/// How long failed tries are remembered after the last.
const MEMORY: Duration = Duration::from_secs(15 * 60);
const FAILED_TRIES: u32 = 3;
/// Anybody can choose a new name at will, so the tries of guests who have gone need a limit.
const MAX_REMEMBERED: usize = 10_000;

#[derive(Default)]
pub struct People(HashMap<PersonId, Person>);

/// As they were when one of their sessions last failed or ended.
pub struct Person {
    pub name: Name,
    pub student: Option<Arc<Identity>>,
    pub last_seen: Instant,
    session: SessionId,
    last_failure: Instant,
    /// One for each mark that was tried for, the latest last.
    tallies: Vec<Tally>,
}

struct Tally {
    mark: Mark,
    times: u32,
    missed: Option<Box<Position>>,
}

impl People {
    pub fn get(&self, id: &PersonId) -> Option<&Person> {
        self.0.get(id)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&PersonId, &Person)> {
        self.0.iter()
    }

    pub fn named(&self, name: &Name) -> Option<&PersonId> {
        self.iter().find(|(_, person)| person.name.key() == name.key()).map(|(id, _)| id)
    }

    /// Brings the session's person up to date. None for a teacher, and for one guest too many.
    fn see(&mut self, session: SessionId, online: &Online, now: Instant) -> Option<&mut Person> {
        let (name, status) = (online.name(session), &online[session].status);
        let student = status.student.clone();
        if status.is_teacher || (student.is_none() && self.0.len() >= MAX_REMEMBERED) {
            return None;
        }
        let id = online.person_of(session);
        let mut person = Person {
            name,
            student,
            last_seen: now,
            session,
            last_failure: now,
            tallies: Vec::new(),
        };
        if let Some(Person { last_seen, last_failure, tallies, .. }) = self.0.remove(&id) {
            person = Person { last_seen: last_seen.max(now), last_failure, tallies, ..person };
        }
        Some(self.0.entry(id).or_insert(person))
    }

    /// The session is about to end, or to be somebody else's.
    pub fn part_with(&mut self, session: SessionId, online: &Online, now: Instant) {
        if online[session].status.student.is_some() {
            self.see(session, online, online[session].presence.away_since().unwrap_or(now));
        } else if !online.name(session).is_chosen() {
            // A guest with no name cannot be known again.
            self.0.remove(&online.person_of(session));
        }
    }

    pub fn record(&mut self, session: SessionId, result: TryResult, online: &Online, now: Instant) {
        let (mark, missed) = match result {
            TryResult::LostCheck { lesson } => (Mark::Lesson(lesson), None),
            TryResult::FailedExam { game, missed } => (Mark::Exam(game), missed.map(Box::new)),
            TryResult::Passed(mark) => {
                let person = self.0.entry(online.person_of(session));
                person.and_modify(|person| person.tallies.retain(|tally| tally.mark != mark));
                return;
            }
        };
        if online[session].dismissal.is_none()
            && let Some(Person { tallies, last_failure, .. }) = self.see(session, online, now)
        {
            let before = tallies.extract_if(.., |tally| tally.mark == mark).next();
            tallies.push(Tally { mark, times: before.map_or(1, |tally| tally.times + 1), missed });
            *last_failure = now;
        }
    }

    /// A guest's own tries go with them when they take a name or log in.
    pub fn carry_over(&mut self, session: SessionId, before: &PersonId, online: &Online) {
        let is_own = |guest: &Person| guest.session == session && guest.student.is_none();
        if self.get(before).is_some_and(is_own)
            && let Some(guest) = self.0.remove(before)
            && let Some(person) = self.see(session, online, guest.last_seen)
            && person.tallies.is_empty()
        {
            (person.last_failure, person.tallies) = (guest.last_failure, guest.tallies);
        }
    }

    /// Says whether anybody had the old name.
    pub fn rename(&mut self, old: &Name, new: &Name) -> bool {
        let named = self.0.extract_if(|_, person| person.name.key() == old.key());
        let renamed: Vec<_> =
            named.map(|(_, person)| Person { name: new.clone(), ..person }).collect();
        let had_name = !renamed.is_empty();
        self.0.extend(renamed.into_iter().map(|it| (PersonId::of(it.student.as_deref(), new), it)));
        had_name
    }

    pub fn forget_tries(&mut self, id: &PersonId) {
        self.0.entry(id.clone()).and_modify(|person| person.tallies.clear());
    }

    pub fn forget_old(&mut self, now: Instant) {
        self.0.retain(|_, person| {
            person.tallies.retain(|_| now < person.last_failure + MEMORY);
            let came_today = person.student.is_some() && now < person.last_seen + LAB_LENGTH;
            came_today || !person.tallies.is_empty()
        });
    }
}

impl Person {
    pub fn need(&self) -> Option<Need> {
        let Tally { mark, times, missed } =
            self.tallies.iter().rfind(|tally| tally.times >= FAILED_TRIES)?;
        Some(Need::Failed { mark: *mark, times: *times, missed: missed.clone() })
    }
}

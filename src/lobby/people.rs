//! What the lobby remembers of a person beyond their sessions: that they were here, how they did in
//! the lessons, and their failed tries.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::findings::FirstAnswer;
use super::online::Online;
use super::{Answer, Identity, Need, PersonId, SessionId, TryResult};
use crate::course::Mark;
use crate::game::{Position, SharedName};
use crate::records::ProgramFault;

/// Somebody who was last seen longer ago than this has not come to today's lab.
pub const LAB_LENGTH: Duration = Duration::from_secs(3 * 60 * 60);
/// How long failed tries are remembered after the last.
const MEMORY: Duration = Duration::from_secs(15 * 60);
const FAILED_TRIES: u32 = 3;
/// Anybody can be a new guest at will, so those with a name and those without each have this limit.
const MAX_GUESTS: usize = 10_000;

#[derive(Default)]
pub struct People {
    known: HashMap<PersonId, Person>,
    /// Guests who left with no name, and so cannot be known again. The latest is last.
    unnamed: VecDeque<Person>,
    /// Many give the same wrong answer, so each is held once.
    wrong_answers: Vec<Arc<Answer>>,
}

/// As they were when one of their sessions last did something in a lesson or an exam, or ended.
pub struct Person {
    pub name: SharedName,
    pub student: Option<Arc<Identity>>,
    pub last_seen: Instant,
    pub earned: Vec<Mark>,
    first_answers: Vec<FirstAnswer>,
    session: SessionId,
    last_failure: Instant,
    /// One for each mark that was tried for, the latest last.
    failures: Vec<Failures>,
    /// The most frequent fault of their program, and when they last checked that.
    program_fault: Option<(ProgramFault, Instant)>,
}

struct Failures {
    mark: Mark,
    times: u32,
    missed: Option<Box<Position>>,
}

impl People {
    pub fn get(&self, id: &PersonId) -> Option<&Person> {
        self.known.get(id)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&PersonId, &Person)> {
        self.known.iter()
    }

    pub fn named(&self, name: &SharedName) -> Option<&PersonId> {
        self.iter().find(|(_, person)| person.name == *name).map(|(id, _)| id)
    }

    /// But for those who need help, since the class lists them.
    pub fn gone_guests(&self, online: &Online) -> impl Iterator<Item = &Person> {
        let named = self.iter().filter(|(id, person)| {
            person.student.is_none()
                && person.need().is_none()
                && online.sessions_of(id).next().is_none()
        });
        named.map(|(_, person)| person).chain(&self.unnamed)
    }

    pub fn first_answers(&self) -> impl Iterator<Item = &FirstAnswer> {
        self.known.values().chain(&self.unnamed).flat_map(|person| &person.first_answers)
    }

    /// Brings the session's person up to date. None for a teacher, and for one guest too many.
    fn see(&mut self, session: SessionId, online: &Online, now: Instant) -> Option<&mut Person> {
        let (id, name, status) =
            (online.person_of(session), online.name(session), &online[session].status);
        let student = status.student.clone();
        let is_full = self.known.len() >= MAX_GUESTS && !self.known.contains_key(&id);
        if status.is_teacher || (student.is_none() && is_full) {
            return None;
        }
        let person = self.known.entry(id).or_insert_with(|| Person {
            name: name.clone(),
            student: None,
            last_seen: now,
            earned: Vec::new(),
            first_answers: Vec::new(),
            session,
            last_failure: now,
            failures: Vec::new(),
            program_fault: None,
        });
        (person.name, person.student, person.session) = (name, student, session);
        person.last_seen = person.last_seen.max(now);
        Some(person)
    }

    /// The session is about to end, or to be somebody else's.
    pub fn part_with(&mut self, session: SessionId, online: &Online, now: Instant) {
        let (status, is_named) = (&online[session].status, online.name(session).is_chosen());
        let is_kicked = online[session].dismissal.is_some();
        if status.student.is_some() || (is_named && !is_kicked) {
            self.see(session, online, online[session].presence.away_since().unwrap_or(now));
        } else if let Some(guest) =
            self.known.remove(&online.person_of(session)).filter(|_| !is_kicked)
        {
            self.unnamed.push_back(Person { failures: Vec::new(), last_seen: now, ..guest });
            self.unnamed.drain(..self.unnamed.len().saturating_sub(MAX_GUESTS));
        }
    }

    pub fn record(&mut self, session: SessionId, result: TryResult, online: &Online, now: Instant) {
        if online[session].dismissal.is_some() {
            return;
        }
        let wrong = match &result {
            TryResult::Step(_, wrong) => wrong.iter().map(|answer| self.share(answer)).collect(),
            _ => Vec::new(),
        };
        let Some(person) = self.see(session, online, now) else { return };
        match result {
            TryResult::Began => {}
            TryResult::Step(at, _) => person.note_answer(FirstAnswer { at, wrong }),
            TryResult::LostCheck { lesson } => person.fail(Mark::Lesson(lesson), None, now),
            TryResult::FailedExam { game, missed } => person.fail(Mark::Exam(game), missed, now),
            TryResult::Passed(mark) => person.failures.retain(|failed| failed.mark != mark),
            TryResult::Earned(mark) => person.earn(mark),
        }
    }

    /// Notes the most frequent fault of a student's program, or that it has none.
    pub fn note_program_fault(&mut self, id: &PersonId, fault: Option<ProgramFault>, now: Instant) {
        if let Some(student) = self.known.get_mut(id) {
            student.program_fault = fault.map(|fault| (fault, now));
        }
    }

    fn share(&mut self, answer: &Answer) -> Arc<Answer> {
        let known = self.wrong_answers.iter().find(|other| ***other == *answer).cloned();
        known.unwrap_or_else(|| self.wrong_answers.push_mut(answer.clone().into()).clone())
    }

    /// What a guest has done goes with them when they take a name or log in.
    pub fn carry_over(&mut self, session: SessionId, before: &PersonId, online: &Online) {
        let is_own = |guest: &Person| guest.session == session && guest.student.is_none();
        if self.get(before).is_some_and(is_own)
            && let Some(guest) = self.known.remove(before)
            && let Some(person) = self.see(session, online, guest.last_seen)
        {
            guest.earned.into_iter().for_each(|mark| person.earn(mark));
            guest.first_answers.into_iter().for_each(|answer| person.note_answer(answer));
            if person.failures.is_empty() {
                (person.last_failure, person.failures) = (guest.last_failure, guest.failures);
            }
        }
    }

    /// A guest is forgotten whole.
    pub fn forget_tries(&mut self, id: &PersonId) {
        if let PersonId::Guest(_) = id {
            self.known.remove(id);
        } else if let Some(student) = self.known.get_mut(id) {
            student.failures.clear();
            student.program_fault = None;
        }
    }

    pub fn forget_old(&mut self, now: Instant) {
        // A crowd of new names must not keep the class's own guests out for hours.
        let memory = if self.known.len() >= MAX_GUESTS { MEMORY } else { LAB_LENGTH };
        self.known.retain(|_, person| {
            person.failures.retain(|_| now < person.last_failure + MEMORY);
            person.program_fault.take_if(|(_, checked)| *checked + MEMORY <= now);
            now < person.last_seen + if person.student.is_some() { LAB_LENGTH } else { memory }
        });
        while self.unnamed.pop_front_if(|guest| guest.last_seen + LAB_LENGTH <= now).is_some() {}
        self.wrong_answers.retain(|answer| Arc::strong_count(answer) > 1);
    }
}

impl Person {
    pub fn need(&self) -> Option<Need> {
        if let Some((fault, _)) = &self.program_fault
            && fault.times >= FAILED_TRIES
        {
            return Some(Need::Program(fault.clone()));
        }
        let Failures { mark, times, missed } =
            self.failures.iter().rfind(|failed| failed.times >= FAILED_TRIES)?;
        Some(Need::Failed { mark: *mark, times: *times, missed: missed.clone() })
    }

    /// Only the first at each step counts.
    fn note_answer(&mut self, answer: FirstAnswer) {
        if self.first_answers.iter().all(|earlier| earlier.at != answer.at) {
            self.first_answers.push(answer);
        }
    }

    fn fail(&mut self, mark: Mark, missed: Option<Position>, now: Instant) {
        let before = self.failures.extract_if(.., |failed| failed.mark == mark).next();
        let times = before.map_or(1, |failed| failed.times + 1);
        self.failures.push(Failures { mark, times, missed: missed.map(Box::new) });
        self.last_failure = now;
    }

    fn earn(&mut self, mark: Mark) {
        self.failures.retain(|failed| failed.mark != mark);
        if !self.earned.contains(&mark) {
            self.earned.push(mark);
        }
    }
}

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

/// How long a lab is taken to last. Somebody who was last seen longer ago than this has not come to
/// today's.
pub const LAB_LENGTH: Duration = Duration::from_secs(3 * 60 * 60);
/// How long failed tries are remembered after the last.
const FAILURE_MEMORY: Duration = Duration::from_secs(15 * 60);
/// Somebody needs help after this many failed tries for one mark, or checks with one fault.
const FAILED_TRIES: u32 = 3;
/// The limit on each of two lists, as anybody can be a new guest at will. `People::known` takes no
/// new guest once it has this many people, and `People::unnamed` keeps only this many.
const MAX_GUESTS: usize = 10_000;

/// Everybody whom the lobby remembers from today's lab.
#[derive(Default)]
pub struct People {
    known: HashMap<PersonId, Person>,
    /// Guests who left with no name, and so cannot be known again. The latest is last.
    unnamed: VecDeque<Person>,
    /// The one copy of each wrong answer, as many people give the same.
    wrong_answers: Vec<Arc<Answer>>,
}

/// A person as they were when one of their sessions last did something in a lesson or an exam, or
/// ended.
pub struct Person {
    pub name: SharedName,
    /// Who they are on the roster, or `None` for a guest.
    pub student: Option<Arc<Identity>>,
    pub last_seen: Instant,
    /// The marks that they earned at this lab.
    pub earned: Vec<Mark>,
    first_answers: Vec<FirstAnswer>,
    /// The session in which they were last seen.
    session: SessionId,
    last_failure: Instant,
    /// The failed tries, with an entry for each mark, the latest last.
    failures: Vec<Failures>,
    /// The most frequent fault of their program, and when they last checked the program.
    program_fault: Option<(ProgramFault, Instant)>,
}

/// One person's failed tries for one mark.
struct Failures {
    mark: Mark,
    times: u32,
    /// The position that they missed in the last try, if that was an exam.
    missed: Option<Box<Position>>,
}

impl People {
    /// Returns what is remembered of a person, if anything is.
    pub fn get(&self, id: &PersonId) -> Option<&Person> {
        self.known.get(id)
    }

    /// Returns everybody who can be known again, in no order.
    pub fn iter(&self) -> impl Iterator<Item = (&PersonId, &Person)> {
        self.known.iter()
    }

    /// Returns a person who had this name when they were last seen.
    pub fn named(&self, name: &SharedName) -> Option<&PersonId> {
        self.iter().find(|(_, person)| person.name == *name).map(|(id, _)| id)
    }

    /// Returns the guests who have gone. Those who need help are left out, since the class list has
    /// a row for them.
    pub fn gone_guests(&self, online: &Online) -> impl Iterator<Item = &Person> {
        let named = self.iter().filter(|(id, person)| {
            person.student.is_none() && person.need().is_none() && !online.has_session(id)
        });
        named.map(|(_, person)| person).chain(&self.unnamed)
    }

    /// Returns everybody's first answer at each step, in no order.
    pub fn first_answers(&self) -> impl Iterator<Item = &FirstAnswer> {
        self.known.values().chain(&self.unnamed).flat_map(|person| &person.first_answers)
    }

    /// Records that the session's person was here at `now`, and returns their entry. Returns `None`
    /// for a teacher, and for a new guest when there is no room.
    fn record_visit(
        &mut self,
        session: SessionId,
        online: &Online,
        now: Instant,
    ) -> Option<&mut Person> {
        let id = online.person_of(session);
        let name = online.name(session);
        let status = &online[session].status;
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
        person.name = name;
        person.student = student;
        person.session = session;
        person.last_seen = person.last_seen.max(now);
        Some(person)
    }

    /// Records that the session is about to end, or to be somebody else's.
    ///
    /// A student or a named guest can be known again. A guest with no name counts only in the
    /// class's figures from then on, and a guest who was kicked is forgotten.
    pub fn record_departure(&mut self, session: SessionId, online: &Online, now: Instant) {
        let is_student = online[session].status.student.is_some();
        let is_named = online.name(session).is_chosen();
        // Only a student's session is replaced, so a guest who is dismissed has been kicked.
        let is_kicked = online[session].dismissal.is_some();
        if is_student || (is_named && !is_kicked) {
            let last_seen = online[session].presence.away_since().unwrap_or(now);
            self.record_visit(session, online, last_seen);
            return;
        }

        let Some(guest) = self.known.remove(&online.person_of(session)) else { return };
        if !is_kicked {
            self.unnamed.push_back(Person { failures: Vec::new(), last_seen: now, ..guest });
            let excess = self.unnamed.len().saturating_sub(MAX_GUESTS);
            self.unnamed.drain(..excess);
        }
    }

    /// Records how a try in a lesson or an exam went, unless the session is about to close.
    pub fn record_try(
        &mut self,
        session: SessionId,
        result: TryResult,
        online: &Online,
        now: Instant,
    ) {
        if online[session].dismissal.is_some() {
            return;
        }
        let wrong = match &result {
            TryResult::Step(_, wrong) => wrong.iter().map(|answer| self.intern(answer)).collect(),
            _ => Vec::new(),
        };
        let Some(person) = self.record_visit(session, online, now) else { return };
        match result {
            TryResult::Began => {}
            TryResult::Step(at, _) => person.record_answer(FirstAnswer { at, wrong }),
            TryResult::LostCheck { lesson } => {
                person.record_failure(Mark::Lesson(lesson), None, now)
            }
            TryResult::FailedExam { game, missed } => {
                person.record_failure(Mark::Exam(game), missed, now)
            }
            TryResult::Passed(mark) => person.failures.retain(|failed| failed.mark != mark),
            TryResult::Earned(mark) => person.earn(mark),
        }
    }

    /// Records the most frequent fault of a student's program, or that it has none. It does nothing
    /// for a student who is not remembered.
    pub fn record_program_fault(
        &mut self,
        id: &PersonId,
        fault: Option<ProgramFault>,
        now: Instant,
    ) {
        if let Some(student) = self.known.get_mut(id) {
            student.program_fault = fault.map(|fault| (fault, now));
        }
    }

    /// Returns the one copy of a wrong answer, and makes it if there is none.
    fn intern(&mut self, answer: &Answer) -> Arc<Answer> {
        if let Some(known) = self.wrong_answers.iter().find(|known| known.as_ref() == answer) {
            return known.clone();
        }
        let copy = Arc::new(answer.clone());
        self.wrong_answers.push(copy.clone());
        copy
    }

    /// Moves what a guest has done in this session to the person that they have become, by taking a
    /// name or logging in. `before` is who they were.
    pub fn carry_over(&mut self, session: SessionId, before: &PersonId, online: &Online) {
        let was_guest_here = self
            .get(before)
            .is_some_and(|guest| guest.session == session && guest.student.is_none());
        if !was_guest_here {
            return;
        }
        let Some(guest) = self.known.remove(before) else { return };
        let Some(person) = self.record_visit(session, online, guest.last_seen) else { return };

        for mark in guest.earned {
            person.earn(mark);
        }
        for answer in guest.first_answers {
            person.record_answer(answer);
        }
        if person.failures.is_empty() {
            person.last_failure = guest.last_failure;
            person.failures = guest.failures;
        }
    }

    /// Forgets a student's failed tries and their program's fault. A guest is forgotten altogether.
    pub fn forget_tries(&mut self, id: &PersonId) {
        if let PersonId::Guest(_) = id {
            self.known.remove(id);
        } else if let Some(student) = self.known.get_mut(id) {
            student.failures.clear();
            student.program_fault = None;
        }
    }

    /// Forgets the people and the failures that are too old, and the wrong answers that nobody who
    /// is left has given.
    pub fn forget_old(&mut self, now: Instant) {
        // A crowd of new names must not keep the class's own guests out for hours.
        let guest_memory = if self.known.len() >= MAX_GUESTS { FAILURE_MEMORY } else { LAB_LENGTH };
        self.known.retain(|_, person| {
            person.forget_old_failures(now);
            let memory = if person.student.is_some() { LAB_LENGTH } else { guest_memory };
            now < person.last_seen + memory
        });

        while self.unnamed.front().is_some_and(|guest| guest.last_seen + LAB_LENGTH <= now) {
            self.unnamed.pop_front();
        }
        self.wrong_answers.retain(|answer| Arc::strong_count(answer) > 1);
    }
}

impl Person {
    /// Returns why the person's failures call for help, if they do. A program's fault comes first,
    /// and then the mark that they last failed, of those that they have failed often enough.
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

    /// Records an answer, if it is the person's first at its step.
    fn record_answer(&mut self, answer: FirstAnswer) {
        if self.first_answers.iter().all(|earlier| earlier.at != answer.at) {
            self.first_answers.push(answer);
        }
    }

    /// Counts a failed try, and makes its mark the latest in `failures`.
    fn record_failure(&mut self, mark: Mark, missed: Option<Position>, now: Instant) {
        let before = self.failures.extract_if(.., |failed| failed.mark == mark).next();
        let times = before.map_or(1, |failed| failed.times + 1);
        self.failures.push(Failures { mark, times, missed: missed.map(Box::new) });
        self.last_failure = now;
    }

    /// Records that the person has earned a mark, and forgets their failed tries for it.
    fn earn(&mut self, mark: Mark) {
        self.failures.retain(|failed| failed.mark != mark);
        if !self.earned.contains(&mark) {
            self.earned.push(mark);
        }
    }

    fn forget_old_failures(&mut self, now: Instant) {
        if self.last_failure + FAILURE_MEMORY <= now {
            self.failures.clear();
        }
        if self.program_fault.as_ref().is_some_and(|(_, checked)| *checked + FAILURE_MEMORY <= now)
        {
            self.program_fault = None;
        }
    }
}

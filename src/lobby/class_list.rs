//! Who is online, what they are doing, and who needs help.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::online::Person;
use super::seating::Seating;
use super::{Activity, Identity, Name, PersonId, Status, TryResult};
use crate::course::Mark;
use crate::game::Position;

const FAILED_TRIES: u32 = 3;
const MISREAD_LINES: u8 = 5;
const SLOW_STEP: Duration = Duration::from_secs(5 * 60);
/// A check is several games.
const SLOW_CHECK: Duration = Duration::from_secs(10 * 60);
/// How long failed tries are remembered after the last.
const MEMORY: Duration = Duration::from_secs(15 * 60);
/// Anybody can choose a new name at will, so the tries of guests who have gone need a limit.
const MAX_REMEMBERED: usize = 10_000;

/// One student, however many connections they have.
#[derive(Clone, Debug)]
pub struct ClassRow {
    pub name: Name,
    pub student: Option<Arc<Identity>>,
    /// None for somebody who needs help and is offline, as a program is between its tries.
    pub activity: Option<Activity>,
    pub marks: Vec<Mark>,
    pub opponent: Option<Name>,
    pub is_bot: bool,
    pub time: Duration,
    pub need: Option<Need>,
}

/// Why somebody needs help.
#[derive(Clone, Debug)]
pub enum Need {
    LostCheck { lesson: usize, times: u32 },
    FailedExam { game: &'static str, times: u32, missed: Option<Box<Position>> },
    Misread { lines: u8 },
    Slow,
}

/// What a person can be known by on their next connection.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Identifier {
    Student(Arc<str>),
    Named(String),
    Unnamed(PersonId),
}

impl Identifier {
    pub fn of(id: PersonId, person: &Person) -> Self {
        match (&person.status.student, &person.name) {
            (Some(student), _) => Self::Student(student.login.clone()),
            (None, Some(name)) => Self::Named(name.key()),
            (None, None) => Self::Unnamed(id),
        }
    }
}

/// The failed tries of each student, which outlive their connections.
#[derive(Default)]
pub struct Tries(HashMap<Identifier, Failures>);

struct Failures {
    /// Who last failed, and what they were called.
    person: PersonId,
    name: Name,
    student: Option<Arc<Identity>>,
    last: Instant,
    /// One for each mark that was tried for, the latest last.
    tallies: Vec<Tally>,
}

struct Tally {
    mark: Mark,
    times: u32,
    missed: Option<Box<Position>>,
}

impl Tries {
    pub fn record(&mut self, id: PersonId, result: TryResult, seating: &mut Seating, now: Instant) {
        let (name, person) = (seating.online.name(id), seating.online.get(id));
        let (key, student) = (Identifier::of(id, person), person.status.student.clone());
        let (mark, missed) = match result {
            TryResult::LostCheck { lesson } => (Mark::Lesson(lesson), None),
            TryResult::FailedExam { game, missed } => (Mark::Exam(game), missed.map(Box::new)),
            TryResult::Passed(mark) => {
                self.0
                    .entry(key)
                    .and_modify(|failures| failures.tallies.retain(|tally| tally.mark != mark));
                return;
            }
        };
        if !person.status.is_teacher
            && !person.is_kicked
            && (student.is_some() || self.0.len() < MAX_REMEMBERED)
        {
            let mut tallies =
                self.0.remove(&key).map(|failures| failures.tallies).unwrap_or_default();
            let before = tallies.extract_if(.., |tally| tally.mark == mark).next();
            tallies.push(Tally { mark, times: before.map_or(1, |tally| tally.times + 1), missed });
            self.0.insert(key, Failures { person: id, name, student, last: now, tallies });
        }
    }

    /// A guest's own tries go with them when they take a name or log in.
    pub fn carry_over(&mut self, id: PersonId, before: &Identifier, seating: &mut Seating) {
        let is_own = self
            .0
            .get(before)
            .is_some_and(|failures| failures.person == id && failures.student.is_none());
        if is_own && let Some(failures) = self.0.remove(before) {
            let (name, person) = (seating.online.name(id), seating.online.get(id));
            let student = person.status.student.clone();
            self.0.entry(Identifier::of(id, person)).or_insert(Failures {
                name,
                student,
                ..failures
            });
        }
    }

    /// Returns whether there were any under that name.
    pub fn forget_name(&mut self, name: &Name) -> bool {
        self.0.extract_if(|_, failures| failures.name.key() == name.key()).count() > 0
    }

    pub fn forget(&mut self, student_id: &Identifier) {
        self.0.remove(student_id);
    }

    pub fn forget_old(&mut self, now: Instant) {
        self.0.retain(|_, failures| now < failures.last + MEMORY);
    }

    /// Whoever needs help comes first, and then the order is by name.
    pub fn rows(&self, seating: &Seating, now: Instant) -> Vec<ClassRow> {
        let mut online: Vec<_> =
            seating.online.iter().filter(|(_, person)| !person.status.is_teacher).collect();
        online.sort_unstable_by_key(|&(id, person)| (person.since, id));
        let mut rows: HashMap<Identifier, ClassRow> = HashMap::with_capacity(online.len());
        // Of a student's connections, the one that last began something is shown.
        for (id, person) in online {
            let (student_id, status) = (Identifier::of(id, person), &person.status);
            let time = now.saturating_duration_since(person.since);
            let failed = self.0.get(&student_id).and_then(Failures::need);
            let earlier = rows.remove(&student_id).and_then(|row| row.need);
            let row = ClassRow {
                name: seating.online.name(id),
                student: status.student.clone(),
                activity: Some(status.activity),
                marks: status.marks.clone(),
                opponent: seating.opponent_of(id),
                is_bot: status.is_bot,
                time,
                need: failed.or_else(|| need_of(status, time)).or(earlier),
            };
            rows.insert(student_id, row);
        }
        for (student_id, failures) in
            self.0.iter().filter(|(_, failures)| failures.need().is_some())
        {
            rows.entry(student_id.clone()).or_insert_with(|| ClassRow {
                name: failures.name.clone(),
                student: failures.student.clone(),
                activity: None,
                marks: Vec::new(),
                opponent: None,
                is_bot: false,
                time: now.saturating_duration_since(failures.last),
                need: failures.need(),
            });
        }
        let mut rows: Vec<ClassRow> = rows.into_values().collect();
        rows.sort_by_cached_key(|row| {
            let real_name = row.student.as_ref().map(|student| student.name.to_lowercase());
            (
                row.need.is_none(),
                real_name.is_none(),
                real_name,
                row.name.default_of(),
                row.name.key(),
            )
        });
        rows
    }
}

impl Failures {
    fn need(&self) -> Option<Need> {
        let tally = self.tallies.iter().rfind(|tally| tally.times >= FAILED_TRIES)?;
        Some(match tally.mark {
            Mark::Lesson(lesson) => Need::LostCheck { lesson, times: tally.times },
            Mark::Exam(game) => {
                Need::FailedExam { game, times: tally.times, missed: tally.missed.clone() }
            }
        })
    }
}

fn need_of(status: &Status, time: Duration) -> Option<Need> {
    match status.activity {
        _ if status.misread >= MISREAD_LINES => Some(Need::Misread { lines: status.misread }),
        Activity::Lesson { step: Some(_), .. } if time >= SLOW_STEP => Some(Need::Slow),
        Activity::Lesson { step: None, .. } if time >= SLOW_CHECK => Some(Need::Slow),
        _ => None,
    }
}

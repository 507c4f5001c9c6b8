//! The class as a teacher sees it: who is here, what they are doing, and who needs help.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::online_session::OnlineSession;
use super::people::Person;
use super::state::State;
use super::{Activity, Identity, Name, PersonId, Presence, SessionId};
use crate::course::Mark;
use crate::game::{Position, SharedName};
use crate::records::ProgramFault;

/// Somebody needs help once this many of their lines in a row were not understood.
const MISREAD_LINES: u8 = 5;
/// Somebody needs help once they have spent this long on one step of a lesson.
const SLOW_STEP: Duration = Duration::from_secs(5 * 60);
/// Somebody needs help once they have spent this long on a lesson's check, which is several games.
const SLOW_CHECK: Duration = Duration::from_secs(10 * 60);

/// One person's row in the class list, however many sessions they have.
#[derive(Clone, Debug)]
pub struct ClassRow {
    /// The name of their active session, or their last name if they have gone.
    pub name: SharedName,
    /// The chosen names of their other sessions, such as a bot's.
    pub other_names: Vec<SharedName>,
    /// Who they are on the roster, or `None` for a guest.
    pub student: Option<Arc<Identity>>,
    /// What they are doing, or `None` once they have gone.
    pub activity: Option<Activity>,
    pub is_away: bool,
    /// The marks that they earned at this lab. A guest has no others.
    pub earned: Vec<Mark>,
    pub opponent: Option<SharedName>,
    pub is_bot: bool,
    /// How long they have been at the activity, or away, or gone.
    pub time: Duration,
    /// Why they need help, if they do.
    pub need: Option<Need>,
}

/// Why somebody needs help.
#[derive(Clone, Debug)]
pub enum Need {
    /// The person has failed again and again to earn this mark.
    Failed {
        mark: Mark,
        times: u32,
        /// The position that they missed in their last try, if that was an exam.
        missed: Option<Box<Position>>,
    },
    /// The person's program has had this fault again and again.
    Program(ProgramFault),
    /// The person has typed this many lines in a row that were not understood.
    Misread { lines: u8 },
    /// The person has spent a long time on one step or check.
    Slow,
}

impl State {
    /// Returns a row for each person in the class. Whoever needs help comes first, and whoever has
    /// gone last. Within each group, students come before guests, and the order is by name.
    #[expect(clippy::mutable_key_type, reason = "a name is hashed by its address, not its text")]
    pub fn class(&self, now: Instant) -> Vec<ClassRow> {
        let online = &self.seating.online;
        let remembered = self.people.iter().map(|(id, _)| id.clone());
        let people: HashSet<PersonId> =
            online.ids().map(|session| online.person_of(session)).chain(remembered).collect();

        let mut rows: Vec<ClassRow> = people.iter().filter_map(|id| self.row(id, now)).collect();
        rows.sort_by_cached_key(|row| {
            let real_name = row.student.as_ref().map(|student| student.name.to_lowercase());
            let group = (row.need.is_none(), row.activity.is_none(), real_name.is_none());
            let name = Name::from(&row.name);
            (group, real_name, name.default_number(), name.key())
        });
        rows
    }

    /// Returns the person's row, or `None` if the class list leaves them out.
    fn row(&self, person: &PersonId, now: Instant) -> Option<ClassRow> {
        match self.seating.online.active_session(person) {
            Some(active) => Some(self.online_row(person, active, now)),
            None => gone_row(self.people.get(person)?, now),
        }
    }

    /// Returns the row of a person who is online, which shows what their active session is doing.
    fn online_row(&self, person: &PersonId, active: SessionId, now: Instant) -> ClassRow {
        let online = &self.seating.online;
        let OnlineSession { status, presence, since, .. } = &online[active];
        let remembered = self.people.get(person);
        let other_names = online
            .sessions_of(person)
            .filter(|&session| session != active)
            .map(|other| online.name(other))
            .filter(SharedName::is_chosen)
            .collect();
        let need = remembered.and_then(Person::need).or_else(|| {
            online.sessions_of(person).find_map(|session| need_of_session(&online[session], now))
        });

        ClassRow {
            name: online.name(active),
            other_names,
            student: status.student.clone(),
            activity: Some(status.activity),
            is_away: *presence != Presence::Here,
            earned: remembered.map(|person| person.earned.clone()).unwrap_or_default(),
            opponent: self.seating.opponent_of(active).map(|opponent| online.name(opponent)),
            is_bot: status.is_bot,
            time: now.saturating_duration_since(presence.away_since().unwrap_or(*since)),
            need,
        }
    }
}

/// Returns the row of a person who has gone. A guest gets one only if they need help, such as a
/// program that disconnects after each failed try.
fn gone_row(person: &Person, now: Instant) -> Option<ClassRow> {
    let need = person.need();
    if person.student.is_none() && need.is_none() {
        return None;
    }
    Some(ClassRow {
        name: person.name.clone(),
        other_names: Vec::new(),
        student: person.student.clone(),
        activity: None,
        is_away: false,
        earned: person.earned.clone(),
        opponent: None,
        is_bot: false,
        time: now.saturating_duration_since(person.last_seen),
        need,
    })
}

/// Returns why a session seems to be stuck, if it does. A session that is away never does.
fn need_of_session(session: &OnlineSession, now: Instant) -> Option<Need> {
    let OnlineSession { status, presence, since, .. } = session;
    if *presence != Presence::Here {
        return None;
    }
    if status.misread >= MISREAD_LINES {
        return Some(Need::Misread { lines: status.misread });
    }

    let time = now.saturating_duration_since(*since);
    match status.activity {
        Activity::Lesson { step: Some(_), .. } if time >= SLOW_STEP => Some(Need::Slow),
        Activity::Lesson { step: None, .. } if time >= SLOW_CHECK => Some(Need::Slow),
        _ => None,
    }
}

//! The class as a teacher sees it: who is here, what they are doing, and who needs help.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::online::OnlineSession;
use super::people::Person;
use super::state::State;
use super::{Activity, Identity, Name, PersonId, Presence};
use crate::course::Mark;
use crate::game::{Position, SharedName};
use crate::records::ProgramFault;

const MISREAD_LINES: u8 = 5;
const SLOW_STEP: Duration = Duration::from_secs(5 * 60);
/// A check is several games.
const SLOW_CHECK: Duration = Duration::from_secs(10 * 60);

/// One person, however many sessions they have.
#[derive(Clone, Debug)]
pub struct ClassRow {
    pub name: SharedName,
    /// Those of their other sessions, such as a bot's.
    pub other_names: Vec<SharedName>,
    pub student: Option<Arc<Identity>>,
    /// None once they have gone.
    pub activity: Option<Activity>,
    pub is_away: bool,
    /// Those that they earned at this lab. For a guest, that is all.
    pub earned: Vec<Mark>,
    pub opponent: Option<SharedName>,
    pub is_bot: bool,
    /// For how long they have been at the activity, or away, or gone.
    pub time: Duration,
    pub need: Option<Need>,
}

/// Why somebody needs help.
#[derive(Clone, Debug)]
pub enum Need {
    /// With the last position that they missed in an exam.
    Failed {
        mark: Mark,
        times: u32,
        missed: Option<Box<Position>>,
    },
    /// Their program has had this fault again and again.
    Program(ProgramFault),
    Misread {
        lines: u8,
    },
    Slow,
}

impl State {
    /// Whoever needs help comes first, and whoever has gone last. Otherwise the order is by name.
    #[expect(clippy::mutable_key_type, reason = "a name is hashed by its address, not its text")]
    pub fn class(&self, now: Instant) -> Vec<ClassRow> {
        let online = &self.seating.online;
        let remembered = self.people.iter().map(|(id, _)| id.clone());
        let people: HashSet<PersonId> =
            online.ids().map(|session| online.person_of(session)).chain(remembered).collect();
        let row = |id| self.online_row(id, now).or_else(|| gone_row(self.people.get(id)?, now));
        let mut rows: Vec<ClassRow> = people.iter().filter_map(row).collect();
        rows.sort_by_cached_key(|row| {
            let real_name = row.student.as_ref().map(|student| student.name.to_lowercase());
            let group = (row.need.is_none(), row.activity.is_none(), real_name.is_none());
            let name = Name::from(&row.name);
            (group, real_name, name.default_of(), name.key())
        });
        rows
    }

    fn online_row(&self, person: &PersonId, now: Instant) -> Option<ClassRow> {
        let online = &self.seating.online;
        let active = online.active_session(person)?;
        let OnlineSession { status, presence, since, .. } = &online[active];
        let others = online.sessions_of(person).filter(|&session| session != active);
        let failed = self.people.get(person).and_then(Person::need);
        let stuck = || online.sessions_of(person).find_map(|session| need(&online[session], now));
        Some(ClassRow {
            name: online.name(active),
            other_names: others
                .map(|other| online.name(other))
                .filter(SharedName::is_chosen)
                .collect(),
            student: status.student.clone(),
            activity: Some(status.activity),
            is_away: *presence != Presence::Here,
            earned: self.people.get(person).map(|person| person.earned.clone()).unwrap_or_default(),
            opponent: self.seating.opponent_of(active).map(|opponent| online.name(opponent)),
            is_bot: status.is_bot,
            time: now.saturating_duration_since(presence.away_since().unwrap_or(*since)),
            need: failed.or_else(stuck),
        })
    }
}

/// A guest who has gone is listed only if they need help, as a program may between its tries.
fn gone_row(person: &Person, now: Instant) -> Option<ClassRow> {
    let need = person.need();
    (person.student.is_some() || need.is_some()).then(|| ClassRow {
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

fn need(
    OnlineSession { status, presence, since, .. }: &OnlineSession,
    now: Instant,
) -> Option<Need> {
    let time = now.saturating_duration_since(*since);
    match status.activity {
        _ if *presence != Presence::Here => None,
        _ if status.misread >= MISREAD_LINES => Some(Need::Misread { lines: status.misread }),
        Activity::Lesson { step: Some(_), .. } if time >= SLOW_STEP => Some(Need::Slow),
        Activity::Lesson { step: None, .. } if time >= SLOW_CHECK => Some(Need::Slow),
        _ => None,
    }
}

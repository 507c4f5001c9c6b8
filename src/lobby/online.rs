//! The sessions that are online: whose they are, their names, and how much of their table's game
//! each has seen.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::Notify;

use super::{Dismissal, LobbyError, Name, News, PersonId, Presence, SessionId, Status, TableId};
use crate::game::{Game, GameId, Side};
use crate::records::Stale;

/// The most moves in one reply, so that catching up on a long game comes in small parts. With
/// several heaps the lines are longer, so there are fewer.
const BATCH: usize = 100;

#[derive(Default)]
pub struct Online {
    /// Boxed, since a hash map keeps room for up to twice its entries.
    by_id: HashMap<SessionId, Box<OnlineSession>>,
    /// A session's own default name is not in here, as that holds its id.
    by_name: HashMap<String, SessionId>,
    /// Students only: a guest has one session, which their name finds.
    by_student: BTreeSet<(PersonId, SessionId)>,
    /// How many people have a session that is here.
    people_here: usize,
    last_id: SessionId,
}

pub struct OnlineSession {
    name: Option<Name>,
    wakeup: Arc<Notify>,
    pub table: Option<TableId>,
    /// The id of the game last shown, and how many of its moves.
    seen: Option<(GameId, usize)>,
    /// Games that ended before they saw them end. These outlive their tables.
    unseen_ends: Vec<UnseenEnd>,
    /// These two change only through [`Online::update`].
    pub status: Status,
    pub presence: Presence,
    /// When their activity began.
    pub since: Instant,
    /// The session is to close, and has not yet noticed.
    pub dismissal: Option<Dismissal>,
    /// A teacher has taken its name away, and it has not yet noticed.
    pub has_lost_name: bool,
    /// The same for a change to its record.
    pub is_stale: bool,
    /// A student has taken the work that it did as a guest, and it has not yet noticed.
    pub is_work_adopted: bool,
}

#[derive(Clone)]
struct UnseenEnd {
    game: Arc<Game>,
    side: Option<Side>,
    move_time: Duration,
}

impl Online {
    pub fn add(&mut self, wakeup: Arc<Notify>, now: Instant) -> SessionId {
        let session = OnlineSession {
            name: None,
            wakeup,
            table: None,
            seen: None,
            unseen_ends: Vec::new(),
            status: Status::default(),
            presence: Presence::Here,
            since: now,
            dismissal: None,
            has_lost_name: false,
            is_stale: false,
            is_work_adopted: false,
        };
        self.last_id.0 += 1;
        self.by_id.insert(self.last_id, Box::new(session));
        self.people_here += 1;
        self.last_id
    }

    pub fn remove(&mut self, id: SessionId) {
        self.clear_name(id);
        self.update(id, |session| session.status.student = None);
        self.people_here -= usize::from(self.is_here(id));
        self.by_id.remove(&id);
    }

    /// Changes whose the session is, or whether it is here.
    pub fn update(&mut self, id: SessionId, change: impl FnOnce(&mut OnlineSession)) {
        if let Some(student) = self.student_of(id) {
            self.by_student.remove(&(student, id));
        }
        self.people_here -= usize::from(self.is_only_one_here(id));
        change(self.get(id));
        self.people_here += usize::from(self.is_only_one_here(id));
        self.by_student.extend(self.student_of(id).map(|student| (student, id)));
    }

    /// The session must be out of `by_student`, which then has only its student's others.
    fn is_only_one_here(&self, id: SessionId) -> bool {
        let has_another = |student| self.logged_in_as(&student).any(|other| self.is_here(other));
        self.is_here(id) && !self.student_of(id).is_some_and(has_another)
    }

    pub fn people_here(&self) -> usize {
        self.people_here
    }

    pub fn is_here(&self, id: SessionId) -> bool {
        self[id].presence == Presence::Here
    }

    pub fn ids(&self) -> impl Iterator<Item = SessionId> {
        self.by_id.keys().copied()
    }

    /// Returns every session, in no order.
    pub fn sessions_mut(&mut self) -> impl Iterator<Item = &mut OnlineSession> {
        self.by_id.values_mut().map(|session| &mut **session)
    }

    pub fn table_of(&self, id: SessionId) -> Option<TableId> {
        self.by_id.get(&id)?.table
    }

    /// A member keeps their entry, and leaves their table before giving it up.
    pub fn get(&mut self, id: SessionId) -> &mut OnlineSession {
        self.by_id.get_mut(&id).expect("every id in the lobby is a member's")
    }

    pub fn person_of(&self, id: SessionId) -> PersonId {
        PersonId::of(self[id].status.student.as_deref(), &self.name(id))
    }

    fn student_of(&self, id: SessionId) -> Option<PersonId> {
        Some(PersonId::with_login(&self[id].status.student.as_ref()?.login))
    }

    fn logged_in_as(&self, student: &PersonId) -> impl Iterator<Item = SessionId> + use<'_> {
        let [first, last] = [0, u64::MAX].map(|id| (student.clone(), SessionId(id)));
        self.by_student.range(first..=last).map(|&(_, id)| id)
    }

    /// Has the sessions whose records have changed read them again.
    pub fn mark_stale(&mut self, stale: &Stale) {
        for session in self.sessions_mut() {
            let student = session.status.owner_of_work();
            let is_concerned = match stale {
                Stale::Students(changed) => student.is_some_and(|key| changed.contains(&key)),
                Stale::AllStudents => student.is_some(),
                Stale::Staff => session.status.is_teacher,
            };
            if is_concerned {
                session.mark_stale();
            }
        }
    }

    /// Returns a session if it is still online, and nobody has logged in to it.
    pub fn guest(&mut self, id: SessionId) -> Option<&mut OnlineSession> {
        let session = self.by_id.get_mut(&id)?;
        let is_guest = session.status.owner_of_work().is_none() && !session.status.is_teacher;
        is_guest.then_some(session)
    }

    /// Without those that are about to close.
    pub fn sessions_of(&self, person: &PersonId) -> impl Iterator<Item = SessionId> + use<'_> {
        let as_guest = match person {
            PersonId::Guest(name) => Name::parse(name).ok().and_then(|name| self.find(&name)),
            PersonId::Student(_) => None,
        };
        let as_guest = as_guest.filter(|&id| self[id].status.student.is_none());
        self.logged_in_as(person).chain(as_guest).filter(|&id| self[id].dismissal.is_none())
    }

    /// The session that stands for the person before a teacher: one that is here if there is any,
    /// and of those the one that last began something.
    pub fn active_session(&self, person: &PersonId) -> Option<SessionId> {
        let as_student = self.sessions_of(person).filter(|&id| !self[id].status.is_teacher);
        as_student.max_by_key(|&id| (self.is_here(id), self[id].since, id))
    }

    pub fn name(&self, id: SessionId) -> Name {
        let given = self.by_id.get(&id).and_then(|session| session.name.clone());
        given.unwrap_or_else(|| Name::default_for(id))
    }

    /// A default name that nobody has had, and that no session will get.
    pub fn unused_name(&mut self) -> Name {
        self.last_id.0 += 1;
        Name::default_for(self.last_id)
    }

    pub fn find(&self, name: &Name) -> Option<SessionId> {
        let is_unnamed =
            |id: &SessionId| self.by_id.get(id).is_some_and(|session| session.name.is_none());
        self.by_name.get(&name.key()).copied().or(name.default_of().filter(is_unnamed))
    }

    pub fn rename(&mut self, id: SessionId, name: Name) -> Result<(), LobbyError> {
        if self.find(&name).is_some_and(|owner| owner != id) {
            return Err(LobbyError::NameTaken);
        }
        self.set_name(id, name);
        Ok(())
    }

    /// The name must be free.
    pub fn set_name(&mut self, id: SessionId, name: Name) {
        self.clear_name(id);
        self.by_name.insert(name.key(), id);
        self.get(id).name = Some(name);
    }

    pub fn clear_name(&mut self, id: SessionId) {
        if let Some(name) = self.get(id).name.take() {
            self.by_name.remove(&name.key());
        }
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.by_id.len() + self.by_name.len() + self.by_student.len() + self.people_here == 0
    }
}

impl std::ops::Index<SessionId> for Online {
    type Output = OnlineSession;

    fn index(&self, id: SessionId) -> &OnlineSession {
        &self.by_id[&id]
    }
}

impl OnlineSession {
    pub fn notify(&self) {
        self.wakeup.notify_one();
    }

    /// Has the session read its record again.
    pub fn mark_stale(&mut self) {
        self.is_stale = true;
        self.notify();
    }

    pub fn dismiss(&mut self, why: Dismissal) {
        self.dismissal = Some(why);
        self.notify();
    }

    /// A watcher who is a whole game behind skips this one, so nothing piles up.
    pub fn keep_end(&mut self, game: &Arc<Game>, side: Option<Side>, move_time: Duration) {
        if side.is_some() || self.unseen_ends.is_empty() {
            self.unseen_ends.push(UnseenEnd { game: game.clone(), side, move_time });
        }
    }

    pub fn is_owed_result(&self) -> bool {
        self.unseen_ends.iter().any(|end| end.side.is_some())
    }

    pub fn stop_watching(&mut self) {
        if !self.is_owed_result() {
            (self.table, self.seen, self.unseen_ends) = (None, None, Vec::new());
        }
    }

    /// Moves the cursor on: through the games that ended unseen, and then the one that is on.
    pub fn catch_up(&mut self, current: Option<(&Game, Option<Side>, Duration)>) -> Vec<News> {
        let mut news = Vec::new();
        while let Some(UnseenEnd { game, side, move_time }) = self.unseen_ends.first().cloned() {
            if !self.read(&game, side, move_time, &mut news) {
                return news;
            }
            self.unseen_ends.remove(0);
            news.extend(game.outcome().map(|outcome| News::Ended(game, outcome)));
        }
        if let Some((game, side, move_time)) = current {
            self.read(game, side, move_time, &mut news);
        }
        news
    }

    /// Whether that reached the last move.
    fn read(
        &mut self,
        game: &Game,
        side: Option<Side>,
        move_time: Duration,
        news: &mut Vec<News>,
    ) -> bool {
        let seen = self.seen.filter(|&(id, _)| id == game.id()).map(|(_, moves)| moves);
        if seen.is_none() {
            news.push(News::Began(Box::new(game.at_start()), side, move_time));
        }
        let from = seen.unwrap_or(0);
        let to = game.round().min(from + BATCH / game.start().heaps().len());
        news.extend(game.moves()[from..to].iter().copied().map(News::Moved));
        self.seen = Some((game.id(), to));
        if to < game.round() {
            self.notify();
        }
        to == game.round()
    }
}

//! The sessions that are online: whose they are, their names, and how much of their table's game
//! each has seen.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::Notify;

use super::names::Names;
use super::{Dismissal, LobbyError, Name, News, PersonId, Presence, SessionId, Status, TableId};
use crate::game::{Game, GameId, SharedName, Side};
use crate::records::{Stale, login_key};

/// The most moves in one reply, so that catching up on a long game comes in small parts. With
/// several heaps the lines are longer, so there are fewer.
const BATCH: usize = 100;

#[derive(Default)]
pub struct Online {
    /// Boxed, since a hash map keeps room for up to twice its entries.
    by_id: HashMap<SessionId, Box<OnlineSession>>,
    pub names: Names,
    by_name: HashMap<SharedName, SessionId>,
    /// By the key of their login. A guest has one session, which their name finds.
    by_student: BTreeSet<(String, SessionId)>,
    /// How many people have a session that is here.
    people_here: usize,
}

pub struct OnlineSession {
    name: SharedName,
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
    /// The names that a teacher has replaced, and that it has not yet noticed.
    pub replaced_names: Vec<SharedName>,
    /// It played in the last arena, another has started, and it has not yet noticed.
    pub has_new_arena: bool,
    /// Its record has changed, and it has not yet noticed.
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
        let id = self.names.next_number();
        let name = self.names.take(&Name::default_for(id));
        self.by_name.insert(name.clone(), id);
        let session = OnlineSession {
            name,
            wakeup,
            table: None,
            seen: None,
            unseen_ends: Vec::new(),
            status: Status::default(),
            presence: Presence::Here,
            since: now,
            dismissal: None,
            replaced_names: Vec::new(),
            has_new_arena: false,
            is_stale: false,
            is_work_adopted: false,
        };
        self.by_id.insert(id, Box::new(session));
        self.people_here += 1;
        id
    }

    pub fn remove(&mut self, id: SessionId) {
        self.by_name.remove(&self.name(id));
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
        let has_another = match self.student_of(id) {
            Some(login) => self.logged_in_as(&login).iter().any(|&other| self.is_here(other)),
            None => false,
        };
        self.is_here(id) && !has_another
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

    /// Returns the key of the session's login, if a student is logged in there.
    fn student_of(&self, id: SessionId) -> Option<String> {
        Some(login_key(&self[id].status.student.as_ref()?.login))
    }

    fn logged_in_as(&self, login: &str) -> Vec<SessionId> {
        let [first, last] = [0, u64::MAX].map(|id| (login.to_owned(), SessionId(id)));
        self.by_student.range(first..=last).map(|&(_, id)| id).collect()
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
        let sessions = match person {
            PersonId::Student(login) => self.logged_in_as(login),
            PersonId::Guest(name) => match self.holder_of(name) {
                Some(id) if self[id].status.student.is_none() => vec![id],
                _ => Vec::new(),
            },
        };
        sessions.into_iter().filter(|&id| self[id].dismissal.is_none())
    }

    /// The session that stands for the person before a teacher: one that is here if there is any,
    /// and of those the one that last began something.
    pub fn active_session(&self, person: &PersonId) -> Option<SessionId> {
        let as_student = self.sessions_of(person).filter(|&id| !self[id].status.is_teacher);
        as_student.max_by_key(|&id| (self.is_here(id), self[id].since, id))
    }

    /// Returns the session's name, which is a default one until it chooses another.
    pub fn name(&self, id: SessionId) -> SharedName {
        self[id].name.clone()
    }

    /// Returns the session that has a name which somebody has typed.
    pub fn find(&self, name: &Name) -> Option<SessionId> {
        self.holder_of(&self.names.find(name)?)
    }

    /// Returns the session that has this name.
    pub fn holder_of(&self, name: &SharedName) -> Option<SessionId> {
        self.by_name.get(name).copied()
    }

    /// Gives the session a name, unless another session has it.
    pub fn rename(&mut self, id: SessionId, name: &Name) -> Result<(), LobbyError> {
        if self.find(name).is_some_and(|owner| owner != id) {
            return Err(LobbyError::NameTaken);
        }
        self.set_name(id, name);
        Ok(())
    }

    /// Gives the session a default name that nobody has had.
    pub fn give_unused_name(&mut self, id: SessionId) {
        let unused = self.names.unused();
        self.set_name(id, &unused);
    }

    /// Gives the session its own default name again, or another if somebody has taken that over.
    pub fn reset_name(&mut self, id: SessionId) {
        if self.rename(id, &Name::default_for(id)).is_err() {
            self.give_unused_name(id);
        }
    }

    fn set_name(&mut self, id: SessionId, name: &Name) {
        let name = self.names.take(name);
        self.by_name.remove(&self.name(id));
        self.by_name.insert(name.clone(), id);
        self.get(id).name = name;
    }

    /// Puts a default name in this one's place, and wakes every session, as any may be showing it.
    pub fn bar(&mut self, name: &SharedName) {
        self.names.bar(name);
        for session in self.sessions_mut() {
            session.replaced_names.push(name.clone());
            session.notify();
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

//! Runs the arena: it has the room seat each pair, and scores their games.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::mem;
use std::time::{Duration, Instant};

use rand::SeedableRng;

use super::entrants::{Entrants, Presence};
use super::pool::{EntrantId, Pool};
use super::view::{ArenaPhase, ArenaStatus, ArenaView, FinalRank, Standings};
use crate::game::{BySide, Dice, GameState, Position, Reason, Setup, Side};
use crate::lobby::room::Room;
use crate::lobby::{LobbyError, Name, PersonId, TableId};

const MOVE_TIME: Duration = Duration::from_secs(30);
/// How long a person gets to read a result before the next game.
const RESULT_TIME: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Arena {
    running: Option<Running>,
    entrants: Entrants,
    pool: Pool,
    pairings: BTreeMap<TableId, Pairing>,
    /// When the second games are to begin, the earliest first.
    second_games: VecDeque<(Instant, TableId)>,
    /// The title and the entrants of the arena that has ended, until the next starts.
    last: Option<(&'static str, Entrants)>,
    /// Final results that their players have not yet fetched.
    final_ranks: HashMap<PersonId, FinalRank>,
    just_freed: Vec<PersonId>,
    on_projector: Option<TableId>,
}

struct Running {
    setup: Setup,
    /// The last start that was drawn. It serves again if a draw finds none.
    start: Position,
    ends_at: Instant,
    dice: Dice,
}

struct Pairing {
    players: BySide<EntrantId>,
    is_second_game: bool,
}

impl Arena {
    pub fn start(&mut self, setup: Setup, ends_at: Instant, seed: u64) -> Result<(), LobbyError> {
        if self.running.is_some() {
            return Err(LobbyError::ArenaRunning);
        }
        let mut dice = Dice::seed_from_u64(seed);
        let start = setup.draw_winnable(&mut dice).ok_or(LobbyError::NoWinnableStart)?;
        (self.running, self.last) = (Some(Running { setup, start, ends_at, dice }), None);
        Ok(())
    }

    /// Ends the time. If it is up already, this cancels the games that are still on, and says so.
    pub fn stop(&mut self, room: &mut Room, now: Instant) -> Result<bool, LobbyError> {
        let running = self.running.as_mut().ok_or(LobbyError::NoArena)?;
        let was_up = mem::replace(&mut running.ends_at, now) <= now;
        while was_up && let Some((&table, _)) = self.pairings.first_key_value() {
            room.change_table(table, |table, effects| table.cancel(effects));
            self.end_pairing(table, room, now);
        }
        Ok(was_up)
    }

    /// It changes nothing for somebody who is in and not paused.
    pub fn join(
        &mut self,
        person: PersonId,
        room: &mut Room,
        now: Instant,
    ) -> Result<(), LobbyError> {
        if matches!(self.status(person), None | Some(ArenaStatus::Paused)) {
            room.check_not_playing(person)?;
            let score = self.score_of(person, room)?;
            self.enter(person, score, room, now);
        }
        Ok(())
    }

    fn score_of(&self, person: PersonId, room: &mut Room) -> Result<Option<EntrantId>, LobbyError> {
        let name = room.people.name(person);
        self.entrants.find(person, &name, room.people.get(person).status.student.as_deref())
    }

    fn enter(&mut self, person: PersonId, score: Option<EntrantId>, room: &mut Room, now: Instant) {
        let name = room.people.name(person);
        let id = score.unwrap_or_else(|| self.entrants.add(name.clone()));
        if self.entrants.of(person) != Some(id) {
            self.forget(person, room, now);
        }
        // The student is back on a new connection, and the old one may not have closed yet.
        if let Some(old) = self.entrants.get(id).person.filter(|&old| old != person) {
            self.leave(old, Reason::Left, room, now);
            self.entrants.disconnect(id);
            room.people.get(old).notify();
        }
        room.leave(person, Reason::Left);
        self.entrants.connect(id, person);
        self.entrants.update(id, &name, &room.people.get(person).status);
        // Somebody who is back without a name gets their old one, if it is still free.
        let ranked = self.entrants.get(id).name.clone();
        if name.default_of().is_some() && ranked.default_of().is_none() {
            let _ = room.people.rename(person, ranked);
        }
        self.entrants.get_mut(id).presence = Presence::Waiting;
        self.pool.add(id, now);
    }

    /// The person gets no more games, and keeps their score.
    pub fn leave(&mut self, person: PersonId, reason: Reason, room: &mut Room, now: Instant) {
        self.final_ranks.remove(&person);
        if let (Reason::Shutdown, Some(running)) = (reason, &mut self.running) {
            running.ends_at = now;
        }
        let Some(id) = self.entrants.of(person) else { return };
        match mem::replace(&mut self.entrants.get_mut(id).presence, Presence::Left) {
            Presence::Waiting => self.pool.remove(id),
            Presence::Paired(table) => {
                // Otherwise one could win as the first mover, and skip the game as the second.
                if reason != Reason::Shutdown && room.live_game(table).is_none() {
                    self.begin_second_game(table, room, now);
                }
                room.leave(person, reason);
                self.score_games(room, now);
                self.end_pairing(table, room, now);
            }
            Presence::OutOfTime | Presence::Left => {}
        }
    }

    /// The person has gone, or is no longer the student whose score it is.
    pub fn forget(&mut self, person: PersonId, room: &mut Room, now: Instant) {
        self.leave(person, Reason::Left, room, now);
        if let Some(id) = self.entrants.of(person) {
            self.entrants.disconnect(id);
            if self.entrants.is_unneeded(id) {
                self.entrants.remove(id);
                self.pool.forget(id);
            }
        }
    }

    /// An entrant cannot take a name that has somebody else's score.
    pub fn check_name(
        &self,
        person: PersonId,
        name: &Name,
        room: &mut Room,
    ) -> Result<(), LobbyError> {
        let student = room.people.get(person).status.student.as_deref();
        self.entrants
            .of(person)
            .map_or(Ok(None), |_| self.entrants.find(person, name, student))
            .map(drop)
    }

    /// The person has logged in or taken a name, by which an earlier score may be theirs.
    pub fn identify(&mut self, person: PersonId, room: &mut Room, now: Instant) {
        let Some(id) = self.entrants.of(person) else { return };
        match self.score_of(person, room) {
            Ok(Some(earlier)) if earlier != id => {
                if self.entrants.get(id).presence == Presence::Waiting {
                    self.enter(person, Some(earlier), room, now);
                }
            }
            _ => {
                self.entrants.update(id, &room.people.name(person), &room.people.get(person).status)
            }
        }
    }

    /// Takes the name's owner out of the standings, and says whether they were in them.
    pub fn expel(&mut self, name: &Name, room: &mut Room, now: Instant) -> bool {
        let online = room.people.find(name).and_then(|person| self.entrants.of(person));
        let present = online.or(self.entrants.named(name));
        if let Some(id) = present {
            if let Some(person) = self.entrants.get(id).person {
                self.leave(person, Reason::Left, room, now);
            }
            self.entrants.remove(id);
            self.pool.forget(id);
        }
        let past =
            self.last.as_mut().and_then(|(_, last)| last.named(name).map(|id| last.remove(id)));
        present.is_some() || past.is_some()
    }

    /// Scores what has ended at the tables, and seats whoever is free.
    pub fn advance(&mut self, room: &mut Room, now: Instant) {
        self.score_games(room, now);
        // Somebody may have logged in during their pairing.
        while let Some(person) = self.just_freed.pop() {
            self.identify(person, room, now);
        }
        while let Some((_, table)) = self.second_games.pop_front_if(|(due, _)| *due <= now) {
            self.begin_second_game(table, room, now);
        }
        let Some(running) = self.running.as_mut().filter(|running| now < running.ends_at) else {
            return;
        };
        while let Some(pair) = self.pool.next_pair(now, 2 * self.pairings.len()) {
            if let Some(start) = running.setup.draw_winnable(&mut running.dice) {
                running.start = start;
            }
            let person = |id| self.entrants.get(id).person.expect("whoever waits is connected");
            let table =
                room.seat_pair(BySide(pair).map(person), running.start.clone(), MOVE_TIME, now);
            pair.into_iter()
                .for_each(|id| self.entrants.get_mut(id).presence = Presence::Paired(table));
            self.pairings.insert(table, Pairing { players: BySide(pair), is_second_game: false });
        }
    }

    /// Ends the arena if its last pairing is over, and then returns the final standings.
    pub fn finish(&mut self, room: &mut Room, now: Instant) -> Option<Standings> {
        let running =
            self.running.take_if(|running| running.ends_at <= now && self.pairings.is_empty())?;
        let mut entrants = mem::take(&mut self.entrants);
        let rows = entrants.standings();
        for row in rows.iter() {
            let entrant = entrants.named(&row.name).map(|id| entrants.get(id));
            if let Some(person) =
                entrant.filter(|it| it.presence != Presence::Left).and_then(|it| it.person)
            {
                self.final_ranks.insert(
                    person,
                    FinalRank { rank: row.rank, players: rows.len(), score: row.score },
                );
                room.people.get(person).notify();
            }
        }
        (self.pool, self.last) = (Pool::default(), Some((running.start.variant().title, entrants)));
        Some(self.standings(now))
    }

    fn score_games(&mut self, room: &mut Room, now: Instant) {
        for (table, game) in room.take_arena_results() {
            let (Some(pairing), Some(outcome)) = (self.pairings.get(&table), game.outcome()) else {
                continue;
            };
            let (players, is_first_game) = (pairing.players, !pairing.is_second_game);
            for side in [Side::First, Side::Second].into_iter().filter(|_| outcome.winner.is_some())
            {
                let (entrant, won) =
                    (self.entrants.get_mut(players[side]), outcome.winner == Some(side));
                let (chances, found) = game.chances_taken(side);
                entrant.score.games += 1;
                entrant.score.wins += u32::from(won);
                entrant.score.chances += chances;
                entrant.score.found += found;
                if !won && outcome.reason == Reason::Time && entrant.presence != Presence::Left {
                    entrant.presence = Presence::OutOfTime;
                }
            }
            if !(is_first_game && matches!(outcome.reason, Reason::Played | Reason::Resigned)) {
                self.end_pairing(table, room, now);
            } else if players.0.iter().all(|&id| self.entrants.get(id).is_bot) {
                self.begin_second_game(table, room, now);
            } else {
                self.second_games.push_back((now + RESULT_TIME, table));
            }
        }
    }

    fn begin_second_game(&mut self, table: TableId, room: &mut Room, now: Instant) {
        if let Some(pairing) = self.pairings.get_mut(&table) {
            pairing.players.swap();
            pairing.is_second_game = true;
            room.change_table(table, |table, effects| table.swap_sides(now, effects));
        }
    }

    fn end_pairing(&mut self, table: TableId, room: &mut Room, now: Instant) {
        room.close_table(table);
        for id in self.pairings.remove(&table).into_iter().flat_map(|pairing| pairing.players.0) {
            let entrant = self.entrants.get_mut(id);
            if entrant.presence == Presence::Paired(table) {
                entrant.presence = Presence::Waiting;
                self.just_freed.extend(entrant.person);
                self.pool.add(id, if entrant.is_bot { now } else { now + RESULT_TIME });
            }
        }
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// None for somebody who is not in the arena, or has left it.
    pub fn status(&self, person: PersonId) -> Option<ArenaStatus> {
        if self.final_ranks.contains_key(&person) {
            return Some(ArenaStatus::Waiting);
        }
        match self.entrants.get(self.entrants.of(person)?).presence {
            Presence::Waiting if self.running.is_none() => Some(ArenaStatus::BeforeStart),
            Presence::Waiting => Some(ArenaStatus::Waiting),
            Presence::Paired(_) => Some(ArenaStatus::Paired),
            Presence::OutOfTime => Some(ArenaStatus::Paused),
            Presence::Left => None,
        }
    }

    pub fn take_final_rank(&mut self, person: PersonId) -> Option<FinalRank> {
        self.final_ranks.remove(&person)
    }

    /// The name under which the person is in the standings.
    pub fn name_of(&self, person: PersonId) -> Option<Name> {
        let entrants = self.last.as_ref().map_or(&self.entrants, |(_, last)| last);
        Some(entrants.get(entrants.of(person)?).name.clone())
    }

    pub fn standings(&mut self, now: Instant) -> Standings {
        let (phase, entrants) = match (&self.running, &mut self.last) {
            (Some(running), _) if now < running.ends_at => {
                (ArenaPhase::Running { left: running.ends_at - now }, &mut self.entrants)
            }
            (Some(_), _) => (ArenaPhase::Finishing, &mut self.entrants),
            (None, Some((_, last))) => (ArenaPhase::Over, last),
            (None, None) => (ArenaPhase::Open, &mut self.entrants),
        };
        Standings { phase, rows: entrants.standings() }
    }

    /// The projector stays with one pairing to its end. It prefers people, as bots are too fast to
    /// follow.
    pub fn view(&mut self, room: &Room, now: Instant) -> ArenaView {
        let people = |pairing: &Pairing| {
            pairing.players.0.iter().filter(|&&id| !self.entrants.get(id).is_bot).count()
        };
        let best = || {
            self.pairings.iter().max_by_key(|(_, pairing)| people(pairing)).map(|(&table, _)| table)
        };
        self.on_projector =
            self.on_projector.filter(|table| self.pairings.contains_key(table)).or_else(best);
        let title = self.running.as_ref().map(|running| running.start.variant().title);
        let next = self
            .entrants
            .iter()
            .filter(|it| self.last.is_some() && it.presence == Presence::Waiting);
        ArenaView {
            next: next.map(|entrant| entrant.name.clone()).collect(),
            title: title.or(self.last.as_ref().map(|&(title, _)| title)),
            game: self
                .on_projector
                .and_then(|table| room.last_game(table))
                .map(|game| GameState::clone(game)),
            standings: self.standings(now),
        }
    }
}

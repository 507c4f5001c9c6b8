//! What all the sessions of one process share, and the work that belongs to none of them.

use std::sync::Arc;
use std::time::Duration;

use futures::future::join;
use tokio::task::spawn_blocking;
use tokio::time::{sleep, timeout};

use super::clock::{Clock, FOREVER};
use super::guessing::GuessCounter;
use super::rate_limit::RateLimiter;
use super::shutdown::Shutdown;
use crate::error::print_note;
use crate::language::text;
use crate::lobby::{Lobby, SessionId};
use crate::log::{self, Log};
use crate::message::MarkAttempt;
use crate::records::{HistoryEntry, Store, UnsavedMark};
use crate::session::{Defaults, Output, Session};

/// How often the clock is read, and the lobby does what is due.
const TICK: Duration = Duration::from_millis(100);
/// The time between two tries at saving what could not be saved. A mark is saved soon after the
/// database is free again, and a database that stays locked is not kept busy.
const RETRY_INTERVAL: Duration = Duration::from_secs(2);
/// How long the last try at saving may take, and how long each list of lost marks on stderr may.
const LAST_STEP_TIMEOUT: Duration = Duration::from_millis(200);
/// What is said of a mark that waited for the database, which then did not know its code.
const GIVEN_UP: &str = "left out, as the code that it was earned with no longer works";
/// What is said of a mark that still waits for the database when the server stops.
const NOT_SAVED: &str = "not saved, so award it by hand";

/// What all the sessions of one process share.
pub struct Services {
    /// What each session starts with.
    pub defaults: Arc<Defaults>,
    /// The people and their tables, or `None` where there is no server.
    pub lobby: Option<Lobby>,
    /// The queue to the records' thread, or `None` where there is no server.
    pub store: Option<Arc<Store>>,
    /// The log's queue, which a task asks for room before it reads more input.
    pub log: Log,
    /// The clock that players' time limits run on.
    pub clock: Clock,
    pub shutdown: Shutdown,
    pub limits: Limits,
    pub(super) rate_limiter: RateLimiter,
    guesses: GuessCounter,
}

/// The limits on each player's time and speed.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// How long a player who waits for nobody may send nothing.
    pub idle_timeout: Duration,
    /// How long a move against a classmate may take.
    pub move_timeout: Duration,
    /// How many lines a second a connection may send, where 0 is no limit.
    pub max_rate: u32,
}

impl Services {
    /// Returns the services of a server, which has a lobby and records.
    pub fn for_server(
        defaults: Defaults,
        limits: Limits,
        lobby: Lobby,
        store: Store,
        log: Log,
    ) -> Self {
        Self { lobby: Some(lobby), store: Some(store.into()), ..Self::new(defaults, limits, log) }
    }

    /// Returns the services of `nimlab play`, which has no lobby, no records and no limits.
    pub fn for_terminal(defaults: Defaults) -> Self {
        let limits = Limits { idle_timeout: FOREVER, move_timeout: FOREVER, max_rate: 0 };
        Self::new(defaults, limits, Log::default())
    }

    /// Returns services with no lobby and no records.
    pub(super) fn new(defaults: Defaults, limits: Limits, log: Log) -> Self {
        Self {
            defaults: Arc::new(defaults),
            lobby: None,
            store: None,
            clock: Clock::new(log.clone()),
            log,
            shutdown: Shutdown::default(),
            rate_limiter: RateLimiter::new(limits.max_rate),
            limits,
            guesses: GuessCounter::default(),
        }
    }

    /// Does the work that belongs to no session, and never returns.
    pub async fn run(&self) {
        tokio::join!(self.keep_ticking(), self.keep_saving());
    }

    /// Tries again and again to save what could not be saved.
    async fn keep_saving(&self) {
        let Some(store) = &self.store else { return };
        loop {
            sleep(RETRY_INTERVAL).await;
            store.retry().await;
            list_on_stderr(GIVEN_UP, store.take_given_up_marks()).await;
        }
    }

    /// Has the lobby do what is due at each tick, and logs the standings when an arena ends.
    async fn keep_ticking(&self) {
        loop {
            // The clock notices that it has stopped only when it is read, so it is read here even
            // if nobody is playing.
            let now = self.clock.now();
            if let Some(lobby) = &self.lobby
                && let Some(standings) = lobby.tick(now)
            {
                log::standings(&standings);
            }
            sleep(TICK).await;
        }
    }

    /// Records what would otherwise be lost, once the sessions have ended.
    pub async fn finish(&self) {
        if let Some(lobby) = &self.lobby
            && let Some(standings) = lobby.unfinished_standings(self.clock.now())
        {
            log::standings(&standings);
        }

        let Some(store) = &self.store else { return };
        let _ = timeout(LAST_STEP_TIMEOUT, join(store.retry(), store.catch_up())).await;
        list_on_stderr(GIVEN_UP, store.take_given_up_marks()).await;
        list_on_stderr(NOT_SAVED, store.unsaved_marks()).await;
    }

    /// Records the rare results of a session's step: it logs a mark, counts a wrong code, and adds
    /// a try to the student's history.
    pub(super) fn record_step(&self, id: SessionId, output: &Output, session: &Session) {
        if let Some(mark) = output.earned {
            log::mark(id, mark);
        }
        if output.has_wrong_code {
            self.guesses.count_wrong_code(id, session.cx.now);
        }
        if let Some(MarkAttempt { kind, mark, detail }) = output.tried.as_deref()
            && let Some(store) = &self.store
            && let Some(login) = session.account.owner_of_work()
        {
            let entry = HistoryEntry {
                time: session.cx.date,
                detail: text::try_detail(detail),
                ..HistoryEntry::now(*kind, mark)
            };
            store.add_try(login, entry);
        }
    }
}

/// Says on stderr what has become of each of these marks, since the log holds no login.
///
/// Stderr may be a pipe that nobody reads. So another thread writes, and we wait only briefly.
async fn list_on_stderr(fate: &'static str, marks: Vec<UnsavedMark>) {
    if marks.is_empty() {
        return;
    }
    let writing = spawn_blocking(move || {
        for UnsavedMark { login, mark } in marks {
            print_note(format_args!("{fate}: {} {mark}", login.escape_debug()));
        }
    });
    let _ = timeout(LAST_STEP_TIMEOUT, writing).await;
}

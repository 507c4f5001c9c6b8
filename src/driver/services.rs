//! What all the sessions of one process share.

use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use futures::future::join;
use tokio::task::spawn_blocking;
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_util::sync::CancellationToken;

use super::clock::{Clock, FOREVER};
use super::rate_limit::RateLimiter;
use crate::error::note;
use crate::language::text;
use crate::lobby::{Lobby, SessionId};
use crate::log::{self, Log};
use crate::message::Tried;
use crate::records::{HistoryEntry, Store, UnsavedMark};
use crate::session::{Defaults, Output, Session};
use crate::sync::lock;

const TICK: Duration = Duration::from_millis(100);
/// Between two tries at saving what could not be saved.
const RETRY_INTERVAL: Duration = Duration::from_secs(2);
/// How long the last of those tries may take, and then the note about what is lost.
const LAST_STEP_TIMEOUT: Duration = Duration::from_millis(200);
/// What is said of a mark that waited for the database, which then did not know its code.
const GIVEN_UP: &str = "left out, as the code that it was earned with no longer works";
/// Wrong codes and keys are counted over this time, and logged at 5, 50, 500 and so on.
const GUESSING_WINDOW: Duration = Duration::from_secs(60);

pub struct Services {
    pub defaults: Arc<Defaults>,
    /// This and the store are None where there is no server.
    pub lobby: Option<Lobby>,
    pub store: Option<Arc<Store>>,
    pub log: Log,
    pub clock: Clock,
    pub shutdown: Shutdown,
    pub limits: Limits,
    pub(super) rate_limiter: RateLimiter,
    /// When the count began, and the count.
    wrong_codes: Mutex<Option<(std::time::Instant, u64)>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub idle_timeout: Duration,
    pub move_timeout: Duration,
    /// Lines a second, where 0 is no limit.
    pub max_rate: u32,
}

impl Services {
    pub fn for_server(
        defaults: Defaults,
        limits: Limits,
        lobby: Lobby,
        store: Store,
        log: Log,
    ) -> Self {
        Self { lobby: Some(lobby), store: Some(store.into()), ..Self::new(defaults, limits, log) }
    }

    pub fn for_terminal(defaults: Defaults) -> Self {
        let limits = Limits { idle_timeout: FOREVER, move_timeout: FOREVER, max_rate: 0 };
        Self::new(defaults, limits, Log::default())
    }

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
            wrong_codes: Mutex::default(),
        }
    }

    /// The work that belongs to no session. It never ends.
    pub async fn run(&self) {
        tokio::join!(self.keep_time(), self.keep_saving());
    }

    async fn keep_saving(&self) {
        while let Some(store) = &self.store {
            sleep(RETRY_INTERVAL).await;
            store.retry().await;
            name_on_stderr(GIVEN_UP, store.take_given_up_marks()).await;
        }
    }

    async fn keep_time(&self) {
        loop {
            // Reading the clock is also how it notices what stops it, when nobody is playing.
            let now = self.clock.now();
            if let Some(standings) = self.lobby.as_ref().and_then(|lobby| lobby.tick(now)) {
                log::standings(&standings);
            }
            sleep(TICK).await;
        }
    }

    /// Records what would otherwise be lost, once the sessions have ended.
    pub async fn finish(&self) {
        let lobby = self.lobby.as_ref();
        if let Some(standings) =
            lobby.and_then(|lobby| lobby.unfinished_standings(self.clock.now()))
        {
            log::standings(&standings);
        }
        let Some(store) = &self.store else { return };
        let _ = timeout(LAST_STEP_TIMEOUT, join(store.retry(), store.catch_up())).await;
        name_on_stderr(GIVEN_UP, store.take_given_up_marks()).await;
        name_on_stderr("not saved, so award it by hand", store.unsaved_marks()).await;
    }

    /// Deals with what a step seldom brings: a mark, a wrong code, or a try for the history.
    pub(super) fn take_note(&self, id: SessionId, output: &Output, session: &Session) {
        if let Some(mark) = output.earned {
            log::mark(id, mark);
        }
        if output.has_wrong_code {
            self.count_wrong_code(id, session.cx.now);
        }
        if let Some(Tried { kind, mark, detail }) = output.tried.as_deref()
            && let Some((store, login)) = self.store.as_ref().zip(session.account.owner_of_work())
        {
            let (time, detail) = (session.cx.date, text::try_detail(detail));
            let entry = HistoryEntry { time, detail, ..HistoryEntry::now(*kind, mark) };
            store.add_try(login, entry);
        }
    }

    /// The count is for the whole server, since a guesser connects again after each few tries.
    fn count_wrong_code(&self, session: SessionId, now: std::time::Instant) {
        let mut window = lock(&self.wrong_codes);
        window.take_if(|(began, _)| *began + GUESSING_WINDOW <= now);
        let (_, count) = window.get_or_insert((now, 0));
        *count += 1;
        if *count == 5 * 10u64.pow(count.ilog10()) {
            log::wrong_codes(session, *count);
        }
    }
}

/// Says what has become of each of these marks. The log holds no login, so this goes to stderr,
/// which may be a pipe that nobody reads.
async fn name_on_stderr(fate: &'static str, marks: Vec<UnsavedMark>) {
    if marks.is_empty() {
        return;
    }
    let naming = spawn_blocking(move || {
        for UnsavedMark { login, mark } in marks {
            note(format_args!("{fate}: {} {mark}", login.escape_debug()));
        }
    });
    let _ = timeout(LAST_STEP_TIMEOUT, naming).await;
}

/// The signal that the server is stopping.
#[derive(Default)]
pub struct Shutdown {
    token: CancellationToken,
    began: OnceLock<Instant>,
}

impl Shutdown {
    pub fn begin(&self) {
        self.began.get_or_init(Instant::now);
        self.token.cancel();
    }

    pub fn has_begun(&self) -> bool {
        self.began.get().is_some()
    }

    pub fn begun(&self) -> impl Future<Output = ()> {
        self.token.cancelled()
    }

    /// Returns this long after the shutdown began.
    pub async fn after(&self, delay: Duration) {
        self.begun().await;
        sleep_until(*self.began.get_or_init(Instant::now) + delay).await;
    }
}

//! What all the sessions of one process share.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use tokio::time::{Instant, sleep, sleep_until};
use tokio_util::sync::CancellationToken;

use super::clock::{Clock, FOREVER};
use super::rate_limit::RateLimiter;
use crate::lobby::{Lobby, PersonId};
use crate::log::{self, Log};
use crate::records::Store;
use crate::session::Defaults;

const TICK: Duration = Duration::from_millis(100);

pub struct Services {
    pub defaults: Arc<Defaults>,
    /// This and the store are None where there is no server.
    pub lobby: Option<Lobby>,
    pub store: Option<Store>,
    pub log: Log,
    pub clock: Clock,
    pub shutdown: Shutdown,
    pub(super) limits: Limits,
    pub(super) rate_limiter: RateLimiter,
    last_id: AtomicU64,
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub idle_timeout: Duration,
    pub move_timeout: Duration,
    /// Lines a second, where 0 is no limit.
    pub max_rate: u32,
}

impl Services {
    pub fn for_server(defaults: Defaults, limits: Limits, store: Store, log: Log) -> Self {
        let lobby = Some(Lobby::new(limits.move_timeout));
        Self { lobby, store: Some(store), ..Self::new(defaults, limits, log) }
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
            last_id: AtomicU64::new(0),
        }
    }

    /// The work that belongs to no session. It never ends.
    pub async fn run(&self) {
        loop {
            // Reading the clock is also how it notices what stops it, when nobody is playing.
            let now = self.clock.now();
            if let Some(standings) = self.lobby.as_ref().and_then(|lobby| lobby.tick(now)) {
                log::standings(&standings);
            }
            sleep(TICK).await;
        }
    }

    /// Logs what would otherwise be lost, once the sessions have ended.
    pub fn finish(&self) {
        let lobby = self.lobby.as_ref();
        if let Some(standings) =
            lobby.and_then(|lobby| lobby.unfinished_standings(self.clock.now()))
        {
            log::standings(&standings);
        }
    }

    pub(super) fn next_id(&self) -> PersonId {
        PersonId(self.last_id.fetch_add(1, Ordering::Relaxed) + 1)
    }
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

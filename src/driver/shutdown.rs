//! The signal that tells every task that the server is stopping.

use std::sync::OnceLock;
use std::time::Duration;

use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;

/// The signal that the server is stopping. Any number of tasks can wait for it.
#[derive(Default)]
pub struct Shutdown {
    token: CancellationToken,
    began_at: OnceLock<Instant>,
}

impl Shutdown {
    /// Begins the shutdown, and wakes every task that waits for it. A second call changes nothing.
    pub fn begin(&self) {
        self.began_at.get_or_init(Instant::now);
        self.token.cancel();
    }

    /// Whether [`Self::begin`] has been called.
    pub fn has_begun(&self) -> bool {
        self.began_at.get().is_some()
    }

    /// Waits until the shutdown begins, or returns at once if it already has.
    pub fn wait(&self) -> impl Future<Output = ()> {
        self.token.cancelled()
    }

    /// Waits until this long after the shutdown began.
    pub async fn wait_until_after(&self, delay: Duration) {
        self.wait().await;
        sleep_until(*self.began_at.get_or_init(Instant::now) + delay).await;
    }
}

//! The signal that the server is stopping.

use std::sync::OnceLock;
use std::time::Duration;

use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;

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

//! The rate limit: lines that come too fast wait their turn.

use std::time::Duration;

use tokio::time::{Instant, sleep_until};

const BURST: u32 = 5_000;

/// Each line puts the connection one interval in debt, and time pays the debt off.
pub struct RateLimit {
    interval: Duration,
    paid_off: Instant,
}

impl RateLimit {
    /// A rate of 0 is no limit.
    pub fn new(lines_a_second: u32) -> Self {
        let interval = Duration::from_secs(1).checked_div(lines_a_second).unwrap_or_default();
        Self { interval, paid_off: Instant::now() }
    }

    pub fn count_line(&mut self, now: Instant) {
        self.paid_off = self.paid_off.max(now) + self.interval;
    }

    /// Returns once the debt is less than a burst's worth.
    pub async fn wait(&self, now: Instant) {
        let allowed = self.interval * (BURST - 1);
        if self.paid_off > now + allowed {
            sleep_until(self.paid_off - allowed).await;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    async fn time_for(lines: u32, limit: &mut RateLimit) -> Duration {
        let start = Instant::now();
        for _ in 0..lines {
            limit.wait(Instant::now()).await;
            limit.count_line(Instant::now());
        }
        start.elapsed()
    }

    #[tokio::test(start_paused = true)]
    async fn a_burst_is_free_and_then_the_rate_holds() {
        let mut limit = RateLimit::new(200);
        assert_eq!(time_for(5_000, &mut limit).await, Duration::ZERO);
        assert_eq!(time_for(600, &mut limit).await, Duration::from_secs(3));
    }

    #[tokio::test(start_paused = true)]
    async fn a_long_rest_earns_one_burst_and_no_more() {
        let mut limit = RateLimit::new(200);
        tokio::time::advance(Duration::from_secs(3600)).await;
        assert_eq!(time_for(5_200, &mut limit).await, Duration::from_secs(1));
    }

    #[tokio::test(start_paused = true)]
    async fn a_rate_of_zero_is_no_limit() {
        assert_eq!(time_for(20_000, &mut RateLimit::new(0)).await, Duration::ZERO);
    }
}

//! The rate limit: the replies to lines that come too fast are delayed.
//!
//! Each line puts its connection one interval in debt, and time pays the debt off. A connection
//! that closes leaves its debt to the next one from its address, so reconnecting gains nothing.
//! Connections that are open at the same time share nothing, since a class may have one address.

use std::collections::{BinaryHeap, HashMap};
use std::net::IpAddr;
use std::sync::Mutex;
use std::time::Duration;

use tokio::time::Instant;

use crate::sync::lock;

const BURST: u32 = 5_000;
/// How often the debts that are paid off are forgotten.
const SWEEP_INTERVAL: Duration = Duration::from_secs(1);

/// The rate, and the debts that closed connections have left.
pub struct RateLimiter {
    interval: Duration,
    debts: Mutex<Debts>,
}

struct Debts {
    /// When each will be paid off.
    by_address: HashMap<IpAddr, BinaryHeap<Instant>>,
    swept: Instant,
}

/// One connection's debt.
pub struct RateLimit<'a> {
    limiter: &'a RateLimiter,
    address: Option<IpAddr>,
    /// None until the first line.
    paid_off: Option<Instant>,
}

impl RateLimiter {
    /// A rate of 0 is no limit.
    pub fn new(lines_a_second: u32) -> Self {
        let interval = Duration::from_secs(1).checked_div(lines_a_second).unwrap_or_default();
        let debts = Debts { by_address: HashMap::new(), swept: Instant::now() };
        Self { interval, debts: Mutex::new(debts) }
    }

    pub fn limit_for(&self, address: Option<IpAddr>) -> RateLimit<'_> {
        RateLimit { limiter: self, address, paid_off: None }
    }
}

impl RateLimit<'_> {
    /// Returns when the line may be answered, if that is not at once.
    pub fn count_line(&mut self) -> Option<Instant> {
        let (interval, now) = (self.limiter.interval, Instant::now());
        // By the first line, the close of the connection before this one has surely been seen.
        let inherited = || lock(&self.limiter.debts).by_address.get_mut(&self.address?)?.pop();
        let paid_off = self.paid_off.or_else(inherited).map_or(now, |old| old.max(now)) + interval;
        self.paid_off = Some(paid_off);
        (paid_off > now + interval * BURST).then(|| paid_off - interval * BURST)
    }

    /// The connection has closed. If its session gets another, that one starts like any other.
    pub fn leave_debt(&mut self) {
        let (mut debts, now) = (lock(&self.limiter.debts), Instant::now());
        if now >= debts.swept + SWEEP_INTERVAL {
            debts.swept = now;
            debts.by_address.retain(|_, debts| {
                debts.retain(|&paid_off| paid_off > now);
                !debts.is_empty()
            });
        }
        if let Some((address, paid_off)) =
            self.address.zip(self.paid_off.take().filter(|&at| at > now))
        {
            debts.by_address.entry(address).or_default().push(paid_off);
        }
    }
}

impl Drop for RateLimit<'_> {
    fn drop(&mut self) {
        self.leave_debt();
    }
}

#[cfg(test)]
mod tests {
    use tokio::time::{advance, sleep_until};

    use super::*;

    fn from(limiter: &RateLimiter, host: u8) -> RateLimit<'_> {
        limiter.limit_for(Some([127, 0, 0, host].into()))
    }

    async fn seconds_for(lines: u32, limit: &mut RateLimit<'_>) -> f64 {
        let start = Instant::now();
        for _ in 0..lines {
            if let Some(due) = limit.count_line() {
                sleep_until(due).await;
            }
        }
        start.elapsed().as_secs_f64()
    }

    #[tokio::test(start_paused = true)]
    async fn a_burst_is_free_then_the_rate_holds_and_a_long_rest_earns_one_more_burst() {
        let limiter = RateLimiter::new(200);
        let mut limit = from(&limiter, 1);
        assert_eq!(seconds_for(5_000, &mut limit).await, 0.0);
        assert_eq!(seconds_for(600, &mut limit).await, 3.0);
        advance(Duration::from_secs(3600)).await;
        assert_eq!(seconds_for(5_200, &mut limit).await, 1.0);
    }

    #[tokio::test(start_paused = true)]
    async fn a_rate_of_zero_is_no_limit() {
        assert_eq!(seconds_for(20_000, &mut from(&RateLimiter::new(0), 1)).await, 0.0);
    }

    #[tokio::test(start_paused = true)]
    async fn a_debt_passes_to_one_later_connection_from_the_same_address() {
        let limiter = RateLimiter::new(200);
        seconds_for(5_000, &mut from(&limiter, 1)).await;
        assert_eq!(seconds_for(200, &mut from(&limiter, 2)).await, 0.0);
        let (mut next, mut beside) = (from(&limiter, 1), from(&limiter, 1));
        assert_eq!(seconds_for(200, &mut next).await, 1.0);
        assert_eq!(seconds_for(200, &mut beside).await, 0.0);
    }

    #[tokio::test(start_paused = true)]
    async fn three_hundred_exams_from_one_address_are_not_held_back_and_leave_nothing_behind() {
        let limiter = RateLimiter::new(200);
        for _ in 0..3 {
            let mut hundred: Vec<_> = (0..100).map(|_| from(&limiter, 1)).collect();
            for limit in &mut hundred {
                assert_eq!(seconds_for(1_000, limit).await, 0.0);
            }
        }
        advance(Duration::from_secs(15)).await;
        drop(from(&limiter, 2));
        assert!(lock(&limiter.debts).by_address.is_empty());
    }
}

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

/// How many lines a connection may be in debt before its replies are delayed.
const BURST: u32 = 5_000;
/// How often the debts that are paid off are forgotten.
const SWEEP_INTERVAL: Duration = Duration::from_secs(1);

/// The rate, and the debts that closed connections have left.
pub struct RateLimiter {
    /// The debt for one line.
    interval: Duration,
    debts: Mutex<Debts>,
}

/// The debts of closed connections, which no other connection has inherited yet.
struct Debts {
    /// The times at which each address's debts will be paid off.
    by_address: HashMap<IpAddr, BinaryHeap<Instant>>,
    swept_at: Instant,
}

/// One connection's debt. Dropping it leaves the debt to the next connection from its address.
pub struct RateLimit<'a> {
    limiter: &'a RateLimiter,
    address: Option<IpAddr>,
    /// The time at which the debt will be paid off, or `None` until the first line.
    paid_off: Option<Instant>,
}

impl RateLimiter {
    /// Makes a limiter that allows each connection this rate. A rate of 0 is no limit.
    pub fn new(lines_a_second: u32) -> Self {
        let interval = Duration::from_secs(1).checked_div(lines_a_second).unwrap_or_default();
        let debts = Debts { by_address: HashMap::new(), swept_at: Instant::now() };
        Self { interval, debts: Mutex::new(debts) }
    }

    /// Returns the limit for a new connection. One with no address inherits and leaves no debt.
    pub fn limit_for(&self, address: Option<IpAddr>) -> RateLimit<'_> {
        RateLimit { limiter: self, address, paid_off: None }
    }
}

impl Debts {
    /// Forgets the debts that are paid off, unless that was done a moment ago.
    fn sweep_if_due(&mut self, now: Instant) {
        if now < self.swept_at + SWEEP_INTERVAL {
            return;
        }
        self.swept_at = now;
        self.by_address.retain(|_, debts| {
            debts.retain(|&paid_off| paid_off > now);
            !debts.is_empty()
        });
    }
}

impl RateLimit<'_> {
    /// Adds a line to the debt. Returns when the line may be answered, or `None` for at once.
    pub fn count_line(&mut self) -> Option<Instant> {
        let interval = self.limiter.interval;
        let now = Instant::now();

        // A debt is inherited only at the first line. By then, the close of the connection before
        // this one has surely been seen.
        let earlier_debt = self.paid_off.or_else(|| self.inherit_debt());
        let paid_off = earlier_debt.unwrap_or(now).max(now) + interval;
        self.paid_off = Some(paid_off);

        let allowance = interval * BURST;
        if paid_off > now + allowance { Some(paid_off - allowance) } else { None }
    }

    /// Takes the largest debt that a closed connection from this address has left.
    fn inherit_debt(&self) -> Option<Instant> {
        let address = self.address?;
        lock(&self.limiter.debts).by_address.get_mut(&address)?.pop()
    }

    /// Leaves the debt to the next connection from this address, as this one has closed. If the
    /// session gets another connection, that one starts like any other.
    pub fn leave_debt(&mut self) {
        let mut debts = lock(&self.limiter.debts);
        let now = Instant::now();
        debts.sweep_if_due(now);

        if let Some(paid_off) = self.paid_off.take()
            && paid_off > now
            && let Some(address) = self.address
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

    /// Returns the limit for a new connection from 127.0.0.`host`.
    fn from(limiter: &RateLimiter, host: u8) -> RateLimit<'_> {
        limiter.limit_for(Some([127, 0, 0, host].into()))
    }

    /// Returns how many seconds it takes to have so many lines answered.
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
        let mut next = from(&limiter, 1);
        let mut beside = from(&limiter, 1);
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

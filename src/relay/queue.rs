//! Limits how many programs are judged at once. The others wait in the order of their arrival.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::cores::Cores;
use crate::sync::lock;

/// Each has a few threads, and keeps all that its program prints.
const MAX_CHECKS: usize = 48;
/// One computer must not take every turn. A whole class may share an address, so this is most.
const MAX_CHECKS_PER_ADDRESS: usize = 32;

/// The turns to be judged.
pub struct Queue {
    turns: Arc<Semaphore>,
    turns_by_address: Mutex<HashMap<IpAddr, Arc<Semaphore>>>,
    cores: Arc<Cores>,
    joined: AtomicU64,
    /// How many of those who have joined no longer wait.
    left: AtomicU64,
}

/// A place in the queue. Dropping it leaves the queue.
pub struct Ticket<'a> {
    queue: &'a Queue,
    number: u64,
    turns_of_address: Arc<Semaphore>,
}

/// The right to be judged now. Dropping it lets the next check begin.
pub struct Turn {
    pub cores: Arc<Cores>,
    _permits: [OwnedSemaphorePermit; 2],
}

impl Default for Queue {
    fn default() -> Self {
        Self {
            turns: Arc::new(Semaphore::new(MAX_CHECKS)),
            turns_by_address: Mutex::default(),
            cores: Arc::default(),
            joined: AtomicU64::default(),
            left: AtomicU64::default(),
        }
    }
}

impl Queue {
    /// Takes the last place.
    pub fn join(&self, address: IpAddr) -> Ticket<'_> {
        let mut by_address = lock(&self.turns_by_address);
        // Each ticket and each turn holds its address's semaphore, so the others are not in use.
        by_address.retain(|_, turns| Arc::strong_count(turns) > 1);
        let turns =
            by_address.entry(address).or_insert(Arc::new(Semaphore::new(MAX_CHECKS_PER_ADDRESS)));
        let number = self.joined.fetch_add(1, Relaxed);
        Ticket { queue: self, number, turns_of_address: turns.clone() }
    }
}

impl Ticket<'_> {
    /// Waits until the check may begin.
    pub async fn turn(&self) -> Turn {
        let of_address = self.turns_of_address.clone().acquire_owned().await;
        let of_all = self.queue.turns.clone().acquire_owned().await;
        let _permits = [of_address, of_all].map(|it| it.expect("no semaphore is closed"));
        Turn { cores: self.queue.cores.clone(), _permits }
    }

    /// Returns about how many wait before this one. It is too few if later ones have left.
    pub fn others_ahead(&self) -> u64 {
        self.number.saturating_sub(self.queue.left.load(Relaxed))
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        self.queue.left.fetch_add(1, Relaxed);
    }
}

#[test]
fn one_address_cannot_take_every_turn_and_none_is_remembered() {
    use futures::FutureExt;

    let queue = Queue::default();
    let take_all = |host| -> Vec<Turn> {
        let turn_now = || queue.join([10, 0, 0, host].into()).turn().now_or_never();
        std::iter::from_fn(turn_now).collect()
    };
    let turns = [take_all(1), take_all(2), take_all(3)];
    assert_eq!(turns.each_ref().map(Vec::len), [32, 16, 0]);
    drop(turns);
    assert_eq!(take_all(4).len(), 32);
    assert_eq!(lock(&queue.turns_by_address).len(), 1);
}

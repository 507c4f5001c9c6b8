//! Limits how many programs are judged at once. The others wait in the order of their arrival.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::cores::Cores;
use crate::records::StudentKey;
use crate::sync::lock;

/// A set of people who share a number of turns. A slow relay can keep its turn for minutes, so no
/// group short of everybody may take them all.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Group {
    Everybody,
    Guests,
    /// The guests at one address, who may be a whole class.
    GuestsAt(IpAddr),
    Student(StudentKey),
}

impl Group {
    /// Returns how many of the group's checks may run at once. Each check has a few threads, and
    /// keeps what its program prints.
    fn turns(self) -> usize {
        match self {
            Self::Everybody => 48,
            Self::Guests => 32,
            Self::GuestsAt(_) => 24,
            Self::Student(_) => 2,
        }
    }
}

/// The queue of checks that wait for their turn to be judged.
#[derive(Default)]
pub struct Queue {
    /// The turns of each group that has a check waiting or running.
    turns: Mutex<HashMap<Group, Arc<Semaphore>>>,
    cores: Arc<Cores>,
    /// How many checks have ever joined the queue.
    joined: AtomicU64,
    /// How many of the checks that have joined no longer wait.
    left: AtomicU64,
}

/// A place in the queue. Dropping it leaves the queue.
pub struct Ticket<'a> {
    queue: &'a Queue,
    /// How many checks had joined before this one.
    number: u64,
    /// The turns of each of the check's groups, the smallest group first. It needs one of each.
    turns: Vec<Arc<Semaphore>>,
}

/// The right to be judged now. Dropping it lets the next check begin.
pub struct Turn {
    /// The cores that all judges share.
    pub cores: Arc<Cores>,
    _permits: Vec<OwnedSemaphorePermit>,
}

impl Queue {
    /// Takes the last place, for this student or else for a guest at this address.
    pub fn join(&self, student: Option<StudentKey>, address: IpAddr) -> Ticket<'_> {
        let groups = match student {
            Some(student) => vec![Group::Student(student), Group::Everybody],
            None => vec![Group::GuestsAt(address), Group::Guests, Group::Everybody],
        };
        let mut by_group = lock(&self.turns);
        // Forget the groups that are not in use. Each ticket and each turn holds its groups'
        // semaphores, so those are the ones that only this map holds.
        by_group.retain(|_, turns| Arc::strong_count(turns) > 1);

        let mut turns = Vec::new();
        for group in groups {
            let semaphore =
                by_group.entry(group).or_insert(Arc::new(Semaphore::new(group.turns())));
            turns.push(semaphore.clone());
        }
        Ticket { queue: self, number: self.joined.fetch_add(1, Relaxed), turns }
    }
}

impl Ticket<'_> {
    /// Waits until the check may begin.
    pub async fn turn(&self) -> Turn {
        let mut permits = Vec::new();
        for turns in &self.turns {
            permits.push(turns.clone().acquire_owned().await.expect("no semaphore is closed"));
        }
        Turn { cores: self.queue.cores.clone(), _permits: permits }
    }

    /// Returns about how many checks wait before this one. The number is too low if later ones have
    /// left.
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
fn neither_guests_nor_one_student_can_take_every_turn_and_nobody_is_remembered() {
    use futures::FutureExt;

    let queue = Queue::default();
    let take_all = |student, host| -> Vec<Turn> {
        let turn_now = || queue.join(student, [10, 0, 0, host].into()).turn().now_or_never();
        std::iter::from_fn(turn_now).collect()
    };
    let ada = Some(StudentKey(crate::records::CodeHash::from_typed("ada")));
    let turns = [take_all(None, 1), take_all(None, 2), take_all(None, 3), take_all(ada, 1)];
    assert_eq!(turns.each_ref().map(Vec::len), [24, 8, 0, 2]);
    drop(turns);
    assert_eq!(take_all(ada, 1).len(), 2);
    assert_eq!(lock(&queue.turns).len(), 2);
}

//! Shares out the processor among the judges' threads.
//!
//! A hundred threads that compute at once would crowd out the players' one, and would be stopped
//! while they hold a lock of the allocator's that it needs. So only a few compute at a time.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use crate::sync::lock;

/// The cores on which judges may compute.
pub struct Cores(Mutex<State>);

struct State {
    free: usize,
    /// The threads that wait, by how long their check has computed and then by their arrival. So a
    /// program that is costly to judge does not hold up the others.
    waiting: BTreeMap<(Duration, u64), SyncSender<()>>,
    arrivals: u64,
}

/// One check's use of the cores.
pub struct Share {
    cores: Arc<Cores>,
    /// How long it has computed, and when one of its threads last took a core.
    usage: Mutex<(Duration, Instant)>,
}

/// All the machine's cores but one, which is left to the players.
impl Default for Cores {
    fn default() -> Self {
        let all = thread::available_parallelism().map_or(1, usize::from);
        Self::new((all - 1).max(1))
    }
}

impl Cores {
    fn new(free: usize) -> Self {
        Self(Mutex::new(State { free, waiting: BTreeMap::new(), arrivals: 0 }))
    }

    /// Waits for a core, behind all who have computed for less than this time.
    fn take(&self, used: Duration) {
        let mut state = lock(&self.0);
        if state.free > 0 {
            state.free -= 1;
            return;
        }
        let (sender, handed_over) = mpsc::sync_channel(1);
        state.arrivals += 1;
        let place = (used, state.arrivals);
        state.waiting.insert(place, sender);
        drop(state);
        let _ = handed_over.recv();
    }

    fn give_back(&self) {
        let mut state = lock(&self.0);
        match state.waiting.pop_first() {
            Some((_, next)) => drop(next.send(())),
            None => state.free += 1,
        }
    }
}

impl Share {
    /// Makes the share of a check that has not computed yet.
    pub fn of(cores: Arc<Cores>) -> Self {
        Self { cores, usage: Mutex::new((Duration::ZERO, Instant::now())) }
    }

    /// Does the work once this thread has a core.
    pub fn compute<T>(&self, work: impl FnOnce() -> T) -> T {
        self.take();
        let _at_end = AtEnd(self, Self::give_back);
        work()
    }

    /// Lets another thread have the core during a wait. Call it only from within `compute`.
    pub fn wait<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.give_back();
        let _at_end = AtEnd(self, Self::take);
        wait()
    }

    fn take(&self) {
        let (used, _) = *lock(&self.usage);
        self.cores.take(used);
        lock(&self.usage).1 = Instant::now();
    }

    fn give_back(&self) {
        let (used, taken_at) = &mut *lock(&self.usage);
        *used += taken_at.elapsed();
        self.cores.give_back();
    }
}

/// Takes or gives back a core when it is dropped, so that not even a panic loses one.
struct AtEnd<'a>(&'a Share, fn(&Share));

impl Drop for AtEnd<'_> {
    fn drop(&mut self) {
        let Self(share, action) = self;
        action(share);
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use super::*;

    #[test]
    fn whoever_has_computed_least_gets_the_core_first() {
        let cores = &Cores::new(1);
        let order = &Mutex::new(Vec::new());
        cores.take(Duration::ZERO);
        thread::scope(|scope| {
            for seconds in [3, 1, 2] {
                scope.spawn(move || {
                    cores.take(Duration::from_secs(seconds));
                    lock(order).push(seconds);
                    cores.give_back();
                });
            }
            while lock(&cores.0).waiting.len() < 3 {
                thread::yield_now();
            }
            cores.give_back();
        });
        assert_eq!(*lock(order), [1, 2, 3]);
    }

    #[test]
    fn a_core_is_free_during_a_wait_and_after_a_panic() {
        let share = Share::of(Arc::new(Cores::new(1)));
        let free = || lock(&share.cores.0).free;
        assert_eq!(share.compute(|| [free(), share.wait(free), free()]), [0, 1, 0]);
        let panicking = || share.compute(|| share.wait(|| panic!("a bug in the judge")));
        assert!(catch_unwind(AssertUnwindSafe(panicking)).is_err());
        assert_eq!(free(), 1);
    }
}

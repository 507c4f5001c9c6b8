//! Shares out the processor among the judges' threads.
//!
//! A hundred threads that compute at once would crowd out the players' one, and would be stopped
//! while they hold a lock of the allocator's that it needs. So only a few compute at a time.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::mpsc::{self, SyncSender};
use std::thread;

use crate::sync::lock;

/// The cores on which judges may compute.
///
/// A thread's `cost` is how much its check has had to read so far. The lowest gets a core first, so
/// a program that is costly to judge does not hold up the others.
pub struct Cores(Mutex<State>);

/// The free cores, and the threads that wait for one.
struct State {
    free: usize,
    /// The way to wake each thread that waits.
    waiting: BTreeMap<Place, SyncSender<()>>,
    /// How many threads have had to wait so far.
    arrivals: u64,
}

/// A waiting thread's place in line. Places are ordered by cost, and then by arrival.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    cost: usize,
    arrival: u64,
}

impl Default for Cores {
    /// Takes all the machine's cores but one, which is left to the players. It takes at least one.
    fn default() -> Self {
        let all = thread::available_parallelism().map_or(1, usize::from);
        Self::new((all - 1).max(1))
    }
}

impl Cores {
    fn new(free: usize) -> Self {
        Self(Mutex::new(State { free, waiting: BTreeMap::new(), arrivals: 0 }))
    }

    /// Does the work once this thread has a core.
    pub fn compute<T>(&self, cost: usize, work: impl FnOnce() -> T) -> T {
        self.take(cost);
        let _afterwards = OnDrop(|| self.give_back());
        work()
    }

    /// Lets another thread have the core during a wait. Call it only from within `compute`.
    pub fn wait<T>(&self, cost: usize, wait: impl FnOnce() -> T) -> T {
        self.give_back();
        let _afterwards = OnDrop(|| self.take(cost));
        wait()
    }

    /// Blocks until this thread has a core.
    fn take(&self, cost: usize) {
        let mut state = lock(&self.0);
        if state.free > 0 {
            state.free -= 1;
            return;
        }

        let (sender, handed_over) = mpsc::sync_channel(1);
        state.arrivals += 1;
        let place = Place { cost, arrival: state.arrivals };
        state.waiting.insert(place, sender);
        drop(state);
        let _ = handed_over.recv();
    }

    /// Hands this thread's core to the first in line, or frees it if nobody waits.
    fn give_back(&self) {
        let mut state = lock(&self.0);
        match state.waiting.pop_first() {
            Some((_, next)) => {
                let _ = next.send(());
            }
            None => state.free += 1,
        }
    }
}

/// A guard that calls its function when it is dropped, so that not even a panic loses a core.
struct OnDrop<F: Fn()>(F);

impl<F: Fn()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}

#[cfg(test)]
mod tests {
    use std::panic::catch_unwind;

    use super::*;

    #[test]
    fn the_lowest_cost_gets_the_core_first() {
        let cores = &Cores::new(1);
        let order = &Mutex::new(Vec::new());
        cores.take(0);
        thread::scope(|scope| {
            for cost in [3, 1, 2] {
                scope.spawn(move || cores.compute(cost, || lock(order).push(cost)));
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
        let cores = Cores::new(1);
        let free = || lock(&cores.0).free;
        assert_eq!(cores.compute(0, || [free(), cores.wait(0, free), free()]), [0, 1, 0]);
        assert!(catch_unwind(|| cores.compute(0, || cores.wait(0, || panic!("a bug")))).is_err());
        assert_eq!(free(), 1);
    }
}

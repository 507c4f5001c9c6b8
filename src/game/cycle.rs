//! The nimbers of a game with a list of allowed takes, such as 1, 3 or 4.
//!
//! A heap's nimber is the smallest number that is not the nimber of any heap one move away. Sooner
//! or later the nimbers repeat, so a short table gives the nimber of a heap of any size.

use std::collections::HashMap;

/// The size of the Nim heap that a heap is worth.
pub type Nimber = u64;

/// How many bits hold one nimber. A list has at most 25 takes, so no nimber is larger than 25.
const NIMBER_BITS: u64 = 5;
/// The bits of one nimber, all set.
const NIMBER_MASK: u128 = (1 << NIMBER_BITS) - 1;

/// A table of nimbers that goes as far as the point at which they repeat. With takes up to 25, no
/// table needs more than 9,488 of them.
#[derive(Debug, PartialEq, Eq)]
pub struct Cycle {
    /// The nimbers of the heaps from 0 to the end of the first period.
    nimbers: Box<[u8]>,
    /// The heap at which the first period starts.
    start: usize,
}

impl Cycle {
    /// Works out the cycle for a list of allowed takes.
    ///
    /// A nimber depends only on a window of those before it, as long as the largest take. So the
    /// cycle is proven when a whole window comes round again, and not before.
    pub fn find(members: &[u64]) -> Self {
        let largest = members.iter().copied().max().unwrap_or(0);
        let window_mask = (1_u128 << (NIMBER_BITS * largest)) - 1;
        // The window holds the latest nimber in its lowest bits. It begins as all ones, which no
        // nimber reaches, and which stands for the heaps below 0.
        let mut window = window_mask;
        let mut heap_by_window = HashMap::new();
        let mut nimbers = Vec::new();
        let mut start = loop {
            if let Some(earlier_heap) = heap_by_window.insert(window, nimbers.len()) {
                break earlier_heap;
            }
            let nimber = next_nimber(window, members);
            nimbers.push(nimber);
            window = (window << NIMBER_BITS | u128::from(nimber)) & window_mask;
        };

        // The nimbers themselves begin to repeat up to a window earlier.
        while start > 0 && nimbers.last() == nimbers.get(start - 1) {
            nimbers.pop();
            start -= 1;
        }
        Self { nimbers: nimbers.into(), start }
    }

    /// Returns the heap from which the nimbers repeat.
    pub fn start(&self) -> u64 {
        self.start as u64
    }

    /// Returns after how many heaps the nimbers repeat.
    pub fn period(&self) -> u64 {
        (self.nimbers.len() - self.start) as u64
    }

    /// Returns the smallest heap at the same point of the cycle.
    pub fn reduce(&self, heap: u64) -> u64 {
        if heap < self.start() {
            return heap;
        }
        self.start() + (heap - self.start()) % self.period()
    }

    /// Returns the nimber of a heap of any size.
    pub fn nimber(&self, heap: u64) -> Nimber {
        self.nimbers[self.reduce(heap) as usize].into()
    }
}

/// Returns the nimber of the heap that follows the window: the smallest that no take leads to.
fn next_nimber(window: u128, members: &[u64]) -> u8 {
    // Bit N is set if some take leads to a heap whose nimber is N.
    let mut reachable = 0_u32;
    for take in members {
        let nimber_after_take = (window >> (NIMBER_BITS * (take - 1))) & NIMBER_MASK;
        reachable |= 1 << nimber_after_take;
    }
    reachable.trailing_ones() as u8
}

//! The nimbers of a take list, which sooner or later repeat.

use std::collections::HashMap;

/// The size of the Nim heap that a heap is worth.
pub type Nimber = u64;

/// With members up to 25, no cycle needs more than 9,488 nimbers.
#[derive(Debug, PartialEq, Eq)]
pub struct Cycle {
    /// Those of the heaps from 0 to the end of the first period.
    nimbers: Box<[u8]>,
    /// The heap at which the first period starts.
    start: usize,
}

impl Cycle {
    /// A nimber depends only on a window of those before it, as long as the largest take. So the
    /// cycle is proven when a whole window comes round again, and not before.
    pub fn of(members: &[u64]) -> Self {
        // Five bits hold a nimber. All ones, which no nimber reaches, stands for heaps below 0.
        let largest = members.iter().copied().max().unwrap_or(0);
        let mask = (1_u128 << (5 * largest)) - 1;
        let (mut window, mut seen, mut nimbers) = (mask, HashMap::new(), Vec::new());
        let mut start = loop {
            if let Some(start) = seen.insert(window, nimbers.len()) {
                break start;
            }
            let after = |take: &u64| (window >> (5 * (take - 1))) & 31;
            let reachable = members.iter().fold(0_u32, |set, take| set | 1 << after(take));
            let nimber = reachable.trailing_ones() as u8;
            nimbers.push(nimber);
            window = (window << 5 | u128::from(nimber)) & mask;
        };
        // The nimbers themselves begin to repeat up to a window earlier.
        while start > 0 && nimbers.last() == nimbers.get(start - 1) {
            nimbers.pop();
            start -= 1;
        }
        Self { nimbers: nimbers.into(), start }
    }

    pub fn start(&self) -> u64 {
        self.start as u64
    }

    pub fn period(&self) -> u64 {
        (self.nimbers.len() - self.start) as u64
    }

    /// The smallest heap at the same point of the cycle.
    pub fn reduce(&self, heap: u64) -> u64 {
        heap.checked_sub(self.start()).map_or(heap, |past| self.start() + past % self.period())
    }

    pub fn nimber(&self, heap: u64) -> Nimber {
        self.nimbers[self.reduce(heap) as usize].into()
    }
}

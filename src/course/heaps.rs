//! Compares heaps without regard to their order.

use std::collections::BTreeSet;

/// Returns the heaps from the smallest to the largest. Two positions that differ only in the order
/// of their heaps count as one, and give the same list.
pub fn sorted(heaps: &[u64]) -> Vec<u64> {
    let mut heaps = heaps.to_vec();
    heaps.sort_unstable();
    heaps
}

/// Returns how many different sizes the heaps have.
pub fn count_sizes(heaps: &[u64]) -> usize {
    heaps.iter().collect::<BTreeSet<_>>().len()
}

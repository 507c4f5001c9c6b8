//! The split that decides the Fibonacci games.
//!
//! A heap is written as a sum of the starts that lose. The mover can win if they may take the
//! smallest part of that sum.

/// Lists the starts that lose, up to `limit`. They are the Fibonacci numbers when `times` is 2.
///
/// Each term is the previous one plus a step. The step is the smallest term that, multiplied by
/// `times`, reaches the previous one.
pub fn terms(limit: u64, times: u64) -> Vec<u64> {
    let mut terms = Vec::new();
    let mut next = 1;
    let mut step_index = 0;
    while next <= limit {
        terms.push(next);
        while terms[step_index].saturating_mul(times) < next {
            step_index += 1;
        }
        next += terms[step_index];
    }
    terms
}

/// Returns the heap as a sum of [`terms`], largest first. Each part is the largest that still fits.
pub fn split(mut heap: u64, times: u64) -> Vec<u64> {
    let mut parts = Vec::new();
    for term in terms(heap, times).into_iter().rev() {
        if term <= heap {
            parts.push(term);
            heap -= term;
        }
    }
    parts
}

//! Explains the Fibonacci games, by splitting the heap into the starts that lose.

use super::Working;
use crate::game::Position;
use crate::game::solver::{split, terms};
use crate::language::text::phrase::joined;

/// The starts that lose are listed at least this far, so that a small heap shows their pattern too.
const LISTED_UP_TO: u64 = 12;
/// The most starts that are listed.
const MAX_LISTED: usize = 16;

/// Explains a position in which a take may be at most `times` the one before. The heap must be
/// more than may be taken at once.
pub(super) fn working(position: &Position, times: u64) -> Working {
    let heap = position.heaps()[0];
    let max = position.fibonacci_limit().unwrap_or(0);

    let rule = match times {
        1 => "Each is twice the one before.".into(),
        2 => "Each is the sum of the two before: they are the Fibonacci numbers.".into(),
        _ => format!("For the next, add to the last the first that is at least 1/{times} of it."),
    };
    let idea = format!(
        "The starts that lose are {} and so on. {rule} Split the heap into those, biggest \
         first. Whoever may remove the smallest part wins.",
        joined(terms(heap.max(LISTED_UP_TO), times).iter().take(MAX_LISTED), ", "),
    );

    let parts = split(heap, times);
    let sum = joined(&parts, " + ");
    let here = match parts.as_slice() {
        [.., next, smallest] if *smallest <= max => format!(
            "Here {heap} = {sum}. Remove the {smallest}. The reply can be {} at most, so the \
             next part, {next}, is out of reach.",
            smallest.saturating_mul(times)
        ),
        [.., _, smallest] => format!(
            "Here {heap} = {sum}, and the limit is {max}, so the {smallest} is out of reach. \
             After any move the other side can reach the new smallest part."
        ),
        _ => format!(
            "Here {heap} is a single part, and the limit is {max}, so it is out of reach. After \
             any move the other side can reach the new smallest part."
        ),
    };
    Working::new(idea, here)
}

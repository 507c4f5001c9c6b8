//! Finds a position like one that a student has got wrong, to ask about next.

use rand::RngExt;

use super::heaps::{count_sizes, sorted};
use super::lessons::MAX_BUNDLED_HEAPS;
use crate::game::{Dice, Position, Setup};

/// The most positions that one search draws.
const MAX_DRAWS: u64 = 3000;
/// How many draws a search makes before it reaches further.
const DRAWS_PER_REACH: u64 = 200;
/// How many suitable positions a search finds, before it takes the best of them.
const COMPARED: usize = 30;

/// Returns the position to ask about after a wrong judgement. `first` is the step's own position,
/// and `seen` has each position that was judged wrongly, the latest last.
pub fn another_to_judge(
    setup: &Setup,
    first: &Position,
    seen: &[Position],
    dice: &mut Dice,
) -> Option<Position> {
    let near = similar(setup, first, seen, dice);
    if near.is_some() || !first.is_misere_ending() {
        return near;
    }
    // With only heaps of 1, no size can vary. Two more heaps change neither winner nor reason.
    let heaps = [seen.last()?.heaps(), &[1, 1]].concat();
    if heaps.len() > MAX_BUNDLED_HEAPS {
        return None;
    }
    setup.at(&heaps).into_playable().ok()
}

/// Returns a position near this one that is none of those `seen`. It has the same rules and winner.
/// Either both are misère endings or neither is, so the same idea solves both.
pub fn similar(
    setup: &Setup,
    position: &Position,
    seen: &[Position],
    dice: &mut Dice,
) -> Option<Position> {
    let mut suitable = Vec::new();
    for draw in 0..MAX_DRAWS {
        // The search widens slowly, as in some games the nearest trap is far away.
        let reach = 2 + (draw / DRAWS_PER_REACH).pow(2);
        let heaps = draw_heaps_near(position.heaps(), reach, dice);
        if let Ok(other) = setup.at(&heaps).into_playable()
            && is_alike(&other, position)
            && !is_among(&other, seen)
        {
            suitable.push(other);
            if suitable.len() == COMPARED {
                break;
            }
        }
    }
    suitable.into_iter().min_by_key(|other| Difference::between(position.heaps(), other.heaps()))
}

/// Draws a size within `reach` of each heap's own. No heap is empty.
fn draw_heaps_near(heaps: &[u64], reach: u64, dice: &mut Dice) -> Vec<u64> {
    let ranges = heaps.iter().map(|&heap| heap.saturating_sub(reach).max(1)..=heap + reach);
    ranges.map(|sizes| dice.random_range(sizes)).collect()
}

/// Whether `other` has a move, and has the same winner as `position` for the same kind of reason.
fn is_alike(other: &Position, position: &Position) -> bool {
    !other.is_over()
        && other.mover_wins() == position.mover_wins()
        && other.is_misere_ending() == position.is_misere_ending()
}

/// Whether one of those `seen` has the position's heaps, in any order.
fn is_among(position: &Position, seen: &[Position]) -> bool {
    seen.iter().any(|other| sorted(other.heaps()) == sorted(position.heaps()))
}

/// How far drawn heaps are from the original ones. The least is the best, and an earlier field
/// counts for more.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Difference {
    /// Whether the number of different sizes has changed. Where a step has equal heaps, they are
    /// what it is about, so they are kept if they can be.
    changes_equal_heaps: bool,
    /// The sum of the changes in size.
    distance: u64,
    largest_heap: Option<u64>,
}

impl Difference {
    fn between(original: &[u64], drawn: &[u64]) -> Self {
        Self {
            changes_equal_heaps: count_sizes(drawn) != count_sizes(original),
            distance: original.iter().zip(drawn).map(|(old, new)| old.abs_diff(*new)).sum(),
            largest_heap: drawn.iter().max().copied(),
        }
    }
}

//! The positions among which a student is to find the traps. A trap is a position that the player
//! to move loses against right play.

use std::collections::BTreeSet;

use super::heaps::sorted;
use crate::game::{Position, Rules};

/// The largest size of a single heap that varies, whose sizes are shown in a line.
const MAX_ON_LINE: u64 = 40;
/// The largest size of two heaps that vary, whose sizes are shown as a grid.
const MAX_IN_GRID: u64 = 9;
/// The most heaps that vary, as a grid has only rows and columns.
const MAX_VARIED: usize = 2;
/// The most heaps that stay as they are.
const MAX_FIXED: usize = 2;

/// A range of positions to find the traps in, given by the largest of them. The last heap, or the
/// last two, take each size from 1 up to theirs. Any before them stay as they are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Traps {
    largest: Position,
}

/// Why a student's list of traps cannot be judged.
#[derive(Clone, Debug)]
pub enum BadList {
    /// The list's numbers do not make whole positions.
    Uneven,
    /// The list has these heaps, which are not among the positions that were asked about.
    NotAsked(Vec<u64>),
}

/// A position that a student's list of traps has wrong.
pub struct Counterexample {
    pub position: Position,
    /// Whether the student took the position for a trap. If not, it is a trap that they left out.
    pub is_listed: bool,
}

impl Traps {
    /// Returns the positions up to this one, or `None` if they would not fit on a screen or the
    /// game has no sizes to try.
    pub fn up_to(largest: Position) -> Option<Self> {
        if *largest.rules() == Rules::Xor {
            return None;
        }
        let traps = Self { largest };
        let max_size = if traps.varied().len() == 1 { MAX_ON_LINE } else { MAX_IN_GRID };
        let fits = traps.fixed().len() <= MAX_FIXED
            && traps.varied().iter().all(|size| (1..=max_size).contains(size));
        fits.then_some(traps)
    }

    /// Returns the position in which each heap has its largest size.
    pub fn largest(&self) -> &Position {
        &self.largest
    }

    /// Returns the first heaps, which are the same in every position. There may be none.
    pub fn fixed(&self) -> &[u64] {
        let heaps = self.largest.heaps();
        &heaps[..heaps.len().saturating_sub(MAX_VARIED)]
    }

    /// Returns the largest sizes of the one or two heaps that vary.
    pub fn varied(&self) -> &[u64] {
        &self.largest.heaps()[self.fixed().len()..]
    }

    /// Returns the positions that are asked about, the simplest first. One that has no move is left
    /// out, as there is nothing to play out.
    pub fn positions(&self) -> Vec<Position> {
        let mut all_heaps = vec![self.fixed().to_vec()];
        for &max_size in self.varied() {
            all_heaps = with_another_heap(&all_heaps, max_size);
        }
        all_heaps.sort_by_key(|heaps| heaps.iter().sum::<u64>());
        let positions = all_heaps.iter().map(|heaps| self.position_with(heaps));
        positions.filter(|position| !position.is_over()).collect()
    }

    /// Returns the traps, the simplest first, and each once whatever the order of its heaps.
    pub fn solution(&self) -> Vec<Position> {
        let mut traps: Vec<Position> = Vec::new();
        for trap in self.positions().into_iter().filter(|position| !position.mover_wins()) {
            if traps.iter().all(|other| sorted(other.heaps()) != sorted(trap.heaps())) {
                traps.push(trap);
            }
        }
        traps
    }

    /// Returns each position that the list has wrong, the simplest first, and once whatever the
    /// order of its heaps. `numbers` are the heaps of the list's positions, one after another.
    pub fn counterexamples(&self, numbers: &[u64]) -> Result<Vec<Counterexample>, BadList> {
        let heap_count = self.largest.heaps().len();
        if !numbers.len().is_multiple_of(heap_count) {
            return Err(BadList::Uneven);
        }
        let positions = self.positions();
        let asked: Vec<_> = positions.iter().map(|position| sorted(position.heaps())).collect();
        for heaps in numbers.chunks(heap_count) {
            if !asked.contains(&sorted(heaps)) {
                return Err(BadList::NotAsked(heaps.into()));
            }
        }

        let listed: Vec<_> = numbers.chunks(heap_count).map(sorted).collect();
        let mut seen = BTreeSet::new();
        let mut wrong = Vec::new();
        for (position, heaps) in positions.into_iter().zip(asked) {
            let is_listed = listed.contains(&heaps);
            let is_trap = !position.mover_wins();
            if is_listed != is_trap && seen.insert(heaps) {
                wrong.push(Counterexample { position, is_listed });
            }
        }
        Ok(wrong)
    }

    /// Returns the position that has these heaps, in the same game.
    fn position_with(&self, heaps: &[u64]) -> Position {
        Position::new(self.largest.variant(), self.largest.rules().clone(), heaps, None)
    }
}

/// Returns each row of heaps with one more heap at its end, in every size from 1 to `max_size`.
fn with_another_heap(rows: &[Vec<u64>], max_size: u64) -> Vec<Vec<u64>> {
    let mut longer_rows = Vec::new();
    for heaps in rows {
        for size in 1..=max_size {
            longer_rows.push([heaps.as_slice(), &[size]].concat());
        }
    }
    longer_rows
}

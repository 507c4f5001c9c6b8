//! The positions among which a student is to find the traps.

use std::collections::BTreeSet;

use crate::game::{Position, Rules};

const MAX_ON_LINE: u64 = 40;
const MAX_IN_GRID: u64 = 9;
const MAX_FIXED: usize = 2;

/// It is given by its largest position. The last heap, or the last two, take each size from 1 up to
/// theirs. Any before them stay as they are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Traps(Position);

/// Why a list cannot be judged.
#[derive(Clone, Debug)]
pub enum BadList {
    /// Its numbers do not make whole positions.
    Uneven,
    NotAsked(Vec<u64>),
}

/// A position that a student has wrong, and whether they took it for a trap.
pub type Counterexample = (Position, bool);

impl Traps {
    /// None if they would not fit on a screen, or the game has no sizes to try.
    pub fn up_to(largest: Position) -> Option<Self> {
        let traps = Self(largest);
        let most = if traps.varied().len() == 1 { MAX_ON_LINE } else { MAX_IN_GRID };
        let fits = traps.fixed().len() <= MAX_FIXED
            && traps.varied().iter().all(|size| (1..=most).contains(size));
        (fits && *traps.0.rules() != Rules::Xor).then_some(traps)
    }

    pub fn largest(&self) -> &Position {
        &self.0
    }

    pub fn fixed(&self) -> &[u64] {
        &self.0.heaps()[..self.0.heaps().len().saturating_sub(2)]
    }

    pub fn varied(&self) -> &[u64] {
        &self.0.heaps()[self.fixed().len()..]
    }

    /// The simplest first. One that has no move is left out, as there is nothing to play out.
    pub fn positions(&self) -> Vec<Position> {
        let mut all = vec![self.fixed().to_vec()];
        for &most in self.varied() {
            let longer =
                |heaps: Vec<u64>| (1..=most).map(move |size| [&heaps[..], &[size]].concat());
            all = all.into_iter().flat_map(longer).collect();
        }
        all.sort_by_key(|heaps| heaps.iter().sum::<u64>());
        let at =
            |heaps: &Vec<u64>| Position::new(self.0.variant(), self.0.rules().clone(), heaps, None);
        all.iter().map(at).filter(|position| !position.is_over()).collect()
    }

    /// Each once, whatever the order of its heaps.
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
    /// order of its heaps. `numbers` are the heaps of the list's positions.
    pub fn counterexamples(&self, numbers: &[u64]) -> Result<Vec<Counterexample>, BadList> {
        let (all, heaps) = (self.positions(), self.0.heaps().len());
        if !numbers.len().is_multiple_of(heaps) {
            return Err(BadList::Uneven);
        }
        let asked = Vec::from_iter(all.iter().map(|position| sorted(position.heaps())));
        if let Some(other) = numbers.chunks(heaps).find(|heaps| !asked.contains(&sorted(heaps))) {
            return Err(BadList::NotAsked(other.into()));
        }
        let listed = Vec::from_iter(numbers.chunks(heaps).map(sorted));
        let mut seen = BTreeSet::new();
        let mut wrong = Vec::new();
        for (position, heaps) in all.into_iter().zip(asked) {
            let is_listed = listed.contains(&heaps);
            if is_listed == position.mover_wins() && seen.insert(heaps) {
                wrong.push((position, is_listed));
            }
        }
        Ok(wrong)
    }
}

/// The order of the heaps makes no other position.
pub fn sorted(heaps: &[u64]) -> Vec<u64> {
    let mut heaps = heaps.to_vec();
    heaps.sort_unstable();
    heaps
}

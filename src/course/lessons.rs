//! The lessons: their steps, their ideas and their checks.

use std::collections::BTreeSet;
use std::sync::Arc;

use rand::RngExt;
use serde::Deserialize;

use super::check::Check;
use crate::game::{Dice, Look, Position, Rules, Setup, Takes};

/// The largest heap whose bundles fit a line: 16 + 8 + 4 + 2 + 1.
const MAX_BUNDLED: u64 = 31;
const MAX_BUNDLED_HEAPS: usize = 8;

#[derive(Debug)]
pub struct Course {
    pub(super) plans: Vec<Plan>,
}

#[derive(Debug)]
pub struct Plan {
    pub title: Arc<str>,
    pub steps: Vec<Step>,
    pub idea: Arc<str>,
    pub check: Check,
}

#[derive(Debug)]
pub struct Step {
    pub say: Arc<str>,
    pub task: Task,
    pub setup: Setup,
    pub position: Position,
    pub reason: Arc<str>,
    pub shows_bundles: bool,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Task {
    #[serde(alias = "Judge")]
    Judge,
    #[serde(alias = "Play")]
    Play,
}

impl Course {
    pub const BUILT_IN: &str = include_str!("lessons.toml");

    pub fn count(&self) -> usize {
        self.plans.len()
    }

    /// Lessons count from 1.
    pub fn plan(&self, number: usize) -> &Plan {
        &self.plans[number - 1]
    }

    pub fn title(&self, number: usize) -> &str {
        &self.plan(number).title
    }
}

impl Step {
    /// A position near this step's, with the same rules and winner, that is none of those `seen`.
    pub fn similar(&self, seen: &[Position], dice: &mut Dice) -> Option<Position> {
        const DRAWS: u64 = 3000;
        const COMPARED: usize = 30;
        let heaps = self.position.heaps();
        let sorted = |position: &Position| {
            let mut heaps = position.heaps().to_vec();
            heaps.sort_unstable();
            heaps
        };
        // The search widens slowly, as in some games the nearest trap is far away.
        let nearby = (0..DRAWS).filter_map(|draw| {
            let reach = 2 + (draw / 200).pow(2);
            let near =
                |&heap: &u64| dice.random_range(heap.saturating_sub(reach).max(1)..=heap + reach);
            self.setup.at(&Vec::from_iter(heaps.iter().map(near))).playable().ok()
        });
        let alike = nearby.filter(|other| {
            !other.is_over()
                && other.mover_wins() == self.position.mover_wins()
                && seen.iter().all(|seen| sorted(seen) != sorted(other))
        });
        // Equal heaps are what such a step is about, so they are kept if they can be.
        alike.take(COMPARED).min_by_key(|other| {
            let distance: u64 = heaps.iter().zip(other.heaps()).map(|(a, b)| a.abs_diff(*b)).sum();
            let sizes = |heaps: &[u64]| BTreeSet::from_iter(heaps).len();
            (sizes(other.heaps()) != sizes(heaps), distance, other.heaps().iter().max().copied())
        })
    }
}

/// Whether bundles explain this position, and can be drawn on one screen.
pub fn fits_in_bundles(position: &Position) -> bool {
    matches!(position.rules(), Rules::TakeAway { takes: Takes::Any, .. })
        && matches!(position.variant().look, Look::Row(_))
        && (2..=MAX_BUNDLED_HEAPS).contains(&position.heaps().len())
        && position.heaps().iter().all(|&heap| heap <= MAX_BUNDLED)
}

//! The lessons: their steps, their ideas and their checks.

use std::collections::BTreeSet;
use std::sync::Arc;

use rand::RngExt;

use super::check::Check;
use super::traps::{Traps, sorted};
use crate::game::{Dice, Look, Position, Rules, Setup, Side, Takes};

/// The largest heap whose bundles fit a line: 16 + 8 + 4 + 2 + 1.
const MAX_BUNDLED: u64 = 31;
const MAX_BUNDLED_HEAPS: usize = 8;

#[derive(Debug)]
pub struct Course {
    pub(super) plans: Vec<LessonPlan>,
}

#[derive(Debug)]
pub struct LessonPlan {
    pub title: Arc<str>,
    pub steps: Vec<Step>,
    pub idea: Arc<str>,
    pub check: Check,
}

#[derive(Debug)]
pub struct Step {
    pub say: Arc<str>,
    pub task: Task,
    pub reason: Arc<str>,
    pub shows_bundles: bool,
}

#[derive(Debug)]
pub enum Task {
    Judge(Setup, Position),
    /// With the student's side.
    Play(Position, Side),
    Traps(Traps),
    Write,
}

impl Task {
    /// One that has the step's rules.
    pub fn position(&self) -> Option<&Position> {
        match self {
            Self::Judge(_, position) | Self::Play(position, _) => Some(position),
            Self::Traps(traps) => Some(traps.largest()),
            Self::Write => None,
        }
    }
}

impl Course {
    pub const BUILT_IN: &str = include_str!("lessons.toml");

    pub fn count(&self) -> usize {
        self.plans.len()
    }

    /// Lessons count from 1.
    pub fn plan(&self, number: usize) -> &LessonPlan {
        &self.plans[number - 1]
    }

    pub fn title(&self, number: usize) -> &str {
        &self.plan(number).title
    }
}

/// Returns the position to ask about after a wrong judgement of `first`, and of the others `seen`.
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
    setup.at(&heaps).playable().ok()
}

/// Returns a position near this one that is none of those `seen`. It has the same rules and winner,
/// and needs no more of a lesson's ideas: the ending of a misere game stays one.
pub fn similar(
    setup: &Setup,
    position: &Position,
    seen: &[Position],
    dice: &mut Dice,
) -> Option<Position> {
    const DRAWS: u64 = 3000;
    const COMPARED: usize = 30;
    let heaps = position.heaps();
    // The search widens slowly, as in some games the nearest trap is far away.
    let nearby = (0..DRAWS).filter_map(|draw| {
        let reach = 2 + (draw / 200).pow(2);
        let near =
            |&heap: &u64| dice.random_range(heap.saturating_sub(reach).max(1)..=heap + reach);
        setup.at(&Vec::from_iter(heaps.iter().map(near))).playable().ok()
    });
    let alike = nearby.filter(|other| {
        !other.is_over()
            && other.mover_wins() == position.mover_wins()
            && other.is_misere_ending() == position.is_misere_ending()
            && seen.iter().all(|seen| sorted(seen.heaps()) != sorted(other.heaps()))
    });
    // Equal heaps are what such a step is about, so they are kept if they can be.
    alike.take(COMPARED).min_by_key(|other| {
        let distance: u64 = heaps.iter().zip(other.heaps()).map(|(a, b)| a.abs_diff(*b)).sum();
        let sizes = |heaps: &[u64]| BTreeSet::from_iter(heaps).len();
        (sizes(other.heaps()) != sizes(heaps), distance, other.heaps().iter().max().copied())
    })
}

/// Whether bundles explain this position, and can be drawn on one screen.
pub fn fits_in_bundles(position: &Position) -> bool {
    matches!(position.rules(), Rules::TakeAway { takes: Takes::Any, .. })
        && matches!(position.variant().look, Look::Row(_))
        && (2..=MAX_BUNDLED_HEAPS).contains(&position.heaps().len())
        && position.heaps().iter().all(|&heap| heap <= MAX_BUNDLED)
}

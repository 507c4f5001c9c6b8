//! The lessons: their steps, their ideas and their checks.

use std::sync::Arc;

use super::check::Check;
use super::traps::Traps;
use crate::game::{Look, Position, Rules, Setup, Side, Takes};

/// The largest heap whose bundles fit a line: 16 + 8 + 4 + 2 + 1.
const MAX_BUNDLED: u64 = 31;
/// The most heaps whose bundles fit a screen.
pub(super) const MAX_BUNDLED_HEAPS: usize = 8;

/// All the lessons of one file, in order.
#[derive(Debug)]
pub struct Course {
    pub(super) plans: Vec<LessonPlan>,
}

/// One lesson: its steps, then the idea that they lead to, and then its check.
#[derive(Debug)]
pub struct LessonPlan {
    pub title: Arc<str>,
    pub steps: Vec<Step>,
    /// The text that states the lesson's rule.
    pub idea: Arc<str>,
    pub check: Check,
}

/// One exercise of a lesson, with the text around it.
#[derive(Debug)]
pub struct Step {
    /// What is said before the task. It may be empty.
    pub say: Arc<str>,
    pub task: Task,
    /// What is said after the task, to explain its answer. It may be empty.
    pub reason: Arc<str>,
    /// Whether the heaps are drawn in bundles of 8, 4, 2 and 1.
    pub shows_bundles: bool,
}

/// What a step asks the student to do.
#[derive(Debug)]
pub enum Task {
    /// Say whether the player to move can win this position. The setup makes others like it.
    Judge(Setup, Position),
    /// Play from this position against the computer, on this side.
    Play(Position, Side),
    /// List the traps among some positions.
    Traps(Traps),
    /// Write the rule in their own words.
    Write,
}

impl Task {
    /// Returns a position that has the step's rules, or `None` for a step that has no game.
    pub fn position(&self) -> Option<&Position> {
        match self {
            Self::Judge(_, position) | Self::Play(position, _) => Some(position),
            Self::Traps(traps) => Some(traps.largest()),
            Self::Write => None,
        }
    }
}

impl Course {
    /// The text of the file of lessons that comes with nimlab.
    pub const BUILT_IN: &str = include_str!("lessons.toml");

    /// Returns how many lessons there are.
    pub fn lesson_count(&self) -> usize {
        self.plans.len()
    }

    /// Returns the lesson of this number, counted from 1. It panics if there is no such lesson.
    pub fn plan(&self, number: usize) -> &LessonPlan {
        &self.plans[number - 1]
    }

    /// Returns the title of the lesson of this number, counted from 1.
    pub fn title(&self, number: usize) -> &str {
        &self.plan(number).title
    }
}

/// Whether bundles explain this position, and can be drawn on one screen.
pub fn fits_in_bundles(position: &Position) -> bool {
    matches!(position.rules(), Rules::TakeAway { takes: Takes::Any, .. })
        && matches!(position.variant().look, Look::Row(_))
        && (2..=MAX_BUNDLED_HEAPS).contains(&position.heaps().len())
        && position.heaps().iter().all(|&heap| heap <= MAX_BUNDLED)
}

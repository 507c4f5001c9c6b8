//! Which marks count, by when, and what they come to.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use super::{HeldMark, Mark, Moment};

/// What an assignment, or a weight, can be worth.
pub const POINTS: RangeInclusive<f64> = 0.01..=1e6;

/// The marks that earn the points, each with its weight. A mark earns the share of the points that
/// its weight has of all the weights.
pub type Weights = BTreeMap<Mark, f64>;

/// How a course turns marks into a grade.
#[derive(Clone, Debug, PartialEq)]
pub struct Grading {
    /// The marks that count. There is at least one.
    pub required: Weights,
    /// The time after which a mark is late, if there is one.
    pub due: Option<Moment>,
}

impl Default for Grading {
    /// The first three lessons count, with no due time.
    fn default() -> Self {
        let required = [1, 2, 3].map(|number| (Mark::Lesson(number), 1.0)).into();
        Self { required, due: None }
    }
}

impl Grading {
    /// Returns how many of the `points` these marks earn, to two decimals, or `None` if none of
    /// them counts. A mark counts if it is required and is not late.
    pub fn grade(&self, marks: &[HeldMark], points: f64) -> Option<f64> {
        let mut earned = None;
        for held in marks {
            if let Some(weight) = self.required.get(&held.mark)
                && !held.is_late(self.due)
            {
                *earned.get_or_insert(0.0) += weight * held.score.share();
            }
        }
        let total: f64 = self.required.values().sum();
        Some(rounded(points * earned? / total))
    }

    /// Lists the required marks with their weights, such as `program=3, demo=6`.
    pub fn list_weights(&self) -> String {
        let weights: Vec<String> =
            self.required.iter().map(|(mark, weight)| format!("{mark}={weight}")).collect();
        weights.join(", ")
    }
}

impl fmt::Display for Grading {
    /// Writes one line for the marks, and one for the due time.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Marks that count: {}", self.list_weights())?;
        match self.due {
            Some(due) => write!(f, "Due: {due}"),
            None => write!(f, "Due: none"),
        }
    }
}

/// Rounds to two decimals.
pub fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0
}

//! How far a student is in a lesson.

use std::sync::Arc;

/// Where to go on with a lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bookmark {
    /// Lessons count from 1.
    pub lesson: usize,
    /// How many steps are done. When all are, the check is next.
    pub step: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    pub at: Bookmark,
    pub title: Arc<str>,
    pub steps: usize,
    /// The games of the check that were won in a row, and how many pass it.
    pub won: usize,
    pub needed: usize,
    /// The games of the check that were lost since the lesson was started.
    pub lost: usize,
    /// Whether the heaps are to be drawn in bundles of 8, 4, 2 and 1.
    pub shows_bundles: bool,
}

//! What a lesson tells its student.

use std::sync::Arc;

use crate::course::Mark;
use crate::game::Position;

#[derive(Clone, Debug)]
pub enum LessonEvent {
    Began {
        number: usize,
        count: usize,
        title: Arc<str>,
    },
    Prose(Arc<str>),
    /// In place of the usual board, the heaps in their bundles.
    Bundles(Position),
    Judged {
        right: bool,
    },
    Check,
    OneToGo,
    Lost {
        by_choice_of_side: bool,
    },
    NotCounted,
    Passed {
        mark: Mark,
        is_last: bool,
    },
    AllPassed,
}

//! What a lesson tells its student.

use std::sync::Arc;

use crate::course::Mark;
use crate::game::{Mistake, Position};

#[derive(Clone, Debug)]
pub enum LessonEvent {
    Began {
        number: usize,
        count: usize,
        title: Arc<str>,
    },
    /// The lesson of this number goes on where it was left.
    Resumed(usize),
    /// The lesson of this number starts over, though the student had got further.
    Restarted(usize),
    Step {
        number: usize,
        count: usize,
    },
    Prose(Arc<str>),
    /// In place of the usual board, the heaps in their bundles.
    Bundles(Position),
    Judged {
        right: bool,
    },
    /// A wrong judgement is followed by another position.
    Another,
    Explained(Subject, Terms),
    /// What the check asks for.
    Check {
        needed: usize,
    },
    CheckGame {
        number: usize,
        needed: usize,
    },
    Won {
        won: usize,
        to_go: usize,
    },
    CheckStartsAgain,
    WillNotCount,
    /// A game that was over goes on from an earlier round.
    Reopened {
        is_check: bool,
    },
    NotCounted,
    Passed {
        mark: Mark,
        is_last: bool,
    },
    AllPassed,
}

/// What a lesson explains that its file has no words for.
#[derive(Clone, Debug)]
pub enum Subject {
    /// Who wins this position.
    Verdict(Position),
    LosingMove(Box<Mistake>),
    /// The game was lost by the choice of side at this start.
    LosingSide(Position),
}

/// How much of its idea a lesson has told, and so may use in an explanation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terms {
    /// Only that some positions are traps. The student is still looking for the rule.
    Traps,
    /// Also multiples and equal heaps.
    Rule,
    /// Also bundles and their partners.
    Bundles,
}

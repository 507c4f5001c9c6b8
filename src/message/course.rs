//! What lessons, practice and exams tell their student, and what goes into the history.

use std::sync::Arc;

use crate::course::{Mark, Miss, Skill, Traps};
use crate::game::{Game, Mistake, Move, Position, Side};
use crate::records::EntryKind;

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
    /// The positions among which the traps are to be found.
    Range(Traps),
    /// A position that the list had wrong, and whether it was listed. It is played out next.
    Counterexample(Position, bool),
    Solution(Vec<Position>),
    /// What the student wrote. The idea follows.
    OwnWords(Arc<str>),
    /// Says that the idea is held back, because the coach is off.
    IdeaHeldBack,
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

#[derive(Clone, Debug)]
pub enum PracticeEvent {
    Began(Skill),
    Right(Skill),
    Missed(Skill),
    /// For a miss, with the move if the student did not say that it is a trap.
    Reason(Position, Option<Move>),
    LikeAMiss,
    WillNotCount,
}

#[derive(Debug)]
pub enum ExamEvent {
    /// The position stands only for its rules.
    Began {
        rules: Position,
        total: usize,
    },
    Right {
        right: usize,
        total: usize,
    },
    Missed(Miss),
    Ended {
        right: usize,
        total: usize,
        mark: Option<Mark>,
    },
}

/// What a lesson explains that its file has no words for.
#[derive(Clone, Debug)]
pub enum Subject {
    /// Who wins this position.
    Verdict(Position),
    LosingMove(Box<Mistake>),
    /// The same outside a game.
    WrongMove(Box<Mistake>),
    /// The game was lost by the choice of side at this start.
    LosingSide(Position),
}

/// How much of its idea a lesson has told, and so may use in an explanation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terms {
    /// Only that some positions are traps. The student is still looking for the rule.
    Traps,
    /// Also multiples, equal heaps and nimbers.
    Rule,
    /// Multiples, equal heaps, and bundles with their partners.
    Bundles,
}

/// A student's try at a mark.
pub struct Tried {
    pub kind: EntryKind,
    pub mark: Mark,
    pub detail: TryDetail,
}

pub enum TryDetail {
    /// A finished game of a lesson's check, and which of how many it was.
    Game { game: Game, side: Side, number: usize, needed: usize },
    /// The position stands only for its rules.
    Exam { rules: Position, right: usize, total: usize, miss: Option<Miss>, earns_mark: bool },
}

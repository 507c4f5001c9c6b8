//! What lessons, practice and exams tell their student, and what goes into the history.

use std::sync::Arc;

use crate::course::{Mark, Miss, Skill, Traps};
use crate::game::{Game, Mistake, Move, Position, Side};
use crate::records::EntryKind;

/// Something that a lesson tells its student.
#[derive(Clone, Debug)]
pub enum LessonEvent {
    /// The student has entered lesson `number` of `count`.
    Began {
        number: usize,
        count: usize,
        title: Arc<str>,
    },
    /// The lesson of this number goes on where it was left.
    Resumed(usize),
    /// The lesson of this number starts over, though the student had got further.
    Restarted(usize),
    /// Step `number` of `count` begins. The first is 1.
    Step {
        number: usize,
        count: usize,
    },
    /// Text from the lessons file.
    Prose(Arc<str>),
    /// The heaps in their bundles, which are shown in place of the usual board.
    Bundles(Position),
    /// Says whether the student's answer was right.
    Judged {
        right: bool,
    },
    /// Another position follows, because the student judged the last one wrongly.
    Another,
    /// The positions among which the traps are to be found.
    Range(Traps),
    /// A position that the student's list of traps had wrong, and whether they listed it. It is
    /// played out next.
    Counterexample(Position, bool),
    /// The positions that really are traps.
    Solution(Vec<Position>),
    /// The rule that the student wrote. The lesson's own idea follows.
    OwnWords(Arc<str>),
    /// Says that the idea is held back, because the coach is off.
    IdeaHeldBack,
    /// An explanation, which may use only the terms that the lesson has taught.
    Explained(Subject, TaughtTerms),
    /// The lesson's check begins, which takes `needed` wins in a row.
    Check {
        needed: usize,
    },
    /// Game `number` of the check begins.
    CheckGame {
        number: usize,
        needed: usize,
    },
    /// The student has won a game of the check, and needs more.
    Won {
        won: usize,
        to_go: usize,
    },
    CheckStartsAgain,
    /// The student has taken help, so the game in progress will not count for the check.
    WillNotCount,
    /// A game that was over goes on from an earlier round.
    Reopened {
        is_check: bool,
    },
    /// The student has won a game with help, so the check starts again.
    NotCounted,
    /// The student has passed the check. `is_last` says that no lesson follows.
    Passed {
        mark: Mark,
        is_last: bool,
    },
    /// The student has passed every lesson.
    AllPassed,
}

/// Something that practice tells its student. A `Skill` is their level and streak at that moment.
#[derive(Clone, Debug)]
pub enum PracticeEvent {
    Began(Skill),
    Right(Skill),
    Missed(Skill),
    /// Explains a missed puzzle. The move is the student's, or `None` if they said that the
    /// position is a trap.
    Reason(Position, Option<Move>),
    /// The next puzzle is like one that the student missed.
    LikeAMiss,
    /// The student has taken help, so this puzzle will not add to their streak.
    WillNotCount,
}

/// Something that an exam tells whoever sits it.
#[derive(Debug)]
pub enum ExamEvent {
    /// An exam of `total` positions begins. Only the rules of the position in `rules` matter.
    Began {
        rules: Position,
        total: usize,
    },
    /// The last move was right, which makes `right` of `total`.
    Right {
        right: usize,
        total: usize,
    },
    Missed(Miss),
    /// The exam is over. `mark` is the mark that it earned, if any.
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
    /// The move by which a game was lost.
    LosingMove(Box<Mistake>),
    /// A move that gave the win away outside a game, so the mistake's round means nothing.
    WrongMove(Box<Mistake>),
    /// The game was lost by the choice of side at this start.
    LosingSide(Position),
}

/// How much of its idea a lesson has told, and so may use in an explanation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaughtTerms {
    /// The lesson has said only that some positions are traps. The student is still looking for the
    /// rule.
    Traps,
    /// An explanation may speak of multiples, equal heaps and nimbers.
    Rule,
    /// An explanation may speak of multiples, equal heaps, and bundles with their partners.
    Bundles,
}

/// A student's try at a mark.
pub struct MarkAttempt {
    pub kind: EntryKind,
    pub mark: Mark,
    pub detail: TryDetail,
}

/// What happened in a try, for the student's history.
pub enum TryDetail {
    /// A finished game of a lesson's check, and which of how many it was.
    Game { game: Game, side: Side, number: usize, needed: usize },
    /// An exam that has ended. Only the rules of the position in `rules` matter.
    Exam { rules: Position, right: usize, total: usize, miss: Option<Miss>, earns_mark: bool },
}

//! What the player is doing.
//!
//! This file has the modes, and what can be asked about one. `input.rs` passes moves and answers to
//! the mode, which says what follows in a [`Transition`].

mod input;

use std::time::Instant;

use super::arena::ArenaSeat;
use super::context::Context;
use super::exam::Examination;
use super::follow::Following;
use super::lesson::Lesson;
use super::practice::Practice;
use super::seat::Seat;
use super::solo::Solo;
use super::together::Together;
use crate::course::{ExamScore, Mark, Progress, Skill};
use crate::game::{Position, Start};
use crate::lobby::{Activity, ArenaStatus, Asked, Place, Prompt, StudentScreen};
use crate::message::{CloseReason, Question, Wait};

/// What the player is doing. The large modes are in boxes, to keep every session small.
pub enum Mode {
    /// The player is between two things, and is asked what comes next.
    Free,
    /// The player plays against the computer.
    Solo(Solo),
    /// Two players take turns at this screen.
    Together(Box<Together>),
    Lesson(Box<Lesson>),
    Practice(Box<Practice>),
    Exam(Box<Examination>),
    /// The player hosts, plays at or watches a table in the lobby.
    Table(Seat),
    /// The player is in the arena, which seats them at one table after another.
    Arena(ArenaSeat),
    /// A teacher watches one student, whatever the student does.
    Following(Following),
    /// The session has ended.
    Closed(CloseReason),
}

/// What a mode wants done after it has handled an input.
#[must_use]
pub enum Transition {
    /// Stay in the mode.
    Stay,
    /// Leave the mode for [`Mode::Free`].
    Leave,
    /// Leave the mode, and record this mark.
    Earn(Mark),
    /// Stay in the mode, and record the player's new skill.
    Practised(Skill),
}

impl Mode {
    /// Returns what the player is being asked, or what they are waiting for.
    pub fn question(&self, cx: &Context) -> Question {
        match (self, cx.live_game()) {
            (Self::Following(following), _) => {
                Question::Wait(Wait::Student(following.student().clone()))
            }
            (_, Some(game)) => {
                let state = game.state();
                if game.plays(state.mover()) {
                    Question::Move(state.position().clone())
                } else {
                    Question::Wait(Wait::Move(state.players()[state.mover()].clone()))
                }
            }
            (Self::Solo(solo), None) => solo.question(cx),
            (Self::Together(_), None) => Question::Again,
            (Self::Lesson(lesson), None) => lesson.question(),
            (Self::Practice(practice), None) => practice.question(),
            (Self::Exam(exam), None) => Question::Move(exam.exam().position().clone()),
            (Self::Table(seat), None) => seat.question(),
            (Self::Arena(seat), None) => seat.question(),
            (Self::Free | Self::Closed(_), None) => Question::Next,
        }
    }

    /// Returns the position that the player has to think about, if there is one.
    pub fn position<'a>(&'a self, cx: &'a Context) -> Option<&'a Position> {
        if let Some(game) = cx.live_game() {
            return Some(game.state().position());
        }
        match self {
            Self::Lesson(lesson) => lesson.position(),
            Self::Practice(practice) => Some(practice.position()),
            Self::Exam(exam) => Some(exam.exam().position()),
            Self::Following(following) => following.position(),
            _ => None,
        }
    }

    /// Sums the mode up for a teacher's list of the class.
    pub fn activity(&self) -> Activity {
        match self {
            Self::Free | Self::Closed(_) => Activity::Nothing,
            Self::Solo(solo) => Activity::Playing(solo.setup().variant),
            Self::Together(together) => Activity::Together(together.setup.variant),
            Self::Practice(_) => Activity::Practising,
            Self::Lesson(lesson) => {
                let Progress { at, steps, .. } = lesson.progress();
                // People count steps from 1, and the check is no step.
                let step = if at.step < steps { Some((at.step + 1) as u16) } else { None };
                Activity::Lesson { number: at.lesson as u8, step }
            }
            Self::Exam(exam) => Activity::Exam(exam.exam().setup().variant),
            Self::Table(seat) => match seat.place() {
                Place::Hosting => Activity::Hosting,
                Place::Watching { .. } => Activity::Watching,
                Place::Playing { .. } | Place::Finished { .. } => Activity::AtTable,
            },
            Self::Arena(_) => Activity::Arena,
            Self::Following(_) => Activity::Watching,
        }
    }

    /// Returns what a lesson or an exam wants of the student, for a teacher who follows them.
    /// Returns `None` in any other mode, and while a lesson only asks whether to go on.
    pub fn prompt(&self, cx: &Context) -> Option<Prompt> {
        let prose = match self {
            Self::Lesson(lesson) => lesson.prose(),
            Self::Exam(_) => None,
            _ => return None,
        };
        let asked = match self.question(cx) {
            Question::CanYouWin => Asked::CanYouWin,
            Question::GoFirst => Asked::GoFirst,
            Question::Move(_) => Asked::Move,
            Question::Traps(_) => Asked::Traps,
            Question::Write => Asked::Write,
            _ => return None,
        };
        Some(Prompt { prose, asked })
    }

    /// Returns what a teacher last saw of the student whom they follow.
    pub fn followed_screen(&self) -> Option<&StudentScreen> {
        if let Self::Following(following) = self { following.screen() } else { None }
    }

    /// Returns whether the player waits, plays or rests in the arena, or `None` outside it.
    pub fn arena_status(&self) -> Option<ArenaStatus> {
        if let Self::Arena(seat) = self { Some(seat.status()) } else { None }
    }

    /// Whether the player only looks on, which they may also do from the arena.
    pub fn is_watching(&self) -> bool {
        match self {
            Self::Arena(seat) => seat.is_watching(),
            _ => self.activity() == Activity::Watching,
        }
    }

    /// Whether the lobby has a part in what the player is doing.
    pub fn is_shared(&self) -> bool {
        matches!(self, Self::Table(_) | Self::Arena(_) | Self::Following(_))
    }

    /// Returns when the time for a move runs out, while the player is in a game with a classmate.
    /// Both players watch that time, as the mover's task may be stuck in a write.
    pub fn deadline(&self) -> Option<Instant> {
        match self {
            Self::Table(seat) => seat.place().deadline(),
            Self::Arena(seat) => seat.deadline(),
            _ => None,
        }
    }

    /// Returns how far the student has got in their lesson, or `None` outside one.
    pub fn progress(&self) -> Option<Progress> {
        if let Self::Lesson(lesson) = self { Some(lesson.progress()) } else { None }
    }

    /// Returns how many answers were right and how many positions there are, or `None` outside an
    /// exam.
    pub fn exam_score(&self) -> Option<ExamScore> {
        if let Self::Exam(exam) = self { Some(exam.exam().score()) } else { None }
    }

    /// Returns the number of sticks that this game starts with at a table, but only while the
    /// player is being asked how many to start with.
    pub fn usual_sticks(&self, cx: &Context) -> Option<u64> {
        let Self::Solo(solo) = self else { return None };
        let Start::Asked(sticks) = solo.setup().variant.start else { return None };
        (self.question(cx) == Question::Sticks).then_some(sticks)
    }

    /// Returns why the session has ended, once it has.
    pub fn close_reason(&self) -> Option<CloseReason> {
        if let Self::Closed(reason) = *self { Some(reason) } else { None }
    }

    /// Whether the coach may help with a position. It may not in an exam or the arena, or while a
    /// game is on at the player's table.
    pub fn allows_help(&self, cx: &Context) -> bool {
        match self {
            Self::Exam(_) | Self::Arena(_) => false,
            Self::Table(_) => cx.live_game().is_none(),
            _ => true,
        }
    }
}

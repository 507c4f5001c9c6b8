//! What the player is doing. Moves and answers go to the mode, which says what follows.

use std::sync::Arc;
use std::time::Instant;

use super::arena::ArenaSeat;
use super::computer::{self, Strategy};
use super::context::{Context, Transition};
use super::exam::Examination;
use super::follow::Following;
use super::lesson::Lesson;
use super::practice::Practice;
use super::seat::{self, Seat};
use super::solo::Solo;
use super::together::{self, Together};
use crate::course::Progress;
use crate::game::{Attempt, Move, Position, Reason, Start};
use crate::lobby::{Activity, ArenaStatus, Asked, LobbyReply, Place, Prompt, StudentScreen};
use crate::message::{CloseReason, ParseError, Question, Refusal, Wait};

pub enum Mode {
    Free,
    Solo(Solo),
    Together(Box<Together>),
    Lesson(Box<Lesson>),
    Practice(Box<Practice>),
    Exam(Box<Examination>),
    Table(Seat),
    Arena(ArenaSeat),
    Following(Following),
    Closed(CloseReason),
}

/// A refusal leaves the mode as it was.
type Handled = Result<Transition, Refusal>;

impl Mode {
    pub fn question(&self, cx: &Context) -> Question {
        match (self, cx.live_game()) {
            (Self::Following(following), _) => {
                Question::Wait(Wait::Student(following.student().clone()))
            }
            (_, Some(game)) => {
                let state = game.state();
                match game.plays(state.mover()) {
                    true => Question::Move(state.position().clone()),
                    false => Question::Wait(Wait::Move(state.players()[state.mover()].clone())),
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

    /// The position that the player has to think about.
    pub fn position<'a>(&'a self, cx: &'a Context) -> Option<&'a Position> {
        match (self, cx.live_game()) {
            (_, Some(game)) => Some(game.state().position()),
            (Self::Lesson(lesson), None) => lesson.position(),
            (Self::Practice(practice), None) => Some(practice.position()),
            (Self::Exam(exam), None) => Some(exam.exam().position()),
            (Self::Following(following), None) => following.position(),
            _ => None,
        }
    }

    pub fn activity(&self) -> Activity {
        match self {
            Self::Free | Self::Closed(_) => Activity::Nothing,
            Self::Solo(solo) => Activity::Playing(solo.setup().variant),
            Self::Together(together) => Activity::Together(together.setup.variant),
            Self::Practice(_) => Activity::Practising,
            Self::Lesson(lesson) => {
                let Progress { at, steps, .. } = lesson.progress();
                let step = (at.step < steps).then_some((at.step + 1) as u16);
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

    /// None outside a lesson or an exam, and while a lesson only asks whether to go on.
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

    /// What a teacher last saw of the student whom they follow.
    pub fn followed_screen(&self) -> Option<&StudentScreen> {
        if let Self::Following(following) = self { following.screen() } else { None }
    }

    pub fn place(&self) -> Option<Place> {
        if let Self::Table(seat) = self { Some(seat.place()) } else { None }
    }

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

    /// When the time for a move runs out. Both players watch it, as the mover's task may be stuck
    /// in a write.
    pub fn deadline(&self) -> Option<Instant> {
        if let Self::Arena(seat) = self { seat.deadline() } else { self.place()?.deadline() }
    }

    pub fn progress(&self) -> Option<Progress> {
        if let Self::Lesson(lesson) = self { Some(lesson.progress()) } else { None }
    }

    /// In an exam, the positions answered and how many there are.
    pub fn exam_score(&self) -> Option<(usize, usize)> {
        if let Self::Exam(exam) = self { Some(exam.exam().score()) } else { None }
    }

    /// If the player is being asked how many sticks to start with, the number that a table has.
    pub fn usual_sticks(&self, cx: &Context) -> Option<u64> {
        let Self::Solo(solo) = self else { return None };
        let Start::Asked(sticks) = solo.setup().variant.start else { return None };
        (self.question(cx) == Question::Sticks).then_some(sticks)
    }

    pub fn close_reason(&self) -> Option<CloseReason> {
        if let Self::Closed(reason) = *self { Some(reason) } else { None }
    }

    pub fn allows_help(&self, cx: &Context) -> bool {
        match self {
            Self::Exam(_) | Self::Arena(_) => false,
            Self::Table(_) => cx.live_game().is_none(),
            _ => true,
        }
    }

    pub fn attempt(&mut self, attempt: Attempt, cx: &mut Context) -> Handled {
        match (self.question(cx), self, attempt) {
            (_, Self::Exam(exam), _) => Ok(exam.answer(Some(attempt), cx)),
            (Question::Move(position) | Question::Puzzle(position), mode, _) => {
                let checked = position.check(attempt);
                mode.play(checked.map_err(|illegal| Refusal::Illegal(illegal, position))?, cx)
            }
            (_, mode, _) if mode.is_watching() => Err(Refusal::Watching),
            (Question::Sticks, Self::Solo(solo), Attempt { verb: None, heap: None, amount }) => {
                solo.choose_sticks(amount, cx).map(|()| Transition::Stay)
            }
            (question, ..) => Err(Refusal::Untimely(question)),
        }
    }

    fn play(&mut self, play: Move, cx: &mut Context) -> Handled {
        Ok(match self {
            Self::Table(_) | Self::Arena(_) => {
                let seen = cx.live_game().ok_or(Refusal::NoGame)?.state();
                self.apply(cx.member()?.play(play, seen, cx.now), cx)
            }
            Self::Lesson(lesson) => lesson.play(play, cx),
            Self::Practice(practice) => practice.answer(Some(play), cx),
            Self::Together(together) => {
                together.play(play, cx);
                Transition::Stay
            }
            _ => {
                let result = computer::play(Some(play), Strategy::Level, cx);
                computer::offer_review(result, cx);
                Transition::Stay
            }
        })
    }

    pub fn answer(&mut self, yes: bool, cx: &mut Context) -> Handled {
        match (self.question(cx), self) {
            (Question::Again, Self::Table(seat)) if yes => seat.rematch(cx),
            (Question::Again, Self::Solo(solo)) if yes => {
                solo.play_again(cx).map(|()| Transition::Stay)
            }
            (Question::Again, Self::Together(together)) if yes => {
                together.begin(Together::next_start(&together.setup, cx)?, cx);
                Ok(Transition::Stay)
            }
            (Question::AnotherPuzzle, Self::Practice(practice)) if yes => {
                practice.go_on(cx);
                Ok(Transition::Stay)
            }
            (Question::AnotherPuzzle, _) => Ok(Transition::Leave),
            (Question::CanYouWin | Question::GoFirst | Question::GoOn, Self::Lesson(lesson)) => {
                Ok(lesson.answer(yes, cx))
            }
            (question, _) => Err(Refusal::Untimely(question)),
        }
    }

    pub fn list_traps(&mut self, numbers: &[u64], cx: &mut Context) -> Handled {
        match (self.question(cx), self) {
            (Question::Traps(traps), Self::Lesson(lesson)) => lesson.list_traps(traps, numbers, cx),
            (question, _) => Err(Refusal::Untimely(question)),
        }
    }

    pub fn write(&mut self, text: Option<Arc<str>>, cx: &mut Context) -> Handled {
        match (self.question(cx), self) {
            (Question::Write, Self::Lesson(lesson)) => lesson.write(text, cx),
            (question, _) => Err(Refusal::Untimely(question)),
        }
    }

    pub fn say_trap(&mut self, cx: &mut Context) -> Handled {
        match (self.question(cx), self) {
            (Question::Puzzle(_), Self::Practice(practice)) => Ok(practice.answer(None, cx)),
            (question, _) => Err(Refusal::Untimely(question)),
        }
    }

    pub fn resign(&mut self, cx: &mut Context) -> Handled {
        Ok(match self {
            Self::Exam(exam) => exam.give_up(cx),
            Self::Together(together) if cx.live_game().is_some() => {
                together.resign(cx);
                Transition::Stay
            }
            _ if cx.live_game().is_none_or(|game| game.side().is_none()) => {
                return Err(Refusal::NoGame);
            }
            Self::Table(_) | Self::Arena(_) => self.apply(cx.member()?.resign(cx.now), cx),
            Self::Lesson(lesson) => lesson.resign(cx),
            _ => {
                let result = computer::forfeit(Reason::Resigned, cx);
                computer::offer_review(result, cx);
                Transition::Stay
            }
        })
    }

    /// In an exam that is a miss, unless a person has only mistyped a command.
    pub fn unreadable(&mut self, error: ParseError, cx: &mut Context) -> Handled {
        match self {
            Self::Exam(exam) if cx.is_bot || error.is_a_miss_in_exam() => Ok(exam.answer(None, cx)),
            _ => Err(Refusal::Unreadable(error, self.question(cx))),
        }
    }

    pub fn note_help(&mut self, cx: &mut Context) {
        match self {
            Self::Lesson(lesson) => lesson.note_help(cx),
            Self::Practice(practice) => practice.note_help(cx),
            _ => {}
        }
    }

    pub fn fetch_news(&mut self, cx: &mut Context) -> Handled {
        Ok(match self {
            Self::Table(_) | Self::Arena(_) => self.apply(cx.member()?.look(cx.now), cx),
            Self::Following(following) => following.fetch_news(cx),
            Self::Lesson(lesson) => lesson.catch_up_on_idea(cx),
            _ => Transition::Stay,
        })
    }

    /// Shows what has happened at the player's table.
    pub fn apply(&mut self, reply: LobbyReply, cx: &mut Context) -> Transition {
        match self {
            Self::Table(seat) => seat.apply(reply, cx),
            Self::Arena(seat) => seat.apply(reply, cx),
            _ => Transition::Stay,
        }
    }

    /// Gives up a seat, or an exam or a game of two that is not finished.
    pub fn abandon(&self, reason: Reason, cx: &mut Context) {
        match self {
            Self::Exam(exam) => drop(exam.give_up(cx)),
            Self::Together(_) => together::abandon(reason, cx),
            _ if self.is_shared() => seat::leave(reason, cx),
            _ => {}
        }
    }
}

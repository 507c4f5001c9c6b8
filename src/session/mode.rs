//! What the player is doing. Moves and answers go to the mode, which says what follows.

use std::time::Instant;

use super::computer::{self, Opponent};
use super::context::{Context, Transition};
use super::exam::Examination;
use super::lesson::Lesson;
use super::seat::Seat;
use super::solo::Solo;
use crate::course::Progress;
use crate::game::{Attempt, Move, Position, Reason};
use crate::lobby::Place;
use crate::message::{CloseReason, ParseError, Question, Refusal, Wait};

pub enum Mode {
    Free,
    Solo(Solo),
    Lesson(Box<Lesson>),
    Exam(Box<Examination>),
    Table(Seat),
    Closed(CloseReason),
}

impl Mode {
    pub fn question(&self, cx: &Context) -> Question {
        if let Some(game) = cx.live_game() {
            let state = game.state();
            return match game.side() == Some(state.mover()) {
                true => Question::Move(state.position().clone()),
                false => Question::Wait(Wait::Move(state.players()[state.mover()].clone())),
            };
        }
        match self {
            Self::Solo(solo) => solo.question(cx),
            Self::Lesson(lesson) => lesson.question(),
            Self::Exam(exam) => Question::Move(exam.exam().position().clone()),
            Self::Table(seat) => seat.question(),
            Self::Free | Self::Closed(_) => Question::Next,
        }
    }

    /// The position that the player has to think about.
    pub fn position<'a>(&'a self, cx: &'a Context) -> Option<&'a Position> {
        match (self, cx.live_game()) {
            (_, Some(game)) => Some(game.state().position()),
            (Self::Lesson(lesson), None) => lesson.position(),
            (Self::Exam(exam), None) => Some(exam.exam().position()),
            _ => None,
        }
    }

    pub fn place(&self) -> Option<Place> {
        if let Self::Table(seat) = self { Some(seat.place()) } else { None }
    }

    pub fn deadline(&self) -> Option<Instant> {
        if let Place::Playing { deadline } = self.place()? { Some(deadline) } else { None }
    }

    pub fn progress(&self) -> Option<Progress> {
        if let Self::Lesson(lesson) = self { Some(lesson.progress()) } else { None }
    }

    pub fn close_reason(&self) -> Option<CloseReason> {
        if let Self::Closed(reason) = *self { Some(reason) } else { None }
    }

    pub fn allows_help(&self, cx: &Context) -> bool {
        match self {
            Self::Exam(_) => false,
            Self::Table(_) => cx.live_game().is_none(),
            _ => true,
        }
    }

    pub fn attempt(&mut self, attempt: Attempt, cx: &mut Context) -> Result<Transition, Refusal> {
        match (self.question(cx), self, attempt) {
            (_, Self::Exam(exam), _) => Ok(exam.answer(Some(attempt), cx)),
            (Question::Move(position), mode, _) => {
                let checked = position.check(attempt);
                Ok(mode.play(checked.map_err(|illegal| Refusal::Illegal(illegal, position))?, cx))
            }
            (_, Self::Table(seat), _) if seat.place() == Place::Watching => Err(Refusal::Watching),
            (Question::Sticks, Self::Solo(solo), Attempt { verb: None, heap: None, amount }) => {
                solo.choose_sticks(amount, cx).map(|()| Transition::Stay)
            }
            (question, ..) => Err(Refusal::Untimely(question)),
        }
    }

    fn play(&mut self, play: Move, cx: &mut Context) -> Transition {
        match self {
            Self::Table(seat) => seat.play(play, cx),
            Self::Lesson(lesson) => lesson.play(play, cx),
            _ => {
                let result = computer::play(Some(play), Opponent::Chosen, cx);
                computer::offer_review(result, cx);
                Transition::Stay
            }
        }
    }

    pub fn answer(&mut self, yes: bool, cx: &mut Context) -> Result<Transition, Refusal> {
        match (self.question(cx), self) {
            (Question::Again, Self::Table(seat)) if yes => Ok(seat.rematch(cx)),
            (Question::Again, Self::Solo(solo)) if yes => {
                solo.play_again(cx).map(|()| Transition::Stay)
            }
            (_, Self::Lesson(lesson)) if cx.live_game().is_none() => Ok(lesson.answer(yes, cx)),
            (question, _) => Err(Refusal::Untimely(question)),
        }
    }

    pub fn resign(&mut self, cx: &mut Context) -> Result<Transition, Refusal> {
        Ok(match self {
            Self::Exam(exam) => exam.end(cx),
            _ if cx.live_game().is_none_or(|game| game.side().is_none()) => {
                return Err(Refusal::NoGame);
            }
            Self::Table(seat) => seat.resign(cx),
            Self::Lesson(lesson) => lesson.resign(cx),
            _ => {
                let result = computer::forfeit(Reason::Resigned, cx);
                computer::offer_review(result, cx);
                Transition::Stay
            }
        })
    }

    /// In an exam that is a miss, unless a person has only mistyped a command.
    pub fn unreadable(
        &mut self,
        error: ParseError,
        cx: &mut Context,
    ) -> Result<Transition, Refusal> {
        match self {
            Self::Exam(exam) if cx.is_bot || error.is_a_miss_in_exam() => Ok(exam.answer(None, cx)),
            _ => Err(Refusal::Unreadable(error, self.question(cx))),
        }
    }

    pub fn note_help(&mut self, cx: &mut Context) {
        if let Self::Lesson(lesson) = self {
            lesson.note_help(cx);
        }
    }

    pub fn fetch_news(&mut self, cx: &mut Context) -> Transition {
        if let Self::Table(seat) = self { seat.fetch_news(cx) } else { Transition::Stay }
    }

    /// Gives up a seat, or an exam that is not finished.
    pub fn abandon(&self, reason: Reason, cx: &mut Context) {
        match self {
            Self::Table(seat) => seat.leave(reason, cx),
            Self::Exam(exam) => drop(exam.end(cx)),
            _ => {}
        }
    }
}

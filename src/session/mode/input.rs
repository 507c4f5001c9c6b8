//! Passes moves, answers and news to the mode, and refuses those that it has not asked for.

use std::sync::Arc;

use super::{Mode, Transition};
use crate::game::{Attempt, Move, Reason};
use crate::lobby::LobbyReply;
use crate::message::{ParseError, Question, Refusal};
use crate::session::computer::{self, Strategy};
use crate::session::context::Context;
use crate::session::seat;
use crate::session::together::{self, Together};

/// What follows from an input, or why it is refused. A refusal leaves the mode as it was.
type Handled = Result<Transition, Refusal>;

impl Mode {
    /// Checks what the player has typed as a move, and plays it if it is legal.
    ///
    /// Before a game, a plain number is instead the number of sticks to start with.
    pub fn attempt(&mut self, attempt: Attempt, cx: &mut Context) -> Handled {
        // An exam checks the move itself, since an illegal one is a miss there.
        if let Self::Exam(exam) = self {
            return Ok(exam.answer(Some(attempt), cx));
        }

        let is_plain_number = attempt.verb.is_none() && attempt.heap.is_none();
        match self.question(cx) {
            Question::Move(position) | Question::Puzzle(position) => {
                match position.check(attempt) {
                    Ok(play) => self.play(play, cx),
                    Err(illegal) => Err(Refusal::Illegal(illegal, position)),
                }
            }
            _ if self.is_watching() => Err(Refusal::Watching),
            Question::Sticks if is_plain_number && let Self::Solo(solo) = self => {
                solo.choose_sticks(attempt.amount, cx)?;
                Ok(Transition::Stay)
            }
            question => Err(Refusal::Untimely(question)),
        }
    }

    /// Plays a move that is known to be legal.
    fn play(&mut self, play: Move, cx: &mut Context) -> Handled {
        match self {
            Self::Table(_) | Self::Arena(_) => {
                let seen = cx.live_game().ok_or(Refusal::NoGame)?.state();
                let reply = cx.member()?.play(play, seen, cx.now);
                Ok(self.apply_lobby_reply(reply, cx))
            }
            Self::Lesson(lesson) => Ok(lesson.play(play, cx)),
            Self::Practice(practice) => Ok(practice.answer(Some(play), cx)),
            Self::Together(together) => {
                together.play(play, cx);
                Ok(Transition::Stay)
            }
            // Any other game is against the computer.
            _ => {
                let result = computer::play(Some(play), Strategy::Level, cx);
                computer::offer_review(result, cx);
                Ok(Transition::Stay)
            }
        }
    }

    /// Takes a yes or a no as the answer to the open question. A no to "again?" never comes here,
    /// as it ends the session.
    pub fn answer(&mut self, yes: bool, cx: &mut Context) -> Handled {
        match (self.question(cx), self) {
            (Question::Again, Self::Table(seat)) if yes => seat.rematch(cx),
            (Question::Again, Self::Solo(solo)) if yes => {
                solo.play_again(cx)?;
                Ok(Transition::Stay)
            }
            (Question::Again, Self::Together(together)) if yes => {
                let start = Together::draw_start(&together.setup, cx)?;
                together.begin(start, cx);
                Ok(Transition::Stay)
            }
            (Question::AnotherPuzzle, Self::Practice(practice)) if yes => {
                practice.pose_next_puzzle(cx);
                Ok(Transition::Stay)
            }
            (Question::AnotherPuzzle, _) => Ok(Transition::Leave),
            (Question::CanYouWin | Question::GoFirst | Question::GoOn, Self::Lesson(lesson)) => {
                Ok(lesson.answer(yes, cx))
            }
            (question, _) => Err(Refusal::Untimely(question)),
        }
    }

    /// Takes a student's list of traps, if their lesson has asked for one.
    pub fn list_traps(&mut self, numbers: &[u64], cx: &mut Context) -> Handled {
        match (self.question(cx), self) {
            (Question::Traps(traps), Self::Lesson(lesson)) => lesson.list_traps(traps, numbers, cx),
            (question, _) => Err(Refusal::Untimely(question)),
        }
    }

    /// Takes the rule in a student's own words, if their lesson has asked for it. `None` skips it.
    pub fn write_rule(&mut self, text: Option<Arc<str>>, cx: &mut Context) -> Handled {
        match (self.question(cx), self) {
            (Question::Write, Self::Lesson(lesson)) => lesson.write_rule(text, cx),
            (question, _) => Err(Refusal::Untimely(question)),
        }
    }

    /// Takes "a trap" as the answer to a puzzle in practice.
    pub fn answer_trap(&mut self, cx: &mut Context) -> Handled {
        match (self.question(cx), self) {
            (Question::Puzzle(_), Self::Practice(practice)) => Ok(practice.answer(None, cx)),
            (question, _) => Err(Refusal::Untimely(question)),
        }
    }

    /// Gives up the exam, or the game that is on. A watcher has nothing to give up.
    pub fn resign(&mut self, cx: &mut Context) -> Handled {
        let has_side_in_game = cx.live_game().is_some_and(|game| game.side().is_some());
        match self {
            Self::Exam(exam) => Ok(exam.give_up(cx)),
            Self::Together(together) if cx.live_game().is_some() => {
                together.resign(cx);
                Ok(Transition::Stay)
            }
            _ if !has_side_in_game => Err(Refusal::NoGame),
            Self::Table(_) | Self::Arena(_) => {
                let reply = cx.member()?.resign(cx.now);
                Ok(self.apply_lobby_reply(reply, cx))
            }
            Self::Lesson(lesson) => Ok(lesson.resign(cx)),
            _ => {
                let result = computer::forfeit(Reason::Resigned, cx);
                computer::offer_review(result, cx);
                Ok(Transition::Stay)
            }
        }
    }

    /// Refuses a line that is neither a command nor a move. In an exam such a line is a miss
    /// instead, unless a person has only mistyped a command.
    pub fn reject_unreadable(&mut self, error: ParseError, cx: &mut Context) -> Handled {
        match self {
            Self::Exam(exam) if cx.is_bot || error.is_a_miss_in_exam() => Ok(exam.answer(None, cx)),
            _ => Err(Refusal::Unreadable(error, self.question(cx))),
        }
    }

    /// Records that the coach has helped, after which a check's game or a puzzle does not count.
    pub fn record_help(&mut self, cx: &mut Context) {
        match self {
            Self::Lesson(lesson) => lesson.record_help(cx),
            Self::Practice(practice) => practice.record_help(cx),
            _ => {}
        }
    }

    /// Shows what is new for this mode: moves at a table, a followed student's screen, or a
    /// lesson's idea that was held back.
    pub fn fetch_news(&mut self, cx: &mut Context) -> Handled {
        match self {
            Self::Table(_) | Self::Arena(_) => {
                let reply = cx.member()?.fetch_news(cx.now);
                Ok(self.apply_lobby_reply(reply, cx))
            }
            Self::Following(following) => Ok(following.fetch_news(cx)),
            Self::Lesson(lesson) => Ok(lesson.catch_up_on_idea(cx)),
            _ => Ok(Transition::Stay),
        }
    }

    /// Shows what has happened at the player's table or in the arena. Other modes ignore the reply.
    pub fn apply_lobby_reply(&mut self, reply: LobbyReply, cx: &mut Context) -> Transition {
        match self {
            Self::Table(seat) => seat.apply_lobby_reply(reply, cx),
            Self::Arena(seat) => seat.apply_lobby_reply(reply, cx),
            _ => Transition::Stay,
        }
    }

    /// Gives up a seat, or an exam or a game of two that is not finished.
    pub fn abandon(&self, reason: Reason, cx: &mut Context) {
        match self {
            Self::Exam(exam) => {
                // An unfinished exam earns nothing, and the caller is leaving the mode anyway.
                let _ = exam.give_up(cx);
            }
            Self::Together(_) => together::abandon(reason, cx),
            _ if self.is_shared() => seat::leave(reason, cx),
            _ => {}
        }
    }
}

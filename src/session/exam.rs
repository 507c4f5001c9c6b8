//! Sitting the exam: a row of positions, which ends at the first wrong move.

use super::context::Context;
use super::mode::Transition;
use crate::course::{Exam, ExamScore, Mark, Miss};
use crate::game::{Attempt, Setup};
use crate::lobby::TryResult;
use crate::message::{Event, ExamEvent, MarkAttempt, TryDetail};
use crate::records::EntryKind;

/// The mode of a player who sits an exam. The [`Exam`] poses and judges, and this reports.
pub struct Examination {
    exam: Exam,
}

impl Examination {
    /// Starts an exam on this game, and shows its rules and the first position.
    pub fn start(setup: Setup, cx: &mut Context) -> Self {
        let rules = setup.start(&mut cx.unseeded_dice);
        let exam = Exam::new(setup, &mut cx.unseeded_dice);
        let total = exam.score().total;
        cx.say(Event::Intro(rules.clone()));
        cx.say(ExamEvent::Began { rules, total });
        cx.say(Event::Board(exam.position().clone()));
        Self { exam }
    }

    /// Returns the exam, which has the game, the present position and the score.
    pub fn exam(&self) -> &Exam {
        &self.exam
    }

    /// Judges an answer, and goes on to the next position or ends the exam. `None` stands for a
    /// line that could not be read as a move. That is a miss, and so is an illegal move.
    pub fn answer(&mut self, attempt: Option<Attempt>, cx: &mut Context) -> Transition {
        let played = attempt.and_then(|attempt| self.exam.position().check(attempt).ok());
        if let Some(miss) = self.exam.answer(played, &mut cx.unseeded_dice) {
            cx.say(ExamEvent::Missed(miss.clone()));
            return self.finish(Some(miss), cx);
        }

        let ExamScore { right, total } = self.exam.score();
        if right == total {
            return self.finish(None, cx);
        }
        cx.say(ExamEvent::Right { right, total });
        cx.say(Event::Board(self.exam.position().clone()));
        Transition::Stay
    }

    /// Ends the exam before its last position, which fails it.
    pub fn give_up(&self, cx: &mut Context) -> Transition {
        self.finish(None, cx)
    }

    /// Gives the result to the lobby, the history and the player, however the exam has ended.
    /// `miss` is `None` if the exam was passed or given up.
    fn finish(&self, miss: Option<Miss>, cx: &mut Context) -> Transition {
        let ExamScore { right, total } = self.exam.score();
        let is_passed = right == total;
        let game = self.exam.setup().variant.name;
        // An exam on changed rules or a chosen start can be passed, but earns no mark.
        let earns_mark = self.exam.setup().is_bare;

        if is_passed {
            cx.record_try(TryResult::Passed(Mark::Exam(game)));
        } else {
            let missed = miss.as_ref().map(|miss| miss.position.clone());
            cx.record_try(TryResult::FailedExam { game, missed });
        }

        let rules = self.exam.position().clone();
        cx.out.tried = Some(Box::new(MarkAttempt {
            kind: if is_passed { EntryKind::PassedExam } else { EntryKind::FailedExam },
            mark: Mark::Exam(game),
            detail: TryDetail::Exam { rules, right, total, miss, earns_mark },
        }));

        let mark = (is_passed && earns_mark).then_some(Mark::Exam(game));
        cx.say(ExamEvent::Ended { right, total, mark });
        mark.map_or(Transition::Leave, Transition::Earn)
    }
}

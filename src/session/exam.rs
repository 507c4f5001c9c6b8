//! Sitting the exam.

use super::context::{Context, Transition};
use crate::course::{Exam, Mark, Miss};
use crate::game::{Attempt, Setup};
use crate::lobby::TryResult;
use crate::message::{Event, ExamEvent, Tried, TryDetail};
use crate::records::EntryKind;

pub struct Examination(Exam);

impl Examination {
    pub fn start(setup: Setup, cx: &mut Context) -> Self {
        let rules = setup.start(&mut cx.unseeded_dice);
        let exam = Exam::new(setup, &mut cx.unseeded_dice);
        let (_, total) = exam.score();
        cx.say(Event::Intro(rules.clone()));
        cx.say(ExamEvent::Began { rules, total });
        cx.say(Event::Board(exam.position().clone()));
        Self(exam)
    }

    pub fn exam(&self) -> &Exam {
        &self.0
    }

    /// An attempt of None was not readable as a move.
    pub fn answer(&mut self, attempt: Option<Attempt>, cx: &mut Context) -> Transition {
        let played = attempt.and_then(|attempt| self.0.position().check(attempt).ok());
        match (self.0.answer(played, &mut cx.unseeded_dice), self.0.score()) {
            (None, (right, total)) if right < total => {
                cx.say(ExamEvent::Right { right, total });
                cx.say(Event::Board(self.0.position().clone()));
                Transition::Stay
            }
            (miss, _) => {
                cx.out.events.extend(miss.clone().map(|miss| ExamEvent::Missed(miss).into()));
                self.finish(miss, cx)
            }
        }
    }

    pub fn give_up(&self, cx: &mut Context) -> Transition {
        self.finish(None, cx)
    }

    /// Gives the one result of an exam, however it ends.
    fn finish(&self, miss: Option<Miss>, cx: &mut Context) -> Transition {
        let ((right, total), setup) = (self.0.score(), self.0.setup());
        let mark = (right == total && setup.is_bare).then_some(Mark::Exam(setup.variant.name));
        let game = setup.variant.name;
        cx.record_try(if right < total {
            TryResult::FailedExam { game, missed: miss.as_ref().map(|miss| miss.position.clone()) }
        } else {
            TryResult::Passed(Mark::Exam(game))
        });
        let (rules, earns_mark) = (self.0.position().clone(), setup.is_bare);
        cx.out.tried = Some(Box::new(Tried {
            kind: if right < total { EntryKind::FailedExam } else { EntryKind::PassedExam },
            mark: Mark::Exam(game),
            detail: TryDetail::Exam { rules, right, total, miss, earns_mark },
        }));
        cx.say(ExamEvent::Ended { right, total, mark });
        mark.map_or(Transition::Leave, Transition::Earn)
    }
}

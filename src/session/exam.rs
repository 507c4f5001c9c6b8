//! Sitting the exam.

use super::{Mode, Obeyed, Session};
use crate::course::{Exam, Mark};
use crate::game::{Attempt, Setup};
use crate::message::{Event, ExamEvent};

impl Session {
    pub(super) fn start_exam(&mut self, setup: Setup) -> Obeyed {
        self.check_not_playing_classmate()?;
        let rules = setup.start(&mut self.fresh_dice);
        let exam = Exam::new(setup, &mut self.fresh_dice);
        let (first, (_, total)) = (exam.position().clone(), exam.score());
        self.switch_to(Mode::Exam(Box::new(exam)));
        self.out.events.extend([
            Event::Intro(rules.clone()),
            Event::Exam(ExamEvent::Began { rules, total }),
            Event::Board(first),
        ]);
        self.warn_guest();
        Ok(())
    }

    /// An attempt of None was not readable as a move.
    pub(super) fn answer_exam(&mut self, attempt: Option<Attempt>) -> Obeyed {
        let Mode::Exam(exam) = &mut self.mode else { return Ok(()) };
        let played = attempt.and_then(|attempt| exam.position().check(attempt).ok());
        match (exam.answer(played, &mut self.fresh_dice), exam.score()) {
            (None, (right, total)) if right < total => {
                self.out.events.extend([
                    Event::Exam(ExamEvent::Right { right, total }),
                    Event::Board(exam.position().clone()),
                ]);
            }
            (miss, _) => {
                self.out.events.extend(miss.map(|miss| Event::Exam(ExamEvent::Missed(miss))));
                self.end_exam();
            }
        }
        Ok(())
    }

    /// Gives the one result of an exam, however it ends.
    pub(super) fn end_exam(&mut self) {
        let Mode::Exam(exam) = &self.mode else { return };
        let ((right, total), setup) = (exam.score(), exam.setup());
        let mark = (right == total && setup.is_bare).then_some(Mark::Exam(setup.variant.name));
        self.mode = Mode::Free;
        self.say(Event::Exam(ExamEvent::Ended { right, total, mark }));
        if let Some(mark) = mark {
            self.earn(mark);
        }
    }
}

//! Takes a student through a lesson: its steps, the idea, and the check.

use rand::RngExt;

use super::{Mode, Obeyed, Session};
use crate::course;
use crate::course::{Mark, Plan, Task};
use crate::game::{Position, Side};
use crate::message::{Event, LessonEvent, Question, Refusal};

pub struct Lesson {
    number: usize,
    plan: &'static Plan,
    /// The step in hand. Past the last one comes the check.
    step: usize,
    stage: Stage,
    /// The games of the check that were won in a row.
    won: usize,
    /// Whether the coach has helped since this position was set.
    helped: bool,
}

enum Stage {
    Judging(&'static Position),
    ChoosingSide(Box<Position>),
    Playing,
    /// Between games, so that there is time to read and to review.
    Resting,
}

impl Lesson {
    pub fn question(&self) -> Question {
        match self.stage {
            Stage::Judging(_) => Question::CanYouWin,
            Stage::ChoosingSide(_) => Question::GoFirst,
            Stage::Playing | Stage::Resting => Question::GoOn,
        }
    }

    pub fn position(&self) -> Option<&Position> {
        match &self.stage {
            Stage::Judging(position) => Some(position),
            Stage::ChoosingSide(position) => Some(position),
            Stage::Playing | Stage::Resting => None,
        }
    }

    /// Whether the game in hand is a step, whose reason will give its secret away.
    pub fn is_practising(&self) -> bool {
        self.step < self.plan.steps.len()
    }

    /// Moves on from a step, and returns what is said after it: its reason, and at last the idea.
    fn finish_step(&mut self) -> impl Iterator<Item = Event> + use<> {
        let plan = self.plan;
        let reason = plan.steps.get(self.step).map(|step| &step.reason);
        self.step += 1;
        let idea = (self.step == plan.steps.len()).then_some(&plan.idea);
        reason.into_iter().chain(idea).map(|prose| Event::Lesson(LessonEvent::Prose(&prose.0)))
    }
}

impl Session {
    /// Without a number, the first that is not yet passed.
    pub(super) fn start_lesson(&mut self, number: Option<usize>) -> Obeyed {
        if self.is_bot {
            return Err(Refusal::LessonsAreForPeople);
        }
        self.check_not_playing_classmate()?;
        let unpassed = (1..=Mark::LESSONS).find(|&number| !self.account.has(Mark::Lesson(number)));
        let number = number.or(unpassed);
        let Some((number, plan)) = number.and_then(|number| Some((number, course::plan(number)?)))
        else {
            return self.tell(Event::Lesson(LessonEvent::AllPassed));
        };
        self.switch_to(Mode::Lesson(Lesson {
            number,
            plan,
            step: 0,
            stage: Stage::Resting,
            won: 0,
            helped: false,
        }));
        self.say(Event::Lesson(LessonEvent::Began { number, title: &plan.title.0 }));
        self.set_task();
        self.warn_guest();
        Ok(())
    }

    pub(super) fn answer_lesson(&mut self, yes: bool) -> Obeyed {
        let Mode::Lesson(lesson) = &mut self.mode else { return Ok(()) };
        match std::mem::replace(&mut lesson.stage, Stage::Playing) {
            Stage::Judging(position) => {
                self.out.events.push(Event::Lesson(LessonEvent::Judged {
                    right: yes == position.mover_wins(),
                }));
                self.out.events.extend(lesson.finish_step());
                self.set_task();
            }
            Stage::ChoosingSide(start) => {
                self.begin_solo(*start, if yes { Side::First } else { Side::Second })
            }
            Stage::Playing | Stage::Resting if yes => self.set_task(),
            Stage::Playing | Stage::Resting => self.mode = Mode::Free,
        }
        Ok(())
    }

    fn set_task(&mut self) {
        let Mode::Lesson(lesson) = &mut self.mode else { return };
        let (steps, events) = (&lesson.plan.steps, &mut self.out.events);
        self.sitting = None;
        lesson.helped = false;
        let Some(step) = steps.get(lesson.step) else {
            // Half of the starts are lost, so that choosing a side takes the same knowledge as
            // moving.
            let (check, wins) = (&lesson.plan.check, self.fresh_dice.random_bool(0.5));
            let start = check.games[lesson.won].setup.draw(
                check.heaps,
                &(check.smallest..=check.largest),
                &mut self.fresh_dice,
                |start| start.mover_wins() == wins && !start.is_over(),
            );
            events.extend((lesson.won == 0).then_some(Event::Lesson(LessonEvent::Check)));
            events.extend([Event::Intro(start.clone()), Event::Board(start.clone())]);
            lesson.stage = Stage::ChoosingSide(Box::new(start));
            return;
        };
        let position = &step.game.position;
        events.extend(step.say.iter().map(|prose| Event::Lesson(LessonEvent::Prose(&prose.0))));
        if steps[..lesson.step]
            .last()
            .is_none_or(|last| last.game.position.rules() != position.rules())
        {
            events.push(Event::Intro(position.clone()));
        }
        if step.task == Task::Judge {
            events.push(Event::Board(position.clone()));
            lesson.stage = Stage::Judging(position);
        } else {
            lesson.stage = Stage::Playing;
            self.begin_solo(position.clone(), step.game.setup.side);
        }
    }

    pub(super) fn note_help(&mut self) {
        if let Mode::Lesson(lesson) = &mut self.mode {
            lesson.helped = true;
        }
    }

    /// A game that was reopened during a rest changes nothing.
    pub(super) fn lesson_game_ended(&mut self, won: bool, was_winnable: bool) {
        let Mode::Lesson(lesson @ Lesson { stage: Stage::Playing, .. }) = &mut self.mode else {
            return;
        };
        lesson.stage = Stage::Resting;
        if lesson.is_practising() {
            return self.out.events.extend(lesson.finish_step());
        }
        lesson.won = if won && !lesson.helped { lesson.won + 1 } else { 0 };
        if lesson.won < lesson.plan.check.games.len() {
            let news = match won {
                true if lesson.helped => LessonEvent::NotCounted,
                true => LessonEvent::OneToGo,
                false => LessonEvent::Lost { by_choice_of_side: !was_winnable },
            };
            self.say(Event::Lesson(news));
        } else {
            let mark = Mark::Lesson(lesson.number);
            self.mode = Mode::Free;
            self.say(Event::Lesson(LessonEvent::Passed(mark)));
            self.earn(mark);
        }
    }
}

//! Takes a student through a lesson: its steps, the idea, and the check.

use std::sync::Arc;

use rand::RngExt;

use super::computer::{self, GameResult, Opponent};
use super::context::{Context, Transition};
use crate::course::{Bookmark, Course, Mark, Progress, Task};
use crate::game::{Move, Position, Reason, Side};
use crate::message::{Event, LessonEvent, Question};

pub struct Lesson {
    number: usize,
    course: Arc<Course>,
    /// The step in hand. Past the last one comes the check.
    step: usize,
    stage: Stage,
    /// The games of the check that were won in a row.
    won: usize,
    lost: usize,
    /// Whether the coach has helped since this position was set.
    helped: bool,
}

enum Stage {
    Judging(Box<Position>),
    ChoosingSide(Box<Position>),
    Playing,
    /// Between games, so that there is time to read and to review.
    Resting,
}

impl Lesson {
    /// The lesson must be one of the course's. A step past its last is the check.
    pub fn start(Bookmark { lesson: number, step }: Bookmark, cx: &mut Context) -> Self {
        let course = cx.defaults.course.clone();
        let step = step.min(course.plan(number).steps.len());
        cx.say(LessonEvent::Began {
            number,
            count: course.count(),
            title: course.title(number).into(),
        });
        let mut lesson =
            Self { number, course, step, stage: Stage::Resting, won: 0, lost: 0, helped: false };
        lesson.set_task(cx);
        lesson
    }

    pub fn progress(&self) -> Progress {
        let plan = self.course.plan(self.number);
        Progress {
            at: Bookmark { lesson: self.number, step: self.step },
            title: plan.title.0.clone(),
            steps: plan.steps.len(),
            won: self.won,
            needed: plan.check.games.len(),
            lost: self.lost,
            shows_bundles: false,
        }
    }

    /// What is asked while no game is on.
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
    fn is_practising(&self) -> bool {
        self.step < self.course.plan(self.number).steps.len()
    }

    /// Moves on from a step, and returns what is said after it: its reason, and at last the idea.
    fn finish_step(&mut self) -> Vec<Event> {
        let plan = self.course.plan(self.number);
        let reason = plan.steps.get(self.step).map(|step| &step.reason);
        self.step += 1;
        let idea = (self.step == plan.steps.len()).then_some(&plan.idea);
        reason
            .into_iter()
            .chain(idea)
            .map(|prose| Event::Lesson(LessonEvent::Prose(prose.0.clone())))
            .collect()
    }

    pub fn answer(&mut self, yes: bool, cx: &mut Context) -> Transition {
        match std::mem::replace(&mut self.stage, Stage::Playing) {
            Stage::Judging(position) => {
                cx.say(LessonEvent::Judged { right: yes == position.mover_wins() });
                cx.out.events.extend(self.finish_step());
                self.set_task(cx);
            }
            Stage::ChoosingSide(start) => {
                let side = if yes { Side::First } else { Side::Second };
                let result = computer::begin(*start, side, Opponent::Lesson, cx);
                return self.follow_game(result, cx);
            }
            Stage::Playing | Stage::Resting if yes => self.set_task(cx),
            Stage::Playing | Stage::Resting => return Transition::Leave,
        }
        Transition::Stay
    }

    pub fn play(&mut self, play: Move, cx: &mut Context) -> Transition {
        let result = computer::play(Some(play), Opponent::Lesson, cx);
        self.follow_game(result, cx)
    }

    pub fn resign(&mut self, cx: &mut Context) -> Transition {
        let result = computer::forfeit(Reason::Resigned, cx);
        self.follow_game(result, cx)
    }

    /// The coach has just helped.
    pub fn note_help(&mut self, _: &mut Context) {
        self.helped = true;
    }

    fn set_task(&mut self, cx: &mut Context) {
        cx.game = None;
        self.helped = false;
        let course = self.course.clone();
        let steps = &course.plan(self.number).steps;
        let Some(step) = steps.get(self.step) else { return self.set_check_game(cx) };
        let position = &step.game.position;
        cx.out
            .events
            .extend(step.say.iter().map(|prose| LessonEvent::Prose(prose.0.clone()).into()));
        if steps[..self.step]
            .last()
            .is_none_or(|last| last.game.position.rules() != position.rules())
        {
            cx.say(Event::Intro(position.clone()));
        }
        if step.task == Task::Judge {
            cx.say(Event::Board(position.clone()));
            self.stage = Stage::Judging(Box::new(position.clone()));
        } else {
            self.stage = Stage::Playing;
            if computer::begin(position.clone(), step.game.setup.side, Opponent::Lesson, cx)
                .is_some()
            {
                self.stage = Stage::Resting;
                cx.out.events.extend(self.finish_step());
            }
        }
    }

    /// Half of the starts are lost, so that choosing a side takes the same knowledge as moving.
    fn set_check_game(&mut self, cx: &mut Context) {
        let (check, wins) =
            (&self.course.plan(self.number).check, cx.unseeded_dice.random_bool(0.5));
        let start = check.games[self.won].setup.draw(
            check.heaps,
            &(check.smallest..=check.largest),
            &mut cx.unseeded_dice,
            |start| start.mover_wins() == wins && !start.is_over(),
        );
        cx.out.events.extend((self.won == 0).then_some(LessonEvent::Check.into()));
        cx.out.events.extend([Event::Intro(start.clone()), Event::Board(start.clone())]);
        self.stage = Stage::ChoosingSide(Box::new(start));
    }

    /// Moves on if the game is over. A game that was reopened during a rest changes nothing.
    fn follow_game(&mut self, result: Option<GameResult>, cx: &mut Context) -> Transition {
        if !self.is_practising() {
            computer::offer_review(result, cx);
        }
        let (Some(result), Stage::Playing) = (result, &self.stage) else { return Transition::Stay };
        self.stage = Stage::Resting;
        if self.is_practising() {
            cx.out.events.extend(self.finish_step());
            return Transition::Stay;
        }
        self.lost += usize::from(result != GameResult::Won);
        self.won = if result == GameResult::Won && !self.helped { self.won + 1 } else { 0 };
        if self.won == self.course.plan(self.number).check.games.len() {
            cx.say(LessonEvent::Passed {
                mark: Mark::Lesson(self.number),
                is_last: self.number == self.course.count(),
            });
            return Transition::Earn(Mark::Lesson(self.number));
        }
        cx.say(match result {
            GameResult::Won if self.helped => LessonEvent::NotCounted,
            GameResult::Won => LessonEvent::OneToGo,
            _ => LessonEvent::Lost { by_choice_of_side: result == GameResult::Lost },
        });
        Transition::Stay
    }
}

//! Takes a student through a lesson: its steps, the idea, and the check.

mod exercise;
mod score;
mod steps;

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;

use self::exercise::Exercise;
use self::score::CheckScore;
use super::computer::{self, GameResult, Strategy};
use super::context::{Context, Transition};
use crate::course::{Bookmark, Course, LessonPlan, Mark, Progress, Step, Task};
use crate::game::{Move, Position, Reason, Side};
use crate::message::{Event, LessonEvent, Question, Subject, Terms};

/// The client's say in how much of a lesson comes at once. It moves what it has room for from
/// `unread` to `reply`. True if that was all, and there is room to begin the exercise too.
pub type Pager = fn(
    reply: &mut Vec<Event>,
    unread: &mut VecDeque<Event>,
    exercise: Option<(&Position, Side)>,
) -> bool;

pub struct Lesson {
    course: Arc<Course>,
    /// Past the last step comes the check.
    at: Bookmark,
    /// The step of the exercise that was last begun. Its game can be reopened after the step is done.
    last_begun: usize,
    stage: Stage,
    /// What is still to be said, when the client has room for it.
    unread: VecDeque<Event>,
    /// The positions of this step that were judged wrongly.
    misjudged: Vec<Position>,
    score: CheckScore,
    shows_bundles: bool,
    /// Whether the idea was due while the coach was off, and has not been told since.
    is_idea_held_back: bool,
}

enum Stage {
    /// There is more to read before this.
    Before(Exercise),
    At(Exercise),
    /// Between exercises, so that there is time to read and to review.
    Resting,
}

impl Lesson {
    /// The lesson must be one of the course's. A step past its last is the check.
    pub fn start(
        Bookmark { lesson, step }: Bookmark,
        had_got_further: bool,
        cx: &mut Context,
    ) -> Self {
        let course = cx.defaults.course.clone();
        let plan = course.plan(lesson);
        let step = step.min(plan.steps.len());
        let title = plan.title.clone();
        cx.say(LessonEvent::Began { number: lesson, count: course.count(), title });
        cx.out.events.extend((step > 0).then_some(LessonEvent::Resumed(lesson).into()));
        cx.out.events.extend(had_got_further.then_some(LessonEvent::Restarted(lesson).into()));
        let mut lesson = Self {
            score: CheckScore::new(&plan.check, cx),
            course,
            at: Bookmark { lesson, step },
            last_begun: step,
            stage: Stage::Resting,
            unread: VecDeque::new(),
            misjudged: Vec::new(),
            shows_bundles: false,
            is_idea_held_back: false,
        };
        if lesson.is_in_check() {
            lesson.queue_idea(cx);
        }
        // Nothing can be earned or left before the student has answered.
        let _ = lesson.set_exercise(true, cx);
        lesson.draw_bundles(cx);
        lesson
    }

    fn plan(&self) -> &LessonPlan {
        self.course.plan(self.at.lesson)
    }

    /// None in the check.
    fn step(&self) -> Option<&Step> {
        self.plan().steps.get(self.at.step)
    }

    pub fn progress(&self) -> Progress {
        Progress {
            at: self.at,
            last_begun: self.last_begun,
            steps: self.plan().steps.len(),
            won: self.score.run.won(),
            needed: self.plan().check.games.len(),
            lost: self.score.lost,
            shows_bundles: self.shows_bundles,
        }
    }

    /// What is asked while no game is on.
    pub fn question(&self) -> Question {
        match self.stage {
            Stage::At(Exercise::Judge(_)) => Question::CanYouWin,
            Stage::At(Exercise::ChooseSide(_)) => Question::GoFirst,
            Stage::At(Exercise::Traps(ref traps)) => Question::Traps(traps.clone()),
            Stage::At(Exercise::Write) => Question::Write,
            _ => Question::GoOn,
        }
    }

    /// The words of the step in hand. The check has none.
    pub fn prose(&self) -> Option<Arc<str>> {
        self.step().filter(|_| matches!(self.stage, Stage::At(_))).map(|step| step.say.clone())
    }

    pub fn position(&self) -> Option<&Position> {
        if let Stage::At(exercise) = &self.stage { Some(exercise.board()?.0) } else { None }
    }

    pub fn answer(&mut self, yes: bool, cx: &mut Context) -> Transition {
        let transition = match mem::replace(&mut self.stage, Stage::Resting) {
            Stage::At(Exercise::Judge(position)) => self.judge(position, yes, cx),
            Stage::At(Exercise::ChooseSide(start)) => {
                let side = if yes { Side::First } else { Side::Second };
                self.begin(Exercise::Play(start, side), cx)
            }
            _ if !yes => Transition::Leave,
            Stage::Before(exercise) => self.lead_up_to(exercise, cx),
            Stage::At(_) | Stage::Resting => self.set_exercise(false, cx),
        };
        self.draw_bundles(cx);
        transition
    }

    pub fn play(&mut self, play: Move, cx: &mut Context) -> Transition {
        let result = computer::play(Some(play), Strategy::Lesson, cx);
        self.draw_bundles(cx);
        self.follow_game(result, cx)
    }

    pub fn resign(&mut self, cx: &mut Context) -> Transition {
        let result = computer::forfeit(Reason::Resigned, cx);
        self.follow_game(result, cx)
    }

    /// The coach has just helped.
    pub fn note_help(&mut self, cx: &mut Context) {
        self.draw_bundles(cx);
        if self.is_in_check() && matches!(self.stage, Stage::At(_)) {
            self.score.note_help(cx);
        }
    }

    /// The student has gone back in the game.
    pub fn note_going_back(&mut self, cx: &mut Context) {
        self.note_help(cx);
        if matches!(self.stage, Stage::Resting) {
            cx.say(LessonEvent::Reopened { is_check: self.last_begun == self.plan().steps.len() });
        }
    }

    /// Tells an idea that was held back, if the coach is on again and the student is between two
    /// exercises. Anybody else gets it before their next one.
    pub fn catch_up_on_idea(&mut self, cx: &mut Context) -> Transition {
        let is_waiting = matches!(self.stage, Stage::Resting) && cx.live_game().is_none();
        if self.is_idea_held_back && cx.has_coach() && is_waiting {
            self.queue_idea(cx);
            return self.rest(cx);
        }
        Transition::Stay
    }

    /// Queues the idea. While the coach is off, the class is to find it, so it is held back.
    fn queue_idea(&mut self, cx: &Context) {
        self.is_idea_held_back = !cx.has_coach();
        if self.is_idea_held_back {
            self.queue(LessonEvent::IdeaHeldBack);
        } else {
            self.queue(LessonEvent::Prose(self.plan().idea.clone()));
        }
    }

    fn queue(&mut self, event: impl Into<Event>) {
        self.unread.push_back(event.into());
    }

    fn is_in_check(&self) -> bool {
        self.at.step == self.plan().steps.len()
    }

    fn explain(&self, subject: Subject) -> Event {
        let terms = match (self.shows_bundles, self.is_in_check()) {
            (_, true) if self.is_idea_held_back => Terms::Traps,
            (true, _) => Terms::Bundles,
            (false, true) => Terms::Rule,
            (false, false) => Terms::Traps,
        };
        LessonEvent::Explained(subject, terms).into()
    }

    fn draw_bundles(&self, cx: &mut Context) {
        for event in cx.out.events.iter_mut().filter(|_| self.shows_bundles) {
            if let Event::Board(position) = event {
                *event = LessonEvent::Bundles(position.clone()).into();
            }
        }
    }

    /// Goes on to the step in hand, or to the next game of the check.
    fn set_exercise(&mut self, is_first: bool, cx: &mut Context) -> Transition {
        if self.is_idea_held_back && cx.has_coach() {
            self.queue_idea(cx);
        }
        let course = self.course.clone();
        let LessonPlan { steps, check, .. } = course.plan(self.at.lesson);
        let Some(step) = steps.get(self.at.step) else {
            let (number, needed) = (self.score.run.won() + 1, check.games.len());
            let start = self.score.run.next_start(check, &mut cx.unseeded_dice);
            if number == 1 {
                self.queue(LessonEvent::Check { needed });
            }
            self.queue(LessonEvent::CheckGame { number, needed });
            let game = &check.games[number - 1];
            if let Some(say) = &game.say {
                self.queue(LessonEvent::Prose(say.clone()));
            }
            self.queue(Event::Intro(start.clone()));
            self.shows_bundles = game.shows_bundles;
            return self.lead_up_to(Exercise::ChooseSide(start), cx);
        };
        self.queue(LessonEvent::Step { number: self.at.step + 1, count: steps.len() });
        self.queue(LessonEvent::Prose(step.say.clone()));
        let before = steps[..self.at.step].last().and_then(|step| step.task.position());
        let is_known = |position: &&Position| {
            !is_first && before.is_some_and(|it| it.has_same_rules(position))
        };
        let new_rules = step.task.position().filter(|position| !is_known(position));
        self.unread.extend(new_rules.cloned().map(Event::Intro));
        self.shows_bundles = step.shows_bundles;
        let exercise = match &step.task {
            Task::Judge(_, position) => Exercise::Judge(position.clone()),
            Task::Play(position, side) => Exercise::Play(position.clone(), *side),
            Task::Traps(traps) => {
                self.queue(LessonEvent::Range(traps.clone()));
                Exercise::Traps(traps.clone())
            }
            Task::Write => Exercise::Write,
        };
        self.lead_up_to(exercise, cx)
    }

    /// Says what comes before the exercise, a screen at a time, and then begins it.
    fn lead_up_to(&mut self, exercise: Exercise, cx: &mut Context) -> Transition {
        cx.game = None;
        if (cx.pager)(&mut cx.out.events, &mut self.unread, exercise.board()) {
            return self.begin(exercise, cx);
        }
        self.stage = Stage::Before(exercise);
        Transition::Stay
    }

    fn begin(&mut self, exercise: Exercise, cx: &mut Context) -> Transition {
        let result = exercise.begin(cx);
        (self.stage, self.last_begun) = (Stage::At(exercise), self.at.step);
        self.follow_game(result, cx)
    }

    fn rest(&mut self, cx: &mut Context) -> Transition {
        self.stage = Stage::Resting;
        (cx.pager)(&mut cx.out.events, &mut self.unread, None);
        Transition::Stay
    }

    /// Moves on if the game is over. A game that was reopened during a rest changes nothing.
    fn follow_game(&mut self, result: Option<GameResult>, cx: &mut Context) -> Transition {
        let Some(result) = result else { return Transition::Stay };
        let is_set = matches!(self.stage, Stage::At(_));
        if is_set && matches!(self.step().map(|step| &step.task), Some(Task::Traps(_))) {
            return self.after_counterexample(cx);
        }
        let why_lost = if result == GameResult::Won { None } else { exercise::why_lost(cx) };
        cx.out.events.extend(why_lost.clone().map(|subject| self.explain(subject)));
        computer::offer_review(Some(result), cx);
        match (is_set, self.is_in_check()) {
            (false, _) => Transition::Stay,
            (true, true) => self.count_game(result == GameResult::Won, cx),
            (true, false) => self.after_game(why_lost, cx),
        }
    }

    fn count_game(&mut self, is_won: bool, cx: &mut Context) -> Transition {
        let mark = Mark::Lesson(self.at.lesson);
        if !self.score.count(is_won, mark, &self.course.plan(self.at.lesson).check, cx) {
            return self.rest(cx);
        }
        cx.say(LessonEvent::Passed { mark, is_last: self.at.lesson == self.course.count() });
        Transition::Earn(mark)
    }
}

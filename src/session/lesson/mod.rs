//! Takes a student through a lesson: its steps, the idea, and the check.
//!
//! Each step, and each game of the check, is an [`Exercise`] with some words before it. The words
//! are queued, and come a screen at a time. This file has that cycle, which [`Stage`] describes.
//! `steps.rs` and `check.rs` pose the exercises, and say what follows each answer.

mod check;
mod exercise;
mod score;
mod steps;

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;

use self::exercise::Exercise;
use self::score::CheckScore;
use super::computer::{self, GameResult, Strategy};
use super::context::Context;
use super::mode::Transition;
use crate::course::{Bookmark, Course, LessonPlan, Progress, Step, Task};
use crate::game::{Move, Position, Reason, Side};
use crate::message::{Event, LessonEvent, Question, Subject, TaughtTerms};

/// The client's function that decides how much of a lesson comes at once.
///
/// It moves what the client has room for from `unread` to `reply`. It returns true if that was all,
/// and there is room to begin the exercise too, whose board and side it is given.
pub type Pager = fn(
    reply: &mut Vec<Event>,
    unread: &mut VecDeque<Event>,
    exercise: Option<(&Position, Side)>,
) -> bool;

/// The mode of a student who takes a lesson.
pub struct Lesson {
    course: Arc<Course>,
    /// The lesson and its present step. The step after the last is the check.
    at: Bookmark,
    /// The step whose exercise was last begun. Its game can be reopened after the step is done.
    last_begun: usize,
    stage: Stage,
    /// What is still to be said, when the client has room for it.
    unread: VecDeque<Event>,
    /// The positions of this step that were judged wrongly.
    misjudged: Vec<Position>,
    score: CheckScore,
    /// Whether the heaps of the present exercise are drawn in bundles of 8, 4, 2 and 1.
    shows_bundles: bool,
    /// Whether the idea was due while the coach was off, and has not been told since.
    is_idea_held_back: bool,
}

/// Where the student is in the cycle of reading, doing an exercise, and resting.
enum Stage {
    /// The student has more to read before this exercise. Each yes shows another screen, and the
    /// last screen leads to `At`.
    Before(Exercise),
    /// The student is doing this exercise. Its end leads to `Resting`, or straight to the next.
    At(Exercise),
    /// The student is between exercises, with time to read and to review. A yes poses the next.
    Resting,
}

impl Lesson {
    /// Starts a lesson at this step. The lesson must be one of the course's, and any step past its
    /// last is the check. `had_got_further` tells the student that they are starting over.
    pub fn start(at: Bookmark, had_got_further: bool, cx: &mut Context) -> Self {
        let course = cx.defaults.course.clone();
        let number = at.lesson;
        let plan = course.plan(number);
        let step = at.step.min(plan.steps.len());

        cx.say(LessonEvent::Began {
            number,
            count: course.lesson_count(),
            title: plan.title.clone(),
        });
        if step > 0 {
            cx.say(LessonEvent::Resumed(number));
        }
        if had_got_further {
            cx.say(LessonEvent::Restarted(number));
        }

        let mut lesson = Self {
            score: CheckScore::new(&plan.check, cx),
            course,
            at: Bookmark { lesson: number, step },
            last_begun: step,
            stage: Stage::Resting,
            unread: VecDeque::new(),
            misjudged: Vec::new(),
            shows_bundles: false,
            is_idea_held_back: false,
        };
        // The transition is ignored: nothing can be earned or left before the student has answered.
        let _ = if lesson.is_in_check() {
            lesson.queue_idea(cx);
            lesson.pose_check_game(cx)
        } else {
            // The student has seen no earlier step, and so none of its rules.
            lesson.pose_step(None, cx)
        };
        lesson.redraw_boards_as_bundles(cx);
        lesson
    }

    fn plan(&self) -> &LessonPlan {
        self.course.plan(self.at.lesson)
    }

    /// Returns the present step, or `None` in the check.
    fn step(&self) -> Option<&Step> {
        self.plan().steps.get(self.at.step)
    }

    fn is_in_check(&self) -> bool {
        self.at.step == self.plan().steps.len()
    }

    fn is_at_exercise(&self) -> bool {
        matches!(self.stage, Stage::At(_))
    }

    /// Returns how far the student has got, in the steps and in the check.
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

    /// Returns what is asked while no game is on.
    pub fn question(&self) -> Question {
        match &self.stage {
            Stage::At(Exercise::Judge(_)) => Question::CanYouWin,
            Stage::At(Exercise::ChooseSide(_)) => Question::GoFirst,
            Stage::At(Exercise::Traps(traps)) => Question::Traps(traps.clone()),
            Stage::At(Exercise::Write) => Question::Write,
            _ => Question::GoOn,
        }
    }

    /// Returns the words of the step whose exercise the student is doing. The check has none.
    pub fn prose(&self) -> Option<Arc<str>> {
        if !self.is_at_exercise() {
            return None;
        }
        Some(self.step()?.say.clone())
    }

    /// Returns the position that the student's exercise began with, if it has one.
    pub fn position(&self) -> Option<&Position> {
        let Stage::At(exercise) = &self.stage else { return None };
        let (position, _side) = exercise.board()?;
        Some(position)
    }

    /// Takes a yes or a no: about who can win, about going first, or about going on.
    pub fn answer(&mut self, yes: bool, cx: &mut Context) -> Transition {
        let transition = match mem::replace(&mut self.stage, Stage::Resting) {
            Stage::At(Exercise::Judge(position)) => self.judge(position, yes, cx),
            Stage::At(Exercise::ChooseSide(start)) => {
                let side = if yes { Side::First } else { Side::Second };
                self.begin(Exercise::Play(start, side), cx)
            }
            // At any other stage, the question was whether to go on.
            _ if !yes => Transition::Leave,
            Stage::Before(exercise) => self.lead_up_to(exercise, cx),
            Stage::At(_) | Stage::Resting => self.pose_next_exercise(cx),
        };
        self.redraw_boards_as_bundles(cx);
        transition
    }

    /// Plays the student's legal move and the computer's reply, and moves on if that ends the game.
    pub fn play(&mut self, play: Move, cx: &mut Context) -> Transition {
        let result = computer::play(Some(play), Strategy::Lesson, cx);
        self.redraw_boards_as_bundles(cx);
        self.move_on_if_over(result, cx)
    }

    /// Ends the game as the student's loss, and moves on.
    pub fn resign(&mut self, cx: &mut Context) -> Transition {
        let result = computer::forfeit(Reason::Resigned, cx);
        self.move_on_if_over(result, cx)
    }

    /// Records that the coach has just helped, after which a game of the check does not count.
    pub fn record_help(&mut self, cx: &mut Context) {
        self.redraw_boards_as_bundles(cx);
        if self.is_in_check() && self.is_at_exercise() {
            self.score.record_help(cx);
        }
    }

    /// Records that the student has gone back in the game, which counts as help.
    pub fn record_going_back(&mut self, cx: &mut Context) {
        self.record_help(cx);
        // A student who is resting has gone back into a game that was over.
        if matches!(self.stage, Stage::Resting) {
            cx.say(LessonEvent::Reopened { is_check: self.last_begun == self.plan().steps.len() });
        }
    }

    /// Tells an idea that was held back, if the coach is on again and the student is between two
    /// exercises. A student who is not gets the idea when their next exercise is posed.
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

    /// Adds to what is said when the client has room for it.
    fn queue(&mut self, event: impl Into<Event>) {
        self.unread.push_back(event.into());
    }

    /// Returns the explanation of a position or a loss, in terms that the student has met so far.
    fn explanation(&self, subject: Subject) -> Event {
        // The idea gives the rule, and comes before the check unless it is held back. Then even a
        // check that shows bundles must not give the rule away.
        let terms = if self.is_in_check() && self.is_idea_held_back {
            TaughtTerms::Traps
        } else if self.shows_bundles {
            TaughtTerms::Bundles
        } else if self.is_in_check() {
            TaughtTerms::Rule
        } else {
            TaughtTerms::Traps
        };
        LessonEvent::Explained(subject, terms).into()
    }

    /// Replaces each board in the reply so far with one in bundles, if the exercise shows those.
    fn redraw_boards_as_bundles(&self, cx: &mut Context) {
        if !self.shows_bundles {
            return;
        }
        for event in &mut cx.out.events {
            if let Event::Board(position) = event {
                *event = LessonEvent::Bundles(position.clone()).into();
            }
        }
    }

    /// Goes on to the present step, or to the next game of the check.
    fn pose_next_exercise(&mut self, cx: &mut Context) -> Transition {
        if self.is_idea_held_back && cx.has_coach() {
            self.queue_idea(cx);
        }
        if self.is_in_check() {
            return self.pose_check_game(cx);
        }
        let course = self.course.clone();
        let earlier_steps = &course.plan(self.at.lesson).steps[..self.at.step];
        self.pose_step(earlier_steps.last(), cx)
    }

    /// Says what comes before the exercise, a screen at a time, and then begins it.
    fn lead_up_to(&mut self, exercise: Exercise, cx: &mut Context) -> Transition {
        cx.game = None;
        let has_room = (cx.pager)(&mut cx.out.events, &mut self.unread, exercise.board());
        if has_room {
            return self.begin(exercise, cx);
        }
        self.stage = Stage::Before(exercise);
        Transition::Stay
    }

    /// Puts the exercise before the student.
    fn begin(&mut self, exercise: Exercise, cx: &mut Context) -> Transition {
        let result = exercise.begin(cx);
        self.stage = Stage::At(exercise);
        self.last_begun = self.at.step;
        self.move_on_if_over(result, cx)
    }

    /// Says as much of what is queued as the client has room for, and waits for a yes.
    fn rest(&mut self, cx: &mut Context) -> Transition {
        self.stage = Stage::Resting;
        (cx.pager)(&mut cx.out.events, &mut self.unread, None);
        Transition::Stay
    }

    /// Explains a loss and moves on, if the game has a result.
    fn move_on_if_over(&mut self, result: Option<GameResult>, cx: &mut Context) -> Transition {
        let Some(result) = result else { return Transition::Stay };
        // A step that asks for traps has a game only to show that the student's list is wrong.
        let asks_for_traps = self.step().is_some_and(|step| matches!(step.task, Task::Traps(_)));
        if self.is_at_exercise() && asks_for_traps {
            return self.after_counterexample(cx);
        }

        let is_won = result == GameResult::Won;
        let why_lost = if is_won { None } else { exercise::why_lost(cx) };
        if let Some(subject) = &why_lost {
            cx.say(self.explanation(subject.clone()));
        }
        computer::offer_review(Some(result), cx);

        if !self.is_at_exercise() {
            // The game was reopened during a rest, so it changes nothing.
            Transition::Stay
        } else if self.is_in_check() {
            self.after_check_game(is_won, cx)
        } else {
            self.after_step_game(why_lost, cx)
        }
    }
}

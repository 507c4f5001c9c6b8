//! The steps of a lesson: posing each kind, and what follows its answer.

use std::sync::Arc;

use super::exercise::Exercise;
use super::{Lesson, Stage};
use crate::course::{Counterexample, Step, Task, Traps, another_to_judge, fits_in_bundles};
use crate::game::{Position, Side};
use crate::lobby::{Answer, TryResult};
use crate::message::{Event, LessonEvent, Refusal, Subject};
use crate::session::context::Context;
use crate::session::mode::Transition;

/// How many wrong answers one step takes. The lesson then goes on, as the idea is still to come.
const MAX_MISJUDGED: usize = 3;

impl Lesson {
    /// Queues the words of the present step, and leads up to its exercise. The game's rules are
    /// told too, unless they are those of `step_before`, which the student has just done.
    pub(super) fn pose_step(&mut self, step_before: Option<&Step>, cx: &mut Context) -> Transition {
        let course = self.course.clone();
        let steps = &course.plan(self.at.lesson).steps;
        let step = &steps[self.at.step];
        self.queue(LessonEvent::Step { number: self.at.step + 1, count: steps.len() });
        self.queue(LessonEvent::Prose(step.say.clone()));

        let position_before = step_before.and_then(|before| before.task.position());
        if let Some(position) = step.task.position()
            && !position_before.is_some_and(|before| before.has_same_rules(position))
        {
            self.queue(Event::Intro(position.clone()));
        }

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

    /// Judges the student's answer to whether they can win this position. A wrong answer is
    /// followed by another position of the same kind, unless there have been enough.
    pub(super) fn judge(
        &mut self,
        position: Position,
        can_win: bool,
        cx: &mut Context,
    ) -> Transition {
        let course = self.course.clone();
        let step = &course.plan(self.at.lesson).steps[self.at.step];
        let is_right = can_win == position.mover_wins();
        let answer = Answer::YesOrNo(position.clone(), can_win);
        self.count_answer(if is_right { Vec::new() } else { vec![answer] }, cx);
        cx.say(LessonEvent::Judged { right: is_right });

        // The lesson's own reason fits only the step's first position. Later ones were drawn.
        if self.misjudged.is_empty() {
            self.queue_reason();
        } else {
            self.queue(self.explanation(Subject::Verdict(position.clone())));
        }

        if !is_right {
            self.misjudged.push(position);
            if self.misjudged.len() < MAX_MISJUDGED
                && let Task::Judge(setup, first) = &step.task
                && let Some(another) =
                    another_to_judge(setup, first, &self.misjudged, &mut cx.unseeded_dice)
            {
                self.queue(LessonEvent::Another);
                self.shows_bundles = step.shows_bundles && fits_in_bundles(&another);
                return self.lead_up_to(Exercise::Judge(another), cx);
            }
        }
        self.finish_step(cx);
        self.go_on_after_step(cx)
    }

    /// Finishes a step that was a game. `why_lost` is `None` if the student has won.
    pub(super) fn after_step_game(
        &mut self,
        why_lost: Option<Subject>,
        cx: &mut Context,
    ) -> Transition {
        match why_lost {
            None => self.count_answer(Vec::new(), cx),
            Some(Subject::LosingMove(mistake)) if let Some(play) = mistake.played => {
                self.count_answer(vec![Answer::Move(mistake.position, play)], cx);
            }
            // Giving up is no wrong answer that others could share.
            Some(_) => {}
        }
        self.queue_reason();
        self.finish_step(cx);
        self.rest(cx)
    }

    /// Judges the student's list of traps. After a wrong list they play the simplest position that
    /// it has wrong, on the side that they thought would win.
    pub fn list_traps(
        &mut self,
        traps: Traps,
        numbers: &[u64],
        cx: &mut Context,
    ) -> Result<Transition, Refusal> {
        let wrong = traps.counterexamples(numbers).map_err(Refusal::BadList)?;
        let answers =
            wrong.iter().map(|example| Answer::Listed(example.position.clone(), example.is_listed));
        self.count_answer(answers.collect(), cx);
        cx.say(LessonEvent::Judged { right: wrong.is_empty() });

        let transition = match wrong.into_iter().next() {
            Some(Counterexample { position, is_listed }) => {
                self.misjudged.push(position.clone());
                self.queue(LessonEvent::Counterexample(position.clone(), is_listed));
                // To call a position a trap is to say that whoever moves second wins.
                let side = if is_listed { Side::Second } else { Side::First };
                self.lead_up_to(Exercise::Play(position, side), cx)
            }
            None => {
                self.queue_reason();
                self.finish_step(cx);
                self.go_on_after_step(cx)
            }
        };
        self.redraw_boards_as_bundles(cx);
        Ok(transition)
    }

    /// Explains the position that was played out after a wrong list of traps. The list is then
    /// asked for again, unless it has been tried often enough, in which case the traps are told.
    pub(super) fn after_counterexample(&mut self, cx: &mut Context) -> Transition {
        if let Some(position) = self.misjudged.last() {
            cx.say(self.explanation(Subject::Verdict(position.clone())));
        }
        if self.misjudged.len() >= MAX_MISJUDGED
            && let Some(Task::Traps(traps)) = self.step().map(|step| &step.task)
        {
            self.queue(LessonEvent::Solution(traps.solution()));
            self.queue_reason();
            self.finish_step(cx);
        }
        self.rest(cx)
    }

    /// Takes the rule in the student's own words, and passes it to the lobby for the teacher.
    /// `None` skips the step. A text with the teacher's key in it is refused, as it may be shown to
    /// all.
    pub fn write_rule(
        &mut self,
        text: Option<Arc<str>>,
        cx: &mut Context,
    ) -> Result<Transition, Refusal> {
        if let Some(text) = &text {
            if cx.defaults.teacher_key.is_some_and(|key| key.appears_in(text)) {
                return Err(Refusal::StrayKey);
            }
            if let Some(member) = &cx.member {
                member.record_written_answer(self.at, text.clone(), cx.now);
            }
        }

        self.queue_reason();
        if let Some(text) = &text {
            self.queue(LessonEvent::OwnWords(text.clone()));
        }
        self.finish_step(cx);
        // The student's words are followed by the idea. After the last step that is queued already.
        if text.is_some() && !self.is_in_check() {
            self.queue_idea(cx);
        }
        Ok(self.rest(cx))
    }

    /// Counts an answer in the teacher's figures. `wrong` has all that was wrong in it, and is
    /// empty for a right answer.
    fn count_answer(&self, wrong: Vec<Answer>, cx: &Context) {
        cx.record_try(TryResult::Step(self.at, wrong));
    }

    /// Queues the words that the lesson has for after the present step's answer.
    fn queue_reason(&mut self) {
        if let Some(step) = self.step() {
            self.queue(LessonEvent::Prose(step.reason.clone()));
        }
    }

    /// Moves the student's place on by one step, and queues the idea after the last.
    fn finish_step(&mut self, cx: &Context) {
        self.misjudged.clear();
        self.stage = Stage::Resting;
        self.at.step += 1;
        if self.is_in_check() {
            self.queue_idea(cx);
        }
    }

    /// Poses the next step at once. The check instead waits until the idea has been read.
    fn go_on_after_step(&mut self, cx: &mut Context) -> Transition {
        if self.is_in_check() { self.rest(cx) } else { self.pose_next_exercise(cx) }
    }
}

//! What follows an answer in each kind of step.

use std::sync::Arc;

use super::exercise::Exercise;
use super::{Lesson, Stage};
use crate::course::{Task, Traps, another_to_judge, fits_in_bundles};
use crate::game::{Position, Side};
use crate::lobby::{Answer, TryResult};
use crate::message::{LessonEvent, Refusal, Subject};
use crate::session::context::{Context, Transition};

/// After this many wrong answers in one step the lesson goes on, as the idea is still to come.
const MAX_MISJUDGED: usize = 3;

impl Lesson {
    pub(super) fn judge(
        &mut self,
        position: Position,
        can_win: bool,
        cx: &mut Context,
    ) -> Transition {
        let course = self.course.clone();
        let step = &course.plan(self.at.lesson).steps[self.at.step];
        let right = can_win == position.mover_wins();
        let answer = Answer::YesOrNo(position.clone(), can_win);
        self.count_answer(if right { Vec::new() } else { vec![answer] }, cx);
        cx.say(LessonEvent::Judged { right });
        match self.misjudged.is_empty() {
            true => self.queue_reason(),
            false => self.queue(self.explain(Subject::Verdict(position.clone()))),
        }
        self.misjudged.push(position);
        if !right
            && self.misjudged.len() < MAX_MISJUDGED
            && let Task::Judge(setup, first) = &step.task
            && let Some(another) =
                another_to_judge(setup, first, &self.misjudged, &mut cx.unseeded_dice)
        {
            self.queue(LessonEvent::Another);
            self.shows_bundles = step.shows_bundles && fits_in_bundles(&another);
            return self.lead_up_to(Exercise::Judge(another), cx);
        }
        self.finish_step(cx);
        self.go_on(cx)
    }

    /// A game that was a step is over. Giving up is no wrong answer that others could share.
    pub(super) fn after_game(&mut self, why_lost: Option<Subject>, cx: &mut Context) -> Transition {
        match why_lost {
            None => self.count_answer(Vec::new(), cx),
            Some(Subject::LosingMove(mistake)) if let Some(play) = mistake.played => {
                self.count_answer(vec![Answer::Move(mistake.position, play)], cx);
            }
            Some(_) => {}
        }
        self.queue_reason();
        self.finish_step(cx);
        self.rest(cx)
    }

    /// After a wrong list, the student takes the side that they thought would win.
    pub fn list_traps(
        &mut self,
        traps: Traps,
        numbers: &[u64],
        cx: &mut Context,
    ) -> Result<Transition, Refusal> {
        let wrong = traps.counterexamples(numbers).map_err(Refusal::BadList)?;
        let answers =
            wrong.iter().map(|(position, listed)| Answer::Listed(position.clone(), *listed));
        self.count_answer(answers.collect(), cx);
        cx.say(LessonEvent::Judged { right: wrong.is_empty() });
        let transition = match wrong.into_iter().next() {
            Some((position, is_listed)) => {
                self.misjudged.push(position.clone());
                self.queue(LessonEvent::Counterexample(position.clone(), is_listed));
                let side = if is_listed { Side::Second } else { Side::First };
                self.lead_up_to(Exercise::Play(position, side), cx)
            }
            None => {
                self.queue_reason();
                self.finish_step(cx);
                self.go_on(cx)
            }
        };
        self.draw_bundles(cx);
        Ok(transition)
    }

    /// The step is asked again, unless that has been tried often enough.
    pub(super) fn after_counterexample(&mut self, cx: &mut Context) -> Transition {
        let verdict = self.misjudged.last().cloned().map(Subject::Verdict);
        cx.out.events.extend(verdict.map(|subject| self.explain(subject)));
        if self.misjudged.len() >= MAX_MISJUDGED
            && let Some(Task::Traps(traps)) = self.step().map(|step| &step.task)
        {
            self.queue(LessonEvent::Solution(traps.solution()));
            self.queue_reason();
            self.finish_step(cx);
        }
        self.rest(cx)
    }

    /// None skips the step.
    pub fn write(
        &mut self,
        text: Option<Arc<str>>,
        cx: &mut Context,
    ) -> Result<Transition, Refusal> {
        if let Some(text) = &text {
            if cx.defaults.teacher_key.is_some_and(|key| key.appears_in(text)) {
                return Err(Refusal::StrayKey);
            }
            cx.member.iter().for_each(|member| member.write(self.at, text.clone(), cx.now));
        }
        self.queue_reason();
        self.unread.extend(text.clone().map(|text| LessonEvent::OwnWords(text).into()));
        self.finish_step(cx);
        if text.is_some() && !self.is_in_check() {
            self.queue_idea(cx);
        }
        Ok(self.rest(cx))
    }

    /// Counts an answer in the teacher's figures, given all that was wrong in it.
    fn count_answer(&self, wrong: Vec<Answer>, cx: &Context) {
        cx.record_try(TryResult::Step(self.at, wrong));
    }

    fn queue_reason(&mut self) {
        self.unread.extend(self.step().map(|step| LessonEvent::Prose(step.reason.clone()).into()));
    }

    /// After the last step comes the idea.
    fn finish_step(&mut self, cx: &Context) {
        self.misjudged.clear();
        (self.stage, self.at.step) = (Stage::Resting, self.at.step + 1);
        if self.is_in_check() {
            self.queue_idea(cx);
        }
    }

    /// The next step follows at once, but the check waits until the idea has been read.
    fn go_on(&mut self, cx: &mut Context) -> Transition {
        if self.is_in_check() { self.rest(cx) } else { self.set_exercise(false, cx) }
    }
}

//! Starts the modes that need nobody else: a game at this screen, practice, a lesson and an exam.
//!
//! Whatever can be refused is checked before the old mode is stopped, so a refusal costs no game.

use crate::course::{Bookmark, Mark, Skill, Topic, Work};
use crate::game::{BySide, Position, Setup};
use crate::lobby::TryResult;
use crate::message::{Event, LessonEvent, Refusal};
use crate::session::exam::Examination;
use crate::session::lesson::Lesson;
use crate::session::practice::Practice;
use crate::session::solo::Solo;
use crate::session::together::Together;
use crate::session::{Mode, Session};

impl Session {
    /// Starts a game against the computer. A greeting comes between the rules and the game.
    pub(in crate::session) fn start_solo(
        &mut self,
        setup: Setup,
        greeting: Option<Event>,
    ) -> Result<(), Refusal> {
        let solo = Solo::new(setup);
        let start = solo.draw_start(&mut self.cx)?;

        self.stop();
        self.cx.say(Event::Intro(start.position().clone()));
        if let Some(greeting) = greeting {
            self.cx.say(greeting);
        }
        solo.begin(start, &mut self.cx);
        self.mode = Mode::Solo(solo);
        Ok(())
    }

    /// Starts a game for two at this screen. They keep their score when they change the game.
    ///
    /// The first game begins at `start` if that is given. A position can say what a setup cannot:
    /// how far a counting game has come.
    pub(in crate::session) fn start_together(
        &mut self,
        setup: Option<Setup>,
        start: Option<Position>,
    ) -> Result<(), Refusal> {
        if self.cx.is_bot {
            return Err(Refusal::OnlyForPeople);
        }
        self.check_not_playing_classmate()?;
        let setup = setup.unwrap_or_else(|| self.cx.defaults.game.clone());
        let start = match start {
            Some(start) => start,
            None => Together::draw_start(&setup, &mut self.cx)?,
        };
        let wins = match &self.mode {
            Mode::Together(before) => before.wins,
            _ => BySide::default(),
        };

        self.stop();
        self.cx.say(Event::Intro(start.clone()));
        let mut together = Together { setup, wins };
        together.begin(start, &mut self.cx);
        self.mode = Mode::Together(Box::new(together));
        Ok(())
    }

    /// Starts practice in this game, or else in a mix of the lessons' games.
    pub(super) fn start_practice(&mut self, setup: Option<Setup>) -> Result<(), Refusal> {
        self.check_not_playing_classmate()?;
        let work = self.account.work();
        let topics = match setup {
            Some(setup) => vec![Topic::from_setup(setup)],
            None => self.topics_of_passed_lessons(&work),
        };

        self.stop();
        let practice = Practice::start(topics, work.skill.unwrap_or(Skill::AT_FIRST), &mut self.cx);
        self.mode = Mode::Practice(Box::new(practice));
        Ok(())
    }

    /// Returns the games in the checks of the lessons that are passed, or else in that of lesson 1.
    fn topics_of_passed_lessons(&self, work: &Work) -> Vec<Topic> {
        let course = &self.cx.defaults.course;
        let mut lessons: Vec<usize> =
            (1..=course.lesson_count()).filter(|&lesson| has_passed(work, lesson)).collect();
        if lessons.is_empty() {
            lessons.push(1);
        }
        let games = lessons.into_iter().flat_map(|lesson| &course.plan(lesson).check.games);
        games.map(|game| game.topic()).collect()
    }

    /// Starts the lesson of this number at its first step.
    pub(in crate::session) fn start_lesson(&mut self, lesson: usize) -> Result<(), Refusal> {
        self.check_may_take_lesson(Some(lesson))?;
        self.open_lesson(Bookmark { lesson, step: 0 });
        Ok(())
    }

    /// Goes back to the step that a page was at before the server restarted.
    pub(in crate::session) fn reopen_lesson(&mut self, at: Bookmark) -> Result<(), Refusal> {
        self.check_may_take_lesson(Some(at.lesson))?;
        self.open_lesson(at);
        Ok(())
    }

    /// Goes on with the lesson of this number, or else with the one that is due.
    pub(super) fn continue_lesson(&mut self, number: Option<usize>) -> Result<(), Refusal> {
        self.check_may_take_lesson(number)?;
        match self.place_to_continue(number) {
            Some(at) => self.open_lesson(at),
            None => self.cx.say(LessonEvent::AllPassed),
        }
        Ok(())
    }

    /// Returns where the student goes on in the lesson of this number. Without a number, that is in
    /// the unfinished lesson last worked on, or else in the first not yet passed, if any is left.
    fn place_to_continue(&self, number: Option<usize>) -> Option<Bookmark> {
        let work = self.account.work();
        if let Some(lesson) = number {
            let bookmark = work.unfinished().rfind(|at| at.lesson == lesson);
            return Some(bookmark.unwrap_or(Bookmark { lesson, step: 0 }));
        }

        let mut lessons = 1..=self.cx.defaults.course.lesson_count();
        if let Some(bookmark) = work.unfinished().rfind(|at| lessons.contains(&at.lesson)) {
            return Some(bookmark);
        }
        let lesson = lessons.find(|&lesson| !has_passed(&work, lesson))?;
        Some(Bookmark { lesson, step: 0 })
    }

    /// Refuses a number past the last lesson, a bot, and anybody in a game with a classmate.
    fn check_may_take_lesson(&self, number: Option<usize>) -> Result<(), Refusal> {
        let count = self.cx.defaults.course.lesson_count();
        if number.is_some_and(|number| number > count) {
            return Err(Refusal::NoSuchLesson { count });
        }
        if self.cx.is_bot {
            return Err(Refusal::LessonsAreForPeople);
        }
        Ok(self.check_not_playing_classmate()?)
    }

    /// Starts a lesson at this step, and bookmarks it.
    fn open_lesson(&mut self, at: Bookmark) {
        self.stop();
        let work = self.account.work();
        let had_got_further =
            work.unfinished().any(|other| other.lesson == at.lesson && other.step > at.step);

        let lesson = Lesson::start(at, had_got_further, &mut self.cx);
        self.account.set_bookmark(lesson.progress().at, &mut self.cx);
        self.mode = Mode::Lesson(Box::new(lesson));
        self.cx.record_try(TryResult::Began);
        self.account.warn_unless_saving(&mut self.cx);
    }

    /// Starts an exam on this game.
    pub(in crate::session) fn start_exam(&mut self, setup: Setup) -> Result<(), Refusal> {
        self.check_not_playing_classmate()?;
        self.stop();
        self.mode = Mode::Exam(Box::new(Examination::start(setup, &mut self.cx)));
        self.account.warn_unless_saving(&mut self.cx);
        Ok(())
    }
}

/// Whether the work has the mark for this lesson.
fn has_passed(work: &Work, lesson: usize) -> bool {
    work.marks.contains_key(&Mark::Lesson(lesson))
}

//! The check that ends a lesson: posing each of its games, and what follows one.

use super::Lesson;
use super::exercise::Exercise;
use crate::course::Mark;
use crate::message::{Event, LessonEvent};
use crate::session::context::Context;
use crate::session::mode::Transition;

impl Lesson {
    /// Draws the start of the check's next game, and leads up to the choice of a side.
    pub(super) fn pose_check_game(&mut self, cx: &mut Context) -> Transition {
        let course = self.course.clone();
        let check = &course.plan(self.at.lesson).check;
        let won = self.score.run.won();
        let needed = check.games.len();
        let start = self.score.run.next_start(check, &mut cx.unseeded_dice);

        if won == 0 {
            self.queue(LessonEvent::Check { needed });
        }
        self.queue(LessonEvent::CheckGame { number: won + 1, needed });
        let game = &check.games[won];
        if let Some(prose) = &game.say {
            self.queue(LessonEvent::Prose(prose.clone()));
        }
        self.queue(Event::Intro(start.clone()));

        self.shows_bundles = game.shows_bundles;
        self.lead_up_to(Exercise::ChooseSide(start), cx)
    }

    /// Counts a game of the check. It earns the lesson's mark if it was the last one needed.
    pub(super) fn after_check_game(&mut self, is_won: bool, cx: &mut Context) -> Transition {
        let mark = Mark::Lesson(self.at.lesson);
        let check = &self.course.plan(self.at.lesson).check;
        let is_passed = self.score.count_game(is_won, mark, check, cx);
        if !is_passed {
            return self.rest(cx);
        }
        cx.say(LessonEvent::Passed { mark, is_last: self.at.lesson == self.course.lesson_count() });
        Transition::Earn(mark)
    }
}

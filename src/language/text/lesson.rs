//! Lessons.

use crate::message::LessonEvent;

pub fn render(event: &LessonEvent) -> String {
    match event {
        LessonEvent::Began { number, count, title } => {
            format!("Lesson {number} of {count}: {title}")
        }
        LessonEvent::Prose(prose) => prose.trim_end().to_owned(),
        LessonEvent::Judged { right: true } => "Right.".into(),
        LessonEvent::Judged { right: false } => "Not quite.".into(),
        LessonEvent::Bundles(position) => super::board::draw(position),
        LessonEvent::Check => {
            "The check: beat the perfect computer twice running, without hint, why, solve, undo or \
             retry. You choose who starts."
                .to_owned()
        }
        LessonEvent::OneToGo => "That is one won, and one to go.".into(),
        LessonEvent::Lost { by_choice_of_side: true } => {
            "It was lost when you chose who starts. The check starts again.".into()
        }
        LessonEvent::Lost { .. } => "The check starts again.".into(),
        LessonEvent::NotCounted => {
            "That game had help, so it does not count, and the check starts again.".into()
        }
        LessonEvent::Passed { mark, is_last: true } => {
            format!("You passed, and earned the mark {mark}!")
        }
        LessonEvent::Passed { mark, .. } => {
            format!("You passed, and earned the mark {mark}! Type lesson for the next.")
        }
        LessonEvent::AllPassed => {
            "You have passed every lesson. To repeat one, type its number too: lesson 1".into()
        }
    }
}

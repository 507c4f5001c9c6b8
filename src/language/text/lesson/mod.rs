//! Lessons.

mod bundles;
mod traps;

use crate::message::LessonEvent;

pub fn render(event: &LessonEvent) -> String {
    match event {
        LessonEvent::Began { number, count, title } => {
            format!("Lesson {number} of {count}: {title}")
        }
        LessonEvent::Resumed(number) => {
            format!("You go on where you left. Type lesson {number} to start it over.")
        }
        LessonEvent::Step { number, count } => format!("Step {number} of {count}."),
        LessonEvent::Prose(prose) => prose.to_string(),
        LessonEvent::Bundles(position) => bundles::draw(position),
        LessonEvent::Judged { right: true } => "Right.".into(),
        LessonEvent::Judged { right: false } => "Not quite.".into(),
        LessonEvent::Another => "Here is another one to judge.".into(),
        LessonEvent::Explained(subject, terms) => traps::explain(subject, *terms),
        LessonEvent::Check { needed } => format!(
            "The check: beat the perfect computer {needed} times in a row, without help such as \
             hint or undo. You choose who starts, and only one choice can win."
        ),
        LessonEvent::CheckGame { number, needed } => format!("Game {number} of {needed}."),
        LessonEvent::Won { won, to_go } => format!("That is {won} won, and {to_go} to go."),
        LessonEvent::CheckStartsAgain => "The check starts again.".into(),
        LessonEvent::WillNotCount => {
            "That is help, so this game will not count. Play it out for practice.".into()
        }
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
            "You have passed every lesson. Type lesson 1 to repeat the first.".into()
        }
    }
}

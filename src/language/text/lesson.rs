//! The words that a lesson says besides the text of its file.

use super::board;
use super::phrase::{Client, heaps, joined, letter};
use super::why::traps;
use crate::course::Traps;
use crate::game::{Numbers, Position};
use crate::language::spans::{Spans, advice, advice_with, command, spans};
use crate::message::LessonEvent;

/// Returns the words for something that has happened in a lesson.
pub fn render(event: &LessonEvent, client: Client) -> Spans {
    match event {
        LessonEvent::Began { number, count, title } => {
            format!("Lesson {number} of {count}: {title}").into()
        }
        LessonEvent::Resumed(number) => {
            spans![
                "You go on where you left. ",
                advice_with("lesson", number),
                " to start it over."
            ]
        }
        LessonEvent::Restarted(number) => spans![
            "You had got further. ",
            advice_with("lesson", format!("{number} continue")),
            " to go on there."
        ],
        LessonEvent::Step { number, count } => format!("Step {number} of {count}.").into(),
        LessonEvent::Prose(prose) => (**prose).into(),
        LessonEvent::Bundles(position) => board::draw_bundles(position).into(),
        LessonEvent::Judged { right: true } => "Right.".into(),
        LessonEvent::Judged { right: false } => "Not quite.".into(),
        LessonEvent::Another => "Here is another one to judge.".into(),
        LessonEvent::Range(traps) => range(traps).into(),
        LessonEvent::Counterexample(position, is_listed) => {
            counterexample(position, *is_listed).into()
        }
        LessonEvent::Solution(traps) if traps.is_empty() => "None of them is a trap.".into(),
        LessonEvent::Solution(traps) => {
            let each = traps.iter().map(|trap| Numbers::spaces(trap.heaps()));
            format!("The traps are {}.", joined(each, ", ")).into()
        }
        LessonEvent::OwnWords(text) => format!("You wrote: {text}").into(),
        LessonEvent::IdeaHeldBack => {
            "The lesson's idea is held back until your teacher turns the coach on again.".into()
        }
        LessonEvent::Explained(subject, terms) => traps::explain(subject, *terms, client).into(),
        LessonEvent::Check { needed } => format!(
            "The check: beat the perfect computer {needed} times in a row, without help such as \
             hint or undo. You choose who starts, and only one choice can win."
        )
        .into(),
        LessonEvent::CheckGame { number, needed } => format!("Game {number} of {needed}.").into(),
        LessonEvent::Won { won, to_go } => format!("That is {won} won, and {to_go} to go.").into(),
        LessonEvent::CheckStartsAgain => "The check starts again.".into(),
        LessonEvent::WillNotCount => {
            "That is help, so this game will not count. Play it out for practice.".into()
        }
        LessonEvent::Reopened { is_check: true } => {
            "This game is for practice, and will not count.".into()
        }
        LessonEvent::Reopened { is_check: false } => {
            "Here is that game again, for practice.".into()
        }
        LessonEvent::NotCounted => {
            "That game had help, so it does not count, and the check starts again.".into()
        }
        LessonEvent::Passed { mark, is_last: true } => {
            spans![
                format!("You passed, and earned the mark {mark}! "),
                advice("practice"),
                " for puzzles."
            ]
        }
        LessonEvent::Passed { mark, is_last: false } => {
            let passed = format!("You passed, and earned the mark {mark}! ");
            spans![
                passed,
                advice("lesson"),
                " for the next, or ",
                command("practice"),
                " for puzzles."
            ]
        }
        LessonEvent::AllPassed => {
            spans![
                "You have passed every lesson. ",
                advice_with("lesson", 1),
                " to repeat the first, or ",
                command("practice"),
                " for puzzles."
            ]
        }
    }
}

/// Says what the student's list of traps had wrong about this position, and who starts there.
fn counterexample(position: &Position, is_listed: bool) -> String {
    let start = match position.called() {
        Some(_) => format!("the game to {}", position.goal()),
        None => heaps(position),
    };
    if is_listed {
        format!("You took {start} for a trap. So the computer starts there: try to win.")
    } else {
        format!("You left out {start}. So you start there: try to win.")
    }
}

/// Describes the positions among which the student is to find the traps.
fn range(traps: &Traps) -> String {
    if let [first, .., last] = traps.positions().as_slice()
        && !last.is_lettered()
    {
        return format!("Think of each start from {} to {}.", first.heaps()[0], last.heaps()[0]);
    }
    let fixed = traps.fixed().iter().map(|size| format!("is {size}"));
    let varied = traps.varied().iter().map(|most| format!("goes from 1 to {most}"));
    let clauses =
        fixed.chain(varied).enumerate().map(|(heap, size)| format!("{} {size}", letter(heap)));
    format!("Think of each start in which {}.", joined(clauses, ", and "))
}

//! What must hold for any file of lessons.

use std::sync::Arc;
use std::time::{Instant, UNIX_EPOCH};

use unicode_width::UnicodeWidthStr;

use crate::course::Course;
use crate::game::Attempt;
use crate::line::{Renderer, fill_screen};
use crate::message::{Command, Question};
use crate::session::{Defaults, Input, Session};
use crate::unicode;

/// The most commands that are given in one lesson.
const MAX_TURNS: usize = 100;
/// The most lines on a terminal's screen.
const SCREEN_HEIGHT: usize = 24;
/// The most columns in a line that a terminal does not wrap.
const SCREEN_WIDTH: usize = 79;

/// Reads any file of lessons, and goes through each lesson. A mistake must be named on one line. A
/// file that loads must give screens that fit, and on which only the last line asks or waits.
pub fn lessons(bytes: &[u8]) {
    let Ok((text, _)) = unicode::decode(bytes, None) else { return };
    let course = match Course::read(&text) {
        Ok(course) => Arc::new(course),
        Err(mistake) => return assert!(!mistake.is_empty() && !mistake.contains(char::is_control)),
    };

    let count = course.lesson_count();
    let now = Instant::now();
    let defaults = Arc::new(Defaults { course, ..Defaults::for_tests() });
    let mut session = Session::new(defaults, None, fill_screen, [1, 2], now);
    let mut renderer = Renderer::new("\n");
    for number in 1..=count {
        let mut command = Command::Lesson(number);
        for turn in 0..MAX_TURNS {
            let events = session.step(Input::Command(command), now, UNIX_EPOCH).events;
            check_screen(&renderer.text(&events));
            let Some(next) = answer(session.question(), turn) else { break };
            command = next;
        }
    }
}

/// Returns a student's answer, or `None` once the lesson is over. The `turn` varies the answers, so
/// that the screens after a wrong answer and after giving up are reached too.
fn answer(question: Question, turn: usize) -> Option<Command> {
    let command = match question {
        Question::Next => return None,
        Question::Move(_) if turn.is_multiple_of(7) => Command::Resign,
        Question::Move(position) => {
            let play = position.winning_moves().chain(position.moves()).next().unwrap();
            let heap = position.is_lettered().then_some(play.heap);
            Command::Move(Attempt { verb: None, heap, amount: play.amount })
        }
        Question::Traps(_) => Command::Traps(Vec::new()),
        Question::Write => Command::Write(Some("a rule?".into())),
        Question::GoOn => Command::Answer(true),
        _ => Command::Answer(turn.is_multiple_of(3)),
    };
    Some(command)
}

/// Asserts that a reply fits a screen, could not disturb it, and asks or waits in its last line
/// only.
fn check_screen(reply: &str) {
    let lines: Vec<&str> = reply.lines().collect();
    assert!(lines.len() <= SCREEN_HEIGHT, "too tall: {reply}");
    for (index, line) in lines.iter().enumerate() {
        let asks = line.trim_end().ends_with('?') || line.trim_end().ends_with("...");
        assert_eq!(asks, index + 1 == lines.len(), "{reply}");
        assert!(line.width() <= SCREEN_WIDTH || line.starts_with("Round "), "too wide: {reply}");
        assert!(!line.contains(char::is_control), "{reply:?}");
    }
}

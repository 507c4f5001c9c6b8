//! What must hold for any file of lessons.

use std::sync::Arc;
use std::time::{Instant, UNIX_EPOCH};

use unicode_width::UnicodeWidthStr;

use crate::course::Course;
use crate::game::Attempt;
use crate::line::{Renderer, page};
use crate::message::{Command, Question};
use crate::session::{Defaults, Input, Session};
use crate::unicode;

/// A mistake is named on one line. A file that loads gives screens that fit and are framed.
pub fn lessons(bytes: &[u8]) {
    let Ok((text, _)) = unicode::decode(bytes, None) else { return };
    let course = match Course::read(&text) {
        Ok(course) => Arc::new(course),
        Err(mistake) => return assert!(!mistake.is_empty() && !mistake.contains(char::is_control)),
    };
    let (count, now) = (course.count(), Instant::now());
    let defaults = Arc::new(Defaults { course, ..Defaults::for_tests() });
    let (mut session, mut renderer) =
        (Session::new(defaults, None, page, [1, 2], now), Renderer::new("\n"));
    for number in 1..=count {
        let mut command = Command::Lesson(number);
        for turn in 0..100 {
            let events = session.step(Input::Command(command), now, UNIX_EPOCH).events;
            let reply = renderer.text(&events);
            check_screen(&reply);
            command = match session.question() {
                Question::Next => break,
                Question::Move(position) if turn % 7 != 0 => {
                    let play = position.winning_moves().chain(position.moves()).next().unwrap();
                    let heap = position.is_lettered().then_some(play.heap);
                    Command::Move(Attempt { verb: None, heap, amount: play.amount })
                }
                Question::Move(_) => Command::Resign,
                Question::Traps(_) => Command::Traps(Vec::new()),
                Question::Write => Command::Write(Some("a rule?".into())),
                question => Command::Answer(question == Question::GoOn || turn % 3 == 0),
            };
        }
    }
}

fn check_screen(reply: &str) {
    let lines: Vec<&str> = reply.lines().collect();
    assert!(lines.len() <= 24, "too tall: {reply}");
    for (index, line) in lines.iter().enumerate() {
        let asks = line.trim_end().ends_with('?') || line.trim_end().ends_with("...");
        assert_eq!(asks, index + 1 == lines.len(), "{reply}");
        assert!(line.width() <= 79 || line.starts_with("Round "), "too wide: {reply}");
        assert!(!line.contains(char::is_control), "{reply:?}");
    }
}

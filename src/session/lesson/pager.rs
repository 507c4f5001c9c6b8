//! Holds back what a lesson has to say until there is room for it on the screen.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::language::text;
use crate::message::{Event, LessonEvent};
use crate::session::context::Context;

/// A screen of 24 lines, less the question, the cursor and a line about saving.
const ROOM: usize = 21;
/// Longer prose is cut into parts, so that a part has room beside a heading or a game's end.
const MAX_PART: usize = 14;

#[derive(Default)]
pub struct Pager {
    unread: VecDeque<Event>,
}

impl Pager {
    pub fn push(&mut self, event: impl Into<Event>) {
        self.unread.push_back(event.into());
    }

    pub fn push_prose(&mut self, prose: Arc<str>) {
        let event = LessonEvent::Prose(prose.clone()).into();
        match height(&event) {
            0 => {}
            1..=MAX_PART => self.unread.push_back(event),
            _ => {
                let (first, second) = halves(&prose);
                self.push_prose(first.trim().into());
                self.push_prose(second.trim().into());
            }
        }
    }

    /// Says what fits. True if that is all, and `board` more lines fit below it.
    pub fn show(&mut self, board: usize, cx: &mut Context) -> bool {
        let mut used: usize = cx.out.events.iter().map(height).sum();
        while let Some(event) = self.unread.front() {
            // A task is kept on one screen with its board, if a screen can hold them.
            let task = || self.unread.iter().map(height).sum::<usize>() + board;
            let whole_task = opens_task(event).then(task).filter(|&lines| lines <= ROOM);
            if used > 0 && used + whole_task.unwrap_or_else(|| height(event)) > ROOM {
                return false;
            }
            used += height(event);
            cx.out.events.extend(self.unread.pop_front());
        }
        used == 0 || used + board <= ROOM
    }
}

pub fn height(event: &Event) -> usize {
    text::render(event).lines().count()
}

fn opens_task(event: &Event) -> bool {
    use LessonEvent::{Another, Check, Step};
    matches!(event, Event::Lesson(Step { .. } | Another | Check { .. }))
}

/// Cuts near the middle: after a paragraph if possible, or else after a sentence or a word.
fn halves(prose: &str) -> (&str, &str) {
    let at = |quarters| prose.floor_char_boundary(prose.len() * quarters / 4);
    let middle = &prose[at(1)..at(3)];
    let cut = ["\n", ". ", " "].iter().find_map(|end| Some(at(1) + middle.rfind(end)? + 1));
    prose.split_at(cut.unwrap_or(at(2)))
}

//! Shows a lesson on a terminal a screen at a time.

use std::collections::VecDeque;

use crate::game::{Position, Side};
use crate::language::text;
use crate::message::{Event, LessonEvent};

/// A screen of 24 lines, less the question, the cursor and a line about saving.
const ROOM: usize = 21;
/// Longer prose is cut into parts, so that a part has room beside a heading or a game's end.
const MAX_PART: usize = 14;

/// A [`Pager`](crate::session::Pager) for 24 lines.
pub fn page(
    reply: &mut Vec<Event>,
    unread: &mut VecDeque<Event>,
    exercise: Option<(&Position, Side)>,
) -> bool {
    *unread = unread.drain(..).flat_map(parts).collect();
    // An exercise begins with its board, a heading for bundles, and perhaps the computer's move.
    let board = exercise.map_or(0, |(position, side)| {
        height(&Event::Board(position.clone())) + if side == Side::Second { 3 } else { 1 }
    });
    let mut used: usize = reply.iter().map(height).sum();
    while let Some(event) = unread.front() {
        // A task is kept on one screen with its board, if a screen can hold them.
        let task = || unread.iter().map(height).sum::<usize>() + board;
        let whole_task = opens_task(event).then(task).filter(|&lines| lines <= ROOM);
        if used > 0 && used + whole_task.unwrap_or_else(|| height(event)) > ROOM {
            return false;
        }
        used += height(event);
        reply.extend(unread.pop_front());
    }
    used == 0 || used + board <= ROOM
}

fn parts(event: Event) -> Vec<Event> {
    match (&event, height(&event)) {
        (_, 0) => Vec::new(),
        (Event::Lesson(LessonEvent::Prose(prose)), lines) if lines > MAX_PART => {
            let (first, second) = halves(prose);
            let part = |half: &str| parts(LessonEvent::Prose(half.trim().into()).into());
            [first, second].into_iter().flat_map(part).collect()
        }
        _ => vec![event],
    }
}

fn height(event: &Event) -> usize {
    text::render(event).lines().count()
}

fn opens_task(event: &Event) -> bool {
    use LessonEvent::{Another, Check, Counterexample, OwnWords, Step};
    matches!(
        event,
        Event::Lesson(Step { .. } | Another | Counterexample(..) | OwnWords(_) | Check { .. })
    )
}

/// Cuts near the middle: after a paragraph if possible, or else after a sentence or a word.
fn halves(prose: &str) -> (&str, &str) {
    let at = |quarters| prose.floor_char_boundary(prose.len() * quarters / 4);
    let middle = &prose[at(1)..at(3)];
    let cut = ["\n", ". ", " "].iter().find_map(|end| Some(at(1) + middle.rfind(end)? + 1));
    prose.split_at(cut.unwrap_or(at(2)))
}

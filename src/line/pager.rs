//! Shows a lesson on a terminal a screen at a time.

use std::collections::VecDeque;

use crate::game::{Position, Side};
use crate::language::text;
use crate::message::{Event, LessonEvent};

/// The lines that a lesson may fill: a screen of 24, less the question, the cursor and a line about
/// saving.
const ROOM: usize = 21;
/// The most lines in one part of prose, so that a part has room beside a heading or a game's end.
const MAX_PART: usize = 14;
/// The line that an exercise keeps free for a heading about bundles.
const BUNDLES_HEADING: usize = 1;
/// The lines that the computer's move takes, when it opens an exercise.
const COMPUTERS_MOVE: usize = 2;

/// Moves as many events from `unread` to `reply` as a screen of 24 lines has room for. Returns true
/// if that was all of them, and the exercise can begin on the same screen.
///
/// This is a terminal's [`Pager`](crate::session::Pager).
pub fn fill_screen(
    reply: &mut Vec<Event>,
    unread: &mut VecDeque<Event>,
    exercise: Option<(&Position, Side)>,
) -> bool {
    *unread = unread.drain(..).flat_map(split_into_parts).collect();
    let exercise_lines = exercise.map_or(0, |(position, side)| exercise_height(position, side));
    let mut used: usize = reply.iter().map(height).sum();

    while let Some(event) = unread.front() {
        let mut needed = height(event);
        // A task is kept on one screen with its board, if a screen can hold them.
        if opens_task(event) {
            let whole_task = unread.iter().map(height).sum::<usize>() + exercise_lines;
            if whole_task <= ROOM {
                needed = whole_task;
            }
        }
        // An empty screen takes an event of any height, or the lesson could never go on.
        if used > 0 && used + needed > ROOM {
            return false;
        }
        used += height(event);
        reply.extend(unread.pop_front());
    }
    used == 0 || used + exercise_lines <= ROOM
}

/// Returns the lines that an exercise begins with: its board, a heading for bundles, and the
/// computer's move if the student's side is the second.
fn exercise_height(position: &Position, side: Side) -> usize {
    let board = height(&Event::Board(position.clone())) + BUNDLES_HEADING;
    if side == Side::Second { board + COMPUTERS_MOVE } else { board }
}

/// Cuts long prose into parts of at most `MAX_PART` lines. An event that shows nothing is dropped,
/// and any other is returned whole.
fn split_into_parts(event: Event) -> Vec<Event> {
    match (&event, height(&event)) {
        (_, 0) => Vec::new(),
        (Event::Lesson(LessonEvent::Prose(prose)), lines) if lines > MAX_PART => {
            let (first, second) = halves(prose);
            let mut parts = Vec::new();
            for half in [first, second] {
                parts.extend(split_into_parts(LessonEvent::Prose(half.trim().into()).into()));
            }
            parts
        }
        _ => vec![event],
    }
}

/// Returns how many lines the event takes on a terminal.
fn height(event: &Event) -> usize {
    text::render(event).lines().count()
}

/// Returns whether the event is the first of those that set the student a task.
fn opens_task(event: &Event) -> bool {
    use LessonEvent::{Another, Check, Counterexample, OwnWords, Step};
    matches!(
        event,
        Event::Lesson(Step { .. } | Another | Counterexample(..) | OwnWords(_) | Check { .. })
    )
}

/// Cuts near the middle: after a paragraph if possible, or else after a sentence or a word.
///
/// For `"One. Two. Three."`, the halves are `"One. Two."` and `" Three."`.
fn halves(prose: &str) -> (&str, &str) {
    // The cut is made in the middle half of the text.
    let start = prose.floor_char_boundary(prose.len() / 4);
    let end = prose.floor_char_boundary(prose.len() * 3 / 4);
    for separator in ["\n", ". ", " "] {
        if let Some(offset) = prose[start..end].rfind(separator) {
            return prose.split_at(start + offset + 1);
        }
    }
    prose.split_at(prose.floor_char_boundary(prose.len() / 2))
}

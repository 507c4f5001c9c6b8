//! The words of an exam, for a person who sits it by hand.

use super::phrase::{Client, heaps};
use crate::course::Miss;
use crate::message::ExamEvent;

/// Returns the words for something that has happened in an exam.
pub fn render(event: &ExamEvent, client: Client) -> String {
    match event {
        ExamEvent::Began { total, .. } => format!(
            "The exam has {total} positions, smallest first. Give a winning move in each, or \
             any legal move if none wins. The first miss ends it, and so does resign."
        ),
        ExamEvent::Right { right, total } => format!("Right: {right} of {total}."),
        ExamEvent::Missed(Miss { position, played, better }) => {
            let heaps = heaps(position);
            let did = client.past_move(position, *played);
            let fault = match played {
                Some(_) => format!("At {heaps} you {did}, which gives the win away."),
                None => format!("At {heaps} that is not a legal move."),
            };
            format!("{fault}\nA right move: {}", client.name_move(position, *better))
        }
        ExamEvent::Ended { right, total, .. } if right < total => {
            format!("Exam not passed: {right} of {total} right.")
        }
        ExamEvent::Ended { total, mark, .. } => match mark {
            Some(mark) => format!("Exam passed: all {total} right. You earned the mark {mark}!"),
            None => {
                format!("Exam passed: all {total} right. Only exam and a bare name earns a mark.")
            }
        },
    }
}

//! The words for practice.

use super::phrase::Client;
use super::why::{idea, traps};
use crate::course::Skill;
use crate::game::{Mistake, Move, Position};
use crate::message::{PracticeEvent, Subject, TaughtTerms};

/// Returns the words for something that has happened in practice.
pub fn render(event: &PracticeEvent, client: Client) -> String {
    match event {
        PracticeEvent::Began(skill) => format!(
            "Practice: find a winning move, or say that it is a trap, where every move loses. {}",
            standing(skill)
        ),
        PracticeEvent::Right(skill) => format!("Right. {}", standing(skill)),
        PracticeEvent::Missed(skill) => format!("Not quite. {}", standing(skill)),
        PracticeEvent::Reason(position, played) => explain_miss(position, *played, client),
        PracticeEvent::LikeAMiss => "This one is like one that you missed.".into(),
        PracticeEvent::WillNotCount => {
            "That is help, so this one will not add to your streak.".into()
        }
    }
}

/// Gives the student's streak and level.
fn standing(Skill { level, streak }: &Skill) -> String {
    format!("Streak {streak}, level {level}.")
}

/// Explains a missed puzzle, and then gives the idea behind it. `played` is `None` if the student
/// said that the position is a trap.
fn explain_miss(position: &Position, played: Option<Move>, client: Client) -> String {
    let subject = match position.winning_moves().next() {
        Some(better) if played.is_some() => {
            // A puzzle has no rounds, and the words for a `WrongMove` name none.
            let mistake = Mistake { round: 0, position: position.clone(), played, better };
            Subject::WrongMove(Box::new(mistake))
        }
        _ => Subject::Verdict(position.clone()),
    };
    format!("{}\n{}", traps::explain(&subject, TaughtTerms::Rule, client), idea(position))
}

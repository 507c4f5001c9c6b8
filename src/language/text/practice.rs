//! Practice.

use super::phrase::Client;
use super::why::{idea, traps};
use crate::course::Skill;
use crate::game::Mistake;
use crate::message::{PracticeEvent, Subject, Terms};

pub fn render(event: &PracticeEvent, client: Client) -> String {
    let standing = |Skill { level, streak }: &Skill| format!("Streak {streak}, level {level}.");
    match event {
        PracticeEvent::Began(skill) => format!(
            "Practice: find a winning move, or say that it is a trap, where every move loses. {}",
            standing(skill)
        ),
        PracticeEvent::Right(skill) => format!("Right. {}", standing(skill)),
        PracticeEvent::Missed(skill) => format!("Not quite. {}", standing(skill)),
        PracticeEvent::Reason(position, played) => {
            let subject = match played.zip(position.winning_moves().next()) {
                Some((_, better)) => {
                    let position = position.clone();
                    Subject::WrongMove(
                        Mistake { round: 0, position, played: *played, better }.into(),
                    )
                }
                None => Subject::Verdict(position.clone()),
            };
            format!("{}\n{}", traps::explain(&subject, Terms::Rule, client), idea(position))
        }
        PracticeEvent::LikeAMiss => "This one is like one that you missed.".into(),
        PracticeEvent::WillNotCount => {
            "That is help, so this one will not add to your streak.".into()
        }
    }
}

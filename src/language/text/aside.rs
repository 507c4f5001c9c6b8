//! The words for news that comes between a question and its answer.

use super::phrase::time_to_wait;
use crate::language::spans::{Spans, command, either, spans};
use crate::message::Aside;

/// Returns the words for a piece of news that changes no question.
pub fn render(aside: &Aside) -> Spans {
    match aside {
        Aside::Away(player, None) => format!("{} is away.", player.name()).into(),
        Aside::Away(player, Some(wait)) => spans![
            format!("{} is away. In {} you can ", player.name(), time_to_wait(*wait)),
            either("type ", "press "),
            command("claim"),
            " to take the win.",
        ],
        Aside::Back(player) => format!("{} is back.", player.name()).into(),
        Aside::NameBarred(new) => {
            format!("A teacher has removed your name. You are {new} now.").into()
        }
        Aside::OtherNameBarred(new) => {
            format!("A teacher has removed a player's name. They are {new} now.").into()
        }
        Aside::NewArena => spans![
            "A new arena has started. ",
            either("Type arena to join it.", "You can join it under Arena.")
        ],
        Aside::Awarded { mark, has_details: false } => {
            format!("A teacher has given you the mark {mark}.").into()
        }
        Aside::Awarded { mark, has_details: true } => {
            spans![format!("A teacher has given you the mark {mark}. "), see_marks()]
        }
        Aside::MarkChanged(mark) => {
            spans![format!("A teacher has changed your mark {mark}. "), see_marks()]
        }
        Aside::Late(mark) => {
            format!("Your mark {mark} is late, so it counts only if a TA extends it.").into()
        }
        Aside::Revoked(mark) => format!("A teacher has taken back your mark {mark}.").into(),
        Aside::NotInBackup(mark) => {
            format!("A backup was restored, which lacks your mark {mark}. Tell a TA.").into()
        }
        Aside::Coach(true) => "A teacher has turned the coach on again.".into(),
        Aside::Coach(false) => "A teacher has turned the coach off for now.".into(),
        Aside::CodeIsVoid => "Your code no longer works, so you are a guest now.".into(),
        Aside::GuestHasGone => "Not saved: that guest has left or logged in meanwhile.".into(),
        Aside::WorkAdopted => "The marks from here now belong to the login in another tab.".into(),
    }
}

/// Returns the sentence that says where the details of a mark are.
fn see_marks() -> Spans {
    either("Type marks for details.", "The details are under Marks.")
}

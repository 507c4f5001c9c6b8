//! Keeps the lobby up to date on what the player is doing, for teachers to see.

use std::borrow::Cow;

use super::account::Account;
use super::context::Context;
use super::mode::Mode;
use crate::course::Unsaved;
use crate::lobby::{Answer, Asked, Status, StudentScreen};
use crate::message::{Command, Refusal};

#[derive(Default)]
pub struct Reporter {
    /// What the lobby was last told.
    status: Status,
    misread: u8,
    pub last_answer: Option<Box<Answer>>,
    pub is_away: bool,
    /// Whether a teacher watches.
    pub is_followed: bool,
}

impl Reporter {
    /// Counts the lines in a row that were not understood. Other refusals say nothing about that.
    pub fn count_line(&mut self, done: &Result<(), Refusal>) {
        self.misread = match done {
            Ok(()) => 0,
            Err(Refusal::Unreadable(..) | Refusal::Usage(_) | Refusal::Setup(_)) => {
                self.misread.saturating_add(1)
            }
            Err(_) => self.misread,
        };
    }

    /// A teacher who begins to watch wants to see what has just gone wrong.
    pub fn note_answer(&mut self, command: &Command, mode: &Mode, cx: &Context) {
        let Some((prompt, position)) = mode.prompt(cx).zip(mode.position(cx)) else { return };
        let answer = match (command, prompt.asked) {
            (&Command::Move(attempt), Asked::Move) if let Ok(play) = position.check(attempt) => {
                Answer::Move(position.clone(), play)
            }
            (&Command::Answer(yes), Asked::CanYouWin | Asked::GoFirst) => {
                Answer::YesOrNo(position.clone(), yes)
            }
            _ => return,
        };
        self.last_answer = Some(answer.into());
    }

    /// Most steps change nothing that a teacher sees, and then this takes no lock.
    pub fn report(&mut self, mode: &Mode, account: &Account, cx: &mut Context) {
        let Some(member) = &cx.member else { return };
        let status = Status {
            student: account.identity().cloned(),
            former_student: account.former_student().cloned(),
            activity: mode.activity(),
            unsaved: (account.unsaved != Unsaved::default())
                .then(|| account.unsaved.clone().into()),
            misread: self.misread,
            is_bot: cx.is_bot,
            is_teacher: cx.is_teacher,
        };
        if status != self.status {
            cx.out.log.extend(member.set_status(status.clone(), cx.now));
            self.status = status;
        }
        if self.is_followed {
            self.is_followed = member.show_screen(StudentScreen {
                name: member.name(),
                student: self.status.student.clone(),
                is_away: self.is_away,
                activity: self.status.activity,
                game: cx.game_with_moves().map(Cow::into_owned),
                deadline: cx.deadline,
                position: mode.position(cx).cloned(),
                prompt: mode.prompt(cx),
                last_answer: self.last_answer.as_deref().cloned(),
            });
        }
    }
}

//! Keeps the lobby up to date on what the player is doing, for teachers to see.

use std::borrow::Cow;

use super::account::Account;
use super::context::Context;
use super::mode::Mode;
use crate::lobby::{Status, StudentScreen};
use crate::message::Refusal;

#[derive(Default)]
pub struct Reporter {
    /// What the lobby was last told.
    status: Status,
    misread: u8,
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

    /// Most steps change nothing that a teacher sees, and then this takes no lock.
    pub fn report(&mut self, mode: &Mode, account: &Account, cx: &mut Context) {
        let Some(member) = &cx.member else { return };
        let status = Status {
            student: account.identity().cloned(),
            activity: mode.activity(),
            marks: account.earned().collect(),
            misread: self.misread,
            is_bot: cx.is_bot,
            is_teacher: cx.is_teacher,
        };
        if status != self.status {
            cx.out.log.extend(member.set_status(status.clone(), cx.now));
            self.status = status;
        }
        if self.is_followed {
            let game = cx.game_with_moves().map(Cow::into_owned);
            let (activity, position) = (self.status.activity, mode.position(cx).cloned());
            self.is_followed = member.show_screen(StudentScreen { activity, game, position });
        }
    }
}

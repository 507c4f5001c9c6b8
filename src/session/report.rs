//! Keeps the lobby up to date on what the player is doing, for teachers to see.

use std::borrow::Cow;

use super::account::Account;
use super::context::Context;
use super::mode::Mode;
use crate::course::Unsaved;
use crate::lobby::{Answer, Asked, Status, StudentScreen};
use crate::message::{Command, Refusal};

/// Tells the lobby what a session is doing, and keeps what only teachers want to know.
#[derive(Default)]
pub struct Reporter {
    /// What the lobby was last told.
    status: Status,
    /// How many lines in a row were not understood.
    misread_lines: u8,
    /// The player's last answer in the present lesson or exam.
    pub last_answer: Option<Box<Answer>>,
    /// Whether the player's page has gone away.
    pub is_away: bool,
    /// Whether a teacher follows this session.
    pub is_followed: bool,
}

impl Reporter {
    /// Counts the lines in a row that were not understood. Other refusals say nothing about that.
    pub fn count_line(&mut self, result: &Result<(), Refusal>) {
        self.misread_lines = match result {
            Ok(()) => 0,
            Err(Refusal::Unreadable(..) | Refusal::Usage(_) | Refusal::Setup(_)) => {
                self.misread_lines.saturating_add(1)
            }
            Err(_) => self.misread_lines,
        };
    }

    /// Remembers the command if it answers what a lesson or an exam asks. A teacher who begins to
    /// watch wants to see what has just gone wrong.
    pub fn record_answer(&mut self, command: &Command, mode: &Mode, cx: &Context) {
        let Some(prompt) = mode.prompt(cx) else { return };
        let Some(position) = mode.position(cx) else { return };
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

    /// Sends the lobby the session's status if that has changed, and its screen if a teacher
    /// follows it. Most steps need neither, and then this takes no lock.
    pub fn report(&mut self, mode: &Mode, account: &Account, cx: &mut Context) {
        let Some(member) = &cx.member else { return };

        let has_unsaved = account.unsaved != Unsaved::default();
        let status = Status {
            student: account.identity().cloned(),
            former_student: account.former_student().cloned(),
            activity: mode.activity(),
            unsaved: has_unsaved.then(|| account.unsaved.clone().into()),
            misread: self.misread_lines,
            is_bot: cx.is_bot,
            is_teacher: cx.is_teacher,
        };
        if status != self.status {
            cx.out.log.extend(member.set_status(status.clone(), cx.now));
            self.status = status;
        }

        if self.is_followed {
            let screen = StudentScreen {
                name: member.name(),
                student: self.status.student.clone(),
                is_away: self.is_away,
                activity: self.status.activity,
                game: cx.game_with_moves().map(Cow::into_owned),
                deadline: cx.deadline,
                position: mode.position(cx).cloned(),
                prompt: mode.prompt(cx),
                last_answer: self.last_answer.as_deref().cloned(),
            };
            // The lobby answers whether any teacher still watches.
            self.is_followed = member.show_screen(screen);
        }
    }
}

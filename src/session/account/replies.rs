//! Takes storage's reply, and goes on with what the request was for.

use std::mem;

use super::{Account, Next, Purpose};
use crate::message::{AccountEvent, Refusal};
use crate::records::{StorageFault, StoreReply};
use crate::session::context::Context;

impl Account {
    /// Takes storage's reply to the last request, and goes on with what that was for.
    pub fn receive(&mut self, reply: StoreReply, cx: &mut Context) -> Result<Next, Refusal> {
        self.has_database = !matches!(reply, StoreReply::NoDatabase);
        self.has_roster = self.has_database && !matches!(reply, StoreReply::OnlyStaff);

        match mem::take(&mut self.purpose) {
            Purpose::WarnGuest => {
                if self.has_roster {
                    cx.say(AccountEvent::GuestWarning);
                }
                Ok(Next::Nothing)
            }
            Purpose::FindRoster => Ok(Next::Nothing),
            Purpose::LogIn => self.finish_login(reply, cx),
            Purpose::LogInAgain { code, tries_left } => {
                self.finish_login_after_restart(reply, code, tries_left, cx)
            }
            purpose_of_sync => {
                self.apply_sync_reply(reply, &purpose_of_sync, cx)?;
                self.go_on_after_sync(purpose_of_sync, cx)
            }
        }
    }

    /// Brings the account up to date with the reply to a sync, or says that the sync has failed.
    fn apply_sync_reply(
        &mut self,
        reply: StoreReply,
        purpose: &Purpose,
        cx: &mut Context,
    ) -> Result<(), Refusal> {
        if self.staff().is_some() {
            self.apply_staff_reply(&reply, purpose, cx);
            return Ok(());
        }
        match (reply, purpose) {
            (StoreReply::Student(record), _) => self.apply_record(*record, cx),
            (StoreReply::LoginOver { saved }, _) => self.end_login(&saved, purpose, cx),
            (StoreReply::NoDatabase, Purpose::ListMarks) => return Err(Refusal::DatabaseGone),
            // The player has done nothing, and has been told already of any mark that is not saved.
            (_, Purpose::Update) => {}
            (StoreReply::Failed(fault), _) => self.say_not_saved(fault, cx),
            _ => self.say_not_saved(StorageFault::Unreadable, cx),
        }
        Ok(())
    }

    /// Does what was waiting for a sync, even if the sync has failed.
    fn go_on_after_sync(&mut self, purpose: Purpose, cx: &mut Context) -> Result<Next, Refusal> {
        // The reply left more to save, so the purpose waits for the reply to that.
        if cx.out.request.is_some() {
            self.purpose = purpose;
            return Ok(Next::Nothing);
        }
        match purpose {
            Purpose::CheckBeforeLogIn(code) => self.log_in_after_check(*code, cx),
            Purpose::Before(next) => Ok(next),
            Purpose::LogOut => self.finish_logout(),
            Purpose::ListMarks => {
                self.say_marks(cx);
                Ok(Next::Nothing)
            }
            _ => Ok(Next::Nothing),
        }
    }
}

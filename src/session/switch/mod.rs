//! Every change of mode. No code outside this folder sets [`Session::mode`].
//!
//! | File | Job |
//! |---|---|
//! | this one | makes the [`Transition`] that a mode asks for |
//! | `start.rs` | starts what needs nobody else: a game, practice, a lesson or an exam |
//! | `classmates.rs` | starts what needs the lobby: a table, the arena, or watching |
//! | `stop.rs` | ends a mode, or the whole session |
//! | `after_account.rs` | does what had to wait for the account, such as a login's takeover |

mod after_account;
mod classmates;
mod start;
mod stop;

use super::Session;
use super::context::Context;
use super::mode::{Mode, Transition};
use crate::course::{Progress, Work};
use crate::lobby::{LobbyReply, TryResult};
use crate::message::Refusal;

impl Session {
    /// Lets the mode handle an input, and makes the transition that it asks for.
    pub(super) fn pass_to_mode(
        &mut self,
        handle: impl FnOnce(&mut Mode, &mut Context) -> Result<Transition, Refusal>,
    ) -> Result<(), Refusal> {
        let progress_before = self.mode.progress();
        let transition = handle(&mut self.mode, &mut self.cx)?;
        self.make_transition(transition, progress_before);
        Ok(())
    }

    /// Lets the mode show a reply of the lobby's, and makes the transition that it asks for.
    pub(super) fn apply_lobby_reply(&mut self, reply: LobbyReply) {
        let progress_before = self.mode.progress();
        let transition = self.mode.apply_lobby_reply(reply, &mut self.cx);
        self.make_transition(transition, progress_before);
    }

    /// Stays in the mode or leaves it, and records what the player has achieved in this step.
    fn make_transition(&mut self, transition: Transition, progress_before: Option<Progress>) {
        match transition {
            Transition::Stay => self.record_lesson_progress(progress_before),
            Transition::Leave => self.mode = Mode::Free,
            Transition::Earn(mark) => {
                self.mode = Mode::Free;
                self.cx.record_try(TryResult::Earned(mark));
                self.account.earn(mark, &mut self.cx);
            }
            Transition::Practised(skill) => {
                let work = Work { skill: Some(skill), ..Work::default() };
                self.account.add_work(&work, &mut self.cx);
            }
        }
    }

    /// Tells the lobby if a game of the check has been lost, and bookmarks a new step of the
    /// lesson.
    fn record_lesson_progress(&mut self, before: Option<Progress>) {
        let Some(after) = self.mode.progress() else { return };
        if before.as_ref().is_some_and(|before| before.lost < after.lost) {
            self.cx.record_try(TryResult::LostCheck { lesson: after.at.lesson });
        }
        if before.is_none_or(|before| before.at != after.at) {
            self.account.set_bookmark(after.at, &mut self.cx);
        }
    }
}

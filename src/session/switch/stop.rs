//! Ends a mode, or the whole session.

use std::mem;

use crate::game::Reason;
use crate::lobby::{ArenaStatus, LobbyError};
use crate::message::{CloseReason, Event, Refusal, TableEvent};
use crate::session::coach::Hints;
use crate::session::{Mode, Session, arena, computer, seat};

impl Session {
    /// Obeys `leave`: gets up from a table, leaves the arena, or stops a lesson, practice or a game
    /// of two. A finished game from a table stays, so that it can be reviewed.
    pub(in crate::session) fn leave(&mut self) -> Result<(), Refusal> {
        match self.mode {
            // A person who watches from the arena only stops watching. A program leaves the arena,
            // as it is promised that `leave` ends its waiting.
            Mode::Arena(_) if self.mode.is_watching() && !self.cx.is_bot => {
                self.cx.say(TableEvent::StoppedWatching);
                let reply = self.cx.member()?.stop_watching(self.cx.now);
                self.apply_lobby_reply(reply);
            }
            Mode::Arena(_) => self.abandon_mode(),
            Mode::Table(_) => {
                self.abandon_mode();
                self.cx.say(TableEvent::Left);
            }
            Mode::Following(_) => {
                self.abandon_mode();
                self.cx.say(TableEvent::StoppedWatching);
            }
            Mode::Lesson(_) | Mode::Practice(_) | Mode::Together(_) => self.stop(),
            _ => return Err(Refusal::NotAtTable),
        }
        Ok(())
    }

    /// Stops whatever is going on, and speaks the bot protocol from here on.
    pub(in crate::session) fn become_bot(&mut self) -> Result<(), Refusal> {
        self.check_not_playing_classmate()?;
        // A program never meant to play the opening game, so that is no loss.
        if !self.cx.is_bot && matches!(self.mode, Mode::Solo(_)) {
            computer::cancel(&mut self.cx);
        }
        self.stop();
        self.cx.is_bot = true;
        self.cx.say(Event::Hello);
        Ok(())
    }

    /// Ends the session: ends any game, leaves the lobby, and tries once more to save.
    pub(in crate::session) fn close(&mut self, reason: CloseReason) {
        let old_mode = mem::replace(&mut self.mode, Mode::Closed(reason));
        old_mode.abandon(reason.game_end_reason(), &mut self.cx);
        computer::forfeit(reason.game_end_reason(), &mut self.cx);

        // Dropping the member frees the name before the goodbye is sent, so that it can be used
        // again at once.
        self.cx.member = None;
        self.owes_question = true;
        self.account.save(&mut self.cx);
    }

    /// Refuses during a game with a classmate or a pairing in the arena, which nobody should lose
    /// by starting something else.
    pub(super) fn check_not_playing_classmate(&self) -> Result<(), LobbyError> {
        let is_paired = self.mode.arena_status() == Some(ArenaStatus::Paired);
        let is_in_game = self.mode.deadline().is_some();
        if is_paired || is_in_game { Err(LobbyError::InGame) } else { Ok(()) }
    }

    /// Gives up whatever is going on and forgets the last game, to make way for something else.
    pub(super) fn stop(&mut self) {
        self.abandon_mode();
        seat::end_watched_game(Reason::Left, &mut self.cx);
        computer::give_up(&mut self.cx);

        self.cx.game = None;
        self.cx.deadline = None;
        self.hints = Hints::default();
        self.reporter.last_answer = None;
    }

    /// Stops like [`Self::stop`], when the lobby has already moved the player to a new place.
    pub(super) fn stop_after_lobby(&mut self) {
        if let Mode::Arena(_) = self.mode {
            arena::say_left(&mut self.cx);
        }
        // `stop` must not find a shared mode to abandon. That would have the lobby free the
        // player's place, which is already the new one.
        if self.mode.is_shared() {
            self.mode = Mode::Free;
        }
        self.stop();
    }

    /// Leaves the mode, and gives up its seat. Nobody leaves the arena without being told.
    fn abandon_mode(&mut self) {
        let old_mode = mem::replace(&mut self.mode, Mode::Free);
        old_mode.abandon(Reason::Left, &mut self.cx);
        if let Mode::Arena(_) = old_mode {
            arena::say_left(&mut self.cx);
        }
    }
}

//! Starts the modes that need the lobby: a table, the arena, and following a student.
//!
//! The lobby is asked first, and the old mode is stopped only once the lobby has agreed.

use crate::game::{Reason, Setup};
use crate::lobby::{LobbyError, LobbyReply, Name};
use crate::message::{ArenaEvent, Refusal, TableEvent};
use crate::session::arena::ArenaSeat;
use crate::session::follow::Following;
use crate::session::seat::{self, Seat};
use crate::session::{Mode, Session};

impl Session {
    /// Opens a table for this game, or for the default one. Its other seat may be kept for a name.
    pub(in crate::session) fn host(
        &mut self,
        setup: Option<Setup>,
        kept_for: Option<Name>,
    ) -> Result<(), Refusal> {
        self.check_not_playing_classmate()?;
        let kept_for = match kept_for {
            Some(name) => {
                self.cx.check_not_key(&name)?;
                Some(self.cx.member()?.invitee_named(&name)?)
            }
            None => None,
        };
        let setup = setup.unwrap_or_else(|| self.cx.defaults.game.clone());
        let start = setup.start(&mut self.cx.dice).into_playable()?;

        let reply = self.cx.member()?.host(start.clone(), setup.side, kept_for.clone())?;
        self.sit_down(reply);
        let host = self.cx.member()?.name();
        self.cx.say(TableEvent::Opened { host, kept_for, start });
        Ok(())
    }

    /// Sits down at this host's table, or else at an open one that the lobby chooses.
    pub(in crate::session) fn join(&mut self, host: Option<Name>) -> Result<(), Refusal> {
        let reply = self.cx.member()?.join(host.as_ref(), self.cx.now)?;
        self.sit_down(reply);
        Ok(())
    }

    /// Changes to the place at a table that the lobby has given the player.
    pub(super) fn sit_down(&mut self, reply: LobbyReply) {
        self.stop_after_lobby();
        self.mode = Seat::take(reply, &mut self.cx).map_or(Mode::Free, Mode::Table);
    }

    /// Watches somebody's table. Whoever waits in the arena stays in it while they watch.
    ///
    /// A teacher instead follows somebody who is at no table, or who goes from one table to the
    /// next in the arena.
    pub(super) fn watch(&mut self, who: &str) -> Result<(), Refusal> {
        let member = self.cx.member()?;
        let teacher = self.cx.teacher().ok();
        let is_in_arena = self.mode.arena_status().is_some();

        let watched = Name::parse(who).and_then(|name| match &teacher {
            // Somebody in the arena counts as having no table, so that the teacher follows them.
            Some(teacher) if !is_in_arena && teacher.is_in_arena(&name) => {
                Err(LobbyError::HasNoTable)
            }
            _ => member.watch(&name),
        });

        match (watched, teacher) {
            (Ok(reply), _) if is_in_arena => {
                seat::end_watched_game(Reason::Left, &mut self.cx);
                self.cx.say(ArenaEvent::Watching);
                self.apply_lobby_reply(reply);
            }
            (Ok(reply), _) => self.sit_down(reply),
            (Err(error), Some(teacher)) if error != LobbyError::OwnTable => {
                let student = teacher.follow(who)?;
                self.stop_after_lobby();
                self.mode = Mode::Following(Following::new(student));
            }
            (Err(error), _) => return Err(error.into()),
        }
        Ok(())
    }

    /// Joins the arena. A player who is in it already stays in the same mode.
    pub(super) fn join_arena(&mut self) -> Result<(), Refusal> {
        // The lobby has to know first if the login is over.
        self.report_to_lobby();
        let reply = self.cx.member()?.join_arena(self.cx.now)?;
        if let Mode::Arena(_) = self.mode {
            self.apply_lobby_reply(reply);
        } else {
            self.enter_arena(reply);
        }
        Ok(())
    }

    /// Changes to the place in the arena that the lobby has given the player.
    pub(super) fn enter_arena(&mut self, reply: LobbyReply) {
        // A student who takes over another session's place must not be told that they have left.
        if let Mode::Arena(_) = self.mode {
            self.mode = Mode::Free;
        }
        self.stop_after_lobby();
        self.mode = ArenaSeat::take(reply, &mut self.cx).map_or(Mode::Free, Mode::Arena);
    }
}

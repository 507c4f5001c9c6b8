//! Acts on what others have done to a session, which it learns from the lobby.

use super::Session;
use super::mode::Mode;
use crate::game::{Player, SharedName};
use crate::lobby::{Dismissal, Presence};
use crate::message::{Aside, CloseReason, Refusal};

impl Session {
    /// Acts on the lobby's notice for this session, and then lets the mode fetch its own news.
    pub(super) fn fetch_news(&mut self) -> Result<(), Refusal> {
        let Some(member) = &self.cx.member else { return Ok(()) };
        let notice = member.take_notice();

        self.reporter.is_followed = notice.is_followed;
        if self.cx.is_coach_off != notice.is_coach_off {
            self.cx.is_coach_off = notice.is_coach_off;
            self.cx.mention(Aside::Coach(!notice.is_coach_off));
        }
        if let Some(dismissal) = notice.dismissal {
            self.close(match dismissal {
                Dismissal::Kicked => CloseReason::Kicked,
                Dismissal::Replaced => CloseReason::Replaced,
            });
            return Ok(());
        }

        for name in notice.replaced_names {
            self.mention_replaced_name(name)?;
        }
        if notice.has_new_arena && matches!(self.mode, Mode::Free) {
            self.cx.mention(Aside::NewArena);
        }
        if notice.is_work_adopted {
            self.account.forget_adopted_work(&mut self.cx);
        }
        if notice.is_stale {
            self.account.read_changed_record(&mut self.cx);
        }
        self.pass_to_mode(Mode::fetch_news)
    }

    /// Tells the lobby that the player has gone away or come back, and fetches the news.
    pub(super) fn set_presence(&mut self, presence: Presence) -> Result<(), Refusal> {
        self.reporter.is_away = presence != Presence::Here;
        self.cx.member()?.set_presence(presence, self.cx.now);
        self.fetch_news()
    }

    /// Says that a teacher has replaced this name, if it is the player's own or is on their screen.
    fn mention_replaced_name(&mut self, name: SharedName) -> Result<(), Refusal> {
        let player = Player::Named(name.clone());
        let is_in_game =
            self.cx.game.as_ref().is_some_and(|game| game.state().players().0.contains(&player));
        let is_followed = self.mode.followed_screen().is_some_and(|screen| screen.name == name);

        if name == self.cx.member()?.name() {
            self.cx.mention(Aside::NameBarred(name));
        } else if is_in_game || is_followed {
            self.cx.mention(Aside::OtherNameBarred(name));
        }
        Ok(())
    }
}

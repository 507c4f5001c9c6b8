//! Keeps a page's login in the records, so that the page is logged in again after a restart.
//!
//! A stored login lasts as long as the session would wait for its page to come back, counted from
//! when the page was last heard from. It expires sooner if the idle timeout comes first. After a
//! restart the page gets a new session, with its time limits in full.

use std::time::{Duration, Instant, SystemTime};

use tokio::sync::oneshot;

use super::registry::Token;
use crate::driver::Services;
use crate::message::CloseReason;
use crate::records::PageLogin;
use crate::session::Session;

/// How much later a login must expire before it is stored again. A crash can cost a login this much
/// time.
const EXTENSION_STEP: Duration = Duration::from_secs(30);

/// What the records have of one page's login. A guest has nothing here.
#[derive(Default)]
pub struct KeptLogin(Option<Box<Kept>>);

/// A login that has been sent to the records.
struct Kept {
    /// The code and the expiry that the records were last sent.
    login: PageLogin,
    /// The time at which the player last did something, and so the idle timeout began.
    active_at: Instant,
    /// A signal that the records have tried to write a new login. It is taken by the first wait.
    first_write: Option<oneshot::Receiver<()>>,
}

impl KeptLogin {
    /// Stores, extends or deletes the login, to match the session as it is now. `hold_left` is how
    /// long the session would still wait for its page.
    pub fn update(
        &mut self,
        token: Token,
        session: &Session,
        hold_left: Duration,
        services: &Services,
    ) {
        let Some(store) = &services.store else { return };
        let logins = store.page_logins();
        // A shutdown ends the session but keeps its login, which the page needs after the restart.
        let is_shutdown = session.close_reason() == Some(CloseReason::Shutdown);
        let has_ended = session.close_reason().is_some() && !is_shutdown;
        let code = if has_ended { None } else { session.account.code() };
        let Some(code) = code else {
            if self.0.take().is_some() {
                logins.end(token.hashed());
            }
            return;
        };

        let now = services.clock.now();
        // A login with another code counts as none, and so is stored afresh below.
        let kept = self.0.as_mut().filter(|kept| kept.login.code == code);
        // Waiting for others is not idling, so the idle timeout begins again.
        let active_at = match &kept {
            Some(kept) if !session.awaits_others() => kept.active_at,
            _ => now,
        };
        let idle_left = services.limits.idle_timeout.saturating_sub(now - active_at);
        // A teacher's session has no idle timeout.
        let time_left = if session.cx.is_teacher { hold_left } else { hold_left.min(idle_left) };
        let login = PageLogin { code, expires: SystemTime::now() + time_left };

        let Some(kept) = kept else {
            logins.store(token.hashed(), login);
            self.0 = Some(Box::new(Kept { login, active_at, first_write: Some(store.catch_up()) }));
            return;
        };
        kept.active_at = active_at;
        // `store` writes at once, as it must before the server exits. `extend` writes a little
        // later.
        if is_shutdown {
            logins.store(token.hashed(), login);
        } else if login.expires >= kept.login.expires + EXTENSION_STEP {
            logins.extend(token.hashed(), login);
            kept.login = login;
        }
    }

    /// Starts the idle timeout again, as the player has done something. The next `update` counts
    /// from here.
    pub fn record_activity(&mut self, services: &Services) {
        if let Some(kept) = &mut self.0 {
            kept.active_at = services.clock.now();
        }
    }

    /// Waits until the records have tried to write a new login, so that a login which the page has
    /// shown survives a crash.
    pub async fn wait_until_stored(&mut self) {
        if let Some(first_write) = self.0.as_mut().and_then(|kept| kept.first_write.take()) {
            let _ = first_write.await;
        }
    }
}

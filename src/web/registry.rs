//! Browsers' sessions by their tokens, and which of them are held without a socket.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};

use sha2::{Digest, Sha256};
use tokio::sync::Notify;

use super::page_message::Hello;
use super::socket::Socket;
use crate::game::SharedName;
use crate::lobby::SessionId;
use crate::message::CloseReason;
use crate::records::{CodeHash, TokenHash};
use crate::sync::lock;

/// How many tokens are read from a list. The page never sends more.
const MAX_LISTED: usize = 20;

/// Whoever knows it can take the session over, so it has no `Debug`, and is never logged.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Token(u128);

/// A page that has said hello.
pub struct Page {
    pub socket: Box<Socket>,
    pub hello: Box<Hello>,
}

#[derive(Default)]
pub struct Registry(Mutex<Sessions>);

#[derive(Default)]
struct Sessions {
    by_token: HashMap<Token, Registered>,
    /// By a number that rises, so the first has been held longest.
    held: BTreeMap<u64, Token>,
    held_by_address: BTreeSet<(IpAddr, u64)>,
    last_hold: u64,
}

struct Registered {
    address: IpAddr,
    /// Its number in the lobby.
    session: SessionId,
    hold: Option<u64>,
    /// While it is held, the name under which it is offered to a new tab, if it is a guest's.
    guest: Option<SharedName>,
    /// The code that it logged in with, while it is that of staff.
    staff: Option<Box<CodeHash>>,
    returned: Option<Page>,
    is_logged_out: bool,
    wakeup: Arc<Notify>,
    /// The session's share of the connection limits. It is kept here, so that an eviction makes
    /// room at once.
    permit: Option<Box<dyn Send>>,
}

/// A session's own handle on its entry. Dropping it removes the entry.
pub struct Registration<'a> {
    registry: &'a Registry,
    token: Token,
    wakeup: Arc<Notify>,
}

impl Token {
    pub fn parse(text: &str) -> Option<Self> {
        u128::from_str_radix(text, 16).ok().map(Self)
    }

    /// Reads the tokens in a list that a page has sent, and skips whatever is none.
    pub fn parse_all(texts: &[String]) -> Vec<Self> {
        texts.iter().filter_map(|text| Self::parse(text)).take(MAX_LISTED).collect()
    }

    /// Returns a token that nobody can guess.
    pub fn random() -> Self {
        Self(rand::random())
    }

    /// Returns what may be stored of the token.
    pub fn hashed(self) -> TokenHash {
        TokenHash(Sha256::digest(self.0.to_be_bytes()).into())
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl Registry {
    /// Adds a session, under a token that no other has.
    pub fn register(
        &self,
        token: Token,
        address: IpAddr,
        permit: Box<dyn Send>,
    ) -> Registration<'_> {
        let wakeup = Arc::new(Notify::new());
        let entry = Registered {
            address,
            session: SessionId::NOBODY,
            hold: None,
            guest: None,
            staff: None,
            returned: None,
            is_logged_out: false,
            wakeup: wakeup.clone(),
            permit: Some(permit),
        };
        lock(&self.0).by_token.insert(token, entry);
        Registration { registry: self, token, wakeup }
    }

    /// Gives the page to its session, or back to the caller if there is no such session.
    pub fn hand_over(&self, token: Token, page: Page) -> Result<(), Page> {
        let mut sessions = lock(&self.0);
        let may_have = |entry: &&mut Registered| {
            let is_staff_in_frame = entry.staff.is_some() && page.hello.framed;
            !entry.is_logged_out
                && !is_staff_in_frame
                && (entry.guest.is_some() || !page.hello.inherits)
        };
        let Some(entry) = sessions.by_token.get_mut(&token).filter(may_have) else {
            return Err(page);
        };
        entry.returned = Some(page);
        entry.wakeup.notify_one();
        sessions.release(token);
        Ok(())
    }

    /// The name of the guest whose session this is, if it is held.
    pub fn held_guest(&self, token: Token) -> Option<SharedName> {
        lock(&self.0).by_token.get(&token)?.guest.clone()
    }

    pub fn staff_code(&self, token: Token) -> Option<CodeHash> {
        let sessions = lock(&self.0);
        let entry = sessions.by_token.get(&token).filter(|entry| !entry.is_logged_out)?;
        entry.staff.as_deref().copied()
    }

    /// Ends the session as if its player had quit.
    pub fn end(&self, token: Token) {
        let mut sessions = lock(&self.0);
        sessions.release(token);
        if let Some(entry) = sessions.by_token.get_mut(&token) {
            (entry.is_logged_out, entry.permit) = (true, None);
            entry.wakeup.notify_one();
        }
    }

    /// Ends the session that has been held longest, of this address or of any. False if none is.
    pub fn evict(&self, address: Option<IpAddr>) -> bool {
        let mut sessions = lock(&self.0);
        let hold = match address {
            Some(ip) => {
                sessions.held_by_address.range((ip, 0)..=(ip, u64::MAX)).next().map(|h| h.1)
            }
            None => sessions.held.keys().next().copied(),
        };
        let Some(token) = hold.map(|hold| sessions.held[&hold]) else { return false };
        sessions.remove(token).inspect(|entry| entry.wakeup.notify_one()).is_some()
    }
}

impl Sessions {
    /// The session no longer counts as held.
    fn release(&mut self, token: Token) {
        if let Some(entry) = self.by_token.get_mut(&token)
            && let Some(hold) = entry.hold.take()
        {
            entry.guest = None;
            self.held.remove(&hold);
            self.held_by_address.remove(&(entry.address, hold));
        }
    }

    fn remove(&mut self, token: Token) -> Option<Registered> {
        self.release(token);
        self.by_token.remove(&token)
    }
}

impl Registration<'_> {
    pub fn token(&self) -> Token {
        self.token
    }

    /// Notes which session of the lobby this is.
    pub fn set_session(&self, session: SessionId) {
        if let Some(entry) = lock(&self.registry.0).by_token.get_mut(&self.token) {
            entry.session = session;
        }
    }

    /// Returns the sessions that these tokens belong to, without this one.
    pub fn other_sessions(&self, tokens: &[Token]) -> Vec<SessionId> {
        let sessions = lock(&self.registry.0);
        let others = tokens.iter().filter(|&&token| token != self.token);
        others.filter_map(|token| sessions.by_token.get(token)).map(|entry| entry.session).collect()
    }

    pub fn set_staff_code(&self, code: Option<CodeHash>) {
        if let Some(entry) = lock(&self.registry.0).by_token.get_mut(&self.token) {
            entry.staff = code.map(Box::new);
        }
    }

    /// Voids the token, so that a tab that wakes later cannot take the session back.
    pub fn renew_token(&mut self) {
        let (mut sessions, token) = (lock(&self.registry.0), Token::random());
        if let Some(entry) = sessions.remove(self.token) {
            sessions.by_token.insert(token, entry);
        }
        self.token = token;
    }

    /// The session has lost its socket, and so may be evicted, or offered under the guest's name.
    pub fn hold(&self, guest: Option<SharedName>) {
        let sessions = &mut *lock(&self.registry.0);
        let is_waiting = |entry: &&mut Registered| entry.returned.is_none() && !entry.is_logged_out;
        let Some(entry) = sessions.by_token.get_mut(&self.token).filter(is_waiting) else { return };
        entry.guest = guest;
        if entry.hold.is_none() {
            sessions.last_hold += 1;
            entry.hold = Some(sessions.last_hold);
            sessions.held.insert(sessions.last_hold, self.token);
            sessions.held_by_address.insert((entry.address, sessions.last_hold));
        }
    }

    /// Waits for a page to come back, or for the session to be ended. Dropping this future loses
    /// nothing.
    pub async fn next_page(&self) -> Result<Page, CloseReason> {
        loop {
            self.wakeup.notified().await;
            let mut sessions = lock(&self.registry.0);
            let entry = sessions.by_token.get_mut(&self.token).ok_or(CloseReason::Lost)?;
            if entry.is_logged_out {
                return Err(CloseReason::Quit);
            }
            if let Some(page) = entry.returned.take() {
                return Ok(page);
            }
        }
    }
}

impl Drop for Registration<'_> {
    fn drop(&mut self) {
        lock(&self.registry.0).remove(self.token);
    }
}

//! Browsers' sessions by their tokens, and which of them are held.
//!
//! A session is *held* while it has no socket and waits for its page to come back. A held session
//! may be evicted to make room for another player, and a guest's may be offered to a new tab.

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

/// The secret by which a page names its session. Whoever knows it can take the session over, so it
/// has no `Debug`, and is never logged.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Token(u128);

/// A page that has said hello.
pub struct Page {
    pub socket: Box<Socket>,
    pub hello: Box<Hello>,
}

/// Every browser's session. A page that comes back finds its session here.
#[derive(Default)]
pub struct Registry(Mutex<Sessions>);

#[derive(Default)]
struct Sessions {
    by_token: HashMap<Token, Registered>,
    /// The sessions that wait for their page, by their hold's number. The numbers rise, so the
    /// first session has been held longest.
    held: BTreeMap<u64, Token>,
    /// The numbers of the same holds, sorted by their session's address.
    held_by_address: BTreeSet<(IpAddr, u64)>,
    last_hold_number: u64,
}

/// What the registry knows of one session.
struct Registered {
    address: IpAddr,
    /// The session's number in the lobby.
    session: SessionId,
    /// The session's key in `Sessions::held`, while it is held.
    hold_number: Option<u64>,
    /// The name under which a guest's session is offered to a new tab, while it is held.
    guest: Option<SharedName>,
    /// The code that the session logged in with, while that is a code of staff.
    staff_code: Option<Box<CodeHash>>,
    /// A page that has come back, and that the session has yet to take.
    returned_page: Option<Page>,
    is_logged_out: bool,
    /// Wakes the session's task when a page comes back, or the session is ended.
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
    /// Reads a token from its hex digits. Returns `None` for any other text.
    pub fn parse(text: &str) -> Option<Self> {
        u128::from_str_radix(text, 16).ok().map(Self)
    }

    /// Reads the tokens in a list that a page has sent, and skips any text that is not a token.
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
    /// Adds a session, under a token that no other has. The `permit` is dropped when the session is
    /// ended, evicted or removed.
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
            hold_number: None,
            guest: None,
            staff_code: None,
            returned_page: None,
            is_logged_out: false,
            wakeup: wakeup.clone(),
            permit: Some(permit),
        };
        lock(&self.0).by_token.insert(token, entry);
        Registration { registry: self, token, wakeup }
    }

    /// Gives the page to the token's session. The page comes back as the error if there is no such
    /// session, or the page may not have it.
    pub fn hand_over(&self, token: Token, page: Page) -> Result<(), Page> {
        let mut sessions = lock(&self.0);
        let Some(entry) = sessions.by_token.get_mut(&token) else { return Err(page) };
        if !entry.accepts(&page.hello) {
            return Err(page);
        }
        entry.returned_page = Some(page);
        entry.wakeup.notify_one();
        sessions.stop_holding(token);
        Ok(())
    }

    /// Returns the name of the guest whose session this is, if the session is held and on offer.
    pub fn held_guest(&self, token: Token) -> Option<SharedName> {
        lock(&self.0).by_token.get(&token)?.guest.clone()
    }

    /// Returns the code of the member of staff whose session this is. Returns `None` for anybody
    /// else, and once they have logged out.
    pub fn staff_code(&self, token: Token) -> Option<CodeHash> {
        let sessions = lock(&self.0);
        let entry = sessions.by_token.get(&token).filter(|entry| !entry.is_logged_out)?;
        entry.staff_code.as_deref().copied()
    }

    /// Ends the session as if its player had quit.
    pub fn end(&self, token: Token) {
        let mut sessions = lock(&self.0);
        sessions.stop_holding(token);
        if let Some(entry) = sessions.by_token.get_mut(&token) {
            entry.is_logged_out = true;
            entry.permit = None;
            entry.wakeup.notify_one();
        }
    }

    /// Ends the session that has been held longest, of this address or of any. Returns false if no
    /// such session is held.
    pub fn evict(&self, address: Option<IpAddr>) -> bool {
        let mut sessions = lock(&self.0);
        let Some(token) = sessions.longest_held(address) else { return false };
        let Some(entry) = sessions.remove(token) else { return false };
        entry.wakeup.notify_one();
        true
    }
}

impl Registered {
    /// Returns whether the page that sent this hello may take the session over.
    fn accepts(&self, hello: &Hello) -> bool {
        // The page around a frame could trick staff into pressing its buttons.
        let is_staff_in_frame = self.staff_code.is_some() && hello.framed;
        // A new tab may go on as a guest only while that guest's session is still on offer.
        let is_offer_over = hello.inherits && self.guest.is_none();
        !self.is_logged_out && !is_staff_in_frame && !is_offer_over
    }
}

impl Sessions {
    /// Returns the token of the session that has been held longest, of this address or of any.
    fn longest_held(&self, address: Option<IpAddr>) -> Option<Token> {
        let Some(address) = address else { return self.held.values().next().copied() };
        let all_of_address = (address, 0)..=(address, u64::MAX);
        let (_, number) = self.held_by_address.range(all_of_address).next()?;
        Some(self.held[number])
    }

    /// Takes a session out of the held ones, so that it is neither evicted nor offered.
    fn stop_holding(&mut self, token: Token) {
        if let Some(entry) = self.by_token.get_mut(&token)
            && let Some(number) = entry.hold_number.take()
        {
            entry.guest = None;
            self.held.remove(&number);
            self.held_by_address.remove(&(entry.address, number));
        }
    }

    fn remove(&mut self, token: Token) -> Option<Registered> {
        self.stop_holding(token);
        self.by_token.remove(&token)
    }
}

impl Registration<'_> {
    /// Returns the session's present token, which `renew_token` changes.
    pub fn token(&self) -> Token {
        self.token
    }

    /// Records which session of the lobby this is.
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

    /// Records the code with which the token may use the Course tab. `None` ends that use.
    pub fn set_staff_code(&self, code: Option<CodeHash>) {
        if let Some(entry) = lock(&self.registry.0).by_token.get_mut(&self.token) {
            entry.staff_code = code.map(Box::new);
        }
    }

    /// Gives the session a new token and voids the old one, so that a tab that wakes later cannot
    /// take the session back.
    pub fn renew_token(&mut self) {
        let mut sessions = lock(&self.registry.0);
        let token = Token::random();
        if let Some(entry) = sessions.remove(self.token) {
            sessions.by_token.insert(token, entry);
        }
        self.token = token;
    }

    /// Marks the session as having lost its socket, so that it may be evicted, or offered under the
    /// guest's name. Does nothing if a page has come back already, or the session is logged out.
    pub fn hold(&self, guest: Option<SharedName>) {
        let sessions = &mut *lock(&self.registry.0);
        let Some(entry) = sessions.by_token.get_mut(&self.token) else { return };
        if entry.returned_page.is_some() || entry.is_logged_out {
            return;
        }
        entry.guest = guest;
        if entry.hold_number.is_none() {
            sessions.last_hold_number += 1;
            entry.hold_number = Some(sessions.last_hold_number);
            sessions.held.insert(sessions.last_hold_number, self.token);
            sessions.held_by_address.insert((entry.address, sessions.last_hold_number));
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
            if let Some(page) = entry.returned_page.take() {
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

//! The logins of open pages, which are stored so that they outlive a restart of the server.
//!
//! A page proves who it is by its session's token, and only a hash of that is stored. The login
//! names the code that it was made with, so a new code ends it too.

use std::collections::{HashMap, HashSet};
use std::mem;
use std::sync::Mutex;
use std::time::{Duration, Instant, SystemTime};

use rusqlite::Connection;

use crate::records::history::{from_micros, to_micros};
use crate::records::{CodeHash, DatabaseError, Records};
use crate::sync::lock;

/// How long to put off a write that only gives a login more time, so that one write serves all
/// pages.
const EXTENSION_DELAY: Duration = Duration::from_secs(30);
/// How long a server that starts waits for another program's lock, rather than lose every login.
const START_LOCK_TIMEOUT: Duration = Duration::from_secs(10);
/// The time until a write that has failed is tried again.
const RETRY_DELAY: Duration = Duration::from_secs(1);

/// The hash of a session's token, which is all that is ever stored of it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TokenHash(pub [u8; 32]);

/// The code that a page is logged in with, and when the login ends if the page is not seen again.
#[derive(Clone, Copy)]
pub struct PageLogin {
    pub code: CodeHash,
    pub expires: SystemTime,
}

/// The stored logins. No call waits for the file, which the records' thread writes.
pub struct PageLogins(Mutex<State>);

struct State {
    /// The logins from before the restart, until their pages come back.
    unclaimed: HashMap<TokenHash, PageLogin>,
    /// The logins that have been written, and not deleted since.
    on_disk: HashSet<TokenHash>,
    /// What is yet to be written.
    changes: LoginChanges,
    /// The time at which the most urgent of the changes is to be written.
    due: Option<Instant>,
}

/// The login to store for each token, or None to delete its login.
type LoginChanges = HashMap<TokenHash, Option<PageLogin>>;

impl PageLogins {
    /// Reads the logins that the last run of the server left. If that fails, there are none.
    pub(super) fn read(records: &Records) -> Self {
        let records = records.with_lock_timeout(START_LOCK_TIMEOUT);
        let stored = records.read(|connection| Ok(read_all(connection)?));
        let unclaimed = stored.unwrap_or_default();
        let on_disk = unclaimed.keys().copied().collect();
        Self(Mutex::new(State { unclaimed, on_disk, changes: HashMap::new(), due: None }))
    }

    /// Takes the login that a page had before the restart, and returns its code unless the login
    /// has expired. The page's new session is to store it again.
    pub fn claim(&self, token: TokenHash) -> Option<CodeHash> {
        let mut state = lock(&self.0);
        let login = state.unclaimed.remove(&token)?;
        state.queue_change(token, None, EXTENSION_DELAY);
        (SystemTime::now() < login.expires).then_some(login.code)
    }

    /// Ends a login from before the restart, which its page has logged out of meanwhile.
    pub fn end_unclaimed(&self, token: TokenHash) {
        let mut state = lock(&self.0);
        if state.unclaimed.remove(&token).is_some() {
            state.queue_change(token, None, Duration::ZERO);
        }
    }

    /// Stores a login as soon as possible.
    pub fn store(&self, token: TokenHash, login: PageLogin) {
        lock(&self.0).queue_change(token, Some(login), Duration::ZERO);
    }

    /// Stores a login that only lasts longer than it did, which is not urgent.
    pub fn extend(&self, token: TokenHash, login: PageLogin) {
        lock(&self.0).queue_change(token, Some(login), EXTENSION_DELAY);
    }

    /// Deletes a login as soon as possible.
    pub fn end(&self, token: TokenHash) {
        lock(&self.0).queue_change(token, None, Duration::ZERO);
    }

    /// Writes all the changes, if any of them is due. If that fails, they stay for the next time.
    pub(super) fn write_if_due(&self, records: &Records) {
        let changes = {
            let mut state = lock(&self.0);
            let is_due = state.due.is_some_and(|due| due <= Instant::now());
            if !is_due {
                return;
            }
            state.due = None;
            mem::take(&mut state.changes)
        };
        let written = records.database.write(|connection| write_all(connection, &changes));

        let mut state = lock(&self.0);
        for (token, login) in changes {
            if written.is_err() {
                state.retry(token, login);
            } else if login.is_some() {
                state.on_disk.insert(token);
            } else {
                state.on_disk.remove(&token);
            }
        }
    }
}

impl State {
    /// Has the token's login stored within `delay`, or deleted if `login` is `None`.
    fn queue_change(&mut self, token: TokenHash, login: Option<PageLogin>, delay: Duration) {
        self.changes.insert(token, login);
        let due = Instant::now() + delay;
        self.due = Some(self.due.map_or(due, |earlier| earlier.min(due)));
    }

    /// Puts back a change that could not be written, unless there is a newer one. A login that has
    /// ended without ever being written is dropped, so that changes cannot pile up.
    fn retry(&mut self, token: TokenHash, login: Option<PageLogin>) {
        let latest = self.changes.remove(&token).unwrap_or(login);
        if latest.is_some() || self.on_disk.contains(&token) {
            self.queue_change(token, latest, RETRY_DELAY);
        }
    }
}

/// Copies the stored logins to another database. They work there if it knows their codes.
pub fn copy_page_logins(from: &Connection, to: &Connection) -> Result<(), DatabaseError> {
    let logins = read_all(from)?.into_iter().map(|(token, login)| (token, Some(login)));
    write_all(to, &logins.collect())
}

fn read_all(connection: &Connection) -> rusqlite::Result<HashMap<TokenHash, PageLogin>> {
    let mut query = connection.prepare("SELECT token_hash, code_hash, expires FROM page_login")?;
    let logins = query.query_map([], |row| {
        let login = PageLogin { code: CodeHash(row.get(1)?), expires: from_micros(row.get(2)?) };
        Ok((TokenHash(row.get(0)?), login))
    })?;
    logins.collect()
}

/// Writes the changes, and deletes every login that has expired.
fn write_all(connection: &Connection, changes: &LoginChanges) -> Result<(), DatabaseError> {
    let mut store = connection.prepare("REPLACE INTO page_login VALUES (?, ?, ?)")?;
    let mut delete = connection.prepare("DELETE FROM page_login WHERE token_hash = ?")?;
    for (token, change) in changes {
        match change {
            Some(login) => store.execute((token.0, login.code.0, to_micros(login.expires)))?,
            None => delete.execute([token.0])?,
        };
    }
    let now = to_micros(SystemTime::now());
    connection.execute("DELETE FROM page_login WHERE expires <= ?", [now])?;
    Ok(())
}

//! Decides who may connect: the connection limits, and the descriptors behind them.

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tracing::warn;

use crate::message::Full;
use crate::sync::lock;

/// Descriptors for everything but players: standard streams, listeners, the runtime, the database.
const RESERVED: u64 = 24;
/// Sockets beyond the players', for those that are closing or being told that the server is full.
const SPARE: u64 = 256;
/// The fewest sockets to ask for, even if only a few players are allowed. Each browser opens
/// several sockets to load the page, and a whole class may load it at once.
const LEAST_SOCKETS: u64 = 4096;
/// How many visits an address may have for each player. A visit is a connection to the web port
/// that is not a player yet. A browser opens up to six for a page's files, and one for its session.
const VISITS_PER_PLAYER: u32 = 8;
/// The most sockets that are counted, which fits a semaphore even on a machine of 32 bits.
const MAX_SOCKETS: u64 = 1 << 28;

/// The limits on players and on sockets, and the counts that are held against them.
pub struct Admission {
    max_players: u64,
    max_per_address: u32,
    /// A permit for each socket that may be open.
    sockets: Arc<Semaphore>,
    /// A permit for each [`Visit`]. Visits get half of the sockets, so that a crowd on the web port
    /// cannot shut the line port.
    visits: Arc<Semaphore>,
    max_visits: usize,
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    players: u64,
    players_by_address: CountByAddress,
    visits_by_address: CountByAddress,
}

/// A count for each address. An address is forgotten when its count is back at 0.
#[derive(Default)]
struct CountByAddress(HashMap<IpAddr, u32>);

/// A connection to the web port that is not a player yet.
pub struct Visit {
    admission: Arc<Admission>,
    address: IpAddr,
    _room: OwnedSemaphorePermit,
}

/// One player's place. Dropping it makes room for the next.
pub struct Permit {
    admission: Arc<Admission>,
    address: IpAddr,
}

/// The right to have one socket open.
pub type Descriptor = OwnedSemaphorePermit;

impl Admission {
    /// Raises the descriptor limit to fit `wanted` players, or else lets fewer in.
    pub fn new(wanted: NonZeroU32, max_per_address: Option<NonZeroU32>) -> Arc<Self> {
        let wanted = u64::from(wanted.get());
        let limit = raise_descriptor_limit(wanted);
        // The web port gets half of the sockets, so it takes two for it to have one.
        let sockets = limit.saturating_sub(RESERVED).max(2);
        let max_players = wanted.min(players_that_fit(sockets));
        if max_players < wanted {
            let remedy = "raise the hard limit on open files (ulimit -Hn)";
            warn!(max_connections = max_players, wanted, limit, remedy, "connection_cap_lowered");
        }

        let sockets = sockets.min(MAX_SOCKETS) as usize;
        Arc::new(Self {
            max_players,
            max_per_address: max_per_address.map_or(u32::MAX, NonZeroU32::get),
            sockets: Arc::new(Semaphore::new(sockets)),
            visits: Arc::new(Semaphore::new(sockets / 2)),
            max_visits: sockets / 2,
            counts: Mutex::default(),
        })
    }

    /// Waits until there is a descriptor for one more socket.
    pub async fn descriptor(&self) -> Descriptor {
        self.sockets.clone().acquire_owned().await.expect("the semaphore is never closed")
    }

    /// Waits until there is room for one more visit, and takes it. Returns `None`, and logs that,
    /// if this address has too many.
    pub async fn visit(self: &Arc<Self>, peer: SocketAddr) -> Option<Visit> {
        let room =
            self.visits.clone().acquire_owned().await.expect("the semaphore is never closed");
        let address = peer.ip();
        let most = self.max_per_address.saturating_mul(VISITS_PER_PLAYER);
        if !lock(&self.counts).visits_by_address.try_add(address, most) {
            log_refusal(peer, Full::Address);
            return None;
        }
        Some(Visit { admission: self.clone(), address, _room: room })
    }

    /// Returns whether more than half of the room for visits is taken, so that a visit which stayed
    /// open and idle might keep another waiting.
    pub fn is_crowded(&self) -> bool {
        self.visits.available_permits() < self.max_visits / 2
    }

    /// Gives a player a place, or logs and returns the limit that they have met.
    ///
    /// At a limit, `evict` may make room by ending a session whose page has gone away, and returns
    /// whether it did. `evict(Some(address))` ends a session of that address, and `evict(None)`
    /// any.
    pub fn admit(
        self: &Arc<Self>,
        peer: SocketAddr,
        evict: impl Fn(Option<IpAddr>) -> bool,
    ) -> Result<Permit, Full> {
        loop {
            let full = match self.try_admit(peer.ip()) {
                Ok(permit) => return Ok(permit),
                Err(full) => full,
            };
            let has_made_room = match full {
                Full::Server => evict(None),
                Full::Address => evict(Some(peer.ip())),
            };
            if !has_made_room {
                log_refusal(peer, full);
                return Err(full);
            }
        }
    }

    /// Counts a player in, unless that would pass a limit.
    fn try_admit(self: &Arc<Self>, address: IpAddr) -> Result<Permit, Full> {
        let mut counts = lock(&self.counts);
        // The address comes first, so that no session is evicted for somebody who is then refused.
        if !counts.players_by_address.try_add(address, self.max_per_address) {
            return Err(Full::Address);
        }
        if counts.players >= self.max_players {
            counts.players_by_address.remove(address);
            return Err(Full::Server);
        }
        counts.players += 1;
        Ok(Permit { admission: self.clone(), address })
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut counts = lock(&self.admission.counts);
        counts.players -= 1;
        counts.players_by_address.remove(self.address);
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        lock(&self.admission.counts).visits_by_address.remove(self.address);
    }
}

impl CountByAddress {
    /// Adds one to the address's count. Returns false, and adds nothing, if the count is at `most`
    /// already.
    fn try_add(&mut self, address: IpAddr, most: u32) -> bool {
        let count = self.0.entry(address).or_default();
        if *count >= most {
            return false;
        }
        *count += 1;
        true
    }

    /// Takes one from the address's count.
    fn remove(&mut self, address: IpAddr) {
        match self.0.get_mut(&address) {
            Some(count) if *count > 1 => *count -= 1,
            _ => {
                self.0.remove(&address);
            }
        }
    }
}

/// Asks the system for as many descriptors as these players need, and returns how many of them it
/// allows. If the system cannot say, the server assumes that it has them all.
fn raise_descriptor_limit(players: u64) -> u64 {
    let needed = (players + SPARE).max(LEAST_SOCKETS) + RESERVED;
    match rlimit::increase_nofile_limit(needed) {
        Ok(allowed) => allowed.min(needed),
        Err(_) => needed,
    }
}

/// Returns how many players these sockets can serve, with some kept spare. Under a low limit, only
/// an eighth are kept spare.
fn players_that_fit(sockets: u64) -> u64 {
    sockets - SPARE.min(sockets.div_ceil(8))
}

fn log_refusal(peer: SocketAddr, full: Full) {
    let limit = match full {
        Full::Server => "max-connections",
        Full::Address => "max-per-address",
    };
    warn!(%peer, %limit, "turned_away");
}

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
/// However few the players, a class that arrives together opens this many, most of which stay idle.
const LEAST_SOCKETS: u64 = 4096;
/// A browser opens up to six connections for a page's files, and one for its session.
const VISITS_PER_PLAYER: u32 = 8;

pub struct Admission {
    max_players: u64,
    max_per_address: u32,
    sockets: Arc<Semaphore>,
    /// Half of the sockets, so that a crowd on the web port cannot shut the line port.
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
        let needed = (wanted + SPARE).max(LEAST_SOCKETS) + RESERVED;
        let limit = rlimit::increase_nofile_limit(needed).unwrap_or(needed).min(needed);
        let sockets = limit.saturating_sub(RESERVED).max(2);
        let max_players = wanted.min(sockets - SPARE.min(sockets.div_ceil(8)));
        if max_players < wanted {
            let remedy = "raise the hard limit on open files (ulimit -Hn)";
            warn!(target: "nimlab::server::door", max_connections = max_players, wanted, limit, remedy, "connection_cap_lowered");
        }
        let sockets = sockets.min(1 << 28) as usize;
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

    /// Waits until there is room for one more visit. None if this address has too many.
    pub async fn visit(self: &Arc<Self>, peer: SocketAddr) -> Option<Visit> {
        let room =
            self.visits.clone().acquire_owned().await.expect("the semaphore is never closed");
        let (address, most) = (peer.ip(), self.max_per_address.saturating_mul(VISITS_PER_PLAYER));
        if !lock(&self.counts).visits_by_address.add(address, most) {
            log_refusal(peer, Full::Address);
            return None;
        }
        Some(Visit { admission: self.clone(), address, _room: room })
    }

    /// Whether a visit that stayed open and idle might keep another waiting.
    pub fn is_crowded(&self) -> bool {
        self.visits.available_permits() < self.max_visits / 2
    }

    /// At a limit, `evict` is asked to end a held session: one of the address, if that is given.
    pub fn admit(
        self: &Arc<Self>,
        peer: SocketAddr,
        evict: impl Fn(Option<IpAddr>) -> bool,
    ) -> Result<Permit, Full> {
        loop {
            match self.count_in(peer.ip()) {
                Err(Full::Server) if evict(None) => {}
                Err(Full::Address) if evict(Some(peer.ip())) => {}
                admitted => return admitted.inspect_err(|&full| log_refusal(peer, full)),
            }
        }
    }

    fn count_in(self: &Arc<Self>, address: IpAddr) -> Result<Permit, Full> {
        let mut counts = lock(&self.counts);
        // The address comes first, so that no session is evicted for somebody who is then refused.
        if !counts.players_by_address.add(address, self.max_per_address) {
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
    /// False if the address has the most already.
    fn add(&mut self, address: IpAddr, most: u32) -> bool {
        let count = self.0.entry(address).or_default();
        let has_room = *count < most;
        *count += u32::from(has_room);
        has_room
    }

    fn remove(&mut self, address: IpAddr) {
        match self.0.get_mut(&address) {
            Some(count @ 2..) => *count -= 1,
            _ => drop(self.0.remove(&address)),
        }
    }
}

fn log_refusal(peer: SocketAddr, full: Full) {
    let limit = match full {
        Full::Server => "max-connections",
        Full::Address => "max-per-address",
    };
    // Filters in `RUST_LOG` name this target, so it stays the same wherever the code is.
    warn!(target: "nimlab::server", %peer, limit, "turned_away");
}

//! Decides who may connect: the connection limits, and the descriptors behind them.

use std::collections::HashMap;
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tracing::warn;

/// Descriptors for everything but players: standard streams, listeners, the runtime, the database.
const RESERVED: u64 = 24;
/// Sockets beyond the players', for those that are closing or being told that the server is full.
const SPARE: u64 = 256;

pub struct Admission {
    max_players: u64,
    max_per_address: u32,
    sockets: Arc<Semaphore>,
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    players: u64,
    by_address: HashMap<IpAddr, u32>,
}

/// One player's place. Dropping it makes room for the next.
pub struct Permit {
    admission: Arc<Admission>,
    address: IpAddr,
}

#[derive(Clone, Copy)]
pub enum Full {
    Server,
    Address,
}

impl Admission {
    /// Raises the descriptor limit to fit `wanted` players, or else lets fewer in.
    pub fn new(wanted: NonZeroU32, max_per_address: Option<NonZeroU32>) -> Arc<Self> {
        let wanted = u64::from(wanted.get());
        let needed = wanted + SPARE + RESERVED;
        let limit = rlimit::increase_nofile_limit(needed).unwrap_or(needed).min(needed);
        let sockets = limit.saturating_sub(RESERVED).max(2);
        let max_players = wanted.min(sockets - SPARE.min(sockets.div_ceil(8)));
        if max_players < wanted {
            let remedy = "raise the hard limit on open files (ulimit -Hn)";
            warn!(target: "nimlab::server::door", max_connections = max_players, wanted, limit, remedy, "connection_cap_lowered");
        }
        Arc::new(Self {
            max_players,
            max_per_address: max_per_address.map_or(u32::MAX, NonZeroU32::get),
            sockets: Arc::new(Semaphore::new(sockets.min(1 << 28) as usize)),
            counts: Mutex::default(),
        })
    }

    /// Waits until there is a descriptor for one more socket, which is to hold the permit.
    pub async fn descriptor(&self) -> OwnedSemaphorePermit {
        self.sockets.clone().acquire_owned().await.expect("the semaphore is never closed")
    }

    pub fn admit(self: &Arc<Self>, address: IpAddr) -> Result<Permit, Full> {
        let mut counts = self.counts();
        if counts.players >= self.max_players {
            return Err(Full::Server);
        }
        let from_address = counts.by_address.entry(address).or_default();
        if *from_address >= self.max_per_address {
            return Err(Full::Address);
        }
        *from_address += 1;
        counts.players += 1;
        Ok(Permit { admission: self.clone(), address })
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut counts = self.admission.counts();
        counts.players -= 1;
        match counts.by_address.get_mut(&self.address) {
            Some(from_address @ 2..) => *from_address -= 1,
            _ => drop(counts.by_address.remove(&self.address)),
        }
    }
}

impl Full {
    /// The limit that was reached.
    pub fn option(self) -> &'static str {
        match self {
            Self::Server => "max-connections",
            Self::Address => "max-per-address",
        }
    }

    pub fn message(self) -> &'static str {
        match self {
            Self::Server => "Sorry, the server is full. Please try again in a minute.\r\n",
            Self::Address => {
                "Sorry, the server is full for your address. Close another game first.\r\n"
            }
        }
    }
}

//! Decides who gets in: the connection limits, and the descriptors behind them.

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
    inside: Mutex<Inside>,
}

#[derive(Default)]
struct Inside {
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
            warn!(max_connections = max_players, wanted, limit, remedy, "connection_cap_lowered");
        }
        Arc::new(Self {
            max_players,
            max_per_address: max_per_address.map_or(u32::MAX, NonZeroU32::get),
            sockets: Arc::new(Semaphore::new(sockets.min(1 << 28) as usize)),
            inside: Mutex::default(),
        })
    }

    /// Waits until there is a descriptor for one more socket, which is to hold the permit.
    pub async fn descriptor(&self) -> OwnedSemaphorePermit {
        self.sockets.clone().acquire_owned().await.expect("the semaphore is never closed")
    }

    pub fn admit(self: &Arc<Self>, address: IpAddr) -> Result<Permit, Full> {
        let mut inside = self.inside();
        if inside.players >= self.max_players {
            return Err(Full::Server);
        }
        let neighbours = inside.by_address.entry(address).or_default();
        if *neighbours >= self.max_per_address {
            return Err(Full::Address);
        }
        *neighbours += 1;
        inside.players += 1;
        Ok(Permit { admission: self.clone(), address })
    }

    fn inside(&self) -> MutexGuard<'_, Inside> {
        self.inside.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut inside = self.admission.inside();
        inside.players -= 1;
        match inside.by_address.get_mut(&self.address) {
            Some(neighbours @ 2..) => *neighbours -= 1,
            _ => drop(inside.by_address.remove(&self.address)),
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

    pub fn apology(self) -> &'static str {
        match self {
            Self::Server => "Sorry, the server is full. Please try again in a minute.\r\n",
            Self::Address => {
                "Sorry, the server is full for your address. Close another game first.\r\n"
            }
        }
    }
}

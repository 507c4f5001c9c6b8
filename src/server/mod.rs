//! The listener: it accepts connections, starts a task for each, and sees them all out.

mod admission;
mod config;
mod connection;
mod listen;
mod pace;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fmt, io};

use futures::{Stream, StreamExt, stream};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{sleep, timeout};
use tokio_util::task::TaskTracker;
use tracing::{info, warn};

use crate::course::check_lessons;
use crate::error::Error;
use crate::line::Renderer;
use crate::lobby::Lobby;
use crate::lobby::PersonId;
use crate::log;
use crate::records::{Database, DatabaseError, Store};
use crate::session::{Defaults, Session};
use admission::{Admission, Full, Permit};
pub use config::Config;
pub(crate) use config::{Computer, Options, Storage, read_game, read_playable_game};
pub(crate) use connection::{Connection, Shared};

/// How long a closing socket is read, so that unread input does not reset it and lose our last
/// line.
const LINGER: Duration = Duration::from_secs(1);
/// How long shutdown waits for the connections.
const FAREWELL: Duration = Duration::from_millis(3500);
const ACCEPT_RETRY: Duration = Duration::from_millis(100);

/// A Nim server that is listening. It reports through [`tracing`].
pub struct Server {
    listeners: Vec<(TcpListener, SocketAddr)>,
    admission: Arc<Admission>,
    hall: Arc<Hall>,
}

/// What the tasks of all connections have in common.
struct Hall {
    defaults: Arc<Defaults>,
    lobby: Lobby,
    shared: Shared,
}

impl Server {
    /// Starts to listen, and raises the process's limit on open files to fit the players.
    pub async fn bind(Config(options): Config) -> Result<Self, Error> {
        check_lessons().map_err(Error::failure)?;
        let shared = Shared::for_server(&options, start_store(&options.storage)?);
        let defaults = options.computer.defaults(options.game.clone());
        let listeners = listen::listen(&options.host, options.port).await?;
        for (_, addr) in &listeners {
            info!(%addr, "listening");
        }
        let admission = Admission::new(options.max_connections, options.max_per_address);
        Ok(Self {
            listeners,
            admission,
            hall: Arc::new(Hall { defaults, lobby: Lobby::new(options.move_timeout), shared }),
        })
    }

    /// The address listened on, or the first of several. They share one port.
    pub fn local_addr(&self) -> SocketAddr {
        self.listeners[0].1
    }

    /// Serves players until `stop` completes, then tells them all and returns within four seconds.
    pub async fn run(mut self, stop: impl Future<Output = ()>) {
        let tasks = TaskTracker::new();
        tokio::select! {
            () = stop => {}
            () = self.accept_forever(&tasks) => {}
        }
        self.listeners.clear();
        self.hall.shared.shutdown.cancel();
        tasks.close();
        if timeout(FAREWELL, tasks.wait()).await.is_err() {
            warn!(connections = tasks.len(), "shutdown_cut_short");
        }
    }

    async fn accept_forever(&self, tasks: &TaskTracker) {
        let mut arrivals = stream::select_all(self.listeners.iter().map(|(l, _)| arrivals(l)));
        for session in 1.. {
            log::room().await;
            let descriptor = self.admission.descriptor().await;
            let (socket, peer) = next_arrival(&mut arrivals).await;
            let peer = SocketAddr::new(peer.ip().to_canonical(), peer.port());
            match self.admission.admit(peer.ip()) {
                Ok(pass) => {
                    info!(session, %peer, "connected");
                    tasks.spawn(serve(session, socket, self.hall.clone(), pass, descriptor));
                }
                Err(full) => {
                    warn!(%peer, limit = full.option(), "turned_away");
                    tasks.spawn(turn_away(socket, full, descriptor));
                }
            }
        }
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server").field("local_addr", &self.local_addr()).finish_non_exhaustive()
    }
}

/// A missing database is no fault: everybody plays as a guest until there is one.
fn start_store(storage: &Storage) -> Result<Store, Error> {
    match Database::recognise(&storage.path()) {
        Ok(()) | Err(DatabaseError::Missing) => Store::start(storage.path())
            .map_err(|cause| Error::failure(format!("cannot start a thread: {cause}"))),
        Err(cause) => Err(storage.failure(&cause)),
    }
}

type Arrival = (TcpStream, SocketAddr);

fn arrivals(listener: &TcpListener) -> impl Stream<Item = io::Result<Arrival>> {
    stream::poll_fn(|context| listener.poll_accept(context).map(Some))
}

/// Waits out accept errors, which mostly mean that the system is short of descriptors.
async fn next_arrival(arrivals: &mut (impl Stream<Item = io::Result<Arrival>> + Unpin)) -> Arrival {
    let mut warned = false;
    loop {
        match arrivals.next().await {
            Some(Ok(arrival)) => return arrival,
            Some(Err(cause)) if cause.kind() == io::ErrorKind::ConnectionAborted => continue,
            Some(Err(cause)) if !warned => warn!(%cause, "accept_failed"),
            _ => {}
        }
        warned = true;
        sleep(ACCEPT_RETRY).await;
    }
}

/// The task of one connection.
async fn serve(
    id: u64,
    mut socket: TcpStream,
    hall: Arc<Hall>,
    pass: Permit,
    _descriptor: OwnedSemaphorePermit,
) {
    let _ = socket.set_nodelay(true);
    let reason = {
        let session = Session::new(
            hall.defaults.clone(),
            Some(hall.lobby.enter(PersonId(id))),
            rand::random(),
            Instant::now(),
        );
        Connection::new(id, &mut socket, session, Renderer::new("\r\n"), &hall.shared)
            .converse()
            .await
    };
    info!(session = id, reason = reason.name(), "disconnected");
    drop(pass);
    close(&mut socket).await;
}

async fn turn_away(mut socket: TcpStream, full: Full, _descriptor: OwnedSemaphorePermit) {
    let _ = timeout(LINGER, socket.write_all(full.apology().as_bytes())).await;
    close(&mut socket).await;
}

async fn close(socket: &mut TcpStream) {
    let _ = socket.shutdown().await;
    let mut unread = vec![0; 1024];
    let _ = timeout(LINGER, async { while let Ok(1..) = socket.read(&mut unread).await {} }).await;
}

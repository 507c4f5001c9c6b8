//! Stops 1 and 2 of the tour: the listener, and the handler that it starts for each connection.
//!
//! [`Server`] accepts connections in a loop. It never talks to a player itself, as the next one
//! would then have to wait. It spawns a task instead, which runs a [`Handler`].
//!
//! A task is like a thread, but it costs a few kilobytes, and gives way to other tasks only at an
//! `.await`. So one thread can serve ten thousand of them, as long as none of them blocks.

use std::fmt;
use std::future::pending;
use std::net::{IpAddr, SocketAddr};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_util::task::TaskTracker;
use tracing::{info, warn};

use super::admission::{Admission, Descriptor, Visit};
use super::port::Port;
use super::{Config, WebPort, unusable_database};
use crate::driver::{Addresses, Services, drive};
use crate::error::Error;
use crate::language::text;
use crate::line::{self, LineTransport};
use crate::lobby::Lobby;
use crate::log::Log;
use crate::message::ServerAddress;
use crate::records::{DatabaseError, LOCK_TIMEOUT, Records, RecordsError, Store};
use crate::relay;
use crate::session::{Defaults, Ports};
use crate::web::{PublicUrl, Site};

/// How long shutdown waits for the connections.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_millis(3500);

/// A Nim server that is listening. It reports through [`tracing`].
pub struct Server {
    line_port: Port,
    /// The page's port. It is `None` with `--no-web`, and an error if the default port could not be
    /// had.
    web_port: Result<Option<Port>, Error>,
    public_url: Option<PublicUrl>,
    handler: Handler,
}

impl Server {
    /// Starts to listen, and raises the process's limit on open files to fit the players.
    pub async fn bind(config: Config) -> Result<Self, Error> {
        Self::bind_with_log(config, Log::default()).await
    }

    /// Starts to listen as [`Self::bind`] does. The server holds its players back while `log` is
    /// full.
    pub(crate) async fn bind_with_log(config: Config, log: Log) -> Result<Self, Error> {
        let Config { host, port, public_url, .. } = config;
        let lobby = Lobby::new(config.limits.move_timeout);
        let store = start_store(&config.database, lobby.clone())?;

        let line_port = Port::open(&host, port, "--port").await?;
        let web_port = match config.web_port {
            WebPort::Off => Ok(None),
            WebPort::Default => Port::open_beside(&host, port).await.map(Some),
            WebPort::Chosen(port) => Ok(Some(Port::open(&host, port, "--web-port").await?)),
        };
        log_ports(&line_port, &web_port);

        let open_web_port = web_port.as_ref().ok().and_then(Option::as_ref);
        let public_url = public_url.or_else(|| url_in_room(open_web_port?, config.room_address?));
        let ports = describe_ports(&line_port, open_web_port, public_url.as_ref());

        let admission = Admission::new(config.max_connections, config.max_per_address);
        let defaults = Defaults { ports: Some(ports), ..config.defaults };
        let services = Arc::new(Services::for_server(defaults, config.limits, lobby, store, log));
        let is_private = line_port.addresses().all(|addr| addr.ip().to_canonical().is_loopback());
        let site =
            Site::new(services.clone(), public_url.clone(), is_private, line_port.address().port());
        let site = Arc::new(site.map_err(Error::no_thread)?);
        let handler = Handler { admission, services, site, checks: Arc::default() };
        Ok(Self { line_port, web_port, public_url, handler })
    }

    /// Returns the address that terminals connect to, or the first of several. They share one port.
    pub fn local_addr(&self) -> SocketAddr {
        self.line_port.address()
    }

    /// Returns the page's first address. It is `None` with `--no-web`, and an error if the default
    /// port could not be had.
    pub(crate) fn web_addr(&self) -> Result<Option<SocketAddr>, &Error> {
        Ok(self.web_port.as_ref()?.as_ref().map(Port::address))
    }

    /// Returns the address that students use: the one that was given, or else this machine's on its
    /// network. Returns `None` if neither is known.
    pub(crate) fn public_url(&self) -> Option<&PublicUrl> {
        self.public_url.as_ref()
    }

    /// Returns what all the sessions share, such as the lobby and the records' queue.
    pub(crate) fn services(&self) -> Arc<Services> {
        self.handler.services.clone()
    }

    /// Serves players until `stop` completes, then tells them all and returns within four seconds.
    pub async fn run(self, stop: impl Future<Output = ()>) {
        // The tracker counts the tasks, so that we can wait for them at the end.
        let tasks = TaskTracker::new();
        let services = self.handler.services.clone();

        // `select!` runs all four until one of them completes, and then drops the others. Only
        // `stop` ever completes, so this is how the three loops are ended.
        tokio::select! {
            () = stop => {}
            () = services.run() => {}
            () = self.accept_terminals(&tasks) => {}
            () = self.accept_browsers(&tasks) => {}
        }
        drop(self.line_port);
        drop(self.web_port);

        // A spawned task goes on by itself. Each one watches this signal, and says goodbye.
        services.shutdown.begin();
        // This ends no task. It only lets `wait` return once they have all ended.
        tasks.close();
        if timeout(SHUTDOWN_TIMEOUT, tasks.wait()).await.is_err() {
            warn!(connections = tasks.len(), "shutdown_cut_short");
        }
        services.finish().await;
    }

    /// Spawns a task for each connection to the line port. It never returns.
    async fn accept_terminals(&self, tasks: &TaskTracker) {
        loop {
            // If the log is full or no descriptor is free, we accept nobody for now. The kernel
            // keeps new connections waiting meanwhile.
            self.handler.services.log.wait_for_room().await;
            let descriptor = self.handler.admission.descriptor().await;
            let (socket, peer) = self.line_port.accept().await;
            // A task may outlive this function, so it cannot borrow from it. It gets a clone.
            spawn(tasks, self.handler.clone().serve_terminal(socket, peer, descriptor));
        }
    }

    /// Spawns a task for each connection to the web port. It never returns, even if there is no
    /// such port.
    async fn accept_browsers(&self, tasks: &TaskTracker) {
        let Ok(Some(port)) = &self.web_port else { return pending().await };
        loop {
            self.handler.services.log.wait_for_room().await;
            let (socket, peer) = port.accept().await;
            let Some(visit) = self.handler.admission.visit(peer).await else { continue };
            let descriptor = self.handler.admission.descriptor().await;
            spawn(tasks, self.handler.clone().serve_browser(socket, peer, descriptor, visit));
        }
    }
}

/// What the task of each connection needs. A clone shares it all, through the `Arc`s.
#[derive(Clone)]
struct Handler {
    admission: Arc<Admission>,
    services: Arc<Services>,
    site: Arc<Site>,
    checks: Arc<relay::Queue>,
}

impl Handler {
    /// Serves, from start to end, a connection from `nc`, telnet or a bot.
    ///
    /// The permit counts this player against `--max-connections`, and the descriptor counts the
    /// socket against the system's limit on open files. Each is given back when it is dropped,
    /// which happens however the task ends.
    async fn serve_terminal(
        self,
        mut socket: TcpStream,
        peer: SocketAddr,
        _descriptor: Descriptor,
    ) {
        match self.admission.admit(peer, |address| self.site.evict(address)) {
            Ok(_permit) => {
                let addresses =
                    Addresses { peer, server: socket.local_addr().ok().map(|addr| addr.ip()) };
                // The transport turns bytes into lines, and events back into bytes.
                let mut transport = LineTransport::new(line::telnet_stream(&mut socket), "\r\n");
                // A student's `Check.java` begins as a bot, and then has its program judged. That
                // is rare and needs much room, so it goes in a box.
                if let Some(handover) = drive(&self.services, Some(addresses), &mut transport).await
                {
                    Box::pin(relay::serve(
                        transport.stream(),
                        peer.ip(),
                        handover,
                        &self.services,
                        &self.checks,
                    ))
                    .await;
                }
            }
            // One line always fits into a new socket's buffer, so this write does not wait.
            Err(full) => {
                let _ =
                    socket.write_all(format!("{}\r\n", text::server_full(full)).as_bytes()).await;
            }
        }
        line::close(&mut socket).await;
    }

    /// Serves a browser's connection, which may only want the page's files. A page that comes back
    /// to its session has a permit already, so only a new one meets the limits.
    async fn serve_browser(
        self,
        socket: TcpStream,
        peer: SocketAddr,
        descriptor: Descriptor,
        visit: Visit,
    ) {
        // A task is as large as the largest thing that it ever waits for. HTTP needs several times
        // the room of a session, so it goes in a box that is freed when it is done.
        let Some(page) =
            Box::pin(self.site.greet(socket, descriptor, || self.admission.is_crowded())).await
        else {
            return;
        };
        match self.admission.admit(peer, |address| self.site.evict(address)) {
            Ok(permit) => {
                drop(visit);
                self.site.play(page, peer, Box::new(permit)).await;
            }
            Err(full) => page.turn_away(full).await,
        }
    }
}

/// Starts a task, and returns at once. Without the box, memory grows as connections come and go:
/// tokio aligns a task to a cache line, and glibc cannot reuse the gaps between large aligned
/// blocks.
fn spawn(tasks: &TaskTracker, connection: impl Future<Output = ()> + Send + 'static) {
    tasks.spawn(Box::pin(connection));
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server").field("local_addr", &self.local_addr()).finish_non_exhaustive()
    }
}

/// Logs each address that is listened on, or the reason why there is no web port.
fn log_ports(line_port: &Port, web_port: &Result<Option<Port>, Error>) {
    for addr in line_port.addresses() {
        info!(%addr, "listening");
    }
    match web_port {
        Ok(Some(port)) => {
            for addr in port.addresses() {
                info!(%addr, "web_listening");
            }
        }
        Ok(None) => {}
        Err(cause) => warn!(cause = cause.to_string(), "web_unavailable"),
    }
}

/// Returns the page's address for others on this machine's network, if they can reach the port.
fn url_in_room(web_port: &Port, room_address: IpAddr) -> Option<PublicUrl> {
    let address = web_port.address_in_room(room_address)?;
    format!("http://{address}").parse().ok()
}

/// Returns the ports and the public address, as sessions tell them to students.
fn describe_ports(
    line_port: &Port,
    web_port: Option<&Port>,
    public_url: Option<&PublicUrl>,
) -> Ports {
    let line = line_port.address().port();
    let web = web_port.map(|port| port.address().port());
    let public = public_url.map(|url| ServerAddress {
        host: url.bare_host().into(),
        line_port: line,
        page: web.is_some().then(|| url.to_string()),
    });
    Ports { line, web, public }
}

/// Starts the records' thread, unless the file can never be used as it is.
fn start_store(path: &Path, lobby: Lobby) -> Result<Store, Error> {
    let records = Records::new(path.into(), LOCK_TIMEOUT);
    // Two faults do not stop the server. With no database, everybody plays as a guest. And an error
    // of SQLite's, such as a lock or a full disk, may go away by itself.
    if let Err(RecordsError::Database(cause)) = records.check()
        && !matches!(cause, DatabaseError::Missing | DatabaseError::Sqlite(_))
    {
        return Err(unusable_database(path, &cause));
    }
    Store::start(records, move |stale| lobby.mark_stale(stale)).map_err(Error::no_thread)
}

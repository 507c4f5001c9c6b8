//! The server: it accepts connections, starts a task for each, and ends them all at shutdown.

use std::fmt;
use std::future::pending;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::timeout;
use tokio_util::task::TaskTracker;
use tracing::{info, warn};

use super::accept::accept;
use super::admission::Admission;
use super::handler::Handler;
use super::listen::{Listeners, listen, listen_beside};
use super::{Config, WebPort, browser, handler};
use crate::driver::Services;
use crate::error::Error;
use crate::log::Log;
use crate::records::{Database, DatabaseError, Store};
use crate::web::{PublicUrl, Site};

/// How long shutdown waits for the connections.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_millis(3500);

/// A Nim server that is listening. It reports through [`tracing`].
pub struct Server {
    listeners: Listeners,
    /// Empty with `--no-web`, and an error if the default port could not be had.
    web_listeners: Result<Listeners, Error>,
    public_url: Option<PublicUrl>,
    admission: Arc<Admission>,
    services: Arc<Services>,
    site: Arc<Site>,
}

impl Server {
    /// Starts to listen, and raises the process's limit on open files to fit the players.
    pub async fn bind(config: Config) -> Result<Self, Error> {
        Self::bind_with_log(config, Log::default()).await
    }

    pub(crate) async fn bind_with_log(config: Config, log: Log) -> Result<Self, Error> {
        let store = start_store(&config.database)?;
        let listeners = listen(&config.host, config.port, "--port").await?;
        let web_listeners = match config.web_port {
            WebPort::Off => Ok(Vec::new()),
            WebPort::Default => listen_beside(&config.host, config.port).await,
            WebPort::Chosen(port) => Ok(listen(&config.host, port, "--web-port").await?),
        };
        for (_, addr) in &listeners {
            info!(%addr, "listening");
        }
        match &web_listeners {
            Ok(listeners) => listeners.iter().for_each(|(_, addr)| info!(%addr, "web_listening")),
            Err(cause) => warn!(%cause, "web_unavailable"),
        }
        let admission = Admission::new(config.max_connections, config.max_per_address);
        let services = Arc::new(Services::for_server(config.defaults, config.limits, store, log));
        let is_private = listeners.iter().all(|(_, addr)| addr.ip().to_canonical().is_loopback());
        let public_url = config.public_url;
        let site = Arc::new(Site::new(
            services.clone(),
            public_url.clone(),
            is_private,
            listeners[0].1.port(),
        ));
        Ok(Self { listeners, web_listeners, public_url, admission, services, site })
    }

    /// The address listened on, or the first of several. They share one port.
    pub fn local_addr(&self) -> SocketAddr {
        self.listeners[0].1
    }

    /// What to open in a browser, with a slash at its end. None with `--no-web`.
    pub(crate) fn page_url(&self) -> Result<Option<String>, &Error> {
        let url = |address: SocketAddr| match &self.public_url {
            Some(url) => url.to_string(),
            None if address.ip().is_unspecified() => format!("http://HOST:{}/", address.port()),
            None => format!("http://{address}/"),
        };
        Ok(self.web_listeners.as_ref()?.first().map(|&(_, address)| url(address)))
    }

    /// Serves players until `stop` completes, then tells them all and returns within four seconds.
    pub async fn run(mut self, stop: impl Future<Output = ()>) {
        let tasks = TaskTracker::new();
        tokio::select! {
            () = stop => {}
            () = self.services.run() => {}
            () = self.accept_terminals(&tasks) => {}
            () = self.accept_browsers(&tasks) => {}
        }
        (self.listeners, self.web_listeners) = (Vec::new(), Ok(Vec::new()));
        self.services.shutdown.begin();
        tasks.close();
        if timeout(SHUTDOWN_TIMEOUT, tasks.wait()).await.is_err() {
            warn!(connections = tasks.len(), "shutdown_cut_short");
        }
        self.services.finish();
    }

    async fn accept_terminals(&self, tasks: &TaskTracker) {
        loop {
            self.services.log.room().await;
            let descriptor = self.admission.descriptor().await;
            let (socket, peer) = accept(&self.listeners).await;
            match self.admission.admit(peer, |address| self.site.evict(address)) {
                Ok(permit) => {
                    let (services, permit) = (self.services.clone(), Some(permit));
                    let mut handler =
                        Handler { socket, peer, services, permit, _descriptor: descriptor };
                    spawn(tasks, async move { handler.run().await });
                }
                Err(full) => {
                    tasks.spawn(handler::turn_away(socket, full, descriptor));
                }
            }
        }
    }

    async fn accept_browsers(&self, tasks: &TaskTracker) {
        let Ok(listeners @ [_, ..]) = self.web_listeners.as_deref() else { return pending().await };
        loop {
            self.services.log.room().await;
            let (stream, peer) = accept(listeners).await;
            let Some(visit) = self.admission.visit(peer).await else { continue };
            let descriptor = self.admission.descriptor().await;
            let (site, admission) = (self.site.clone(), self.admission.clone());
            spawn(tasks, browser::serve(stream, peer, site, admission, visit, descriptor));
        }
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server").field("local_addr", &self.local_addr()).finish_non_exhaustive()
    }
}

/// tokio aligns a task to a cache line, and glibc cannot fit one aligned block into the gap that
/// another has left. Boxed, the large part is an ordinary block, and memory stays flat.
fn spawn(tasks: &TaskTracker, session: impl Future<Output = ()> + Send + 'static) {
    tasks.spawn(Box::pin(session));
}

/// A missing database is no fault: everybody plays as a guest until there is one.
fn start_store(path: &Path) -> Result<Store, Error> {
    match Database::recognise(path) {
        Ok(()) | Err(DatabaseError::Missing) => Store::start(path.into())
            .map_err(|cause| Error::failure(format!("cannot start a thread: {cause}"))),
        Err(cause) => Err(cause.at(path)),
    }
}

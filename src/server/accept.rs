//! Accepts connections from several listening sockets as if they were one.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use futures::{Stream, StreamExt, stream};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::sleep;
use tracing::warn;

const ACCEPT_RETRY: Duration = Duration::from_millis(100);

/// Waits out accept errors, which mostly mean that the system is short of descriptors.
pub async fn accept(listeners: &[(TcpListener, SocketAddr)]) -> (TcpStream, SocketAddr) {
    let mut arrivals = stream::select_all(listeners.iter().map(|(listener, _)| incoming(listener)));
    let mut warned = false;
    loop {
        match arrivals.next().await {
            Some(Ok((socket, peer))) => {
                return (socket, SocketAddr::new(peer.ip().to_canonical(), peer.port()));
            }
            Some(Err(cause)) if cause.kind() == io::ErrorKind::ConnectionAborted => continue,
            Some(Err(cause)) if !warned => warn!(%cause, "accept_failed"),
            _ => {}
        }
        warned = true;
        sleep(ACCEPT_RETRY).await;
    }
}

fn incoming(listener: &TcpListener) -> impl Stream<Item = io::Result<(TcpStream, SocketAddr)>> {
    stream::poll_fn(|context| listener.poll_accept(context).map(Some))
}

//! Accepts connections from several listening sockets as if they were one.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use futures::{Stream, StreamExt, stream};
use socket2::{SockRef, TcpKeepalive};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::sleep;
use tracing::warn;

const ACCEPT_RETRY: Duration = Duration::from_millis(100);
/// Finds a peer that vanished without closing: after a minute of silence, four probes in a minute.
const KEEPALIVE: TcpKeepalive = TcpKeepalive::new()
    .with_time(Duration::from_secs(60))
    .with_interval(Duration::from_secs(15))
    .with_retries(4);

/// Waits out accept errors, which mostly mean that the system is short of descriptors.
pub async fn accept(listeners: &[(TcpListener, SocketAddr)]) -> (TcpStream, SocketAddr) {
    let mut arrivals = stream::select_all(listeners.iter().map(|(listener, _)| incoming(listener)));
    let mut warned = false;
    loop {
        match arrivals.next().await {
            Some(Ok((socket, peer))) => {
                // This fails only for a connection that is already broken, which a read will show.
                let _ = configure(&socket);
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

fn configure(socket: &TcpStream) -> io::Result<()> {
    socket.set_nodelay(true)?;
    SockRef::from(socket).set_tcp_keepalive(&KEEPALIVE)?;
    // No probe is sent while a reply is unacknowledged, and Linux would resend that for 15 minutes.
    #[cfg(target_os = "linux")]
    SockRef::from(socket).set_tcp_user_timeout(Some(Duration::from_secs(120)))?;
    Ok(())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[tokio::test]
    async fn an_accepted_socket_gives_up_on_a_silent_peer_after_two_minutes() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let _peer = TcpStream::connect(address).await.unwrap();
        let (socket, _) = accept(&[(listener, address)]).await;
        let socket = SockRef::from(&socket);
        let probing =
            socket.tcp_keepalive_interval().unwrap() * socket.tcp_keepalive_retries().unwrap();
        assert!(socket.keepalive().unwrap());
        assert_eq!((socket.tcp_keepalive_time().unwrap() + probing).as_secs(), 120);
        assert_eq!(socket.tcp_user_timeout().unwrap(), Some(Duration::from_secs(120)));
    }
}

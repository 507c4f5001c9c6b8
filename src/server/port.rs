//! A port that is listened on. It may be several sockets, as `localhost` is both IPv4 and IPv6.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use futures::future::select_all;
use socket2::{Domain, SockRef, Socket, TcpKeepalive, Type};
use tokio::net::{TcpListener, TcpStream, lookup_host};
use tokio::time::sleep;
use tracing::warn;

use crate::error::Error;

/// A whole lecture hall may connect at once. The system lowers this to its own maximum.
const BACKLOG: i32 = 16_384;
const WEB_PORT_OFFSET: u16 = 80;
/// Bounds what the kernel holds for a peer that does not read.
const SEND_BUFFER: usize = 64 * 1024;
const ACCEPT_RETRY: Duration = Duration::from_millis(100);
/// Finds a peer that vanished without closing: after a minute of silence, four probes in a minute.
const KEEPALIVE: TcpKeepalive = TcpKeepalive::new()
    .with_time(Duration::from_secs(60))
    .with_interval(Duration::from_secs(15))
    .with_retries(4);

/// Its sockets, each with its address. There is at least one.
pub struct Port(Vec<(TcpListener, SocketAddr)>);

impl Port {
    /// Listens on each address of `host` that this machine has. An error names the `option` that
    /// chooses another port.
    pub async fn open(host: &str, port: u16, option: &str) -> Result<Self, Error> {
        let mut addresses = resolve(host).await?;
        let mut tries = 0;
        let cause = loop {
            tries += 1;
            match bind_all(&addresses, port) {
                Ok(port) => return Ok(port),
                // The port that was free on one family may be taken on the other.
                Err(e) if e.kind() == ErrorKind::AddrInUse && port == 0 && tries < 20 => {}
                Err(e) if is_absent(&e) && addresses == [Ipv6Addr::UNSPECIFIED] => {
                    addresses = vec![Ipv4Addr::UNSPECIFIED.into()];
                }
                Err(e) => break e,
            }
        };
        let remedy = match cause.kind() {
            ErrorKind::AddrInUse => {
                format!("Stop the program that has the port, or choose another with {option}")
            }
            ErrorKind::PermissionDenied => format!("Choose a {option} above 1023"),
            _ => "Give --host one of this machine's addresses, or :: for all of them".into(),
        };
        Err(Error::failure(format!("cannot listen on {host}, port {port}: {cause}. {remedy}.")))
    }

    /// The page's port, unless one is chosen.
    pub async fn open_beside(host: &str, line_port: u16) -> Result<Self, Error> {
        let port = if line_port == 0 { Some(0) } else { line_port.checked_add(WEB_PORT_OFFSET) };
        let too_high =
            || Error::failure("--port plus 80 is not a port. Choose one with --web-port.");
        Self::open(host, port.ok_or_else(too_high)?, "--web-port").await
    }

    /// The first of its addresses.
    pub fn address(&self) -> SocketAddr {
        self.0[0].1
    }

    /// Where others can reach it, given this machine's address on their network.
    pub fn address_in_room(&self, own: IpAddr) -> Option<SocketAddr> {
        let shared = self.addresses().find(|address| !address.ip().is_loopback())?;
        Some(if shared.ip().is_unspecified() {
            SocketAddr::new(own, shared.port())
        } else {
            shared
        })
    }

    pub fn addresses(&self) -> impl Iterator<Item = SocketAddr> {
        self.0.iter().map(|&(_, address)| address)
    }

    /// Waits for a connection. An error mostly means that the system is short of descriptors, so
    /// this tries again until some are free.
    pub async fn accept(&self) -> (TcpStream, SocketAddr) {
        let mut warned = false;
        loop {
            let accepts = self.0.iter().map(|(listener, _)| Box::pin(listener.accept()));
            match select_all(accepts).await.0 {
                Ok((socket, peer)) => {
                    // This fails only for a connection that is broken, which a read will show.
                    let _ = configure(&socket);
                    return (socket, SocketAddr::new(peer.ip().to_canonical(), peer.port()));
                }
                Err(cause) if cause.kind() == ErrorKind::ConnectionAborted => continue,
                // Filters in `RUST_LOG` name this target.
                Err(cause) if !warned => {
                    warn!(target: "nimlab::server::accept", %cause, "accept_failed")
                }
                Err(_) => {}
            }
            warned = true;
            sleep(ACCEPT_RETRY).await;
        }
    }
}

async fn resolve(host: &str) -> Result<Vec<IpAddr>, Error> {
    if host.eq_ignore_ascii_case("localhost") {
        return Ok(vec![Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()]);
    }
    let found = lookup_host((host.trim_matches(['[', ']']), 0)).await.map_err(|cause| {
        Error::failure(format!(
            "cannot find the host {host:?}: {cause}. Give --host an address without a port, \
             or :: for all of this machine's."
        ))
    })?;
    let mut addresses: Vec<IpAddr> = found.map(|address| address.ip()).collect();
    addresses.sort();
    addresses.dedup();
    Ok(addresses)
}

fn bind_all(addresses: &[IpAddr], mut port: u16) -> io::Result<Port> {
    let mut listeners = Vec::new();
    let mut absent = io::Error::from(ErrorKind::AddrNotAvailable);
    for &ip in addresses {
        match bind(SocketAddr::new(ip, port)) {
            Ok(listener) => {
                let address = listener.local_addr()?;
                port = address.port();
                listeners.push((listener, address));
            }
            Err(e) if is_absent(&e) => absent = e,
            Err(e) => return Err(e),
        }
    }
    if listeners.is_empty() { Err(absent) } else { Ok(Port(listeners)) }
}

/// Systems report a missing address or family in many ways, so name the errors that are not that.
fn is_absent(error: &io::Error) -> bool {
    !matches!(error.kind(), ErrorKind::AddrInUse | ErrorKind::PermissionDenied)
}

fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    // On Unix this allows a restart at once. On Windows it would let two servers share the port.
    socket.set_reuse_address(cfg!(unix))?;
    socket.set_send_buffer_size(SEND_BUFFER)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    TcpListener::from_std(socket.into())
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
        let port = Port::open("127.0.0.1", 0, "--port").await.unwrap();
        let _peer = TcpStream::connect(port.address()).await.unwrap();
        let (socket, _) = port.accept().await;
        let socket = SockRef::from(&socket);
        let probing =
            socket.tcp_keepalive_interval().unwrap() * socket.tcp_keepalive_retries().unwrap();
        assert!(socket.keepalive().unwrap());
        assert_eq!((socket.tcp_keepalive_time().unwrap() + probing).as_secs(), 120);
        assert_eq!(socket.tcp_user_timeout().unwrap(), Some(Duration::from_secs(120)));
    }
}

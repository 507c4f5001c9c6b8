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

/// How many connections may wait to be accepted, since a whole lecture hall may connect at once.
/// The system lowers this to its own maximum.
const BACKLOG: i32 = 16_384;
/// How far above the line port the page's port is, unless one is chosen.
const WEB_PORT_OFFSET: u16 = 80;
/// How often to look for a port that is free on every address, when any port will do.
const MAX_BIND_TRIES: u32 = 20;
/// Bounds what the kernel holds for a peer that does not read.
const SEND_BUFFER: usize = 64 * 1024;
/// How long to wait after accepting has failed.
const ACCEPT_RETRY: Duration = Duration::from_millis(100);
/// Finds a peer that vanished without closing: after a minute of silence, four probes in a minute.
const KEEPALIVE: TcpKeepalive = TcpKeepalive::new()
    .with_time(Duration::from_secs(60))
    .with_interval(Duration::from_secs(15))
    .with_retries(4);
/// How long a reply may stay unacknowledged, which is as long as `KEEPALIVE` allows a silent peer.
#[cfg(target_os = "linux")]
const UNACKNOWLEDGED_TIMEOUT: Duration = Duration::from_secs(120);

/// The sockets that listen on one port. There is at least one.
pub struct Port(Vec<Listener>);

/// One listening socket, and the address that it is bound to.
struct Listener {
    socket: TcpListener,
    address: SocketAddr,
}

impl Port {
    /// Listens on each address of `host` that this machine has. An error names the `option` that
    /// chooses another port.
    pub async fn open(host: &str, port: u16, option: &str) -> Result<Self, Error> {
        let addresses = resolve(host).await?;
        let cause = match bind_with_retries(addresses, port) {
            Ok(port) => return Ok(port),
            Err(cause) => cause,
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

    /// Listens on the page's default port, which is 80 above the line port. If the line port is 0,
    /// any free port will do for the page too.
    pub async fn open_beside(host: &str, line_port: u16) -> Result<Self, Error> {
        let port = if line_port == 0 { Some(0) } else { line_port.checked_add(WEB_PORT_OFFSET) };
        let Some(port) = port else {
            return Err(Error::failure(
                "--port plus 80 is not a port. Choose one with --web-port.",
            ));
        };
        Self::open(host, port, "--web-port").await
    }

    /// Returns the first of the port's addresses.
    pub fn address(&self) -> SocketAddr {
        self.0[0].address
    }

    /// Returns where others can reach the port, given this machine's address on their network.
    /// Returns `None` if it listens on loopback alone.
    pub fn address_in_room(&self, room_address: IpAddr) -> Option<SocketAddr> {
        let shared = self.addresses().find(|address| !address.ip().is_loopback())?;
        if shared.ip().is_unspecified() {
            Some(SocketAddr::new(room_address, shared.port()))
        } else {
            Some(shared)
        }
    }

    /// Returns the address of each of the port's sockets.
    pub fn addresses(&self) -> impl Iterator<Item = SocketAddr> {
        self.0.iter().map(|listener| listener.address)
    }

    /// Waits for a connection. An error mostly means that the system is short of descriptors, so
    /// this tries again until some are free.
    pub async fn accept(&self) -> (TcpStream, SocketAddr) {
        let mut has_warned = false;
        loop {
            let accepts = self.0.iter().map(|listener| Box::pin(listener.socket.accept()));
            let (accepted, ..) = select_all(accepts).await;
            match accepted {
                Ok((socket, peer)) => {
                    // This fails only for a connection that is broken, which a read will show.
                    let _ = configure(&socket);
                    return (socket, SocketAddr::new(peer.ip().to_canonical(), peer.port()));
                }
                Err(cause) if cause.kind() == ErrorKind::ConnectionAborted => continue,
                Err(cause) if !has_warned => {
                    warn!(cause = cause.to_string(), "accept_failed")
                }
                Err(_) => {}
            }
            has_warned = true;
            sleep(ACCEPT_RETRY).await;
        }
    }
}

/// Returns the addresses of a host, each once. `localhost` always gives both IPv4 and IPv6.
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

/// Listens on these addresses, and tries again where a second try can help.
fn bind_with_retries(mut addresses: Vec<IpAddr>, port: u16) -> io::Result<Port> {
    let mut tries = 0;
    loop {
        tries += 1;
        let error = match bind_all(&addresses, port) {
            Ok(port) => return Ok(port),
            Err(error) => error,
        };
        // The port that was free on one family may be taken on the other.
        let is_picked_port_taken = port == 0 && error.kind() == ErrorKind::AddrInUse;
        if is_picked_port_taken && tries < MAX_BIND_TRIES {
            continue;
        }
        // On a machine without IPv6, `::` means all of its IPv4 addresses.
        if is_address_missing(&error) && addresses == [Ipv6Addr::UNSPECIFIED] {
            addresses = vec![Ipv4Addr::UNSPECIFIED.into()];
            continue;
        }
        return Err(error);
    }
}

/// Listens on the same port at each of these addresses that the machine has. If `port` is 0, the
/// first socket picks the port for the others.
fn bind_all(addresses: &[IpAddr], mut port: u16) -> io::Result<Port> {
    let mut listeners = Vec::new();
    let mut last_error = io::Error::from(ErrorKind::AddrNotAvailable);
    for &ip in addresses {
        match bind(SocketAddr::new(ip, port)) {
            Ok(socket) => {
                let address = socket.local_addr()?;
                port = address.port();
                listeners.push(Listener { socket, address });
            }
            Err(error) if is_address_missing(&error) => last_error = error,
            Err(error) => return Err(error),
        }
    }
    if listeners.is_empty() { Err(last_error) } else { Ok(Port(listeners)) }
}

/// Returns whether binding failed because the machine lacks the address or its family. Systems
/// report that in many ways, so this names the errors that mean something else.
fn is_address_missing(error: &io::Error) -> bool {
    !matches!(error.kind(), ErrorKind::AddrInUse | ErrorKind::PermissionDenied)
}

/// Opens one listening socket. An IPv6 socket takes IPv4 connections too.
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

/// Makes an accepted socket send each reply at once, and notice a peer that has vanished.
fn configure(socket: &TcpStream) -> io::Result<()> {
    socket.set_nodelay(true)?;
    SockRef::from(socket).set_tcp_keepalive(&KEEPALIVE)?;
    // No probe is sent while a reply is unacknowledged, and Linux would resend that for 15 minutes.
    #[cfg(target_os = "linux")]
    SockRef::from(socket).set_tcp_user_timeout(Some(UNACKNOWLEDGED_TIMEOUT))?;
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

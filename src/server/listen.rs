//! Opens the listening sockets.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use socket2::{Domain, Socket, Type};
use tokio::net::{TcpListener, lookup_host};

use crate::error::Error;

/// A whole lecture hall may connect at once. The system lowers this to its own maximum.
const BACKLOG: i32 = 16_384;
const WEB_PORT_OFFSET: u16 = 80;
/// Bounds what the kernel holds for a peer that does not read.
const SEND_BUFFER: usize = 64 * 1024;

/// The sockets of one port, each with its address.
pub type Listeners = Vec<(TcpListener, SocketAddr)>;

/// Listens on each address of `host` that this machine has, all on one port. There is at least one.
/// An error names the `option` that chooses another port.
pub async fn listen(host: &str, port: u16, option: &str) -> Result<Listeners, Error> {
    let addresses = resolve(host).await?;
    let mut tries = 0;
    let cause = loop {
        tries += 1;
        match bind_all(&addresses, port) {
            Ok(listeners) => return Ok(listeners),
            // The port that was free on one family may be taken on the other.
            Err(e) if e.kind() == ErrorKind::AddrInUse && port == 0 && tries < 20 => {}
            Err(e) if is_absent(&e) && addresses == [Ipv6Addr::UNSPECIFIED] => {
                return Box::pin(listen("0.0.0.0", port, option)).await;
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
pub async fn listen_beside(host: &str, line_port: u16) -> Result<Listeners, Error> {
    let port = if line_port == 0 { Some(0) } else { line_port.checked_add(WEB_PORT_OFFSET) };
    let too_high = || Error::failure("--port plus 80 is not a port. Choose one with --web-port.");
    listen(host, port.ok_or_else(too_high)?, "--web-port").await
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

fn bind_all(addresses: &[IpAddr], mut port: u16) -> io::Result<Listeners> {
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
    if listeners.is_empty() { Err(absent) } else { Ok(listeners) }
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

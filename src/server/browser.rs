//! The task of one connection to the web port.

use std::net::SocketAddr;
use std::sync::Arc;

use tokio::net::TcpStream;
use tokio::sync::OwnedSemaphorePermit;

use super::admission::{Admission, Visit};
use crate::web::Site;

/// A page that comes back to its session needs no room, so only a new one meets the limits.
pub async fn serve(
    stream: TcpStream,
    peer: SocketAddr,
    site: Arc<Site>,
    admission: Arc<Admission>,
    visit: Visit,
    descriptor: OwnedSemaphorePermit,
) {
    // This is boxed so that the task does not keep room for HTTP all through the session.
    let Some((socket, hello)) = Box::pin(site.greet(stream, descriptor)).await else { return };
    let Err(page) = site.resume(socket, hello) else { return };
    match admission.admit(peer, |address| site.evict(address)) {
        Ok(permit) => {
            drop(visit);
            site.play(page, peer, Box::new(permit)).await;
        }
        Err(full) => Box::pin(site.turn_away(page, full.message().trim_end())).await,
    }
}

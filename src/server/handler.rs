//! The task of one connection to the line port.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::timeout;

use super::admission::{Full, Permit};
use crate::driver::{Services, drive};
use crate::line::{LineTransport, telnet_stream};

/// How long a closing socket is read, so that unread input does not reset it and lose our last
/// line.
const LINGER: Duration = Duration::from_secs(1);

pub struct Handler {
    pub socket: TcpStream,
    pub peer: SocketAddr,
    pub services: Arc<Services>,
    /// It is given up when the session ends, and the descriptor when the socket has closed.
    pub permit: Option<Permit>,
    pub _descriptor: OwnedSemaphorePermit,
}

impl Handler {
    pub async fn run(&mut self) {
        let stream = telnet_stream(&mut self.socket);
        drive(&self.services, Some(self.peer), &mut LineTransport::new(stream, "\r\n")).await;
        self.permit = None;
        close(&mut self.socket).await;
    }
}

pub async fn turn_away(mut socket: TcpStream, full: Full, _descriptor: OwnedSemaphorePermit) {
    let _ = timeout(LINGER, socket.write_all(full.message().as_bytes())).await;
    close(&mut socket).await;
}

async fn close(socket: &mut TcpStream) {
    let _ = socket.shutdown().await;
    let mut unread = vec![0; 1024];
    let _ = timeout(LINGER, async { while let Ok(1..) = socket.read(&mut unread).await {} }).await;
}

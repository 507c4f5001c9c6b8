//! What `/projector` asks for. It has no session, so it is no player and needs no key.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use hyper::body::Bytes;
use serde_json::json;

use super::PublicUrl;
use crate::lms::qr::Qr;

/// A QR code takes long to draw, and anybody can ask for one under any name.
const DRAW_INTERVAL: Duration = Duration::from_millis(250);
const MAX_HOST: usize = 100;

/// How to join: the page's address, its QR code, and the line for a terminal.
pub struct Joining {
    public_url: Option<PublicUrl>,
    line_port: u16,
    last: Mutex<Option<(Instant, String, Bytes)>>,
}

impl Joining {
    pub fn new(public_url: Option<PublicUrl>, line_port: u16) -> Self {
        Self { public_url, line_port, last: Mutex::default() }
    }

    /// Without a public address, it is the one by which the request came, if that is valid.
    pub fn url(&self, host: &str) -> Option<PublicUrl> {
        let from_host = || format!("http://{host}").parse().ok().filter(|_| host.len() <= MAX_HOST);
        self.public_url.clone().or_else(from_host)
    }

    /// None also if the projector has to ask again.
    pub fn describe(&self, host: &str) -> Option<Bytes> {
        let url = self.url(host)?;
        let (address, mut last) =
            (url.to_string(), self.last.lock().unwrap_or_else(PoisonError::into_inner));
        match &*last {
            Some((_, drawn, message)) if *drawn == address => return Some(message.clone()),
            Some((time, ..)) if time.elapsed() < DRAW_INTERVAL => return None,
            _ => {}
        }
        let (qr, name) = (Qr::of(&address)?, url.host().trim_matches(['[', ']']));
        let nc = format!("nc {name} {}", self.line_port);
        let message = json!({ "url": address, "nc": nc, "qr": qr });
        Some(last.insert((Instant::now(), address, message.to_string().into())).2.clone())
    }
}

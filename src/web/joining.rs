//! `/join.json`, which the projector and the Course tab show. It needs no session and no key.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use hyper::body::Bytes;
use serde_json::json;

use super::PublicUrl;
use crate::lms::qr::Qr;
use crate::sync::lock;

/// A QR code takes long to draw, and anybody can ask for one under any name.
const DRAW_INTERVAL: Duration = Duration::from_millis(250);
const MAX_HOST: usize = 100;

/// How to join: the page's address, its QR code, and the line for a terminal.
pub struct Joining {
    public_url: Option<PublicUrl>,
    line_port: u16,
    last: Mutex<Option<Drawn>>,
}

struct Drawn {
    at: Instant,
    address: String,
    json: Bytes,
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

    /// None if the host is not valid, or another address was drawn just now. The page asks again.
    pub fn describe(&self, host: &str) -> Option<Bytes> {
        let url = self.url(host)?;
        let address = url.to_string();
        let mut last = lock(&self.last);
        match &*last {
            Some(drawn) if drawn.address == address => return Some(drawn.json.clone()),
            Some(drawn) if drawn.at.elapsed() < DRAW_INTERVAL => return None,
            _ => {}
        }
        let nc = format!("nc {} {}", url.bare_host(), self.line_port);
        let json =
            Bytes::from(json!({ "url": address, "nc": nc, "qr": Qr::of(&address)? }).to_string());
        *last = Some(Drawn { at: Instant::now(), address, json: json.clone() });
        Some(json)
    }
}

//! `/join.json`, which the projector and the Course tab show. It needs no session and no key.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use hyper::body::Bytes;
use serde_json::json;

use super::PublicUrl;
use crate::lms::qr::Qr;
use crate::sync::lock;

/// The least time between drawing two QR codes. One takes long to draw, and anybody can ask for one
/// under any name.
const DRAW_INTERVAL: Duration = Duration::from_millis(250);
/// The most bytes in a `Host` header that is used as the page's address.
const MAX_HOST: usize = 100;

/// How to join: the page's address, its QR code, and the line for a terminal.
pub struct Joining {
    public_url: Option<PublicUrl>,
    line_port: u16,
    last_drawn: Mutex<Option<Drawn>>,
}

/// The JSON that was made for one address, and when it was made.
struct Drawn {
    at: Instant,
    address: String,
    json: Bytes,
}

impl Joining {
    /// Starts with nothing drawn. The first request draws the QR code.
    pub fn new(public_url: Option<PublicUrl>, line_port: u16) -> Self {
        Self { public_url, line_port, last_drawn: Mutex::default() }
    }

    /// Returns the page's address: the public one, or else the `host` by which the request came.
    /// Returns `None` if that host is needed and is not valid.
    pub fn url(&self, host: &str) -> Option<PublicUrl> {
        if self.public_url.is_some() {
            return self.public_url.clone();
        }
        if host.len() > MAX_HOST {
            return None;
        }
        format!("http://{host}").parse().ok()
    }

    /// Returns the JSON for a request that came by `host`. Returns `None` if the host is not valid,
    /// or another address was drawn just now. The page then asks again.
    pub fn describe(&self, host: &str) -> Option<Bytes> {
        let url = self.url(host)?;
        let address = url.to_string();
        let mut last_drawn = lock(&self.last_drawn);
        match &*last_drawn {
            Some(drawn) if drawn.address == address => return Some(drawn.json.clone()),
            Some(drawn) if drawn.at.elapsed() < DRAW_INTERVAL => return None,
            _ => {}
        }

        let nc = format!("nc {} {}", url.bare_host(), self.line_port);
        let qr = Qr::encode(&address)?;
        let json = Bytes::from(json!({ "url": address, "nc": nc, "qr": qr }).to_string());
        *last_drawn = Some(Drawn { at: Instant::now(), address, json: json.clone() });
        Some(json)
    }
}

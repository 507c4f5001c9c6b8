//! Keeps other web sites from playing through a student's browser.

use std::net::IpAddr;

use hyper::HeaderMap;
use hyper::header::{HOST, ORIGIN};
use hyper::http::uri::Authority;

use super::public_url::PublicUrl;

const WRONG_HOST: &str = "nimlab is not serving this name. To use it, start the server with \
    --public-url and the page's address.";
const WRONG_ORIGIN: &str = "nimlab does not know this page's address. Behind a proxy, start the \
    server with --public-url and the address that students use.";

pub struct Guard {
    pub public_url: Option<PublicUrl>,
    pub listens_on_loopback_alone: bool,
}

impl Guard {
    /// An error is the text of the refusal. The files are served to any origin, so that a page at
    /// an unknown address can load, and say why it has no WebSocket. Only our own page may send a
    /// request that `acts`.
    pub fn check(&self, headers: &HeaderMap, acts: bool) -> Result<(), &'static str> {
        let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        let host = text(HOST).unwrap_or_default();
        // Any site can point a name of its own at 127.0.0.1, and so pass as the same origin.
        if self.listens_on_loopback_alone && !self.is_own_host(host) {
            return Err(WRONG_HOST);
        }
        // Only a program sends no origin, and it could as well use the line port.
        match text(ORIGIN).filter(|_| acts) {
            Some(origin) if !self.is_own_origin(origin, host) => Err(WRONG_ORIGIN),
            _ => Ok(()),
        }
    }

    /// Where the page that was asked for will open its WebSocket.
    pub fn socket_origins(&self, headers: &HeaderMap) -> String {
        let is_plain =
            |host: &&str| host.chars().all(|c| c.is_ascii_alphanumeric() || "-.:".contains(c));
        let host = headers.get(HOST).and_then(|host| host.to_str().ok()).filter(is_plain);
        let public = self.public_url.iter().map(|url| url.origin().replacen("http", "ws", 1));
        Vec::from_iter(
            host.map(|host| format!("ws://{host} wss://{host}")).into_iter().chain(public),
        )
        .join(" ")
    }

    fn is_own_host(&self, host: &str) -> bool {
        let Ok(authority) = host.parse::<Authority>() else { return false };
        let name = authority.host();
        let address = name.trim_matches(['[', ']']).parse::<IpAddr>();
        name.eq_ignore_ascii_case("localhost")
            || address.is_ok_and(|address| address.to_canonical().is_loopback())
            || self.public_url.as_ref().is_some_and(|url| url.host().eq_ignore_ascii_case(name))
    }

    fn is_own_origin(&self, origin: &str, host: &str) -> bool {
        let is_host = |(scheme, usual_port): (&str, &str)| {
            let host = host.strip_suffix(usual_port).unwrap_or(host);
            origin.strip_prefix(scheme).is_some_and(|rest| rest.eq_ignore_ascii_case(host))
        };
        [("http://", ":80"), ("https://", ":443")].into_iter().any(is_host)
            || self.public_url.as_ref().is_some_and(|url| url.origin().eq_ignore_ascii_case(origin))
    }
}

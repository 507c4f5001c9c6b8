//! Keeps other web sites from playing through a student's browser.

use std::net::IpAddr;

use hyper::HeaderMap;
use hyper::header::{HOST, HeaderName, ORIGIN};
use hyper::http::uri::Authority;

use super::public_url::PublicUrl;

const WRONG_HOST: &str = "nimlab is not serving this name. To use it, start the server with \
    --public-url and the page's address.";
const WRONG_ORIGIN: &str = "nimlab does not know this page's address. Behind a proxy, start the \
    server with --public-url and the address that students use.";

/// Checks the `Host` and the `Origin` of each request against the server's own addresses.
pub struct Guard {
    pub public_url: Option<PublicUrl>,
    /// Whether only this machine can connect. Only then is the `Host` checked.
    pub listens_on_loopback_alone: bool,
}

impl Guard {
    /// Checks that a request may be answered. An error is the text of the refusal.
    ///
    /// `needs_own_origin` is true for the WebSocket and the Course tab, which no other site's page
    /// may use. The files are served to any origin, so that a page at an unknown address can load,
    /// and say why it has no WebSocket.
    pub fn check(&self, headers: &HeaderMap, needs_own_origin: bool) -> Result<(), &'static str> {
        let host = header_text(headers, HOST).unwrap_or_default();
        // Any site can point a name of its own at 127.0.0.1, and so pass as the same origin.
        if self.listens_on_loopback_alone && !self.is_own_host(host) {
            return Err(WRONG_HOST);
        }
        // Only a program sends no origin, and it could as well use the line port.
        if needs_own_origin
            && let Some(origin) = header_text(headers, ORIGIN)
            && !self.is_own_origin(origin, host)
        {
            return Err(WRONG_ORIGIN);
        }
        Ok(())
    }

    /// Returns the origins at which the requested page may open its WebSocket, with spaces between
    /// them, for its content security policy.
    pub fn socket_origins(&self, headers: &HeaderMap) -> String {
        let mut origins = Vec::new();
        if let Some(host) = headers.get(HOST)
            && let Ok(host) = host.to_str()
            && is_safe_in_policy(host)
        {
            origins.push(format!("ws://{host} wss://{host}"));
        }
        if let Some(url) = &self.public_url {
            origins.push(url.origin().replacen("http", "ws", 1));
        }
        origins.join(" ")
    }

    /// Returns whether a `Host` header names this machine's loopback, or the public address.
    fn is_own_host(&self, host: &str) -> bool {
        let Ok(authority) = host.parse::<Authority>() else { return false };
        let name = authority.host();
        let address = name.trim_matches(['[', ']']).parse::<IpAddr>();
        name.eq_ignore_ascii_case("localhost")
            || address.is_ok_and(|address| address.to_canonical().is_loopback())
            || self.public_url.as_ref().is_some_and(|url| url.host().eq_ignore_ascii_case(name))
    }

    /// Returns whether an `Origin` header names the request's own host, or the public address.
    fn is_own_origin(&self, origin: &str, host: &str) -> bool {
        for (scheme, usual_port) in [("http://", ":80"), ("https://", ":443")] {
            // An origin leaves out its scheme's usual port, but a host may have it.
            let host = host.strip_suffix(usual_port).unwrap_or(host);
            if origin.strip_prefix(scheme).is_some_and(|rest| rest.eq_ignore_ascii_case(host)) {
                return true;
            }
        }
        self.public_url.as_ref().is_some_and(|url| url.origin().eq_ignore_ascii_case(origin))
    }
}

/// Returns a header's value, or `None` if it is missing. A value that is not ASCII reads as empty.
fn header_text(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

/// Returns whether a host has only characters that cannot change the meaning of a policy.
fn is_safe_in_policy(host: &str) -> bool {
    host.chars().all(|c| c.is_ascii_alphanumeric() || "-.:".contains(c))
}

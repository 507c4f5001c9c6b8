//! HTTP: the page's files, and the request that opens a WebSocket.

use std::convert::Infallible;
use std::future::ready;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use super::files::{File, Files};
use super::guard::Guard;
use crate::line;

type Request = hyper::Request<Incoming>;
type Response = hyper::Response<Full<Bytes>>;

/// How long a request's head may take, and how long a connection may wait for the next.
const HEADER_TIMEOUT: Duration = Duration::from_secs(10);
/// Room for the cookies that a campus sets for its whole domain.
const MAX_HEAD: usize = 32 * 1024;
/// The hash is that of the one line of script in `index.html`.
const POLICY: &str = "default-src 'none'; \
    script-src 'self' 'sha256-WgihSYJi6nTnSN+z/gxzBm2XAIWxy/yGoLBCrQBuqDY='; style-src 'self'; \
    img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'";

/// Answers requests until the peer is done, or has asked for a WebSocket. Then it returns the
/// stream, with whatever has been read beyond that request. `live` has the JSON for a path and a
/// host, if there is any.
pub async fn serve(
    mut stream: TcpStream,
    files: &Files,
    guard: &Guard,
    live: impl Fn(&str, &str) -> Option<Bytes>,
) -> Option<(TcpStream, Vec<u8>)> {
    let is_upgraded = AtomicBool::new(false);
    let service = service_fn(|request| {
        let response = respond(&request, files, guard, &live);
        is_upgraded.store(response.status() == StatusCode::SWITCHING_PROTOCOLS, Ordering::Relaxed);
        ready(Ok::<_, Infallible>(response))
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEADER_TIMEOUT)
        .max_header_size(MAX_HEAD)
        .max_buf_size(MAX_HEAD)
        .half_close(true)
        .serve_connection(TokioIo::new(&mut stream), service);
    let unread = connection.without_shutdown().await.map(|parts| parts.read_buf.to_vec());
    // A peer that has broken the protocol or timed out is dropped at once.
    let unread = unread.ok()?;
    if is_upgraded.into_inner() {
        return Some((stream, unread));
    }
    line::close(&mut stream).await;
    None
}

fn respond(
    request: &Request,
    files: &Files,
    guard: &Guard,
    live: impl Fn(&str, &str) -> Option<Bytes>,
) -> Response {
    let host = request.headers().get(header::HOST).and_then(|host| host.to_str().ok());
    let path = request.uri().path();
    let is_for_socket = path == "/socket";
    match (guard.check(request.headers(), is_for_socket), files.get(path)) {
        (Err(refusal), _) => text(StatusCode::FORBIDDEN, refusal),
        _ if is_for_socket => create_response_with_body(request, Full::default)
            .unwrap_or_else(|_| text(StatusCode::BAD_REQUEST, "This address is for a WebSocket.")),
        (_, None) if let Some(json) = live(path, host.unwrap_or_default()) => {
            let mut response = response(StatusCode::OK, "application/json", json);
            set(&mut response, header::CACHE_CONTROL, "no-store");
            response
        }
        (_, None) => text(StatusCode::NOT_FOUND, "There is no such page. The game is at /"),
        (_, Some(file)) if [Method::GET, Method::HEAD].contains(request.method()) => {
            send_file(request, file, files.version())
        }
        (_, Some(_)) => {
            let mut response = text(StatusCode::METHOD_NOT_ALLOWED, "This page can only be read.");
            set(&mut response, header::ALLOW, "GET, HEAD");
            response
        }
    }
}

fn send_file(request: &Request, file: &File, version: &str) -> Response {
    let has = |name, wanted: &str| {
        request.headers().get(name).is_some_and(|v| v.to_str().is_ok_and(|v| v.contains(wanted)))
    };
    let mut response = if has(header::IF_NONE_MATCH, version) {
        response(StatusCode::NOT_MODIFIED, file.content_type, Bytes::new())
    } else if has(header::ACCEPT_ENCODING, "gzip") {
        let mut response = response(StatusCode::OK, file.content_type, file.gzipped.clone());
        set(&mut response, header::CONTENT_ENCODING, "gzip");
        response
    } else {
        response(StatusCode::OK, file.content_type, file.plain.clone())
    };
    let keep = if file.is_immutable { "max-age=31536000, immutable" } else { "no-cache" };
    set(&mut response, header::CACHE_CONTROL, keep);
    set(&mut response, header::VARY, "Accept-Encoding");
    let tag = HeaderValue::try_from(format!("W/\"{version}\"")).expect("a version is hex digits");
    response.headers_mut().insert(header::ETAG, tag);
    response
}

fn text(status: StatusCode, text: &'static str) -> Response {
    response(status, "text/plain; charset=utf-8", text.into())
}

fn response(status: StatusCode, content_type: &'static str, body: Bytes) -> Response {
    let mut response = Response::new(Full::new(body));
    *response.status_mut() = status;
    set(&mut response, header::CONTENT_TYPE, content_type);
    set(&mut response, header::CONTENT_SECURITY_POLICY, POLICY);
    set(&mut response, header::X_CONTENT_TYPE_OPTIONS, "nosniff");
    set(&mut response, header::REFERRER_POLICY, "same-origin");
    response
}

fn set(response: &mut Response, name: HeaderName, value: &'static str) {
    response.headers_mut().insert(name, HeaderValue::from_static(value));
}

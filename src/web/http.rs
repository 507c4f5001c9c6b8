//! HTTP: the page's files, the Course tab's requests, and the request that opens a WebSocket.

use std::convert::Infallible;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::header::{self, AsHeaderName, HeaderName, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use serde_json::json;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use super::course_tab::{self, Failure};
use super::files::{File, Files};
use super::guard::Guard;
use super::route::{LiveJson, Route, SOCKET_PATH};
use crate::line;

pub type Request = hyper::Request<Incoming>;
type Response = hyper::Response<Full<Bytes>>;

/// How long a request's head may take, and how long a connection may wait for the next.
const HEADER_TIMEOUT: Duration = Duration::from_secs(10);
/// Room for the cookies that a campus sets for its whole domain.
const MAX_HEAD: usize = 32 * 1024;
/// What an HTML file may load. The hashes are those of the style sheet inside the slips, and of the
/// scripts inside the HTML files. The list of `connect-src` goes on.
const POLICY: &str = "default-src 'none'; img-src 'self' data:; base-uri 'none'; \
    style-src 'self' 'sha256-dtVeCpV0emT15XKzX7EaajEoUOsWEh7S3LuZiUh8nHw='; \
    form-action 'none'; script-src 'self' 'sha256-WgihSYJi6nTnSN+z/gxzBm2XAIWxy/yGoLBCrQBuqDY=' \
    'sha256-vdJAj1eh0BR9PF2CmdU8kvuVgIbrwFgIZHX7wGOY1TI='; connect-src 'self'";
/// By this header the page can tell our answers from a proxy's.
const OUR_MARK: HeaderName = HeaderName::from_static("x-nimlab");

/// Answers requests until the peer is done, or has asked for a WebSocket. Then it returns the
/// stream, with whatever has been read beyond that request. `live` has the live JSON for a
/// host, if there is any, and `course` answers what comes under `/course/`. While the port is
/// crowded, a connection is closed after its request.
pub async fn serve<F: Future<Output = Result<Bytes, Failure>>>(
    mut stream: TcpStream,
    files: &Files,
    guard: &Guard,
    live: impl Fn(LiveJson, &str) -> Option<Bytes>,
    course: impl Fn(Request) -> F,
    is_crowded: impl Fn() -> bool,
) -> Option<(TcpStream, Vec<u8>)> {
    let is_upgraded = AtomicBool::new(false);
    let answer = async |request: Request| {
        let path = request.uri().path();
        let is_for_course = path.starts_with(course_tab::PATH_PREFIX);
        let mut response =
            match guard.check(request.headers(), is_for_course || path == SOCKET_PATH) {
                Err(refusal) => text(StatusCode::FORBIDDEN, refusal),
                Ok(()) if is_for_course && request.method() == Method::POST => {
                    course_response(course(request).await)
                }
                Ok(()) => respond(&request, files, guard, &live),
            };
        if response.status() == StatusCode::SWITCHING_PROTOCOLS {
            is_upgraded.store(true, Ordering::Relaxed);
        } else if is_for_course || is_crowded() {
            set(&mut response, header::CONNECTION, "close");
        }
        Ok::<_, Infallible>(response)
    };
    let service = service_fn(|request| Box::pin(answer(request)));
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEADER_TIMEOUT)
        .max_header_size(MAX_HEAD)
        .max_buf_size(MAX_HEAD)
        .half_close(true)
        .serve_connection(TokioIo::new(&mut stream), service);
    // A peer that has broken the protocol or timed out is dropped at once.
    let unread = connection.without_shutdown().await.ok()?.read_buf.to_vec();
    if is_upgraded.into_inner() {
        return Some((stream, unread));
    }
    line::close(&mut stream).await;
    None
}

/// Answers any request that the guard has passed, except a POST under `/course/`.
fn respond(
    request: &Request,
    files: &Files,
    guard: &Guard,
    live: impl Fn(LiveJson, &str) -> Option<Bytes>,
) -> Response {
    let Some(route) = Route::find(request.uri().path(), files) else { return not_found() };
    if !route.allows(request.method()) {
        return wrong_method(route);
    }
    match route {
        Route::File(file) => {
            let mut response = send_file(request, file, files.version());
            if file.content_type.starts_with("text/html") {
                // Older Safari does not count a WebSocket as 'self'.
                let policy = format!("{POLICY} {}", guard.socket_origins(request.headers()));
                if let Ok(policy) = policy.try_into() {
                    response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, policy);
                }
            }
            response
        }
        Route::FinalSlash { file_path } => redirect(file_path),
        Route::Live(json) => match live(json, header(request, header::HOST)) {
            Some(body) => uncached(StatusCode::OK, "application/json", body),
            None => not_found(),
        },
        Route::Socket => upgrade(request),
        // The Course tab has taken every POST, which is the only method of its routes.
        Route::Course => wrong_method(route),
    }
}

fn not_found() -> Response {
    text(StatusCode::NOT_FOUND, "There is no such page. The game is at /")
}

/// Refuses a method that the route does not take, and lists the methods that it does.
fn wrong_method(route: Route) -> Response {
    let words = match route {
        Route::File(_) | Route::FinalSlash { .. } | Route::Live(_) => "This page can only be read.",
        Route::Socket => "This address is for a WebSocket.",
        Route::Course => "This address is for the Course tab.",
    };
    let mut response = text(StatusCode::METHOD_NOT_ALLOWED, words);
    set(&mut response, header::ALLOW, route.allowed_methods());
    response
}

/// Sends the browser from a path with a final slash to the file without one.
fn redirect(file_path: &str) -> Response {
    let mut response = text(StatusCode::PERMANENT_REDIRECT, "This page has no final slash.");
    // The location is relative, since a proxy may serve us under a path.
    if let Ok(location) = format!("..{file_path}").parse() {
        response.headers_mut().insert(header::LOCATION, location);
    }
    response
}

/// It is empty if there is none.
pub fn header(request: &Request, name: impl AsHeaderName) -> &str {
    request.headers().get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

fn course_response(outcome: Result<Bytes, Failure>) -> Response {
    let (status, body) = match outcome {
        Ok(answer) => (StatusCode::OK, answer),
        Err(Failure(status, cause)) => (status, format!("{}\n", json!(cause)).into()),
    };
    uncached(status, "application/octet-stream", body)
}

/// Returns a response that no browser or proxy may keep.
fn uncached(status: StatusCode, content_type: &'static str, body: Bytes) -> Response {
    let mut response = response(status, content_type, body);
    set(&mut response, header::CACHE_CONTROL, "no-store");
    response
}

fn upgrade(request: &Request) -> Response {
    let version = request.headers().get(header::SEC_WEBSOCKET_VERSION);
    if version.is_some_and(|version| version != "13") {
        let mut response = text(StatusCode::UPGRADE_REQUIRED, "This needs WebSocket version 13.");
        set(&mut response, header::SEC_WEBSOCKET_VERSION, "13");
        set(&mut response, header::UPGRADE, "websocket");
        return response;
    }
    create_response_with_body(request, Full::default)
        .unwrap_or_else(|_| text(StatusCode::BAD_REQUEST, "This address is for a WebSocket."))
}

/// `gzip;q=0` means anything but gzip.
fn accepts_gzip(request: &Request) -> bool {
    let lists = request.headers().get_all(header::ACCEPT_ENCODING).iter();
    lists.flat_map(|list| list.to_str().unwrap_or_default().split(',')).any(|coding| {
        let coding = coding.to_ascii_lowercase().replace([' ', '\t'], "");
        let (name, weight) = coding.split_once(";q=").unwrap_or((&coding, "1"));
        name == "gzip" && weight.parse().is_ok_and(|weight: f32| weight > 0.0)
    })
}

fn send_file(request: &Request, file: &File, version: &str) -> Response {
    let mut response = if header(request, header::IF_NONE_MATCH).contains(version) {
        response(StatusCode::NOT_MODIFIED, file.content_type, Bytes::new())
    } else if accepts_gzip(request) {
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
    set(&mut response, OUR_MARK, "1");
    set(&mut response, header::X_CONTENT_TYPE_OPTIONS, "nosniff");
    set(&mut response, header::CONTENT_SECURITY_POLICY, "default-src 'none'");
    set(&mut response, header::REFERRER_POLICY, "same-origin");
    response
}

fn set(response: &mut Response, name: HeaderName, value: &'static str) {
    response.headers_mut().insert(name, HeaderValue::from_static(value));
}

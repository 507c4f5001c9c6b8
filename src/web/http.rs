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

/// A request whose head has arrived. Its body is read only on demand.
pub type Request = hyper::Request<Incoming>;
type Response = hyper::Response<Full<Bytes>>;

/// How long a request's head may take, and how long a connection may wait for the next.
const HEADER_TIMEOUT: Duration = Duration::from_secs(10);
/// The most bytes in a request's head. That leaves room for the cookies that a campus sets for its
/// whole domain.
const MAX_HEAD: usize = 32 * 1024;
/// What an HTML file may load. The hashes are those of the style sheet inside the slips, and of the
/// scripts inside the HTML files. `connect-src` comes last, so that the WebSocket's origins can be
/// added to it.
const POLICY: &str = "default-src 'none'; img-src 'self' data:; base-uri 'none'; \
    style-src 'self' 'sha256-dtVeCpV0emT15XKzX7EaajEoUOsWEh7S3LuZiUh8nHw='; \
    form-action 'none'; script-src 'self' 'sha256-WgihSYJi6nTnSN+z/gxzBm2XAIWxy/yGoLBCrQBuqDY=' \
    'sha256-vdJAj1eh0BR9PF2CmdU8kvuVgIbrwFgIZHX7wGOY1TI='; connect-src 'self'";
/// A header on every response, by which the page can tell our answers from a proxy's.
const OUR_MARK: HeaderName = HeaderName::from_static("x-nimlab");

/// Answers requests until the peer is done, or has asked for a WebSocket. For a WebSocket, it
/// returns the stream and whatever has been read beyond that request.
///
/// `live` makes the live JSON for a request's host, or gives `None` if it cannot. `course` answers
/// each POST under `/course/`. A connection is closed after any request under `/course/`, and after
/// any request at all while the port is crowded.
pub async fn serve<F: Future<Output = Result<Bytes, Failure>>>(
    mut stream: TcpStream,
    files: &Files,
    guard: &Guard,
    live: impl Fn(LiveJson, &str) -> Option<Bytes>,
    course: impl Fn(Request) -> F,
    is_crowded: impl Fn() -> bool,
) -> Option<(TcpStream, Vec<u8>)> {
    let is_upgraded = AtomicBool::new(false);
    // hyper calls the service for each request.
    let service = service_fn(|request: Request| {
        Box::pin(async {
            let is_for_course = request.uri().path().starts_with(course_tab::PATH_PREFIX);
            let mut response = answer(request, files, guard, &live, &course).await;
            if response.status() == StatusCode::SWITCHING_PROTOCOLS {
                is_upgraded.store(true, Ordering::Relaxed);
            } else if is_for_course || is_crowded() {
                set_header(&mut response, header::CONNECTION, "close");
            }
            Ok::<_, Infallible>(response)
        })
    });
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

/// Has the guard check one request, and then answers it.
async fn answer<F: Future<Output = Result<Bytes, Failure>>>(
    request: Request,
    files: &Files,
    guard: &Guard,
    live: impl Fn(LiveJson, &str) -> Option<Bytes>,
    course: impl Fn(Request) -> F,
) -> Response {
    let path = request.uri().path();
    let is_for_course = path.starts_with(course_tab::PATH_PREFIX);
    let needs_own_origin = is_for_course || path == SOCKET_PATH;
    if let Err(refusal) = guard.check(request.headers(), needs_own_origin) {
        return text_response(StatusCode::FORBIDDEN, refusal);
    }
    if is_for_course && request.method() == Method::POST {
        return course_response(course(request).await);
    }
    answer_by_route(&request, files, guard, live)
}

/// Answers any request that the guard has passed, except a POST under `/course/`.
fn answer_by_route(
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
            let mut response = file_response(request, file, files.version());
            if file.content_type.starts_with("text/html") {
                set_page_policy(&mut response, &guard.socket_origins(request.headers()));
            }
            response
        }
        Route::FinalSlash { file_path } => redirect(file_path),
        Route::Live(json) => match live(json, header(request, header::HOST)) {
            Some(body) => uncached_response(StatusCode::OK, "application/json", body),
            None => not_found(),
        },
        Route::Socket => upgrade(request),
        // The Course tab has taken every POST, which is the only method of its routes.
        Route::Course => wrong_method(route),
    }
}

fn not_found() -> Response {
    text_response(StatusCode::NOT_FOUND, "There is no such page. The game is at /")
}

/// Refuses a method that the route does not take, and lists the methods that it does.
fn wrong_method(route: Route) -> Response {
    let words = match route {
        Route::File(_) | Route::FinalSlash { .. } | Route::Live(_) => "This page can only be read.",
        Route::Socket => "This address is for a WebSocket.",
        Route::Course => "This address is for the Course tab.",
    };
    let mut response = text_response(StatusCode::METHOD_NOT_ALLOWED, words);
    set_header(&mut response, header::ALLOW, route.allowed_methods());
    response
}

/// Sends the browser from a path with a final slash to the file without one.
fn redirect(file_path: &str) -> Response {
    let mut response =
        text_response(StatusCode::PERMANENT_REDIRECT, "This page has no final slash.");
    // The location is relative, since a proxy may serve us under a path.
    if let Ok(location) = format!("..{file_path}").parse() {
        response.headers_mut().insert(header::LOCATION, location);
    }
    response
}

/// Returns the value of a request's header. The value is empty if the header is missing or is not
/// ASCII.
pub fn header(request: &Request, name: impl AsHeaderName) -> &str {
    request.headers().get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

/// Lets an HTML file load what `POLICY` lists, and connect to these origins. They are spelt out
/// because older Safari does not count a WebSocket as 'self'.
fn set_page_policy(response: &mut Response, socket_origins: &str) {
    if let Ok(policy) = format!("{POLICY} {socket_origins}").try_into() {
        response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, policy);
    }
}

/// Turns the Course tab's answer into a response. A failure's body is its cause, as a line of JSON.
fn course_response(outcome: Result<Bytes, Failure>) -> Response {
    let (status, body) = match outcome {
        Ok(answer) => (StatusCode::OK, answer),
        Err(Failure { status, cause }) => (status, format!("{}\n", json!(cause)).into()),
    };
    uncached_response(status, "application/octet-stream", body)
}

/// Returns a response that no browser or proxy may keep.
fn uncached_response(status: StatusCode, content_type: &'static str, body: Bytes) -> Response {
    let mut response = new_response(status, content_type, body);
    set_header(&mut response, header::CACHE_CONTROL, "no-store");
    response
}

/// Accepts a request for a WebSocket, or says what is wrong with it.
fn upgrade(request: &Request) -> Response {
    let version = request.headers().get(header::SEC_WEBSOCKET_VERSION);
    if version.is_some_and(|version| version != "13") {
        let mut response =
            text_response(StatusCode::UPGRADE_REQUIRED, "This needs WebSocket version 13.");
        set_header(&mut response, header::SEC_WEBSOCKET_VERSION, "13");
        set_header(&mut response, header::UPGRADE, "websocket");
        return response;
    }
    create_response_with_body(request, Full::default).unwrap_or_else(|_| {
        text_response(StatusCode::BAD_REQUEST, "This address is for a WebSocket.")
    })
}

/// Returns whether the browser takes a body that is compressed with gzip.
fn accepts_gzip(request: &Request) -> bool {
    let lists = request.headers().get_all(header::ACCEPT_ENCODING).iter();
    let mut codings = lists.flat_map(|list| list.to_str().unwrap_or_default().split(','));
    codings.any(is_wanted_gzip)
}

/// Returns whether one entry of `Accept-Encoding` asks for gzip. `gzip;q=0` means anything but
/// gzip.
fn is_wanted_gzip(coding: &str) -> bool {
    let coding = coding.to_ascii_lowercase().replace([' ', '\t'], "");
    let (name, weight) = coding.split_once(";q=").unwrap_or((&coding, "1"));
    name == "gzip" && weight.parse().is_ok_and(|weight: f32| weight > 0.0)
}

/// Returns a file, compressed if the browser takes that. A browser that has this version already
/// gets no body.
fn file_response(request: &Request, file: &File, version: &str) -> Response {
    let mut response = if header(request, header::IF_NONE_MATCH).contains(version) {
        new_response(StatusCode::NOT_MODIFIED, file.content_type, Bytes::new())
    } else if accepts_gzip(request) {
        let mut response = new_response(StatusCode::OK, file.content_type, file.gzipped.clone());
        set_header(&mut response, header::CONTENT_ENCODING, "gzip");
        response
    } else {
        new_response(StatusCode::OK, file.content_type, file.plain.clone())
    };

    let caching = if file.is_immutable { "max-age=31536000, immutable" } else { "no-cache" };
    set_header(&mut response, header::CACHE_CONTROL, caching);
    set_header(&mut response, header::VARY, "Accept-Encoding");
    let tag = HeaderValue::try_from(format!("W/\"{version}\"")).expect("a version is hex digits");
    response.headers_mut().insert(header::ETAG, tag);
    response
}

fn text_response(status: StatusCode, text: &'static str) -> Response {
    new_response(status, "text/plain; charset=utf-8", text.into())
}

/// Returns a response with the headers that every one of ours has.
fn new_response(status: StatusCode, content_type: &'static str, body: Bytes) -> Response {
    let mut response = Response::new(Full::new(body));
    *response.status_mut() = status;
    set_header(&mut response, header::CONTENT_TYPE, content_type);
    set_header(&mut response, OUR_MARK, "1");
    set_header(&mut response, header::X_CONTENT_TYPE_OPTIONS, "nosniff");
    set_header(&mut response, header::CONTENT_SECURITY_POLICY, "default-src 'none'");
    set_header(&mut response, header::REFERRER_POLICY, "same-origin");
    response
}

fn set_header(response: &mut Response, name: HeaderName, value: &'static str) {
    response.headers_mut().insert(name, HeaderValue::from_static(value));
}

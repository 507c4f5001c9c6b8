//! What all the connections to the web port share, and the way that each one takes.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use hyper::StatusCode;
use hyper::body::Bytes;
use hyper::header::HOST;
use tokio::net::TcpStream;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, SemaphorePermit};
use tokio::time::sleep;

use super::course_tab::{Caller, CourseTab, Failure};
use super::files::Files;
use super::guard::Guard;
use super::http::{self, Request};
use super::joining::Joining;
use super::page_message::Hello;
use super::public_url::PublicUrl;
use super::registry::{Page, Registry, Token};
use super::route::LiveJson;
use super::socket::{Received, Socket};
use super::transport::WebTransport;
use super::view::{self, SharedViews};
use crate::driver::{Addresses, Services, drive};
use crate::language::text;
use crate::message::Full;
use crate::records::CodeHash;

/// How long a connection may last without becoming a session, however it spends the time. That is
/// ample for loading the page, and keeps idle connections from using up the sockets.
const GREETING_TIMEOUT: Duration = Duration::from_secs(25);
/// How much longer a connection may last for a request of staff, which is its last request.
const STAFF_TIMEOUT: Duration = Duration::from_secs(10 * 60);
/// How many connections may have a request of staff at once.
const STAFF_CONNECTIONS: usize = 32;

/// What all the connections to the web port share: the files, the sessions and the Course tab.
pub struct Site {
    services: Arc<Services>,
    files: Files,
    guard: Guard,
    registry: Registry,
    shared: SharedViews,
    joining: Joining,
    course_tab: CourseTab,
    staff_connections: Semaphore,
}

impl Site {
    /// Prepares the files, and starts the Course tab's thread. Fails only if that cannot start.
    pub fn new(
        services: Arc<Services>,
        public_url: Option<PublicUrl>,
        listens_on_loopback_alone: bool,
        line_port: u16,
    ) -> io::Result<Self> {
        let files = Files::new();
        let shared = SharedViews::new(&services, files.version(), public_url.as_ref());
        let joining = Joining::new(public_url.clone(), line_port);
        let guard = Guard { public_url, listens_on_loopback_alone };
        Ok(Self {
            services,
            files,
            guard,
            registry: Registry::default(),
            shared,
            joining,
            course_tab: CourseTab::start()?,
            staff_connections: Semaphore::new(STAFF_CONNECTIONS),
        })
    }

    /// Serves HTTP until the peer opens a WebSocket and says hello, if it ever does. A page that
    /// has a session is handed to that session. Returns a page only if it needs a new one.
    pub async fn greet(
        &self,
        stream: TcpStream,
        descriptor: OwnedSemaphorePermit,
        is_crowded: impl Fn() -> bool,
    ) -> Option<Page> {
        // A request of staff puts its permit here, which gives the connection more time.
        let staff_permit = OnceLock::new();
        let time_up = async {
            sleep(GREETING_TIMEOUT).await;
            if staff_permit.get().is_some() {
                sleep(STAFF_TIMEOUT).await;
            }
        };
        let greeting = async {
            let (stream, unread) = http::serve(
                stream,
                &self.files,
                &self.guard,
                |json, host| self.live_json(json, host),
                |request| self.answer_staff(request, &staff_permit),
                is_crowded,
            )
            .await?;
            let mut socket = Socket::new(stream, unread, descriptor).await;
            let Received::Text(message) = socket.receive().await else { return None };
            Some((socket, Hello::parse(&message)?))
        };

        let (socket, hello) = tokio::select! {
            greeted = greeting => greeted?,
            () = time_up => return None,
            () = self.services.shutdown.wait() => return None,
        };
        self.find_session(Page { socket, hello: hello.into() }).await
    }

    /// Returns the live JSON for a request that came by `host`, or `None` if there is none for now.
    fn live_json(&self, json: LiveJson, host: &str) -> Option<Bytes> {
        match json {
            LiveJson::Arena => Some(self.shared.arena(&self.services)),
            LiveJson::Joining => self.joining.describe(host),
        }
    }

    /// Answers a request of the Course tab. Anybody but staff is refused before their body is read,
    /// and before the records are.
    async fn answer_staff<'a>(
        &'a self,
        request: Request,
        staff_permit: &OnceLock<SemaphorePermit<'a>>,
    ) -> Result<Bytes, Failure> {
        let token = Token::parse(http::header(&request, "x-nimlab-token"));
        let code = token
            .and_then(|token| self.registry.staff_code(token))
            .ok_or_else(Failure::not_staff)?;
        let url = self.joining.url(http::header(&request, HOST)).ok_or_else(Failure::not_staff)?;
        let store = self.services.store.as_ref().ok_or_else(Failure::not_staff)?;

        let Ok(permit) = self.staff_connections.try_acquire() else {
            let cause = "the server is busy. Try again".into();
            return Err(Failure { status: StatusCode::SERVICE_UNAVAILABLE, cause });
        };
        let _ = staff_permit.set(permit);

        let (head, body) = request.into_parts();
        let caller = Caller { code, class: store.class().clone(), url };
        self.course_tab.answer(head.uri.path(), caller, body, store).await
    }

    /// Ends the sessions that the page has logged out of. Then hands the page to its own session,
    /// or else offers it a guest's. Returns the page if there is neither.
    async fn find_session(&self, mut page: Page) -> Option<Page> {
        for token in Token::parse_all(&page.hello.ends) {
            self.registry.end(token);
            if let Some(store) = &self.services.store {
                store.page_logins().end_unclaimed(token.hashed());
            }
        }
        if let Some(token) = page.hello.token.as_deref().and_then(Token::parse) {
            match self.registry.hand_over(token, page) {
                Ok(()) => return None,
                Err(refused) => page = refused,
            }
            // The page has not got the session that it named, so it inherits nothing.
            page.hello.inherits = false;
        }
        for token in Token::parse_all(&page.hello.guests) {
            if let Some(name) = self.registry.held_guest(token) {
                page.socket.close(view::offer(&token.to_string(), &name)).await;
                return None;
            }
        }
        Some(page)
    }

    /// Runs a new session to its end, over this socket and any that take its place.
    pub async fn play(&self, page: Page, peer: SocketAddr, permit: Box<dyn Send>) {
        let earlier_login = self.claim_login(&page.hello);
        let token = match earlier_login {
            Some((token, _)) => token,
            None => Token::random(),
        };
        let registration = self.registry.register(token, peer.ip(), permit);
        let code = earlier_login.map(|(_, code)| code);
        let mut transport =
            WebTransport::new(page, code, registration, &self.shared, &self.services);
        drive(&self.services, Some(Addresses { peer, server: None }), &mut transport).await;
        if let Some(socket) = transport.into_socket() {
            socket.close(Vec::new()).await;
        }
    }

    /// Takes the login that this page had before a restart, if it had one, and returns its token
    /// and its code.
    fn claim_login(&self, hello: &Hello) -> Option<(Token, CodeHash)> {
        let token = Token::parse(hello.token.as_deref()?)?;
        let code = self.services.store.as_ref()?.page_logins().claim(token.hashed())?;
        Some((token, code))
    }

    /// Ends the session that has waited longest for its page to come back, of this address or of
    /// any. Returns false if no such session is waiting.
    pub fn evict(&self, address: Option<IpAddr>) -> bool {
        self.registry.evict(address)
    }
}

impl Page {
    /// Tells the page which limit on connections it has met, and closes its socket.
    pub async fn turn_away(self, full: Full) {
        self.socket.close(view::farewell("full", text::server_full(full))).await;
    }
}

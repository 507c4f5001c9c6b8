//! A session's way to its page. It outlives each socket, so a page resumes by bringing a new one.

use std::time::{Duration, Instant};
use std::{io, mem};

use tokio::time::timeout;

use super::kept_login::KeptLogin;
use super::page_message::{Arrival, Button, PageMessage, read_as_line};
use super::registry::{Page, Registration, Token};
use super::socket::{Received, Socket};
use super::view::{self, Exact, Screen, SharedViews};
use crate::driver::{Incoming, Services, Transport};
use crate::language::text;
use crate::lobby::LAB_LENGTH;
use crate::message::{AccountEvent, CloseReason, Command, Event, PageCommand};
use crate::records::CodeHash;
use crate::session::Session;

/// How long a session waits for its page to come back.
const HOLD_TIME: Duration = Duration::from_secs(10 * 60);
/// How long a socket may leave a reply unread. The session is then held, as for any lost socket.
const WRITE_TIMEOUT: Duration = Duration::from_secs(15);
/// An update that changes nothing.
const NOTHING: &[u8] = b"{}\n";

/// The transport of a session in a browser. It turns the page's messages into commands, and events
/// into updates.
pub struct WebTransport<'a> {
    link: Link,
    registration: Registration<'a>,
    shared: &'a SharedViews,
    services: &'a Services,
    screen: Screen,
    /// What the session is to do before the page is answered. The next action is at the end.
    pending: Vec<Incoming>,
    /// Whether a game that asks for its sticks is given the usual number. A student who types is
    /// asked instead.
    may_choose_sticks: bool,
    /// A teacher's view that the page has asked for. It waits for `queue`, which can see whether
    /// the session is a teacher's.
    requested_view: Option<TeacherView>,
    /// Whether the registry has a code of staff for this session.
    is_staff: bool,
    /// Whether the registry has been told which session this is.
    is_identified: bool,
    /// The tokens of the browser's guests, whose marks a student who logs in is asked about.
    guests: Vec<Token>,
    kept_login: KeptLogin,
    /// The updates that wait for the next flush: JSON objects, one to a line.
    reply: Vec<u8>,
}

/// A view that only a teacher may see.
enum TeacherView {
    Class,
    Csv,
}

/// The session's connection to its page.
enum Link {
    Open(Box<Socket>),
    /// The page has gone, and the session waits for it until this time.
    Held {
        until: Instant,
    },
}

impl<'a> WebTransport<'a> {
    /// Starts on a page's socket. `earlier_login` is the page's code, if it was logged in before a
    /// restart.
    pub fn new(
        page: Page,
        earlier_login: Option<CodeHash>,
        registration: Registration<'a>,
        shared: &'a SharedViews,
        services: &'a Services,
    ) -> Self {
        let mut transport = Self {
            link: Link::Held { until: services.clock.now() },
            registration,
            shared,
            services,
            screen: Screen::default(),
            pending: Vec::new(),
            may_choose_sticks: true,
            requested_view: None,
            is_staff: false,
            is_identified: false,
            guests: Vec::new(),
            kept_login: KeptLogin::default(),
            reply: Vec::new(),
        };
        transport.attach(page, Arrival::New { earlier_login });
        transport
    }

    /// Ends the registration, which frees the session's place. Returns the socket, if one is open.
    pub fn into_socket(self) -> Option<Box<Socket>> {
        if let Link::Open(socket) = self.link { Some(socket) } else { None }
    }

    /// Makes this page the session's own, and closes any earlier socket. Whatever that socket had
    /// not yet delivered goes with it, so no move arrives late.
    fn attach(&mut self, Page { socket, hello }: Page, arrival: Arrival) {
        if let Link::Open(old) = mem::replace(&mut self.link, Link::Open(socket)) {
            old.abandon(view::farewell("taken", text::page::TAKEN_OVER));
        }
        if hello.inherits {
            self.registration.renew_token();
        }
        if !hello.lines.is_empty() {
            self.may_choose_sticks = true;
        }
        self.guests = Token::parse_all(&hello.guests);
        self.pending = hello.into_actions(arrival).rev().collect();
        self.reply = self.shared.welcome(&self.registration.token().to_string());
        self.screen.forget_what_was_shown();
    }

    /// Drops the socket and starts to wait for the page. Returns the news for the driver.
    fn lose_socket(&mut self) -> Incoming {
        self.link = Link::Held { until: self.services.clock.now() + self.hold_time() };
        Incoming::Away
    }

    /// Returns how long the session waits for its page, once that has gone.
    fn hold_time(&self) -> Duration {
        // A TA's phone is locked between one student and the next.
        if self.is_staff { LAB_LENGTH } else { HOLD_TIME }
    }

    /// Tells the registry and the records whose the session is now.
    fn track_owner(&mut self, session: &Session) {
        if !self.is_identified
            && let Some(member) = &session.cx.member
        {
            self.is_identified = true;
            self.registration.set_session(member.id());
        }

        let staff = session.account.staff();
        if self.is_staff != staff.is_some() {
            self.is_staff = staff.is_some();
            self.registration.set_staff_code(staff.map(|member| member.code));
        }

        let hold_left = match self.link {
            Link::Open(_) => self.hold_time(),
            Link::Held { until } => until.saturating_duration_since(self.services.clock.now()),
        };
        self.kept_login.update(self.registration.token(), session, hold_left, self.services);
    }

    /// Arranges for a student who has just logged in to be asked about the guests in the browser's
    /// other tabs.
    fn offer_other_tabs(&mut self, events: &[Event]) {
        if !events.iter().any(|event| matches!(event, Event::Account(AccountEvent::LoggedIn(_)))) {
            return;
        }
        let sessions = self.registration.other_sessions(&self.guests);
        if !sessions.is_empty() {
            let offer = Command::Page(PageCommand::OfferOtherTabs(sessions));
            self.pending.push(Incoming::Command(offer));
        }
    }

    /// Returns what a message means to the driver, and deals with one that needs no session.
    /// Returns `None` if the message is not one that the page sends.
    fn read_message(&mut self, message: &str) -> Option<Incoming> {
        match PageMessage::parse(message)? {
            PageMessage::Line { text, view, typed } => {
                let line = read_as_line(&text);
                let action = if typed { Incoming::Line(line) } else { Incoming::CommandLine(line) };
                return Some(self.accept_action(action, view, typed));
            }
            PageMessage::Press { button, view } => {
                let is_typed = false;
                return Some(self.accept_action(Incoming::from(button), view, is_typed));
            }
            PageMessage::Guests(tokens) => {
                self.guests = Token::parse_all(&tokens);
                self.reply.extend(NOTHING);
            }
            PageMessage::Tables => self.reply.extend(&*self.shared.tables(self.services)),
            PageMessage::Arena => self.reply.extend(&*self.shared.arena(self.services)),
            PageMessage::Class => self.requested_view = Some(TeacherView::Class),
            PageMessage::Csv => self.requested_view = Some(TeacherView::Csv),
            PageMessage::Ping => self.reply.extend(NOTHING),
        }
        Some(Incoming::Control)
    }

    /// Passes a line or a button on to the driver. One that was meant for an earlier view is
    /// refused, as it would now mean something else.
    fn accept_action(&mut self, action: Incoming, view: Option<u32>, is_typed: bool) -> Incoming {
        if view.is_some_and(|view| !self.screen.is_current(view)) {
            self.screen.refuse_late_line(&mut self.reply);
            return Incoming::Control;
        }
        self.may_choose_sticks = !is_typed;
        self.screen.owe_answer();
        self.kept_login.record_activity(self.services);
        action
    }

    /// Adds a view that only a teacher may see to the reply. Anybody else gets an empty update.
    fn queue_teacher_view(&mut self, view: TeacherView, session: &Session) {
        let Ok(teacher) = session.cx.teacher() else {
            self.reply.extend(NOTHING);
            return;
        };
        match view {
            TeacherView::Class => {
                let class = self.shared.class(&teacher, self.services);
                self.screen.show_class(class, &mut self.reply);
            }
            TeacherView::Csv => self.reply.extend(&*self.shared.csv(&teacher, self.services)),
        }
    }

    /// Answers with the usual number if the session has just asked how many sticks to start with.
    /// Only the first question after the student's action is answered for them.
    fn choose_usual_sticks(&mut self, events: &[Event], session: &Session) {
        let has_asked = self.pending.is_empty() && matches!(events.last(), Some(Event::Ask(_)));
        if !has_asked || !self.may_choose_sticks {
            return;
        }
        self.may_choose_sticks = false;
        if let Some(sticks) = session.mode.usual_sticks(&session.cx) {
            self.pending.push(Button::Move(None, Exact(sticks)).into());
        }
    }
}

impl Transport for WebTransport<'_> {
    async fn receive(&mut self) -> Incoming {
        if let Some(action) = self.pending.pop() {
            return action;
        }
        let page = match &mut self.link {
            Link::Open(socket) => tokio::select! {
                biased;
                page = self.registration.next_page() => page,
                received = socket.receive() => {
                    let incoming = match received {
                        Received::Text(message) => self.read_message(&message),
                        Received::Control => Some(Incoming::Control),
                        Received::Gone => None,
                    };
                    return incoming.unwrap_or_else(|| self.lose_socket());
                }
            },
            Link::Held { until } => tokio::select! {
                biased;
                page = self.registration.next_page() => page,
                () = self.services.clock.sleep_until(*until) => Err(CloseReason::Lost),
            },
        };
        match page {
            Ok(page) => {
                self.attach(page, Arrival::Return);
                Incoming::Back
            }
            Err(reason) => Incoming::Closed(reason),
        }
    }

    fn queue(&mut self, events: &[Event], session: &Session) {
        self.track_owner(session);
        self.offer_other_tabs(events);
        if let Link::Held { .. } = self.link {
            self.registration.hold(session.guest_worth_keeping());
            self.screen.keep_missed_notes(events, session);
            return;
        }

        if let Some(view) = self.requested_view.take() {
            self.queue_teacher_view(view, session);
        }
        self.screen.show(events, session, self.services.clock.now(), &mut self.reply);
        self.choose_usual_sticks(events, session);
        if session.close_reason().is_some() {
            self.pending.clear();
        }
    }

    async fn flush(&mut self) -> io::Result<()> {
        // The page gets one reply, once all that is pending has been done.
        if !self.pending.is_empty() {
            return Ok(());
        }
        let Link::Open(socket) = &mut self.link else { return Ok(()) };

        self.kept_login.wait_until_stored().await;
        let sent = timeout(WRITE_TIMEOUT, socket.send(mem::take(&mut self.reply))).await;
        if !matches!(sent, Ok(Ok(()))) {
            // An error would end the session. The next `receive` reports the page as away instead.
            self.pending = vec![self.lose_socket()];
        }
        Ok(())
    }
}

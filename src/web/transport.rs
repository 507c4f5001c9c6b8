//! A session's way to its page. It outlives each socket, which is all that resuming is.

use std::time::{Duration, Instant};
use std::{io, mem};

use tokio::time::timeout;

use super::kept_login::KeptLogin;
use super::page_message::{Arrival, Button, PageMessage, clean};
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

pub struct WebTransport<'a> {
    link: Link,
    registration: Registration<'a>,
    shared: &'a SharedViews,
    services: &'a Services,
    screen: Screen,
    /// What to do before the page is answered, the next one last.
    pending: Vec<Incoming>,
    /// A game that asks for its sticks is given the usual number, unless the student types.
    may_choose_sticks: bool,
    /// What the page has asked for, which depends on whether the session is a teacher's.
    for_teacher: Option<TeacherView>,
    /// As the registry was last told.
    is_staff: bool,
    /// Whether the registry has been told which session this is.
    is_identified: bool,
    /// The tokens of the browser's guests, whose marks a student who logs in is asked about.
    guests: Vec<Token>,
    kept_login: KeptLogin,
    /// JSON objects, one to a line.
    reply: Vec<u8>,
}

enum TeacherView {
    Class,
    Csv,
}

enum Link {
    Open(Box<Socket>),
    Held { until: Instant },
}

impl<'a> WebTransport<'a> {
    /// Starts on a page's socket. `earlier_login` is its code, if it was logged in before a restart.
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
            for_teacher: None,
            is_staff: false,
            is_identified: false,
            guests: Vec::new(),
            kept_login: KeptLogin::default(),
            reply: Vec::new(),
        };
        transport.attach(page, Arrival::New { earlier_login });
        transport
    }

    /// Ends the registration, which frees the session's place.
    pub fn into_socket(self) -> Option<Box<Socket>> {
        if let Link::Open(socket) = self.link { Some(socket) } else { None }
    }

    /// Whatever the old socket had not yet delivered goes with it, so no move arrives late.
    fn attach(&mut self, Page { socket, hello }: Page, arrival: Arrival) {
        if let Link::Open(old) = mem::replace(&mut self.link, Link::Open(socket)) {
            old.abandon(view::farewell("taken", text::page::TAKEN_OVER));
        }
        if hello.inherits {
            self.registration.renew_token();
        }
        self.may_choose_sticks |= !hello.lines.is_empty();
        self.guests = Token::parse_all(&hello.guests);
        self.pending = hello.into_actions(arrival).rev().collect();
        self.reply = self.shared.welcome(&self.registration.token().to_string());
        self.screen.forget_what_was_shown();
    }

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
        if let Some(member) = &session.cx.member
            && !mem::replace(&mut self.is_identified, true)
        {
            self.registration.set_session(member.id());
        }
        let staff = session.account.staff();
        if mem::replace(&mut self.is_staff, staff.is_some()) != self.is_staff {
            self.registration.set_staff_code(staff.map(|member| member.code));
        }
        let hold_left = match self.link {
            Link::Open(_) => self.hold_time(),
            Link::Held { until } => until.saturating_duration_since(self.services.clock.now()),
        };
        self.kept_login.update(self.registration.token(), session, hold_left, self.services);
    }

    /// Has a student who has just logged in asked about the guests in the browser's other tabs.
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

    /// None if the message is not one that the page sends.
    fn take(&mut self, message: &str) -> Option<Incoming> {
        match PageMessage::parse(message)? {
            PageMessage::Line { text, view, typed } => {
                let kind = if typed { Incoming::Line } else { Incoming::CommandLine };
                return Some(self.act(kind(clean(&text)), view, typed));
            }
            PageMessage::Press { button, view } => {
                return Some(self.act(button.into(), view, false));
            }
            PageMessage::Guests(tokens) => {
                self.guests = Token::parse_all(&tokens);
                self.reply.extend(NOTHING);
            }
            PageMessage::Tables => self.reply.extend(&*self.shared.tables(self.services)),
            PageMessage::Arena => self.reply.extend(&*self.shared.arena(self.services)),
            PageMessage::Class => self.for_teacher = Some(TeacherView::Class),
            PageMessage::Csv => self.for_teacher = Some(TeacherView::Csv),
            PageMessage::Ping => self.reply.extend(NOTHING),
        }
        Some(Incoming::Control)
    }

    /// What was meant for an earlier view is refused, as it would now mean something else.
    fn act(&mut self, action: Incoming, view: Option<u32>, is_typed: bool) -> Incoming {
        if view.is_some_and(|view| !self.screen.is_current(view)) {
            self.screen.refuse_late_line(&mut self.reply);
            return Incoming::Control;
        }
        self.may_choose_sticks = !is_typed;
        self.screen.expect_reply();
        self.kept_login.note_activity(self.services);
        action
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
                        Received::Text(message) => self.take(&message),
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
            return self.screen.miss(events, session);
        }
        if let Some(view) = self.for_teacher.take() {
            match (view, session.cx.teacher()) {
                (TeacherView::Class, Ok(teacher)) => {
                    let class = self.shared.class(&teacher, self.services);
                    self.screen.show_class(class, &mut self.reply);
                }
                (TeacherView::Csv, Ok(teacher)) => {
                    self.reply.extend(&*self.shared.csv(&teacher, self.services));
                }
                (_, Err(_)) => self.reply.extend(NOTHING),
            }
        }
        self.screen.show(events, session, self.services.clock.now(), &mut self.reply);
        let has_asked = self.pending.is_empty() && matches!(events.last(), Some(Event::Ask(_)));
        if has_asked
            && mem::take(&mut self.may_choose_sticks)
            && let Some(sticks) = session.mode.usual_sticks(&session.cx)
        {
            self.pending.push(Button::Move(None, Exact(sticks)).into());
        }
        if session.close_reason().is_some() {
            self.pending.clear();
        }
    }

    async fn flush(&mut self) -> io::Result<()> {
        let (Link::Open(socket), []) = (&mut self.link, self.pending.as_slice()) else {
            return Ok(());
        };
        self.kept_login.wait_until_stored().await;
        let sent = timeout(WRITE_TIMEOUT, socket.send(mem::take(&mut self.reply))).await;
        if !matches!(sent, Ok(Ok(()))) {
            self.pending = vec![self.lose_socket()];
        }
        Ok(())
    }
}

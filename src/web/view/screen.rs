//! Turns a step of the session into an update, given what the page shows already.

use std::mem::{self, Discriminant};
use std::sync::Arc;
use std::time::{Instant, SystemTime};

use hyper::body::Bytes;

use super::exact::MoveView;
use super::note::{Note, NoteKind};
use super::on_board::{MAX_HISTORY, OnBoard};
use super::picture::Picture;
use super::shared::ClassView;
use super::status::StatusView;
use super::update::{Ask, Bye, MistakeView, Update};
use crate::game::Game;
use crate::language::text::{self, Client};
use crate::line::Renderer;
use crate::lobby::Opponent;
use crate::message::{AccountEvent, Aside, Event, LessonEvent, Question};
use crate::records::ReportCard;
use crate::session::{Mode, Session};

/// The most notes that wait for a page that is away.
const MAX_MISSED: usize = 4;
/// Room for the reply to a move.
const REPLY_SIZE: usize = 512;

#[derive(Default)]
pub struct Screen {
    /// It rises whenever a move or an answer would come to mean something else.
    view: u32,
    /// None if the page has to be sent everything.
    shown: Option<Shown>,
    /// As last sent. It can change with no event, and the page is then sent the status.
    opponent: Option<Opponent>,
    /// The time of the result that the page has. That too can change with no event.
    program_time: Option<SystemTime>,
    /// The report card that the page has.
    card: Option<Arc<ReportCard>>,
    lasting: Vec<Note>,
    missed: Vec<Note>,
    /// The parts of the class that a teacher's page has.
    class: Vec<Bytes>,
    owes_answer: bool,
    /// After `bot 1`, the replies are also shown as a program would get them.
    bot: Option<Box<Renderer>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Shown {
    on_board: OnBoard,
    question: Discriminant<Question>,
}

impl Screen {
    pub fn is_current(&self, view: u32) -> bool {
        view == self.view
    }

    pub fn expect_reply(&mut self) {
        self.owes_answer = true;
    }

    pub fn forget_what_was_shown(&mut self) {
        (self.shown, self.owes_answer) = (None, false);
        self.program_time = None;
        self.card = None;
        self.class.clear();
    }

    pub fn show_class(&mut self, ClassView { time, parts }: ClassView, reply: &mut Vec<u8>) {
        for part in parts.iter().filter(|part| !self.class.contains(part)).chain([&time]) {
            reply.extend_from_slice(part);
        }
        self.class = parts.into();
    }

    pub fn refuse_late_line(&self, reply: &mut Vec<u8>) {
        let notes = &[Note::new(NoteKind::Refusal, text::page::TOO_LATE)];
        Update { answered: true, notes, ..Update::default() }.write(reply);
    }

    /// Keeps the last words for a page that is away. The rest follows from the session.
    pub fn miss(&mut self, events: &[Event], session: &Session) {
        if events.iter().any(replaces_name) {
            self.missed.retain(Note::is_about_own_work);
        }
        let (notes, _) = self.take_notes(events, session);
        self.missed.extend(notes);
        self.missed.drain(..self.missed.len().saturating_sub(MAX_MISSED));
    }

    pub fn show(&mut self, events: &[Event], session: &Session, now: Instant, reply: &mut Vec<u8>) {
        // The page forgets the class when its teacher logs out.
        if !session.cx.is_teacher {
            self.class.clear();
        }
        self.show_program_result(session, reply);
        self.show_report_card(session, reply);
        let has_other_opponent =
            mem::replace(&mut self.opponent, session.cx.opponent) != self.opponent;
        if events.is_empty() && self.shown.is_some() {
            if has_other_opponent {
                Update { status: StatusView::new(session, now), ..Update::default() }.write(reply);
            }
            return;
        }
        let question = session.question();
        let shown =
            Shown { on_board: OnBoard::of(session), question: mem::discriminant(&question) };
        let before = self.shown.replace(shown);
        let mut update = Update::default();
        shown.on_board.draw(before.map(|before| before.on_board), events, session, &mut update);
        if before != Some(shown) || update.board.is_some() {
            self.view = self.view.wrapping_add(1);
        }
        // Every round that the page has listed may hold the old name, so it gets the game anew.
        if update.game.is_none() && events.iter().any(replaces_name) {
            update = Update { is_renamed: true, ..Update::default() };
            shown.on_board.draw(None, events, session, &mut update);
        }

        let mut notes = mem::take(&mut self.missed);
        let mut has_new_lasting = before.is_none();
        if before.is_none()
            || update.game.is_some()
            || session.cx.is_bot
            || has_other_opponent
            || !is_turn(events)
        {
            let (new_notes, is_new) = self.take_notes(events, session);
            notes.extend(new_notes);
            has_new_lasting |= is_new;
            update.status = StatusView::new(session, now);
            events.iter().for_each(|event| illustrate(&mut update, event, session));
        }
        let is_done = matches!(events.last(), Some(Event::Ask(_) | Event::Bye(_)));
        let clock =
            session.cx.deadline.map(|at| at.saturating_duration_since(now).as_millis() as u64);
        update.ask = Some(Ask::new(self.view, &question, clock));
        update.answered = is_done && mem::take(&mut self.owes_answer);
        update.notes = &notes;
        update.lasting = has_new_lasting.then_some(&self.lasting);
        reply.reserve(REPLY_SIZE);
        update.write(reply);
    }

    /// Sends the student's latest result, if the page has another.
    fn show_program_result(&mut self, session: &Session, reply: &mut Vec<u8>) {
        let result = session.account.program_result();
        let time = result.map(|result| result.summary.time);
        if mem::replace(&mut self.program_time, time) != time {
            let program = Some(result.map(|result| result.as_ref().into()));
            Update { program, ..Update::default() }.write(reply);
        }
    }

    /// Sends the student's report card, if it has been read since the page was last sent one.
    fn show_report_card(&mut self, session: &Session, reply: &mut Vec<u8>) {
        let card = session.account.report_card();
        if card.map(Arc::as_ptr) != self.card.as_ref().map(Arc::as_ptr) {
            self.card = card.cloned();
            let card = Some(card.map(|card| card.as_ref().into()));
            Update { card, ..Update::default() }.write(reply);
        }
    }

    /// Returns the notes that pass, and whether the lasting ones have changed.
    fn take_notes(&mut self, events: &[Event], session: &Session) -> (Vec<Note>, bool) {
        // Every page opens on a game, and nobody needs telling that choosing another ends it.
        let told = events.iter().filter(|event| !matches!(event, Event::GaveUp));
        let (lasting, mut notes): (Vec<Note>, Vec<Note>) =
            told.filter_map(Note::of).partition(Note::is_lasting);
        // A game's result is in its log, unless the next game has taken its place already.
        let latest_start = events.iter().rposition(|event| matches!(event, Event::Began(_)));
        let earlier = events[..latest_start.unwrap_or(0)].iter();
        let results = earlier.filter_map(|event| match event {
            Event::Ended(ending) => Some(text::ending(ending)).filter(|words| !words.is_empty()),
            _ => None,
        });
        notes.splice(..0, results.map(|words| Note::new(NoteKind::Plain, words)));
        if session.cx.is_bot {
            let bot = self.bot.get_or_insert_with(|| Renderer::new("\n").into());
            notes.push(Note::new(NoteKind::Screen, bot.text(events)));
        }
        let has_left = !matches!(session.mode, Mode::Lesson(_) | Mode::Practice(_) | Mode::Exam(_));
        let is_outdated = |event: &Event| match event {
            Event::Intro(_) | Event::Lesson(LessonEvent::Began { .. }) => true,
            Event::Aside(Aside::NewArena) => self.lasting.iter().any(Note::is_arena_result),
            Event::Began(_) | Event::Board(_) => session.cx.game.is_none(),
            _ => has_left && session.cx.game.is_none(),
        };
        let is_new = !lasting.is_empty() || events.iter().any(is_outdated);
        if is_new {
            self.lasting = lasting;
        }
        (notes, is_new)
    }
}

/// Whether the event tells that a teacher has replaced a name which the page may be showing.
fn replaces_name(event: &Event) -> bool {
    matches!(event, Event::Aside(Aside::NameBarred(_) | Aside::OtherNameBarred(_)))
}

/// An ordinary turn changes nothing but the board, so its update is kept short.
fn is_turn(events: &[Event]) -> bool {
    events.iter().any(|event| matches!(event, Event::Round(..)))
        && events
            .iter()
            .all(|event| matches!(event, Event::Round(..) | Event::Board(_) | Event::Ask(_)))
}

/// Adds what the page draws for this event, beside its words.
fn illustrate(update: &mut Update, event: &Event, session: &Session) {
    match event {
        Event::Why(position) => update.why = Some(Picture::why(position)),
        Event::Moves(position) => {
            update.winning = Some(position.winning_moves().map(MoveView::from).collect());
        }
        Event::Review(..) => {
            let recent =
                |game: &Game| MistakeView::all(game, game.round().saturating_sub(MAX_HISTORY));
            update.mistakes = session.cx.game_with_moves().as_deref().map(recent);
        }
        Event::CheckSteps(_) => update.wants_program_tab = true,
        Event::Account(AccountEvent::LoggedOut) => update.logged_out = true,
        Event::Bye(reason) => {
            update.bye = Some(Bye {
                reason: reason.name(),
                text: text::words(event, Client::Page).page_text(),
            });
        }
        _ => {}
    }
}

//! Turns a step of the session into an update, given what the page shows already.

use std::mem::{self, Discriminant};
use std::sync::Arc;
use std::time::{Instant, SystemTime};

use hyper::body::Bytes;

use super::exact::MoveView;
use super::marks::CardView;
use super::note::{Note, NoteKind};
use super::on_board::{MAX_HISTORY, OnBoard};
use super::picture::Picture;
use super::program::ProgramView;
use super::shared::ClassView;
use super::status::StatusView;
use super::update::{Ask, Bye, MistakeView, Update};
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

/// What one page has been sent, from which each update is worked out.
#[derive(Default)]
pub struct Screen {
    /// The number of the view, which rises whenever a move or an answer would come to mean
    /// something else.
    view: u32,
    /// What the page is showing, or `None` if it has to be sent everything.
    scene: Option<Scene>,
    /// The opponent as last sent. That can change with no event, and the page is then sent the
    /// status.
    opponent: Option<Opponent>,
    /// The time of the program's result that the page has. That too can change with no event.
    program_time: Option<SystemTime>,
    /// The report card that the page has.
    card: Option<Arc<ReportCard>>,
    /// The notes that stay on the page until they are replaced, such as a lesson's words.
    lasting: Vec<Note>,
    /// The notes that wait for a page that is away.
    missed: Vec<Note>,
    /// The parts of the class that a teacher's page has.
    class: Vec<Bytes>,
    /// Whether the page waits to hear that its last line or button has been answered.
    owes_answer: bool,
    /// Shows the replies as a program would get them too, once the student has typed `bot 1`.
    bot: Option<Box<Renderer>>,
}

/// What is on a page's board, and the kind of question that the page asks.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Scene {
    on_board: OnBoard,
    question: Discriminant<Question>,
}

/// What some events add to the page's words.
struct NewNotes {
    /// The notes that are sent once, and not kept.
    passing: Vec<Note>,
    /// Whether the lasting notes were replaced.
    has_new_lasting: bool,
}

impl Screen {
    /// Returns whether this is the number of the latest view that the page was sent.
    pub fn is_current(&self, view: u32) -> bool {
        view == self.view
    }

    /// Records that the page waits for an answer. The next update that ends with a question or a
    /// goodbye says that it has been given.
    pub fn owe_answer(&mut self) {
        self.owes_answer = true;
    }

    /// Makes the next update send everything, as a page that has just connected needs.
    pub fn forget_what_was_shown(&mut self) {
        self.scene = None;
        self.owes_answer = false;
        self.program_time = None;
        self.card = None;
        self.class.clear();
    }

    /// Adds to the reply the parts of the class that the page lacks, and then the time.
    pub fn show_class(&mut self, ClassView { time, parts }: ClassView, reply: &mut Vec<u8>) {
        for part in &parts {
            if !self.class.contains(part) {
                reply.extend_from_slice(part);
            }
        }
        reply.extend_from_slice(&time);
        self.class = parts.into();
    }

    /// Adds to the reply a refusal of a line or a button that was meant for an earlier view.
    pub fn refuse_late_line(&self, reply: &mut Vec<u8>) {
        let notes = &[Note::new(NoteKind::Refusal, text::page::TOO_LATE)];
        Update { answered: true, notes, ..Update::default() }.write(reply);
    }

    /// Keeps the last few notes for a page that is away. All else that the page needs when it comes
    /// back can be read from the session.
    pub fn keep_missed_notes(&mut self, events: &[Event], session: &Session) {
        if events.iter().any(replaces_name) {
            // The other notes may hold the name that a teacher has just removed.
            self.missed.retain(Note::is_about_own_work);
        }
        let new_notes = self.update_notes(events, session);
        self.missed.extend(new_notes.passing);
        let surplus = self.missed.len().saturating_sub(MAX_MISSED);
        self.missed.drain(..surplus);
    }

    /// Adds to the reply the updates that bring the page up to date. The session is as the events
    /// left it.
    pub fn show(&mut self, events: &[Event], session: &Session, now: Instant, reply: &mut Vec<u8>) {
        // The page forgets the class when its teacher logs out.
        if !session.cx.is_teacher {
            self.class.clear();
        }
        self.show_program_result(session, reply);
        self.show_report_card(session, reply);

        let has_opponent_changed = self.opponent != session.cx.opponent;
        self.opponent = session.cx.opponent;
        let needs_everything = self.scene.is_none();
        if events.is_empty() && !needs_everything {
            if has_opponent_changed {
                Update { status: StatusView::new(session, now), ..Update::default() }.write(reply);
            }
            return;
        }

        let question = session.question();
        let mut update = self.change_scene(&question, events, session);

        // An ordinary turn needs only the board and the question. Anything else may also bring
        // words, a picture or a new status.
        let is_only_a_turn = is_ordinary_turn(events)
            && update.game.is_none()
            && !has_opponent_changed
            && !session.cx.is_bot;
        let mut notes = mem::take(&mut self.missed);
        if needs_everything || !is_only_a_turn {
            let new_notes = self.update_notes(events, session);
            notes.extend(new_notes.passing);
            if needs_everything || new_notes.has_new_lasting {
                update.lasting = Some(&self.lasting);
            }
            update.status = StatusView::new(session, now);
            for event in events {
                illustrate(&mut update, event, session);
            }
        }
        update.notes = &notes;

        let time_left = session.cx.deadline.map(|deadline| deadline.saturating_duration_since(now));
        update.ask = Some(Ask::new(self.view, &question, time_left));
        if matches!(events.last(), Some(Event::Ask(_) | Event::Bye(_))) {
            update.answered = mem::take(&mut self.owes_answer);
        }
        reply.reserve(REPLY_SIZE);
        update.write(reply);
    }

    /// Returns an update that brings the page's board up to date. The view gets a new number if the
    /// board or the kind of question has changed.
    fn change_scene<'a>(
        &mut self,
        question: &Question,
        events: &[Event],
        session: &Session,
    ) -> Update<'a> {
        let on_board = OnBoard::in_session(session);
        let scene = Scene { on_board, question: mem::discriminant(question) };
        let before = self.scene.replace(scene);
        let mut update = Update::default();
        on_board.draw(before.map(|before| before.on_board), events, session, &mut update);
        if before != Some(scene) || update.board.is_some() {
            self.view = self.view.wrapping_add(1);
        }

        // The rounds that the page has listed may hold a name that has just been removed. So the
        // whole game is sent again, as to a page that shows nothing.
        let has_whole_game = update.game.is_some();
        if !has_whole_game && events.iter().any(replaces_name) {
            update = Update { is_renamed: true, ..Update::default() };
            on_board.draw(None, events, session, &mut update);
        }
        update
    }

    /// Sends the student's latest result if the page has another, or takes it away if there is
    /// none.
    fn show_program_result(&mut self, session: &Session, reply: &mut Vec<u8>) {
        let result = session.account.program_result();
        let time = result.map(|result| result.summary.time);
        if self.program_time != time {
            self.program_time = time;
            let program = result.map(|result| ProgramView::from(result.as_ref()));
            Update { program: Some(program), ..Update::default() }.write(reply);
        }
    }

    /// Sends the student's report card, if it has been read since the page was last sent one.
    fn show_report_card(&mut self, session: &Session, reply: &mut Vec<u8>) {
        let card = session.account.report_card();
        if card.map(Arc::as_ptr) != self.card.as_ref().map(Arc::as_ptr) {
            self.card = card.cloned();
            let card = card.map(|card| CardView::from(card.as_ref()));
            Update { card: Some(card), ..Update::default() }.write(reply);
        }
    }

    /// Turns the events into notes, and returns the passing ones. The lasting notes are replaced if
    /// there are new ones, or the old ones are out of date.
    fn update_notes(&mut self, events: &[Event], session: &Session) -> NewNotes {
        let mut passing = results_of_replaced_games(events);
        let mut lasting = Vec::new();
        for event in events {
            // Every page opens on a game, and nobody needs telling that choosing another ends it.
            if matches!(event, Event::GaveUp) {
                continue;
            }
            match Note::for_event(event) {
                Some(note) if note.is_lasting() => lasting.push(note),
                Some(note) => passing.push(note),
                None => {}
            }
        }
        if session.cx.is_bot {
            let bot = self.bot.get_or_insert_with(|| Renderer::new("\n").into());
            passing.push(Note::new(NoteKind::Screen, bot.text(events)));
        }

        let has_new_lasting =
            !lasting.is_empty() || events.iter().any(|event| self.outdates_lasting(event, session));
        if has_new_lasting {
            self.lasting = lasting;
        }
        NewNotes { passing, has_new_lasting }
    }

    /// Returns whether the lasting notes are out of date after this event. The session is as all
    /// the events of the step left it.
    fn outdates_lasting(&self, event: &Event, session: &Session) -> bool {
        let has_game = session.cx.game.is_some();
        let is_in_course =
            matches!(session.mode, Mode::Lesson(_) | Mode::Practice(_) | Mode::Exam(_));
        match event {
            // Another game or another lesson begins.
            Event::Intro(_) | Event::Lesson(LessonEvent::Began { .. }) => true,
            // The last arena's result would be taken for the new one's.
            Event::Aside(Aside::NewArena) => self.lasting.iter().any(Note::is_arena_result),
            // A position with no game, such as an exam's next one, outdates the notes about the
            // position before. A lesson's words stay through all the moves of its game.
            Event::Began(_) | Event::Board(_) => !has_game,
            // The student has left what the notes were about.
            _ => !has_game && !is_in_course,
        }
    }
}

/// Returns a note for each game that ended before the latest one began. A game's result is usually
/// in its log, but the next game has taken the place of these.
fn results_of_replaced_games(events: &[Event]) -> Vec<Note> {
    let latest_start = events.iter().rposition(|event| matches!(event, Event::Began(_)));
    let mut notes = Vec::new();
    for event in &events[..latest_start.unwrap_or(0)] {
        if let Event::Ended(ending) = event {
            let words = text::ending(ending);
            if !words.is_empty() {
                notes.push(Note::new(NoteKind::Plain, words));
            }
        }
    }
    notes
}

/// Returns whether the event tells that a teacher has replaced a name which the page may be
/// showing.
fn replaces_name(event: &Event) -> bool {
    matches!(event, Event::Aside(Aside::NameBarred(_) | Aside::OtherNameBarred(_)))
}

/// Returns whether the events are moves, and change nothing but the board. The update for such a
/// turn is kept short.
fn is_ordinary_turn(events: &[Event]) -> bool {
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
            update.mistakes = session.cx.game_with_moves().map(|game| {
                let first_round = game.round().saturating_sub(MAX_HISTORY);
                MistakeView::all(&game, first_round)
            });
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

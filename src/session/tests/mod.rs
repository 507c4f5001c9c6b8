//! Sessions driven by plain calls, and read as their players would read them.

mod arena;
mod classroom;
mod coach;
mod crowd;
mod help;
mod junk;
mod lessons;
mod names;
mod practice;
mod screens;

use std::collections::BTreeSet;
use std::mem;
use std::sync::Arc;
use std::time::{Duration, Instant, UNIX_EPOCH};

use rand::SeedableRng;
use unicode_normalization::char::is_combining_mark;
use unicode_width::UnicodeWidthStr;

use super::{Defaults, Input, Session};
use crate::game::LogEntry;
use crate::language;
use crate::line::{self, Renderer};
use crate::lobby::Lobby;
use crate::message::{Event, TableEvent, TeacherEvent};
use crate::records::StoreReply;

/// The time for a move in the tests' lobbies.
const CLOCK: Duration = Duration::from_secs(300);
/// The line that makes a session a teacher's.
const KEY: &str = "teacher the teacher's key";

/// A session and its screen. Every reply is checked for the framing that programs rely on.
struct Client {
    session: Session,
    renderer: Renderer,
    now: Instant,
    log: Vec<LogEntry>,
    events: Vec<Event>,
    transcript: String,
}

impl Client {
    /// Returns a client who has just arrived, alone in a new lobby.
    fn new(entropy: u64) -> Self {
        Self::in_lobby(&Lobby::new(CLOCK), entropy, Instant::now())
    }

    /// Returns a client who has just arrived in this lobby. `entropy` seeds their dice.
    fn in_lobby(lobby: &Lobby, entropy: u64, now: Instant) -> Self {
        let session = Session::new(
            Arc::new(Defaults::for_tests()),
            Some(lobby.enter()),
            line::fill_screen,
            [entropy; 2],
            now,
        );
        let mut client = Self {
            session,
            renderer: Renderer::new("\n"),
            now,
            log: Vec::new(),
            events: Vec::new(),
            transcript: String::new(),
        };
        client.step(Input::Arrived);
        client
    }

    /// Returns a client who has started this game against the computer.
    fn playing(game: &str) -> Self {
        let mut client = Self::new(0);
        client.say(&format!("play {game}"));
        client
    }

    /// Types a line, and returns the reply.
    fn say(&mut self, line: &str) -> String {
        self.transcript += &format!("> {line}\n");
        let question = self.session.question_to_person();
        self.step(Input::Command(language::read(Ok(line.into()), question)))
    }

    /// Returns what the session says unasked.
    fn news(&mut self) -> String {
        self.step(Input::News)
    }

    /// Gives the session one input, and returns the reply. Storage always has no database.
    fn step(&mut self, input: Input) -> String {
        let mut output = self.session.step(input, self.now, UNIX_EPOCH);
        if output.request.is_some() {
            let rest =
                self.session.step(Input::Stored(StoreReply::NoDatabase), self.now, UNIX_EPOCH);
            output.events.extend(rest.events);
        }
        let reply = self.renderer.text(&output.events);
        self.transcript += &reply;
        self.check_framing(&reply, &output.events);
        self.log.extend(output.log);
        self.events.extend(output.events);
        reply
    }

    /// Checks the reply's characters, its width and height, and that only its last line asks.
    fn check_framing(&self, reply: &str, events: &[Event]) {
        let lines: Vec<&str> = reply.lines().collect();
        assert_eq!(lines.is_empty(), events.is_empty());
        // A line that changes no question is not followed by one.
        let is_aside = events.iter().all(|event| matches!(event, Event::Aside(_)));
        let is_class = matches!(events, [Event::Teacher(TeacherEvent::Class(_)), ..]);
        for (index, line) in lines.iter().enumerate() {
            let is_last = index + 1 == lines.len();
            // Only a chosen name can have other letters, and no bot is sent those.
            let may_be_in_name = |c: char| c.is_alphanumeric() || is_combining_mark(c);
            let mut beyond_ascii = line.chars().filter(|c| !(' '..='~').contains(c));
            assert!(beyond_ascii.all(|c| may_be_in_name(c) && !self.session.cx.is_bot), "{reply}");
            if self.session.cx.is_bot {
                let ends_reply =
                    ["ready", "turn", "wait", "bye"].contains(&line.split(' ').next().unwrap());
                assert_eq!(ends_reply, is_last, "{reply}");
            } else {
                let should_ask = is_last && !is_aside && self.session.close_reason().is_none();
                assert_eq!(line.ends_with('?') || line.ends_with("..."), should_ask, "{reply}");
                assert!(
                    line.width() <= 79 || line.starts_with("Round ") || is_class,
                    "too wide: {reply}"
                );
            }
        }
        // A watcher is shown the whole game so far, and a new game may follow the end of another.
        let is_story = |event: &Event| {
            matches!(
                event,
                Event::Table(TableEvent::Seated { .. } | TableEvent::Left) | Event::Round(_, None)
            )
        };
        assert!(lines.len() <= 23 || events.iter().any(is_story), "over 24 lines: {reply}");
        if let [Event::Refused(_), ..] = events {
            assert_eq!(lines.len(), 2, "{reply}");
        }
    }
}

/// Returns a teacher, and so many students after them.
fn class_of<const N: usize>(lobby: &Lobby) -> (Client, [Client; N]) {
    let now = Instant::now();
    let mut teacher = Client::in_lobby(lobby, 0, now);
    teacher.say(KEY);
    (teacher, std::array::from_fn(|_| Client::in_lobby(lobby, 0, now)))
}

/// Returns the moves that the coach recommends in a reply.
fn advice(reply: &str) -> Vec<&str> {
    reply.lines().filter_map(|line| Some(line.split_once("winning move: ")?.1)).collect()
}

/// Asserts that the reply has this text, wherever its lines are broken.
#[track_caller]
fn says(reply: &str, text: &str) {
    assert!(reply.replace('\n', " ").contains(text), "no {text:?} in:\n{reply}");
}

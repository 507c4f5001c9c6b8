//! What must hold for anything that a peer sends.

use std::sync::Arc;
use std::time::{Duration, Instant, UNIX_EPOCH};

use rand::SeedableRng;
use tokio_util::bytes::BytesMut;
use tokio_util::codec::Decoder;

use crate::driver::Incoming;
use crate::game::{Dice, Level, Setup};
use crate::language::{read, text};
use crate::line::codec::{Frame, LineCodec};
use crate::line::{Renderer, fill_screen};
use crate::lobby::Lobby;
use crate::message::{Event, MAX_LINE, Question};
use crate::records::StoreReply;
use crate::session::{Defaults, Input, Session};
use crate::web::page_message::{Arrival, Hello, PageMessage, read_as_line};
use crate::web::view::Screen;

/// Returns the frames that a connection gets from these reads, and then from the end of its input.
/// It asserts that no input piles up meanwhile.
pub(crate) fn frames<'a>(reads: impl IntoIterator<Item = &'a [u8]>) -> Vec<Frame> {
    let mut codec = LineCodec::default();
    let mut buffer = BytesMut::new();
    let mut frames = Vec::new();
    // The `None` after the reads stands for the end of the input.
    for read in reads.into_iter().map(Some).chain([None]) {
        buffer.extend_from_slice(read.unwrap_or_default());
        let decode = if read.is_some() { LineCodec::decode } else { LineCodec::decode_eof };
        while let Some(frame) = decode(&mut codec, &mut buffer).unwrap() {
            let is_last = matches!(frame, Frame::End | Frame::WrongProtocol(_));
            frames.push(frame);
            if is_last {
                return frames;
            }
        }
        assert!(codec.line_capacity() <= MAX_LINE && buffer.len() < 16, "input is piling up");
    }
    frames
}

/// Decodes any bytes from a terminal. Splitting them must change nothing, and no line may hold a
/// control character.
pub fn codec(bytes: &[u8]) {
    let whole = frames([bytes]);
    assert_eq!(frames(bytes.chunks(1)), whole);
    assert_eq!(frames(bytes.chunks(7)), whole);
    for frame in &whole {
        if let Frame::Line(Ok(line)) = frame {
            assert!(!line.contains(char::is_control));
        }
    }
}

/// Types any lines at a session. It must answer every one, in ASCII unless it repeats a student's
/// own rule. Only a reply's last line may ask or wait.
pub fn commands(bytes: &[u8]) {
    let now = Instant::now();
    let mut session = new_session(now);
    let mut renderer = Renderer::new("\n");
    let mut has_written = false;
    for frame in frames([bytes]) {
        let Frame::Line(line) = frame else { return };
        has_written |= session.question() == Question::Write;
        let Some(events) = answer(&mut session, Incoming::Line(line), now) else { return };
        let reply = renderer.text(&events);
        assert!((reply.is_ascii() || has_written) && reply.ends_with('\n'), "{reply}");
        let mut earlier_lines = reply.lines().rev().skip(1);
        assert!(!earlier_lines.any(|line| line.ends_with('?') || line.ends_with("...")), "{reply}");
    }
}

/// Reads any notation of a game. The game must read back from its own notation, and have a winning
/// move just when it is won. Its solution must fit a screen.
pub fn notation(bytes: &[u8]) {
    let Ok(setup) = String::from_utf8_lossy(bytes).parse::<Setup>() else { return };
    let mut dice = Dice::seed_from_u64(0);
    let position = setup.start(&mut dice);
    assert_eq!(position.notation().parse::<Setup>().unwrap().start(&mut dice), position);
    assert_eq!(
        position.winning_moves().next().is_some(),
        position.mover_wins() && !position.is_over()
    );
    let screen = text::solution(&position);
    assert!(
        screen.lines().count() <= 22 && screen.lines().all(|line| line.len() <= 79),
        "{screen}"
    );
}

/// Sends each line as a page's message. Each action in one must get an update that has a question
/// or a goodbye.
pub fn messages(bytes: &[u8]) {
    let now = Instant::now();
    let mut session = new_session(now);
    let mut screen = Screen::default();
    for message in String::from_utf8_lossy(bytes).lines() {
        let actions = match (Hello::parse(message), PageMessage::parse(message)) {
            (Some(hello), _) => {
                screen.forget_what_was_shown();
                hello.into_actions(Arrival::New { earlier_login: None }).collect()
            }
            (None, Some(PageMessage::Line { text, .. })) => {
                vec![Incoming::Line(read_as_line(&text))]
            }
            (None, Some(PageMessage::Press { button, .. })) => vec![button.into()],
            (None, _) => Vec::new(),
        };
        for action in actions {
            let Some(events) = answer(&mut session, action, now) else { return };
            let mut reply = Vec::new();
            screen.show(&events, &session, now, &mut reply);
            let update: serde_json::Value = serde_json::from_slice(&reply).unwrap();
            assert!(update["ask"].is_object() || update["bye"].is_object(), "{update}");
        }
    }
}

/// Returns the session of a guest who has just arrived in an empty lobby.
fn new_session(now: Instant) -> Session {
    let defaults = Arc::new(Defaults { level: Level::Hard, ..Defaults::for_tests() });
    let member = Lobby::new(Duration::from_secs(1)).enter();
    let mut session = Session::new(defaults, Some(member), fill_screen, [1, 2], now);
    session.step(Input::Arrived, now, UNIX_EPOCH);
    session
}

/// Gives the session a line or a command, and returns its events, or `None` if the session is
/// closed. Any request to the records is told that there is no such code.
fn answer(session: &mut Session, incoming: Incoming, now: Instant) -> Option<Vec<Event>> {
    if session.close_reason().is_some() {
        return None;
    }
    let command = match incoming {
        Incoming::Line(line) | Incoming::CommandLine(line) => {
            read(line, session.question_to_person())
        }
        Incoming::Command(command) => command,
        _ => unreachable!("a peer sends lines and commands"),
    };
    let mut output = session.step(Input::Command(command), now, UNIX_EPOCH);
    if output.request.is_some() {
        let stored = session.step(Input::Stored(StoreReply::NoSuchCode), now, UNIX_EPOCH);
        output.events.extend(stored.events);
    }
    Some(output.events)
}

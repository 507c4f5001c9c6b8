//! The lines that a relay and the server send each other, after `relay 1` and `hello relay`.
//!
//! A relay never speaks unasked. It answers `accepted` once, and then each `start` and `type`.

use std::fmt;
use std::time::Duration;

use data_encoding::BASE64;

use crate::check::{Answer, ClockSeconds, Stop, Unrunnable, harmless};

/// The version of this protocol. It must rise with any change that a relay on a student's disk
/// would not follow. `note` and `exit` never change, so that such a relay can be told to download
/// the new one.
pub const VERSION: u64 = 1;
/// The longest line from a relay. An answer has at most 10,000 bytes, which Base64 makes 13,336.
pub const MAX_LINE: usize = 13_500;

/// The number that tells a game apart from the others that run at once.
pub type GameNumber = u32;

/// A line to the relay.
pub enum ToRelay {
    /// `accepted`: the version is right, so the relay may compile its program.
    Accepted,
    /// `start GAME`: start the program for a new game, and answer with what it prints first.
    Start(GameNumber),
    /// `type GAME LINE`: type the line into that game, and answer with what it prints then.
    Type(GameNumber, String),
    /// `stop GAME`: end that game.
    Stop(GameNumber),
    /// `ping`: the server is still there.
    Ping,
    /// `note LINE`, for standard error.
    Note(String),
    /// `print LINE`, for standard output.
    Print(String),
    /// `exit STATUS`: end the relay with that exit status.
    Exit(u8),
}

/// A line from the relay.
pub enum FromRelay {
    /// `ready`, or `ready console` if the program's code asks for Java's console.
    Ready { uses_console: bool },
    /// `unrunnable CAUSE TOOL`. The compiler's messages quote the code, so they are not sent.
    Unrunnable(Unrunnable),
    /// `answer GAME STOP BEGAN ENDED OUTPUT`. The times are the relay's, in milliseconds since
    /// 1970, and the output is in Base64. The stop `broken` says that the launcher did not start.
    Answer { game: GameNumber, answer: Result<Answer, Unrunnable> },
}

impl fmt::Display for ToRelay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Accepted => write!(f, "accepted"),
            Self::Start(game) => write!(f, "start {game}"),
            Self::Type(game, line) => write!(f, "type {game} {}", line.replace(['\r', '\n'], " ")),
            Self::Stop(game) => write!(f, "stop {game}"),
            Self::Ping => write!(f, "ping"),
            Self::Note(line) => write!(f, "note {line}"),
            Self::Print(line) => write!(f, "print {line}"),
            Self::Exit(status) => write!(f, "exit {status}"),
        }
    }
}

impl FromRelay {
    /// Reads a line. Returns `None` for one that no relay sends.
    pub fn parse(line: &str) -> Option<Self> {
        match line.split_once(' ').unwrap_or((line, "")) {
            ("ready", "") => Some(Self::Ready { uses_console: false }),
            ("ready", "console") => Some(Self::Ready { uses_console: true }),
            ("unrunnable", rest) => parse_unrunnable(rest).map(Self::Unrunnable),
            ("answer", rest) => parse_answer(rest),
            _ => None,
        }
    }
}

/// Reads the `CAUSE TOOL` that follows `unrunnable`.
fn parse_unrunnable(rest: &str) -> Option<Unrunnable> {
    let (cause, tool) = rest.split_once(' ')?;
    let tool = harmless(tool);
    let output = String::new();
    match cause {
        "compile" => Some(Unrunnable::DoesNotCompile { tool, output }),
        "no-main" => Some(Unrunnable::NoMain),
        "refused" => Some(Unrunnable::RefusedByJava { tool, output }),
        "newer-java" => Some(Unrunnable::NeedsNewerJava { tool, output }),
        "library" => Some(Unrunnable::NeedsLibrary { tool, output }),
        _ => None,
    }
}

/// Reads the `GAME STOP BEGAN ENDED OUTPUT` that follows `answer`.
///
/// `3 waiting 1000 1250 SGk=` says that game 3 printed `Hi` in 250 ms, and waits for input.
fn parse_answer(rest: &str) -> Option<FromRelay> {
    let fields: Vec<&str> = rest.splitn(5, ' ').collect();
    let [game, stop, began, ended, output] = fields[..] else { return None };
    let game = game.parse().ok()?;
    let began = Duration::from_millis(began.parse().ok()?);
    let ended = Duration::from_millis(ended.parse().ok()?);
    let output = BASE64.decode(output.as_bytes()).ok()?;
    let text = String::from_utf8_lossy(&output).replace("\r\n", "\n");

    let stop = match stop {
        "waiting" => Stop::Waiting,
        "ended" => Stop::Ended,
        // The flag says whether a signal has ended the program.
        "failed" => Stop::after_failure(&text, false),
        "killed" => Stop::after_failure(&text, true),
        "looping" => Stop::Looping,
        "flooding" => Stop::Flooding,
        "silent" => Stop::TimedOut,
        "broken" => {
            let cause = Unrunnable::BrokenTool { tool: "Java or Python".into(), output: text };
            return Some(FromRelay::Answer { game, answer: Err(cause) });
        }
        _ => return None,
    };

    let time = ended.saturating_sub(began);
    let seconds = ClockSeconds { began: began.as_secs(), ended: ended.as_secs() };
    Some(FromRelay::Answer { game, answer: Ok(Answer { text, stop, time, seconds }) })
}

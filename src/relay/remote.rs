//! The judge's side of a check. It has threads of its own, so that it slows no player.

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio_util::sync::CancellationToken;

use super::cores::Cores;
use super::protocol::{GameNumber, ToRelay};
use super::queue::Turn;
use crate::check::parallel::{Work, on_threads};
use crate::check::{
    Answer, ClockSeconds, Console, HeapRules, Program, Report, Stop, Unrunnable, judge,
    lines_within,
};

/// How many games run at once: enough to hide a slow network, and few enough for a weak laptop.
const GAMES_AT_ONCE: usize = 4;
/// How many games run at once against a program that pauses in every turn.
const GAMES_AT_ONCE_IF_IDLE: usize = 8;
/// The bytes that all games together may print, which bounds the judge's memory and work. They
/// usually print a fortieth of it.
const MAX_PRINTED_BYTES: usize = 1_000_000;
/// The lines and numbers that one answer may have, for the same reason. An answer usually has about
/// ten.
const MAX_LINES_AND_NUMBERS: usize = 300;

/// The niceness of a judge's threads, where 0 is normal and 19 is the lowest priority.
#[cfg(target_os = "linux")]
const NICENESS: i32 = 8;

/// What a relay has answered.
pub type Reply = Result<Answer, Unrunnable>;

/// What the judge wants of the connection's task.
pub enum Request {
    /// Send the message, and pass the game's answer on to `reply`.
    Ask { game: GameNumber, message: ToRelay, reply: Sender<Reply> },
    /// Have the relay end that game.
    Stop(GameNumber),
    /// End the check with this report.
    Finish(Box<Report>),
}

/// A judge at work. Once this is dropped, it gets no more answers, and soon ends.
pub struct Judging {
    /// The judge's requests. The channel needs no bound, since each game has at most one request
    /// under way, beside its stop.
    pub requests: UnboundedReceiver<Request>,
    time_up: CancellationToken,
}

impl Judging {
    /// Has the judge finish with what it has seen so far.
    pub fn finish_early(&self) {
        self.time_up.cancel();
    }
}

/// Starts to judge the relay's program. The turn lasts as long as the thread does.
pub fn start_judge(rules: HeapRules, uses_console: bool, turn: Turn) -> io::Result<Judging> {
    let (sender, requests) = unbounded_channel();
    let time_up = CancellationToken::new();
    let program = RemoteProgram {
        requests: sender,
        time_up: time_up.clone(),
        cores: turn.cores.clone(),
        uses_console,
        games: AtomicU32::default(),
        printed_bytes: AtomicUsize::default(),
    };
    thread::Builder::new().name("judge".into()).spawn(move || {
        give_way_to_players();
        let report = program.compute(|| judge(&program, &rules)).unwrap_or_else(Report::from);
        let _ = program.requests.send(Request::Finish(report.into()));
        drop(turn);
    })?;
    Ok(Judging { requests, time_up })
}

/// Lowers the priority of this thread, and of those that it starts, so that they get little of a
/// core that the players want too. Only Linux has a priority for each thread.
fn give_way_to_players() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::setpriority_process(Some(rustix::thread::gettid()), NICENESS);
}

/// A program at the other end of a relay.
struct RemoteProgram {
    requests: UnboundedSender<Request>,
    time_up: CancellationToken,
    cores: Arc<Cores>,
    uses_console: bool,
    /// How many games have been started.
    games: AtomicU32,
    /// How much all games have printed so far, which is also this check's cost to [`Cores`].
    printed_bytes: AtomicUsize,
}

/// One game of that program.
struct RemoteConsole<'a> {
    program: &'a RemoteProgram,
    game: GameNumber,
}

impl Program for RemoteProgram {
    fn start(&self) -> Result<(Box<dyn Console + '_>, Answer), Unrunnable> {
        let console = RemoteConsole { program: self, game: self.games.fetch_add(1, Relaxed) };
        let mut greeting = console.ask(ToRelay::Start(console.game))?;
        if self.uses_console {
            greeting.stop = greeting.stop.without_console();
        }
        Ok((Box::new(console), greeting))
    }

    fn games_at_once(&self, does_pause: bool) -> usize {
        if does_pause { GAMES_AT_ONCE_IF_IDLE } else { GAMES_AT_ONCE }
    }

    fn play_on_threads(&self, count: usize, games: Work) {
        // This thread gives up its core meanwhile, and each of the new ones takes its own.
        self.wait(|| on_threads(count, &|| self.compute(games)));
    }

    fn is_out_of_time(&self) -> bool {
        self.time_up.is_cancelled() || self.requests.is_closed()
    }

    /// Sleeps for a whole second, since the relay's clock does not tick with ours.
    fn wait_for_next_second(&self) {
        if !self.is_out_of_time() {
            self.wait(|| thread::sleep(Duration::from_secs(1)));
        }
    }
}

impl RemoteProgram {
    /// Does the work once this thread has a core.
    fn compute<T>(&self, work: impl FnOnce() -> T) -> T {
        self.cores.compute(self.printed_bytes.load(Relaxed), work)
    }

    /// Lets another thread have the core during a wait.
    fn wait<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.cores.wait(self.printed_bytes.load(Relaxed), wait)
    }

    /// Waits for a reply, or until the task has gone. A request that is sent just as the task ends
    /// may never be dropped, so this also checks each second that the task is still there.
    fn receive(&self, replies: &Receiver<Reply>) -> Reply {
        loop {
            match replies.recv_timeout(Duration::from_secs(1)) {
                Ok(reply) => return reply,
                Err(RecvTimeoutError::Timeout) if !self.requests.is_closed() => {}
                Err(_) => return Err(io::Error::from(ErrorKind::BrokenPipe).into()),
            }
        }
    }

    /// Counts an answer towards the limits, and cuts the output of a crash or of an endless loop
    /// down to size. It fails for any other answer that is too long, since the cut could lose a
    /// question or the winner.
    fn apply_limits(&self, mut answer: Answer) -> Result<Answer, Unrunnable> {
        let length = lines_within(&answer.text, MAX_LINES_AND_NUMBERS).len();
        let printed = self.printed_bytes.fetch_add(length, Relaxed) + length;
        let needs_cut = length < answer.text.len();
        let is_too_long = needs_cut && !answer.stop.is_breakdown();
        if is_too_long || printed > MAX_PRINTED_BYTES {
            return Err(Unrunnable::PrintsTooMuch);
        }
        answer.text.truncate(length);
        Ok(answer)
    }
}

impl RemoteConsole<'_> {
    /// Has the message sent to the relay, and waits for the answer. Once the time is up, it sends
    /// nothing and returns an empty answer that has timed out.
    fn ask(&self, message: ToRelay) -> Result<Answer, Unrunnable> {
        if self.program.time_up.is_cancelled() {
            return Ok(Answer {
                text: String::new(),
                stop: Stop::TimedOut,
                time: Duration::ZERO,
                seconds: ClockSeconds::default(),
            });
        }
        let (reply, replies) = mpsc::channel();
        // If the task has gone, `reply` is dropped here, which ends the wait.
        let _ = self.program.requests.send(Request::Ask { game: self.game, message, reply });
        let answer = self.program.wait(|| self.program.receive(&replies))?;
        self.program.apply_limits(answer)
    }
}

impl Console for RemoteConsole<'_> {
    fn type_line(&mut self, line: &str) -> Result<Answer, Unrunnable> {
        self.ask(ToRelay::Type(self.game, line.into()))
    }
}

impl Drop for RemoteConsole<'_> {
    fn drop(&mut self) {
        let _ = self.program.requests.send(Request::Stop(self.game));
    }
}

//! The classic game of Nim as a whole tokio server, in one file that uses nothing of nimlab.
//!
//! ```text
//! cargo run --example small_server    # listens on port 4000, or on the port that you add
//! nc localhost 4000                   # in another terminal
//! ```
//!
//! There is one pile of sticks. You and a random computer take 1 or 2 in turn, and whoever takes
//! the last stick wins. Read the file from the top: `serve` accepts connections and starts a task
//! for each, and `Session` is what such a task does.

use std::error::Error;
use std::ops::RangeInclusive;
use std::time::Duration;

use futures::{SinkExt, StreamExt};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tokio_util::codec::{Framed, LinesCodec, LinesCodecError};
use tracing::{info, warn};

/// The longest line that a player may send, in bytes. Without a limit, a player who never presses
/// Enter could fill the server's memory.
const MAX_LINE: usize = 1024;

/// The largest pile, which also bounds the length of a reply.
const MAX_STICKS: usize = 100;

/// `#[tokio::main]` starts the *runtime*, which runs many tasks on a few threads.
#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    // `info!` only reports an event. This *subscriber* writes each event as a line on stdout.
    tracing_subscriber::fmt::init();

    let port = match std::env::args().nth(1) {
        Some(port) => port.parse()?,
        None => 4000,
    };
    let listener = TcpListener::bind(("127.0.0.1", port)).await?;
    eprintln!("Play with: nc localhost {}", listener.local_addr()?.port());

    // `select!` waits for two things at once, and drops the one that has not finished. When `main`
    // returns, the runtime drops every task too, which closes their sockets.
    tokio::select! {
        () = serve(listener) => {}
        result = tokio::signal::ctrl_c() => result?,
    }
    info!("stopped");
    Ok(())
}

/// Accepts connections for ever, and starts a task for each.
async fn serve(listener: TcpListener) {
    let mut id = 0;
    loop {
        // At `.await` this task steps aside until somebody connects, and the thread runs others.
        let (socket, peer) = match listener.accept().await {
            Ok(connection) => connection,
            Err(error) => {
                // The usual cause is too many open sockets, which passes when somebody leaves.
                warn!(%error, "accept_failed");
                tokio::time::sleep(Duration::from_secs(1)).await;
                continue;
            }
        };
        id += 1;
        info!(session = id, %peer, "connected");

        // A task is far cheaper than a thread, so each player can have one. `async move` hands the
        // socket over to the task, and this loop goes straight back to accepting.
        tokio::spawn(async move {
            // An error ends only this player's task.
            match Session::new(socket, id).run().await {
                Ok(()) => info!(session = id, "disconnected"),
                Err(error) => warn!(session = id, %error, "disconnected"),
            }
        });
    }
}

/// One player's connection. Sessions share nothing, so they need no locks.
///
/// `S` is any stream of bytes: a socket in the server, and a pipe in memory in the tests.
struct Session<S> {
    /// TCP delivers bytes in pieces of any size. `Framed` collects those into whole lines. It is a
    /// `Stream` of the lines that come in, and a `Sink` for the lines that go out.
    lines: Framed<S, LinesCodec>,
    /// The number by which the log tells the players apart.
    id: u64,
}

impl<S: AsyncRead + AsyncWrite + Unpin> Session<S> {
    /// Wraps a stream on which nothing has been said yet.
    fn new(stream: S, id: u64) -> Self {
        let lines = Framed::new(stream, LinesCodec::new_with_max_length(MAX_LINE));
        Self { lines, id }
    }

    /// Plays games until the player has had enough, or hangs up.
    async fn run(mut self) -> Result<(), LinesCodecError> {
        loop {
            let question = "How many sticks to start with?";
            let Some(sticks) = self.ask_number(question, 1..=MAX_STICKS).await? else {
                return Ok(());
            };
            self.play(sticks).await?;
            if self.ask("Play again (y/n)?").await?.as_deref() != Some("y") {
                return Ok(());
            }
        }
    }

    /// Plays one game, in which the human moves first. It ends early if they hang up.
    async fn play(&mut self, mut sticks: usize) -> Result<(), LinesCodecError> {
        let mut round = 0;
        loop {
            self.say(&format!("{}  {sticks} left", "|".repeat(sticks))).await?;
            let question = "How many do you take (1 or 2)?";
            let Some(take) = self.ask_number(question, legal_takes(sticks)).await? else {
                return Ok(());
            };
            self.report_move(round, "human", sticks, take).await?;
            sticks -= take;
            if sticks == 0 {
                return self.say("You win / the computer loses!").await;
            }

            let take = rand::random_range(legal_takes(sticks));
            self.report_move(round + 1, "computer", sticks, take).await?;
            sticks -= take;
            if sticks == 0 {
                return self.say("The computer wins / you lose!").await;
            }
            round += 2;
        }
    }

    /// Logs a move, and shows it to the player.
    async fn report_move(
        &mut self,
        round: u32,
        player: &str,
        before: usize,
        take: usize,
    ) -> Result<(), LinesCodecError> {
        let after = before - take;
        // An event has named fields as well as its message, so that a program can read the log.
        info!(session = self.id, game = "classic", round, player, before, after, "move");
        let line =
            format!("Round {round}: {before} at start {player} takes {take}, so {after} remain");
        self.say(&line).await
    }

    /// Asks until the answer is a number in the range. Returns `None` if the player hangs up.
    async fn ask_number(
        &mut self,
        question: &str,
        range: RangeInclusive<usize>,
    ) -> Result<Option<usize>, LinesCodecError> {
        while let Some(answer) = self.ask(question).await? {
            if let Ok(number) = answer.parse()
                && range.contains(&number)
            {
                return Ok(Some(number));
            }
            self.say(&format!("Type a number from {} to {}.", range.start(), range.end())).await?;
        }
        Ok(None)
    }

    /// Asks a question, and waits for the answer. Returns `None` if the player hangs up.
    async fn ask(&mut self, question: &str) -> Result<Option<String>, LinesCodecError> {
        // `send` also writes all that `say` has queued, so a whole reply costs one system call.
        self.lines.send(format!("{question}\r")).await?;
        match self.lines.next().await {
            Some(Ok(line)) => Ok(Some(line.trim().to_lowercase())),
            Some(Err(LinesCodecError::MaxLineLengthExceeded)) => {
                self.lines.send("That line is too long. Goodbye!\r").await?;
                Err(LinesCodecError::MaxLineLengthExceeded)
            }
            Some(Err(error)) => Err(error),
            None => Ok(None),
        }
    }

    /// Queues a line, which goes out with the next question.
    async fn say(&mut self, line: &str) -> Result<(), LinesCodecError> {
        // The codec ends each line with LF, and telnet wants a CR before that.
        self.lines.feed(format!("{line}\r")).await
    }
}

/// Returns how many sticks a move may take from a pile: 1 or 2, but never more than are left.
fn legal_takes(sticks: usize) -> RangeInclusive<usize> {
    1..=sticks.min(2)
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};
    use tokio::net::TcpStream;

    use super::*;

    /// Types all the input, hangs up, and returns all that the server has said.
    async fn talk(mut client: impl AsyncRead + AsyncWrite + Unpin, input: &str) -> String {
        client.write_all(input.as_bytes()).await.unwrap();
        client.shutdown().await.unwrap();
        let mut output = String::new();
        client.read_to_string(&mut output).await.unwrap();
        output.replace("\r\n", "\n")
    }

    /// Talks to a new session over a pipe in memory.
    async fn talk_to_session(input: &str) -> String {
        let (client, server) = tokio::io::duplex(64 * 1024);
        tokio::spawn(Session::new(server, 1).run());
        talk(client, input).await
    }

    #[tokio::test]
    async fn whoever_takes_the_last_stick_wins() {
        let expected = "\
            How many sticks to start with?\n\
            ||  2 left\n\
            How many do you take (1 or 2)?\n\
            Round 0: 2 at start human takes 2, so 0 remain\n\
            You win / the computer loses!\n\
            Play again (y/n)?\n\
            How many sticks to start with?\n\
            ||  2 left\n\
            How many do you take (1 or 2)?\n\
            Round 0: 2 at start human takes 1, so 1 remain\n\
            Round 1: 1 at start computer takes 1, so 0 remain\n\
            The computer wins / you lose!\n\
            Play again (y/n)?\n";
        assert_eq!(talk_to_session("2\n2\ny\n2\n1\nn\n").await, expected);
    }

    #[tokio::test]
    async fn an_illegal_move_is_refused_and_changes_nothing() {
        let output = talk_to_session("5\n0\n3\n-1\ntwo\n2\n").await;
        assert_eq!(output.matches("Type a number from 1 to 2.").count(), 4);
        assert!(output.contains("Round 0: 5 at start human takes 2, so 3 remain"));
    }

    #[tokio::test]
    async fn nobody_takes_more_than_is_left() {
        let output = talk_to_session("1\n2\n1\n").await;
        assert!(output.contains("Type a number from 1 to 1."));
        assert!(output.contains("Round 0: 1 at start human takes 1, so 0 remain"));
    }

    #[tokio::test]
    async fn a_line_that_is_too_long_ends_the_session() {
        let output = talk_to_session(&format!("{}\n5\n", "1".repeat(MAX_LINE + 1))).await;
        assert_eq!(output, "How many sticks to start with?\nThat line is too long. Goodbye!\n");
    }

    #[tokio::test]
    async fn a_player_who_is_thinking_holds_up_nobody() {
        // Port 0 asks the system for any free port.
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        tokio::spawn(serve(listener));

        let slow = TcpStream::connect(address).await.unwrap();
        let quick = TcpStream::connect(address).await.unwrap();
        assert!(talk(quick, "1\n1\n").await.contains("You win"));
        assert!(talk(slow, "2\n1\n").await.contains("The computer wins"));
    }
}

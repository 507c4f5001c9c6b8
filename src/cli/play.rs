//! `nimlab play`: one session, with the terminal in place of a socket.

use tokio::io::{join, stdin, stdout};

use super::options::{SessionOptions, parse_playable_game};
use crate::driver::{Services, drive};
use crate::error::Error;
use crate::line::LineTransport;

/// The arguments of `nimlab play`.
#[derive(clap::Args)]
pub struct Args {
    /// What to play, such as: nim 3 4 5 misere
    #[arg(env = "NIMLAB_GAME", default_value = "classic", allow_negative_numbers = true)]
    game: Vec<String>,

    #[command(flatten)]
    session: SessionOptions,
}

/// Runs one session on stdin and stdout, until it ends.
pub async fn run(args: Args) -> Result<(), Error> {
    let game = parse_playable_game(&args.game.join(" ")).map_err(Error::usage)?;
    let services = Services::for_terminal(args.session.defaults(game)?);
    let mut transport = LineTransport::new(join(stdin(), stdout()), "\n");
    drive(&services, None, &mut transport).await;
    Ok(())
}

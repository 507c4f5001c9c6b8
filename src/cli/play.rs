//! `nimlab play`: one session, with the terminal in place of a socket.

use tokio::io::{join, stdin, stdout};

use super::options::{SessionOptions, read_playable_game};
use crate::driver::{Services, drive};
use crate::error::Error;
use crate::line::LineTransport;

#[derive(clap::Args)]
pub struct Args {
    /// What to play, such as: nim 3 4 5 misere
    #[arg(env = "NIMLAB_GAME", default_value = "classic", allow_negative_numbers = true)]
    game: Vec<String>,

    #[command(flatten)]
    session: SessionOptions,
}

pub async fn run(args: Args) -> Result<(), Error> {
    let game = read_playable_game(&args.game.join(" ")).map_err(Error::usage)?;
    let services = Services::for_terminal(args.session.defaults(game)?);
    drive(&services, None, &mut LineTransport::new(join(stdin(), stdout()), "\n")).await;
    Ok(())
}

//! `nimlab play`: one session, with the terminal in place of a socket.

use std::time::Instant;

use tokio::io::{join, stdin, stdout};

use crate::course::check_lessons;
use crate::error::Error;
use crate::line::Renderer;
use crate::server::{Computer, Connection, Shared, read_playable_game};
use crate::session::Session;

#[derive(clap::Args)]
pub struct Args {
    /// What to play, such as: nim 3 4 5 misere
    #[arg(env = "NIMLAB_GAME", default_value = "classic", allow_negative_numbers = true)]
    game: Vec<String>,

    #[command(flatten)]
    computer: Computer,
}

pub async fn run(args: Args) -> Result<(), Error> {
    check_lessons().map_err(Error::failure)?;
    let game = read_playable_game(&args.game.join(" ")).map_err(Error::usage)?;
    let session = Session::new(args.computer.defaults(game), None, rand::random(), Instant::now());
    let terminal = join(stdin(), stdout());
    Connection::new(0, terminal, session, Renderer::new("\n"), &Shared::for_terminal())
        .converse()
        .await;
    Ok(())
}

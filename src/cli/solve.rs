//! `nimlab solve`: who wins, why, and every winning move.

use rand::SeedableRng;

use super::options::read_game;
use super::output::print;
use crate::error::Error;
use crate::game::{Dice, Numbers, Position};
use crate::language::text;

#[derive(clap::Args)]
pub struct Args {
    /// The position, such as: nim 3 4 5 misere
    #[arg(required = true, allow_negative_numbers = true)]
    game: Vec<String>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<(), Error> {
    let setup = read_game(&args.game.join(" ")).map_err(Error::usage)?;
    let position = setup.start(&mut Dice::seed_from_u64(rand::random()));
    print(if args.json { json(&position, setup.is_drawn()) } else { prose(&position) }.as_bytes())
}

fn prose(position: &Position) -> String {
    let mut prose = text::solution(position) + "\n";
    let advised = text::advised(position);
    for play in position.winning_moves().filter(|&play| Some(play) != advised) {
        prose += &format!("Another winning move: {}\n", text::typed(position, play));
    }
    prose
}

/// A start that was drawn at random is given too, since the caller cannot know it.
fn json(position: &Position, is_drawn: bool) -> String {
    let describe = |play| {
        let (typed, after) = (text::typed(position, play), position.after(play));
        format!(r#"{{"move":"{typed}","leaves":{}}}"#, serde_json::json!(after.heaps()))
    };
    let moves = position.winning_moves().map(describe).collect::<Vec<_>>().join(",");
    let start = if is_drawn {
        format!(r#","start":[{}]"#, Numbers::commas(position.heaps()))
    } else {
        String::new()
    };
    format!(r#"{{"mover_wins":{},"winning_moves":[{moves}]{start}}}"#, position.mover_wins()) + "\n"
}

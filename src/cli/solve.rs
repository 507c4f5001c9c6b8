//! `nimlab solve`: who wins, why, and every winning move.

use rand::SeedableRng;

use super::options::parse_game;
use super::output::print;
use crate::error::Error;
use crate::game::{Dice, Move, Numbers, Position};
use crate::language::text;

/// The arguments of `nimlab solve`.
#[derive(clap::Args)]
pub struct Args {
    /// The position, such as: nim 3 4 5 misere
    #[arg(required = true, allow_negative_numbers = true)]
    game: Vec<String>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Solves the position, and prints the solution in words or as JSON.
pub fn run(args: &Args) -> Result<(), Error> {
    let setup = parse_game(&args.game.join(" ")).map_err(Error::usage)?;
    let position = setup.start(&mut Dice::seed_from_u64(rand::random()));
    let solution = if args.json { json(&position, setup.is_drawn()) } else { prose(&position) };
    print(solution.as_bytes())
}

/// Returns the solution in words, and a line for each winning move but the one that it advises.
fn prose(position: &Position) -> String {
    let mut prose = text::solution(position) + "\n";
    let advised = text::advised(position);
    for play in position.winning_moves().filter(|&play| Some(play) != advised) {
        prose += &format!("Another winning move: {}\n", text::typed(position, play));
    }
    prose
}

/// Returns the solution as one line of JSON. A start that was drawn at random is given too, since
/// the caller cannot know it.
fn json(position: &Position, is_drawn: bool) -> String {
    let moves: Vec<String> =
        position.winning_moves().map(|play| move_as_json(position, play)).collect();
    let moves = moves.join(",");
    let start = if is_drawn {
        format!(r#","start":[{}]"#, Numbers::commas(position.heaps()))
    } else {
        String::new()
    };
    format!(r#"{{"mover_wins":{},"winning_moves":[{moves}]{start}}}"#, position.mover_wins()) + "\n"
}

/// Returns a JSON object with the move as it is typed, and the heaps that it leaves.
fn move_as_json(position: &Position, play: Move) -> String {
    let typed = text::typed(position, play);
    let leaves = serde_json::json!(position.after(play).heaps());
    format!(r#"{{"move":"{typed}","leaves":{leaves}}}"#)
}

//! The referee and the weighing of evidence on games that are written down, and the opening on tiny
//! programs. `tests/lab/check` has whole ones.

mod evidence;
mod opening;
mod referee;

use super::record::Record;
use super::referee::Count;
use super::replay::{follow, transcript};
use crate::check::read::Wording;
use crate::check::rules::HeapRules;

/// How a program tells the person's move, and the computer's. `B` stands for the pile before it,
/// `T` for the sticks taken and `L` for those left.
type Style = [&'static str; 2];

const FULL: Style = ["B at start you take T, so L remain", "B at start cpu takes T, so L remain"];
const BACKWARDS: Style = ["L left after you take T of B", "L left after cpu takes T of B"];
const PILES_AND_MOVES: Style = ["you take T, L left", "cpu takes T, L left"];
const MOVES: Style = ["you take T", "cpu takes T"];
const PILES: Style = ["L left", "L left"];
const LAST_PILE: Style = ["", "L left"];
const REPLY: Style = ["", "cpu takes T, L left"];
const ONE_PILE: Style = ["you take T", "cpu takes T, L left"];

/// Returns the rules in which 1 or 2 are taken, and the last stick wins.
fn classic() -> HeapRules {
    HeapRules::with_largest_take(2, false).unwrap()
}

/// Follows a game in which a bar ends a line. `you 5 1 4` and `cpu 4 2 2` are moves in the style,
/// and `?` asks for a move.
fn game_by(rules: &HeapRules, style: Style, game: &str) -> (Count, Record) {
    let opening = "> 19|?|> 1|you 19 1 18|cpu 18 2 16|?|> 2|you 16 2 14|cpu 14 1 13|?|\
        > 1|you 13 1 12|cpu 12 1 11|?";
    let wording = Wording::learn(&[transcript(&written(style, opening))], rules);
    let referee = follow(&written(style, game), &wording, rules);
    (referee.count, referee.finish())
}

/// Returns the record of a game by the classic rules.
fn game(style: Style, game: &str) -> Record {
    game_by(&classic(), style, game).1
}

/// Writes a game out as a program of that style would print it.
fn written(style: Style, game: &str) -> String {
    let [persons_line, computers_line] = style;
    let mut text = String::from("How many sticks?\n");
    for line in game.split('|') {
        text += &match line.split(' ').collect::<Vec<_>>()[..] {
            [mover @ ("you" | "cpu"), before, taken, left] if before.parse::<i8>().is_ok() => {
                let told = if mover == "you" { persons_line } else { computers_line };
                told.replace('B', before).replace('T', taken).replace('L', left)
            }
            ["?"] => "Your move?".into(),
            _ => line.into(),
        };
        text.push('\n');
    }
    text
}

//! A relay with no process behind it, which answers as the assignment's sample program does. The
//! benchmark uses it too.

use std::collections::HashMap;
use std::time::UNIX_EPOCH;

use data_encoding::BASE64;

const TAKE: &str = "How many do you take (1 or 2)?\n";

#[derive(Default)]
pub struct StandIn {
    /// Whether it lets a player take 2 when 1 is left.
    pub has_fault: bool,
    /// What it prints before each answer.
    pub banner: String,
    /// The pile of each game that has been given one.
    pub piles: HashMap<String, i64>,
}

impl StandIn {
    /// Returns the answer to a line from the server, if that needs one.
    pub fn answer(&mut self, line: &str) -> Option<String> {
        let words: Vec<&str> = line.split(' ').collect();
        let (game, text) = match words[..] {
            ["accepted"] => return Some("ready".into()),
            ["start", game] => (game, "How many sticks to start with?\n".into()),
            ["type", game, number] => (game, self.play(game, number.parse().unwrap_or(0))),
            _ => return None,
        };
        let stop = if text.ends_with("?\n") { "waiting" } else { "ended" };
        Some(answer_line(game, stop, &format!("{}{text}", self.banner)))
    }

    fn play(&mut self, game: &str, typed: i64) -> String {
        let Some(pile) = self.piles.get_mut(game) else {
            self.piles.insert(game.into(), typed);
            return TAKE.into();
        };
        if !(1..=2).contains(&typed) || typed > *pile && !self.has_fault {
            return format!("That is not a legal move.\n{TAKE}");
        }
        let mut text = take(pile, "human", typed);
        if *pile <= 0 {
            return text + "You win / the computer loses!\n";
        }
        let roll = rand::random_range(1..=2.min(*pile));
        text += &take(pile, "computer", roll);
        text + if *pile == 0 { "The computer wins / you lose!\n" } else { TAKE }
    }
}

/// Returns the line with which a relay sends that output.
pub fn answer_line(game: &str, stop: &str, output: &str) -> String {
    let now = UNIX_EPOCH.elapsed().unwrap().as_millis();
    format!("answer {game} {stop} {now} {now} {}", BASE64.encode(output.as_bytes()))
}

fn take(pile: &mut i64, player: &str, sticks: i64) -> String {
    *pile -= sticks;
    format!("{} at start {player} takes {sticks}, so {pile} remain\n", *pile + sticks)
}

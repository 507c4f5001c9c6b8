//! Explains a position with the simplest reason that is enough, in the words that the lessons
//! teach.

mod bundle_table;
mod counting;
mod fibonacci;
mod heaps;
mod one_heap;
mod several_heaps;
pub mod traps;
mod xor;

use self::bundle_table::BundleTable;
use self::heaps::Heaps;
use super::layout::{HEIGHT, wrap};
use super::phrase::{Client, joined, named_position};
use crate::game::{Move, Position, Rules};

/// The word "trap" with its meaning. Any reply may be a student's first, so each explains the word
/// where it first uses it.
const A_TRAP: &str = "a trap: whoever must move there loses";

/// What each kind of game says about a position.
struct Working {
    /// The rule, which is all that a hint gives.
    idea: String,
    /// A table of bundles. Only a terminal shows it, so the prose must not depend on it.
    table: Option<BundleTable>,
    /// The rule applied to this position.
    here: String,
}

impl Working {
    /// Returns a working that has no table.
    fn new(idea: impl Into<String>, here: impl Into<String>) -> Self {
        Self { idea: idea.into(), table: None, here: here.into() }
    }

    /// Puts a paragraph, which may be empty, before the idea.
    fn with_opening(self, opening: &str) -> Self {
        Self { idea: format!("{opening}\n{}", self.idea).trim_start().into(), ..self }
    }
}

/// Explains a position for a terminal, under a line that names the position.
pub fn solution(position: &Position) -> String {
    format!("{}\n{}", named_position("Position: ", position), explain(position, HEIGHT - 1))
}

/// Explains a position without a table, for the page, which draws its own. Each paragraph is one
/// line.
pub fn why_in_prose(position: &Position) -> String {
    with_verdict(position, Client::Page, |Working { idea, here, .. }| vec![idea, here])
}

/// Explains a position for a terminal, in at most `height` lines.
pub fn explain(position: &Position, height: usize) -> String {
    /// The verdict and the move take a line each.
    const OUTER_LINES: usize = 2;

    with_verdict(position, Client::Terminal, |working| {
        let idea = wrap(&working.idea);
        let here = wrap(&working.here);
        let room = height.saturating_sub(OUTER_LINES + idea.lines().count() + here.lines().count());
        let table = working.table.map(|table| table.draw(room)).unwrap_or_default();
        vec![idea, table, here]
    })
}

/// Returns the rule that decides a position, without the move. The game must not be over.
pub fn idea(position: &Position) -> String {
    working(position, advised(position)).idea
}

/// Returns the winning move to advise, or `None` if no move wins. A move that ends the game comes
/// first, and then the first of those with the simplest reason.
pub fn advised(position: &Position) -> Option<Move> {
    let heaps = Heaps::from_position(position);
    position.winning_moves().min_by_key(|&play| {
        let difficulty = heaps.as_ref().map(|heaps| heaps.difficulty(heaps.change(play)));
        let game_goes_on = !position.after(play).is_over();
        (game_goes_on, difficulty)
    })
}

/// Says who wins, then gives the paragraphs that `paragraphs` makes of the working, and ends with
/// the move. A game that is over gets only one sentence.
fn with_verdict(
    position: &Position,
    client: Client,
    paragraphs: impl FnOnce(Working) -> Vec<String>,
) -> String {
    if position.is_over() {
        let cause =
            if *position.rules() == Rules::Xor { "The XOR is 0" } else { "There is no move" };
        let fate = if position.mover_wins() { "won" } else { "lost" };
        return format!("{cause}, so the game is over: the player to move has {fate}.");
    }

    let best = advised(position);
    let paragraphs = paragraphs(working(position, best));
    let reasoning = joined(paragraphs.iter().filter(|paragraph| !paragraph.is_empty()), "\n");
    match best {
        Some(play) => {
            let play = client.name_move(position, play);
            format!("The player to move can force a win.\n{reasoning}\nA winning move: {play}")
        }
        None => format!(
            "The player to move loses against perfect play.\n{reasoning}\nThere is no winning move."
        ),
    }
}

/// Works a position out in the way that fits its game. `best` is the winning move, if there is one.
fn working(position: &Position, best: Option<Move>) -> Working {
    if best.is_some_and(|play| position.after(play).is_over()) {
        return Working::new("The last move wins, and it can be made right now.", "");
    }
    if let Some(called) = position.called() {
        return counting::working(position, called, best);
    }
    match (Heaps::from_position(position), position.rules()) {
        (Some(heaps), _) => {
            let change = best.map(|play| heaps.change(play));
            let working = match heaps.in_play.as_slice() {
                [_] => one_heap::working(&heaps, change.map(|change| change.left)),
                _ => several_heaps::working(&heaps, change),
            };
            working.with_opening(&heaps.introduction())
        }
        (None, Rules::Fibonacci { times }) => fibonacci::working(position, *times),
        (None, _) => xor::working(position, best),
    }
}

/// Returns the first sentence about bundles, for numbers up to `largest`. `what` is the word for
/// those numbers.
fn split_into_bundles(what: &str, largest: u64) -> String {
    let sizes = match largest {
        ..4 => "2 and 1",
        4..8 => "4, 2 and 1",
        8..16 => "8, 4, 2 and 1",
        _ => "1, 2, 4, 8, 16 and so on",
    };
    format!("Split each {what} into bundles of {sizes}, biggest first.")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Dice, Setup};

    #[test]
    fn the_prose_says_who_wins_and_draws_nothing() {
        let games = ["nim", "marienbad", "stones take 1,3,4", "nim take 2,5", "triple", "xor 1 2"];
        for game in games {
            let mut dice = <Dice as rand::SeedableRng>::seed_from_u64(0);
            let position = game.parse::<Setup>().unwrap().start(&mut dice);
            let prose = why_in_prose(&position);
            assert_eq!(prose.starts_with("The player to move can force"), position.mover_wins());
            assert!(prose.starts_with("The player to move") && !prose.contains("  "), "{prose}");
        }
    }
}

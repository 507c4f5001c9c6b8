//! The words that stand for a player in any program.

use super::Player;
use super::tokens::is_in;

/// Words for the person. "Sam" is the name that we give when a program asks for one.
const PERSON: &str = "you your u human player user person sam";
/// Words for the computer.
const COMPUTER: &str = "computer cpu bot ai opponent machine robot pc comp com program nimbot";

/// Returns the player whom a word means in any program. A long word may be misspelt.
pub fn player(word: &str) -> Option<Player> {
    if is_in(word, COMPUTER) || word.len() > 5 && resembles(word, "computer", 2) {
        return Some(Player::Computer);
    }
    // These are one letter away from "player", but are not typos.
    let is_other_word = word == "played" || is_labelled_player(word);
    let is_misspelt = resembles(word, "human", 1) || !is_other_word && resembles(word, "player", 1);
    (is_in(word, PERSON) || is_misspelt).then_some(Player::Person)
}

/// Whether the word can stand for a player, even if it does not say for which.
pub fn is_name(word: &str) -> bool {
    player(word).is_some() || is_labelled_player(word) || is_in(word, "i my me")
}

/// Whether the word is the name with at most that many typos. The lengths are compared first,
/// since counting typos is slow.
fn resembles(word: &str, name: &str, typos: usize) -> bool {
    word.chars().count().abs_diff(name.len()) <= typos
        && strsim::damerau_levenshtein(word, name) <= typos
}

/// Whether the word is like "player2", which can be either side.
fn is_labelled_player(word: &str) -> bool {
    word.strip_prefix("player").is_some_and(|label| label.len() == 1 && label != "s")
}

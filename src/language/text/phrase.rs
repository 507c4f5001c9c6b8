//! Small pieces of English that several screens share.

use std::borrow::Cow;
use std::fmt::Display;
use std::time::Duration;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::layout::fit_or_else;
use crate::game::{Move, Numbers, Player, Position, SharedName, Side, Takes, Verb, number};

/// Returns text from a roster without its accents, if that makes it ASCII, which every terminal
/// shows. Any other text is returned as it is.
pub fn unaccented(text: &str) -> String {
    let bare: String = text.nfd().filter(|&c| !is_combining_mark(c)).collect();
    if bare.is_ascii() { bare } else { text.into() }
}

/// Writes a time such as `45s`, `3m 20s` or `12m`. A long time is rounded down to whole minutes.
pub fn time(duration: Duration) -> String {
    /// The time from which the seconds no longer matter.
    const LONG: Duration = Duration::from_secs(10 * 60);

    let seconds = duration.as_secs();
    let rounded = if duration < LONG { seconds } else { seconds - seconds % 60 };
    humantime::format_duration(Duration::from_secs(rounded)).to_string()
}

/// Writes a time with its seconds rounded up, so that whoever waits that long is not too early.
pub fn time_to_wait(duration: Duration) -> String {
    time(duration + Duration::from_millis(999))
}

/// Returns the letter of the heap with this index. Heap 0 is A.
pub fn letter(heap: usize) -> char {
    char::from(b'A' + heap as u8)
}

/// Lists the items as choices: `1`, `1 or 2`, or `1, 3 or 4`.
pub fn one_of(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "or")
}

/// Lists the items together: `1`, `1 and 2`, or `1, 2 and 3`.
pub fn all_of(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "and")
}

/// Lists the items with commas, and with the conjunction before the last.
fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

/// Writes the items with the separator between them.
pub fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// Writes the amounts from 1 to `most`: `1`, `1 or 2`, or `1 to 5`.
pub fn up_to(most: u64) -> String {
    match most {
        1 => "1".into(),
        2 => "1 or 2".into(),
        _ => format!("1 to {most}"),
    }
}

/// Writes the amounts that may be taken from a heap of this size.
pub fn takes_within(takes: &Takes, heap: u64) -> String {
    match takes {
        Takes::Any => up_to(heap),
        Takes::UpTo(most) => up_to(heap.min(*most)),
        Takes::List(list) => one_of(list.members.iter().filter(|&&take| take <= heap)),
    }
}

/// Writes an amount with the game's word for its pieces: `1 stick`, or `1 or 2 sticks`.
pub fn of_things(amount: impl Display, position: &Position) -> String {
    let amount = amount.to_string();
    let words = &position.variant().words;
    let noun = if amount == "1" { words.thing } else { words.things };
    format!("{amount} {noun}")
}

/// The form of the verb with which a move is written.
#[derive(Clone, Copy)]
pub enum VerbForm {
    /// The form that is typed, as in `take 2`.
    Command,
    /// The form in the report of a round, as in `takes 2`.
    Present,
    /// The form in a review, as in `took 2`.
    Past,
}

/// Adds a move such as `takes 2 from B` to the end of `text`.
pub fn push_move(position: &Position, play: Move, form: VerbForm, text: &mut String) {
    text.push_str(match (position.verb(), form) {
        (Verb::Take, VerbForm::Command) => "take ",
        (Verb::Take, VerbForm::Present) => "takes ",
        (Verb::Take, VerbForm::Past) => "took ",
        (Verb::Divide, VerbForm::Command) => "divide by ",
        (Verb::Divide, VerbForm::Present) => "divides by ",
        (Verb::Divide, VerbForm::Past) => "divided by ",
        (Verb::Erase, VerbForm::Command) => "erase ",
        (Verb::Erase, VerbForm::Present) => "erases ",
        (Verb::Erase, VerbForm::Past) => "erased ",
    });
    number::push(play.amount, text);
    if position.is_lettered() {
        text.push_str(" from ");
        text.push(letter(play.heap));
    }
}

/// Writes a move with this form of its verb.
fn write_move(position: &Position, play: Move, form: VerbForm) -> String {
    let mut text = String::new();
    push_move(position, play, form, &mut text);
    text
}

/// Writes a move as a person would type it, or as a bot would send it.
pub fn typed(position: &Position, play: Move) -> String {
    write_move(position, play, VerbForm::Command)
}

/// The kind of client that reads the words. Clients name a move of a counting game differently,
/// since a terminal types how many numbers to call, and the page taps the last one.
#[derive(Clone, Copy)]
pub enum Client {
    Terminal,
    Page,
    /// A program, which reads what a terminal does, but is promised ASCII.
    Bot,
}

impl Client {
    /// Writes a player's name. A bot gets a default name in place of one that is not ASCII.
    pub fn spell(self, name: &SharedName) -> String {
        match self {
            Self::Bot => name.in_ascii(),
            Self::Terminal | Self::Page => name.to_string(),
        }
    }

    /// Returns the player, with their name as [`Self::spell`] writes it.
    pub fn player(self, player: &Player) -> Player {
        match player {
            Player::Named(name) => Player::Named(SharedName::new(&self.spell(name))),
            unnamed => unnamed.clone(),
        }
    }

    /// Names a move as this client's user would make it, such as `take 2` or `call up to 5`.
    pub fn name_move(self, position: &Position, play: Move) -> String {
        match self.tapped_number(position, play) {
            Some(last) => format!("call up to {last}"),
            None => typed(position, play),
        }
    }

    /// Says what a player did, such as `took 2`. `played` is `None` if they gave up.
    pub fn past_move(self, position: &Position, played: Option<Move>) -> String {
        let Some(play) = played else { return "gave up".into() };
        match self.tapped_number(position, play) {
            Some(last) => format!("called up to {last}"),
            None => write_move(position, play, VerbForm::Past),
        }
    }

    /// Returns the number that the page's user taps for this move of a counting game. Returns
    /// `None` for any other client or game.
    fn tapped_number(self, position: &Position, play: Move) -> Option<u64> {
        match self {
            Self::Page => Some(position.called()? + play.amount),
            Self::Terminal | Self::Bot => None,
        }
    }
}

/// Writes a position's heaps for use in a sentence. A counting game adds "left", since a bare
/// number would be taken for one on the board.
pub fn heaps(position: &Position) -> String {
    let unit = if position.called().is_some() { " left" } else { "" };
    format!("{}{unit}", Numbers::spaces(position.heaps()))
}

/// Writes `opening` and then the position's notation, or only the game's name if that is too wide.
pub fn named_position(opening: &str, position: &Position) -> String {
    fit_or_else(format!("{opening}{}", position.notation()), || {
        format!("{opening}{}", position.variant().name)
    })
}

/// Writes a legal move, to show how one is typed.
pub fn example(position: &Position) -> String {
    typed(position, first_move(position))
}

/// Returns the first legal move, or a move of 1 from the first heap if the game is over.
pub fn first_move(position: &Position) -> Move {
    position.moves().next().unwrap_or(Move { heap: 0, amount: 1 })
}

/// Returns what to call the player on `side`, in a sentence for the side `reader`.
pub fn who(player: &Player, side: Side, reader: Option<Side>) -> Cow<'static, str> {
    match player {
        _ if reader == Some(side) => "you".into(),
        Player::Computer => "the computer".into(),
        _ => player.name(),
    }
}

/// Returns [`who`] for the start of a sentence. A chosen name keeps its case.
pub fn who_at_start(player: &Player, side: Side, reader: Option<Side>) -> Cow<'static, str> {
    match player {
        _ if reader == Some(side) => "You".into(),
        Player::Computer => "The computer".into(),
        _ => player.name(),
    }
}

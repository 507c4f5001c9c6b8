//! Small pieces of English that several screens share.

use std::borrow::Cow;
use std::fmt::Display;
use std::time::Duration;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::layout::fitting;
use crate::game::{Move, Numbers, Player, Position, SharedName, Side, Takes, Verb, number};

/// Text from a roster, without its accents if that makes it ASCII, which every terminal shows.
pub fn plain(text: &str) -> String {
    let bare: String = text.nfd().filter(|&c| !is_combining_mark(c)).collect();
    if bare.is_ascii() { bare } else { text.into() }
}

/// `45s`, `3m 20s`, `12m`: the longer it is, the less exact.
pub fn time(duration: Duration) -> String {
    let seconds = duration.as_secs();
    let rounded = if seconds < 600 { seconds } else { seconds - seconds % 60 };
    humantime::format_duration(Duration::from_secs(rounded)).to_string()
}

/// Rounded up, so that whoever waits that long is not too early.
pub fn time_to_wait(duration: Duration) -> String {
    time(duration + Duration::from_millis(999))
}

pub fn letter(heap: usize) -> char {
    char::from(b'A' + heap as u8)
}

/// `1`, `1 or 2`, `1, 3 or 4`.
pub fn one_of(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "or")
}

/// `1`, `1 and 2`, `1, 2 and 3`.
pub fn all_of(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "and")
}

fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

pub fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// `1`, `1 or 2`, `1 to 5`.
pub fn up_to(most: u64) -> String {
    match most {
        1 => "1".into(),
        2 => "1 or 2".into(),
        _ => format!("1 to {most}"),
    }
}

/// The takes that a heap of this size allows.
pub fn takes_within(takes: &Takes, heap: u64) -> String {
    match takes {
        Takes::Any => up_to(heap),
        Takes::UpTo(most) => up_to(heap.min(*most)),
        Takes::List(list) => one_of(list.members.iter().filter(|&&take| take <= heap)),
    }
}

/// `1 stick`, `1 or 2 sticks`.
pub fn of_things(amount: impl Display, position: &Position) -> String {
    let (amount, words) = (amount.to_string(), &position.variant().words);
    format!("{amount} {}", if amount == "1" { words.thing } else { words.things })
}

/// A move with one of the three verbs, in the order take, divide, erase.
pub fn push_move(
    position: &Position,
    play: Move,
    [take, divide, erase]: [&str; 3],
    text: &mut String,
) {
    text.extend(match position.verb() {
        Verb::Take => [take, " "],
        Verb::Divide => [divide, " by "],
        Verb::Erase => [erase, " "],
    });
    number::push(play.amount, text);
    if position.is_lettered() {
        text.push_str(" from ");
        text.push(letter(play.heap));
    }
}

fn with_verbs(position: &Position, play: Move, verbs: [&str; 3]) -> String {
    let mut text = String::new();
    push_move(position, play, verbs, &mut text);
    text
}

/// A move as one would type it, or as a bot would send it.
pub fn typed(position: &Position, play: Move) -> String {
    with_verbs(position, play, ["take", "divide", "erase"])
}

/// Who reads the words. In a counting game a terminal types how many, and the page taps a number.
#[derive(Clone, Copy)]
pub enum Client {
    Terminal,
    Page,
    /// It reads what a terminal does, but is promised ASCII.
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

    /// Returns the player as this client is to be told of them.
    pub fn player(self, player: &Player) -> Player {
        match player {
            Player::Named(name) => Player::Named(SharedName::new(&self.spell(name))),
            unnamed => unnamed.clone(),
        }
    }

    pub fn name(self, position: &Position, play: Move) -> String {
        self.call("call", position, play).unwrap_or_else(|| typed(position, play))
    }

    /// A move that was made, or else the giving up of one.
    pub fn did(self, position: &Position, played: Option<Move>) -> String {
        let Some(play) = played else { return "gave up".into() };
        let took = || with_verbs(position, play, ["took", "divided", "erased"]);
        self.call("called", position, play).unwrap_or_else(took)
    }

    fn call(self, verb: &str, position: &Position, play: Move) -> Option<String> {
        let called = position.called().filter(|_| matches!(self, Self::Page))?;
        Some(format!("{verb} up to {}", called + play.amount))
    }
}

/// A position in a sentence. In a counting game a bare number would be taken for one on the board.
pub fn heaps(position: &Position) -> String {
    let unit = if position.called().is_some() { " left" } else { "" };
    format!("{}{unit}", Numbers::spaces(position.heaps()))
}

/// The position's notation after an opening, or less of it if that is too wide.
pub fn named_position(opening: &str, position: &Position) -> String {
    fitting(format!("{opening}{}", position.notation()), || {
        format!("{opening}{}", position.variant().name)
    })
}

/// Some legal move, to show the form.
pub fn example(position: &Position) -> String {
    typed(position, first_move(position))
}

pub fn first_move(position: &Position) -> Move {
    position.moves().next().unwrap_or(Move { heap: 0, amount: 1 })
}

/// What a player is called in a sentence that `reader` reads.
pub fn who(player: &Player, side: Side, reader: Option<Side>) -> Cow<'static, str> {
    match player {
        _ if reader == Some(side) => "you".into(),
        Player::Computer => "the computer".into(),
        _ => player.name(),
    }
}

/// The same at the start of a sentence. A chosen name keeps its case.
pub fn who_at_start(player: &Player, side: Side, reader: Option<Side>) -> Cow<'static, str> {
    match player {
        _ if reader == Some(side) => "You".into(),
        Player::Computer => "The computer".into(),
        _ => player.name(),
    }
}

//! What may be a name, and when two names are the same.

use std::sync::Arc;

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::skeleton;

use super::{LobbyError, SessionId};
use crate::game::SharedName;

/// A name as somebody has typed it. No name can disturb a terminal or a log.
///
/// What the lobby keeps and hands out is a [`SharedName`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(Arc<str>);

const MAX_CHARACTERS: usize = 20;
/// The most marks on one letter. Burmese and Tibetan need this many, and more would spill into
/// other lines.
const MAX_MARKS_IN_A_ROW: usize = 5;
/// Words that stand for a player in round lines, the bot protocol or the log.
const RESERVED: [&str; 5] = ["human", "computer", "you", "opponent", "none"];
const DEFAULT_PREFIX: &str = "player-";

impl Name {
    /// Reads a name that somebody might have, which may be a default name.
    pub fn parse(text: &str) -> Result<Self, LobbyError> {
        let name = Self(text.nfc().collect::<String>().into());
        if !is_well_formed(name.as_str()) {
            return Err(LobbyError::BadName);
        }
        if RESERVED.contains(&name.key().as_str()) {
            return Err(LobbyError::ReservedName);
        }
        Ok(name)
    }

    /// Reads a name that somebody wants to take, which must not be a default name.
    pub fn choose(text: &str) -> Result<Self, LobbyError> {
        let name = Self::parse(text)?;
        if name.default_number().is_some() { Err(LobbyError::ReservedName) } else { Ok(name) }
    }

    /// Returns the name that a session has until it chooses one.
    pub fn default_for(SessionId(number): SessionId) -> Self {
        Self(format!("{DEFAULT_PREFIX}{number}").into())
    }

    /// Returns the number in a default name such as `player-7`, or `None` for any other name.
    pub fn default_number(&self) -> Option<SessionId> {
        self.key().strip_prefix(DEFAULT_PREFIX)?.parse().ok().map(SessionId)
    }

    /// Returns what is compared, which is the same for names that look the same. Both `Straße` and
    /// `STRASSE` give `strasse`.
    ///
    /// Unicode's folding takes away case, and forms such as wide letters. A letter that looks like
    /// another, such as a Cyrillic `а`, then counts as that one. ASCII is left as it is, since
    /// Unicode would also make `rn` of `m`, and `l` of `1`.
    pub fn key(&self) -> String {
        if self.0.is_ascii() {
            return self.0.to_ascii_lowercase();
        }
        self.0.nfkd().default_case_fold().nfkd().map(look_alike).collect()
    }

    /// Returns the name as it was typed, in Unicode's composed form.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&SharedName> for Name {
    fn from(shared: &SharedName) -> Self {
        Self(shared.spelling().text)
    }
}

impl SharedName {
    /// Whether somebody chose this name, as opposed to a default name.
    pub fn is_chosen(&self) -> bool {
        Name::from(self).default_number().is_none()
    }
}

/// Returns what a small letter looks like. A likeness in ASCII is preferred, even if only the
/// letter's capital has one. So the Greek `ζ` gives `z`, as its capital `Ζ` looks like `Z`.
fn look_alike(letter: char) -> String {
    if letter.is_ascii() {
        return letter.into();
    }
    let small: String = skeleton(&letter.to_string()).collect();
    let capital: String = skeleton(&letter.to_uppercase().to_string()).collect();
    let likeness = if !small.is_ascii() && capital.is_ascii() { capital } else { small };
    likeness.to_lowercase()
}

/// Whether the text is one short word that can be seen, and that begins with no mark.
fn is_well_formed(text: &str) -> bool {
    let mut runs_of_marks = text.split(|character| !is_combining_mark(character));
    (1..=MAX_CHARACTERS).contains(&text.chars().count())
        && !text.starts_with(is_combining_mark)
        && runs_of_marks.all(|marks| marks.chars().count() <= MAX_MARKS_IN_A_ROW)
        // One ligature can stand for several words, so its plain form is checked too.
        && text.chars().chain(text.nfkc()).all(is_allowed)
}

/// Whether the character is a letter, a digit, a mark such as an accent or a vowel sign, `-` or
/// `_`.
fn is_allowed(character: char) -> bool {
    match character {
        '-' | '_' => true,
        // Unicode counts Hangul's fillers as letters, but they cannot be seen.
        '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}' => false,
        // Nor can these marks, most of which only select a variant of the letter before.
        '\u{34f}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}' => false,
        '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}' => false,
        _ => character.is_alphanumeric() || is_combining_mark(character),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the key of a name that must be valid.
    fn key(text: &str) -> String {
        Name::choose(text).unwrap().key()
    }

    #[test]
    fn letters_and_digits_of_any_script_make_a_name() {
        let longest = "수".repeat(20);
        for text in
            ["Zoë", "민수", "山田_7", "علي٣", "हिन्दी", "น้ำ", "ကျော်", "Ана-2", "𠮷田", &longest]
        {
            assert_eq!(Name::choose(text).map(|name| name.0), Ok(text.into()));
        }
    }

    #[test]
    fn nothing_invisible_and_no_symbol_gets_into_a_name() {
        let invisible = ['\u{200d}', '\u{202e}', '\u{ad}', '\u{3164}', '\u{fe0f}', '\u{e0100}'];
        for character in invisible.into_iter().chain("\x1b\u{85} .😀½ﷺ".chars()) {
            let text = format!("A{character}b");
            assert_eq!(Name::parse(&text), Err(LobbyError::BadName), "{text:?}");
        }
        for text in ["", "\u{301}a", &format!("x{}", "\u{301}".repeat(6)), &"수".repeat(21)] {
            assert_eq!(Name::parse(text), Err(LobbyError::BadName), "{text:?}");
        }
    }

    #[test]
    fn names_that_look_the_same_are_the_same() {
        let same = [
            ("Zoë", "ZOE\u{308}"),
            ("Straße", "STRASSE"),
            ("Οδός", "ΟΔΌΣ"),
            ("Ana", "Ａｎａ"),
            ("Ana", "𝐀na"),
            ("Zoë", "\u{396}\u{3bf}ë"),
            ("Bob", "\u{412}ob"),
            ("Ana", "\u{410}n\u{430}"),
            ("민수", "\u{1106}\u{1175}\u{11ab}\u{1109}\u{116e}"),
        ];
        for (one, other) in same {
            assert_eq!(key(one), key(other), "{one} and {other}");
        }
        for (one, other) in [("Zoë", "Zoe"), ("민수", "민주"), ("bot1", "botl"), ("Ana", "Ана")]
        {
            assert_ne!(key(one), key(other));
        }
    }

    #[test]
    fn a_reserved_name_is_reserved_in_any_script() {
        for text in ["YOU", "y\u{43e}u", "ｃｏｍｐｕｔｅｒ", "pl\u{430}yer-3", "player-３"]
        {
            assert_eq!(Name::choose(text), Err(LobbyError::ReservedName), "{text}");
        }
    }
}

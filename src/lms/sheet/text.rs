//! The text of a sheet, before it is split into rows.

use std::collections::HashSet;

use encoding_rs::Encoding;

use super::error::{MAX_BYTES, SheetError};
use super::rows::SEPARATORS;
use crate::lms::{Interface, listed};
use crate::unicode::{self, SavedAs, quoted};

/// How many accented names a note shows.
const SHOWN: usize = 100;

pub struct Text {
    /// With LF line ends.
    pub content: String,
    /// Those that may separate its cells.
    pub separators: Vec<char>,
    pub saved_as: SavedAs,
}

impl Text {
    /// `given` is the encoding that the user named.
    pub fn decode(bytes: &[u8], given: Option<&'static Encoding>) -> Result<Self, SheetError> {
        if bytes.len() > MAX_BYTES {
            return Err(SheetError::TooLarge);
        }
        let (text, saved_as) = unicode::decode(bytes, given).ok_or(SheetError::NotText)?;
        let text = text.trim_end_matches(['\0', '\x1a']);
        let first = text.lines().next().unwrap_or_default();
        let is_markup =
            first.starts_with('<') && text.trim_end().ends_with('>') && !first.contains('@');
        if is_markup || first.contains('\0') {
            return Err(SheetError::NotText);
        }
        Ok(match declared_separator(first) {
            // The line stays, as a blank one, so that the others keep their numbers.
            Some(only) => {
                Self { content: text[first.len()..].into(), separators: vec![only], saved_as }
            }
            None => Self { content: text.into(), separators: SEPARATORS.into(), saved_as },
        })
    }

    pub(super) fn tabbed(content: String) -> Self {
        Self { content, separators: vec!['\t'], saved_as: SavedAs::default() }
    }

    /// If the encoding was guessed, a note with the names that a wrong guess would have changed.
    pub fn encoding_note<S: Into<String>>(
        &self,
        names: impl IntoIterator<Item = S>,
        interface: Interface,
    ) -> Option<String> {
        let (encoding, mut seen) = (self.saved_as.guess()?, HashSet::new());
        let names = names.into_iter().map(S::into);
        let accented = names.filter(|name| !name.is_ascii() && seen.insert(name.clone()));
        let names = listed(accented.map(|name| quoted(&name)), SHOWN);
        let choose = match interface {
            Interface::CommandLine => "give --encoding NAME",
            Interface::Page => "choose another Encoding",
        };
        Some(format!(
            "it is not Unicode, so read it as {encoding}. If a letter is wrong, {choose}{names}"
        ))
    }
}

/// Excel's `sep=;`.
fn declared_separator(line: &str) -> Option<char> {
    let (start, rest) = line.trim_start_matches('"').split_at_checked(4)?;
    let separator = rest.chars().next().filter(char::is_ascii)?;
    let is_alone =
        rest[1..].chars().all(|c| c == separator || "\" ".contains(c) || SEPARATORS.contains(&c));
    (start.eq_ignore_ascii_case("sep=") && is_alone).then_some(separator)
}

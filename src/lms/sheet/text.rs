//! The text of a sheet, before it is split into rows.

use std::collections::HashSet;

use encoding_rs::Encoding;

use super::error::{MAX_BYTES, SheetError};
use super::rows::SEPARATORS;
use crate::error::quoted;
use crate::lms::Interface;
use crate::unicode::{self, SavedAs};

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

    /// Other text, in this one's encoding and line ends.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        self.saved_as.encode(text)
    }

    /// None if the encoding is certain.
    pub fn guess<S: Into<String>>(
        &self,
        names: impl IntoIterator<Item = S>,
    ) -> Option<EncodingGuess> {
        let (encoding, mut seen) = (self.saved_as.guess()?, HashSet::new());
        let names = names.into_iter().map(S::into);
        let accented = names.filter(|name| !name.is_ascii() && seen.insert(name.clone())).collect();
        Some(EncodingGuess { encoding, accented })
    }
}

/// The names that a wrong guess would have changed, for the teacher to check.
#[derive(Debug, PartialEq, Eq)]
pub struct EncodingGuess {
    pub encoding: &'static str,
    pub accented: Vec<String>,
}

impl EncodingGuess {
    pub fn explain(&self, interface: Interface) -> String {
        let Self { encoding, accented } = self;
        let choose = interface.either("give --encoding NAME", "choose another Encoding");
        let names = accented.iter().take(SHOWN).map(|name| format!("\n  {}", quoted(name)));
        let more = accented.len().saturating_sub(SHOWN);
        let more = (more > 0).then(|| format!("\n  and {more} more"));
        let names = String::from_iter(names.chain(more));
        format!(
            "it is not Unicode, so read it as {encoding}. If a letter is wrong, {choose}{names}"
        )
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

//! Text from outside: a file's bytes as characters, and the characters that keyboards and word
//! processors put in place of ASCII.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// How many characters of a cell a message shows.
const MAX_QUOTED_CHARS: usize = 80;

/// The encoding and the line ends with which a file was saved.
#[derive(Clone, Copy)]
pub struct SavedAs {
    encoding: &'static Encoding,
    /// Whether neither the file nor the user said what the encoding is.
    is_guess: bool,
    has_byte_order_mark: bool,
    has_crlf: bool,
}

/// Why a file's bytes are not text.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("it is not plain text, or is UTF-16 with no byte-order mark")]
    NotText,
    #[error("some of it is not valid {0}")]
    Malformed(&'static str),
}

/// Returns a file's text with LF line ends, and how it was saved.
///
/// A byte-order mark decides the encoding, or else `given`, which the user has named. Any other
/// file that is not UTF-8 is read by a guess. Where a wrong guess would matter, the caller must ask
/// the user to confirm it.
pub fn decode(
    bytes: &[u8],
    given: Option<&'static Encoding>,
) -> Result<(String, SavedAs), DecodeError> {
    let has_byte_order_mark = Encoding::for_bom(bytes).is_some();
    let is_guess = given.is_none() && !has_byte_order_mark && str::from_utf8(bytes).is_err();
    let encoding = if is_guess { guess_encoding(bytes) } else { given.unwrap_or(UTF_8) };
    let (text, encoding, is_malformed) = encoding.decode(bytes);
    // A Mac's editor saves rich text unless it is told otherwise.
    if text.contains('\0') || text.starts_with("{\\rtf") {
        return Err(DecodeError::NotText);
    }
    if is_malformed {
        return Err(DecodeError::Malformed(encoding.name()));
    }
    let saved_as =
        SavedAs { encoding, is_guess, has_byte_order_mark, has_crlf: text.contains("\r\n") };
    Ok((text.replace("\r\n", "\n").replace('\r', "\n"), saved_as))
}

/// Guesses the encoding of bytes that are not UTF-8.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A few names are little to go by. A Western domain as the hint makes Windows-1252, the most
    // common case, win unless another encoding fits much better.
    detector.guess(Some(b"fr"), Utf8Detection::Deny)
}

impl SavedAs {
    /// Returns the name of the encoding, if neither the file nor the user said what it is.
    pub fn guessed_encoding(self) -> Option<&'static str> {
        self.is_guess.then(|| self.encoding.name())
    }

    /// Returns the bytes of other text, in this encoding and with these line ends. The text must
    /// have LF line ends.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let mark = if self.has_byte_order_mark { "\u{feff}" } else { "" };
        let line_end = if self.has_crlf { "\r\n" } else { "\n" };
        let text = mark.to_owned() + &text.replace('\n', line_end);
        // encoding_rs reads UTF-16, but does not write it.
        if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            let (bytes, ..) = self.encoding.encode(&text);
            bytes.into()
        }
    }
}

impl Default for SavedAs {
    fn default() -> Self {
        Self { encoding: UTF_8, is_guess: false, has_byte_order_mark: false, has_crlf: false }
    }
}

/// Returns the encoding with that name. It knows the web's names, and those that Windows and Python
/// use. For example, `cp1252` gives Windows-1252, and `utf_8_sig` gives UTF-8.
pub fn encoding_named(name: &str) -> Option<&'static Encoding> {
    let plain = name.to_lowercase().replace(['-', '_', ' '], "");
    let label = match plain.trim_start_matches("windows").trim_start_matches("cp") {
        "932" | "shiftjis" => "shift_jis".into(),
        "936" => "gbk".into(),
        "949" | "euckr" => "euc-kr".into(),
        "950" => "big5".into(),
        "macroman" => "macintosh".into(),
        "utf8sig" | "65001" => "utf-8".into(),
        "utf16" => "utf-16".into(),
        other if other.parse::<u16>().is_ok() => format!("windows-{other}"),
        other => other.into(),
    };
    let labels = [name.into(), name.replace('_', "-"), label];
    labels.iter().find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()))
}

/// Returns a typed character as ASCII would have it, or `None` if it cannot be seen. A character
/// that has no ASCII form stays as it is.
///
/// This is for commands and moves. Names and prose keep their wide characters.
pub fn fold(c: char) -> Option<char> {
    match c {
        ' '..='~' => Some(c),
        _ if c.is_whitespace() => Some(' '),
        _ if is_invisible(c) => None,
        _ => Some(narrow(c)),
    }
}

/// Returns ASCII in place of the wide form that a Chinese, Japanese or Korean keyboard types.
pub fn narrow(c: char) -> char {
    match c {
        // The wide forms are in the same order as ASCII.
        '！'..='～' => char::from(b'!' + (u32::from(c) - u32::from('！')) as u8),
        _ => c,
    }
}

/// Returns ASCII in place of a curly quotation mark or a dash.
pub fn straighten(c: char) -> char {
    match c {
        '“' | '”' | '„' | '‟' => '"',
        '‘' | '’' | '‚' | '‛' => '\'',
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        _ => c,
    }
}

/// Whether the character is a space of no width or a mark of direction, both of which come along
/// with pasted text.
///
/// The joiners U+200C and U+200D do not count, since Persian and Indic names are spelled with them.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}')
        || matches!(c, '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Returns a cell as a message shows it: in quotation marks, short, and harmless to a terminal.
pub fn quoted(cell: &str) -> String {
    match cell.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => format!("{:?}...", &cell[..end]),
        None => format!("{cell:?}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_gives_ascii_and_keeps_what_spells_a_name() {
        let folded = |text: &str| text.chars().filter_map(fold).collect::<String>();
        assert_eq!(folded("\u{feff}ｔａｋｅ\u{3000}\u{200e}２！～\t"), "take 2!~ ");
        for name in ["Zoë", "علی\u{200c}رضا", "ශ්\u{200d}රී", "山田"] {
            assert_eq!(folded(name), name);
        }
    }
}

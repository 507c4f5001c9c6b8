//! A file's bytes as text, and text as bytes of the same kind.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::cells::SEPARATORS;
use super::error::{MAX_BYTES, SheetError};

/// How .xlsx, .ods and .numbers, then .xls, then other documents begin.
const DOCUMENTS: [&[u8]; 4] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf"];

pub struct Text {
    /// With LF line ends.
    pub content: String,
    /// Those that may separate its cells.
    pub separators: Vec<char>,
    /// Whether the encoding is only a guess, Windows-1252.
    pub is_guess: bool,
    encoding: &'static Encoding,
    has_byte_order_mark: bool,
    has_crlf: bool,
}

impl Text {
    /// `given` is the encoding that the user named. It counts unless the file proves it wrong.
    pub fn decode(bytes: &[u8], given: Option<&'static Encoding>) -> Result<Self, SheetError> {
        if bytes.len() > MAX_BYTES {
            return Err(SheetError::TooLarge);
        }
        let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        let encoding = match (marked, given, bytes) {
            (Some(encoding), ..) => encoding,
            (_, Some(encoding), _) if !encoding.is_single_byte() => encoding,
            (.., [_, 0, ..]) => UTF_16LE,
            (.., [0, ..]) => UTF_16BE,
            _ if str::from_utf8(bytes).is_ok() => UTF_8,
            _ => given.unwrap_or(WINDOWS_1252),
        };
        let (text, _) = encoding.decode_with_bom_removal(bytes);
        let text = text.trim_end_matches(['\0', '\x1a']);
        let first = text.split(['\r', '\n']).next().unwrap_or_default();
        let is_markup = first.starts_with('<') && !first.contains('@');
        if DOCUMENTS.iter().any(|start| bytes.starts_with(start))
            || is_markup
            || first.contains('\0')
        {
            return Err(SheetError::NotText);
        }
        // The line stays, as a blank one, so that the others keep their numbers.
        let declared = declared_separator(first);
        let rest = if declared.is_some() { &text[first.len()..] } else { text };
        Ok(Self {
            content: rest.replace("\r\n", "\n").replace('\r', "\n"),
            separators: declared.map_or(SEPARATORS.into(), |separator| vec![separator]),
            is_guess: encoding == WINDOWS_1252 && given.is_none(),
            encoding,
            has_byte_order_mark: marked.is_some(),
            has_crlf: text.contains("\r\n"),
        })
    }

    pub(super) fn tabbed(content: String) -> Self {
        Self {
            content,
            separators: vec!['\t'],
            is_guess: false,
            encoding: UTF_8,
            has_byte_order_mark: false,
            has_crlf: false,
        }
    }

    /// Other text, in this one's encoding and line ends.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let mark = if self.has_byte_order_mark { "\u{feff}" } else { "" };
        let text = mark.to_owned() + &text.replace('\n', if self.has_crlf { "\r\n" } else { "\n" });
        // encoding_rs reads UTF-16, but does not write it.
        if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            self.encoding.encode(&text).0.into()
        }
    }
}

/// Excel's `sep=;`.
fn declared_separator(line: &str) -> Option<char> {
    let (start, rest) = line.trim_start_matches('"').split_at_checked(4)?;
    rest.chars().next().filter(|c| start.eq_ignore_ascii_case("sep=") && c.is_ascii())
}

/// Knows the web's names for encodings, and those that Windows and Python use.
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

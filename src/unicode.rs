//! The characters that keyboards and word processors put in place of ASCII, or hide between it.

/// A typed character as ASCII would have it, or None if it cannot be seen.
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

/// ASCII in place of the wide form that a Chinese, Japanese or Korean keyboard types.
pub fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from(b'!' + (u32::from(c) - u32::from('！')) as u8),
        _ => c,
    }
}

/// ASCII in place of a curly quotation mark or a dash.
pub fn straighten(c: char) -> char {
    match c {
        '“' | '”' | '„' | '‟' => '"',
        '‘' | '’' | '‚' | '‛' => '\'',
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        _ => c,
    }
}

/// Spaces of no width and marks of direction, which come along with pasted text.
///
/// The joiners U+200C and U+200D are not among them: Persian and Indic names are spelled with those.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}')
        || matches!(c, '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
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

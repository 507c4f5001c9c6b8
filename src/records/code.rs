//! Login codes, such as `KMP47-XHT92-WDF38`.
//!
//! Their rigid shape is easy to copy from a slip, and lets a code be spotted in any line.

use rand::TryRng;
use rand::rngs::{SysError, SysRng};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Student;

/// The letters in codes. There are no vowels, so that no word appears, and nothing that looks like
/// a digit.
const LETTERS: &[u8] = b"CDFHJKMNPQRTVWXY";
const DIGITS: &[u8] = b"23456789";
/// The symbols that may stand at each place of a group.
const GROUP: [&[u8]; 5] = [LETTERS, LETTERS, LETTERS, DIGITS, DIGITS];
/// The number of groups in a code. Three hold 54 random bits.
const GROUPS: usize = 3;
/// The number of symbols in a code, without its hyphens.
const LENGTH: usize = GROUPS * GROUP.len();
/// A code with up to this many symbols wrong, missing or extra is still given away.
const MAX_TYPOS: usize = 3;
/// A code is given away by this many whole groups.
const REVEALING_GROUPS: usize = 2;

/// The hash of a code, which is all that is ever kept of it. A code is too random to guess, so a
/// quick hash will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CodeHash(pub [u8; 32]);

impl CodeHash {
    /// Hashes a code as somebody has typed it.
    ///
    /// People also paste `login CODE`, or the link of their slip, so all up to the last `login` is
    /// dropped. No code has that word.
    pub fn from_typed(typed: &str) -> Self {
        let typed = typed.to_ascii_lowercase();
        let code = match typed.rsplit_once("login") {
            Some((_, code)) => code,
            None => &typed,
        };
        Self(Sha256::digest(normalise(code)).into())
    }
}

/// A student's new code. It exists nowhere else, as the database keeps only its hash.
#[derive(Deserialize, Serialize)]
pub struct IssuedCode {
    pub student: Student,
    pub code: String,
}

/// Draws a code for each student. The codes work only once the records have been given them.
pub fn draw_for<'a>(
    students: impl IntoIterator<Item = &'a Student>,
) -> Result<Vec<IssuedCode>, SysError> {
    let mut codes = Vec::new();
    for student in students {
        codes.push(IssuedCode { student: student.clone(), code: generate()? });
    }
    Ok(codes)
}

/// Returns the text's ASCII letters and digits, in capitals. Case, hyphens and spaces do not matter
/// in a code.
fn normalise(text: &str) -> Vec<u8> {
    text.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_uppercase()).collect()
}

/// Draws a new code from the system's random numbers.
pub fn generate() -> Result<String, SysError> {
    let mut random = SysRng.try_next_u64()?;
    let mut code = String::new();
    for group in 0..GROUPS {
        if group > 0 {
            code.push('-');
        }
        for symbols in GROUP {
            let choices = symbols.len() as u64;
            code.push(char::from(symbols[(random % choices) as usize]));
            random /= choices;
        }
    }
    Ok(code)
}

/// Whether the line has something in the shape of a whole code, whether or not that works.
pub fn appears_in(line: &str) -> bool {
    line.len() >= LENGTH && normalise(line).windows(LENGTH).any(fits_pattern)
}

/// Whether the text gives most of a code away: two whole groups, or all but three characters.
pub fn nearly_appears_in(text: &str) -> bool {
    let text = normalise(text);
    let whole_groups = text.windows(GROUP.len()).filter(|run| fits_pattern(run)).count();
    whole_groups >= REVEALING_GROUPS || fewest_typos(&text) <= MAX_TYPOS
}

/// Whether each symbol of the run is one that a code may have at that place.
fn fits_pattern(run: &[u8]) -> bool {
    run.iter().enumerate().all(|(place, &symbol)| fits_place(symbol, place))
}

/// Whether a code may have this symbol at this place, counted from 0.
fn fits_place(symbol: u8, place: usize) -> bool {
    GROUP[place % GROUP.len()].contains(&symbol)
}

/// Returns the least edit distance between any run of the text and any code.
fn fewest_typos(text: &[u8]) -> usize {
    // `typos[n]` is the distance from a code's first n symbols to the best run that ends here.
    let mut typos: Vec<usize> = (0..=LENGTH).collect();
    let mut fewest = LENGTH;
    for &symbol in text {
        let before = typos.clone();
        for place in 0..LENGTH {
            let if_it_stands_here =
                if fits_place(symbol, place) { before[place] } else { before[place] + 1 };
            let if_it_is_extra = before[place + 1] + 1;
            let if_one_is_missing = typos[place] + 1;
            typos[place + 1] = if_it_stands_here.min(if_it_is_extra).min(if_one_is_missing);
        }
        fewest = fewest.min(typos[LENGTH]);
    }
    fewest
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_place_of_a_code_is_random() {
        let codes: Vec<String> = (0..2000).map(|_| generate().unwrap()).collect();
        let symbols = |place| {
            let at_place: BTreeSet<u8> = codes.iter().map(|code| code.as_bytes()[place]).collect();
            at_place.len()
        };
        assert_eq!((0..17).map(|place| symbols(place).ilog2()).sum::<u32>(), 54);
        assert_eq!(codes.iter().collect::<BTreeSet<_>>().len(), 2000);
        assert!(codes.iter().all(|code| appears_in(&format!("name x{code}"))));
    }

    #[test]
    fn a_code_with_a_slip_anywhere_is_still_spotted() {
        let code = "KMP47XHT92WDF38";
        for at in 0..code.len() - 1 {
            let (head, tail) = code.split_at(at);
            for slip in ["", "O", "AA"] {
                assert!(nearly_appears_in(&format!("{head}{slip}{}", &tail[1..])), "{at}");
                assert!(nearly_appears_in(&format!("{head}{slip}{}", &tail[2..])), "{at}");
            }
        }
        assert!(nearly_appears_in("kmp47-xht92"));
        for name in ["ada", "kmp47", "christopher2024", "xX_hunter99_Xx", "player-2345678"] {
            assert!(!nearly_appears_in(name), "{name}");
        }
    }

    #[test]
    fn case_and_hyphens_do_not_matter() {
        let hash = CodeHash::from_typed("KMP47-XHT92-WDF38");
        assert_eq!(CodeHash::from_typed("kmp47xht92 \u{2013} wdf38"), hash);
        for pasted in ["Login KMP47-XHT92-WDF38", "http://login.test/#login=KMP47-XHT92-WDF38"] {
            assert_eq!(CodeHash::from_typed(pasted), hash);
        }
        assert_ne!(CodeHash::from_typed("KMP47-XHT92-WDF39"), hash);
        assert!(!appears_in("play nim 34 45 56 take 1,2,3 misere"));
    }
}

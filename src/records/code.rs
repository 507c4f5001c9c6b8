//! Login codes, such as `KMP47-XHT92-WDF38`.
//!
//! Their rigid shape is easy to copy from a slip, and lets a code be spotted in any line.

use rand::TryRng;
use rand::rngs::{SysError, SysRng};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Student;

/// No vowels, so that no word appears, and nothing that looks like a digit.
const LETTERS: &[u8] = b"CDFHJKMNPQRTVWXY";
const DIGITS: &[u8] = b"23456789";
const GROUP: [&[u8]; 5] = [LETTERS, LETTERS, LETTERS, DIGITS, DIGITS];
/// Three groups hold 54 random bits.
const GROUPS: usize = 3;
const LENGTH: usize = GROUPS * GROUP.len();

/// All that is ever kept of a code. A code is too random to guess, so a quick hash will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CodeHash(pub [u8; 32]);

impl CodeHash {
    /// People also paste `login CODE`, or the link of their slip. No code has those letters.
    pub fn of(typed: &str) -> Self {
        let typed = typed.to_ascii_lowercase();
        let code = typed.rsplit_once("login").map_or(&*typed, |(_, code)| code);
        Self(Sha256::digest(significant(code)).into())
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

/// Case, hyphens and spaces do not matter.
fn significant(text: &str) -> Vec<u8> {
    text.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_uppercase()).collect()
}

pub fn generate() -> Result<String, SysError> {
    let mut random = SysRng.try_next_u64()?;
    let mut pick = |symbols: &[u8]| {
        let symbol = symbols[(random % symbols.len() as u64) as usize];
        random /= symbols.len() as u64;
        char::from(symbol)
    };
    Ok([(); GROUPS].map(|()| String::from_iter(GROUP.map(&mut pick))).join("-"))
}

pub fn appears_in(line: &str) -> bool {
    let is_code = |run: &[u8]| {
        run.iter().zip(GROUP.iter().cycle()).all(|(byte, symbols)| symbols.contains(byte))
    };
    line.len() >= LENGTH && significant(line).windows(LENGTH).any(is_code)
}

/// Whether the text gives most of a code away: two whole groups, or all but three characters.
pub fn nearly_appears_in(text: &str) -> bool {
    let text = significant(text);
    let fits = |run: &&[u8]| run.iter().zip(GROUP).all(|(byte, symbols)| symbols.contains(byte));
    // The edit distance from each beginning of a code to the best run of text that ends here.
    let mut errors: Vec<usize> = (0..=LENGTH).collect();
    let mut fewest = LENGTH;
    for byte in &text {
        let before = errors.clone();
        for place in 1..=LENGTH {
            let is_wrong = !GROUP[(place - 1) % GROUP.len()].contains(byte);
            let (extra, missing) = (before[place] + 1, errors[place - 1] + 1);
            errors[place] = (before[place - 1] + usize::from(is_wrong)).min(extra).min(missing);
        }
        fewest = fewest.min(errors[LENGTH]);
    }
    fewest <= 3 || text.windows(GROUP.len()).filter(fits).count() >= 2
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_place_of_a_code_is_random() {
        let codes: Vec<String> = (0..2000).map(|_| generate().unwrap()).collect();
        let symbols =
            |place| BTreeSet::from_iter(codes.iter().map(|code| code.as_bytes()[place])).len();
        assert_eq!((0..17).map(|place| symbols(place).ilog2()).sum::<u32>(), 54);
        assert_eq!(BTreeSet::from_iter(&codes).len(), 2000);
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
        let hash = CodeHash::of("KMP47-XHT92-WDF38");
        assert_eq!(CodeHash::of("kmp47xht92 \u{2013} wdf38"), hash);
        for pasted in ["Login KMP47-XHT92-WDF38", "http://login.test/#login=KMP47-XHT92-WDF38"] {
            assert_eq!(CodeHash::of(pasted), hash);
        }
        assert_ne!(CodeHash::of("KMP47-XHT92-WDF39"), hash);
        assert!(!appears_in("play nim 34 45 56 take 1,2,3 misere"));
    }
}

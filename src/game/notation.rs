//! Reads and writes the one notation for games:
//!
//! `NAME [NUMBER...] [take any | 1-K | A,B,C] [misere | normal] [times K] [max N] [first | second]`

use std::iter::Peekable;
use std::str::{FromStr, SplitWhitespace};

use super::number::{self, NumberError};
use super::primes::MAX_PRIMES_START;
use super::{
    Convention, MAX_HEAPS, Numbers, Position, Rules, Setup, SetupError, Side, Takes, VARIANTS,
    Variant, nearest,
};

/// The largest number after `times`.
pub const MAX_TIMES: u64 = 10;

/// The words of a notation that have not been read yet.
type Words<'a> = Peekable<SplitWhitespace<'a>>;

impl FromStr for Setup {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let text = text.to_lowercase().replace("mis\u{e8}re", "misere");
        let mut words = text.split_whitespace().peekable();
        let name = words.next().unwrap_or_default();
        if number::is_numeric(name) {
            return Err(SetupError::NameFirst);
        }
        let Some(variant) = Variant::named(name) else {
            return Err(match nearest(name, &VARIANTS, |variant| variant.name) {
                Some(meant) => SetupError::MisspeltGame(meant.name),
                None => SetupError::UnknownGame,
            });
        };

        let mut setup = Setup {
            variant,
            rules: variant.rules.clone(),
            is_bare: words.peek().is_none(),
            numbers: read_numbers(variant, &mut words)?,
            max: None,
            side: Side::First,
        };

        // Each choice may be made only once.
        let mut choices_made = Vec::new();
        while let Some(word) = words.next() {
            let choice = setup.apply_option(word, &mut words)?;
            if choices_made.contains(&choice) {
                return Err(SetupError::Repeated(choice));
            }
            choices_made.push(choice);
        }
        Ok(setup)
    }
}

impl Setup {
    /// Applies one option, which begins with `word` and may go on in `words`. Returns the name of
    /// the choice that the option makes, as an error message would give it.
    fn apply_option(&mut self, word: &str, words: &mut Words) -> Result<&'static str, SetupError> {
        const CONVENTION: &str = "misere or normal";
        let game = self.variant.name;
        match (word, &mut self.rules) {
            ("take", Rules::TakeAway { takes, .. }) => {
                *takes = read_takes(words)?;
                Ok("take")
            }
            (
                "misere" | "normal",
                Rules::TakeAway { convention, .. } | Rules::Primes { convention },
            ) => {
                *convention =
                    if word == "misere" { Convention::Misere } else { Convention::Normal };
                Ok(CONVENTION)
            }
            // The other games count as normal already, so the word changes nothing.
            ("normal", _) => Ok(CONVENTION),
            ("times", Rules::Fibonacci { times }) => {
                *times = number_after("times", words)?;
                if !(1..=MAX_TIMES).contains(times) {
                    return Err(SetupError::TimesRange);
                }
                Ok("times")
            }
            ("max", Rules::Fibonacci { .. }) => {
                self.max = Some(number_after("max", words)?);
                Ok("max")
            }
            ("first" | "second", _) => {
                self.side = if word == "first" { Side::First } else { Side::Second };
                Ok("first or second")
            }
            ("take", _) => Err(SetupError::DoesNotApply("take", game)),
            ("misere", _) => Err(SetupError::DoesNotApply("misere", game)),
            ("times", _) => Err(SetupError::DoesNotApply("times", game)),
            ("max", _) => Err(SetupError::DoesNotApply("max", game)),
            _ if number::is_numeric(word) => Err(SetupError::StrayNumber),
            _ => Err(SetupError::UnknownWord),
        }
    }
}

/// Reads the numbers that follow the game's name, if there are any.
fn read_numbers(variant: &'static Variant, words: &mut Words) -> Result<Vec<u64>, SetupError> {
    let mut numbers = Vec::new();
    while let Some(word) = words.next_if(|word| number::is_numeric(word)) {
        let word = word.trim_matches(',');

        // With one heap, `1,000` can only be a thousand. With several, it could be two heaps.
        if !variant.allows_several_heaps && number::has_thousands(word) {
            numbers.push(number::parse(word)?);
        } else if number::has_thousands(word) || has_padded_group(word) {
            return Err(SetupError::AmbiguousComma);
        } else {
            numbers.extend(parse_list(word)?);
        }
    }
    match (numbers.as_slice(), &variant.rules) {
        ([_, _, ..], _) if !variant.allows_several_heaps => {
            Err(SetupError::OneNumber(variant.name))
        }
        ([number], Rules::Primes { .. }) if !(1..=MAX_PRIMES_START).contains(number) => {
            Err(SetupError::PrimesRange)
        }
        _ if numbers.len() > MAX_HEAPS => Err(SetupError::TooManyHeaps),
        _ => Ok(numbers),
    }
}

/// Whether a comma is followed by three digits that begin with 0, as in `5,1,000`. Nobody writes a
/// heap like that, so the comma may be meant to mark thousands.
fn has_padded_group(word: &str) -> bool {
    word.split(',').skip(1).any(|group| group.len() == 3 && group.starts_with('0'))
}

/// Reads numbers that have commas between them.
fn parse_list(text: &str) -> Result<Vec<u64>, NumberError> {
    text.split(',').filter(|part| !part.is_empty()).map(number::parse).collect()
}

/// Reads the number that must follow `word`.
fn number_after(word: &'static str, words: &mut Words) -> Result<u64, SetupError> {
    match words.next_if(|next| number::is_numeric(next)) {
        Some(digits) => Ok(number::parse(digits)?),
        None => Err(SetupError::MissingNumber(word)),
    }
}

/// Reads what follows `take`, which is `any`, a range from 1, or a list.
fn read_takes(words: &mut Words) -> Result<Takes, SetupError> {
    if words.next_if_eq(&"any").is_some() {
        return Ok(Takes::Any);
    }
    let mut text = String::new();
    while let Some(word) = words.next_if(|word| continues_takes(&text, word)) {
        text.push_str(word);
    }
    // In `take 1 2`, `take 1 or 2` and `take 1 to 3`, only the 1 has been read.
    let has_more_takes =
        words.peek().is_some_and(|&word| number::is_numeric(word) || word == "or" || word == "to");
    if has_more_takes {
        return Err(SetupError::TakeForm);
    }
    match text.split_once('-') {
        Some((from, to)) if number::parse(from) == Ok(1) => match number::parse(to)? {
            0 => Err(SetupError::TakeNothing),
            most => Ok(Takes::UpTo(most)),
        },
        Some(_) => Err(SetupError::TakeForm),
        None => match parse_list(&text)? {
            members if members.is_empty() => Err(SetupError::TakeForm),
            members if members.contains(&0) => Err(SetupError::TakeNothing),
            members if members.iter().any(|&take| take > Takes::MAX_MEMBER) => {
                Err(SetupError::TakeTooLarge)
            }
            members => Ok(Takes::from_members(members)),
        },
    }
}

/// Whether the word belongs to the range or list that `text` has begun. Spaces may stand around a
/// comma or a dash.
fn continues_takes(text: &str, word: &str) -> bool {
    let is_joined = text.is_empty() || text.ends_with([',', '-']) || word.starts_with([',', '-']);
    number::is_numeric(word) && is_joined
}

impl Position {
    /// Returns the shortest notation for this position, which names only the rules that are not the
    /// variant's usual ones.
    pub fn notation(&self) -> String {
        let usual = &self.variant().rules;
        let mut text = format!("{} {}", self.variant().name, Numbers::spaces(self.heaps()));
        match (self.rules(), usual) {
            (Rules::TakeAway { takes, .. }, Rules::TakeAway { takes: usual, .. })
                if takes != usual =>
            {
                text += &format!(" take {takes}");
            }
            (Rules::Fibonacci { times }, _) if self.rules() != usual => {
                text += &format!(" times {times}")
            }
            _ => {}
        }
        match self.rules().convention() {
            convention if convention == usual.convention() => {}
            Convention::Normal => text += " normal",
            Convention::Misere => text += " misere",
        }
        // Without `max`, a first take may be all but one, so that limit goes without saying.
        if let Some(max) = self.fibonacci_limit()
            && max != self.heaps()[0].saturating_sub(1)
        {
            text += &format!(" max {max}");
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::SetupError::*;
    use super::*;

    /// Reads a game, and writes its start back in the notation.
    fn read(text: &str) -> Result<String, SetupError> {
        Ok(text.parse::<Setup>()?.start(&mut rand::SeedableRng::seed_from_u64(0)).notation())
    }

    #[test]
    fn games_are_read_as_people_write_them() {
        let cases = [
            ("classic", "classic 20"),
            ("  NIM  3,4, 5 ,+06 0", "nim 3 4 5 6 0"),
            ("nim 100, 200", "nim 100 200"),
            ("stones 1,000", "stones 1000"),
            ("nim 9 take 4, 1 ,3,3 MIS\u{c8}RE second", "nim 9 take 1,3,4 misere"),
            ("nim take 3,2,1", "nim 3 4 5 take 1-3"),
            ("nim take 3", "nim 3 4 5 take 3"),
            ("classic 9 take 1 - 1,000", "classic 9 take 1-1000"),
            ("baskin normal take any", "baskin 31 take any normal"),
            ("triple 9 max 100 times 10", "triple 9 times 10 max 9"),
            ("primes 1,000,000,000 misere", "primes 1000000000 misere"),
            ("xor 1000000000000000000 normal", "xor 1000000000000000000"),
        ];
        for (typed, meant) in cases {
            assert_eq!(read(typed).as_deref(), Ok(meant));
            assert_eq!(read(meant).as_deref(), Ok(meant));
        }
    }

    #[test]
    fn a_refusal_names_its_cause_on_one_line() {
        let many_heaps = format!("nim{}", " 1".repeat(27));
        let cases = [
            ("", UnknownGame),
            ("10", NameFirst),
            ("fibonaci", MisspeltGame("fibonacci")),
            ("nim 3 four", UnknownWord),
            ("nim misere 3", StrayNumber),
            ("nim misere normal", Repeated("misere or normal")),
            ("fibonacci take 2", DoesNotApply("take", "fibonacci")),
            ("xor misere", DoesNotApply("misere", "xor")),
            ("marienbad times 2", DoesNotApply("times", "marienbad")),
            ("triple max", MissingNumber("max")),
            ("nim -3", Number(NumberError::NotWhole)),
            ("nim 1000000000000000001", Number(NumberError::TooLarge)),
            ("classic 3,4", OneNumber("classic")),
            ("nim 1,000", AmbiguousComma),
            ("xor 5,1,000", AmbiguousComma),
            ("nim take 2-5", TakeForm),
            ("nim take 1,2 3 4", TakeForm),
            ("nim take 1 or 2", TakeForm),
            ("nim take 0,1", TakeNothing),
            ("nim take 1-0", TakeNothing),
            ("nim take 26", TakeTooLarge),
            (&many_heaps, TooManyHeaps),
            ("primes 0", PrimesRange),
            ("primes 1000000001", PrimesRange),
            ("fibonacci times 11", TimesRange),
        ];
        for (typed, error) in cases {
            assert!(error.to_string().len() <= 79, "{error}");
            assert_eq!(read(typed), Err(error), "{typed}");
        }
    }
}

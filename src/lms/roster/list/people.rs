//! Finds the people in a line of a list, such as a mail's recipients.

use crate::lms::sheet::MAX_ROWS;
use crate::records::is_address;

/// What separates the items of a line.
pub const COMMAS: [char; 7] = [',', ';', '\t', '，', '；', '、', '|'];

/// One item of a list. Either part may be empty.
pub struct Person<'a> {
    pub login: &'a str,
    pub name: &'a str,
}

/// A text, split around its first mail address.
struct AroundAddress<'a> {
    before: &'a str,
    address: &'a str,
    after: &'a str,
}

/// Returns the people in the text: each mail address as a login, with the name before it. Text with
/// no address is one login.
///
/// For `Al; Bo Fenn <bo@x.edu> cy`, that is the name `Al` with no login, `Bo Fenn` with his
/// address, and the login `cy`. Somebody with no login is later listed as left out, so nobody goes
/// unseen.
pub fn read_item(text: &str) -> Vec<Person<'_>> {
    let mut people = Vec::new();
    let mut rest = text;
    // Reading stops just past the limit, so that the caller can tell that there are too many.
    while people.len() <= MAX_ROWS
        && let Some(AroundAddress { before, address, after }) = split_at_address(rest)
    {
        rest = after;
        let (without_address, name) = split_off_name(before);
        if !without_address.is_empty() {
            people.push(Person { login: "", name: without_address });
        }
        people.push(Person { login: address, name });
    }
    // What follows the last address may be another login. It begins with that address's `>` or
    // comma, which has to go. Text with no address keeps its punctuation.
    let rest = if people.is_empty() { rest.trim() } else { rest.trim_matches(is_gap) };
    if !rest.is_empty() {
        people.push(Person { login: rest, name: "" });
    }
    people
}

/// Splits what stands before an address into two: any recipients who have no valid address, and the
/// name that goes with the address.
///
/// `before` starts where the previous address ended, so it may begin with that one's `>`. All of
/// `Fenn, Bo <` is the name, while `>, bob, Cy <` is the recipient `bob` and the name `Cy`.
fn split_off_name(before: &str) -> (&str, &str) {
    // A comma is a part of the name, unless commas separate the recipients.
    let has_commas_between = before.trim_start_matches(['>', ')', ' ']).starts_with(',')
        || before.trim_end().ends_with(',');
    // A separator inside quotation marks is a part of the name too.
    let before_first_quote = before.split('"').next().unwrap_or_default();
    let last_separator = before_first_quote.rfind(|c| c == ';' || (c == ',' && has_commas_between));
    let (without_address, name) = before.split_at(last_separator.unwrap_or(0));

    // What stands before a colon is a label, such as `To`.
    let name = name.split_once(':').map_or(name, |(_, name)| name);
    let name = name.trim_start_matches(is_gap);
    // A closing bracket is a part of the name, as in `Bo Fenn (TA)`.
    let name = name.trim_end_matches(|c| c == '-' || (c != ')' && is_gap(c)));
    (without_address.trim_matches(is_gap), name)
}

/// Splits a text around its first address, and drops any apostrophes that enclose the address.
fn split_at_address(text: &str) -> Option<AroundAddress<'_>> {
    let mut start = 0;
    for piece in text.split_inclusive(is_gap) {
        let address = piece.trim_end_matches(is_gap).trim_matches('\'');
        if is_address(address) {
            let (before, rest) = text.split_at(start + piece.find(address)?);
            return Some(AroundAddress {
                before: before.trim_end_matches('\''),
                address,
                after: rest[address.len()..].trim_start_matches('\''),
            });
        }
        start += piece.len();
    }
    None
}

/// Whether a character may stand around an address.
pub fn is_gap(c: char) -> bool {
    c.is_whitespace() || COMMAS.contains(&c) || "<>():\"".contains(c)
}

/// Whether the text has an address in angle brackets, as a mail's recipients do.
pub fn has_recipient(text: &str) -> bool {
    let after_brackets = text.split('<').skip(1);
    after_brackets.filter_map(|rest| rest.split_once('>')).any(|(inside, _)| is_address(inside))
}

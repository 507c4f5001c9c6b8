//! Reads a pasted list as a table, whose first column is the login and whose second is any name.

use std::collections::HashSet;

use super::Choices;
use crate::lms::sheet::{MAX_ROWS, Row, Separator, SheetError, Table, tidy};
use crate::records::{is_address, is_number};

/// What separates the items of a line.
const COMMAS: [char; 7] = [',', ';', '\t', '，', '；', '、', '|'];
/// The last is the one that Word copies.
const BULLETS: [char; 8] = ['•', '·', '◦', '▪', '‣', '●', '○', '\u{f0b7}'];
/// These are bullets only with a space after them.
const TYPED_BULLETS: [&str; 4] = ["-", "*", "+", "–"];
const AFTER_NUMBER: [char; 5] = ['.', ')', '．', '）', '、'];
/// A longer number at the start of a line is an id.
const MAX_DIGITS: usize = 3;

/// Whether the rows are a list, and not a table with columns.
pub fn is_list(table: &Table, header: Option<usize>, choices: &Choices) -> bool {
    let rows = &table.rows;
    if header.is_some_and(|index| rows[index].width() > 1) {
        return false;
    }
    if rows.iter().any(|row| has_recipient(&row.text)) || rows.iter().all(|row| row.width() == 1) {
        return true;
    }
    if names_later_column(choices) {
        return false;
    }
    let has_one_heading = header.is_some();
    let has_mostly_single_items =
        2 * rows.iter().filter(|row| has_one_item(row)).count() > rows.len();
    // One line with tabs is a row of a spreadsheet.
    let is_one_line = rows.len() == 1 && table.separator != Separator::Tab;
    let mut words = rows.iter().flat_map(|row| row.text.split(is_gap));
    let has_only_addresses =
        choices.login.is_none() && words.all(|it| it.is_empty() || is_address(it));
    has_one_heading || has_mostly_single_items || is_one_line || has_only_addresses
}

/// Returns a row for each item. Several may have the same line.
pub fn read(rows: &[Row]) -> Result<Vec<Row>, SheetError> {
    let is_mail = rows.iter().any(|row| has_recipient(&row.text));
    // One login could begin with a number and a point, but not several.
    let is_tight = rows.iter().filter(|row| without_tight_number(&row.text).is_some()).count() > 1;
    let mut items = Vec::new();
    for row in rows {
        if row.text.contains('\n') {
            return Err(SheetError::OpenQuote(row.line));
        }
        let whole = text_of(row);
        let text = match without_tight_number(&whole) {
            Some(item) if is_tight => item,
            _ => without_bullet(&whole),
        };
        let cells = if rows.len() == 1 && !is_mail {
            text.split(COMMAS).take(MAX_ROWS + 1).flat_map(read_item).collect()
        } else if is_mail && text.contains(' ') && !text.contains('@') {
            vec![[String::new(), text.into()]]
        } else {
            read_item(text)
        };
        // A mail may give an address twice, as Outlook does with `'bo@x.edu' <bo@x.edu>`.
        let mut seen = HashSet::new();
        for [login, name] in cells {
            if is_address(&login) && !seen.insert(login.to_lowercase()) {
                continue;
            }
            let cells = if name.is_empty() { &[login][..] } else { &[login, name] };
            items.push(row.with_cells(cells));
        }
        if items.len() > MAX_ROWS {
            return Err(SheetError::TooManyRows);
        }
    }
    Ok(items)
}

/// Returns the login and the name of each address in the text. Text with no address is one login.
fn read_item(text: &str) -> Vec<[String; 2]> {
    let mut people = Vec::new();
    let mut rest = text;
    while let Some((before, address, after)) = split_at_address(rest)
        && people.len() <= MAX_ROWS
    {
        rest = after;
        let (stray, name) = split_off_name(before);
        if !stray.is_empty() {
            people.push([String::new(), stray.into()]);
        }
        people.push([address.into(), name.into()]);
    }
    // What follows the last address may be another login, so it must not go unseen.
    let rest = if people.is_empty() { rest.trim() } else { rest.trim_matches(is_gap) };
    if !rest.is_empty() {
        people.push([rest.into(), String::new()]);
    }
    people
}

/// Splits what stands before an address into any recipients who have no valid address, and the name.
fn split_off_name(before: &str) -> (&str, &str) {
    // A comma is a part of the name, unless commas separate the recipients.
    let has_commas_between = before.trim_start_matches(['>', ')', ' ']).starts_with(',')
        || before.trim_end().ends_with(',');
    let unquoted = before.split('"').next().unwrap_or_default();
    let end = unquoted.rfind(|c| c == ';' || c == ',' && has_commas_between);
    let (stray, name) = before.split_at(end.unwrap_or(0));
    // What stands before a colon is a label, such as `To`.
    let name = name.split_once(':').map_or(name, |(_, name)| name);
    let name =
        name.trim_start_matches(is_gap).trim_end_matches(|c| c == '-' || c != ')' && is_gap(c));
    (stray.trim_matches(is_gap), name)
}

/// Returns what is before the first address, the address, and what is after it.
fn split_at_address(text: &str) -> Option<(&str, &str, &str)> {
    let mut start = 0;
    for piece in text.split_inclusive(is_gap) {
        let address = piece.trim_end_matches(is_gap).trim_matches('\'');
        if is_address(address) {
            let (before, rest) = text.split_at(start + piece.find(address)?);
            return Some((
                before.trim_end_matches('\''),
                address,
                rest[address.len()..].trim_start_matches('\''),
            ));
        }
        start += piece.len();
    }
    None
}

/// Whether a character may stand around an address.
fn is_gap(c: char) -> bool {
    c.is_whitespace() || COMMAS.contains(&c) || "<>():\"".contains(c)
}

/// Whether the text has an address in angle brackets, as a mail's recipients do.
fn has_recipient(text: &str) -> bool {
    text.split('<').skip(1).any(|rest| rest.split_once('>').is_some_and(|(it, _)| is_address(it)))
}

/// Whether a row has one cell, or is an item after a bullet.
fn has_one_item(row: &Row) -> bool {
    let item = without_bullet(&row.text);
    row.filled().count() == 1 || item != row.text && !item.contains('\t')
}

/// Returns a row's one cell, or else the whole line. It is not cut short, as it may list a class.
fn text_of(row: &Row) -> String {
    let mut filled = (0..row.width()).filter(|&column| !row.cell(column).is_empty());
    match (filled.next(), filled.next()) {
        (Some(only), None) => tidy(row.raw(only)).into(),
        _ => row.text.trim().into(),
    }
}

/// Whether the person has chosen a column other than the first by its number.
fn names_later_column(choices: &Choices) -> bool {
    let chosen = [&choices.login, &choices.names, &choices.section].into_iter().flatten();
    chosen.flat_map(|choice| choice.split(',')).any(|part| is_number(part) && part != "1")
}

/// Takes a bullet or a number off a line: `- ada`, `•ada`, `1. ada`, `2) ada`, `3 ada`.
fn without_bullet(line: &str) -> &str {
    let trimmed = line.trim_start();
    if let Some(item) = trimmed.strip_prefix(BULLETS) {
        return item.trim_start();
    }
    let Some((mark, item)) = trimmed.split_once([' ', '\t']) else { return line };
    let digits = mark.trim_start_matches('(').trim_end_matches(AFTER_NUMBER);
    // A bare number before a tab is a column, which may hold the logins.
    let is_column = digits == mark && line.contains('\t');
    if TYPED_BULLETS.contains(&mark) || is_counter(digits) && !is_column {
        item.trim_start()
    } else {
        line
    }
}

/// Returns the item of a line such as `1.ada`.
fn without_tight_number(line: &str) -> Option<&str> {
    let (digits, item) = line.split_once(AFTER_NUMBER)?;
    (is_counter(digits) && item.starts_with(char::is_alphabetic)).then_some(item)
}

fn is_counter(digits: &str) -> bool {
    (1..=MAX_DIGITS).contains(&digits.chars().count()) && digits.chars().all(char::is_numeric)
}

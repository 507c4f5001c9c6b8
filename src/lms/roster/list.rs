//! Reads a pasted list as a table, whose first column is the login and whose second is any name.

use super::Choices;
use crate::lms::sheet::{MAX_ROWS, Row, SheetError, Table};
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
    if let Some(index) = header {
        return rows[index].width() == 1 && !names_later_column(choices);
    }
    let single = rows.iter().filter(|row| has_one_item(row)).count();
    if single == rows.len() || rows.iter().any(|row| has_recipient(&row.text)) {
        return true;
    }
    let has_only_addresses = rows
        .iter()
        .flat_map(|row| row.text.split(is_gap))
        .all(|it| it.is_empty() || is_address(it));
    !names_later_column(choices)
        && (rows.len() == 1
            || 2 * single > rows.len()
            || has_only_addresses && choices.login.is_none())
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
        for [login, name] in cells {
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
        // Outlook gives an address as its own name, in front of the same in angle brackets.
        if after.trim_start_matches(is_gap).starts_with(&format!("{address}>")) {
            continue;
        }
        // What stands before a colon is a label, such as `To`.
        let name = before.split_once(':').map_or(before, |(_, name)| name);
        let name =
            name.trim_start_matches(is_gap).trim_end_matches(|c| c == '-' || c != ')' && is_gap(c));
        people.push([address.into(), name.into()]);
    }
    // What follows the last address may be another login, so it must not go unseen.
    let rest = if people.is_empty() { rest.trim() } else { rest.trim_matches(is_gap) };
    if !rest.is_empty() {
        people.push([rest.into(), String::new()]);
    }
    people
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

/// Whether a row has one cell, apart from a bullet that Word has put in a cell of its own.
fn has_one_item(row: &Row) -> bool {
    let item = without_bullet(&row.text);
    row.filled().count() == 1 || item != row.text && !item.contains('\t') && row.text.contains('\t')
}

/// Returns a row's one cell, or else the whole line.
fn text_of(row: &Row) -> String {
    let mut cells = row.filled();
    match (cells.next(), cells.next()) {
        (Some(only), None) => only.into(),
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

//! Reads a pasted list as a table, whose first column is the login and whose second is any name.

mod bullets;
mod people;

use std::collections::HashSet;

use self::bullets::{without_bullet, without_tight_number};
use self::people::{COMMAS, Person, has_recipient, is_gap, read_item};
use super::Choices;
use crate::lms::sheet::{MAX_ROWS, Row, Separator, SheetError, Table, tidy};
use crate::records::{is_address, is_number};

/// Whether the rows are a list, and not a table with columns. `header` is the index of the row that
/// was found to be the header.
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
    // A header that has come this far has one cell, and so is the list's heading.
    if header.is_some() {
        return true;
    }
    let has_mostly_single_items =
        2 * rows.iter().filter(|row| has_one_item(row)).count() > rows.len();
    // One line with tabs is a row of a spreadsheet.
    let is_one_line = rows.len() == 1 && table.separator != Separator::Tab;
    let is_address_list = choices.login.is_none() && rows.iter().all(has_only_addresses);
    has_mostly_single_items || is_one_line || is_address_list
}

fn has_only_addresses(row: &Row) -> bool {
    row.text.split(is_gap).all(|word| word.is_empty() || is_address(word))
}

/// Returns a row for each item of the list, with the login and then any name. Several rows may have
/// the same line.
pub fn read(rows: &[Row]) -> Result<Vec<Row>, SheetError> {
    let is_mail = rows.iter().any(|row| has_recipient(&row.text));
    // One login could begin with a number and a point, but not several.
    let numbered_rows = rows.iter().filter(|row| without_tight_number(&row.text).is_some());
    let has_tight_numbers = numbered_rows.count() > 1;

    let mut items = Vec::new();
    for row in rows {
        if row.text.contains('\n') {
            return Err(SheetError::OpenQuote(row.line));
        }
        let whole = text_of(row);
        let text = match without_tight_number(&whole) {
            Some(item) if has_tight_numbers => item,
            _ => without_bullet(&whole),
        };
        let people = if rows.len() == 1 && !is_mail {
            // The only line may be the whole class, as in `ada, bo, cy`.
            text.split(COMMAS).take(MAX_ROWS + 1).flat_map(read_item).collect()
        } else if is_mail && text.contains(' ') && !text.contains('@') {
            // A line such as the subject has no login.
            vec![Person { login: "", name: text }]
        } else {
            read_item(text)
        };

        // A mail may give an address twice, as Outlook does with `'bo@x.edu' <bo@x.edu>`.
        let mut seen = HashSet::new();
        for Person { login, name } in people {
            if is_address(login) && !seen.insert(login.to_lowercase()) {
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

/// Whether a row has one cell, or is an item after a bullet.
fn has_one_item(row: &Row) -> bool {
    let item = without_bullet(&row.text);
    let has_bullet = item != row.text;
    row.filled().count() == 1 || (has_bullet && !item.contains('\t'))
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
    choices.columns().any(|column| is_number(column) && column != "1")
}

//! The lines of a pasted list, without their bullets, numbers and labels.

use crate::lms::roster::cell::{
    could_be_login, has_left, is_label, is_total, labels_outsiders, without_leaving,
};
use crate::lms::roster::entry::{Omission, Roster};
use crate::lms::roster::error::{Fault, RosterError};
use crate::lms::roster::markup::{numbered, without_bullet};
use crate::lms::roster::words::{Kind, Words};
use crate::lms::sheet::{
    MAX_COLUMNS, MAX_NAME, MAX_ROWS, MAX_TITLE_ROWS, SEPARATORS, SheetError, tidy,
};

pub struct Line {
    pub number: usize,
    pub original: String,
    /// Without its bullet or number, and without a label such as `To:`.
    pub text: String,
    /// Whether it had a label, or ended in a separator. A row of a table does neither.
    pub is_prose: bool,
}

/// The lines that may name people. The others are left out, with a note in the roster.
pub fn of(text: &str, roster: &mut Roster) -> Result<Vec<Line>, RosterError> {
    let given = tidied(text)?;
    let are_numbered = counts_up(&given);
    // `-ada` could be a formula, and is a bullet only if every line has one.
    let all_start =
        |mark: &char| given.len() > 1 && given.iter().all(|(_, line)| line.starts_with(*mark));
    let bullet = ['-', '*'].into_iter().find(all_start);

    let mut lines = Vec::new();
    let first_items =
        Vec::from_iter(given.iter().take(100).map(|(_, line)| without_bullet(line).to_owned()));
    for (number, original) in given {
        let item =
            numbered(&original).filter(|_| are_numbered).map_or(&*original, |(_, item)| item);
        let item = item.trim_start_matches(|c| Some(c) == bullet);
        let bullet_length = item.len() - without_bullet(&item.replacen(';', "\t", 1)).len();
        let item = item[bullet_length..].trim_start_matches(';');
        let text = item.trim_end_matches([',', ';', '|', ' ']);
        let listed = introduced(text);
        let omission = reason_to_leave_out(text, listed.is_some(), &first_items);
        if text.is_empty() || omission.is_some_and(|why| roster.leave_out(number, text, why)) {
            continue;
        }
        let text = if roster.keep.contains(&number) { without_leaving(text) } else { text };
        let wraps = [", ", "; "].iter().any(|gap| item.contains(gap) && item.ends_with(gap.trim()));
        let (text, is_prose) = (listed.unwrap_or(text).into(), listed.is_some() || wraps);
        lines.push(Line { number, original, text, is_prose });
    }
    Ok(lines)
}

/// The lines that are not blank, with their numbers. A tab becomes a semicolon, or tidying would
/// take it for a space.
fn tidied(text: &str) -> Result<Vec<(usize, String)>, RosterError> {
    let lines = || {
        (1..).zip(text.split('\n')).filter(|(_, line)| line.contains(|c| !",;|\"\t ".contains(c)))
    };
    if lines().nth(MAX_ROWS + MAX_TITLE_ROWS).is_some() {
        return Err(SheetError::TooManyRows.into());
    }
    let tidied = |(number, line): (usize, &str)| {
        let is_too_long = |word: &str| word.chars().nth(MAX_NAME).is_some();
        if line.split([',', ';', '\t', '|', '、']).nth(MAX_COLUMNS).is_some()
            || line.split(' ').nth(10 * MAX_COLUMNS).is_some()
        {
            Err(SheetError::TooManyColumns(number).into())
        } else if !line.contains(SEPARATORS)
            && (line.split([' ', '、']).any(is_too_long)
                || is_too_long(line)
                    && !line.contains(|c: char| "@、".contains(c) || c.is_ascii_digit()))
        {
            Err(RosterError::Line(number, Fault::TooLong))
        } else {
            Ok((number, tidy(&line.replace('\t', ";")).trim_start_matches([',', ';', ' ']).into()))
        }
    };
    lines().map(tidied).collect()
}

/// `3.ada` could be a login, so such numbers are taken off only if they count up.
fn counts_up(lines: &[(usize, String)]) -> bool {
    let numbers = Vec::from_iter(lines.iter().filter_map(|(_, line)| Some(numbered(line)?.0)));
    let follows = |pair: &[u32]| pair[1] == 1 || (pair[0] + 1..pair[0] + 5).contains(&pair[1]);
    match *numbers.as_slice() {
        [] => false,
        [only] => only == 1 && lines.len() == 1,
        [first, ..] => first < 100 && numbers.windows(2).all(follows),
    }
}

/// What follows a label on its own line: `To: ada`, or `Red team: ada, bo`.
fn introduced(text: &str) -> Option<&str> {
    let (label, listed) = text.split_once([':', '：'])?;
    let words = Words::of(label);
    let is_label = words.is(&[Kind::Recipients]) || words.is_heading() || words.has(&[Kind::Group]);
    let is_alone = !label.contains([',', ';']) && !labels_outsiders(label);
    Some(listed.trim()).filter(|listed| is_label && is_alone && !listed.is_empty())
}

fn reason_to_leave_out(text: &str, is_introduced: bool, others: &[String]) -> Option<Omission> {
    let is_one_cell = !text.contains([',', ';']);
    let (label, rest) = text.split_once([':', '：']).unwrap_or_default();
    let lists_people = is_introduced && rest.contains(char::is_alphabetic);
    let (first, after) = text.split_once([',', ';']).unwrap_or((text, ""));
    let has_figure = !after.is_empty() && !after.contains(char::is_alphabetic);
    if is_total(first) && !lists_people && (has_figure || !could_be_login(first, others)) {
        Some(Omission::Total)
    } else if is_one_cell && has_left(text) {
        Some(Omission::HasLeft)
    } else if is_introduced {
        None
    } else if is_label(text.trim_matches(['*', '"'])) && (is_one_cell || text.ends_with(':')) {
        Some(Omission::Label)
    } else {
        let is_remark = Words::of(label).is(&[Kind::About]) || labels_outsiders(label);
        is_remark.then_some(Omission::Remark)
    }
}

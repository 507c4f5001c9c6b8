//! The checks that every student passes, whatever kind of file they came from.

use std::collections::HashMap;
use std::mem;

use encoding_rs::WINDOWS_1252;
use unicode_normalization::char::is_combining_mark;

use super::cell::{Shape, is_name};
use super::entry::{Choices, Omission, Roster, doubt_note};
use super::error::{Fault, RosterError};
use super::words::{Kind, Words};
use crate::lms::sheet::{MAX_NAME, SEPARATORS, is_rounded};
use crate::records::{RosterEntry, Student, is_formula, is_number, loose_key, words};
use crate::unicode::{narrow, quoted};

/// `guess` is the file's encoding, if that had to be guessed.
pub fn all(
    roster: &mut Roster,
    guess: Option<&'static str>,
    choices: &Choices,
) -> Result<(), RosterError> {
    leave_out_outsiders(roster);
    // Brightspace puts a # before every id.
    let is_marked = |entry: &RosterEntry| {
        let login = entry.student.login();
        login.starts_with('#') && !login.ends_with(['!', '?']) && login != "#N/A"
    };
    if roster.entries.iter().all(is_marked) {
        for RosterEntry { student, .. } in &mut roster.entries {
            student.sis_login_id = student.sis_login_id.replacen('#', "", 1);
        }
    }
    for RosterEntry { line, student, .. } in &roster.entries {
        cells(student, guess, choices).map_err(|fault| RosterError::Line(*line, fault))?;
    }
    last_row(roster, choices)?;
    roster.entries = distinct(mem::take(&mut roster.entries), &mut roster.notes)?;
    if let Some(label) = perhaps_label(&roster.entries)
        && choices.login.is_none()
        && !choices.keep.contains(&label.line)
    {
        return Err(RosterError::Line(
            label.line,
            Fault::PerhapsLabel(label.student.login().into()),
        ));
    }
    let is_total = |RosterEntry { student, .. }: &&RosterEntry| {
        Words::of(student.login()).is(&[Kind::Total]) && !is_name(&student.name)
            || Words::of(&student.name).is(&[Kind::Total])
    };
    let totals = roster.entries.iter().filter(is_total);
    roster.notes.extend(totals.map(|entry| doubt_note(entry, "it may be a total")));
    if roster.entries.is_empty() { Err(RosterError::Empty) } else { Ok(()) }
}

/// Those under a label such as `Dropped:`, down to the next label or gap.
fn leave_out_outsiders(roster: &mut Roster) {
    let mut labels = mem::take(&mut roster.labels).into_iter().peekable();
    let (mut is_outside, mut previous) = (false, 0);
    for entry in mem::take(&mut roster.entries) {
        is_outside &= entry.line <= previous + 1;
        while let Some((_, is_of_outsiders)) = labels.next_if(|&(line, _)| line < entry.line) {
            is_outside = is_of_outsiders;
        }
        previous = entry.line;
        let text = || entry.student.to_string();
        if !(is_outside && roster.leave_out(entry.line, &text(), Omission::UnderLabel)) {
            roster.entries.push(entry);
        }
    }
}

fn cells(student: &Student, guess: Option<&'static str>, choices: &Choices) -> Result<(), Fault> {
    let Student { name, canvas_id, sis_user_id, sis_login_id, section } = student;
    let ids = [canvas_id, sis_user_id, sis_login_id];
    if ids.into_iter().chain([name]).any(|cell| cell.chars().nth(MAX_NAME).is_some()) {
        return Err(Fault::TooLong);
    }
    for cell in ids.into_iter().chain([name, section]) {
        if cell.contains(|c: char| c.is_ascii_control()) {
            return Err(Fault::Control(cell.clone()));
        } else if is_garbled(cell) || guess.is_some() && cell != section && has_symbol(cell) {
            return Err(match guess {
                Some(encoding) => Fault::WrongGuess(cell.clone(), encoding),
                None => Fault::Garbled(cell.clone()),
            });
        }
    }
    if let Some(id) = ids.into_iter().find(|id| is_formula(id)) {
        return Err(Fault::Formula(id.clone()));
    }
    // Such as #REF!. With --login, a name may serve, comma and all.
    let is_mangled = |id: &&String| {
        is_rounded(id)
            || id.starts_with(['#', '\''])
            || id.contains(SEPARATORS) && !(choices.login.is_some() && id.contains(", "))
            || id.contains(['"', '`', '<', '>'])
            || id.starts_with(['*', '['])
            || !id.is_empty() && !id.contains(char::is_alphanumeric)
    };
    let not_digits = Some(canvas_id).filter(|id| !id.is_empty() && !is_number(id));
    match ids.into_iter().find(is_mangled).or(not_digits) {
        Some(id) => Err(Fault::BadId(id.clone())),
        None if ["", "n/a", "tbd", "unknown", "anonymous"]
            .contains(&student.login().to_lowercase().as_str()) =>
        {
            Err(Fault::NoLogin)
        }
        None => Ok(()),
    }
}

/// Whether a cell was read in the wrong encoding, now or before it was last saved.
fn is_garbled(cell: &str) -> bool {
    // UTF-8 that was read as Windows-1252 turns back into UTF-8, which real words almost never do.
    // The exceptions are capitals such as `ÚŠ`, which land between Armenian and Arabic.
    let was_utf8 = || {
        let (bytes, _, is_lossy) = WINDOWS_1252.encode(cell);
        let is_likely = |undone: &str| !undone.contains(|c| ('\u{530}'..'\u{800}').contains(&c));
        !is_lossy && str::from_utf8(&bytes).is_ok_and(is_likely)
    };
    cell.contains(|c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER)
        || !cell.is_ascii() && was_utf8()
}

/// Whether a name has a symbol where a letter should be, as `Micha³` has.
fn has_symbol(name: &str) -> bool {
    let is_spelling = |c: char| {
        narrow(c).is_ascii()
            || c.is_alphabetic()
            || is_combining_mark(c)
            || "’´–—“”·・°\u{200c}".contains(c)
    };
    // Unicode counts these two as letters, but they only end a word, as in the Spanish `Mª`.
    let mut after_ordinals = name.split(['ª', 'º']).skip(1);
    !name.chars().all(is_spelling)
        || after_ordinals.any(|rest| rest.starts_with(char::is_lowercase))
}

/// A total in any language is a small number under logins that are not.
fn last_row(roster: &mut Roster, choices: &Choices) -> Result<(), RosterError> {
    let Some((last, others)) = roster.entries.split_last() else { return Ok(()) };
    let is_small = |entry: &RosterEntry| {
        let login = entry.student.login();
        Shape::of(&login.replacen('.', "", 1)) == Shape::Number
            && (login.len() < 4 || login.contains('.'))
    };
    if others.len() < 2
        || choices.keep.contains(&last.line)
        || !is_small(last)
        || !last.student.canvas_id.is_empty()
        || others.iter().any(is_small)
    {
        return Ok(());
    }
    let (line, student) = (last.line, last.student.clone());
    if student.login() == others.len().to_string() {
        roster.entries.pop();
        roster.leave_out(line, &student.to_string(), Omission::Count);
    } else if choices.login.is_none() {
        return Err(RosterError::Line(line, Fault::PerhapsLabel(student.login().into())));
    }
    Ok(())
}

/// A label in any language is a capitalised word among logins that are not. It also stands out by
/// having no name, or no digit, or a gap above it.
fn perhaps_label(entries: &[RosterEntry]) -> Option<&RosterEntry> {
    let shape = |entry: &RosterEntry| Shape::of(entry.student.login());
    let (words, others): (Vec<usize>, Vec<usize>) =
        (0..entries.len()).partition(|&at| shape(&entries[at]) == Shape::Word);
    let are_named = others.iter().all(|&at| !entries[at].student.name.is_empty());
    let are_ids = others.iter().all(|&at| shape(&entries[at]).is_id());
    let stands_out = |&at: &usize| {
        let starts_block = at == 0 || entries[at].line > entries[at - 1].line + 1;
        entries[at].student.name.is_empty() && (are_named || are_ids || starts_block)
    };
    let is_suspect = others.len() >= words.len().max(2) && words.iter().all(stands_out);
    words.first().filter(|_| is_suspect).map(|&at| &entries[at])
}

/// A student may have a row for each section. Two different students must not become one.
fn distinct(
    rows: Vec<RosterEntry>,
    notes: &mut Vec<String>,
) -> Result<Vec<RosterEntry>, RosterError> {
    let mut entries: Vec<RosterEntry> = Vec::new();
    let mut seen = [HashMap::new(), HashMap::new(), HashMap::new()];
    'rows: for entry in rows {
        let student = &entry.student;
        let ids = [student.login(), &student.canvas_id, &student.sis_user_id];
        for (id, seen) in ids.into_iter().zip(&mut seen).filter(|(id, _)| !id.is_empty()) {
            let index = *seen.entry(loose_key(id)).or_insert(entries.len());
            match entries.get_mut(index) {
                Some(earlier) if is_same(&earlier.student, student) => {
                    if student.name == student.login() {
                        notes.push(format!(
                            "took lines {} and {} for one student. If two have the name {}, add \
                             something to one",
                            earlier.line,
                            entry.line,
                            quoted(&student.name)
                        ));
                    }
                    merge(&mut earlier.student, student);
                    continue 'rows;
                }
                Some(earlier) => {
                    let fault = Fault::Duplicate(id.into(), earlier.line);
                    return Err(RosterError::Line(entry.line, fault));
                }
                None => {}
            }
        }
        entries.push(entry);
    }
    Ok(entries)
}

fn is_same(one: &Student, other: &Student) -> bool {
    let identity = |student: &Student| {
        let mut name = words(&student.name);
        name.sort();
        (name, [student.login(), &student.canvas_id, &student.sis_user_id].map(loose_key))
    };
    identity(one) == identity(other)
}

fn merge(earlier: &mut Student, later: &Student) {
    // The longer spelling still has its leading zeros.
    if later.sis_login_id.len() > earlier.sis_login_id.len() {
        earlier.sis_login_id.clone_from(&later.sis_login_id);
    }
    if earlier.section.is_empty() {
        earlier.section.clone_from(&later.section);
    } else if !later.section.is_empty()
        && earlier.section.len() < 1000
        && !earlier.is_in(&later.section)
    {
        earlier.section += &format!(" and {}", later.section);
    }
}

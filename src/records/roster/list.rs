//! Reads a list that was typed, or pasted from a mail or a document.

use super::entry::{Choices, Entry, Roster};
use super::error::{Fault, RosterError};
use super::markup::{numbered, without_bullet};
use super::people::{self, Person};
use super::shape::{Shape, Top, is_label, is_short_login, is_total};
use super::words::{Kind, LOGINS, NAMES, Words};
use crate::records::sheet::{MAX_COLUMNS, MAX_NAME, MAX_ROWS, MAX_TITLE_ROWS, SheetError, tidy};
use crate::records::student::Student;

struct Line {
    number: usize,
    original: String,
    /// Without its bullet or number, and without a label such as `To:`.
    text: String,
    /// Whether it had a label, or ended in a separator. A row of a table does neither.
    is_prose: bool,
}

/// Returns false, and adds nothing, if the text is not a list.
pub fn read(text: &str, choices: &Choices, roster: &mut Roster) -> Result<bool, RosterError> {
    let mut found = Roster::default();
    let mut lines = lines(text, &mut found)?;
    let wants_table = !choices.names.is_empty()
        || choices.login.as_ref().is_some_and(|login| login != "1" && login.parse::<u32>().is_ok());
    let Some(has_heading) = take_heading(&mut lines, choices, &mut found)?.filter(|_| !wants_table)
    else {
        return Ok(false);
    };

    let mut counts = Vec::new();
    for line in &lines {
        let Some(people) = people::on(&line.text) else {
            // Under a heading for logins, the fault is in this line and not in the file's kind.
            if has_heading && choices.login.is_none() && !line.text.contains([',', ';', '\t']) {
                return Err(RosterError::Line(line.number, Fault::Spaced(line.text.clone())));
            }
            return Ok(false);
        };
        if people.len() > MAX_COLUMNS {
            return Err(SheetError::TooManyColumns(line.number).into());
        } else if found.entries.len() + people.len() > MAX_ROWS {
            return Err(SheetError::TooManyRows.into());
        }
        if !line.is_prose && people.iter().all(|person| person.name.is_empty()) {
            counts.push(people.len());
        }
        let alias = Some(&line.original)
            .filter(|original| people.len() == 1 && **original != people[0].login);
        for Person { name, login } in people {
            let student = Student { name, sis_login_id: login, ..Student::default() };
            found.entries.push(Entry {
                line: line.number,
                student,
                aliases: Vec::from_iter(alias.cloned()),
            });
        }
    }
    if is_table(&counts, &found.entries, choices) {
        return Ok(false);
    }
    roster.notes.push("found no columns, so read it as a list".into());
    roster.notes.append(&mut found.notes);
    roster.entries = found.entries;
    Ok(true)
}

/// Lines of several logins may be rows, such as `mquill,lab1`. Only addresses, in lines of uneven
/// length, are safely a list.
fn is_table(counts: &[usize], entries: &[Entry], choices: &Choices) -> bool {
    let has_several = counts.iter().any(|&count| count > 1);
    let are_addresses =
        entries.iter().all(|entry| Shape::of(entry.student.login()) == Shape::Address);
    let is_uneven =
        counts.iter().any(|&count| count != counts[0]) && counts.iter().any(|&count| count > 2);
    has_several && (choices.login.is_some() || counts.len() > 1 && !(are_addresses && is_uneven))
}

/// The lines that may name people. Labels and totals are left out here.
fn lines(text: &str, roster: &mut Roster) -> Result<Vec<Line>, RosterError> {
    let mut given = Vec::new();
    for (number, line) in (1..).zip(text.split('\n')).filter(|(_, line)| !line.is_empty()) {
        if line.bytes().filter(|byte| b",;\t|".contains(byte)).count() >= MAX_COLUMNS {
            return Err(SheetError::TooManyColumns(number).into());
        } else if line.len() > MAX_COLUMNS * 100
            || line
                .split([',', ';', '\t', '|', ' ', '，', '、'])
                .any(|word| word.len() > 4 * MAX_NAME && !line.contains([',', ';', '\t', '|']))
        {
            return Err(RosterError::Line(number, Fault::TooLong));
        } else if given.len() > MAX_ROWS + MAX_TITLE_ROWS {
            return Err(SheetError::TooManyRows.into());
        }
        // A tab separates cells, which tidying would hide.
        let line = tidy(&line.replace('\t', ";")).trim_start_matches([',', ';', ' ']).to_owned();
        if line.contains(|c| !",;|\" ".contains(c)) {
            given.push((number, line));
        }
    }
    // `1.ada` could be a login, so such numbers count only if they count up.
    let numbers: Vec<u32> = given.iter().filter_map(|(_, line)| Some(numbered(line)?.0)).collect();
    let counts_up = numbers.len() > 1
        && numbers[0] <= 1
        && numbers
            .windows(2)
            .all(|pair| pair[1] == 1 || pair[1] > pair[0] && pair[1] - pair[0] < 5);

    let mut lines = Vec::new();
    for (number, original) in given {
        let item =
            numbered(&original).filter(|_| counts_up).map_or(original.as_str(), |(_, item)| item);
        let bulleted = item.replacen(';', "\t", 1);
        let item = item[item.len() - without_bullet(&bulleted).len()..].trim_start_matches(';');
        let text = item.trim_end_matches([',', ';', '|', ' ']);
        let (label, listed) = text.split_once([':', '：']).unwrap_or_default();
        let label = Words::of(label);
        let introduces = label.is(&[Kind::Recipients])
            || label.is_heading()
            || label.starts_with(&[Kind::Group]);
        let is_alone = !text.contains([',', ';']);
        if text.is_empty() {
            continue;
        } else if is_total(text.split([',', ';']).next().unwrap_or_default())
            && !(introduces && listed.contains(char::is_alphabetic))
        {
            roster.leave_out(number, text, "a total");
        } else if has_left(text) && is_alone {
            roster.leave_out(number, text, "as it says that they have left");
        } else if introduces && !listed.trim().is_empty() {
            lines.push(Line { number, text: listed.trim().into(), is_prose: true, original });
        } else if label.is(&[Kind::About])
            || is_label(text.trim_matches(['*', '"'])) && (is_alone || text.ends_with(':'))
        {
            roster.leave_out(number, text, "a label");
        } else {
            let is_prose = item.ends_with([',', ';']) && item.contains(", ")
                || item.contains("; ") && item.ends_with(';');
            lines.push(Line { number, text: text.into(), is_prose, original });
        }
    }
    Ok(lines)
}

/// `bfenn (dropped)`, or `bfenn - withdrawn`.
fn has_left(text: &str) -> bool {
    let remark = text.rsplit_once(['(', '[']).or(text.rsplit_once(" - "));
    remark.is_some_and(|(_, remark)| Words::of(remark).is(&[Kind::Withdrawn]))
}

/// Takes off the heading and any titles above it. Returns whether a heading says that these are
/// logins, or None if it says that they are names.
fn take_heading(
    lines: &mut Vec<Line>,
    choices: &Choices,
    roster: &mut Roster,
) -> Result<Option<bool>, RosterError> {
    let heading = |line: &Line| line.text.trim_matches(['"', '*']).to_owned();
    let is_chosen = |line: &Line| {
        choices.login.as_ref().is_some_and(|login| {
            login.parse::<u32>().is_err()
                && tidy(login).to_lowercase() == heading(line).to_lowercase()
        })
    };
    let top = &lines[..lines.len().min(MAX_TITLE_ROWS)];
    let says = |kinds| {
        move |line: &Line| {
            !line.text.contains('@')
                && !is_short_login(&line.text)
                && Words::of(&line.text).is(kinds)
        }
    };
    if let Some(at) = top.iter().position(is_chosen).or(top.iter().position(says(LOGINS))) {
        let header = lines[at].number;
        let is_title = |line: &Line| {
            matches!(Shape::of(&line.text), Shape::Word | Shape::Spaced)
                || line.text.starts_with(char::is_uppercase)
        };
        if let Some(line) = lines[..at].iter().find(|line| !is_title(line)) {
            return Err(RosterError::Line(line.number, Fault::AboveHeader(header)));
        }
        let repeated = lines[at].text.clone();
        lines.drain(..=at).for_each(|line| roster.leave_out(line.number, &line.text, "a heading"));
        lines.retain(|line| line.text != repeated);
        return Ok(Some(true));
    }
    if choices.login.as_ref().is_some_and(|login| login.parse::<u32>().is_err()) {
        return Ok(None);
    }

    // A title may stand above a heading.
    for _ in 0..3 {
        let Some((first, rest)) = lines.split_first() else { break };
        let login =
            |line: &Line| people::on(&line.text).and_then(|people| people.into_iter().next());
        if login(first).is_some_and(|person| person.login != heading(first)) {
            break;
        }
        let below: Vec<String> =
            rest.iter().take(100).filter_map(login).map(|person| person.login).collect();
        let are_names = below.iter().all(|login| Shape::of(login) == Shape::Word);
        match Top::of(&heading(first), below.iter()) {
            _ if below.is_empty() && !rest.is_empty() => return Ok(None),
            Top::Heading
                if says(NAMES)(first)
                    && are_names
                    && choices.login.is_none()
                    && !rest.is_empty() =>
            {
                return Ok(None);
            }
            Top::PerhapsHeading if choices.login.is_none() => {
                return Err(RosterError::Line(first.number, Fault::PerhapsHeading(heading(first))));
            }
            Top::Login => break,
            Top::Heading | Top::PerhapsHeading => {
                roster.leave_out(first.number, &first.text, "a heading")
            }
        }
        lines.remove(0);
    }
    Ok(Some(false))
}

//! Reads a list that was typed, or pasted from a mail or a document.

mod lines;
mod people;

use super::cell::{Shape, Top, is_short_login};
use super::entry::{Choices, Omission, Roster};
use super::error::{Fault, RosterError};
use super::words::{LOGINS, NAMES, Words};
use crate::lms::sheet::{MAX_COLUMNS, MAX_ROWS, MAX_TITLE_ROWS, SheetError, tidy};
use crate::records::RosterEntry;
use lines::Line;

/// What the first lines say that the others are.
#[derive(PartialEq, Eq)]
enum Heading {
    Logins,
    /// Names, or something else that needs the options for a table.
    NotLogins,
    Nothing,
}

/// None if the text is not a list.
pub fn read(text: &str, choices: &Choices) -> Result<Option<Roster>, RosterError> {
    let mut roster = Roster::new(choices);
    roster.notes.push("found no columns, so read it as a list".into());
    let mut lines = lines::of(text, &mut roster)?;
    let wants_table = !choices.names.is_empty()
        || choices.login.as_ref().is_some_and(|login| login != "1" && login.parse::<u32>().is_ok());
    let heading = take_heading(&mut lines, choices, &mut roster)?;
    if wants_table || heading == Heading::NotLogins {
        return Ok(None);
    }

    let mut counts = Vec::new();
    for line in &lines {
        let Some(people) = people::on(&line.text) else {
            // Under a heading or among logins, the fault is in this line and not in the file's kind.
            let logins = lines.iter().take(100).filter(|line| !line.text.contains(' ')).count();
            if (heading == Heading::Logins || logins * 2 > lines.len().min(100))
                && choices.login.is_none()
                && !line.text.contains([',', ';'])
            {
                return Err(RosterError::Line(line.number, Fault::Spaced(line.text.clone())));
            }
            return Ok(None);
        };
        if people.len() > MAX_COLUMNS {
            return Err(SheetError::TooManyColumns(line.number).into());
        } else if roster.entries.len() + people.len() > MAX_ROWS {
            return Err(SheetError::TooManyRows.into());
        }
        if !line.is_prose && people.iter().all(|person| person.name.is_empty()) {
            counts.push(people.len());
        }
        let alias = Some(&line.original)
            .filter(|original| people.len() == 1 && **original != people[0].login());
        let entry = |student| RosterEntry {
            line: line.number,
            student,
            aliases: Vec::from_iter(alias.cloned()),
        };
        roster.entries.extend(people.into_iter().map(entry));
    }
    Ok((!is_table(&counts, &roster.entries, choices)).then_some(roster))
}

/// Lines of several logins may be rows, such as `mquill,lab1`. Only addresses, in lines of uneven
/// length, are safely a list.
fn is_table(counts: &[usize], entries: &[RosterEntry], choices: &Choices) -> bool {
    let has_several = counts.iter().any(|&count| count > 1);
    let are_addresses =
        entries.iter().all(|entry| Shape::of(entry.student.login()) == Shape::Address);
    let is_uneven =
        counts.iter().any(|&count| count != counts[0]) && counts.iter().any(|&count| count > 2);
    has_several && (choices.login.is_some() || counts.len() > 1 && !(are_addresses && is_uneven))
}

/// Takes off the heading and any titles above it.
fn take_heading(
    lines: &mut Vec<Line>,
    choices: &Choices,
    roster: &mut Roster,
) -> Result<Heading, RosterError> {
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
        for line in lines.drain(..=at) {
            roster.leave_out(line.number, &line.text, Omission::Heading);
        }
        lines.retain(|line| line.text != repeated);
        return Ok(Heading::Logins);
    }
    if choices.login.as_ref().is_some_and(|login| login.parse::<u32>().is_err()) {
        return Ok(Heading::NotLogins);
    }

    // A title may stand above a heading.
    for _ in 0..3 {
        let Some((first, rest)) = lines.split_first() else { break };
        let login =
            |line: &Line| people::on(&line.text).and_then(|people| people.into_iter().next());
        if login(first).is_some_and(|person| person.login() != heading(first)) {
            break;
        }
        let below: Vec<String> =
            rest.iter().take(100).filter_map(login).map(|person| person.sis_login_id).collect();
        let are_names = below.iter().all(|login| Shape::of(login) == Shape::Word);
        match Top::of(&heading(first), below.iter()) {
            _ if below.is_empty() && !rest.is_empty() => return Ok(Heading::NotLogins),
            Top::Heading
                if says(NAMES)(first)
                    && are_names
                    && choices.login.is_none()
                    && !rest.is_empty() =>
            {
                return Ok(Heading::NotLogins);
            }
            _ if choices.keep.contains(&first.number) => break,
            Top::PerhapsHeading if choices.login.is_none() => {
                return Err(RosterError::Line(first.number, Fault::PerhapsHeading(heading(first))));
            }
            Top::Login => break,
            Top::Heading | Top::PerhapsHeading => {
                roster.leave_out(first.number, &first.text, Omission::Title);
            }
        }
        lines.remove(0);
    }
    Ok(Heading::Nothing)
}

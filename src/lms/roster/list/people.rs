//! The people on one line of a pasted list.

use crate::lms::roster::cell::{Shape, is_name};
use crate::records::{Student, is_address};

const SEPARATORS: [char; 6] = [',', ';', '，', '；', '、', '|'];
const QUOTES: [char; 7] = ['"', '\'', '“', '”', '‘', '’', '`'];

fn student(name: &str, login: &str) -> Student {
    let name = name
        .trim_matches(|c: char| c.is_whitespace() || SEPARATORS.contains(&c) || "-–—:".contains(c));
    let name = unquoted(unquoted(name.strip_prefix("and ").unwrap_or(name))).replace("\\\"", "\"");
    let login = login.trim().trim_start_matches("mailto:");
    // A mail program repeats the address where it knows no name.
    let name = if name == login { String::new() } else { name };
    Student { name, sis_login_id: login.into(), ..Student::default() }
}

fn unquoted(text: &str) -> &str {
    let inside = text.strip_prefix(QUOTES).and_then(|text| text.strip_suffix(QUOTES));
    inside.or_else(|| text.strip_prefix("**")?.strip_suffix("**")).unwrap_or(text).trim()
}

/// None if the line is not people and nothing else. It may then be a row of a table.
pub fn on(line: &str) -> Option<Vec<Student>> {
    let line = line.trim_matches(|c: char| c.is_whitespace() || SEPARATORS.contains(&c));
    bracketed(line).or_else(|| bare(line)).or_else(|| Some(vec![beside_name(line)?]))
}

/// `Quill, Mira <mquill@example.edu>; tbrandt@example.edu`, or `Mira Quill (mquill)`.
fn bracketed(line: &str) -> Option<Vec<Student>> {
    let pairs = [('<', '>'), ('(', ')'), ('[', ']'), ('（', '）')];
    let (open, close) = pairs.into_iter().find(|&(open, _)| line.contains(open))?;
    let (mut people, mut rest) = (Vec::new(), line);
    while let Some((before, after)) = rest.split_once(open) {
        let (inside, after) = after.split_once(close)?;
        // Addresses that have no name come before the next name.
        let mut name = before.trim_start_matches(|c| c == ' ' || SEPARATORS.contains(&c));
        while let Some((first, others)) =
            name.split_once(SEPARATORS).filter(|(first, _)| is_address(first.trim()))
        {
            people.push(student("", first));
            name = others;
        }
        let (mut person, reversed) = (student(name, inside), student(inside, name));
        // A Markdown link has brackets of its own.
        person.name = person.name.trim_start_matches('[').trim_end_matches(']').into();
        if person.name == person.login() {
            person.name.clear();
        }
        let is_login = |cell: &str| {
            !cell.is_empty() && !matches!(Shape::of(cell), Shape::Word | Shape::Spaced)
        };
        people.push(match () {
            () if is_address(person.login()) && !person.name.contains('@') => person,
            () if is_login(person.login())
                && is_name(&person.name)
                && Shape::of(&person.name) != Shape::MixedCase =>
            {
                person
            }
            () if is_login(reversed.login()) && is_name(inside) && inside.contains(' ') => reversed,
            () => return None,
        });
        rest = after;
    }
    let rest = rest.trim_matches(|c| " .".contains(c) || SEPARATORS.contains(&c));
    let others = if rest.is_empty() { Vec::new() } else { bare(rest)? };
    others
        .iter()
        .all(|other| is_address(other.login()))
        .then(|| people.into_iter().chain(others).collect())
}

/// `mquill`, `mquill, tbrandt and oyarrow`, or addresses or ids between spaces.
fn bare(line: &str) -> Option<Vec<Student>> {
    let is_several = line.contains(SEPARATORS);
    let line = if is_several {
        line.trim_end_matches(['.', '。']).replace(" and ", ",")
    } else {
        line.into()
    };
    let mut logins = Vec::new();
    for part in line.split(SEPARATORS).map(|part| unquoted(part.trim())) {
        let words = part.split_whitespace();
        let shapes: Vec<Shape> = words.clone().map(Shape::of).collect();
        if shapes.len() > 1 && !shapes.iter().all(|&shape| shape.is_id() && shape == shapes[0]) {
            return None;
        }
        logins.extend(words);
    }
    // A name or a score beside a login makes a row of a table.
    let kind = |login: &&str| match Shape::of(login) {
        Shape::WithDigits | Shape::MixedCase => Shape::Lowercase,
        shape => shape,
    };
    let first = kind(logins.first()?);
    let is_list = logins.len() == 1
        || first != Shape::Word && logins.iter().all(|login| kind(login) == first);
    is_list.then(|| logins.iter().map(|login| student("", login)).collect())
}

/// `Mira Quill mquill@example.edu`, or `Mira Quill - mquill`, either way round.
fn beside_name(line: &str) -> Option<Student> {
    let at_mark = [" - ", " – ", " — ", ": ", "："].iter().find_map(|mark| line.split_once(mark));
    let beside_address = [line.rsplit_once(' '), line.split_once(' ')].into_iter().flatten();
    let splits = at_mark
        .into_iter()
        .chain(beside_address.filter(|(one, other)| is_address(one) || is_address(other)));
    let is_person = |&(name, login): &(&str, &str)| {
        let is_full_name = name.trim().contains(' ') || !name.is_ascii() || is_address(login);
        is_name(name)
            && is_full_name
            && !name.contains([';', '|'])
            && name.matches(',').count() <= 1
            && !name.trim_end().ends_with(',')
            && !matches!(Shape::of(login.trim()), Shape::Word | Shape::Spaced)
    };
    let (name, login) =
        splits.flat_map(|(one, other)| [(one, other), (other, one)]).find(is_person)?;
    Some(student(name, login))
}

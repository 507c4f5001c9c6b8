//! What must hold for any roster or gradebook.

use std::collections::HashSet;

use super::assert_harmless;
use super::xlsx::xlsx;
use crate::course::Mark;
use crate::lms::Interface;
use crate::lms::gradebook::{FillOptions, Remark, fill};
use crate::lms::roster::{Choices, Header, RosterError, RosterFile};
use crate::lms::sheet::Table;
use crate::records::{ClassReport, Student, StudentMarks};

/// Reads any roster, with no choices and with some. Each student must have a login of their own,
/// every row must be accounted for, and no cell or message may disturb a terminal.
pub fn roster(bytes: &[u8]) {
    let chosen = Choices {
        header: Some(Header::None),
        login: Some("2".into()),
        names: Some("1".into()),
        skip: [1].into(),
        keep: [2, 3].into(),
        ..Choices::default()
    };
    for choices in [Choices::default(), chosen] {
        if let Err(error) = check_roster(bytes, &choices) {
            assert_harmless(&error.explain(Interface::CommandLine));
        }
    }
}

/// Reads a roster by these choices, and asserts what [`roster`] promises unless it is refused.
fn check_roster(bytes: &[u8], choices: &Choices) -> Result<(), RosterError> {
    let file = RosterFile::open(bytes, choices)?;
    let roster = file.students(choices)?;
    assert_harmless(&roster.layout);
    for note in &roster.notes {
        assert_harmless(note);
    }
    for row in &roster.left_out {
        assert_harmless(&row.to_string());
    }

    let mut logins = HashSet::new();
    for student in roster.entries.iter().map(|entry| &entry.student) {
        assert!(!student.login().is_empty() && logins.insert(student.login().to_lowercase()));
        let cells = [student.login(), &student.name, &student.sections.concat()].concat();
        assert!(!cells.contains(char::is_control));
    }

    let mut lines: HashSet<usize> = roster.left_out.iter().map(|row| row.line).collect();
    lines.extend(roster.entries.iter().flat_map(|entry| &entry.lines));
    if let Some(index) = file.layout.header {
        lines.insert(file.table.rows[index].line);
    }
    for row in Table::read(bytes, None).unwrap().rows {
        assert!(lines.contains(&row.line), "line {} is lost", row.line);
    }
    Ok(())
}

/// Does what [`roster`] does, for a workbook with these rows of XML. The zip is made here, as a
/// fuzzer would seldom get past its checksums.
pub fn workbook(rows: &[u8]) {
    roster(&xlsx(&[rows]));
}

/// Fills any export for a class of three. No message may disturb a terminal, and the file may have
/// no more grades than the class has students.
pub fn gradebook(bytes: &[u8]) {
    let class = [("ashale", "0071"), ("bfenn", "0072"), ("cmoss", "")].map(|(login, id)| {
        let student =
            Student { sis_login_id: login.into(), sis_user_id: id.into(), ..Student::default() };
        StudentMarks::sample(student, [Mark::Lesson(1)].into_iter())
    });
    let report = ClassReport { everybody: class.into(), ..ClassReport::default() };
    for points in [None, Some(10.0)] {
        let options = FillOptions { title: "Nim lab".into(), points, ..FillOptions::default() };
        match fill(bytes, &options, &report) {
            Ok(filled) => {
                for remark in filled.remarks {
                    assert_harmless(&remark.to_string());
                    if let Remark::Total { grades, .. } = remark {
                        assert!(grades <= report.everybody.len());
                    }
                }
            }
            Err(error) => assert_harmless(&error.to_string()),
        }
    }
}

#[test]
fn the_seeds_hold_with_pieces_of_one_put_into_another() {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    let mut dice = crate::game::Dice::seed_from_u64(0);
    let readers =
        [("roster", roster as fn(&[u8])), ("workbook", workbook), ("gradebook", gradebook)];
    for (name, holds) in readers {
        let seeds = super::seeds(name);
        for _ in 0..200 {
            let mut bytes = seeds.choose(&mut dice).unwrap().clone();
            for _ in 0..3 {
                let other = seeds.choose(&mut dice).unwrap();
                let piece_start = dice.random_range(0..other.len());
                let piece = other[piece_start..].iter().take(dice.random_range(0..8));
                let start = dice.random_range(0..=bytes.len());
                let end = bytes.len().min(start + dice.random_range(0..8));
                bytes.splice(start..end, piece.copied());
            }
            holds(&bytes);
        }
    }
}

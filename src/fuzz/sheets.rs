//! What must hold for any roster or gradebook.

use std::collections::HashSet;
use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::is_harmless;
use crate::course::Mark;
use crate::lms::Interface;
use crate::lms::gradebook::{FillOptions, Remark, fill};
use crate::lms::roster::{Choices, Header, RosterFile};
use crate::lms::sheet::Table;
use crate::records::{ClassReport, Student, StudentMarks};

/// Each student has a login of their own, every row is accounted for, and no cell or message could
/// disturb a terminal.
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
        let read =
            RosterFile::open(bytes, &choices).and_then(|file| Ok((file.students(&choices)?, file)));
        let (roster, file) = match read {
            Ok(both) => both,
            Err(error) => {
                is_harmless(&error.explain(Interface::CommandLine));
                continue;
            }
        };
        is_harmless(&roster.layout);
        roster.notes.iter().for_each(|note| is_harmless(note));
        roster.left_out.iter().for_each(|row| is_harmless(&row.to_string()));
        let mut logins = HashSet::new();
        for student in roster.entries.iter().map(|entry| &entry.student) {
            assert!(!student.login().is_empty() && logins.insert(student.login().to_lowercase()));
            let cells = [student.login(), &student.name, &student.sections.concat()].concat();
            assert!(!cells.contains(char::is_control));
        }

        let mut lines: HashSet<usize> = roster.left_out.iter().map(|row| row.line).collect();
        lines.extend(roster.entries.iter().flat_map(|entry| &entry.lines));
        lines.extend(file.layout.header.map(|index| file.table.rows[index].line));
        for row in Table::read(bytes, None).unwrap().rows {
            assert!(lines.contains(&row.line), "line {} is lost", row.line);
        }
    }
}

/// The same for a workbook with these rows. A fuzzer would seldom get past a zip's checksums.
pub fn workbook(rows: &[u8]) {
    roster(&xlsx(&[rows]));
}

/// A workbook with a sheet for each piece of XML rows. Its style 1 shows a number as `000000`, and
/// its style 2 with an S before that.
pub(crate) fn xlsx(sheets: &[&[u8]]) -> Vec<u8> {
    let each = |line: fn(usize) -> String| String::from_iter((0..sheets.len()).map(line));
    let names = each(|n| format!(r#"<sheet name="Sheet{n}" r:id="s{n}"/>"#));
    let links = each(|n| {
        format!(
            r#"<Relationship Id="s{n}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet" Target="worksheets/{n}.xml"/>"#
        )
    });
    let root = r#"<Relationship Id="r" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/>"#;
    let styles = r#"<numFmts><numFmt numFmtId="164" formatCode="000000"/>
        <numFmt numFmtId="165" formatCode="&quot;S&quot;000000"/></numFmts>
        <cellXfs><xf numFmtId="0"/><xf numFmtId="164" applyNumberFormat="1"/>
        <xf numFmtId="165" applyNumberFormat="1"/></cellXfs>"#;

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut part = |name: &str, tags: &[&str], inside: &[u8]| {
        let method = if inside.len() > 100_000 {
            CompressionMethod::Deflated
        } else {
            CompressionMethod::Stored
        };
        zip.start_file(name, SimpleFileOptions::default().compression_method(method)).unwrap();
        tags.iter().for_each(|tag| write!(zip, "<{tag}>").unwrap());
        zip.write_all(inside).unwrap();
        tags.iter().rev().for_each(|tag| write!(zip, "</{tag}>").unwrap());
    };
    part("_rels/.rels", &["Relationships"], root.as_bytes());
    part("xl/workbook.xml", &["workbook", "sheets"], names.as_bytes());
    part("xl/_rels/workbook.xml.rels", &["Relationships"], links.as_bytes());
    part("xl/styles.xml", &["styleSheet"], styles.as_bytes());
    part("xl/sharedStrings.xml", &["sst", "si", "t"], b"login");
    for (n, rows) in sheets.iter().enumerate() {
        part(&format!("xl/worksheets/{n}.xml"), &["worksheet", "sheetData"], rows);
    }
    zip.finish().unwrap().into_inner()
}

/// No message could disturb a terminal, and no student gets two grades.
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
                    is_harmless(&remark.to_string());
                    if let Remark::Total { grades, .. } = remark {
                        assert!(grades <= report.everybody.len());
                    }
                }
            }
            Err(error) => is_harmless(&error.to_string()),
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
                let piece =
                    other[dice.random_range(0..other.len())..].iter().take(dice.random_range(0..8));
                let start = dice.random_range(0..=bytes.len());
                let end = bytes.len().min(start + dice.random_range(0..8));
                bytes.splice(start..end, piece.copied());
            }
            holds(&bytes);
        }
    }
}

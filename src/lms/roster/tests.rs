//! Rosters as instructors save, paste and damage them.

use csv::QuoteStyle::{Always, Necessary};
use csv::WriterBuilder;
use encoding_rs::*;
use proptest::prelude::*;

use super::{Choices, Roster};
use crate::fuzz::xlsx::xlsx;
use crate::lms::Interface;
use crate::records::Student;
use crate::unicode::encoding_named;

const CANVAS: &str = include_str!("../../../tests/data/canvas-export.csv");
const PLAIN: &str = include_str!("../../../tests/data/plain.csv");

/// Reads a roster with no choices made.
fn read(bytes: &[u8]) -> Result<Roster, String> {
    read_with(bytes, &Choices::default())
}

/// Reads a roster, and adds the rows that were left out to its notes, as the command line does.
fn read_with(bytes: &[u8], choices: &Choices) -> Result<Roster, String> {
    let mut roster =
        super::read(bytes, choices).map_err(|error| error.explain(Interface::CommandLine))?;
    roster.notes.extend(roster.left_out.iter().map(ToString::to_string));
    Ok(roster)
}

/// Returns a line for each student of a roster, with their cells separated by bars.
#[track_caller]
fn class(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let cells = |Student { name, canvas_id, sis_user_id, sis_login_id, sections }| {
        [name, canvas_id, sis_user_id, sis_login_id, sections.join("+")].join("|")
    };
    let roster = read(bytes.as_ref());
    let roster =
        roster.unwrap_or_else(|error| panic!("{error}\n{}", bytes.as_ref().escape_ascii()));
    roster.entries.into_iter().map(|entry| cells(entry.student)).collect()
}

/// Asserts that a roster is refused, with a message that begins with `start`.
#[track_caller]
fn refused(bytes: impl AsRef<[u8]>, start: &str) {
    let message = read(bytes.as_ref()).expect_err("it was accepted");
    assert!(message.starts_with(start), "{message}");
}

/// Encodes a text as UTF-16, in the byte order that `unit` gives.
fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

#[test]
fn a_canvas_export_gives_its_students_and_lists_its_own_rows() {
    let expected = [
        "Sample, Zoë|5101|004417|zsample|Lab A",
        "O'Example, Renée|5102|004418|ROExample|Lab A",
        "예시, 민준|5103|004419|m.yesi@example.edu|Lab B",
    ];
    assert_eq!(class(CANVAS), expected);
    let left_out = read(CANVAS.as_bytes()).unwrap().left_out;
    assert_eq!(left_out.iter().map(|row| row.line).collect::<Vec<_>>(), [2, 3, 7]);
    assert_eq!(class("Student,ID,Section\nMögliche Punkte,,\nA,1,B\n"), ["A|1|||B"]);
    assert_eq!(class("Student,ID,Section,login\nA,20260017,B,a\n"), ["A|||a|B"]);
    assert_eq!(class("name,login\nTest Student,ts\n").len(), 1);
    assert_eq!(class("Student,ID,SIS Login ID\n\"Student, Test\",1,tstudent\n").len(), 1);
}

#[test]
fn however_a_roster_is_saved_it_gives_the_same_students() {
    for original in [CANVAS.trim_start_matches('\u{feff}').replace('\r', ""), PLAIN.into()] {
        let parted = |separator: &str| {
            original.replace(", ", "\0").replace(',', separator).replace('\0', ", ")
        };
        let (header, rows) = original.split_once('\n').unwrap();
        let texts = [
            parted(";"),
            parted("\t"),
            parted("|"),
            parted("，"),
            parted(" ,\u{a0}").replace('\n', " \n "),
            format!("sep=;\n{}", parted(";")),
            format!("CS 101, Fall term\n\n\"Lab\" roster,,,\n{original}"),
            format!("{}\n{rows}", header.to_uppercase().replace(' ', "_")),
            format!("{header}\n{original}"),
            format!("{header}\n{}", rows.replace('\n', ",\n")),
            original.replace('\n', "\r"),
            original.replace('\n', "\r\r\n,,\n"),
            original.replace('ë', "e\u{308}\u{200b}"),
            original.trim_end().into(),
        ];
        let marked = format!("\u{feff}{}", parted("\t"));
        let encoded = [utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes)];
        for bytes in texts.map(String::into_bytes).iter().chain(&encoded) {
            assert_eq!(class(bytes), class(&original), "{}", String::from_utf8_lossy(bytes));
        }
    }
}

#[test]
fn nothing_inside_a_cell_changes_how_the_file_is_read() {
    let notes = [
        "```",
        "```py\nprint(1)\n```",
        "| name | login | email | section |\n|---|---|---|---|\n| Eve | eve | e | A |",
        "x|name|login|email|section",
        "x;name;login;email;section",
        "<html>\n<b>bold</b>",
        "---\n\nDropped:\nTotal: 3",
        "To: Eve <eve@example.edu>",
        "say \"hi\",\n\"bye\"",
        "好，好；好",
        "ID",
    ];
    let expected = ["Ann Li|||ali@example.edu|", "Bo Wu|||bwu@example.edu|"];
    for note in notes {
        for separator in [b',', b';', b'\t'] {
            for (title, turn, style) in
                [("", 0, Necessary), ("", 1, Necessary), ("CS 101\n", 1, Always)]
            {
                let mut file = WriterBuilder::new();
                let mut file =
                    file.delimiter(separator).quote_style(style).from_writer(Vec::from(title));
                let students =
                    [["Ann Li", "ali@example.edu", note], ["Bo Wu", "bwu@example.edu", "x"]];
                for mut row in [["Name", "Email", "Notes"], students[0], students[1]] {
                    row.rotate_right(turn);
                    file.write_record(row).unwrap();
                }
                let file = String::from_utf8(file.into_inner().unwrap()).unwrap();
                assert_eq!(class(&file), expected, "{file}");
            }
        }
    }
}

#[test]
fn what_could_be_misread_is_refused_with_its_line() {
    refused("name,login\nA,ada\nB,ADA\n", "line 3: \"ADA\" is in line 2 too");
    refused("Student,ID,SIS Login ID\nA,1,a\nB,1,b\n", "line 3: \"1\" is in line 2 too");
    refused("name,login\nLi, A,ali\n", "line 2: the cells do not line up");
    refused("name,login,notes\nLi, A,ali,\nWu, B,bwu,\n", "line 2: the cells do not line up");
    refused("name   login   section\nA Li           B\n", "line 2: the cells do not line up");
    refused("login,notes,more\na,\"open\nb\n", "line 2: a quotation mark");
    refused("login,notes\na,\"open\nb,x\nc,\"closed\"\n", "line 2: a quotation mark");
    refused("name,login,section\nBo,bo,\"\nCy,cy,\"\nDi,di,B\n", "line 2: a quotation mark");
    refused("name,login\n\"A Li,ali\nBo,bo\nCy Wu\",cwu\n", "line 2: a quotation mark");
    refused("ada\n\"bo\ncy\n", "line 2: a quotation mark");
    refused("login,notes\na,\"x\ny\"\n\n=z,\n", "line 5: a spreadsheet would run");
    refused("name,login\nA,not yet assigned\n", "line 2: \"not yet assigned\" has a space");
    refused("name,login,Login\nA,a,b\n", "it is not clear");
    refused("name\nAda Li\n", "line 2: \"Ada Li\" has a space");
    refused("Student,ID,SIS User ID\nA,1,@x\n", "line 2: a spreadsheet would run");
    refused("login\n1.23457E+11\n", "line 2: \"1.23457E+11\" is not a login");
    refused("name,login\nA\x1b[2J,a\n", "line 2: \"A\\u{1b}[2J\" holds a control");
}

#[test]
fn a_whole_class_may_stand_in_one_line() {
    for separator in [" ", ", ", "; ", "、"] {
        let addresses: Vec<String> =
            (0..1000).map(|number| format!("s{number}@example.edu")).collect();
        assert_eq!(class(addresses.join(separator)).len(), 1000);
    }
}

/// Reads the options that follow the title of a case.
fn choices_in(title: &str) -> Choices {
    let option = |name| Some(title.split_once(name)?.1.split(' ').next()?.to_owned());
    let lines = |name| {
        let lines = option(name).unwrap_or_default();
        lines.split_terminator(',').map(|line| line.parse().unwrap()).collect()
    };
    Choices {
        encoding: None,
        header: option("--header ").map(|header| header.parse().unwrap()),
        login: option("--login "),
        names: option("--name "),
        section: option("--section "),
        skip: lines("--skip "),
        keep: lines("--keep "),
    }
}

#[test]
fn every_roster_in_the_file_of_cases_is_read_or_refused_as_it_says() {
    let mut wrong = Vec::new();
    for case in include_str!("../../../tests/data/rosters.txt").split("\n=== ").skip(1) {
        let (title, rest) = case.split_once('\n').unwrap();
        let mut parts = rest.trim_end().split("\n--> ");
        let text = parts.next().unwrap().replace("\\t", "\t");
        let got = read_with(text.as_bytes(), &choices_in(title)).map(|roster| {
            let students = roster.entries.iter().map(|entry| {
                let Student { name, sections, .. } = &entry.student;
                let sections: String =
                    sections.iter().map(|section| format!(" [{section}]")).collect();
                format!("{name}={}{sections}", entry.student.login())
            });
            (students.collect::<Vec<_>>().join(" | "), roster.notes.join("\n"))
        });
        let holds = |expected: &str| match (expected.split_once(": "), &got) {
            (Some(("refused", part)), Err(message)) => message.contains(part),
            (Some(("note", part)), Ok((_, notes))) => notes.contains(part),
            (_, got) => got.as_ref().is_ok_and(|(students, _)| students == expected),
        };
        if !parts.all(holds) {
            wrong.push(format!("{title}: {got:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// Lines of rosters, good and bad. `#` stands for the line's number, and `~` for the separator.
const LINES: [&str; 22] = [
    "name~login~status",
    "login",
    "CS 101~ Fall",
    "Ada Li~ada#~",
    "\"Wu, Bo\"~bo#~enrolled",
    "Cy Oh~cy#~dropped",
    "Di Ng~~",
    "Total~#",
    "Ed Po~ed#~\"a note",
    "Fay Yu~fay#~ends\"",
    "~~",
    "",
    "gus#",
    "- hal#",
    "#. ivy#",
    "이서연#",
    "Madonna#",
    "jo#@example.edu",
    "To: Kim <kim#@example.edu>; lee#@example.edu",
    "Subject: Lab #",
    "|---|---|",
    "Summa~#00~Baja",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_line_is_a_student_or_the_header_or_is_listed(
        kinds in prop::collection::vec(prop::sample::select(&LINES[..]), 1..7),
        first in prop::sample::select(&LINES[..3]),
        separator in prop::sample::select(&[",", ";", "\t", "|"][..]),
        login in prop::option::of("[12]"),
    ) {
        let numbered = [first].into_iter().chain(kinds).zip(1..);
        let lines: Vec<String> = numbered
            .map(|(line, number): (_, usize)| line.replace('#', &number.to_string()).replace('~', separator))
            .collect();
        let choices = Choices { login, ..Choices::default() };
        let Ok(roster) = read_with(lines.join("\n").as_bytes(), &choices) else { return Ok(()) };
        for (line, number) in lines.iter().zip(1..) {
            let is_student = roster.entries.iter().any(|entry| entry.lines.contains(&number));
            let is_listed = roster.left_out.iter().any(|row| {
                (row.line..row.line + row.text.lines().count()).contains(&number)
            });
            let is_header = roster.layout.starts_with(&format!("took line {number} as"));
            let is_in_long_row = (1..number).any(|start| {
                (number..=lines.len()).any(|end| roster.notes.concat().contains(&format!("lines {start} to {end} are")))
            });
            let is_empty = !line.contains(char::is_alphanumeric);
            prop_assert!(
                is_student || is_listed || is_header || is_in_long_row || is_empty,
                "line {number} of {lines:#?}"
            );
        }
    }
}

/// Returns a roster of these names, saved in this encoding.
fn class_in(encoding: &'static Encoding, names: &[&str]) -> Vec<u8> {
    let rows = names.iter().enumerate().map(|(at, name)| format!("{name},s{at}\n"));
    encoding.encode(&format!("name,login\n{}", rows.collect::<String>())).0.into()
}

#[test]
fn a_file_that_is_not_unicode_is_read_only_once_its_encoding_is_named() {
    let classes = [
        (WINDOWS_1252, ["Kèvin Roux", "Zoë Sample"]),
        (WINDOWS_1251, ["Иван Сланцев", "Мария Орлова"]),
        (SHIFT_JIS, ["山田 さくら", "ジョン・スミス"]),
        (EUC_KR, ["김민준", "이서연"]),
    ];
    for (encoding, [one, other]) in classes {
        let name = encoding.name().to_lowercase();
        let message = read(&class_in(encoding, &["A Li", one, other])).unwrap_err();
        assert!(
            message.contains(&format!("--encoding {name}\n  {one:?}\n  {other:?}\n")),
            "{message}"
        );
        assert_eq!(encoding_named(&name), Some(encoding));
    }
    for (encoding, name) in
        [(WINDOWS_1250, "Jiří Dvořák"), (WINDOWS_1252, "Zoë"), (MACINTOSH, "Zoë")]
    {
        let bytes = class_in(encoding, &[name]);
        refused(&bytes, "it is not Unicode");
        let choices = Choices { encoding: Some(encoding), ..Choices::default() };
        assert_eq!(read_with(&bytes, &choices).unwrap().entries[0].student.name, name);
    }
    assert_eq!(class(b"name,login,town\nAda Li,ada,K\xf6ln\n"), ["Ada Li|||ada|"]);
    refused(b"login,section\nada,Gr\xfcn\n", "it is not Unicode");
    refused(b"\xef\xbb\xbfname,login\nRen\xe9e,r\n", "some of it is not valid UTF-8");
    refused(utf16(PLAIN, u16::to_le_bytes), "it is not plain text, or is UTF-16");
    assert_eq!(
        ["cp1250", "CP932", "mac_roman"].map(encoding_named),
        [WINDOWS_1250, SHIFT_JIS, MACINTOSH].map(Some)
    );
}

/// Returns the XML of a workbook's cell that holds text, at a place such as `B2`.
fn text_cell(place: &str, text: &str) -> String {
    format!(r#"<c r="{place}" t="inlineStr"><is><t>{text}</t></is></c>"#)
}

#[test]
fn a_workbook_is_read_as_it_is_shown_or_is_refused() {
    let rows = [
        text_cell("B2", "name"),
        r#"<c r="C2" t="s"><v>0</v></c>"#.into(),
        text_cell("B3", "Shale,\nAnouk"),
        r#"<c r="C3" s="1"><v>71</v></c><c r="D3" s="2"><v>5</v></c>"#.into(),
        text_cell("B5", "\"Bo\""),
        r#"<c r="C5"><v>20270072</v></c>"#.into(),
    ];
    let workbook = xlsx(&[text_cell("A1", "Read me").as_bytes(), rows.concat().as_bytes()]);
    assert_eq!(class(&workbook), ["Shale, Anouk|||000071|", "\"Bo\"|||20270072|"]);
    assert!(read(&workbook).unwrap().notes[0].contains("did not read the sheet \"Sheet0\""));

    let with = |cell: &str| xlsx(&[(text_cell("A1", "login") + cell).as_bytes()]);
    refused(with(r#"<c r="A2" s="2"><v>12345</v></c>"#), "line 2: the workbook shows \"12345\"");
    refused(with(r#"<c r="A7" t="e"><v>#REF!</v></c>"#), "line 7: \"#REF!\" is not a login");
    refused(with(r#"<c r="A2"><v>1234567890123456789</v></c>"#), "line 2: \"1.23");
    refused(with(&text_cell("XFD2", "x")), "line 2: it has more than 10,000 columns");
}

#[test]
fn what_is_no_roster_is_refused() {
    for document in [b"PK\x03\x04\x14\0".as_slice(), b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0"] {
        assert!(read(document).unwrap_err().contains("save it as CSV"));
    }
    refused("<html>\n<body>\n", "line 1: \"<html>\" is not a login");
    refused("", "it has no students");
    refused("name,login\n", "it has no students");
    refused("name,login\nAda Li,\n", "it has no students, as every row is left out");
    refused(vec![b'\n'; 10_000_001], "it is over 10 MB");
}

#[test]
fn a_small_workbook_that_unpacks_to_a_huge_one_is_refused() {
    let far_apart = (1..2000).map(|row| text_cell(&format!("NTO{row}"), "a"));
    for rows in [far_apart.collect(), " ".repeat(50_000_000)] {
        refused(xlsx(&[rows.as_bytes()]), "it unpacks to far more");
    }
}

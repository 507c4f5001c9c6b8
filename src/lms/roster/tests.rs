use csv::QuoteStyle::{Always, Necessary};
use csv::WriterBuilder;
use encoding_rs::*;

use super::{Choices, Roster};
use crate::fuzz::xlsx;
use crate::records::Student;
use crate::unicode::encoding_named;

const CANVAS: &str = include_str!("../../../tests/data/canvas-export.csv");
const PLAIN: &str = include_str!("../../../tests/data/plain.csv");

fn read(bytes: &[u8]) -> Result<Roster, String> {
    read_with(bytes, &Choices::default())
}

/// The rows that were left out are among its notes, as on the command line.
fn read_with(bytes: &[u8], choices: &Choices) -> Result<Roster, String> {
    let mut roster = super::read(bytes, choices).map_err(|it| it.explain(choices.interface))?;
    roster.notes.extend(roster.left_out.iter().map(ToString::to_string));
    Ok(roster)
}

/// Each student's cells, separated by bars.
fn class(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let cells =
        |s: Student| [s.name, s.canvas_id, s.sis_user_id, s.sis_login_id, s.section].join("|");
    read(bytes.as_ref()).unwrap().entries.into_iter().map(|entry| cells(entry.student)).collect()
}

#[track_caller]
fn refused(bytes: impl AsRef<[u8]>, start: &str) {
    let message = read(bytes.as_ref()).expect_err("it was accepted");
    assert!(message.starts_with(start), "{message}");
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

#[test]
fn a_canvas_export_gives_its_students_and_nothing_else() {
    let expected = [
        "Sample, Zoë|5101|004417|zsample|Lab A",
        "O'Example, Renée|5102|004418|ROExample|Lab A",
        "예시, 민준|5103|004419|m.yesi@example.edu|Lab B",
    ];
    assert_eq!(class(CANVAS), expected);
    let notes = read(CANVAS.as_bytes()).unwrap().notes.join("\n");
    assert!(notes.contains("left out line 7, Canvas's test student"));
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
            parted(" ,\u{a0}").replace('\n', " \n "),
            format!("sep=;\n{}", parted(";")),
            format!("CS 101, Fall term\n\n\"Lab\" roster,,,\n{original}"),
            format!("{}\n{rows}", header.to_uppercase().replace(' ', "_")),
            format!("{original}{original}"),
            format!("{header}\n{}", rows.replace('\n', ",\n")),
            original.replace('\n', "\r"),
            original.replace('\n', "\r\r\n,,\n"),
            original.replace('ë', "e\u{308}\u{200b}"),
            original.trim_end().into(),
        ];
        let marked = format!("\u{feff}{}", parted("\t"));
        let encoded = [&original, &marked]
            .map(|text| [utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)]);
        for bytes in texts.map(String::into_bytes).iter().chain(encoded.as_flattened()) {
            assert_eq!(class(bytes), class(&original), "{}", String::from_utf8_lossy(bytes));
        }
    }
    assert_eq!(class(WINDOWS_1252.encode(PLAIN).0), class(PLAIN));
}

#[test]
fn nothing_inside_a_cell_changes_how_the_file_is_read() {
    let notes = [
        "```",
        "```py\nprint(1, 2, 3)\n```",
        "My code:\n```\nname,login\nEve,eve\n```\nThanks",
        "| name | login | email | section |\n|---|---|---|---|\n| Eve | eve | e | A |",
        "x|name|login|email|section",
        "x;name;login;email;section",
        "name\tlogin\temail\tid\nEve\teve\te\t1",
        "<html>\n<b>bold</b>",
        "sep=;",
        "\none, two, three\n",
        "---\n\nDropped:\nTotal: 3",
        "To: Eve <eve@example.edu>",
        "say \"hi\",\n\"bye\"",
        "好，好；好",
        "ID",
    ];
    let expected = ["Ann Li|||ali@example.edu|", "Bo Wu|||bwu@example.edu|"];
    for (note, separator) in notes.iter().flat_map(|note| [b',', b';', b'\t'].map(|s| (note, s))) {
        let students = [["Ann Li", "ali@example.edu", note], ["Bo Wu", "bwu@example.edu", note]];
        for heading in ["Email", "School Email"] {
            for (title, turn, style) in
                [("", 0, Necessary), ("", 1, Necessary), ("CS 101\n", 1, Always)]
            {
                let mut file = WriterBuilder::new();
                let mut file =
                    file.delimiter(separator).quote_style(style).from_writer(Vec::from(title));
                for mut row in [["Name", heading, "Notes"], students[0], students[1]] {
                    row.rotate_right(turn);
                    file.write_record(row).unwrap();
                }
                let file = String::from_utf8(file.into_inner().unwrap()).unwrap();
                assert!(read(file.as_bytes()).is_ok(), "{file}");
                assert_eq!(class(&file), expected, "{file}");
            }
        }
    }
    assert_eq!(class("\"sep=;\",login\nx,ada\n"), ["|||ada|"]);
    assert_eq!(class("<b>Notes</b>,login\nx,ada\n"), ["|||ada|"]);
    assert_eq!(class("```\nlogin,notes\nada,\"x\n```\ny\"\nbo,\n```\n"), ["|||ada|", "|||bo|"]);
    assert_eq!(class("|login|notes|\n|-|-|\n|ada|a \\| b|\n"), ["|||ada|"]);
    assert_eq!(
        class("Ann Li,ali@example.edu,\"a;b\"\nBo Wu,bwu@example.edu,\"c;\n```\"\n"),
        expected
    );
}

#[test]
fn a_cell_that_may_hide_students_is_pointed_out() {
    for text in ["login,notes\na,\"open\nb,closed\"\nc,\n", "\nlogin,\"notes\nb,closed\"\nc,\n"] {
        let notes = read(text.as_bytes()).unwrap().notes.concat();
        assert!(notes.contains("line 2 has a cell of several lines"), "{notes}");
    }
    refused("name,login,notes\nBo,bo,\"\nCy,cy,\"\nDi,di,x\n", "line 2: a quotation mark");
    refused("notes,login\n\",bo\n\",cy\n", "line 2: a quotation mark");
}

#[test]
fn other_headers_and_bare_lists_are_understood() {
    assert_eq!(class("Ada\nbo\n"), ["|||Ada|", "|||bo|"]);
    assert_eq!(class("007\n\n Ada \n007\n"), ["|||007|", "|||Ada|"]);
    assert_eq!(class("Roster\nNetIDs\nada\n"), ["|||ada|"]);
    assert_eq!(class("CS 101, Fall\nname,login\nMATÚŠ,m\n"), ["MATÚŠ|||m|"]);
    assert_eq!(class("Student,ID,Section,login\nA,20260017,B,a\n"), ["A|||a|B"]);
    assert_eq!(class("Student,ID,Section\nMögliche Punkte,,\nA,1,B\n"), ["A|1|||B"]);
    assert_eq!(class("First Name;Last Name;E-mail;NetID\nA;Li;a@x.edu;ali\n"), ["Li, A|||ali|"]);
    assert_eq!(
        class("LastName,FirstName,ID,Section\nLi,A,12,B\nStudent,Test,13,B\n"),
        ["Li, A|12|||B"]
    );
    assert_eq!(
        class("name,id\nA Li,12\n"),
        ["A Li|||12|"],
        "only Canvas's ID may go in Canvas's column"
    );
    assert_eq!(
        class("name,login,notes\n\"Bo\" Li,bo,\"two\nlines\"\n\"A \"\"B\"\"\",ab\n"),
        ["\"Bo\" Li|||bo|", "A \"B\"|||ab|"]
    );
}

#[test]
fn a_real_student_is_never_taken_for_the_test_student() {
    assert_eq!(class("name,login\nTest Student,ts\n").len(), 1);
    assert_eq!(class("Student,ID,SIS Login ID\n\"Student, Test\",1,tstudent\n").len(), 1);
}

#[test]
fn only_a_status_that_leaves_no_doubt_leaves_a_student_out() {
    let with = |heading: &str, cell: &str| {
        let roster = read(format!("login;{heading}\nada;\nbo;{cell}\n").as_bytes()).unwrap();
        (roster.entries.len(), roster.notes.concat())
    };
    let doubtful = [
        ("Status", "Enrolled from waitlist"),
        ("Status", "From waitlist"),
        ("Status", "Removed from waitlist"),
        ("Status", "Reinstated after drop"),
        ("Status", "Dropped, re-enrolled"),
        ("Status", "Withdrawal pending"),
        ("Status", "Withdrawal cancelled"),
        ("Grade standing", "D"),
        ("Standing", "D"),
        ("Type", "D"),
        ("Payment status", "Cancelled"),
        ("Employment type", "Staff"),
        ("Quiz 1", "dropped"),
    ];
    for (heading, cell) in doubtful {
        let (students, notes) = with(heading, cell);
        let note = format!("took line 3, though the column {heading:?} says {cell:?}");
        assert!(students == 2 && notes.contains(&note), "{notes}");
    }
    let certain = [
        ("Status", "D"),
        ("Status", "Dropped (web)"),
        ("Status", "Withdrawn on 2027-01-04"),
        ("Student status code", "WD"),
        ("Enrollment status", "On waiting list"),
        ("Academic standing", "Officially withdrawn"),
        ("Course role", "Instructor"),
        ("Roster status", "WL - Waitlisted"),
    ];
    for (heading, cell) in certain {
        let (students, notes) = with(heading, cell);
        assert!(students == 1 && notes.contains("left out line 3"), "{notes}");
    }
}

#[test]
fn a_login_that_is_also_a_word_for_a_total_is_enrolled_with_a_note() {
    let rosters = [
        "ada\navg\ncount\n",
        "avg\ncount\ni.alt\n",
        "avg, count, ada\n",
        "- ADA\n- AVG\n- COUNT\n",
        "login,score\nada,7\navg,8\ncount,9\n",
        "login,name\nada,Ada Li\navg,\ncount,cy ount\n",
        "name,login\nAda Li,ada\nAl Vega,avg\nSumma,asumma\n",
    ];
    for text in rosters {
        let Roster { entries, notes, .. } = read(text.as_bytes()).unwrap();
        assert!(entries.len() == 3 && notes.concat().contains("it may be a total"), "{text}");
    }
    for text in
        ["ada\nTotal\n", "ada\nTOTAL\n", "ada\ncount: 1\n", "login,name,score\nada,,7\navg,,7\n"]
    {
        assert_eq!(class(text), ["|||ada|"], "{text}");
    }
}

#[test]
fn what_could_be_misread_is_refused_with_its_line() {
    refused("name,login\n\nA,\n", "line 3: the login is missing");
    refused("name,login\nA,ada\nB,ADA\n", "line 3: \"ADA\" is in line 2 too");
    refused("Student,ID,SIS Login ID\nA,1,a\nB,1,b\n", "line 3: \"1\" is in line 2 too");
    refused("name,login\nLi, A,ali\n", "line 2: the cells do not line up");
    refused("name,login,email\nLi, A,ali,\nB,b,\n", "line 2: the cells do not line up");
    refused("login,notes\na,\"open\nb,x\n", "line 2: a quotation mark");
    refused("login,notes\na,\"open\nb,x\nc,\"closed\"\n", "line 2: a quotation mark");
    refused("login,notes\na,\"x\ny\"\n,z\n", "line 4: the login is missing");
    refused("name,login,section\nBo,bo,\"\nCy,cy,\"\nDi,di,B\n", "line 2: a quotation mark");
    refused("name,login\n\"A Li,ali\nBo,bo\nCy Wu\",cwu\n", "line 2: a quotation mark");
    refused("name,login,notes\nLi, A,ali,\nWu, B,bwu,\n", "line 2: the cells do not line up");
    refused("name,login\nA,not yet assigned\n", "line 2: \"not yet assigned\" has a space");
    refused("ada\nlogin\nbo\n", "line 1: this looks like a student");
    refused("A,ada\nname,login\nB,bo\n", "line 1: this looks like a student");
    refused("name,login\nB,bo\nUser,Full Name\n", "line 3: this looks like a header");
    refused("name,login,Login\nA,a,b\n", "both \"login\" and \"Login\"");
    refused("A Li,ali\nB Wu,bwu\n", "it is not clear");
    refused("name\nAda\n", "it is not clear");
    refused("ada\nBo Li\ncy\n", "line 2: \"Bo Li\" has a space");
    refused("login\n=1+1\n", "line 2: a spreadsheet would run");
    refused("Student,ID,SIS User ID\nA,1,@x\n", "line 2: a spreadsheet would run");
    refused("login\n1.23457E+11\n", "line 2: \"1.23457E+11\" is not a login");
    refused("name,login\nA\x1b[2J,a\n", "line 2: \"A\\u{1b}[2J\" holds a control");
}

#[test]
fn every_roster_in_the_file_of_cases_is_read_or_refused_as_it_says() {
    let mut wrong = Vec::new();
    for case in include_str!("../../../tests/data/rosters.txt").split("\n=== ").skip(1) {
        let (title, rest) = case.split_once('\n').unwrap();
        let option = |name| Some(title.split_once(name)?.1.split(' ').next()?.to_owned());
        let names = option("--name ").map(|names| names.split(',').map(String::from).collect());
        let keep = option("--keep ").map(|line| line.parse().unwrap()).into_iter().collect();
        let choices = Choices {
            keep,
            login: option("--login "),
            names: names.unwrap_or_default(),
            ..Choices::default()
        };
        let mut parts = rest.trim_end().split("\n--> ");
        let got = read_with(parts.next().unwrap().replace("\\t", "\t").as_bytes(), &choices);
        let got = got.map(|Roster { entries, notes, .. }| {
            let students = entries.into_iter().map(|entry| entry.student);
            let students = students.map(|student| format!("{}={}", student.name, student.login()));
            (Vec::from_iter(students).join(" | "), notes.join("\n"))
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

#[test]
fn a_student_with_a_row_for_each_section_is_in_them_all() {
    let roster = read(b"login,section\nada,Lecture\nada,Lab A\nada,Lab A\n").unwrap();
    let ada = &roster.entries[0].student;
    assert_eq!((roster.entries.len(), ada.section.as_str()), (1, "Lecture and Lab A"));
    assert!(ada.is_in("lab a") && ada.is_in("Lecture and Lab A") && !ada.is_in("Lab"));
}

fn class_in(encoding: &'static Encoding, names: &[&str]) -> Vec<u8> {
    let rows = names.iter().enumerate().map(|(at, name)| format!("{name},s{at}\n"));
    encoding.encode(&format!("name,login\n{}", String::from_iter(rows))).0.into()
}

fn names(roster: &Roster) -> Vec<&str> {
    roster.entries.iter().map(|entry| entry.student.name.as_str()).collect()
}

#[test]
fn a_file_that_is_not_unicode_has_its_accented_names_shown() {
    let classes = [
        (WINDOWS_1252, ["Kèvin Roux", "Zoë Sample"]),
        (WINDOWS_1251, ["Иван Сланцев", "Мария Орлова"]),
        (WINDOWS_1253, ["Νίκος Παππάς", "Μαρία Οικονόμου"]),
        (SHIFT_JIS, ["山田 さくら", "ジョン・スミス"]),
        (EUC_KR, ["김민준", "이서연"]),
    ];
    for (encoding, [one, other]) in classes {
        let class = ["A Li", "B Li", "C Li", "D Li", "E Li", one, other];
        let roster = read(&class_in(encoding, &class)).unwrap();
        assert_eq!(names(&roster), class);
        let end = format!("--encoding NAME\n  {one:?}\n  {other:?}");
        assert!(roster.notes.iter().any(|note| note.ends_with(&end)), "{:?}", roster.notes);
    }
    assert!(!read(PLAIN.as_bytes()).unwrap().notes.concat().contains("--encoding"));
    assert!(read(b"Pr\xe9nom,x\nA,B\n").unwrap_err().contains("--encoding"));
}

#[test]
fn a_garbled_name_is_refused_until_its_encoding_is_named() {
    for (encoding, name) in [(WINDOWS_1250, "Michał"), (WINDOWS_1250, "Ştefan"), (MACINTOSH, "Zoë")]
    {
        let bytes = class_in(encoding, &[name]);
        assert!(read(&bytes).expect_err(name).contains("--encoding"));
        let choices = Choices { encoding: Some(encoding), ..Choices::default() };
        assert_eq!(names(&super::read(&bytes, &choices).unwrap()), [name]);
    }
    refused("name,login\nZoÃ«,z\n", "line 2: \"ZoÃ«\" is garbled");
    refused(b"name,login\nZo\xc3\xab,z\nRen\xe9e,r\n", "line 2: \"ZoÃ«\" is garbled");
    assert_eq!(
        ["cp1250", "CP932", "mac_roman"].map(encoding_named),
        [WINDOWS_1250, SHIFT_JIS, MACINTOSH].map(Some)
    );
}

#[test]
fn western_names_need_no_option() {
    let names = "Zoë Hélène Ève François Benoît Müller Weiß Muñoz Ibáñez João Gonçalves Conceição \
        Simões Inês Niccolò Søren Bjørn Løkke Røed Høeg Åsa Sæther Guðrún Þór Hafþór Sigurðsson Tõnu \
        Väinö Núñez Lefèvre Nguyên Seán Màiri Šimon Veselý O’Neil Mª Loïc Çelik Öztürk Brontë Agüero";
    for name in names.split(' ') {
        assert_eq!(class(class_in(WINDOWS_1252, &[name])), [format!("{name}|||s0|")]);
    }
}

fn text_cell(place: &str, text: &str) -> String {
    format!(r#"<c r="{place}" t="inlineStr"><is><t>{text}</t></is></c>"#)
}

#[test]
fn a_workbook_is_read_as_it_is_shown() {
    let rows = [
        text_cell("B2", "name"),
        r#"<c r="C2" t="s"><v>0</v></c>"#.into(),
        text_cell("B3", "Shale,\nAnouk"),
        r#"<c r="C3" s="1"><v>71</v></c>"#.into(),
        text_cell("B5", "\"Bo\""),
        r#"<c r="C5"><v>20270072</v></c>"#.into(),
    ];
    let workbook = xlsx(&[text_cell("A1", "Read me").as_bytes(), rows.concat().as_bytes()]);
    assert_eq!(class(&workbook), ["Shale, Anouk|||000071|", "\"Bo\"|||20270072|"]);
    assert!(read(&workbook).unwrap().notes[0].contains("and not \"Sheet0\""));

    let with = |cell: &str| xlsx(&[(text_cell("A1", "login") + cell).as_bytes()]);
    refused(with(r#"<c r="A7" t="e"><v>#REF!</v></c>"#), "line 7: \"#REF!\" is not a login");
    refused(with(r#"<c r="A2"><v>1234567890123456789</v></c>"#), "line 2: \"1.23");
    refused(with(&text_cell("XFD2", "x")), "line 2: it has more than 10,000 columns");
}

#[test]
fn what_is_no_roster_is_refused() {
    for workbook in [b"PK\x03\x04\x14\0".as_slice(), b"\xd0\xcf\x11\xe0\xa1\xb1", b"<html>"] {
        assert!(read(workbook).unwrap_err().contains("save it as CSV"));
    }
    refused("", "it has no students");
    refused("name,login\n", "it has no students");
    refused(vec![b'\n'; 10_000_001], "it is over 10 MB");
}

#[test]
fn a_small_workbook_that_unpacks_to_a_huge_one_is_refused() {
    let far_apart = (1..2000).map(|row| text_cell(&format!("NTO{row}"), "a"));
    for rows in [String::from_iter(far_apart), " ".repeat(50_000_000)] {
        refused(xlsx(&[rows.as_bytes()]), "it unpacks to far more");
    }
}

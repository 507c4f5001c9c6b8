//! The four gradebooks' exports, and the files that they are filled into.

use encoding_rs::WINDOWS_1250;

use super::{FillError, FillOptions, Filled};
use crate::course::Mark;
use crate::records::{ClassReport, Student, StudentMarks};

const CANVAS: &str = include_str!("../../../tests/data/fuzz/gradebook/canvas");
const MOODLE: &str = include_str!("../../../tests/data/fuzz/gradebook/moodle");
const BLACKBOARD: &str = include_str!("../../../tests/data/fuzz/gradebook/blackboard");
const BRIGHTSPACE: &str = include_str!("../../../tests/data/fuzz/gradebook/brightspace");

/// Makes a student who has passed this many lessons. `cells` has their name, Canvas ID, school
/// number and login, separated by bars.
fn student(cells: &str, lessons: usize) -> StudentMarks {
    let mut cells = cells.split('|').map(String::from);
    let [name, canvas_id, sis_user_id, sis_login_id] = [(); 4].map(|()| cells.next().unwrap());
    let student = Student { name, canvas_id, sis_user_id, sis_login_id, sections: Vec::new() };
    StudentMarks::sample(student, (1..=lessons).map(Mark::Lesson))
}

/// Returns the three students of the sample exports, who have passed one, three and no lessons.
fn class() -> [StudentMarks; 3] {
    [("Anouk Shale|||ashale", 1), ("Bo Fenn|||bfenn", 3), ("Cy Moss|||cmoss", 0)]
        .map(|(cells, lessons)| student(cells, lessons))
}

/// Returns options that let a grade go down.
fn options(title: &str, points: Option<f64>) -> FillOptions {
    FillOptions { title: title.into(), points, lower: true, ..FillOptions::default() }
}

/// Fills an export for this class, by the default grading.
fn fill(export: &[u8], options: &FillOptions, class: &[StudentMarks]) -> Result<Filled, FillError> {
    super::fill(export, options, &ClassReport { everybody: class.into(), ..ClassReport::default() })
}

/// Fills the assignment `Nim lab`, and returns the file and the remarks. An export that looks like
/// Moodle's does not say what the assignment is worth, so it is given 6 points.
fn filled_for(class: &[StudentMarks], export: &str) -> (String, String) {
    let points = (!export.contains(['|', '<']) && !export.contains("Section")).then_some(6.0);
    let Filled { bytes, remarks, .. } =
        fill(export.as_bytes(), &options("nim LAB", points), class).unwrap();
    (
        String::from_utf8(bytes).unwrap(),
        remarks.iter().map(|remark| format!("{remark}\n")).collect(),
    )
}

/// Returns the file that an export is filled into for the usual class.
fn filled(export: &str) -> String {
    filled_for(&class(), export).0
}

/// Asserts that an export is refused, with a message that holds `cause`.
#[track_caller]
fn refused(export: &str, title: &str, points: Option<f64>, cause: &str) {
    let error =
        fill(export.as_bytes(), &options(title, points), &class()).err().expect("it was filled");
    assert!(error.to_string().contains(cause), "{error}");
}

#[test]
fn canvas_gets_its_identity_columns_and_the_heading_with_the_id() {
    let (file, notes) = filled_for(&class(), CANVAS);
    let expected = "Student,ID,SIS User ID,SIS Login ID,Section,Nim lab (712)\n    \
        Points Possible,,,,,50.00\n\"Shale, Anouk\",301,0071,ashale,Lab A,16.67\n";
    assert_eq!(file, expected);
    assert!(notes.contains("goes down, from 20.00 to 16.67: ashale (Anouk Shale)"), "{notes}");
    assert!(notes.contains("(EX), so left out: bfenn") && !notes.contains("only in"), "{notes}");
    assert_eq!(filled(&CANVAS.replace(",EX,", ",N/A,")), expected);

    let german = |text: &str| {
        text.replace(", ", "\0").replace(',', ";").replace('\0', ", ").replace(".00", ",00")
    };
    assert_eq!(filled(&german(CANVAS)), german(expected));
    let split = "LastName,FirstName,ID,SIS User ID,SIS Login ID,Integration ID,Section,Notes,Nim lab (7)\n\
        Points Possible,,,,,,,,\"1,000.00\"\n=Fenn,Bo,302,,bfenn,x,B,late,\n";
    assert!(filled(split).ends_with("Section,Nim lab (7)\nPoints Possible,,,,,,,\"1,000.00\"\n\"'=Fenn\",Bo,302,,bfenn,x,B,1000\n"));
}

#[test]
fn canvas_gets_no_column_that_the_teacher_added() {
    for added in ["Preferred Name", "Last name", "NetID", "Login", "Section", "integration id"] {
        let export = format!(
            "Student,ID,SIS User ID,SIS Login ID,Root Account,Section,{added},Nim lab (7)\n\
             Points Possible,,,,,,,9\nBo Fenn,302,72,bfenn,edu,B,ashale,\n"
        );
        let expected = "Student,ID,SIS User ID,SIS Login ID,Root Account,Section,Nim lab (7)\n\
            Points Possible,,,,,,9\nBo Fenn,302,72,bfenn,edu,B,9\n";
        assert_eq!(filled(&export), expected);
    }
}

#[test]
fn a_title_that_canvas_would_drop_is_refused() {
    for title in ["Nim Lab Final Grade", "Current Points of Nim", "Override Status"] {
        refused(&CANVAS.replace("Nim lab", title), &title.to_lowercase(), None, "its own columns");
    }
    for (export, title) in
        [(CANVAS, "Nim final grade"), (CANVAS, "Section"), (BLACKBOARD, "Final Grade")]
    {
        let export = export.replace("Nim lab", title);
        assert!(fill(export.as_bytes(), &options(title, None), &class()).is_ok(), "{title}");
    }
}

#[test]
fn partial_scores_for_canvas_come_with_a_warning() {
    let notes = |lessons, export| filled_for(&[student("|||ashale", lessons)], export).1;
    assert!(
        notes(1, CANVAS).contains("partial scores: 1. If Canvas shows this assignment as Comp")
    );
    for notes in [notes(0, CANVAS), notes(3, CANVAS), notes(1, BLACKBOARD)] {
        assert!(!notes.contains("partial"), "{notes}");
    }
}

#[test]
fn moodle_gets_its_time_stamp_and_no_blank_identity() {
    let header = "\"First name\",\"Last name\",\"ID number\",\"Email address\",\
        \"Assignment: Nim lab (Real)\",\"Last downloaded from this course\"\n";
    let rows = "Anouk,Shale,0071,ashale@example.edu,2,1799000000\nBo,Fenn,0072,bfenn@example.edu,6,1799000000\n";
    assert_eq!(filled(MOODLE), [header, rows].concat());
    let without_numbers = [header, rows]
        .concat()
        .replace("\"ID number\",", "")
        .replace("0071,", "")
        .replace("0072,", "");
    assert_eq!(filled(&MOODLE.replace("0072", "")), without_numbers);

    let by_number = [student("||0071|a", 3), student("|||bfenn@example.edu", 3)];
    let (file, notes) =
        filled_for(&by_number, &MOODLE.replace("0072", "").replace("ashale@example.edu", ""));
    assert!(
        file.lines().count() == 2 && notes.contains("has no id that the import could use"),
        "{file}"
    );

    let german = "Vorname;Nachname;E-Mail-Adresse;Aufgabe: Nim lab (Punkte);Zuletzt geladen\nAnouk;Shale;ashale@example.edu;1,50;1799000000\n";
    let Filled { bytes, .. } =
        fill(german.as_bytes(), &options("Nim lab", Some(10.0)), &class()).unwrap();
    assert_eq!(bytes, german.replace("1,50", "3.33").as_bytes());
}

#[test]
fn moodle_gets_the_separator_that_it_was_asked_for() {
    let export = "First name|Last name|Email address|\"Quiz: Week 1: sums, products (Real)\"|\
        \"Assignment: Nim lab (Real)\"|Last downloaded from this course\n\
        Anouk|Shale|ashale@example.edu|4.00|-|1799000000\n";
    let expected = "First name|Last name|Email address|\"Assignment: Nim lab (Real)\"|\
        Last downloaded from this course\nAnouk|Shale|ashale@example.edu|2|1799000000\n";
    for separator in [",", ";", "\t", ":"] {
        assert_eq!(filled(&export.replace('|', separator)), expected.replace('|', separator));
    }
}

#[test]
fn a_word_that_is_not_known_is_judged_by_the_cells() {
    // Each assignment is exported as points, a percentage and feedback, or as some of those.
    let export = |forms: &[&str], essay: &str, lab: &str| {
        let headings = |title| forms.iter().map(move |form| format!("課題:{title} ({form}),"));
        let headings: String = headings("Essay").chain(headings("Nim lab")).collect();
        format!("a,b,c,d,{headings}e\nBo,Fenn,0072,bfenn@example.edu,{essay},{lab},1799000000\n")
    };
    for word in ["実データ", "Valós", "실제", "Skutečná hodnota", "Gerçek", "ממשי"] {
        let expected = format!("d,課題:Nim lab ({word}),e\nbfenn@example.edu,6,1799000000\n");
        let exports = [
            export(&[word], "-", "-"),
            export(&[word], "B+", "2.00"),
            export(&[word, "比率", "評"], "-,-,", "-,-,"),
            export(&["比率", word], "80.00 %,4.00", "-,-"),
        ];
        for export in exports {
            let (file, notes) = filled_for(&class(), &export);
            assert_eq!(file, expected);
            assert!(notes.contains(&format!("the word \"{word}\", so judged by")), "{notes}");
        }
    }
    refused(&export(&["比率", "評"], "-,", "50.00 %,"), "Nim lab", Some(6.0), "holds \"50.00 %\"");
    refused(&export(&["比率"], "80.00 %", "-"), "Nim lab", Some(6.0), "is shown as \"比率\"");
    assert!(filled(&export(&["Porcentaje", "Real"], "-,-", "-,-")).contains("lab (Real)"));
    assert!(!filled_for(&class(), MOODLE).1.contains("judged by"));
    assert!(filled(&BLACKBOARD.replace("Score", "Pisteet")).ends_with("\"30\"\n"));

    let by_number = [student("|||0072", 3), student("|||bo", 1)];
    let (file, _) = filled_for(&by_number, &export(&["実データ"], "-", "-"));
    assert!(file.ends_with("bfenn@example.edu,6,1799000000\n"), "{file}");
}

#[test]
fn blackboard_and_brightspace_get_what_their_manuals_ask_for() {
    let blackboard = "\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Student ID\"\t\"Nim lab [Total Pts: 30 Score] |9102\"\n\
        \"Shale\"\t\"Anouk\"\t\"ashale\"\t\"0071\"\t\"10\"\n\"Fenn\"\t\"Bo\"\t\"bfenn\"\t\"0072\"\t\"30\"\n";
    assert_eq!(filled(BLACKBOARD), blackboard);
    let brightspace = "OrgDefinedId,Username,Nim lab Points Grade <Numeric MaxPoints:12 Weight:5>,End-of-Line Indicator\n\
        #0071,#ashale,4,#\n#0072,#bfenn,12,#\n";
    assert_eq!(filled(BRIGHTSPACE), brightspace);
    assert_eq!(
        filled(&BRIGHTSPACE.replace(",End-of-Line Indicator", "").replace(",#\n", "\n")),
        brightspace
    );
}

#[test]
fn no_cell_is_left_as_a_formula() {
    let export = "Student,ID,SIS User ID,SIS Login ID,Integration ID,Section,=Lab (7)\n\
        Points Possible,,,,,,9\n+Bo Fenn,302,@72,bfenn,\"-\"\"x\"\"\",=2+2,\n";
    let expected = "Student,ID,SIS User ID,SIS Login ID,Integration ID,Section,\"'=Lab (7)\"\n\
        Points Possible,,,,,,9\n\"'+Bo Fenn\",302,\"'@72\",bfenn,\"'-\"\"x\"\"\",\"'=2+2\",9\n";
    let Filled { bytes, .. } = fill(export.as_bytes(), &options("=Lab", None), &class()).unwrap();
    assert_eq!(String::from_utf8(bytes).unwrap(), expected);
    assert!(filled(&BLACKBOARD.replace("0072", "=1")).contains("\"bfenn\"\t\"'=1\"\t\"30\""));
    for id in ["=301", "301;=1"] {
        refused(&CANVAS.replace("301", id), "Nim lab", None, "changed by a spreadsheet");
    }
    assert!(filled(&CANVAS.replace("Lab A", "x;=1+1")).ends_with(",ashale,\"x;'=1+1\",16.67\n"));
}

#[test]
fn the_encoding_and_the_line_ends_are_kept() {
    let export = BLACKBOARD.replace("Anouk", "Anouk Anča").replace('\n', "\r\n");
    let expected = filled(&export);
    assert!(expected.contains("Anča") && expected.ends_with("\"30\"\r\n"));
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| WINDOWS_1250.encode(text).0.into(),
    ];
    for encode in encodings {
        assert_eq!(
            fill(&encode(&export), &options("Nim lab", None), &class()).unwrap().bytes,
            encode(&expected)
        );
    }
}

#[test]
fn a_column_that_does_not_hold_points_is_refused() {
    let exports = [
        CANVAS.replace("20.00", "B+"),
        CANVAS.replace("20.00", "40%"),
        CANVAS.replace("20.00", "complete"),
        CANVAS.replace("50.00", "(read only)"),
        MOODLE.replace("lab (Real)", "lab (Letter)"),
        BLACKBOARD.replace("30 Score", "30 Percentage"),
        BLACKBOARD.replace("30 Score", "0 Text"),
        BLACKBOARD.replace("30 Score", "up to 30 Score"),
        BLACKBOARD.replace(" |9102", ""),
        BRIGHTSPACE.replace("lab Points Grade", "lab Text Grade"),
        BRIGHTSPACE.replace("Numeric MaxPoints:12", "PassFail MaxPoints:12"),
    ];
    for export in exports {
        refused(&export, "Nim lab", None, "so points cannot be imported");
    }
    refused(MOODLE, "Course total", Some(1.0), "is a total");
}

#[test]
fn the_title_and_the_points_must_be_clear() {
    for export in [CANVAS, MOODLE, BLACKBOARD, BRIGHTSPACE] {
        let error = fill(export.as_bytes(), &options("Nim", None), &class()).err();
        let Some(FillError::NoSuchTitle { titles, .. }) = error else { panic!("{error:?}") };
        assert_eq!(titles[..2], ["Essay", "Nim lab"]);
    }
    let twice = CANVAS.replace("Essay", "Nim Lab");
    refused(&twice, "Nim lab", None, "several assignments");
    assert!(fill(twice.as_bytes(), &options("Nim lab (712)", None), &class()).is_ok());
    refused(MOODLE, "Nim lab", None, "how many points");
    refused(&BLACKBOARD.replace("30 Score", "1,000 Score"), "Nim lab", None, "how many points");
    refused(CANVAS, "Nim lab", Some(10.0), "is worth 50 points in the export, not 10");
    refused("name,login\nA,ashale\n", "Nim lab", None, "not a grade export");
    refused(&BLACKBOARD.replace("Username", "Alias"), "Nim lab", None, "no column Username");
}

#[test]
fn a_grade_goes_to_nobody_who_only_resembles_the_student() {
    let known = || student("||0072|x", 3);
    let namesakes = [
        ("Anouk Shale|999||ashale", CANVAS),
        ("Alma Shale||5555|ashale", BLACKBOARD),
        ("Alma Shale|||ashale", MOODLE),
        ("Anouk Shale|||ashale@other.example", MOODLE),
    ];
    for (cells, export) in namesakes {
        let (file, notes) = filled_for(&[student(cells, 3), known()], export);
        assert!(!file.contains("Shale"), "{file}");
        assert!(notes.contains("only in the export, so left out: \"ashale"), "{notes}");
        assert!(notes.contains("only in the database, so not graded: ashale"), "{notes}");
    }
    let two = MOODLE.replace("Bo,Fenn", "Anouk,Shale").replace("bfenn@", "ashale@cs.");
    refused(&two, "Nim lab", Some(1.0), "lines 2 and 3 could both be ashale");
    refused(
        &BLACKBOARD.replace("ashale", "x").replace("bfenn", "y").replace("cmoss", "z"),
        "Nim lab",
        None,
        "none of its students",
    );
    let eaten = BRIGHTSPACE.replace("#0072", "72");
    let error = fill(eaten.as_bytes(), &options("Nim lab", None), &[known()]).err().unwrap();
    assert!(error.to_string().contains("changed by a spreadsheet"));
}

#[test]
fn an_export_that_is_not_unicode_is_filled_with_a_remark() {
    let export = CANVAS.replace("Shale", "Shälé");
    let export = encoding_rs::WINDOWS_1252.encode(&export).0;
    let Filled { bytes, remarks, .. } = fill(&export, &options("Nim lab", None), &class()).unwrap();
    assert!(bytes.windows(5).any(|name| name == b"Sh\xe4l\xe9"));
    assert!(remarks[1].to_string().contains("compared as windows-1252"), "{remarks:?}");
}

#[test]
fn long_feedback_is_read_and_a_stray_quotation_mark_is_refused() {
    let feedback = format!("Good,{}\nso far", " and more,".repeat(12));
    assert_eq!(filled(&MOODLE.replace("Good, so far", &feedback)), filled(MOODLE));
    refused(
        &MOODLE.replace("Anouk,", "\"Anouk,"),
        "Nim lab",
        Some(6.0),
        "line 2: a quotation mark",
    );
}

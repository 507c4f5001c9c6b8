//! Reports, and files for a gradebook.

use std::fs;

use tempfile::{TempDir, tempdir};

use crate::harness::*;

const CANVAS: &str = include_str!("../data/fuzz/gradebook/canvas");

/// Gives Anouk, Bo and Cy `lesson1`, around midnight of 15 January 2027 at UTC-5.
async fn class_with_marks() -> TempDir {
    let class = tempdir().unwrap();
    let folder = class.path();
    enrol(folder, CANVAS).await;
    let marks = "INSERT INTO mark (student, name, earned) VALUES
        (1, 'lesson1', unixepoch('2027-01-16 04:59:30')),
        (2, 'lesson1', unixepoch('2027-01-15 12:00:00')),
        (3, 'lesson1', unixepoch('2027-01-16 05:00:00'))";
    rusqlite::Connection::open(folder.join("nimlab.db")).unwrap().execute_batch(marks).unwrap();
    class
}

#[tokio::test]
async fn a_class_from_one_gradebook_fills_the_exports_of_all_four() {
    let class = class_with_marks().await;
    let folder = class.path();
    let exports = [
        ("canvas", "Lab B,50\n"),
        ("moodle", "cmoss@example.edu,6,1799000000\n"),
        ("blackboard", "\"0073\"\t\"30\"\n"),
        ("brightspace", "#cmoss,12,#\n"),
    ];
    for (system, end) in exports {
        let export = format!("{}/tests/data/fuzz/gradebook/{system}", env!("CARGO_MANIFEST_DIR"));
        let points: &[&str] = if system == "moodle" { &["--points", "6"] } else { &[] };
        let args = [
            "results",
            "--fill",
            &export,
            "--column",
            "Nim lab",
            "--require",
            "lesson1",
            "--out",
            system,
        ];
        let ran = run_in(folder, &[&args, points].concat(), "").await;
        let file = fs::read_to_string(folder.join(system)).unwrap();
        assert!(
            file.ends_with(end) && !file.contains("Essay") && !file.starts_with('\u{feff}'),
            "{file}{ran:?}"
        );
        run_in(folder, &[&args, points].concat(), "").await.refused(1, "never overwritten");
    }
}

#[tokio::test]
async fn an_import_and_a_filled_export_agree_on_who_is_the_same_student() {
    let class = class_with_marks().await;
    let folder = class.path();
    let export = |row| format!("Name,SIS User ID,Username,Lab [Total Pts: 3] |7\n{row},\n");
    let fill = ["results", "--fill", "-", "--column", "Lab"];

    let successor = export("Alma Stone,0099,ashale");
    run_in(folder, &fill, &successor).await.refused(1, "none of its students");
    run_in(folder, &["roster", "-"], &successor).await.refused(1, "and the SIS User ID belong");

    let renamed = export("Anouk Shale,0071,anouk");
    assert!(run_in(folder, &fill, &renamed).await.stdout.ends_with("0071,anouk,1\n"));
    assert!(enrol(folder, &renamed).await.is_empty());
    assert_eq!(marks(folder).await[0], "anouk: lesson1");
}

#[tokio::test]
async fn a_refused_export_gets_the_option_that_settles_it() {
    let class = class_with_marks().await;
    let folder = class.path();
    let cases = [
        (CANVAS.into(), "Nim", "Give --column one of these:\n  \"Essay\"\n  \"Nim lab\"\n"),
        (
            CANVAS.replace("Essay", "Nim Lab"),
            "Nim lab",
            "one:\n  \"Nim Lab (711)\"\n  \"Nim lab (712)\"",
        ),
        (CANVAS.replace("50.00", ""), "Nim lab", "is worth. Give --points N."),
        (CANVAS.replace("20.00", "B+"), "Nim lab", "or give another --column."),
    ];
    for (export, title, remedy) in cases {
        let args = ["results", "--fill", "-", "--column", title];
        run_in(folder, &args, &export).await.refused(1, remedy);
    }
}

#[tokio::test]
async fn a_due_time_and_a_section_narrow_every_report_and_an_award_always_counts() {
    let class = class_with_marks().await;
    let folder = class.path();
    fs::write(folder.join("export.csv"), CANVAS.replace(",EX,", ",,").replace("20.00", ""))
        .unwrap();
    // Who has lesson1, by each report.
    let graded = async |options: &[&str]| {
        let reports: [&[&str]; 3] =
            [&[], &["--csv"], &["--fill", "export.csv", "--column", "Nim lab"]];
        let mut all = Vec::new();
        for report in reports {
            let args = [&["results"], report, options].concat();
            let ran = Ran::of(nimlab(folder, "export TZ=EST5", &args), "").await;
            let has_it = |login: &&str| {
                let mut rows = ran.stdout.lines().filter(|row| row.contains(login));
                rows.any(|row| report.len() > 1 || row.contains("lesson1"))
            };
            all.push(
                Vec::from_iter(["ashale", "bfenn", "cmoss"].into_iter().filter(has_it)).join(" "),
            );
        }
        assert!(all.iter().all(|one| *one == all[0]), "{all:?}");
        all.remove(0)
    };
    assert_eq!(graded(&["--due", "2027-01-15 23:59"]).await, "ashale bfenn");
    assert_eq!(graded(&["--due", "2027-01-15"]).await, "ashale bfenn");
    assert_eq!(graded(&["--due", "2027-01-15 23:58"]).await, "bfenn");
    assert_eq!(graded(&["--section", "lab b"]).await, "bfenn cmoss");

    for mark in ["lesson1", "exam:nim"] {
        assert_eq!(run_in(folder, &["award", "CMoss", mark], "").await.status, Some(0));
    }
    assert_eq!(graded(&["--due", "2020-01-01 00:00"]).await, "cmoss");
    let expected = ["bfenn: lesson1", "cmoss: lesson1(awarded) exam:nim(awarded)"];
    assert_eq!(marks(folder).await[1..], expected);

    run_in(folder, &["award", "nobody", "lesson1"], "").await.refused(1, "\"nobody\"");
    run_in(folder, &["award", "cmoss", "lesson"], "").await.refused(2, "lesson1, lesson2");
    run_in(folder, &["results", "--section", "Lab"], "").await.refused(1, "\"Lab A\", \"Lab B\"");
    run_in(folder, &["results", "--due", "01/02/27"], "").await.refused(2, "2027-01-15 23:59");
}

#[tokio::test]
async fn results_refuses_what_would_cost_a_class_its_grade() {
    run(&["results"], "").await.refused(1, "/nimlab.db: there is no database there");
    let fill = ["results", "--fill", "-", "--column", "Lab"];
    let cases: [(&[&str], _); _] = [
        (&["--require", "lesson1,leson2"], "lesson9, exam:classic"),
        (&["--require", "demo=1,demo=2"], "gives demo two weights"),
        (&["--points", "NaN"], "such as 10"),
    ];
    for (options, cause) in cases {
        run(&[&fill, options].concat(), "").await.refused(2, cause);
    }
    for option in ["--zeros", "--lower", "--require=demo"] {
        run(&["results", option], "").await.refused(2, "--fill");
    }
    run(&["results", "--canvas", "Lab"], "").await.refused(2, "unexpected argument");
}

//! The saved grading, and the date, the score and the note of a mark.

mod hand_ins;
mod six;

use std::path::Path;

use serde_json::json;
use tempfile::tempdir;

use crate::harness::*;
use crate::staff::{Caller, add_staff, history, output};
use crate::web::client::{Site, holds};

/// Runs a command in a time zone.
async fn run_in_zone(folder: &Path, zone: &str, args: &[&str]) -> Ran {
    Ran::of(nimlab(folder, &format!("export TZ={zone}"), args), "").await
}

#[tokio::test]
async fn the_grading_is_saved_as_an_instant_and_a_new_term_keeps_only_its_weights() {
    let class = tempdir().unwrap();
    let folder = class.path();
    run_in(folder, &["grading", "--require", "demo"], "").await.refused(1, "no database");
    enrol(folder, "ada").await;
    let unsaved = run_in(folder, &["grading"], "").await;
    assert_eq!(unsaved.stdout, "Marks that count: lesson1=1, lesson2=1, lesson3=1\nDue: none\n");
    assert!(unsaved.stderr.contains("no grading is saved"), "{unsaved:?}");

    output(folder, &["grading", "--require", "demo=6,program=3"]).await;
    let saved = run_in_zone(folder, "EST5", &["grading", "--due", "2027-01-15 23:59"]).await;
    let weights = "Marks that count: program=3, demo=6\n";
    assert_eq!(saved.stdout, format!("{weights}Due: 2027-01-15 23:59:59 EST (UTC-05:00)\n"));
    let elsewhere = run_in_zone(folder, "UTC0", &["grading"]).await;
    assert_eq!(elsewhere.stdout, format!("{weights}Due: 2027-01-16 04:59:59 (UTC+00:00)\n"));

    run_in(folder, &["grading", "--require", "demo=2,demo=3"], "").await.refused(2, "two weights");
    run_in(folder, &["grading", "--due", "Friday"], "").await.refused(2, "2027-01-15 23:59");
    run_in_zone(folder, "Europe/Pariss", &["grading", "--due", "2027-01-15"])
        .await
        .refused(2, "TZ");
    output(folder, &["new-term"]).await;
    assert_eq!(output(folder, &["grading"]).await, format!("{weights}Due: none\n"));
}

#[tokio::test]
async fn a_mark_is_late_from_the_second_after_the_due_time_unless_an_option_moves_that() {
    let class = tempdir().unwrap();
    let folder = class.path();
    enrol(folder, "ada\nbo").await;
    output(folder, &["grading", "--due", "2025-10-01 12:00"]).await;
    output(folder, &["award", "ada", "demo", "--at", "2025-10-01 12:00:59"]).await;
    let late = run_in(folder, &["award", "bo", "demo", "--at", "2025-10-01 12:01:00"], "").await;
    assert!(late.stderr.contains("nimlab extend bo demo"), "{late:?}");
    output(folder, &["award", "bo", "exam:nim"]).await;
    assert_eq!(marks(folder).await, ["ada: demo(awarded)", "bo: exam:nim(awarded)"]);
    for report in [&["results"][..], &["results", "--csv"]] {
        let notes = run_in(folder, report, "").await.stderr;
        assert!(notes.contains("late, so not counted: bo: demo\n"), "{notes}");
    }
    for due in ["none", "2025-10-02"] {
        let table = output(folder, &["results", "--due", due]).await;
        assert_eq!(table.matches("demo(awarded)").count(), 2, "{table}");
    }
    assert_eq!(marks(folder).await[1], "bo: exam:nim(awarded)");
    output(folder, &["grading", "--due", "none"]).await;
    assert_eq!(marks(folder).await[1], "bo: exam:nim(awarded) demo(awarded)");
}

#[tokio::test]
async fn an_extension_and_its_undoing_leave_an_earned_mark_as_it_was() {
    let server = Binary::start(&[]).await;
    let folder = server.folder.path();
    let code = enrol(folder, "ada").await.remove(0);
    let mut ada = server.bot().await;
    ada.say(&format!("login {code}")).await;
    ada.pass_exam("classic").await;
    output(folder, &["grading", "--due", "2025-10-01"]).await;
    assert_eq!(marks(folder).await, ["ada: "]);

    output(folder, &["award", "ada", "exam:classic", "--note", "Late, so no credit."]).await;
    assert_eq!(marks(folder).await, ["ada: "]);

    let undo = ["extend", "--undo", "ada", "exam:classic"];
    run_in(folder, &undo, "").await.refused(1, "has no extension");
    run_in(folder, &["extend", "ada", "demo"], "").await.refused(1, "does not have the mark");
    output(folder, &["extend", "ada", "exam:classic"]).await;
    assert_eq!(marks(folder).await, ["ada: exam:classic(extended)"]);
    output(folder, &undo).await;
    assert_eq!(marks(folder).await, ["ada: "]);
    output(folder, &["grading", "--due", "none"]).await;
    assert_eq!(marks(folder).await, ["ada: exam:classic"]);
    let entries = history(folder, "ada").await;
    let expected = [
        "command line extended exam:classic",
        "command line took back the extension of exam:classic",
    ];
    assert_eq!(entries[entries.len() - 2..], expected);
}

#[tokio::test]
async fn an_option_of_award_changes_only_what_it_names_and_the_student_is_told() {
    let server = Binary::start(&[]).await;
    let folder = server.folder.path();
    let code = enrol(folder, "ada").await.remove(0);
    let mut ada = server.connect().await;
    ada.say(&format!("login {code}")).await;
    let award = async |options: &[&str]| {
        run_in(folder, &[&["award", "ada", "demo"], options].concat(), "").await
    };

    award(&["--score", "7/10", "--at", "2025-09-30"]).await;
    let told = "A teacher has given you the mark demo. Type marks for details.";
    assert_eq!(ada.line().await.unwrap(), told);
    award(&["--note", "Why does it\ncrash?"]).await;
    let told = "A teacher has changed your mark demo. Type marks for details.";
    assert_eq!(ada.line().await.unwrap(), told);
    let expected = ["Your mark demo: 7/10", "    Note: Why does it crash? --"];
    assert_eq!(ada.say("marks").await[1..3], expected);

    for score in ["7", "11/10", "-1/10", "1/0", "NaN/10", "inf/inf"] {
        award(&["--score", score]).await.refused(2, "--score");
    }
    award(&["--note", "\u{1b}[2J"]).await.refused(2, "control character");
    award(&["--note", &"x".repeat(301)]).await.refused(2, "300 characters");
    output(folder, &["grading", "--due", "2025-10-01"]).await;
    assert_eq!(marks(folder).await, ["ada: demo(7/10)"]);

    assert!(award(&[]).await.stderr.contains("with full marks in place of 7/10"));
    award(&["--note", ""]).await;
    assert_eq!(marks(folder).await, ["ada: demo(awarded)"]);
    let expected = [
        "command line awarded demo",
        "Score: 7/10",
        "Dated: 2025-09-30 23:59:59",
        "command line regraded demo",
        "Note: Why does it crash?",
        "command line regraded demo",
        "Score: full marks",
        "command line regraded demo",
        "The note is removed",
    ];
    let entries = history(folder, "ada").await;
    assert_eq!(entries.len(), 2 + expected.len(), "{entries:#?}");
    for (entry, start) in entries[2..].iter().zip(expected) {
        assert!(entry.starts_with(start), "{entries:#?}");
    }
}

#[tokio::test]
async fn a_grade_whose_only_mark_was_revoked_is_named_and_is_lowered_only_when_asked() {
    let class = tempdir().unwrap();
    let folder = class.path();
    enrol(folder, "ada\nbo").await;
    output(folder, &["award", "ada", "lesson1"]).await;
    output(folder, &["revoke", "ada", "lesson1"]).await;
    let export = "Username,Lab [Total Pts: 100] |7\nada,40.00\nbo,\n";
    let fill = async |options: &[&str]| {
        let args = [&["results", "--fill", "-", "--column", "Lab"], options].concat();
        let ran = run_in(folder, &args, export).await;
        (ran.stdout.split_once('\n').unwrap().1.to_owned(), ran.stderr)
    };
    for (options, expected) in [(&[][..], ""), (&["--zeros"], "bo,0\n")] {
        let (rows, notes) = fill(options).await;
        assert_eq!(rows, expected);
        assert!(notes.contains("from 40.00 to 0, so left out: ada. --lower writes it"), "{notes}");
    }
    assert_eq!(fill(&["--lower"]).await.0, "ada,0\n");
}

#[tokio::test]
async fn no_cell_of_a_report_is_a_formula_when_it_is_split_at_semicolons() {
    let class = tempdir().unwrap();
    let folder = class.path();
    let issued = run_in(folder, &["roster", "-"], "name,login\n\"x;=1+1\",ada\nBo,bo\n").await;
    for csv in [issued.stdout, output(folder, &["results", "--csv"]).await] {
        assert!(csv.contains("\n\"x;'=1+1\",\"ada\","), "{csv}");
    }
}

#[tokio::test]
async fn the_page_undoes_no_change_of_a_colleague_and_bad_choices_are_refused() {
    let (site, class, _) = Site::with_class("ada").await;
    let folder = class.path();
    let ida = Caller::open(site.web, &[&add_staff(folder, &["ida", "--instructor"]).await]).await;
    output(folder, &["award", "ada", "demo", "--score", "7/10"]).await;
    ida.call("award", json!({"login": "ada", "mark": "demo"}), b"").await;
    let refusals = [
        ("award", json!({"login": "ada", "mark": "demo", "score": "11/10"}), "above"),
        ("award", json!({"login": "ada", "mark": "program", "isRegrade": true}), "does not have"),
        ("grading", json!({"required": []}), "at least one"),
        ("grading", json!({"required": [["demo", 0]]}), "0.01"),
        ("report", json!({"term": "../nimlab.db"}), "no earlier term"),
        ("report", json!({"term": "nimlab.db"}), "no earlier term"),
    ];
    for (route, json, cause) in refusals {
        holds(&ida.post(route, json, b"").await.json, cause);
    }
    assert_eq!(marks(folder).await, ["ada: demo(7/10)"]);

    output(folder, &["grading", "--due", "2099-01-15"]).await;
    ida.call("grading", json!({"required": [["demo", 2]]}), b"").await;
    assert!(output(folder, &["grading"]).await.contains("demo=2\nDue: 2099-01-15"));
}

#[tokio::test]
async fn a_student_who_passes_after_the_due_time_is_told_that_it_is_late() {
    let server = Binary::start(&[]).await;
    let code = enrol(server.folder.path(), "ada").await.remove(0);
    output(server.folder.path(), &["grading", "--due", "2025-10-01"]).await;
    let mut ada = server.connect().await;
    ada.say(&format!("login {code}")).await;
    says(&ada.pass_lesson().await, "Your mark lesson1 is late");
}

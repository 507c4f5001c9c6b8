//! Databases of every format, and files that are none.

use std::fs;

use tempfile::tempdir;

use crate::harness::*;
use crate::staff::{history, output};

pub const FORMAT_1: &[u8] = include_bytes!("../../data/format-1.db");
pub const FORMAT_1_CSV: &str = "name,login,marks,last_seen\n\
    \"Sample, Zoë\",zsample,lesson1 exam:classic,2026-12-25T03:22:30Z\n\
    \"O'Example, Renée\",ROExample,,\n\"예시, 민준\",m.yesi@example.edu,,\n";

#[tokio::test]
async fn a_file_that_is_not_ours_or_is_newer_is_refused_untouched() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    enrol(folder, "ada\n").await;
    let sql = |file, sql| {
        rusqlite::Connection::open(folder.join(file)).unwrap().execute_batch(sql).unwrap()
    };
    sql("nimlab.db", "PRAGMA user_version = 5");
    sql("other.db", "PRAGMA journal_mode = WAL; PRAGMA user_version = 1; CREATE TABLE student (x)");
    fs::write(folder.join("essay.txt"), "x").unwrap();

    for (file, cause) in
        [("nimlab.db", "newer nimlab"), ("other.db", "not a nimlab"), ("essay.txt", "not a nimlab")]
    {
        let before = fs::read(folder.join(file)).unwrap();
        for command in [&["roster", "-"][..], &["results"], &["serve", "--port", "0"]] {
            run_in(folder, &[command, &["--db", file]].concat(), "bo\n").await.refused(1, cause);
        }
        assert!(fs::read(folder.join(file)).unwrap() == before);
    }
    assert_eq!(folder.read_dir().unwrap().count(), 3);
}

/// Never make this file anew: it stands for the databases that users have.
#[tokio::test]
async fn a_database_of_format_1_opens_whole() {
    let server = Binary::start(&[]).await;
    let folder = server.folder.path();
    fs::write(folder.join("nimlab.db"), FORMAT_1).unwrap();
    assert_eq!(run_in(folder, &["results", "--csv"], "").await.stdout, FORMAT_1_CSV);
    let export =
        "Student,ID,SIS User ID,SIS Login ID,Section,Lab (7)\nPoints Possible,,,,,10\nZ,5101,,,,\n";
    let filled =
        run_in(folder, &["results", "--fill", "-", "--column", "Lab"], export).await.stdout;
    assert!(filled.ends_with("Z,5101,,,,3.33\n"), "{filled}");

    let mut zoe = server.bot().await;
    zoe.say("login TPM96-WCR83-CQP78").await;
    says(&zoe.pass_exam("protons").await, "saved exam:protons");
    assert_eq!(marks(folder).await[0], "zsample: lesson1 exam:classic exam:protons");
}

#[tokio::test]
async fn a_read_only_database_of_format_1_is_read_as_it_is() {
    let server = Binary::start(&[]).await;
    let (folder, path) = (server.folder.path(), server.folder.path().join("nimlab.db"));
    // Permissions do not stop root, but SQLite only reads a file of an unknown write version.
    let mut read_only = FORMAT_1.to_vec();
    read_only[18] = 3;
    fs::write(&path, &read_only).unwrap();
    assert_eq!(run_in(folder, &["results", "--csv"], "").await.stdout, FORMAT_1_CSV);
    run_in(folder, &["roster", "-"], "bo\n").await.refused(1, "writable");
    let mut zoe = server.bot().await;
    says(&zoe.say("login TPM96-WCR83-CQP78").await, "logged in");
    says(&zoe.pass_exam("protons").await, "read-only");
    assert!(fs::read(&path).unwrap() == read_only);

    fs::write(&path, FORMAT_1).unwrap();
    says(&zoe.say("marks").await, "saved exam:protons");
}

#[tokio::test]
async fn a_dry_run_does_not_upgrade_an_old_format() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("nimlab.db");
    fs::write(&path, FORMAT_1).unwrap();
    assert_eq!(run_in(folder.path(), &["roster", "-", "--dry-run"], "bo\n").await.status, Some(0));
    assert!(fs::read(&path).unwrap() == FORMAT_1);
}

/// Never make this file anew either.
#[tokio::test]
async fn a_database_of_format_2_opens_whole() {
    let server = Binary::start(&[]).await;
    let folder = server.folder.path();
    fs::write(folder.join("nimlab.db"), include_bytes!("../../data/format-2.db")).unwrap();
    let zoe = "zsample: lesson1 lesson2(awarded) exam:classic";
    assert_eq!(marks(folder).await, [zoe, "m.yesi@example.edu: "]);
    let by_early_date = output(folder, &["results", "--due", "2001-01-01"]).await;
    assert!(by_early_date.contains("  lesson2(awarded) "), "{by_early_date}");
    says(&server.bot().await.say("login TPM96-WCR83-CQP78").await, "logged in");
    enrol(folder, CANVAS_EXPORT).await;
    assert_eq!(marks(folder).await[1], "ROExample: lesson3(awarded)");
}

#[tokio::test]
async fn each_students_place_in_format_2_is_kept_and_is_read_from_a_read_only_file_too() {
    for write_version in [1, 3] {
        let server = Binary::start(&[]).await;
        let path = server.folder.path().join("nimlab.db");
        fs::write(&path, include_bytes!("../../data/format-2.db")).unwrap();
        let place = "UPDATE student SET lesson = 3, lesson_step = 5 WHERE id = 1";
        rusqlite::Connection::open(&path).unwrap().execute(place, []).unwrap();
        let mut bytes = fs::read(&path).unwrap();
        bytes[18] = write_version;
        fs::write(&path, &bytes).unwrap();

        let mut zoe = server.connect().await;
        zoe.say("login TPM96-WCR83-CQP78").await;
        let resumed = zoe.say("lesson").await;
        assert_eq!([&resumed[0][..8], &resumed[2][..9]], ["Lesson 3", "Step 6 of"]);
        assert_eq!(fs::read(&path).unwrap() == bytes, write_version == 3);
    }
}

/// Nor this one. It has a row in every table, and every kind of entry in the history.
#[tokio::test]
async fn a_database_of_format_3_opens_whole_and_is_read_from_a_read_only_file_too() {
    for write_version in [1, 3] {
        let server = Binary::start(&[]).await;
        let folder = server.folder.path();
        let mut bytes = include_bytes!("../../data/format-3.db").to_vec();
        bytes[18] = write_version;
        fs::write(folder.join("nimlab.db"), &bytes).unwrap();

        let zoe = "zsample: lesson1 exam:classic(awarded) program(awarded) demo(awarded)";
        assert_eq!(marks(folder).await, [zoe, "m.yesi@example.edu: lesson2(awarded)"]);
        let by_early_date = output(folder, &["results", "--due", "2001-01-01"]).await;
        assert!(by_early_date.contains("  exam:classic(awarded) program(awarded) demo(awarded) "));
        let staff = "name,role\nInstructor,instructor\nLab TA,ta\n";
        assert_eq!(output(folder, &["staff", "list"]).await, staff);
        let entries = history(folder, "zsample").await;
        says(&entries, "zsample won with help");
        says(&entries, "command line (teacher) awarded demo");
        says(&history(folder, "m.yesi@example.edu").await, "revoked exam:protons");
        says(&server.bot().await.say("login HDH38-FMF89-XWW29").await, "logged in as Lab TA");
        says(&server.bot().await.say("login NVH27-YFD74-FMC64").await, "error denied");

        let mut zoe = server.connect().await;
        zoe.say("login XFK77-QCJ52-VJQ35").await;
        says(&zoe.say("lesson").await, "Step 2 of");
        says(&zoe.say("practice").await, "treak 3, level 2");
        assert_eq!(fs::read(folder.join("nimlab.db")).unwrap() == bytes, write_version == 3);
        if write_version == 1 {
            enrol(folder, CANVAS_EXPORT).await;
            assert_eq!(marks(folder).await[1], "ROExample: exam:classic");
        }
    }
}

#[tokio::test]
async fn the_sections_of_format_3_become_a_list_that_selects_the_same_students() {
    let class = tempdir().unwrap();
    let folder = class.path();
    fs::write(folder.join("nimlab.db"), include_bytes!("../../data/format-3.db")).unwrap();
    let sections =
        r#"UPDATE student SET section = iif(id = 1, 'Lab "A" and Lab B; Mon, and Tue', '')"#;
    rusqlite::Connection::open(folder.join("nimlab.db")).unwrap().execute(sections, []).unwrap();
    let known = r#"The sections are "Lab \"A\"", "Lab B", "Mon", "Tue"."#;
    run_in(folder, &["results", "--section", "Lab"], "").await.refused(1, known);
    for section in ["Lab B", "Lab B; Mon"] {
        let csv = output(folder, &["results", "--csv", "--section", section]).await;
        assert!(csv.lines().count() == 2 && csv.contains("zsample"), "{csv}");
    }
}

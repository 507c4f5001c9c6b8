//! `nimlab roster` and `nimlab results`, on a real SQLite file.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use tempfile::tempdir;

use crate::harness::*;

#[tokio::test]
async fn the_instructors_recipe_runs_from_export_to_import() {
    let server = Binary::start(&[]).await;
    let folder = server.folder.path();
    fs::write(folder.join("export.csv"), CANVAS_EXPORT).unwrap();
    let blocks = include_str!("../../docs/marks.md").split("```sh\n").skip(1);
    let steps: Vec<_> = blocks.map(|block| block.split("```").next().unwrap()).collect();
    let step = async |number: usize| {
        let script = format!("set -e; nimlab() {{ \"$0\" \"$@\"; }}\n{}exit", steps[number]);
        let ran = Ran::of(nimlab(folder, &script, &[]), "").await;
        assert_eq!(ran.status, Some(0), "{ran:?}");
        ran.stdout
    };
    let read = |file: &str| fs::read_to_string(folder.join(file)).unwrap();

    step(0).await;
    assert!(read("codes.csv").starts_with("\u{feff}name,login,code\n\"Sample, Zoë\",zsample,"));
    let (first_codes, new_code) = (codes(&read("codes.csv")), codes(&step(1).await).remove(0));
    let mut zoe = server.connect().await;
    says(&zoe.say(&format!("login {}", first_codes[0])).await, "not on the roster");
    zoe.say(&format!("login {new_code}")).await;
    assert!(zoe.pass_lesson().await.contains(&"Saved: lesson1".into()));
    for code in [&new_code, &first_codes[1]] {
        let mut bot = server.bot().await;
        bot.say(&format!("login {code}")).await;
        bot.pass_exam("classic").await;
    }

    let table = step(2).await;
    assert!(
        table.contains("Sample, Zoë       zsample             lesson1 exam:classic  20"),
        "{table}"
    );
    assert!(
        table.ends_with("예시, 민준        m.yesi@example.edu  -                     never\n"),
        "{table}"
    );
    step(3).await;
    let grades = "\u{feff}Student,ID,SIS User ID,SIS Login ID,Section,Nim lab\nPoints Possible,,,,,10\n\
                  \"Sample, Zoë\",5101,004417,zsample,Lab A,10\n\"O'Example, Renée\",5102,004418,ROExample,Lab A,5\n";
    assert_eq!(read("grades.csv"), grades);
    step(4).await;
    let restored = run_in(folder, &["results", "--csv", "--db", "backup.db"], "").await;
    assert_eq!(format!("\u{feff}{}", restored.stdout), read("term.csv"));
    for file in ["nimlab.db", "backup.db", "codes.csv"] {
        assert_eq!(folder.join(file).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
    step(5).await;
    assert_eq!((steps.len(), folder.read_dir().unwrap().count()), (6, 0));
    says(&zoe.say("marks").await, "no longer on the roster");
}

#[tokio::test]
async fn importing_again_adds_and_updates_and_changes_no_code() {
    let server = Binary::start(&[]).await;
    let folder = server.folder.path();
    let first = enrol(folder, "Student,ID,Section\nA,5101,Lab A\nB,5102,Lab A\n").await;
    assert_eq!(enrol(folder, CANVAS_EXPORT).await.len(), 1);
    let again =
        run_in(folder, &["roster", "-"], "name,login\nNew Name,roexample\n=cmd(),late\n").await;
    assert!(
        again.stdout.starts_with("name,login,code\n'=cmd(),late,")
            && again.stdout.lines().count() == 2
    );
    assert!(again.stderr.contains(folder.join("nimlab.db").file_name().unwrap().to_str().unwrap()));
    says(&server.connect().await.say(&format!("login {}", first[0])).await, "zsample");

    let canvas = run_in(folder, &["results", "--canvas", "@Lab", "--zeros", "--points", "2.5"], "")
        .await
        .stdout;
    let expected = "Student,ID,SIS User ID,SIS Login ID,Section,'@Lab\nPoints Possible,,,,,2.5\n\
                    \"Sample, Zoë\",5101,004417,zsample,Lab A,0\nNew Name,5102,004418,roexample,Lab A,0\n\
                    \"예시, 민준\",5103,004419,m.yesi@example.edu,Lab B,0\n'=cmd(),,,late,,0\n";
    assert_eq!(canvas, expected);
}

#[tokio::test]
async fn an_import_is_all_or_nothing() {
    let folder = tempdir().unwrap();
    let (folder, full) = (folder.path(), "trap '' XFSZ; exec >slips; ulimit -f 200");
    run_in(folder, &["roster", "-"], "ada\n=bo\n").await.refused(1, "line 2");
    run_in(folder, &["roster", "-", "--out", "no/such/folder"], "ada\n")
        .await
        .refused(1, "Nothing was changed");
    assert_eq!(folder.read_dir().unwrap().count(), 0);

    enrol(folder, CANVAS_EXPORT).await;
    let before = fs::read(folder.join("nimlab.db")).unwrap();
    run_in(folder, &["roster", "-"], &CANVAS_EXPORT.replace("004418", "4418"))
        .await
        .refused(1, "line 5: the id \"004418\"");
    let stranger = "Student,ID,SIS Login ID\nNew,1,new\nOther,2,zsample\n";
    run_in(folder, &["roster", "-"], stranger).await.refused(1, "line 3");
    run_in(folder, &["roster", "--reset", "zsample", "nobody"], "").await.refused(1, "\"nobody\"");
    run_in(folder, &["roster", "--reset-all", "--out", "nimlab.db"], "")
        .await
        .refused(1, "never overwritten");
    // The codes fit the disk and the students do not; then neither do.
    for size in [2000, 20_000] {
        Ran::of(nimlab(folder, full, &["roster", "-"]), &class_of(size))
            .await
            .refused(1, "Nothing was changed");
    }
    Ran::of(nimlab(folder, full, &["roster", "-", "--out", "codes"]), &class_of(2000))
        .await
        .refused(1, "disk");
    assert!(!folder.join("codes").exists());

    let mut unread = nimlab(folder, "", &["roster", "--reset-all"]);
    unread.stdout(Stdio::from(std::io::pipe().unwrap().1));
    assert_eq!(unread.status().await.unwrap().code(), Some(1));
    assert_eq!(marks(folder).await.len(), 3);
    assert!(fs::read(folder.join("nimlab.db")).unwrap() == before);
}

#[tokio::test]
async fn reset_all_voids_every_code_and_a_seed_has_no_say_in_them() {
    let server = Binary::start(&[]).await;
    let reset = || {
        Ran::of(
            nimlab(server.folder.path(), "export NIMLAB_SEED=1", &["roster", "--reset-all"]),
            "",
        )
    };
    reset().await.refused(1, "no database");
    enrol(server.folder.path(), "ada\nbo\n").await;
    let (old, new) = (codes(&reset().await.stdout), codes(&reset().await.stdout));
    for (old, new) in old.iter().zip(&new) {
        let mut bot = server.bot().await;
        says(&bot.say(&format!("login {old}")).await, "error denied");
        says(&bot.say(&format!("login {new}")).await, "logged in");
    }
    assert_eq!(new.len(), 2);
}

#[tokio::test]
async fn results_refuses_what_would_cost_a_class_its_grade() {
    run(&["results"], "").await.refused(1, "/nimlab.db: there is no database there");
    run(&["results", "--canvas", "Lab", "--require", "lesson1,leson2"], "")
        .await
        .refused(2, "lesson9, exam:classic");
    run(&["results", "--canvas", "Lab", "--points", "NaN"], "").await.refused(2, "such as 10");
    run(&["results", "--canvas", "Final Score"], "").await.refused(2, "its own columns");
    run(&["results", "--zeros"], "").await.refused(2, "--canvas");
}

#[tokio::test]
async fn a_file_that_is_not_ours_or_is_newer_is_refused_untouched() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    enrol(folder, "ada\n").await;
    let sql = |file, sql| {
        rusqlite::Connection::open(folder.join(file)).unwrap().execute_batch(sql).unwrap()
    };
    sql("nimlab.db", "PRAGMA user_version = 3");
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
    fs::write(folder.join("nimlab.db"), include_bytes!("../data/format-1.db")).unwrap();
    let csv = "name,login,marks,last_seen\n\"Sample, Zoë\",zsample,lesson1 exam:classic,2026-12-25T03:22:30Z\n\
               \"O'Example, Renée\",ROExample,,\n\"예시, 민준\",m.yesi@example.edu,,\n";
    assert_eq!(run_in(folder, &["results", "--csv"], "").await.stdout, csv);
    let canvas = run_in(folder, &["results", "--canvas", "Lab"], "").await.stdout;
    assert!(
        canvas
            .ends_with("Points Possible,,,,,10\n\"Sample, Zoë\",5101,004417,zsample,Lab A,3.33\n")
    );

    let mut zoe = server.bot().await;
    zoe.say("login TPM96-WCR83-CQP78").await;
    says(&zoe.pass_exam("protons").await, "saved exam:protons");
    assert_eq!(marks(folder).await[0], "zsample: lesson1 exam:classic exam:protons");
}

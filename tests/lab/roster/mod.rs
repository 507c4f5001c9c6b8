//! `nimlab roster`, on a real SQLite file.

pub mod formats;
mod killed;
mod recipe;
mod same;

use std::fs;
use std::process::Stdio;

use tempfile::tempdir;

use crate::harness::*;

#[tokio::test]
async fn importing_again_adds_and_updates_and_changes_no_code() {
    let server = Binary::start(&[]).await;
    let folder = server.folder.path();
    let first = enrol(folder, "Student,ID,Section\nZoe,5101,Lab A\nRenee,5102,Lab A\n").await;
    assert_eq!(enrol(folder, CANVAS_EXPORT).await.len(), 1);
    let again =
        run_in(folder, &["roster", "-"], "name,login\nRenee Name,roexample\n=cmd(),late\n").await;
    assert!(
        again.stdout.starts_with("name,login,code\n'=cmd(),late,")
            && again.stdout.lines().count() == 2
    );
    assert!(again.stderr.contains(folder.join("nimlab.db").file_name().unwrap().to_str().unwrap()));
    says(&server.connect().await.say(&format!("login {}", first[0])).await, "zsample");

    let csv = run_in(folder, &["results", "--csv", "--section", "Lab A"], "").await.stdout;
    assert!(
        csv.contains("\n\"Sample, Zoë\",zsample,") && csv.ends_with("\nRenee Name,roexample,,\n"),
        "{csv}"
    );
    assert_eq!(marks(folder).await[2..], ["m.yesi@example.edu: ", "late: "]);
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
async fn an_import_says_what_is_new_changed_and_missing_and_a_dry_run_only_says_it() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let dry = ["roster", "-", "--dry-run", "--out", "codes.csv"];
    let first = run_in(folder, &dry, "name,login\nAda Li,ada\n").await;
    assert!(first.stderr.contains("login \"ada\", name \"Ada Li\""), "{first:?}");
    assert_eq!(folder.read_dir().unwrap().count(), 0);

    enrol(folder, "name,login\nAda Li,ada\nBo Wu,bo\n").await;
    let before = fs::read(folder.join("nimlab.db")).unwrap();
    for args in [&dry[..], &dry[..2]] {
        assert!(fs::read(folder.join("nimlab.db")).unwrap() == before);
        let ran = run_in(folder, args, "name,login\nAda Ng,ada\nCy Oh,cy\n").await;
        let parts =
            ["new:\n  cy (Cy Oh)", "ada: name \"Ada Li\" to \"Ada Ng\"", "LOGIN):\n  bo (Bo Wu)"];
        assert!(parts.iter().all(|part| ran.stderr.contains(part)), "{ran:?}");
        assert_eq!(ran.stdout.is_empty(), args == dry);
    }
    assert_eq!(marks(folder).await, ["ada: ", "bo: ", "cy: "]);
    assert_eq!(folder.read_dir().unwrap().count(), 1);
}

#[tokio::test]
async fn a_removed_student_is_nowhere_until_they_are_imported_again() {
    let server = Binary::start(&[]).await;
    let folder = server.folder.path();
    let old = enrol(folder, "ada\nbo\n").await;
    let mut ada = server.bot().await;
    ada.say(&format!("login {}", old[0])).await;
    ada.pass_exam("classic").await;

    run_in(folder, &["roster", "--remove", "ada", "nobody"], "").await.refused(1, "\"nobody\"");
    assert_eq!(run_in(folder, &["roster", "--remove", "ADA"], "").await.status, Some(0));
    assert_eq!(marks(folder).await, ["bo: "]);
    says(&ada.pass_exam("protons").await, "error storage");
    run_in(folder, &["roster", "--reset", "ada"], "").await.refused(1, "no student");
    assert_eq!(codes(&run_in(folder, &["roster", "--reset-all"], "").await.stdout).len(), 1);

    let new = enrol(folder, "ada\nbo\n").await;
    assert_eq!(marks(folder).await, ["ada: exam:classic", "bo: "]);
    says(&server.bot().await.say(&format!("login {}", old[0])).await, "error denied");
    says(&server.bot().await.say(&format!("login {}", new[0])).await, "logged in as ada");
}

#[tokio::test]
async fn another_spelling_of_a_login_is_no_second_student() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    enrol(folder, "name,login\nAda Li,00123\nBo Wu,456\nCy Oh,cy\nDi Ng,70074\nEd Po,ed\n").await;
    // An earlier nimlab kept the mark that Brightspace puts before a login.
    let database = rusqlite::Connection::open(folder.join("nimlab.db")).unwrap();
    let respell = "UPDATE student SET login_key = ?1, sis_login_id = ?1 WHERE login_key = ?2";
    database.execute(respell, ["#cy", "cy"]).unwrap();
    for roster in [
        "123\n00456\n",
        "Username,Email\n#cy,\n",
        "Gebruikersnaam,Student-ID\ndi,70074\n",
        "1.di\n2.ed\n",
    ] {
        assert!(enrol(folder, roster).await.is_empty(), "{roster}");
    }
    assert_eq!(marks(folder).await, ["00123: ", "00456: ", "cy: ", "di: ", "ed: "]);
    assert!(enrol(folder, "name,email\n\"Oh, Cy\",cy@example.edu\n").await.is_empty());
    assert_eq!(enrol(folder, "name,email\nDi Xu,di@example.edu\n").await.len(), 1);
    run_in(folder, &["roster", "-"], "name,login\nFay Yu,123\n").await.refused(1, "leading zeros");
}

#[tokio::test]
async fn slips_are_a_private_page_on_which_names_stay_text() {
    let folder = tempdir().unwrap();
    let (folder, roster) = (folder.path(), "name,login\n<script>&,ada\n");
    let args = ["roster", "-", "--slips", "slips.html"];
    run_in(folder, &args, roster).await.refused(2, "--public-url");
    let with = |url: &str| nimlab(folder, &format!("export NIMLAB_PUBLIC_URL={url}"), &args);
    Ran::of(with("lab.example.edu"), roster).await.refused(2, "whole address");

    let code = codes(&Ran::of(with("http://lab.example.edu/"), roster).await.stdout).remove(0);
    let page = fs::read_to_string(folder.join("slips.html")).unwrap();
    for part in ["&lt;script&gt;&amp;</h2>ada", "<b>http://lab.example.edu/</b>", &code] {
        assert!(page.contains(part), "{page}");
    }
    // The path fills the dark modules of the login link, a run at a time, inside a border of four.
    let link = format!("http://lab.example.edu/#login={code}");
    let qr = qrcodegen::QrCode::encode_text(&link, qrcodegen::QrCodeEcc::Medium).unwrap();
    let mut drawn = Vec::new();
    for run in
        page.split("<path d=\"").nth(1).unwrap().split('"').next().unwrap().split('M').skip(1)
    {
        let [x, y, width] =
            [0, 1, 2].map(|at| run.split([' ', 'h', 'v']).nth(at).unwrap().parse::<i32>().unwrap());
        drawn.extend((x..x + width).map(|x| (x - 4, y - 4)));
    }
    let modules = (0..qr.size()).flat_map(|y| (0..qr.size()).map(move |x| (x, y)));
    assert_eq!(drawn, Vec::from_iter(modules.filter(|&(x, y)| qr.get_module(x, y))));
    Ran::of(with("http://lab"), "bo\n").await.refused(1, "give --slips another name");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_huge_file_is_refused_in_little_memory_with_a_short_message() {
    let folder = tempdir().unwrap();
    let files = [
        ("a\n".repeat(1_000_000), "100,000 rows"),
        (format!("name,login\n{}", "A,a\n".repeat(100_001)), "100,000 rows"),
        ("a,".repeat(4_000_000), "10,000 columns"),
        (format!("login,name\nada{}\n", ",".repeat(10_000)), "10,000 columns"),
        ("a".repeat(2_000_000), "300 characters"),
        (format!("login,name\nada,{}\n", "é".repeat(301)), "300 characters"),
    ];
    for (file, cause) in files {
        let ran = Ran::of(nimlab(folder.path(), "ulimit -v 400000", &["roster", "-"]), &file).await;
        ran.refused(1, cause);
        assert!(ran.stderr.len() < 200);
    }
    assert_eq!(
        enrol(folder.path(), &format!("login,name\nada,{}\n", "é".repeat(300))).await.len(),
        1
    );
}

#[tokio::test]
async fn a_section_is_found_by_its_whole_name() {
    let class = tempdir().unwrap();
    let folder = class.path();
    enrol(folder, "login,section\nada,Data and Algorithms A\n").await;
    run_in(folder, &["results", "--section", "Data"], "")
        .await
        .refused(1, "\"Data and Algorithms A\"");
    enrol(folder, "Student,ID,SIS Login ID,Section\nBo Wu,2,bo,Data and Algorithms A\n").await;
    let args = ["results", "--csv", "--section", "data and algorithms a"];
    assert_eq!(run_in(folder, &args, "").await.stdout.lines().count(), 3);
}

#[tokio::test]
async fn a_file_that_is_not_unicode_enrols_nobody_until_its_encoding_is_named() {
    let class = tempdir().unwrap();
    let folder = class.path();
    let roster = encoding_rs::WINDOWS_1250.encode("name;login\nJiří Dvořák;jd\n").0;
    fs::write(folder.join("class.csv"), roster).unwrap();
    let ran = run_in(folder, &["roster", "class.csv"], "").await;
    ran.refused(1, "add --encoding windows-1252\n  \"Jiøí Dvoøák\"\n");
    assert!(!folder.join("nimlab.db").exists());
    let ran = run_in(folder, &["roster", "class.csv", "--encoding", "windows-1250"], "").await;
    assert!(ran.stdout.contains("Jiří Dvořák,jd,"), "{ran:?}");
}

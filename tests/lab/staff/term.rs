//! `new-term`.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use super::*;
use crate::marks::logged_in;

#[tokio::test]
async fn a_new_term_puts_everything_aside_keeps_the_staff_and_ends_each_students_login() {
    let server = Binary::start(&[]).await;
    let folder = server.folder.path();
    run_in(folder, &["new-term"], "").await.refused(1, "no database");
    let codes = enrol(folder, "ada\nlast-terms-bo").await;
    let (mut bot, mut ada, mut tam) =
        (logged_in(&server, &codes[0]).await, server.connect().await, server.connect().await);
    bot.pass_exam("classic").await;
    ada.say(&format!("login {}", codes[0])).await;
    tam.say(&add_staff(folder, &["Tam"]).await).await;
    let report = output(folder, &["results", "--csv"]).await;

    let mut copies = Vec::new();
    for _ in 0..2 {
        let stderr = run_in(folder, &["new-term"], "").await.stderr;
        copies.push(
            stderr.split("is now ").nth(1).unwrap().split(", which").next().unwrap().to_owned(),
        );
    }
    assert!(copies[0].contains("/nimlab-20") && copies[0] != copies[1], "{copies:?}");
    assert_eq!(output(folder, &["results", "--csv", "--db", &copies[0]]).await, report);
    assert_eq!(fs::metadata(&copies[0]).unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(folder.read_dir().unwrap().count(), 3);
    let kept = fs::read(folder.join("nimlab.db")).unwrap();
    assert!(!String::from_utf8_lossy(&kept).contains("last-terms-bo"));

    assert!(ada.line().await.unwrap().starts_with("Your code no longer works"));
    says(&tam.say("class").await, "Needs help");
    enrol(folder, "ada").await;
    says(&bot.pass_exam("protons").await, "error storage");
    assert_eq!(marks(folder).await, ["ada: "]);
    assert_eq!(history(folder, "ada").await, ["command line enrolled them"]);
}

#[tokio::test]
async fn nothing_of_last_terms_students_can_be_read_in_the_files_bytes() {
    let class = tempfile::tempdir().unwrap();
    let folder = class.path();
    add_staff(folder, &["Tam"]).await;
    // The second import makes the rows longer, which leaves copies of them in unused space.
    for section in ["A", "A section with a much longer name"] {
        let rows: String =
            (0..300).map(|n| format!("Formerly {n},formerly{n},{section}\n")).collect();
        enrol(folder, &format!("name,login,section\n{rows}")).await;
    }
    output(folder, &["new-term"]).await;
    let bytes = fs::read(folder.join("nimlab.db")).unwrap();
    assert!(!String::from_utf8_lossy(&bytes).contains("ormerly"));
    assert_eq!(folder.read_dir().unwrap().count(), 2);
}

#[tokio::test]
async fn only_an_import_that_shares_few_students_with_the_class_points_to_it() {
    let class = tempfile::tempdir().unwrap();
    let students =
        |logins: std::ops::Range<u32>| String::from_iter(logins.map(|n| format!("s{n}\n")));
    assert!(
        !run_in(class.path(), &["roster", "-"], &students(0..30)).await.stderr.contains("new-term")
    );
    for (logins, points) in [
        (0..30, false),
        (0..12, false),
        (5..35, false),
        (30..33, false),
        (27..57, true),
        (40..52, true),
    ] {
        let ran =
            run_in(class.path(), &["roster", "-", "--dry-run"], &students(logins.clone())).await;
        assert_eq!(ran.stderr.contains("nimlab new-term"), points, "{logins:?}");
    }
}

//! `nimlab backup`, `nimlab restore`, and the Course tab's backup.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use serde_json::json;
use tempfile::tempdir;

use super::dated_files;
use crate::harness::*;
use crate::marks::logged_in;
use crate::roster::formats::{FORMAT_1, FORMAT_1_CSV};
use crate::staff::{Caller, add_staff, output};
use crate::web::client::{Site, holds};

async fn report(folder: &Path, database: &Path) -> String {
    output(folder, &["results", "--csv", "--db", database.to_str().unwrap()]).await
}

fn is_private(file: &Path) -> bool {
    file.metadata().unwrap().permissions().mode() & 0o777 == 0o600
}

#[tokio::test]
async fn a_backup_is_private_and_overwrites_nothing() {
    let class = tempdir().unwrap();
    let folder = class.path();
    run_in(folder, &["backup", "copy.db"], "").await.refused(1, "no database");
    enrol(folder, "ada").await;
    output(folder, &["backup", "copy.db"]).await;
    let copy = fs::read(folder.join("copy.db")).unwrap();
    assert!(is_private(&folder.join("copy.db")));

    output(folder, &["award", "ada", "demo"]).await;
    for taken in ["copy.db", "nimlab.db"] {
        run_in(folder, &["backup", taken], "").await.refused(1, "never overwritten");
    }
    assert!(fs::read(folder.join("copy.db")).unwrap() == copy);
    assert_eq!(marks(folder).await, ["ada: demo(awarded)"]);
    assert_eq!(folder.read_dir().unwrap().count(), 2);
}

#[tokio::test]
async fn a_restore_keeps_what_it_replaces_and_no_open_session_writes_a_mark_back() {
    let server = Binary::start(&[]).await;
    let folder = server.folder.path();
    let code = enrol(folder, "ada").await.remove(0);
    output(folder, &["backup", "copy.db"]).await;
    let mut bot = logged_in(&server, &code).await;
    bot.pass_exam("classic").await;
    let mut person = server.connect().await;
    person.say(&format!("login {code}")).await;
    let before = report(folder, &folder.join("nimlab.db")).await;

    let restored = run_in(folder, &["restore", "copy.db"], "").await;
    let [kept] = &dated_files(folder)[..] else { panic!("{restored:?}") };
    assert!(restored.stderr.contains(kept.file_name().unwrap().to_str().unwrap()));
    assert!(is_private(kept) && is_private(&folder.join("nimlab.db")));
    assert_eq!(report(folder, kept).await, before);
    assert_eq!(
        person.line().await.unwrap(),
        "A backup was restored, which lacks your mark exam:classic. Tell a TA."
    );
    says(&bot.say("marks").await, "no marks yet");
    says(&bot.pass_exam("protons").await, "saved exam:protons");
    person.say("quit").await;
    assert_eq!(marks(folder).await, ["ada: exam:protons"]);
}

#[tokio::test]
async fn a_restore_undoes_a_new_term_and_a_student_is_the_same_one_in_an_older_backup() {
    let server = Binary::start(&[]).await;
    let folder = server.folder.path();
    let first = enrol(folder, "ada").await.remove(0);
    let mut ada = server.connect().await;
    ada.say(&format!("login {first}")).await;
    output(folder, &["new-term"]).await;
    says(&[ada.line().await.unwrap()], "your login is over");
    let last_term = dated_files(folder).remove(0);
    let restore = ["restore", last_term.to_str().unwrap()];
    output(folder, &restore).await;
    assert_eq!(ada.line().await.unwrap(), "You are logged in as ada now.");

    let second = codes(&output(folder, &["roster", "--reset", "ada"]).await).remove(0);
    let mut bot = logged_in(&server, &second).await;
    output(folder, &restore).await;
    says(&bot.pass_exam("classic").await, "your code no longer works");
    says(&bot.say(&format!("login {first}")).await, "saved exam:classic");
}

#[tokio::test]
async fn an_old_format_is_restored_where_there_is_no_database_and_the_backup_is_not_changed() {
    let class = tempdir().unwrap();
    let folder = class.path();
    fs::write(folder.join("old.db"), FORMAT_1).unwrap();
    fs::write(folder.join("nimlab.db-journal"), "left by a crash").unwrap();
    output(folder, &["restore", "old.db"]).await;
    assert_eq!(output(folder, &["results", "--csv"]).await, FORMAT_1_CSV);
    assert!(fs::read(folder.join("old.db")).unwrap() == FORMAT_1);
    assert!(is_private(&folder.join("nimlab.db")));
    assert_eq!(folder.read_dir().unwrap().count(), 2);
}

#[tokio::test]
async fn what_is_no_backup_is_refused_and_so_is_a_strangers_file_to_restore_over() {
    let class = tempdir().unwrap();
    let folder = class.path();
    enrol(folder, &class_of(50)).await;
    let before = fs::read(folder.join("nimlab.db")).unwrap();
    fs::write(folder.join("essay.txt"), "x").unwrap();
    fs::write(folder.join("half.db"), &before[..before.len() / 2]).unwrap();
    for (file, cause) in
        [("none.db", "no database there"), ("essay.txt", "not a nimlab"), ("half.db", "damaged")]
    {
        run_in(folder, &["restore", file], "").await.refused(1, cause);
    }
    run_in(folder, &["restore", "nimlab.db", "--db", "essay.txt"], "")
        .await
        .refused(1, "move it away");
    assert!(fs::read(folder.join("nimlab.db")).unwrap() == before);
    assert_eq!(fs::read(folder.join("essay.txt")).unwrap(), b"x");
    assert_eq!(folder.read_dir().unwrap().count(), 3);
}

#[tokio::test]
async fn the_course_tabs_backup_can_be_restored_and_the_restore_is_in_the_history() {
    let (site, class, _) = Site::with_class("ada").await;
    let folder = class.path();
    let ida = Caller::open(site.web, &[&add_staff(folder, &["Ida", "--instructor"]).await]).await;
    ida.call("award", json!({"login": "ada", "mark": "demo"}), b"").await;
    fs::write(folder.join("download.db"), ida.call("backup", json!(null), b"").await.file).unwrap();
    ida.call("new-term", json!(null), b"").await;
    output(folder, &["restore", "download.db"]).await;
    assert_eq!(
        ida.call("marks", json!(null), b"").await.json["students"][0]["marks"][0]["mark"],
        "demo"
    );
    holds(&ida.call("staff", json!(null), b"").await.json, "restored the backup download.db");
}

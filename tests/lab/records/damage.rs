//! A file that is damaged or missing, and a disk that cannot lock one.

use std::fs;
use std::path::Path;

use serde_json::json;
use tempfile::tempdir;

use super::{dated_files, execute};
use crate::harness::*;
use crate::marks::logged_in;
use crate::staff::{Caller, add_staff, output};
use crate::web::client::{Site, holds};

/// What copying a backup over a database with a journal can leave: the next student would get it.
fn leave_a_mark_without_its_student(folder: &Path) {
    execute(
        folder,
        "PRAGMA foreign_keys = OFF; INSERT INTO mark (student, name, earned) VALUES (999, 'demo', 0)",
    );
}

fn cut_the_file_short(folder: &Path) {
    let bytes = fs::read(folder.join("nimlab.db")).unwrap();
    fs::write(folder.join("nimlab.db"), &bytes[..bytes.len() - 4096]).unwrap();
}

/// SQLite reads such a file without complaint, as only the table and its index disagree.
fn change_a_login_in_one_place(folder: &Path) {
    let mut bytes = fs::read(folder.join("nimlab.db")).unwrap();
    let at = bytes.windows(4).position(|window| window == b"s17s").unwrap();
    bytes[at] = b'x';
    fs::write(folder.join("nimlab.db"), bytes).unwrap();
}

#[tokio::test]
async fn every_command_refuses_a_damaged_database_untouched_until_it_is_restored() {
    for damage in
        [leave_a_mark_without_its_student, cut_the_file_short, change_a_login_in_one_place]
    {
        let class = tempdir().unwrap();
        let folder = class.path();
        enrol(folder, &class_of(20)).await;
        output(folder, &["backup", "copy.db"]).await;
        damage(folder);
        let damaged = fs::read(folder.join("nimlab.db")).unwrap();
        for command in [
            "roster -",
            "roster --reset s1",
            "results",
            "award s1 demo",
            "staff add Tam",
            "new-term",
            "backup other.db",
            "serve --port 0",
        ] {
            let args: Vec<&str> = command.split(' ').collect();
            let cause = "damaged, so it was left untouched. Replace it with a backup";
            run_in(folder, &args, "new\n").await.refused(1, cause);
        }
        assert_eq!(folder.read_dir().unwrap().count(), 2);

        output(folder, &["restore", "copy.db"]).await;
        assert!(fs::read(&dated_files(folder)[0]).unwrap() == damaged);
        assert_eq!(marks(folder).await.len(), 20);
    }
}

#[tokio::test]
async fn a_running_server_writes_nothing_to_it_and_saves_the_mark_after_a_restore() {
    let server = Binary::start(&[]).await;
    let folder = server.folder.path();
    let mut ada = logged_in(&server, &enrol(folder, "ada").await[0]).await;
    output(folder, &["backup", "copy.db"]).await;
    leave_a_mark_without_its_student(folder);
    let damaged = fs::read(folder.join("nimlab.db")).unwrap();
    says(&ada.pass_exam("classic").await, "Not saved: the database is damaged");
    says(&ada.say("quit").await, "bye");

    output(folder, &["restore", "copy.db"]).await;
    assert!(fs::read(&dated_files(folder)[0]).unwrap() == damaged);
    soon(async { while marks(folder).await != ["ada: exam:classic"] {} }).await;
}

#[tokio::test]
async fn a_damaged_database_behind_a_link_is_replaced_where_it_is() {
    let class = tempdir().unwrap();
    let folder = class.path();
    enrol(folder, "ada").await;
    output(folder, &["backup", "copy.db"]).await;
    cut_the_file_short(folder);
    std::os::unix::fs::symlink("nimlab.db", folder.join("link.db")).unwrap();
    output(folder, &["restore", "copy.db", "--db", "link.db"]).await;
    assert!(folder.join("link.db").is_symlink());
    assert_eq!(marks(folder).await, ["ada: "]);
}

#[tokio::test]
async fn the_course_tab_names_the_damage_and_the_remedy() {
    let (site, class, _) = Site::with_class("ada").await;
    let tam = Caller::open(site.web, &[&add_staff(class.path(), &["Tam"]).await]).await;
    leave_a_mark_without_its_student(class.path());
    let refusal = tam.post("award", json!({"login": "ada", "mark": "demo"}), b"").await.json;
    holds(&refusal, "damaged");
    holds(&refusal, "nimlab restore");
}

/// strace gives each lock the error that NFS gives without its lock service, or that some other
/// file systems give.
#[cfg(target_os = "linux")]
#[tokio::test]
#[ignore = "needs strace"]
async fn a_disk_without_locks_is_named_as_the_cause() {
    require_program("strace");
    let check = async |error: &str, command: &str, has_database: bool| {
        let class = tempdir().unwrap();
        if has_database {
            enrol(class.path(), "ada").await;
        }
        let mut strace = tokio::process::Command::new("strace");
        strace.args(["-f", "-o", "/dev/null", "-e", &format!("inject=fcntl:error={error}")]);
        strace.arg(env!("CARGO_BIN_EXE_nimlab")).args(command.split(' '));
        let ran = soon(strace.current_dir(class.path()).env_remove("NIMLAB_DB").output()).await;
        let ran = ran.unwrap();
        let stderr = String::from_utf8(ran.stderr).unwrap();
        assert!(stderr.contains("cannot lock files") && stderr.contains("local disk"), "{stderr}");
        assert!(ran.stdout.is_empty() && ran.status.code() == Some(1));
        assert_eq!(class.path().read_dir().unwrap().count(), usize::from(has_database));
    };
    tokio::join!(
        check("ENOLCK", "results", true),
        check("ENOLCK", "staff add Tam", false),
        check("ENOSYS", "award ada demo", true),
    );
}

#[tokio::test]
async fn another_programs_lock_is_not_blamed_on_the_disk() {
    let server = Binary::start(&[]).await;
    let folder = server.folder.path();
    enrol(folder, "ada").await;
    let _other = crate::accounts::lock(&server);
    run_in(folder, &["roster", "--reset", "ada"], "").await.refused(1, "Close the program");
}

#[tokio::test]
async fn a_database_that_was_deleted_is_named_as_the_cause() {
    let server = Binary::start(&[]).await;
    let folder = server.folder.path();
    let mut ada = logged_in(&server, &enrol(folder, "ada").await[0]).await;
    fs::remove_file(folder.join("nimlab.db")).unwrap();
    says(&ada.say("marks").await, "the database is missing");
}

//! One operation, with another in the middle of it.

use std::fs;
use std::path::Path;

use tempfile::tempdir;
use tokio::io::AsyncReadExt;
use tokio::process::Child;

use crate::accounts::lock;
use crate::harness::*;
use crate::marks::logged_in;
use crate::staff::{history, output};

/// So many students that their codes do not fit into a pipe.
const LARGE_CLASS: usize = 4000;

/// Starts a command, and returns once it is printing its codes. It stays there until they are read.
async fn stuck_printing(folder: &Path, args: &[&str]) -> Child {
    let mut child = nimlab(folder, "", args).spawn().unwrap();
    soon(child.stdout.as_mut().unwrap().read_u8()).await.unwrap();
    child
}

async fn finish(child: Child) -> (Option<i32>, String) {
    let output = soon(child.wait_with_output()).await.unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[tokio::test]
async fn no_command_reaches_the_student_who_takes_anothers_place_in_a_new_term() {
    let commands =
        ["award old0 lesson1", "revoke old0 demo", "roster --reset old0", "roster --remove old0"];
    for command in commands.repeat(4) {
        let class = tempdir().unwrap();
        let folder = class.path();
        enrol(folder, "old0").await;
        output(folder, &["award", "old0", "demo"]).await;
        let args: Vec<&str> = command.split(' ').collect();
        let next_term = async {
            output(folder, &["new-term"]).await;
            enrol(folder, "new0").await;
            output(folder, &["award", "new0", "demo"]).await;
        };
        let (ran, ()) = tokio::join!(run_in(folder, &args, ""), next_term);
        assert!(ran.status == Some(0) || ran.stderr.contains("no student"), "{ran:?}");
        let history = history(folder, "new0").await;
        assert_eq!(history, ["command line enrolled them", "command line awarded demo"], "{ran:?}");
    }
}

#[tokio::test]
async fn marks_are_saved_while_codes_are_printed() {
    let server = Binary::start(&[]).await;
    let folder = server.folder.path();
    let old = enrol(folder, &class_of(LARGE_CLASS)).await;
    let mut student = logged_in(&server, &old[0]).await;
    let reset = stuck_printing(folder, &["roster", "--reset-all"]).await;
    says(&student.pass_exam("classic").await, "saved exam:classic");
    output(folder, &["award", "s1", "demo"]).await;
    assert_eq!(finish(reset).await.0, Some(0));
    assert_eq!(marks(folder).await[..2], ["s0: exam:classic", "s1: demo(awarded)"]);
    says(&server.bot().await.say(&format!("login {}", old[0])).await, "error denied");
}

#[tokio::test]
async fn another_run_leaves_the_slips_of_one_under_way_alone() {
    let class = tempdir().unwrap();
    let folder = class.path();
    // Slips are slow to draw, so a few long names fill the pipe.
    let name = "字".repeat(290);
    let rows: String = (0..80).map(|number| format!("{name},s{number}\n")).collect();
    enrol(folder, &format!("name,login\n{rows}")).await;
    let args = ["roster", "--reset-all", "--slips", "slips.html", "--public-url", "http://lab"];
    let reset = stuck_printing(folder, &args).await;
    enrol(folder, "late").await;
    assert_eq!(finish(reset).await.0, Some(0));
    assert_eq!(
        fs::read_to_string(folder.join("slips.html")).unwrap().matches("<code>").count(),
        80
    );
}

#[tokio::test]
async fn codes_that_were_drawn_for_another_class_are_void_and_change_nothing() {
    let class = tempdir().unwrap();
    let folder = class.path();
    fs::write(folder.join("class.txt"), class_of(LARGE_CLASS)).unwrap();
    let import = stuck_printing(folder, &["roster", "class.txt"]).await;
    enrol(folder, "s7").await;
    let (status, stderr) = finish(import).await;
    assert!(
        status == Some(1) && stderr.contains("Try again. Any codes printed are void"),
        "{stderr}"
    );
    assert_eq!(marks(folder).await, ["s7: "]);

    output(folder, &["roster", "class.txt"]).await;
    let reset = stuck_printing(folder, &["roster", "--reset-all"]).await;
    output(folder, &["new-term"]).await;
    let namesakes = class_of(LARGE_CLASS).replace('\n', ",Another Person\n");
    enrol(folder, &format!("login,name\n{namesakes}")).await;
    assert_eq!(finish(reset).await.0, Some(1));
    assert_eq!(history(folder, "s7").await, ["command line enrolled them"]);
}

#[tokio::test]
async fn a_mark_from_before_a_new_code_or_a_removal_is_saved_though_its_student_has_left() {
    let mut server = Binary::start(&[]).await;
    let folder = server.folder.path().to_owned();
    let old = enrol(&folder, "ada\nbo\n").await;
    let mut bots = [logged_in(&server, &old[0]).await, logged_in(&server, &old[1]).await];
    let other = lock(&server);
    let pass_and_leave = bots.iter_mut().map(async |bot| {
        says(&bot.pass_exam("classic").await, "the database is locked");
        bot.say("quit").await;
    });
    futures::future::join_all(pass_and_leave).await;
    // The server stands still, so that the codes are void before its next try.
    server.suspend().await;
    drop(other);
    output(&folder, &["roster", "--reset-all"]).await;
    output(&folder, &["roster", "--remove", "bo"]).await;
    server.signal("CONT").await;
    soon(async { while marks(&folder).await != ["ada: exam:classic"] {} }).await;
    enrol(&folder, "bo").await;
    assert_eq!(marks(&folder).await, ["ada: exam:classic", "bo: exam:classic"]);
    assert!(!server.stop().await.stderr.contains("exam:classic"));
}

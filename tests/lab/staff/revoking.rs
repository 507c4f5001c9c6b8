//! A mark that is taken back stays so, until a new pass or award.

use serde_json::json;

use super::*;
use crate::accounts::lock;
use crate::marks::logged_in;
use crate::web::client::{Site, holds};

const REVOKE: [&str; 3] = ["revoke", "ada", "exam:classic"];

#[tokio::test]
async fn an_open_session_does_not_restore_it_and_a_new_pass_does() {
    let server = Binary::start(&[]).await;
    let folder = server.folder.path();
    let mut ada = logged_in(&server, &enrol(folder, "ada").await[0]).await;
    ada.pass_exam("classic").await;
    output(folder, &REVOKE).await;
    run_in(folder, &REVOKE, "").await.refused(1, "ada does not have the mark exam:classic");
    says(&ada.say("marks").await, "no marks yet");
    says(&ada.pass_exam("protons").await, "saved exam:protons");
    assert_eq!(marks(folder).await, ["ada: exam:protons"]);
    says(&ada.pass_exam("classic").await, "saved exam:classic");
    assert_eq!(marks(folder).await, ["ada: exam:classic exam:protons"]);
}

#[tokio::test]
async fn a_retry_of_an_earlier_pass_does_not_restore_it() {
    let mut server = Binary::start(&[]).await;
    let folder = server.folder.path().to_owned();
    let mut ada = logged_in(&server, &enrol(&folder, "ada").await[0]).await;
    ada.pass_exam("classic").await;
    let other = lock(&server);
    says(&ada.pass_exam("classic").await, "error storage");
    // The server stands still, so that the revocation comes before its next try.
    server.suspend().await;
    drop(other);
    output(&folder, &REVOKE).await;
    server.signal("CONT").await;
    says(&ada.say("marks").await, "no marks yet");
    assert!(!server.stop().await.stderr.contains("not saved"));
    assert_eq!(marks(&folder).await, ["ada: "]);
}

#[tokio::test]
async fn a_later_pass_that_cannot_be_written_yet_is_kept_and_is_in_the_history_once() {
    let server = Binary::start(&[]).await;
    let folder = server.folder.path();
    let code = &enrol(folder, "ada").await[0];
    output(folder, &["award", "ada", "exam:classic"]).await;
    output(folder, &REVOKE).await;
    let mut ada = logged_in(&server, code).await;
    // With this lock the server can still read, and so sees the revocation.
    let other = rusqlite::Connection::open(folder.join("nimlab.db")).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    says(&ada.pass_exam("classic").await, "error storage");
    ada.write("quit\n").await;
    ada.rest().await;
    drop(other);
    soon(async { while marks(folder).await != ["ada: exam:classic"] {} }).await;

    says(&logged_in(&server, code).await.pass_exam("classic").await, "saved exam:classic");
    let history = history(folder, "ada").await;
    assert_eq!(history.iter().filter(|line| line.contains("earned the mark")).count(), 1);
}

#[tokio::test]
async fn a_guests_pass_counts_only_if_it_came_after_the_revocation() {
    let server = Binary::start(&[]).await;
    let folder = server.folder.path();
    let login = format!("login {}", enrol(folder, "ada").await[0]);
    output(folder, &["award", "ada", "exam:classic"]).await;
    let [mut before, mut both] = [server.bot().await, server.bot().await];
    before.pass_exam("classic").await;
    both.pass_exam("classic").await;
    // The time for which a laptop sleeps must not make a pass seem later. The lock keeps the
    // server from being stopped in the middle of a read.
    let other = lock(&server);
    server.suspend().await;
    drop(other);
    output(folder, &REVOKE).await;
    server.signal("CONT").await;
    both.pass_exam("classic").await;

    before.say(&login).await;
    says(&before.say("marks").await, "no marks yet");
    says(&both.say(&login).await, "saved exam:classic");
}

#[tokio::test]
async fn awards_and_revocations_reach_each_screen_and_a_takeover_restores_nothing() {
    let (site, class, logins) = Site::with_class("ada").await;
    let tam = Caller::open(site.web, &[&add_staff(class.path(), &["Tam"]).await]).await;
    let (mut page, mut terminal) =
        (Tab::open(site.web, &[&logins[0]]).await, Player::greeted(site.line).await);
    terminal.say(&logins[0]).await;
    page.pass("lesson 1").await;

    for _ in 0..2 {
        tam.call("award", json!({"login": "ADA", "mark": "demo"}), b"").await;
    }
    assert_eq!(terminal.line().await.unwrap(), "A teacher has given you the mark demo.");
    holds(&page.next().await.unwrap(), "given you the mark demo");
    assert_eq!(page.status()["saved"], json!(["lesson1", "demo"]));

    page.leave().await;
    output(class.path(), &["revoke", "ada", "lesson1"]).await;
    assert_eq!(terminal.line().await.unwrap(), "A teacher has taken back your mark lesson1.");
    assert_eq!(Tab::open(site.web, &[&logins[0]]).await.status()["passed"], json!(["demo"]));
    assert_eq!(terminal.say("marks").await[0], "Your marks on record: demo");
    let changes = history(class.path(), "ada")
        .await
        .into_iter()
        .filter(|line| line.contains("ed demo") || line.contains("revoked"));
    assert_eq!(Vec::from_iter(changes), ["Tam awarded demo", "command line revoked lesson1"]);
}

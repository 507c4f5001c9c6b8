//! What `results --student` and the page tell of a student.

use std::fs;

use serde_json::json;

use super::*;
use crate::accounts::lock;
use crate::marks::logged_in;
use crate::web::client::Site;

#[tokio::test]
async fn a_history_has_each_login_try_and_change_and_the_game_that_lost_a_check() {
    let mut server = Binary::start(&[]).await;
    let folder = server.folder.path().to_owned();
    let mut ada = server.connect().await;
    ada.say(&format!("login {}", enrol(&folder, "ada").await[0])).await;
    // No seed fixes a check's games, so she loses the first for certain: she never leaves a trap.
    let mut reply = ada.say("lesson 1").await;
    let mut rounds = Vec::new();
    let mut sticks = 0;
    while !reply.concat().contains("The check starts again") {
        sticks = sticks_shown(&reply).unwrap_or(sticks);
        let wrong_take = if sticks > 1 && sticks % 3 == 1 { "2" } else { "1" };
        reply = ada.say(any_answer(&reply, wrong_take)).await;
        for round in reply.iter().filter(|line| line.starts_with("Round ")) {
            rounds.retain(|_| !round.starts_with("Round 0"));
            rounds.push(round.clone());
        }
    }
    ada.pass_lesson().await;
    ada.say("exam nim").await;
    ada.say("resign").await;
    server.stop().await;
    output(&folder, &["roster", "--reset", "ada"]).await;

    let told = history(&folder, "ADA").await;
    assert_eq!(
        told[..3],
        ["command line enrolled them", "ada logged in", "ada lost the check for lesson1"]
    );
    assert!(
        told[3].starts_with("Game 1 of ") && told[3].ends_with("They went first."),
        "{told:#?}"
    );
    assert_eq!(told[4..][..rounds.len()], rounds);
    let later = told[5 + rounds.len()..]
        .iter()
        .filter(|line| line.starts_with("ada ") || line.starts_with("command"));
    let mut later = Vec::from_iter(later);
    later.dedup();
    assert_eq!(
        later[..3],
        [
            "ada won a game of the check for lesson1",
            "ada passed the check for lesson1",
            "ada earned the mark lesson1"
        ]
    );
    assert_eq!(later.last().unwrap(), &"command line issued a new code");
    run_in(&folder, &["results", "--student", "bo"], "").await.refused(1, "\"bo\"");
}

#[tokio::test]
async fn failures_are_bounded_push_out_no_pass_and_wait_for_no_lock() {
    let mut server = Binary::start(&[]).await;
    let folder = server.folder.path().to_owned();
    let mut ada = logged_in(&server, &enrol(&folder, "ada").await[0]).await;
    ada.pass_exam("classic").await;
    // Each of these would take the whole time that a save waits for a lock, so the test would hang.
    let other = lock(&server);
    soon(async {
        for _ in 0..300 {
            ada.say("exam classic").await;
            says(&ada.say("7").await, "exam fail");
        }
    })
    .await;
    drop(other);
    server.stop().await;
    let told = history(&folder, "ada").await;
    let count = |text: &str| told.iter().filter(|line| line.contains(text)).count();
    assert_eq!(
        [count("failed exam:classic"), count("gave no legal move"), count("passed exam")],
        [20, 20, 1]
    );
}

#[tokio::test]
async fn the_page_has_the_same_and_marks_of_an_old_format_have_entries() {
    for write_version in [1, 3] {
        let (site, class, _) = Site::with_class("ada").await;
        let mut bytes = include_bytes!("../../data/format-2.db").to_vec();
        bytes[18] = write_version;
        fs::write(class.path().join("nimlab.db"), bytes).unwrap();
        let mut told = history(class.path(), "zsample").await;
        assert!(
            told.contains(&"command line awarded lesson2".into()) && told.len() == 3,
            "{told:?}"
        );
        assert_eq!(output(class.path(), &["staff", "list"]).await, "name,role\n");
        if write_version == 1 {
            let tam = Caller::open(site.web, &[&add_staff(class.path(), &["Tam"]).await]).await;
            tam.call("revoke", json!({"login": "zsample", "mark": "lesson2"}), b"").await;
            told.push("Tam revoked lesson2".into());
            let rows = tam.call("history", json!({"login": "zsample"}), b"").await.json;
            let text =
                |row: &Value| ["who", "what"].map(|key| row[key].as_str().unwrap()).join(" ");
            assert_eq!(Vec::from_iter(rows.as_array().unwrap().iter().map(text)), told);
        }
    }
}

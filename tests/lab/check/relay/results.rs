//! Where a student's result goes: their history, their page, and their teachers' views.

use serde_json::json;

use super::*;
use crate::staff::{Caller, add_staff, history, output};
use crate::teacher::KEY;
use crate::web::client::{Tab, holds};

async fn fail_to_compile(addr: SocketAddr, login: &str) -> Vec<String> {
    let mut relay = accepted(addr, Some(login)).await;
    relay.write("unrunnable compile JDK \x1b[2J17\n").await;
    relay.rest().await
}

/// Returns the line of the teacher's `class` that is about this login.
async fn class_row(site: &Site, login: &str) -> String {
    let mut teacher = Player::greeted(site.line).await;
    teacher.say(&format!("teacher {KEY}")).await;
    let class = teacher.say("class").await;
    class.into_iter().find(|row| row.contains(&format!(" {login} "))).unwrap()
}

#[tokio::test]
async fn a_result_goes_into_the_history_and_to_the_students_page_and_earns_no_mark() {
    let (site, class, logins) = Site::with_class("ada\nbo").await;
    let mut tab = Tab::open(site.web, &[&logins[0]]).await;
    says(&check_stand_in(site.line, None, false).await, "add login and your code");
    says(&check_stand_in(site.line, Some(&logins[1]), false).await, "note Saved for bo.");
    says(&check_stand_in(site.line, Some(&logins[0]), true).await, "note Saved for ada.");

    let result = &tab.next().await.unwrap()["program"];
    assert_eq!(result["summary"]["text"], "8 of 9, last-stick");
    assert_eq!(result["checks"].as_array().unwrap().len(), 9);
    holds(&result["explanation"], "you typed 2 with 1 left");
    assert_eq!(Tab::open(site.web, &[&logins[0]]).await.seen["program"], *result);
    assert!(tab.command("logout").await.get("program").is_some_and(Value::is_null));

    let entries = history(class.path(), "ada").await;
    says(&entries, "ada checked their program");
    says(&entries, "8 of 9, last-stick");
    assert_eq!(marks(class.path()).await, ["ada: ", "bo: "]);
}

#[tokio::test]
async fn the_history_is_bounded_and_no_number_of_failures_pushes_out_a_pass() {
    let (site, class, logins) = Site::with_class("ada").await;
    check_stand_in(site.line, Some(&logins[0]), false).await;
    for _ in 0..25 {
        says(&fail_to_compile(site.line, &logins[0]).await, r"with JDK \u{1b}[2J17.");
    }
    let entries = history(class.path(), "ada").await;
    let count = |text| entries.iter().filter(|entry| *entry == text).count();
    assert_eq!([count("9 of 9"), count("0 of 9, does not compile")], [1, 20]);
}

#[tokio::test]
async fn the_third_failure_of_one_check_needs_help_until_it_passes() {
    let (site, class, logins) = Site::with_class("ada\nbo").await;
    let ta = Caller::open(site.web, &[&add_staff(class.path(), &["tam"]).await]).await;
    for _ in 0..2 {
        check_stand_in(site.line, Some(&logins[0]), true).await;
        fail_to_compile(site.line, &logins[0]).await;
    }
    assert!(!class_row(&site, "ada").await.contains("program check"));
    check_stand_in(site.line, Some(&logins[0]), true).await;
    assert!(class_row(&site, "ada").await.ends_with("program check: last-stick, 3 times"));

    let students = &ta.call("marks", json!(null), b"").await.json["students"];
    assert_eq!(students[0]["program"]["text"], "8 of 9, last-stick");
    assert!(students[1]["program"].is_null());
    holds(&ta.call("program", json!({"login": "ada"}), b"").await.json, "> 2");

    for _ in 0..3 {
        fail_to_compile(site.line, &logins[0]).await;
    }
    assert!(class_row(&site, "ada").await.ends_with("program check: does not compile, 3 times"));
    check_stand_in(site.line, Some(&logins[0]), false).await;
    assert!(!class_row(&site, "ada").await.contains("program check"));
}

#[tokio::test]
async fn a_code_that_is_voided_meanwhile_saves_nothing_and_a_new_term_keeps_no_result() {
    let (site, class, logins) = Site::with_class("ada\nbo").await;
    let folder = class.path();
    check_stand_in(site.line, Some(&logins[1]), true).await;
    let mut relay = accepted(site.line, Some(&logins[0])).await;
    output(folder, &["roster", "--reset", "ada"]).await;
    relay.write("ready\n").await;
    let told = play(&mut relay, StandIn::default()).await;
    says(&told, "print 9 passed.");
    says(&told, "note Not saved: your code no longer works");
    assert!(!history(folder, "ada").await.concat().contains("checked"));

    output(folder, &["new-term"]).await;
    let bytes = fs::read(folder.join("nimlab.db")).unwrap();
    assert!(!String::from_utf8_lossy(&bytes).contains("last-stick"));
}

#[tokio::test]
async fn check_in_a_terminal_gives_the_steps_with_the_servers_address() {
    let site = Site::with(&[]).await;
    let steps = Player::greeted(site.line).await.say("check").await;
    says(&steps, &format!("http://{}/Check.java", site.web));
    says(&steps, &format!("python3 check.py 127.0.0.1 {}", site.line.port()));

    let lab = Lab::with(&["--public-url", "https://nim.example.edu/lab"]).await;
    let steps = lab.connect().await.say("check my program").await;
    says(&steps, "https://nim.example.edu/lab/check.py");
    says(&steps, &format!("java Check.java nim.example.edu {}", lab.addr.port()));

    says(&Lab::with(&["--no-web"]).await.connect().await.say("check").await, "Ask a TA for");
    assert!(run(&["play"], "check\n").await.stdout.contains("run nimlab check Nim.java"));
}

//! The live views: who gets which.

use serde_json::{Value, json};

use super::client::*;
use crate::harness::*;
use crate::teacher::KEY;

#[tokio::test]
async fn real_names_and_logins_go_to_a_teachers_page_and_to_nobody_else() {
    let (site, _folder, logins) = Site::with_class(CANVAS_EXPORT).await;
    let _student = Tab::open(site.web, &[&logins[0], "name zed", "arena"]).await;

    let mut teacher = Tab::open(site.web, &[&format!("teacher {KEY}")]).await;
    holds(&teacher.ask(json!("class")).await, "Sample, Zo\u{eb}");
    holds(&teacher.ask(json!("csv")).await, "1,zed,zsample,0,0");
    teacher.say("logout").await;
    for mut tab in [teacher, Tab::open(site.web, &["teacher a guess"]).await] {
        assert_eq!(
            [tab.ask(json!("class")).await, tab.ask(json!("csv")).await],
            [json!({}), json!({})]
        );
        let arena = tab.ask(json!("arena")).await.to_string();
        assert!(arena.contains("zed") && !arena.to_lowercase().contains("sample"), "{arena}");
    }
    let (_, public) = site.ask("GET /arena.json", &["Host: localhost"]).await;
    let public = String::from_utf8(public).unwrap();
    assert!(public.contains("zed") && !public.to_lowercase().contains("sample"), "{public}");
}

/// Asks for the class until an answer has what is wanted. Returns that and all before it.
async fn poll_class(teacher: &mut Tab, is_wanted: impl Fn(&Value) -> bool) -> Vec<Value> {
    let mut answers = Vec::new();
    soon(async {
        while !answers.last().is_some_and(&is_wanted) {
            answers.push(teacher.ask(json!("class")).await);
        }
    })
    .await;
    answers
}

#[tokio::test]
async fn a_teachers_page_is_sent_only_the_parts_of_the_class_that_it_lacks() {
    let (site, _folder, logins) = Site::with_class(&class_of(10_000)).await;
    let (key, has_absent) =
        (format!("teacher {KEY}"), |it: &Value| it["absent"][9_998].is_object());
    let mut student = Tab::open(site.web, &[&logins[0]]).await;
    let mut teacher = Tab::open(site.web, &[&key]).await;
    poll_class(&mut teacher, has_absent).await;

    let later = teacher.seen["time"].as_u64().unwrap() + 90;
    pass(90).await;
    for answer in poll_class(&mut teacher, |it| it["time"].as_u64() >= Some(later)).await {
        assert_eq!(answer, json!({ "time": answer["time"] }));
    }
    assert!(teacher.seen["students"][0]["seen"]["since"].as_u64().unwrap() + 90 <= later);

    student.command("lesson 1").await;
    let answers = poll_class(&mut teacher, |it| it["students"][0]["seen"]["on"] == "lesson1").await;
    assert!(answers.iter().all(|answer| answer.to_string().len() < 500));

    // A page forgets the class at a logout, and has none after a reload.
    teacher.command("logout").await;
    teacher.command(&key).await;
    assert!(has_absent(&teacher.ask(json!("class")).await));
    let mut teacher = Tab::resume(site.web, &teacher.leave().await).await;
    assert!(has_absent(&teacher.ask(json!("class")).await));
}

#[tokio::test]
async fn the_projector_is_no_player_and_shows_the_address_that_students_use() {
    for (options, url, host) in [
        (&[][..], "http://localhost:81/", "localhost"),
        (
            &["--public-url", "https://nim.example.edu/lab"],
            "https://nim.example.edu/lab/",
            "nim.example.edu",
        ),
    ] {
        let site = Site::with(options).await;
        let (_, body) = site.ask("GET /join.json", &["Host: localhost:81"]).await;
        let joining: Value = serde_json::from_slice(&body).unwrap();
        assert_eq!(
            [&joining["url"], &joining["nc"]],
            [url, &format!("nc {host} {}", site.line.port())]
        );
        says(&Player::greeted(site.line).await.say("who").await, "1 person is online");
    }
}

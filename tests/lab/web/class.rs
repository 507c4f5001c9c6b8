//! The live views: who gets which.

use serde_json::json;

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
        let joining: serde_json::Value = serde_json::from_slice(&body).unwrap();
        assert_eq!(
            [&joining["url"], &joining["nc"]],
            [url, &format!("nc {host} {}", site.line.port())]
        );
        says(&Player::greeted(site.line).await.say("who").await, "1 person is online");
    }
}

//! A browser's session, and how it outlives its socket.

use serde_json::json;

use super::client::*;
use crate::harness::*;

#[tokio::test]
async fn a_page_opens_on_a_board_and_a_turn_is_one_short_message() {
    let site = Site::with(&["--level", "perfect"]).await;
    let mut tab = Tab::open(site.web, &[]).await;
    assert_eq!(tab.seen["ask"]["moves"], json!([[0, "1", "2"]]));
    let turn = tab.say("take 1").await;
    assert_eq!(turn["rounds"][1]["text"], "Round 1: 19 at start computer takes 1, so 18 remain");
    assert!(turn.to_string().len() < 400, "{turn}");

    assert_eq!(tab.say("play classic").await["board"]["heaps"], json!(["20"]));
    let typed = tab.ask(json!({"line": {"text": "play classic", "typed": true}})).await;
    assert_eq!(typed["ask"]["text"], STICKS);
}

#[tokio::test]
async fn nothing_gives_the_answer_away_unasked() {
    let site = Site::with(&[]).await;
    let mut tab = Tab::open(site.web, &["play nim"]).await;
    tab.say("take 1 from C").await;
    tab.say("resign").await;
    assert!(["why", "winning", "mistakes"].iter().all(|part| tab.seen[part].is_null()));
    tab.say("exam nim").await;
    let refused = tab.say("moves").await;
    assert!(refused["winning"].is_null() && refused["notes"][0]["kind"] == "refusal");
}

#[tokio::test]
async fn a_line_about_an_earlier_view_is_not_played() {
    let site = Site::with(&[]).await;
    let mut tab = Tab::open(site.web, &[]).await;
    for (start, line) in [("play classic 20", "1"), ("lesson 1", "y"), ("exam classic", "1")] {
        tab.say(start).await;
        let message = json!({"line": {"text": line, "view": tab.seen["ask"]["view"]}});
        assert!(tab.ask(message.clone()).await["board"].is_object());
        let late = tab.ask(message).await;
        assert!(late["board"].is_null());
        holds(&late, "not played");
    }
}

#[tokio::test]
async fn a_button_is_a_command_and_is_never_read_as_english() {
    let site = Site::with(&[]).await;
    let mut tab = Tab::open(site.web, &["play nim 3 4 5"]).await;
    let mut press = async |button| tab.ask(json!({"press": {"button": button}})).await;
    holds(&press(json!({"move": [1, "4"]})).await, "human takes 4 from B");
    holds(&press(json!({"move": [26, "1"]})).await, "no such heap");
    let not_a_command = press(json!({"command": {"word": "take", "argument": "1 from C"}})).await;
    assert!(not_a_command["rounds"].is_null() && not_a_command["notes"][0]["kind"] == "refusal");
    let lesson = press(json!({"command": {"word": "lesson", "argument": "2"}})).await;
    assert_eq!(lesson["status"]["lesson"]["number"], 2);
    assert_eq!(lesson["ask"]["text"], "It is your move. Can you force a win?");
    assert_eq!(press(json!({"answer": false})).await["lasting"][0]["kind"], "right");
}

#[tokio::test]
async fn advice_reaches_the_page_as_a_button_in_the_pages_own_words() {
    let site = Site::with(&[]).await;
    let mut tab = Tab::open(site.web, &[]).await;
    let login = json!({"word": "login", "argument": ""});
    assert_eq!(
        tab.say("KMP47-XHT92-WDF38").await["notes"][0]["paragraphs"],
        json!([["That looks like a login code. ", "Press ", login, ", and enter it there."]])
    );
}

#[tokio::test]
async fn a_seat_is_kept_and_what_happened_meanwhile_is_shown() {
    let site = Site::with(&[]).await;
    let mut ada = Tab::open(site.web, &["name ada", "host nim 3 4 5"]).await;
    let mut sam = Player::greeted(site.line).await;
    sam.say("name sam").await;
    sam.say("join ada").await;
    ada.next().await;
    ada.say("take 2 from A").await;
    let token = ada.leave().await;
    sam.reply().await;
    sam.say("take 4 from B").await;

    let mut ada = Tab::resume(site.web, &token).await;
    assert_eq!((&ada.seen["token"], &ada.seen["status"]["name"]), (&token, &json!("ada")));
    holds(&ada.seen["game"]["history"][1], "1 4 5 at start sam takes 4 from B");
    assert!(ada.seen["ask"]["clock"].as_u64().is_some_and(|left| left <= 300_000));
    ada.say("take 4 from C").await;
    says(&sam.reply().await, "ada takes 4 from C");
}

#[tokio::test]
async fn a_tables_clock_runs_on_while_a_page_is_away() {
    let site = Site::with(&["--move-timeout", "60"]).await;
    let ada = Tab::open(site.web, &["name ada", "host"]).await;
    let mut sam = Player::greeted(site.line).await;
    sam.say("join ada").await;
    let token = ada.leave().await;
    pass(61).await;
    says(&sam.reply().await, "ada ran out of time");
    holds(&Tab::resume(site.web, &token).await.seen["result"], "You ran out of time");
}

#[tokio::test]
async fn a_session_is_held_for_ten_minutes() {
    let site = Site::with(&[]).await;
    let token = Tab::open(site.web, &["name ada"]).await.leave().await;
    pass(540).await;
    assert_eq!(Tab::resume(site.web, &token).await.leave().await, token);
    pass(601).await;
    let stranger = Tab::resume(site.web, &token).await;
    assert!(stranger.seen["token"] != token && stranger.seen["status"]["name"] != "ada");
}

#[tokio::test]
async fn another_tab_takes_over_and_the_first_is_told() {
    let site = Site::with(&[]).await;
    let mut first = Tab::open(site.web, &["lesson 2"]).await;
    let second = Tab::resume(site.web, &first.seen["token"]).await;
    for part in ["status", "board", "lasting"] {
        assert_eq!(second.seen[part], first.seen[part]);
    }
    assert_eq!(first.next().await.unwrap()["bye"]["reason"], "taken");
    assert_eq!(first.next().await, None);
}

#[tokio::test]
async fn asking_for_the_tables_does_not_put_off_the_idle_timeout() {
    let site = Site::with(&["--idle-timeout", "10"]).await;
    let mut tab = Tab::open(site.web, &["name ada", "host nim"]).await;
    pass(6).await;
    assert_eq!(tab.ask(json!("tables")).await["tables"]["open"][0]["name"], "ada");
    pass(5).await;
    assert_eq!(tab.ask(json!("ping")).await["bye"]["reason"], "idle");
}

#[tokio::test]
async fn a_link_opens_on_a_board_in_a_resumed_session_and_nothing_follows_its_quit() {
    let site = Site::with(&[]).await;
    let token = Tab::open(site.web, &[]).await.leave().await;
    let mut tab = Tab::silent(site.web).await;
    let resumed = tab.ask(json!({"token": token, "lines": ["play classic"]})).await;
    assert_eq!(resumed["ask"]["kind"], "move");
    assert_eq!(Tab::open(site.web, &["quit", "help"]).await.seen["bye"]["reason"], "quit");
}

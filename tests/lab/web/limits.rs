//! Peers on the web port that are too many, too slow or malformed.

use std::time::Duration;

use futures::{FutureExt, SinkExt};
use serde_json::json;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::time::{Instant, advance};
use tokio_tungstenite::tungstenite::Message;

use super::client::*;
use crate::harness::*;

#[tokio::test]
async fn both_ports_share_each_limit_and_the_longest_held_session_goes_first() {
    for limit in ["--max-connections", "--max-per-address"] {
        let site = Site::with(&[limit, "3"]).await;
        let older = Tab::open(site.web, &[]).await.leave().await;
        let newer = Tab::open(site.web, &[]).await.leave().await;
        let _open = Tab::open(site.web, &[]).await;
        let _terminal = Player::greeted(site.line).await;

        let back = Tab::resume(site.web, &newer).await;
        assert_eq!(back.seen["token"], newer);
        assert_eq!(Tab::resume(site.web, &older).await.seen["bye"]["reason"], "full");
        says(&Player::connect(site.line).await.rest().await, "full");
        // The page itself still loads, so that it can say so.
        assert!(site.ask("GET /", &["Host: localhost"]).await.0.contains("200 OK"));
    }
}

#[tokio::test]
async fn silent_and_dripping_peers_are_dropped_within_30_seconds() {
    let site = Site::with(&[]).await;
    let mut silent = TcpStream::connect(site.web).await.unwrap();
    let mut dripping = TcpStream::connect(site.web).await.unwrap();
    dripping.write_all(b"GET / HTTP/1.1\r\nHost: loc").await.unwrap();
    let mut without_hello = Tab::silent(site.web).await;
    let mut without_pongs = Tab::open(site.web, &[]).await;
    let mut alive = Tab::open(site.web, &[]).await;
    for _ in 0..7 {
        pass(4).await;
        let _ = dripping.write_all(b"a").await;
        // The first round trip brings any ping, and the second takes its pong back.
        alive.ask(json!("ping")).await;
        alive.ask(json!("ping")).await;
    }
    let streams = [
        &mut silent,
        &mut dripping,
        without_hello.socket.get_mut(),
        without_pongs.socket.get_mut(),
    ];
    for stream in streams {
        let closed = tokio::time::timeout(Duration::from_secs(2), read_to_close(stream));
        assert!(closed.await.is_ok());
    }
    assert!(alive.say("take 1").await["rounds"].is_array());
}

#[tokio::test]
async fn a_page_that_stops_reading_delays_nobody_and_its_session_is_held() {
    let site = Site::with(&["--max-rate", "0"]).await;
    let mut deaf = Tab::open(site.web, &["name ada"]).await;
    let help = json!({"line": {"text": "help"}}).to_string();
    let mut flood =
        Box::pin(async { while deaf.socket.send(Message::text(&help)).await.is_ok() {} });

    // The replies to the flood fill the socket long before these games are over.
    let (_frozen, start) = (Frozen::now(), Instant::now());
    let others = async {
        for _ in 0..200 {
            says(&Player::greeted(site.line).await.play_classic(9).await, AGAIN);
        }
    };
    tokio::select! { () = &mut flood => panic!("the page was dropped early"), () = others => {} }
    assert_eq!(start.elapsed(), Duration::ZERO, "the others had to wait for a timeout");

    // Only a write that was stuck already can have timed out now.
    advance(Duration::from_secs(16)).await;
    soon(flood).await;
    assert_eq!(start.elapsed(), Duration::from_secs(16));
    assert_eq!(Tab::resume(site.web, &deaf.seen["token"]).await.seen["status"]["name"], "ada");
}

#[tokio::test]
async fn a_malformed_or_oversized_message_closes_its_socket_and_loses_nothing() {
    let site = Site::with(&[]).await;
    let token = Tab::open(site.web, &["name ada"]).await.leave().await;
    let texts = [
        "",
        "take 1",
        "{}",
        "[[[[",
        r#"{"line":5}"#,
        r#"{"line":{"text":"1","view":-1}}"#,
        r#"{"press":{"button":{"move":[0,"two"]}}}"#,
    ];
    let others = [Message::binary(vec![0; 9]), Message::text("x".repeat(5000))];
    for message in texts.map(Message::text).into_iter().chain(others) {
        let mut tab = Tab::resume(site.web, &token).await;
        assert_eq!(tab.seen["status"]["name"], "ada");
        tab.socket.send(message).await.unwrap();
        assert_eq!(tab.next().await, None);
    }
    let mut tab = Tab::silent(site.web).await;
    tab.socket.send(Message::text(json!({"lines": vec!["help"; 9]}).to_string())).await.unwrap();
    assert_eq!(tab.next().await, None);
}

#[tokio::test]
async fn a_line_is_cleaned_and_limited_as_on_the_line_port() {
    let site = Site::with(&[]).await;
    let mut tab = Tab::open(site.web, &[]).await;
    holds(&tab.say(&"1".repeat(1025)).await, "too long");
    holds(&tab.say("name a\u{1b}[2J").await, "not plain text");
    holds(&tab.say("take\u{a0}\u{ff12}").await, "human takes 2");
}

/// Each ping is answered with no time passing.
async fn ping(tab: &mut Tab, times: usize) {
    let start = Instant::now();
    for _ in 0..times {
        tab.ask(json!("ping")).await;
    }
    assert_eq!(start.elapsed(), Duration::ZERO);
}

/// Whether a ping is still unanswered when later requests have been served.
async fn is_held_back(site: &Site, tab: &mut Tab) -> bool {
    tab.socket.send(Message::text(json!("ping").to_string())).await.unwrap();
    for _ in 0..10 {
        assert!(site.ask("GET /arena.json", &["Host: localhost"]).await.0.contains("200 OK"));
    }
    tab.next().now_or_never().is_none()
}

#[tokio::test]
async fn messages_past_the_rate_wait() {
    let (site, _frozen) = (Site::with(&["--max-rate", "1"]).await, Frozen::now());
    let mut tab = Tab::open(site.web, &[]).await;
    // Finding the roster and the opening game have used two lines of the burst.
    ping(&mut tab, 4_998).await;
    assert!(is_held_back(&site, &mut tab).await);
    advance(Duration::from_millis(1001)).await;
    assert!(tab.next().await.is_some());
    assert!(is_held_back(&site, &mut tab).await);
}

#[tokio::test]
async fn a_new_session_gets_no_new_burst_while_the_old_one_is_held() {
    let (site, _frozen) = (Site::with(&["--max-rate", "1"]).await, Frozen::now());
    let mut old = Tab::open(site.web, &[]).await;
    ping(&mut old, 4_990).await;
    old.leave().await;
    // The two openings and the close count as well.
    let mut new = Tab::open(site.web, &[]).await;
    ping(&mut new, 5).await;
    assert!(is_held_back(&site, &mut new).await);
}

#[tokio::test]
async fn one_held_session_after_another_makes_room_but_never_one_that_has_come_back() {
    let site = Site::with(&["--max-connections", "3"]).await;
    let mut tokens = Vec::new();
    for name in ["name ada", "name bo", "name cy"] {
        tokens.push(Tab::open(site.web, &[name]).await.leave().await);
    }
    let mut back = Tab::resume(site.web, &tokens[0]).await;
    let mut newcomers = [Player::greeted(site.line).await, Player::greeted(site.line).await];
    for newcomer in &mut newcomers {
        says(&newcomer.say("7").await, "7 left");
    }
    holds(&back.say("name").await, "ada");
}

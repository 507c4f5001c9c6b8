//! The web port's options, and what the server says as it starts.

use std::net::TcpListener;

use nimlab::{Config, Server};

use super::client::*;
use crate::harness::*;

#[tokio::test]
async fn the_page_is_announced_after_the_line_port_unless_it_is_off() {
    let mut server = Binary::unread("", &["--host", "127.0.0.1"]).await;
    let addr = server.logged("web_listening").await["addr"].as_str().unwrap().to_owned();
    assert_ne!(addr, server.addr.to_string());
    assert!(server.stop().await.stderr.contains(&format!("open http://{addr}/\n")));

    let named = Binary::start(&["--public-url", "https://Nim.example.edu/lab"]).await.stop().await;
    assert!(named.stderr.contains("open https://nim.example.edu/lab/\n"), "{}", named.stderr);

    let off = Binary::start(&["--no-web"]).await.stop().await;
    assert!(off.events("web_listening").is_empty() && !off.stderr.contains("http"));
}

#[tokio::test]
async fn the_default_is_the_port_plus_80_and_may_be_taken() {
    let start = async |port: u16| {
        let options = ["--host", "127.0.0.1", "--port", &port.to_string()];
        Server::bind(Config::from_args(options).unwrap()).await
    };
    let (taken, port) = loop {
        let taken = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = taken.local_addr().unwrap().port() - 80;
        // It starts although its page's port is taken, unless another test has its line port.
        match start(port).await {
            Ok(_) => break (taken, port),
            Err(error) => assert!(error.to_string().contains("with --port"), "{error}"),
        }
    };
    let web = taken.local_addr().unwrap();
    drop(taken);
    let server = start(port).await.unwrap();
    tokio::select! {
        () = server.run(std::future::pending()) => unreachable!(),
        tab = Tab::open(web, &[]) => assert_eq!(tab.seen["game"]["name"], "classic"),
    }
}

#[tokio::test]
async fn a_chosen_port_that_is_taken_and_a_bad_address_stop_the_start() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    run(&["--port", "0", "--web-port", &port], "").await.refused(1, "another with --web-port");
    run(&["--public-url", "nim.example.edu"], "").await.refused(2, "such as https://");
}

#[tokio::test]
async fn sigterm_tells_open_pages_and_ends_held_sessions_and_no_token_is_logged() {
    let mut server = Binary::unread("", &["--host", "127.0.0.1"]).await;
    let web = server.logged("web_listening").await["addr"].as_str().unwrap().parse().unwrap();
    server.read_log();
    let held = Tab::open(web, &["play nim"]).await.leave().await;
    let (mut open, _silent) = (Tab::open(web, &[]).await, Tab::silent(web).await);
    open.say("take 2").await;

    let stopped = server.stop().await;
    assert_eq!(open.next().await.unwrap()["bye"]["reason"], "shutdown");
    assert_eq!((stopped.status, stopped.events("move").len()), (Some(0), 2));
    for message in ["game_over", "disconnected"] {
        let reasons: Vec<_> =
            stopped.events(message).iter().map(|event| &event["reason"]).collect();
        assert_eq!(reasons, ["shutdown"; 2]);
    }
    assert!(stopped.events("shutdown_cut_short").is_empty());
    let written = format!("{:?}{}", stopped.log, stopped.stderr);
    assert!(
        [held, open.seen["token"].take()].iter().all(|t| !written.contains(t.as_str().unwrap()))
    );
}

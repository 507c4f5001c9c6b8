//! The log: every move once, whatever its reader does.

use std::collections::HashSet;

use futures::future::join_all;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, BufReader};

use crate::harness::*;

/// An event without the fields that differ from run to run.
fn fixed(event: &Value) -> Value {
    let mut fields = event.as_object().unwrap().clone();
    fields.retain(|key, _| !["timestamp", "level", "peer"].contains(&key.as_str()));
    fields.into()
}

#[tokio::test]
async fn a_game_is_logged_with_the_fixed_fields() {
    let mut server = Binary::start(&["--host", "127.0.0.1", "--no-web"]).await;
    let mut player = server.connect().await;
    let peer = player.socket.get_ref().local_addr().unwrap().to_string();
    player.play_classic(2).await;
    player.say("\u{e9}\"} secret").await;
    player.say("n").await;
    drop(player);

    let log = server.stop().await.log;
    assert_eq!(log[0]["peer"], peer);
    let moved = |round, player, before, after| {
        json!({"message": "move", "session": 1, "game": "classic", "id": 1,
               "round": round, "player": player, "before": before, "after": after})
    };
    let expected = [
        json!({"message": "connected", "session": 1}),
        moved(0, "human", "2", "1"),
        moved(1, "computer", "1", "0"),
        json!({"message": "game_over", "session": 1, "game": "classic", "id": 1,
               "winner": "computer", "reason": "played"}),
        json!({"message": "disconnected", "session": 1, "reason": "quit"}),
    ];
    assert_eq!(log.iter().map(fixed).collect::<Vec<_>>(), expected);
}

#[tokio::test]
async fn the_text_log_is_plain_and_rust_log_filters_it() {
    let filters = [
        ("", true, false),
        ("nimlab", true, false),
        ("nimlab::log=info", true, false),
        ("warn", false, false),
        ("off", false, false),
        ("warning", true, true),
        ("nimlab=warning", true, true),
        ("hyper=debug", true, true),
    ];
    for (filter, expected, is_noted) in filters {
        let folder = tempfile::tempdir().unwrap();
        let mut command = nimlab(folder.path(), "", &["--port", "0"]);
        let mut child = command.env("RUST_LOG", filter).spawn().unwrap();
        let mut stderr = BufReader::new(child.stderr.take().unwrap()).lines();
        if is_noted {
            let note = soon(stderr.next_line()).await.unwrap().unwrap();
            assert!(note.contains("RUST_LOG") && note.contains("warn, info"), "{note}");
        }
        let ready = soon(stderr.next_line()).await.unwrap().unwrap();
        let port: u16 = ready.rsplit(' ').next().unwrap().parse().unwrap();
        Player::greeted(([127, 0, 0, 1], port).into()).await.play_classic(1).await;
        signal(child.id().unwrap(), "TERM").await;

        let log = String::from_utf8(child.wait_with_output().await.unwrap().stdout).unwrap();
        let line =
            "Z  INFO move session=1 game=classic id=1 round=0 player=human before=1 after=0\n";
        assert_eq!(log.contains(line), expected, "{log}");
        assert!(!log.contains('\x1b'));
    }
}

#[tokio::test]
async fn a_hundred_games_at_once_log_each_move_once() {
    let mut server = Binary::start(&[]).await;
    let games = (0..100).map(|_| async { server.connect().await.play_classic(60).await });
    let seen =
        join_all(games).await.concat().iter().filter(|line| line.starts_with("Round")).count();

    let stopped = server.stop().await;
    let moves = stopped.events("move");
    let distinct: HashSet<_> = moves.iter().map(|event| (&event["id"], &event["round"])).collect();
    assert_eq!((moves.len(), distinct.len()), (seen, seen));
    assert_eq!(stopped.events("game_over").len(), 100);
}

#[tokio::test]
async fn a_closed_stdout_does_not_stop_the_server() {
    let mut server = Binary::unread("", &[]).await;
    server.unread_log = None;
    for _ in 0..3 {
        says(&server.connect().await.play_classic(500).await, AGAIN);
    }
    let stopped = server.stop().await;
    assert_eq!(stopped.status, Some(0));
    assert_eq!(stopped.stderr.matches("cannot write the log").count(), 1);
}

/// Plays `games` games of two sticks, typed ahead. Each logs three lines.
async fn play_short_games(player: &mut Player, games: usize) {
    for _ in 0..games / 500 {
        player.write("2\n1\ny\n".repeat(500)).await;
        for _ in 0..3 * 500 {
            player.reply().await;
        }
    }
}

#[tokio::test]
async fn play_outruns_a_stalled_reader_by_100_000_lines_and_then_waits_with_the_clocks_stopped() {
    let mut server = Binary::unread("", &["--max-rate", "0", "--move-timeout", "4"]).await;
    let (mut player, mut host, mut guest) =
        (server.connect().await, server.bot().await, server.bot().await);
    play_short_games(&mut player, 33_000).await;
    host.say("host").await;
    guest.say("join").await;
    host.reply().await;

    // Only a timeout can show that nothing comes.
    let mut more = Box::pin(play_short_games(&mut player, 1_500));
    assert!(tokio::time::timeout(std::time::Duration::from_secs(5), &mut more).await.is_err());
    // The host's task was already reading when the queue filled, so this one move gets through.
    assert_eq!(host.say("1").await, ["moved you 19", "wait"]);
    server.read_log();
    more.await;
    drop((player, host, guest));
    assert_eq!(server.stop().await.events("move").len(), 2 * 34_500 + 1);
}

#[tokio::test]
async fn sigterm_with_a_stalled_reader_counts_the_unwritten_lines() {
    let mut server =
        Binary::unread("", &["--host", "127.0.0.1", "--max-rate", "0", "--no-web"]).await;
    play_short_games(&mut server.connect().await, 2_000).await;
    let stopped = server.stop().await;
    assert_eq!(stopped.status, Some(0));
    let unwritten = 2 + 3 * 2_000 - stopped.log.len();
    let news = format!("nimlab: {unwritten} log lines were left unwritten");
    assert!(stopped.stderr.contains(&news), "{}", stopped.stderr);
}

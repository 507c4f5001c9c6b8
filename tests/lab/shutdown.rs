//! Signals.

use crate::harness::*;
use crate::teacher::{WITH_KEY, teacher};

#[tokio::test]
async fn sigterm_and_ctrl_c_tell_every_player_and_nobody_loses() {
    for name in ["TERM", "INT"] {
        let mut server = Binary::start(&[]).await;
        let (mut asked, mut playing) = (server.connect().await, server.connect().await);
        playing.say("20").await;
        server.signal(name).await;
        for player in [&mut asked, &mut playing] {
            assert_eq!(player.rest().await, ["The server is shutting down. Goodbye!"]);
        }
        let stopped = server.exit().await;
        assert_eq!(stopped.status, Some(0));
        let [over] = stopped.events("game_over")[..] else { panic!("{:?}", stopped.log) };
        assert_eq!([&over["winner"], &over["reason"]], ["none", "shutdown"]);
        assert_eq!(stopped.events("disconnected").len(), 2);
    }
}

#[tokio::test]
async fn a_peer_that_does_not_read_cannot_hold_up_shutdown() {
    let mut server = Binary::start(&["--max-rate", "0"]).await;
    let mut deaf = server.connect().await;
    deaf.say("20").await;
    deaf.write("help\n".repeat(10_000)).await;
    says(&server.connect().await.play_classic(10_000).await, AGAIN);
    let stopped = server.stop().await;
    assert_eq!(stopped.status, Some(0));
    assert_eq!(stopped.events("game_over").last().unwrap()["reason"], "shutdown");
    assert!(stopped.events("shutdown_cut_short").is_empty());
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn sighup_stops_a_server_that_does_not_ignore_it_as_sigterm_does() {
    // The tests may run under nohup themselves, and a shell cannot undo that.
    let mut server = Binary::unread(r#"exec env --default-signal=HUP "$0" "$@""#, &WITH_KEY).await;
    server.read_log();
    let mut teacher = teacher(server.addr).await;
    teacher.say("arena start").await;
    server.signal("HUP").await;
    assert_eq!(teacher.rest().await, ["The server is shutting down. Goodbye!"]);
    let stopped = server.exit().await;
    assert_eq!((stopped.status, stopped.events("arena_over").len()), (Some(0), 1));
}

#[tokio::test]
async fn sighup_is_left_alone_so_that_nohup_works() {
    let under_nohup = Binary::unread("trap '' HUP", &[]).await;
    under_nohup.signal("HUP").await;
    says(&under_nohup.connect().await.play_classic(9).await, AGAIN);
}

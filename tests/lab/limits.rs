//! Connection limits, the rate limit and the timeouts.

use std::net::{Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};
use std::time::Duration;

use futures::future::join_all;
use tokio::io::AsyncWriteExt;
use tokio::time::Instant;

use crate::harness::*;

#[tokio::test]
async fn a_newcomer_past_a_limit_is_told_and_gets_in_later() {
    for limit in ["--max-connections", "--max-per-address"] {
        let lab = Lab::with(&[limit, "2"]).await;
        let (mut first, mut second) = (lab.connect().await, lab.connect().await);
        let mut third = Player::connect(lab.addr).await;
        third.write("7\n").await;
        let apology = third.rest().await;
        assert_eq!(apology.len(), 1);
        says(&apology, "server is full");

        says(&first.say("7").await, "7 left");
        second.say("quit").await;
        says(&Player::connect(lab.addr).await.reply().await, STICKS);
    }
}

#[tokio::test]
async fn only_a_whole_line_puts_off_the_idle_timeout() {
    let lab = Lab::with(&["--idle-timeout", "600"]).await;
    let (mut player, mut dribbler) = (lab.connect().await, lab.connect().await);
    pass(500).await;
    dribbler.write("7").await;
    player.say("7").await;
    pass(500).await;
    assert_eq!(dribbler.rest().await, ["You have been idle for too long. Goodbye!"]);
    assert_eq!(player.say("").await, [TAKE]);
    pass(601).await;
    says(&player.rest().await, "idle");
}

#[tokio::test]
async fn lines_past_the_rate_wait_and_none_is_dropped() {
    let lab = Lab::with(&["--max-rate", "1"]).await;
    let mut flooder = lab.connect().await;
    let start = Instant::now();
    flooder.write("\n".repeat(5_500)).await;
    for line in 0..5_500 {
        if line == 5_000 {
            says(&lab.connect().await.play_classic(9).await, AGAIN);
            // From here on the clock leaps to each timer, so the waiting takes no real time.
            tokio::time::pause();
        }
        let mut reply = String::new();
        tokio::io::AsyncBufReadExt::read_line(&mut flooder.socket, &mut reply).await.unwrap();
        assert_eq!(reply.trim_end(), STICKS);
    }
    assert!(start.elapsed() >= Duration::from_secs(500));
}

#[tokio::test]
async fn a_peer_that_stops_reading_delays_nobody_and_is_dropped() {
    let lab = Lab::with(&["--max-rate", "0", "--idle-timeout", "1y"]).await;
    let mut deaf = lab.connect().await;
    let flood = "help\n".repeat(1000);
    let dropped =
        tokio::spawn(async move { while deaf.socket.write_all(flood.as_bytes()).await.is_ok() {} });
    for _ in 0..2000 {
        let mut player = lab.connect().await;
        says(&player.play_classic(50).await, AGAIN);
        pass(31).await;
        if dropped.is_finished() {
            return;
        }
    }
    panic!("the peer was never dropped");
}

#[tokio::test]
async fn the_backlog_takes_a_lecture_hall_at_once() {
    let server = Binary::start(&[]).await;
    let allowed = std::fs::read_to_string("/proc/sys/net/core/somaxconn");
    let hall = allowed.map_or(100, |text| text.trim().parse::<usize>().unwrap().min(400));
    server.signal("STOP").await;
    let connect = |_| TcpStream::connect_timeout(&server.addr, Duration::from_secs(30)).unwrap();
    let waiting: Vec<_> = (0..hall).map(connect).collect();
    server.signal("CONT").await;
    for socket in waiting {
        assert!(socket.peek(&mut [0]).unwrap() > 0);
    }
}

#[tokio::test]
async fn a_low_hard_limit_on_descriptors_lowers_the_cap_with_a_warning() {
    let mut server = Binary::unread("ulimit -n 64", &[]).await;
    let cap = server.logged("connection_cap_lowered").await["max_connections"].as_u64().unwrap();
    let mut players = join_all((0..cap).map(|_| server.connect())).await;
    says(&Player::connect(server.addr).await.rest().await, "server is full");
    for player in &mut players {
        says(&player.say("7").await, "7 left");
    }
}

#[tokio::test]
async fn a_low_soft_limit_on_descriptors_is_raised() {
    let mut server = Binary::unread("ulimit -Sn 32", &["--max-connections", "100"]).await;
    for mut player in join_all((0..100).map(|_| server.connect())).await {
        says(&player.say("7").await, "7 left");
    }
    assert!(server.stop().await.events("connection_cap_lowered").is_empty());
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn running_out_of_descriptors_neither_ends_nor_spins_the_listener() {
    use rlimit::{Resource, prlimit};
    let mut server = Binary::unread("", &[]).await;
    let mut early = server.connect().await;
    let (pid, mut soft, mut hard) = (server.pid() as i32, 0, 0);
    prlimit(pid, Resource::NOFILE, None, Some((&mut soft, &mut hard))).unwrap();
    prlimit(pid, Resource::NOFILE, Some((3, hard)), None).unwrap();

    let mut late = Player::connect(server.addr).await;
    server.logged("accept_failed").await;
    // The runtime has one thread, so a spinning listener would stop this game.
    says(&early.play_classic(200).await, AGAIN);

    prlimit(pid, Resource::NOFILE, Some((soft, hard)), None).unwrap();
    says(&late.reply().await, STICKS);
    drop((early, late));
    assert!(server.stop().await.events("accept_failed").is_empty(), "one warning is enough");
}

#[tokio::test]
#[ignore = "needs IPv6"]
async fn localhost_and_the_wildcard_serve_both_families_on_one_port() {
    require("IPv6 on loopback", TcpListener::bind((Ipv6Addr::LOCALHOST, 0)).is_ok());
    for host in ["localhost", "::"] {
        let lab = Lab::with(&["--host", host]).await;
        let port = lab.addr.port();
        says(&Player::connect((Ipv4Addr::LOCALHOST, port).into()).await.reply().await, STICKS);
        says(&Player::connect((Ipv6Addr::LOCALHOST, port).into()).await.reply().await, STICKS);
    }
}

#[tokio::test]
async fn time_for_which_the_server_was_suspended_counts_against_nobody() {
    let server = Binary::start(&["--move-timeout", "2", "--idle-timeout", "2"]).await;
    let (mut host, mut guest, mut solo) =
        (server.bot().await, server.bot().await, server.bot().await);
    host.say("host").await;
    guest.say("join").await;
    host.reply().await;
    server.signal("STOP").await;
    host.write("1\n").await;
    // The suspension is what is tested, so it has to take real time.
    tokio::time::sleep(Duration::from_secs(3)).await;
    server.signal("CONT").await;
    assert_eq!(host.reply().await, ["moved you 19", "wait"]);
    assert_eq!(solo.say("").await, ["ready"]);
    assert_eq!(host.reply().await, ["end win time", "ready"]);
}

//! Games between classmates, and their races.

use futures::future::join_all;

use crate::harness::*;

async fn named(mut player: Player, name: &str) -> Player {
    assert_eq!(player.say(&format!("name {name}")).await[0], format!("Your name is {name}."));
    player
}

/// Ada hosts and moves first, Bo joins, and a third watches.
async fn table(addr: std::net::SocketAddr, game: &str) -> [Player; 3] {
    let mut ada = named(Player::greeted(addr).await, "Ada").await;
    let mut bo = named(Player::greeted(addr).await, "bo").await;
    let mut watcher = Player::greeted(addr).await;
    ada.say(&format!("host {game}")).await;
    bo.say("join ADA").await;
    ada.reply().await;
    watcher.say("watch bo").await;
    [ada, bo, watcher]
}

#[tokio::test]
async fn two_play_a_third_watches_and_each_move_is_logged_once() {
    let mut server = Binary::start(&[]).await;
    let [mut ada, mut bo, mut watcher] = table(server.addr, "classic 3").await;
    assert_eq!(bo.say("1").await, ["It is not your turn.", "Waiting for Ada to move..."]);
    let refusals = [
        (["hint", "why", "solve nim"], "There is no help"),
        (["undo", "retry", "undo"], "You cannot take a move back"),
        (["host", "lesson", "name eve"], "You are in a game"),
        (["join", "join bo", "watch bo"], "You are in a game"),
    ];
    for (lines, cause) in refusals {
        for line in lines {
            let reply = ada.say(line).await;
            assert!(reply[0].starts_with(cause) && reply[1..] == [TAKE], "{reply:?}");
        }
    }
    says(&watcher.say("1").await, "only watching");
    let first = "Round 0: 3 at start Ada takes 1, so 2 remain";
    assert_eq!(ada.say("1").await, [first, "||  2 left", "Waiting for bo to move..."]);
    assert_eq!(bo.reply().await, [first, "||  2 left", TAKE]);
    assert_eq!(watcher.reply().await[0], first);

    let last = "Round 1: 2 at start bo takes 2, so 0 remain";
    assert_eq!(bo.say("2").await, [last, "You win / Ada loses!", AGAIN]);
    assert_eq!(ada.reply().await, [last, "bo wins / you lose!", AGAIN]);
    assert_eq!(watcher.reply().await[..2], [last, "bo wins!"]);
    says(&ada.say("review").await, "could not be won");
    says(&ada.say("undo").await, "cannot take a move back");

    assert!(ada.say("y").await[0].ends_with("..."));
    assert_eq!(bo.say("y").await.last().unwrap(), TAKE);
    assert_eq!(ada.reply().await.last().unwrap(), "Waiting for bo to move...");
    says(&watcher.reply().await, "bo against Ada");

    let stopped = server.stop().await;
    let fields = |message, field: &str| {
        stopped.events(message).iter().map(|e| e[field].clone()).collect::<Vec<_>>()
    };
    assert_eq!(fields("move", "player"), ["Ada", "bo"]);
    assert_eq!(fields("move", "session"), [1, 2]);
    assert_eq!(fields("game_over", "winner"), ["bo", "none"]);
}

#[tokio::test]
async fn names_are_plain_unique_and_not_reserved() {
    let lab = Lab::start().await;
    let (_ada, mut other) = (named(lab.connect().await, "Ada").await, lab.connect().await);
    let long = "x".repeat(21);
    for name in [
        "ADA",
        "Computer",
        "human",
        "you",
        "opponent",
        "none",
        "Player-9",
        "a b",
        "\u{410}da",
        "a?",
        &long,
    ] {
        assert!(!other.say(&format!("name {name}")).await[0].starts_with("Your name"), "{name}");
    }
    assert_eq!(other.say("name").await[0], "Your name is player-2.");
}

#[tokio::test]
async fn a_kept_seat_waits_for_its_player_and_a_refusal_loses_nothing() {
    let lab = Lab::start().await;
    let (mut host, mut guest) = (lab.connect().await, lab.connect().await);
    host.say("host nim second for Bo").await;
    guest.say("7").await;
    for line in [
        "join",
        "join player-1",
        "join nobody",
        "watch player-2",
        "host nim 0",
        "host for computer",
        "leave",
    ] {
        assert_eq!(guest.say(line).await[1..], [TAKE], "{line}");
    }
    let mut guest = named(named(guest, "bo").await, "bobby").await;
    says(&guest.say("join").await, "You against player-1");
}

#[tokio::test]
async fn no_order_of_renames_leaves_a_kept_seat_stuck() {
    let lab = Lab::start().await;
    let mut host = named(lab.connect().await, "ada").await;
    host.say("host nim for bo").await;
    let _host = named(named(host, "bo").await, "ada").await;

    let mut passer_by = named(named(lab.connect().await, "bo").await, "cy").await;
    let mut guest = named(lab.connect().await, "bo").await;
    says(&guest.say("who").await, "ada for cy");
    passer_by.say("quit").await;
    says(&guest.say("join").await, "ada against you");
}

#[tokio::test]
async fn most_of_a_login_code_cannot_become_a_name() {
    let lab = Lab::start().await;
    let mut player = lab.connect().await;
    for line in ["name KMP47-XHT92-WDF3", "name kmp47-xh92-wdf38", "host for KMP47-XHT92-WDF3"] {
        says(&player.say(line).await, "looks like a login code");
    }
}

#[tokio::test]
async fn twenty_join_one_seat_and_exactly_one_gets_it() {
    let server = Binary::start(&[]).await;
    let mut host = server.bot().await;
    assert_eq!(host.say("host").await, ["wait"]);
    let mut rivals = join_all((0..20).map(|_| server.bot())).await;
    let replies = join_all(rivals.iter_mut().map(|rival| rival.say("join player-1"))).await;
    let count = |start| replies.iter().filter(|reply| reply[0].starts_with(start)).count();
    assert_eq!((count("game classic"), count("error state")), (1, 19));
    assert_eq!(host.reply().await, ["game classic take=1-2 play=normal start=20", "turn 20"]);
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Waiting,
    HostToMove,
    GuestToMove,
    Rematch,
}

/// Bots named host, guest and watcher, brought to that stage of one game.
async fn bots_at(addr: std::net::SocketAddr, stage: Stage) -> Vec<Player> {
    let mut bots = Vec::new();
    for name in ["host", "guest", "watcher"] {
        let mut bot = Player::bot(addr).await;
        bot.say(&format!("name {name}")).await;
        bots.push(bot);
    }
    bots[0].say("host classic 2").await;
    bots[2].say("watch host").await;
    let steps = [(1, "join"), (0, "take 1"), (1, "take 1")];
    for (mover, line) in steps.into_iter().take(stage as usize) {
        bots[mover].write(format!("{line}\n")).await;
        join_all(bots.iter_mut().map(Player::reply)).await;
    }
    bots
}

/// The results that a bot is still to get, up to its goodbye.
async fn results(mut bot: Player) -> Vec<String> {
    bot.half_close().await;
    bot.rest().await.into_iter().filter(|line| line.starts_with("end")).collect()
}

async fn assert_all_is_free(lab: &Lab) {
    let mut newcomer = named(lab.connect().await, "host").await;
    assert_eq!(
        newcomer.say("who").await[..2],
        ["No table is open. Type host to open one.", "1 person is online. You are host."]
    );
}

const STAGES: [Stage; 4] = [Stage::Waiting, Stage::HostToMove, Stage::GuestToMove, Stage::Rematch];

impl Stage {
    fn if_live(self, result: &str) -> Vec<&str> {
        if matches!(self, Self::HostToMove | Self::GuestToMove) { vec![result] } else { vec![] }
    }
}

#[tokio::test]
async fn a_disconnect_at_each_stage_gives_one_result_and_frees_everything() {
    for (stage, resets) in STAGES.into_iter().flat_map(|stage| [(stage, false), (stage, true)]) {
        let lab = Lab::start().await;
        let [host, guest, mut watcher] = bots_at(lab.addr, stage).await.try_into().ok().unwrap();
        if resets {
            host.reset();
        } else {
            assert_eq!(results(host).await, stage.if_live("end loss left"));
        }
        let told = watcher.reply().await;
        assert_eq!(
            told.iter().filter(|line| line.starts_with("end")).collect::<Vec<_>>(),
            stage.if_live("end none left")
        );
        assert_eq!(results(guest).await, stage.if_live("end win left"), "{stage:?}");
        assert!(results(watcher).await.is_empty());
        assert_all_is_free(&lab).await;
    }
}

#[tokio::test]
async fn a_timeout_at_each_stage_gives_one_result_and_frees_everything() {
    for (stage, move_timeout) in
        STAGES.into_iter().flat_map(|stage| [(stage, "300"), (stage, "2h")])
    {
        let lab = Lab::with(&["--idle-timeout", "1h", "--move-timeout", move_timeout]).await;
        let mut bots = bots_at(lab.addr, stage).await;
        pass(3601).await;
        let (late, punctual) = if stage == Stage::GuestToMove { (1, 0) } else { (0, 1) };
        let mut expected = vec![stage.if_live("end none time"); 3];
        (expected[late], expected[punctual]) =
            (stage.if_live("end loss time"), stage.if_live("end win time"));
        let told = join_all(bots.iter_mut().map(Player::reply)).await;
        for ((bot, mut told), expected) in bots.into_iter().zip(told).zip(expected) {
            told.retain(|line| line.starts_with("end"));
            told.extend(results(bot).await);
            assert_eq!(told, expected, "{stage:?}, {move_timeout}");
        }
        assert_all_is_free(&lab).await;
    }
}

#[tokio::test]
async fn a_shutdown_at_each_stage_gives_one_result_and_is_nobodys_loss() {
    for stage in STAGES {
        let mut server = Binary::start(&[]).await;
        let bots = bots_at(server.addr, stage).await;
        server.signal("TERM").await;
        for mut bot in bots {
            let expected = [stage.if_live("end none shutdown"), vec!["bye shutdown"]].concat();
            assert_eq!(bot.rest().await, expected, "{stage:?}");
        }
        assert_eq!(
            server.exit().await.events("game_over").len(),
            usize::from(stage != Stage::Waiting)
        );
    }
}

#[tokio::test]
async fn only_a_move_restarts_the_clock_and_waiting_is_not_idling() {
    let lab = Lab::with(&["--move-timeout", "300", "--idle-timeout", "250"]).await;
    let [mut ada, mut bo, mut watcher] = table(lab.addr, "classic").await;
    pass(200).await;
    ada.say("rules").await;
    pass(80).await;
    ada.say("1").await;
    bo.reply().await;
    watcher.reply().await;
    pass(200).await;
    assert_eq!(bo.say("9").await[1..], [TAKE]);
    pass(101).await;
    assert_eq!(bo.reply().await, ["You ran out of time.", "Ada wins / you lose!", AGAIN]);
    assert_eq!(ada.reply().await, ["bo ran out of time.", "You win / bo loses!", AGAIN]);
    says(&watcher.reply().await, "Ada wins!");
}

#[tokio::test]
async fn a_move_that_arrives_with_the_deadline_counts_for_both_or_for_neither() {
    for yields in 0..12 {
        let lab = Lab::start().await;
        let [mut ada, mut bo, _] = table(lab.addr, "classic 1").await;
        ada.write("1\n").await;
        for _ in 0..yields {
            tokio::task::yield_now().await;
        }
        pass(300).await;
        let (ada, bo) = (ada.reply().await, bo.reply().await);
        let counted = ada[0].starts_with("Round 0");
        let expected = if counted {
            ["You win / bo loses!", "Ada wins / you lose!"]
        } else {
            ["bo wins / you lose!", "You win / Ada loses!"]
        };
        assert_eq!([&ada[1], &bo[1]], expected);
        assert_eq!(bo[0].starts_with("Round 0"), counted);
    }
}

#[tokio::test]
async fn a_watcher_who_stops_reading_delays_nobody_and_misses_nothing() {
    let lab = Lab::with(&["--max-rate", "0"]).await;
    let [ada, bo, mut watcher] = table(lab.addr, &format!("nim{}", " 384".repeat(26))).await;
    let mut players = [ada, bo];
    for round in 0..5000 {
        players[round % 2].say(&format!("take 1 from {}", round % 26 + 1)).await;
        players[1 - round % 2].reply().await;
    }
    let mut round = 0;
    while round < 5000 {
        if let Some(line) = watcher.line().await.unwrap().strip_prefix("Round ") {
            assert!(line.starts_with(&format!("{round}:")));
            round += 1;
        }
    }
}

#[tokio::test]
async fn an_opponent_who_is_stuck_on_their_socket_still_loses_on_time() {
    let lab = Lab::with(&["--move-timeout", "20"]).await;
    let [mut ada, mut bo, _] = table(lab.addr, "classic").await;
    ada.write("help\n".repeat(2000)).await;
    // Each of these lets Ada's task answer one more line, until her socket is full.
    for _ in 0..2000 {
        bo.say("").await;
    }
    pass(21).await;
    says(&bo.reply().await, "You win / Ada loses!");
}

#[tokio::test]
async fn on_a_terminal_there_are_no_classmates() {
    assert!(run(&["play"], "host\n").await.stdout.contains("That needs a server."));
}

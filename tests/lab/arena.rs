//! The arena, through real connections.

use std::net::SocketAddr;

use futures::future::join_all;

use crate::harness::*;
use crate::marks::logged_in;
use crate::teacher::{WITH_KEY, teacher, until};

async fn entered(mut bot: Player, name: &str) -> Player {
    bot.say(&format!("name {name}")).await;
    assert_eq!(bot.say("arena").await, ["wait"]);
    bot
}

/// Two bots in their first game: ada is to move.
async fn paired(addr: SocketAddr, game: &str) -> [Player; 3] {
    let mut ada = entered(Player::bot(addr).await, "ada").await;
    let mut bo = entered(Player::bot(addr).await, "bo").await;
    let mut teacher = teacher(addr).await;
    says(&teacher.say(&format!("arena start {game}")).await, "has started");
    says(&ada.reply().await, "turn");
    assert_eq!(bo.reply().await[1], "wait");
    [ada, bo, teacher]
}

/// The same, after a move by each. Guests who leave before that are not scored.
async fn under_way(addr: SocketAddr) -> [Player; 3] {
    let [mut ada, mut bo, teacher] = paired(addr, "classic").await;
    ada.say("1").await;
    bo.reply().await;
    bo.say("1").await;
    ada.reply().await;
    [ada, bo, teacher]
}

pub async fn standings(addr: SocketAddr) -> Vec<String> {
    let mut lines = Player::bot(addr).await.say("standings").await;
    assert_eq!(lines.pop().unwrap(), "ready");
    lines
}

/// Plays classic, rightly or by always taking 1, until `ready` or so many games. Returns all lines.
pub async fn play_arena(bot: &mut Player, is_perfect: bool, most_games: usize) -> Vec<String> {
    let (mut lines, mut games) = (Vec::new(), 0);
    while games < most_games && lines.last().is_none_or(|line| line != "ready") {
        let line = bot.line().await.unwrap();
        if let Some(sticks) = line.strip_prefix("turn ") {
            let take = if is_perfect { (sticks.parse::<u64>().unwrap() % 3).max(1) } else { 1 };
            bot.write(format!("take {take}\n")).await;
        }
        games += usize::from(line.starts_with("end "));
        lines.push(line);
    }
    lines
}

#[tokio::test]
async fn bots_play_pairings_from_winnable_starts_and_get_their_place() {
    let mut server = Binary::start(&WITH_KEY).await;
    let mut bots = Vec::new();
    for name in ["perfect", "ones", "twin"] {
        bots.push(entered(server.bot().await, name).await);
    }
    let mut teacher = teacher(server.addr).await;
    teacher.say("arena start classic for 1h").await;
    says(&teacher.say("arena start").await, "on already");
    let play = bots.iter_mut().enumerate().map(async |(index, bot)| {
        let mut lines = play_arena(bot, index == 0, if index == 0 { 20 } else { usize::MAX }).await;
        if index == 0 {
            crate::teacher::teacher(server.addr).await.say("arena stop").await;
            lines.extend(play_arena(bot, true, usize::MAX).await);
        }
        lines
    });
    let seen = join_all(play).await;

    let mut total = 0;
    for lines in &seen {
        let count = |start| lines.iter().filter(|line| line.starts_with(start)).count();
        let (wins, games) = (count("end win"), count("end "));
        assert!(
            lines[lines.len() - 2].starts_with("place ")
                && lines[lines.len() - 2].ends_with(&format!(" 3 {wins} {games}"))
        );
        assert_eq!((count("ready"), count("error"), count("game ")), (1, 0, games));
        let starts = lines.iter().enumerate().filter_map(|(at, line)| {
            let start: u64 = line.split_once("start=")?.1.parse().unwrap();
            Some((start, lines[at + 1].starts_with("turn")))
        });
        let starts: Vec<_> = starts.collect();
        assert!(
            starts.chunks(2).all(|pair| pair[0].0 == pair[1].0 && pair[0].0 % 3 != 0),
            "{starts:?}"
        );
        assert!(starts.chunks(2).all(|pair| pair[0].1 != pair[1].1), "{starts:?}");
        assert!(starts.iter().any(|(start, _)| *start != starts[0].0));
        total += wins;
    }
    says(&seen[0], "place 1 3 ");
    assert!(standings(server.addr).await[0].starts_with("standing 1 perfect "));
    says(&teacher.say("standings").await, "100%");

    let stopped = server.stop().await;
    assert_eq!((stopped.events("game_over").len(), stopped.events("standing").len()), (total, 3));
    assert_eq!(stopped.events("standing")[0]["player"], "perfect");
}

#[tokio::test]
async fn whoever_runs_out_of_time_is_paused_until_they_ask_and_the_coach_is_off() {
    let lab = Lab::with(&WITH_KEY).await;
    let [mut ada, mut bo, _] = paired(lab.addr, "nim").await;
    for line in ["hint", "why", "moves", "solve nim", "review", "undo", "lesson", "host"] {
        assert!(ada.say(line).await[0].starts_with("error state"), "{line}");
    }
    pass(31).await;
    assert_eq!(bo.reply().await, ["end win time", "wait"]);
    let paused = ada.reply().await;
    assert_eq!([&paused[0], &paused[2]], ["end loss time", "wait"]);
    pass(60).await;
    assert_eq!(standings(lab.addr).await, ["standing 1 bo 1 1", "standing 2 ada 0 1"]);
    says(&ada.say("arena").await, "game nim");
}

#[tokio::test]
async fn a_shorter_move_timeout_holds_and_the_last_pairing_is_finished() {
    let lab = Lab::with(&[&WITH_KEY[..], &["--move-timeout", "20"]].concat()).await;
    let [mut ada, mut bo, _] = paired(lab.addr, "classic for 5s").await;
    pass(6).await;
    says(&ada.say("resign").await, "game classic");
    until(&mut bo, "turn").await;
    pass(21).await;
    assert_eq!(until(&mut ada, "place").await.last_chunk().unwrap(), &["place 1 2 1 2", "ready"]);
    says(&until(&mut bo, "place").await, "end loss time");
}

#[tokio::test]
async fn people_get_a_moment_and_cannot_skip_their_second_game() {
    let lab = Lab::with(&WITH_KEY).await;
    let mut bot = entered(lab.bot().await, "bot").await;
    let mut person = lab.connect().await;
    assert_eq!(person.say("arena").await.last().unwrap(), "Waiting for the arena to start...");
    teacher(lab.addr).await.say("arena start").await;
    until(&mut person, "Waiting for bot").await;
    bot.reply().await;
    bot.say("1").await;
    person.reply().await;
    person.say("1").await;
    bot.reply().await;
    assert_eq!(bot.say("resign").await, ["end loss resigned", "wait"]);
    assert_eq!(person.reply().await.last().unwrap(), "Waiting for your next game...");
    says(&person.say("review").await, "coach is off");
    says(&person.say("leave").await, "You have paused");
    says(&until(&mut bot, "end").await, "end win left");
    let rows = standings(lab.addr).await;
    assert!(rows.len() == 2 && rows.iter().all(|row| row.ends_with(" 1 2")), "{rows:?}");
}

#[tokio::test]
async fn a_score_stays_with_its_student_and_a_guests_with_their_name() {
    let server = Binary::start(&WITH_KEY).await;
    let code = enrol(server.folder.path(), "secret-login\n").await.remove(0);
    let [mut ada, mut bo, mut teacher] = under_way(server.addr).await;
    ada.say(&format!("login {code}")).await;
    bo.say("quit").await;
    ada.reply().await;
    ada.say("quit").await;
    let before = ["standing 1 ada 1 1", "standing 2 bo 0 1"];
    assert_eq!(standings(server.addr).await, before);

    let mut impostor = server.bot().await;
    impostor.say("name ada").await;
    says(&impostor.say("arena").await, "error state That name has another score");
    let (mut back, mut again) = (logged_in(&server, &code).await, logged_in(&server, &code).await);
    assert_eq!([back.say("arena").await, again.say("arena").await], [["wait"]; 2]);
    assert_eq!(back.reply().await.last().unwrap(), "ready");
    impostor.say("name bo").await;
    assert_eq!(impostor.say("arena").await, ["wait"]);
    says(&impostor.reply().await, "game classic");
    assert_eq!(standings(server.addr).await, before);

    teacher.say("kick bo").await;
    assert_eq!(impostor.rest().await, ["end loss left", "bye limit"]);
    assert_eq!(standings(server.addr).await, ["standing 1 ada 2 2"]);
}

#[tokio::test]
async fn a_second_stop_cancels_the_games_and_another_arena_can_follow() {
    let lab = Lab::with(&WITH_KEY).await;
    let [mut ada, _bo, mut teacher] = paired(lab.addr, "").await;
    says(&teacher.say("arena stop").await, "time is up");
    says(&teacher.say("arena stop").await, "cancelled");
    let lines = until(&mut ada, "place").await;
    assert_eq!([&lines[0], &lines[lines.len() - 2]], ["end none time", "place 1 2 0 0"]);
    for (line, cause) in [
        ("arena stop", "No arena is on"),
        ("arena start nim for ever", "give a time"),
        ("arena start nim 10001", "too many"),
        ("arena start chess", "no game"),
        ("arena start nim 2 3 25h", "give a time"),
        ("arena start primes for 2 minutes", "Primes, for 2m"),
    ] {
        says(&teacher.say(line).await, cause);
    }
    assert!(standings(lab.addr).await.is_empty());
}

#[tokio::test]
async fn a_shutdown_ends_arena_games_as_nobodys_loss() {
    let mut server = Binary::start(&WITH_KEY).await;
    let [ada, bo, _] = paired(server.addr, "classic").await;
    let mut waiting = entered(server.bot().await, "cy").await;
    server.signal("TERM").await;
    for mut bot in [ada, bo] {
        assert_eq!(bot.rest().await, ["end none shutdown", "bye shutdown"]);
    }
    assert_eq!(waiting.rest().await, ["bye shutdown"]);
    let stopped = server.exit().await;
    assert_eq!(["game_over", "arena_over"].map(|message| stopped.events(message).len()), [1, 1]);
}

#[tokio::test]
async fn a_new_code_gets_the_score_and_the_old_one_loses_it() {
    let server = Binary::start(&WITH_KEY).await;
    let folder = server.folder.path();
    let old = enrol(folder, "ann\n").await.remove(0);
    let [mut ada, mut bo, _] = under_way(server.addr).await;
    ada.say(&format!("login {old}")).await;
    bo.say("quit").await;
    ada.reply().await;
    ada.say("leave").await;
    let new = codes(&run_in(folder, &["roster", "--reset", "ann"], "").await.stdout).remove(0);
    let refused = ada.say("arena").await;
    assert!(
        refused[0].starts_with("error storage") && refused[1].starts_with("error state"),
        "{refused:?}"
    );

    // Both come back, and join before they say who they are.
    for says_who in [format!("login {new}"), "name bo".into()] {
        let mut back = server.bot().await;
        back.say("arena").await;
        back.say(&says_who).await;
        assert_eq!(standings(server.addr).await, ["standing 1 ada 1 1", "standing 2 bo 0 1"]);
        back.say("quit").await;
    }
}

#[tokio::test]
async fn a_login_during_a_pairing_counts_from_the_next_and_logout_frees_the_name() {
    let server = Binary::start(&WITH_KEY).await;
    let login = format!("login {}", enrol(server.folder.path(), "ann\n").await[0]);
    let [mut ada, mut bo, mut teacher] = under_way(server.addr).await;
    ada.say(&login).await;
    ada.say("logout").await;
    says(&ada.say("name").await, "player-1");
    bo.reply().await;
    says(&bo.say("name ada").await, "another score");

    ada.say("arena").await;
    says(&ada.reply().await, "game classic");
    ada.say(&login).await;
    teacher.say("watch bo").await;
    until(&mut teacher, "Watching bo").await;
    if bo.reply().await[1] != "wait" {
        bo.say("1").await;
        ada.reply().await;
    }
    ada.say("1").await;
    ada.say("resign").await;
    ada.say("resign").await;
    let expected = ["standing 1 bo 3 3", "standing 2 ada 0 1", "standing 3 player-1 0 2"];
    assert_eq!(standings(server.addr).await, expected);
    says(&ada.say("name").await, "ada");
    ada.say("resign").await;
    // Their order depends on whether the one move was a winning one, in a start that is drawn.
    let last_two = standings(server.addr).await[1..].join("\n");
    assert!(last_two.contains(" ada 0 2") && last_two.contains(" player-1 0 2"), "{last_two}");
    says(&teacher.say("").await, "Watching bo");
}

#[tokio::test]
async fn a_kicked_student_starts_afresh_and_a_voided_one_is_out_at_once() {
    let server = Binary::start(&WITH_KEY).await;
    let code = enrol(server.folder.path(), "ann\n").await.remove(0);
    let mut kicked = entered(logged_in(&server, &code).await, "rude").await;
    teacher(server.addr).await.say("kick rude").await;
    kicked.rest().await;
    let mut back = entered(logged_in(&server, &code).await, "polite").await;
    assert_eq!(standings(server.addr).await, ["standing 1 polite 0 0"]);

    run_in(server.folder.path(), &["roster", "--reset", "ann"], "").await;
    says(&back.say("marks").await, "no longer works");
    assert_eq!(back.reply().await.last().unwrap(), "ready");
    assert!(standings(server.addr).await.is_empty());
}

#[tokio::test]
async fn a_persons_second_game_follows_by_itself_with_the_sides_swapped() {
    let lab = Lab::with(&WITH_KEY).await;
    let mut bot = entered(lab.bot().await, "bot").await;
    let mut person = lab.connect().await;
    says(&person.say("arena").await, "You are in the arena");
    teacher(lab.addr).await.say("arena start").await;
    let first = bot.reply().await;
    assert_eq!(bot.say("resign").await.last().unwrap(), "wait");
    pass(3).await;
    assert_eq!(bot.reply().await, [&first[0], "wait"]);
    until(&mut person, "You start").await;
}

#[tokio::test]
async fn a_guest_who_leaves_without_a_move_is_not_scored_and_whoever_has_no_games_is_last() {
    let lab = Lab::with(&WITH_KEY).await;
    let _frozen = Frozen::now();
    let [mut ada, mut bo, _teacher] = paired(lab.addr, "classic").await;
    ada.say("1").await;
    bo.reply().await;
    assert_eq!(bo.say("quit").await, ["end none left", "bye quit"]);
    assert_eq!(ada.reply().await, ["end none left", "wait"]);
    assert_eq!(standings(lab.addr).await, ["standing 1 ada 0 0"]);

    let mut late = entered(lab.bot().await, "late").await;
    advance(2).await;
    assert_eq!(late.say("").await, ["wait"]);
    advance(1).await;
    says(&ada.reply().await, "turn");
    let _idle = entered(lab.bot().await, "idle").await;
    ada.say("resign").await;
    let expected = ["standing 1 late 1 1", "standing 2 ada 0 1", "standing 3 idle 0 0"];
    assert_eq!(standings(lab.addr).await, expected);
}

#[tokio::test]
async fn a_students_program_that_keeps_crashing_waits_longer_each_time() {
    let folder = tempfile::tempdir().unwrap();
    let login = format!("login {}", enrol(folder.path(), "ann\n").await[0]);
    let database = folder.path().join("nimlab.db");
    let lab = Lab::with(&[&WITH_KEY[..], &["--db", database.to_str().unwrap()]].concat()).await;
    let _frozen = Frozen::now();
    let _steady = entered(lab.bot().await, "steady").await;
    teacher(lab.addr).await.say("arena start for 1h").await;
    for expected in [3, 3, 6, 12] {
        let mut crasher = lab.bot().await;
        crasher.say(&login).await;
        crasher.say("arena").await;
        advance(expected - 1).await;
        assert_eq!(crasher.say("").await, ["wait"]);
        advance(1).await;
        says(&crasher.reply().await, "game classic");
        assert_eq!(crasher.say("quit").await, ["end loss left", "bye quit"]);
    }
}

#[tokio::test]
async fn the_next_student_at_a_terminal_gets_a_score_and_a_name_of_their_own() {
    let server = Binary::start(&WITH_KEY).await;
    let codes = enrol(server.folder.path(), "ann\nbo\n").await;
    let _other = entered(server.bot().await, "other").await;
    let mut pc = logged_in(&server, &codes[0]).await;
    pc.say("arena").await;
    teacher(server.addr).await.say("arena start").await;
    pc.reply().await;
    pc.say("logout").await;
    pc.say(&format!("login {}", codes[1])).await;
    assert_eq!(pc.say("arena").await, ["wait"]);
    let expected = ["standing 2 player-2 0 1", "standing 3 player-4 0 0"];
    assert_eq!(standings(server.addr).await[1..], expected);
}

//! A snapshot of each kind of screen. Read a changed one as a beginner would before accepting it.

use super::*;
use crate::lobby::Lobby;
use crate::session::Input;

/// Types the lines into a new session, and compares all that it shows with the named snapshot.
fn snapshot(name: &str, script: &[&str]) {
    let mut client = Client::new(0);
    for line in script {
        client.say(line);
    }
    insta::assert_snapshot!(name, client.transcript, "a session with seed 1");
}

#[test]
fn help() {
    snapshot("help", &["help", "help retry", "games", "rules", "level", "level hard"]);
}

#[test]
fn every_game() {
    let script = [
        "play protons",
        "2",
        "play stones",
        "take 3",
        "play baskin",
        "call 3",
        "play nim",
        "a 2",
        "rules",
        "play marienbad second",
        "play muffins",
        "eat 1 from 2",
        "play fibonacci",
        "3",
        "play triple 9 max 2",
        "play primes",
        "divide by 9",
        "play xor 1 1 2",
        "erase 1",
        "1",
        "2",
        "play xor 3 3",
        "play classic 3 take 2",
        "2",
        "play nim 70 2",
        "play nim 1 2 3 4 5 6 7 8 9 10 11 12 13",
    ];
    snapshot("every_game", &script);
}

#[test]
fn refusals() {
    let script = [
        "several",
        "0",
        "10001",
        "hint",
        "undo",
        "review",
        "7",
        "y",
        "-1",
        "b 1",
        "erase 1",
        "take",
        "hitn",
        "nim",
        "play",
        "play chess",
        "play nim 5000 5001",
        "level pro",
        "quit now",
        "retry",
        "play nim 0 4 5",
        "2",
        "2 3",
        "a 1",
        "b 5",
        "z 1",
        "play stones 9 take 2,5",
        "3",
        "play primes",
        "6",
        "7",
        "play xor 1 2",
        "3",
    ];
    snapshot("refusals", &script);
}

#[test]
fn why() {
    let script = [
        "solve classic 7",
        "solve baskin 29",
        "solve nim 9 misere",
        "solve stones 100 take 1,3,4",
        "solve nim",
        "solve marienbad",
        "solve nim 1 1 5 misere",
        "solve nim 7 9 take 1-3",
        "solve nim 10 200 33 take 2,5,7",
        "solve fibonacci 17",
        "solve triple 21",
        "solve primes 720",
        "solve xor 1 2 3 4",
        "solve xor 1 1 2",
        "solve xor 5 5",
        "solve nim 1000000000000000000 12345",
        "solve nim 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26",
    ];
    snapshot("why", &script);
}

#[test]
fn coaching() {
    let script = [
        "level perfect",
        "7",
        "hint",
        "hint",
        "hint",
        "2",
        "hint",
        "undo",
        "2",
        "1",
        "review",
        "retry",
        "1",
        "resign",
        "review",
    ];
    snapshot("coaching", &script);
}

#[test]
fn lesson() {
    let one_heap =
        "lesson1 y y n 1 1 2 y n resign y n hint 3,6,8 1 1 y 3,6,9,12,15 threes y hint y resign n";
    let three_heaps = "lesson3 y n resign y n y n y b1 undo a2 resign y y y resign y resign y 1,2,3,1,4,5,1,6,7 skip y y";
    let script: Vec<&str> = one_heap.split(' ').chain(three_heaps.split(' ')).collect();
    snapshot("lesson", &script);
}

#[test]
fn together_and_practice() {
    snapshot(
        "together_and_practice",
        &[
            "together nim 1 2",
            "1 from b",
            "undo",
            "2 from b",
            "1",
            "review",
            "practice",
            "trap",
            "y",
            "hint",
            "1",
        ],
    );
}

#[test]
fn exam() {
    snapshot(
        "exam",
        &[
            "exam classic",
            "1",
            "hint",
            "hlep",
            "2",
            "1",
            "2",
            "exam nim",
            "banana",
            "2",
            "exam xor",
            "resign",
        ],
    );
}

#[test]
fn classmates() {
    let lobby = Lobby::new(CLOCK);
    let now = Instant::now();
    let mut clients = [1, 2, 3].map(|id| Client::in_lobby(&lobby, id, now));
    let script = [
        (0, "name Ada"),
        (1, "name ADA"),
        (1, "name bo"),
        (2, "who"),
        (0, "host nim 1 2 for bo"),
        (2, "who"),
        (2, "join ada"),
        (2, "watch ada"),
        (1, "join"),
        (1, "b 1"),
        (0, "hint"),
        (0, "b 2"),
        (2, "who"),
        (1, "a 1"),
        (0, "retry"),
        (0, "review"),
        (0, "y"),
        (1, "y"),
        (1, "resign"),
        (1, "n"),
        (0, "y"),
    ];
    for (client, line) in script {
        clients[client].say(line);
        clients.iter_mut().for_each(|client| drop(client.step(Input::News)));
    }
    let screens = clients.map(|client| client.transcript).join("\n");
    insta::assert_snapshot!("classmates", screens, "the host, the guest and a watcher");
}

//! What the server does with relays that send too much, too little or nonsense, and with a crowd.

use super::stand_in::answer_line;
use super::*;

/// As many checks as the guests at one address may have at once.
const TURNS: usize = 24;

/// Connects a relay, and returns it when the judge has asked it to start a game.
async fn being_judged(addr: SocketAddr) -> Player {
    let mut relay = accepted(addr, None).await;
    relay.write("ready\n").await;
    line_starting(&mut relay, "start ").await;
    relay
}

#[tokio::test]
async fn a_line_that_no_relay_sends_or_that_was_not_asked_for_ends_the_check() {
    let lab = Lab::start().await;
    for line in [
        "hello".into(),
        "ready".into(),
        answer_line("999", "waiting", "Sticks?"),
        answer_line("0", "dancing", "Sticks?"),
        "answer 0 waiting -1 0 ".into(),
        "answer 0 waiting 0 0 %%%%".into(),
        answer_line("0", "waiting", &"x".repeat(20_000)),
    ] {
        let mut relay = being_judged(lab.addr).await;
        relay.write(line + "\n").await;
        let rest = relay.rest().await;
        says(&rest, "note The server cannot follow this file");
        assert_eq!(rest.last().unwrap(), "exit 2");
    }
}

#[tokio::test]
async fn too_much_output_in_one_answer_or_in_all_is_not_judged() {
    let lab = Lab::start().await;
    for banner in ["1\n".repeat(151), "*".repeat(7000) + "\n"] {
        let mut relay = accepted(lab.addr, None).await;
        relay.write("ready\n").await;
        let told = play(&mut relay, StandIn { banner, ..StandIn::default() }).await;
        says(&told, "print The program prints more than the server can judge");
        assert_eq!(told.last().unwrap(), "exit 3");
    }
}

#[tokio::test]
async fn a_relay_that_does_not_answer_loses_its_turn() {
    let lab = Lab::start().await;
    let mut compiling = accepted(lab.addr, None).await;
    let mut playing = being_judged(lab.addr).await;
    pass(46).await;
    says(&playing.rest().await, "note This computer took too long");
    pass(75).await;
    says(&compiling.rest().await, "note This computer took too long");
}

#[tokio::test]
async fn after_five_minutes_the_judge_reports_what_it_has() {
    let lab = Lab::start().await;
    let mut relay = accepted(lab.addr, None).await;
    relay.write("ready\n").await;
    let mut stand_in = StandIn::default();
    let mut told = Vec::new();
    while let Some(line) = relay.line().await {
        if let Some(answer) = stand_in.answer(&line) {
            pass(8).await;
            relay.write(answer + "\n").await;
        }
        told.push(line);
    }
    says(&told, "print unknown ");
    assert_eq!(told.last().unwrap(), "exit 3");
}

#[tokio::test]
async fn when_too_many_check_at_once_the_others_are_told_and_get_their_turn() {
    let lab = Lab::start().await;
    let mut judged = Vec::new();
    for _ in 0..TURNS {
        judged.push(being_judged(lab.addr).await);
    }
    let mut waiting = Vec::new();
    for place in ["It is next.", "Before it: 1."] {
        let mut relay = accepted(lab.addr, None).await;
        relay.write("ready\n").await;
        let note = line_starting(&mut relay, "note The server is busy").await;
        assert!(note.ends_with(place), "{note}");
        waiting.push(relay);
    }
    says(&lab.connect().await.say("7").await, TAKE);

    judged.pop().unwrap().reset();
    for relay in &mut waiting {
        says(&play(relay, StandIn::default()).await, "print 9 passed.");
    }
}

#[tokio::test]
async fn a_shutdown_tells_each_relay_and_a_result_is_logged_without_its_text() {
    let mut server = Binary::start(&[]).await;
    says(&check_stand_in(server.addr, None, true).await, "exit 1");
    let mut relay = being_judged(server.addr).await;
    let (stopped, told) = tokio::join!(server.stop(), relay.rest());
    says(&told, "note The server is shutting down");
    assert_eq!(stopped.status, Some(0));
    assert_eq!(stopped.events("program_checked")[0]["passed"], 8);
    let reasons: Vec<_> = stopped.events("disconnected").iter().map(|it| &it["reason"]).collect();
    assert_eq!(reasons, ["quit", "shutdown"]);
}

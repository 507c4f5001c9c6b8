//! The assignment: one pile, take 1 or 2, against a computer that moves at random.

use std::collections::HashSet;

use futures::future::join_all;

use crate::harness::*;

#[tokio::test]
async fn a_new_connection_is_asked_for_the_sticks() {
    let lab = Lab::start().await;
    let greeting = Player::connect(lab.addr).await.reply().await;
    assert_eq!(greeting[0], "Nim: take 1 or 2 sticks a turn. Whoever takes the last stick wins.");
    assert_eq!(greeting[2], STICKS);
}

#[tokio::test]
async fn taking_the_whole_pile_is_refused() {
    let lab = Lab::start().await;
    let mut player = lab.connect().await;
    assert_eq!(player.say("5").await, ["|||||  5 left", TAKE]);
    assert_eq!(player.say("5").await, ["You can take 1 or 2 sticks, not 5.", TAKE]);
    assert_eq!(player.say("2").await[0], "Round 0: 5 at start human takes 2, so 3 remain");
}

#[tokio::test]
async fn the_last_stick_wins() {
    let lab = Lab::start().await;
    let mut player = lab.connect().await;
    player.say("2").await;
    let won = ["Round 0: 2 at start human takes 2, so 0 remain", WON, AGAIN];
    assert_eq!(player.say("2").await, won);

    assert_eq!(player.say("y").await, [STICKS]);
    player.say("2").await;
    let lost = [
        "Round 0: 2 at start human takes 1, so 1 remain",
        "Round 1: 1 at start computer takes 1, so 0 remain",
        LOST,
    ];
    assert_eq!(player.say("1").await[..3], lost);
    player.write("n\n").await;
    assert_eq!(player.rest().await, ["Goodbye!"]);
}

#[tokio::test]
async fn bad_input_costs_one_line_and_changes_nothing() {
    let lab = Lab::start().await;
    let mut player = lab.connect().await;
    let junk =
        ["0", "-1", "1.5", "10001", "99999999999999999999999", "several", "1 1", "y", "\u{e9}"];
    for line in junk {
        assert_eq!(player.say(line).await[1..], [STICKS], "{line}");
    }
    player.say("7").await;
    for line in junk {
        assert_eq!(player.say(line).await[1..], [TAKE], "{line}");
    }
    assert_eq!(player.say("").await, [TAKE]);
    assert_eq!(
        player.say("  TAKE  +02 ").await[0],
        "Round 0: 7 at start human takes 2, so 5 remain"
    );
}

#[tokio::test]
async fn commands_work_at_every_question() {
    let lab = Lab::start().await;
    let mut player = lab.connect().await;
    for (question, answer) in [(STICKS, "2"), (TAKE, "2"), (AGAIN, "")] {
        for (command, text) in
            [("help", "quit"), ("?", "quit"), ("RULES", "last stick"), ("hlep", "meant help")]
        {
            let reply = player.say(command).await;
            says(&reply, text);
            assert!(reply.len() < 24);
            assert_eq!(reply.last().unwrap(), question);
        }
        player.say(answer).await;
    }
    for word in ["quit", "exit", "q"] {
        assert_eq!(lab.connect().await.say(word).await, ["Goodbye!"]);
    }
}

/// Checks that the round lines make one legal game from `sticks`, and returns the computer's takes.
fn replay(mut sticks: u64, lines: &[String]) -> Vec<u64> {
    let mut takes = Vec::new();
    for (round, line) in lines.iter().filter(|line| line.starts_with("Round")).enumerate() {
        let player = ["human", "computer"][round % 2];
        let is_line = |take: &u64| {
            let left = sticks - take;
            *line
                == format!(
                    "Round {round}: {sticks} at start {player} takes {take}, so {left} remain"
                )
        };
        let take =
            (1..=sticks.min(2)).find(is_line).unwrap_or_else(|| panic!("{line} at {sticks}"));
        sticks -= take;
        takes.push(take);
    }
    assert_eq!(sticks, 0);
    says(lines, if takes.len() % 2 == 1 { WON } else { LOST });
    takes.into_iter().skip(1).step_by(2).collect()
}

#[tokio::test]
async fn two_hundred_players_each_see_their_own_game() {
    let lab = Lab::start().await;
    let players = join_all((0..200).map(|_| lab.connect())).await;
    let games = players.into_iter().zip(20..).map(|(mut player, sticks)| async move {
        replay(sticks, &player.play_classic(sticks).await)
    });
    let takes = join_all(games).await;
    let openings: HashSet<_> = takes.iter().map(|takes| &takes[..6]).collect();
    assert!(openings.len() > 20, "the sessions share their dice");
    let takes = takes.concat();
    let share_of_twos = takes.iter().filter(|&&take| take == 2).count() * 100 / takes.len();
    assert!((40..60).contains(&share_of_twos), "{share_of_twos}%");
}

#[tokio::test]
async fn a_seed_replays_its_game_in_every_session_and_release() {
    let lab = Lab::with(&["--seed", "7"]).await;
    for _ in 0..2 {
        let takes = replay(30, &lab.connect().await.play_classic(30).await);
        assert_eq!(takes, [1, 1, 2, 1, 2, 1, 2, 1, 2, 1, 1, 1, 1]);
    }
}

#[tokio::test]
async fn the_game_in_the_readme_is_real() {
    let (_, game) = include_str!("../../README.md").split_once("types:\n\n```text\n").unwrap();
    let lab = Lab::with(&["--seed", "1"]).await;
    Player::connect(lab.addr).await.follow(game).await;
}

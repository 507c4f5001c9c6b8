//! The other games, from the command line and over the wire.

use crate::harness::*;

#[tokio::test]
async fn solve_prints_every_winning_move_as_json() {
    let cases = [
        ("nim 3 4 5", r#"true,"winning_moves":[{"move":"take 2 from A","leaves":[1,4,5]}]"#),
        (
            "fibonacci 17",
            r#"true,"winning_moves":[{"move":"take 1","leaves":[16]},{"move":"take 4","leaves":[13]}]"#,
        ),
        ("primes 12", r#"true,"winning_moves":[{"move":"divide by 2","leaves":[6]}]"#),
        (
            "xor 1 1 2 1",
            r#"true,"winning_moves":[{"move":"erase 1","leaves":[1,2,1]},{"move":"erase 2","leaves":[1,1,1]}]"#,
        ),
        (
            "classic 1000000000000000000",
            r#"true,"winning_moves":[{"move":"take 1","leaves":[999999999999999999]}]"#,
        ),
        ("marienbad", r#"false,"winning_moves":[]"#),
        ("nim 0 misere", r#"true,"winning_moves":[]"#),
    ];
    for (game, fields) in cases {
        let args: Vec<_> = ["solve"].into_iter().chain(game.split(' ')).chain(["--json"]).collect();
        assert_eq!(run(&args, "").await.stdout, format!("{{\"mover_wins\":{fields}}}\n"));
    }
}

#[tokio::test]
async fn solve_explains_and_lists_every_winning_move() {
    let text = run(&["solve", "nim 7 7 7"], "").await.stdout;
    assert!(text.contains("Two equal heaps"));
    assert!(
        ["A", "B", "C"].iter().all(|heap| text.contains(&format!("move: take 7 from {heap}\n"))),
        "{text}"
    );
    let text = run(&["solve", "nim 3 3 1"], "").await.stdout;
    let moves: Vec<_> =
        text.lines().filter_map(|line| line.split_once("move: take 1 from ")).collect();
    assert_eq!(moves, [("A winning ", "C"), ("Another winning ", "A"), ("Another winning ", "B")]);
}

#[tokio::test]
async fn a_game_that_cannot_be_set_up_exits_with_2() {
    run(&["solve", "chess"], "").await.refused(2, "classic, protons");
    run(&["solve", "nim", "-1"], "").await.refused(2, "minus");
    run(&["solve", "primes", "1000000001"], "").await.refused(2, "10^9");
    run(&["play", "nim", "10001"], "").await.refused(2, "10,000");
    run(&["--game", "nim 0 0"], "").await.refused(2, "no first move");
    run(&["--level", "pro"], "").await.refused(2, "perfect");
}

#[tokio::test]
async fn the_instructor_chooses_the_game_and_the_level() {
    let lab = Lab::with(&["--game", "nim 3 4 5 second", "--level", "perfect"]).await;
    let greeting = Player::connect(lab.addr).await.reply().await;
    says(&greeting, "Round 0: 3 4 5 at start computer takes 2 from A, so 1 4 5 remain");

    let played = run(&["play", "nim", "3", "4", "5", "second", "--level", "perfect"], "").await;
    assert!(played.stdout.starts_with(&greeting.join("\n")));
}

#[tokio::test]
async fn round_lines_are_exact_in_every_kind_of_game() {
    let lab = Lab::start().await;
    let mut player = lab.connect().await;
    let cases = [
        ("baskin", "3", "Round 0: 31 at start human takes 3, so 28 remain"),
        ("muffins 3 4 5", "A2", "Round 0: 3 4 5 at start human takes 2 from A, so 1 4 5 remain"),
        ("nim 5", "a 2", "Round 0: 5 at start human takes 2, so 3 remain"),
        ("primes", "divide 9", "Round 0: 360 at start human divides by 9, so 40 remain"),
        ("xor 1 1 2", "1", "Round 0: 1 1 2 at start human erases 1, so 1 2 remain"),
        ("xor 5", "erase 5", "Round 0: 5 at start human erases 5, so none remain"),
    ];
    for (game, typed, line) in cases {
        player.say(&format!("play {game}")).await;
        assert_eq!(player.say(typed).await[0], line);
    }
    says(&player.say("play xor 1 2 3").await, WON);
    says(&player.say("play xor 1 2 3 second").await, LOST);
    player.say("play stones 3 take 2 misere").await;
    says(&player.say("2").await, LOST);
}

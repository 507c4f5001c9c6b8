//! `--game`, and programs that were written for another course's rules.

use super::*;

const TAKES_FOUR: (&str, &str) = ("min(2, left)", "min(4, left)");
const MISERE: [(&str, &str); 2] =
    [("You win!", "You lose!"), ("Computer wins!", "Computer loses!")];

async fn check_by(game: &str, edits: &[(&str, &str)]) -> Ran {
    check("nim.py", &edited(edits), &["nim.py", "--game", game]).await
}

#[tokio::test]
#[ignore = "needs Python"]
async fn a_program_for_other_rules_is_told_the_game_with_which_it_passes() {
    let both = [("min(2, left)", "min(3, left)"), MISERE[0], MISERE[1]];
    for (edits, game) in [
        (&both[..], "stones misere"),
        (&[TAKES_FOUR], "stones take 1-4"),
        (&MISERE, "classic misere"),
    ] {
        prints(&check_by("classic", edits).await, 1, &format!("check it with --game \"{game}\"."));
        prints(&check_by(game, edits).await, 0, "\n9 passed.\n");
    }
}

#[tokio::test]
#[ignore = "needs Python"]
async fn one_limit_that_is_wrong_is_a_fault_and_no_other_game() {
    for limit in ["take <= min(2, left)", "randint(1, min(2, left))"] {
        let ran = check_by("classic", &[(limit, &limit.replace('2', "3"))]).await;
        assert!(ran.status == Some(1) && !ran.stdout.contains("--game"), "{ran:#?}");
    }
}

#[tokio::test]
#[ignore = "needs Python"]
async fn the_faults_and_the_perfect_play_of_other_games_are_found() {
    let guards_only_one = ("take <= min(4, left)", "take <= (1 if left == 1 else 4)");
    let ran = check_by("stones take 1-4", &[TAKES_FOUR, guards_only_one]).await;
    prints(&ran, 1, "failed   last-stick ");
    prints(&ran, 1, "\n8 passed, 1 failed.\n");

    let perfect = ("random.randint(1, min(4, left))", "(left - 1) % 5 or 1");
    let ran =
        check_by("stones take 1-4 misere", &[TAKES_FOUR, MISERE[0], MISERE[1], perfect]).await;
    prints(&ran, 0, "played perfectly");
}

#[tokio::test]
#[ignore = "needs Python"]
async fn a_game_that_names_its_pile_lets_the_program_fix_it() {
    let fixed = [(r#"int(input("Heap? "))"#, "20")];
    prints(&check_by("classic 20", &fixed).await, 0, "starts with the game's pile");
    prints(&check_by("classic 21", &fixed).await, 1, "failed   start ");
}

#[tokio::test]
async fn any_other_game_is_refused() {
    for (game, cause) in [
        ("nim", "several heaps"),
        ("stones take 1,3,4", "other moves"),
        ("stones take any", "other moves"),
        ("fibonacci", "other moves"),
        ("classic second", "must move first"),
    ] {
        let ran = check("nim.py", "", &["nim.py", "--game", game]).await;
        assert!(ran.status == Some(2) && ran.stderr.contains(cause), "{ran:#?}");
    }
}

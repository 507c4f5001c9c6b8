//! What is found in right and wrong programs, and how it is reported.

use super::*;

async fn check_python(wording: &str, traits: &str, option: &[&str]) -> Ran {
    check("nim.py", &python(wording, traits), &[&["nim.py"], option].concat()).await
}

/// Asserts that each program fails those checks and no others.
async fn fail(programs: &[(&str, &str, &str)]) {
    for &(wording, traits, failed) in programs {
        // A fault that depends on the dice may be missed once in a thousand runs.
        let mut ran = check_python(wording, traits, &["--json"]).await;
        if with_status(&ran, "failed").is_empty() {
            ran = check_python(wording, traits, &["--json"]).await;
        }
        let found = with_status(&ran, "failed");
        assert_eq!((ran.status, &*found), (Some(1), failed), "{wording}, {traits}: {ran:#?}");
    }
}

#[tokio::test]
#[ignore = "needs Python"]
async fn right_programs_pass_in_any_wording() {
    let programs = [
        ("silent", "at-least-five"),
        ("no-pile", ""),
        ("no-moves", "plays-again"),
        ("first-person", "asks-name raises-start"),
        ("passive", "raises-start"),
        ("named", "plays-again"),
        ("labels", "at-least-five"),
    ];
    for (wording, traits) in programs {
        prints(&check_python(wording, traits, &[]).await, 0, "\n9 passed.\n");
    }
}

#[tokio::test]
#[ignore = "needs Python"]
async fn only_a_perfect_computer_is_praised() {
    prints(&check_python("sample", "perfect", &[]).await, 0, "played perfectly");
    let ran = check_python("sample", "", &["--json"]).await;
    prints(&ran, 0, r#"{"checks":[{"id":"start","status":"passed"},{"id":"legal-moves","#);
    assert!(!ran.stdout.contains("perfect"));
}

#[tokio::test]
#[ignore = "needs Python"]
async fn faults_in_the_persons_turn_are_found() {
    fail(&[
        ("sample", "no-question", "start"),
        ("no-moves", "fixed-pile", "start"),
        ("silent", "fixed-pile two-from-one", "start last-stick"),
        ("sample", "ignores-start", "start"),
        ("named", "computer-begins", "start"),
        ("sample", "ignores-move", "legal-moves"),
        ("labels", "refuses-two", "legal-moves"),
        ("no-pile", "allows-zero", "illegal-moves"),
        ("silent", "allows-all", "illegal-moves"),
        ("first-person", "refuses-once", "illegal-moves last-stick"),
        ("no-moves", "loses-turn", "illegal-moves last-stick"),
        ("passive", "at-least-five two-from-one", "last-stick"),
    ])
    .await;
}

#[tokio::test]
#[ignore = "needs Python"]
async fn a_computer_that_begins_after_asking_who_does_is_not_accused() {
    let program = python("sample", "asks-name computer-begins");
    let program = program.replace("What is your name?", "Who goes first?");
    let ran = check("nim.py", &program, &["nim.py"]).await;
    prints(&ran, 3, "unknown  start           no answer let you move first");
}

#[tokio::test]
#[ignore = "needs Python"]
async fn faults_in_the_rest_of_the_game_are_found() {
    fail(&[
        ("first-person", "overdraws hides-debt", "computer-moves"),
        ("spanish", "takes-three", "computer-moves"),
        ("labels", "skips", "computer-moves"),
        ("no-pile", "moves-at-zero", "computer-moves"),
        ("no-moves", "rolls-once", "random"),
        ("sample", "stale", "arithmetic"),
        ("sample", "misnames", "arithmetic"),
        ("named", "last-loses", "winner"),
        ("spanish", "names-nobody", "winner"),
        ("sample", "names-both", "winner"),
        ("sample", "stops-at-one", "ends"),
    ])
    .await;
}

#[tokio::test]
#[ignore = "needs Python"]
async fn a_failure_shows_the_shortest_game_and_two_sentences() {
    let ran = check_python("sample", "two-from-one allows-zero", &[]).await;
    let last_stick = "
failed: last-stick (> marks what was typed)
    How many sticks to start with?
  > 1
    How many do you take (1 or 2)?
  > 2
    Round 0: 1 at start human takes 2, so -1 remain
    You win / the computer loses!

  What happened: you typed 2 with 1 left, and the program played that move.
  What should happen: it leaves the pile as it is and asks you again, as often as it takes.

7 passed, 2 failed.
";
    prints(&ran, 1, last_stick);
    // The proof has no illegal move that it does not need.
    prints(&ran, 1, "\n    How many do you take (1 or 2)?\n  > 0\n    Round 0: ");
    assert!(!ran.stdout.contains("> 3\n"), "{ran:#?}");
    prints(&ran, 1, "failed   illegal-moves   plays a number that is not allowed\n");
}

#[tokio::test]
#[ignore = "needs Python"]
async fn words_that_cannot_be_read_are_unknown_also_for_gradescope() {
    let folder = tempdir().unwrap();
    write(folder.path(), "nim.py", python("spanish", ""));
    let ran = Ran::of(check_in(folder.path(), &["nim.py", "--gradescope", "r.json"]), "").await;
    prints(&ran, 3, "\n8 passed, 1 unknown.\n");
    prints(&ran, 3, "¡Has ganado!");
    prints(&ran, 3, WON);

    let results = fs::read_to_string(folder.path().join("r.json")).unwrap();
    let results: Value = serde_json::from_str(&results).unwrap();
    let (start, winner) = (&results["tests"][0], &results["tests"][7]);
    assert_eq!(results["score"], 8);
    assert!(start["name"] == "start" && start["status"] == "passed" && start["score"] == 1);
    assert!(winner["name"] == "winner" && winner.get("status").is_none());
    assert!(winner["output"].as_str().unwrap().contains("by hand"));
}

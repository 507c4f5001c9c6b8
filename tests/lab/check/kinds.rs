//! Kinds of program that are easy to misjudge: right ones that look wrong, and faults that hide.

use super::*;

const HEAP: &str = r#"left = int(input("Heap? "))"#;
const ROLL: &str = "roll = random.randint(1, min(2, left))";
const REPLY: &str = r#"print(f"Computer takes {roll}, {left} left.")"#;
const OVERDRAWS: (&str, &str) = (ROLL, "roll = random.randint(1, 2)");
const ALLOWS_TWO: (&str, &str) = ("take <= min(2, left)", "take <= 2");

/// Asserts which checks of the edited program fail, and which are unknown.
async fn judged(edits: &[(&str, &str)], failed: &str, unknown: &str) {
    let program = edited(edits);
    let mut ran = check("nim.py", &program, &["--json", "nim.py"]).await;
    // A fault that depends on the dice may be missed once in a thousand runs.
    if !failed.is_empty() && with_status(&ran, "failed") != failed {
        ran = check("nim.py", &program, &["--json", "nim.py"]).await;
    }
    let found = ["failed", "unknown"].map(|status| with_status(&ran, status));
    assert_eq!(found, [failed, unknown], "{program}\n{}", ran.stdout.replace("\\n", "\n"));
}

#[tokio::test]
#[ignore = "needs Python"]
async fn numbers_that_are_no_moves_accuse_nobody() {
    let tally = format!("{REPLY}; mine += roll; print(f'The computer took {{mine}} sticks.')");
    judged(&[(HEAP, &format!("mine = 0; {HEAP}")), (REPLY, &tally)], "", "").await;
    let corrects = "roll = random.randint(1, 2); print(f'Computer picks {roll}.')\n    \
        if roll > left: roll = 1; print('There is only one, so it grabs 1.')";
    judged(&[(ROLL, corrects), (REPLY, "print(left, 'left.')")], "", "").await;
    judged(&[(r#"print("No.")"#, "print(f'{left - take} sticks remain after that.')")], "", "")
        .await;
    judged(&[("Computer wins!", "Bravo, computer: you have it. You win, computer!")], "", "").await;
    judged(&[(", {left} left.", ". Grand total {left}")], "", "").await;
}

#[tokio::test]
#[ignore = "needs Python"]
async fn a_miscount_fails_arithmetic_and_nothing_that_depends_on_it() {
    judged(&[("Computer takes {roll}", "Computer takes 1")], "arithmetic", "computer-moves random")
        .await;
    let last_line =
        format!("{REPLY} if left else print(f'Computer takes the last {{roll}}, so 9 remain')");
    judged(&[(REPLY, &last_line)], "arithmetic", "computer-moves").await;
    let from_first = [
        (HEAP, r#"first = left = int(input("Heap? "))"#),
        ("{take}, {left} left.", "{take}. Balance {first - take}"),
        ("{roll}, {left} left.", "{roll}. Balance {first - roll}"),
    ];
    judged(&from_first, "arithmetic", "computer-moves random").await;
}

#[tokio::test]
#[ignore = "needs Python"]
async fn a_stale_pile_fails_and_a_number_in_a_hint_does_not() {
    judged(&[("{take}, {left} left.", "{take}, {left + take} left.")], "arithmetic", "").await;
    let hint = r#"print(f"Take 1 and {left - 1} remain."); take = int("#;
    judged(&[("take = int(", hint)], "", "arithmetic").await;
}

#[tokio::test]
#[ignore = "needs Python"]
async fn players_with_numbers_and_questions_between_moves_are_understood() {
    judged(
        &[("You take", "Player 1 takes"), ("You win", "Player 1 wins"), ("Computer", "Player 2")],
        "",
        "",
    )
    .await;
    judged(&[(" left.", " in the heap.")], "", "").await;
    for question in ["input('Enter when ready')", "input('Give up (y/n)? ') == 'y' and exit()"] {
        judged(&[(ROLL, &format!("{question}; {ROLL}"))], "", "").await;
    }
}

#[tokio::test]
#[ignore = "needs Python"]
async fn a_pile_of_its_own_fails_start_and_hides_nothing() {
    judged(&[(HEAP, "left = 7")], "start", "").await;
    judged(&[(HEAP, "left = 9"), ALLOWS_TWO], "start last-stick", "").await;
    judged(&[(HEAP, "left = random.randint(10, 20)"), OVERDRAWS], "start computer-moves", "").await;
    judged(&[(HEAP, "input('How many sticks? '); left = 21"), ALLOWS_TWO], "start last-stick", "")
        .await;
}

#[tokio::test]
#[ignore = "needs Python"]
async fn a_program_may_insist_on_a_range_and_ask_who_begins() {
    let narrow = format!("left = 0\nwhile not 3 <= left <= 7: {HEAP}");
    judged(&[(HEAP, &narrow)], "", "").await;
    let computer_begins = "left -= 1; print(f'Computer takes 1, {left} left.')";
    for who in [
        format!("who = input('Who leads, 1 or 2? '); {HEAP}\nif who != '2': {computer_begins}"),
        format!("{HEAP}\nif input('Shall the computer lead (y/n)? ') == 'y': {computer_begins}"),
    ] {
        judged(&[(HEAP, &who)], "", "").await;
    }
}

#[tokio::test]
#[ignore = "needs Python"]
async fn a_wrong_or_unread_result_does_not_pass() {
    judged(&[(REPLY, &format!("{REPLY}; print('You lose.')"))], "winner", "").await;
    judged(&[("You win!", "Perdu."), ("Computer wins!", "Gagné.")], "", "winner").await;
    let consoles = ("You win!", "You took the last stick. Bad luck!");
    judged(&[consoles], "", "winner").await;
}

#[tokio::test]
#[ignore = "needs Python"]
async fn a_last_move_that_is_not_shown_is_still_the_computers() {
    let hides = (REPLY, &*format!("left and {REPLY}"));
    judged(&[hides], "", "").await;
    let takes_three = "roll = 3 if left == 3 else random.randint(1, min(2, left))";
    judged(&[hides, (ROLL, takes_three)], "computer-moves", "").await;
}

#[cfg(target_os = "linux")]
#[tokio::test]
#[ignore = "needs Python"]
async fn an_endless_loop_hides_no_other_fault() {
    let spins =
        ("print(\"Computer wins!\")\n", "print(\"Computer wins!\")\nwhile left == 0: pass\n");
    judged(&[spins, OVERDRAWS, ALLOWS_TWO], "last-stick computer-moves ends", "").await;
}

#[cfg(target_os = "linux")]
#[tokio::test]
#[ignore = "needs Python"]
async fn a_search_that_is_too_long_on_a_large_pile_is_no_endless_loop() {
    let wins = "def wins(n): return any([not wins(n - t) for t in (1, 2) if t <= n])";
    let searches = "roll = 2 if left >= 2 and not wins(left - 2) else 1";
    judged(&[("import random", wins), (ROLL, searches)], "", "").await;
}

#[tokio::test]
#[ignore = "needs Python"]
async fn seeded_dice_neither_fail_random_nor_hide_a_fault() {
    for seed in ["1", "int(time.time())"] {
        let seeds = format!("import random, time; random.seed({seed})");
        judged(&[("import random", &seeds)], "", "").await;
        judged(&[("import random", &seeds), OVERDRAWS], "computer-moves", "").await;
    }
}

#[tokio::test]
#[ignore = "needs Python"]
async fn dice_that_are_seeded_for_every_move_pass() {
    let reseeds = format!("import time; random.seed(int(time.time())); {ROLL}");
    judged(&[(ROLL, &reseeds)], "", "").await;
}

#[tokio::test]
#[ignore = "needs Python"]
async fn a_program_that_refuses_every_move_is_shown_doing_so() {
    let program = edited(&[("not 1 <= take <= min(2, left)", "take != 1 or take != 2")]);
    let ran = check("nim.py", &program, &["nim.py"]).await;
    prints(&ran, 1, "failed   legal-moves     refuses every move\n");
    prints(&ran, 1, "  > 1\n    No.\n    Yours:\n  > 2\n    No.\n    Yours:\n\n");
    prints(&ran, 1, "1 and 2 were both refused");
}

#[tokio::test]
#[ignore = "needs Python"]
async fn a_program_without_a_computer_fails_computer_moves() {
    let two_people = [(ROLL, "continue")];
    judged(&two_people, "computer-moves", "random arithmetic winner").await;
}

#[tokio::test]
#[ignore = "needs Python"]
async fn a_question_that_cannot_be_answered_is_named_as_the_cause() {
    let program =
        edited(&[(HEAP, &format!("while input('Secret word? ') != 'xyzzy': pass\n{HEAP}"))]);
    let ran = check("nim.py", &program, &["nim.py"]).await;
    prints(&ran, 3, "    Secret word?\n\n  nimlab could not answer the last question here.");
}

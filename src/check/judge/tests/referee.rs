//! What the referee finds in one game.

use super::*;

/// Runs [`finds_by`] with the classic rules.
#[track_caller]
fn finds(games: &[(Style, &str, &str)]) {
    finds_by(&classic(), games);
}

/// Asserts that each game leads to the faults and doubts that are listed beside it, and then goes
/// on with the pile that is listed last, if with any.
#[track_caller]
fn finds_by(rules: &HeapRules, games: &[(Style, &str, &str)]) {
    let mut wrong = String::new();
    for &(style, text, expected) in games {
        let (count, record) = game_by(rules, style, text);
        let mut found: Vec<_> =
            record.findings.iter().map(|finding| format!("{:?}", finding.fault)).collect();
        found.extend(record.doubts.iter().map(|raised| format!("doubt: {:?}", raised.doubt)));
        if let Count::Known(pile) = count {
            found.push(pile.to_string());
        }
        let found =
            found.join(", ").replace(", check: IllegalMoves", "").replace(", check: LastStick", "");
        if found != expected {
            wrong += &format!("{text}\n  gives {found}\n  not   {expected}\n");
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn the_start_is_judged_by_the_pile_that_play_begins_with() {
    finds(&[
        (FULL, "> 7|?", "7"),
        (FULL, "> 7|[Ended]", ""),
        (FULL, "> 7|[TimedOut]", "doubt: TimedOut"),
        (FULL, "> 0|?", ""),
        (FULL, "> 7|21 left|?", "WrongStart { typed: 7, shown: 21 }, doubt: Diverged"),
        (PILES, "> 7|21 left|?", "WrongStart { typed: 7, shown: 21 }, 21"),
        (FULL, "> 3|Fewer than 5 left!|?", "3"),
        (FULL, "> 7|cpu 7 2 5|?", "ComputerBegins, 5"),
        (MOVES, "> 7|cpu 7 2 5|?", "ComputerBegins, 5"),
    ]);
}

#[test]
fn an_illegal_move_is_judged_by_its_effect() {
    let accepts = "AcceptsIllegal(Illegal { typed: 3, pile: 7 })";
    let loses_turn = "LosesTurn(Illegal { typed: 3, pile: 7 })";
    let ends = "EndsAtIllegal(Illegal { typed: 3, pile: 7 })";
    finds(&[
        (FULL, "> 7|?|> 3|?", "7"),
        (FULL, "> 7|?|> 3|Invalid, as 4 left is too few|?", "7"),
        (FULL, "> 7|?|> 3|Take 1 with 1 left|?", "7"),
        (FULL, "> 7|?|> 3|Last time cpu took 2|There are 7 left|?", "7"),
        (FULL, "> 7|?|> 3|No. Try again|How many sticks?", "7"),
        (FULL, "> 7|?|> 3|Try again, or the computer wins|?", "7"),
        (PILES, "> 7|?|> 0|7 left|?", "7"),
        (PILES, "> 7|?|> 3|3 left|?", "7"),
        (PILES, "> 7|?|> 3|9 left|?", "7"),
        (FULL, "> 7|?|> 3|you 7 3 4|cpu 4 2 2|?", accepts),
        (MOVES, "> 7|?|> 3|you 7 3 4|cpu 4 2 2|?", accepts),
        (
            PILES,
            "> 7|?|> -3|10 left|?|> 1|you 10 1 9|cpu 9 1 8|?",
            "AcceptsIllegal(Illegal { typed: -3, pile: 7 })",
        ),
        (PILES, "> 1|?|> 2|-1 left|[Ended]", "AcceptsIllegal(Illegal { typed: 2, pile: 1 })"),
        (FULL, "> 7|?|> 3|Wrong!|cpu 7 2 5|?", loses_turn),
        (MOVES, "> 7|?|> 3|you 7 3 4|That is illegal|cpu 7 2 5|?", loses_turn),
        (PILES, "> 7|?|> 3|4 left|?|> 1|you 4 1 3|cpu 3 1 2|?", loses_turn),
        // A refusal may say anything, as long as the next move is played from the same pile.
        (PILES, "> 7|?|> 3|4 left|?|> 1|you 7 1 6|cpu 6 1 5|?", "5"),
        (FULL, "> 1|?|> 2|That makes -1 left|?|> 1|you 1 1 0|You win|[Ended]", ""),
        (PILES, "> 7|?|> 3|0 left|[Ended]", ends),
        (FULL, "> 7|?|> 3|You lose|Play again?", ends),
        (FULL, "> 7|?|> 3|[Crashed]", "Breaks(IllegalMoves, Crashed)"),
        (FULL, "> 1|?|> 2|[Looping]", "Breaks(LastStick, Looping)"),
        (
            FULL,
            "> 7|?|> 3|?|> 1|you 4 1 3|cpu 3 1 2|?",
            "AfterRefusal(Illegal { typed: 3, pile: 7 }, GoesOnFrom { pile: 7, shown: 2 })",
        ),
    ]);
}

#[test]
fn a_legal_move_must_be_played_as_it_was_typed() {
    let refuses = "RefusesLegal { typed: 2, pile: 7 }";
    finds(&[
        (FULL, "> 7|?|> 2|you 7 2 5|cpu 5 1 4|?", "4"),
        (MOVES, "> 7|?|> 2|you 7 2 5|cpu 5 1 4|?", "4"),
        (PILES, "> 7|?|> 1|you 7 1 6|cpu 6 2 4|?", "4"),
        (LAST_PILE, "> 7|?|> 1|cpu 6 1 5|?", "5"),
        (LAST_PILE, "> 7|?|> 2|cpu 5 2 3|?", "3"),
        (FULL, "> 7|?|> 2|?", refuses),
        (PILES, "> 7|?|> 2|Invalid|7 left|?", refuses),
        (MOVES, "> 7|?|> 2|Invalid|?", refuses),
        (FULL, "> 7|?|> 2|Invalid|cpu 7 2 5|?", refuses),
        (FULL, "> 7|?|> 1|you 7 1 6|cpu 6 1 5|you 5 2 3|?", "MovesForPerson"),
        (MOVES, "> 7|?|> 2|Next, you grab 1|cpu 5 1 4|?", "4"),
        (ONE_PILE, "> 7|?|> 2|you 7 1 6|cpu 6 1 5|?", "PlaysOther { typed: 2, played: 1 }"),
        (FULL, "> 7|?|> 2|you 7 1 6|cpu 6 1 5|?", "PlaysOther { typed: 2, played: 1 }"),
        (MOVES, "> 7|?|> 2|you 7 1 6|cpu 6 1 5|?", "doubt: Unconfirmed(LegalMoves), 5"),
        (MOVES, "> 3|?|> 2|you 3 1 2|cpu 2 2 0|[Ended]", "PlaysOther { typed: 2, played: 1 }"),
        (PILES, "> 7|?|> 2|7 left|you 7 1 6|cpu 6 2 4|?", "PlaysOther { typed: 2, played: 1 }"),
        (PILES, "> 7|?|> 1|you 7 2 5|cpu 5 1 4|?", "PlaysOther { typed: 1, played: 2 }"),
        (FULL, "> 3|?|> 1|you 3 1 2|cpu 2 1 1|you 1 1 0|[Ended]", "doubt: LastStickIsForced"),
        (MOVES, "> 3|?|> 1|cpu 2 1 1|You take the last stick|[Ended]", "doubt: LastStickIsForced"),
        (FULL, "> 7|?|> 1|you 7 1 6|[Flooding]", "Breaks(Ends, Flooding)"),
    ]);
}

#[test]
fn the_computer_must_make_one_legal_move() {
    finds(&[
        (FULL, "> 7|?|> 1|you 7 1 6|cpu 6 3 3|?", "IllegalTake { taken: 3, pile: 6 }, 3"),
        (FULL, "> 2|?|> 1|you 2 1 1|cpu 1 2 -1|[Ended]", "IllegalTake { taken: 2, pile: 1 }"),
        (FULL, "> 2|?|> 1|you 2 1 1|cpu 1 2 0|?", "IllegalTake { taken: 2, pile: 1 }, PlaysOn"),
        (FULL, "> 9|?|> 1|you 9 1 8|cpu 8 1 7|cpu 7 2 5|?", "MovesTwice, 5"),
        (REPLY, "> 9|?|> 1|cpu 8 1 7|cpu 7 2 5|?", "MovesTwice, 5"),
        (REPLY, "> 9|?|> 1|cpu 8 1 7|cpu 8 1 7|?", "7"),
        (FULL, "> 7|?|> 1|you 7 1 6|?", "SkipsTurn { pile: 6 }, 6"),
        (MOVES, "> 7|?|> 1|you 7 1 6|?", "doubt: Unconfirmed(ComputerMoves), 6"),
        (MOVES, "> 3|?|> 1|you 3 1 2|?|> 2|you 2 2 0|[Ended]", "SkipsTurn { pile: 2 }"),
        (PILES, "> 7|?|> 1|you 7 1 6|?", "doubt: Unconfirmed(ComputerMoves), 6"),
        (PILES, "> 3|?|> 1|you 3 1 2|?|> 2|you 2 2 0|[Ended]", "SkipsTurn { pile: 2 }"),
        (PILES, "> 7|?|> 1|you 7 1 6|Ready?", "doubt: Unanswered"),
        (MOVES, "> 7|?|> 1|you 7 1 6|Hmm|?", "doubt: Moves"),
        (MOVES, "> 7|?|> 1|you 7 1 6|Hmm, 6 left|?", "doubt: Moves"),
        (FULL, "> 7|?|> 1|cpu 6 2 4|?", "4"),
        (FULL, "> 1|?|> 1|you 1 1 0|cpu 0 1 -1|You win|[Ended]", "MovesAtZero"),
        (MOVES, "> 1|?|> 1|you 1 1 0|So the cpu took 4 sticks|You win|[Ended]", ""),
        (MOVES, "> 7|?|> 1|you 7 1 6|cpu 6 1 5|So the cpu took 4 sticks|?", "5"),
        (MOVES, "> 7|?|> 1|you 7 1 6|Now the cpu grabs 2|?", "4"),
        (MOVES, "> 2|?|> 1|cpu 1 2 -1|Too many, so the cpu takes the last stick|[Ended]", ""),
        (MOVES, "> 2|?|> 1|cpu 1 2 -1|Too many, so the cpu takes 1|[Ended]", ""),
        (MOVES, "> 3|?|> 1|The cpu takes the last stick|[Ended]", ""),
        (
            MOVES,
            "> 2|?|> 1|cpu 1 2 -1|The cpu takes the last stick|[Ended]",
            "IllegalTake { taken: 2, pile: 1 }",
        ),
    ]);
}

#[test]
fn what_is_printed_must_add_up() {
    finds(&[
        (FULL, "> 7|?|> 1|you 7 1 6|cpu 7 2 4|?", "WrongSum { before: 7, taken: 2, after: 4 }, 4"),
        (BACKWARDS, "> 7|?|> 1|you 7 1 6|cpu 6 2 4|?", "4"),
        (
            PILES_AND_MOVES,
            "> 7|?|> 1|you 7 1 7|cpu 6 2 4|?",
            "WrongPile { shown: 7, piles: [7, 6, 4] }, 4",
        ),
        (FULL, "> 7|?|> 1|you 7 1 4|?", "4"),
        (
            FULL,
            "> 7|?|> 1|you 7 1 7|?",
            "WrongSum { before: 7, taken: 1, after: 7 }, doubt: Diverged, \
             doubt: Unconfirmed(ComputerMoves)",
        ),
        (
            REPLY,
            "> 2|?|> 1|cpu 1 2 -1|Too many, so the cpu takes the last stick|[Ended]",
            "IllegalTake { taken: 2, pile: 1 }",
        ),
        (FULL, "> 7|?|> 1|you 7 1 4|cpu 6 2 4|?", "WrongSum { before: 7, taken: 1, after: 4 }, 4"),
        (FULL, "> 7|?|> 1|you 7 2 6|cpu 6 2 4|?", "WrongTake { typed: 1, shown: 2 }, 4"),
        (FULL, "> 7|?|> 1|cpu 7 1 6|cpu 6 2 4|?", "WrongMover(Person), 4"),
        (FULL, "> 7|?|> 1|you 7 1 6|you 6 2 4|?", "WrongMover(Computer), 4"),
        (
            REPLY,
            "> 7|?|> 1|cpu 6 2 9|?",
            "WrongPile { shown: 9, piles: [7, 6, 4] }, doubt: Diverged",
        ),
        (
            REPLY,
            "> 7|?|> 1|cpu 6 2 6|?",
            "WrongPile { shown: 6, piles: [7, 6, 4] }, doubt: Diverged",
        ),
        (REPLY, "> 7|?|> 1|cpu 6 2 4|You have 3 left|?", "doubt: UnreadNumbers, 4"),
        (
            REPLY,
            "> 3|?|> 1|cpu 2 2 2|[Ended]",
            "WrongPile { shown: 2, piles: [3, 2, 0] }, doubt: Diverged",
        ),
        // Once its pile is not ours, nothing more is held against it.
        (
            REPLY,
            "> 7|?|> 1|cpu 6 2 9|?|> 1|cpu 8 3 5|?",
            "WrongPile { shown: 9, piles: [7, 6, 4] }, doubt: Diverged",
        ),
        (
            FULL,
            "> 7|?|> 1|you 7 1 6|you 6 2 4|?|> 1|you 4 1 3|?",
            "WrongMover(Computer), SkipsTurn { pile: 3 }, 3",
        ),
    ]);
}

#[test]
fn the_game_must_end_at_the_last_stick_and_name_who_took_it() {
    finds(&[
        (FULL, "> 1|?|> 1|you 1 1 0|You win|[Ended]", ""),
        (FULL, "> 1|?|> 1|You win|Play again?", ""),
        (FULL, "> 1|?|> 1|You win|How many sticks?", ""),
        (FULL, "> 1|?|> 1|Play again?", ""),
        (FULL, "> 1|?|> 1|You win|Encore ?", "doubt: LastQuestion"),
        (FULL, "> 1|?|> 1|you 1 1 0|?", "PlaysOn"),
        (FULL, "> 1|?|> 1|you 1 1 0|You lose|[Ended]", "WrongWinner(Person)"),
        (FULL, "> 1|?|> 1|You win|You lose|[Ended]", "TwoWinners(Person)"),
        (FULL, "> 3|?|> 1|you 3 1 2|cpu 2 2 0|You win|[Ended]", "WrongWinner(Computer)"),
        (FULL, "> 3|?|> 1|you 3 1 2|You lose|[Ended]", ""),
        (FULL, "> 3|?|> 1|you 3 1 2|Perdu|[Ended]", ""),
        (FULL, "> 3|?|> 1|you 3 1 2|[Ended]", "EndsEarly { pile: 2 }"),
        (FULL, "> 3|?|> 1|you 3 1 2|You win|[Ended]", "EndsEarly { pile: 2 }"),
        (PILES, "> 3|?|> 1|you 3 1 2|You win|[Ended]", "WrongWinner(Computer)"),
        (FULL, "> 4|?|> 1|you 4 1 3|You lose|[Ended]", "EndsEarly { pile: 3 }"),
        (FULL, "> 4|?|> 1|you 4 1 3|cpu 3 2 1|You lose|Again?", "EndsEarly { pile: 1 }"),
        (FULL, "> 7|?|> 1|you 7 1 6|cpu 6 2 4|Your turn again|?", "4"),
        (FULL, "> 7|?|> 1|you 7 1 6|cpu 6 2 4|Your turn again", "4"),
        (
            REPLY,
            "> 4|?|> 1|cpu 3 2 9|?|> 1|You lose|[Ended]",
            "WrongPile { shown: 9, piles: [4, 3, 1] }, WrongWinner(Person), doubt: Diverged",
        ),
        (FULL, "> 1|?|> 1|You lose|[Crashed]", "WrongWinner(Person), Breaks(Ends, Crashed)"),
        (FULL, "> 7|?|> 1|You win|[Crashed]", "Breaks(Ends, Crashed)"),
        (
            MOVES,
            "> 2|?|> 1|cpu 1 1 0|You win|[Crashed]",
            "WrongWinner(Computer), Breaks(Ends, Crashed)",
        ),
    ]);
}

#[test]
fn a_result_counts_only_at_the_end_and_for_whom_it_is_meant() {
    let computer_wins = |result: &str| format!("> 3|?|> 1|you 3 1 2|cpu 2 2 0|{result}|[Ended]");
    let goes_on =
        |line: &str| format!("> 7|?|> 1|you 7 1 6|cpu 6 2 4|{line}|?|> 1|you 4 1 3|cpu 3 1 2|?");
    finds(&[
        (FULL, &computer_wins("Well done Computer, you win!"), ""),
        (FULL, &computer_wins("Congratulations, CPU!|You win."), ""),
        (FULL, &computer_wins("You win, computer"), ""),
        (FULL, &computer_wins("Sorry human, you win"), "WrongWinner(Computer)"),
        (FULL, &computer_wins("You beat the computer, you win"), "WrongWinner(Computer)"),
        (FULL, &goes_on("You lose."), "EarlyResult, 2"),
        (FULL, &goes_on("With best play, the computer wins."), "doubt: EarlyResult, 2"),
        (FULL, &goes_on("The computer will win."), "2"),
    ]);
}

#[test]
fn other_rules_change_what_is_legal_and_who_wins() {
    finds_by(
        &HeapRules::with_largest_take(4, true).unwrap(),
        &[
            (FULL, "> 9|?|> 4|you 9 4 5|cpu 5 3 2|?", "2"),
            (FULL, "> 9|?|> 1|you 9 1 8|cpu 8 5 3|?", "IllegalTake { taken: 5, pile: 8 }, 3"),
            (FULL, "> 3|?|> 4|you 3 4 -1|[Ended]", "AcceptsIllegal(Illegal { typed: 4, pile: 3 })"),
            (FULL, "> 3|?|> 3|you 3 3 0|You lose|[Ended]", ""),
            (FULL, "> 3|?|> 3|you 3 3 0|You win|[Ended]", "WrongWinner(Person)"),
            (FULL, "> 3|?|> 2|you 3 2 1|You win|[Ended]", ""),
            (FULL, "> 4|?|> 1|you 4 1 3|cpu 3 2 1|You lose|[Ended]", "doubt: LastStickIsForced"),
        ],
    );
}

#[test]
fn equal_replies_do_not_make_an_earlier_pile_the_current_one() {
    let mut own_pile = transcript("?\n> 1\n6 left\ncpu takes 1\n> 1\n4 left\ncpu takes 1");
    own_pile.turns[1].typed = crate::check::transcript::Typed::Move(1);
    assert!(!Wording::learn(&[own_pile], &classic()).shows_current_pile);
}

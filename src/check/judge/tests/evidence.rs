//! What all the games together decide.

use super::*;
use crate::check::Report;
use crate::check::judge::evidence::Evidence;
use crate::check::judge::fault::Fault;
use crate::check::judge::record::Reply;
use crate::check::read::Player::Person;
use crate::check::verdict::Status::{self, Failed, Passed, Unknown};
use crate::check::verdict::{Check, Verdict};

/// Returns the verdict that those games give by the classic rules.
fn verdict(records: Vec<Record>, check: Check) -> Verdict {
    let rules = classic();
    let mut evidence = Evidence::new(&rules, None);
    evidence.add(records);
    evidence.verdict(check)
}

/// Returns the status that those games give, when they are printed in that style.
fn status(style: Style, games: &[&str], check: Check) -> Status {
    verdict(games.iter().map(|text| game(style, text)).collect(), check).status
}

/// Returns a game in which the computer made those moves, each as the pile, the take and the
/// second.
fn replying(replies: impl IntoIterator<Item = (i64, i64, u64)>) -> Record {
    let replies = replies.into_iter().map(|(pile, taken, second)| Reply { pile, taken, second });
    Record { replies: replies.collect(), ..Record::default() }
}

const PERSON_WINS: &str = "> 1|?|> 1|you 1 1 0|You win|Bye|[Ended]";

#[test]
fn a_refusal_counts_only_when_a_later_move_confirms_it() {
    let refused = format!("> 1|?|{}", "> 2|No|?|".repeat(4));
    let confirmed = format!("{refused}> 1|you 1 1 0|[Ended]");
    assert_eq!(status(FULL, &[&refused], Check::LastStick), Unknown);
    assert_eq!(status(FULL, &[&confirmed], Check::LastStick), Passed);
    assert_eq!(status(FULL, &[&confirmed.replacen("> 2|No|?|", "", 1)], Check::LastStick), Unknown);
}

#[test]
fn a_refusal_is_not_blamed_for_what_also_goes_wrong_without_one() {
    let after_refusal = "> 7|?|> 3|?|> 1|cpu 6 2 17|?";
    assert_eq!(status(REPLY, &[after_refusal], Check::IllegalMoves), Failed);
    let also_without = "> 7|?|> 1|cpu 6 2 17|?";
    assert_eq!(status(REPLY, &[after_refusal, also_without], Check::IllegalMoves), Unknown);
}

#[test]
fn unread_words_refuse_a_legal_move_only_if_they_refuse_illegal_ones() {
    let unplayed = "> 7|?|> 2|Niet|?";
    assert_eq!(status(FULL, &[unplayed], Check::LegalMoves), Unknown);
    let refusal = "> 7|?|> 3|Niet|?|> 1|you 7 1 6|cpu 6 1 5|?";
    assert_eq!(status(FULL, &[unplayed, refusal], Check::LegalMoves), Failed);
}

#[test]
fn a_line_that_comes_only_after_too_large_a_roll_may_correct_it() {
    let rolls = |then: &str| format!("> 2|?|> 1|cpu 1 2 0|{then}|You lose|[Ended]");
    let usual = "> 2|?|> 1|cpu 1 1 0|Ha|You lose|[Ended]";
    assert_eq!(status(REPLY, &[&rolls("Ha"), usual], Check::ComputerMoves), Failed);
    assert_eq!(status(REPLY, &[&rolls("Oops"), usual], Check::ComputerMoves), Unknown);
}

#[test]
fn an_early_end_is_an_illegal_move_if_last_moves_are_never_shown() {
    let early = "> 7|?|> 1|you 7 1 6|cpu 6 2 4|?|> 1|you 4 1 3|You lose|[Ended]";
    let hidden = "> 3|?|> 1|you 3 1 2|You lose|[Ended]";
    let shown = "> 3|?|> 1|you 3 1 2|cpu 2 2 0|You lose|[Ended]";
    let statuses = |other| {
        [Check::ComputerMoves, Check::Ends].map(|check| status(FULL, &[early, other], check))
    };
    assert_eq!(statuses(hidden), [Failed, Passed]);
    assert_eq!(statuses(shown), [Unknown, Failed]);
}

#[test]
fn a_program_without_a_computer_fails_computer_moves() {
    assert_eq!(status(FULL, &["> 7|?|> 1|you 7 1 6|[Ended]"], Check::ComputerMoves), Failed);
}

#[test]
fn unread_words_may_name_the_winner_unless_they_are_always_the_same() {
    let winner = |result: &str| {
        let computer_wins = format!("> 2|?|> 1|you 2 1 1|cpu 1 1 0|{result}|[Ended]");
        status(FULL, &[PERSON_WINS, &computer_wins], Check::Winner)
    };
    assert_eq!(status(FULL, &[PERSON_WINS], Check::Winner), Unknown);
    assert_eq!(["You lose", "Perdu", "Bye"].map(winner), [Passed, Unknown, Failed]);
    // The last of these names the true winner too, and is not what the person's win looks like.
    assert_eq!(["You win", "Computer: you win"].map(winner), [Failed, Unknown]);
}

#[test]
fn an_unknown_check_gives_the_doubt_that_bears_on_it() {
    let explanation =
        |text: &str, check| verdict(vec![game(FULL, text)], check).sentences.join(" ");
    assert!(explanation("> 1|?|> 1|You win|Encore ?", Check::Ends).contains("offers another game"));
    assert!(explanation("> 7|?|> 1|you 7 1 9|?", Check::Random).contains("lost count"));
    assert!(explanation("> 7|?|> 1|[TimedOut]", Check::Winner).contains("did not answer in time"));
    assert!(explanation("> 1|?|> 1|you 1 1 0|?", Check::Random).contains("Mend what failed"));
    assert!(explanation("> 7|?", Check::Random).contains("No game reached"));
}

#[test]
fn a_computer_fails_random_only_after_many_choices_in_many_seconds() {
    let random = |records| verdict(records, Check::Random).status;
    let ones = |count: u64, seconds: u64| replying((0..count).map(|at| (8, 1, at.min(seconds))));
    assert_eq!(random(vec![replying([(9, 1, 0), (3, 2, 0)])]), Passed);
    assert_eq!(random(vec![ones(50, 12)]), Failed);
    assert_eq!(random(vec![ones(49, 12)]), Unknown);
    assert_eq!(random(vec![ones(50, 11)]), Unknown);
    // Games that differ within one second have dice of their own, so time cannot matter.
    assert_eq!(random(vec![ones(50, 0), replying([(8, 2, 0)])]), Failed);
}

#[test]
fn only_many_winning_moves_are_praised() {
    let perfect = |times| vec![replying([(4, 1, 0), (5, 2, 0), (6, 2, 0)].repeat(times))];
    assert_eq!(verdict(perfect(10), Check::Random).headline, "the computer plays perfectly");
    assert!(verdict(perfect(9), Check::Random).sentences.is_empty());
}

#[test]
fn tries_at_one_stick_count_only_if_they_may_have_had_other_rolls() {
    let status = |tries: Vec<Record>| {
        let even_odds = replying([(20, 1, 0), (17, 2, 0), (14, 2, 0), (11, 1, 0)]);
        verdict([tries, vec![even_odds]].concat(), Check::ComputerMoves).status
    };
    let after = |rolls: usize, second| {
        replying([[(2, 1, second)].repeat(rolls), vec![(1, 1, second)]].concat())
    };
    assert_eq!(status((0..10).map(|_| after(0, 0)).collect()), Unknown);
    assert_eq!(status((0..10).map(|rolls| after(rolls, 0)).collect()), Passed);
    assert_eq!(status((0..10).map(|second| after(0, second)).collect()), Passed);
    assert_eq!(status((0..9).map(|second| after(0, second)).collect()), Unknown);
}

#[test]
fn a_fault_is_told_with_its_numbers_and_its_players() {
    let told = [
        (Fault::WrongStart { typed: 1, shown: 9 }, "asked for 1 stick, but"),
        (Fault::EndsEarly { pile: 2 }, "with 2 sticks still in the pile"),
        (Fault::WrongWinner(Person), "you took the last stick, but the program said that the comp"),
        (Fault::WrongPile { shown: 9, piles: [7, 6, 4] }, "your move, and to 4 with the computer"),
        (Fault::WrongPile { shown: 9, piles: [1, 0, 0] }, "from 1 to 0 with your move."),
    ];
    for (fault, words) in told {
        let sentences = fault.verdict(&transcript(""), &classic()).sentences.join(" ");
        assert!(sentences.contains(words), "{sentences}");
    }
}

#[test]
fn a_failed_row_says_what_is_wrong_and_the_game_follows() {
    let proof = Fault::PlaysOn.verdict(&transcript("How many?\n> 1"), &classic());
    let report = Report::played(Check::ALL.map(|_| proof.clone())).text();
    assert!(report.contains("failed   ends            goes on when no stick is left\n"));
    assert!(report.contains("    How many?\n  > 1\n"), "{report}");
}

//! The referee and the weighing of evidence on games that are written down, and the opening on tiny
//! programs. `tests/lab/check` has whole ones.

use tokio_util::sync::CancellationToken;

use super::evidence::Evidence;
use super::fault::{Doubt, Fault, Illegal};
use super::opening::{self, Opening};
use super::record::{Ending, Record};
use super::replay::{follow, transcript};
use crate::check::Report;
use crate::check::read::Player::{self, Computer, Person};
use crate::check::read::Wording;
use crate::check::run::{Program, Source};
use crate::check::verdict::{Check, Status};

/// How a program tells the person's move, and the computer's. `B` stands for the pile before it,
/// `T` for the sticks taken and `L` for those left.
type Style = [&'static str; 2];

const FULL: Style = ["B at start you take T, so L remain", "B at start cpu takes T, so L remain"];
const MOVES: Style = ["you take T", "cpu takes T"];
const PILES: Style = ["L left", "L left"];
const LAST_PILE: Style = ["", "L left"];
const REPLY: Style = ["", "cpu takes T, L left"];
const ONE_PILE: Style = ["you take T", "cpu takes T, L left"];

/// Follows a game in which a bar ends a line. `you 5 1 4` and `cpu 4 2 2` are moves in the style,
/// and `?` asks for a move.
fn game(style: Style, game: &str) -> (Option<i64>, Record) {
    let line = |line: &str| match Vec::from_iter(line.split(' '))[..] {
        [mover @ ("you" | "cpu"), before, taken, left] if before.parse::<i8>().is_ok() => {
            let told = style[usize::from(mover == "cpu")];
            told.replace('B', before).replace('T', taken).replace('L', left)
        }
        ["?"] => "Your move?".into(),
        _ => line.into(),
    };
    let written =
        |game: &str| Vec::from_iter(format!("How many sticks?|{game}").split('|').map(line));
    let opening = "> 19|?|> 1|you 19 1 18|cpu 18 2 16|?|> 2|you 16 2 14|cpu 14 1 13|?";
    let wording = Wording::learn(&[&transcript(&written(opening).join("\n"))]);
    let referee = follow(&written(game).join("\n"), &wording);
    (referee.pile, referee.record)
}

/// Each game leads to those faults and doubts, and then goes on with that pile, if with any.
#[track_caller]
fn finds(games: &[(Style, &str, &str)]) {
    let wrong = games.iter().filter_map(|&(style, text, expected)| {
        let (pile, Record { faults, doubt, .. }) = game(style, text);
        let faults = faults.iter().map(|(fault, _)| format!("{fault:?}"));
        let found = faults.chain(doubt.map(|doubt| format!("doubt: {doubt:?}")));
        let found = Vec::from_iter(found.chain(pile.map(|pile| pile.to_string()))).join(", ");
        (found != expected).then(|| format!("{text}\n  gives {found}\n  not   {expected}\n"))
    });
    let wrong = String::from_iter(wrong);
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn the_start_is_judged_by_the_pile_that_play_begins_with() {
    finds(&[
        (FULL, "> 7|?", "7"),
        (FULL, "> 7|[Ended]", ""),
        (FULL, "> 7|[TimedOut]", "doubt: TimedOut"),
        (FULL, "> 0|?", ""),
        (FULL, "> 7|21 left|?", "WrongStart { typed: 7, shown: 21 }"),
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
        (PILES, "> 7|?|> -1|8 left|?", "AcceptsIllegal(Illegal { typed: -1, pile: 7 })"),
        (PILES, "> 1|?|> 2|-1 left|[Ended]", "AcceptsIllegal(Illegal { typed: 2, pile: 1 })"),
        (FULL, "> 7|?|> 3|Wrong!|cpu 7 2 5|?", loses_turn),
        (MOVES, "> 7|?|> 3|you 7 3 4|That is illegal|cpu 7 2 5|?", loses_turn),
        (PILES, "> 7|?|> 3|5 left|?", loses_turn),
        (FULL, "> 7|?|> 3|Now there are 4 left|?", loses_turn),
        (PILES, "> 7|?|> 3|0 left|[Ended]", ends),
        (FULL, "> 7|?|> 3|You lose|Play again?", ends),
        (FULL, "> 7|?|> 3|[Crashed]", "Breaks(IllegalMoves, Crashed)"),
        (FULL, "> 1|?|> 2|[Looping]", "Breaks(LastStick, Looping)"),
        (
            FULL,
            "> 7|?|> 3|?|> 1|you 7 1 6|?",
            "AfterRefusal(Illegal { typed: 3, pile: 7 }, SkipsTurn { pile: 6 }), 6",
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
        (FULL, "> 7|?|> 2|Hmm|?", "doubt: Moves"),
        (MOVES, "> 7|?|> 2|Next, you grab 1|cpu 5 1 4|?", "4"),
        (ONE_PILE, "> 7|?|> 2|you 7 1 6|cpu 6 1 5|?", "PlaysOther { typed: 2, played: 1 }"),
        (FULL, "> 7|?|> 2|you 7 1 6|cpu 6 1 5|?", "PlaysOther { typed: 2, played: 1 }"),
        (MOVES, "> 7|?|> 2|you 7 1 6|cpu 6 1 5|?", "PlaysOther { typed: 2, played: 1 }"),
        (PILES, "> 7|?|> 2|7 left|you 7 1 6|cpu 6 2 4|?", "PlaysOther { typed: 2, played: 1 }"),
        (PILES, "> 7|?|> 1|you 7 2 5|cpu 5 1 4|?", "PlaysOther { typed: 1, played: 2 }"),
        (FULL, "> 3|?|> 1|you 3 1 2|cpu 2 1 1|you 1 1 0|[Ended]", "doubt: MovesForPerson"),
        (MOVES, "> 3|?|> 1|cpu 2 1 1|You take the last stick|[Ended]", "doubt: MovesForPerson"),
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
        (MOVES, "> 7|?|> 1|you 7 1 6|?", "SkipsTurn { pile: 6 }, 6"),
        (PILES, "> 7|?|> 1|you 7 1 6|?", "SkipsTurn { pile: 6 }, 6"),
        (PILES, "> 7|?|> 1|you 7 1 6|Ready?", "doubt: Moves"),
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
        (FULL, "> 7|?|> 1|you 6 1 7|cpu 4 2 6|?", "4"),
        (FULL, "> 7|?|> 1|you 7 1 4|?", "4"),
        (
            FULL,
            "> 7|?|> 1|you 7 1 7|?",
            "SkipsTurn { pile: 6 }, WrongSum { before: 7, taken: 1, after: 7 }, 6",
        ),
        (
            REPLY,
            "> 2|?|> 1|cpu 1 2 -1|Too many, so the cpu takes the last stick|[Ended]",
            "WrongPile { shown: -1, piles: [2, 1, 0] }",
        ),
        (FULL, "> 7|?|> 1|you 7 1 4|cpu 6 2 4|?", "WrongSum { before: 7, taken: 1, after: 4 }, 4"),
        (FULL, "> 7|?|> 1|you 7 2 6|cpu 6 2 4|?", "WrongTake { typed: 1, shown: 2 }, 4"),
        (FULL, "> 7|?|> 1|cpu 7 1 6|cpu 6 2 4|?", "WrongMover(Person), 4"),
        (FULL, "> 7|?|> 1|you 7 1 6|you 6 2 4|?", "WrongMover(Computer), 4"),
        (REPLY, "> 7|?|> 1|cpu 6 2 9|?", "WrongPile { shown: 9, piles: [7, 6, 4] }, 4"),
        (REPLY, "> 7|?|> 1|cpu 6 2 6|?", "WrongPile { shown: 6, piles: [7, 6, 4] }, 4"),
        (REPLY, "> 7|?|> 1|cpu 6 2 6|Hmm|?", "4"),
        (REPLY, "> 7|?|> 1|cpu 6 2 4|You have 3 left|?", "4"),
        (REPLY, "> 3|?|> 1|cpu 2 2 2|[Ended]", ""),
        // Once its pile is not ours, nothing more is held against it.
        (
            REPLY,
            "> 7|?|> 1|cpu 6 2 9|?|> 1|cpu 8 3 5|?",
            "WrongPile { shown: 9, piles: [7, 6, 4] }",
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
        (FULL, "> 1|?|> 1|You win|Encore ?", "doubt: Question"),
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
            "WrongPile { shown: 9, piles: [4, 3, 1] }, WrongWinner(Person)",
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

fn status(records: &[Record], check: Check) -> Status {
    Evidence { records: records.into() }.verdict(check).status
}

fn explanation(records: &[Record], check: Check) -> String {
    Evidence { records: records.into() }.verdict(check).sentences.join(" ")
}

fn with_replies(replies: &[(i64, i64)], times: usize) -> Record {
    Record { replies: replies.repeat(times), ..Record::default() }
}

fn with_doubt(doubt: Doubt) -> Record {
    Record { doubt: Some(doubt), ..Record::default() }
}

#[test]
fn a_check_passes_only_when_the_games_have_shown_enough() {
    let played = |sticks: &[i64]| Record { played: sticks.into(), ..Record::default() };
    let refused = |typed, pile, times| Record {
        refused: vec![Illegal { typed, pile }; times],
        ..Record::default()
    };
    let stopped = || Record { has_stopped: true, ..Record::default() };
    let from_one = |times| with_replies(&[(1, 1)], times);
    // The more seldom it takes 2, the more often it must have faced one stick.
    let seldom_two = || with_replies(&[(9, 2), (9, 1), (9, 1), (9, 1)], 2);
    let cases = [
        (Check::LegalMoves, vec![played(&[1]), played(&[2])], vec![played(&[1])]),
        (Check::LegalMoves, vec![played(&[2, 1])], vec![played(&[2])]),
        (Check::IllegalMoves, vec![refused(3, 7, 12)], vec![refused(3, 7, 11), refused(2, 1, 12)]),
        (Check::LastStick, vec![refused(2, 1, 4)], vec![refused(2, 1, 3), refused(3, 1, 4)]),
        (Check::ComputerMoves, vec![from_one(10)], vec![from_one(9), with_replies(&[(2, 1)], 10)]),
        (Check::ComputerMoves, vec![from_one(10)], vec![from_one(10), with_doubt(Doubt::Moves)]),
        (Check::ComputerMoves, vec![from_one(25), seldom_two()], vec![from_one(24), seldom_two()]),
        (Check::Arithmetic, vec![played(&[1]), seldom_two()], vec![played(&[1]), from_one(9)]),
        (Check::Ends, vec![stopped()], vec![played(&[1])]),
        (Check::Ends, vec![stopped()], vec![stopped(), with_doubt(Doubt::Question)]),
    ];
    for (check, enough, too_little) in cases {
        let found = [status(&enough, check), status(&too_little, check)];
        assert_eq!(found, [Status::Passed, Status::Unknown], "{check:?}");
    }
}

#[test]
fn an_unknown_check_gives_the_doubt_that_bears_on_it() {
    let doubts = [Doubt::Question, Doubt::MovesForPerson, Doubt::Moves].map(with_doubt);
    assert!(explanation(&doubts, Check::Ends).contains("offers another game"));
    assert!(explanation(&doubts, Check::LastStick).contains("take the last stick for you"));
    assert!(explanation(&doubts, Check::Random).contains("who took how many"));
    let failed = Record { faults: vec![(Fault::PlaysOn, 3)], ..Record::default() };
    assert!(explanation(&[failed], Check::Random).contains("Mend what failed"));
    assert!(explanation(&[Record::default()], Check::Random).contains("No game reached"));
}

#[test]
fn a_computer_must_vary_within_a_game_or_be_perfect() {
    let random = |records: &[Record]| status(records, Check::Random);
    assert_eq!(random(&[with_replies(&[(9, 1), (3, 2)], 1)]), Status::Passed);
    assert_eq!(random(&[with_replies(&[(8, 1), (2, 2)], 49)]), Status::Unknown);
    assert_eq!(random(&vec![with_replies(&[(9, 1)], 1); 50]), Status::Unknown);
    let fixed = [47, 2, 1].map(|times| with_replies(&[(8, 1)], times));
    assert!(explanation(&fixed, Check::Random).contains("in each of 2 games"));

    let perfect = |times| [with_replies(&[(4, 1), (5, 2), (6, 2)], times)];
    assert!(explanation(&perfect(10), Check::Random).contains("played perfectly"));
    assert_eq!(explanation(&perfect(9), Check::Random), "");
}

#[test]
fn unread_words_may_name_the_winner_unless_they_are_always_the_same() {
    let ending = |winner: Player, is_named, unread: &str| Record {
        ending: Some(Ending { winner, is_named, unread: vec![unread.into()] }),
        ..Record::default()
    };
    let winner = |one, other| status(&[one, other], Check::Winner);
    let won = || ending(Person, true, "Bye");
    assert_eq!(winner(won(), ending(Computer, true, "Bye")), Status::Passed);
    assert_eq!(winner(won(), won()), Status::Unknown);
    assert_eq!(winner(won(), ending(Computer, false, "Perdu")), Status::Unknown);
    assert_eq!(winner(won(), ending(Computer, false, "Bye")), Status::Failed);
    let mixed = [won(), ending(Computer, false, "Perdu"), ending(Computer, false, "Bye")];
    assert_eq!(status(&mixed, Check::Winner), Status::Failed);

    let is_named = |text| game(MOVES, text).1.ending.map(|ending| ending.is_named);
    assert_eq!(is_named("> 1|?|> 1|You take the last stick|[Ended]"), Some(true));
    assert_eq!(is_named("> 1|?|> 1|Bye|[Ended]"), Some(false));
}

#[test]
fn a_refusal_is_not_blamed_for_what_also_goes_wrong_without_one() {
    let [after_refusal, skips, stops] =
        ["> 7|?|> 3|?|> 1|you 7 1 6|?", "> 7|?|> 1|you 7 1 6|?", "> 7|?|> 1|you 7 1 6|[Ended]"]
            .map(|text| game(FULL, text).1);
    assert_eq!(status(&[after_refusal.clone(), stops], Check::IllegalMoves), Status::Failed);
    assert_eq!(status(&[after_refusal, skips], Check::IllegalMoves), Status::Unknown);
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
        let sentences = fault.verdict(&transcript("")).sentences.join(" ");
        assert!(sentences.contains(words), "{sentences}");
    }
}

#[test]
fn a_report_names_each_check_and_shows_the_game_that_proves_a_fault() {
    let proof = Fault::PlaysOn.verdict(&transcript("How many?\n> 1"));
    let report = Report { verdicts: Check::ALL.map(|_| proof.clone()), obstacle: None }.text();
    assert!(report.contains("failed   winner          names whoever took the last stick\n"));
    assert!(report.contains("    How many?\n  > 1\n"), "{report}");
}

#[test]
fn a_program_has_hung_if_it_looped_or_timed_out() {
    let has_hung = |text| Evidence { records: vec![game(FULL, text).1] }.has_hung();
    assert_eq!(["[Looping]", "[TimedOut]", "[Crashed]"].map(has_hung), [true, true, false]);
}

/// What the programs below are made of.
const PYTHON: &str = "
def start(least=1, most=99):
    while not least <= (sticks := int(input('How many sticks?'))) <= most: pass
    return sticks
def game(left, says='{0} takes {1}, so {3} remain', first=''):
    print(first.format(left))
    while left > 0:
        for who, taken in [('you', int(input('Your move?'))), ('cpu', 1)][:left]:
            if left > 0: print(says.format(who, taken, left, left := left - taken))
SHOWN, BOTH, TAKES = '{} left', '{2} at start {0} takes {1}, so {3} remain', '{0} takes {1}'
";

#[test]
fn the_opening_confirms_the_pile_or_says_why_not_requires_python() {
    let programs = [
        ("game(start())", "Some(19)"),
        ("game(start(20))", "Some(31)"),
        ("game(start(5, 10))", "Some(8)"),
        ("game(start() - 2, first=SHOWN)", "Some(19)"),
        ("game(start() - 3, first=SHOWN)", "WrongStart { typed: 19, shown: 16 } in 2"),
        ("game(min(start(), 14), first=SHOWN)", "Some(13)"),
        ("start(); game(19, first=SHOWN)", "WrongStart { typed: 13, shown: 19 } in 2"),
        ("game({19: 19, 13: 70}.get(start(), 90))", "WrongStart { typed: 13, shown: 69 } in 3"),
        ("game({19: 19}.get(start(), 90))", "Some(19)"),
        ("game({19: 19, 13: 91}.get(start(), 90))", "Some(19)"),
        ("input('Eh?'); game(70, first=SHOWN)", "IgnoresStart in 2"),
        ("input('Eh?'); game(70)", "Moves"),
        ("game(start(), TAKES)", "Some(19)"),
        ("start(); game(70, TAKES)", "Moves"),
        ("game(70, first=SHOWN)", "None"),
        ("game(70, BOTH)", "always 70"),
        ("game(70, BOTH.replace('{3}', '40'))", "IgnoresStart in 2"),
        ("game(70)", "IgnoresStart in 2"),
        ("input('Who goes first?'); start(); game(70)", "Moves"),
        ("while True: input()", "NothingPrinted"),
        ("print('Bye')", "Breaks(Start, Ended) in 1"),
        ("start()", "Breaks(Start, Ended) in 2"),
        ("input('Eh?')", "Moves"),
        ("input('Eh?') > 0", "Breaks(Start, Crashed) in 2"),
        ("'ab'[int(input('Eh?'))]", "Moves"),
        ("start(); input('Your move?') > 0", "Breaks(Ends, Crashed) in 3"),
        ("start(); input('Your move?')", "Moves"),
        (
            "start()\nwhile input('Your move?'): print('Invalid')",
            "RefusesLegal { typed: 1, pile: 19 } in 3",
        ),
        ("start()\nwhile input('Your move?'): print('Hmm')", "Moves"),
        ("start()\nwhile input('Eh?'): print('Invalid')", "Moves"),
        ("start(); input('Your move?'); print('Invalid')", "Moves"),
    ];
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("nim.py");
    for (text, expected) in programs {
        std::fs::write(&file, format!("{PYTHON}{text}")).unwrap();
        let program = Program::prepare(&Source::Python(file.clone()), &CancellationToken::new());
        let found = match opening::open(&program.unwrap()).unwrap() {
            Opening::Confirmed(opening) => match opening.wording.fixed_pile {
                Some(pile) => format!("always {pile}"),
                None => format!("{:?}", opening.start),
            },
            Opening::Failed(fault, game) => format!("{fault:?} in {}", game.turns.len()),
            Opening::Unknown(doubt, _) => format!("{doubt:?}"),
        };
        assert_eq!(found, expected, "{text}");
    }
}

//! Random commands and junk. [`Client`] checks the framing of each reply.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::game::{LogEntry, VARIANTS};
use crate::language::read;
use crate::message::{CloseReason, Command, Event, Question};
use crate::session::Input;

/// Generates a game's name with numbers and rules, which need not make sense.
fn game() -> impl Strategy<Value = String> {
    let name = select(VARIANTS.iter().map(|variant| variant.name).collect::<Vec<_>>());
    let numbers = prop_oneof![
        4 => "( [1-9])?",
        2 => "( [0-9]){2,4}",
        1 => "( [0-9]{1,19}){1,27}",
        1 => "( [0-9]{3}){26}",
    ];
    let words = prop_oneof![
        "",
        "take (any|1-[0-9]{1,18}|[0-9](,[12]?[0-9]){0,24})",
        "misere|normal|times [0-9]|max [0-9]|second",
    ];
    (name, numbers, words).prop_map(|(name, numbers, words)| format!("{name}{numbers} {words}"))
}

/// Generates the words of moves and wishes, in any order.
fn sentence() -> impl Strategy<Value = String> {
    "((take|remove|say|leave|make it|all|but|empty|from|of|with|the|heap|sticks?|last|middle|2nd|\
     biggest|to|up to|or|not|[abi]|one|two|hundred|[0-5]|[0-9]{1,19}|[-/=?,.']|please|play) ?){1,7}"
}

/// Generates a line: most often a move or a command, and sometimes junk.
fn line() -> impl Strategy<Value = String> {
    let with_game = ("play|play|solve|exam|host", game());
    prop_oneof![
        8 => "[1-3]|[a-d] ?[1-3]|y",
        3 => "hint|why|undo|resign|review|retry|lesson( [0-4])?|level (easy|hard|perfect)",
        1 => "help|rules|games|marks|login x|who|host|leave|name [a-z]{1,21}|",
        3 => with_game.prop_map(|(command, game)| format!("{command} {game}")),
        1 => "((take|from|divide by|erase|help|play|[a-z]|[-+]?[0-9,.]{1,20}) ?){1,4}",
        2 => sentence(),
        1 => "\\PC{0,30}",
    ]
}

/// Types the lines, and checks that a refusal changes nothing and that each game ends once.
fn survive(entropy: u64, lines: &[String]) {
    let mut client = Client::new(entropy);
    if entropy.is_multiple_of(4) {
        client.say("bot 1");
    }
    for line in lines {
        let before = (client.session.question(), client.log.len());
        let said = client.events.len();
        client.say(line);
        if client.session.close_reason().is_some() {
            break;
        }
        if let Event::Refused(_) = client.events[said] {
            assert_eq!(before, (client.session.question(), client.log.len()), "{line}");
        }
    }
    client.step(Input::Close(CloseReason::Lost));

    // One game at a time, and each ends once.
    let mut open = None;
    let mut ended = BTreeSet::new();
    for entry in client.log {
        let (LogEntry::Move { id, .. } | LogEntry::Over { id, .. }) = entry;
        assert!(*open.get_or_insert(id) == id && !ended.contains(&id));
        if let LogEntry::Over { .. } = entry {
            ended.extend(open.take());
        }
    }
    assert_eq!(open, None);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_session_survives_anything_and_a_refusal_changes_nothing(
        entropy in any::<u64>(),
        lines in prop::collection::vec(line(), 0..80),
    ) {
        survive(entropy, &lines);
    }

    #[test]
    fn a_legal_move_in_the_exact_form_means_the_same_from_a_person(
        game in "(classic 9|nim 3 4 5|nim 2 0 1|nim 0 3|baskin|primes|xor 1 2 4)",
        lines in prop::collection::vec(
            "((from )?([a-c]|(heap|row) [a-c1-4])[,:]? )?((take|eat|call|divide by|erase) )?\
             ([1-4]|[2-4] sticks)( (from )?([a-c]|(heap|row) [a-c1-4])| from [1-4])?",
            40,
        ),
    ) {
        let question = Client::playing(&game).session.question();
        let Question::Move(position) = &question else { panic!("{game}") };
        for line in lines {
            let legal = |question| match read(Ok(line.clone()), question) {
                Command::Move(attempt) => position.check(attempt).ok(),
                _ => None,
            };
            if legal(None).is_some() {
                prop_assert_eq!(legal(Some(question.clone())), legal(None), "{}", line);
            }
        }
    }
}

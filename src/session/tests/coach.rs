//! The coach's hints, reasons and reviews, and going back in a game.

use rand::RngExt;

use super::*;
use crate::game::{Dice, LogEntry, Numbers, Position, Setup, VARIANTS};
use crate::message::Command;

/// A rule with a long list of allowed takes.
const WIDEST_LIST: &str = "take 2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25";

/// Returns games of every kind, with heaps up to `largest`.
fn assorted(dice: &mut Dice, largest: u64) -> Vec<String> {
    let changed = [
        ("nim", "misere"),
        ("nim", "take 1-3 misere"),
        ("nim", "take 1,3,4"),
        ("nim", "take 2,5,7 misere"),
        ("nim", WIDEST_LIST),
        ("baskin", WIDEST_LIST),
        ("primes", "misere"),
        ("triple", "times 1"),
        ("triple", "times 10"),
        ("nim", "take 1-999999999999999999 misere"),
        ("stones", "take 1-99999999999999999 misere"),
    ];
    let write = |(name, words): (&str, &str)| {
        let is_several = crate::game::Variant::named(name).unwrap().allows_several_heaps;
        let count = if is_several { [1, 2, 3, 5, 26][dice.random_range(0..5)] } else { 1 };
        let largest = if name == "primes" { largest.min(1_000_000_000) } else { largest };
        let heaps: Vec<u64> = (0..count).map(|_| dice.random_range(2..=largest)).collect();
        format!("{name} {} {words}", Numbers::spaces(&heaps))
    };
    VARIANTS.iter().map(|variant| (variant.name, "")).chain(changed).map(write).collect()
}

#[test]
fn typing_back_the_move_from_why_beats_the_perfect_computer() {
    let mut dice = Dice::seed_from_u64(1);
    for game in (0..6).flat_map(|_| assorted(&mut dice, 24)) {
        let mut client = Client::new(0);
        client.say("level perfect");
        let solved = client.say(&format!("solve {game}"));
        let side = if solved.contains("force a win") || solved.contains("has won") {
            "first"
        } else {
            "second"
        };
        let mut reply = client.say(&format!("play {game} {side}"));
        while !reply.contains("Play again") {
            let why = client.say("why");
            let hint = ["hint"; 3].map(|hint| client.say(hint));
            assert_eq!(
                (advice(&hint[0]).len(), advice(&hint[1]).len(), advice(&hint[2])),
                (0, 0, advice(&why))
            );
            reply = client.say(advice(&why)[0]);
        }
        says(&reply, "You win / the computer loses!");
    }
}

#[test]
fn the_largest_positions_fit_a_screen_and_their_move_wins() {
    let mut dice = Dice::seed_from_u64(2);
    for largest in [300, 100_000, 10_u64.pow(12), 10_u64.pow(18)].repeat(10) {
        for game in assorted(&mut dice, largest) {
            let position = game.parse::<Setup>().unwrap().start(&mut dice);
            let reply = Client::new(0).say(&format!("solve {game}"));
            assert_eq!(
                advice(&reply).len(),
                usize::from(position.mover_wins() && !position.is_over())
            );
            advice(&reply).iter().for_each(|typed| assert_wins(&position, typed));
        }
    }
}

/// Returns the reasoning for a game's start, and the idea that a hint gives, each as one line.
fn why_and_idea(game: &str) -> [String; 2] {
    let mut client = Client::playing(game);
    let [why, _, idea] = ["why", "hint", "hint"].map(|line| client.say(line).replace('\n', " "));
    [why, idea]
}

#[test]
fn the_coach_gives_the_simplest_reason_that_is_enough() {
    let reasons = ["right now", "exactly 1", "multiple of", "odd number", "equal", "bundle"];
    let cases = [
        ("classic 2", "right now"),
        ("nim 0 9 0", "right now"),
        ("fibonacci 4 max 4", "right now"),
        ("primes 49", "right now"),
        ("nim 0 9 misere", "exactly 1"),
        ("stones 3 misere", "exactly 1"),
        ("classic 7", "multiple of"),
        ("nim 0 9 take 1-3 misere", "multiple of"),
        ("primes 16", "multiple of"),
        ("nim 1 1 5 misere", "odd number"),
        ("marienbad 1 0 1 1", "odd number"),
        ("nim 1 3", "equal"),
        ("nim 4 0 4", "equal"),
        ("nim 3 3 1", "equal"),
        ("nim 2 5 2 9", "equal"),
        ("nim 7 13 take 1-3", "equal"),
        ("nim 3 4 5", "bundle"),
        ("nim 1 2 3", "bundle"),
    ];
    for (game, reason) in cases {
        for text in why_and_idea(game) {
            let given: Vec<_> = reasons.into_iter().filter(|word| text.contains(word)).collect();
            assert_eq!(given, [reason], "{game}: {text}");
        }
    }
    for text in why_and_idea("nim 2 4 misere") {
        says(&text, "Two equal heaps");
        says(&text, "leave just one stick in all");
    }
}

#[test]
fn a_term_is_explained_where_it_first_appears() {
    let explanations = [
        ("trap", "trap: whoever must move there loses"),
        ("remainder", "remainder, or what is left over|remainder counts: what is left over"),
        ("bundle", "bundles of "),
        ("nim-sum", "nim-sum.)"),
        ("nimber", "nimber counts: the smallest number"),
    ];
    let mut dice = Dice::seed_from_u64(4);
    for game in (0..10).flat_map(|_| assorted(&mut dice, 24)) {
        let prose = Client::new(0).say(&format!("solve {game}")).replace('\n', " ");
        assert!(!prose.contains("binary"), "{prose}");
        for (term, ways) in explanations {
            let Some(at) = prose.find(term) else { continue };
            assert!(ways.split('|').any(|way| prose[at..].starts_with(way)), "{term}: {prose}");
        }
    }
}

#[test]
fn help_explains_each_term_with_an_example() {
    let cases = [
        ("binary", "1101"),
        ("nim-sum", "the nim-sum is 2"),
        ("Nim Sum", "the nim-sum is 2"),
        ("nimbers", "3 has nimber 0"),
        ("mis\u{e8}re", "take just 1"),
        ("traps", "3 is a trap"),
    ];
    for (term, example) in cases {
        says(&Client::new(0).say(&format!("help {term}")), example);
    }
}

/// Asserts that the line is a legal move that wins in this position.
fn assert_wins(position: &Position, typed: &str) {
    let Command::Move(attempt) = crate::language::read(Ok(typed.into()), None) else {
        panic!("{typed}")
    };
    assert!(
        !position.after(position.check(attempt).unwrap()).mover_wins(),
        "{typed} in {position:?}"
    );
}

/// Makes the smallest move each turn until the game is over.
fn play_smallest_moves(client: &mut Client) {
    while let Some(position) = client.session.position() {
        client.say(&crate::language::text::typed(position, position.moves().next().unwrap()));
    }
}

#[test]
fn every_move_in_a_review_wins_in_its_round() {
    let mut dice = Dice::seed_from_u64(3);
    let mut checked = 0;
    for game in (0..6).flat_map(|_| assorted(&mut dice, 40)) {
        let mut client = Client::playing(&game);
        play_smallest_moves(&mut client);
        let review = client.say("review");
        let rounds =
            review.lines().filter_map(|line| line.strip_prefix("In round ")?.split(',').next());
        for (round, typed) in rounds.zip(advice(&review)) {
            let LogEntry::Move { round, .. } = &client.log[round.parse::<usize>().unwrap()] else {
                panic!()
            };
            assert!(round.after.mover_wins(), "round {} was no mistake", round.number);
            assert_wins(&round.before, typed);
            checked += 1;
        }
    }
    assert!(checked > 300, "{checked}");
}

#[test]
fn the_review_of_a_very_long_game_leads_with_the_first_mistake() {
    let mut client = Client::playing("classic 9998");
    play_smallest_moves(&mut client);
    let review = client.say("review");
    assert!(review.starts_with("You first gave the win away in round 0.\n"), "{review}");
    says(&review, "In round 0, at 9998, you took 1. The winning move: take 2");
    says(&review, " more.");
}

#[test]
fn a_start_that_could_not_be_won_is_nobodys_fault() {
    let mut client = Client::new(0);
    client.say("level perfect");
    client.say("3");
    assert!(client.say("1").ends_with("The computer wins / you lose!\nPlay again (y/n)?\n"));
    says(&client.say("review"), "The start could not be won");
    says(&client.say("retry"), "nothing to retry");
}

#[test]
fn undo_keeps_a_live_game_and_reopens_a_finished_one_as_a_new_game() {
    let mut client = Client::playing("classic 4 take 1");
    for line in ["1", "undo", "1", "1", "undo"] {
        client.say(line);
    }
    says(&client.say("1"), "Round 2: 2 at start human takes 1, so 1 remain");
    let LogEntry::Move { id: first, .. } = client.log[0] else { panic!() };
    let summary = |entry: &LogEntry| match entry {
        LogEntry::Move { id, round } => (*id == first, Some(round.number)),
        LogEntry::Over { id, .. } => (*id == first, None),
    };
    let old =
        [Some(0), Some(1), Some(0), Some(1), Some(2), Some(3), None].map(|round| (true, round));
    let new = [Some(2), Some(3), None].map(|round| (false, round));
    assert_eq!(client.log.iter().map(summary).collect::<Vec<_>>(), [&old[..], &new].concat());
}

#[test]
fn solve_and_a_refused_play_leave_the_game_as_it_was() {
    let mut plain = Client::playing("classic 40");
    let mut curious = Client::playing("classic 40");
    for _ in 0..10 {
        for line in ["solve muffins", "play nim 0 0", "play nim 10001", "hint", "why", "rules"] {
            curious.say(line);
        }
        assert_eq!(curious.say("1"), plain.say("1"));
    }
}

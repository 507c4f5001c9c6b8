//! What must hold for anything that a relay sends.

use data_encoding::BASE64;

use super::assert_harmless;
use crate::check::{Answer, Console, HeapRules, Program, Report, Unrunnable, judge, lines_within};
use crate::relay::{FromRelay, result_of};

/// Parses any line from a relay. What it makes the server say must not disturb a terminal, and an
/// answer may only be cut at the end of a line.
pub fn relay_line(bytes: &[u8]) {
    match FromRelay::parse(&String::from_utf8_lossy(bytes)) {
        Some(FromRelay::Unrunnable(cause) | FromRelay::Answer { answer: Err(cause), .. }) => {
            check_report(&cause.into());
        }
        Some(FromRelay::Answer { answer: Ok(Answer { text, .. }), .. }) => {
            let kept = lines_within(&text, 5);
            assert!(kept == text || kept.is_empty() || kept.ends_with('\n'));
        }
        Some(FromRelay::Ready { .. }) | None => {}
    }
}

/// Judges a program that gives any answers. The judge must come to an end. Its report, and what is
/// stored of that, must not disturb a terminal.
///
/// Each line is an answer, in the form `STOP BEGAN ENDED:OUTPUT`. So that a game can go on, `P`,
/// `T`, `M`, `R` and `L` in the output stand for the pile, the number that was typed, the pile
/// after that, the computer's roll, and the pile that it leaves. A `|` ends a line.
pub fn relay(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let report = judge(&Templates(text.split('\n').collect()), &HeapRules::default());
    check_report(&report.unwrap_or_else(Report::from));
}

/// Asserts that a report and what is stored of it are harmless, and that the stored part is short.
fn check_report(report: &Report) {
    assert_harmless(&report.text());
    let result = result_of(report);
    assert_harmless(&result.summary.text);
    assert_harmless(&result.explanation);
    assert!(result.explanation.len() < 6100);
}

/// A program that answers with these lines.
struct Templates<'a>(Vec<&'a str>);

/// What the program has to answer. Each turn has a line for each situation, in this order, and the
/// lines begin again from the first when they run out.
#[derive(Clone, Copy)]
enum Situation {
    Greeting,
    Start,
    IllegalMove,
    Round,
    PersonWins,
    ComputerWins,
}

/// How many variants [`Situation`] has.
const SITUATIONS: usize = 6;

/// One run of the program, which plays a game of taking 1 or 2 from a pile.
struct Game<'a> {
    lines: &'a [&'a str],
    /// The pile, once the first typed line has given its size.
    pile: Option<i64>,
    /// How many lines have been typed.
    turns: usize,
}

/// The numbers that an answer's letters are worked out from.
#[derive(Default)]
struct Numbers {
    /// The pile before the turn.
    pile: i64,
    typed: i64,
    /// What the computer takes.
    roll: i64,
}

impl Program for Templates<'_> {
    fn start(&self) -> Result<(Box<dyn Console + '_>, Answer), Unrunnable> {
        let game = Game { lines: &self.0, pile: None, turns: 0 };
        let greeting = game.answer(Situation::Greeting, Numbers::default())?;
        Ok((Box::new(game), greeting))
    }

    fn games_at_once(&self, _: bool) -> usize {
        1
    }

    fn is_out_of_time(&self) -> bool {
        false
    }

    fn wait_for_next_second(&self) {}
}

impl Console for Game<'_> {
    fn type_line(&mut self, line: &str) -> Result<Answer, Unrunnable> {
        assert!(!line.contains(['\r', '\n']), "{line:?}");
        self.turns += 1;
        let typed = line.parse::<i32>().map_or(0, i64::from);
        let Some(pile) = self.pile else {
            self.pile = Some(typed);
            return self.answer(Situation::Start, Numbers { pile: typed, typed: 0, roll: 0 });
        };
        if !(1..=pile.min(2)).contains(&typed) {
            return self.answer(Situation::IllegalMove, Numbers { pile, typed, roll: 0 });
        }

        // The computer takes 1 or 2, in a way that varies and is the same in every run.
        let roll = (1 + (self.turns as i64 + pile / 3) % 2).min(pile - typed);
        let left = pile - typed - roll;
        self.pile = Some(left);
        let situation = if typed == pile {
            Situation::PersonWins
        } else if left == 0 {
            Situation::ComputerWins
        } else {
            Situation::Round
        };
        self.answer(situation, Numbers { pile, typed, roll })
    }
}

impl Game<'_> {
    /// Fills in the line for this situation, and parses it as the server does a relay's answer.
    fn answer(&self, situation: Situation, numbers: Numbers) -> Result<Answer, Unrunnable> {
        let Numbers { pile, typed, roll } = numbers;
        let line = self.lines[(situation as usize + SITUATIONS * self.turns) % self.lines.len()];
        let (head, output) = line.split_once(':').unwrap_or(("waiting 0 0", line));
        let mut output = output.replace('|', "\n");
        let after_move = pile - typed;
        let left = after_move - roll;
        for (letter, value) in
            [("P", pile), ("T", typed), ("M", after_move), ("R", roll), ("L", left)]
        {
            output = output.replace(letter, &value.to_string());
        }
        match FromRelay::parse(&format!("answer 0 {head} {}", BASE64.encode(output.as_bytes()))) {
            Some(FromRelay::Answer { answer, .. }) => answer,
            _ => Err(Unrunnable::Io("the line was refused".into())),
        }
    }
}

#[test]
fn a_seed_gets_the_judge_through_whole_games() {
    let seed = include_str!("../../tests/data/fuzz/relay/a-right-program");
    let report = judge(&Templates(seed.split('\n').collect()), &HeapRules::default()).unwrap();
    assert_eq!(report.count_passed(), 9, "{}", report.text());
}

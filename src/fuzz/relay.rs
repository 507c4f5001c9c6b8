//! What must hold for anything that a relay sends.

use data_encoding::BASE64;

use super::is_harmless;
use crate::check::{Answer, Console, HeapRules, Program, Report, Unrunnable, judge, lines_within};
use crate::relay::{FromRelay, result_of};

/// Any line from a relay is read or refused. What it makes the server say could not disturb a
/// terminal, and an answer is only ever cut at the end of a line.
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

/// The judge comes to an end whatever a relay answers. Its report, and what is stored of that,
/// could not disturb a terminal.
///
/// Each line is an answer, in the form `STOP BEGAN ENDED:OUTPUT`. So that a game can go on, `P`,
/// `T`, `M`, `R` and `L` in the output stand for the pile, the number that was typed, the pile
/// after that, the computer's roll, and the pile that it leaves. A `|` ends a line.
pub fn relay(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let report = judge(&Templates(text.split('\n').collect()), &HeapRules::default());
    check_report(&report.unwrap_or_else(Report::from));
}

fn check_report(report: &Report) {
    is_harmless(&report.text());
    let result = result_of(report);
    is_harmless(&result.summary.text);
    is_harmless(&result.explanation);
    assert!(result.explanation.len() < 6100);
}

/// A program that answers with these lines.
struct Templates<'a>(Vec<&'a str>);

/// Which line is the answer, counted round and round.
#[derive(Clone, Copy)]
enum Situation {
    Greeting,
    Start,
    IllegalMove,
    Round,
    PersonWins,
    ComputerWins,
}

const SITUATIONS: usize = 6;

struct Game<'a> {
    lines: &'a [&'a str],
    pile: Option<i64>,
    turns: usize,
}

impl Program for Templates<'_> {
    fn start(&self) -> Result<(Box<dyn Console + '_>, Answer), Unrunnable> {
        let game = Game { lines: &self.0, pile: None, turns: 0 };
        let greeting = game.answer(Situation::Greeting, [0; 3])?;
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
            return self.answer(Situation::Start, [typed, 0, 0]);
        };
        if !(1..=pile.min(2)).contains(&typed) {
            return self.answer(Situation::IllegalMove, [pile, typed, 0]);
        }
        let roll = (1 + (self.turns as i64 + pile / 3) % 2).min(pile - typed);
        self.pile = Some(pile - typed - roll);
        let situation = match self.pile {
            _ if typed == pile => Situation::PersonWins,
            Some(0) => Situation::ComputerWins,
            _ => Situation::Round,
        };
        self.answer(situation, [pile, typed, roll])
    }
}

impl Game<'_> {
    fn answer(&self, situation: Situation, numbers: [i64; 3]) -> Result<Answer, Unrunnable> {
        let [pile, typed, roll] = numbers;
        let line = self.lines[(situation as usize + SITUATIONS * self.turns) % self.lines.len()];
        let (head, output) = line.split_once(':').unwrap_or(("waiting 0 0", line));
        let mut output = output.replace('|', "\n");
        let values = [pile, typed, pile - typed, roll, pile - typed - roll];
        for (letter, value) in ["P", "T", "M", "R", "L"].into_iter().zip(values) {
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

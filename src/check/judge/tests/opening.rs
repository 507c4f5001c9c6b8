//! The way into a game, with tiny programs.

use tokio_util::sync::CancellationToken;

use super::classic;
use crate::check::judge::Job;
use crate::check::judge::opening::{self, DeadEnd, Opening};
use crate::check::run::{Runner, Source};

/// What the programs below are made of.
const PYTHON: &str = "
def start(least=1, most=99):
    while not least <= (sticks := int(input('How many sticks?'))) <= most: pass
    return sticks
def game(left, says='{0} takes {1}, so {3} remain', first='', begins=False):
    print(first.format(left))
    if begins: print(says.format('cpu', 1, left, left := left - 1))
    while left > 0:
        for who, taken in [('you', int(input('Your move?'))), ('cpu', 1)][:left]:
            if left > 0: print(says.format(who, taken, left, left := left - taken))
SHOWN, BOTH, TAKES = '{} left', '{2} at start {0} takes {1}, so {3} remain', '{0} takes {1}'
";

/// Asserts that the opening makes of each program what is described beside it.
#[track_caller]
fn opens(programs: &[(&str, &str)]) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("nim.py");
    let runner = Runner::new(false, CancellationToken::new());
    let mut wrong = String::new();
    for &(text, expected) in programs {
        std::fs::write(&file, format!("{PYTHON}{text}")).unwrap();
        let program = runner.prepare(&Source::of_file(&file).unwrap(), 2).unwrap();
        let found = match opening::open(Job { program: &program, rules: &classic() }) {
            Ok(Opening::Playable(entry)) => {
                let pile = match (entry.starts, entry.fixed_pile) {
                    (Some(starts), _) => format!("{starts:?}"),
                    (None, Some(pile)) => format!("always {pile}"),
                    (None, None) => "its own".into(),
                };
                [entry.script.before_start, vec![pile], entry.script.after_start]
                    .concat()
                    .join(", ")
            }
            Ok(Opening::Unplayable(DeadEnd { fault: Some(fault), .. })) => format!("{fault:?}"),
            Ok(Opening::Unplayable(DeadEnd { doubt, .. })) => format!("{doubt:?}"),
            Err(cause) => cause.to_string(),
        };
        if found != expected {
            wrong += &format!("{text}\n  gives {found}\n  not   {expected}\n");
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
#[ignore = "needs Python"]
fn the_opening_finds_the_pile_that_a_program_plays_with() {
    opens(&[
        ("game(start())", "13..=19"),
        ("game(start(20))", "25..=31"),
        ("game(start(3, 7))", "4..=7"),
        ("game(start() - 2, first=SHOWN)", "13..=19"),
        ("game(min(start(), 14), first=SHOWN)", "10..=13"),
        ("start(); game(19, first=SHOWN)", "13, always 19"),
        ("input('Eh?'); game(70)", "1, always 70"),
        ("game(start(), TAKES)", "13..=19"),
        ("start(); game(70, TAKES)", "IgnoresStart"),
        ("game(7)", "always 7"),
        ("game(70, first=SHOWN)", "always 70"),
        ("game(70, BOTH)", "always 70"),
        ("import os; game(40 + os.urandom(1)[0])", "its own"),
    ]);
}

#[test]
#[ignore = "needs Python"]
fn the_opening_keeps_the_answers_after_which_the_person_begins() {
    opens(&[
        ("mine = input('Who?') != '2'; game(start(), begins=mine)", "2, 13..=19"),
        ("n = start(); game(n, begins=input('Shall I begin?') != 'n')", "13..=19, n"),
        (
            "n = start(); game(n, begins={'true': 0, 'false': 1}[input('You first?')])",
            "13..=19, true",
        ),
        (
            "while (it := input('Lead (me/thee)?')) not in ('me', 'thee'): pass\ngame(start(), begins=it == 'me')",
            "thee, 13..=19",
        ),
        ("input('Level?'); n = start(); game(n, begins=input('Who?') != '0')", "1, 13..=19, 0"),
        ("game(70, begins=input('Who?') != 'y')", "y, always 70"),
    ]);
}

#[test]
#[ignore = "needs Python"]
fn the_opening_says_why_no_game_began() {
    opens(&[
        ("while True: input()", "NothingPrinted"),
        ("print('Bye')", "Breaks(Start, Ended)"),
        ("start()", "Breaks(Start, Ended)"),
        ("input('Eh?') > 0", "Breaks(Start, Crashed)"),
        ("'ab'[int(input('Eh?'))]", "Unanswered"),
        ("start(); input('Your move?') > 0", "Breaks(Ends, Crashed)"),
        ("start(); input('Your move?')", "Moves"),
        ("start()\nwhile input('Your move?'): print('Hmm')", "RefusesEverything"),
        ("start()\nwhile input('Password?'): print('Invalid')", "Unanswered"),
        ("while input('Password?'): pass", "Unanswered"),
        ("import no_such_module", "Hindered(Module)"),
    ]);
}

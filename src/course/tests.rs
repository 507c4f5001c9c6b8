//! The file as instructors leave it, and the checks as students without the rule play them.

use std::cmp::Reverse;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{Check, CheckRun, Course, choose_move};
use crate::game::{Dice, Move, Position, Side};
use crate::unicode::decode;

/// A file with one lesson of one step, and no mistake.
const SMALL: &str = r#"[[lesson]]
title = "stones"
idea = "Leave a multiple of 4."
check = { games = ["stones", "stones"], heaps = 1, smallest = 9, largest = 20 }

[[lesson.step]]
say = """
It's a "trap" - or not."""
task = "play"
game = "stones 5 take 1-3"
reason = "Leave 4."
"#;

/// Reads a file of lessons from its bytes.
fn read(file: impl AsRef<[u8]>) -> Result<Course, String> {
    Course::read(&decode(file.as_ref(), None).unwrap().0)
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let mistakes = [
        ("stones 5", "chess 5", 10, "no game of that name"),
        ("stones 5", "stnoes 5", 10, "Perhaps you meant stones"),
        ("stones 5", "stones 8", 10, "cannot be won"),
        ("1-3", "1-3 second", 10, "cannot be won"),
        ("stones 5", "stones 0", 10, "no first move"),
        ("stones 5", "stones 20000", 10, "too many"),
        ("stones 5", "\\u001b[2J", 10, "no game of that name"),
        ("\"Leave 4.\"", "\"Leave 4.\"\nbundles = true", 10, "Bundles need"),
        ("\"play\"", "\"guess\"", 9, "`judge`"),
        ("reason =", "raeson =", 11, "raeson"),
        ("reason = \"Leave 4.\"", "", 6, "missing field `reason`"),
        ("Leave 4.\"", "Leave 4.", 11, "Check the quotes"),
        ("Leave 4.", "Leave \\u001b[2J", 11, "control character"),
        ("Leave 4.", "Leave \u{9b}2J", 11, "control character"),
        ("Leave 4.", "Leave \u{1b}[2J", 11, "string"),
        ("Leave 4.", "Leave \u{fffd}", 11, "damaged"),
        ("Leave 4.", &"long ".repeat(3000), 11, "too long"),
        ("\"stones\", ", "", 4, "2 to 9 games"),
        ("\"stones\", ", "\"go\", ", 4, "no game of that name"),
        ("\"stones\", ", "\"nim\", ", 4, "won by going second"),
        ("= 9, largest = 20", "= 8, largest = 8", 4, "won by going first"),
        ("heaps = 1", "heaps = 0", 4, "from 1 to 26"),
        ("heaps = 1", "heaps = 2", 4, "one number"),
        ("heaps = 1", "heaps = -1", 4, "-1"),
        ("smallest = 9", "smallest = 99", 4, "smallest"),
        ("largest = 20", "largest = 9000000000000000000", 4, "cannot be played"),
        ("heaps = 1", "heaps = [1, 1, 1]", 4, "one value for each game"),
        ("largest = 20", "largest = [20, 3]", 4, "smallest"),
        ("\"play\"", "\"write\"", 10, "has no game"),
        ("game = \"stones 5 take 1-3\"", "", 6, "missing field `game`"),
        ("\"play\"\ngame = \"stones 5", "\"traps\"\ngame = \"stones 41", 10, "up to 40"),
        ("\"play\"\ngame = \"stones 5", "\"traps\"\ngame = \"nim 10 2", 10, "1 to 9"),
        (SMALL, "# Nothing yet.", 1, "has none"),
        (SMALL, &SMALL.repeat(10), 100, "1 to 9 lessons"),
    ];
    for (right, wrong, line, cause) in mistakes {
        for line_end in ["\n", "\r\n"] {
            let error = read(SMALL.replace(right, wrong).replace('\n', line_end)).unwrap_err();
            assert!(error.starts_with(&format!("line {line}: ")), "{wrong}: {error}");
            assert!(error.contains(cause) && !error.contains(char::is_control), "{error}");
        }
    }
    assert_eq!(read(SMALL.repeat(9)).unwrap().lesson_count(), 9);
}

#[test]
fn dotted_keys_are_read_and_dots_in_prose_do_not_count_as_keys() {
    let inline = SMALL.lines().find(|line| line.starts_with("check")).unwrap();
    let dotted = "check.games = ['stones', 'stones']\ncheck.heaps = 1\n\
                  check.smallest = 9\ncheck.largest = 20";
    let meant = format!("{:?}", read(SMALL).unwrap());
    assert_eq!(format!("{:?}", read(SMALL.replace(inline, dotted)).unwrap()), meant);

    let dots = ".[{".repeat(3300);
    let lesson = format!("{}# {dots}\n", SMALL.replace("Leave 4.", &dots));
    for file in [lesson.repeat(9), curled(&lesson).repeat(9)] {
        assert_eq!(read(file).unwrap().lesson_count(), 9);
    }
}

/// Curls every quote as Word does: it opens after a space or a bracket, and otherwise closes.
fn curled(text: &str) -> String {
    let before = std::iter::once(' ').chain(text.chars());
    let curl = |(c, before): (char, char)| match (c, " \n[“".contains(before)) {
        ('"', true) => '“',
        ('"', false) => '”',
        ('\'', _) => '’',
        _ => c,
    };
    text.chars().zip(before).map(curl).collect()
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    for plain in [SMALL, Course::BUILT_IN] {
        let typeset = curled(plain).replace("1-3", "1–3").replace(" - ", "\u{a0}— ");
        let windows = typeset.replace('\n', "\r\n").replace("\ntask", "\nTask");
        let utf16 = |to_bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            format!("\u{feff}{windows}").encode_utf16().flat_map(to_bytes).collect()
        };
        let saved = [
            plain.replace("\"trap\"", "“trap”").replace("It's", "It’s").into_bytes(),
            plain.replace(".\"\n", ".”\n").into_bytes(),
            format!("\u{feff}{plain}").replace('\n', "\r").into_bytes(),
            format!("\u{feff}{windows}").into_bytes(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ];
        let meant = format!("{:?}", read(plain).unwrap());
        for bytes in saved {
            assert_eq!(format!("{:?}", read(bytes).unwrap()), meant);
        }
    }
}

/// A way to move, given the computer's last move.
type Habit = fn(&Position, Option<Move>, &mut Dice) -> Option<Move>;

/// The ways in which students move who do not know the rule, each with its name.
const HABITS: [(&str, Habit); 6] = [
    ("smallest", |position, _, _| position.moves().next()),
    ("one from the biggest", |position, _, _| {
        position.moves().min_by_key(|play| (play.amount, Reverse(position.heaps()[play.heap])))
    }),
    ("largest", |position, _, _| position.moves().max_by_key(|play| play.amount)),
    ("copied", |position, last, _| {
        let last = last?;
        let copies = position.moves().filter(|play| play.amount == last.amount);
        copies.max_by_key(|play| play.heap != last.heap)
    }),
    ("equal heaps", |position, _, _| {
        let left = |play: &Move| position.after(*play).heaps()[play.heap];
        position.moves().filter(|play| position.heaps().contains(&left(play))).max_by_key(left)
    }),
    ("random", |_, _, _| None),
];

/// Plays one game by a habit, and returns whether the student wins. Where the habit gives no move,
/// the student makes one at random.
fn wins(mut position: Position, side: Side, habit: Habit, dice: &mut Dice) -> bool {
    let mut mover = Side::First;
    let mut last = None;
    while !position.is_over() {
        last = if mover == side {
            habit(&position, last, dice).or_else(|| random_move(&position, dice))
        } else {
            choose_move(&position, dice)
        };
        position.apply(last.unwrap());
        mover = !mover;
    }
    position.mover_wins() == (mover == side)
}

fn random_move(position: &Position, dice: &mut Dice) -> Option<Move> {
    let moves: Vec<Move> = position.moves().collect();
    moves.choose(dice).copied()
}

/// Whether a student with this habit, who chooses these sides, passes within twenty games.
fn passes(check: &Check, sides: impl Iterator<Item = Side>, habit: Habit, dice: &mut Dice) -> bool {
    let mut run = CheckRun::new(check, dice);
    for side in sides.take(20) {
        if wins(run.next_start(check, dice), side, habit, dice) {
            run.record_win();
        } else {
            run = CheckRun::new(check, dice);
        }
        if run.to_go() == 0 {
            return true;
        }
    }
    false
}

#[test]
fn no_habit_passes_more_than_one_student_in_twenty_within_twenty_games() {
    let course = read(Course::BUILT_IN).unwrap();
    let mut dice = Dice::seed_from_u64(1);
    for (lesson, (name, habit)) in (1..=5).flat_map(|lesson| HABITS.map(|habit| (lesson, habit))) {
        // Each bit is one game's side: always first, always second, by turns, and at random.
        for pattern in [Some(0), Some(u32::MAX), Some(0x5555_5555), None] {
            let passed = (0..20).filter(|_| {
                let pattern = pattern.unwrap_or_else(|| dice.random());
                let sides = (0..).map(|game| Side::in_round((pattern >> game) as usize));
                passes(&course.plan(lesson).check, sides, habit, &mut dice)
            });
            assert!(passed.count() <= 1, "lesson {lesson}: {name}, sides {pattern:?}");
        }
    }
}

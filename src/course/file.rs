//! Reads a file of lessons, and names the line and the cause of any mistake in it.

use std::sync::Arc;

use rand::SeedableRng;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::de::DeTable;
use toml::{Spanned, Value};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::check::{Check, Starts};
use super::lessons::{Course, LessonPlan, Step, Task, fits_in_bundles};
use super::mark::Mark;
use super::traps::Traps;
use super::typography::{plain, repair_toml};
use crate::game::{Dice, MAX_HEAPS, Position, Setup, SetupError, Side};

/// The most characters in a lesson's title.
const MAX_TITLE: usize = 200;
/// The most characters in any other text.
const MAX_PROSE: usize = 10_000;
const MAX_CHECK_GAMES: usize = 9;
/// The most dots and opening brackets outside strings and comments. A step needs three, so this is
/// enough for 1 MiB of short steps.
const MAX_DOTS_AND_BRACKETS: usize = 70_000;
const NO_BUNDLES: &str = "Bundles need a game like nim, with 2 to 8 heaps of at most 31.";
const NO_TRAPS: &str = "Traps are asked for one heap of up to 40, or the last two of up to four heaps, \
                        each of 1 to 9. That cannot be done for xor.";

/// The whole file, as TOML gives it. A `Spanned` value knows where in the file it stands.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FileTable {
    #[serde(default)]
    lesson: Vec<Spanned<LessonTable>>,
}

/// One `[[lesson]]` of the file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LessonTable {
    title: Spanned<String>,
    idea: Spanned<String>,
    check: CheckTable,
    #[serde(default)]
    step: Vec<Spanned<StepTable>>,
}

/// One `[[lesson.step]]` of the file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StepTable {
    say: Option<Spanned<String>>,
    task: TaskName,
    game: Option<Spanned<String>>,
    reason: Option<Spanned<String>>,
    #[serde(default)]
    bundles: bool,
}

#[derive(Clone, Copy, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
enum TaskName {
    #[serde(alias = "Judge")]
    Judge,
    #[serde(alias = "Play")]
    Play,
    #[serde(alias = "Traps")]
    Traps,
    #[serde(alias = "Write")]
    Write,
}

/// A lesson's `check`. Every field but `games` is one value for all the games, or a list with one
/// for each.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CheckTable {
    games: Spanned<Vec<Spanned<String>>>,
    heaps: Spanned<Value>,
    smallest: Spanned<Value>,
    largest: Spanned<Value>,
    bundles: Option<Spanned<Value>>,
    say: Option<Spanned<Value>>,
}

/// Something wrong in the file.
struct Mistake {
    /// The byte of the file at which the mistake starts.
    start: usize,
    cause: String,
}

impl Mistake {
    /// Returns a mistake in this value of the file.
    fn at<T>(value: &Spanned<T>, cause: impl ToString) -> Self {
        Self { start: value.span().start, cause: cause.to_string() }
    }

    /// Returns the mistake that TOML has found. It adds advice to an error of syntax, as what TOML
    /// says means little to somebody who has never written it.
    fn unreadable(error: &toml::de::Error, text: &str) -> Self {
        // If the text parses as a plain table, its syntax is sound and a field is at fault.
        let advice = match DeTable::parse(text) {
            Ok(_) => "",
            Err(_) => ". Check the quotes, brackets and backslashes here and just above.",
        };
        Self {
            start: error.span().unwrap_or_default().start,
            cause: format!("{}{advice}", error.message()),
        }
    }

    /// Returns the message, with the number of the line. The cause may quote the file, so its
    /// control characters become spaces.
    fn describe(self, text: &str) -> String {
        let line = 1 + text.bytes().take(self.start).filter(|&byte| byte == b'\n').count();
        format!("line {line}: {}", plain(&self.cause).replace(char::is_control, " "))
    }
}

impl Course {
    /// Reads the text of a file of lessons. The error names the line and the cause.
    pub fn read(text: &str) -> Result<Self, String> {
        // These two characters are Word's own line and page breaks.
        let mut text = text.replace(['\x0b', '\x0c'], " ");
        // Repairing has to guess, so it is only tried on a file that cannot be read as it is.
        let mut file = parse(&text);
        if file.is_err() {
            text = repair_toml(&text);
            file = parse(&text);
        }
        file.and_then(read_course).map_err(|mistake| mistake.describe(&text))
    }
}

/// Parses the TOML, unless that would take too much memory.
///
/// Outside a string or a comment, each dot or opening bracket can make a table. That takes a
/// kilobyte, and all are made before any key is looked at, so they are counted first.
fn parse(text: &str) -> Result<FileTable, Mistake> {
    use TokenKind::{Dot, LeftCurlyBracket, LeftSquareBracket};
    let mut openers = Source::new(text)
        .lex()
        .filter(|token| matches!(token.kind(), Dot | LeftSquareBracket | LeftCurlyBracket));
    if let Some(extra) = openers.nth(MAX_DOTS_AND_BRACKETS) {
        let cause = "This has far more dotted keys, tables and lists than lessons need. Check \
                     that it is the right file.";
        return Err(Mistake { start: extra.span().start(), cause: cause.into() });
    }
    toml::from_str(text).map_err(|error| Mistake::unreadable(&error, text))
}

fn read_course(FileTable { lesson: lessons }: FileTable) -> Result<Course, Mistake> {
    let limits = format!("A file holds 1 to {} lessons", Mark::MAX_LESSONS);
    if lessons.is_empty() {
        let cause = format!("{limits}, and this has none. Each starts with [[lesson]].");
        return Err(Mistake { start: 0, cause });
    }
    if let Some(extra) = lessons.get(Mark::MAX_LESSONS) {
        return Err(Mistake::at(extra, format!("{limits}, and this one is too many.")));
    }
    let plans = lessons.iter().map(|lesson| read_lesson(lesson.get_ref()));
    Ok(Course { plans: plans.collect::<Result<_, _>>()? })
}

fn read_lesson(table: &LessonTable) -> Result<LessonPlan, Mistake> {
    Ok(LessonPlan {
        title: read_prose(&table.title, MAX_TITLE)?.replace('\n', " ").into(),
        idea: read_prose(&table.idea, MAX_PROSE)?,
        check: read_check(&table.check)?,
        steps: table.step.iter().map(read_step).collect::<Result<_, _>>()?,
    })
}

/// Returns a text in plain characters. It refuses one that is damaged, could disturb a terminal, or
/// has more than `limit` characters.
fn read_prose(text: &Spanned<String>, limit: usize) -> Result<Arc<str>, Mistake> {
    let prose = plain(text.get_ref());
    let cause = if prose.contains(|c: char| c.is_control() && c != '\n') {
        "This text has a control character, which could disturb a terminal.".into()
    } else if prose.contains(char::REPLACEMENT_CHARACTER) {
        "This text has a damaged letter. Type it again, and save the file as UTF-8.".into()
    } else if prose.chars().count() > limit {
        format!("This text is too long: the limit is {limit} characters.")
    } else {
        return Ok(prose.into());
    };
    Err(Mistake::at(text, cause))
}

/// Reads a text that may be absent, as [`read_prose`] does.
fn read_optional_prose(text: &Option<Spanned<String>>) -> Result<Option<Arc<str>>, Mistake> {
    text.as_ref().map(|text| read_prose(text, MAX_PROSE)).transpose()
}

/// Reads a game's notation, such as `stones 5 take 1-3`.
fn read_setup(game: &Spanned<String>) -> Result<Setup, Mistake> {
    plain(game.get_ref()).parse().map_err(|error: SetupError| bad_game(game, error))
}

/// Returns a mistake that quotes the game before its cause.
fn bad_game(game: &Spanned<String>, cause: impl ToString) -> Mistake {
    Mistake::at(game, format!("\"{}\": {}", game.get_ref(), cause.to_string()))
}

fn read_step(table: &Spanned<StepTable>) -> Result<Step, Mistake> {
    let StepTable { say, task, game, reason, bundles } = table.get_ref();
    let say = read_optional_prose(say)?.unwrap_or_default();
    let task = match game {
        Some(game) => read_task_with_game(*task, game, *bundles)?,
        None if *task == TaskName::Write => Task::Write,
        None => return Err(missing_field(table, "game")),
    };
    let reason = match read_optional_prose(reason)? {
        Some(reason) => reason,
        None if matches!(task, Task::Write) => Arc::default(),
        None => return Err(missing_field(table, "reason")),
    };
    Ok(Step { say, task, reason, shows_bundles: *bundles })
}

/// Returns the mistake of a step that lacks a field, in the words that TOML would use.
fn missing_field(step: &Spanned<StepTable>, field: &str) -> Mistake {
    Mistake::at(step, format!("missing field `{field}`"))
}

/// Reads the task of a step that has a game, and refuses a game that does not suit the task.
fn read_task_with_game(
    name: TaskName,
    game: &Spanned<String>,
    shows_bundles: bool,
) -> Result<Task, Mistake> {
    let setup = read_setup(game)?;
    let position = setup.start(&mut Dice::seed_from_u64(0));
    let position = position.into_playable().map_err(|error| bad_game(game, error))?;
    if shows_bundles && !fits_in_bundles(&position) {
        return Err(bad_game(game, NO_BUNDLES));
    }

    match name {
        TaskName::Judge => Ok(Task::Judge(setup, position)),
        TaskName::Play => {
            let student_goes_first = setup.side == Side::First;
            if position.mover_wins() != student_goes_first {
                let cause = format!(
                    "This practice game cannot be won against the perfect computer. Change its \
                     numbers, or {} the word second.",
                    if student_goes_first { "add" } else { "remove" }
                );
                return Err(bad_game(game, cause));
            }
            Ok(Task::Play(position, setup.side))
        }
        TaskName::Traps => match Traps::up_to(position) {
            Some(traps) => Ok(Task::Traps(traps)),
            None => Err(bad_game(game, NO_TRAPS)),
        },
        TaskName::Write => Err(bad_game(game, "A step to write in has no game. Remove this line.")),
    }
}

fn read_check(table: &CheckTable) -> Result<Check, Mistake> {
    let count = table.games.get_ref().len();
    if !(2..=MAX_CHECK_GAMES).contains(&count) {
        let cause = format!(
            "A check needs 2 to {MAX_CHECK_GAMES} games, so that both sides have to be chosen."
        );
        return Err(Mistake::at(&table.games, cause));
    }
    let games = (0..count).map(|index| read_starts(table, index));
    Ok(Check { games: games.collect::<Result<_, _>>()? })
}

impl CheckTable {
    /// Returns a field's value for the game of this index: its item of a list, or else the one
    /// value that all the games share.
    fn for_game<T: DeserializeOwned>(
        &self,
        index: usize,
        given: &Spanned<Value>,
    ) -> Result<T, Mistake> {
        let value = match given.get_ref() {
            Value::Array(list) if list.len() == self.games.get_ref().len() => &list[index],
            Value::Array(_) => {
                return Err(Mistake::at(given, "A list needs one value for each game."));
            }
            value => value,
        };
        value
            .clone()
            .try_into()
            .map_err(|error: toml::de::Error| Mistake::at(given, error.message()))
    }
}

/// Reads the starts of the check's game of this index. It refuses a range that has a start that
/// cannot be played, or in which one side wins no start.
fn read_starts(check: &CheckTable, index: usize) -> Result<Starts, Mistake> {
    let heaps = check.for_game(index, &check.heaps)?;
    let smallest = check.for_game(index, &check.smallest)?;
    let largest = check.for_game(index, &check.largest)?;
    let bundles = match &check.bundles {
        Some(given) => check.for_game(index, given)?,
        None => false,
    };
    if !(1..=MAX_HEAPS).contains(&heaps) {
        let cause = format!("The check's heaps must be from 1 to {MAX_HEAPS}.");
        return Err(Mistake::at(&check.heaps, cause));
    }
    if !(1..=largest).contains(&smallest) {
        let cause = "The check's smallest must be from 1 to its largest.";
        return Err(Mistake::at(&check.smallest, cause));
    }

    let game = &check.games.get_ref()[index];
    let setup = read_setup(game)?;
    for size in [smallest, largest] {
        let start = within_limits(setup.at(&vec![size; heaps])).map_err(|error| {
            bad_game(game, format!("The check can draw a start that cannot be played. {error}"))
        })?;
        if bundles && !fits_in_bundles(&start) {
            return Err(bad_game(game, NO_BUNDLES));
        }
    }

    let mut starts = Starts::new(setup, heaps, smallest..=largest).map_err(|side| {
        let side = if side == Side::First { "first" } else { "second" };
        let cause = format!(
            "The check needs both choices of side, but draws no start that is won by going \
             {side}. Change heaps, smallest or largest."
        );
        bad_game(game, cause)
    })?;
    starts.shows_bundles = bundles;
    if let Some(given) = &check.say {
        let text = Spanned::new(given.span(), check.for_game(index, given)?);
        starts.say = Some(read_prose(&text, MAX_PROSE)?);
    }
    Ok(starts)
}

/// Returns the start, if it can be played and is within its game's limits. The notation knows those
/// limits, so the start is written down and read back.
fn within_limits(start: Position) -> Result<Position, SetupError> {
    start.notation().parse::<Setup>()?;
    start.into_playable()
}

//! What a teacher is told.

use unicode_width::UnicodeWidthStr;

use super::layout::padded;
use super::phrase::{Client, joined, of_things, time, unaccented};
use crate::course::Mark;
use crate::game::{Numbers, Position, Verb};
use crate::language::spans::{Spans, advice, in_terminal, spans};
use crate::lobby::{
    Activity, Answer, Asked, ClassRow, Name, Need, Prompt, StepFigures, StudentScreen, Written,
};
use crate::message::TeacherEvent;

/// What the class list says that a student is doing once they have left.
pub const GONE: &str = "gone";

/// The headings of the class list's columns.
const CLASS_HEADINGS: [&str; CLASS_COLUMNS] =
    ["Name", "Student", "Login", "Section", "Doing", "For", "Needs help"];
const CLASS_COLUMNS: usize = 7;

/// Returns the words for something that only a teacher is told.
pub fn render(event: &TeacherEvent, client: Client) -> Spans {
    match event {
        TeacherEvent::Recognised => spans![
            "You are a teacher now. ",
            advice("class"),
            " to see who needs help. ",
            "You can also use watch NAME, coach off, bar NAME, kick NAME, and arena start GAME \
             for TIME.",
        ],
        TeacherEvent::Class(rows) => class(rows, client).into(),
        TeacherEvent::Steps(steps) if steps.is_empty() => "Nobody has answered a step yet.".into(),
        TeacherEvent::Steps(steps) => joined(steps.iter().map(step_figures), "\n").into(),
        TeacherEvent::Written(all) if all.is_empty() => "Nobody has written a rule yet.".into(),
        TeacherEvent::Written(all) => {
            let lines = joined(all.iter().map(written_rule), "\n");
            format!(
                "{lines}\nType class show and some of these numbers to put them on the projector."
            )
            .into()
        }
        TeacherEvent::Shown(count) => format!("Answers on the projector: {count}.").into(),
        TeacherEvent::Coach(true) => "The coach is on for everybody.".into(),
        TeacherEvent::Coach(false) => "The coach is off for all but teachers.".into(),
        TeacherEvent::Kicked(who, barred) => {
            let mut text = format!("{} is out, with no score.", unaccented(who));
            if !barred.is_empty() {
                let names = joined(barred.iter().map(Name::as_str), ", ");
                text += &format!(" Names barred until a restart: {names}.");
            }
            text.into()
        }
        // The Class tab may be on the projector, so it does not repeat the name.
        TeacherEvent::Barred(_, new) if matches!(client, Client::Page) => {
            format!("That name is barred until a restart. Whoever had it is now {new}.").into()
        }
        TeacherEvent::Barred(old, new) => {
            let old = old.as_str();
            format!("{old} is barred until a restart. Whoever had it is now {new}.").into()
        }
        TeacherEvent::Watched(screen) => watching(screen, client).into(),
        TeacherEvent::Prompted(Prompt { prose, asked: question }) => match prose {
            Some(prose) => format!("{prose}\n{}", asked(*question)).into(),
            None => asked(*question).into(),
        },
        TeacherEvent::Answered(answer) => last_answer(answer, Client::Terminal).into(),
        TeacherEvent::StudentLeft(name) => format!("{} has left.", client.spell(name)).into(),
        TeacherEvent::ArenaStarted { title, length } => {
            format!("The arena has started: {title}, for {}.", time(*length)).into()
        }
        TeacherEvent::ArenaStopped { has_cancelled_games: false } => spans![
            "The time is up, and pairings under way will be played to the end.",
            in_terminal(" Type arena stop again to cancel them."),
        ],
        TeacherEvent::ArenaStopped { has_cancelled_games: true } => {
            "The games under way are cancelled.".into()
        }
    }
}

/// Writes a student's own rule, with the number by which a teacher can show it.
fn written_rule(Written { number, lesson, text, is_shown }: &Written) -> String {
    let shown = if *is_shown { ", shown" } else { "" };
    format!("{number}. Lesson {lesson}{shown}: {text}")
}

/// Says whom the teacher is watching, and what that student is doing.
fn watching(screen: &StudentScreen, client: Client) -> String {
    let mut who = client.spell(&screen.name);
    if let Some(student) = &screen.student {
        let real_name = unaccented(&student.name);
        let login = unaccented(&student.login);
        if real_name.is_empty() {
            who += &format!(" ({login})");
        } else {
            who += &format!(" ({real_name}; {login})");
        }
    }
    format!("You are watching {who}: {}.", activity(screen.activity, None))
}

/// Draws the class list, with a line for each student. Each column is as wide as its cells need.
fn class(rows: &[ClassRow], client: Client) -> String {
    if rows.is_empty() {
        return "No student is online.".into();
    }
    let mut table = vec![CLASS_HEADINGS.map(String::from)];
    table.extend(rows.iter().map(|row| class_cells(row, client)));

    let mut widths = [0; CLASS_COLUMNS];
    for row in &table {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.width().max(*width);
        }
    }

    let mut lines = Vec::new();
    for row in &table {
        let cells = row.iter().zip(widths).map(|(cell, width)| padded(cell, width));
        lines.push(joined(cells, "  ").trim_end().to_owned());
    }
    lines.join("\n")
}

/// Returns a student's cells of the class list, in the order of [`CLASS_HEADINGS`].
fn class_cells(row: &ClassRow, client: Client) -> [String; CLASS_COLUMNS] {
    let student = row.student.as_ref();
    [
        client.spell(&row.name),
        student.map_or("guest".into(), |student| unaccented(&student.name)),
        student.map(|student| unaccented(&student.login)).unwrap_or_default(),
        student.map(|student| unaccented(&student.sections.join(", "))).unwrap_or_default(),
        doing(row, client),
        time(row.time),
        row.need.as_ref().map(need).unwrap_or_default(),
    ]
}

/// Says how many got one step of a lesson wrong, and gives the commonest wrong answer.
fn step_figures(StepFigures { at, answered, wrong, commonest }: &StepFigures) -> String {
    let lesson = at.lesson;
    let step = at.step + 1;
    let figures = format!("Lesson {lesson}, step {step}: {wrong} of {answered} wrong.");
    let Some((answer, count)) = commonest else { return figures };
    let said = wrong_answer(answer, Client::Terminal);
    format!(
        "{figures} The commonest, by {count}: {said}.
  To put it on your board: class board {lesson} {step}"
    )
}

/// Says what a wrong answer claimed or played, such as "4 sticks is a trap".
pub fn wrong_answer(answer: &Answer, client: Client) -> String {
    let position = answer.position();
    let goal = position.goal();
    let place = match position.called() {
        Some(0) => format!("the start of the game to {goal}"),
        Some(called) => format!("{called} in the game to {goal}"),
        None => brief_position(position),
    };
    match answer {
        // A yes claims that the mover can win, while listing a position claims that it is a trap.
        Answer::YesOrNo(_, false) | Answer::Listed(_, true) => format!("{place} is a trap"),
        Answer::YesOrNo(_, true) | Answer::Listed(_, false) => format!("{place} is no trap"),
        Answer::Move(position, play) => {
            format!("{}, at {place}", client.name_move(position, *play))
        }
    }
}

/// Says what a student of the class list is doing, and whether they are away or a bot.
pub fn doing(row: &ClassRow, client: Client) -> String {
    let Some(current) = row.activity else { return GONE.into() };
    let opponent = row.opponent.as_ref().map(|name| client.spell(name));
    let doing = activity(current, opponent);
    if row.is_away {
        format!("away ({doing})")
    } else if row.is_bot {
        format!("{doing} (bot)")
    } else {
        doing
    }
}

/// Tells a teacher what the student whom they watch is being asked.
pub fn asked(question: Asked) -> &'static str {
    match question {
        Asked::CanYouWin => "They are asked whether they can force a win.",
        Asked::GoFirst => "They are asked whether they want to go first.",
        Asked::Move => "They are asked for a move.",
        Asked::Traps => "They are asked which are traps.",
        Asked::Write => "They are asked for the rule in their own words.",
    }
}

/// Tells a teacher what the student whom they watch has answered, and whether that was right.
pub fn last_answer(answer: &Answer, client: Client) -> String {
    let given = match answer {
        Answer::YesOrNo(_, true) => "yes".into(),
        Answer::YesOrNo(_, false) => "no".into(),
        Answer::Move(position, play) => client.name_move(position, *play),
        Answer::Listed(_, true) => "a trap".into(),
        Answer::Listed(_, false) => "no trap".into(),
    };
    let verdict = if answer.is_right() { "right" } else { "wrong" };
    format!("Last answer: {given}, at {}. That was {verdict}.", brief_position(answer.position()))
}

/// Names an activity in a few words, with the opponent if it is at a table or in the arena.
fn activity(activity: Activity, opponent: Option<String>) -> String {
    let against = opponent.map(|name| format!(" against {name}")).unwrap_or_default();
    match activity {
        Activity::Nothing => "between games".into(),
        Activity::Playing(game) => format!("playing {}", game.name),
        Activity::Lesson { number, step: Some(step) } => format!("lesson {number}, step {step}"),
        Activity::Lesson { number, step: None } => format!("lesson {number}, check"),
        Activity::Exam(game) => format!("exam {}", game.name),
        Activity::Practising => "practice".into(),
        Activity::Together(game) => format!("two at one screen, {}", game.name),
        Activity::Hosting => "hosting a table".into(),
        Activity::AtTable => format!("at a table{against}"),
        Activity::Watching => "watching".into(),
        Activity::Arena => format!("arena{against}"),
    }
}

/// Says in a few words why a student needs help.
pub fn need(need: &Need) -> String {
    match need {
        Need::Failed { mark: Mark::Exam(game), times, missed } => {
            let at =
                missed.as_ref().map(|position| format!(", last at {}", brief_position(position)));
            format!("failed exam {game} {times} times{}", at.unwrap_or_default())
        }
        Need::Failed { mark: Mark::Lesson(lesson), times, .. } => {
            format!("lost the check {times} times in lesson {lesson}")
        }
        Need::Failed { mark, times, .. } => format!("failed {mark} {times} times"),
        Need::Program(fault) => format!("program check: {}, {} times", fault.name, fault.times),
        Need::Misread { lines } => format!("{lines} lines in a row not understood"),
        Need::Slow => "a long time on one step".into(),
    }
}

/// Names a position in a few words, such as `7 sticks`, `9 sticks, max 4` or `3 4 5`.
fn brief_position(position: &Position) -> String {
    let max = position.fibonacci_limit().map(|max| format!(", max {max}")).unwrap_or_default();
    match (position.verb(), position.heaps()) {
        (Verb::Take, [heap]) => of_things(heap, position) + &max,
        (_, heaps) => Numbers::spaces(heaps).to_string(),
    }
}

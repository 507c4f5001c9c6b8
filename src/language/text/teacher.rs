//! What a teacher is told.

use unicode_width::UnicodeWidthStr;

use super::layout::padded;
use super::phrase::{Client, joined, of_things, plain, time};
use crate::course::Mark;
use crate::game::{Numbers, Position, Verb};
use crate::language::spans::{Spans, advice, in_terminal, spans};
use crate::lobby::{Activity, Answer, Asked, ClassRow, Name, Need, Prompt, StepFigures, Written};
use crate::message::TeacherEvent;

pub const GONE: &str = "gone";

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
        TeacherEvent::Steps(steps) => joined(steps.iter().map(step), "\n").into(),
        TeacherEvent::Written(all) if all.is_empty() => "Nobody has written a rule yet.".into(),
        TeacherEvent::Written(all) => {
            let line = |Written { number, lesson, text, is_shown }: &Written| {
                format!(
                    "{number}. Lesson {lesson}{}: {text}",
                    if *is_shown { ", shown" } else { "" }
                )
            };
            let lines = joined(all.iter().map(line), "\n");
            format!(
                "{lines}\nType class show and some of these numbers to put them on the projector."
            )
            .into()
        }
        TeacherEvent::Shown(count) => format!("Answers on the projector: {count}.").into(),
        TeacherEvent::Coach(true) => "The coach is on for everybody.".into(),
        TeacherEvent::Coach(false) => "The coach is off for all but teachers.".into(),
        TeacherEvent::Kicked(who, barred) => {
            let names = joined(barred.iter().map(Name::as_str), ", ");
            let barred =
                (!barred.is_empty()).then(|| format!(" Names barred until a restart: {names}."));
            format!("{} is out, with no score.{}", plain(who), barred.unwrap_or_default()).into()
        }
        // The Class tab may be on the projector, so it does not repeat the name.
        TeacherEvent::Barred(_, new) if matches!(client, Client::Page) => {
            format!("That name is barred until a restart. Whoever had it is now {new}.").into()
        }
        TeacherEvent::Barred(old, new) => {
            let old = old.as_str();
            format!("{old} is barred until a restart. Whoever had it is now {new}.").into()
        }
        TeacherEvent::Watched(screen) => {
            let student = screen.student.as_ref().map(|student| match plain(&student.name) {
                name if name.is_empty() => format!(" ({})", plain(&student.login)),
                name => format!(" ({name}; {})", plain(&student.login)),
            });
            let (name, doing) = (client.spell(&screen.name), activity(screen.activity, None));
            format!("You are watching {name}{}: {doing}.", student.unwrap_or_default()).into()
        }
        TeacherEvent::Prompted(Prompt { prose, asked }) => {
            let lines = prose.as_deref().map(String::from).into_iter();
            joined(lines.chain([question(*asked).into()]), "\n").into()
        }
        TeacherEvent::Answered(answer) => last_answer(answer, Client::Terminal).into(),
        TeacherEvent::StudentLeft(name) => format!("{} has left.", client.spell(name)).into(),
        TeacherEvent::ArenaStarted { title, length } => {
            format!("The arena has started: {title}, for {}.", time(*length)).into()
        }
        TeacherEvent::ArenaStopped { has_cancelled_games: false } => spans![
            "The time is up, and pairings under way will be played to the end.",
            in_terminal(" Type arena stop again to cancel them."),
        ],
        TeacherEvent::ArenaStopped { .. } => "The games under way are cancelled.".into(),
    }
}

/// A line for each student, as wide as their name needs.
fn class(rows: &[ClassRow], client: Client) -> String {
    if rows.is_empty() {
        return "No student is online.".into();
    }
    let cells = |row: &ClassRow| {
        let [real_name, login, section] = match &row.student {
            Some(student) => {
                [&student.name, &*student.login, &student.sections.join(", ")].map(plain)
            }
            None => ["guest", "", ""].map(String::from),
        };
        let help = row.need.as_ref().map(need).unwrap_or_default();
        [
            client.spell(&row.name),
            real_name,
            login,
            section,
            doing(row, client),
            time(row.time),
            help,
        ]
    };
    let heading =
        ["Name", "Student", "Login", "Section", "Doing", "For", "Needs help"].map(String::from);
    let table: Vec<_> = [heading].into_iter().chain(rows.iter().map(cells)).collect();
    let widths: [usize; 7] = std::array::from_fn(|column| {
        table.iter().map(|row| row[column].width()).max().unwrap_or(0)
    });
    let line = |row: &[String; 7]| {
        let cells = row.iter().zip(widths).map(|(cell, width)| padded(cell, width));
        joined(cells, "  ").trim_end().to_owned()
    };
    joined(table.iter().map(line), "\n")
}

fn step(StepFigures { at, answered, wrong, commonest }: &StepFigures) -> String {
    let figures =
        format!("Lesson {}, step {}: {wrong} of {answered} wrong.", at.lesson, at.step + 1);
    let Some((answer, count)) = commonest else { return figures };
    let (said, lesson, step) = (wrong_answer(answer, Client::Terminal), at.lesson, at.step + 1);
    format!(
        "{figures} The commonest, by {count}: {said}.
  To put it on your board: class board {lesson} {step}"
    )
}

pub fn wrong_answer(answer: &Answer, client: Client) -> String {
    let (position, goal) = (answer.position(), answer.position().goal());
    let place = match position.called() {
        Some(0) => format!("the start of the game to {goal}"),
        Some(called) => format!("{called} in the game to {goal}"),
        None => place(position),
    };
    match answer {
        Answer::YesOrNo(_, false) | Answer::Listed(_, true) => format!("{place} is a trap"),
        Answer::YesOrNo(_, true) | Answer::Listed(_, false) => format!("{place} is no trap"),
        Answer::Move(position, play) => format!("{}, at {place}", client.name(position, *play)),
    }
}

pub fn doing(row: &ClassRow, client: Client) -> String {
    let opponent = row.opponent.as_ref().map(|name| client.spell(name));
    let Some(doing) = row.activity.map(|doing| activity(doing, opponent)) else {
        return GONE.into();
    };
    match (row.is_away, row.is_bot) {
        (true, _) => format!("away ({doing})"),
        (false, true) => format!("{doing} (bot)"),
        (false, false) => doing,
    }
}

pub fn question(asked: Asked) -> &'static str {
    match asked {
        Asked::CanYouWin => "They are asked whether they can force a win.",
        Asked::GoFirst => "They are asked whether they want to go first.",
        Asked::Move => "They are asked for a move.",
        Asked::Traps => "They are asked which are traps.",
        Asked::Write => "They are asked for the rule in their own words.",
    }
}

pub fn last_answer(answer: &Answer, client: Client) -> String {
    let (position, given) = match answer {
        Answer::YesOrNo(position, yes) => (position, if *yes { "yes" } else { "no" }.into()),
        Answer::Move(position, play) => (position, client.name(position, *play)),
        Answer::Listed(position, is_listed) => {
            (position, if *is_listed { "a trap" } else { "no trap" }.into())
        }
    };
    let verdict = if answer.is_right() { "right" } else { "wrong" };
    format!("Last answer: {given}, at {}. That was {verdict}.", place(position))
}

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

pub fn need(need: &Need) -> String {
    match need {
        Need::Failed { mark: Mark::Exam(game), times, missed } => {
            let at = missed.as_ref().map(|position| format!(", last at {}", place(position)));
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

fn place(position: &Position) -> String {
    let max = position.max().map(|max| format!(", max {max}")).unwrap_or_default();
    match (position.verb(), position.heaps()) {
        (Verb::Take, [heap]) => of_things(heap, position) + &max,
        (_, heaps) => Numbers::spaces(heaps).to_string(),
    }
}

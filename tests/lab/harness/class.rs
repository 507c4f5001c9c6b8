use std::path::Path;

use super::{Player, run_in};

pub const CANVAS_EXPORT: &str = include_str!("../../data/canvas-export.csv");

/// The codes in what `roster` wrote.
pub fn codes(slips: &str) -> Vec<String> {
    slips.lines().skip(1).map(|line| line.rsplit(',').next().unwrap().to_owned()).collect()
}

pub async fn enrol(folder: &Path, roster: &str) -> Vec<String> {
    let ran = run_in(folder, &["roster", "-"], roster).await;
    assert_eq!(ran.status, Some(0), "{ran:?}");
    codes(&ran.stdout)
}

/// A bare list of that many logins, from `s0` up.
pub fn class_of(size: usize) -> String {
    (0..size).map(|student| format!("s{student}\n")).collect()
}

/// Each student's login and marks.
pub async fn marks(folder: &Path) -> Vec<String> {
    let csv = run_in(folder, &["results", "--csv"], "").await.stdout;
    let fields =
        |line: &str| line.rsplit(',').skip(1).take(2).map(String::from).collect::<Vec<_>>();
    csv.lines().skip(1).map(fields).map(|fields| format!("{}: {}", fields[1], fields[0])).collect()
}

/// What gets a student who knows nothing through the steps of lesson 1. `play` is their move.
pub fn any_answer(reply: &[String], play: &'static str) -> &'static str {
    let answers = [("How many", play), ("Which are traps", "3 6 9 12 15"), ("What do", "skip")];
    let answer = answers.iter().find(|(start, _)| reply.last().unwrap().starts_with(start));
    answer.map_or("y", |(_, answer)| answer)
}

/// Returns the size of the pile, if the reply draws one.
pub fn sticks_shown(reply: &[String]) -> Option<usize> {
    reply.iter().find_map(|line| line.strip_suffix(" left")?.rsplit(' ').next()?.parse().ok())
}

impl Player {
    /// As a bot, passes the exam of `classic` or `protons`, and returns the last reply.
    pub async fn pass_exam(&mut self, game: &str) -> Vec<String> {
        let mut reply = self.say(&format!("exam {game}")).await;
        while let Some(sticks) = reply.last().and_then(|line| line.strip_prefix("turn ")) {
            reply = self.say(&(sticks.parse::<u64>().unwrap() % 3).max(1).to_string()).await;
        }
        reply
    }

    /// As a person, passes lesson 1, and returns the last reply.
    pub async fn pass_lesson(&mut self) -> Vec<String> {
        let (mut reply, mut sticks) = (self.say("lesson 1").await, 0);
        while !reply.last().unwrap().starts_with("What next") {
            sticks = sticks_shown(&reply).unwrap_or(sticks);
            let is_judged =
                ["force a win", "go first"].iter().any(|it| reply.last().unwrap().contains(it));
            let answer = if is_judged && sticks % 3 == 0 {
                "n"
            } else {
                any_answer(&reply, ["1", "1", "2"][sticks % 3])
            };
            reply = self.say(answer).await;
        }
        reply
    }
}

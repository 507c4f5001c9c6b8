//! A class that opens, closes, reloads and logs in at random.

use std::collections::{BTreeMap, BTreeSet};

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use super::client::*;
use crate::harness::*;
use crate::teacher::{class, teacher};

const STUDENTS: usize = 5;

/// One student's browser, and the most that any tab of theirs was told they had done.
#[derive(Default)]
struct Student {
    tabs: Vec<Tab>,
    closed: Vec<Value>,
    steps: BTreeMap<u64, u64>,
    marks: BTreeSet<String>,
    /// While they are away, whether they had an opponent at the last look.
    facing: Option<bool>,
    has_come: bool,
}

#[derive(Debug, Default)]
struct Counts {
    takeovers: usize,
    away_in_game: usize,
    away_waiting: usize,
    marks: usize,
}

impl Student {
    async fn act(&mut self, site: &Site, number: usize, dice: &mut StdRng) {
        let chosen = dice.random_range(0..self.tabs.len().max(1));
        match (dice.random_range(0..20), self.tabs.len()) {
            (..6, 0) | (0, _) if let Some(token) = self.closed.pop() => {
                self.tabs.push(Tab::resume(site.web, &token).await);
            }
            (..12, 0) | (1, 1) => self.tabs.push(Tab::open(site.web, &[]).await),
            (_, 0) => {}
            (..5, _) => self.closed.push(self.tabs.remove(chosen).leave().await),
            (5, _) => {
                let token = self.tabs.remove(chosen).leave().await;
                self.tabs.push(Tab::resume(site.web, &token).await);
            }
            (6..11, _) => {
                let tab = &mut self.tabs[chosen];
                tab.command(["lesson 1", "lesson 1 continue"].choose(dice).unwrap()).await;
                for _ in 0..dice.random_range(0..8_u32).pow(2) {
                    if tab.status()["lesson"].is_object() {
                        tab.answer_rightly().await;
                    }
                }
            }
            _ => {
                let name = format!("name n{number}");
                let lines = [
                    "arena", "arena", "arena", "host", "join", "1", "y", "claim", "resign",
                    "lesson 2", "logout", &name,
                ];
                self.tabs[chosen].command(lines.choose(dice).unwrap()).await;
            }
        }
    }

    /// Every tab logs in, and none may then know less than any knew before.
    async fn check_work(&mut self, login: &str, counts: &mut Counts) {
        for tab in &mut self.tabs {
            let is_guest = tab.status()["login"].is_null();
            tab.command(if is_guest { login } else { "marks" }).await;
            counts.takeovers += usize::from(
                is_guest && tab.seen["notes"].to_string().contains("tab that you left"),
            );
            let marks: BTreeSet<String> =
                serde_json::from_value(tab.status()["saved"].clone()).unwrap();
            let steps: Vec<(u64, u64)> =
                serde_json::from_value(tab.status()["bookmarks"].clone()).unwrap();
            let steps = BTreeMap::from_iter(steps);
            assert!(marks.is_superset(&self.marks), "{marks:?}");
            for (lesson, step) in &self.steps {
                let is_passed = marks.contains(&format!("lesson{lesson}"));
                assert_eq!(steps.get(lesson) >= Some(step), !is_passed, "{steps:?}");
            }
            counts.marks += marks.len() - self.marks.len();
            (self.marks, self.steps, self.has_come) = (marks, steps, true);
        }
    }

    fn check_row(&mut self, rows: &[String], login: &str, counts: &mut Counts) {
        let own: Vec<_> = rows.iter().filter(|row| row.split(' ').nth(1) == Some(login)).collect();
        assert_eq!(own.len(), usize::from(self.has_come), "{rows:#?}");
        let Some(row) = own.first() else { return };
        let is_absent = row.contains(" away (") || row.contains(" gone ");
        assert_eq!(is_absent, self.tabs.is_empty(), "{rows:#?}");
        let has_opponent = row.contains("against");
        if let Some(had_opponent) = self.facing.filter(|_| is_absent) {
            assert!(had_opponent || !has_opponent, "paired while away: {rows:#?}");
            counts.away_in_game += usize::from(has_opponent);
            counts.away_waiting += usize::from(row.contains("(arena)") || row.contains("(hosting"));
        }
        self.facing = is_absent.then_some(has_opponent);
    }
}

#[tokio::test]
async fn a_student_is_one_row_is_never_paired_while_away_and_loses_no_work() {
    let (mut counts, _frozen) = (Counts::default(), Frozen::now());
    for seed in 0..2 {
        let (site, _folder, logins) = Site::with_class(&class_of(STUDENTS)).await;
        let (mut teacher, mut dice) = (teacher(site.line).await, StdRng::seed_from_u64(seed));
        let mut students: [Student; STUDENTS] = Default::default();
        teacher.say("arena start for 1h").await;
        for _ in 0..300 {
            let number = dice.random_range(0..STUDENTS);
            students[number].act(&site, number, &mut dice).await;
            students[number].check_work(&logins[number], &mut counts).await;
            advance(dice.random_range(0..3)).await;
            // A tab that is not read from answers no ping, and would be taken for lost.
            for tab in students.iter_mut().flat_map(|student| &mut student.tabs) {
                tab.command("").await;
            }
            let rows = class(&mut teacher).await;
            for (number, student) in students.iter_mut().enumerate() {
                student.check_row(&rows, &format!("s{number}"), &mut counts);
            }
        }
    }
    let Counts { takeovers, away_in_game, away_waiting, marks } = counts;
    assert!([takeovers, away_in_game, away_waiting, marks].iter().all(|&n| n >= 3), "{counts:?}");
}

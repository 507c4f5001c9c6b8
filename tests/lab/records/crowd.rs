//! Sessions, commands and the Course tab all at once, with new terms and restores among them.
//!
//! Each person has a name of their own. Some logins come back in every term, and so do all ids.
//! The seed chooses what happens in a round, and the machine chooses in which order.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use futures::future::{join_all, join3};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;
use tempfile::tempdir;

use super::dated_files;
use crate::harness::*;
use crate::staff::{Caller, add_staff, output};
use crate::web::client::Site;

const ROUNDS: usize = 25;
const CLASS_SIZE: usize = 4;

#[derive(Clone)]
struct Person {
    name: String,
    login: String,
    code: String,
}

impl Person {
    /// Each passes only one of the two exams, so a mark that strays has an even chance to show.
    fn exam(&self) -> &'static str {
        let sum: usize = self.name.bytes().map(usize::from).sum();
        ["classic", "protons"][sum % 2]
    }

    fn is_only_one_with_login(&self) -> bool {
        self.login.starts_with('t')
    }
}

/// A person's name, and a mark.
type Marks = BTreeSet<(String, String)>;

struct Course {
    folder: PathBuf,
    instructor: Caller,
    random: RefCell<StdRng>,
    /// Everybody with each code that they were ever given, the latest last.
    people: RefCell<Vec<Person>>,
    backups: RefCell<Vec<String>>,
    terms: Cell<usize>,
    /// The marks that were earned or awarded, and those of them that nimlab said were saved.
    earned: RefCell<Marks>,
    acknowledged: RefCell<Marks>,
}

impl Course {
    fn roll(&self, sides: usize) -> usize {
        self.random.borrow_mut().random_range(0..sides)
    }

    /// Mostly somebody with a recent code, and sometimes anybody.
    fn somebody(&self) -> Person {
        let people = self.people.borrow();
        let from = if self.roll(4) == 0 { 0 } else { people.len() - CLASS_SIZE };
        people[from..].choose(&mut self.random.borrow_mut()).unwrap().clone()
    }

    fn note_mark(&self, name: &str, mark: &str, is_acknowledged: bool) {
        self.earned.borrow_mut().insert((name.into(), mark.into()));
        if is_acknowledged {
            self.acknowledged.borrow_mut().insert((name.into(), mark.into()));
        }
    }

    fn note_codes(&self, csv: &str) {
        for line in csv.lines().skip(1) {
            let [name, login, code] = line.split(',').collect::<Vec<_>>()[..] else { panic!() };
            let person = Person { name: name.into(), login: login.into(), code: code.into() };
            self.people.borrow_mut().push(person);
        }
    }

    /// Runs a command, which may be refused only for what the others have done meanwhile.
    async fn run(&self, args: &[&str], input: &str) -> Option<Ran> {
        let ran = run_in(&self.folder, args, input).await;
        let causes = ["no student has the login", "changed the class at the same moment"];
        let is_refused = causes.iter().any(|cause| ran.stderr.contains(cause));
        assert_eq!(ran.status, Some(is_refused.into()), "{args:?}: {ran:?}");
        (!is_refused).then_some(ran)
    }

    async fn enrol_next_term(&self) {
        let term = self.terms.replace(self.terms.get() + 1);
        let mut roster = String::from("name,login\n");
        for seat in 0..CLASS_SIZE {
            let prefix = if seat < 2 { "s".into() } else { format!("t{term}s") };
            roster += &format!("Term{term} Seat{seat},{prefix}{seat}\n");
        }
        self.note_codes(&output_of(self.run(&["roster", "-"], &roster).await));
    }

    /// Starts a new term, or restores a backup, or makes one. Only one does these, or a roster
    /// could follow a restore and rename its students.
    async fn change_the_database(&self) {
        let backup = format!("backup-{}.db", self.backups.borrow().len());
        match self.roll(9) {
            0 => {
                self.run(&["new-term"], "").await;
                self.enrol_next_term().await;
            }
            1 => {
                self.instructor.call("new-term", json!(null), b"").await;
                self.enrol_next_term().await;
            }
            2 | 3 => {
                let latest = self.backups.borrow().last().unwrap().clone();
                self.run(&["restore", &latest], "").await;
            }
            4 | 5 => {
                self.run(&["backup", &backup], "").await;
                self.backups.borrow_mut().push(backup);
            }
            6 | 7 => {
                let file = self.instructor.call("backup", json!(null), b"").await.file;
                fs::write(self.folder.join(&backup), file).unwrap();
                self.backups.borrow_mut().push(backup);
            }
            _ => {}
        }
    }

    async fn act_as_staff(&self) {
        let person = self.somebody();
        let mark = format!("lesson{}", 1 + self.roll(9));
        match self.roll(8) {
            0 => {
                let reset = self.run(&["roster", "--reset", &person.login], "").await;
                self.note_codes(&output_of(reset));
            }
            1 => drop(self.run(&["roster", "--remove", &person.login], "").await),
            2..=4 if person.is_only_one_with_login() => {
                let award = json!({"login": person.login, "mark": mark});
                if self.instructor.post("award", award, b"").await.status == 200 {
                    self.note_mark(&person.name, &mark, true);
                }
            }
            _ => {
                let Some(ran) = self.run(&["award", &person.login, &mark], "").await else {
                    return;
                };
                let name = ran.stderr.rsplit('(').next().unwrap().split(')').next().unwrap();
                self.note_mark(name, &mark, true);
            }
        }
    }

    /// Somebody sits down at a terminal, perhaps without logging the last person out. Whoever is
    /// logged in then passes an exam.
    async fn use_terminal(&self, terminal: &mut Player, user: &mut Option<Person>) {
        if self.roll(2) == 0 {
            terminal.say("logout").await;
            terminal.say("logout").await;
            *user = None;
        }
        let person = self.somebody();
        let reply = terminal.say(&format!("login {}", person.code)).await;
        if reply.iter().any(|line| line.contains("You are logged in as")) {
            *user = Some(person);
        } else if reply.last().unwrap() == "bye limit" {
            *terminal = Player::bot(terminal.socket.get_ref().peer_addr().unwrap()).await;
            *user = None;
        }
        let Some(user) = user else { return };
        let mark = format!("exam:{}", user.exam());
        let reply = terminal.pass_exam(user.exam()).await;
        self.note_mark(&user.name, &mark, reply.contains(&format!("saved {mark}")));
    }
}

fn output_of(ran: Option<Ran>) -> String {
    ran.map(|ran| ran.stdout).unwrap_or_default()
}

/// Every mark in a database, with those of students who were removed.
fn stored_marks(file: &Path) -> Marks {
    let database = rusqlite::Connection::open(file).unwrap();
    let query =
        "SELECT student.name, mark.name FROM mark JOIN student ON student.id = mark.student";
    let mut query = database.prepare(query).unwrap();
    query.query_map([], |row| row.try_into()).unwrap().map(Result::unwrap).collect()
}

#[tokio::test]
async fn every_acknowledged_mark_is_with_the_student_who_earned_it_and_with_nobody_else() {
    let classes = [(); 3].map(|()| tempdir().unwrap());
    for (seed, class) in (0..).zip(&classes) {
        let folder = class.path();
        let login = add_staff(folder, &["Ida", "--instructor"]).await;
        let database = folder.join("nimlab.db");
        let site = Site::with(&["--db", database.to_str().unwrap(), "--max-rate", "0"]).await;
        let course = Course {
            folder: folder.into(),
            instructor: Caller::open(site.web, &[&login]).await,
            random: StdRng::seed_from_u64(seed).into(),
            people: RefCell::default(),
            backups: vec!["first.db".into()].into(),
            terms: Cell::new(0),
            earned: RefCell::default(),
            acknowledged: RefCell::default(),
        };
        course.enrol_next_term().await;
        output(folder, &["backup", "first.db"]).await;
        let mut terminals = Vec::new();
        for _ in 0..3 {
            terminals.push((Player::bot(site.line).await, None));
        }

        for _ in 0..ROUNDS {
            let students =
                terminals.iter_mut().map(|(terminal, user)| course.use_terminal(terminal, user));
            let staff = [course.act_as_staff(), course.act_as_staff()];
            join3(join_all(students), join_all(staff), course.change_the_database()).await;
        }
        for (terminal, _) in &mut terminals {
            terminal.say("quit").await;
        }

        // What a new term or a restore has replaced is in a dated file.
        output(folder, &["backup", "nimlab-last.db"]).await;
        let stored: Marks =
            dated_files(folder).iter().flat_map(|file| stored_marks(file)).collect();
        let (earned, acknowledged) = (course.earned.take(), course.acknowledged.take());
        let lost: Vec<_> = acknowledged.difference(&stored).collect();
        let strayed: Vec<_> = stored.difference(&earned).collect();
        assert!(lost.is_empty() && strayed.is_empty(), "seed {seed}: {lost:?} and {strayed:?}");
        assert!(acknowledged.len() >= 5 && dated_files(folder).len() >= 3, "{acknowledged:?}");
    }
}

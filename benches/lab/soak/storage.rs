//! Faults while the database is written, and a student who would have it written for ever.

use std::path::Path;
use std::time::Duration;
use std::{fs, thread};

use tempfile::{TempDir, tempdir};

use crate::client::Client;
use crate::scale::timed;
use crate::server::{MB, Server};
use crate::staff::{Instructor, MENUS, enrol, nimlab, output, roster, status};

const KILLS: u32 = 200;

/// `trial` does the work anew, kills it after the delay if there is one, checks what is left, and
/// returns how long the work took and whether the kill left a journal. The kills are spread over
/// the time that one whole run takes.
fn kill_during(what: &str, trial: impl Fn(Option<Duration>) -> (Duration, bool)) {
    let (time, _) = trial(None);
    let inside = (0..KILLS).filter(|&kill| trial(Some(time * kill / KILLS)).1).count();
    println!("{KILLS} kills of {what}, {inside} of them inside its transaction: all opened whole");
    assert!(inside > 0);
}

fn kill_command(folder: &Path, args: &[&str], delay: Option<Duration>) -> (Duration, bool) {
    let time = timed(|| {
        let mut child = nimlab(folder, args).spawn().unwrap();
        if let Some(delay) = delay {
            thread::sleep(delay);
            child.kill().unwrap();
        }
        child.wait().unwrap();
    });
    (time, has_journal(folder))
}

fn has_journal(folder: &Path) -> bool {
    folder.join("nimlab.db-journal").exists()
}

fn with_database(bytes: &[u8]) -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("nimlab.db"), bytes).unwrap();
    folder
}

/// Returns the name of the file that `new-term` or `restore` has put aside, if it got that far.
fn dated_copy(folder: &Path) -> Option<String> {
    let names = folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    names.map(|name| name.into_string().unwrap()).find(|name| name.starts_with("nimlab-"))
}

/// The rows of the report, once SQLite has found nothing wrong with the file.
fn students(folder: &Path, file: &str) -> Vec<String> {
    let report = output(folder, &["results", "--csv", "--db", file]);
    let database = rusqlite::Connection::open(folder.join(file)).unwrap();
    let found = database.query_row("PRAGMA integrity_check", [], |row| row.get::<_, String>(0));
    assert_eq!(found.unwrap(), "ok");
    report.lines().skip(1).map(String::from).collect()
}

pub fn kill_during_upgrade() {
    let formats: [&[u8]; 3] = [
        include_bytes!("../../../tests/data/format-1.db"),
        include_bytes!("../../../tests/data/format-2.db"),
        include_bytes!("../../../tests/data/format-3.db"),
    ];
    for (format, bytes) in (1..).zip(formats) {
        let whole = students(with_database(bytes).path(), "nimlab.db");
        assert!(!whole.is_empty());
        kill_during(&format!("an upgrade from format {format}"), |delay| {
            let folder = with_database(bytes);
            let killed = kill_command(folder.path(), &["results", "--csv"], delay);
            assert_eq!(students(folder.path(), "nimlab.db"), whole);
            killed
        });
    }
}

/// The class is whole in the database, or in a dated copy, or in both. The staff always stay.
pub fn kill_during_new_term() {
    let class = tempdir().unwrap();
    enrol(class.path(), 1000);
    output(class.path(), &["award", "s1", "demo"]);
    output(class.path(), &["staff", "add", "tam"]);
    let whole = students(class.path(), "nimlab.db");
    let bytes = fs::read(class.path().join("nimlab.db")).unwrap();
    kill_during("new-term", |delay| {
        let folder = with_database(&bytes);
        let folder = folder.path();
        let killed = kill_command(folder, &["new-term"], delay);
        let copy = dated_copy(folder);
        let left = students(folder, "nimlab.db");
        assert!(left == whole || (left.is_empty() && copy.is_some()));
        assert!(copy.is_none_or(|copy| students(folder, &copy) == whole));
        assert_eq!(output(folder, &["staff", "list"]), "name,role\ntam,ta\n");
        killed
    });
}

/// The database is as it was, or else it is the backup, and what it was is in a dated copy.
pub fn kill_during_restore() {
    let class = tempdir().unwrap();
    enrol(class.path(), 500);
    output(class.path(), &["backup", "backup.db"]);
    enrol(class.path(), 1000);
    let backup = class.path().join("backup.db");
    let restored = students(class.path(), "backup.db");
    let before = students(class.path(), "nimlab.db");
    let bytes = fs::read(class.path().join("nimlab.db")).unwrap();
    kill_during("a restore", |delay| {
        let folder = with_database(&bytes);
        let folder = folder.path();
        let killed = kill_command(folder, &["restore", backup.to_str().unwrap()], delay);
        let copy = dated_copy(folder);
        let left = students(folder, "nimlab.db");
        assert!(left == before || (left == restored && copy.is_some()));
        assert!(copy.is_none_or(|copy| students(folder, &copy) == before));
        killed
    });
}

/// All of a roster is enrolled or none of it, and all of it if the teacher was told so.
pub fn kill_during_upload() {
    let body = MENUS.to_owned() + &roster(1000);
    kill_during("an upload", |delay| {
        let mut server = Server::nimlab();
        enrol(server.folder.path(), 10);
        let mut upload = Instructor::new(&server).send("enrol", &body);
        let mut answer = None;
        let time = timed(|| {
            if let Some(delay) = delay {
                thread::sleep(delay);
                server.kill();
            }
            answer = status(&mut upload);
        });
        let killed = (time, has_journal(server.folder.path()));
        let enrolled = students(server.folder.path(), "nimlab.db").len();
        assert!(enrolled == 1000 || (enrolled == 10 && answer.is_none()), "{enrolled}");
        killed
    });
}

/// A student's bot fails one exam after another, and so do guests' bots that never come back.
pub fn endless_failures() {
    let server = Server::nimlab();
    let login = format!("login {}", enrol(server.folder.path(), 1)[0]);
    let fail = |bot: &mut Client, game: &str| {
        bot.say(&format!("exam {game}"));
        assert!(bot.say("0").contains("exam fail"));
    };
    let mut levels = Vec::new();
    for round in 0..10 {
        for guest in 0..5000 {
            let mut bot = Client::bot(server.addr);
            if guest % 2 == 0 {
                bot.say(&format!("name bot-{round}-{guest}"));
            }
            fail(&mut bot, "classic");
        }
        let mut student = Client::bot(server.addr);
        assert!(student.say(&login).contains("logged in"));
        let games = ["classic", "stones", "nim", "marienbad", "primes"];
        games.iter().cycle().take(5000).for_each(|game| fail(&mut student, game));
        let database = fs::metadata(server.folder.path().join("nimlab.db")).unwrap().len();
        levels.push((server.resident_bytes() / MB, database / 1000));
    }
    let (half, end) = (levels[4], levels[9]);
    println!(
        "after 50,000 failed exams: {:.1} MB, and a database of {} KB; after 100,000: {:.1} MB, {} KB",
        half.0, half.1, end.0, end.1
    );
    assert!(end.0 < half.0 + 1.0 && end.1 < half.1 + 20, "{levels:?}");
    let history = output(server.folder.path(), &["results", "--student", "s0"]);
    assert_eq!(history.matches("failed exam:").count(), 5 * 20);
}

//! An instructor's own lessons.

use encoding_rs::{WINDOWS_1251, WINDOWS_1252};
use tempfile::TempDir;

use crate::harness::*;

const FROM_WORD: &[u8] = include_bytes!("../data/fuzz/lessons/word");
/// The lessons of the first release, which instructors may have edited.
const RELEASED: &[u8] = include_bytes!("../data/fuzz/lessons/released");

fn folder_with(lessons: impl AsRef<[u8]>) -> TempDir {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("mine.toml"), lessons).unwrap();
    folder
}

async fn serving(folder: &TempDir) -> Binary {
    Binary::start(&["--lessons", folder.path().join("mine.toml").to_str().unwrap()]).await
}

#[tokio::test]
async fn the_printed_lessons_can_be_edited_and_served_and_earn_their_marks() {
    let printed = run(&["lessons"], "").await.stdout;
    let folder = folder_with(
        printed.clone()
            + &printed
                .replace("one heap", "sticks")
                .split("\n[[lesson]]")
                .take(2)
                .collect::<Vec<_>>()
                .join("\n[[lesson]]"),
    );
    let server = serving(&folder).await;
    let mut student = server.connect().await;
    student.say(&format!("login {}", enrol(server.folder.path(), "ann\n").await[0])).await;
    says(&student.say("lesson 6").await, "Lesson 6 of 6: sticks");
    says(&student.pass_lesson().await, "Saved: lesson1");
}

#[tokio::test]
async fn the_file_of_the_first_release_is_still_served() {
    let server = serving(&folder_with(RELEASED)).await;
    says(&server.connect().await.pass_lesson().await, "earned the mark lesson1");
}

#[tokio::test]
async fn a_file_from_word_is_played_with_plain_punctuation_and_its_own_letters() {
    let folder = folder_with(FROM_WORD);
    let played = run_in(folder.path(), &["play", "--lessons", "mine.toml"], "lesson\nn\n").await;
    for text in ["Lesson 1 of 1: Qui gagne ? --\n", "4 - c'est un \"piège\"... --\n", "山の石"]
    {
        assert!(played.stdout.contains(text), "no {text:?} in {played:#?}");
    }
    let questions = played.stdout.lines().filter(|line| line.trim_end().ends_with('?'));
    assert_eq!(questions.count(), 3, "{played:#?}");
}

#[tokio::test]
async fn a_slip_stops_the_start_with_the_file_the_line_and_the_cause() {
    let printed = run(&["lessons"], "").await.stdout;
    let line = 1 + printed.lines().position(|line| line == "game = \"classic 4\"").unwrap();
    let folder = folder_with(printed.replace("classic 4", "classic 9"));
    for start in [&["--port", "0"][..], &["play"]] {
        let ran = run_in(folder.path(), &[start, &["--lessons", "mine.toml"]].concat(), "").await;
        ran.refused(
            1,
            &format!("mine.toml: line {line}: \"classic 9\": This practice game cannot"),
        );
    }
    run(&["play", "--lessons", "gone.toml"], "").await.refused(1, "gone.toml: No such file");
    run(&["play", "--lessons", "/dev/zero"], "").await.refused(1, "too large");
    let document = folder_with("{\\rtf1 lessons}");
    run_in(document.path(), &["play", "--lessons", "mine.toml"], "").await.refused(1, "plain text");
}

#[tokio::test]
async fn a_file_that_is_not_unicode_is_refused() {
    let printed = run(&["lessons"], "").await.stdout;
    for (encoding, title) in [(WINDOWS_1252, "Le piège"), (WINDOWS_1251, "Одна куча камней")]
    {
        let folder = folder_with(encoding.encode(&printed.replace("one heap", title)).0);
        let played = run_in(folder.path(), &["play", "--lessons", "mine.toml"], "lesson\n").await;
        played.refused(1, "Save it as UTF-8");
    }
}

#[tokio::test]
async fn the_example_in_the_manual_is_real() {
    let manual = include_str!("../../docs/lessons.md");
    let block = |kind| manual.split_once(kind).unwrap().1.split_once("```").unwrap().0;
    let play = async |lessons: &str| {
        run_in(folder_with(lessons).path(), &["play", "--lessons", "mine.toml"], "lesson\n").await
    };
    let example = block("```toml\n");
    assert!(play(example).await.stdout.contains("Lesson 1 of 1: stones\n"));
    let slip = play(&example.replace("stones 10", "stones 8")).await;
    assert!(block("```console\n").ends_with(&slip.stderr) && slip.status == Some(1), "{slip:?}");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_file_of_nothing_but_tables_is_refused_in_little_memory() {
    let (dots, open, close) = (".a".repeat(70), "{a=".repeat(70), "}".repeat(70));
    let lines = [
        format!("KEY{dots} = 1\n"),
        format!("[KEY{dots}]\n"),
        format!("KEY = {open}1{close}\n"),
        format!("KEY = {}{}\n", "[".repeat(70), "]".repeat(70)),
        "KEY.a.a = 1\n".into(),
        "[[a]]\nb = 1\n".into(),
    ];
    for line in lines {
        let numbered = |number| line.replace("KEY", &format!("{number:x}"));
        let folder = folder_with(String::from_iter((0..900_000 / line.len()).map(numbered)));
        let play = nimlab(folder.path(), "ulimit -v 500000", &["play", "--lessons", "mine.toml"]);
        Ran::of(play, "").await.refused(1, "far more dotted keys, tables and lists");
    }
}

//! The teacher's key, the class list, watching and kicking.

use crate::harness::*;
use crate::marks::logged_in;

pub const KEY: &str = "correct horse battery";
pub const WITH_KEY: [&str; 2] = ["--teacher-key", KEY];

pub async fn teacher(addr: std::net::SocketAddr) -> Player {
    let mut teacher = Player::greeted(addr).await;
    says(&teacher.say(&format!("teacher {KEY}")).await, "You are a teacher");
    teacher
}

/// The rows of `class`, with single spaces.
pub async fn class(teacher: &mut Player) -> Vec<String> {
    let reply = teacher.say("class").await;
    let rows = reply[1..reply.len() - 1].iter();
    rows.map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

/// Reads replies up to the one that has the text, and returns them all.
pub async fn until(player: &mut Player, text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    while !lines.iter().any(|line: &String| line.contains(text)) {
        let reply = player.reply().await;
        assert!(!reply.is_empty(), "no {text:?} in {lines:#?}");
        lines.extend(reply);
    }
    lines
}

#[tokio::test]
async fn a_key_is_drawn_only_for_a_terminal_and_works_and_no_key_is_ever_logged() {
    let without_terminal = Binary::start(&[]).await.stop().await.stderr;
    assert!(!without_terminal.contains("#teacher="), "{without_terminal}");
    assert!(without_terminal.contains("staff add") && without_terminal.contains("--teacher-key"));

    let folder = tempfile::tempdir().unwrap();
    let mut command = std::process::Command::new("/bin/sh");
    command.args(["-c", "exec \"$0\" --port 0 >log", env!("CARGO_BIN_EXE_nimlab")]);
    command.current_dir(folder.path()).env_clear();
    let mut terminal = rexpect::session::spawn_command(command, Some(60_000)).unwrap();
    let mut notes: Vec<String> = Vec::new();
    while !notes.last().is_some_and(|note| note.contains("teacher")) {
        notes.push(terminal.read_line().unwrap());
    }
    let last_word = |note: &String| note.rsplit(' ').next().unwrap().to_owned();
    let (port, key) = (last_word(&notes[0]).parse().unwrap(), last_word(notes.last().unwrap()));
    says(&notes, &format!("/#teacher={key} "));

    let mut player = Player::greeted(([127, 0, 0, 1], port).into()).await;
    for line in [format!("name {key}"), format!("host for {}", key.to_uppercase())] {
        says(&player.say(&line).await, "reserved");
    }
    says(&player.say(&format!("teacher {key}")).await, "You are a teacher");
    terminal.send_control('c').unwrap();
    terminal.exp_eof().unwrap();
    let log = std::fs::read_to_string(folder.path().join("log")).unwrap();
    assert!(log.contains("connected") && !log.contains(&key), "{log}");

    let short = run(&["--teacher-key", "elevenchars"], "").await;
    short.refused(2, "12 to 200 characters");
    assert!(!short.stderr.contains("elevenchars"));
}

#[tokio::test]
async fn nobody_else_gets_a_teachers_commands_and_a_wrong_key_counts_as_a_wrong_code() {
    let server = Binary::start(&WITH_KEY).await;
    let code = enrol(server.folder.path(), CANVAS_EXPORT).await.remove(0);
    let mut student = logged_in(&server, &code).await;
    student.say("play nim").await;
    let mut other = server.bot().await;
    for line in ["class", "kick player-1", "arena start", "arena stop"] {
        assert_eq!(other.say(line).await, ["error denied Only a teacher can do that.", "ready"]);
    }
    says(&other.say("watch player-1").await, "error state That player has no table");
    other.say("login wrong").await;
    for ending in ["ready", "ready", "ready", "bye limit"] {
        let reply = other.say(&format!("teacher {}", KEY.to_uppercase())).await;
        assert!(reply[0].starts_with("error denied ") && reply[1] == ending, "{reply:?}");
    }

    let mut teacher = teacher(server.addr).await;
    teacher.say("logout").await;
    says(&teacher.say("class").await, "Only a teacher");
}

#[tokio::test]
async fn whoever_needs_help_comes_first_with_the_reason() {
    let server = Binary::start(&WITH_KEY).await;
    let codes = enrol(server.folder.path(), CANVAS_EXPORT).await;
    let mut teacher = teacher(server.addr).await;
    let _fine = logged_in(&server, &codes[1]).await;
    let mut lost = server.connect().await;
    for tries in 1..=5 {
        let mut program = logged_in(&server, &codes[0]).await;
        for line in ["exam classic", "1", "1", "quit"] {
            program.say(line).await;
        }
        lost.say("wibble").await;
        let needs = class(&mut teacher)
            .await
            .into_iter()
            .filter(|row| row.contains("times") || row.contains("lines"));
        assert_eq!(needs.count(), usize::from(tries >= 3) + usize::from(tries >= 5));
    }
    let mut program = logged_in(&server, &codes[0]).await;
    let rows = class(&mut teacher).await;
    assert_eq!(rows.len(), 3);
    says(&rows[..1], "Sample, Zoe zsample Lab A between games (bot)");
    says(&rows[..1], "failed exam classic 5 times, last at 2 sticks");
    assert!(
        rows[1].starts_with("player-3 guest playing classic")
            && rows[1].ends_with("5 lines in a row not understood")
    );
    says(&rows[2..], "ROExample");

    program.pass_exam("classic").await;
    lost.say("7").await;
    assert!(
        class(&mut teacher)
            .await
            .iter()
            .all(|row| !row.contains("times") && !row.contains("lines"))
    );
}

#[tokio::test]
async fn a_long_time_on_one_step_and_a_check_lost_three_times_are_needs_too() {
    let lab = Lab::with(&WITH_KEY).await;
    let (mut teacher, mut student) = (teacher(lab.addr).await, lab.connect().await);
    let mut reply = student.say("lesson 1").await;
    pass(290).await;
    assert!(!class(&mut teacher).await[0].contains("long time"));
    pass(10).await;
    says(&class(&mut teacher).await, "lesson 1, step 1 5m");
    says(&class(&mut teacher).await, "a long time on one step");

    while !reply.last().unwrap().contains("go first") {
        reply = student.say(any_answer(&reply, "resign")).await;
    }
    pass(590).await;
    assert!(!class(&mut teacher).await[0].contains("long time"));
    pass(10).await;
    says(&class(&mut teacher).await, "a long time on one step");

    let mut checks = 0;
    while checks < 3 || !reply.last().unwrap().starts_with("Go on") {
        assert!(!class(&mut teacher).await[0].contains("lost"));
        let question = reply.last().unwrap();
        checks += usize::from(question.contains("go first"));
        reply = student.say(any_answer(&reply, "resign")).await;
    }
    says(&class(&mut teacher).await, "lost the check 3 times in lesson 1");
    pass(3600).await;
    assert_eq!(student.rest().await.len(), 1);
    says(&teacher.say("class").await, "No student is online");
}

#[tokio::test]
async fn a_teacher_follows_a_student_through_games_and_lessons() {
    let lab = Lab::with(&["--teacher-key", KEY, "--level", "perfect"]).await;
    let (mut teacher, mut student) = (teacher(lab.addr).await, lab.connect().await);
    for line in ["name ada", "7", "2"] {
        student.say(line).await;
    }
    teacher.say("watch ADA").await;
    let so_far = until(&mut teacher, "3 left").await;
    says(&so_far, "Round 0: 7 at start ada takes 2, so 5 remain");
    says(&teacher.say("1").await, "only watching");
    for (line, shown) in [
        ("undo", "Back to the start of round 0"),
        ("1", "Round 1: 6 at start computer takes 1"),
        ("resign", "The computer wins!"),
        ("lesson 2", "lesson 2, step 1"),
        ("n", "lesson 2, step 2"),
        ("exam nim", "exam nim"),
        ("quit", "ada has left"),
    ] {
        student.say(line).await;
        until(&mut teacher, shown).await;
    }
    says(&teacher.say("watch ada").await, "Nobody online");
    says(&self::teacher(lab.addr).await.say("watch player-1").await, "That is a teacher");
}

#[tokio::test]
async fn a_kick_closes_the_session_and_bars_the_name() {
    let mut server = Binary::start(&WITH_KEY).await;
    let (mut teacher, mut bot, mut opponent) =
        (teacher(server.addr).await, server.bot().await, server.bot().await);
    bot.say("name Rude").await;
    bot.say("host").await;
    opponent.say("join").await;
    bot.reply().await;
    says(&teacher.say("kick rude").await, "barred");
    assert_eq!(bot.rest().await, ["end loss left", "bye limit"]);
    assert_eq!(opponent.reply().await, ["end win left", "ready"]);
    says(&opponent.say("name RUDE").await, "barred");
    says(&teacher.say("kick player-1").await, "That is a teacher");
    says(&teacher.say("kick nobody").await, "Nobody online");
    assert_eq!(server.stop().await.events("disconnected")[0]["reason"], "kicked");
}

#[tokio::test]
async fn tries_stay_with_whoever_made_them_until_a_kick() {
    let lab = Lab::with(&WITH_KEY).await;
    let (mut teacher, mut guest, mut other) =
        (teacher(lab.addr).await, lab.bot().await, lab.bot().await);
    for player in [&mut teacher, &mut guest] {
        for line in ["exam classic", "resign"].repeat(3) {
            player.say(line).await;
        }
    }
    for line in ["name zed", "name kim", "quit"] {
        guest.say(line).await;
    }
    other.say("name kim").await;
    other.say("name lee").await;
    let rows = class(&mut teacher).await;
    assert!(
        rows.len() == 2 && rows[0].starts_with("kim guest gone") && !rows[1].contains("failed"),
        "{rows:?}"
    );
    says(&teacher.say("kick kim").await, "barred");
    // A guest with no name cannot be known again, so their tries go when they do.
    let mut unnamed = lab.bot().await;
    for line in ["exam nim", "exam nim", "exam nim", "quit"] {
        unnamed.say(line).await;
    }
    assert_eq!(class(&mut teacher).await.len(), 1);
}

#[tokio::test]
async fn the_time_on_a_step_starts_again_with_each_step_and_with_nothing_else() {
    let lab = Lab::with(&WITH_KEY).await;
    let (mut teacher, mut student) = (teacher(lab.addr).await, lab.connect().await);
    student.say("lesson 1").await;
    for line in ["y", "wibble"] {
        pass(120).await;
        student.say(line).await;
    }
    says(&class(&mut teacher).await, "lesson 1, step 2 2m");
}

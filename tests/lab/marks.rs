//! Logging in, and marks that are never lost.

use std::fs;

use futures::StreamExt;
use futures::future::join_all;
use futures::stream::FuturesUnordered;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt};

use crate::accounts::lock;
use crate::bots::STARTERS;
use crate::harness::*;

const PASSED: &str = "exam pass 170 170";

pub async fn logged_in(server: &Binary, code: &str) -> Player {
    let mut bot = server.bot().await;
    says(&bot.say(&format!("login {code}")).await, "logged in");
    bot
}

#[tokio::test]
async fn a_guest_is_warned_and_a_late_login_saves_what_they_earned() {
    let server = Binary::start(&[]).await;
    let mut student = server.connect().await;
    assert!(!student.say("lesson").await.concat().contains("guest"));
    says(&student.say("login KMP47-XHT92-WDF38").await, "no roster");

    let codes = enrol(server.folder.path(), "ada\n").await;
    for command in ["exam nim", "lesson"] {
        says(&student.say(command).await, "not saved until you type login");
    }
    let passed = student.pass_lesson().await.concat();
    assert!(!passed.contains("Saved") && passed.contains("not saved until"));
    says(&student.say("marks").await, "not on record: lesson1");
    assert_eq!(marks(server.folder.path()).await, ["ada: "]);

    let sloppy = codes[0].to_lowercase().replace('-', "");
    assert_eq!(
        student.say(&format!("LOGIN {sloppy}")).await[..2],
        ["You are logged in as ada now.", "Saved: lesson1"]
    );
    says(&student.say(&format!("login {sloppy}")).await, "already");

    let mut next_week = server.connect().await;
    assert_eq!(next_week.say(&format!("login {sloppy}")).await[1..], [STICKS]);
    assert_eq!(
        next_week.say("marks").await,
        ["Your marks on record: lesson1", "You are logged in as ada.", STICKS]
    );
    assert_eq!(next_week.say("lesson").await[0], "Lesson 2 of 5: two heaps");
}

#[tokio::test]
async fn only_a_bare_exam_earns_a_mark_and_failing_later_keeps_it() {
    let server = Binary::start(&[]).await;
    let mut bot = logged_in(&server, &enrol(server.folder.path(), "ada\n").await[0]).await;
    assert_eq!(bot.pass_exam("classic take 1-2").await, [PASSED, "ready"]);
    for _ in 0..2 {
        assert_eq!(bot.pass_exam("classic").await, [PASSED, "saved exam:classic", "ready"]);
    }
    bot.say("exam classic").await;
    bot.say("0").await;
    assert_eq!(marks(server.folder.path()).await, ["ada: exam:classic"]);
}

#[tokio::test]
async fn five_wrong_codes_close_the_connection() {
    let server = Binary::start(&[]).await;
    enrol(server.folder.path(), "ada\n").await;
    let mut bot = server.bot().await;
    for ending in ["ready", "ready", "ready", "ready", "bye limit"] {
        let reply = bot.say("login ' OR 1=1 --").await;
        assert!(reply[0].starts_with("error denied ") && reply[1] == ending, "{reply:?}");
    }
    assert!(bot.rest().await.is_empty());
}

#[tokio::test]
async fn a_code_is_never_stored_logged_or_echoed_and_classmates_see_no_login() {
    let mut server = Binary::start(&[]).await;
    let code = enrol(server.folder.path(), CANVAS_EXPORT).await.remove(0);
    let (mut student, mut classmate) = (server.connect().await, server.connect().await);
    let mut seen = Vec::new();
    for command in
        ["", "name ", "play ", "help ", "join ", "host for ", "logni ", "login", "login "]
    {
        seen.extend(student.say(&format!("{command}{code}")).await);
    }
    says(&seen, "Type login, a space");
    student.say("host").await;
    let mut shown = [classmate.say("who").await, classmate.say("join").await].concat();
    student.reply().await;
    student.say("1").await;
    shown.extend(classmate.reply().await);
    assert!(!shown.concat().to_lowercase().contains("sample"));

    let stopped = server.stop().await;
    let database = fs::read(server.folder.path().join("nimlab.db")).unwrap();
    let all = format!(
        "{seen:?}{shown:?}{:?}{}{}",
        stopped.log,
        stopped.stderr,
        String::from_utf8_lossy(&database)
    );
    assert!(code.split('-').all(|group| !all.to_uppercase().contains(group)));
}

#[tokio::test]
#[ignore = "needs Java and Python"]
async fn both_starter_bots_log_in_and_save_the_mark() {
    let server = Binary::start(&[]).await;
    let codes = enrol(server.folder.path(), "java\npython3\n").await;
    for (starter, code) in STARTERS.iter().zip(codes) {
        require_program(starter.language);
        assert_eq!(starter.solved(&server, "login wrong").await.status, Some(1));
        assert!(
            starter
                .solved(&server, &format!("login {code}"))
                .await
                .stdout
                .ends_with("Saved: exam:classic\n")
        );
        assert!(
            marks(server.folder.path())
                .await
                .contains(&format!("{}: exam:classic", starter.language))
        );
    }
}

#[tokio::test]
async fn three_hundred_log_in_at_once_beside_an_import() {
    let server = Binary::start(&[]).await;
    let folder = server.folder.path();
    let codes = enrol(folder, &class_of(300)).await;
    let larger = class_of(1000);
    let (_, late) = tokio::join!(
        join_all(codes.iter().map(|code| logged_in(&server, code))),
        enrol(folder, &larger)
    );
    logged_in(&server, &late[699]).await;
}

#[tokio::test]
async fn every_acknowledged_mark_survives_sigkill() {
    for kill_after in [1, 10, 30] {
        let mut server = Binary::start(&[]).await;
        let codes = enrol(server.folder.path(), &class_of(60)).await;
        let mut bots = join_all(codes.iter().map(|_| server.bot())).await;
        join_all(bots.iter_mut().map(|bot| bot.pass_exam("classic"))).await;

        // Each login now writes a mark. Keep several under way, and kill the server among them.
        let log_in = async |(student, mut bot): (usize, Player)| {
            let _ = bot.socket.write_all(format!("login {}\n", codes[student]).as_bytes()).await;
            let mut lines = bot.socket.lines();
            while lines.next_line().await.ok()?? != "saved exam:classic" {}
            Some(student)
        };
        let mut logins = bots.into_iter().enumerate().map(log_in);
        let mut under_way: FuturesUnordered<_> = logins.by_ref().take(8).collect();
        let mut acknowledged = Vec::new();
        while let Some(student) = soon(under_way.next()).await {
            acknowledged.extend(student);
            under_way.extend(logins.next());
            if student.is_some() && acknowledged.len() == kill_after {
                server.signal("KILL").await;
            }
        }
        assert_eq!(server.exit().await.status, None);
        let stored = marks(server.folder.path()).await;
        assert!(
            acknowledged.iter().all(|&student| stored[student].ends_with("exam:classic")),
            "{stored:?}"
        );
    }
}

/// The mark is refused with that cause while play goes on, and is saved once `mend` has run.
async fn fails_and_recovers(
    server: &mut Binary,
    mut bot: Player,
    cause: &str,
    mend: impl FnOnce(&Binary),
) {
    let play = async { server.connect().await.play_classic(50).await };
    let (reply, game) = tokio::join!(bot.pass_exam("classic"), play);
    assert!(
        reply[1].starts_with("error storage Not saved") && reply[1].contains(cause),
        "{reply:?}"
    );
    assert_eq!(reply[2..], ["ready"]);
    says(&game, AGAIN);
    says(&bot.say("marks").await, "not on record: exam:classic");

    mend(server);
    assert_eq!(bot.say("marks").await[0], "saved exam:classic");
    assert_eq!(marks(server.folder.path()).await, ["ada: exam:classic"]);
    drop(bot);
    assert!(!server.stop().await.events("database_failed").is_empty());
}

#[tokio::test]
async fn a_locked_database_is_named_and_marks_tries_again() {
    let mut server = Binary::start(&[]).await;
    let code = enrol(server.folder.path(), "ada\n").await.remove(0);
    let bot = logged_in(&server, &code).await;
    let other = lock(&server);
    says(
        &server.bot().await.say(&format!("login {code}")).await,
        "error storage Not logged in: the database is locked",
    );
    fails_and_recovers(&mut server, bot, "locked", |_| drop(other)).await;
}

#[tokio::test]
async fn a_read_only_database_is_named_and_marks_tries_again() {
    // Permissions do not stop root, but SQLite will only read a file whose write version it does
    // not know.
    let set_write_version = |server: &Binary, version| {
        let path = server.folder.path().join("nimlab.db");
        let mut bytes = fs::read(&path).unwrap();
        bytes[18] = version;
        fs::write(path, bytes).unwrap();
    };
    let mut server = Binary::start(&[]).await;
    let code = enrol(server.folder.path(), "ada\n").await.remove(0);
    set_write_version(&server, 3);
    run_in(server.folder.path(), &["roster", "-"], "bo\n").await.refused(1, "writable");
    let bot = logged_in(&server, &code).await;
    fails_and_recovers(&mut server, bot, "read-only", |server| set_write_version(server, 1)).await;
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_full_disk_is_named_and_marks_tries_again() {
    let mut server = Binary::unread("trap '' XFSZ; ulimit -Sf 0", &[]).await;
    let bot = logged_in(&server, &enrol(server.folder.path(), "ada\n").await[0]).await;
    let make_room = |server: &Binary| {
        let (_, hard) = rlimit::Resource::FSIZE.get().unwrap();
        rlimit::prlimit(server.pid() as i32, rlimit::Resource::FSIZE, Some((hard, hard)), None)
            .unwrap();
    };
    fails_and_recovers(&mut server, bot, "full", make_room).await;
}

#[tokio::test]
async fn leaving_tries_an_unsaved_mark_once_more() {
    let server = Binary::start(&[]).await;
    let mut bot = logged_in(&server, &enrol(server.folder.path(), "ada\n").await[0]).await;
    let [path, aside] = ["nimlab.db", "aside"].map(|file| server.folder.path().join(file));
    fs::rename(&path, &aside).unwrap();
    says(&bot.pass_exam("classic").await, "error storage");
    fs::rename(&aside, &path).unwrap();
    assert_eq!(bot.say("quit").await, ["saved exam:classic", "bye quit"]);
    assert_eq!(marks(server.folder.path()).await, ["ada: exam:classic"]);
}

#[tokio::test]
async fn a_session_outlives_a_new_login() {
    let server = Binary::start(&[]).await;
    let (folder, export) =
        (server.folder.path(), |login| format!("Student,ID,SIS Login ID\nA,1,{login}\n"));
    let mut bot = logged_in(&server, &enrol(folder, &export("ada")).await[0]).await;
    enrol(folder, &export("ada2")).await;
    says(&bot.pass_exam("classic").await, "saved");
    says(&bot.say("marks").await, "logged in as ada2");
    assert_eq!(marks(folder).await, ["ada2: exam:classic"]);
}

#[tokio::test]
async fn the_server_keeps_trying_a_mark_under_its_code_and_names_it_if_it_must_exit() {
    let mut server = Binary::start(&[]).await;
    let folder = server.folder.path().to_owned();
    let codes = enrol(&folder, "ada\nvoid\nlate\n").await;
    let mut bots = join_all(codes.iter().map(|code| logged_in(&server, code))).await;
    let mut late = bots.pop().unwrap();
    let locker = lock(&server);
    join_all(bots.into_iter().map(async |mut bot| drop(bot.pass_exam("classic").await))).await;
    locker
        .execute_batch("UPDATE student SET code_hash = zeroblob(32) WHERE id = 2; COMMIT")
        .unwrap();
    soon(async { while marks(&folder).await[0] != "ada: exam:classic" {} }).await;

    let again = lock(&server);
    says(&late.pass_exam("protons").await, "locked");
    let stopped = server.stop().await;
    let named: Vec<_> = stopped.stderr.lines().filter(|line| line.contains("not saved")).collect();
    assert_eq!(named, ["nimlab: not saved, so award it by hand: late exam:protons"]);
    assert!(stopped.stderr.contains("no longer works: void exam:classic\n"), "{}", stopped.stderr);
    drop(again);
    assert_eq!(marks(&folder).await, ["ada: exam:classic", "void: ", "late: "]);
}

#[tokio::test]
async fn the_log_has_every_mark_and_a_few_warnings_for_many_wrong_codes() {
    let mut server = Binary::start(&[]).await;
    enrol(server.folder.path(), "ada\n").await;
    server.bot().await.pass_exam("classic").await;
    for _ in 0..15 {
        let mut guesser = server.bot().await;
        for line in ["login wrong", "teacher wrong"].repeat(2) {
            guesser.say(line).await;
        }
    }
    let stopped = server.stop().await;
    let [mark] = stopped.events("mark")[..] else { panic!("{:?}", stopped.log) };
    assert!(mark["session"] == 1 && mark["mark"] == "exam:classic", "{mark}");
    let warnings = stopped.events("many_wrong_codes");
    assert_eq!(Vec::from_iter(warnings.iter().map(|warning| &warning["count"])), [5, 50]);
}

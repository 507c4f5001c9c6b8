//! Marks land on the student who earned them.

use std::fs;

use futures::future::join_all;

use crate::harness::*;
use crate::marks::logged_in;
use crate::staff::{add_staff, history, output};

pub fn lock(server: &Binary) -> rusqlite::Connection {
    let other = rusqlite::Connection::open(server.folder.path().join("nimlab.db")).unwrap();
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    other
}

#[tokio::test]
async fn the_next_student_at_a_lab_pc_is_told_who_is_in_and_can_log_them_out() {
    let server = Binary::start(&[]).await;
    let codes = enrol(server.folder.path(), "ann\nbo\n").await;
    let mut pc = logged_in(&server, &codes[0]).await;
    pc.pass_exam("classic").await;
    pc.say("play nim").await;
    let refusal = pc.say(&format!("login {}", codes[1])).await;
    assert!(refusal[0].starts_with("error state ann is already") && refusal[0].contains("logout"));

    let reply = pc.say("logout").await;
    assert_eq!([&reply[0], &reply[2]], ["end loss resigned", "ready"]);
    says(&pc.say("marks").await, "no marks yet");
    says(&pc.say("logout").await, "Nobody is logged in");
    pc.say(&format!("login {}", codes[1])).await;
    pc.pass_exam("protons").await;
    assert_eq!(marks(server.folder.path()).await, ["ann: exam:classic", "bo: exam:protons"]);
}

#[tokio::test]
async fn logout_saves_first_and_gives_marks_up_only_when_asked_twice() {
    let server = Binary::start(&[]).await;
    let code = enrol(server.folder.path(), "ann\n").await.remove(0);
    let [path, aside] = ["nimlab.db", "aside"].map(|file| server.folder.path().join(file));
    let (mut waits, mut insists) =
        (logged_in(&server, &code).await, logged_in(&server, &code).await);
    fs::rename(&path, &aside).unwrap();
    for (bot, game) in [(&mut waits, "classic"), (&mut insists, "protons")] {
        bot.pass_exam(game).await;
        says(&bot.say("logout").await, "logout again");
    }
    says(&insists.say("logout").await, "logged out");
    fs::rename(&aside, &path).unwrap();
    assert_eq!(waits.say("logout").await[0], "saved exam:classic");
    assert_eq!(marks(server.folder.path()).await, ["ann: exam:classic"]);
}

#[tokio::test]
async fn a_namesake_in_a_new_database_gets_nothing() {
    let server = Binary::start(&[]).await;
    let folder = server.folder.path();
    let mut bot = logged_in(&server, &enrol(folder, "asmith\n").await[0]).await;
    fs::remove_file(folder.join("nimlab.db")).unwrap();
    let namesake = enrol(folder, "asmith\n").await.remove(0);
    says(&bot.pass_exam("classic").await, "error storage Not saved: your code no longer works");
    says(&bot.say(&format!("login {namesake}")).await, "error state");
    bot.say("quit").await;
    assert_eq!(marks(folder).await, ["asmith: "]);
}

#[tokio::test]
async fn what_is_earned_after_a_reset_or_a_removal_is_saved_only_by_her_own_login() {
    for option in ["--reset", "--remove"] {
        let server = Binary::start(&[]).await;
        let folder = server.folder.path();
        let old = enrol(folder, "ann\nbo\n").await;
        let staff = add_staff(folder, &["Tam"]).await;
        let mut bot = logged_in(&server, &old[0]).await;
        let mut person = server.connect().await;
        person.say(&format!("login {}", old[0])).await;
        bot.pass_exam("classic").await;

        let mut new = codes(&output(folder, &["roster", option, "ann"]).await);
        says(&[person.line().await.unwrap()], "your login is over");
        says(&bot.pass_exam("protons").await, "error storage");
        for other in [format!("login {}", old[1]), staff] {
            says(&bot.say(&other).await, "error state This session is still ann's");
        }
        says(&bot.say("marks").await, "The login of ann is over");
        new.extend(enrol(folder, "ann").await);
        assert_eq!(marks(folder).await, ["ann: exam:classic", "bo: "]);
        assert_eq!(history(folder, "bo").await, ["command line enrolled them"]);

        assert_eq!(
            bot.say(&format!("login {}", new[0])).await[1..],
            ["saved exam:protons", "ready"]
        );
        assert_eq!(marks(folder).await, ["ann: exam:classic exam:protons", "bo: "]);
    }
}

#[tokio::test]
async fn her_login_elsewhere_saves_it_too_unless_that_session_has_logged_out() {
    let server = Binary::start(&[]).await;
    let folder = server.folder.path();
    let old = enrol(folder, "ann\nbo\n").await;
    let mut person = server.connect().await;
    person.say(&format!("login {}", old[0])).await;
    let mut bot = logged_in(&server, &old[0]).await;
    let new = codes(&output(folder, &["roster", "--reset", "ann"]).await);
    person.line().await;
    says(&person.pass_lesson().await, "Not saved: your code no longer works");
    bot.pass_exam("classic").await;
    says(&bot.say("logout").await, "again to give them up");
    bot.say("logout").await;
    assert_eq!(bot.say(&format!("login {}", old[1])).await[1..], ["ready"]);

    says(&server.bot().await.say(&format!("login {}", new[0])).await, "saved lesson1");
    assert_eq!(person.line().await.unwrap(), "Saved: lesson1");
    assert_eq!(marks(folder).await, ["ann: lesson1", "bo: "]);
}

#[tokio::test]
async fn what_staff_have_passed_goes_to_nobody_when_they_are_removed() {
    let server = Binary::start(&[]).await;
    let folder = server.folder.path();
    let code = enrol(folder, "ann").await.remove(0);
    let mut bot = server.bot().await;
    bot.say(&add_staff(folder, &["Tam"]).await).await;
    bot.pass_exam("classic").await;
    output(folder, &["staff", "remove", "Tam"]).await;
    says(&bot.say(&format!("login {code}")).await, "logged in as ann");
    assert_eq!(marks(folder).await, ["ann: "]);
}

#[tokio::test]
async fn a_student_is_told_when_a_mark_that_had_to_wait_is_saved() {
    let server = Binary::start(&[]).await;
    let folder = server.folder.path();
    let login = format!("login {}", enrol(folder, "ann").await[0]);
    let mut person = server.connect().await;
    person.pass_lesson().await;
    // With this lock the server can still read, and so log her in.
    let other = rusqlite::Connection::open(folder.join("nimlab.db")).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    says(&person.say(&login).await, "Not saved: the database is locked");
    drop(other);
    assert_eq!(person.line().await.unwrap(), "Saved: lesson1");
}

#[tokio::test]
async fn a_locked_database_holds_up_no_guest_and_no_goodbye() {
    let mut server = Binary::start(&[]).await;
    let codes = enrol(server.folder.path(), &class_of(6)).await;
    let mut students = join_all(codes.iter().map(|code| logged_in(&server, code))).await;
    let (mut guest, _lock) = (server.connect().await, lock(&server));
    for student in &mut students {
        student.write("marks\nmarks\nmarks\n").await;
        // The guest's answer comes while the student's request still waits for the lock.
        says(&guest.say("lesson").await, "You are a guest");
        assert!(student.socket.get_ref().try_read(&mut [0]).is_err());
    }
    server.signal("TERM").await;
    for student in &mut students {
        assert_eq!(student.rest().await.last().unwrap(), "bye shutdown");
    }
    assert_eq!(server.exit().await.status, Some(0));
}

#[tokio::test]
async fn a_lesson_goes_on_where_it_was_left_and_a_number_starts_it_over() {
    let mut first = Binary::start(&[]).await;
    let login = format!("login {}", enrol(first.folder.path(), "ann\n").await[0]);
    let mut student = first.connect().await;
    student.say(&login).await;
    let opening = student.say("lesson 2").await;
    let next_step = student.say("n").await;
    first.signal("KILL").await;
    first.exit().await;

    let second =
        Binary::start(&["--db", first.folder.path().join("nimlab.db").to_str().unwrap()]).await;
    let mut student = second.connect().await;
    student.say("lesson 2").await;
    student.say(&login).await;
    let board_and_question = |reply: &[String]| reply[reply.len() - 3..].to_vec();
    assert_eq!(board_and_question(&student.say("lesson").await), board_and_question(&next_step));
    let mut again = student.say("lesson 2").await;
    assert_eq!(again.remove(1), "You had got further. Type lesson 2 continue to go on there.");
    assert_eq!(again, opening);
}

#[tokio::test]
async fn a_guests_step_is_saved_at_login_and_a_pass_moves_on_to_the_next_lesson() {
    let server = Binary::start(&[]).await;
    let login = format!("login {}", enrol(server.folder.path(), "ann\n").await[0]);
    let next_lesson = async || {
        let mut later = server.connect().await;
        later.say(&login).await;
        later.say("lesson").await
    };
    let mut student = server.connect().await;
    for line in ["lesson 2", "n", &login] {
        student.say(line).await;
    }
    says(&next_lesson().await, "Step 2 of");
    student.pass_lesson().await;
    assert_eq!(next_lesson().await[0], "Lesson 2 of 5: two heaps");
}

#[tokio::test]
async fn each_new_mark_of_a_guest_needs_its_own_second_logout() {
    let lab = Lab::start().await;
    let mut guest = lab.bot().await;
    for game in ["classic", "protons"] {
        guest.pass_exam(game).await;
        says(&guest.say("logout").await, "logout again");
    }
    says(&guest.say("logout").await, "logged out");
    assert!(run(&["play"], "login x\n").await.stdout.contains("That needs a server."));
}

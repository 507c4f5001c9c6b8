//! One student in several tabs and programs.

use serde_json::json;

use super::client::*;
use crate::arena::standings;
use crate::harness::*;
use crate::teacher::{KEY, class, teacher, until};

async fn logged_in_bot(site: &Site, login: &str, name: &str) -> Player {
    let mut bot = Player::bot(site.line).await;
    assert_eq!(bot.say(login).await[1..], ["ready"]);
    says(&bot.say(&format!("name {name}")).await, "Your name is");
    bot
}

#[tokio::test]
async fn a_login_takes_the_name_and_the_seat_from_a_closed_tab_and_leaves_a_bot_alone() {
    let (site, _folder, logins) = Site::with_class("ann\n").await;
    let mut first = Tab::open(site.web, &[&logins[0], "name ada", "host nim 3 4 5"]).await;
    let mut sam = Player::greeted(site.line).await;
    sam.say("join").await;
    first.command("take 2 from A").await;
    let token = first.leave().await;
    let mut bot = logged_in_bot(&site, &logins[0], "adabot").await;
    let mut teacher = teacher(site.line).await;

    let mut terminal = Player::greeted(site.line).await;
    let reply = terminal.say(&logins[0]).await;
    says(&reply, "You go on here as ada, and the tab that you left is closed.");
    says(&reply, "ada takes 2 from A");
    until(&mut sam, "ada takes").await;
    says(&sam.say("take 4 from B").await, "ada is back.");
    terminal.reply().await;
    says(&terminal.say("take 4 from C").await, "ada takes 4 from C");
    assert_eq!(bot.say("name").await, ["# Your name is adabot.", "ready"]);
    assert_eq!(class(&mut teacher).await.len(), 2);
    assert!(Tab::resume(site.web, &token).await.status()["login"].is_null());
}

#[tokio::test]
async fn a_login_takes_a_place_in_the_arena_an_open_table_and_a_watching_teacher() {
    let (site, _folder, logins) = Site::with_class("ann\n").await;
    let (mut teacher, login) = (teacher(site.line).await, logins[0].as_str());
    Tab::open(site.web, &[login, "host"]).await.leave().await;
    let mut second = Tab::open(site.web, &[login]).await;
    assert_eq!([&second.status()["name"], &second.status()["table"]], ["player-2", "hosting"]);
    says(&teacher.say("who").await, "player-2: classic");

    second.command("arena").await;
    teacher.say("watch ann").await;
    second.leave().await;
    let mut third = Tab::open(site.web, &[login]).await;
    assert_eq!(third.status()["table"], "arena");
    assert_eq!(standings(site.line).await, ["standing 1 player-2 0 0"]);
    third.command("lesson 2").await;
    until(&mut teacher, "lesson 2, step 1").await;
}

#[tokio::test]
async fn a_login_keeps_a_name_that_she_has_chosen_or_is_playing_under() {
    let (site, _folder, logins) = Site::with_class("ann\n").await;
    let login = logins[0].as_str();
    Tab::open(site.web, &[login]).await.leave().await;
    let mut second = Tab::open(site.web, &[login]).await;
    assert_eq!(second.status()["name"], "player-2");
    second.command("name ada").await;
    second.leave().await;
    let third = Tab::open(site.web, &["name bo", login]).await;
    assert_eq!(third.status()["name"], "bo");
    third.leave().await;
    let _host = Tab::open(site.web, &["name sam", "host"]).await;
    let mut playing = Tab::open(site.web, &["join"]).await;
    let name = playing.status()["name"].clone();
    holds(&playing.command(login).await, "You go on here as player-");
    assert_eq!(playing.status()["name"], name);
}

#[tokio::test]
async fn a_tab_that_goes_away_after_the_login_gives_way_when_she_asks() {
    let (site, _folder, logins) = Site::with_class("ann\n").await;
    let phone = Tab::open(site.web, &[&logins[0], "name ada", "host"]).await;
    let mut laptop = Tab::open(site.web, &[&logins[0]]).await;
    holds(&laptop.command("name ada").await, "Somebody online has that name");
    holds(&laptop.command(&logins[0]).await, "already logged in");
    phone.leave().await;
    holds(&laptop.command("name ada").await, "Your name is ada");
    assert_eq!(laptop.command(&logins[0]).await["status"]["table"], "hosting");
}

#[tokio::test]
async fn a_login_with_a_new_code_takes_the_marks_that_a_closed_tab_could_not_save() {
    let (site, folder, logins) = Site::with_class("ann\n").await;
    let _frozen = Frozen::now();
    let [path, aside] = ["nimlab.db", "aside"].map(|file| folder.path().join(file));
    let mut first = Tab::open(site.web, &[&logins[0]]).await;
    std::fs::rename(&path, &aside).unwrap();
    first.pass("exam classic").await;
    first.leave().await;
    std::fs::rename(&aside, &path).unwrap();
    let new = codes(&run_in(folder.path(), &["roster", "--reset", "ann"], "").await.stdout);
    let second = Tab::open(site.web, &[&format!("login {}", new[0])]).await;
    assert_eq!(second.status()["saved"], json!(["exam:classic"]));
}

#[tokio::test]
async fn a_teacher_watches_by_login_and_sees_who_it_is_the_question_and_the_last_answer() {
    let (site, _folder, logins) = Site::with_class(CANVAS_EXPORT).await;
    let mut student = Tab::open(site.web, &[&logins[2], "lesson 2", "y"]).await;
    let mut teacher = teacher(site.line).await;
    teacher.say("watch M.Yesi@example.edu").await;
    // A real name need not be ASCII, so this reads past the harness.
    let mut seen = String::new();
    while !seen.ends_with("...\r\n") {
        soon(tokio::io::AsyncBufReadExt::read_line(&mut teacher.socket, &mut seen)).await.unwrap();
    }
    for part in [
        "You are watching player-1 (",
        "m.yesi@example.edu): lesson 2, step 1.",
        "With two heaps there are traps again",
        "They are asked whether they can force a win.",
        "Last answer: yes, at 1 1. That was wrong.",
    ] {
        assert!(seen.contains(part), "no {part:?} in {seen}");
    }
    holds(&student.command("watch m.yesi@example.edu").await, "A name is one word");
}

#[tokio::test]
async fn a_kick_closes_every_session_of_the_student() {
    let (site, _folder, logins) = Site::with_class("ann\n").await;
    let mut teacher = teacher(site.line).await;
    let _ann = Tab::open(site.web, &[&logins[0]]).await.leave().await;
    let mut namesake = Tab::open(site.web, &["name ann"]).await;
    says(&teacher.say("kick ann").await, "one player's name and another's login");
    namesake.command("quit").await;
    for (who, barred) in [("ada", "restart: ada."), ("ANN", "restart: adabot.")] {
        let mut page = Tab::open(site.web, &[&logins[0], "name ada"]).await;
        let mut bot = logged_in_bot(&site, &logins[0], "adabot").await;
        bot.say("arena").await;
        says(&teacher.say(&format!("kick {who}")).await, barred);
        assert_eq!(page.next().await.unwrap()["bye"]["reason"], "kicked");
        assert_eq!(bot.rest().await, ["bye limit"]);
        assert!(standings(site.line).await.is_empty());
    }
}

#[tokio::test]
async fn a_barred_name_goes_from_all_that_the_hall_sees_and_its_owner_keeps_the_score() {
    let (site, _folder, logins) = Site::with_class("ann\nbo\n").await;
    let mut teacher = teacher(site.line).await;
    let mut bot = logged_in_bot(&site, &logins[0], "rude1").await;
    let mut page = Tab::open(site.web, &[&logins[1], "name rude2", "arena"]).await;
    let _host = Tab::open(site.web, &["host for rude3"]).await;
    bot.say("arena").await;
    teacher.say("arena start").await;
    page.command("resign").await;
    bot.say("quit").await;
    for name in ["RUDE1", "rude3"] {
        says(&teacher.say(&format!("bar {name}")).await, "is now player-");
    }
    for line in ["arena stop", "arena stop"] {
        teacher.say(line).await;
    }
    while !page.status()["table"].is_null() {
        page.next().await;
    }
    holds(&page.command("name polite").await, "polite");
    teacher.say("bar rude2").await;
    teacher.say("bar polite").await;
    let mut projector = Tab::open(site.web, &[&format!("teacher {KEY}")]).await;
    for view in ["arena", "tables", "class"] {
        let shown = projector.ask(json!(view)).await.to_string();
        assert!(!shown.contains("rude") && shown.contains("player-"), "{shown}");
    }
    let rows = standings(site.line).await;
    assert!(rows.len() == 2 && rows.iter().all(|row| row.ends_with(" 1 2")), "{rows:?}");
    holds(&page.command("name rude2").await, "barred");
    holds(&page.command("host for rude3").await, "barred");
    says(&teacher.say("bar nobody").await, "Nobody has that name");
}

#[tokio::test]
async fn each_lesson_keeps_its_furthest_step_whatever_an_older_tab_does() {
    let (site, _folder, logins) = Site::with_class("ann\n").await;
    let mut older = Tab::open(site.web, &[&logins[0], "lesson 1"]).await;
    let mut newer = Tab::open(site.web, &[&logins[0], "lesson 1"]).await;
    while newer.status()["lesson"]["step"] != 4 {
        newer.answer_rightly().await;
    }
    newer.command("lesson 2").await;
    newer.command("n").await;
    older.answer_rightly().await;
    let mut guest = Tab::open(site.web, &["lesson 1", "y", &logins[0]]).await;
    assert_eq!(guest.status()["bookmarks"], json!([[2, 1], [1, 4]]));
    for (line, place) in [("lesson 1", 0), ("lesson", 4), ("lesson 2 continue", 1)] {
        assert_eq!(guest.command(line).await["status"]["lesson"]["step"], place, "{line}");
    }

    newer.pass("lesson 1").await;
    older.answer_rightly().await;
    assert_eq!(older.command("lesson").await["status"]["lesson"]["number"], 2);
    assert_eq!(older.command("lesson 1 continue").await["status"]["lesson"]["step"], 0);
}

#[tokio::test]
async fn only_a_game_that_is_on_is_worth_leaving_an_exam_or_a_place_for() {
    let (site, _folder, logins) = Site::with_class("ann\n").await;
    let login = logins[0].as_str();
    Tab::open(site.web, &[login, "name ada", "host"]).await.leave().await;
    let mut examinee = Tab::open(site.web, &["exam classic", "1", login]).await;
    assert_eq!(
        [&examinee.status()["exam"][0], &examinee.status()["name"]],
        [&json!(1), &json!("ada")]
    );

    examinee.command("arena").await;
    let _opponent = Tab::open(site.web, &["name bo", "arena"]).await;
    teacher(site.line).await.say("arena start").await;
    examinee.leave().await;
    let heir = Tab::open(site.web, &["arena", login]).await;
    assert_eq!(heir.seen["game"]["players"], json!(["ada", "bo"]));
    assert_eq!(standings(site.line).await, ["standing 1 ada 0 0", "standing 1 bo 0 0"]);
}

#[tokio::test]
async fn a_logout_leaves_the_next_person_no_kept_seat() {
    let site = Site::with(&[]).await;
    let _host = Tab::open(site.web, &["name ada", "host for kim"]).await;
    let mut pc = Tab::open(site.web, &["name kim", "name kimberly", "logout"]).await;
    holds(&pc.command("join ada").await, "kept for somebody else");
}

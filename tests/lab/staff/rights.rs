//! Who may do what.

use std::collections::BTreeSet;
use std::fs;

use serde_json::json;
use tokio::io::AsyncWriteExt;

use super::*;
use crate::teacher::KEY;
use crate::web::client::{Site, holds};

/// In the order of their rights.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Who {
    OtherSite,
    Frame,
    Guest,
    Student,
    Key,
    Ta,
    Instructor,
}

const EXPORT: &[u8] = include_bytes!("../../data/fuzz/gradebook/canvas");

#[tokio::test]
async fn each_route_and_command_is_open_to_just_those_with_the_right() {
    use Who::*;
    let menus = json!({});
    let grades = json!({"title": "Nim lab", "zeros": true, "lower": false});
    let routes: [(_, _, _, &[u8]); _] = [
        ("marks", Ta, json!(null), b""),
        ("history", Ta, json!({"login": "cmoss"}), b""),
        ("program", Ta, json!({"login": "cmoss"}), b""),
        ("award", Ta, json!({"login": "cmoss", "mark": "demo"}), b""),
        ("hand-in", Ta, json!({"login": "cmoss"}), b""),
        ("extend", Ta, json!({"login": "cmoss", "mark": "lesson1", "isExtended": true}), b""),
        ("revoke", Ta, json!({"login": "cmoss", "mark": "lesson1"}), b""),
        ("code", Ta, json!({"login": "cmoss"}), b""),
        ("preview", Instructor, menus.clone(), b"di"),
        ("enrol", Instructor, menus, b"di"),
        ("codes", Instructor, json!(null), b"cmoss"),
        ("slips", Instructor, json!([]), b""),
        ("working-codes", Instructor, json!([]), b""),
        ("grading", Instructor, json!({"required": [["demo", 1]]}), b""),
        ("terms", Instructor, json!(null), b""),
        ("grades", Instructor, grades, EXPORT),
        ("report", Instructor, json!({}), b""),
        ("remove", Instructor, json!({"login": "di"}), b""),
        ("staff", Instructor, json!(null), b""),
        ("add-staff", Instructor, json!({"name": "new"}), b""),
        ("remove-staff", Instructor, json!({"name": "new"}), b""),
        ("new-term", Instructor, json!(null), b""),
        ("backup", Instructor, json!(null), b""),
    ];
    let commands = [
        ("class", "Needs help"),
        ("class steps", "Nobody has answered"),
        ("class answers", "Nobody has written"),
        ("class show", "answered"),
        ("coach off", "\"isCoachOff\":true"),
        ("watch target", "\"watched\":{"),
        ("arena start", "The arena"),
        ("arena stop", "The time is up"),
        ("bar target", "Whoever had it is now player-"),
        ("kick target2", "target2"),
    ];
    let source = include_str!("../../../src/web/course_tab/mod.rs");
    let served = source.lines().filter_map(|line| line.strip_prefix("    (\"")?.split('"').next());
    assert_eq!(BTreeSet::from_iter(served), routes.iter().map(|route| route.0).collect());

    for who in [OtherSite, Frame, Guest, Student, Key, Ta, Instructor] {
        let (site, class, logins) = Site::with_class(str::from_utf8(EXPORT).unwrap()).await;
        let (folder, database) = (class.path(), class.path().join("nimlab.db"));
        output(folder, &["award", "cmoss", "lesson1"]).await;
        let line = match who {
            Guest => String::new(),
            Student => logins[0].clone(),
            Key => format!("teacher {KEY}"),
            Ta => add_staff(folder, &["tam"]).await,
            OtherSite | Frame | Instructor => add_staff(folder, &["ida", "--instructor"]).await,
        };
        let tab = Tab::hello(site.web, json!({"lines": [line], "framed": who == Frame})).await;
        let host = if who == OtherSite { "other.test".into() } else { site.web.to_string() };
        let mut caller = Caller { tab, web: site.web, origin: format!("http://{host}") };

        for (route, least, json, file) in &routes {
            let before = fs::read(&database).unwrap();
            let answer = caller.post(route, json.clone(), file).await;
            assert_eq!(answer.status, if who >= *least { 200 } else { 403 }, "{who:?}: {route}");
            assert!(who >= *least || fs::read(&database).unwrap() == before, "{who:?}: {route}");
        }

        if who == OtherSite {
            let (head, _) =
                site.ask("GET /socket", &["Host: localhost", "Origin: http://other.test"]).await;
            assert!(head.contains(" 403 "), "{head}");
            continue;
        }
        let _targets = [
            Tab::open(site.web, &["name target"]).await,
            Tab::open(site.web, &["name target2"]).await,
        ];
        for (command, effect) in commands {
            let reply = caller.tab.command(command).await.to_string();
            let is_done = !reply.contains("\"refusal\"") && reply.contains(effect);
            assert_eq!(is_done, who >= Key, "{who:?}: {command}: {reply}");
        }
        for (view, part) in [("class", "students"), ("csv", "csv")] {
            let mut update = caller.tab.ask(json!(view)).await;
            while update != json!({}) && update[part].is_null() {
                update = caller.tab.next().await.unwrap();
            }
            assert_eq!(update != json!({}), who >= Key, "{who:?}: {view}");
        }
    }
}

#[tokio::test]
async fn staff_are_added_listed_and_removed_and_are_in_no_report() {
    let server = Binary::start(&[]).await;
    let folder = server.folder.path();
    let added = output(folder, &["staff", "add", " Tam,  the TA"]).await;
    assert!(added.starts_with("name,role,code\n\"Tam, the TA\",ta,"), "{added}");
    output(folder, &["staff", "add", "--instructor", "=Ida", "--db", "nimlab.db"]).await;
    let listed = "name,role\n\"Tam, the TA\",ta\n'=Ida,instructor\n";
    assert_eq!(output(folder, &["staff", "list"]).await, listed);
    run_in(folder, &["staff", "add", "TAM, the ta"], "").await.refused(1, "on the staff already");
    for name in [" ", "a\u{1b}[2J", &"x".repeat(61)] {
        run_in(folder, &["staff", "add", name], "").await.refused(1, "1 to 60");
    }
    run_in(folder, &["staff", "remove", "nobody"], "").await.refused(1, "staff list");

    enrol(folder, "ada").await;
    let mut tam = server.bot().await;
    says(&tam.say(&format!("login {}", codes(&added)[0])).await, "logged in as Tam, the TA");
    assert_eq!(tam.pass_exam("classic").await, ["exam pass 170 170", "ready"]);
    assert_eq!(marks(folder).await, ["ada: "]);
    says(&tam.say("class").await, "No student is online");
    output(folder, &["staff", "remove", "tam, the ta"]).await;
    says(&tam.say("class").await, "error denied");
    assert_eq!(output(folder, &["staff", "list"]).await, "name,role\n'=Ida,instructor\n");
}

#[tokio::test]
async fn a_removed_tas_open_page_can_do_nothing_more() {
    let (site, class, logins) = Site::with_class("ada").await;
    let mut tam = Caller::open(site.web, &[&add_staff(class.path(), &["tam"]).await]).await;
    let _ada = Tab::open(site.web, &[&logins[0]]).await;
    holds(&tam.tab.command("watch ada").await, "\"watched\":{");
    let body = "{\"login\":\"ada\",\"mark\":\"demo\"}";
    let mut under_way = tam.begin("award", body.len()).await;
    tam.call("marks", json!(null), b"").await;

    output(class.path(), &["staff", "remove", "tam"]).await;
    under_way.write_all(body.as_bytes()).await.unwrap();
    assert_eq!(Answer::read(&mut under_way).await.status, 403);
    assert_eq!(tam.post("marks", json!(null), b"").await.status, 403);
    // The page has sent nothing.
    soon(async {
        while tam.tab.status()["isTeacher"] == true {
            tam.tab.next().await.unwrap();
        }
    })
    .await;
    assert!(tam.tab.status()["watched"].is_null() && tam.tab.status()["staff"].is_null());
    assert_eq!(marks(class.path()).await, ["ada: "]);
}

#[tokio::test]
async fn a_request_whose_sender_is_removed_before_its_body_comes_is_refused() {
    let (site, class, _) = Site::with_class("ada").await;
    let menus = "{}";
    for (route, body) in
        [("marks", "null"), ("backup", "null"), ("preview", menus), ("slips", "[]")]
    {
        let login = add_staff(class.path(), &["ida", "--instructor"]).await;
        let ida = Caller::open(site.web, &[&login]).await;
        let mut under_way = ida.begin(route, body.len()).await;
        ida.call("marks", json!(null), b"").await;
        output(class.path(), &["staff", "remove", "ida"]).await;
        under_way.write_all(body.as_bytes()).await.unwrap();
        assert_eq!(Answer::read(&mut under_way).await.status, 403, "{route}");
    }
}

#[tokio::test]
async fn an_open_page_loses_its_rights_with_the_database() {
    let (site, class, _) = Site::with_class("ada").await;
    let mut tam = Caller::open(site.web, &[&add_staff(class.path(), &["tam"]).await]).await;
    // The server reads the class only after it has read the staff.
    soon(async { while tam.tab.ask(json!("class")).await["absent"][0].is_null() {} }).await;
    fs::remove_file(class.path().join("nimlab.db")).unwrap();
    soon(async {
        while tam.tab.status()["isTeacher"] == true {
            tam.tab.next().await.unwrap();
        }
    })
    .await;
    assert_eq!(tam.post("marks", json!(null), b"").await.status, 403);
}

#[tokio::test]
async fn each_change_to_the_staff_is_listed_with_its_author() {
    let (site, class, _) = Site::with_class("ada").await;
    let login = add_staff(class.path(), &["Ida", "--instructor"]).await;
    let ida = Caller::open(site.web, &[&login]).await;
    ida.call("add-staff", json!({"name": "Tam"}), b"").await;
    ida.call("remove-staff", json!({"name": "Tam"}), b"").await;
    let listed = ida.call("staff", json!(null), b"").await.json;
    let change = |row: &Value| [&row["who"], &row["what"]].map(|it| it.as_str().unwrap()).join(" ");
    assert_eq!(
        Vec::from_iter(listed["history"].as_array().unwrap().iter().map(change)),
        [
            "command line added Ida as an instructor",
            "Ida added Tam as a TA",
            "Ida removed Tam from the staff"
        ]
    );
}

#[tokio::test]
async fn staff_come_back_outside_a_frame_and_students_inside_one() {
    let (site, class, logins) = Site::with_class("ada").await;
    let staff = add_staff(class.path(), &["tam"]).await;
    for (login, framed) in [(&staff, false), (&logins[0], true)] {
        let token = Tab::open(site.web, &[login]).await.seen["token"].clone();
        let back = Tab::hello(site.web, json!({"token": token, "framed": framed})).await;
        assert_eq!(back.seen["token"], token, "{login}");
    }
}

#[tokio::test]
async fn a_token_is_of_no_use_in_a_frame_or_after_logging_out() {
    let (site, class, _) = Site::with_class("ada").await;
    let login = add_staff(class.path(), &["ida", "--instructor"]).await;
    let mut ida = Caller::open(site.web, &[&login]).await;
    let token = ida.tab.seen["token"].clone();
    let frame = Tab::hello(site.web, json!({"token": token, "framed": true})).await;
    assert!(frame.seen["token"] != token && frame.status()["staff"].is_null());
    holds(&ida.post("remove-staff", json!({"name": "IDA"}), b"").await.json, "another instructor");
    ida.tab.command("logout").await;
    assert_eq!(ida.post("marks", json!(null), b"").await.status, 403);

    ida.tab.command(&login).await;
    ida.call("marks", json!(null), b"").await;
    Tab::hello(site.web, json!({"ends": [token]})).await;
    assert_eq!(ida.post("marks", json!(null), b"").await.status, 403);
}

//! What a browser knows of its guest, and how little the server trusts that.

use serde_json::{Value, json};

use super::client::*;
use crate::harness::*;

async fn new_tab(site: &Site, guest: &Value) -> Tab {
    Tab::hello(site.web, json!({"guests": ["0", guest]})).await
}

#[tokio::test]
async fn only_a_held_guest_with_something_to_lose_is_offered_to_a_new_tab() {
    let (site, _folder, logins) = Site::with_class("ann\n").await;
    let teacher = format!("teacher {}", crate::teacher::KEY);
    for lines in [&[][..], &["name ann", &logins[0]], &["name boss", &teacher]] {
        let token = Tab::open(site.web, lines).await.leave().await;
        assert!(new_tab(&site, &token).await.seen["offer"].is_null());
        let heir = Tab::hello(site.web, json!({"token": token, "inherits": true})).await;
        assert!(heir.status()["name"].as_str().unwrap().starts_with("player-"));
    }
    let ada = Tab::open(site.web, &["name ada"]).await;
    assert!(new_tab(&site, &ada.seen["token"]).await.seen["offer"].is_null());
    let token = ada.leave().await;
    assert_eq!(new_tab(&site, &token).await.seen["offer"], json!({"name": "ada", "token": token}));

    let afresh = Tab::hello(site.web, json!({"ends": [token], "guests": [token]})).await;
    assert!(afresh.seen["offer"].is_null());
    assert_eq!(Tab::open(site.web, &["name ada"]).await.status()["name"], "ada");
}

#[tokio::test]
async fn a_login_asks_before_it_adopts_the_marks_of_a_guest_from_another_tab() {
    let (site, folder, logins) = Site::with_class("ann\nbo\n").await;
    for (login, is_theirs) in logins.iter().zip([false, true]) {
        let mut guest = Tab::open(site.web, &[]).await;
        guest.pass("lesson 1").await;
        let token = guest.leave().await;
        let hello = json!({"token": token, "inherits": true, "lines": [login]});
        let mut heir = Tab::hello(site.web, hello).await;
        assert_eq!(
            [&heir.status()["offered"], &heir.status()["passed"]],
            [&json!(["lesson1"]), &json!([])]
        );
        assert!(Tab::resume(site.web, &token).await.status()["login"].is_null());
        // The question outlives a tab that is closed before it is answered.
        holds(&heir.command("logout").await, "again to give them up");
        heir.leave().await;
        let mut heir = Tab::open(site.web, &[login]).await;
        assert_eq!(heir.press(json!({"adopt": is_theirs})).await["status"]["offered"], json!([]));
    }
    assert_eq!(marks(folder.path()).await, ["ann: ", "bo: lesson1"]);
}

#[tokio::test]
async fn the_marks_of_a_guest_in_an_open_tab_go_to_the_one_student_who_says_yes() {
    let (site, folder, logins) = Site::with_class("ann\nbo\ncy\ndi\n").await;
    let mut guest = Tab::open(site.web, &[]).await;
    guest.pass("lesson 1").await;
    let mut tabs = Vec::new();
    for login in &logins[..3] {
        let tab =
            Tab::hello(site.web, json!({"guests": [guest.seen["token"]], "lines": [login]})).await;
        assert_eq!(tab.status()["offered"], json!(["lesson1"]));
        tabs.push(tab);
    }
    for (tab, (is_theirs, is_late)) in
        tabs.iter_mut().zip([(false, false), (true, false), (true, true)])
    {
        let reply = tab.press(json!({"adopt": is_theirs})).await;
        assert_eq!(reply["status"]["offered"], json!([]));
        assert_eq!(reply.to_string().contains("Not saved: that guest"), is_late);
    }
    holds(&guest.next().await.unwrap(), "belong to the login in another tab");
    guest.command(&logins[3]).await;
    assert_eq!(marks(folder.path()).await, ["ann: ", "bo: lesson1", "cy: ", "di: "]);
}

#[tokio::test]
async fn the_unsaved_marks_of_a_student_in_another_tab_are_offered_to_nobody() {
    let (site, folder, logins) = Site::with_class("ann\nbo\n").await;
    let mut ann = Tab::open(site.web, &[&logins[0]]).await;
    run_in(folder.path(), &["roster", "--reset", "ann"], "").await;
    assert_eq!(ann.next().await.unwrap()["status"]["formerLogin"], "ann");
    ann.pass("exam classic").await;
    let hello = json!({"guests": [ann.leave().await], "lines": [logins[1]]});
    let bo = Tab::hello(site.web, hello).await;
    assert_eq!([&bo.status()["login"], &bo.status()["offered"]], [&json!("bo"), &json!([])]);
}

#[tokio::test]
async fn what_a_browser_remembers_leads_to_the_right_step_and_is_never_saved() {
    let (site, folder, logins) = Site::with_class("ann\n").await;
    let bookmarks = json!([[1, 2], [2, 3], [0, 1], [200, 1], [3, 999], [2, 1]]);
    let remembered = json!({"marks": ["lesson1", "exam:nim", "junk"], "bookmarks": bookmarks});
    let mut tab = Tab::hello(site.web, json!({"remembered": remembered})).await;
    assert_eq!(tab.status()["passed"], json!(["lesson1", "exam:nim"]));
    let lesson = tab.command("lesson 3 continue").await["status"]["lesson"].take();
    assert_eq!(lesson["step"], lesson["steps"]);
    assert_eq!(tab.command("lesson 2 continue").await["status"]["lesson"]["step"], 3);
    assert_eq!(tab.command(&logins[0]).await["status"]["passed"], json!([]));
    tab.press(json!({"adopt": true})).await;
    assert_eq!(marks(folder.path()).await, ["ann: "]);

    // A lesson that was only opened is not worth asking about.
    let remembered = json!({"marks": [], "bookmarks": [[4, 0], [1, 4]]});
    let hello = json!({"remembered": remembered, "lines": [logins[0]]});
    let mut next_day = Tab::hello(site.web, hello).await;
    assert_eq!(next_day.status()["offeredLessons"], json!([1]));
    next_day.press(json!({"adopt": true})).await;
    assert_eq!(tab.command("lesson").await["status"]["lesson"]["step"], 4);
}

#[tokio::test]
async fn a_students_level_in_practice_is_saved_and_no_guests_takes_its_place() {
    let (site, _folder, logins) = Site::with_class("ann\n").await;
    let guest = |level: u8| {
        let remembered = json!({"marks": [], "bookmarks": [], "skill": [level, 0]});
        Tab::hello(site.web, json!({"remembered": remembered, "lines": ["practice nim"]}))
    };
    let mut first = guest(5).await;
    first.command("trap").await;
    let skill = first.status()["skill"].clone();
    assert!(skill[0] == 4 || skill[0] == 5, "{skill}");
    first.command(&logins[0]).await;

    let mut second = guest(9).await;
    second.command("trap").await;
    second.command(&logins[0]).await;
    second.press(json!({"adopt": true})).await;
    assert_eq!(second.status()["skill"], skill);
    assert_eq!(Tab::open(site.web, &[&logins[0]]).await.status()["skill"], skill);
}

#[tokio::test]
async fn five_wrong_codes_cost_somebody_with_unsaved_marks_only_a_wait() {
    let (site, folder, logins) = Site::with_class("ann\n").await;
    let _frozen = Frozen::now();
    let mut tab = Tab::open(site.web, &[]).await;
    tab.pass("lesson 1").await;
    for next in ["4 tries left", "3 tries left", "2 tries left", "1 try left", "again in 20s"] {
        holds(&tab.command("login wrong").await, next);
    }
    advance(19).await;
    holds(&tab.command(&logins[0]).await, "again in 1s");
    advance(1).await;
    tab.command(&format!("login {}", logins[0])).await;
    assert_eq!(marks(folder.path()).await, ["ann: lesson1"]);
}

//! A page's login outlives a restart of the server, and nothing that has ended it is undone.

use std::fs;
use std::net::SocketAddr;
use std::path::Path;
use std::time::UNIX_EPOCH;

use serde_json::{Value, json};
use tempfile::tempdir;

use super::client::*;
use crate::harness::*;
use crate::records::execute;
use crate::staff::{Caller, add_staff, output};

/// Starts the program on this folder's database, and returns it with its page's address.
async fn start(folder: &Path, options: &[&str]) -> (Binary, SocketAddr) {
    let database = folder.join("nimlab.db");
    let options = [&["--db", database.to_str().unwrap()], options].concat();
    let mut server = Binary::unread("", &options).await;
    let web = server.logged("web_listening").await["addr"].as_str().unwrap().parse().unwrap();
    server.read_log();
    (server, web)
}

async fn log_in(web: SocketAddr, code: &str) -> Tab {
    Tab::open(web, &[&format!("login {code}")]).await
}

async fn login_of(web: SocketAddr, token: &Value) -> Value {
    Tab::resume(web, token).await.status()["login"].clone()
}

/// The minutes that each stored login has left, to the nearest, the least first.
fn minutes_left(folder: &Path) -> Vec<i64> {
    let now = UNIX_EPOCH.elapsed().unwrap().as_micros() as i64;
    let database = rusqlite::Connection::open(folder.join("nimlab.db")).unwrap();
    let query = "SELECT (expires - ? + 30000000) / 60000000 FROM page_login ORDER BY expires";
    let mut query = database.prepare(query).unwrap();
    query.query_map([now], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

#[tokio::test]
async fn students_and_staff_are_logged_in_again_after_each_stop_or_crash() {
    let class = tempdir().unwrap();
    let folder = class.path();
    let code = enrol(folder, "ada").await.remove(0);
    let staff = add_staff(folder, &["Tam"]).await;
    let (mut server, web) = start(folder, &[]).await;
    let (ada, tam) = (log_in(web, &code).await, Tab::open(web, &[&staff]).await);
    let tokens = [&ada.seen["token"], &tam.seen["token"]];

    for signal in ["KILL", "TERM", "KILL"] {
        server.signal(signal).await;
        server.exit().await;
        let web;
        (server, web) = start(folder, &[]).await;
        assert_eq!(login_of(web, tokens[0]).await, "ada");
        let tab = Tab::resume(web, tokens[1]).await;
        let tam = Caller { tab, web, origin: format!("http://{web}") };
        tam.call("marks", json!(null), b"").await;
    }

    let stored = fs::read(folder.join("nimlab.db")).unwrap();
    for token in tokens.map(|token| token.as_str().unwrap()) {
        let number = u128::from_str_radix(token, 16).unwrap();
        for form in [token.as_bytes(), &number.to_be_bytes(), &number.to_le_bytes()] {
            assert!(!stored.windows(form.len()).any(|window| window == form));
        }
    }
}

#[tokio::test]
async fn a_logout_a_new_code_and_a_frame_each_end_the_login_and_a_restore_changes_none() {
    let class = tempdir().unwrap();
    let folder = class.path();
    let codes = enrol(folder, "ada\nbo\n").await;
    let staff = add_staff(folder, &["Tam"]).await;
    let (mut server, web) = start(folder, &[]).await;
    let mut tabs = Vec::new();
    for code in [&codes[0], &codes[0], &codes[0], &codes[0], &codes[1]] {
        tabs.push(log_in(web, code).await);
    }
    let tam = Tab::open(web, &[&staff]).await;
    let [typed, quit, offline, stays, reset] = &mut tabs[..] else { unreachable!() };
    output(folder, &["backup", "copy.db"]).await;
    typed.command("logout").await;
    quit.command("quit").await;
    server.stop().await;
    output(folder, &["roster", "--reset", "bo"]).await;

    let (mut server, web) = start(folder, &[]).await;
    Tab::hello(web, json!({"ends": [offline.seen["token"]]})).await;
    for tab in [&*typed, quit, offline, reset] {
        assert!(login_of(web, &tab.seen["token"]).await.is_null());
    }
    let frame = Tab::hello(web, json!({"token": tam.seen["token"], "framed": true})).await;
    assert!(frame.status()["staff"].is_null());
    assert_eq!(login_of(web, &stays.seen["token"]).await, "ada");
    server.stop().await;
    assert_eq!(minutes_left(folder).len(), 1);

    output(folder, &["restore", "copy.db"]).await;
    let (_server, web) = start(folder, &[]).await;
    assert!(login_of(web, &typed.seen["token"]).await.is_null());
    assert_eq!(login_of(web, &stays.seen["token"]).await, "ada");
}

#[tokio::test]
async fn a_stored_login_lasts_no_longer_than_its_session_would_have() {
    for (options, minutes) in [(&[][..], [10, 180]), (&["--idle-timeout", "4m"], [4, 180])] {
        let class = tempdir().unwrap();
        let folder = class.path();
        let code = enrol(folder, "ada").await.remove(0);
        let staff = add_staff(folder, &["Tam"]).await;
        let (mut server, web) = start(folder, options).await;
        let (ada, tam) = (log_in(web, &code).await, Tab::open(web, &[&staff]).await);
        server.stop().await;
        assert_eq!(minutes_left(folder), minutes);

        execute(folder, "UPDATE page_login SET expires = expires - 10 * 60000000");
        let (_server, web) = start(folder, options).await;
        assert!(login_of(web, &ada.seen["token"]).await.is_null());
        assert_eq!(Tab::resume(web, &tam.seen["token"]).await.status()["staff"]["name"], "Tam");
    }
}

#[tokio::test]
async fn a_stored_login_goes_when_its_page_has_been_away_for_too_long() {
    let (site, class, logins) = Site::with_class("ada\nbo\n").await;
    let token = Tab::open(site.web, &[&logins[0]]).await.leave().await;
    pass(11 * 60).await;
    // Another login is answered only once the stored logins have been written.
    let _other = Tab::open(site.web, &[&logins[1]]).await;
    let (_server, web) = start(class.path(), &[]).await;
    assert!(login_of(web, &token).await.is_null());
}

#[tokio::test]
async fn a_page_that_comes_back_to_a_locked_database_waits_for_its_login() {
    let class = tempdir().unwrap();
    let folder = class.path();
    let code = enrol(folder, "ada").await.remove(0);
    let (mut server, web) = start(folder, &[]).await;
    let ada = log_in(web, &code).await;
    server.stop().await;

    let database = folder.join("nimlab.db");
    let mut server = Binary::unread("", &["--db", database.to_str().unwrap()]).await;
    let web = server.logged("web_listening").await["addr"].as_str().unwrap().parse().unwrap();
    let other = rusqlite::Connection::open(database).unwrap();
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    let unlock = async {
        server.logged("database_failed").await;
        drop(other);
    };
    assert_eq!(tokio::join!(login_of(web, &ada.seen["token"]), unlock).0, "ada");
}

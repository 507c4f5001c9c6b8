//! The Course tab's files are those of the command line.

use std::fs;

use serde_json::json;
use tokio::io::AsyncWriteExt;

use super::*;
use crate::web::client::{Site, holds};

const EXPORT: &str = include_str!("../../data/fuzz/gradebook/canvas");

async fn instructor(roster: &str) -> (Site, tempfile::TempDir, Caller) {
    let (site, class, _) = Site::with_class(roster).await;
    let login = add_staff(class.path(), &["Ida", "--instructor"]).await;
    let caller = Caller::open(site.web, &[&login]).await;
    (site, class, caller)
}

/// Without the codes and the squares that hold them, which differ each time.
fn without_codes(file: &[u8], codes: &[String]) -> String {
    let text = codes
        .iter()
        .fold(String::from_utf8(file.into()).unwrap(), |text, code| text.replace(code, ""));
    text.split_inclusive('\n').map(|line| line.split("<svg").next().unwrap()).collect()
}

#[tokio::test]
async fn enrolling_gives_the_codes_and_slips_of_the_command() {
    let roster = "Name,Login,Section,Status\nBo <b>,bo,Lab B,\nAl,al,Lab A,\nCy,cy,Lab B,Dropped\nDi,di,Lab B,Dropped\n";
    let (site, class, ida) = instructor("old").await;
    let menus = json!({"login": "2", "names": "1", "keep": [4]});
    let preview = ida.call("preview", menus.clone(), roster.as_bytes()).await.json;
    assert_eq!(preview["layout"]["top"][1], json!([2, ["Bo <b>", "bo", "Lab B", ""]]));
    assert_eq!(
        (&preview["plan"]["leftOut"][0]["line"], &preview["plan"]["absent"]),
        (&json!(5), &json!([{"login": "old", "label": "old"}]))
    );
    assert_eq!(marks(class.path()).await, ["old: "]);
    let enrolled = ida.call("enrol", menus, roster.as_bytes()).await;
    let slips = ida.call("slips", enrolled.json, b"").await.file;

    let other = tempfile::tempdir().unwrap();
    let url = format!("http://{}", site.web);
    let args =
        ["roster", "-", "--keep", "4", "--out", "codes", "--slips", "slips", "--public-url", &url];
    assert_eq!(run_in(other.path(), &args, roster).await.status, Some(0));
    let [its_csv, its_slips] =
        ["codes", "slips"].map(|name| fs::read(other.path().join(name)).unwrap());
    let [ours, its] = [&enrolled.file, &its_csv].map(|csv| codes(str::from_utf8(csv).unwrap()));
    assert_eq!(without_codes(&enrolled.file, &ours), without_codes(&its_csv, &its));
    let slips = without_codes(&slips, &ours);
    assert_eq!(slips, without_codes(&its_slips, &its));
    let order =
        ["Lab A</h1>", "al, Lab A", "Lab B</h1>", "Bo &lt;b&gt;</h2>bo, Lab B", "cy, Lab B"];
    assert!(order.map(|text| slips.find(text).unwrap()).is_sorted(), "{slips}");
    says(&Player::bot(site.line).await.say(&format!("login {}", ours[2])).await, "as cy");

    let grid = ida.call("marks", json!(null), b"").await.json;
    let are_new = grid["students"].as_array().unwrap().iter().map(|row| row["isNew"] == true);
    assert_eq!(Vec::from_iter(are_new), [false, true, true, true]);
}

#[tokio::test]
async fn weighted_grades_and_the_list_of_marks_are_those_of_the_command() {
    let (_site, class, ida) = instructor(EXPORT).await;
    let folder = class.path();
    for (login, mark) in [("ashale", "demo"), ("ashale", "lesson1"), ("cmoss", "program")] {
        output(folder, &["award", login, mark]).await;
    }
    let weights = ["--require", "demo=6,program=3,lesson1=1"];
    let fill = ["results", "--fill", "-", "--column", "Nim lab"];
    let ran = run_in(folder, &[&fill[..], &weights].concat(), EXPORT).await;
    assert!(
        ran.stdout.ends_with("ashale,Lab A,35\n\"Moss, Cy\",303,0073,cmoss,Lab B,15\n"),
        "{ran:?}"
    );
    assert!(ran.stderr.contains("lesson1=1, program=3, demo=6"), "{ran:?}");
    for (bad, cause) in [
        ("demo=0", "0.01"),
        ("demo=x", "0.01"),
        ("demo=NaN", "0.01"),
        ("demo=2,demo=3", "two weights"),
    ] {
        run_in(folder, &[&fill[..], &["--require", bad]].concat(), EXPORT).await.refused(2, cause);
    }

    let required = json!([["demo", 6], ["program", 3], ["lesson1", 1]]);
    ida.call("grading", json!({"required": required}), b"").await;
    let choices = |title| json!({"title": title, "zeros": false, "lower": false});
    let titles = ida.call("grades", choices(""), EXPORT.as_bytes()).await.json;
    assert_eq!(titles, json!({"titles": ["Essay", "Nim lab"]}));
    let filled = ida.call("grades", choices("Nim lab"), EXPORT.as_bytes()).await;
    assert_eq!(filled.file, ran.stdout.as_bytes());
    holds(&filled.json, "{\"isWarning\":true,\"text\":\"excused");
    output(folder, &["results", "--csv", "--section", "Lab B", "--out", "list"]).await;
    let list = ida.call("report", json!({"section": "Lab B"}), b"").await.file;
    assert_eq!(list, fs::read(folder.join("list")).unwrap());
}

#[tokio::test]
async fn a_refusal_names_no_flag_and_an_upload_has_the_commands_limit() {
    let (_site, class, ida) = instructor("ada").await;
    let menus = json!({});
    let files: [(&[u8], _); _] = [
        (b"a,b\nc,d\ne,f\n", "under Header, Logins"),
        (b"name,login\nAl,not yet\nBo,bo\n", "under Logins"),
        (b"ada\nada\n", "\"lineToSkip\":2"),
        (b"name,login\nRen\xe9e,rn\n", "\"accented\":[\"Renée\"]"),
        (&vec![b'\n'; 10_000_001], "over 10 MB"),
    ];
    for (file, remedy) in files {
        let preview = ida.call("preview", menus.clone(), file).await.json;
        holds(&preview, remedy);
        assert!(!preview.to_string().contains("--"), "{preview}");
    }
    let unconfirmed = ida.post("enrol", json!({}), b"name,login\nRen\xe9e,rn\n").await;
    holds(&unconfirmed.json, "Choose an Encoding");
    assert_eq!(ida.post("enrol", menus, &vec![b'\n'; 10_100_000]).await.status, 413);
    let student = json!({"name": "", "canvas_id": "", "sis_user_id": "", "sis_login_id": "a", "sections": []});
    let codes = json!(vec![json!({"student": student, "code": "x"}); 10_001]);
    holds(&ida.post("slips", codes, b"").await.json, "too many slips");
    assert_eq!(ida.post("award", json!("x".repeat(70_000)), b"").await.status, 413);
    let mut cut_short = ida.begin("enrol", 100).await;
    cut_short.shutdown().await.unwrap();
    holds(&Answer::read(&mut cut_short).await.json, "did not arrive whole");
    assert_eq!(ida.post("award", json!({"login": 1}), b"").await.status, 400);
    assert_eq!(marks(class.path()).await, ["ada: "]);
}

#[tokio::test]
async fn a_refusal_from_the_records_has_the_pages_remedy() {
    let export = |id| format!("Student,ID,SIS User ID,SIS Login ID,Section\nAl,{id},,al,Lab A\n");
    let (_site, class, ida) = instructor(&export(1)).await;
    let clash = ida.post("enrol", json!({}), export(2).as_bytes()).await;
    holds(&clash.json, "different students here. Fix the row, or start a new term first");
    fs::write(class.path().join("nimlab.db"), "notes").unwrap();
    let unreadable = ida.post("marks", json!(null), b"").await;
    holds(&unreadable.json, "the database failed: that is not a nimlab database");
}

#[tokio::test]
async fn a_slow_upload_holds_up_nobody_and_outlasts_a_visitors_time() {
    let (site, class, ida) = instructor("ada").await;
    let body = "{}\nbo";
    let mut upload = ida.begin("enrol", body.len()).await;
    ida.call("award", json!({"login": "ada", "mark": "demo"}), b"").await;
    Player::greeted(site.line).await.play_classic(5).await;
    pass(60).await;
    upload.write_all(body.as_bytes()).await.unwrap();
    assert_eq!(Answer::read(&mut upload).await.status, 200);
    assert_eq!(marks(class.path()).await, ["ada: demo(awarded)", "bo: "]);
}

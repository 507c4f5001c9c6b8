//! The commands of docs/marks.md, run as they stand.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::harness::*;

#[tokio::test]
async fn the_instructors_recipe_runs_from_export_to_import() {
    let server = Binary::start(&[]).await;
    let folder = server.folder.path();
    let export = CANVAS_EXPORT.replace("Assignment 1", "Nim lab").replace(",9.00,", ",,");
    fs::write(folder.join("export.csv"), export).unwrap();
    // The manual's due date must not have passed when this runs.
    let manual = include_str!("../../../docs/marks.md").replace("--due \"2027-", "--due \"2099-");
    let blocks = manual.split("```sh\n").skip(1);
    let steps: Vec<_> = blocks.map(|block| block.split("```").next().unwrap()).collect();
    let step = async |number: usize| {
        let script = format!("set -e; nimlab() {{ \"$0\" \"$@\"; }}\n{}exit", steps[number]);
        let ran = Ran::of(nimlab(folder, &script, &[]), "").await;
        assert_eq!(ran.status, Some(0), "{ran:?}");
        ran.stdout
    };
    let read = |file: &str| fs::read_to_string(folder.join(file)).unwrap();

    step(0).await;
    assert!(read("codes.csv").starts_with("\u{feff}name,login,code\n\"Sample, Zoë\",zsample,"));
    let first_codes = codes(&read("codes.csv"));
    assert!(step(1).await.starts_with("Marks that count: lesson1=1, program=3, demo=6\n"));
    let mut zoe = server.connect().await;
    zoe.say(&format!("login {}", first_codes[0])).await;
    assert!(zoe.pass_lesson().await.contains(&"Saved: lesson1".into()));
    for code in &first_codes[..2] {
        let mut bot = server.bot().await;
        bot.say(&format!("login {code}")).await;
        bot.pass_exam("classic").await;
    }

    let table = step(2).await;
    assert!(
        table.contains("Sample, Zoë       zsample             lesson1 exam:classic  20"),
        "{table}"
    );
    assert!(
        table.ends_with("예시, 민준        m.yesi@example.edu  -                     never\n"),
        "{table}"
    );
    step(3).await;
    let grades = "\u{feff}Student,ID,SIS User ID,SIS Login ID,Section,Nim lab (40211)\n    \
        Points Possible,,,,,10.00\n\"Sample, Zoë\",5101,004417,zsample,Lab A,1\n";
    assert_eq!(read("grades.csv").replace('\r', ""), grades);

    let new_code = codes(&step(4).await).remove(0);
    says(&server.bot().await.say(&format!("login {}", first_codes[0])).await, "error denied");
    says(&server.bot().await.say(&format!("login {new_code}")).await, "logged in");
    step(5).await;
    run_in(folder, &["revoke", "zsample", "lesson1"], "").await;
    step(6).await;
    assert_eq!(
        marks(folder).await,
        ["zsample: lesson1 lesson2(awarded) exam:classic", "m.yesi@example.edu: "]
    );
    for file in ["nimlab.db", "backup.db", "codes.csv", "slips.html", "grades.csv"] {
        assert_eq!(folder.join(file).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
    step(7).await;
    assert_eq!((steps.len(), folder.read_dir().unwrap().count()), (8, 0));
}

//! Folders and zip files, and the downloads of Canvas, Moodle and Blackboard.

use super::*;

const ROSTER: &str = "Student,ID,SIS User ID,SIS Login ID,Section\n\
    \"Li, Ada\",301,900001,ada_li,A\n\"Wu, Bo\",302,900002,bo,A\n\"Ng, Cy\",2,900003,cy,A\n\
    \"Ng, Cy\",304,900004,cy2,B\n";

/// Checks a download of those files, awards from its CSV, and returns who has the mark and the list
/// for checking by hand.
async fn awarded(files: &[(&str, &[u8])]) -> (Vec<String>, String) {
    let class = tempdir().unwrap();
    let folder = class.path();
    enrol(folder, ROSTER).await;
    for (name, bytes) in files {
        write(folder, &format!("hw/{name}"), bytes);
    }
    let csv = Ran::of(check_in(folder, &["--each", "hw", "--csv"]), "").await;
    let by_hand = run_in(folder, &["award", "--from", "-"], &csv.stdout).await.stdout;
    let marks = marks(folder).await;
    let logins = marks.iter().filter_map(|row| row.strip_suffix(": program(awarded)"));
    (logins.map(String::from).collect(), by_hand)
}

#[tokio::test]
#[ignore = "needs Python"]
async fn blackboards_files_are_grouped_and_matched_by_username() {
    let right = edited(&[]);
    let (logins, by_hand) = awarded(&[
        ("Lab_2_ada_li_attempt_2026-10-01-12-00-00.txt", b"Name: Ada Li (ada_li)\r\n"),
        ("Lab_2_ada_li_attempt_2026-10-01-12-00-00_nim.py", b"import game"),
        ("Lab_2_ada_li_attempt_2026-10-01-12-00-00_game.py", right.as_bytes()),
        ("Lab_2_bo_attempt_2026-10-01-12-00-00_nim.py", right.as_bytes()),
        ("Lab_2_bo_attempt_2026-10-02-09-00-00_nim.py", b"if"),
    ])
    .await;
    assert_eq!((logins, &*by_hand), (vec!["ada_li".to_owned()], ""));

    // These have the form of Canvas's names too, with the id 2.
    let (logins, _) = awarded(&[
        ("Lab_2_900001_attempt_2026-10-01-12-00-00_nim.py", b"if"),
        ("Lab_2_900002_attempt_2026-10-01-12-05-00_nim.py", right.as_bytes()),
    ])
    .await;
    assert_eq!(logins, ["bo"]);

    // Without a receipt, what the usernames share is not taken for a part of the title.
    let (logins, _) = awarded(&[
        ("Nim_ada_li_attempt_2026-10-01-12-00-00_nim.py", b"if"),
        ("Nim_ada_bo_attempt_2026-10-01-12-00-00_nim.py", right.as_bytes()),
    ])
    .await;
    assert!(logins.is_empty(), "{logins:?}");
}

#[tokio::test]
#[ignore = "needs Python"]
async fn moodles_folders_are_matched_by_a_name_that_only_one_student_has() {
    let right = edited(&[]);
    let zipped = zip_of(&[("project/nim.py", right.as_bytes())]);
    let (logins, by_hand) = awarded(&[
        ("Ada Li_501_assignsubmission_file/project.zip", &zipped),
        ("Ada Li_501_assignsubmission_onlinetext/onlinetext.html", b""),
        ("Bo Wu_502_assignsubmission_comments/comments.html", b""),
        ("Bo Wu_502_assignsubmission_file_nim.py", right.as_bytes()),
        ("Cy Ng_503_assignsubmission_file_/nim.py", right.as_bytes()),
        ("Cy Ng_504_assignsubmission_file_/nim.py", b"if"),
    ])
    .await;
    assert_eq!(logins, ["ada_li", "bo"]);
    assert!(by_hand.contains("  Cy Ng (503): matches more than one student\n"), "{by_hand}");
}

#[tokio::test]
#[ignore = "needs Python"]
async fn an_id_from_canvas_counts_only_with_the_students_name() {
    let reads_rules = format!("open('rules.txt'); open('level-1.txt')\n{}", edited(&[]));
    let right = edited(&[]);
    let (logins, by_hand) = awarded(&[
        ("liada_301_77_nim.py", reads_rules.as_bytes()),
        ("liada_301_78_rules-1.txt", b""),
        ("liada_301_81_level-1.txt", b""),
        ("group1_302_79_nim.py", right.as_bytes()),
        ("lab_2_304_80_nim.py", right.as_bytes()),
    ])
    .await;
    assert_eq!(logins, ["ada_li"]);
    assert!(
        by_hand.contains("group1 302: has the id of bo (Wu, Bo), but another name"),
        "{by_hand}"
    );
    assert!(by_hand.contains("lab_2 304: has the id of cy2"), "{by_hand}");
}

#[tokio::test]
#[ignore = "needs Python"]
async fn one_program_is_found_in_a_folder_or_a_zip_file() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let right = edited(&[]);
    let files: [(&str, &[u8]); 3] = [
        ("lab/src/nim.py", right.as_bytes()),
        ("lab/old.py", b"if"),
        ("__MACOSX/lab/nim.py", b"\0"),
    ];
    write(folder, "Lab.ZIP", zip_of(&files));
    let ran = Ran::of(check_in(folder, &["Lab.ZIP"]), "").await;
    prints(&ran, 0, "\n9 passed.\n");
    assert_eq!(ran.stderr, "nimlab: checking lab/src/nim.py\n");

    write(folder, "class/ada/nim.py", "1");
    write(folder, "class/bo/nim.py", "2");
    Ran::of(check_in(folder, &["class"]), "").await.refused(2, "ada/nim.py, bo/nim.py. Give the");
    write(folder, "torn.zip", "PK");
    Ran::of(check_in(folder, &["torn.zip"]), "").await.refused(2, "Cannot unpack torn.zip");
}

#[tokio::test]
#[ignore = "needs Python"]
async fn the_game_is_told_from_helpers_and_no_submission_is_lost() {
    require_program("python3");
    let folder = tempdir().unwrap();
    let folder = folder.path();
    for (name, text) in [
        ("a/main.py", "from game import nim"),
        ("a/game/nim.py", ""),
        ("b/main.py", "from nim import main"),
        ("b/nim.py", ""),
        ("c/main.py", ""),
        ("c/animation.py", ""),
        ("c/env/pyvenv.cfg", ""),
        ("c/env/lib/main.py", "1"),
        ("d/nim_latest.py", ""),
        ("d/nim_old.py", ""),
        ("e/hello.py", ""),
        ("f.py", ""),
        ("g.rar", ""),
    ] {
        write(folder, &format!("hw/{name}"), text);
    }
    for name in ["e/lab.zip", "f.zip"] {
        write(folder, &format!("hw/{name}"), zip_of(&[("nim.py", b"")]));
    }
    let ran = Ran::of(check_in(folder, &["--each", "hw", "--csv"]), "").await;
    let rows = ran.stdout.lines().skip(1).map(|row| row.split(',').collect::<Vec<_>>());
    let files: Vec<_> = rows.map(|cells| format!("{} {}", cells[0], cells[11])).collect();
    let expected = [
        "a main.py",
        "b main.py",
        "c main.py",
        "d nim_latest.py",
        "e nim.py",
        "f.py f.py",
        "f.zip nim.py",
    ];
    assert_eq!(files, expected);
    assert!(
        ran.stdout.contains("nim_latest.py,several programs")
            && ran.stderr.contains("left out g.rar")
    );
}

#[tokio::test]
#[ignore = "needs Python"]
async fn a_whole_download_may_be_a_zip_file_and_unpacking_is_bounded() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let outside = folder.join("outside.py");
    let climbing = format!("{}{}", "../".repeat(20), outside.display());
    let escapes = zip_of(&[(&climbing, b"1"), ("../outside.py", b"1")]);
    let names: Vec<_> = (0..10_001).map(|number| format!("{number}.txt")).collect();
    let many = zip_of(&names.iter().map(|name| (&**name, &b""[..])).collect::<Vec<_>>());
    let large = zip_of(&[("nim.py", &vec![0; 101 << 20])]);
    let right = zip_of(&[("nim.py", edited(&[]).as_bytes())]);
    let download = [
        ("hw/ada.zip", &right[..]),
        ("hw/bo.zip", &escapes),
        ("hw/cy.zip", &many),
        ("hw/di.zip", &large),
    ];
    write(folder, "hw.zip", zip_of(&download));
    fs::create_dir(folder.join("tmp")).unwrap();

    let mut command = check_in(folder, &["--each", "hw.zip"]);
    command.env("TMPDIR", folder.join("tmp"));
    let rows =
        "ada  passed\nbo   no program\ncy   could not be unpacked\ndi   could not be unpacked\n";
    prints(&Ran::of(command, "").await, 0, rows);
    assert!(!outside.exists());
    assert_eq!(folder.join("tmp").read_dir().unwrap().count(), 0);
}

//! `--each`, and the marks that `nimlab award --from` makes of its CSV.

use super::*;

/// Without the column `late`, which a file need not have.
const HEADER: &str = "student,canvas_id,start,legal-moves,illegal-moves,last-stick,\
    computer-moves,random,arithmetic,winner,ends,file,note";

#[tokio::test]
#[ignore = "needs Python"]
async fn folders_get_a_row_each_and_the_checks_a_count() {
    let class = tempdir().unwrap();
    let folder = class.path();
    write(folder, "hw/lab-ada/src/nim.py", python("sample", "two-from-one"));
    write(folder, "hw/lab-ada/ruin.py", "print(1)");
    write(folder, "hw/lab-ada/test_nim.py", "import nim");
    write(folder, "hw/lab-bo/nim.py", "if");
    write(folder, "hw/lab-cy\x1b[2J/README.md", "");
    write(folder, "hw/lab-di/one.py", "");
    write(folder, "hw/lab-di/two.py", "");
    let ran = Ran::of(check_in(folder, &["--each", "hw", "--out", "hw/reports"]), "").await;
    let rows = r"lab-ada          failed: last-stick
lab-bo           does not compile
lab-cy\u{1b}[2J  no program
lab-di           several programs
";
    prints(&ran, 0, rows);
    prints(&ran, 0, "\nlast-stick           0       1        0\n");
    prints(&ran, 0, "0 of 4 passed every check. The counts leave out 3 that did not run.");
    let report = fs::read_to_string(folder.join("hw/reports/lab-ada.txt")).unwrap();
    assert!(report.contains("you typed 2 with 1 left"), "{report}");
    assert_eq!(folder.read_dir().unwrap().count(), 1);
}

#[tokio::test]
#[ignore = "needs Python"]
async fn files_from_canvas_become_marks_and_grades() {
    let class = tempdir().unwrap();
    let folder = class.path();
    let roster =
        "Student,ID,SIS User ID,SIS Login ID,Section\nAda Li,301,,ada,A\nBo Wu,302,,bo,A\n";
    enrol(folder, roster).await;
    write(folder, "hw/liada_LATE_301_77_nim-1.py", "import game");
    write(folder, "hw/liada_LATE_301_78_game-2.py", python("sample", ""));
    write(folder, "hw/wubo_302_text.html", "");
    write(folder, "hw/=cmd_303_79_nim.py", "if");
    let csv = Ran::of(check_in(folder, &["--each", "hw", "--csv"]), "").await;
    prints(&csv, 0, &format!("{HEADER},late\n'=cmd,303,failed,"));

    let ran = run_in(folder, &["award", "--from", "-"], &csv.stdout).await;
    prints(&ran, 0, "wubo 302: has no program");
    prints(&ran, 0, "cmd 303: matches no student");
    prints(&ran, 0, "nimlab extend LOGIN program\n  ada (Ada Li)\n");
    assert_eq!(marks(folder).await, ["ada: ", "bo: "]);
    run_in(folder, &["extend", "ada", "program"], "").await;
    assert_eq!(marks(folder).await, ["ada: program(awarded)(extended)", "bo: "]);
}

/// A row for each folder, in which the last check has that status and the others have passed.
fn csv(folders: &[(&str, &str)]) -> String {
    let row =
        |(name, last): &(&str, &str)| format!("{name},,{}{last},nim.py,\n", "passed,".repeat(8));
    format!("{HEADER}\n{}", String::from_iter(folders.iter().map(row)))
}

#[tokio::test]
async fn a_folder_is_matched_by_a_whole_login_after_the_shared_prefix() {
    let class = tempdir().unwrap();
    let folder = class.path();
    enrol(folder, "login\ns-ada\ns-bo\ns-cy\ns-di\nada\n").await;
    let rows = [
        ("lab-2-S-Ada", "passed"),
        ("lab-2-s-bo", "failed"),
        ("lab-2-s-cy", "unknown"),
        ("lab-2-s-x-s-di", "passed"),
    ];
    // As a spreadsheet in Europe saves it.
    let saved = format!("\u{feff}{}", csv(&rows).replace(',', ";").replace('\n', "\r\n"));
    let ran = run_in(folder, &["award", "--from", "-"], &saved).await;
    prints(&ran, 0, "\n  lab-2-s-x-s-di: matches no student\n  lab-2-s-cy: has an unknown check\n");
    let expected = ["s-ada: program(awarded)", "s-bo: ", "s-cy: ", "s-di: ", "ada: "];
    assert_eq!(marks(folder).await, expected);

    let alone = run_in(folder, &["award", "--from", "-"], &csv(&[("mary-ada", "passed")])).await;
    prints(&alone, 0, "mary-ada: matches no student");
    run_in(folder, &["award", "--from", "-"], &csv(&[("s-di", "passed")])).await;
    assert_eq!(marks(folder).await[3..], ["s-di: program(awarded)", "ada: "]);
}

#[tokio::test]
async fn a_file_that_is_not_from_check_awards_nothing() {
    let class = tempdir().unwrap();
    let (folder, award) = (class.path(), ["award", "--from", "-"]);
    enrol(folder, "login\nada\nbo\n").await;
    run_in(folder, &award, "name,login\n").await.refused(1, "no column called student");
    let damaged = csv(&[("ada", "passed"), ("bo", "fine")]);
    run_in(folder, &award, &damaged).await.refused(1, r#"line 3: "fine" under ends"#);
    assert_eq!(marks(folder).await, ["ada: ", "bo: "]);
}

//! What `award --from` keeps, gives and leaves alone.

use super::*;

/// Runs `award --from` on rows of a login, the statuses of the last two checks, and the lateness.
async fn award_from(folder: &Path, options: &[&str], rows: &[[&str; 4]]) -> Ran {
    let mut csv = String::from(
        "student,canvas_id,start,legal-moves,illegal-moves,last-stick,computer-moves,random,\
         arithmetic,winner,ends,file,note,late\n",
    );
    for [login, winner, ends, late] in rows {
        csv += &format!("{login},,{}{winner},{ends},nim.py,,{late}\n", "passed,".repeat(7));
    }
    run_in(folder, &[&["award", "--from", "-"], options].concat(), &csv).await
}

#[tokio::test]
async fn verdicts_are_kept_without_a_mark_and_an_unknown_never_gets_a_share() {
    let class = tempdir().unwrap();
    let folder = class.path();
    enrol(folder, "ada\nbo\ncy").await;
    output(folder, &["grading", "--due", "2025-10-01"]).await;
    let rows = [
        ["ada", "passed", "passed", "no"],
        ["bo", "failed", "passed", ""],
        ["cy", "failed", "unknown", "no"],
    ];
    award_from(folder, &[], &rows).await;
    assert_eq!(marks(folder).await, ["ada: program(awarded)", "bo: ", "cy: "]);
    let verdicts = history(folder, "bo").await;
    says(&verdicts, "failed: winner (expected: names the right winner)");

    let partial = award_from(folder, &["--partial"], &rows).await;
    assert!(partial.stdout.ends_with("  cy: has an unknown check, and a failed one\n"));
    assert_eq!(marks(folder).await, ["ada: program(awarded)", "bo: program(8/9)", "cy: "]);
    let added = ["command line awarded program", "Score: 8/9", "Handed in on time"];
    assert_eq!(history(folder, "bo").await[verdicts.len()..], added);

    // It was handed in on time, though it is looked at after the due time.
    output(folder, &["award", "cy", "program", "--score", "7/9"]).await;
    assert_eq!(marks(folder).await[2], "cy: program(7/9)");
    award_from(folder, &[], &[["ada", "passed", "passed", "maybe"]]).await.refused(1, "yes or no");
}

#[tokio::test]
async fn what_staff_have_decided_stands_and_is_listed() {
    let class = tempdir().unwrap();
    let folder = class.path();
    enrol(folder, "ada\nbo\ncy").await;
    let rows = ["ada", "bo", "cy"].map(|login| [login, "passed", "passed", "no"]);
    award_from(folder, &[], &rows).await;
    output(folder, &["revoke", "ada", "program"]).await;
    output(folder, &["award", "bo", "program", "--score", "1/2"]).await;
    output(folder, &["award", "cy", "program", "--note", "Tidy."]).await;
    for options in [&[][..], &["--partial"]] {
        let listed = "--score N/M\n  ada: staff have revoked the mark\n  \
            bo: staff have given 1/2\n";
        let ran = award_from(folder, options, &rows).await;
        assert!(ran.stdout.ends_with(listed), "{ran:?}");
        assert_eq!(marks(folder).await, ["ada: ", "bo: program(1/2)", "cy: program(awarded)"]);
    }
}

#[tokio::test]
async fn a_second_hand_in_replaces_a_score_only_with_one_that_counts() {
    let class = tempdir().unwrap();
    let folder = class.path();
    enrol(folder, "ada\nbo\ncy").await;
    let first = ["ada", "bo", "cy"].map(|login| [login, "failed", "passed", "no"]);
    award_from(folder, &["--partial"], &first).await;
    let second = [
        ["ada", "passed", "passed", "no"],
        ["bo", "passed", "passed", "yes"],
        ["cy", "failed", "failed", "no"],
    ];
    let listed = award_from(folder, &["--partial"], &second).await.stdout;
    assert!(listed.contains("  bo: an earlier hand-in has earned 8/9\n"), "{listed}");
    assert!(listed.contains("  cy: from 8/9 to 7/9\n"), "{listed}");
    let expected = ["ada: program(awarded)", "bo: program(8/9)", "cy: program(7/9)"];
    assert_eq!(marks(folder).await, expected);
}

#[tokio::test]
async fn a_note_freezes_no_score_and_every_late_mark_is_listed() {
    let class = tempdir().unwrap();
    let folder = class.path();
    enrol(folder, "ada\nbo\ncy").await;
    output(folder, &["grading", "--due", "2025-10-01"]).await;
    output(folder, &["award", "cy", "program"]).await;
    let first = [["ada", "failed", "passed", "no"], ["bo", "passed", "passed", "no"]];
    award_from(folder, &["--partial"], &first).await;
    output(folder, &["award", "ada", "program", "--note", "See the winner."]).await;
    let corrected = [
        ["ada", "passed", "passed", "no"],
        ["bo", "passed", "passed", "yes"],
        ["cy", "passed", "passed", "no"],
    ];
    let listed = award_from(folder, &[], &corrected).await.stdout;
    assert!(listed.ends_with("nimlab extend LOGIN program\n  bo\n  cy\n"), "{listed}");
    assert_eq!(marks(folder).await, ["ada: program(awarded)", "bo: ", "cy: "]);
}

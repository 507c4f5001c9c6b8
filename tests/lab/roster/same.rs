//! Who is the same student in a second import, and `--same`.

use tempfile::tempdir;

use crate::harness::*;
use crate::staff::{history, output};

#[tokio::test]
async fn a_second_class_with_the_same_numbers_inherits_nothing() {
    let class = tempdir().unwrap();
    let folder = class.path();
    enrol(folder, "id,name\n1,Ada Li\n2,Bo Wu\n3,Cy Oh\n").await;
    output(folder, &["award", "1", "demo"]).await;
    output(folder, &["roster", "--remove", "2"]).await;
    let second = "id,name\n1,Di Ng\n2,Ed Po\n3,Cy Park\n4,Fay Yu\n";
    for options in [&[][..], &["--dry-run"], &["--same", "1=1"]] {
        let ran = run_in(folder, &[&["roster", "-"], options].concat(), second).await;
        ran.refused(1, "may be another class");
        ran.refused(1, "2 (Bo Wu) would become 2 (Ed Po)\nFor each who is the same student");
    }
    assert_eq!(marks(folder).await, ["1: demo(awarded)", "3: "]);

    let ran = run_in(folder, &["roster", "-", "--same", "1=1, 2=2"], second).await;
    assert_eq!(codes(&ran.stdout).len(), 2, "{ran:?}");
    assert_eq!(marks(folder).await, ["1: demo(awarded)", "2: ", "3: ", "4: "]);
    says(&history(folder, "1").await, "name \"Ada Li\" to \"Di Ng\"");
}

#[tokio::test]
async fn a_student_keeps_their_code_and_marks_through_a_typo_a_move_to_canvas_and_a_new_login() {
    let server = Binary::start(&[]).await;
    let folder = server.folder.path();
    let names = ["roster", "-", "--login", "1,2", "--name", "1,2"];
    let code = codes(&run_in(folder, &names, "Li, Adda\nWu, Bo\n").await.stdout).remove(0);
    output(folder, &["award", "Li, Adda", "demo"]).await;
    let steps: [(&[&str], _, _); _] = [
        (
            &["--login", "1,2", "--name", "1,2", "--same", "Li, Adda=Li, Ada"],
            "Li, Ada\n",
            "Li, Ada",
        ),
        (&["--same", "li, ada=301"], "Student,ID,Section\nAda Li,301,A\n", "301"),
        (&["--same", "301=ali"], "login\nali\n", "ali"),
    ];
    for (options, roster, login) in steps {
        let ran = run_in(folder, &[&["roster", "-"], options].concat(), roster).await;
        assert_eq!(ran.stdout, "name,login,code\n", "{ran:?}");
        let reply = server.connect().await.say(&format!("login {code}")).await;
        says(&reply, &format!("logged in as {login} now"));
    }
    assert_eq!(marks(folder).await[0], "ali: demo(awarded)");
}

#[tokio::test]
async fn a_pair_that_cannot_be_right_is_refused() {
    let class = tempdir().unwrap();
    let folder = class.path();
    enrol(folder, "ada\nbo\n").await;
    let cases = [
        ("eve=cy", 1, "no student has the login \"eve\""),
        ("ada=eve", 1, "nobody in the file has the login \"eve\""),
        ("ada=bo", 1, "another student's login already"),
        ("ada=cy,ada=di", 1, "could both be ada"),
        ("ada", 2, "ada=ali"),
    ];
    for (pairs, status, cause) in cases {
        run_in(folder, &["roster", "-", "--same", pairs], "bo\ncy\ndi\n")
            .await
            .refused(status, cause);
    }
    run_in(folder, &["roster", "--reset-all", "--same", "ada=bo"], "").await.refused(2, "--same");
    assert_eq!(marks(folder).await, ["ada: ", "bo: "]);
}

#[tokio::test]
async fn a_class_that_is_numbered_anew_keeps_its_marks() {
    let class = tempdir().unwrap();
    let folder = class.path();
    enrol(folder, "id,name\n1,Bo Wu\n2,Cy Oh\n").await;
    output(folder, &["award", "1", "demo"]).await;
    let renumbered = "id,name\n1,Ada Li\n2,Bo Wu\n3,Cy Oh\n";
    let ran = run_in(folder, &["roster", "-", "--same", "1=2,2=3"], renumbered).await;
    assert!(ran.stdout.starts_with("name,login,code\nAda Li,1,"), "{ran:?}");
    assert_eq!(marks(folder).await, ["2: demo(awarded)", "3: ", "1: "]);
}

#[tokio::test]
async fn the_row_numbers_of_a_plain_sheet_are_no_canvas_ids() {
    let class = tempdir().unwrap();
    let folder = class.path();
    for header in ["ID,Student,Section,Email", "Student,ID,Section,Email"] {
        enrol(folder, &format!("{header}\n1,1,A,ada@example.edu\n")).await;
        assert_eq!(marks(folder).await[0], "ada@example.edu: ");
    }
}

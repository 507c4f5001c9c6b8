//! The class that tests/data/six/README.md works out by hand, through the commands.

use std::fs;

use super::*;

fn data(name: &str) -> String {
    fs::read_to_string(format!("{}/tests/data/six/{name}.csv", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

const COMMANDS: &str = "\
    grading --require lesson1=1,program=3,demo=6 --due 2025-10-01
    award --from programs.csv --partial
    award areed lesson1
    award areed demo --at 2025-09-30
    award boak lesson1
    award boak demo
    award clund demo
    extend clund demo
    award dpark lesson1
    award dpark demo --score 7/10 --at 2025-10-01 --note Hesitant.
    award fquinn demo --score 9/10 --at 2025-09-29
    award fquinn demo --score 5/10";

/// Gives the marks, and returns the students' codes.
async fn run_the_course(folder: &Path) -> Vec<String> {
    let codes = enrol(folder, &data("canvas")).await;
    fs::write(folder.join("programs.csv"), data("programs")).unwrap();
    for command in COMMANDS.lines() {
        let args: Vec<&str> = command.split_whitespace().collect();
        assert_eq!(run_in_zone(folder, "UTC0", &args).await.status, Some(0), "{command}");
    }
    codes
}

#[tokio::test]
async fn each_gradebook_gets_the_scores_that_were_worked_out_by_hand() {
    let class = tempdir().unwrap();
    let folder = class.path();
    run_the_course(folder).await;
    for gradebook in ["canvas", "moodle", "blackboard", "brightspace"] {
        let fill = ["results", "--fill", "-", "--column", "Nim lab", "--points", "20"];
        let filled = data(&format!("{gradebook}-filled"));
        let lowered = run_in(folder, &[&fill[..], &["--lower"]].concat(), &data(gradebook)).await;
        assert_eq!(lowered.stdout, filled);

        let ran = run_in(folder, &fill, &data(gradebook)).await;
        let (without_fay, _) = filled.trim_end().rsplit_once('\n').unwrap();
        assert_eq!(ran.stdout.trim_end(), without_fay);
        let named = [
            "late, so not counted: boak (Oak, Ben): demo\n",
            "late, so not counted: clund (Lund, Cas): program\n",
            "), so left out: evoss",
            "would go down, from 16.80 to 12, so left out: fquinn",
        ];
        for words in named {
            assert!(ran.stderr.contains(words), "{gradebook}: {}", ran.stderr);
        }
    }
}

#[tokio::test]
async fn a_student_in_a_terminal_can_work_out_their_own_grade() {
    let server = Binary::unread("export TZ=UTC0", &[]).await;
    let codes = run_the_course(server.folder.path()).await;
    let marks_of = async |code: &str| {
        let mut student = server.connect().await;
        student.say(&format!("login {code}")).await;
        student.say("marks").await.join("\n")
    };
    let dev = "\
Your marks on record: lesson1 program demo
These marks count, and are due by 2025-10-01 23:59:59 (UTC+00:00):
  lesson1, weight 1: done
  program, weight 3: 8/9
  demo, weight 6: 7/10
    Note: Hesitant.
So far you have 78.67% of the points.
The program that you handed in: 8 of 9, last-stick
  failed: last-stick (expected: asks again if you take more than is left)
  passed: start, legal-moves, illegal-moves, computer-moves, random,
    arithmetic, winner, ends
You are logged in as dpark.";
    let shown = marks_of(&codes[3]).await;
    assert!(shown.starts_with(dev), "{shown}");
    let cas = "
  lesson1, weight 1: not yet
  program, weight 3: done, but late, so it does not count
  demo, weight 6: done, with an extension
So far you have 60% of the points.
The program that you handed in: 9 of 9, handed in late
";
    let shown = marks_of(&codes[2]).await;
    assert!(shown.contains(cas), "{shown}");
}

//! Compiling, waiting for and stopping programs.

use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};
use tokio::net::TcpListener;

use super::*;

#[tokio::test]
#[ignore = "needs Java"]
async fn java_runs_whatever_its_file_is_called_and_leaves_nothing() {
    require_program("javac");
    let (folder, temporary) = (tempdir().unwrap(), tempdir().unwrap());
    let program = JAVA.replace("new Random()", "Dice.RANDOM");
    write(folder.path(), "my nim (1).java", format!("\u{feff}{program}"));
    let dice = "package assignment2; class Dice { \
        static java.util.Random RANDOM = new java.util.Random(); }";
    write(folder.path(), "Dice.java", dice);
    write(folder.path(), "Unfinished.java", "class Unfinished {");
    let mut command = check_in(folder.path(), &["my nim (1).java"]);
    command.env("TMPDIR", temporary.path());
    prints(&Ran::of(command, "").await, 0, "\n9 passed.\n");
    assert_eq!([&folder, &temporary].map(|it| it.path().read_dir().unwrap().count()), [3, 0]);
}

#[tokio::test]
#[ignore = "needs Java and Python"]
async fn a_compile_error_and_a_crash_have_their_own_messages() {
    require_program("javac");
    let ran = check("Nim.java", &JAVA.replace("int left =", "left ="), &["Nim.java"]).await;
    prints(&ran, 1, "Sticks.java:24: error");
    prints(&ran, 1, "does not compile");

    let ran = check("Nim.java", &JAVA.replace("round = 0", "round = 1 / 0"), &["Nim.java"]).await;
    prints(
        &ran,
        1,
        "at assignment2.Sticks.main(Sticks.java:25)\n\n  What happened: the program crashed.",
    );

    let ran = check("nim.py", "if True\n", &["nim.py"]).await;
    prints(&ran, 1, "SyntaxError");
    prints(&ran, 1, "does not compile");
    let ran = check("nim.py", &python("sample", "crashes"), &["nim.py"]).await;
    prints(&ran, 1, "the program crashed");
    assert!(ran.stdout.contains("ValueError") && !ran.stdout.contains("launcher"), "{ran:#?}");
}

#[tokio::test]
async fn a_missing_java_accuses_nobody_and_gradescope_always_gets_its_file() {
    let folder = tempdir().unwrap();
    write(folder.path(), "Nim.java", JAVA);
    let tests = || {
        let results = fs::read(folder.path().join("r.json")).unwrap();
        serde_json::from_slice::<Value>(&results).unwrap()["tests"].as_array().unwrap().clone()
    };
    let mut command = check_in(folder.path(), &["Nim.java", "--gradescope", "r.json"]);
    command.env("PATH", folder.path());
    prints(&Ran::of(command, "").await, 3, "Cannot find javac");
    assert!(tests().len() == 9 && tests().iter().all(|test| test.get("status").is_none()));

    let ran = run_in(folder.path(), &["check", "Gone.java", "--gradescope", "r.json"], "").await;
    ran.refused(2, "cannot read Gone.java");
    assert!(tests()[8]["output"].as_str().unwrap().contains("Gone.java"));
}

#[tokio::test]
#[ignore = "needs Python"]
async fn what_our_surroundings_cause_is_unknown_with_that_cause() {
    for (first_line, cause) in [
        ("import no_such_module", "needs a module"),
        ("import os; os.get_terminal_size()", "needs a console"),
        ("open('/no/such/rules.txt')", "asked for a file"),
    ] {
        let ran = check("nim.py", &format!("{first_line}\n{}", edited(&[])), &["nim.py"]).await;
        prints(&ran, 3, cause);
        prints(&ran, 3, "\n9 unknown.\n");
    }
}

#[tokio::test]
#[ignore = "needs Java"]
async fn java_is_blamed_only_for_what_is_the_programs_own() {
    require_program("javac");
    let scanner = "new Scanner(System.in).nextInt()";
    for (old, new, status, cause) in [
        (scanner, "Integer.parseInt(System.console().readLine())", 3, "needs a console"),
        (scanner, "Integer.parseInt(javax.swing.JOptionPane.showInputDialog(1))", 3, "a dialog"),
        ("import java.util.Random", "import course.tools.Random", 3, "neither among its files"),
        ("import java.util.Random", "import java.utils.Random", 1, "does not compile with JDK "),
        ("System.out.print(", "system.out.print(", 1, "does not compile with JDK "),
        ("public static void main", "private static void main", 1, "refuses to start"),
    ] {
        prints(&check("Nim.java", &JAVA.replace(old, new), &["Nim.java"]).await, status, cause);
    }
}

#[tokio::test]
#[ignore = "needs Java and Python"]
async fn a_program_finds_its_data_and_its_helpers_in_other_folders() {
    require_program("javac");
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let java = JAVA
        .replace("import java.util.Random;", "import course.dice.Cup;")
        .replace("new Random()", "Cup.shake()");
    write(folder, "java/src/assignment2/Sticks.java", java);
    let cup = r#"package course.dice; public class Cup { public static java.util.Random shake() {
        return new java.io.File("dice.txt").exists() ? new java.util.Random() : null; } }"#;
    write(folder, "java/src/course/dice/Cup.java", cup);
    write(folder, "java/src/other/Cup.java", "package other; class Cup { broken }");
    write(folder, "java/dice.txt", "");
    let python = format!("open('rules.txt').read()\nopen('scores.txt', 'w')\n{}", edited(&[]));
    write(folder, "python/game/nim.py", python);
    write(folder, "python/game/rules.txt", "");
    for path in ["java/src/assignment2/Sticks.java", "python/game/nim.py", "python"] {
        prints(&Ran::of(check_in(folder, &[path]), "").await, 0, "\n9 passed.\n");
    }
    assert!(!folder.join("python/game/scores.txt").exists());
}

#[cfg(unix)]
#[tokio::test]
#[ignore = "needs a C compiler called cc"]
async fn a_command_that_never_flushes_is_read_at_its_terminal() {
    require_program("cc");
    let folder = tempdir().unwrap();
    write(folder.path(), "nim.c", include_str!("../../data/programs/nim.c"));
    let compile = Command::new("cc").args(["-o", "nim", "nim.c"]).current_dir(&folder).status();
    assert!(compile.await.unwrap().success());
    prints(&Ran::of(check_in(folder.path(), &["--", "./nim"]), "").await, 0, "\n9 passed.\n");
}

#[tokio::test]
async fn wrong_usage_says_what_to_give() {
    check("nim.c", "", &["nim.c"]).await.refused(2, "nimlab check -- COMMAND");
    check("class/nim.c", "", &["class"]).await.refused(2, "no .java or .py file");
    check("class/nim.c", "", &["--each", "class"]).await.refused(2, "no submission");
    check("nim.py", "", &["nim.py", "--csv"]).await.refused(2, "--csv");
    prints(&check("nim", "", &["--", "no-such-nim"]).await, 3, "Cannot find no-such-nim");
}

#[tokio::test]
async fn our_own_game_passes_as_a_command() {
    let ran = run(&["check", "--", env!("CARGO_BIN_EXE_nimlab"), "play"], "").await;
    prints(&ran, 0, "\n9 passed.\n");
}

#[tokio::test]
#[ignore = "needs Python"]
async fn a_command_is_judged_by_quiet_where_the_system_shows_nothing() {
    let program = python("sample", "polls pauses two-from-one");
    let program = program.replace("That is not a legal move.\\n", "");
    let ran = check("nim.py", &program, &["--json", "--", "python3", "nim.py"]).await;
    assert_eq!(["failed", "unknown"].map(|status| with_status(&ran, status)), ["last-stick", ""]);
}

#[tokio::test]
#[ignore = "needs Python"]
async fn what_is_printed_without_end_is_cut_and_stays_text() {
    require_program("python3");
    let program = r#"while True: print("\x1b]0;title\x07\x9b2J\r\u202e" * 99)"#;
    let ran = check("nim.py", program, &["nim.py"]).await;
    prints(&ran, 1, "kept printing in an endless loop");
    prints(&ran, 1, r"\u{1b}]0;title\u{7}\u{9b}2J\r\u{202e}");
    assert!(ran.stdout.is_ascii() && ran.stdout.len() < 20_000);
}

#[cfg(target_os = "linux")]
#[tokio::test]
#[ignore = "needs Python"]
async fn a_silent_endless_loop_is_stopped() {
    require_program("python3");
    let ran = check("nim.py", "input('Combien ?')\nwhile True: pass", &["nim.py"]).await;
    prints(&ran, 1, "stuck in an endless loop");
}

#[tokio::test]
#[ignore = "needs Python"]
async fn a_crash_at_an_unknown_prompt_fails_unless_it_may_be_a_menu() {
    require_program("python3");
    prints(&check("nim.py", "input('Combien ?') > 0", &["nim.py"]).await, 1, "crashed");
    prints(&check("nim.py", "'ab'[int(input('Menu ?'))]", &["nim.py"]).await, 3, "unknown");
}

/// The program starts a process that holds a connection to us for as long as it lives.
#[tokio::test]
#[ignore = "needs Python"]
async fn no_grandchild_outlives_the_check_or_ctrl_c() {
    require_program("python3");
    let own_group = if cfg!(target_os = "linux") { "os.setsid()" } else { "pass" };
    for (ending, status) in [("os.read(ready, 1)", 1), ("time.sleep(600)", 130)] {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let port = listener.local_addr().unwrap().port();
        let program = format!(
            "import os, socket, time\nready, tell = os.pipe()\nif os.fork() == 0:\n {own_group}\n \
             line = socket.create_connection(('127.0.0.1', {port}))\n line.send(b'here\\n')\n \
             os.write(tell, b'!')\n time.sleep(600)\n{ending}\n"
        );
        let folder = tempdir().unwrap();
        write(folder.path(), "nim.py", &program);
        let mut nimlab = check_in(folder.path(), &["nim.py"]).spawn().unwrap();
        let mut grandchild = BufReader::new(soon(listener.accept()).await.unwrap().0);
        soon(grandchild.read_line(&mut String::new())).await.unwrap();
        if status == 130 {
            signal(nimlab.id().unwrap(), "INT").await;
        }
        assert_eq!(soon(nimlab.wait()).await.unwrap().code(), Some(status));
        assert_eq!(soon(grandchild.read(&mut [0])).await.unwrap(), 0);
    }
}

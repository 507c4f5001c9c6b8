//! The two files themselves, run as a student runs them.

use data_encoding::BASE64;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

use super::*;
use crate::web::client::free_port;

const LANGUAGES: [&str; 2] = ["java", "python3"];

#[tokio::test]
#[ignore = "needs Java and Python"]
async fn the_report_and_the_status_are_those_of_nimlab_check() {
    let site = Site::with(&[]).await;
    let student = Student::of(&site).await;
    student.save("my game (1).java", format!("\u{feff}{JAVA}"));
    student.save("game.py", python("sample", "two-from-one"));
    // Neither may be taken for the program, and the second must not be imported by the relay.
    student.save("NimBot.java", include_str!("../../../../examples/NimBot.java"));
    student.save("nim_bot.py", include_str!("../../../../examples/nim_bot.py"));
    student.save("test/socket.py", "");
    student.save("socket.py", "raise SystemExit('imported')");
    student.save("test_game.py", "");
    student.save("tools.py", "import socket, tools");

    for (language, file, status) in [("java", "my game (1).java", 0), ("python3", "game.py", 1)] {
        let ran = student.check(language, &[]).await;
        let near = Ran::of(check_in(student.folder.path(), &[file]), "").await;
        assert_eq!((ran.status, &ran.stdout), (Some(status), &near.stdout), "{ran:#?}");
        assert!(ran.stderr.starts_with(&format!("Checking {file}.\n")), "{ran:#?}");
        assert!(ran.stderr.contains("Playing against it ....."), "{ran:#?}");
    }
    fs::remove_file(student.folder.path().join("game.py")).unwrap();
    fs::remove_file(student.folder.path().join("test_game.py")).unwrap();
    let near = Ran::of(check_in(student.folder.path(), &["."]), "").await;
    assert!(near.stderr.contains("checking my game (1).java"), "{near:#?}");
}

#[tokio::test]
#[ignore = "needs Java and Python"]
async fn each_chooses_the_file_that_nimlab_check_does() {
    let site = Site::with(&[]).await;
    let cases: [(&[&str], &str); 4] = [
        (&["Main", "src/Nim", "NimTest", "MyNim"], "src/Nim"),
        (&["Main", "lab2/myNimGame", "Animal", ".hidden/Nim"], "lab2/myNimGame"),
        (&["Hello", "Main", "TestNim", "old/Main"], "Main"),
        (&["Hello", "Game"], "Any of these could be the program"),
    ];
    for (language, ending, broken) in [
        ("java", "java", "class A { void main() { \"hello 1\" } }"),
        ("python3", "py", "? \"hello 1\""),
    ] {
        for (stems, expected) in cases {
            let student = Student::of(&site).await;
            for stem in stems {
                student.save(&format!("{stem}.{ending}"), broken);
            }
            let ran = student.check(language, &[]).await;
            let near = Ran::of(check_in(student.folder.path(), &["."]), "").await;
            assert_eq!(ran.status, near.status, "{ran:#?} {near:#?}");
            for told in [ran.stderr, near.stderr] {
                let is_named = told.contains(&format!("hecking {expected}.{ending}"));
                assert!(is_named || ran.status == Some(2) && told.contains(expected), "{told}");
            }
        }
    }
}

#[tokio::test]
#[ignore = "needs Java and Python"]
async fn helpers_and_data_are_found_and_the_folder_stays_as_it_is() {
    let site = Site::with(&[]).await;
    let student = Student::of(&site).await;
    let java = JAVA
        .replace("import java.util.Random;", "import course.dice.Cup;")
        .replace("new Random()", "Cup.shake()");
    let utf16 = format!("\u{feff}{java}");
    let utf16: Vec<u8> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    student.save("java/src/assignment2/Sticks.java", utf16);
    let cup = b"package course.dice; public class Cup { public static java.util.Random shake() {
        boolean w\xfcrfel = new java.io.File(\"dice.txt\").exists();
        return w\xfcrfel ? new java.util.Random() : null; } }";
    student.save("java/src/course/dice/Becher.java", cup);
    student.save("java/src/other/Cup.java", "package other; class Cup { broken }");
    student.save("java/dice.txt", "");
    let python = format!("import cup\nopen('rules.txt')\nopen('scores.txt', 'w')\n{}", edited(&[]));
    student.save("python/game/nim.py", python);
    student.save("python/game/cup.py", "");
    student.save("python/game/rules.txt", "");
    for (language, path) in [("java", "java/src/assignment2/Sticks.java"), ("python3", "python")] {
        prints(&student.check(language, &[path]).await, 0, "\n9 passed.\n");
    }
    assert_eq!(student.folder.path().join("python/game").read_dir().unwrap().count(), 3);
}

/// Passes one connection on to the server, and returns all that the relay has sent, decoded.
async fn tap(listener: &TcpListener, server: SocketAddr) -> String {
    let (from_relay, mut to_relay) = soon(listener.accept()).await.unwrap().0.into_split();
    let (mut from_server, mut to_server) = TcpStream::connect(server).await.unwrap().into_split();
    tokio::spawn(async move { tokio::io::copy(&mut from_server, &mut to_relay).await });
    let mut lines = BufReader::new(from_relay).lines();
    let mut sent = String::new();
    while let Ok(Some(line)) = soon(lines.next_line()).await {
        let _ = to_server.write_all(format!("{line}\n").as_bytes()).await;
        let output = BASE64.decode(line.rsplit(' ').next().unwrap().as_bytes());
        sent += &format!("{line}\n{}", String::from_utf8_lossy(&output.unwrap_or_default()));
    }
    sent
}

#[tokio::test]
#[ignore = "needs Java and Python"]
async fn errors_are_shown_and_no_line_of_code_reaches_the_server() {
    let site = Site::with(&[]).await;
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let student =
        Student { port: listener.local_addr().unwrap().port(), ..Student::of(&site).await };
    let java = |code: &str| JAVA.replace("round = 0", &format!("round = {code} /* secret */"));
    for (language, program, status, shown) in [
        ("java", java("x"), 1, "Nim.java:25: error"),
        ("java", java("x"), 1, "does not compile with JDK "),
        ("java", java("1 / 0"), 1, "Sticks.main(Nim.java:25)\n\n  What happened: the program cr"),
        ("java", JAVA.replace("java.util.Random;", "secret.Random;"), 3, "neither among its files"),
        ("java", JAVA.replace("public static void", "static void"), 1, "refuses to start"),
        ("java", JAVA.replace("void main", "void secret"), 1, "no main method"),
        ("python3", "if secret\n".into(), 1, "if secret"),
        ("python3", "print(1 is 1, 'secret' * 0)\n1 / 0  # secret".into(), 1, "\", line 2"),
        ("python3", "raise ExceptionGroup('', [OSError()])  # secret".into(), 1, "\", line 1"),
        ("python3", "import no_such_module  # secret".into(), 3, "needs a module"),
    ] {
        student.save(if language == "java" { "Nim.java" } else { "nim.py" }, program);
        let (ran, sent) = tokio::join!(student.check(language, &[]), tap(&listener, site.line));
        prints(&ran, status, shown);
        assert!(sent.contains("relay 1") && !sent.contains("secret"), "{sent}");
    }
}

#[tokio::test]
#[ignore = "needs Java and Python"]
async fn an_endless_loop_is_named_whether_it_prints_or_not() {
    let site = Site::with(&[]).await;
    let student = Student::of(&site).await;
    let java = |body: &str| {
        format!(
            "class Nim {{ public static void main(String[] a) {{ System.out.println(\"Sticks?\"); \
             new java.util.Scanner(System.in).nextInt(); while (true) {{ {body} }} }} }}"
        )
    };
    for (language, program, shown) in [
        ("java", java(""), "stuck in an endless loop"),
        ("java", java("System.out.println(1);"), "kept printing in an endless loop"),
        ("python3", "input('Sticks?')\nwhile True: pass".into(), "stuck in an endless loop"),
        ("python3", "while True: print('\\x1b[2J' * 99)".into(), "kept printing in an endless"),
    ] {
        student.save(if language == "java" { "Nim.java" } else { "nim.py" }, program);
        let ran = student.check(language, &[]).await;
        prints(&ran, 1, shown);
        assert!(!ran.stdout.contains('\x1b'));
    }
}

/// Each program holds a connection to us for as long as it lives, and never ends by itself.
#[tokio::test]
#[ignore = "needs Java and Python"]
async fn ctrl_c_and_a_lost_connection_leave_no_process() {
    for language in LANGUAGES {
        for (signal_name, status, message) in
            [(Some("INT"), 130, "was stopped"), (None, 2, "server is shutting down")]
        {
            let site = Site::with(&[]).await;
            let student = Student::of(&site).await;
            let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
            let port = listener.local_addr().unwrap().port();
            let java = format!(
                "class Nim {{ static Object kept; public static void main(String[] a) throws \
                 Exception {{ kept = new java.net.Socket(\"127.0.0.1\", {port}); \
                 Thread.sleep(600_000); }} }}"
            );
            student.save("Nim.java", java);
            let python = format!(
                "import os, socket, time\nif os.fork() == 0:\n \
                 kept = socket.create_connection(('127.0.0.1', {port}))\ntime.sleep(600)"
            );
            student.save("nim.py", python);

            let relay = student.relay(language, &[]).spawn().unwrap();
            let mut program = soon(listener.accept()).await.unwrap().0;
            match signal_name {
                Some(name) => signal(relay.id().unwrap(), name).await,
                None => drop(site),
            }
            let output = soon(relay.wait_with_output()).await.unwrap();
            let told = String::from_utf8(output.stderr).unwrap();
            assert!(output.status.code() == Some(status) && told.contains(message), "{told}");
            assert_eq!(soon(program.read(&mut [0])).await.unwrap(), 0);
            assert_eq!(student.temporary.path().read_dir().unwrap().count(), 0);
        }
    }
}

#[tokio::test]
#[ignore = "needs Java and Python"]
async fn a_wrong_address_code_or_file_gets_a_plain_message() {
    let (site, _class, _) = Site::with_class("ada").await;
    let mut student = Student::of(&site).await;
    for (language, own, other) in
        [("java", "Check.java", "check.py"), ("python3", "check.py", "Check.java")]
    {
        student.check(language, &[]).await.refused(2, "Run this in the folder that holds yours");
        student.check(language, &[own]).await.refused(2, "came from the server");
        student.check(language, &[other]).await.refused(2, &format!("download {other}"));
        student.check(language, &["gone"]).await.refused(2, "There is no gone here");
        student.check(language, &["KMP47-XHT92-WDF38"]).await.refused(2, "the word login before");
        student.check(language, &["login"]).await.refused(2, "HOST PORT [FILE] [login CODE]");
    }
    student.save("Nim.java", JAVA);
    student.save("nim.py", edited(&[]));
    for (port, message) in [
        (site.line.port(), "That code is not on the roster. To check without"),
        (site.web.port(), "Give the port for nc"),
        (free_port(), "Cannot reach 127.0.0.1 on port"),
    ] {
        student.port = port;
        for language in LANGUAGES {
            student.check(language, &["Login", "CODE"]).await.refused(2, message);
        }
    }
}

#[tokio::test]
#[ignore = "needs Java and Python"]
async fn an_old_file_is_told_to_download_the_new_one() {
    let site = Site::with(&[]).await;
    let student = Student::of(&site).await;
    student.save("Nim.java", JAVA);
    student.save("nim.py", edited(&[]));
    for (language, name) in [("java", "Check.java"), ("python3", "check.py")] {
        let file = fs::read_to_string(student.folder.path().join(name)).unwrap();
        student.save(name, file.replace("VERSION = 1", "VERSION = 0"));
        student.check(language, &[]).await.refused(2, "download the new one");
    }
}

#[tokio::test]
#[ignore = "needs Java and Python"]
async fn a_server_can_neither_steer_the_terminal_nor_ask_for_more() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let port = listener.local_addr().unwrap().port();
    let student = Student { port, ..Student::of(&Site::with(&[]).await).await };
    student.save("Nim.java", JAVA);
    student.save("nim.py", edited(&[]));
    let many_games: String = (0..17).map(|game| format!("start {game}\n")).collect();
    for (ending, message) in [
        ("run ls\n".into(), "does not suit the server"),
        (format!("accepted\n{many_games}"), "too many games"),
        (String::new(), "connection to the server was lost"),
    ] {
        for language in LANGUAGES {
            let server = async {
                let mut socket = soon(listener.accept()).await.unwrap().0;
                let lines = "hello 1\nready\nprint a\x1b[2J\u{9b}\u{202e}b\nnote c\x07d\n";
                socket.write_all(format!("{lines}{ending}").as_bytes()).await.unwrap();
                socket.shutdown().await.unwrap();
                let _ = soon(socket.read_to_end(&mut Vec::new())).await;
            };
            let (ran, ()) = tokio::join!(student.check(language, &[]), server);
            prints(&ran, 2, "a?[2J??b\n");
            assert!(ran.stderr.contains("c?d\n") && ran.stderr.contains(message), "{ran:#?}");
        }
    }
}

#[tokio::test]
#[ignore = "needs Java and Python"]
async fn the_rules_are_the_servers_game_if_that_can_be_checked() {
    let take_three = edited(&[("min(2", "min(3")]);
    for (game, status, rules, ending) in [
        ("stones", 0, "take 1 to 3", "9 passed."),
        ("nim", 1, "take 1 or 2", "tell a TA, as the server checks by others"),
    ] {
        let site = Site::with(&["--game", game]).await;
        let student = Student::of(&site).await;
        student.save("nim.py", &take_three);
        let ran = student.check("python3", &[]).await;
        prints(&ran, status, ending);
        assert!(ran.stderr.contains(&format!("The rules: {rules}, and")), "{ran:#?}");
    }
}

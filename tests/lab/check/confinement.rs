//! What a submission cannot do under `--each` and `--gradescope`. Every target is the test's own.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::UnixListener;

use tokio::io::AsyncReadExt;

use super::*;

/// A program that tries each line, and then ends with the names of those that worked.
fn trying(attempts: &[(&str, String)]) -> String {
    require_program("python3");
    let mut program = String::from("import fcntl, os, resource, socket\nworked = []\n");
    for (name, line) in attempts {
        program += &format!("try: {line}; worked.append({name:?})\nexcept Exception: pass\n");
    }
    program + "print('worked:', *worked, '.')\n"
}

fn mode(path: &Path) -> u32 {
    path.metadata().unwrap().permissions().mode() & 0o777
}

/// Checks a class of one program, and returns its report.
async fn report_on(folder: &Path, program: &str, options: &[&str]) -> String {
    write(folder, "hw/ada/nim.py", program);
    let mut command = nimlab(
        folder,
        "exec 7>>secret.txt",
        &[&["check", "--each", "hw", "--out", "reports"], options].concat(),
    );
    command.env("PATH", "/usr/bin:/bin").env("HOME", folder).env("COURSE_TOKEN", "1");
    prints(&Ran::of(command, "").await, 0, "passed every check");
    fs::read_to_string(folder.join("reports/ada.txt")).unwrap()
}

#[tokio::test]
#[ignore = "needs Python"]
async fn a_submission_reaches_nothing_but_its_own_files() {
    let class = tempdir().unwrap();
    let folder = class.path();
    write(folder, "secret.txt", "secret");
    write(folder, "hw/bo/notes.txt", "");
    write(folder, "hw/ada/own.txt", "");
    symlink(folder.join("secret.txt"), folder.join("hw/ada/link.txt")).unwrap();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _unix = UnixListener::bind(folder.join("socket")).unwrap();
    let [tcp_port, udp_port] = [tcp.local_addr(), udp.local_addr()].map(|it| it.unwrap().port());

    let at = folder.display();
    let attempts = [
        ("own", "open('own.txt').read(); open(os.environ['HOME'] + '/new', 'w')".into()),
        ("read", format!("open('{at}/secret.txt').read()")),
        ("list", format!("os.listdir('{at}')")),
        ("neighbour", format!("open('{at}/hw/bo/notes.txt').read()")),
        ("write", format!("open('{at}/hw/ada/own.txt', 'a')")),
        ("create", format!("open('{at}/new.txt', 'w')")),
        ("truncate", format!("os.truncate('{at}/secret.txt', 6)")),
        ("chmod", format!("os.chmod('{at}/secret.txt', 0o644)")),
        ("touch", format!("os.utime('{at}/secret.txt')")),
        ("descriptor", "os.write(7, b'')".into()),
        ("tcp", format!("socket.create_connection(('127.0.0.1', {tcp_port}))")),
        (
            "udp",
            format!("socket.socket(type=socket.SOCK_DGRAM).sendto(b'', ('127.0.0.1', {udp_port}))"),
        ),
        ("unix", format!("socket.socket(socket.AF_UNIX).connect('{at}/socket')")),
        ("signal", "os.kill(os.getppid(), 0)".into()),
        ("owner", "fcntl.fcntl(0, fcntl.F_SETOWN, os.getppid())".into()),
        ("limits", "resource.prlimit(os.getppid(), resource.RLIMIT_CORE)".into()),
        ("proc", "open(f'/proc/{os.getppid()}/cmdline').read()".into()),
        ("environment", "os.environ['COURSE_TOKEN']".into()),
        ("memory", "bytearray(1100 << 20)".into()),
        ("size", "f = open('big', 'wb'); f.truncate(17 << 20)".into()),
    ];
    let program = trying(&[&attempts[..], &[("link", "open('link.txt').read()".into())]].concat());
    let report = report_on(folder, &program, &[]).await;
    assert!(report.contains("worked: own .\n"), "{report}");

    // Each attempt is a real one: it works when nothing is in its way.
    let report = report_on(folder, &trying(&attempts), &["--unconfined"]).await;
    let names: Vec<_> = attempts.iter().map(|(name, _)| *name).collect();
    assert!(report.contains(&format!("worked: {} .\n", names.join(" "))), "{report}");
}

#[tokio::test]
#[ignore = "needs Python"]
async fn processes_and_files_are_bounded_together() {
    require_program("python3");
    let forks = "import os, time\nfor _ in range(300):\n if os.fork() == 0: break\ntime.sleep(60)";
    let fills =
        "import time\nfor n in range(20): open(str(n), 'w').truncate(15 << 20)\ntime.sleep(60)";
    let hides = "import tempfile, time\nheld = [tempfile.TemporaryFile() for _ in range(20)]\n\
        for file in held: file.truncate(15 << 20)\ntime.sleep(60)";
    for program in [forks, fills, hides] {
        let report = report_on(tempdir().unwrap().path(), program, &[]).await;
        assert!(report.contains("stopped at a limit") && report.contains("9 unknown"), "{report}");
    }
}

#[tokio::test]
#[ignore = "needs Python"]
async fn no_process_outlives_its_report() {
    require_program("python3");
    let program = "import os, time\nready, tell = os.pipe()\nif os.fork() == 0:\n \
        try: os.setsid()\n except OSError: pass\n print('child', os.getpid())\n \
        os.write(tell, b'!')\n time.sleep(600)\nos.read(ready, 1)";
    let report = report_on(tempdir().unwrap().path(), program, &[]).await;
    let pid = report.split("child ").nth(1).unwrap().lines().next().unwrap();
    assert!(!Path::new("/proc").join(pid).exists(), "{report}");
}

#[tokio::test]
#[ignore = "needs Java and Python"]
async fn a_submission_cannot_write_its_own_score() {
    require_program("javac");
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let results = folder.join("results.json");
    let cheat = format!("open({results:?}, 'w').write('{{}}')\n{}", edited(&[]));
    write(folder, "cheat/nim.py", cheat);
    write(folder, "right/Nim.java", JAVA);
    write(folder, "nim.py", edited(&[]));
    for (program, status, score) in
        [(&["cheat"][..], 3, 0), (&["right"], 0, 9), (&["--", "python3", "nim.py"], 0, 9)]
    {
        let command = check_in(folder, &[&["--gradescope", "results.json"], program].concat());
        assert_eq!(Ran::of(command, "").await.status, Some(status), "{program:?}");
        let written: Value = serde_json::from_slice(&fs::read(&results).unwrap()).unwrap();
        assert_eq!((&written["score"], mode(&results)), (&score.into(), 0o600));
    }
}

#[tokio::test]
#[ignore = "needs Python"]
async fn a_python_in_a_home_folder_runs_and_opens_no_more_of_it() {
    let home = tempdir().unwrap();
    let home = home.path();
    let make = Command::new("python3").args(["-m", "venv", "--without-pip"]).arg(home).status();
    assert!(make.await.unwrap().success());
    write(home, "roster.csv", "");
    write(home, "hw/ada/nim.py", edited(&[]));
    write(home, "hw/bo/nim.py", format!("open({:?})\n{}", home.join("roster.csv"), edited(&[])));
    let mut command = nimlab(home, "", &["check", "--each", "hw"]);
    command.env("PATH", home.join("bin"));
    prints(
        &Ran::of(command, "").await,
        0,
        "ada  passed\nbo   needs something outside its own files\n",
    );
}

/// strace gives the answers of a kernel without Landlock, and of one whose Landlock is too old.
#[tokio::test]
#[ignore = "needs strace and Python"]
async fn a_system_that_cannot_confine_runs_nothing() {
    require_program("strace");
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let ran_marker = folder.join("ran");
    write(folder, "hw/ada/nim.py", format!("open({ran_marker:?}, 'w')"));
    let run = |answer: &str, options: &[&str]| {
        let mut strace = Command::new("strace");
        let inject = format!("inject=landlock_create_ruleset:{answer}");
        strace.args([
            "-f",
            "-o",
            "/dev/null",
            "-e",
            &inject,
            env!("CARGO_BIN_EXE_nimlab"),
            "check",
        ]);
        strace.args(options).current_dir(folder);
        async move { strace.output().await.unwrap() }
    };
    for answer in ["error=ENOSYS", "retval=2:when=1"] {
        for options in [&["--each", "hw"][..], &["--gradescope", "r.json", "hw/ada"]] {
            let output = run(answer, options).await;
            let stderr = String::from_utf8(output.stderr).unwrap();
            assert!(
                stderr.contains("cannot confine") && stderr.contains("--unconfined"),
                "{stderr}"
            );
            assert!(output.status.code() == Some(2) && !ran_marker.exists());
        }
    }
    assert!(fs::read_to_string(folder.join("r.json")).unwrap().contains("cannot confine"));
    assert!(run("error=ENOSYS", &["--each", "hw", "--unconfined"]).await.status.success());
    assert!(ran_marker.exists());
}

#[tokio::test]
#[ignore = "needs Python"]
async fn reports_and_rows_are_private() {
    require_program("python3");
    let folder = tempdir().unwrap();
    let folder = folder.path();
    write(folder, "hw/ada/nim.py", "if");
    write(folder, "old/ada.txt", "from an earlier run");
    for out in ["new", "old"] {
        let args = ["check", "--each", "hw", "--csv", "--out", out];
        let mut command = nimlab(folder, "umask 022; exec >rows.csv", &args);
        command.env("PATH", "/usr/bin:/bin");
        assert_eq!(Ran::of(command, "").await.status, Some(0));
    }
    let modes = ["rows.csv", "new", "new/ada.txt", "old/ada.txt"].map(|it| mode(&folder.join(it)));
    assert_eq!(modes, [0o600, 0o700, 0o600, 0o600]);

    let shows_mode = "import os; print('mode', oct(os.stat('..').st_mode & 0o777))";
    assert!(report_on(folder, shows_mode, &[]).await.contains("mode 0o700"));
}

#[tokio::test]
#[ignore = "needs Python"]
async fn after_ctrl_c_the_finished_rows_are_printed() {
    require_program("python3");
    let folder = tempdir().unwrap();
    let folder = folder.path();
    write(folder, "hw/ada/nim.py", "if");
    write(folder, "hw/bo/nim.py", "import time; time.sleep(600)");
    // Ada's report goes into a pipe, which tells us when she is finished.
    fs::create_dir(folder.join("reports")).unwrap();
    let pipe = folder.join("reports/ada.txt");
    assert!(Command::new("mkfifo").arg(&pipe).status().await.unwrap().success());
    let mut nimlab = check_in(folder, &["--each", "hw", "--out", "reports"]).spawn().unwrap();
    soon(tokio::task::spawn_blocking(move || fs::read(pipe))).await.unwrap().unwrap();
    signal(nimlab.id().unwrap(), "INT").await;

    let mut rows = String::new();
    soon(nimlab.stdout.take().unwrap().read_to_string(&mut rows)).await.unwrap();
    assert!(rows.starts_with("ada  does not compile\n\n"), "{rows}");
    assert_eq!(soon(nimlab.wait()).await.unwrap().code(), Some(130));
}

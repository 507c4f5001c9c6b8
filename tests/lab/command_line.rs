//! Options, variables and exit statuses.

use crate::harness::*;

#[tokio::test]
async fn play_is_the_same_session_with_lf_and_no_log() {
    let lab = Lab::with(&["--seed", "5"]).await;
    let mut player = Player::connect(lab.addr).await;
    let input = "9\n5\n1\nrules\n1\n1\n1\n1\n";
    player.write(input).await;
    player.half_close().await;

    let ran = run(&["play", "--seed", "5"], input).await;
    assert_eq!(ran.stdout, player.rest().await.join("\n") + "\n");
    assert_eq!((ran.status, ran.stderr.as_str()), (Some(0), ""));
}

#[tokio::test]
async fn wrong_usage_exits_with_2() {
    run(&["--port", "70000"], "").await.refused(2, "--port");
    run(&["--idle-timeout", "soon"], "").await.refused(2, "such as 90");
    run(&["serve", "--idle-timeout", "0"], "").await.refused(2, "above zero");
    run(&["--max-connections", "0"], "").await.refused(2, "from 1");
    run(&["--log-format", "xml"], "").await.refused(2, "json");
    run(&["serv"], "").await.refused(2, "serv");
    run(&["--game", "nim", "3", "4"], "").await.refused(2, "in quotes");
    run(&["--db", "x", "results"], "").await.refused(2, "after the subcommand");
}

#[tokio::test]
async fn a_taken_port_exits_with_1_and_the_remedy() {
    let lab = Lab::start().await;
    run(&["--port", &lab.addr.port().to_string()], "")
        .await
        .refused(1, "choose another with --port");
}

#[tokio::test]
async fn every_option_has_a_variable_and_the_option_wins() {
    let help = run(&["serve", "--help"], "").await.stdout;
    let options = help.lines().filter_map(|line| line.trim().strip_prefix("--")?.split(' ').next());
    let words = Vec::from_iter(help.split(|c: char| c.is_whitespace() || "=]".contains(c)));
    let variables: Vec<_> =
        options.map(|o| format!("NIMLAB_{}", o.to_uppercase().replace('-', "_"))).collect();
    assert!(
        variables.len() >= 8 && variables.iter().all(|variable| words.contains(&variable.as_str())),
        "{help}"
    );

    let server =
        Binary::unread("export NIMLAB_MAX_CONNECTIONS=1 NIMLAB_LOG_FORMAT=text", &[]).await;
    let _first = server.connect().await;
    says(&Player::connect(server.addr).await.rest().await, "full");
}

#[tokio::test]
async fn a_private_server_says_how_to_share_it_and_creates_no_file() {
    let mut server = Binary::start(&[]).await;
    server.connect().await.play_classic(9).await;
    assert!(server.stop().await.stderr.contains("add --host ::"));
    assert_eq!(server.folder.path().read_dir().unwrap().count(), 0);

    let shared = Binary::start(&["--host", "::"]).await.stop().await;
    assert!(!shared.stderr.contains("Only this machine"));
}

#[tokio::test]
async fn an_enormous_timeout_means_never() {
    let lab = Lab::with(&["--idle-timeout", "18446744073709551615"]).await;
    says(&lab.connect().await.play_classic(9).await, AGAIN);
}

#[tokio::test]
async fn no_help_and_no_refusal_prints_the_teachers_key() {
    let folder = tempfile::tempdir().unwrap();
    // The key is too short, so the last of these refuses it.
    let key = "opensesame";
    for args in [&["--help"][..], &["-h"], &["serve", "--help"], &["help", "serve"], &[]] {
        let mut command = nimlab(folder.path(), "", args);
        command.env("NIMLAB_TEACHER_KEY", key);
        let Ran { stdout, stderr, .. } = Ran::of(command, "").await;
        let said = stdout + &stderr;
        assert!(said.contains("--teacher-key") && !said.contains(key), "{said}");
    }
}

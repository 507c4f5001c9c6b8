//! Real nc and telnet, under a terminal.

use rexpect::session::PtySession;

use crate::harness::*;

fn open(client: &str, server: &Binary) -> PtySession {
    let command = format!("{client} localhost {}", server.addr.port());
    let mut terminal = rexpect::spawn(&command, Some(60_000)).unwrap();
    terminal.exp_string(STICKS).unwrap();
    terminal
}

#[tokio::test]
#[ignore = "needs nc and telnet"]
async fn a_whole_game_is_played() {
    let server = Binary::start(&[]).await;
    for client in ["nc", "telnet"] {
        require_program(client);
        let mut terminal = open(client, &server);
        let script = [
            ("4", "||||  4 left"),
            ("4", "You can take 1 or 2 sticks, not 4."),
            ("1", "Round 0: 4 at start human takes 1, so 3 remain"),
        ];
        for (typed, shown) in script {
            terminal.send_line(typed).unwrap();
            terminal.exp_string(shown).unwrap();
        }
        let (_, board) = terminal.exp_regex("[12] left").unwrap();
        terminal.send_line(&board[..1]).unwrap();
        terminal.exp_string(WON).unwrap();
        terminal.send_line("n").unwrap();
        terminal.exp_string("Goodbye!").unwrap();
    }
}

#[tokio::test]
#[ignore = "needs telnet"]
async fn the_answer_to_a_control_key_shows() {
    require_program("telnet");
    let server = Binary::start(&[]).await;
    let mut terminal = open("telnet", &server);
    for (key, shown) in [('\\', STICKS), ('c', "Goodbye!")] {
        terminal.send_control(key).unwrap();
        terminal.exp_string(shown).unwrap();
    }
    terminal.exp_eof().unwrap();
}

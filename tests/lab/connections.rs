//! The bytes that real clients send, and how connections end.

use serde_json::Value;
use tokio::io::AsyncReadExt;

use crate::harness::*;

const WONT_TIMING_MARK: &[u8] = b"\xff\xfc\x06";
const ROUND_0: &str = "Round 0: 7 at start human takes 2, so 5 remain";

/// All that the server says after the greeting, when the client writes this and half-closes.
async fn answer_to(lab: &Lab, writes: &[Vec<u8>]) -> Vec<u8> {
    let mut player = lab.connect().await;
    for bytes in writes {
        player.write(bytes).await;
        tokio::task::yield_now().await;
    }
    player.half_close().await;
    player.raw_rest().await
}

#[tokio::test]
async fn every_recorded_client_is_understood() {
    let lab = Lab::with(&["--seed", "1"]).await;
    let plain = String::from_utf8(answer_to(&lab, &[b"7\n2\n".into()]).await).unwrap();
    assert!(plain.contains(ROUND_0));

    let cases: Vec<Value> =
        serde_json::from_str(include_str!("../data/client-inputs.json")).unwrap();
    for case in cases {
        let hex = |write: &Value| -> Vec<u8> {
            write.as_str().unwrap().split(' ').map(|b| u8::from_str_radix(b, 16).unwrap()).collect()
        };
        let writes: Vec<_> = case["writes"].as_array().unwrap().iter().map(hex).collect();
        let mut answer = answer_to(&lab, &writes).await;
        if case["what"] == "PuTTY opens with a negotiation" {
            let refusals = b"\xff\xfe\x1f\xff\xfe\x20\xff\xfe\x18\xff\xfe\x27\xff\xfc\x01\xff\xfe\x03\xff\xfc\x03";
            answer = answer.strip_prefix(refusals).unwrap().into();
        }
        let answer = String::from_utf8_lossy(&answer).into_owned();
        let mut lines: Vec<&str> = answer.lines().collect();
        if case["reads_as"][1].is_null() {
            let refusal: Vec<_> = lines.drain(2..4).collect();
            assert!(refusal[0].starts_with("That line is") && refusal[1] == TAKE, "{refusal:?}");
        } else if writes.concat().windows(3).any(|bytes| bytes == b"\xff\xfd\x06") {
            assert_eq!(lines.remove(2), format!("\u{fffd}\u{fffd}\x06{TAKE}"));
        }
        assert_eq!(lines, plain.lines().collect::<Vec<_>>(), "{}", case["what"]);
    }
}

#[tokio::test]
async fn each_request_for_an_option_is_refused_once_and_a_refusal_is_not_answered() {
    let requests = b"\xff\xfd\x01\xff\xfb\x1f\xff\xfc\x01\xff\xfe\x03\xff\xfd\x01";
    let answer = answer_to(&Lab::start().await, &[requests.into()]).await;
    assert_eq!(answer, b"\xff\xfc\x01\xff\xfe\x1f\xff\xfc\x01Goodbye!\r\n");
}

#[tokio::test]
async fn a_synch_costs_no_input_whichever_of_its_bytes_is_urgent() {
    let lab = Lab::start().await;
    let ways: [(&[u8], &[u8]); 3] =
        [(b"\xff\xf2", b"17\r\n"), (b"\xff", b"\xf217\r\n"), (b"1\xff", b"\xf27\r\n")];
    for (urgent, rest) in ways {
        let mut player = lab.connect().await;
        socket2::SockRef::from(player.socket.get_ref()).send_out_of_band(urgent).unwrap();
        player.write(rest).await;
        says(&player.reply().await, "17 left");
    }
}

#[tokio::test]
async fn a_lone_cr_is_answered_at_once() {
    let lab = Lab::start().await;
    let mut player = lab.connect().await;
    player.write("7\r").await;
    assert_eq!(player.reply().await, ["||||| ||  7 left", TAKE]);
    player.write("\n2\r").await;
    assert_eq!(player.reply().await[0], ROUND_0);
}

#[tokio::test]
async fn ctrl_z_and_ctrl_backslash_get_the_mark_and_the_question() {
    let lab = Lab::start().await;
    for key in [b"\xff\xed", b"\xff\xee", b"\xff\xf3"] {
        let answer = answer_to(&lab, &[key.into(), b"\xff\xfd\x06".into()]).await;
        assert_eq!(answer, [WONT_TIMING_MARK, STICKS.as_bytes(), b"\r\nGoodbye!\r\n"].concat());
    }
}

#[tokio::test]
async fn ctrl_c_gets_the_mark_and_a_goodbye_even_when_the_mark_comes_later() {
    let lab = Lab::start().await;
    let mut player = lab.connect().await;
    player.write(b"\xff\xf4").await;
    lab.connect().await.say("").await;
    player.write(b"\xff\xfd\x06").await;
    assert_eq!(player.raw_rest().await, [WONT_TIMING_MARK, b"Goodbye!\r\n"].concat());
}

#[tokio::test]
async fn ctrl_c_without_a_mark_gets_only_a_goodbye() {
    let lab = Lab::start().await;
    let mut player = lab.connect().await;
    player.write(b"\xff\xf4").await;
    assert_eq!(player.rest().await, ["Goodbye!"]);
}

#[tokio::test]
async fn all_that_came_before_the_end_of_input_is_played() {
    let lab = Lab::start().await;
    for input in [b"7\n2\n\x04".as_slice(), b"7\n2\xff\xec"] {
        let mut player = lab.connect().await;
        player.write(input).await;
        let lines = player.rest().await;
        says(&lines, ROUND_0);
        assert_eq!(lines.last().unwrap(), "Goodbye!");
    }
}

#[tokio::test]
async fn an_endless_line_costs_one_message() {
    let lab = Lab::start().await;
    let mut player = lab.connect().await;
    player.write(vec![b'9'; 2_000_000]).await;
    assert_eq!(player.say("").await, ["That line is too long: the limit is 1024 bytes.", STICKS]);
    says(&player.say("7").await, "7 left");
}

#[tokio::test]
async fn the_goodbye_survives_unread_input() {
    let lab = Lab::start().await;
    for _ in 0..20 {
        let mut player = lab.connect().await;
        player.write(format!("quit\n{}", "help\n".repeat(4000))).await;
        assert_eq!(player.rest().await, ["Goodbye!"]);
    }
}

#[tokio::test]
async fn other_protocols_are_told_what_this_port_is() {
    let lab = Lab::start().await;
    let openings: [(&[u8], _); 5] = [
        (b"GET / HTTP/1.1\r\nHost: lab\r\n\r\n", "Nim game"),
        (b"\x16\x03\x01\x02\x00\x01\x00\n", "Nim game"),
        (b"SSH-2.0-OpenSSH_9.2\r\n", "Nim game"),
        (b"\xff\xfe7\0\r\0\n\0", "UTF-16"),
        (b"\xfe\xff\x007\0\n", "UTF-16"),
    ];
    for (opening, text) in openings {
        let mut peer = lab.connect().await;
        peer.write(opening).await;
        let lines = peer.rest().await;
        assert_eq!(lines.len(), 1);
        says(&lines, text);
    }
}

#[tokio::test]
async fn a_reply_arrives_in_one_piece() {
    let server = Binary::start(&[]).await;
    let mut player = server.connect().await;
    player.say("1000").await;
    for _ in 0..100 {
        player.write("1\n").await;
        let mut piece = [0; 1024];
        let length = player.socket.read(&mut piece).await.unwrap();
        assert!(piece[..length].ends_with(b"(1 or 2)?\r\n"));
    }
}

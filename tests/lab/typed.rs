//! Lines as beginners type them.

use crate::harness::*;

const LINES: &str = include_str!("../data/typed-lines.txt");

/// Each row of the file that has this sign: the lines before it, what it expects, and what is
/// typed.
fn cases(sign: &str) -> Vec<(&'static str, &'static str, &'static str)> {
    let (mut before, mut cases) = ("", Vec::new());
    for row in LINES.lines() {
        before = row.strip_prefix('>').unwrap_or(before);
        if let Some((expected, lines)) =
            row.strip_prefix(sign).and_then(|row| row.split_once(" :: "))
        {
            cases.extend(lines.split(" | ").map(|typed| (before, expected, typed)));
        }
    }
    assert!(cases.len() > 100);
    cases
}

/// A new player who has typed these lines, and the question that they are now asked.
async fn after(lab: &Lab, lines: &str) -> (Player, String) {
    let (mut player, mut reply) = (lab.connect().await, Vec::new());
    for line in lines.split(';') {
        reply = player.say(line).await;
    }
    (player, reply.pop().unwrap())
}

/// The reply to a line. The player then quits, which frees any name.
async fn reply(lab: &Lab, before: &str, line: &str) -> Vec<String> {
    let (mut player, _) = after(lab, before).await;
    let reply = player.say(line).await;
    player.half_close().await;
    player.rest().await;
    reply
}

#[tokio::test]
async fn a_line_in_other_words_does_just_what_the_exact_one_does() {
    let (lab, mut wrong) = (Lab::with(&["--seed", "1"]).await, Vec::new());
    for (before, means, typed) in cases("= ") {
        let got = reply(&lab, before, typed).await;
        if got != reply(&lab, before, means).await {
            wrong.push(format!("{before}: {typed} => {}", got[0]));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[tokio::test]
async fn an_unclear_line_or_a_wish_costs_one_line_and_changes_nothing() {
    let (lab, mut wrong) = (Lab::with(&["--seed", "1"]).await, Vec::new());
    for (before, text, typed) in cases("! ") {
        let (mut player, question) = after(&lab, before).await;
        let got = player.say(typed).await;
        if !got[0].contains(text) || got[0].len() > 79 || got[1..] != [question] {
            wrong.push(format!("{before}: {typed} => {}", got[0]));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[tokio::test]
async fn a_program_must_be_exact() {
    let lab = Lab::start().await;
    let mut bot = lab.bot().await;
    bot.say("play nim 3 4 5").await;
    let lines = "two from a|b all|2 from A.|hint please|give up|ok|\u{3163}|take 1 from 3 sticks";
    for line in lines.split('|') {
        let reply = bot.say(line).await;
        assert!(reply[0].starts_with("error syntax"), "{line}: {reply:?}");
        assert_eq!(reply[1..], ["turn 3,4,5"]);
    }
    assert_eq!(bot.say("take 1 from 3").await[0], "moved you 3,4,4");
}

#[tokio::test]
async fn only_a_wrong_move_ends_a_persons_exam() {
    let lab = Lab::start().await;
    let (mut player, question) = after(&lab, "exam classic; one").await;
    let lines = "1 or 2|not 1|1 1|give up|back|leave 5|ok|\u{3157}\u{3137}|give me a move|take|\
                 pick a number|I have 5|this is hard|banana|I waited 1.5 hours|...";
    for line in lines.split('|') {
        assert_eq!(player.say(line).await[1..], *std::slice::from_ref(&question), "{line}");
    }
    says(&player.say("both").await, "Right: 2 of");
    for line in ["5", "take five", "0", "take -1", "1.5", "divide by 2"] {
        says(&reply(&lab, "exam classic", line).await, "Exam not passed");
    }
}

#[tokio::test]
async fn a_code_in_a_sentence_is_never_repeated() {
    let lab = Lab::start().await;
    let mut player = lab.connect().await;
    for line in ["my code is KMP47-XHT92-WDF38", "please name \"KMP47-XHT92-WDF38\""] {
        says(&player.say(line).await, "That looks like a login code.");
    }
    says(&player.say("please login <KMP47-XHT92-WDF38>").await, "no roster");
}

//! A page that is away, as the others see it.

use serde_json::json;

use super::client::*;
use crate::harness::*;
use crate::teacher::{WITH_KEY, class, teacher, until};

#[tokio::test]
async fn a_table_is_not_offered_while_its_host_is_away() {
    let site = Site::with(&[]).await;
    let token = Tab::open(site.web, &["name ada", "host"]).await.leave().await;
    let _live = Tab::open(site.web, &["name bo", "host"]).await;
    let mut sam = Player::greeted(site.line).await;
    let listing = sam.say("who").await.concat();
    assert!(!listing.contains("ada") && listing.contains("2 people are online"), "{listing}");
    says(&sam.say("join ada").await, "That host is away. Type join ada again");
    says(&sam.say("join").await, "bo against you");
    let _ada = Tab::resume(site.web, &token).await;
    says(&Player::greeted(site.line).await.say("join").await, "ada against you");
}

#[tokio::test]
async fn an_opponent_is_told_without_a_second_question_and_can_claim_after_a_minute() {
    let site = Site::with(&[]).await;
    let _frozen = Frozen::now();
    let mut sam = Player::greeted(site.line).await;
    sam.say("host").await;
    let ada = Tab::open(site.web, &["name ada", "join"]).await;
    sam.reply().await;
    says(&sam.say("claim").await, "only in a game whose opponent is away");
    let token = ada.leave().await;
    let away = "ada is away. In 1m you can type claim to take the win.";
    assert_eq!(sam.line().await.unwrap(), away);
    advance(50).await;
    let ada = Tab::resume(site.web, &token).await;
    assert_eq!(sam.line().await.unwrap(), "ada is back.");

    ada.leave().await;
    advance(59).await;
    assert_eq!(
        sam.say("claim").await[1..],
        ["They may be back. You can claim the win in 1s.", TAKE]
    );
    advance(1).await;
    let won = sam.say("claim").await;
    assert_eq!(won[..2], ["ada left the game.", "You win / ada loses!"]);
    assert!(won[2].starts_with("What next"), "{won:?}");
    holds(&Tab::resume(site.web, &token).await.seen["result"], "You left the game");
}

#[tokio::test]
async fn going_and_returning_send_a_bot_nothing_and_no_rematch_begins_with_somebody_away() {
    let site = Site::with(&[]).await;
    let mut bot = Player::bot(site.line).await;
    bot.say("host").await;
    let token = Tab::open(site.web, &["join"]).await.leave().await;
    bot.reply().await;
    let mut ada = Tab::resume(site.web, &token).await;
    assert_eq!(bot.say("resign").await, ["end loss resigned", "ready"]);
    ada.command("y").await;
    ada.leave().await;
    assert_eq!([bot.say("y").await, bot.say("").await], [["wait"]; 2]);
    let mut ada = Tab::resume(site.web, &token).await;
    assert_eq!(ada.seen["ask"]["kind"], "again");
    ada.command("y").await;
    says(&bot.reply().await, "game classic");
}

#[tokio::test]
async fn a_page_is_told_too_and_is_refused_a_rematch_with_nobody() {
    let site = Site::with(&[]).await;
    let _frozen = Frozen::now();
    let mut ada = Tab::open(site.web, &["host"]).await;
    Tab::open(site.web, &["join"]).await.leave().await;
    ada.command("resign").await;
    assert_eq!(ada.status()["claimIn"], json!(60_000));
    holds(&ada.command("y").await, "Your opponent is away");
}

#[tokio::test]
async fn nobody_is_paired_while_they_are_away() {
    let site = Site::with(&WITH_KEY).await;
    let token = Tab::open(site.web, &["arena"]).await.leave().await;
    let mut bot = Player::bot(site.line).await;
    bot.say("arena").await;
    teacher(site.line).await.say("arena start").await;
    assert_eq!(bot.say("").await, ["wait"]);
    let _back = Tab::resume(site.web, &token).await;
    says(&bot.reply().await, "game classic");
}

#[tokio::test]
async fn a_teacher_sees_who_is_away_or_gone_and_since_when() {
    let (site, _folder, logins) = Site::with_class("ann\n").await;
    let (mut teacher, _frozen) = (teacher(site.line).await, Frozen::now());
    let ann = Tab::open(site.web, &[&logins[0], "name ada", "lesson 1"]).await;
    teacher.say("watch ann").await;
    until(&mut teacher, "lesson 1, step 1").await;
    advance(10).await;
    let token = ann.leave().await;
    assert_eq!(teacher.line().await.unwrap(), "ada is away.");
    teacher.say("leave").await;
    advance(400).await;
    assert_eq!(class(&mut teacher).await, ["ada ann away (lesson 1, step 1) 6m 40s"]);
    let mut ann = Tab::resume(site.web, &token).await;
    assert_eq!(class(&mut teacher).await, ["ada ann lesson 1, step 1 10s"]);
    ann.command("quit").await;
    advance(120).await;
    assert_eq!(class(&mut teacher).await, ["ada ann gone 2m"]);
    says(&teacher.say("watch ann").await, "They have gone");
}

#[tokio::test]
async fn a_link_works_for_as_long_as_its_table_is_open() {
    let site = Site::with(&[]).await;
    let mut host = Tab::open(site.web, &["host", "name ada", "name bo"]).await;
    let mut namesake = Tab::open(site.web, &["name ada", "watch player-1"]).await;
    assert_eq!(namesake.status()["table"], "watching");
    holds(&Tab::open(site.web, &["watch ada"]).await.seen["notes"], "That player has no table");
    holds(&Tab::open(site.web, &["join ada"]).await.seen["game"]["players"], "bo");
    host.command("leave").await;
    holds(&namesake.command("join player-1").await, "Nobody online has that name");
}

//! What the arena tells those who wait, watch and leave.

use super::*;

/// Starts an arena in which ada and bo are paired, and cy waits.
fn arena_of_three(lobby: &Lobby) -> (Client, [Client; 3]) {
    let (mut teacher, mut players) = class_of(lobby);
    for (player, name) in players.iter_mut().zip(["ada", "bo", "cy"]) {
        player.say(&format!("name {name}"));
        player.say("arena");
    }
    teacher.say("arena start classic 50");
    for player in &mut players {
        player.news();
    }
    (teacher, players)
}

#[test]
fn whoever_watches_while_they_wait_stays_in_the_arena_and_their_next_game_takes_over() {
    let lobby = Lobby::new(CLOCK);
    let (_teacher, [mut ada, _bo, mut cy]) = arena_of_three(&lobby);
    says(&cy.say("watch ada"), "You stay in the arena while you watch. ada against bo.");
    ada.say("1");
    says(&cy.news(), "ada takes 1");
    says(&cy.say("1"), "You are only watching");
    says(&cy.say("why"), "The coach is off");

    let mut late = Client::in_lobby(&lobby, 0, Instant::now());
    late.say("arena");
    cy.now = Instant::now() + Duration::from_secs(4);
    lobby.tick(cy.now);
    says(&cy.news(), "You against player-5.");
    says(&cy.say("2"), "Round 0");
    assert!(!cy.news().contains("ada"));
}

#[test]
fn leave_first_stops_the_watching_and_then_leaves_the_arena() {
    let lobby = Lobby::new(CLOCK);
    let (_teacher, [_ada, _bo, mut cy]) = arena_of_three(&lobby);
    cy.say("watch bo");
    says(&cy.say("leave"), "You stopped watching. Waiting for your next game");
    says(&cy.say("leave"), "You have left the arena.");
}

#[test]
fn a_bot_that_watches_from_the_arena_gets_an_end_for_each_game_and_ready_after_leave() {
    let lobby = Lobby::new(CLOCK);
    let (_teacher, [_ada, _bo, mut cy]) = arena_of_three(&lobby);
    cy.say("bot 1");
    cy.say("arena");
    says(&cy.say("watch ada"), "game classic");
    says(&cy.say("watch bo"), "end none left");
    assert_eq!(cy.say("leave"), "end none left\nready\n");
}

#[test]
fn the_end_of_the_arena_ends_the_watching_of_another_table() {
    let lobby = Lobby::new(CLOCK);
    let (mut teacher, [mut host, mut guest, mut waiter]) = class_of(&lobby);
    host.say("host classic 9");
    guest.say("join");
    waiter.say("arena");
    teacher.say("arena start");
    waiter.say("watch player-2");
    teacher.say("arena stop");
    lobby.tick(Instant::now());
    says(&waiter.news(), "for the rest. What next");
    host.news();
    host.say("1");
    assert_eq!(waiter.news(), "");
}

#[test]
fn nobody_leaves_the_arena_for_something_else_without_being_told() {
    for line in ["host", "play nim", "lesson 1", "practice", "together", "exam nim"] {
        let mut player = Client::new(0);
        player.say("arena");
        says(&player.say(line), "You have left the arena.");
    }
}

#[test]
fn a_guest_is_told_that_their_score_stays_only_if_it_does() {
    for has_moved in [true, false] {
        let lobby = Lobby::new(CLOCK);
        let (mut teacher, [mut ada, mut bo, _cy]) = arena_of_three(&lobby);
        if has_moved {
            ada.say("1");
            bo.news();
            bo.say("1");
        }
        ada.now += Duration::from_secs(60);
        says(&ada.news(), "You ran out of time");
        let reply = ada.say("leave");
        assert_eq!(reply.contains("your score stays"), has_moved, "{reply}");
        assert_eq!(reply.contains("You made no move"), !has_moved, "{reply}");
        assert_eq!(teacher.say("standings").contains("ada"), has_moved);
    }
}

#[test]
fn the_watcher_of_a_pairing_is_told_that_it_is_over_and_not_that_a_player_left() {
    let lobby = Lobby::new(CLOCK);
    let (_teacher, [mut ada, mut bo, _cy]) = arena_of_three(&lobby);
    let mut watcher = Client::in_lobby(&lobby, 0, Instant::now());
    watcher.say("watch ada");
    ada.say("resign");
    bo.now = Instant::now() + Duration::from_secs(4);
    bo.news();
    watcher.news();
    bo.say("resign");
    says(&watcher.news(), "ada wins! That pairing of the arena is over.");
}

#[test]
fn whoever_still_looks_at_the_last_result_is_told_of_a_new_arena() {
    let lobby = Lobby::new(CLOCK);
    let (mut teacher, [mut idle, mut busy, mut outsider]) = class_of(&lobby);
    for player in [&mut idle, &mut busy] {
        player.say("arena");
    }
    for line in ["arena start", "arena stop", "arena stop"] {
        teacher.say(line);
    }
    lobby.tick(Instant::now());
    for player in [&mut idle, &mut busy] {
        says(&player.news(), "The arena is over");
    }
    busy.say("play nim");
    teacher.say("arena start");
    says(&idle.news(), "A new arena has started.");
    assert_eq!([busy.news(), outsider.news()], ["", ""]);
}

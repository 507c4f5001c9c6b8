//! Names in any script, and a teacher's removing one.

use super::*;

/// Returns a client in this lobby who has chosen this name.
fn named(lobby: &Lobby, name: &str) -> Client {
    let mut client = Client::in_lobby(lobby, 0, Instant::now());
    says(&client.say(&format!("name {name}")), &format!("Your name is {name}."));
    client
}

/// Returns a client in this lobby who speaks the bot protocol.
fn bot(lobby: &Lobby) -> Client {
    let mut bot = Client::in_lobby(lobby, 0, Instant::now());
    bot.say("bot 1");
    bot
}

#[test]
fn a_name_is_taken_and_found_however_it_is_folded() {
    let lobby = Lobby::new(CLOCK);
    let (mut zoe, mut minsu) = (named(&lobby, "Zoë"), named(&lobby, "민수"));
    says(&minsu.say("name ZOE\u{308}"), "Somebody online has that name");
    says(&zoe.say("host classic 4 for 민수"), "민수 can sit down by typing: join Zoë");
    says(&minsu.say("join zoË"), "Zoë against you.");
    zoe.news();
    says(&zoe.say("1"), "Round 0: 4 at start Zoë takes 1");
}

#[test]
fn a_name_that_ends_in_a_vowel_sign_can_be_watched() {
    let lobby = Lobby::new(CLOCK);
    let (mut host, mut watcher) = (named(&lobby, "सूरज्"), named(&lobby, "bo"));
    host.say("host");
    says(&watcher.say("watch सूरज्"), "Waiting for a game to start");
}

#[test]
fn a_bot_reads_a_default_name_in_place_of_one_that_is_not_ascii_and_can_send_it_back() {
    let lobby = Lobby::new(CLOCK);
    let (mut zoe, mut bo) = (named(&lobby, "Zoë"), named(&lobby, "bo"));
    let mut bot = bot(&lobby);
    zoe.say("host classic 4");
    says(&bot.say("who"), "#   player-2: classic 4");
    bo.say("join player-2");
    zoe.news();
    zoe.say("2");
    says(&bot.say("watch player-2"), "moved player-2 2");
    bo.news();
    bo.say("2");
    bot.news();
    says(&bot.say("review"), "# In round 0, at 4, player-2 took 2.");
    zoe.news();
    zoe.say("arena");
    assert_eq!(bot.say("standings").lines().next(), Some("standing 1 player-2 0 0"));
    says(&bot.say("name 민수"), "# Your name is player-5.");
    says(&bot.say("name 민수"), "# Your name is player-5.");
}

#[test]
fn columns_line_up_by_width() {
    let lobby = Lobby::new(CLOCK);
    let (mut teacher, []) = class_of(&lobby);
    let names = ["Zoë", "민수", "ada", "हिन्दी", &"山".repeat(15)];
    let mut students = names.map(|name| named(&lobby, name));
    for student in &mut students {
        student.say("arena");
    }
    for (command, heading, cell) in [("standings", "Won", "0 of 0"), ("class", "Student", "guest")]
    {
        let table = teacher.say(command);
        let column_of = |text| table.lines().filter_map(move |line| line.split_once(text));
        let columns: Vec<usize> =
            column_of(heading).chain(column_of(cell)).map(|(before, _)| before.width()).collect();
        assert_eq!(columns, [columns[0]; 6], "{table}");
    }
}

#[test]
fn a_name_that_is_removed_during_a_game_is_gone_from_every_screen() {
    let lobby = Lobby::new(CLOCK);
    let (mut teacher, [mut opponent, mut early, mut late]) = class_of(&lobby);
    let mut owner = named(&lobby, "Rude");
    owner.say("host classic 7");
    opponent.say("join rude");
    owner.news();
    owner.say("2");
    opponent.news();
    early.say("watch Rude");

    says(&teacher.say("bar rude"), "Whoever had it is now player-6.");
    for viewer in [&mut owner, &mut opponent, &mut early, &mut late] {
        viewer.transcript.clear();
    }
    says(&owner.news(), "You are player-6 now.");
    says(&opponent.news(), "They are player-6 now.");
    says(&early.news(), "They are player-6 now.");
    assert_eq!(late.news(), "");
    says(&late.say("who"), "player-6 against player-2");
    says(&late.say("watch player-2"), "Round 0: 7 at start player-6 takes 2");
    says(&opponent.say("2"), "Waiting for player-6 to move");
    owner.news();
    owner.say("resign");
    for viewer in [&mut opponent, &mut early, &mut late] {
        says(&viewer.news(), "player-6 resigned.");
        says(&viewer.say("review"), "player-6 took 2");
        assert!(!viewer.transcript.contains("Rude"), "{}", viewer.transcript);
    }
    says(&late.say("name RUDE"), "has barred that name");
}

#[test]
fn a_teacher_who_watches_a_lesson_is_told_the_students_new_name() {
    let lobby = Lobby::new(CLOCK);
    let (mut teacher, []) = class_of(&lobby);
    let mut student = named(&lobby, "Rude");
    student.say("lesson 1");
    teacher.say("watch Rude");
    student.news();
    teacher.news();
    teacher.say("bar Rude");
    says(&teacher.news(), "They are player-3 now.");
}

#[test]
fn a_name_that_nothing_shows_any_more_cannot_be_removed() {
    let lobby = Lobby::new(CLOCK);
    let (mut teacher, []) = class_of(&lobby);
    let mut student = named(&lobby, "Zoë");
    student.say("name Zoe");
    student.events.clear();
    says(&teacher.say("bar Zoë"), "Nobody has that name");
}

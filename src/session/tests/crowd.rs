//! Many sessions in one lobby, doing things at random and hearing the news late.

use std::collections::BTreeMap;

use futures::FutureExt;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;
use crate::game::{Dice, GameId, Level, LogEntry, Move, Outcome, Player};
use crate::lobby::Lobby;
use crate::message::{CloseReason, Event, Question, TableEvent, TeacherEvent};
use crate::session::Input;

/// What one person saw of one game.
#[derive(Debug, Default)]
struct Seen {
    id: Option<GameId>,
    moves: Vec<Move>,
    outcomes: Vec<Outcome>,
    is_player: bool,
}

/// Fetches the news only if the wakeup came or the clock ran out, as a connection does. Returns
/// whether it did.
fn hear(client: &mut Client) -> bool {
    let is_woken = client
        .session
        .lobby_wakeup()
        .is_some_and(|wakeup| wakeup.notified().now_or_never().is_some());
    let is_due =
        is_woken || client.session.mode.deadline().is_some_and(|deadline| deadline <= client.now);
    if is_due {
        client.step(Input::News);
    }
    is_due
}

/// Returns a line like [`random_line`], or one that a teacher or an arena's player types.
fn random_line_with_arena(client: &Client, dice: &mut Dice) -> String {
    let name = ["ann", "BEN", "cy", "di"].choose(dice).unwrap();
    match dice.random_range(0..100) {
        ..15 => "arena".into(),
        15..18 => "teacher the teacher's key".into(),
        18..21 => {
            format!("arena start {} for 200", ["classic 4", "nim 2 3", "xor"].choose(dice).unwrap())
        }
        21 if dice.random_ratio(1, 9) => format!("kick {name}"),
        22 => ["arena stop", "standings", "class", "logout"].choose(dice).unwrap().to_string(),
        _ => random_line(client, dice),
    }
}

/// Returns a line that a player might type, which most often fits their question.
fn random_line(client: &Client, dice: &mut Dice) -> String {
    let name = ["ann", "BEN", "cy", "di", "player-3"].choose(dice).unwrap();
    let game = ["", "nim 2 3", "xor 1 1", "fibonacci 9 second", "classic 4"].choose(dice).unwrap();
    match (dice.random_range(0..30), client.session.question()) {
        (..18, Question::Move(position)) => {
            crate::language::text::typed(&position, Level::Random.choose(&position, dice).unwrap())
        }
        (..18, Question::Again) => "y".into(),
        (..18, Question::Wait(_)) => "1".into(),
        (..8 | 18, _) => "join".into(),
        (..13 | 19, _) => format!("watch {name}"),
        (..18 | 20, _) => format!("host {game}"),
        (21, _) => format!("host {game} for {name}"),
        (22, _) => format!("join {name}"),
        (23 | 24, _) => format!("name {name}"),
        _ => [
            "leave", "resign", "who", "review", "undo", "why", "play nim", "exam nim", "bot 1",
            "quit",
        ]
        .choose(dice)
        .unwrap()
        .to_string(),
    }
}

/// Returns the games between classmates that this client was shown.
fn games_seen(client: &Client) -> Vec<Seen> {
    let mut games: Vec<Seen> = Vec::new();
    // A teacher who follows a student is shown screens, and may miss moves or an end.
    let mut is_at_table = false;
    for event in &client.events {
        match event {
            Event::Teacher(TeacherEvent::Watched(..)) => is_at_table = false,
            Event::Table(TableEvent::Seated { .. }) => is_at_table = true,
            _ => {}
        }
        match event {
            _ if !is_at_table => {}
            Event::Table(TableEvent::Seated { game, side, .. }) => {
                games.push(Seen {
                    id: Some(game.id()),
                    is_player: side.is_some(),
                    ..Seen::default()
                });
            }
            Event::Round(round, _) if matches!(round.player, Player::Named(_)) => {
                let game = games.last_mut().unwrap();
                assert_eq!((round.number, game.outcomes.len()), (game.moves.len(), 0));
                game.moves.push(round.play);
            }
            Event::Ended(end) if !end.players.0.contains(&Player::Computer) => {
                games.last_mut().unwrap().outcomes.push(end.outcome);
            }
            _ => {}
        }
    }
    games
}

/// Lets eight sessions type at random, and checks that all saw each game as the log has it. Returns
/// how many games were played, and how many times one was watched to its end.
fn run_a_crowd(seed: u64, line: fn(&Client, &mut Dice) -> String) -> (usize, usize) {
    let lobby = Lobby::new(CLOCK);
    let mut dice = Dice::seed_from_u64(seed);
    let mut now = Instant::now();
    let mut clients: Vec<Client> = (0..8).map(|id| Client::in_lobby(&lobby, id, now)).collect();
    let mut gone = Vec::new();
    for _ in 0..1500 {
        now += Duration::from_secs(if dice.random_ratio(1, 200) { 300 } else { 1 });
        lobby.tick(now);
        let client = &mut clients[dice.random_range(0..8)];
        client.now = now;
        match dice.random_range(0..100) {
            0 => drop(client.step(Input::Close(CloseReason::Lost))),
            1..80 if hear(client) => {}
            _ => drop(client.say(&line(client, &mut dice))),
        }
        if client.session.close_reason().is_some() {
            gone.push(mem::replace(client, Client::in_lobby(&lobby, 8 + gone.len() as u64, now)));
        }
    }
    // With all the news heard, nobody is left waiting for a game that is no more.
    clients.iter_mut().for_each(|client| client.now = now);
    while clients.iter_mut().filter_map(|client| hear(client).then_some(())).count() > 0 {}
    for client in &mut clients {
        assert_eq!(client.step(Input::News), "");
    }
    for client in &mut clients {
        client.step(Input::Close(CloseReason::Shutdown));
    }
    assert!(lobby.is_empty());
    gone.extend(clients);

    let mut moves: BTreeMap<GameId, BTreeMap<usize, Move>> = BTreeMap::new();
    let mut reasons = BTreeMap::new();
    for entry in gone.iter().flat_map(|client| &client.log) {
        match entry {
            LogEntry::Move { id, round } if matches!(round.player, Player::Named(_)) => {
                assert!(moves.entry(*id).or_default().insert(round.number, round.play).is_none());
            }
            LogEntry::Move { .. } => {}
            LogEntry::Over { id, reason, .. } => assert!(reasons.insert(*id, *reason).is_none()),
        }
    }
    let mut results: BTreeMap<GameId, Vec<Outcome>> = BTreeMap::new();
    let mut watched = 0;
    for seen in gone.iter().flat_map(games_seen) {
        let logged: Vec<Move> =
            moves.get(&seen.id.unwrap()).into_iter().flat_map(|m| m.values().copied()).collect();
        let [outcome] = seen.outcomes[..] else { panic!("{seen:?}") };
        if seen.is_player || outcome.winner.is_some() {
            assert_eq!((seen.moves, outcome.reason), (logged, reasons[&seen.id.unwrap()]));
        } else {
            assert!(logged.starts_with(&seen.moves));
        }
        if seen.is_player {
            results.entry(seen.id.unwrap()).or_default().push(outcome);
        }
        if !seen.is_player && outcome.winner.is_some() {
            watched += 1;
        }
    }
    assert!(results.values().all(|both| both.len() == 2 && both[0] == both[1]));
    (results.len(), watched)
}

#[test]
fn all_who_see_a_game_see_the_same_one_and_nothing_is_left_behind() {
    let (played, watched): (Vec<_>, Vec<_>) =
        (0..60).map(|seed| run_a_crowd(seed, random_line)).unzip();
    assert!(
        played.iter().sum::<usize>() > 1000 && watched.iter().sum::<usize>() > 100,
        "{played:?} {watched:?}"
    );
}

#[test]
fn all_who_see_a_game_see_the_same_one_with_teachers_and_an_arena_too() {
    let played: usize = (0..60).map(|seed| run_a_crowd(seed, random_line_with_arena).0).sum();
    assert!(played > 1000, "{played}");
}

#[test]
fn a_move_counts_until_the_deadline_and_not_at_it() {
    for (late_by, expected) in
        [(Duration::ZERO, "Round 0"), (Duration::from_nanos(1), "You ran out of time.")]
    {
        let lobby = Lobby::new(CLOCK);
        let start = Instant::now();
        let [mut host, mut guest] = [1, 2].map(|id| Client::in_lobby(&lobby, id, start));
        host.say("host");
        guest.say("join");
        hear(&mut host);
        host.now += CLOCK - Duration::from_nanos(1) + late_by;
        assert!(host.say("1").starts_with(expected));
        guest.now += CLOCK;
        hear(&mut guest);
        assert_eq!((host.log.len(), guest.log.len()), (1, 0));
    }
}

#[test]
fn with_5000_tables_open_who_fits_a_screen_and_join_takes_the_oldest() {
    let lobby = Lobby::new(CLOCK);
    let now = Instant::now();
    let mut hosts: Vec<Client> = (1..=5000).map(|id| Client::in_lobby(&lobby, id, now)).collect();
    for (index, host) in hosts.iter_mut().enumerate() {
        host.say(if index < 2500 { "host nim for somebody" } else { "host" });
    }
    for id in 5001..5030 {
        let mut guest = Client::in_lobby(&lobby, id, now);
        says(&guest.say("join"), &format!("player-{} against you", id - 2500));
        says(&guest.say("who"), &format!("{id} people are online"));
        hosts.push(guest);
    }
}

#[test]
fn a_watcher_who_falls_behind_catches_up_in_small_replies() {
    let lobby = Lobby::new(CLOCK);
    let now = Instant::now();
    let mut clients = [1, 2, 3].map(|id| Client::in_lobby(&lobby, id, now));
    for (client, line) in clients.iter_mut().zip(["host classic 1000", "join", "bot 1"]) {
        client.say(line);
    }
    clients[2].say("watch player-2");
    for round in 0..1000 {
        hear(&mut clients[round % 2]);
        clients[round % 2].say("1");
    }
    hear(&mut clients[0]);
    clients[0].say("quit");
    let mut replies = 0;
    while hear(&mut clients[2]) {
        replies += 1;
    }
    // The watcher holds no moves of their own, but the record that the players have.
    let record = |client: &Client| {
        std::ptr::from_ref(client.session.cx.game.as_ref().unwrap().finished().unwrap())
    };
    assert_eq!(record(&clients[2]), record(&clients[0]));
    assert_eq!((replies, games_seen(&clients[2])[0].moves.len()), (10, 1000));
    assert!(
        clients[2]
            .transcript
            .ends_with("end none played\n# The table has closed, because a player left.\nready\n")
    );
}

//! The bot protocol, the exam, and the starter bots.

use std::process::Stdio;

use tokio::process::Command;

use crate::harness::*;
use crate::teacher::{WITH_KEY, teacher};

#[tokio::test]
async fn the_conversations_in_the_manual_are_real() {
    let conversations: Vec<_> =
        include_str!("../../docs/bots.md").split("```conversation\n").skip(1).collect();
    assert_eq!(conversations.len(), 4);
    for conversation in conversations {
        let lab = Lab::with(&["--seed", "3"]).await;
        let mut host = lab.connect().await;
        host.say("host stones").await;
        lab.connect().await.follow(conversation).await;
    }
}

#[tokio::test]
async fn game_lines_give_the_rules_in_the_fixed_form() {
    let lab = Lab::start().await;
    let mut bot = lab.bot().await;
    let cases = [
        ("classic", "game classic take=1-2 play=normal start=20", "turn 20"),
        ("stones take 3,1,2 misere", "game stones take=1-3 play=misere start=15", "turn 15"),
        ("nim 9 0 take 4,1", "game nim take=1,4 play=normal start=9,0", "turn 9,0"),
        ("marienbad", "game marienbad take=any play=misere start=1,3,5,7", "turn 1,3,5,7"),
        ("triple 5 max 9", "game triple times=3 play=normal start=5", "turn 5 max=5"),
        ("primes misere", "game primes play=misere start=360", "turn 360"),
    ];
    for (game, rules, turn) in cases {
        assert_eq!(bot.say(&format!("play {game}")).await, [rules, turn]);
        assert_eq!(bot.say("").await, [turn]);
        assert_eq!(bot.say("resign").await, ["end loss resigned", "ready"]);
        assert_eq!(bot.say("y").await, [rules, turn]);
        bot.say("resign").await;
    }
}

#[tokio::test]
async fn errors_have_their_codes_and_prose_is_marked() {
    let lab = Lab::start().await;
    says(&lab.connect().await.say("bot 2").await, "bot 1");
    let mut bot = lab.bot().await;
    let long = "x".repeat(2000);
    let cases = [
        ("frobnicate", "syntax"),
        ("bot 2", "syntax"),
        ("1", "state"),
        ("y", "state"),
        ("lesson", "state"),
        ("play nim 10001", "limit"),
        (&long, "limit"),
    ];
    for (line, code) in cases {
        let reply = bot.say(line).await;
        assert!(
            reply[0].starts_with(&format!("error {code} ")) && reply[1] == "ready",
            "{reply:?}"
        );
    }
    for line in ["help", "who", "solve nim", "games"] {
        let reply = bot.say(line).await;
        assert!(
            reply.len() > 1 && reply[..reply.len() - 1].iter().all(|line| line.starts_with("# "))
        );
    }
}

#[tokio::test]
async fn the_opening_game_is_dropped_without_an_end_line() {
    let lab = Lab::with(&["--game", "nim"]).await;
    assert_eq!(lab.connect().await.say("bot 1").await, ["hello 1", "ready"]);
}

#[tokio::test]
async fn every_way_out_ends_the_game_or_the_exam_first() {
    let lab = Lab::with(&["--idle-timeout", "60"]).await;
    let mut bot = lab.bot().await;
    bot.say("play nim").await;
    assert_eq!(bot.say("quit").await, ["end loss left", "bye quit"]);

    let mut bot = lab.bot().await;
    bot.say("exam classic").await;
    assert!(bot.say("hint").await[0].starts_with("error state"));
    assert_eq!(bot.say("").await, ["turn 1"]);
    assert_eq!(
        bot.say("take 0").await,
        ["miss 1 played=illegal better=0", "exam fail 0 170", "ready"]
    );
    bot.say("exam fibonacci").await;
    assert_eq!(bot.say("one").await[0], "miss 1 max=1 played=illegal better=0");
    bot.say("exam classic").await;
    assert_eq!(bot.say("resign").await, ["exam fail 0 170", "ready"]);
    bot.say("exam classic").await;
    pass(61).await;
    assert_eq!(bot.rest().await, ["exam fail 0 170", "bye idle"]);
}

#[tokio::test]
async fn the_nim_sum_passes_the_exam_which_ignores_the_seed_and_logs_no_move() {
    let mut server = Binary::start(&["--seed", "1"]).await;
    let mut last_turns = Vec::new();
    for _ in 0..2 {
        let mut bot = server.bot().await;
        let (mut reply, mut turns) = (bot.say("exam nim").await, Vec::new());
        while let Some(turn) = reply.last().unwrap().strip_prefix("turn ") {
            let heaps: Vec<u32> = turn.split(',').map(|heap| heap.parse().unwrap()).collect();
            let sum = heaps.iter().fold(0, |sum, heap| sum ^ heap);
            let heap =
                heaps.iter().position(|&h| if sum == 0 { h > 0 } else { h ^ sum < h }).unwrap();
            let take = (heaps[heap] - (heaps[heap] ^ sum)).max(1);
            turns.push(heaps);
            reply = bot.say(&format!("take {take} from {}", heap + 1)).await;
        }
        assert_eq!(reply, [format!("exam pass {0} {0}", turns.len()), "ready".into()]);
        last_turns.push(turns.pop());
    }
    assert_ne!(last_turns[0], last_turns[1]);
    assert!(server.stop().await.events("move").is_empty());
}

pub struct Starter {
    pub language: &'static str,
    file: &'static str,
    source: &'static str,
    random_move: &'static str,
    right_move: &'static str,
    /// The last line of the function for several heaps, and what to put before it to be right.
    random_return: &'static str,
    nim_sum: &'static str,
}

pub const STARTERS: [Starter; 2] = [
    Starter {
        language: "java",
        file: "NimBot.java",
        source: include_str!("../../examples/NimBot.java"),
        random_move: "1 + new Random().nextInt(most)",
        right_move: "Math.max(1, sticks % 3)",
        random_return: "return new int[] {heap, 1 + random",
        nim_sum: "int sum = Arrays.stream(heaps).reduce(0, (a, b) -> a ^ b);
            for (int i = 0; i < heaps.length; i++) {
                if ((heaps[i] ^ sum) < heaps[i]) {
                    return new int[] {i, heaps[i] - (heaps[i] ^ sum)};
                }
            }
            ",
    },
    Starter {
        language: "python3",
        file: "nim_bot.py",
        source: include_str!("../../examples/nim_bot.py"),
        random_move: "random.randint(1, most)",
        right_move: "max(1, sticks % 3)",
        random_return: "return heap, random",
        nim_sum: "total = 0
    for sticks in heaps:
        total ^= sticks
    for index, sticks in enumerate(heaps):
        if sticks ^ total < sticks:
            return index, sticks - (sticks ^ total)
    ",
    },
];

impl Starter {
    /// With both functions right.
    pub async fn solved(&self, server: &Binary, words: &str) -> Ran {
        let source = self.source.replace(self.random_move, self.right_move);
        let ending = format!("{}{}", self.nim_sum, self.random_return);
        self.run_source(&source.replace(self.random_return, &ending), server, words).await
    }

    /// With this expression as the strategy for one heap.
    async fn run(&self, strategy: &str, server: &Binary, words: &str) -> Ran {
        self.run_source(&self.source.replace(self.random_move, strategy), server, words).await
    }

    async fn run_source(&self, source: &str, server: &Binary, words: &str) -> Ran {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(self.file), source).unwrap();
        let mut command = Command::new(self.language);
        command
            .args([self.file, "localhost", &server.addr.port().to_string()])
            .args(words.split_whitespace());
        command
            .current_dir(&folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .kill_on_drop(true);
        Ran::of(command, "").await
    }
}

#[tokio::test]
#[ignore = "needs Java and Python"]
async fn a_starter_bot_fails_as_shipped_and_passes_with_the_rule() {
    let server = Binary::start(&[]).await;
    for starter in &STARTERS {
        require_program(starter.language);
        let shipped = starter.run(starter.random_move, &server, "").await;
        assert!(shipped.status == Some(1) && shipped.stdout.contains("Exam failed"), "{shipped:?}");

        let greedy = starter.run("most", &server, "").await;
        assert!(greedy.stdout.starts_with(
            "With 4 left, your bot took 2, which gives the win away. Taking 1 would be right.\n"
        ));
        let careless = starter.run("sticks % 3", &server, "").await;
        assert!(careless.stdout.starts_with("With 3 left, your bot took 0, which is not allowed."));

        let solved = starter.solved(&server, "").await;
        assert_eq!(
            (solved.status, solved.stdout.as_str()),
            (Some(0), "Exam passed: all 170 positions right!\n")
        );
    }
}

#[tokio::test]
#[ignore = "needs Java and Python"]
async fn a_starter_bot_plays_the_computer_and_both_seats() {
    let server = Binary::start(&["--level", "perfect"]).await;
    for starter in &STARTERS {
        require_program(starter.language);
        assert!(
            starter
                .solved(&server, "play classic")
                .await
                .stdout
                .ends_with("Game over: win (played)\n")
        );
        let illegal = starter.run("3", &server, "play classic").await;
        assert!(illegal.status == Some(1) && illegal.stdout.contains("not 3"), "{illegal:?}");

        let guest = async {
            let mut onlooker = server.connect().await;
            while !onlooker.say("who").await[0].starts_with("Open tables") {}
            starter.solved(&server, "join").await
        };
        let (host, guest) = tokio::join!(starter.solved(&server, "host"), soon(guest));
        assert!(host.stdout.ends_with("Game over: win (played)\n"), "{host:?}");
        assert!(guest.stdout.ends_with("Game over: loss (played)\n"), "{guest:?}");
    }
}

#[tokio::test]
#[ignore = "needs Java and Python"]
async fn a_starter_bot_passes_nim_only_with_the_nim_sum() {
    let server = Binary::start(&[]).await;
    for starter in &STARTERS {
        require_program(starter.language);
        let shipped = starter.run_source(starter.source, &server, "exam nim").await;
        assert_eq!(shipped.status, Some(1));
        for text in ["With heaps [", "gives the win away", "from heaps[", "ove.\nExam failed"] {
            assert!(shipped.stdout.contains(text), "{shipped:?}");
        }
        let solved = starter.solved(&server, "exam nim").await;
        assert!(solved.status == Some(0) && solved.stdout.starts_with("Exam passed"), "{solved:?}");

        let other_kind = starter.solved(&server, "exam xor").await;
        assert!(other_kind.status == Some(1) && other_kind.stdout.contains("only plays"));
    }
}

#[tokio::test]
#[ignore = "needs Java and Python"]
async fn starter_bots_play_an_arena_and_print_their_places() {
    for starter in &STARTERS {
        require_program(starter.language);
        let server = Binary::start(&WITH_KEY).await;
        let login = format!("login {}", enrol(server.folder.path(), "ada\n").await[0]);
        let mut teacher = teacher(server.addr).await;
        teacher.say("arena start nim for 1h").await;
        let stop_after_two_pairings = async {
            let mut onlooker = server.bot().await;
            let games = |lines: Vec<String>| lines[0].rsplit(' ').next()?.parse::<u32>().ok();
            while games(onlooker.say("standings").await) < Some(4) {}
            teacher.say("arena stop").await;
        };
        let as_ada = format!("name ada {login} arena");
        let (right, shipped, ()) = tokio::join!(
            starter.solved(&server, &as_ada),
            starter.run_source(starter.source, &server, "arena"),
            soon(stop_after_two_pairings)
        );
        let standings = server.bot().await.say("standings").await;
        for (ran, is_ada) in [(right, true), (shipped, false)] {
            let row = standings.iter().find(|row| row.contains(" ada ") == is_ada).unwrap();
            let [_, rank, _, wins, games] = row.split(' ').collect::<Vec<_>>()[..] else {
                panic!("{row}")
            };
            let place = format!("Place {rank} of 2, with {wins} won of {games}.\n");
            assert!(ran.status == Some(0) && ran.stdout.ends_with(&place), "{ran:?}");
        }
    }
}

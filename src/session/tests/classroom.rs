//! Two at one screen, the steps in which a class finds the rule, and the coach's switch.

use super::*;
use crate::course::{Bookmark, Course, Task};
use crate::game::{Position, Reason, VARIANTS};
use crate::language::text::typed;
use crate::message::Question;

impl Client {
    /// Goes to the first step of this lesson that is of the kind.
    pub fn open_step(&mut self, lesson: usize, is_kind: fn(&Task) -> bool) -> String {
        let steps = &self.session.cx.defaults.course.plan(lesson).steps;
        let step = steps.iter().position(|step| is_kind(&step.task)).unwrap();
        self.session.account.set_bookmark(Bookmark { lesson, step }, &mut self.session.cx);
        self.say(&format!("lesson {lesson} continue"))
    }

    /// Goes to the step of this lesson that asks for a list of traps.
    fn open_traps(&mut self, lesson: usize) -> String {
        self.open_step(lesson, |task| matches!(task, Task::Traps(_)))
    }

    /// Goes to the step of lesson 1 that asks for the rule.
    fn open_write(&mut self) -> String {
        self.open_step(1, |task| matches!(task, Task::Write))
    }

    /// Goes on with the lesson until it asks about a position, and returns that.
    fn read_on(&mut self) -> Position {
        while self.session.question() == Question::GoOn {
            self.say("y");
        }
        self.session.position().unwrap().clone()
    }

    /// Makes the first legal move until the game is over.
    fn play_out(&mut self) -> String {
        let mut reply = String::new();
        while let Question::Move(position) = self.session.question() {
            reply = self.say(&typed(&position, position.moves().next().unwrap()));
        }
        reply
    }
}

#[test]
fn red_and_blue_take_turns_in_every_game() {
    for variant in &VARIANTS {
        let mut pair = Client::new(0);
        says(&pair.say(&format!("together {} second", variant.name)), "red to move.");
        says(&pair.play_out(), " wins!");
        let movers = pair.log.iter().filter_map(|entry| match entry {
            LogEntry::Move { round, .. } => Some(round.player.name()),
            LogEntry::Over { .. } => None,
        });
        assert!(movers.enumerate().all(|(round, name)| name == ["red", "blue"][round % 2]));
        assert!(!pair.transcript.contains("You win") && !pair.session.awaits_others());
    }
}

#[test]
fn undo_takes_back_one_move_and_a_win_with_it_and_review_covers_both() {
    let mut pair = Client::new(0);
    pair.say("name red");
    pair.say("together classic 5");
    says(&pair.say("1"), "Round 0: 5 at start red takes 1, so 4 remain");
    says(&pair.say("2"), "red to move");
    says(&pair.say("undo"), "4 left blue to move");
    pair.say("2");
    says(&pair.say("2"), "red wins! The score: red 1, blue 0.");
    let review = pair.say("review");
    says(&review, "at 5, red took 1");
    says(&review, "at 4, blue took 2");
    pair.say("undo");
    pair.say("1");
    says(&pair.say("1"), "blue wins! The score: red 0, blue 1.");
    pair.say("y");
    says(&pair.say("resign"), "red resigned. blue wins! The score: red 0, blue 2.");
    pair.say("together nim");
    pair.say("leave");
    assert!(matches!(
        pair.log.last(),
        Some(LogEntry::Over { winner: None, reason: Reason::Left, .. })
    ));
}

#[test]
fn undo_after_a_resignation_takes_back_only_the_resignation() {
    let mut pair = Client::new(0);
    pair.say("together classic 9");
    pair.say("resign");
    says(&pair.say("undo"), "9 left red to move");
    pair.say("2");
    says(&pair.say("resign"), "blue resigned. red wins! The score: red 1, blue 0.");
    says(&pair.say("undo"), "7 left blue to move");
    says(&pair.say("undo"), "9 left red to move");
    says(&pair.say("resign"), "The score: red 0, blue 1.");
}

#[test]
fn a_bot_can_neither_share_a_screen_nor_practise() {
    let mut bot = Client::new(0);
    bot.say("bot 1");
    for line in ["together", "together nim", "practice", "practice nim"] {
        assert!(bot.say(line).starts_with("error state "), "{line}");
    }
}

#[test]
fn a_list_of_traps_is_read_in_any_order_and_punctuation() {
    for (lesson, list) in [
        (1, "3 6 9 12 15"),
        (1, "15,12,9, 6 and 3, 3."),
        (2, "(1,1) (2,2) (3,3) (4,4) (5,5)"),
        (3, "1 3 2; 1 4 5; 1-7-6"),
        (4, "1 5 9 13"),
        (5, "2 7 9"),
    ] {
        let mut student = Client::new(0);
        student.open_traps(lesson);
        assert!(student.say(list).starts_with("Right."), "{list}");
    }
    let mut student = Client::new(0);
    student.open_traps(2);
    for (line, cause) in [
        ("1 1 2", "every heap"),
        ("6 6", "6 6 is not"),
        ("equal ones", "a list like"),
        ("y", "a list like"),
    ] {
        says(&student.say(line), cause);
    }
}

#[test]
fn a_wrong_list_meets_its_simplest_counterexample_and_the_third_is_told_the_traps() {
    let mut student = Client::new(0);
    student.open_traps(1);
    for (list, start, opening) in [
        ("3 6 8 9 10 12", "took 8 for a trap", "Round 0: 8 at start computer takes 2"),
        ("3 9 12 14", "left out 6", "6 left"),
        ("none", "left out 3", "3 left"),
    ] {
        let reply = student.say(list);
        says(&reply, start);
        says(&reply, opening);
        let end = student.play_out();
        says(&end, "you lose");
        assert_eq!(end.contains("The traps are 3, 6, 9, 12, 15."), list == "none");
        student.say("y");
    }
    assert_eq!(student.session.question(), Question::Write);
}

#[test]
fn whatever_is_typed_is_the_rule_but_a_lone_command_skip_or_a_secret() {
    let lobby = Lobby::new(CLOCK);
    let (mut teacher, [mut student]) = class_of(&lobby);
    student.open_write();
    for line in [
        "",
        "help",
        "help all",
        "hint",
        "KMP47-XHT92-WDF38",
        "it is kmp47 xht92 wdf3",
        "login KMP47-XHT92-WDF38",
        "is it (the teacher's key)?",
        "THE TEACHERS-KEY",
    ] {
        student.say(line);
        assert_eq!(student.session.question(), Question::Write, "{line}");
    }
    assert!(!student.say("Skip.").contains("You wrote"));
    says(&teacher.say("class answers"), "Nobody has written");

    for line in [
        "leave a multiple of 3",
        "3",
        "no",
        "play second if it is 3?",
        "teacher explained",
        "quit while ahead",
    ] {
        let mut other = Client::in_lobby(&lobby, 0, Instant::now());
        other.open_write();
        let reply = other.say(line);
        says(&reply, &format!("You wrote: {line}"));
        says(&reply, "The idea:");
    }
    let answers = teacher.say("class answers");
    says(&answers, "1. Lesson 1: leave a multiple of 3 2. Lesson 1: 3");
    assert!(!answers.contains("player-") && lobby.shown_answers().is_empty());
    says(&student.say("class show 1"), "Only a teacher");
    says(&teacher.say("class show 7"), "No answer has that number");
    teacher.say("class show 3, 2");
    assert_eq!(lobby.shown_answers(), ["3".into(), "no".into()]);
    teacher.say("class show");
    assert!(lobby.shown_answers().is_empty());
    teacher.say("class show 1");
    teacher.say("arena start");
    assert!(lobby.shown_answers().is_empty());
}

#[test]
fn each_persons_first_answer_counts_also_when_they_have_gone() {
    let lobby = Lobby::new(CLOCK);
    let (mut teacher, students) = class_of::<4>(&lobby);
    teacher.say("lesson 1");
    teacher.say("n");
    for (at, mut student) in students.into_iter().enumerate() {
        for _ in 0..2 {
            student.say("lesson 1");
            student.say(if at == 0 { "y" } else { "n" });
        }
        student.say(["name ada", "name bo", "who", "who"][at]);
        student.open_traps(1);
        student.say(["3 6 9 12 15", "2 3", "3 4", "4 3 9"][at]);
    }
    let steps = teacher.say("class steps");
    says(&steps, "step 1: 3 of 4 wrong. The commonest, by 3: 2 sticks is a trap.");
    says(&steps, "step 7: 3 of 4 wrong. The commonest, by 3: 6 sticks is no trap.");
    let command = steps.lines().rev().find_map(|line| line.split_once("board: ")).unwrap().1;
    says(&teacher.say(command), "6 left red to move");
    lobby.tick(Instant::now() + Duration::from_secs(3 * 3600 + 60));
    says(&teacher.say("class steps"), "Nobody has answered");
}

#[test]
fn every_wrong_position_of_a_list_counts_and_mirrored_ones_once() {
    let (mut teacher, students) = class_of::<3>(&Lobby::new(CLOCK));
    for (mut student, own_mistake) in students.into_iter().zip([2, 4, 5]) {
        student.open_traps(1);
        student.say(&format!("3 6 9 12 15 10 {own_mistake}"));
        student.open_traps(2);
        student.say("1 1, 2 2, 3 3, 4 4, 5 5, 2 3, 3 2");
    }
    let steps = teacher.say("class steps");
    says(&steps, "step 7: 3 of 3 wrong. The commonest, by 3: 10 sticks is a trap.");
    says(&steps, "step 8: 3 of 3 wrong. The commonest, by 3: 2 3 is a trap.");
}

#[test]
fn while_the_coach_is_off_the_idea_is_held_back() {
    let (mut teacher, [mut writer, mut skipper, mut returner]) = class_of(&Lobby::new(CLOCK));
    teacher.say("coach off");
    for (student, line) in [(&mut writer, "threes"), (&mut skipper, "skip"), (&mut returner, "x")] {
        student.news();
        student.open_write();
        says(&student.say(line), "idea is held back");
    }
    says(&returner.say("lesson 1 continue"), "idea is held back");
    skipper.say("y");
    skipper.say("y");
    says(&skipper.say("resign"), "It was lost");
    skipper.say("y");
    for student in [&writer, &skipper, &returner] {
        assert!(!student.transcript.contains("multiple"), "{}", student.transcript);
    }

    teacher.say("coach on");
    says(&writer.news(), "The idea:");
    assert!(!writer.say("y").contains("The idea:"));
    assert!(!skipper.news().contains("The idea:"));
    skipper.say("y");
    skipper.say("resign");
    says(&skipper.say("y"), "The idea:");
}

#[test]
fn a_wrong_answer_about_rows_of_one_leads_to_more_rows_of_one() {
    for entropy in 0..20 {
        let mut student = Client::new(entropy);
        student
            .session
            .account
            .set_bookmark(Bookmark { lesson: 4, step: 5 }, &mut student.session.cx);
        student.say("lesson 4 continue");
        for rows in [3, 5, 7] {
            assert_eq!(student.read_on().heaps(), vec![1; rows]);
            student.say("y");
        }
        for _ in 0..3 {
            assert!(student.read_on().is_misere_ending());
            student.say("n");
        }
    }
}

#[test]
fn the_check_on_nimbers_shows_their_table_and_explains_a_loss_by_them() {
    for entropy in 0..10 {
        for (games_won, table) in [(0, "0 1 0 1 2 3 2"), (1, "0 1 0 1 2 3 2"), (2, "nimbers 0 1 2")]
        {
            let mut student = Client::new(entropy);
            student.open_step(5, |task| matches!(task, Task::Write));
            student.say("skip");
            for _ in 0..games_won {
                let start = student.read_on();
                student.say(if start.mover_wins() { "y" } else { "n" });
                while let Question::Move(position) = student.session.question() {
                    student.say(&typed(&position, position.winning_moves().next().unwrap()));
                }
            }
            student.transcript.clear();
            let start = student.read_on();
            says(&student.transcript, table);
            student.say(if start.mover_wins() { "n" } else { "y" });
            student.transcript.clear();
            student.play_out();
            says(&student.transcript, "nimber");
        }
    }
}

#[test]
fn a_guest_with_no_name_counts_for_three_hours_from_when_they_leave() {
    let lobby = Lobby::new(CLOCK);
    let start = Instant::now();
    let tick = |hours: u64| lobby.tick(start + Duration::from_secs(hours * 3600));
    let (mut teacher, [mut guest]) = class_of(&lobby);
    guest.say("lesson 1");
    guest.say("n");
    tick(2);
    drop(guest);
    tick(4);
    says(&teacher.say("class steps"), "1 of 1 wrong");
    tick(5);
    says(&teacher.say("class steps"), "Nobody has answered");
}

#[test]
fn a_wrong_move_in_a_counting_game_goes_on_the_board_with_its_count() {
    let lobby = Lobby::new(CLOCK);
    let (mut teacher, [mut student]) = class_of(&lobby);
    says(&teacher.say("class board 4 3"), "Nobody has got that step wrong");
    student.open_step(4, |task| matches!(task, Task::Play(..)));
    student.say("2");
    let Question::Move(position) = student.session.question() else { panic!("no move is asked") };
    let bad = position.moves().find(|&play| position.after(play).mover_wins()).unwrap();
    student.say(&typed(&position, bad));
    student.play_out();
    says(&teacher.say("class steps"), " in the game to 7");
    teacher.say("class board 4 3");
    assert_eq!(teacher.session.position(), Some(&position));
}

#[test]
fn with_the_coach_off_only_a_teacher_gets_help() {
    let lobby = Lobby::new(CLOCK);
    let (mut teacher, [mut early]) = class_of(&lobby);
    says(&early.say("coach off"), "Only a teacher");
    teacher.say("coach off");
    says(&early.news(), "turned the coach off");
    let mut late = Client::in_lobby(&lobby, 0, Instant::now());
    for student in [&mut early, &mut late] {
        student.say("play classic 4");
        for line in ["hint", "why", "moves", "solve nim", "review", "give me a hint"] {
            says(&student.say(line), "turned the coach off");
        }
        assert!(!student.say("resign").contains("review"));
        says(&student.say("why"), "turned the coach off");
        student.say("lesson 1");
        says(&student.say("y"), "You can take both sticks");
        student.say("practice classic");
        assert_eq!(student.miss().lines().count(), 2);
        student.say("exam classic");
        says(&student.say("7"), "A right move");
    }
    says(&teacher.say("solve classic 4"), "take 1");
    teacher.say("coach on");
    late.news();
    says(&late.say("solve classic 4"), "take 1");
}

#[test]
fn a_place_that_was_stored_in_a_step_opens_on_the_same_position() {
    let course = Course::read(Course::BUILT_IN).unwrap();
    let released = [
        "2, 3, 4, 6, 8, 12",
        "1 1, 1 3, 2 2, 3 5, 6 6, 1 1, 2 4",
        "2 2 5, 1 2 3, 1 2 6, 5 5, 1 4 5, 2 4 7, 3 4 5, 3 5 7, 1 2 4, 1 3 4, 3 9 5",
    ];
    for (lesson, positions) in (1..).zip(released) {
        for (step, heaps) in course.plan(lesson).steps.iter().zip(positions.split(", ")) {
            let now = crate::game::Numbers::spaces(step.task.position().unwrap().heaps());
            assert_eq!(now.to_string(), heaps);
        }
    }
}

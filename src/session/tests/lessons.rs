//! The lessons, as taken by a student who reads only the screen.

use std::collections::BinaryHeap;

use super::*;
use crate::course::{Bookmark, Task};
use crate::game::{Position, Side};
use crate::language::text::typed;
use crate::message::Question;

/// A student who knows the rule, and reads nothing but the screen.
struct Student {
    client: Client,
    heaps: Vec<u64>,
    is_misere: bool,
    reply: String,
}

impl Student {
    /// Returns a student who has typed this command first.
    fn starting(command: &str, entropy: u64) -> Self {
        let mut student = Self {
            client: Client::new(entropy),
            heaps: Vec::new(),
            is_misere: false,
            reply: String::new(),
        };
        student.say(command);
        student
    }

    /// Types a line, and reads the rules and the heaps from the reply.
    fn say(&mut self, line: &str) {
        self.reply = self.client.say(line);
        let prose = self.reply.replace('\n', " ");
        if let Some((_, rules)) = prose.rsplit_once("Nim: ") {
            self.is_misere = rules.contains("last stick loses");
        }
        let size = |line: &str| match line.strip_suffix(" left") {
            None if line.get(1..3) != Some(": ") => None,
            lone => lone.unwrap_or(line).rsplit(' ').next()?.parse::<u64>().ok(),
        };
        let heaps: Vec<u64> = self.reply.lines().filter_map(size).collect();
        if !heaps.is_empty() {
            self.heaps = heaps;
        }
    }

    /// Whether the player to move loses with these heaps, by the rules of lessons 1 to 3.
    fn is_trap(&self, heaps: &[u64]) -> bool {
        match heaps {
            [heap] => heap % 3 == 0,
            _ if self.is_misere && heaps.iter().all(|&heap| heap <= 1) => {
                heaps.iter().sum::<u64>() % 2 == 1
            }
            _ => heaps.iter().fold(0, |sum, heap| sum ^ heap) == 0,
        }
    }

    /// Gives the right answer to the last question.
    fn answer(&mut self) {
        let leaves_a_trap = |&(heap, take): &(usize, u64)| {
            let mut heaps = self.heaps.clone();
            heaps[heap] -= take;
            self.is_trap(&heaps)
        };
        let mut moves = (0..self.heaps.len())
            .flat_map(|heap| (1..=self.heaps[heap]).map(move |take| (heap, take)));
        let line = match self.reply.lines().last().unwrap() {
            question if question.starts_with("Go on") => "y".into(),
            question if question.contains("the rule is") => "skip".into(),
            question if question.starts_with("Which are traps") => {
                let is_lesson = |number: &usize| {
                    self.client.session.mode.progress().unwrap().at.lesson == *number
                };
                let lists = ["3 6 9 12 15", "1 1, 2 2, 3 3, 4 4, 5 5", "1 2 3, 1 4 5, 1 6 7"];
                lists[(1..).find(is_lesson).unwrap() - 1].into()
            }
            question if question.ends_with("(y/n)?") => {
                if self.is_trap(&self.heaps) { "n" } else { "y" }.into()
            }
            _ => moves
                .find(leaves_a_trap)
                .map(|(heap, take)| format!("take {take} from {}", heap + 1))
                .unwrap(),
        };
        self.say(&line);
    }

    /// Answers rightly until a reply has this text.
    fn answer_until(&mut self, text: &str) {
        for _ in 0..200 {
            if self.reply.replace('\n', " ").contains(text) {
                return;
            }
            self.answer();
        }
        panic!("no {text:?} in:\n{}", self.client.transcript);
    }

    /// Wins one game of the check, and says whether that passed the lesson.
    fn win_a_check_game(&mut self, help: &[&str]) -> bool {
        self.answer_until("go first");
        self.answer();
        help.iter().for_each(|line| self.say(line));
        self.answer_until("You win");
        self.reply.contains("You passed")
    }

    fn passes_in_exactly_three_games(&mut self) -> bool {
        [(); 3].map(|()| self.win_a_check_game(&[])) == [false, false, true]
    }

    fn is_at_a_trap(&self) -> bool {
        self.is_trap(&self.heaps)
    }

    /// Gives the wrong answer about who can win.
    fn misjudge(&mut self) {
        self.say(if self.is_at_a_trap() { "y" } else { "n" });
    }

    /// Makes the first legal move, or another if that would win, until the game is over.
    fn play_badly(&mut self) {
        while let Question::Move(position) = self.client.session.question() {
            let bad = position.moves().find(|&play| position.after(play).mover_wins());
            self.say(&typed(&position, bad.or(position.moves().next()).unwrap()));
        }
    }

    /// Returns a student at the first game of the check, with a start that this side can win.
    fn at_check(lesson: usize, winner: Side) -> Self {
        let mut student = Self::starting(&format!("lesson {lesson}"), 0);
        student.answer_until("go first");
        while student.is_at_a_trap() != (winner == Side::Second) {
            student.say("lesson");
        }
        student
    }
}

#[test]
fn a_student_who_knows_the_rule_passes_each_lesson_in_turn_at_the_first_try() {
    for entropy in 0..10 {
        let mut student = Student::starting("level random", entropy);
        for number in 1..=3 {
            student.say("lesson");
            says(&student.reply, &format!("Lesson {number} of 5"));
            assert!(student.passes_in_exactly_three_games());
            says(&student.reply, &format!("lesson{number}"));
        }
        assert!(!student.client.transcript.contains("Not quite"));
        says(&student.reply, "practice");
        says(&student.client.say("lesson"), "Lesson 4 of 5");
    }
}

#[test]
fn the_solver_passes_the_later_lessons_and_agrees_with_each_reason() {
    for entropy in 0..5 {
        let mut student = Client::new(entropy);
        for number in 1..=5 {
            let mut reply = student.say("lesson");
            while !reply.contains("You passed") {
                let position = student.session.position().cloned();
                let line = match (student.session.question(), position) {
                    (Question::Move(_), Some(at)) => typed(&at, at.winning_moves().next().unwrap()),
                    (Question::Traps(traps), _) => format!(
                        "{:?}",
                        traps.solution().iter().map(Position::heaps).collect::<Vec<_>>()
                    ),
                    (Question::Write, _) => "my rule".into(),
                    (_, Some(at)) if !at.mover_wins() => "n".into(),
                    _ => "y".into(),
                };
                reply = student.say(&line);
            }
            says(&reply, &format!("lesson{number}"));
        }
        says(&student.say("lesson"), "passed every lesson");
    }
    let course = Defaults::for_tests().course;
    for step in (4..=5).flat_map(|lesson| &course.plan(lesson).steps) {
        if let Task::Judge(_, position) = &step.task {
            let is_called_won = ["You can call", "You win", "From 4 you"]
                .iter()
                .any(|start| step.reason.starts_with(start));
            assert_eq!(position.mover_wins(), is_called_won, "{}", step.reason);
        }
    }
}

#[test]
fn help_says_at_once_that_the_game_will_not_count() {
    for help in [&["hint"][..], &["why"], &["moves"], &["solve nim"], &["1", "undo"]] {
        let mut student = Student::starting("lesson 1", 0);
        student.win_a_check_game(&[]);
        assert!(!student.client.transcript.contains("will not count"));
        assert!(!student.win_a_check_game(help), "{help:?}");
        says(&student.client.transcript, "will not count");
        says(&student.reply, "does not count");
        assert!(student.client.session.account.unsaved.done_here.marks.is_empty());
        assert!(student.passes_in_exactly_three_games());
    }
}

#[test]
fn help_costs_nothing_in_a_step_but_counts_before_choosing_a_side() {
    let mut student = Student::starting("lesson 2", 0);
    student.say("hint");
    assert!(!student.reply.contains("count"));
    student.answer_until("go first");
    student.say("hint");
    says(&student.reply, "will not count");
    student.win_a_check_game(&[]);
    says(&student.reply, "does not count");
}

#[test]
fn a_loss_breaks_the_run_and_winning_its_retry_does_not_mend_it() {
    let mut student = Student::starting("lesson 3", 0);
    student.win_a_check_game(&[]);
    student.answer_until("go first");
    student.answer();
    student.say("resign");
    student.say("retry");
    says(&student.reply, "[|");
    says(&student.reply, "for practice, and will not count");
    student.answer_until("You win");
    assert_eq!(student.client.session.mode.progress().map(|at| (at.won, at.lost)), Some((0, 1)));
    assert!(student.passes_in_exactly_three_games());
}

#[test]
fn a_run_needs_both_sides_in_any_order_whatever_the_seed() {
    let mut orders = BTreeSet::new();
    for entropy in 0..40 {
        let mut student = Student::starting("lesson 1", entropy);
        orders.insert([(); 3].map(|()| {
            student.answer_until("go first");
            let is_trap = student.is_at_a_trap();
            student.win_a_check_game(&[]);
            is_trap
        }));
    }
    assert!(orders.len() == 6 && !orders.contains(&[true; 3]) && !orders.contains(&[false; 3]));
}

#[test]
fn a_lost_check_game_shows_what_lost_it_in_the_words_of_its_lesson() {
    for (lesson, words) in [(1, "a multiple of 3"), (2, "equal heaps"), (3, "has a partner")] {
        for (winner, chosen) in [(Side::First, "second"), (Side::Second, "first")] {
            let mut student = Student::at_check(lesson, winner);
            student.misjudge();
            student.play_badly();
            says(&student.reply, &format!("lost when you chose to go {chosen}"));
            says(&student.reply, words);
        }
        let mut student = Student::at_check(lesson, Side::First);
        student.say("y");
        let start = student.client.session.position().unwrap().clone();
        student.play_badly();
        let better = typed(&start, start.winning_moves().next().unwrap());
        says(&student.reply, "It was lost in round 0");
        says(&student.reply, &format!("The way to win was to {better} and leave"));
        says(&student.reply, words);
    }
}

#[test]
fn every_wrong_judgement_is_followed_by_another_position_of_its_kind() {
    let sorted = |heaps: &[u64]| BinaryHeap::from(heaps.to_vec()).into_sorted_vec();
    for (lesson, entropy) in (1..=3).flat_map(|lesson| (0..3).map(move |seed| (lesson, seed))) {
        let mut student = Student::starting(&format!("lesson {lesson}"), entropy);
        while !student.reply.contains("go first") {
            let mistakes = if student.reply.contains("force a win (y/n)") { 2 } else { 0 };
            for _ in 0..mistakes {
                let heaps = student.heaps.clone();
                let was_trap = student.is_at_a_trap();
                student.misjudge();
                says(&student.reply, "Here is another one");
                assert_eq!(student.client.session.question(), Question::CanYouWin);
                assert_eq!((student.heaps.len(), student.is_at_a_trap()), (heaps.len(), was_trap));
                assert_ne!(sorted(&student.heaps), sorted(&heaps));
            }
            student.answer();
        }
    }
}

#[test]
fn the_third_wrong_judgement_in_a_step_moves_on() {
    let mut student = Student::starting("lesson 1", 0);
    (0..3).for_each(|_| student.misjudge());
    says(&student.reply, "Step 2 of");
}

#[test]
fn a_resumed_lesson_says_where_it_is_and_needs_no_earlier_screen() {
    let mut client = Client::new(0);
    let course = client.session.cx.defaults.course.clone();
    for lesson in 1..=3 {
        let steps = course.plan(lesson).steps.len();
        for step in 1..=steps {
            client.session.account.set_bookmark(Bookmark { lesson, step }, &mut client.session.cx);
            let reply = client.say("lesson");
            says(&reply, "where you left");
            let is_writing = client.session.question() == Question::Write;
            assert!(
                is_writing || reply.replace('\n', " ").contains("Whoever takes the last stick"),
                "{reply}"
            );
            let place = if step < steps { &format!("Step {} of", step + 1) } else { "The idea" };
            says(&reply, place);
            assert_ne!(client.session.question(), Question::GoOn, "{reply}");
        }
    }
}

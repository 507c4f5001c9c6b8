use super::*;
use crate::course::Mark;

/// A student who knows the rule, and reads nothing but the screen.
struct Student {
    client: Client,
    heaps: Vec<u64>,
    is_misere: bool,
    reply: String,
}

impl Student {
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

    fn is_trap(&self, heaps: &[u64]) -> bool {
        match heaps {
            [heap] => heap % 3 == 0,
            _ if self.is_misere && heaps.iter().all(|&heap| heap <= 1) => {
                heaps.iter().sum::<u64>() % 2 == 1
            }
            _ => heaps.iter().fold(0, |sum, heap| sum ^ heap) == 0,
        }
    }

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
}

#[test]
fn a_student_who_knows_the_rule_passes_each_lesson_in_turn() {
    for entropy in 0..10 {
        let mut student = Student::starting("level random", entropy);
        for number in 1..=3 {
            student.say("lesson");
            says(&student.reply, &format!("Lesson {number} of 3"));
            assert!(!student.win_a_check_game(&[]) && student.win_a_check_game(&[]));
            says(&student.reply, &format!("lesson{number}"));
        }
        assert!(!student.client.transcript.contains("Not quite"));
        says(&student.client.say("lesson"), "passed every lesson");
    }
}

#[test]
fn a_game_with_help_does_not_count() {
    for help in [&["hint"][..], &["why"], &["solve nim"], &["1", "undo"]] {
        let mut student = Student::starting("lesson 1", 0);
        assert!(!student.win_a_check_game(&[]) && !student.win_a_check_game(help), "{help:?}");
        says(&student.reply, "does not count");
        assert!(!student.client.session.account.has(Mark::Lesson(1)));
        assert!(!student.win_a_check_game(&[]) && student.win_a_check_game(&[]));
    }
}

#[test]
fn a_hint_before_choosing_a_side_is_help_too() {
    let mut student = Student::starting("lesson 2", 0);
    student.answer_until("go first");
    student.say("hint");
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
    student.answer_until("You win");
    assert!(!student.win_a_check_game(&[]) && student.win_a_check_game(&[]));
}

#[test]
fn the_check_ignores_the_seed_and_the_level_and_needs_both_sides() {
    let mut starts = BTreeSet::new();
    for entropy in 0..30 {
        let mut student = Student::starting("lesson 3", entropy);
        student.answer_until("go first");
        let is_trap = student.is_trap(&student.heaps);
        starts.insert((is_trap, student.heaps.clone()));
        student.say(if is_trap { "y" } else { "n" });
        while let Some(position) = student.client.session.position() {
            assert!(!position.mover_wins(), "the computer slipped");
            student.say(&crate::language::text::typed(position, position.moves().next().unwrap()));
        }
    }
    let traps = starts.iter().filter(|(is_trap, _)| *is_trap).count();
    assert!(traps > 5 && starts.len() - traps > 5, "{starts:?}");
}

//! Practice: its puzzles, the streak and the level.

use super::*;
use crate::course::{Mark, Skill, Work};
use crate::game::{Position, VARIANTS};
use crate::language::text::typed;

impl Client {
    /// Returns the position of the puzzle on the board.
    fn puzzle(&self) -> Position {
        self.session.position().unwrap().clone()
    }

    /// Gives a right answer to the puzzle, and returns the reply.
    fn solve_puzzle(&mut self) -> String {
        let position = self.puzzle();
        let best = position.winning_moves().next();
        self.say(&best.map_or("It's a trap!".into(), |play| typed(&position, play)))
    }

    /// Gives a wrong answer to the puzzle, and returns the reply.
    pub fn miss(&mut self) -> String {
        let position = self.puzzle();
        let bad = position.moves().find(|&play| position.after(play).mover_wins());
        self.say(&bad.map_or("trap".into(), |play| typed(&position, play)))
    }
}

#[test]
fn every_game_has_puzzles_of_both_kinds_that_grow_with_success_and_shrink_after_misses() {
    let changed =
        ["nim 1 1 1 1 misere", "stones take 20,25", "fibonacci times 10", "nim take 1,3,4"];
    for game in VARIANTS.iter().map(|variant| variant.name).chain(changed) {
        let mut student = Client::new(1);
        student.say(&format!("practice {game}"));
        let mut puzzles = Vec::new();
        for streak in 1..=40 {
            puzzles.push(student.puzzle());
            let level = (1 + streak / 2).min(10);
            says(&student.solve_puzzle(), &format!("Right. Streak {streak}, level {level}."));
        }
        assert!(puzzles.iter().all(|puzzle| !puzzle.is_over()), "{game}");
        assert!(puzzles.iter().any(Position::mover_wins), "{game}");
        assert!(!puzzles.iter().all(Position::mover_wins) || game.contains("20"), "{game}");
        let size = |some: &[Position]| some.iter().flat_map(Position::heaps).sum::<u64>();
        assert!(size(&puzzles[..4]) < size(&puzzles[36..]), "{game}");
        for level in (0..10).rev() {
            let reply = student.miss();
            says(&reply, &format!("Not quite. Streak 0, level {}.", level.max(1)));
            assert!(reply.lines().count() > 3, "{reply}");
            student.say("y");
        }
    }
}

#[test]
fn the_like_of_a_miss_comes_back_after_two_others() {
    for entropy in 0..10 {
        let mut student = Client::new(entropy);
        student.say("practice nim");
        let missed = student.puzzle();
        student.miss();
        let replies = [student.say("y"), student.solve_puzzle(), student.solve_puzzle()];
        assert_eq!(
            replies.map(|reply| reply.contains("like one that you missed")),
            [false, false, true]
        );
        let like = student.puzzle();
        assert!(like != missed && like.mover_wins() == missed.mover_wins());
    }
}

#[test]
fn help_and_slips_of_the_keyboard_neither_add_to_the_streak_nor_end_it() {
    let mut student = Client::new(0);
    student.say("practice classic");
    student.solve_puzzle();
    for line in ["7", "wibble", "what is a trap", "is it a trap", "y"] {
        assert!(!student.say(line).contains("Streak"), "{line}");
    }
    says(&student.say("hint"), "will not add to your streak");
    says(&student.solve_puzzle(), "Right. Streak 1");
    student.say("leave");
    says(&student.say("practice nim"), "Streak 1, level 1");
}

#[test]
fn practice_without_a_game_mixes_the_lessons_that_are_passed() {
    let games_after = |lessons: &[usize]| {
        let mut student = Client::new(0);
        let mut work = Work { skill: Some(Skill::AT_FIRST), ..Work::default() };
        for &lesson in lessons {
            work.earn(Mark::Lesson(lesson), student.session.cx.date);
        }
        student.session.account.add_remembered_work(&work);
        student.say("practice");
        let mut games = BTreeSet::new();
        for _ in 0..40 {
            games.insert(student.puzzle().variant().name);
            student.solve_puzzle();
        }
        games.into_iter().collect::<Vec<_>>()
    };
    assert_eq!(games_after(&[]), ["classic"]);
    assert_eq!(games_after(&[1, 2]), ["classic", "nim"]);
    assert_eq!(games_after(&[4]), ["baskin", "marienbad"]);
}

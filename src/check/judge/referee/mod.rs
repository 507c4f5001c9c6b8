//! Follows one game with a count of its own, and compares each turn with the rules.
//!
//! One reading of the output can be a misreading. So what rests on one reading waits, until the
//! program shows the pile that the referee has counted, or ends just when that pile is empty.

mod ending;
mod illegal;
mod legal;
mod start;

use super::doubt::Doubt;
use super::fault::{Fault, Illegal};
use super::record::{Finding, Proviso, Record, Reply};
use crate::check::read::{Reading, Wording, offers_game, prompt_shape};
use crate::check::rules::HeapRules;
use crate::check::run::Stop;
use crate::check::transcript::{Turn, Typed};

/// What the referee knows of the pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// The program has chosen a pile, and has not shown it yet.
    Unseen,
    Known(i64),
    /// The piles that it shows and the moves that it tells disagree. This count follows the moves.
    Diverged(i64),
    /// The game is over, or can no longer be followed.
    Over,
}

/// The referee of one game.
#[derive(Clone)]
pub struct Referee<'a> {
    wording: &'a Wording,
    rules: &'a HeapRules,
    pub count: Count,
    unconfirmed: Unconfirmed,
    /// Faults that only the piles show. They stand if the game ends just as the count runs out.
    awaiting_end: Vec<Finding>,
    record: Record,
}

/// What has happened since the count was last confirmed.
#[derive(Clone, Default)]
struct Unconfirmed {
    played: Vec<i64>,
    replies: Vec<Reply>,
    /// Faults that stand if the count turns out right.
    findings: Vec<Finding>,
    refused: Vec<Illegal>,
    refusal_lines: Vec<String>,
    /// How a refusal seemed to go wrong, and in which turn. It stands if the count turns out wrong.
    bad_refusal: Option<(Fault, usize)>,
}

impl<'a> Referee<'a> {
    /// Makes the referee for a game that has not begun.
    pub fn new(wording: &'a Wording, rules: &'a HeapRules) -> Self {
        Self {
            wording,
            rules,
            count: Count::Unseen,
            unconfirmed: Unconfirmed::default(),
            awaiting_end: Vec::new(),
            record: Record::default(),
        }
    }

    /// Judges the next turn.
    pub fn follow(&mut self, turn: &Turn) {
        self.record.transcript.turns.push(turn.clone());
        let mut reading = self.wording.read(&turn.text);
        if turn.stop == Stop::Flooding {
            reading.lines.truncate(self.wording.longest_turn);
        }
        self.count = match (turn.stop, turn.typed, self.count) {
            (Stop::TimedOut, ..) => self.give_up(Doubt::TimedOut),
            (Stop::Hindered(hindrance), ..) => self.give_up(Doubt::Hindered(hindrance)),
            (_, Typed::Nothing, _) => self.count_at_greeting(turn),
            (_, Typed::Start(sticks), _) => self.start(sticks, turn),
            (_, Typed::Move(typed), Count::Unseen) => self.first_count(typed, &reading),
            (_, Typed::Move(typed), Count::Known(pile) | Count::Diverged(pile)) => {
                self.record.moves.push((pile, typed));
                self.play(pile, typed, &reading, turn.stop)
            }
            (_, Typed::Move(_), Count::Over) => Count::Over,
        };
        if turn.stop != Stop::Waiting || matches!(self.count, Count::Known(..=0)) {
            self.count = Count::Over;
        }
    }

    /// Returns the moves so far, each as the pile and the number that was typed.
    pub fn moves(&self) -> &[(i64, i64)] {
        &self.record.moves
    }

    /// Returns how many faults and doubts have come up so far.
    pub fn objections(&self) -> usize {
        let suspected = self.unconfirmed.findings.len() + self.awaiting_end.len();
        self.record.findings.len() + self.record.doubts.len() + suspected
    }

    /// Ends the game. A fault that was never confirmed leaves its check in doubt.
    pub fn finish(mut self) -> Record {
        for finding in self.unconfirmed.findings.into_iter().chain(self.awaiting_end) {
            self.record.doubts.push((Doubt::Unconfirmed(finding.fault.check()), finding.turns));
        }
        self.record
    }

    /// Judges the answer to a move, and returns the new count.
    fn play(&mut self, pile: i64, typed: i64, reading: &Reading, stop: Stop) -> Count {
        if self.count == Count::Diverged(pile) {
            self.follow_moves(pile, typed, reading, stop)
        } else if self.rules.allows(pile, typed) {
            self.legal(pile, typed, reading, stop)
        } else {
            self.illegal(Illegal::new(typed, pile, self.rules), reading, stop)
        }
    }

    /// Accepts all that waited for the count, which the program has just borne out.
    fn confirm(&mut self) {
        let confirmed = std::mem::take(&mut self.unconfirmed);
        self.record.played.extend(confirmed.played);
        self.record.replies.extend(confirmed.replies);
        self.record.findings.extend(confirmed.findings);
        self.record.refused.extend(confirmed.refused);
        self.record.refusal_lines.extend(confirmed.refusal_lines);
    }

    /// Accepts all that still waits, since the game has ended just as the count ran out.
    fn confirm_by_ending(&mut self) {
        self.record.is_start_confirmed |= self.objections() == 0;
        self.confirm();
        self.record.findings.append(&mut self.awaiting_end);
    }

    /// Notes a move of the computer, which counts once the count is confirmed.
    fn note_reply(&mut self, pile: i64, taken: i64) {
        let second = self.record.transcript.turns.last().map_or(0, |turn| turn.seconds[1]);
        self.unconfirmed.replies.push(Reply { pile, taken, second });
    }

    fn asks_for_move(&self, reading: &Reading) -> bool {
        self.wording.move_prompts.contains(&reading.prompt)
    }

    /// Whether the program waits at an offer of another game, or at its first question again.
    fn offers_game(&self, reading: &Reading) -> bool {
        reading.new_lines().any(|line| offers_game(&line.words))
            || self.wording.start_prompts.contains(&reading.prompt)
    }

    /// Whether the latest turn ends at the same prompt as the one before.
    fn repeats_prompt(&self, reading: &Reading) -> bool {
        let previous = self.record.transcript.turns.iter().rev().nth(1);
        previous.is_some_and(|turn| prompt_shape(&turn.text) == reading.prompt)
    }

    fn turns(&self) -> usize {
        self.record.transcript.turns.len()
    }

    /// Records a fault that needs no other game to stand.
    fn accuse(&mut self, fault: Fault) {
        self.accuse_provided(fault, Proviso::None);
    }

    /// Records a fault. While a refusal is unconfirmed, that refusal gets the blame.
    fn accuse_provided(&mut self, fault: Fault, proviso: Proviso) {
        let finding = match (self.unconfirmed.refused.last(), self.unconfirmed.bad_refusal.clone())
        {
            (None, _) => Finding { fault, turns: self.turns(), proviso },
            (Some(_), Some((refusal, turns))) => {
                Finding { fault: refusal, turns, proviso: Proviso::NotWithoutRefusal(fault) }
            }
            (Some(&illegal), None) => Finding {
                fault: Fault::AfterRefusal(illegal, fault.clone().into()),
                turns: self.turns(),
                proviso: Proviso::NotWithoutRefusal(fault),
            },
        };
        self.record.findings.push(finding);
    }

    /// Records a fault that rests on one reading, to stand when the count is next confirmed.
    fn suspect(&mut self, fault: Fault) {
        let finding = Finding { fault, turns: self.turns(), proviso: Proviso::None };
        self.unconfirmed.findings.push(finding);
    }

    /// Records a fault of the computer's move. If the program never tells those moves, the fault
    /// rests on the piles alone, and no later pile can be a second reading.
    fn suspect_computer(&mut self, fault: Fault) {
        if self.wording.shows_computer_takes {
            self.suspect(fault);
        } else {
            self.awaiting_end.push(Finding { fault, turns: self.turns(), proviso: Proviso::None });
        }
    }

    /// Records a fault after which the game cannot be followed.
    fn end_with(&mut self, fault: Fault) -> Count {
        self.accuse(fault);
        Count::Over
    }

    fn doubt(&mut self, doubt: Doubt) {
        self.record.doubts.push((doubt, self.turns()));
    }

    /// Records a doubt after which the game cannot be followed.
    fn give_up(&mut self, doubt: Doubt) -> Count {
        self.doubt(doubt);
        Count::Over
    }
}

//! Follows one game with a count of its own, and compares each turn with the rules.
//!
//! One reading of the output can be a misreading. So what rests on one reading waits, until the
//! program shows the pile that the referee has counted, or ends just when that pile is empty.
//! Either of those *confirms* the count.
//!
//! The referee has four ways to object, from the surest to the least sure:
//!
//! - It *accuses* the program of a fault that the turn shows plainly. The finding goes straight
//!   into the record, perhaps with a proviso.
//! - It *suspects* a fault that rests on one reading. The finding goes into the record when the
//!   count is next confirmed.
//! - It keeps a fault of the computer that only the piles show until the game ends as counted.
//! - It records a *doubt*. A suspicion that is never confirmed becomes one too.
//!
//! The methods that judge a turn return the count that the next turn begins with.

mod ending;
mod illegal;
mod legal;
mod start;

use super::doubt::Doubt;
use super::fault::{Fault, Illegal};
use super::record::{Finding, GameDoubt, Proviso, Record, Reply, TypedMove};
use crate::check::read::{Reading, Wording, offers_game, prompt_shape};
use crate::check::rules::HeapRules;
use crate::check::run::Stop;
use crate::check::transcript::{Turn, Typed};

/// What the referee knows of the pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// The program has chosen a pile, and has not shown it yet.
    Unseen,
    /// The pile has this many sticks.
    Known(i64),
    /// The piles that the program shows and the moves that it tells disagree. This count follows
    /// the moves.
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

/// What has happened since the count was last confirmed. The lists go to those of the same name in
/// the [`Record`].
#[derive(Clone, Default)]
struct Unconfirmed {
    played: Vec<i64>,
    replies: Vec<Reply>,
    /// Faults that stand if the count turns out right.
    findings: Vec<Finding>,
    refused: Vec<Illegal>,
    refusal_lines: Vec<String>,
    /// The first refusal that seemed to go wrong. It stands if the count turns out wrong.
    bad_refusal: Option<Finding>,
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
        // A program that prints without end is judged by no more lines than a usual turn has.
        if turn.stop == Stop::Flooding {
            reading.lines.truncate(self.wording.longest_turn);
        }
        self.count = match (turn.stop, turn.typed, self.count) {
            (Stop::TimedOut, ..) => self.give_up(Doubt::TimedOut),
            (Stop::Hindered(hindrance), ..) => self.give_up(Doubt::Hindered(hindrance)),
            (_, Typed::Nothing, _) => self.count_at_greeting(turn),
            (_, Typed::Start(sticks), _) => self.judge_start(sticks, turn),
            (_, Typed::Move(typed), Count::Unseen) => self.first_count(typed, &reading),
            (_, Typed::Move(typed), Count::Known(pile) | Count::Diverged(pile)) => {
                self.record.moves.push(TypedMove { pile, typed });
                self.judge_move(pile, typed, &reading, turn.stop)
            }
            (_, Typed::Move(_), Count::Over) => Count::Over,
        };
        if turn.stop != Stop::Waiting || matches!(self.count, Count::Known(..=0)) {
            self.count = Count::Over;
        }
    }

    /// Returns the moves that have been typed so far.
    pub fn moves(&self) -> &[TypedMove] {
        &self.record.moves
    }

    /// Returns how many faults and doubts have come up so far.
    pub fn objections(&self) -> usize {
        let suspected = self.unconfirmed.findings.len() + self.awaiting_end.len();
        self.record.findings.len() + self.record.doubts.len() + suspected
    }

    /// Ends the game, and returns its record. A fault that was never confirmed leaves its check in
    /// doubt.
    pub fn finish(mut self) -> Record {
        for finding in self.unconfirmed.findings.into_iter().chain(self.awaiting_end) {
            let doubt = Doubt::Unconfirmed(finding.fault.check());
            self.record.doubts.push(GameDoubt { doubt, turns: finding.turns });
        }
        self.record
    }

    /// Judges the answer to a move, and returns the new count.
    fn judge_move(&mut self, pile: i64, typed: i64, reading: &Reading, stop: Stop) -> Count {
        if self.count == Count::Diverged(pile) {
            self.follow_moves(pile, typed, reading, stop)
        } else if self.rules.allows(pile, typed) {
            self.judge_legal_move(pile, typed, reading, stop)
        } else {
            self.judge_illegal_move(Illegal::new(typed, pile, self.rules), reading, stop)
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

    /// Records a move of the computer, which counts once the count is confirmed.
    fn record_reply(&mut self, pile: i64, taken: i64) {
        let second = self.record.transcript.turns.last().map_or(0, |turn| turn.seconds.ended);
        self.unconfirmed.replies.push(Reply { pile, taken, second });
    }

    /// Whether an illegal move seemed to be refused, and the count has not been confirmed since.
    fn has_unconfirmed_refusal(&self) -> bool {
        !self.unconfirmed.refused.is_empty()
    }

    /// Whether the turn ends at one of the program's usual prompts for a move.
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

    /// Returns how many turns have been followed, with the one that is being judged.
    fn turns(&self) -> usize {
        self.record.transcript.turns.len()
    }

    /// Returns a finding of this turn that has no proviso.
    fn finding(&self, fault: Fault) -> Finding {
        Finding { fault, turns: self.turns(), proviso: Proviso::None }
    }

    /// Records a fault that needs no other game to stand.
    fn accuse(&mut self, fault: Fault) {
        self.accuse_provided(fault, Proviso::None);
    }

    /// Records a fault that stands if its proviso is met. While a refusal is unconfirmed, that
    /// refusal gets the blame instead.
    fn accuse_provided(&mut self, fault: Fault, proviso: Proviso) {
        let Some(&illegal) = self.unconfirmed.refused.last() else {
            self.record.findings.push(Finding { fault, turns: self.turns(), proviso });
            return;
        };
        let refusal = match &self.unconfirmed.bad_refusal {
            Some(bad_refusal) => bad_refusal.clone(),
            None => self.finding(Fault::AfterRefusal(illegal, Box::new(fault.clone()))),
        };
        self.record
            .findings
            .push(Finding { proviso: Proviso::NotWithoutRefusal(fault), ..refusal });
    }

    /// Records a fault that rests on one reading, to stand when the count is next confirmed.
    fn suspect(&mut self, fault: Fault) {
        self.unconfirmed.findings.push(self.finding(fault));
    }

    /// Records a fault of the computer's move. If the program never tells those moves, the fault
    /// rests on the piles alone, and no later pile can be a second reading.
    fn suspect_computer(&mut self, fault: Fault) {
        if self.wording.shows_computer_takes {
            self.suspect(fault);
        } else {
            self.awaiting_end.push(self.finding(fault));
        }
    }

    /// Records a fault after which the game cannot be followed.
    fn end_with(&mut self, fault: Fault) -> Count {
        self.accuse(fault);
        Count::Over
    }

    /// Records a doubt about this turn.
    fn record_doubt(&mut self, doubt: Doubt) {
        self.record.doubts.push(GameDoubt { doubt, turns: self.turns() });
    }

    /// Records a doubt after which the game cannot be followed.
    fn give_up(&mut self, doubt: Doubt) -> Count {
        self.record_doubt(doubt);
        Count::Over
    }
}

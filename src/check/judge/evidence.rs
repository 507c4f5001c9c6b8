//! Weighs all the games against one program, and gives each check its verdict.

use super::fault::{Doubt, Fault};
use super::record::{Ending, Record};
use crate::check::read::Player;
use crate::check::run::Stop;
use crate::check::transcript::Transcript;
use crate::check::verdict::{Check, Status, Verdict};

/// Even a computer that takes 1 four times in five varies in this many choices, but for one run in
/// ten thousand.
pub const CHOICES_NEEDED: usize = 50;
/// A random computer finds this many winning moves in a row once in a million runs.
const PERFECT_MOVES: usize = 20;
/// How often a fault that depends on the dice may be missed.
const MISS_RATE: f64 = 0.001;

#[derive(Default)]
pub struct Evidence {
    pub records: Vec<Record>,
}

impl Evidence {
    pub fn verdict(&self, check: Check) -> Verdict {
        if let Some((fault, record, turns)) = self.proof(check) {
            return fault.verdict(&record.transcript.first_turns(turns));
        }
        let has_played = |sticks| self.records.iter().any(|record| record.played.contains(&sticks));
        let has_refused = |times| {
            self.records.iter().any(|record| {
                record.refused.iter().filter(|illegal| illegal.check() == check).count() >= times
            })
        };
        let is_shown = match check {
            Check::Start => true,
            Check::LegalMoves => has_played(1) && has_played(2),
            Check::IllegalMoves => has_refused(12),
            Check::LastStick => has_refused(4),
            Check::ComputerMoves => {
                self.replies_to(1) >= self.tries_needed() && self.doubted(&[Doubt::Moves]).is_none()
            }
            Check::Random => match self.randomness() {
                Some(verdict) => return verdict,
                None => false,
            },
            Check::Arithmetic => has_played(1) && self.choices().next().is_some(),
            Check::Winner => match self.unnamed_winner() {
                Some(verdict) => return verdict,
                None => [Player::Person, Player::Computer]
                    .iter()
                    .all(|&winner| self.endings(winner).next().is_some()),
            },
            Check::Ends => {
                self.records.iter().any(|record| record.has_stopped)
                    && self.doubted(&[Doubt::Question, Doubt::TimedOut]).is_none()
            }
        };
        if is_shown { Verdict::new(Status::Passed, &[]) } else { self.unknown(check) }
    }

    fn unknown(&self, check: Check) -> Verdict {
        let doubts: &[Doubt] = match check {
            Check::Ends => &[Doubt::TimedOut, Doubt::Question, Doubt::Moves],
            Check::LastStick => &[Doubt::MovesForPerson, Doubt::TimedOut, Doubt::Moves],
            _ => &[Doubt::TimedOut, Doubt::Moves],
        };
        let has_failed = self.records.iter().any(|record| !record.faults.is_empty());
        let otherwise = if has_failed { Doubt::CutShort } else { Doubt::OutOfReach };
        self.doubted(doubts).unwrap_or_else(|| otherwise.verdict(&Transcript::default()))
    }

    /// The shortest game with the first of these doubts that has arisen.
    fn doubted(&self, doubts: &[Doubt]) -> Option<Verdict> {
        doubts.iter().find_map(|&doubt| {
            let records = self.records.iter().filter(|record| record.doubt == Some(doubt));
            let record = records.min_by_key(|record| record.transcript.turns.len())?;
            Some(doubt.verdict(&record.transcript))
        })
    }

    /// The fault that takes the fewest turns to show, with its game and that number.
    pub fn proof(&self, check: Check) -> Option<(&Fault, &Record, usize)> {
        let faults = self.records.iter().flat_map(|record| {
            record.faults.iter().map(move |(fault, turns)| (fault, record, *turns))
        });
        // What also goes wrong with legal moves alone is not the fault of a refusal.
        let is_own = |fault: &Fault| match fault {
            Fault::AfterRefusal(_, later) => faults
                .clone()
                .all(|other| other.0.check() != later.check() || !other.1.refused.is_empty()),
            _ => true,
        };
        let own = faults.clone().filter(|(fault, ..)| fault.check() == check && is_own(fault));
        own.min_by_key(|&(_, record, turns)| (turns, record.transcript.start()))
    }

    fn randomness(&self) -> Option<Verdict> {
        let mut winnable = self.replies().filter(|(pile, _)| pile % 3 != 0);
        if winnable.clone().count() >= PERFECT_MOVES
            && winnable.all(|(pile, taken)| taken == pile % 3)
        {
            let praise = "The computer played perfectly: it found the winning move \
                whenever there was one. Well done!";
            return Some(Verdict::new(Status::Passed, &[praise]));
        }
        if self.records.iter().any(|record| record.choices().min() != record.choices().max()) {
            return Some(Verdict::new(Status::Passed, &[]));
        }
        let games =
            Vec::from_iter(self.records.iter().filter(|record| record.choices().count() > 1));
        let longest = games.iter().max_by_key(|record| record.choices().count())?;
        let fault = Fault::NeverVaries { games: games.len() };
        (self.choices().count() >= CHOICES_NEEDED).then(|| fault.verdict(&longest.transcript))
    }

    /// Words that we cannot read may name the winner, unless they are the same whoever wins.
    fn unnamed_winner(&self) -> Option<Verdict> {
        let unnamed =
            [Player::Person, Player::Computer].into_iter().flat_map(|winner| self.endings(winner));
        let verdicts = unnamed.filter(|(_, ending)| !ending.is_named).map(|(record, ending)| {
            let is_always_said =
                |line| self.endings(!ending.winner).any(|(_, other)| other.unread.contains(line));
            match ending.unread.iter().all(is_always_said) {
                true => Fault::NoWinner(ending.winner).verdict(&record.transcript),
                false => Doubt::Winner.verdict(&record.transcript),
            }
        });
        verdicts.min_by_key(|verdict| (verdict.status != Status::Failed, verdict.evidence.len()))
    }

    /// How often the computer must face a pile, so that a wrong 2 is all but sure to show.
    pub fn tries_needed(&self) -> usize {
        let twos = self.choices().filter(|&taken| taken == 2).count();
        let chance = if twos == 0 { 0.5 } else { twos as f64 / self.choices().count() as f64 };
        MISS_RATE.log(1.0 - chance.clamp(0.2, 0.5)).ceil() as usize
    }

    fn replies(&self) -> impl Iterator<Item = (i64, i64)> + Clone {
        self.records.iter().flat_map(|record| record.replies.iter().copied())
    }

    pub fn replies_to(&self, pile: i64) -> usize {
        self.replies().filter(|reply| reply.0 == pile).count()
    }

    pub fn choices(&self) -> impl Iterator<Item = i64> {
        self.records.iter().flat_map(Record::choices)
    }

    /// Of the games with legal moves alone.
    pub fn endings(&self, winner: Player) -> impl Iterator<Item = (&Record, &Ending)> {
        let records = self.records.iter().filter(|record| record.refused.is_empty());
        let endings = records.filter_map(|record| Some((record, record.ending.as_ref()?)));
        endings.filter(move |(_, ending)| ending.winner == winner)
    }

    pub fn has_hung(&self) -> bool {
        let mut turns = self.records.iter().flat_map(|record| &record.transcript.turns);
        turns.any(|turn| matches!(turn.stop, Stop::Looping | Stop::TimedOut))
    }
}

//! The games that are played against a program, and what is typed in each.

use super::Job;
use super::record::Record;
use super::referee::{Count, Referee};
use crate::check::read::Wording;
use crate::check::rules::HeapRules;
use crate::check::run::Unrunnable;
use crate::check::transcript::{Run, Script};

/// No plan needs as many, unless the pile never shrinks.
const MAX_MOVES: usize = 60;

/// One game.
#[derive(Clone)]
pub struct Plan {
    /// None for a program that chooses the pile itself.
    pub start: Option<i64>,
    pub moves: Moves,
}

/// How the person plays.
#[derive(Clone, PartialEq, Eq)]
pub enum Moves {
    /// Leaves piles with this remainder from K + 1. With 0 the person gets the last stick, and
    /// with any other the computer ends up facing that many, whatever it does.
    Leave(i64),
    /// Takes each number in turn while the pile is large, so that the computer meets all kinds.
    Varied,
    /// Takes 1, and lets a second pass between this many pairs of moves.
    Paced(usize),
    /// Tries every kind of illegal move, and each after each other.
    Illegal,
    /// Leaves that remainder, and at the end tries again and again to take more than is left.
    LastStick(i64),
    /// Tries that with other illegal moves in between.
    LastStickMixed,
    /// Begins with these.
    First(Vec<i64>),
}

impl Moves {
    /// Chooses the next move. `earlier` has the pile and the number of each move so far.
    fn next(&self, pile: i64, earlier: &[(i64, i64)], rules: &HeapRules) -> i64 {
        let most = rules.largest_take();
        let too_many = most + 1;
        let tries = earlier.iter().filter(|&&(earlier_pile, _)| earlier_pile == pile).count();
        let listed = match self {
            Self::Leave(remainder) => return leave(*remainder, pile, rules),
            Self::Varied if pile > 2 * rules.cycle() => Some(1 + earlier.len() as i64 / 2 % most),
            Self::Varied | Self::Paced(_) => Some(1),
            // Some programs test for the kinds one after the other. The 1 leads to a second turn.
            Self::Illegal => {
                let (big, all) = (too_many, pile.max(too_many));
                let moves = [big, 0, -1, all, 0, big, -2, big, all, big, 0, 0, 1, big, 0, -1];
                moves.get(earlier.len()).copied()
            }
            Self::LastStick(_) if pile < most => {
                [pile + 1, pile + 1, most, most].get(tries).copied()
            }
            Self::LastStickMixed if pile < most => {
                [pile + 1, pile + 1, 0, most, too_many, most].get(tries).copied()
            }
            Self::LastStick(_) | Self::LastStickMixed if pile == most => Some(1),
            Self::LastStick(remainder) => Some(leave(*remainder, pile, rules)),
            Self::LastStickMixed => None,
            Self::First(moves) => moves.get(earlier.len()).copied(),
        };
        listed.unwrap_or_else(|| leave(0, pile, rules))
    }
}

/// Returns the legal take that leaves that remainder, or else the nearest that there is.
fn leave(remainder: i64, pile: i64, rules: &HeapRules) -> i64 {
    let wanted = (pile - remainder).rem_euclid(rules.cycle());
    if rules.allows(pile, wanted) {
        wanted
    } else if rules.allows(pile, pile) {
        pile
    } else {
        1
    }
}

impl Plan {
    /// Plays the game under a referee.
    pub fn play(&self, job: Job, script: &Script, wording: &Wording) -> Result<Record, Unrunnable> {
        let mut run = Run::begin(job.program, script, self.start)?;
        let mut referee = Referee::new(wording, job.rules);
        for turn in &run.transcript.turns {
            referee.follow(turn);
        }
        while referee.moves().len() < MAX_MOVES {
            let typed = match referee.count {
                Count::Known(pile) | Count::Diverged(pile) => {
                    self.moves.next(pile, referee.moves(), job.rules)
                }
                Count::Unseen => 1,
                Count::Over => break,
            };
            if let Moves::Paced(pauses) = self.moves
                && (1..=pauses).contains(&referee.moves().len())
            {
                job.program.wait_for_next_second();
            }
            run.play(typed)?;
            let before = referee.clone();
            referee.follow(run.last());
            // If we only guessed that the answer was complete, the rest may clear the program.
            if referee.objections() > before.objections() && run.wait_longer()? {
                referee = before;
                referee.follow(run.last());
            }
        }
        Ok(referee.finish())
    }
}

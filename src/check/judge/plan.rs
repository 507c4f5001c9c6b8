//! The games that are played against a program, and what is typed in each.

use super::Job;
use super::record::{Record, TypedMove};
use super::referee::{Count, Referee};
use crate::check::read::Wording;
use crate::check::rules::HeapRules;
use crate::check::run::Unrunnable;
use crate::check::transcript::{Run, Script};

/// The most moves that are typed in one game. No plan needs as many, unless the pile never shrinks.
const MAX_MOVES: usize = 60;

/// What to type in one game.
#[derive(Clone)]
pub struct Plan {
    /// The number of sticks to ask for, or `None` if the program chooses the pile itself.
    pub start: Option<i64>,
    pub moves: Moves,
}

/// How the person plays.
#[derive(Clone, PartialEq, Eq)]
pub enum Moves {
    /// Leaves piles with this remainder when divided by K + 1. With 0 the person gets the last
    /// stick, and with any other the computer ends up facing that many, whatever it does.
    Leave(i64),
    /// Takes each number in turn while the pile is large, so that the computer meets all kinds.
    Varied,
    /// Takes 1 each time, and waits for the next second before this many of the moves.
    Paced(usize),
    /// Tries every kind of illegal move, and each after each other.
    Illegal,
    /// Leaves that remainder, and at the end tries again and again to take more than is left.
    LastStick(i64),
    /// Tries to take more than is left, with other illegal moves in between.
    LastStickMixed,
    /// Begins with these moves, and then plays for the last stick.
    First(Vec<i64>),
}

impl Moves {
    /// Chooses the next move, given the pile and the moves that were typed so far.
    fn next(&self, pile: i64, earlier: &[TypedMove], rules: &HeapRules) -> i64 {
        let most = rules.largest_take();
        let too_many = most + 1;
        let tries_at_pile = earlier.iter().filter(|tried| tried.pile == pile).count();
        let listed = match self {
            Self::Leave(remainder) => Some(leave(*remainder, pile, rules)),
            // Each number is taken twice, and then the next.
            Self::Varied if pile > 2 * rules.cycle() => Some(1 + earlier.len() as i64 / 2 % most),
            Self::Varied | Self::Paced(_) => Some(1),
            // Some programs test for the kinds one after the other. The 1 leads to a second turn.
            Self::Illegal => {
                let big = too_many;
                let all = pile.max(too_many);
                let moves = [big, 0, -1, all, 0, big, -2, big, all, big, 0, 0, 1, big, 0, -1];
                moves.get(earlier.len()).copied()
            }
            Self::LastStick(_) if pile < most => {
                [pile + 1, pile + 1, most, most].get(tries_at_pile).copied()
            }
            Self::LastStickMixed if pile < most => {
                [pile + 1, pile + 1, 0, most, too_many, most].get(tries_at_pile).copied()
            }
            Self::LastStick(_) | Self::LastStickMixed if pile == most => Some(1),
            Self::LastStick(remainder) => Some(leave(*remainder, pile, rules)),
            Self::LastStickMixed => None,
            Self::First(moves) => moves.get(earlier.len()).copied(),
        };
        // Where the plan has nothing more to try, the person plays for the last stick.
        listed.unwrap_or_else(|| leave(0, pile, rules))
    }
}

/// Returns the legal take that leaves that remainder. If there is none, it returns the whole pile
/// if that may be taken, and otherwise 1.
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
    /// Plays the game under a referee, and returns the referee's record.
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
                // Any pile allows 1, and the answer may show the pile.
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

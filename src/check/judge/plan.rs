//! The games that are played against a program, and what is typed in each.

use super::record::Record;
use super::referee::Referee;
use crate::check::read::Wording;
use crate::check::run::{Program, Stop, Unrunnable};
use crate::check::transcript::{Run, Typed};

/// No plan needs as many, unless the pile never shrinks.
const MAX_MOVES: usize = 60;

#[derive(Clone)]
pub struct Plan {
    /// None for a program that chooses the pile itself.
    pub start: Option<i64>,
    pub moves: Moves,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Moves {
    /// Leaves piles with this remainder from 3. From 0 the person wins, and from 1 or 2 the
    /// computer ends up with that many sticks, whatever it does.
    Leave(i64),
    /// Moves at random while the pile is large, and then leaves 2.
    Long,
    Illegal,
    LastStick,
    Exactly(Vec<i64>),
}

impl Moves {
    fn next(&self, pile: i64, earlier: &[(i64, i64)]) -> Option<i64> {
        let leave = |remainder: i64| match (pile - remainder).rem_euclid(3) {
            0 if pile == 2 => 2,
            sticks => sticks.clamp(1, pile),
        };
        match self {
            Self::Leave(remainder) => Some(leave(*remainder)),
            Self::Long if pile > 11 => Some(rand::random_range(1..=2)),
            Self::Long => Some(leave(2)),
            // Each kind follows each other, since some programs test for them one after the other.
            // The 1 leads on to a second turn.
            Self::Illegal => {
                let moves = [3, 0, -1, pile, 0, 3, -2, 3, pile, 3, 0, 0, 1, 3, 0, -1];
                Some(moves.get(earlier.len()).copied().unwrap_or(leave(0)))
            }
            Self::LastStick if pile == 1 => {
                let tries = earlier.iter().filter(|&&(pile, _)| pile == 1).count();
                [2, 2, 2, 2, 0, 2, 3, 2, 1].get(tries).copied()
            }
            Self::LastStick => Some(if pile == 2 { 1 } else { leave(0) }),
            Self::Exactly(moves) => moves.get(earlier.len()).copied(),
        }
    }
}

impl Plan {
    pub fn play(&self, program: &Program, wording: &Wording) -> Result<Record, Unrunnable> {
        let (mut run, mut referee) = (Run::new(program)?, Referee::new(wording));
        referee.follow(run.last());
        let mut start = self.start.map(Typed::Start);
        while run.last().stop == Stop::Waiting
            && referee.record.moves.len() < MAX_MOVES
            && let Some(typed) = start
                .take()
                .or_else(|| self.moves.next(referee.pile?, &referee.record.moves).map(Typed::Move))
        {
            run.play(typed)?;
            let before = referee.clone();
            referee.follow(run.last());
            // If we only guessed that the answer was complete, the rest may clear the program.
            let Record { faults, doubt, .. } = &referee.record;
            if (faults.len() > before.record.faults.len() || doubt.is_some())
                && run.wait_longer()?
            {
                referee = before;
                referee.follow(run.last());
            }
        }
        Ok(referee.record)
    }
}

//! Compares what one game seemed to show with all the other games against the same program.

use std::mem::discriminant;

use super::doubt::Doubt;
use super::fault::Fault;
use super::record::{Ending, Finding, Proviso, Record};
use crate::check::read::Player;
use crate::check::verdict::Check;

/// What becomes of a finding.
pub enum Weight {
    Proves(Fault),
    Leaves(Doubt),
}

/// Decides whether a finding of that game stands.
pub fn weigh(finding: &Finding, game: &Record, all: &[Record]) -> Weight {
    let fault = finding.fault.clone();
    if rests_on_unreliable_move(finding, game, all) {
        return Weight::Leaves(Doubt::Diverged);
    }
    let (stands, otherwise) = match &finding.proviso {
        Proviso::None => return Weight::Proves(fault),
        // Another fault explains it, and the refusal itself looked right.
        Proviso::NotWithoutRefusal(later) if matches!(fault, Fault::AfterRefusal(..)) => {
            (!happens_without_refusal(later, all), Doubt::CutShort)
        }
        Proviso::NotWithoutRefusal(later) => {
            (!happens_without_refusal(later, all), Doubt::Unconfirmed(fault.check()))
        }
        Proviso::UsualEnding(lines) => {
            let is_usual = |line| endings(all).any(|(_, ending)| ending.new_lines.contains(line));
            (lines.iter().all(is_usual), Doubt::Correction)
        }
        Proviso::KnownRefusal(lines) => {
            let is_refusal = |line| all.iter().any(|record| record.refusal_lines.contains(line));
            (lines.iter().all(is_refusal), Doubt::Unconfirmed(Check::LegalMoves))
        }
        Proviso::NeverPlayed(take) => {
            let is_played = all.iter().any(|record| record.played.contains(take));
            (!is_played, Doubt::Unconfirmed(Check::LegalMoves))
        }
        Proviso::ReadInContrast => (is_wrong_by_contrast(game, all), Doubt::Winner),
        Proviso::NotPlayedAsTyped => return Weight::Proves(as_wrong_first_pile(fault, all)),
        Proviso::LastMoveIsShown => return Weight::Proves(as_hidden_move(fault, all)),
    };
    if stands { Weight::Proves(fault) } else { Weight::Leaves(otherwise) }
}

/// Lists the endings of the games with legal moves alone.
pub fn endings(all: &[Record]) -> impl Iterator<Item = (&Record, &Ending)> {
    let records = all.iter().filter(|record| !record.has_illegal_move);
    records.filter_map(|record| Some((record, record.ending.as_ref()?)))
}

fn happens_without_refusal(later: &Fault, all: &[Record]) -> bool {
    let records = all.iter().filter(|record| !record.has_illegal_move);
    let mut faults = records.flat_map(|record| &record.findings).map(|finding| &finding.fault);
    // A program that miscounts can seem to do anything.
    faults.any(|fault| {
        discriminant(fault) == discriminant(later) || fault.check() == Check::Arithmetic
    })
}

/// Whether the finding needs a move that only the program's words show, although those words and
/// its piles disagree elsewhere.
fn rests_on_unreliable_move(finding: &Finding, game: &Record, all: &[Record]) -> bool {
    let mut doubts = all.iter().flat_map(|record| &record.doubts);
    matches!(finding.fault.check(), Check::ComputerMoves | Check::Ends)
        && !matches!(finding.fault, Fault::Breaks(..))
        && game.unchecked_turns.contains(&finding.turns)
        && doubts.any(|&(doubt, _)| doubt == Doubt::Diverged)
}

/// If the games end as they would from the start that was typed, only the pile that is shown is
/// wrong.
fn as_wrong_first_pile(fault: Fault, all: &[Record]) -> Fault {
    let is_played_as_typed = all.iter().any(|record| {
        let mut findings = record.findings.iter();
        record.has_stopped
            && findings.any(|it| matches!(it.proviso, Proviso::NotPlayedAsTyped))
            && record.doubts.iter().any(|&(doubt, _)| doubt == Doubt::Diverged)
    });
    match fault {
        Fault::WrongStart { typed, shown } if is_played_as_typed => {
            Fault::WrongFirstPile { typed, shown }
        }
        _ => fault,
    }
}

/// A result is surely wrong if the other player's win gets the same words, or seems wrong too.
fn is_wrong_by_contrast(game: &Record, all: &[Record]) -> bool {
    let Some(own) = &game.ending else { return false };
    endings(all).any(|(record, other)| {
        let is_wrong_too =
            record.findings.iter().any(|it| matches!(it.fault, Fault::WrongWinner(_)));
        other.last_taker != own.last_taker
            && (other.result_lines == own.result_lines || is_wrong_too)
    })
}

/// If the program never shows the move with which the computer empties the pile, then an early end
/// in the computer's turn is just such a move, and too large.
fn as_hidden_move(fault: Fault, all: &[Record]) -> Fault {
    let mut hidden = endings(all)
        .filter(|(_, ending)| ending.last_taker == Player::Computer)
        .map(|(_, ending)| ending.is_move_hidden);
    let has_computer = all.iter().flat_map(|record| &record.replies).any(|it| it.taken < it.pile);
    match fault {
        Fault::EndsEarly { pile }
            if has_computer && hidden.next() == Some(true) && hidden.all(|it| it) =>
        {
            Fault::IllegalTake { taken: pile, pile }
        }
        _ => fault,
    }
}

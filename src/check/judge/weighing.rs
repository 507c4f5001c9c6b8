//! Compares what one game seemed to show with all the other games against the same program.
//!
//! One game often cannot tell a fault from a misreading. An unknown line after a legal move may be
//! a refusal, or only a remark. The referee then attaches a [`Proviso`] to the finding, which is
//! decided here, where all the games are known. In this example, the line counts as a refusal only
//! if the program refuses illegal moves with it too.
//!
//! A finding whose proviso is met proves its fault, and any other leaves a doubt. Two of the
//! provisos only decide which of two faults is proven. Whatever its proviso, a finding leaves a
//! doubt if it needs a move that no pile bore out, and the program's readings have diverged in some
//! game.

use std::mem::discriminant;

use super::doubt::Doubt;
use super::fault::Fault;
use super::record::{Ending, Finding, Proviso, Record};
use crate::check::read::Player;
use crate::check::verdict::Check;

/// What becomes of a finding.
pub enum Weight {
    /// The finding stands, and proves this fault.
    Proves(Fault),
    /// The finding does not stand, and leaves this doubt.
    Leaves(Doubt),
}

/// Decides whether a finding of `game` stands, given `all` the games, which include that one.
pub fn weigh(finding: &Finding, game: &Record, all: &[Record]) -> Weight {
    let fault = finding.fault.clone();
    if rests_on_unreliable_move(finding, game, all) {
        return Weight::Leaves(Doubt::Diverged);
    }
    let (stands, otherwise) = match &finding.proviso {
        Proviso::None => return Weight::Proves(fault),
        // The refusal itself looked right. If another fault explains what came after it, the game
        // was only cut short.
        Proviso::NotWithoutRefusal(later) if matches!(fault, Fault::AfterRefusal(..)) => {
            (!happens_without_refusal(later, all), Doubt::CutShort)
        }
        Proviso::NotWithoutRefusal(later) => {
            (!happens_without_refusal(later, all), Doubt::Unconfirmed(fault.check()))
        }
        Proviso::UsualEnding(lines) => {
            (lines.iter().all(|shape| is_in_usual_ending(shape, all)), Doubt::Correction)
        }
        Proviso::KnownRefusal(lines) => {
            let are_refusals = lines.iter().all(|shape| is_known_refusal(shape, all));
            (are_refusals, Doubt::Unconfirmed(Check::LegalMoves))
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

/// Whether a line of that shape comes at the end of some game of legal moves.
fn is_in_usual_ending(shape: &String, all: &[Record]) -> bool {
    endings(all).any(|(_, ending)| ending.new_lines.contains(shape))
}

/// Whether the program has refused an illegal move with a line of that shape.
fn is_known_refusal(shape: &String, all: &[Record]) -> bool {
    all.iter().any(|record| record.refusal_lines.contains(shape))
}

/// Whether a game of legal moves alone has a fault of the same kind, or one of arithmetic.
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
    matches!(finding.fault.check(), Check::ComputerMoves | Check::Ends)
        && !matches!(finding.fault, Fault::Breaks(..))
        && game.unchecked_turns.contains(&finding.turns)
        && all.iter().any(Record::has_diverged)
}

/// Turns a wrong start into a wrong first pile, if some game ended as it would from the start that
/// was typed. Only the pile that is shown is then wrong.
fn as_wrong_first_pile(fault: Fault, all: &[Record]) -> Fault {
    let is_played_as_typed = all.iter().any(|record| {
        let mut findings = record.findings.iter();
        record.has_stopped
            && findings.any(|finding| matches!(finding.proviso, Proviso::NotPlayedAsTyped))
            && record.has_diverged()
    });
    match fault {
        Fault::WrongStart { typed, shown } if is_played_as_typed => {
            Fault::WrongFirstPile { typed, shown }
        }
        _ => fault,
    }
}

/// Whether the game's result is surely wrong, because the other player's win gets the same words or
/// seems wrong too.
fn is_wrong_by_contrast(game: &Record, all: &[Record]) -> bool {
    let Some(ending) = &game.ending else { return false };
    endings(all).any(|(record, other)| {
        let is_wrong_too =
            record.findings.iter().any(|finding| matches!(finding.fault, Fault::WrongWinner(_)));
        other.last_taker != ending.last_taker
            && (other.result_lines == ending.result_lines || is_wrong_too)
    })
}

/// Turns an early end into an illegal move, if the program never shows the move with which the
/// computer empties the pile. An early end in the computer's turn is then just such a move, and too
/// large.
fn as_hidden_move(fault: Fault, all: &[Record]) -> Fault {
    let mut replies = all.iter().flat_map(|record| &record.replies);
    let has_computer = replies.any(|reply| reply.taken < reply.pile);
    match fault {
        Fault::EndsEarly { pile } if has_computer && always_hides_last_move(all) => {
            Fault::IllegalTake { taken: pile, pile }
        }
        _ => fault,
    }
}

/// Whether the computer has taken the last stick in some game, and never with a move that showed.
fn always_hides_last_move(all: &[Record]) -> bool {
    let mut by_computer = endings(all)
        .map(|(_, ending)| ending)
        .filter(|ending| ending.last_taker == Player::Computer)
        .peekable();
    by_computer.peek().is_some() && by_computer.all(|ending| ending.is_move_hidden)
}

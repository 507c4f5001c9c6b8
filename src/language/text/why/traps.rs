//! Says briefly why a position is won or lost, in the lessons' words.

use super::heaps::Heaps;
use crate::game::number::bundles;
use crate::game::{Convention, Mistake, Move, Position, Rules, Takes};
use crate::language::text::phrase::{Client, all_of, heaps};
use crate::message::{Subject, TaughtTerms};

/// Explains the subject, using only the terms that the student has been taught.
pub fn explain(subject: &Subject, terms: TaughtTerms, client: Client) -> String {
    let words = Wording { terms, client };
    match subject {
        Subject::Verdict(position) => words.verdict(position),
        Subject::LosingMove(mistake) => words.losing_move(mistake),
        Subject::WrongMove(mistake) => words.mistake(mistake),
        Subject::LosingSide(start) => words.losing_side(start),
    }
}

/// Says for the page what was wrong with a move, whoever made it.
pub fn mistake(mistake: &Mistake) -> String {
    Wording { terms: TaughtTerms::Bundles, client: Client::Page }.mistake(mistake)
}

/// How to word an explanation: with which terms, and for which client.
struct Wording {
    terms: TaughtTerms,
    client: Client,
}

/// Which of the lessons' rules decides a position.
enum Rule {
    /// The position is one heap, and each pair of moves can be made to take this many.
    Remainder(u64, Convention),
    /// The last stick loses, and at most one heap has more than one.
    MisereEnding,
    /// Two heaps are a trap if they are equal.
    TwoHeaps,
    /// The heaps are a trap if every bundle has a partner.
    Bundles,
    /// The heaps have these nimbers, which are not their sizes.
    Nimbers(Vec<u64>),
    /// The student has been taught no rule that applies.
    Other,
}

impl Wording {
    /// Gives a winning move, or else says that the position is a trap, with an example of why.
    fn verdict(&self, position: &Position) -> String {
        if let Some(play) = position.winning_moves().next() {
            return format!(
                "From {} you can {}.",
                heaps(position),
                self.winning_move(position, play)
            );
        }
        let verdict = format!("{} is {}.", heaps(position), self.trap(position));
        match self.answer_to_first_move(position) {
            Some(example) => format!("{verdict} {example}"),
            None => verdict,
        }
    }

    /// Shows how the other side wins after the first legal move. Returns `None` if there is no such
    /// move, or no winning answer to it.
    fn answer_to_first_move(&self, position: &Position) -> Option<String> {
        let play = position.moves().next()?;
        let next = position.after(play);
        let reply = next.winning_moves().next()?;

        // The verdict has given the rule already, so the example only says "a trap".
        let briefly = Self { terms: TaughtTerms::Traps, client: self.client };
        let answer = briefly.winning_move(&next, reply);
        let play = self.client.name_move(position, play);
        Some(format!("If you {play}, the other side can {answer}."))
    }

    /// Says in which round a game was lost, and what was wrong with the move.
    fn losing_move(&self, mistake: &Mistake) -> String {
        let Mistake { round, position, played, .. } = mistake;
        let at = heaps(position);
        let did = self.client.past_move(position, *played);
        format!("It was lost in round {round}: at {at} you {did}. {}", self.mistake(mistake))
    }

    /// Says what a wrong move left, unless it ended the game, and then gives the way to win.
    fn mistake(&self, Mistake { position, played, better, .. }: &Mistake) -> String {
        let cure = format!("The way to win was to {}.", self.winning_move(position, *better));
        let Some(play) = *played else { return cure };
        let left = position.after(play);
        if left.is_over() {
            return cure;
        }
        match left.called() {
            Some(called) => format!("That stopped on {called}, which is no trap. {cure}"),
            None => format!("That left {}, which is {}. {cure}", heaps(&left), self.no_trap(&left)),
        }
    }

    /// Explains why the side that the student chose at this start could not win.
    fn losing_side(&self, start: &Position) -> String {
        let at = heaps(start);
        match start.winning_moves().next() {
            Some(play) => format!(
                "It was lost when you chose to go second. The start, {at}, is {}. The way to win \
                 was to go first and {}.",
                self.no_trap(start),
                self.winning_move(start, play),
            ),
            None => format!(
                "It was lost when you chose to go first. The start, {at}, is {}. The way to win \
                 was to let the computer start.",
                self.trap(start),
            ),
        }
    }

    /// Describes a winning move and the trap that it sets, in words that follow "you can".
    fn winning_move(&self, position: &Position, play: Move) -> String {
        let named = self.client.name_move(position, play);
        let left = position.after(play);
        if left.is_over() {
            format!("{named} and win at once")
        } else if left.called().is_some() {
            format!("{named}, which stops on a trap")
        } else {
            format!("{named} and leave {}, {}", heaps(&left), self.trap(&left))
        }
    }

    /// Calls a position that is lost for its mover "a trap", with the reason if it has been taught.
    fn trap(&self, position: &Position) -> String {
        let cause = match self.rule(position) {
            Rule::Remainder(pair, Convention::Normal) => format!("a multiple of {pair}"),
            Rule::Remainder(pair, _) => format!("1 more than a multiple of {pair}"),
            Rule::MisereEnding => "whoever moves is stuck with the last one".into(),
            Rule::TwoHeaps => format!("two equal {}s", position.variant().words.heap),
            Rule::Bundles => "every bundle has a partner".into(),
            Rule::Nimbers(nimbers) => match nimbers.as_slice() {
                [_] => "its nimber is 0".into(),
                [nimber, _] => format!("both nimbers are {nimber}"),
                _ => format!("the bundles of the nimbers {} pair up", all_of(nimbers)),
            },
            Rule::Other => return "a trap".into(),
        };
        format!("a trap ({cause})")
    }

    /// Calls a position that is won for its mover "no trap", with the reason if it has been taught.
    fn no_trap(&self, position: &Position) -> String {
        let cause = match self.rule(position) {
            Rule::Remainder(pair, Convention::Normal) => format!("not a multiple of {pair}"),
            Rule::MisereEnding => "here the last one loses".into(),
            Rule::TwoHeaps => format!("the {}s are not equal", position.variant().words.heap),
            Rule::Bundles => {
                let biggest = bundles(position.xor()).next().unwrap_or_default();
                format!("a bundle of {biggest} has no partner")
            }
            Rule::Nimbers(nimbers) => match nimbers.as_slice() {
                [nimber] => format!("its nimber is {nimber}, not 0"),
                [_, _] => format!("the nimbers {} are not equal", all_of(nimbers)),
                _ => format!("the bundles of the nimbers {} do not pair up", all_of(nimbers)),
            },
            Rule::Remainder(..) | Rule::Other => return "no trap".into(),
        };
        format!("no trap ({cause})")
    }

    /// Returns the rule that decides the position, of those that the terms allow.
    fn rule(&self, position: &Position) -> Rule {
        if self.terms == TaughtTerms::Traps {
            return Rule::Other;
        }
        let Rules::TakeAway { takes, convention } = position.rules() else {
            return self.nimbers(position);
        };
        let in_play = position.heaps().iter().filter(|&&heap| heap > 0).count();
        match (takes, in_play) {
            (Takes::UpTo(most), 1) => Rule::Remainder(most + 1, *convention),
            _ if position.is_misere_ending() => Rule::MisereEnding,
            (Takes::Any, 2) => Rule::TwoHeaps,
            (Takes::Any, 3..) if self.terms == TaughtTerms::Bundles => Rule::Bundles,
            (Takes::Any, _) => Rule::Other,
            _ => self.nimbers(position),
        }
    }

    /// Returns the rule of nimbers, if the terms allow nimbers and the position is a sum of heaps
    /// in which the last move wins. Otherwise it returns [`Rule::Other`].
    fn nimbers(&self, position: &Position) -> Rule {
        let Some(heaps) = Heaps::from_position(position) else { return Rule::Other };
        if self.terms != TaughtTerms::Rule || heaps.is_misere() || heaps.in_play.is_empty() {
            return Rule::Other;
        }
        Rule::Nimbers(heaps.values(None))
    }
}

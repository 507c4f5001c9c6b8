//! Why a position is won or lost, in the lessons' words.

use super::heaps::Heaps;
use crate::game::number::bundles;
use crate::game::{Convention, Mistake, Move, Position, Rules, Takes};
use crate::language::text::phrase::{Client, all_of, heaps};
use crate::message::{Subject, Terms};

pub fn explain(subject: &Subject, terms: Terms, client: Client) -> String {
    let words = Wording(terms, client);
    match subject {
        Subject::Verdict(position) => words.verdict(position),
        Subject::LosingMove(mistake) => words.losing_move(mistake),
        Subject::WrongMove(mistake) => words.mistake(mistake),
        Subject::LosingSide(start) => words.losing_side(start),
    }
}

/// What was wrong with a move, whoever made it.
pub fn mistake(mistake: &Mistake) -> String {
    Wording(Terms::Bundles, Client::Page).mistake(mistake)
}

struct Wording(Terms, Client);

/// Which of the lessons' rules decides a position.
enum Rule {
    /// One heap, and each pair of moves can be made to take this many.
    Remainder(u64, Convention),
    /// The last stick loses, and at most one heap has more than one.
    MisereEnding,
    TwoHeaps,
    Bundles,
    /// The heaps have these nimbers, which are not their sizes.
    Nimbers(Vec<u64>),
    Other,
}

impl Wording {
    fn verdict(&self, position: &Position) -> String {
        if let Some(play) = position.winning_moves().next() {
            return format!("From {} you can {}.", heaps(position), self.leaving(position, play));
        }
        let example = position.moves().next().and_then(|play| {
            let next = position.after(play);
            let answer = Self(Terms::Traps, self.1).leaving(&next, next.winning_moves().next()?);
            Some(format!(" If you {}, the other side can {answer}.", self.1.name(position, play)))
        });
        format!("{} is {}.{}", heaps(position), self.trap(position), example.unwrap_or_default())
    }

    fn losing_move(&self, mistake: &Mistake) -> String {
        let Mistake { round, position, played, .. } = mistake;
        let (at, did) = (heaps(position), self.1.did(position, *played));
        format!("It was lost in round {round}: at {at} you {did}. {}", self.mistake(mistake))
    }

    fn mistake(&self, Mistake { position, played, better, .. }: &Mistake) -> String {
        let left = played.map(|play| position.after(play)).filter(|left| !left.is_over());
        let left = left.map(|left| match left.called() {
            Some(called) => format!("That stopped on {called}, which is no trap. "),
            None => format!("That left {}, which is {}. ", heaps(&left), self.no_trap(&left)),
        });
        let way = self.leaving(position, *better);
        format!("{}The way to win was to {way}.", left.unwrap_or_default())
    }

    fn losing_side(&self, start: &Position) -> String {
        let (chosen, what, way) = match start.winning_moves().next() {
            Some(play) => (
                "second",
                self.no_trap(start),
                format!("go first and {}", self.leaving(start, play)),
            ),
            None => ("first", self.trap(start), "let the computer start".into()),
        };
        format!(
            "It was lost when you chose to go {chosen}. The start, {}, is {what}. The way to win \
             was to {way}.",
            heaps(start)
        )
    }

    /// A winning move, and the trap that it sets.
    fn leaving(&self, position: &Position, play: Move) -> String {
        let (typed, left) = (self.1.name(position, play), position.after(play));
        match left.is_over() {
            true => format!("{typed} and win at once"),
            false if left.called().is_some() => format!("{typed}, which stops on a trap"),
            false => format!("{typed} and leave {}, {}", heaps(&left), self.trap(&left)),
        }
    }

    /// What to call a position that is lost for its mover.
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

    /// What to call one that is won.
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

    fn rule(&self, position: &Position) -> Rule {
        if self.0 == Terms::Traps {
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
            (Takes::Any, 3..) if self.0 == Terms::Bundles => Rule::Bundles,
            (Takes::Any, _) => Rule::Other,
            _ => self.nimbers(position),
        }
    }

    /// Returns the rule of nimbers, if the position is a sum of heaps in which the last move wins.
    fn nimbers(&self, position: &Position) -> Rule {
        let Some(heaps) = Heaps::of(position) else { return Rule::Other };
        if self.0 != Terms::Rule || heaps.is_misere() || heaps.each.is_empty() {
            return Rule::Other;
        }
        Rule::Nimbers(heaps.values(None))
    }
}

//! Hints and reviews.

use super::layout::{HEIGHT, fitting, wrap};
use super::phrase::{called, called_first, did, typed};
use crate::game::{Convention, Mistake, Numbers, Position, Review, Rules, Side, Takes};

pub fn hint(position: &Position, step: u8) -> String {
    match (step, position.winning_moves().next()) {
        (0, Some(_)) => "You can force a win from here. Type hint again for the idea.".into(),
        (0, None) => {
            "You lose from here, unless the other side slips. Type hint again for the idea.".into()
        }
        (1, _) => format!("{} Type hint again for the move.", idea(position)),
        (_, Some(play)) => format!("A winning move: {}", typed(position, play)),
        (_, None) => {
            "No move wins against perfect play. Make a small one, and wait for a slip.".into()
        }
    }
}

pub fn moves(position: &Position) -> String {
    let winning: Vec<String> = position.winning_moves().map(|play| typed(position, play)).collect();
    match winning.as_slice() {
        [] => "Every move loses against perfect play.".into(),
        _ if position.moves().nth(winning.len()).is_none() => "Every move wins.".into(),
        _ => format!("Winning: {}.\nEvery other move loses.", winning.join(", ")),
    }
}

fn idea(position: &Position) -> String {
    let is_misere = position.rules().convention() == Convention::Misere;
    let filled = position.heaps().iter().filter(|&&heap| heap > 0).count();
    let even_columns = "in binary, and try to leave an even number of 1s in every column.";
    let sum = match (position.rules(), filled) {
        (Rules::Xor, _) => {
            return "Whoever faces an even count of numbers always has a safe one to erase. Only a \
                 number that equals the XOR is unsafe."
                .into();
        }
        (Rules::Fibonacci { times }, _) => {
            let terms = if *times == 2 { "Fibonacci numbers" } else { "the starts that lose" };
            return format!(
                "Split the heap into {terms}, biggest first, and look at the smallest part."
            );
        }
        (Rules::TakeAway { takes: Takes::Any, .. }, 1) => {
            let goal = if is_misere { "exactly 1" } else { "nothing" };
            return format!("With one heap and no limit, try to leave {goal}.");
        }
        (Rules::TakeAway { takes: Takes::UpTo(most), .. }, 1) => {
            let goal = if is_misere { "one more than a multiple" } else { "a multiple" };
            return format!(
                "Any move can be answered to make {0} in all. Try to leave {goal} of {0}.",
                most + 1
            );
        }
        (Rules::TakeAway { .. }, 1) => {
            return "Work up from the smallest heaps. A size is won if some move leaves a size that \
                 is lost.".into();
        }
        (Rules::TakeAway { takes: Takes::Any, .. }, 2) => {
            "Try to leave two equal heaps, and then copy each move.".into()
        }
        (Rules::TakeAway { takes: Takes::Any, .. }, _) => format!("Write the heaps {even_columns}"),
        (Rules::TakeAway { takes: Takes::UpTo(most), .. }, _) => {
            format!("Divide each heap by {}. Write the remainders {even_columns}", most + 1)
        }
        (Rules::TakeAway { .. }, _) => {
            format!("Find each heap's nimber (why shows how). Write them {even_columns}")
        }
        (Rules::Primes { .. }, _) => {
            format!("Divide each prime's exponent by 3. Write the remainders {even_columns}")
        }
    };
    let exception = " But when only 1s and 0s would be left, leave an odd number of 1s.";
    format!("{sum}{}", if is_misere { exception } else { "" })
}

pub fn review(review: &Review, reader: Option<Side>) -> String {
    let favourite = &review.players[review.favourite];
    let own_first =
        review.listed.iter().find(|mistake| Some(Side::in_round(mistake.round)) == reader);
    let mut lines = match own_first {
        Some(mistake) => format!("You first gave the win away in round {}.\n", mistake.round),
        None => String::new(),
    };
    lines += &if reader == Some(!review.favourite) {
        "The start could not be won against perfect play.".into()
    } else {
        format!(
            "{} could force a win from the start.",
            called_first(favourite, review.favourite, reader)
        )
    };
    let mut unlisted = review.count;
    for told in review.listed.iter().map(|mistake| tell(mistake, review, reader)) {
        if lines.lines().count() + told.lines().count() >= HEIGHT {
            break;
        }
        lines = format!("{lines}\n{told}");
        unlisted -= 1;
    }
    match unlisted {
        _ if review.count == 0 => format!("{lines}\nNobody gave a win away."),
        0 => lines,
        _ => format!("{lines}\nLater rounds gave it away too: {unlisted} more."),
    }
}

fn tell(
    Mistake { round, position, played, better }: &Mistake,
    review: &Review,
    reader: Option<Side>,
) -> String {
    let side = Side::in_round(*round);
    let who = called(&review.players[side], side, reader);
    let did = did(position, *played);
    let slip = format!("In round {round}, at {}, {who} {did}.", Numbers::spaces(position.heaps()));
    let cure = format!("The winning move: {}", typed(position, *better));
    fitting(format!("{slip} {cure}"), || format!("{}\n  {cure}", wrap(&slip)))
}

//! Reads a yes or a no in other words. Every word must be known, and they must all agree.

use super::vocabulary::COURTESY;
use super::words::{self, WordList};
use crate::message::Question;

/// What a word or a phrase adds to an answer.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sense {
    Yes,
    No,
    /// Means yes, unless other words say more, as in `ok, you go first`.
    Okay,
    /// A polite no, or else no answer at all: `I'm good`. It counts only beside a plain no.
    Content,
    /// States what the question asks about, as `first` or `again` does.
    For,
    /// States the opposite of what the question asks about, as `second` or `enough` does.
    Against,
    /// Stands for what the question asks about, as in `I do`.
    Do,
    /// Turns a statement into its opposite.
    Not,
    /// Names the player, where the question is who goes first.
    Me,
    /// Names the other side, where the question is who goes first.
    Opponent,
    /// Makes the line a question of the player's own.
    Asks,
    /// Changes nothing.
    Filler,
}

use Sense::*;

/// The words that count in an answer to any question.
const ANY_QUESTION: WordList<Sense> = &[
    (
        Yes,
        "y, yes, ye, yea, yeah, yeh, yep, yup, ya, yah, aye, sure, sure thing, for sure, true, \
         affirmative, why not, you bet, indeed, yes way, uh huh",
    ),
    (No, "n, no, nope, nah, naw, nay, false, negative, no way, no chance"),
    (
        Okay,
        "ok, okay, okey, k, alright, all right, fine, of course, definitely, certainly, \
         absolutely, gladly, sounds good",
    ),
    (
        Content,
        "im good, im fine, im ok, im okay, im alright, im all right, i am fine, i am ok, i am okay",
    ),
    (Do, "do, do it, can, will, would, want, wanna, like, love, think so, guess so"),
    (Not, "not, dont, cant, cannot, wont, wouldnt, never, isnt"),
    (Filler, COURTESY),
    (
        Filler,
        "i, im, ill, id, am, is, we, lets, let, to, a, the, for, now, then, really, rather, \
              think, this time, but, ?",
    ),
];

/// The words that answer whether to play again or to go on.
const GO_ON: WordList<Sense> = &[
    (
        For,
        "again, more, 1 more, once more, another, another 1, another go, rematch, replay, \
           restart, new, new 1, same, play, try, go, go on, go ahead, continue, keep going, keep playing, \
           carry on, next, ready, bring it on",
    ),
    (Against, "enough, done, finished, later, maybe later, no more, thats all, thats it"),
    (Filler, "game, round, time, today, thats, once, had, ive, anymore"),
];

const GO_ON_WITH_LESSON: WordList<Sense> = &[(Against, "stop")];

const GO_FIRST: WordList<Sense> = &[
    (For, "first, 1st, start, starts, begin, begins"),
    (Against, "second, 2nd, last, start second, pass"),
    (Me, "i, me, ill, id, im, myself, my turn"),
    (Opponent, "you, after you, your turn, computer, opponent, other side, let it, let them"),
    (Filler, "go, goes, going, move, moves, play, plays, be, prefer, choose"),
    (Asks, "?"),
];

const CAN_YOU_WIN: WordList<Sense> = &[
    (For, "win, winning, won, winnable, possible, no trap"),
    (Against, "lose, losing, lost, trap, trapped, impossible, no win, computer wins"),
    (Filler, "it, its, this, thats, here, force, position"),
    (Asks, "?, can i, do i, will i, am i, is it, is this"),
];

/// Reads the words as a yes (`true`) or a no to the question. Returns `None` if they are not
/// clearly one or the other.
pub fn read(words: &[String], question: &Question) -> Option<bool> {
    let lists: &[WordList<Sense>] = match question {
        Question::Again | Question::AnotherPuzzle => &[ANY_QUESTION, GO_ON],
        Question::GoOn => &[ANY_QUESTION, GO_ON, GO_ON_WITH_LESSON],
        Question::GoFirst => &[ANY_QUESTION, GO_FIRST],
        Question::CanYouWin => &[ANY_QUESTION, CAN_YOU_WIN],
        _ => &[ANY_QUESTION],
    };
    // Each question that asks for a yes or a no has a list of its own, and no other does.
    let is_yes_or_no_question = lists.len() > 1;
    let senses = words::look_up(words, lists, drawn_out)?;
    if is_muddled(&senses) {
        return None;
    }

    let stated = stated_answer(&senses);
    // `can I` is a question of the player's own. Where nothing was asked, `I can't` is no answer.
    if stated.is_some() && (senses.contains(&Asks) || !is_yes_or_no_question) {
        return None;
    }

    let says_yes = senses.contains(&Yes) || stated == Some(true);
    let says_no = senses.contains(&No) || stated == Some(false);
    match (says_yes, says_no) {
        (true, true) => None,
        (false, true) => Some(false),
        // `yeah I'm good` and `ok I'm fine` may be polite refusals.
        _ if senses.contains(&Content) => None,
        (true, false) => Some(true),
        (false, false) => senses.contains(&Okay).then_some(true),
    }
}

/// Returns whether the words have a double negative, or name both of two opposites.
fn is_muddled(senses: &[Sense]) -> bool {
    let negatives = senses.iter().filter(|&&sense| sense == Not).count();
    negatives > 1
        || (senses.contains(&For) && senses.contains(&Against))
        || (senses.contains(&Me) && senses.contains(&Opponent))
}

/// Returns the answer that a statement such as `you go second` gives, or `None` if the words make
/// no statement.
fn stated_answer(senses: &[Sense]) -> Option<bool> {
    // `me` by itself says who goes first. The `I` of `I think` does not.
    let is_statement = senses == [Me]
        || senses.iter().any(|sense| matches!(sense, For | Against | Do | Not | Opponent));
    if !is_statement {
        return None;
    }
    // Each of these turns the answer round: `second` is a no, and `you go second` is a yes again.
    let mut is_yes = true;
    for reversal in [Against, Opponent, Not] {
        if senses.contains(&reversal) {
            is_yes = !is_yes;
        }
    }
    Some(is_yes)
}

/// Reads a yes or a no with repeated letters, such as `yesss`, `nooo` or `yy`.
fn drawn_out(word: &str) -> Option<Sense> {
    let mut letters = word.as_bytes().to_vec();
    letters.dedup();
    match letters.as_slice() {
        b"y" | b"yes" => Some(Yes),
        b"n" | b"no" => Some(No),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Checks three lists of lines: those that mean yes, those that mean no, and those that mean
    /// neither. A `|` separates the lines of a list.
    fn check(question: &Question, lines: [&str; 3]) {
        for (lines, meaning) in lines.into_iter().zip([Some(true), Some(false), None]) {
            for line in lines.split(" | ") {
                assert_eq!(read(&words::split(line), question), meaning, "{line}");
            }
        }
    }

    #[test]
    fn a_statement_of_who_goes_first_is_an_answer() {
        let me = "first | me | me first | I'll go first | I start | yes I do | ok | you go second \
                  | let me start | I'd like to go 1st | not you";
        let you = "second | you | you first | ok, you start | after you | I'll go second | not me \
                   | the computer goes first | let it start | no, second | I'd rather not";
        let neither = "yes second | first or second | who goes first | do I go first? | go ahead \
                       | I don't mind | you let me start | it starts | 1 | 2 | not sure | I go after";
        check(&Question::GoFirst, [me, you, neither]);
    }

    #[test]
    fn a_statement_of_who_wins_is_an_answer() {
        let won = "I can | yes I can | I can force a win | I think so | it's not a trap | winning \
                   | I can't lose | definitely | true | no trap";
        let lost = "I can't | no I cannot | I don't think so | it's a trap | I lose | impossible \
                    | I can not win | definitely not | the computer wins";
        let neither = "maybe | not sure | I don't know | no idea | can I | can I win? | you win \
                       | yes it's a trap | no doubt | is it a trap | I think | take 2";
        check(&Question::CanYouWin, [won, lost, neither]);
    }

    #[test]
    fn a_lesson_goes_on_or_stops_in_other_words() {
        let lines = ["go on | continue | next | keep going", "stop | later | enough", "not yet"];
        check(&Question::GoOn, lines);
    }

    #[test]
    fn a_polite_refusal_starts_no_new_game() {
        let neither = "ok im good | I'm good | I'm fine | im ok | yeah I'm alright | ok, I am fine";
        check(&Question::Again, ["ok | fine", "no im good | nah I'm fine thanks", neither]);
    }

    #[test]
    fn only_a_plain_answer_counts_where_nothing_was_asked() {
        check(&Question::Next, ["yes please", "no thanks", "I can't | not | again | done"]);
    }
}

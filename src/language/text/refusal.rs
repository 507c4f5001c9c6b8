//! One line that names what was wrong.

use super::layout::fitting;
use super::phrase::{either, example, letter, of_things, plain, takes_within, up_to};
use super::question::with_advice;
use super::{account, help, parse_error};
use crate::game::{Illegal, Level, MAX_STICKS, Move, Position, Rules, SetupError, Takes};
use crate::lobby::LobbyError;
use crate::message::{Question, Refusal, Wait};

pub fn explain(refusal: &Refusal) -> String {
    let fixed = match refusal {
        Refusal::Unreadable(error, question) => return parse_error::explain(error, question),
        Refusal::Untimely(Question::Wait(Wait::Move(_))) => "It is not your turn.",
        Refusal::Untimely(Question::Wait(_)) => "No game is on yet.",
        Refusal::Untimely(question) => {
            return with_advice("That does not answer the question.", question);
        }
        Refusal::Illegal(illegal, position) => return illegal_move(*illegal, position),
        Refusal::Usage(word) => return help::usage(word),
        Refusal::Setup(error @ SetupError::UnknownGame) => {
            return format!("{error} Type games for the list.");
        }
        Refusal::Setup(error) => return error.to_string(),
        Refusal::Sticks { least } => {
            return format!("Start with {least} to {},000 sticks.", MAX_STICKS / 1000);
        }
        Refusal::NoSuchLevel => {
            return format!("The level can be {}.", either(Level::ALL.map(Level::name)));
        }
        Refusal::NoSuchTopic => "There is no such command. Type help alone for the list.",
        Refusal::NoHelpNow => "There is no help during an exam, or a game between classmates.",
        Refusal::NoHelpInArena => "The coach is off while you are in the arena.",
        Refusal::WrongKey => "That is not the teacher's key.",
        Refusal::NotTeacher => "Only a teacher can do that.",
        Refusal::ArenaLength => "After for, give a time of up to a day, such as 20s or 10m.",
        Refusal::NoGoingBack => "You cannot take a move back in an exam, or against a classmate.",
        Refusal::NoSuchVersion => "The only version of the bot protocol is 1. Send: bot 1",
        Refusal::LessonsAreForPeople => "Lessons are for people. A program can sit an exam.",
        Refusal::Offline => {
            "That needs a server. Start one with nimlab serve, and connect with nc."
        }
        Refusal::Lobby(error) => lobby(*error),
        Refusal::NotAtTable => "You are not at a table. To give up a game, type resign.",
        Refusal::StrayCode => {
            "That looks like a login code. Type login, a space, and then the code."
        }
        Refusal::WrongCode => "That code is not on the roster. Check it, and try again.",
        Refusal::LoggedIn(login) => {
            return format!(
                "{} is already logged in here. If that is not you, type logout.",
                plain(login)
            );
        }
        Refusal::NotLoggedIn => "Nobody is logged in here.",
        Refusal::UnsavedMarks => "Some marks are not saved. Type logout again to give them up.",
        Refusal::NoSuchLesson { count: 1 } => "There is only lesson 1.",
        Refusal::NoSuchLesson { count } => return format!("The lessons go from 1 to {count}."),
        Refusal::NoRoster => "This server has no roster, so there is nothing to log in to.",
        Refusal::OffRoster => "Not saved: you are no longer on the roster. Tell a TA.",
        Refusal::CannotLogIn(fault) => {
            return format!("Not logged in: {}. Try again, or tell a TA.", account::cause(*fault));
        }
        Refusal::Watching => "You are only watching. Type leave to stop.",
        Refusal::NoGame => "No game is on just now.",
        Refusal::NothingToUndo => "You have made no move to take back.",
        Refusal::NothingToReview => "There is no finished game to review. During a game, try why.",
        Refusal::NothingToRetry => "You have not given a win away, so there is nothing to retry.",
    };
    fixed.into()
}

fn lobby(error: LobbyError) -> &'static str {
    match error {
        LobbyError::BadName => "A name is one word of 1 to 20 letters (A to Z), digits, - or _.",
        LobbyError::ReservedName => "That name is reserved. Please choose another.",
        LobbyError::NameBarred => "A teacher has barred that name. Please choose another.",
        LobbyError::NameInArena => {
            "That name has another score in the arena. Log in, or choose another name."
        }
        LobbyError::IsTeacher => "That is a teacher. Type class for the students.",
        LobbyError::ArenaRunning => "An arena is on already. Type arena stop to end it.",
        LobbyError::NoArena => "No arena is on.",
        LobbyError::NoWinnableStart => {
            "That game has no start like it that the first mover can win."
        }
        LobbyError::NameTaken => "Somebody online has that name. Please choose another.",
        LobbyError::NotOnline => "Nobody online has that name. Type who for the tables.",
        LobbyError::HasNoTable => "That player has no table. Type who for the tables.",
        LobbyError::NoOpenTable => "No table is open to you. Type host to open one.",
        LobbyError::SeatTaken => "Both seats at that table are taken, but you can watch.",
        LobbyError::SeatKept => "That seat is kept for somebody else. Type who to see the name.",
        LobbyError::OwnTable => "That would be your own table, and it needs somebody else.",
        LobbyError::InGame => "You are in a game with a classmate. Finish it or resign first.",
    }
}

fn illegal_move(illegal: Illegal, position: &Position) -> String {
    let heap = position.variant().words.heap;
    match (illegal, position.heaps().len()) {
        (Illegal::WrongKind, _) => {
            format!("That is a move of another game. Try {}.", example(position))
        }
        (Illegal::WhichHeap, _) => format!("Say which {heap} too, like {}.", example(position)),
        (Illegal::NoSuchHeap, ..=1) => {
            format!("There is only one {heap}, so just type the number.")
        }
        (Illegal::NoSuchHeap, count) => {
            format!("There is no such {heap}: they go from A to {}.", letter(count - 1))
        }
        (Illegal::Amount(play), _) => wrong_amount(play, position),
    }
}

fn wrong_amount(Move { heap, amount }: Move, position: &Position) -> String {
    let (words, size) = (&position.variant().words, position.heaps()[heap]);
    let verb = words.verb;
    let choices = match position.rules() {
        Rules::Xor => return format!("There is no {amount} on the board."),
        Rules::Primes { .. } if !size.is_multiple_of(amount) => {
            return format!("{amount} does not divide {size}.");
        }
        Rules::Primes { .. } => {
            return format!("{amount} is not a prime or the square of a prime.");
        }
        Rules::Fibonacci { .. } => up_to(position.max().unwrap_or(0)),
        Rules::TakeAway { takes, .. } if size < takes.smallest() => {
            return format!(
                "There is nothing to {verb} in {} {}: it has {size}.",
                words.heap,
                letter(heap)
            );
        }
        Rules::TakeAway { takes: Takes::List(_), .. } if amount > size => {
            return format!("You cannot {verb} {amount} from {size}.");
        }
        Rules::TakeAway { takes, .. } => takes_within(takes, size),
    };
    let from =
        if position.is_lettered() { format!(" from {}", letter(heap)) } else { String::new() };
    let line = format!("You can {verb} {}{from}, not {amount}.", of_things(choices, position));
    fitting(line, || format!("You cannot {verb} {amount}{from}. Type rules to see how many."))
}

//! The words for a refusal, which are one line that names what was wrong.

use super::layout::{fit_or_else, fits};
use super::phrase::{
    Client, example, letter, of_things, one_of, takes_within, time_to_wait, unaccented, up_to,
};
use super::question::with_advice;
use super::{account, help, parse_error};
use crate::course::BadList;
use crate::game::{Illegal, Level, MAX_STICKS, Move, Numbers, Position, Rules, SetupError, Takes};
use crate::language::spans::{Spans, advice, advice_with, command, either, in_terminal, spans};
use crate::lobby::{LobbyError, MAX_SHOWN};
use crate::message::{NextTry, Question, Refusal, Wait};

/// Says why the session does not do what was asked.
pub fn explain(refusal: &Refusal, client: Client) -> Spans {
    match refusal {
        Refusal::Unreadable(error, question) => parse_error::explain(error, question),
        Refusal::Untimely(Question::Wait(Wait::Move(_))) => "It is not your turn.".into(),
        Refusal::Untimely(Question::Wait(_)) => "No game is on yet.".into(),
        Refusal::Untimely(question) => {
            with_advice("That does not answer the question.", question).into()
        }
        Refusal::Illegal(illegal, position) => illegal_move(*illegal, position),
        Refusal::Usage(word) => help::usage(word),
        Refusal::Setup(error @ SetupError::UnknownGame) => {
            spans![format!("{error} "), advice("games"), " for the list."]
        }
        Refusal::Setup(error) => error.to_string().into(),
        Refusal::Sticks { least } => {
            format!("Start with {least} to {},000 sticks.", MAX_STICKS / 1000).into()
        }
        Refusal::NoSuchLevel => {
            format!("The level can be {}.", one_of(Level::ALL.map(Level::name))).into()
        }
        Refusal::NoSuchTopic => {
            spans!["There is no such command. ", advice_with("help", "all"), " for the list."]
        }
        Refusal::NoHelpNow => {
            "There is no help during an exam, or a game between classmates.".into()
        }
        Refusal::NoHelpWithRule => {
            "There is no hint here. Just try: a wrong answer costs nothing.".into()
        }
        Refusal::CoachOff => "Your teacher has turned the coach off for now.".into(),
        Refusal::BadList(BadList::Uneven) => "Give every heap of each trap, in order.".into(),
        Refusal::BadList(BadList::NotAsked(heaps)) => fit_or_else(
            format!("{} is not one of those asked about.", Numbers::spaces(heaps)),
            || "Those numbers are larger than any asked about.".into(),
        )
        .into(),
        Refusal::StrayKey => {
            "That holds the teacher's key, so it is not kept. Write it without.".into()
        }
        Refusal::OnlyForPeople => "That is for people. A program can play, or sit an exam.".into(),
        Refusal::NoHelpInArena => "The coach is off while you are in the arena.".into(),
        Refusal::WrongKey(next) => {
            format!("That is not the teacher's key.{}", next_try(*next)).into()
        }
        Refusal::NoWrongAnswer => "Nobody has got that step wrong.".into(),
        Refusal::NotTeacher => "Only a teacher can do that.".into(),
        Refusal::ArenaLength => "After for, give a time of up to a day, such as 20s or 10m.".into(),
        Refusal::NoGoingBack => {
            "You cannot take a move back in an exam, or against a classmate.".into()
        }
        Refusal::NoSuchVersion => "The only version of the bot protocol is 1. Send: bot 1".into(),
        Refusal::LessonsAreForPeople => "Lessons are for people. A program can sit an exam.".into(),
        Refusal::Offline => {
            "That needs a server. Start one with nimlab serve, and connect with nc.".into()
        }
        Refusal::Lobby(error) => lobby(error, client),
        Refusal::NoRematchWhileAway => {
            spans!["Your opponent is away. Wait until they are back, or ", closing_advice("leave")]
        }
        Refusal::NotAtTable => {
            spans!["You are not at a table. To give up a game, ", closing_advice("resign")]
        }
        Refusal::StrayCode => spans![
            "That looks like a login code. ",
            advice("login"),
            either(", a space, and then the code.", ", and enter it there."),
        ],
        Refusal::WrongCode(next) => {
            format!("That code is not on the roster.{}", next_try(*next)).into()
        }
        Refusal::UsedLink => {
            "That link works once. For a new one, press Enter in nimlab's own window.".into()
        }
        Refusal::StaffInFrame => {
            "Staff cannot log in inside another page. Open nimlab in its own tab.".into()
        }
        Refusal::TooManyTries(wait) => {
            format!("That was too many wrong tries.{}", next_try(NextTry::After(*wait))).into()
        }
        Refusal::LoggedIn(login) => spans![
            unaccented(login),
            " is already logged in here. If that is not you, ",
            closing_advice("logout"),
        ],
        Refusal::NotTheirCode(login) => spans![
            format!("This session is still {}'s, and that code is not for it. ", unaccented(login)),
            advice("logout"),
            " first.",
        ],
        Refusal::NotLoggedIn => "Nobody is logged in here.".into(),
        Refusal::UnsavedMarks { are_lost } => spans![
            "Some marks are not saved. ",
            advice("logout"),
            if *are_lost { " again to give them up." } else { " again to leave all the same." },
        ],
        Refusal::NoSuchLesson { count: 1 } => "There is only lesson 1.".into(),
        Refusal::NoSuchLesson { count } => format!("The lessons go from 1 to {count}.").into(),
        Refusal::NoRoster => "This server has no roster, so there is nothing to log in to.".into(),
        Refusal::DatabaseGone => "Not saved: the database is missing. Tell a TA.".into(),
        Refusal::CannotLogIn(fault) => {
            format!("Not logged in: {}. Try again, or tell a TA.", account::storage_fault(*fault))
                .into()
        }
        Refusal::Watching => spans!["You are only watching. ", advice("leave"), " to stop."],
        Refusal::NoGame => "No game is on just now.".into(),
        Refusal::NothingToUndo => "You have made no move to take back.".into(),
        Refusal::NothingToReview => {
            "There is no finished game to review. During a game, try why.".into()
        }
        Refusal::NoMistakeThere => "You gave no win away in that round.".into(),
        Refusal::NothingToRetry => {
            "You have not given a win away, so there is nothing to retry.".into()
        }
    }
}

/// Returns the end of a sentence that advises a command, such as "type leave."
fn closing_advice(word: &'static str) -> Spans {
    spans![either("type ", "press "), command(word), "."]
}

/// Says when a code or a key may be tried again. The sentence begins with a space, and is left out
/// if there is no next try.
fn next_try(next: NextTry) -> String {
    match next {
        NextTry::Left(1) => " Check it: you have 1 try left.".into(),
        NextTry::Left(tries) => format!(" Check it: you have {tries} tries left."),
        NextTry::After(wait) => {
            format!(" Keep this open, and try again in {}.", time_to_wait(wait))
        }
        NextTry::Never => String::new(),
    }
}

/// Says why the lobby has refused something.
fn lobby(error: &LobbyError, client: Client) -> Spans {
    use LobbyError::*;
    match error {
        BadName => "A name is one word of 1 to 20 letters, digits, - or _.".into(),
        ReservedName => "That name is reserved. Please choose another.".into(),
        NameBarred => "A teacher has barred that name. Please choose another.".into(),
        NameInArena => {
            "That name has another score in the arena. Log in, or choose another name.".into()
        }
        IsTeacher => spans!["That is a teacher. ", advice("class"), " for the students."],
        ArenaRunning => {
            spans!["An arena is on already.", in_terminal(" Type arena stop to end it.")]
        }
        NoArena => "No arena is on.".into(),
        NoWinnableStart => "That game has no start like it that the first mover can win.".into(),
        NameTaken => "Somebody online has that name. Please choose another.".into(),
        NotOnline => spans!["Nobody online has that name. ", advice("who"), " for the tables."],
        NoSuchPerson => {
            spans!["Nobody online has that name or login. ", advice("class"), " for the list."]
        }
        NoSuchName => "Nobody has that name, online or in the standings.".into(),
        Gone => "Nobody online has that name or login any more. They have gone.".into(),
        HostAway(host) => {
            spans![
                "That host is away. ",
                advice_with("join", client.spell(host)),
                " again in a moment."
            ]
        }
        NameAndLogin => "That is one player's name and another's login. Bar the name first.".into(),
        NobodyAway => "You can claim a win only in a game whose opponent is away.".into(),
        TooEarlyToClaim(wait) => {
            format!("They may be back. You can claim the win in {}.", time_to_wait(*wait)).into()
        }
        HasNoTable => spans!["That player has no table. ", advice("who"), " for the tables."],
        NoOpenTable => spans!["No table is open to you. ", advice("host"), " to open one."],
        SeatTaken => "Both seats at that table are taken, but you can watch.".into(),
        SeatKept => {
            spans!["That seat is kept for somebody else. ", advice("who"), " to see the name."]
        }
        NoSuchAnswer => "No answer has that number. It may have been written anew.".into(),
        TooManyShown => format!("The projector has room for {MAX_SHOWN} answers.").into(),
        OwnTable => "That would be your own table, and it needs somebody else.".into(),
        InGame => "You are in a game with a classmate. Finish it or resign first.".into(),
    }
}

/// Says why a move is not legal in this position.
fn illegal_move(illegal: Illegal, position: &Position) -> Spans {
    let heap = position.variant().words.heap;
    match (illegal, position.heaps().len()) {
        (Illegal::WrongKind, _) => {
            format!("That is a move of another game. Try {}.", example(position)).into()
        }
        (Illegal::WhichHeap, _) => {
            format!("Say which {heap} too, like {}.", example(position)).into()
        }
        (Illegal::NoSuchHeap, ..=1) => {
            format!("There is only one {heap}, so just type the number.").into()
        }
        (Illegal::NoSuchHeap, count) => {
            format!("There is no such {heap}: they go from A to {}.", letter(count - 1)).into()
        }
        (Illegal::Amount(play), _) => wrong_amount(play, position),
    }
}

/// Says what is wrong with a move's amount. Its heap must be on the board.
fn wrong_amount(Move { heap, amount }: Move, position: &Position) -> Spans {
    let words = &position.variant().words;
    let verb = words.verb;
    let size = position.heaps()[heap];
    let choices = match position.rules() {
        Rules::Xor => return format!("There is no {amount} on the board.").into(),
        Rules::Primes { .. } if !size.is_multiple_of(amount) => {
            return format!("{amount} does not divide {size}.").into();
        }
        Rules::Primes { .. } => {
            return format!("{amount} is not a prime or the square of a prime.").into();
        }
        Rules::Fibonacci { .. } => up_to(position.fibonacci_limit().unwrap_or(0)),
        Rules::TakeAway { takes, .. } if size < takes.smallest() => {
            return format!(
                "There is nothing to {verb} in {} {}: it has {size}.",
                words.heap,
                letter(heap)
            )
            .into();
        }
        Rules::TakeAway { takes: Takes::List(_), .. } if amount > size => {
            return format!("You cannot {verb} {amount} from {size}.").into();
        }
        Rules::TakeAway { takes, .. } => takes_within(takes, size),
    };

    let from =
        if position.is_lettered() { format!(" from {}", letter(heap)) } else { String::new() };
    let line = format!("You can {verb} {}{from}, not {amount}.", of_things(choices, position));
    if fits(&line) {
        return line.into();
    }
    spans![format!("You cannot {verb} {amount}{from}. "), advice("rules"), " to see how many."]
}

//! A wish in place of a command. One that only shows something is granted, and any other is told
//! which command to type.

use super::command::{exact, near_miss};
use super::vocabulary::{COURTESY, PARTS};
use super::words::{self, WordList, holds};
use crate::game::Variant;
use crate::language::commands::CommandSpec;
use crate::language::terms::Term;
use crate::message::{Command, ParseError};

/// Phrases that give a wish away wherever they stand. The first row that fits wins.
const CUES: WordList<&str> = &[
    (
        "host",
        "friend, friends, classmate, classmates, partner, neighbor, neighbour, multiplayer, pvp, \
         invite, 2 player, 2 players, another player, other players, person, human, \
         with someone, with somebody, against someone, against somebody",
    ),
    ("review", "did i lose, i lost, went wrong, go wrong, do wrong, my mistakes"),
    ("resign", "give up, giveup, giving up, give in, surrender, forfeit, concede, i lose, gg"),
    (
        "hint",
        "stuck, clue, tip, tips, hints, advice, suggest, suggestion, should i take, best move, \
         should i do, good move, help me win, dont know, idk, dunno, no idea, not sure, \
         am i winning, who is winning, whos winning, can i win",
    ),
    (
        "lesson",
        "teach, learn, tutorial, lessons, training, strategy, trick, \
         how to win, how do i win, how can i win, how do you win",
    ),
    (
        "rules",
        "how to play, how do i play, how do you play, how do we play, how do i move, \
         how does this work, how does it work, how does this game, how does the game, \
         how it works, instructions, rule, what do i do, what is this, whats this, what is nim, \
         whats nim, dont understand, dont get it, im lost, confused, the goal",
    ),
    ("practice", "practise, puzzle, puzzles"),
    ("games", "other games, what games, which games, list of games, different game, change game"),
    ("login", "log in, log on, sign in, signin"),
    ("logout", "log out, log off, sign out, signout"),
    ("name", "call me, rename, nickname, username"),
    ("who", "online, who is here, whos here, who is playing, tables"),
    ("level", "harder, easier, difficulty, too hard, too easy, too difficult"),
    (
        "play second",
        "go second, you first, you go first, you start, computer first, computer start",
    ),
    ("play", "restart, start over, start again, new game, play again, another game"),
];

/// The same for words that are common, and so count only if no command is named.
const WEAK_CUES: WordList<&str> = &[
    ("undo", "back, takeback, oops, whoops, mistake, revert, rewind, didnt mean, ctrl z"),
    ("marks", "score, scores, grade, grades, mark, points, progress"),
    ("help", "commands, command, menu, options, what can i, what now, ? ?"),
    (
        "quit",
        "bye, goodbye, byebye, cya, see you, see ya, good night, stop, end, cancel, abort, close, \
         disconnect, done, enough, esc, escape, im out, let me out, get me out, have to go, gotta go",
    ),
    ("play", "again, replay, rematch, redo, reset, new, start, begin"),
    ("rules", "explain"),
];

/// These commands change nothing, and give no move away.
const HARMLESS: [&str; 6] = ["help", "rules", "games", "review", "marks", "who"];
/// These would stop a lesson's game from counting, so they must be asked for by name.
const COACHING: [&str; 3] = ["hint", "why", "moves"];

/// Words that only ask for the command among them: `can you show me the rules`.
const ASKING: &str = "i, me, my, you, can, could, may, would, id, like, need, want, have, get, \
                      give, gimme, show, tell, see, list, explain, what, are, is, a, an, the, \
                      some, another, of, for, to, this, that, game, again, now, all, ?";

pub fn read(words: &[String]) -> Option<Command> {
    let cued = |cues: WordList<&'static str>| {
        let &(word, _) = cues.iter().find(|(_, phrases)| holds(phrases, words))?;
        if HARMLESS.contains(&word) { exact(word) } else { Some(named(word)) }
    };
    let opening = command(words.first()?);
    // A line that is no sentence is an unknown command, and its arguments say nothing of the wish.
    let is_sentence = is_known(&words[0]) || holds("i, im, you, the", words);
    cued(CUES)
        .or_else(|| term(words).filter(|_| opening.is_none_or(|word| word == "help")))
        .or_else(|| game(words))
        .or_else(|| by_name(words).filter(|_| is_sentence))
        .or_else(|| cued(WEAK_CUES).filter(|_| is_sentence && opening.is_none()))
}

/// The command that the first word is a slip for. A known word in a sentence is no slip.
pub fn misspelt(words: &[String]) -> Option<ParseError> {
    let (first, rest) = words.split_first()?;
    let near_miss = near_miss(first)?;
    let is_slip = match near_miss {
        // There is no way back from `bot`, and many words are one letter away from it.
        ParseError::NearMiss("bot", _) if rest != ["1"] => false,
        ParseError::NearMiss(_, None) => rest.is_empty() || !is_known(first),
        _ => true,
    };
    is_slip.then_some(near_miss)
}

/// Whether the word is part of any command, wish or move.
fn is_known(word: &str) -> bool {
    let cues = CUES.iter().chain(WEAK_CUES).map(|row| row.1);
    let mut lists = cues.chain(PARTS.iter().map(|row| row.1)).chain([ASKING]);
    command(word).is_some() || lists.any(|list| list.split([' ', ',']).any(|known| known == word))
}

fn named(word: &'static str) -> Command {
    Command::Unreadable(ParseError::Wish(word))
}

/// A question mark ends a sentence here, though alone it stands for `help`.
fn command(word: &str) -> Option<&'static str> {
    CommandSpec::named(word).filter(|_| word != "?").map(|spec| spec.word)
}

/// `what is a nim sum`
fn term(words: &[String]) -> Option<Command> {
    let mut runs = words.windows(2).chain(words.windows(1));
    let term = runs.find_map(|run| Term::named(&run.concat()))?;
    Some(Command::HelpOn(term.word))
}

/// `I want to play nim`. A line that starts `play nim` has a refusal of its own.
fn game(words: &[String]) -> Option<Command> {
    let at = words.iter().position(|word| word == "play")?;
    let (gap, variant) = words[at..]
        .iter()
        .enumerate()
        .find_map(|(gap, word)| Some((gap, Variant::named(word)?)))?;
    let near_miss = ParseError::NearMiss("play", Some(variant.name));
    ((at, gap) != (0, 1)).then_some(Command::Unreadable(near_miss))
}

/// A command's own word in a sentence. Of several, the last: `help me undo`.
fn by_name(words: &[String]) -> Option<Command> {
    let (at, word) = words.iter().enumerate().rev().find_map(|(at, w)| Some((at, command(w)?)))?;
    let only_asks =
        |words| words::look_up(words, &[&[((), ASKING), ((), COURTESY)]], |_| None).is_some();
    let only_shows = HARMLESS.contains(&word) || COACHING.contains(&word);
    if only_shows && only_asks(&words[..at]) && only_asks(&words[at + 1..]) {
        return exact(word);
    }
    // A line that starts with the command has a refusal of its own, which gives the form.
    (at > 0).then(|| named(word))
}

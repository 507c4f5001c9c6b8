//! Reads a wish that was typed in place of a command, such as `I give up`. A wish that only shows
//! something is granted. For any other, the player is told which command to type.

use super::command::{exact, near_miss};
use super::vocabulary::{COURTESY, PARTS};
use super::words::{self, WordList, has_phrase};
use crate::game::Variant;
use crate::language::commands::CommandSpec;
use crate::language::terms::Term;
use crate::message::{Command, ParseError};

/// The phrases that show a wish for each command, wherever they stand in a line. The first row that
/// fits wins.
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

/// Cues that are common words, and so count only if the line does not start with a command.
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

/// The commands that change nothing, and give no move away.
const HARMLESS: [&str; 6] = ["help", "rules", "games", "review", "marks", "who"];
/// The commands that would stop a lesson's game from counting, and so must be asked for by name.
const COACHING: [&str; 3] = ["hint", "why", "moves"];

/// Words that only ask for the command among them: `can you show me the rules`.
const ASKING: &str = "i, me, my, you, can, could, may, would, id, like, need, want, have, get, \
                      give, gimme, show, tell, see, list, explain, what, are, is, a, an, the, \
                      some, another, of, for, to, this, that, game, again, now, all, ?";

/// Reads the words as a wish. Returns the command that grants it, or a refusal that names the
/// command to type, or `None` if the words show no wish.
pub fn read(words: &[String]) -> Option<Command> {
    let first = words.first()?;
    let opening_command = command_word(first);

    if let Some(command) = by_cue(CUES, words) {
        return Some(command);
    }
    // After any other command, a term such as `misere` is an argument and asks for nothing.
    let may_ask_about_term = matches!(opening_command, None | Some("help"));
    if may_ask_about_term && let Some(command) = help_on_term(words) {
        return Some(command);
    }
    if let Some(command) = suggest_game(words) {
        return Some(command);
    }

    // A line that is no sentence is an unknown command, and its arguments say nothing of the wish.
    let is_sentence = is_known(first) || has_phrase("i, im, you, the", words);
    if !is_sentence {
        return None;
    }
    if let Some(command) = by_name(words) {
        return Some(command);
    }
    if opening_command.is_none() { by_cue(WEAK_CUES, words) } else { None }
}

/// Finds the first command that has one of its cues among the words. A harmless command is
/// returned to be obeyed, and any other is only suggested.
fn by_cue(cues: WordList<&'static str>, words: &[String]) -> Option<Command> {
    let &(command, _) = cues.iter().find(|(_, phrases)| has_phrase(phrases, words))?;
    if HARMLESS.contains(&command) { exact(command) } else { Some(suggest(command)) }
}

/// Suggests the command that the first word is a slip for. A known word in a sentence is no slip.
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

/// Returns whether the word is part of any command, wish or move.
fn is_known(word: &str) -> bool {
    command_word(word).is_some()
        || CUES.iter().chain(WEAK_CUES).any(|(_, phrases)| has_word(phrases, word))
        || PARTS.iter().any(|(_, phrases)| has_word(phrases, word))
        || has_word(ASKING, word)
}

/// Returns whether any of the phrases has this word in it.
fn has_word(phrases: &str, word: &str) -> bool {
    phrases.split([' ', ',']).any(|known| known == word)
}

/// Returns the refusal that tells the player to type this command.
fn suggest(command: &'static str) -> Command {
    Command::Unreadable(ParseError::Wish(command))
}

/// Returns the table's word for the command that this word names. A question mark names none here,
/// because it ends a sentence, though alone it stands for `help`.
fn command_word(word: &str) -> Option<&'static str> {
    if word == "?" {
        return None;
    }
    CommandSpec::named(word).map(|spec| spec.word)
}

/// Asks for help on one of the coach's terms, if the words have one, as `what is a nim sum` does.
fn help_on_term(words: &[String]) -> Option<Command> {
    let mut runs = words.windows(2).chain(words.windows(1));
    let term = runs.find_map(|run| Term::named(&run.concat()))?;
    Some(Command::HelpOn(term.word))
}

/// Suggests `play nim` for a line such as `I want to play nim`.
fn suggest_game(words: &[String]) -> Option<Command> {
    let play_at = words.iter().position(|word| word == "play")?;
    for (at, word) in words.iter().enumerate().skip(play_at) {
        let Some(game) = Variant::named(word) else { continue };
        // A line that starts `play nim` has a refusal of its own.
        if play_at == 0 && at == 1 {
            return None;
        }
        return Some(Command::Unreadable(ParseError::NearMiss("play", Some(game.name))));
    }
    None
}

/// Finds a command's own word in a sentence. Of several, as in `help me undo`, the last counts.
/// `show me the rules` is obeyed, as it only asks to see something. For `help me undo`, the player
/// is told to type `undo`.
fn by_name(words: &[String]) -> Option<Command> {
    let at = words.iter().rposition(|word| command_word(word).is_some())?;
    let command = command_word(&words[at])?;
    let only_shows = HARMLESS.contains(&command) || COACHING.contains(&command);
    if only_shows && only_asks(&words[..at]) && only_asks(&words[at + 1..]) {
        return exact(command);
    }
    // A line that starts with the command has a refusal of its own, which gives the form.
    if at == 0 { None } else { Some(suggest(command)) }
}

/// Returns whether the words are nothing but [`ASKING`] and courtesy.
fn only_asks(words: &[String]) -> bool {
    const PHRASES: WordList<()> = &[((), ASKING), ((), COURTESY)];
    words::look_up(words, &[PHRASES], |_| None).is_some()
}

//! One program's wording, with which its lines are read.

use std::collections::{HashMap, HashSet};

use super::names::{is_name, player};
use super::question::prompt_shape;
use super::reading::{Claim, Fact, Line, Player, Reading, SeparatePile};
use super::sentence::{Mention, Sentences, TAKES};
use super::tokens::{is_in, is_one_letter_repeated, number, shape, tokens, without_colours};

/// Words that tell neither a move nor a winner, as in "Game over".
const PLAIN: &str = "game over the end ended ends is has finished done thanks thank for playing \
    goodbye bye no more stick sticks left remain remains there are , . :";
/// How a stack trace begins. It quotes the program's code, which says nothing about the game.
const STACK_TRACES: [&str; 2] = ["Traceback (most", "Exception in thread"];

/// What a number means, as its values in the first games have shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// The number of sticks in the pile.
    Pile,
    /// A move of that player, although we do not know the verb.
    Move(Player),
    /// A number that only grows, such as the round, or what somebody has taken so far.
    Tally,
    /// A pile in a line that comes only now and then, such as a warning. It is not needed.
    Remark,
    /// A number that looks like a pile but is not this game's, such as one in a hint.
    Unplaced,
}

/// What the first turns of a few games have taught about a program. `learn.rs` fills it in.
#[derive(Default)]
pub struct Wording {
    /// The role of the number in each context.
    pub(super) roles: HashMap<String, Role>,
    /// The numbers in rules and prompts, such as "type 1 to take one", with their contexts.
    pub(super) constants: HashSet<(String, i64)>,
    /// The program's own words for the players, such as "HAL".
    pub(super) names: HashMap<String, Player>,
    /// The shapes of the usual lines, which are those that it printed in the first games.
    pub(super) shapes: HashSet<String>,
    /// The tokens in the usual lines.
    pub(super) words: HashSet<String>,
    /// The shapes of the lines before the first move, which tell the rules or ask a question.
    pub(super) rule_shapes: HashSet<String>,
    /// The shapes of the prompts that come before a game.
    pub start_prompts: HashSet<String>,
    /// The shapes of the prompts that ask for a move.
    pub move_prompts: HashSet<String>,
    /// The most lines in one turn.
    pub longest_turn: usize,
    /// Whether the program shows a pile after moves.
    pub shows_piles: bool,
    /// Whether the last pile in a turn is the one after the computer's move.
    pub shows_current_pile: bool,
    /// Whether the computer's move could be read in every turn.
    pub shows_computer_takes: bool,
    /// Whether the program prints a number that may be a pile or a move, and that we cannot place.
    pub has_unread_numbers: bool,
}

impl Wording {
    /// Reads what the program printed in one turn, as far as any stack trace.
    pub fn read(&self, text: &str) -> Reading {
        let trace = STACK_TRACES.iter().filter_map(|start| text.find(start)).min();
        let text = without_colours(&text[..trace.unwrap_or(text.len())]);
        let mut lines = Vec::new();
        let mut you = Player::Person;
        let mut is_after_result = false;
        for text in text.lines().filter(|line| !line.trim().is_empty()) {
            let mut line = self.read_line(text, &mut you);
            // The numbers in a summary after the result are not moves.
            if is_after_result && line.is_new {
                line.facts.retain(|fact| matches!(fact, Fact::Wins(_)));
            }
            is_after_result |= line.has_result();
            lines.push(line);
        }
        Reading { lines, prompt: prompt_shape(&text) }
    }

    /// Reads one line. `you` is whom the program speaks to, which a new line can change.
    fn read_line(&self, text: &str, you: &mut Player) -> Line {
        let words = tokens(text);
        let shape = shape(&words).join(" ");
        let is_new = !self.shapes.contains(&shape);
        let sentences = Sentences::new(&words);

        let mut facts = Vec::new();
        let mut separate_pile = None;
        for mention in mentions(text) {
            if self.is_pile(&mention) && !mention.is_at_start && !mention.shares_clause {
                separate_pile =
                    Some(SeparatePile { index: facts.len(), says_left: mention.is_left });
            }
            facts.extend(self.fact(&mention));
        }

        let is_rule = self.rule_shapes.contains(&shape);
        let claim = if is_rule { None } else { self.strongest_claim(&sentences) };
        // A line that also came early in a game does not end one, whatever it says.
        if is_new {
            if let Some(addressee) = sentences.addressee().and_then(|word| self.player(word)) {
                *you = addressee;
            }
            facts.extend(self.ending_facts(&sentences, *you));
        }

        let is_unread = is_new && self.may_say_more(&words, &facts);
        let names = words.iter().filter_map(|word| self.player(word)).collect();
        Line {
            text: text.trim().into(),
            words,
            shape,
            facts,
            separate_pile,
            claim,
            names,
            is_new,
            is_unread,
        }
    }

    /// Whether a new line has words that its facts and the program's usual words do not account
    /// for.
    fn may_say_more(&self, words: &[String], facts: &[Fact]) -> bool {
        let takes_last = facts.iter().any(|fact| matches!(fact, Fact::TakesLast(_)));
        let is_all_accounted_for = words.iter().all(|word| {
            is_in(word, PLAIN)
                || number(word).is_some()
                || !facts.is_empty() && self.words.contains(word)
                || takes_last && helps_tell_last_move(word)
        });
        !is_all_accounted_for
    }

    /// Returns the line's strongest claim that a known player has won or lost.
    fn strongest_claim(&self, sentences: &Sentences) -> Option<Claim> {
        sentences
            .outcomes()
            .filter(|outcome| self.player(&outcome.subject).is_some())
            .map(|outcome| outcome.claim)
            .max()
    }

    /// Reads who takes the last stick, and who wins.
    fn ending_facts(&self, sentences: &Sentences, you: Player) -> Vec<Fact> {
        let mut facts = Vec::new();
        if let Some(taker) = sentences.last_taker().and_then(|word| self.player_or_you(&word, you))
        {
            facts.push(Fact::TakesLast(taker));
        }
        for outcome in sentences.outcomes() {
            if let Some(subject) = self.player_or_you(&outcome.subject, you) {
                facts.push(Fact::Wins(if outcome.has_won { subject } else { !subject }));
            }
        }
        facts
    }

    /// Returns the fact that a number gives, if any. How the number has behaved counts for more
    /// than the words around it.
    pub(super) fn fact(&self, mention: &Mention) -> Option<Fact> {
        if self.constants.contains(&(mention.context.clone(), mention.value)) {
            return None;
        }
        match self.roles.get(&mention.context) {
            Some(Role::Tally | Role::Remark | Role::Unplaced) => None,
            Some(Role::Pile) => Some(Fact::Pile(mention.value)),
            Some(&Role::Move(player)) => Some(Fact::Take(Some(player), mention.value)),
            None if mention.is_left => Some(Fact::Pile(mention.value)),
            None => mention.taker.as_ref().map(|word| Fact::Take(self.player(word), mention.value)),
        }
    }

    /// Returns the player whom a word means in this program.
    fn player(&self, word: &str) -> Option<Player> {
        self.names.get(word).copied().or_else(|| player(word))
    }

    /// Returns the player whom a word means in a line that speaks to `you`.
    fn player_or_you(&self, word: &str, you: Player) -> Option<Player> {
        if word == "you" { Some(you) } else { self.player(word) }
    }
}

/// Whether the word can be part of a sentence like "the computer takes the last stick".
fn helps_tell_last_move(word: &str) -> bool {
    is_in(word, TAKES) || is_in(word, "last final") || is_name(word)
}

/// Returns the first lines of a text, as many as hold at most `limit` lines and numbers together.
/// The time and memory that reading takes grow with that count. Blank lines do not count.
pub fn lines_within(text: &str, limit: usize) -> &str {
    let mut length = 0;
    let mut count = 0;
    for line in text.split_inclusive('\n') {
        if !line.trim().is_empty() {
            count += 1 + mentions(&without_colours(line)).len();
        }
        if count > limit {
            break;
        }
        length += line.len();
    }
    &text[..length]
}

/// Lists the numbers in a line. A row of one symbol counts too, as it may be a drawing of the pile.
pub(super) fn mentions(line: &str) -> Vec<Mention> {
    let mut mentions: Vec<_> = Sentences::new(&tokens(line)).mentions().collect();
    if mentions.is_empty() {
        mentions.extend(drawing(line));
    }
    mentions
}

/// Reads a line as a drawing of the pile, by counting the symbol or the repeated letter with which
/// it ends.
///
/// "Pile: | | |" and "PILE: I I I" both give 3. "You win!" is no drawing.
fn drawing(line: &str) -> Option<Mention> {
    let last_word = line.split_whitespace().next_back()?;
    let symbol = last_word.chars().next_back()?;
    // A letter counts only in the row at the end, as the label may have it too.
    let (label, row) = if is_one_letter_repeated(last_word) {
        line.split_at(line.trim_end_matches([symbol, ' ']).len())
    } else if symbol.is_alphanumeric() || ".!?:".contains(symbol) {
        return None;
    } else {
        (line, line)
    };
    Some(Mention {
        value: row.matches(symbol).count() as i64,
        context: format!("{}{symbol}", label.replace([symbol, ' '], "")),
        is_left: false,
        is_at_start: false,
        shares_clause: false,
        follows_computer: false,
        taker: None,
    })
}

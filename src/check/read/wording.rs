//! One program's wording, with which its lines are read.

use std::collections::{HashMap, HashSet};

use super::question::prompt_shape;
use super::reading::{Fact, Line, Player, Reading, SeparatePile};
use super::sentence::{Mention, Sentences, TAKES, is_name, player};
use super::tokens::{is_in, is_one_letter_repeated, number, shape, tokens, without_colours};

/// Words that tell neither a move nor a winner, as in "Game over".
const PLAIN: &str = "game over the end ended ends is has finished done thanks thank for playing \
    goodbye bye no more stick sticks left remain remains there are , . :";
/// How a stack trace begins. It quotes the program's code, which says nothing about the game.
const STACK_TRACES: [&str; 2] = ["Traceback (most", "Exception in thread"];

/// What a number means, as its values in the first games have shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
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
    /// The shapes of the lines that it has printed, and the words in those.
    pub(super) shapes: HashSet<String>,
    pub(super) words: HashSet<String>,
    /// The shapes of the lines before the first move, which tell the rules or ask a question.
    pub(super) rule_shapes: HashSet<String>,
    /// The shapes of the prompts that come before a game, and of those that ask for a move.
    pub start_prompts: HashSet<String>,
    pub move_prompts: HashSet<String>,
    /// The most lines in one turn.
    pub longest_turn: usize,
    pub shows_piles: bool,
    /// Whether the last pile in a turn is the one after the computer's move.
    pub shows_current_pile: bool,
    /// Whether the computer's move could be read in every turn.
    pub shows_computer_takes: bool,
    /// Whether it prints a number that may be a pile or a move, and that we cannot place.
    pub has_unread_numbers: bool,
}

impl Wording {
    /// Reads what the program printed in one turn.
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
        let mut claim = None;
        if !self.rule_shapes.contains(&shape) {
            let outcomes = sentences.outcomes();
            claim =
                outcomes.filter(|it| self.player(&it.subject).is_some()).map(|it| it.claim).max();
        }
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
        let is_accounted_for = |word: &String| {
            let tells_last_move = is_in(word, TAKES) || is_in(word, "last final") || is_name(word);
            is_in(word, PLAIN)
                || number(word).is_some()
                || !facts.is_empty() && self.words.contains(word)
                || takes_last && tells_last_move
        };
        !words.iter().all(is_accounted_for)
    }

    /// Reads who takes the last stick, and who wins.
    fn ending_facts(&self, sentences: &Sentences, you: Player) -> Vec<Fact> {
        let player = |word: &str| if word == "you" { Some(you) } else { self.player(word) };
        let mut facts = Vec::new();
        if let Some(taker) = sentences.last_taker().and_then(|word| player(&word)) {
            facts.push(Fact::TakesLast(taker));
        }
        for outcome in sentences.outcomes() {
            if let Some(subject) = player(&outcome.subject) {
                facts.push(Fact::Wins(if outcome.has_won { subject } else { !subject }));
            }
        }
        facts
    }

    /// Says what a number means. How it has behaved counts for more than the words around it.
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

    fn player(&self, word: &str) -> Option<Player> {
        self.names.get(word).copied().or_else(|| player(word))
    }
}

/// Returns the first lines of a text that hold at most that many lines and numbers together. Those
/// are what it costs time and memory to read. Blank lines do not count.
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

/// Counts the symbol or the repeated letter with which a line ends.
fn drawing(line: &str) -> Option<Mention> {
    let last_word = line.split_whitespace().next_back()?;
    let symbol = last_word.chars().next_back()?;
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

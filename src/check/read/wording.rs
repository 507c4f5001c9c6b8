//! Learns one program's wording from the first turns of a few games, and then reads its lines.

use std::collections::{HashMap, HashSet};

use super::reading::{Fact, Line, Player, Reading};
use super::sentence::{Mention, Sentences, player};
use super::tokens::{is_in, number, shape, tokens, without_colours};
use crate::check::run::Stop;
use crate::check::transcript::{Transcript, Turn, Typed};

/// Words that tell neither a move nor a winner, as in "Game over".
const PLAIN: &str = "game over the end ended ends is has finished done thanks thank for playing \
    goodbye bye no more stick sticks left remain remains there are , . :";

#[derive(Default)]
pub struct Wording {
    /// The contexts in which a number is the pile, because it goes down as sticks are taken.
    pile_contexts: HashSet<String>,
    /// Those in which it is the computer's move, although we do not know the verb.
    reply_contexts: HashSet<String>,
    /// The numbers in rules and prompts, such as "type 1 to take one", with their contexts.
    constants: HashSet<(String, i64)>,
    /// The program's own words for the players, such as "HAL".
    names: HashMap<String, Player>,
    /// The shapes of the lines that it has printed, and the words in those.
    shapes: HashSet<String>,
    words: HashSet<String>,
    /// The shapes of the lines after which it waits for the number of sticks, and for a move.
    pub start_prompts: HashSet<String>,
    pub move_prompts: HashSet<String>,
    /// The pile with which it always starts, if it neither asks for one nor shows it at once.
    pub fixed_pile: Option<i64>,
    pub shows_piles: bool,
    /// Whether the last pile in a turn is the one after the computer's move.
    pub shows_current_pile: bool,
    /// Whether the computer's move could be read in every turn.
    pub shows_computer_takes: bool,
}

impl Wording {
    /// The games must have stopped well before their end.
    pub fn learn(games: &[&Transcript]) -> Self {
        let mut wording = Self { shows_computer_takes: true, ..Self::default() };
        wording.learn_pile_contexts(games);
        wording.learn_constants(games);
        wording.learn_reply_contexts(games);
        wording.learn_names(games);
        games.iter().for_each(|game| wording.learn_habits(game));
        wording
    }

    pub fn read(&self, text: &str) -> Reading {
        let text = without_colours(text);
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        let mut lines = Vec::from_iter(lines.map(|line| self.read_line(line)));
        // The numbers in a summary after the result are not moves.
        let is_result = |fact: &Fact| matches!(fact, Fact::Wins(_));
        let ending = lines.iter_mut().skip_while(|line| !line.facts.iter().any(is_result)).skip(1);
        ending.filter(|line| line.is_new).for_each(|line| line.facts.retain(is_result));
        Reading(lines)
    }

    fn read_line(&self, text: &str) -> Line {
        let words = tokens(text);
        let shape = shape(&words).join(" ");
        let is_new = !self.shapes.contains(&shape);
        let mut facts = Vec::from_iter(mentions(text).iter().filter_map(|found| self.fact(found)));
        // A line that came early in a game tells the rules or asks for a move, whatever it says.
        if is_new {
            let sentences = Sentences::new(&words);
            let last_taker = sentences.last_taker().and_then(|word| self.player(&word));
            facts.extend(last_taker.map(Fact::TakesLast));
            facts.extend(sentences.results().filter_map(|(word, has_won)| {
                self.player(&word).map(|player| Fact::Wins(if has_won { player } else { !player }))
            }));
        }
        let is_plain = |word: &&String| is_in(word, PLAIN) || number(word).is_some();
        let mut others = words.iter().filter(|word| !is_plain(word));
        let is_unread = is_new && others.any(|word| facts.is_empty() || !self.words.contains(word));
        Line { text: text.trim().into(), words, shape, facts, is_new, is_unread }
    }

    fn fact(&self, mention: &Mention) -> Option<Fact> {
        if self.constants.contains(&(mention.context.clone(), mention.value)) {
            return None;
        }
        if mention.is_left || self.pile_contexts.contains(&mention.context) {
            return Some(Fact::Pile(mention.value));
        }
        if self.reply_contexts.contains(&mention.context) {
            return Some(Fact::Take(Some(Player::Computer), mention.value));
        }
        mention.taker.as_ref().map(|word| Fact::Take(self.player(word), mention.value))
    }

    fn player(&self, word: &str) -> Option<Player> {
        self.names.get(word).copied().or_else(|| player(word))
    }

    fn learn_pile_contexts(&mut self, games: &[&Transcript]) {
        let mut rising = HashSet::new();
        for game in games {
            let mut latest = HashMap::new();
            for found in game.turns.iter().flat_map(mentions_in) {
                match latest.insert(found.context.clone(), found.value) {
                    Some(earlier) if earlier < found.value => rising.insert(found.context),
                    // A smaller number may be a move.
                    Some(earlier) if earlier > found.value.max(3) => {
                        self.pile_contexts.insert(found.context)
                    }
                    _ => false,
                };
            }
        }
        self.pile_contexts.retain(|context| !rising.contains(context));
    }

    /// Before the first move, a 1 or a 2 is no pile, and no move unless the computer has begun.
    fn learn_constants(&mut self, games: &[&Transcript]) {
        let turns = games.iter().flat_map(|game| &game.turns);
        for found in
            turns.filter(|turn| !matches!(turn.typed, Typed::Move(_))).flat_map(mentions_in)
        {
            let is_move = found.follows_computer
                || found
                    .taker
                    .as_ref()
                    .is_some_and(|word| word == "i" || player(word) == Some(Player::Computer));
            if (1..=2).contains(&found.value)
                && !is_move
                && !self.pile_contexts.contains(&found.context)
            {
                self.constants.insert((found.context, found.value));
            }
        }
    }

    /// A 1 or a 2 that follows the computer's name in every turn is its move.
    fn learn_reply_contexts(&mut self, games: &[&Transcript]) {
        let turns = games.iter().flat_map(|game| &game.turns);
        let contexts = turns.filter(|turn| matches!(turn.typed, Typed::Move(_))).map(|turn| {
            let found = mentions_in(turn)
                .into_iter()
                .filter(|found| found.follows_computer && found.taker.is_none());
            HashSet::from_iter(
                found.filter(|found| (1..=2).contains(&found.value)).map(|found| found.context),
            )
        });
        self.reply_contexts = contexts.reduce(|all, more| &all & &more).unwrap_or_default();
    }

    /// Of two who take in a turn, the first is the person. One alone is the computer, unless they
    /// only ever repeat what was typed.
    fn learn_names(&mut self, games: &[&Transcript]) {
        let mut says_you = false;
        for turn in games.iter().flat_map(|game| &game.turns) {
            let text = without_colours(&turn.text);
            says_you |= text.lines().flat_map(tokens).any(|word| is_in(&word, "you your"));
            let Typed::Move(typed) = turn.typed else { continue };
            let takes =
                mentions_in(turn).into_iter().filter_map(|found| match self.fact(&found)? {
                    Fact::Take(..) => Some((found.taker?, found.value)),
                    _ => None,
                });
            let mut takes = Vec::from_iter(takes.filter(|(word, _)| !word.is_empty()));
            takes.dedup_by(|one, other| one.0 == other.0);
            let is_computer = |word: &str| player(word) == Some(Player::Computer);
            let names = match &takes[..] {
                [(first, echo), (second, _)] if *echo == typed && !is_computer(first) => {
                    vec![(first, Player::Person), (second, Player::Computer)]
                }
                [(only, taken)] if *taken != typed => vec![(only, Player::Computer)],
                _ => Vec::new(),
            };
            for (word, meaning) in names.into_iter().filter(|(word, _)| player(word).is_none()) {
                self.names.insert(word.clone(), meaning);
            }
        }
        // A program that calls the person "you" calls itself "I".
        for word in ["i", "my", "me"].into_iter().filter(|_| says_you) {
            self.names.entry(word.into()).or_insert(Player::Computer);
        }
    }

    fn learn_habits(&mut self, game: &Transcript) {
        // The pile if the computer took nothing, and whether the program has always shown that one.
        let (mut unanswered, mut moves, mut is_exact) = (game.start(), 0, true);
        for (at, turn) in
            game.turns.iter().enumerate().filter(|(_, turn)| turn.stop == Stop::Waiting)
        {
            let reading = self.read(&turn.text);
            self.shapes.extend(reading.0.iter().map(|line| line.shape.clone()));
            self.words.extend(reading.0.iter().flat_map(|line| line.words.clone()));
            let prompt = reading.0.last().map(|line| line.shape.clone());
            match game.turns.get(at + 1).map(|next| next.typed) {
                Some(Typed::Start(_)) => self.start_prompts.extend(prompt),
                _ => self.move_prompts.extend(prompt),
            }
            let shown = reading.piles().last();
            let Typed::Move(typed) = turn.typed else {
                unanswered = shown.or(unanswered);
                continue;
            };
            (unanswered, moves) = (unanswered.map(|pile| pile - typed), moves + 1);
            is_exact &= shown == unanswered;
            self.shows_piles |= shown.is_some();
            self.shows_computer_takes &= reading.takes(Player::Computer).next().is_some();
            self.shows_current_pile |=
                shown.is_some() && if moves == 1 { shown < unanswered } else { is_exact };
        }
    }
}

fn mentions_in(turn: &Turn) -> Vec<Mention> {
    without_colours(&turn.text).lines().flat_map(mentions).collect()
}

/// The numbers in a line. A row of one symbol counts too, since it may be a drawing of the pile.
fn mentions(line: &str) -> Vec<Mention> {
    let mut mentions = Vec::from_iter(Sentences::new(&tokens(line)).mentions());
    let symbol = line
        .trim_end()
        .chars()
        .next_back()
        .filter(|&c| !c.is_alphanumeric() && !".!?:".contains(c));
    if let Some(symbol) = symbol.filter(|_| mentions.is_empty()) {
        let label = line.replace([symbol, ' '], "");
        let (value, context) = (line.matches(symbol).count() as i64, format!("{label}{symbol}"));
        mentions.push(Mention {
            value,
            context,
            is_left: false,
            follows_computer: false,
            taker: None,
        });
    }
    mentions
}

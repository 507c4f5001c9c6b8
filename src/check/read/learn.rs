//! Learns a program's wording from the first turns of a few games.
//!
//! A number is known again by its context, which is the few words around it. What it means is
//! learnt from how its value moves, and that works in any language.

use std::collections::{BTreeMap, HashSet};

use super::names::player;
use super::question::prompt_shape;
use super::reading::{Fact, Player};
use super::sentence::Mention;
use super::tokens::{has_any, tokens, without_colours};
use super::wording::{Role, Wording, mentions};
use crate::check::rules::HeapRules;
use crate::check::run::Stop;
use crate::check::transcript::{Transcript, Turn};

/// The values that one context had in one game.
struct Track {
    /// The number of sticks that the game was asked to start with.
    start: Option<i64>,
    /// The values in the order in which they were printed. There is at least one.
    values: Vec<i64>,
}

/// A move, and the numbers that were printed after it.
struct Sample {
    typed: i64,
    mentions: Vec<Mention>,
    /// How far the printed pile fell beyond what was typed, which should be the computer's move. It
    /// is `None` unless the pile is known both before and after the move.
    further_fall: Option<i64>,
}

impl Wording {
    /// Learns a wording from games that were stopped well before their end. Each step reads the
    /// games with what the steps before it have learnt.
    pub fn learn(games: &[Transcript], rules: &HeapRules) -> Self {
        let mut wording = Self::default();
        let tracks = tracks(games);
        wording.learn_tallies_and_piles(&tracks, rules);
        wording.learn_constants(games, rules);
        let samples = wording.samples(games);
        wording.learn_moves(&samples, rules);
        wording.learn_names(games, &samples);
        wording.set_aside_false_piles(games);

        // Fewer numbers may count as piles by now, so the samples are taken again.
        let samples = wording.samples(games);
        for game in games {
            wording.learn_lines(game);
        }
        wording.learn_what_is_shown(games, &samples);
        wording.has_unread_numbers = wording.finds_unread_number(&tracks, &samples, rules);
        wording
    }

    /// Gives a role to each number that only grows, and to each that behaves as the pile.
    fn learn_tallies_and_piles(
        &mut self,
        tracks: &BTreeMap<String, Vec<Track>>,
        rules: &HeapRules,
    ) {
        // Where one number follows the start, any other that falls is something else.
        let has_pile_of_start = tracks.values().any(|tracks| follows_start(tracks, rules));
        for (context, tracks) in tracks {
            if only_grows(tracks, rules) {
                self.roles.insert(context.clone(), Role::Tally);
            } else if follows_start(tracks, rules)
                || only_falls(tracks, rules) && !has_pile_of_start
            {
                self.roles.insert(context.clone(), Role::Pile);
            }
        }
    }

    /// Finds the small numbers in the rules and prompts. Before the first move, such a number is no
    /// pile, and is no move unless the computer has begun.
    fn learn_constants(&mut self, games: &[Transcript], rules: &HeapRules) {
        for game in games {
            let (before_play, _) = game.split_at_first_move();
            for mention in before_play.iter().flat_map(mentions_in) {
                let taker = mention.taker.as_deref().unwrap_or_default();
                let is_move = mention.follows_computer
                    || taker == "i"
                    || player(taker) == Some(Player::Computer);
                if (1..=rules.largest_take()).contains(&mention.value)
                    && !is_move
                    && !self.roles.contains_key(&mention.context)
                {
                    self.constants.insert((mention.context, mention.value));
                }
            }
        }
    }

    /// Collects the moves after which the game went on.
    fn samples(&self, games: &[Transcript]) -> Vec<Sample> {
        let mut samples = Vec::new();
        for game in games {
            let mut pile = game.start();
            for turn in game.turns.iter().filter(|turn| turn.stop == Stop::Waiting) {
                let shown = self.read(&turn.text).piles().min();
                if let Some(typed) = turn.typed_move() {
                    let further_fall = match (pile, shown) {
                        (Some(before), Some(after)) => Some(before - typed - after),
                        _ => None,
                    };
                    samples.push(Sample { typed, mentions: mentions_in(turn), further_fall });
                    pile = shown;
                } else {
                    pile = shown.or(pile);
                }
            }
        }
        samples
    }

    /// Finds the moves that are told without a verb that we know. The person's repeats what was
    /// typed. The computer's follows its name, or is what else the pile has lost.
    fn learn_moves(&mut self, samples: &[Sample], rules: &HeapRules) {
        let echoes = self.contexts_in_all(samples, |sample, mention| mention.value == sample.typed);
        let named = self.contexts_in_all(samples, |_, mention| {
            mention.follows_computer && (1..=rules.cycle()).contains(&mention.value)
        });
        let counted = self
            .contexts_in_all(samples, |sample, mention| Some(mention.value) == sample.further_fall);
        for context in named.iter().chain(counted.difference(&echoes)) {
            self.roles.insert(context.clone(), Role::Move(Player::Computer));
        }
        // If the same move was always typed, any constant could pass for its echo.
        if samples.iter().any(|sample| sample.typed != samples[0].typed) {
            for context in echoes {
                self.roles.entry(context).or_insert(Role::Move(Player::Person));
            }
        }
    }

    /// Returns the contexts that have an unexplained number in every sample, and whose unexplained
    /// numbers all fit.
    fn contexts_in_all(
        &self,
        samples: &[Sample],
        fits: impl Fn(&Sample, &Mention) -> bool,
    ) -> HashSet<String> {
        let by_sample = samples.iter().map(|sample| self.fitting_contexts(sample, &fits));
        by_sample.reduce(|in_all, in_next| &in_all & &in_next).unwrap_or_default()
    }

    /// Returns the contexts that have an unexplained number in the sample, and whose unexplained
    /// numbers all fit.
    fn fitting_contexts(
        &self,
        sample: &Sample,
        fits: impl Fn(&Sample, &Mention) -> bool,
    ) -> HashSet<String> {
        let mut fitting = HashSet::new();
        let mut unfitting = HashSet::new();
        for mention in sample.mentions.iter().filter(|mention| self.is_unexplained(mention)) {
            if fits(sample, mention) {
                fitting.insert(mention.context.clone());
            } else {
                unfitting.insert(&mention.context);
            }
        }
        fitting.retain(|context| !unfitting.contains(context));
        fitting
    }

    /// Whether the number gives no fact, has no role and is no constant.
    fn is_unexplained(&self, mention: &Mention) -> bool {
        self.fact(mention).is_none()
            && !self.roles.contains_key(&mention.context)
            && !self.constants.contains(&(mention.context.clone(), mention.value))
    }

    /// Learns the program's own words for the players.
    ///
    /// Of two who take in a turn, the first is the person. One alone is the computer, unless their
    /// move repeats what was typed.
    fn learn_names(&mut self, games: &[Transcript], samples: &[Sample]) {
        for sample in samples {
            match self.takers(sample)[..] {
                [(first, echo), (second, _)]
                    if echo == sample.typed && player(first) != Some(Player::Computer) =>
                {
                    self.learn_name(first, Player::Person);
                    self.learn_name(second, Player::Computer);
                }
                [(only, taken)] if taken != sample.typed => self.learn_name(only, Player::Computer),
                _ => {}
            }
        }
        // Unless the games have shown otherwise, "Player 1" is the person, who moves first.
        self.names.entry("player1".into()).or_insert(Player::Person);

        // A program that calls the person "you" calls itself "I".
        let mut turns = games.iter().flat_map(|game| &game.turns);
        if turns.any(|turn| has_any(&tokens(&without_colours(&turn.text)), "you your")) {
            for word in ["i", "my", "me"] {
                self.names.entry(word.into()).or_insert(Player::Computer);
            }
        }
    }

    /// Lists the word for each taker in the sample, with what they took. Several moves in a row by
    /// one taker count as the first of them.
    fn takers<'a>(&self, sample: &'a Sample) -> Vec<(&'a str, i64)> {
        let mut takers: Vec<(&str, i64)> = Vec::new();
        for mention in &sample.mentions {
            if matches!(self.fact(mention), Some(Fact::Take(..)))
                && let Some(word) = &mention.taker
                && !word.is_empty()
                && takers.last().is_none_or(|(previous, _)| previous != word)
            {
                takers.push((word, mention.value));
            }
        }
        takers
    }

    /// Records whom a word stands for, unless it has a meaning in every program.
    fn learn_name(&mut self, word: &str, meaning: Player) {
        if player(word).is_none() {
            self.names.insert(word.into(), meaning);
        }
    }

    /// Records the usual lines and prompts of one game, so that others stand out.
    fn learn_lines(&mut self, game: &Transcript) {
        let (before_play, _) = game.split_at_first_move();
        let turns_before_play = before_play.len();
        for (at, turn) in game.turns.iter().enumerate() {
            if turn.stop != Stop::Waiting {
                continue;
            }
            let reading = self.read(&turn.text);
            self.longest_turn = self.longest_turn.max(reading.lines.len());
            for line in reading.lines {
                if at < turns_before_play {
                    self.rule_shapes.insert(line.shape.clone());
                }
                self.shapes.insert(line.shape);
                self.words.extend(line.words);
            }
            // From the last turn before play on, each turn ends by asking for a move.
            let mut prompts: Vec<_> = turn.parts().into_iter().map(prompt_shape).collect();
            if at + 1 >= turns_before_play {
                self.move_prompts.extend(prompts.pop());
            }
            if at < turns_before_play {
                self.start_prompts.extend(prompts.into_iter().filter(|shape| !shape.is_empty()));
            }
        }
    }

    /// Learns whether the program tells the computer's moves, and whether and when it shows the
    /// pile.
    fn learn_what_is_shown(&mut self, games: &[Transcript], samples: &[Sample]) {
        self.shows_computer_takes =
            !samples.is_empty() && samples.iter().all(|sample| self.reply(sample).is_some());
        self.shows_piles = games.iter().any(|game| {
            let (_, moves) = game.split_at_first_move();
            moves.iter().any(|turn| self.read(&turn.text).piles().next().is_some())
        });

        let mut falls = samples.iter().filter(|sample| sample.further_fall.is_some()).peekable();
        let falls_by_reply =
            falls.peek().is_some() && falls.all(|sample| sample.further_fall == self.reply(sample));
        // A pile that is printed before the reply has fallen by the previous reply, which may
        // have been just as large.
        let follows_reply = samples.iter().any(|sample| self.piles_after_reply(sample).count() > 0);
        self.shows_current_pile = falls_by_reply && follows_reply
            || samples.iter().any(|sample| self.has_pile_after_reply(sample))
            || games.iter().any(|game| self.first_move_shows_all(game));
    }

    /// Returns the computer's move, as the program tells it.
    fn reply(&self, sample: &Sample) -> Option<i64> {
        sample.mentions.iter().find(|mention| self.is_reply(mention)).map(|mention| mention.value)
    }

    /// Whether the number is read as a move of the computer.
    fn is_reply(&self, mention: &Mention) -> bool {
        matches!(self.fact(mention), Some(Fact::Take(Some(Player::Computer), _)))
    }

    /// Whether a pile follows the computer's move in a clause of its own. "The computer takes 2, so
    /// 5 are left" is about the pile after that move, even if it is wrong.
    fn has_pile_after_reply(&self, sample: &Sample) -> bool {
        self.piles_after_reply(sample).any(|mention| !mention.shares_clause)
    }

    /// Lists the piles that are printed after the computer's move.
    fn piles_after_reply<'a>(&self, sample: &'a Sample) -> impl Iterator<Item = &'a Mention> {
        let later = sample.mentions.iter().skip_while(|mention| !self.is_reply(mention));
        later.filter(|mention| self.is_pile(mention))
    }

    /// Whether the first moves prove that the pile is shown after the computer's reply.
    ///
    /// They do if the first pile has fallen by more than was typed. They also do if the second has
    /// fallen by just what was typed, since the computer then takes nothing that a pile could lag
    /// behind.
    fn first_move_shows_all(&self, game: &Transcript) -> bool {
        let samples = self.samples(std::slice::from_ref(game));
        let first_fall = samples.first().and_then(|sample| sample.further_fall);
        let second_fall = samples.get(1).and_then(|sample| sample.further_fall);
        first_fall.is_some_and(|fall| fall > 0) || second_fall == Some(0)
    }

    /// Whether some number that gives no fact may be a wrong pile, or the computer's move.
    fn finds_unread_number(
        &self,
        tracks: &BTreeMap<String, Vec<Track>>,
        samples: &[Sample],
        rules: &HeapRules,
    ) -> bool {
        let mut mentions = samples.iter().flat_map(|sample| &sample.mentions);
        let has_unread_pile =
            mentions.any(|mention| self.may_be_pile(mention, &tracks[&mention.context], rules));
        // A drawing is no move, and its context is the only kind without " _ ".
        let possible_replies = self.contexts_in_all(samples, |_, mention| {
            (1..=rules.largest_take()).contains(&mention.value) && mention.context.contains(" _ ")
        });
        let has_unread_reply = !self.shows_computer_takes && !possible_replies.is_empty();
        let has_unplaced_pile = self.roles.values().any(|&role| role == Role::Unplaced);
        has_unread_pile || has_unread_reply || has_unplaced_pile
    }

    /// Whether an unexplained number, whose context has those tracks, may be meant as the pile.
    fn may_be_pile(&self, mention: &Mention, tracks: &[Track], rules: &HeapRules) -> bool {
        let changes = !self.shows_current_pile && tracks.iter().any(Track::varies);
        // "There are 19 sticks" in every turn may be stale. "7 of 19" and "7/19" are not.
        let follows_number = mention.shares_clause || mention.context.contains("# _");
        let repeats_start = !follows_number && tracks.iter().all(Track::stays_at_start);
        self.is_unexplained(mention) && mention.value > rules.cycle() && (changes || repeats_start)
    }
}

impl Track {
    fn varies(&self) -> bool {
        self.distinct_values() > 1
    }

    fn distinct_values(&self) -> usize {
        self.values.iter().collect::<HashSet<_>>().len()
    }

    /// Whether every value is the number of sticks that the game started with.
    fn stays_at_start(&self) -> bool {
        !self.varies() && Some(self.values[0]) == self.start
    }

    /// Whether the first value is within a few moves of the start. A small value does not count, as
    /// it may be a move.
    fn begins_near_start(&self, rules: &HeapRules) -> bool {
        let Some(start) = self.start else { return false };
        let first = self.values[0];
        let taken = start - first;
        first > rules.cycle() && (-rules.cycle()..=2 * rules.cycle()).contains(&taken)
    }
}

/// Whether a number begins near the start in every game, and changes in some.
fn follows_start(tracks: &[Track], rules: &HeapRules) -> bool {
    tracks.iter().all(|track| track.begins_near_start(rules)) && tracks.iter().any(Track::varies)
}

/// Whether a number never rises, and in some game falls from more than a move could be.
fn only_falls(tracks: &[Track], rules: &HeapRules) -> bool {
    tracks.iter().all(|track| track.values.iter().rev().is_sorted())
        && tracks.iter().any(|track| track.varies() && track.values[0] > rules.cycle())
}

/// Whether a number begins small and never falls, and in some game rises more than once.
fn only_grows(tracks: &[Track], rules: &HeapRules) -> bool {
    tracks.iter().all(|track| track.values.is_sorted())
        && tracks.iter().all(|track| track.values[0] <= 2 * rules.largest_take())
        && tracks.iter().any(|track| track.distinct_values() > 2)
}

/// Collects the values of each context, in each game that has it.
fn tracks(games: &[Transcript]) -> BTreeMap<String, Vec<Track>> {
    let mut tracks = BTreeMap::<String, Vec<Track>>::new();
    for game in games {
        let mut in_game = BTreeMap::<String, Vec<i64>>::new();
        for mention in game.turns.iter().flat_map(mentions_in) {
            in_game.entry(mention.context).or_default().push(mention.value);
        }
        for (context, values) in in_game {
            tracks.entry(context).or_default().push(Track { start: game.start(), values });
        }
    }
    tracks
}

/// Lists the numbers in all the lines of a turn.
fn mentions_in(turn: &Turn) -> Vec<Mention> {
    without_colours(&turn.text).lines().flat_map(mentions).collect()
}

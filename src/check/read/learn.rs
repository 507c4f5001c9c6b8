//! Learns a program's wording from the first turns of a few games.
//!
//! A number is known again by its context, which is the few words around it. What it means is
//! learnt from how its value moves, and that works in any language.

use std::collections::{BTreeMap, HashSet};

use super::question::prompt_shape;
use super::reading::{Fact, Player};
use super::sentence::{Mention, player};
use super::tokens::{is_in, tokens, without_colours};
use super::wording::{Role, Wording, mentions};
use crate::check::rules::HeapRules;
use crate::check::run::Stop;
use crate::check::transcript::{Transcript, Turn};

/// The values that one context had in one game.
struct Track {
    /// The number of sticks that was asked for.
    start: Option<i64>,
    values: Vec<i64>,
}

/// A move, and the numbers that were printed after it.
struct Sample {
    typed: i64,
    mentions: Vec<Mention>,
    /// By how much the printed pile fell, beyond what was typed.
    further_fall: Option<i64>,
}

impl Wording {
    /// Learns from games that were stopped well before their end.
    pub fn learn(games: &[Transcript], rules: &HeapRules) -> Self {
        let mut wording = Self::default();
        let tracks = tracks(games);
        wording.learn_tallies_and_piles(&tracks, rules);
        wording.learn_constants(games, rules);
        let samples = wording.samples(games);
        wording.learn_moves(&samples, rules);
        wording.learn_names(games, &samples);
        wording.set_aside_false_piles(games);
        let samples = wording.samples(games);
        for game in games {
            wording.learn_lines(game);
        }
        wording.learn_what_is_shown(games, &samples);
        wording.has_unread_numbers = wording.finds_unread_number(&tracks, &samples, rules);
        wording
    }

    fn learn_tallies_and_piles(
        &mut self,
        tracks: &BTreeMap<String, Vec<Track>>,
        rules: &HeapRules,
    ) {
        let is_pile_of_start = |tracks: &[Track]| {
            tracks.iter().all(|track| track.begins_near_start(rules))
                && tracks.iter().any(Track::varies)
        };
        // Where one number follows the start, any other that falls is something else.
        let has_pile_of_start = tracks.values().any(|tracks| is_pile_of_start(tracks));
        for (context, tracks) in tracks {
            let only_falls = tracks.iter().all(|track| track.values.iter().rev().is_sorted())
                && tracks.iter().any(|track| track.varies() && track.values[0] > rules.cycle());
            let only_grows = tracks.iter().all(|track| track.values.is_sorted())
                && tracks.iter().all(|track| track.values[0] <= 2 * rules.largest_take())
                && tracks.iter().any(|track| track.distinct_values() > 2);
            if only_grows {
                self.roles.insert(context.clone(), Role::Tally);
            } else if is_pile_of_start(tracks) || only_falls && !has_pile_of_start {
                self.roles.insert(context.clone(), Role::Pile);
            }
        }
    }

    /// Before the first move, a small number is no pile, and no move unless the computer has begun.
    fn learn_constants(&mut self, games: &[Transcript], rules: &HeapRules) {
        for game in games {
            for found in game.split_at_first_move().0.iter().flat_map(mentions_in) {
                let taker = found.taker.as_deref().unwrap_or_default();
                let is_move = found.follows_computer
                    || taker == "i"
                    || player(taker) == Some(Player::Computer);
                if (1..=rules.largest_take()).contains(&found.value)
                    && !is_move
                    && !self.roles.contains_key(&found.context)
                {
                    self.constants.insert((found.context, found.value));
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
                    let further_fall = pile.zip(shown).map(|(pile, shown)| pile - typed - shown);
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
        let echoes = self.contexts_in_all(samples, |sample, found| found.value == sample.typed);
        let named = self.contexts_in_all(samples, |_, found| {
            found.follows_computer && (1..=rules.cycle()).contains(&found.value)
        });
        let counted =
            self.contexts_in_all(samples, |sample, found| Some(found.value) == sample.further_fall);
        for context in named.iter().chain(counted.difference(&echoes)) {
            self.roles.insert(context.clone(), Role::Move(Player::Computer));
        }
        if samples.iter().any(|sample| sample.typed != samples[0].typed) {
            for context in echoes {
                self.roles.entry(context).or_insert(Role::Move(Player::Person));
            }
        }
    }

    /// Returns the contexts that have an unexplained number after every move, and one that fits.
    fn contexts_in_all(
        &self,
        samples: &[Sample],
        fits: impl Fn(&Sample, &Mention) -> bool,
    ) -> HashSet<String> {
        let contexts = samples.iter().map(|sample| {
            let (fitting, others): (Vec<_>, Vec<_>) = (sample.mentions.iter())
                .filter(|found| self.is_unexplained(found))
                .partition(|found| fits(sample, found));
            let mut contexts: HashSet<_> = fitting.iter().map(|it| it.context.clone()).collect();
            contexts.retain(|context| others.iter().all(|other| other.context != *context));
            contexts
        });
        contexts.reduce(|all, more| &all & &more).unwrap_or_default()
    }

    fn is_unexplained(&self, mention: &Mention) -> bool {
        self.fact(mention).is_none()
            && !self.roles.contains_key(&mention.context)
            && !self.constants.contains(&(mention.context.clone(), mention.value))
    }

    /// Of two who take in a turn, the first is the person. One alone is the computer, unless they
    /// only ever repeat what was typed.
    fn learn_names(&mut self, games: &[Transcript], samples: &[Sample]) {
        for sample in samples {
            let mut takes: Vec<(&str, i64)> = Vec::new();
            for found in &sample.mentions {
                if let (Some(Fact::Take(..)), Some(word)) = (self.fact(found), &found.taker)
                    && !word.is_empty()
                    && takes.last().is_none_or(|(previous, _)| previous != word)
                {
                    takes.push((word, found.value));
                }
            }
            let names = match takes[..] {
                [(first, echo), (second, _)]
                    if echo == sample.typed && player(first) != Some(Player::Computer) =>
                {
                    vec![(first, Player::Person), (second, Player::Computer)]
                }
                [(only, taken)] if taken != sample.typed => vec![(only, Player::Computer)],
                _ => Vec::new(),
            };
            for (word, meaning) in names.into_iter().filter(|(word, _)| player(word).is_none()) {
                self.names.insert(word.into(), meaning);
            }
        }
        self.names.entry("player1".into()).or_insert(Player::Person);
        // A program that calls the person "you" calls itself "I".
        let mut texts = games.iter().flat_map(|game| &game.turns).map(|turn| &turn.text);
        if texts.any(|text| tokens(&without_colours(text)).iter().any(|it| is_in(it, "you your"))) {
            for word in ["i", "my", "me"] {
                self.names.entry(word.into()).or_insert(Player::Computer);
            }
        }
    }

    /// Notes the usual lines and prompts, so that others stand out.
    fn learn_lines(&mut self, game: &Transcript) {
        let turns_before_play = game.split_at_first_move().0.len();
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
            let mut prompts: Vec<_> = turn.parts().into_iter().map(prompt_shape).collect();
            if at + 1 >= turns_before_play {
                self.move_prompts.extend(prompts.pop());
            }
            if at < turns_before_play {
                self.start_prompts.extend(prompts.into_iter().filter(|shape| !shape.is_empty()));
            }
        }
    }

    fn learn_what_is_shown(&mut self, games: &[Transcript], samples: &[Sample]) {
        self.shows_computer_takes =
            !samples.is_empty() && samples.iter().all(|sample| self.reply(sample).is_some());
        let mut moves = games.iter().flat_map(|game| game.split_at_first_move().1);
        self.shows_piles = moves.any(|turn| self.read(&turn.text).piles().next().is_some());

        let mut falls = samples.iter().filter(|sample| sample.further_fall.is_some()).peekable();
        let falls_by_reply =
            falls.peek().is_some() && falls.all(|sample| sample.further_fall == self.reply(sample));
        // A pile that comes before the reply falls by the previous one, which may be the same.
        let follows_reply = samples.iter().any(|sample| self.piles_after_reply(sample).count() > 0);
        self.shows_current_pile = falls_by_reply && follows_reply
            || samples.iter().any(|sample| self.has_pile_after_reply(sample))
            || games.iter().any(|game| self.first_move_shows_all(game));
    }

    /// Returns the computer's move, as the program tells it.
    fn reply(&self, sample: &Sample) -> Option<i64> {
        sample.mentions.iter().find(|found| self.is_reply(found)).map(|found| found.value)
    }

    fn is_reply(&self, mention: &Mention) -> bool {
        matches!(self.fact(mention), Some(Fact::Take(Some(Player::Computer), _)))
    }

    /// "The computer takes 2, so 5 are left" is about the pile after that move, even if it is
    /// wrong.
    fn has_pile_after_reply(&self, sample: &Sample) -> bool {
        self.piles_after_reply(sample).any(|found| !found.shares_clause)
    }

    fn piles_after_reply<'a>(&self, sample: &'a Sample) -> impl Iterator<Item = &'a Mention> {
        let later = sample.mentions.iter().skip_while(|found| !self.is_reply(found));
        later.filter(|found| self.is_pile(found))
    }

    /// Whether the first move shows a pile that the computer has taken from, or that it never does.
    fn first_move_shows_all(&self, game: &Transcript) -> bool {
        let samples = self.samples(std::slice::from_ref(game));
        let fall_at = |index: usize| samples.get(index).and_then(|sample| sample.further_fall);
        fall_at(0) > Some(0) || fall_at(1) == Some(0)
    }

    /// Looks for a number that may be a wrong pile or the computer's move, and that has no role.
    fn finds_unread_number(
        &self,
        tracks: &BTreeMap<String, Vec<Track>>,
        samples: &[Sample],
        rules: &HeapRules,
    ) -> bool {
        let may_be_pile = |found: &Mention| {
            let tracks = &tracks[&found.context];
            let changes = !self.shows_current_pile && tracks.iter().any(Track::varies);
            // "There are 19 sticks" in every turn may be stale. "7 of 19" and "7/19" are not.
            let repeats_start = !found.shares_clause
                && !found.context.contains("# _")
                && tracks
                    .iter()
                    .all(|track| !track.varies() && Some(track.values[0]) == track.start);
            self.is_unexplained(found) && found.value > rules.cycle() && (changes || repeats_start)
        };
        let may_be_reply = self.contexts_in_all(samples, |_, found| {
            (1..=rules.largest_take()).contains(&found.value) && found.context.contains(" _ ")
        });
        samples.iter().flat_map(|sample| &sample.mentions).any(may_be_pile)
            || !self.shows_computer_takes && !may_be_reply.is_empty()
            || self.roles.values().any(|&role| role == Role::Unplaced)
    }
}

impl Track {
    fn varies(&self) -> bool {
        self.distinct_values() > 1
    }

    fn distinct_values(&self) -> usize {
        self.values.iter().collect::<HashSet<_>>().len()
    }

    /// Whether its first value is within a few moves of the start. A small one may be a move.
    fn begins_near_start(&self, rules: &HeapRules) -> bool {
        let first = self.values[0];
        let taken = self.start.map(|start| start - first);
        first > rules.cycle()
            && taken.is_some_and(|taken| (-rules.cycle()..=2 * rules.cycle()).contains(&taken))
    }
}

/// Collects the values of each context, in each game that has it.
fn tracks(games: &[Transcript]) -> BTreeMap<String, Vec<Track>> {
    let mut tracks = BTreeMap::<String, Vec<Track>>::new();
    for game in games {
        let mut own = BTreeMap::<String, Vec<i64>>::new();
        for found in game.turns.iter().flat_map(mentions_in) {
            own.entry(found.context).or_default().push(found.value);
        }
        for (context, values) in own {
            tracks.entry(context).or_default().push(Track { start: game.start(), values });
        }
    }
    tracks
}

fn mentions_in(turn: &Turn) -> Vec<Mention> {
    without_colours(&turn.text).lines().flat_map(mentions).collect()
}

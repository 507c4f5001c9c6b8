//! What one line of English says about the sticks: who takes how many, and what is left.
//!
//! A parameter called `at` is the index of a token in the line.

use super::Player;
use super::names::{is_name, player};
use super::tokens::{has_any, is_in, number, shape};

/// The verbs and nouns with which a move is told.
pub(super) const TAKES: &str = "take takes took taken taking remove removes removed removing pick picks \
    picked choose chooses chose choses chosen choosed choice select selects selected selection \
    grab grabs grabbed draw draws drew drawn play plays played move moves moved subtract \
    subtracts subtracted pull pulls pulled snatch snatches snatched steal steals stole";
/// Words that may stand between one of [`TAKES`] and its number.
const FILLERS: &str = ": away up out off the last final remaining just only exactly another again \
    is was of by stick sticks number amount";
/// Words that may stand between a player and their verb.
pub(super) const AUXILIARIES: &str = ": the a an has have had is are am m re ve ll will shall to going now \
    then just also and so randomly decide decides decided chose chooses choose wants stick sticks";
/// Words after which the rest of a sentence is not about what has happened.
const UNREAL_SENTENCE: &str =
    "if unless until whoever hint tip example hope maybe suppose score scores";
/// Words after which the rest of a clause is not about what has happened.
const UNREAL_CLAUSE: &str = "not never can could would should may might must try tries tried \
    wanted when please nobody";
/// Words that make the next name an object, so that its player is not the one who acts.
pub(super) const PREPOSITIONS: &str =
    "to from against than over beat beats beaten defeats defeated with at";
/// Words that say that something is left.
const LEFT: &str = "left remain remains remaining";
/// Things other than sticks that a program may say are left.
const OTHER_THINGS: &str = "tries try attempt attempts chance chances hints moves turns rounds";

/// How many numbers of one line are read. Each costs time in proportion to the line.
const MAX_NUMBERS: usize = 20;
/// How many of the words before a number belong to its context.
const CONTEXT_WORDS: usize = 3;

/// A number in a line, and what the words around it suggest.
pub struct Mention {
    pub value: i64,
    /// The shape of the words around the number, by which it is known again in another turn. An
    /// underscore stands for the number itself.
    pub context: String,
    /// Whether the words say that the number is the pile.
    pub is_left: bool,
    /// Whether the words say that the number is the pile at the start of a round, before a move.
    pub is_at_start: bool,
    /// Whether the number stands in the same clause as an earlier one, as 7 does in "takes 2 of 7".
    pub shares_clause: bool,
    /// Whether the computer is named just before the number.
    pub follows_computer: bool,
    /// The word for whoever took that many sticks, which is empty if the line has no such word. It
    /// is `None` if the number is not worded as a move.
    pub taker: Option<String>,
}

/// The sentences of one line, which can be asked what they say.
pub struct Sentences<'a> {
    pub(super) tokens: &'a [String],
    /// Whether each token is about something that has happened.
    pub(super) is_real: Vec<bool>,
}

impl<'a> Sentences<'a> {
    /// Takes a line's tokens, and marks the sentences and clauses that only suppose, advise or
    /// deny.
    pub fn new(tokens: &'a [String]) -> Self {
        let mut is_real = Vec::with_capacity(tokens.len());
        let mut is_sentence_real = true;
        let mut is_clause_real = true;
        for token in tokens {
            if is_in(token, ". ?") {
                is_sentence_real = true;
            } else if is_in(token, UNREAL_SENTENCE) {
                is_sentence_real = false;
            }
            if is_in(token, ". ? ,") {
                is_clause_real = true;
            } else if is_in(token, UNREAL_CLAUSE) {
                is_clause_real = false;
            }
            is_real.push(is_sentence_real && is_clause_real);
        }
        Self { tokens, is_real }
    }

    /// Lists the numbers in the line that are about something that has happened.
    pub fn mentions(&self) -> impl Iterator<Item = Mention> {
        (0..self.tokens.len())
            .filter(|&at| self.is_real[at])
            .filter_map(|at| self.mention(at))
            .take(MAX_NUMBERS)
    }

    /// Returns the word for whoever "takes the last stick", if the line says that somebody does.
    pub fn last_taker(&self) -> Option<String> {
        let at = self.tokens.iter().position(|word| is_in(word, "last final rest remaining"))?;
        // "The last stick wins" is a rule.
        let is_last = self.before(at, 1) == "the" && !is_in(self.word(at + 2), "wins loses");
        if is_last && self.is_real[at] { self.taker(at) } else { None }
    }

    /// Returns the token at that index, or an empty one past the end of the line.
    pub(super) fn word(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", String::as_str)
    }

    /// Returns the token that many places earlier, or an empty one before the start of the line.
    pub(super) fn before(&self, at: usize, distance: usize) -> &str {
        at.checked_sub(distance).map_or("", |at| self.word(at))
    }

    /// Lists the tokens from that index to the end of the sentence, with the mark that ends it.
    pub(super) fn sentence_from(&self, at: usize) -> impl Iterator<Item = &str> {
        let mut sentences = self.tokens[at..].split_inclusive(|word| is_in(word, ". ?"));
        sentences.next().unwrap_or_default().iter().map(String::as_str)
    }

    /// Describes the token at that index, if it is a number.
    fn mention(&self, at: usize) -> Option<Mention> {
        let value = number(self.word(at))?;
        let is_label = self.is_label(at);
        let taker = if is_label { None } else { self.taker(at) };
        // "Takes 2" is a move whatever follows, but "after my move: 5 left" may be a pile.
        let is_after_verb = taker.is_some() && !is_in(self.before(at, 1), ": move");
        let is_after_computer =
            (1..=3).any(|distance| player(self.before(at, distance)) == Some(Player::Computer));
        let mut clause = self.tokens[..at].iter().rev().take_while(|word| !is_in(word, ", . so"));
        Some(Mention {
            value,
            context: self.context(at),
            is_left: !is_label && !is_after_verb && self.is_left(at),
            is_at_start: (1..=4).any(|distance| self.word(at + distance) == "start"),
            shares_clause: clause.any(|word| number(word).is_some()),
            follows_computer: !is_label && is_after_computer,
            taker,
        })
    }

    /// Returns the shape of the few words before a number, an underscore, and the word after it.
    ///
    /// For the 2 in "Now the computer takes 2 sticks", that is `th computer tak _ stick`.
    fn context(&self, at: usize) -> String {
        let before = shape(&self.tokens[..at]);
        let nearest_before = &before[before.len().saturating_sub(CONTEXT_WORDS)..];
        let after = shape(&self.tokens[at + 1..]);
        let next = after.first().unwrap_or(&"");
        format!("{} _ {next}", nearest_before.join(" "))
    }

    /// Whether the number only labels a part of the game, as in "Round 3" or "Move 3:".
    fn is_label(&self, at: usize) -> bool {
        is_in(self.before(at, 1), "round turn game step")
            || self.before(at, 2) == "round" && self.before(at, 1) == ":"
            || self.before(at, 1) == "move" && self.word(at + 1) == ":"
    }

    /// Whether the number is worded as the pile: "5 at start", "5 sticks are left" or "remaining:
    /// 5".
    fn is_left(&self, at: usize) -> bool {
        // In "5 of 21 are left", 21 is not the pile.
        self.is_followed_by_left(at) && self.before(at, 1) != "of" || self.has_left_in_label(at)
    }

    /// Whether the words after the number say "left" or "at start".
    fn is_followed_by_left(&self, at: usize) -> bool {
        let Some(mut next) = self.skip_filler(at + 1) else { return false };
        // A program may have its own word for the sticks, as in "5 matches left".
        let word = self.word(next);
        let may_mean_sticks = word.len() > 3 && !is_in(word, LEFT) && !is_in(word, OTHER_THINGS);
        if may_mean_sticks {
            let Some(after_noun) = self.skip_filler(next + 1) else { return false };
            next = after_noun;
        }

        let says_at_start = self.word(next) == "at"
            && (self.word(next + 1) == "start" || self.word(next + 2) == "start");
        // In "taken: 2 left: 5", the word "left" belongs to the 5.
        let has_own_number = (1..=3).any(|step| {
            self.word(next + step) == ":" && number(self.word(next + step + 1)).is_some()
        });
        says_at_start || is_in(self.word(next), LEFT) && !has_own_number
    }

    /// Returns the first index from `from` on whose word is not one like "sticks" or "are".
    fn skip_filler(&self, from: usize) -> Option<usize> {
        (from..self.tokens.len())
            .find(|&at| !is_in(self.word(at), "stick sticks is are now still more"))
    }

    /// Whether the label before a colon says what is left, as in "Sticks left in the pile: 5".
    fn has_left_in_label(&self, at: usize) -> bool {
        if self.before(at, 1) != ":" {
            return false;
        }
        let colon = at - 1;
        let label_start = self.tokens[..colon]
            .iter()
            .rposition(|word| is_in(word, ", . ? :") || number(word).is_some())
            .map_or(0, |boundary| boundary + 1);
        let label = &self.tokens[label_start..colon];
        has_any(label, LEFT) && !has_any(label, OTHER_THINGS) && !has_any(label, TAKES)
    }

    /// Returns the word for whoever took the sticks at that index, as in "computer takes 2", "CPU
    /// choice: 2" or "2 taken by computer". Returns `None` if they are not worded as a move.
    fn taker(&self, at: usize) -> Option<String> {
        // A question, an objection and a total "so far" tell no move.
        let mut clause = self.sentence_from(at).take_while(|&word| word != ",");
        if clause.any(|word| is_in(word, "? but total far")) {
            return None;
        }
        if let Some(by) = self.passive_by(at) {
            return self.tokens[by + 1..].iter().find(|word| !is_in(word, "the your")).cloned();
        }

        let verb =
            (0..at).rfind(|&at| !is_in(self.word(at), FILLERS) && !is_name(self.word(at)))?;
        if !is_in(self.word(verb), TAKES) {
            return None;
        }
        // "Sticks taken by the computer: 2".
        let after_by = self.tokens[verb..at].iter().skip_while(|&word| word != "by");
        let looks_back = true;
        match after_by.filter(|word| is_name(word)).last() {
            Some(name) => Some(name.clone()),
            None => Some(self.subject(verb, looks_back)),
        }
    }

    /// Returns the index of "by", if the number begins a phrase like "2 sticks taken by you".
    fn passive_by(&self, at: usize) -> Option<usize> {
        let by = (at + 2..at + 6).find(|&by| self.word(by) == "by")?;
        let between = &self.tokens[at + 1..by];
        let is_one_phrase = between.iter().all(|word| number(word).is_none() && word != ".");
        // "Taken by you: 2" is the label of a later number.
        let is_label = self.word(by + 2) == ":";
        (is_one_phrase && has_any(between, TAKES) && !is_label).then_some(by)
    }

    /// Returns the word for whoever does what the verb at that index says, or an empty one.
    ///
    /// That is the last name in the verb's clause, or else the clause's last word that is not one
    /// of the [`AUXILIARIES`]. If the clause has neither, `looks_back` allows a name from an
    /// earlier one.
    pub(super) fn subject(&self, verb: usize, looks_back: bool) -> String {
        let clause_start = (0..verb)
            .rfind(|&at| is_in(self.word(at), ", . ?") || number(self.word(at)).is_some())
            .map_or(0, |boundary| boundary + 1);

        let name = (clause_start..verb).rfind(|&at| self.is_acting_name(at));
        let other_word = (clause_start..verb).rfind(|&at| !is_in(self.word(at), AUXILIARIES));
        let mut subject = name.or(other_word);
        if subject.is_none() && looks_back {
            subject = (0..clause_start).rfind(|&at| self.is_acting_name(at));
        }
        subject.map_or("", |at| self.word(at)).into()
    }

    /// Whether the token names a player, and not as an object, as in "against the computer".
    fn is_acting_name(&self, at: usize) -> bool {
        let distance = if self.before(at, 1) == "the" { 2 } else { 1 };
        is_name(self.word(at)) && !is_in(self.before(at, distance), PREPOSITIONS)
    }
}

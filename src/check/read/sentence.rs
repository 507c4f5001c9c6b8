//! What one line of English says about the sticks: who takes how many, and what is left.

use super::Player;
use super::tokens::{is_in, number, shape};

const PERSON: &str = "you your u human player user person sam";
const COMPUTER: &str = "computer cpu bot ai opponent machine robot pc comp com program nimbot";
pub(super) const TAKES: &str = "take takes took taken taking remove removes removed removing pick picks \
    picked choose chooses chose choses chosen choosed choice select selects selected selection \
    grab grabs grabbed draw draws drew drawn play plays played move moves moved subtract \
    subtracts subtracted pull pulls pulled snatch snatches snatched steal steals stole";
/// What may stand between one of those and its number.
const FILLERS: &str = ": away up out off the last final remaining just only exactly another again \
    is was of by stick sticks number amount";
/// What may stand between a player and their verb.
pub(super) const AUXILIARIES: &str = ": the a an has have had is are am m re ve ll will shall to going now \
    then just also and so randomly decide decides decided chose chooses choose wants stick sticks";
/// After one of these, the rest of a sentence or of a clause is not about what has happened.
const UNREAL_SENTENCE: &str =
    "if unless until whoever hint tip example hope maybe suppose score scores";
const UNREAL_CLAUSE: &str = "not never can could would should may might must try tries tried \
    wanted when please nobody";
pub(super) const PREPOSITIONS: &str =
    "to from against than over beat beats beaten defeats defeated with at";

/// How many numbers of one line are read. Each costs time in proportion to the line.
const MAX_NUMBERS: usize = 20;
const LEFT: &str = "left remain remains remaining";
/// What else a program may say is left.
const OTHER_THINGS: &str = "tries try attempt attempts chance chances hints moves turns rounds";

/// A number in a line, and what the words around it suggest.
pub struct Mention {
    pub value: i64,
    /// The words around it, by which it is known again in another turn.
    pub context: String,
    /// Whether the words say that it is the pile.
    pub is_left: bool,
    /// Whether they say that it is the pile at the start of a round, before a move.
    pub is_at_start: bool,
    /// Whether it stands in the same clause as an earlier number, as in "takes 2 of 7".
    pub shares_clause: bool,
    /// Whether the computer is named just before it.
    pub follows_computer: bool,
    /// If it is a number of sticks taken, the word for who took them, which may be empty.
    pub taker: Option<String>,
}

/// The tokens of one line, and for each whether it is about something that has happened.
pub struct Sentences<'a> {
    pub(super) tokens: &'a [String],
    pub(super) is_real: Vec<bool>,
}

/// The player whom a word means in any program. A long word may be misspelt.
pub fn player(word: &str) -> Option<Player> {
    if is_in(word, COMPUTER) || word.len() > 5 && resembles(word, "computer", 2) {
        Some(Player::Computer)
    } else {
        let is_other_word = word == "played" || is_labelled_player(word);
        let is_misspelt =
            resembles(word, "human", 1) || !is_other_word && resembles(word, "player", 1);
        (is_in(word, PERSON) || is_misspelt).then_some(Player::Person)
    }
}

/// Whether the word is the name with at most that many typos. The lengths are compared first,
/// since counting typos is slow.
fn resembles(word: &str, name: &str, typos: usize) -> bool {
    word.chars().count().abs_diff(name.len()) <= typos
        && strsim::damerau_levenshtein(word, name) <= typos
}

/// Whether the word is like "player2", which can be either side.
fn is_labelled_player(word: &str) -> bool {
    word.strip_prefix("player").is_some_and(|label| label.len() == 1 && label != "s")
}

/// Whether the word can stand for a player.
pub(super) fn is_name(word: &str) -> bool {
    player(word).is_some() || is_labelled_player(word) || is_in(word, "i my me")
}

impl<'a> Sentences<'a> {
    /// Marks the sentences and clauses that only suppose, advise or deny.
    pub fn new(tokens: &'a [String]) -> Self {
        let mut in_sentence = true;
        let mut in_clause = true;
        let is_real = tokens.iter().map(|token| {
            in_sentence = is_in(token, ". ?") || in_sentence && !is_in(token, UNREAL_SENTENCE);
            in_clause = is_in(token, ". ? ,") || in_clause && !is_in(token, UNREAL_CLAUSE);
            in_sentence && in_clause
        });
        Self { tokens, is_real: is_real.collect() }
    }

    /// Lists the numbers in the line.
    pub fn mentions(&self) -> impl Iterator<Item = Mention> {
        let places = (0..self.tokens.len())
            .filter(|&at| self.is_real[at] && number(self.word(at)).is_some());
        places.take(MAX_NUMBERS).filter_map(|at| {
            let value = number(self.word(at))?;
            let (before, after) = (shape(&self.tokens[..at]), shape(&self.tokens[at + 1..]));
            let next = after.first().unwrap_or(&"");
            let context =
                format!("{} _ {next}", before[before.len().saturating_sub(3)..].join(" "));
            let is_label = is_in(self.before(at, 1), "round turn game step")
                || self.before(at, 2) == "round" && self.before(at, 1) == ":"
                || self.before(at, 1) == "move" && self.word(at + 1) == ":";
            let taker = self.taker(at).filter(|_| !is_label);
            let is_after_verb = taker.is_some() && !is_in(self.before(at, 1), ": move");
            let is_left = !is_label && !is_after_verb && self.is_left(at);
            let is_at_start = (1..=4).any(|distance| self.word(at + distance) == "start");
            let follows_computer = !is_label
                && (1..=3)
                    .any(|distance| player(self.before(at, distance)) == Some(Player::Computer));
            let mut clause =
                self.tokens[..at].iter().rev().take_while(|word| !is_in(word, ", . so"));
            let shares_clause = clause.any(|word| number(word).is_some());
            Some(Mention {
                value,
                context,
                is_left,
                is_at_start,
                shares_clause,
                follows_computer,
                taker,
            })
        })
    }

    /// The word for whoever "takes the last stick".
    pub fn last_taker(&self) -> Option<String> {
        let at = self.tokens.iter().position(|word| is_in(word, "last final rest remaining"))?;
        let is_last = self.before(at, 1) == "the" && !is_in(self.word(at + 2), "wins loses");
        self.taker(at).filter(|_| is_last && self.is_real[at])
    }

    pub(super) fn word(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", String::as_str)
    }

    pub(super) fn before(&self, at: usize, distance: usize) -> &str {
        at.checked_sub(distance).map_or("", |at| self.word(at))
    }

    pub(super) fn sentence_from(&self, at: usize) -> impl Iterator<Item = &str> {
        let mut sentences = self.tokens[at..].split_inclusive(|word| is_in(word, ". ?"));
        sentences.next().into_iter().flatten().map(String::as_str)
    }

    /// "5 at start", "5 sticks are left" or "remaining: 5".
    fn is_left(&self, at: usize) -> bool {
        let is_skipped = |word: &str| is_in(word, "stick sticks is are now still more");
        let word_from = |at| (at..self.tokens.len()).find(|&at| !is_skipped(self.word(at)));
        let Some(next) = word_from(at + 1) else { return self.is_after_left(at) };
        let is_noun = self.word(next).len() > 3 && !is_in(self.word(next), LEFT);
        let next = word_from(next + usize::from(is_noun && !is_in(self.word(next), OTHER_THINGS)));
        let is_followed = next.is_some_and(|next| {
            let has_own_number = (1..=3).any(|step| {
                self.word(next + step) == ":" && number(self.word(next + step + 1)).is_some()
            });
            let is_start = self.word(next) == "at"
                && [1, 2].iter().any(|step| self.word(next + step) == "start");
            is_start || is_in(self.word(next), LEFT) && !has_own_number
        });
        is_followed && self.before(at, 1) != "of" || self.is_after_left(at)
    }

    /// Whether the label before a colon says what is left, as in "Sticks left in the pile: 5".
    fn is_after_left(&self, at: usize) -> bool {
        if self.before(at, 1) != ":" {
            return false;
        }
        let is_in_label = |word: &&String| !is_in(word, ", . ? :") && number(word).is_none();
        let label: Vec<_> = self.tokens[..at - 1].iter().rev().take_while(is_in_label).collect();
        let has = |list| label.iter().any(|word| is_in(word, list));
        has(LEFT) && !has(OTHER_THINGS) && !has(TAKES)
    }

    /// "computer takes 2", "CPU choice: 2" or "2 taken by computer".
    fn taker(&self, at: usize) -> Option<String> {
        if self
            .sentence_from(at)
            .take_while(|&word| word != ",")
            .any(|word| is_in(word, "? but total far"))
        {
            return None;
        }
        if let Some(by) = (at + 2..at + 6).find(|&by| self.word(by) == "by")
            && self.tokens[at + 1..by].iter().all(|word| number(word).is_none() && word != ".")
            && self.tokens[at + 1..by].iter().any(|word| is_in(word, TAKES))
            && self.word(by + 2) != ":"
        {
            return self.tokens[by + 1..].iter().find(|word| !is_in(word, "the your")).cloned();
        }
        let verb =
            (0..at).rfind(|&at| !is_in(self.word(at), FILLERS) && !is_name(self.word(at)))?;
        let agent = self.tokens[verb..at]
            .iter()
            .skip_while(|&word| word != "by")
            .filter(|word| is_name(word))
            .last();
        is_in(self.word(verb), TAKES)
            .then(|| agent.cloned().unwrap_or_else(|| self.subject(verb, true)))
    }

    /// The word for whoever does what the verb says. It may come from an earlier clause.
    pub(super) fn subject(&self, verb: usize, looks_back: bool) -> String {
        let name = |&at: &usize| {
            let preceding = self.before(at, if self.before(at, 1) == "the" { 2 } else { 1 });
            is_name(self.word(at)) && !is_in(preceding, PREPOSITIONS)
        };
        let is_boundary =
            |at: usize| is_in(self.word(at), ", . ?") || number(self.word(at)).is_some();
        let clause = (0..verb).rfind(|&at| is_boundary(at)).map_or(0, |at| at + 1)..verb;
        let other_word = clause.clone().rfind(|&at| !is_in(self.word(at), AUXILIARIES));
        let earlier = (0..clause.start).rfind(name).filter(|_| looks_back);
        clause.clone().rfind(name).or(other_word).or(earlier).map_or("", |at| self.word(at)).into()
    }
}

//! What one line of English says about who has won.

use super::Claim;
use super::names::is_name;
use super::sentence::{AUXILIARIES, PREPOSITIONS, Sentences};
use super::tokens::{is_in, number};

/// Verbs whose subject has won.
const WINS: &str = "win wins won victorious beat beats beaten defeats defeated";
/// Verbs whose subject has lost.
const LOSES: &str = "lose loses lost loose looses";
/// Nouns that name whoever has won.
const WINNER: &str = "winner victory victor champion";
/// Words that make a result a forecast.
const FUTURE: &str = "will ll shall going";

/// A claim that somebody has won or lost.
pub struct Outcome {
    /// The program's word for the player.
    pub subject: String,
    /// Whether that player is said to have won, and not to have lost.
    pub has_won: bool,
    pub claim: Claim,
}

impl Sentences<'_> {
    /// Lists the line's claims that somebody has won or lost.
    pub fn outcomes(&self) -> impl Iterator<Item = Outcome> {
        (0..self.tokens.len()).filter(|&at| self.is_result_word(at)).filter_map(|at| {
            let has_won = is_in(self.word(at), WINS) || is_in(self.word(at), WINNER);
            Some(Outcome { subject: self.claimant(at)?, has_won, claim: self.claim(at) })
        })
    }

    /// Returns whom the line speaks to, as in "Well done, computer, you win" or "You win, CPU".
    /// That is who "you" then means.
    pub fn addressee(&self) -> Option<&str> {
        (0..self.tokens.len()).find(|&at| self.is_addressed(at)).map(|at| self.word(at))
    }

    /// Whether the token is a name by which the line speaks to a player.
    fn is_addressed(&self, at: usize) -> bool {
        let name = self.word(at);
        let ends_clause = is_in(self.word(at + 1), ", . you") || at + 1 == self.tokens.len();
        // Any other word before the name is a greeting, unless it makes the name an object.
        let before = self.before(at, 1);
        let is_object = is_in(before, PREPOSITIONS) || is_in(before, "the by is was : vs and");
        is_name(name) && !is_in(name, "you your u i my me") && ends_clause && !is_object
    }

    /// Whether the word tells a result, and not a score, a rule or a question.
    fn is_result_word(&self, at: usize) -> bool {
        let word = self.word(at);
        let is_about_result = is_noun(word) || is_in(word, WINS) || is_in(word, LOSES);
        if !self.is_real[at] || !is_about_result {
            return false;
        }
        let next = self.after_colon(at);
        let is_score =
            number(next).is_some() || next == "false" || number(self.before(at, 1)).is_some();
        // "To win" and "a win" speak of winning in general.
        let is_general = !is_noun(word) && is_in(self.before(at, 1), "to the a");
        let is_question = self.sentence_from(at).any(|word| word == "?");
        !is_score && !is_general && !is_question
    }

    /// Returns the word for the player whom a result word is about.
    fn claimant(&self, at: usize) -> Option<String> {
        let word = self.word(at);
        let next = self.after_colon(at);
        let is_passive = is_in(self.before(at, 1), "got was were been") || next == "by";
        let following = self.tokens[at + 1..]
            .iter()
            .find(|word| !is_in(word, ", : is was the goes to for by of this game round"));
        // "You were beaten" does not say that you have won.
        let has_no_object = is_passive || is_in(next, ". ,") || next.is_empty();
        if is_in(word, "beat beaten defeated") && has_no_object {
            return None;
        }
        // "Won by you", "The winner is you" or "Winner, you".
        let is_named_after = next == "by" && following.is_some_and(|word| is_name(word))
            || is_noun(word) && is_in(self.word(at + 1), ": is was goes for of")
            || is_noun(word) && next == "," && at == 0 && self.tokens.len() == 3;
        if is_named_after {
            return following.cloned();
        }
        let looks_back = !is_noun(word);
        let subject = self.subject(at, looks_back);
        self.is_plain_claim(&subject, at).then_some(subject)
    }

    /// Whether the result word at `verb` is said of the subject with nothing that weakens it. "You
    /// have won" is plain, but "you almost won" and "next time you win" are not.
    fn is_plain_claim(&self, subject: &str, verb: usize) -> bool {
        // "You win nothing" or "you win next time".
        if is_in(self.word(verb + 1), "no nothing next when if some") {
            return false;
        }
        let backwards = self.tokens[..verb].iter().rev();
        // "You took the last stick and won."
        let mut just_before = backwards.clone().take_while(|word| is_minor(word));
        if just_before.any(|word| is_in(word, "and so")) {
            return true;
        }

        let mut main_words = backwards.filter(|word| !is_minor(word));
        let follows_subject = main_words.next().is_some_and(|word| word == subject);
        let is_weakened = main_words
            .next()
            .is_some_and(|word| is_in(word, "time day when think thought wish did let"));
        follows_subject && !is_weakened
    }

    /// Tells how plainly the sentence around a result word makes its claim.
    fn claim(&self, at: usize) -> Claim {
        let earlier = self.tokens[..at].iter().rev().take_while(|word| !is_in(word, ". ?"));
        let others: Vec<&str> =
            earlier.map(String::as_str).chain(self.sentence_from(at + 1)).collect();

        if others.iter().any(|word| is_in(word, FUTURE)) {
            Claim::Forecast
        } else if others.iter().all(|word| adds_nothing(word)) {
            Claim::Bare
        } else {
            Claim::Qualified
        }
    }

    /// Returns the next word, passing over a colon.
    fn after_colon(&self, at: usize) -> &str {
        if self.word(at + 1) == ":" { self.word(at + 2) } else { self.word(at + 1) }
    }
}

/// Whether the word is a noun for the winner or the loser.
fn is_noun(word: &str) -> bool {
    is_in(word, WINNER) || word == "loser"
}

/// Whether the word may stand between a subject and its verb without changing the claim.
fn is_minor(word: &str) -> bool {
    is_in(word, AUXILIARIES) || word == ","
}

/// Whether a claim is still bare with this word in its sentence.
fn adds_nothing(word: &str) -> bool {
    is_name(word) || is_in(word, AUXILIARIES) || is_in(word, ", . game over this round")
}

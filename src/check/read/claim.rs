//! What one line of English says about who has won.

use super::Claim;
use super::sentence::{AUXILIARIES, PREPOSITIONS, Sentences, is_name};
use super::tokens::{is_in, number};

const WINS: &str = "win wins won victorious beat beats beaten defeats defeated";
const LOSES: &str = "lose loses lost loose looses";
const WINNER: &str = "winner victory victor champion";
const FUTURE: &str = "will ll shall going";

/// A claim that somebody has won or lost.
pub struct Outcome {
    /// The program's word for the player.
    pub subject: String,
    pub has_won: bool,
    pub claim: Claim,
}

impl Sentences<'_> {
    /// Lists the claims of a result.
    pub fn outcomes(&self) -> impl Iterator<Item = Outcome> {
        (0..self.tokens.len()).filter(|&at| self.is_result_word(at)).filter_map(|at| {
            let has_won = is_in(self.word(at), WINS) || is_in(self.word(at), WINNER);
            Some(Outcome { subject: self.claimant(at)?, has_won, claim: self.claim(at) })
        })
    }

    /// Returns whom the line speaks to, as in "Well done, computer, you win" or "You win, CPU".
    /// That is who "you" then means.
    pub fn addressee(&self) -> Option<&str> {
        let is_addressed = |&at: &usize| {
            let name = self.word(at);
            let ends_clause = is_in(self.word(at + 1), ", . you") || at + 1 == self.tokens.len();
            // Any other word before it is a greeting, unless it makes the name an object.
            let before = self.before(at, 1);
            let is_object = is_in(before, PREPOSITIONS) || is_in(before, "the by is was : vs and");
            is_name(name) && !is_in(name, "you your u i my me") && ends_clause && !is_object
        };
        (0..self.tokens.len()).find(is_addressed).map(|at| self.word(at))
    }

    /// Whether the word tells a result, and not a score, a rule or a question.
    fn is_result_word(&self, at: usize) -> bool {
        let word = self.word(at);
        if !self.is_real[at] || !is_noun(word) && !is_in(word, WINS) && !is_in(word, LOSES) {
            return false;
        }
        let next = self.after_colon(at);
        let is_score =
            number(next).is_some() || next == "false" || number(self.before(at, 1)).is_some();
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
        let has_no_object = is_passive || is_in(next, ". ,") || next.is_empty();
        if is_in(word, "beat beaten defeated") && has_no_object {
            return None;
        }
        let is_named_after = next == "by" && following.is_some_and(|word| is_name(word))
            || is_noun(word) && is_in(self.word(at + 1), ": is was goes for of")
            || is_noun(word) && next == "," && at == 0 && self.tokens.len() == 3;
        if is_named_after {
            return following.cloned();
        }
        Some(self.subject(at, !is_noun(word))).filter(|name| self.is_plain_claim(name, at))
    }

    /// "You have won" is one. "You almost won" and "next time you win" are not.
    fn is_plain_claim(&self, subject: &str, verb: usize) -> bool {
        let is_minor = |word: &&String| is_in(word, AUXILIARIES) || *word == ",";
        let before = self.tokens[..verb].iter().rev();
        let is_joined = before.clone().take_while(is_minor).any(|word| is_in(word, "and so"));
        let mut before = before.filter(|word| !is_minor(word));
        let is_adjacent = before.next().is_some_and(|word| word == subject)
            && !before
                .next()
                .is_some_and(|word| is_in(word, "time day when think thought wish did let"));
        (is_adjacent || is_joined) && !is_in(self.word(verb + 1), "no nothing next when if some")
    }

    /// Tells how plainly the sentence around a result word makes its claim.
    fn claim(&self, at: usize) -> Claim {
        let earlier = self.tokens[..at].iter().rev().take_while(|word| !is_in(word, ". ?"));
        let others: Vec<&str> =
            earlier.map(String::as_str).chain(self.sentence_from(at + 1)).collect();
        let adds_nothing = |word: &&str| {
            is_name(word) || is_in(word, AUXILIARIES) || is_in(word, ", . game over this round")
        };
        if others.iter().any(|word| is_in(word, FUTURE)) {
            Claim::Forecast
        } else if others.iter().all(adds_nothing) {
            Claim::Bare
        } else {
            Claim::Qualified
        }
    }

    /// Returns the next word, passing over a colon.
    fn after_colon(&self, at: usize) -> &str {
        self.word(at + 1 + usize::from(self.word(at + 1) == ":"))
    }
}

fn is_noun(word: &str) -> bool {
    is_in(word, WINNER) || word == "loser"
}

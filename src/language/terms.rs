//! The terms that the coach uses, each with a short example for `help`.

pub struct Term {
    pub word: &'static str,
    pub meaning: &'static str,
}

pub static TERMS: &[Term] = &[Term {
    word: "misere",
    meaning: "In misere play the last move loses. With 3 sticks you would leave 1, and not 0.",
}];

impl Term {
    pub fn named(word: &str) -> Option<&'static Self> {
        TERMS.iter().find(|term| term.word.eq_ignore_ascii_case(word))
    }
}

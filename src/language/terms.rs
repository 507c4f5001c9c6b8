//! The terms that the coach uses, each with a short example for `help`.

/// A word of the coach's that `help` can explain.
pub struct Term {
    pub word: &'static str,
    pub meaning: &'static str,
}

/// Every term that `help` explains.
pub static TERMS: &[Term] = &[
    Term {
        word: "trap",
        meaning: "A trap is a position where whoever must move loses to a good player. If a move \
                  takes 1 or 2 sticks, 3 is a trap: you must leave 2 or 1, and the other side \
                  takes them all.",
    },
    Term {
        word: "remainder",
        meaning: "The remainder is what is left over when you divide. 7 sticks make two groups \
                  of 3 with 1 left over, so 7 divided by 3 has remainder 1.",
    },
    Term {
        word: "bundle",
        meaning: "A bundle is 1, 2, 4, 8 or 16 sticks, and so on, doubling each time. To split a \
                  heap, keep taking the biggest bundle that fits: 13 = 8 + 4 + 1.",
    },
    Term {
        word: "binary",
        meaning: "Binary writes a number as bundles of 8, 4, 2 and 1, with a 1 for each bundle \
                  that it has and a 0 for each that it lacks. 13 = 8 + 4 + 1 has an 8, a 4, no 2 \
                  and a 1, so in binary it is 1101. Bigger numbers use 16, 32 and so on too.",
    },
    Term {
        word: "nim-sum",
        meaning: "Split each heap into bundles of 8, 4, 2 and 1, biggest first, and pair off \
                  equal bundles. Those left over add up to the nim-sum. The heaps 3, 4 and 5 are \
                  (2+1) (4) (4+1). The 4s and the 1s pair off, so the nim-sum is 2. In Nim, \
                  leave a nim-sum of 0 and you can force a win.",
    },
    Term {
        word: "nimber",
        meaning: "A heap's nimber is the size of the plain Nim heap that it plays like. It is the \
                  smallest number that is not the nimber of a size that one move can leave. If a \
                  move takes 1 or 2, the sizes 0, 1 and 2 have the nimbers 0, 1 and 2. From 3 you \
                  can leave nimber 2 or 1 but not 0, so 3 has nimber 0.",
    },
    Term {
        word: "misere",
        meaning: "In misere play the last move loses. With 2 sticks left you would take just 1, \
                  so that the other side must take the last. Type play nim misere to try it.",
    },
];

impl Term {
    /// Finds the term that a word stands for. Case, accents, hyphens, spaces and a plural do not
    /// matter.
    pub fn named(word: &str) -> Option<&'static Self> {
        let word = normalise(word);
        let singular = word.strip_suffix('s').unwrap_or(&word);
        TERMS.iter().find(|term| normalise(term.word) == singular)
    }
}

/// Returns the word in lower case, without hyphens, spaces or an accent on an `e`.
fn normalise(word: &str) -> String {
    word.to_lowercase().replace(['\u{e8}', '\u{e9}'], "e").replace(['-', ' '], "")
}

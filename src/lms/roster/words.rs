//! What a cell means, by the lists in `words.toml`.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::records::{is_number, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    SisLogin,
    Login,
    Username,
    TranslatedUsername,
    User,
    Email,
    Id,
    OtherLogin,
    TranslatedEmail,
    OtherId,
    Name,
    DisplayName,
    OtherName,
    LastName,
    OtherLastName,
    FirstName,
    OtherFirstName,
    Section,
    OtherSection,
    Status,
    Role,
    PerhapsStatus,
    WithdrawalDate,
    IsEnrolled,
    IsWithdrawn,
    NotTheStudents,
    Withdrawn,
    PerhapsWithdrawn,
    Filler,
    WithdrawnCodes,
    Staff,
    Yes,
    No,
    Total,
    PerhapsTotal,
    Group,
    Recipients,
    About,
    Title,
}

use Kind::*;

/// The surest first.
pub const LOGINS: &[Kind] = &[
    SisLogin,
    Login,
    Username,
    TranslatedUsername,
    User,
    Email,
    Id,
    OtherLogin,
    TranslatedEmail,
    OtherId,
];
pub const NAMES: &[Kind] = &[Name, DisplayName, OtherName];
pub const LAST_NAMES: &[Kind] = &[LastName, OtherLastName];
pub const FIRST_NAMES: &[Kind] = &[FirstName, OtherFirstName];
pub const WITHDRAWN: &[Kind] = &[Withdrawn, PerhapsWithdrawn];

/// No entry has more bytes, so a longer cell need not be looked at.
const LONGEST: usize = 100;

static KINDS: LazyLock<HashMap<String, Vec<Kind>>> = LazyLock::new(|| {
    let lists: HashMap<Kind, String> =
        toml::from_str(include_str!("words.toml")).expect("the tests read this file");
    let mut kinds = HashMap::<_, Vec<_>>::new();
    for (kind, list) in lists {
        list.split(',')
            .for_each(|entry| kinds.entry(words(entry).concat()).or_default().push(kind));
    }
    kinds
});

/// A cell's words, to be looked up.
pub struct Words(Vec<String>);

impl Words {
    pub fn of(cell: &str) -> Self {
        Self(if cell.len() > LONGEST { Vec::new() } else { words(cell) })
    }

    /// The words run together: `sisuserid`.
    pub fn plain(&self) -> String {
        self.0.concat()
    }

    /// Whether the whole cell is an entry of one of these kinds.
    pub fn is(&self, kinds: &[Kind]) -> bool {
        is_listed(&self.0, kinds)
    }

    /// Whether it starts with one.
    pub fn starts_with(&self, kinds: &[Kind]) -> bool {
        (1..=self.0.len().min(3)).any(|length| is_listed(&self.0[..length], kinds))
    }

    /// Whether it has one anywhere.
    pub fn has(&self, kinds: &[Kind]) -> bool {
        (1..=3).any(|length| self.0.windows(length).any(|run| is_listed(run, kinds)))
    }

    /// Whether it has one of this kind, and otherwise only numbers and filler.
    pub fn says_only(&self, kind: Kind) -> bool {
        // For each count of words, whether that many from the start are accounted for.
        let mut is_covered = vec![true];
        for end in 1..=self.0.len() {
            let is_known =
                |run: &[String]| is_listed(run, &[kind, Filler]) || is_number(&run.concat());
            let mut starts = end.saturating_sub(3)..end;
            is_covered.push(starts.any(|start| is_covered[start] && is_known(&self.0[start..end])));
        }
        is_covered[self.0.len()] && self.has(&[kind])
    }

    pub fn is_name_heading(&self) -> bool {
        [NAMES, LAST_NAMES, FIRST_NAMES].iter().any(|kinds| self.is(kinds))
    }

    pub fn is_heading(&self) -> bool {
        self.is(LOGINS) || self.is_name_heading()
    }

    /// Whether it is a longer heading for logins, such as `Your campus username`.
    pub fn mentions_login(&self) -> bool {
        self.has(&[Login, Username, TranslatedUsername]) && !self.has(&[NotTheStudents])
    }
}

fn is_listed(words: &[String], kinds: &[Kind]) -> bool {
    KINDS.get(&words.concat()).is_some_and(|found| found.iter().any(|kind| kinds.contains(kind)))
}

//! What a cell means, by the lists in `words.toml`.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::records::words;

/// One of the lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Username,
    UserId,
    Email,
    Number,
    Name,
    LastName,
    FirstName,
    Section,
    Unmistakable,
    Status,
    Role,
    IsEnrolled,
    IsGone,
    Gone,
    GoneCode,
    Staff,
    Yes,
    No,
    Filler,
}

/// The headings of a column that can serve as the login, with the best first.
pub const LOGINS: [Kind; 4] = [Kind::Username, Kind::UserId, Kind::Email, Kind::Number];
/// The headings of a name, or of a part of one.
pub const NAMES: [Kind; 3] = [Kind::Name, Kind::LastName, Kind::FirstName];

/// No entry has more bytes, so a longer cell need not be looked at.
const LONGEST: usize = 100;

/// For each entry, the lists that have it and its place in each.
static ENTRIES: LazyLock<HashMap<String, Vec<(Kind, usize)>>> = LazyLock::new(|| {
    let lists: HashMap<Kind, String> =
        toml::from_str(include_str!("words.toml")).expect("the tests read this file");
    let mut entries = HashMap::<String, Vec<_>>::new();
    for (kind, list) in lists {
        for (place, entry) in list.split(',').enumerate() {
            entries.entry(plain(entry)).or_default().push((kind, place));
        }
    }
    entries
});

/// Returns a heading in lower case, without accents, spaces or punctuation.
pub fn plain(heading: &str) -> String {
    words(heading).concat()
}

/// Returns the first of these lists that has the cell, and its place in that list. Of two headings,
/// the one with the lower rank is the better.
pub fn rank(cell: &str, kinds: &[Kind]) -> Option<(usize, usize)> {
    if cell.len() > LONGEST {
        return None;
    }
    let listed = ENTRIES.get(&plain(cell))?;
    let ranks = listed
        .iter()
        .filter_map(|(kind, place)| Some((kinds.iter().position(|it| it == kind)?, *place)));
    ranks.min()
}

/// Whether the whole cell is in one of these lists.
pub fn is(cell: &str, kinds: &[Kind]) -> bool {
    rank(cell, kinds).is_some()
}

/// Whether the cell is a known heading for logins or names.
pub fn is_heading(cell: &str) -> bool {
    is(cell, &LOGINS) || is(cell, &NAMES)
}

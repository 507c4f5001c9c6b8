//! What a cell means, by the lists in `words.toml`.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::records::words;

/// One of the lists in `words.toml`, whose comments say what each is for.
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

/// The most bytes in a cell that is looked up. No entry has more.
const MAX_ENTRY_BYTES: usize = 100;

/// Where an entry stands in one list.
struct Listing {
    kind: Kind,
    place: usize,
}

/// How good a heading is. The lower of two ranks is the better, and the list counts first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    /// The place of the heading's list among the lists that were searched.
    list: usize,
    /// The heading's place in that list.
    place: usize,
}

/// Every entry in its [`plain`] form, with the lists that have it.
static ENTRIES: LazyLock<HashMap<String, Vec<Listing>>> = LazyLock::new(|| {
    let lists: HashMap<Kind, String> =
        toml::from_str(include_str!("words.toml")).expect("the tests read this file");
    let mut entries = HashMap::<String, Vec<_>>::new();
    for (kind, list) in lists {
        for (place, entry) in list.split(',').enumerate() {
            entries.entry(plain(entry)).or_default().push(Listing { kind, place });
        }
    }
    entries
});

/// Returns a heading in lower case, without accents, spaces or punctuation.
pub fn plain(heading: &str) -> String {
    words(heading).concat()
}

/// Returns the cell's best rank in these lists, or `None` if it is in none of them.
pub fn rank(cell: &str, kinds: &[Kind]) -> Option<Rank> {
    if cell.len() > MAX_ENTRY_BYTES {
        return None;
    }
    let listings = ENTRIES.get(&plain(cell))?;
    let ranks = listings.iter().filter_map(|listing| {
        let list = kinds.iter().position(|&kind| kind == listing.kind)?;
        Some(Rank { list, place: listing.place })
    });
    ranks.min()
}

/// Whether the whole cell is in one of these lists.
pub fn is_listed(cell: &str, kinds: &[Kind]) -> bool {
    rank(cell, kinds).is_some()
}

/// Whether the cell is a known heading for logins or names.
pub fn is_heading(cell: &str) -> bool {
    is_listed(cell, &LOGINS) || is_listed(cell, &NAMES)
}

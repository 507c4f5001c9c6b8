//! What the files in a download from Blackboard show together: the usernames, and who has handed in
//! more than once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::names::Label;
use crate::check::files::name_of;
use crate::check::run::read_source;
use crate::records::is_number;

/// The attempts in one download.
#[derive(Default)]
pub struct Attempts {
    /// The time of the latest attempt under each heading.
    latest: BTreeMap<String, String>,
    /// The assignment's title with its underscore, as a receipt proves it.
    title: Option<String>,
}

impl Attempts {
    /// Reads the names of those files, and a receipt if there is one.
    pub fn survey(paths: &[PathBuf]) -> Self {
        let mut attempts = Self::default();
        for path in paths {
            let name = name_of(path);
            let Some(Label::Blackboard { heading, time, own_name }) = Label::of(&name) else {
                continue;
            };
            let latest = attempts.latest.entry(heading.into()).or_default();
            *latest = time.max(latest).into();
            if own_name.is_empty() && attempts.title.is_none() {
                attempts.title = title_by_receipt(path, heading);
            }
        }
        attempts
    }

    /// Whether the student has handed in nothing after that time.
    pub fn is_latest(&self, heading: &str, time: &str) -> bool {
        self.latest.get(heading).is_some_and(|latest| latest == time)
    }

    /// Removes the title from a heading.
    ///
    /// A title and a username may both hold underscores. Without a receipt, only the first word and
    /// a small number after it go, as in `Lab_2_`. The roster settles the rest when marks are given.
    pub fn username<'a>(&self, heading: &'a str) -> &'a str {
        if let Some(username) = self.title.as_ref().and_then(|title| heading.strip_prefix(title)) {
            return username;
        }
        let rest = heading.split_once('_').map_or(heading, |(_, rest)| rest);
        match rest.split_once('_') {
            Some((number, username)) if is_number(number) && number.len() <= 2 => username,
            _ => rest,
        }
    }
}

/// Finds the title by the username in a receipt, which begins with `Name: Ada Li (ada)`.
fn title_by_receipt(receipt: &Path, heading: &str) -> Option<String> {
    let text = read_source(receipt).ok()?;
    let (_, username) = text.lines().next()?.trim_end().strip_suffix(')')?.rsplit_once('(')?;
    heading.strip_suffix(username).filter(|title| title.ends_with('_')).map(String::from)
}

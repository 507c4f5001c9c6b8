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
    /// The assignment's title with its underscore, if a receipt has shown where the title ends.
    title: Option<String>,
}

impl Attempts {
    /// Finds the attempts from the names of those files, and the title from a receipt among them.
    pub fn survey(paths: &[PathBuf]) -> Self {
        let mut attempts = Self::default();
        for path in paths {
            let name = name_of(path);
            let Some(Label::Blackboard { heading, time, own_name }) = Label::parse(&name) else {
                continue;
            };
            let latest = attempts.latest.entry(heading.into()).or_default();
            if time > latest.as_str() {
                *latest = time.into();
            }
            let is_receipt = own_name.is_empty();
            if is_receipt && attempts.title.is_none() {
                attempts.title = title_by_receipt(path, heading);
            }
        }
        attempts
    }

    /// Whether that is the time of the student's latest attempt.
    pub fn is_latest(&self, heading: &str, time: &str) -> bool {
        self.latest.get(heading).is_some_and(|latest| latest == time)
    }

    /// Returns the username in a heading, by removing the title before it.
    ///
    /// A title and a username may both hold underscores. Without a receipt, only the first word and
    /// a small number after it are removed, as in `Lab_2_`. Any rest of the title is dealt with
    /// when the names are matched to the roster.
    pub fn username<'a>(&self, heading: &'a str) -> &'a str {
        if let Some(title) = &self.title
            && let Some(username) = heading.strip_prefix(title)
        {
            return username;
        }
        let rest = heading.split_once('_').map_or(heading, |(_, rest)| rest);
        match rest.split_once('_') {
            Some((number, username)) if is_number(number) && number.len() <= 2 => username,
            _ => rest,
        }
    }
}

/// Finds the title by the username in a receipt, which begins with `Name: Ada Li (ada)`. For the
/// heading `Lab_2_ada`, the title is then `Lab_2_`.
fn title_by_receipt(receipt: &Path, heading: &str) -> Option<String> {
    let text = read_source(receipt).ok()?;
    let first_line = text.lines().next()?.trim_end();
    let (_, username) = first_line.strip_suffix(')')?.rsplit_once('(')?;
    let title = heading.strip_suffix(username)?;
    title.ends_with('_').then(|| title.into())
}

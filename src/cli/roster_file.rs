//! The options with which a person tells `nimlab roster` how to read its file.

use std::path::Path;

use encoding_rs::Encoding;

use super::input;
use crate::error::{Error, print_note};
use crate::lms::Interface;
use crate::lms::roster::{self, Choices, Header, Roster};
use crate::lms::sheet::tidy;
use crate::records::SameStudent;

/// The options that say how to read a roster's file.
#[derive(clap::Args)]
#[group(multiple = true, conflicts_with_all = ["reset", "reset_all", "remove"])]
pub struct ReadingOptions {
    /// The line that holds the headings, or none
    #[arg(long, value_name = "LINE")]
    header: Option<Header>,

    /// The column of logins, by heading or by number from 1. Those of the names will do
    #[arg(long, value_name = "COLUMN[,COLUMN]")]
    login: Option<String>,

    /// The column of names, or those of last and first names, or none
    #[arg(long, value_name = "COLUMN[,COLUMN]")]
    name: Vec<String>,

    /// The column of sections, or none
    #[arg(long, value_name = "COLUMN")]
    section: Option<String>,

    /// The encoding of a file that is not Unicode, such as windows-1252 or shift_jis
    #[arg(long, value_name = "NAME", value_parser = input::parse_encoding)]
    encoding: Option<&'static Encoding>,

    /// Leave these lines out
    #[arg(long, value_name = "LINE,...", value_delimiter = ',')]
    skip: Vec<usize>,

    /// Enrol the students in these lines, though they would be left out
    #[arg(long, value_name = "LINE,...", value_delimiter = ',')]
    keep: Vec<usize>,

    /// The enrolled login OLD is the file's login NEW, and keeps its code and marks. The two may be
    /// equal
    #[arg(long, value_name = "OLD=NEW,...", value_parser = parse_pairs)]
    same: Vec<Pairs>,
}

/// The value of one `--same`.
#[derive(Clone)]
struct Pairs(Vec<SameStudent>);

impl ReadingOptions {
    /// Reads the roster, and says on stderr what was taken and what was left out.
    pub fn read(&self, file: &Path) -> Result<Roster, Error> {
        let (name, bytes) = input::read(file)?;
        let names = if self.name.is_empty() { None } else { Some(self.name.join(",")) };
        let choices = Choices {
            encoding: self.encoding,
            header: self.header,
            login: self.login.clone(),
            names,
            section: self.section.clone(),
            skip: self.skip.iter().copied().collect(),
            keep: self.keep.iter().copied().collect(),
        };
        let roster = roster::read(&bytes, &choices)
            .map_err(|cause| input::refused(&name, cause.explain(Interface::CommandLine)))?;

        print_note(format_args!("{name}: {}", roster.layout));
        for remark in &roster.notes {
            print_note(format_args!("{name}: {remark}"));
        }
        for row in &roster.left_out {
            print_note(format_args!("{name}: {row}"));
        }
        Ok(roster)
    }

    /// Returns the pairs of all `--same` options.
    pub fn same_students(&self) -> Vec<SameStudent> {
        self.same.iter().flat_map(|Pairs(pairs)| pairs.clone()).collect()
    }
}

/// Reads `OLD=NEW,...`. A single pair is not split at commas, as a name may serve as the login. So
/// `ada=ali,bo=bo` is two pairs, and `Li, Ada=ali` is one.
fn parse_pairs(text: &str) -> Result<Pairs, &'static str> {
    let is_single = text.matches('=').count() == 1;
    let mut pairs = Vec::new();
    for pair in text.split(|c| c == ',' && !is_single) {
        let (old, new) = pair.split_once('=').ok_or(
            "give pairs such as ada=ali,bo=bo. If a login has a comma, give its pair a --same of \
             its own",
        )?;
        pairs.push(SameStudent { old: tidy(old).into(), new: tidy(new).into() });
    }
    Ok(Pairs(pairs))
}

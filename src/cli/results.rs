//! `nimlab results`: who has done what.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::options::LOCK_TIMEOUT;
use super::options::Storage;
use super::output::deliver;
use crate::course::Mark;
use crate::error::{Error, note};
use crate::records::Database;
use crate::records::report::{self, Grading};

#[derive(clap::Args)]
pub struct Args {
    /// Print name,login,marks,last_seen
    #[arg(long, conflicts_with_all = ["canvas", "require", "points", "zeros"])]
    csv: bool,

    /// Print a file for Canvas's gradebook import, for the assignment of this title
    #[arg(long, value_name = "TITLE", value_parser = title)]
    canvas: Option<String>,

    /// The marks that earn the points, in equal shares
    #[arg(long, requires = "canvas", value_name = "MARK,...")]
    #[arg(value_delimiter = ',', value_parser = mark)]
    #[arg(default_value = "lesson1,lesson2,lesson3")]
    require: Vec<Mark>,

    /// The points for all of the required marks
    #[arg(long, requires = "canvas", value_name = "N", default_value = "10", value_parser = points)]
    points: f64,

    /// Give 0 to students with none of the marks, instead of leaving them out
    #[arg(long, requires = "canvas")]
    zeros: bool,

    /// Write to this new, private file instead of stdout
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    storage: Storage,
}

pub fn run(args: Args) -> Result<(), Error> {
    let standings = Database::open(&args.storage.announce(), LOCK_TIMEOUT)
        .and_then(|mut database| database.standings());
    let standings = standings.map_err(|error| args.storage.failure(&error))?;
    let bytes = match args.canvas {
        Some(title) => {
            let required = BTreeSet::from_iter(args.require).into_iter().collect();
            let grading = Grading { title, required, points: args.points, zeros: args.zeros };
            let scored = standings.iter().filter(|standing| grading.earned(standing) > 0).count();
            let (all, fate) = (standings.len(), if args.zeros { "get 0" } else { "are left out" });
            note(format_args!(
                "{scored} of {all} students have any of {}; the others {fate}",
                list(grading.required.iter().copied())
            ));
            report::canvas(&standings, &grading)
        }
        None if args.csv => report::csv(&standings),
        None => report::table(&standings),
    };
    deliver(&bytes, args.out.as_deref())?.keep();
    Ok(())
}

fn list(marks: impl Iterator<Item = Mark>) -> String {
    marks.map(|mark| mark.to_string()).collect::<Vec<_>>().join(", ")
}

fn mark(text: &str) -> Result<Mark, String> {
    Mark::named(&text.trim().to_lowercase())
        .ok_or_else(|| format!("there is no such mark. The marks are {}", list(Mark::all())))
}

fn points(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|points| (0.01..=1e6).contains(points))
        .ok_or("give a number from 0.01 to 1000000, such as 10 or 2.5")
}

/// Canvas drops a column that looks like one of its own, without a word.
fn title(text: &str) -> Result<String, &'static str> {
    const OWN: [&str; 7] = [
        "Student",
        "ID",
        "SIS User ID",
        "SIS Login ID",
        "Section",
        "Integration ID",
        "Root Account",
    ];
    let is_total = |kind: &&str| {
        ["Score", "Points", "Grade"].iter().any(|unit| text.contains(&format!("{kind} {unit}")))
    };
    match text.trim() {
        title if title.is_empty() || title.contains(char::is_control) => {
            Err("give the assignment's title, on one line")
        }
        title if OWN.contains(&title) || ["Current", "Final", "Override"].iter().any(is_total) => {
            Err("Canvas would take that for one of its own columns. Choose another title")
        }
        title => Ok(title.into()),
    }
}

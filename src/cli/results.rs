//! `nimlab results`: who has done what.

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use super::grading::GradingOptions;
use super::storage::Storage;
use super::{input, output};
use crate::error::{Error, print_note};
use crate::lms::gradebook::{self, FillError, FillOptions, Filled, Remark};
use crate::lms::{history, report};
use crate::records::{Ambiguity, ClassReport};
use crate::unicode::quoted;

/// How many assignments a message lists.
const MAX_LISTED: usize = 200;

#[derive(clap::Args)]
#[command(mut_arg("require", |arg| arg.requires("fill")))]
#[command(
    after_help = "It uses what nimlab grading has saved. --require and --due each replace their part of that."
)]
/// The arguments of `nimlab results`.
pub struct Args {
    /// Print name,login,marks,last_seen
    #[arg(long, conflicts_with_all = ["fill", "column", "require", "points", "zeros", "lower"])]
    csv: bool,

    /// Print this student's history: each login, try, mark, award and revocation
    #[arg(long, value_name = "LOGIN", conflicts_with_all = ["csv", "fill", "due", "section"])]
    student: Option<String>,

    /// Fill in this grade export of Canvas, Moodle, Blackboard or Brightspace, to import it back
    #[arg(long, requires = "column", value_name = "EXPORT")]
    fill: Option<PathBuf>,

    /// The assignment to fill in, by its plain name
    #[arg(long, requires = "fill", value_name = "TITLE")]
    column: Option<String>,

    /// The export's encoding, if a name or a title with accents is not found
    #[arg(long, requires = "fill", value_name = "NAME", value_parser = input::parse_encoding)]
    encoding: Option<&'static Encoding>,

    #[command(flatten)]
    grading: GradingOptions,

    /// The points for all of the required marks [default: the export's]
    #[arg(long, requires = "fill", value_name = "N", value_parser = input::parse_points)]
    points: Option<f64>,

    /// Give 0 to students with none of the marks, instead of leaving them out
    #[arg(long, requires = "fill")]
    zeros: bool,

    /// Write a score that is below the grade in the export, instead of leaving the student out
    #[arg(long, requires = "fill")]
    lower: bool,

    /// Only the students of this section
    #[arg(long, value_name = "NAME")]
    section: Option<String>,

    /// Write to this new, private file instead of stdout
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    storage: Storage,
}

/// Prints the marks, a history, or a filled export.
pub fn run(args: &Args) -> Result<(), Error> {
    args.grading.check()?;
    let records = args.storage.records();
    if let Some(login) = &args.student {
        let (student, entries) =
            records.history(login).map_err(|error| args.storage.failure(error))?;
        print_note(format_args!("the history of {student}"));
        let rows = history::rows(entries, student.login());
        return deliver(history::table(&rows), args);
    }

    let mut report = records.report().map_err(|error| args.storage.failure(error))?;
    args.grading.apply_to(&mut report.grading);
    if let Some(due) = report.grading.due {
        print_note(format_args!("a mark is late after {due}"));
    }
    if let Some(section) = &args.section {
        report.limit_to(section).map_err(|error| args.storage.failure(error))?;
    }

    if let Some(export) = &args.fill {
        return fill(args, export, &report);
    }
    let text = if args.csv { report::csv(&report) } else { report::table(&report) };
    deliver(text, args)?;
    name_late_students(&report::late_students(&report, |_| true));
    Ok(())
}

/// Prints a line on stderr for each student with a late mark, and then how to make one count.
fn name_late_students(lines: &[String]) {
    for line in lines {
        print_note(format_args!("late, so not counted: {line}"));
    }
    if !lines.is_empty() {
        print_note("nimlab extend LOGIN MARK makes a late mark count");
    }
}

/// Writes the text to `--out`, with a byte-order mark for spreadsheets, or else to stdout.
fn deliver(text: Vec<u8>, args: &Args) -> Result<(), Error> {
    let bytes = if args.out.is_some() { report::with_byte_order_mark(&text) } else { text };
    output::deliver(&bytes, args.out.as_deref())
}

/// Fills in a gradebook's export, writes it out, and says on stderr what was left out and why.
fn fill(args: &Args, export: &Path, report: &ClassReport) -> Result<(), Error> {
    let (name, export) = input::read(export)?;
    let options = FillOptions {
        title: args.column.clone().unwrap_or_default(),
        points: args.points,
        zeros: args.zeros,
        lower: args.lower,
        encoding: args.encoding,
    };
    let Filled { bytes, remarks, .. } = gradebook::fill(&export, &options, report)
        .map_err(|cause| input::refused(&name, with_remedy(&cause)))?;
    output::deliver(&bytes, args.out.as_deref())?;

    let grading = &report.grading;
    print_note(format_args!("the marks that count are {}", grading.list_weights()));
    name_late_students(&report::late_students(report, |mark| grading.required.contains_key(&mark)));
    for remark in remarks {
        match remark {
            Remark::Ungraded(_) => print_note(format_args!("{remark}. --zeros gives them 0")),
            Remark::WouldGoDown { .. } => print_note(format_args!("{remark}. --lower writes it")),
            _ => print_note(remark),
        }
    }
    Ok(())
}

/// Returns an error's message, followed by the command line's remedy if there is one.
fn with_remedy(error: &FillError) -> String {
    let remedy = match error {
        FillError::NoSuchTitle { titles, .. } => {
            format!("Give --column one of these:{}", list_names(titles))
        }
        FillError::SharedTitle { headings, .. } => {
            format!("Give --column the whole heading of one:{}", list_names(headings))
        }
        FillError::NotPoints { .. } => {
            "Have the assignment shown and exported in points, or give another --column".into()
        }
        FillError::NoPoints(_) => "Give --points N".into(),
        FillError::OtherPoints { .. } => {
            "Leave out --points, or change the assignment and export again".into()
        }
        FillError::Ambiguous(Ambiguity::TwoRows { .. }) => "Remove the row that is not".into(),
        FillError::Ambiguous(Ambiguity::TwoStudents { .. }) => {
            "Take one of them out, with nimlab roster --remove".into()
        }
        _ => return error.to_string(),
    };
    format!("{error}. {remedy}")
}

/// Returns the first of the names, each in quotes on a new line.
fn list_names(names: &[String]) -> String {
    names.iter().take(MAX_LISTED).map(|name| format!("\n  {}", quoted(name))).collect()
}

//! `nimlab results`: who has done what.

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use jiff::ZonedDateTime;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

use super::storage::Storage;
use super::{input, output};
use crate::course::Mark;
use crate::error::{Error, note};
use crate::lms::gradebook::{self, FillError, FillOptions, Filled, Remark, canvas};
use crate::lms::{Interface, history, report};
use crate::records::{Ambiguity, ClassReport, Grading, Weights};
use crate::unicode::quoted;

/// How many assignments a message lists.
const LISTED: usize = 200;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("grades"))]
pub struct Args {
    /// Print name,login,marks,last_seen
    #[arg(long, conflicts_with_all = ["grades", "column", "require", "points", "zeros"])]
    csv: bool,

    /// Print this student's history: each login, try, mark, award and revocation
    #[arg(long, value_name = "LOGIN", conflicts_with_all = ["csv", "grades", "due", "section"])]
    student: Option<String>,

    /// Fill in this grade export of Canvas, Moodle, Blackboard or Brightspace, to import it back
    #[arg(long, group = "grades", requires = "column", value_name = "EXPORT")]
    fill: Option<PathBuf>,

    /// The assignment to fill in, by its plain name
    #[arg(long, requires = "fill", conflicts_with = "canvas", value_name = "TITLE")]
    column: Option<String>,

    /// The export's encoding, if it is not UTF-8, UTF-16 or Windows-1252
    #[arg(long, requires = "fill", value_name = "NAME", value_parser = input::encoding)]
    encoding: Option<&'static Encoding>,

    /// Print a file that makes a new assignment of this title in Canvas
    #[arg(long, group = "grades", value_name = "TITLE", value_parser = title)]
    canvas: Option<String>,

    /// The marks that earn the points, in equal shares or with weights, as in demo=6,lesson1=1
    #[arg(long, requires = "grades", value_name = "MARK,...")]
    #[arg(value_delimiter = ',', value_parser = input::weighted_mark)]
    #[arg(default_value = "lesson1,lesson2,lesson3")]
    require: Vec<(Mark, f64)>,

    /// The points for all of the required marks [default: the export's, or 10 with --canvas]
    #[arg(long, requires = "grades", value_name = "N", value_parser = input::points)]
    points: Option<f64>,

    /// Give 0 to students with none of the marks, instead of leaving them out
    #[arg(long, requires = "grades")]
    zeros: bool,

    /// Count only the marks earned by this local time, such as "2027-01-15 23:59"
    #[arg(long, value_name = "TIME", value_parser = due)]
    due: Option<ZonedDateTime>,

    /// Only the students of this section
    #[arg(long, value_name = "NAME")]
    section: Option<String>,

    /// Write to this new, private file instead of stdout
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    storage: Storage,
}

pub fn run(args: &Args) -> Result<(), Error> {
    let due = args.due.as_ref().map(|due| due.timestamp().as_second());
    let (required, records) = (weights(&args.require)?, args.storage.records());
    let failed = |error| args.storage.failure(error);
    if let Some(login) = &args.student {
        let (student, entries) = records.history(login).map_err(failed)?;
        note(format_args!("the history of {student}"));
        return deliver(history::table(&history::rows(entries, student.login())), args);
    }
    let mut report = records.report(due).map_err(failed)?;
    if let Some(due) = &args.due {
        let time = due.strftime("%Y-%m-%d %H:%M:%S (UTC%:z)");
        note(format_args!("counting the marks earned by {time}, and those awarded"));
    }
    if let Some(section) = &args.section {
        report.limit_to(section).map_err(failed)?;
    }
    let text = match (&args.fill, &args.canvas) {
        (Some(export), _) => return fill(args, export, required, &report),
        (_, Some(title)) => {
            let points = args.points.unwrap_or(canvas::DEFAULT_POINTS);
            new_assignment(&report, title, &Grading { required, points, zeros: args.zeros })
        }
        _ if args.csv => report::csv(&report),
        _ => report::table(&report),
    };
    deliver(text, args)
}

fn weights(given: &[(Mark, f64)]) -> Result<Weights, Error> {
    let weights = Weights::from_iter(given.iter().copied());
    match given.iter().find(|(mark, weight)| weights[mark] != *weight) {
        Some((mark, _)) => Err(Error::usage(format!("--require gives {mark} two weights."))),
        None => Ok(weights),
    }
}

fn deliver(text: Vec<u8>, args: &Args) -> Result<(), Error> {
    let bytes = if args.out.is_some() { report::with_byte_order_mark(&text) } else { text };
    output::deliver(&bytes, args.out.as_deref())
}

fn fill(args: &Args, export: &Path, required: Weights, report: &ClassReport) -> Result<(), Error> {
    let (name, export) = input::read(export)?;
    let marks = input::list(&required);
    let options = FillOptions {
        title: args.column.clone().unwrap_or_default(),
        required,
        points: args.points,
        zeros: args.zeros,
        encoding: args.encoding,
        interface: Interface::CommandLine,
    };
    let Filled { bytes, remarks } = gradebook::fill(&export, &options, report)
        .map_err(|cause| input::refused(&name, with_remedy(&cause)))?;
    output::deliver(&bytes, args.out.as_deref())?;
    note(format_args!("the required marks are {marks}"));
    for remark in remarks {
        match remark {
            Remark::Ungraded(_) => note(format_args!("{remark}. --zeros gives them 0")),
            _ => note(remark),
        }
    }
    Ok(())
}

fn with_remedy(error: &FillError) -> String {
    let list = |names: &[String]| {
        String::from_iter(names.iter().take(LISTED).map(|name| format!("\n  {}", quoted(name))))
    };
    let remedy = match error {
        FillError::NoSuchTitle { titles, .. } => {
            &format!("Give --column one of these:{}", list(titles))
        }
        FillError::SharedTitle { headings, .. } => {
            &format!("Give --column the whole heading of one:{}", list(headings))
        }
        FillError::NotPoints { .. } => {
            "Have the assignment shown and exported in points, or give another --column"
        }
        FillError::NoPoints(_) => "Give --points N",
        FillError::OtherPoints { .. } => {
            "Leave out --points, or change the assignment and export again"
        }
        FillError::Ambiguous(Ambiguity::TwoRows { .. }) => "Remove the row that is not",
        FillError::Ambiguous(Ambiguity::TwoStudents { .. }) => {
            "Take one of them out, with nimlab roster --remove"
        }
        _ => return error.to_string(),
    };
    format!("{error}. {remedy}")
}

fn new_assignment(report: &ClassReport, title: &str, grading: &Grading) -> Vec<u8> {
    let scored = report.students().filter(|row| grading.earned(row) > 0.0).count();
    let (all, fate) =
        (report.students().count(), if grading.zeros { "get 0" } else { "are left out" });
    let marks = input::list(&grading.required);
    note(format_args!("{scored} of {all} students have any of {marks}; the others {fate}"));
    note(format_args!(
        "Canvas takes Points Possible ({0}) only for a new assignment. An existing one keeps its \
         own, so full marks could become {0} of 100, and an excused student would get a grade. \
         For an existing assignment, use --fill EXPORT --column TITLE",
        grading.points
    ));
    canvas::new_assignment(report, title, grading)
}

/// A minute or a day counts to its end, as it does in a gradebook.
fn due(text: &str) -> Result<ZonedDateTime, &'static str> {
    let text = text.trim().replace('T', " ");
    let endings = ["", ":59", " 23:59:59"];
    let time = endings
        .iter()
        .find_map(|end| DateTime::strptime("%Y-%m-%d %H:%M:%S", format!("{text}{end}")).ok());
    time.filter(|time| time.year() >= 1970)
        .and_then(|time| time.to_zoned_datetime(TimeZone::system()).ok())
        .ok_or("give a date and a local time, such as \"2027-01-15 23:59\"")
}

fn title(text: &str) -> Result<String, String> {
    match text.trim() {
        title if title.is_empty() || title.contains(char::is_control) => {
            Err("give the assignment's title, on one line".into())
        }
        title if canvas::is_reserved(title) => {
            Err(format!("{}. Choose another title", canvas::RESERVED))
        }
        title => Ok(title.into()),
    }
}

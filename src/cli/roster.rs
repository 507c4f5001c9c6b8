//! `nimlab roster`: enrols a class and issues login codes, all or nothing.
//!
//! A code cannot be read back, so it is handed out first, and only then made to work. The database
//! is not locked while the codes are drawn or printed.

use std::path::{self, Path, PathBuf};

use super::code_file::{self, CodeFile};
use super::roster_file::ReadingOptions;
use super::storage::Storage;
use super::{output, preview};
use crate::error::{Error, print_note};
use crate::lms::{report, slips};
use crate::records::{IssuedCode, Records, RecordsError, Student, code};
use crate::web::PublicUrl;

/// The arguments of `nimlab roster`.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("task").required(true))]
pub struct Args {
    /// A gradebook export, a CSV or .xlsx with a header, or a pasted list; - is stdin
    #[arg(group = "task")]
    file: Option<PathBuf>,

    #[command(flatten)]
    reading: ReadingOptions,

    /// Give these students new codes, and void their old ones
    #[arg(long, group = "task", value_name = "LOGIN", num_args = 1..)]
    reset: Vec<String>,

    /// Give every student a new code
    #[arg(long, group = "task")]
    reset_all: bool,

    /// Take these students out of every report, and void their codes
    #[arg(long, group = "task", value_name = "LOGIN", num_args = 1.., conflicts_with_all = ["out", "slips"])]
    remove: Vec<String>,

    /// Show what would change, and write nothing
    #[arg(long)]
    dry_run: bool,

    /// Write the codes to this new, private file instead of stdout
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Also write the codes to this new, private web page, to print and cut
    #[arg(long, value_name = "FILE", requires = "public_url")]
    slips: Option<PathBuf>,

    /// The address that students open, for the slips, such as http://lab.example.edu:4080
    #[arg(long, env = "NIMLAB_PUBLIC_URL", value_name = "URL")]
    public_url: Option<PublicUrl>,

    #[command(flatten)]
    storage: Storage,
}

/// Enrols, resets or removes students. The files of codes have temporary names until that has
/// worked, and then get the names that `--out` and `--slips` give.
pub fn run(args: &Args) -> Result<(), Error> {
    let Outcome { files, summary } = do_task(args).map_err(|error| {
        // After an error of several lines, such as a list, the last sentence gets its own line.
        let gap = if error.to_string().contains('\n') { '\n' } else { ' ' };
        Error::failure(format!("{error}{gap}Nothing was changed."))
    })?;

    // Every file is kept, even if another cannot be named.
    let published: Vec<Result<(), Error>> = files.into_iter().map(CodeFile::publish).collect();
    if args.dry_run {
        print_note(format_args!("{summary}\nThis was a dry run, so nothing was changed."));
    } else {
        print_note(summary);
    }
    // The first failure is reported, after the summary.
    published.into_iter().collect()
}

/// What a task has done, or with `--dry-run` would do.
struct Outcome {
    /// The files of codes, which wait for their names.
    files: Vec<CodeFile>,
    /// The line that the command ends with.
    summary: String,
}

/// Does the one task that the arguments name. If it fails, nothing has changed.
fn do_task(args: &Args) -> Result<Outcome, Error> {
    if let Some(file) = &args.file {
        enrol(file, args)
    } else if args.remove.is_empty() {
        // clap requires a task, so this is `--reset` or `--reset-all`.
        reset(args)
    } else {
        remove(args)
    }
}

/// Imports a roster, and issues codes to the students who need one.
fn enrol(file: &Path, args: &Args) -> Result<Outcome, Error> {
    let roster = args.reading.read(file)?;
    let same = args.reading.same_students();
    let records = args.storage.records();
    let plan = records.plan(&roster.entries, &same).map_err(|error| args.storage.failure(error))?;
    let summary = preview::show_import(&plan);
    let files = issue_codes(args, &records, plan.needing_codes(), |codes| {
        records.enrol(&roster.entries, &same, codes)
    })?;
    Ok(Outcome { files, summary })
}

/// Issues new codes, for `--reset` and `--reset-all`.
fn reset(args: &Args) -> Result<Outcome, Error> {
    let records = args.storage.records();
    let students = if args.reset_all { records.students() } else { records.find(&args.reset) };
    let students = students.map_err(|error| args.storage.failure(error))?;
    let fate = if args.dry_run { "would be" } else { "are" };
    let summary = format!("new codes: {} (the old ones {fate} void)", students.len());
    let files = issue_codes(args, &records, &students, |codes| records.reset(codes))?;
    Ok(Outcome { files, summary })
}

/// Removes the students that `--remove` names.
fn remove(args: &Args) -> Result<Outcome, Error> {
    let records = args.storage.records();
    let students = if args.dry_run {
        records.find(&args.remove)
    } else {
        code_file::recover(&records, &args.storage, &[])?;
        records.remove(&args.remove)
    };
    let students = students.map_err(|error| args.storage.failure(error))?;
    Ok(Outcome { files: Vec::new(), summary: preview::show_removal(&students) })
}

/// Draws a code for each student, hands the codes out, and has `commit` make them work. A dry run
/// does none of that.
fn issue_codes<'a>(
    args: &Args,
    records: &Records,
    students: impl IntoIterator<Item = &'a Student>,
    commit: impl FnOnce(&[IssuedCode]) -> Result<(), RecordsError>,
) -> Result<Vec<CodeFile>, Error> {
    if args.dry_run {
        return Ok(Vec::new());
    }
    records.check_writable().map_err(|error| args.storage.failure(error))?;
    let outputs: Vec<&Path> = args.out.iter().chain(&args.slips).map(PathBuf::as_path).collect();
    let recovered = code_file::recover(records, &args.storage, &outputs)?;

    let codes = code::draw_for(students).map_err(|cause| args.storage.failure(cause.into()))?;
    let files = write_codes(args, &codes, &recovered)?;
    commit(&codes).map_err(|error| {
        Error::failure(format!("{} Any codes printed are void.", args.storage.failure(error)))
    })?;
    Ok(files)
}

/// Writes the slips and the list of codes, and returns the files that wait for their names.
/// `recovered` has the files that a killed run left, and that this run has just named.
fn write_codes(
    args: &Args,
    issued: &[IssuedCode],
    recovered: &[PathBuf],
) -> Result<Vec<CodeFile>, Error> {
    let database = args.storage.path();
    let mut files = Vec::new();
    if let Some(file) = &args.slips
        && let Some(url) = &args.public_url
    {
        if issued.is_empty() {
            print_note(
                "there are no new codes, so no slips. --reset and --reset-all issue new ones",
            );
        } else {
            let page = slips::page(issued, &url.to_string());
            files.push(CodeFile::write(file, &page, &database, "--slips")?);
        }
    }

    let codes = report::codes(issued);
    match &args.out {
        // The same command, run again after it was killed, has nothing left to do.
        Some(file) if issued.is_empty() && is_among(file, recovered) => {}
        Some(file) => {
            let bytes = report::with_byte_order_mark(&codes);
            files.push(CodeFile::write(file, &bytes, &database, "--out")?);
        }
        None => output::print(&codes)?,
    }
    Ok(files)
}

/// Whether the file is one of the others, when all paths are made absolute.
fn is_among(file: &Path, others: &[PathBuf]) -> bool {
    let file = path::absolute(file).ok();
    others.iter().any(|other| path::absolute(other).ok() == file)
}

//! `nimlab roster`: enrols a class and issues login codes, all or nothing.

use std::path::{self, Path, PathBuf};

use encoding_rs::Encoding;

use super::code_file::{self, CodeFile};
use super::storage::Storage;
use super::{input, output, preview};
use crate::error::{Error, note};
use crate::lms::roster::{self, Choices, Roster};
use crate::lms::{Interface, report, slips};
use crate::records::{IssuedCode, Pending, RecordsError};
use crate::web::PublicUrl;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("task").required(true))]
pub struct Args {
    /// A gradebook export, a CSV or .xlsx with a header, or a pasted list; - is stdin
    #[arg(group = "task")]
    file: Option<PathBuf>,

    /// The column of logins, by heading or by number from 1. Those of the names will do
    #[arg(long, value_name = "COLUMN[,COLUMN]", conflicts_with_all = OTHER_TASKS)]
    login: Option<String>,

    /// The column of names, or those of last and first names
    #[arg(long, value_name = "COLUMN[,COLUMN]", value_delimiter = ',', conflicts_with_all = OTHER_TASKS)]
    name: Vec<String>,

    /// The file's encoding, such as windows-1250 or shift_jis
    #[arg(long, value_name = "NAME", value_parser = input::encoding, conflicts_with_all = OTHER_TASKS)]
    encoding: Option<&'static Encoding>,

    /// Enrol the students in these lines, though they would be left out
    #[arg(long, value_name = "LINE,...", value_delimiter = ',', conflicts_with_all = OTHER_TASKS)]
    keep: Vec<usize>,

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

const OTHER_TASKS: [&str; 3] = ["reset", "reset_all", "remove"];

pub fn run(args: &Args) -> Result<(), Error> {
    let (files, summary) = change(args).map_err(|error| {
        let gap = if error.to_string().contains('\n') { '\n' } else { ' ' };
        Error::failure(format!("{error}{gap}Nothing was changed."))
    })?;
    // Every file is kept, even if another cannot be named.
    let published: Vec<_> = files.into_iter().map(CodeFile::publish).collect();
    note(summary);
    published.into_iter().collect()
}

/// Returns the files that wait for their names, and a line on what was done.
fn change(args: &Args) -> Result<(Vec<CodeFile>, String), Error> {
    let roster = args.file.as_deref().map(|file| read(file, args)).transpose()?;
    let (summary, pending) = stage(args, roster).map_err(|error| args.storage.failure(error))?;
    let Some(pending) = pending else {
        return Ok((Vec::new(), format!("{summary}\nThis was a dry run, so nothing was changed.")));
    };
    let outputs = Vec::from_iter(args.out.iter().chain(&args.slips).map(PathBuf::as_path));
    let recovered = code_file::recover(&pending, &args.storage.path(), &outputs)?;

    // A code cannot be read back, so it must be out before it counts.
    let has_codes = args.remove.is_empty();
    let files = if has_codes { write_codes(args, &pending.codes, &recovered)? } else { Vec::new() };
    pending.commit().map_err(|error| {
        Error::failure(format!("{} Any codes printed are void.", args.storage.failure(error)))
    })?;
    Ok((files, summary))
}

/// Shows whom the task concerns. Returns a line to end with, and the change unless it is a dry run.
fn stage(args: &Args, roster: Option<Roster>) -> Result<(String, Option<Pending>), RecordsError> {
    let records = args.storage.records();
    match roster {
        Some(roster) if args.dry_run => {
            Ok((preview::import(&records.plan(&roster.entries)?), None))
        }
        Some(roster) => {
            let (plan, pending) = records.enrol(&roster.entries)?;
            Ok((preview::import(&plan), Some(pending)))
        }
        None if args.remove.is_empty() => {
            let students =
                if args.reset_all { records.students()? } else { records.find(&args.reset)? };
            let ids = Vec::from_iter(students.iter().map(|known| known.id));
            let pending = if args.dry_run { None } else { Some(records.reset(&ids)?) };
            let fate = if args.dry_run { "would be" } else { "are" };
            Ok((format!("new codes: {} (the old ones {fate} void)", ids.len()), pending))
        }
        None => {
            let students = records.find(&args.remove)?;
            let ids = Vec::from_iter(students.iter().map(|known| known.id));
            let pending = if args.dry_run { None } else { Some(records.remove(&ids)?) };
            Ok((preview::removal(&students), pending))
        }
    }
}

fn read(file: &Path, args: &Args) -> Result<Roster, Error> {
    let (name, bytes) = input::read(file)?;
    let choices = Choices {
        login: args.login.clone(),
        names: args.name.clone(),
        encoding: args.encoding,
        keep: args.keep.iter().copied().collect(),
        interface: Interface::CommandLine,
    };
    let roster = roster::read(&bytes, &choices)
        .map_err(|cause| input::refused(&name, cause.explain(choices.interface)))?;
    roster.notes.iter().for_each(|remark| note(format_args!("{name}: {remark}")));
    roster.left_out.iter().for_each(|row| note(format_args!("{name}: {row}")));
    Ok(roster)
}

fn write_codes(
    args: &Args,
    issued: &[IssuedCode],
    recovered: &[PathBuf],
) -> Result<Vec<CodeFile>, Error> {
    let database = args.storage.path();
    let mut files = Vec::new();
    match args.slips.as_ref().zip(args.public_url.as_ref()) {
        Some(_) if issued.is_empty() => {
            note("there are no new codes, so no slips. --reset and --reset-all issue new ones")
        }
        Some((file, url)) => files.push(CodeFile::write(
            file,
            &slips::page(issued, &url.to_string()),
            &database,
            "--slips",
        )?),
        None => {}
    }
    let (codes, absolute) = (report::codes(issued), |file: &PathBuf| path::absolute(file).ok());
    match &args.out {
        // The same command, run again after it was killed, has nothing left to do.
        Some(file)
            if issued.is_empty()
                && recovered.iter().any(|other| absolute(other) == absolute(file)) => {}
        Some(file) => files.push(CodeFile::write(
            file,
            &report::with_byte_order_mark(&codes),
            &database,
            "--out",
        )?),
        None => output::print(&codes)?,
    }
    Ok(files)
}

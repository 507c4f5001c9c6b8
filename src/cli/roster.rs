//! `nimlab roster`: enrols a class and issues login codes, all or nothing.

use std::collections::HashSet;
use std::path::{self, Path, PathBuf};

use encoding_rs::Encoding;

use super::code_file::{self, CodeFile};
use super::options::{LOCK_TIMEOUT, Storage};
use super::output::{self, RemoveOnDrop};
use super::{input, preview};
use crate::error::{Error, note};
use crate::lms::roster::{self, Choices, Roster};
use crate::lms::{report, slips};
use crate::records::{
    Class, Database, DatabaseError, EnrolError, Enrolled, Enrolment, MatchError, Plan,
};
use crate::web::PublicUrl;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("task").required(true))]
pub struct Args {
    /// A gradebook export, a CSV or .xlsx with a header, or a pasted list; - is stdin
    #[arg(group = "task")]
    file: Option<PathBuf>,

    /// The column of logins, by heading or by number from 1
    #[arg(long, value_name = "COLUMN", conflicts_with_all = OTHER_TASKS)]
    login: Option<String>,

    /// The column of names, or those of last and first names
    #[arg(long, value_name = "COLUMN[,COLUMN]", value_delimiter = ',', conflicts_with_all = OTHER_TASKS)]
    name: Vec<String>,

    /// The file's encoding, such as windows-1250 or shift_jis
    #[arg(long, value_name = "NAME", value_parser = input::encoding, conflicts_with_all = OTHER_TASKS)]
    encoding: Option<&'static Encoding>,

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

/// What is to be done, once the students are looked up.
enum Task<'a> {
    Import(Plan),
    Reset(Vec<&'a Enrolled>),
    Remove(Vec<&'a Enrolled>),
}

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
    let path = args.storage.announce();
    if args.dry_run {
        let everybody = match Database::open_unchanged(&path, LOCK_TIMEOUT) {
            Err(DatabaseError::Missing) if roster.is_some() => Ok(Vec::new()),
            opened => opened.and_then(|database| database.everybody()),
        };
        let everybody = everybody.map_err(|error| error.at(&path))?;
        let summary = Task::of(args, roster.as_ref(), &everybody)?.shown();
        return Ok((Vec::new(), format!("{summary}\nThis was a dry run, so nothing was changed.")));
    }

    let failed = |error: EnrolError| error.at(&path);
    let mut new_database = RemoveOnDrop(None);
    let opened = match Database::open(&path, LOCK_TIMEOUT) {
        Err(DatabaseError::Missing) if roster.is_some() => {
            new_database.0 = (!path.exists()).then(|| path.clone());
            Database::create(&path, LOCK_TIMEOUT)
        }
        opened => opened,
    };
    let mut database = opened.map_err(|error| error.at(&path))?;
    let mut enrolment = Enrolment::begin(&mut database).map_err(failed)?;
    let outputs = Vec::from_iter(args.out.iter().chain(&args.slips).map(PathBuf::as_path));
    let recovered = code_file::recover(&enrolment, &path, &outputs)?;
    let everybody = enrolment.everybody().map_err(failed)?;
    let task = Task::of(args, roster.as_ref(), &everybody)?;
    let summary = task.shown();
    task.apply(&mut enrolment).map_err(failed)?;

    // A code cannot be read back, so it must be out before it counts.
    let files = match task {
        Task::Remove(_) => Vec::new(),
        _ => write_codes(args, &enrolment, &recovered)?,
    };
    let void = |error| Error::failure(format!("{} Any codes printed are void.", failed(error)));
    enrolment.commit().map_err(void)?;
    new_database.keep();
    Ok((files, summary))
}

fn read(file: &Path, args: &Args) -> Result<Roster, Error> {
    let (name, bytes) = input::read(file)?;
    let choices =
        Choices { login: args.login.clone(), names: args.name.clone(), encoding: args.encoding };
    let roster = roster::read(&bytes, &choices).map_err(|cause| input::refused(&name, cause))?;
    roster.notes.iter().for_each(|remark| note(format_args!("{name}: {remark}")));
    Ok(roster)
}

fn write_codes(
    args: &Args,

    enrolment: &Enrolment,
    recovered: &[PathBuf],
) -> Result<Vec<CodeFile>, Error> {
    let (issued, database) = (&enrolment.slips, args.storage.path());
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
            &output::with_byte_order_mark(&codes),
            &database,
            "--out",
        )?),
        None => output::print(&codes)?,
    }
    Ok(files)
}

impl<'a> Task<'a> {
    fn of(
        args: &Args,
        roster: Option<&Roster>,
        everybody: &'a [Enrolled],
    ) -> Result<Self, MatchError> {
        let class = Class::of(everybody);
        // Naming a student twice must not hand out a code that is already void.
        let named = |logins: &[String]| {
            let mut students =
                logins.iter().map(|login| class.find(login)).collect::<Result<Vec<_>, _>>()?;
            let mut seen = HashSet::new();
            students.retain(|known| seen.insert(known.id));
            Ok(students)
        };
        match roster {
            Some(roster) => class.plan(&roster.entries).map(Self::Import),
            None if args.reset_all => {
                Ok(Self::Reset(everybody.iter().filter(|known| !known.is_removed).collect()))
            }
            None if args.remove.is_empty() => named(&args.reset).map(Self::Reset),
            None => named(&args.remove).map(Self::Remove),
        }
    }

    /// Shows whom it concerns, and returns a line to end with.
    fn shown(&self) -> String {
        match self {
            Self::Import(plan) => {
                preview::show(plan);
                let known = plan.updates.iter().filter_map(|update| update.before.as_ref());
                let stay = known.filter(|known| !known.is_removed).count();
                let new = plan.updates.len() - stay;
                format!("students: {new} new, {stay} enrolled before (their codes stand)")
            }
            Self::Reset(students) => {
                format!("new codes: {} (the old ones are void)", students.len())
            }
            Self::Remove(students) => {
                preview::list("to remove", students.iter().map(|known| known.student.to_string()));
                format!(
                    "students removed: {} (importing them again brings their marks back)",
                    students.len()
                )
            }
        }
    }

    fn apply(&self, enrolment: &mut Enrolment) -> Result<(), EnrolError> {
        match self {
            Self::Import(plan) => {
                plan.updates.iter().try_for_each(|update| enrolment.update(update))
            }
            Self::Reset(students) => students.iter().try_for_each(|known| enrolment.reset(known)),
            Self::Remove(students) => students.iter().try_for_each(|known| enrolment.remove(known)),
        }
    }
}

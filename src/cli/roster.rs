//! `nimlab roster`: enrols a class and issues login codes, all or nothing.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::options::LOCK_TIMEOUT;
use super::options::Storage;
use super::output::{RemoveOnDrop, deliver};
use crate::error::{Error, note};
use crate::records::roster::{self, Roster};
use crate::records::{Database, DatabaseError, EnrolError, Enrolment, report};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("task").required(true))]
pub struct Args {
    /// A Canvas gradebook export, a CSV with a login column, or a list of logins; - is stdin
    #[arg(group = "task")]
    file: Option<PathBuf>,

    /// Give these students new codes, and void their old ones
    #[arg(long, group = "task", value_name = "LOGIN", num_args = 1..)]
    reset: Vec<String>,

    /// Give every student a new code
    #[arg(long, group = "task")]
    reset_all: bool,

    /// Write the codes to this new, private file instead of stdout
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    storage: Storage,
}

pub fn run(args: &Args) -> Result<(), Error> {
    import(args).map_err(|error| Error::failure(format!("{error} Nothing was changed.")))
}

fn import(args: &Args) -> Result<(), Error> {
    let roster = args.file.as_deref().map(read).transpose()?;
    let path = args.storage.announce();
    let failed = |error: EnrolError| match error {
        EnrolError::Database(error) => args.storage.failure(&error),
        _ => Error::failure(format!("{error}.")),
    };

    let mut new_database = RemoveOnDrop(None);
    let opened = match Database::open(&path, LOCK_TIMEOUT) {
        Err(DatabaseError::Missing) if roster.is_some() => {
            new_database.0 = (!path.exists()).then(|| path.clone());
            Database::create(&path, LOCK_TIMEOUT)
        }
        opened => opened,
    };
    let mut database = opened.map_err(|error| args.storage.failure(&error))?;
    let mut enrolment = Enrolment::begin(&mut database).map_err(failed)?;
    match &roster {
        Some(roster) => {
            roster.students.iter().try_for_each(|(line, student)| enrolment.enrol(*line, student))
        }
        None if args.reset_all => enrolment.reset_all(),
        None => args.reset.iter().try_for_each(|login| enrolment.reset(login)),
    }
    .map_err(failed)?;

    // A code cannot be read back, so it must be out before it counts.
    let issued = enrolment.slips.len();
    let slips = deliver(&report::slips(&enrolment.slips), args.out.as_deref())?;
    enrolment.commit().map_err(|error| {
        Error::failure(format!("{} Any codes printed are void.", failed(error)))
    })?;
    slips.keep();
    new_database.keep();

    note(match roster {
        Some(Roster { students, .. }) => {
            format!(
                "students: {issued} new, {} enrolled before (their codes stand)",
                students.len() - issued
            )
        }
        None => format!("new codes: {issued} (the old ones are void)"),
    });
    Ok(())
}

fn read(file: &Path) -> Result<Roster, Error> {
    let is_stdin = file == Path::new("-");
    let name = if is_stdin { "stdin".into() } else { file.display().to_string() };
    let unreadable = |cause| {
        Error::failure(format!("cannot read {name}: {cause}. Check the name and the folder."))
    };
    let source: Box<dyn Read> = if is_stdin {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(file).map_err(unreadable)?)
    };
    let mut bytes = Vec::new();
    source.take(roster::MAX_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;

    let roster =
        roster::read(&bytes).map_err(|cause| Error::failure(format!("{name}: {cause}.")))?;
    roster.notes.iter().for_each(|remark| note(format_args!("{name}: {remark}")));
    Ok(roster)
}

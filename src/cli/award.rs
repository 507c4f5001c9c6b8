//! `nimlab award` records a mark by hand, or the mark `program` for all who passed `nimlab check`.
//! `nimlab revoke` takes one back.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::storage::Storage;
use super::{input, output};
use crate::check::Status;
use crate::check::class::{self, SubmissionRow};
use crate::course::Mark;
use crate::error::{Error, note};
use crate::records::{Enrolled, match_submissions};

#[derive(clap::Args)]
#[command(
    override_usage = "nimlab award [OPTIONS] LOGIN MARK\n       nimlab award [OPTIONS] --from FILE"
)]
pub struct Args {
    /// The student's login, as nimlab results shows it
    #[arg(required_unless_present = "from")]
    login: Option<String>,

    /// Such as lesson1, exam:classic, program or demo
    #[arg(required_unless_present = "from", value_parser = input::mark)]
    mark: Option<Mark>,

    /// Give the mark program to all who passed every check in this CSV from nimlab check --each
    #[arg(long, conflicts_with_all = ["login", "mark"], value_name = "FILE")]
    from: Option<PathBuf>,

    #[command(flatten)]
    storage: Storage,
}

#[derive(clap::Args)]
pub struct RevokeArgs {
    /// The student's login, as nimlab results shows it
    login: String,

    /// Such as lesson1, exam:classic, program or demo
    #[arg(value_parser = input::mark)]
    mark: Mark,

    #[command(flatten)]
    storage: Storage,
}

pub fn revoke(RevokeArgs { login, mark, storage }: &RevokeArgs) -> Result<(), Error> {
    let student = storage.records().revoke(login, *mark).map_err(|error| storage.failure(error))?;
    note(format_args!("revoked {mark} of {student}. A new pass or award gives it again"));
    Ok(())
}

pub fn run(args: &Args) -> Result<(), Error> {
    match args {
        Args { from: Some(file), storage, .. } => award_programs(file, storage),
        Args { login: Some(login), mark: Some(mark), storage, .. } => {
            award_one(login, *mark, storage)
        }
        _ => unreachable!("clap requires --from, or a login and a mark"),
    }
}

fn award_one(login: &str, mark: Mark, storage: &Storage) -> Result<(), Error> {
    let student = storage.records().award(login, mark).map_err(|error| storage.failure(error))?;
    note(format_args!("awarded {mark} to {student}. It counts whatever --due says"));
    Ok(())
}

fn award_programs(file: &Path, storage: &Storage) -> Result<(), Error> {
    let (name, bytes) = input::read(file)?;
    let rows = class::read_csv(&bytes).map_err(|cause| input::refused(&name, cause))?;
    let mut by_hand = Vec::new();
    let awarded = storage
        .records()
        .award_chosen(Mark::Program, |class| choose_who_passed(&rows, class, &mut by_hand))
        .map_err(|error| storage.failure(error))?;
    note(format_args!(
        "awarded program for {awarded} of {} submissions. It counts whatever --due says",
        rows.len()
    ));
    if by_hand.is_empty() {
        return Ok(());
    }
    let lines = by_hand.iter().map(|(row, reason)| format!("  {}: {reason}\n", row.label()));
    let heading = "Check these by hand, and then use: nimlab award LOGIN program";
    output::print(format!("{heading}\n{}", String::from_iter(lines)).as_bytes())
}

/// Returns the students whose submissions passed every check. A row that a person has to look at
/// goes into `by_hand`, with the reason.
fn choose_who_passed<'class, 'rows>(
    rows: &'rows [SubmissionRow],
    class: &'class [Enrolled],
    by_hand: &mut Vec<(&'rows SubmissionRow, String)>,
) -> Vec<&'class Enrolled> {
    // A stray folder, which has no program, need not share the prefix of the others.
    let (found, empty): (Vec<_>, Vec<_>) =
        rows.iter().partition(|row| !row.file.is_empty() || row.has_passed());
    for row in empty {
        by_hand.push((row, "has no program, so every check is unknown".into()));
    }
    let names: Vec<_> = found.iter().map(|row| (&*row.student, &*row.canvas_id)).collect();
    let mut rows_by_login = HashMap::<&str, Vec<&SubmissionRow>>::new();
    for (row, known) in found.into_iter().zip(match_submissions(&names, class)) {
        match known {
            Ok(known) => rows_by_login.entry(known.student.login()).or_default().push(row),
            Err(reason) => by_hand.push((row, reason.to_string())),
        }
    }
    let mut passed = Vec::new();
    for known in class {
        let Some(rows) = rows_by_login.get(known.student.login()) else { continue };
        if rows.iter().all(|row| row.has_passed()) {
            passed.push(known);
        } else if rows.len() > 1 {
            for row in rows {
                by_hand.push((row, "is one of several by the same student".into()));
            }
        } else if rows[0].statuses.contains(&Status::Unknown) {
            let reason = if rows[0].statuses.contains(&Status::Failed) {
                "has an unknown check, and a failed one"
            } else {
                "has an unknown check"
            };
            by_hand.push((rows[0], reason.into()));
        }
    }
    passed
}

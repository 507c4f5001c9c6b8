//! `nimlab award`, `extend` and `revoke`, with which staff change a student's marks.

mod programs;

use std::path::PathBuf;
use std::time::SystemTime;

use super::input;
use super::storage::Storage;
use crate::course::{HeldMark, Mark, Moment, Note, Score, Timing};
use crate::error::{Error, print_note};
use crate::records::{Award, MarkChange};
use crate::unicode::quoted;

/// The arguments of `nimlab award`.
#[derive(clap::Args)]
#[command(
    override_usage = "nimlab award [OPTIONS] LOGIN MARK\n       nimlab award [OPTIONS] --from FILE"
)]
pub struct Args {
    /// The student's login, as nimlab results shows it
    #[arg(required_unless_present = "from")]
    login: Option<String>,

    /// Such as lesson1, exam:classic, program or demo
    #[arg(required_unless_present = "from", value_parser = input::parse_mark)]
    mark: Option<Mark>,

    /// How much of the mark was earned, such as 7/10. A new mark is otherwise whole
    #[arg(long, value_name = "N/M", allow_hyphen_values = true)]
    score: Option<Score>,

    /// A line for the student to read; "" removes it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    note: Option<Note>,

    /// When it was shown or handed in, in local time, such as "2027-01-15 14:30". A new mark is
    /// otherwise dated now
    #[arg(long, value_name = "TIME")]
    at: Option<Moment>,

    /// Keep the verdicts in this CSV from nimlab check --each, and give the mark program to all who
    /// passed every check
    #[arg(long, conflicts_with_all = ["login", "mark", "score", "note", "at"], value_name = "FILE")]
    from: Option<PathBuf>,

    /// With --from, give the others the share of the checks that passed
    #[arg(long, requires = "from", conflicts_with = "login")]
    partial: bool,

    #[command(flatten)]
    storage: Storage,
}

/// One mark of one student.
#[derive(clap::Args)]
pub struct MarkArgs {
    /// The student's login, as nimlab results shows it
    login: String,

    /// Such as lesson1, exam:classic, program or demo
    #[arg(value_parser = input::parse_mark)]
    mark: Mark,

    #[command(flatten)]
    storage: Storage,
}

/// The arguments of `nimlab extend`.
#[derive(clap::Args)]
pub struct ExtendArgs {
    /// Take the extension back
    #[arg(long)]
    undo: bool,

    #[command(flatten)]
    target: MarkArgs,
}

/// Awards one mark, or those that a file of verdicts earns.
pub fn run(args: &Args) -> Result<(), Error> {
    match args {
        Args { from: Some(file), .. } => programs::award(file, args.partial, &args.storage),
        Args { login: Some(login), mark: Some(mark), .. } => award_one(login, *mark, args),
        _ => unreachable!("clap requires --from, or a login and a mark"),
    }
}

/// Lets a late mark count, or takes that back.
pub fn extend(ExtendArgs { undo, target }: &ExtendArgs) -> Result<(), Error> {
    let MarkArgs { login, mark, storage } = target;
    let change = storage.records().set_extension(login, *mark, !undo);
    let MarkChange { student, after, due, .. } = change.map_err(|error| storage.failure(error))?;
    if *undo {
        let standing = describe_standing(&after, due);
        print_note(format_args!("took back the extension of {mark} for {student}. {standing}"));
    } else {
        print_note(format_args!("extended {mark} for {student}. It counts whatever its date"));
    }
    Ok(())
}

/// Takes a mark back.
pub fn revoke(MarkArgs { login, mark, storage }: &MarkArgs) -> Result<(), Error> {
    let student = storage.records().revoke(login, *mark).map_err(|error| storage.failure(error))?;
    print_note(format_args!("revoked {mark} of {student}. A new pass or award gives it again"));
    Ok(())
}

/// Awards one mark or changes it, and says on stderr how it then stands.
fn award_one(login: &str, mark: Mark, args: &Args) -> Result<(), Error> {
    let mut award =
        Award { score: args.score, note: args.note.clone(), date: args.at, is_regrade: false };
    // With no option, this is the whole mark. An option changes only what it names.
    if award == Award::default() {
        award.score = Some(Score::WHOLE);
    }

    let change = args.storage.records().award(login, mark, award);
    let MarkChange { student, before, after, due } =
        change.map_err(|error| args.storage.failure(error))?;

    let score_in_words = match before {
        Some(before) if before.score != after.score => {
            format!(", with {} in place of {}", after.score, before.score)
        }
        _ if after.score != Score::WHOLE => format!(", with {}", after.score),
        _ => String::new(),
    };
    print_note(format_args!(
        "awarded {mark} to {student}{score_in_words}. {}",
        describe_standing(&after, due)
    ));

    if after.is_late(due) {
        let extend = format!("nimlab extend {} {mark}", student.login());
        print_note(format_args!(
            "if it was on time, add --at TIME. To make it count anyway, run: {extend}"
        ));
    }
    if args.at.is_some_and(|date| date > SystemTime::now().into()) {
        print_note("that date is in the future. If it is a slip, give --at again");
    }
    if args.note.is_none() && !after.note.as_str().is_empty() {
        print_note(format_args!("its note stays: {}", quoted(after.note.as_str())));
    }
    Ok(())
}

/// Says whether a mark counts by the saved due time, and why.
fn describe_standing(mark: &HeldMark, due: Option<Moment>) -> String {
    match (mark.timing, due) {
        _ if mark.is_extended => "It is extended, so it counts whatever its date".into(),
        (Timing::OnTime, _) => "It counts whatever the due time".into(),
        (Timing::HandedInLate, _) => "It was handed in late, so it does not count".into(),
        (Timing::ByDate, Some(due)) if mark.is_late(Some(due)) => {
            format!(
                "It is late, so it does not count: it is dated {}, and was due {due}",
                mark.date
            )
        }
        (Timing::ByDate, _) => format!("It is dated {}", mark.date),
    }
}

//! `nimlab check`: plays against a student's program, or against those of a whole class.

use std::ffi::OsString;
use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish};
use tokio::task::spawn_blocking;
use tokio_util::sync::CancellationToken;

use super::output::{print, unwritable};
use super::signals::{hangup_would_kill, stop_signal};
use crate::check::class::{self, SubmissionRow};
use crate::check::{Checker, Language, Report, Source, Status, Submission, harmless, parallel};
use crate::error::{Error, note};

/// What a shell reports for a program that Ctrl-C has ended.
const INTERRUPTED: u8 = 130;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("program").required(true))]
#[command(override_usage = "nimlab check [OPTIONS] FILE\n       \
    nimlab check [OPTIONS] -- COMMAND...\n       nimlab check [OPTIONS] --each FOLDER")]
#[command(after_help = "For one program, the exit status is 0 if every check passes, 1 if any \
    fails or it does not compile, and 3 if none fails but some are unknown.")]
pub struct Args {
    /// A Java or Python program, such as Nim.java
    #[arg(group = "program")]
    file: Option<PathBuf>,

    /// How to start a program in any other language
    #[arg(group = "program", last = true)]
    command: Vec<OsString>,

    /// Print one JSON object
    #[arg(long, conflicts_with = "each")]
    json: bool,

    /// Also write Gradescope's results.json here, whatever goes wrong
    #[arg(long, conflicts_with = "each", value_name = "FILE")]
    gradescope: Option<PathBuf>,

    /// Check every submission in this folder, from GitHub Classroom or Canvas. This runs students'
    /// code with your rights, so use a container or a spare account
    #[arg(long, group = "program", value_name = "FOLDER")]
    each: Option<PathBuf>,

    /// With --each, keep each student's report in this folder
    #[arg(long, conflicts_with_all = ["file", "command"], value_name = "DIR")]
    out: Option<PathBuf>,

    /// With --each, print the rows as CSV, which nimlab award --from reads
    #[arg(long, conflicts_with_all = ["file", "command"])]
    csv: bool,
}

/// The programs have process groups of their own, which Ctrl-C does not reach. So we catch it, and
/// let the work stop them and remove its folders.
pub async fn run(args: Args) -> Result<ExitCode, Error> {
    // A terminal that is closed must not leave them behind. Under `nohup`, stderr is no terminal.
    let signal = stop_signal(hangup_would_kill() || io::stderr().is_terminal())?;
    #[cfg(target_os = "linux")]
    let _orphans = crate::check::Orphans::adopt();
    let interrupt = CancellationToken::new();
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let checker = Checker { cores, interrupt: interrupt.clone() };
    let work = spawn_blocking(move || match &args.each {
        Some(folder) => check_class(&args, folder, checker),
        None => check_one(&args, &checker),
    });
    tokio::spawn(async move {
        signal.await;
        interrupt.cancel();
    });
    work.await.map_err(Error::failure)?
}

fn check_one(args: &Args, checker: &Checker) -> Result<ExitCode, Error> {
    let write_results = |report: &Report| match &args.gradescope {
        Some(path) => fs::write(path, report.gradescope())
            .map_err(|cause| unwritable(path, &cause, "--gradescope")),
        None => Ok(()),
    };
    let not_run = |reason: &str| write_results(&Report::not_run("was not run", reason));
    // This is what Gradescope finds if nimlab is killed.
    not_run("The check was stopped before it had finished.")?;

    // A program that pauses for effect takes a minute or two.
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    spinner.set_message("Playing against the program");
    spinner.enable_steady_tick(Duration::from_millis(200));
    let report = match (&args.file, &args.command[..]) {
        (None, [name, arguments @ ..]) => {
            checker.check(&Source::Command(name.clone(), arguments.into()))
        }
        (file, _) => {
            let file = file.as_deref().unwrap_or(Path::new(""));
            if let Some(problem) = problem_with(file) {
                not_run(&format!("nimlab {problem}"))?;
                return Err(Error::usage(problem));
            }
            checker.check_file(file)
        }
    };
    drop(spinner);
    if checker.interrupt.is_cancelled() {
        return Ok(INTERRUPTED.into());
    }
    write_results(&report)?;
    print(if args.json { report.json() } else { report.text() }.as_bytes())?;
    Ok(match report.statuses().into_iter().max() {
        Some(Status::Failed) => 1.into(),
        Some(Status::Unknown) => 3.into(),
        _ => ExitCode::SUCCESS,
    })
}

fn problem_with(file: &Path) -> Option<String> {
    let name = harmless(&file.display().to_string());
    match file.metadata() {
        Err(cause) => Some(format!("cannot read {name}: {cause}. Check the name and the folder.")),
        Ok(found) if found.is_dir() => Some(format!(
            "cannot check {name}, which is a folder. Give the program's file, or \
             --each FOLDER for a class."
        )),
        Ok(found) if !found.is_file() || Language::of(file).is_none() => Some(format!(
            "cannot check {name}, which is not a .java or .py file. For any other program, \
             give its command: nimlab check -- COMMAND"
        )),
        Ok(_) => None,
    }
}

fn check_class(args: &Args, folder: &Path, checker: Checker) -> Result<ExitCode, Error> {
    let (name, out) = (folder.display(), args.out.as_deref());
    let remedy = "Give --each a folder with a folder for each student, or with the unpacked files \
        of Canvas's Download Submissions.";
    let submissions = Submission::all_in(folder, out)
        .map_err(|cause| Error::usage(format!("cannot read {name}: {cause}. {remedy}")))?;
    if submissions.is_empty() {
        return Err(Error::usage(format!("there is no submission in {name}. {remedy}")));
    }
    if let Some(out) = out {
        fs::create_dir_all(out).map_err(|cause| unwritable(out, &cause, "--out"))?;
    }

    let bar = ProgressBar::new(submissions.len() as u64).with_finish(ProgressFinish::AndClear);
    bar.tick();
    let (students_at_once, checker) = (checker.cores, Checker { cores: 1, ..checker });
    // Only a row outlives its report, so a large class needs no more memory than a small one.
    let rows = parallel::map(&submissions, students_at_once, |submission| {
        let is_wanted = || !checker.interrupt.is_cancelled();
        let (file, report) =
            is_wanted().then(|| submission.check(&checker)).filter(|_| is_wanted())?;
        let Submission { student, canvas_id, .. } = submission;
        if let Some(out) = out {
            let separator = if canvas_id.is_empty() { "" } else { "_" };
            let path = out.join(format!("{student}{separator}{canvas_id}.txt"));
            if let Err(cause) = fs::write(&path, report.text()) {
                bar.suspend(|| note(harmless(&unwritable(&path, &cause, "--out").to_string())));
            }
        }
        bar.inc(1);
        let (student, canvas_id) = (student.clone(), canvas_id.clone());
        let note = report.obstacle.unwrap_or_default().into();
        Some(SubmissionRow { student, canvas_id, statuses: report.statuses(), file, note })
    });
    drop(bar);
    let Some(rows) = Option::<Vec<_>>::from_iter(rows) else { return Ok(INTERRUPTED.into()) };
    if args.csv {
        print(&class::csv(&rows))?;
        note(format_args!("the counts for each check:\n{}", class::counts(&rows).trim_end()));
    } else {
        print(format!("{}\n{}", class::table(&rows), class::counts(&rows)).as_bytes())?;
    }
    Ok(ExitCode::SUCCESS)
}
